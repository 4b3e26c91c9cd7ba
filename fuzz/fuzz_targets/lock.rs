//! The lock solvers must agree, and their evidence must hold.

#![no_main]

use gridcheck::internal::{check_case, check_environment};
use gridcheck::lock::Case;

libfuzzer_sys::fuzz_target!(init: check_environment::<Case>(), |case: Case| check_case(&case));
