//! The clocks solvers must agree, and their evidence must hold.

#![no_main]

mod opening;
mod untraced;

use std::sync::LazyLock;

use gridcheck::Suite;
use gridcheck::clocks::Case;
use libfuzzer_sys::{Corpus, fuzz_target};
use opening::Input;

static SUITE: LazyLock<Suite<Case>> = LazyLock::new(Suite::for_fuzzing);

fuzz_target!(init: { LazyLock::force(&SUITE); }, |input: Input<Case>| -> Corpus {
    input.try_on(&SUITE)
});
