//! The lock solvers must agree, and their evidence must hold.

#![no_main]

mod untraced;

use std::sync::LazyLock;

use gridcheck::Suite;
use gridcheck::lock::Case;

static SUITE: LazyLock<Suite<Case>> = LazyLock::new(Suite::for_fuzzing);

libfuzzer_sys::fuzz_target!(init: { LazyLock::force(&SUITE); }, |case: Case| SUITE.fuzz(case));
