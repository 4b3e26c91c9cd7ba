//! The quickcheck properties. `GRIDCHECK_CASES` and `GRIDCHECK_SEED` change their count and seed.

use gridcheck::internal::*;
use quickcheck::Arbitrary;

use crate::support::{Judge, assert_property, for_each_puzzle, holds};

for_each_puzzle!(solvers_agree, laws_hold, solvers_agree_at_every_side);

fn solvers_agree<P: Puzzle + Arbitrary>() {
    assert_property::<P>(5_000, Solvers::all(Effort::SAMPLED), &Solvers::all(Effort::FULL));
}

fn laws_hold<P: Puzzle + Arbitrary>() {
    for law in P::LAWS {
        let keeps_law = Judge(|case: &P| holds(law.name, law.check(case, &P::fast_answer)));
        assert_property(2_000, keeps_law, &keeps_law);
    }
}

/// Chance reaches some sides rarely, so each gets every family. Legal ones get the reference too.
fn solvers_agree_at_every_side<P: Puzzle>() {
    for size in (1..=gridcheck::MAX_SIDE).map(|side| Size(side, side)) {
        if (P::SOLVERS[0].cost)(size) > 1 << 24 {
            continue;
        }
        for (index, family) in (0..).zip(P::FAMILIES) {
            let case: P = generate_at(
                &mut Choices::seeded(size.0 as u64, index),
                Domain::Library,
                Some(family),
                size,
            );
            let is_thorough = index == 0 && (P::SPEC.is_legal_size)(size);
            let outcome = Solvers::all(if is_thorough { Effort::FULL } else { Effort::SAMPLED })
                .judge(&case)
                .unwrap();
            assert!(!matches!(outcome, Outcome::Failed(_)), "{case}: {outcome:?}");
            assert!(!is_thorough || outcome == Outcome::Agreed { with_reference: true }, "{case}");
        }
    }
}
