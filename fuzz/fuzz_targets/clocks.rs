//! The clocks solvers must agree, and their evidence must hold.

#![no_main]

use gridcheck::clocks::Case;
use gridcheck::internal::{check_case, check_environment};

libfuzzer_sys::fuzz_target!(init: check_environment::<Case>(), |case: Case| check_case(&case));
