//! The quickcheck properties, through the public API alone, so that they can be copied.
//! `GRIDCHECK_CASES` and `GRIDCHECK_SEED` change their count and seed.

use gridcheck::{AnyCase, Suite, assert_property, lock};
use quickcheck::Arbitrary;

use crate::support::{for_each_puzzle, panic_of};

for_each_puzzle!(solvers_agree, laws_hold);

fn solvers_agree<C: AnyCase + Arbitrary>() {
    assert_property(20_000, Suite::<C>::solvers_agree());
}

fn laws_hold<C: AnyCase + Arbitrary>() {
    assert_property(2_000, Suite::<C>::laws_hold());
}

#[test]
fn a_property_and_a_fuzz_target_can_fail_and_end_at_the_smallest_case() {
    let canary = || Suite::<lock::Case>::fault_is_right("three-rotations");
    let large: lock::Case = "110/100/000 0111/0011/1111/1111".parse().unwrap();
    let reports =
        [panic_of(|| assert_property(2_000, canary())), panic_of(|| canary().fuzz(large))];
    for report in reports {
        let replay =
            "cargo run --release -- minimize 'key=11/10 lock=01/00' --fault three-rotations";
        assert!(report.contains(replay), "{report}");
    }
}
