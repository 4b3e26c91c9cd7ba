//! The reader must never panic, and what it reads must survive being written and read again.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridcheck::internal::check_reader(bytes));
