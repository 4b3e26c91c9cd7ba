//! What shrinks a case beside the passes: narrowing and guessing. And a case's neighbours.

use super::Descent;
use crate::draws::shrink::narrow::narrow;
use crate::draws::steering::{Counts, Recipe};
use crate::draws::{
    Case, Closure, Costs, Draw, Generated, Generator, Made, Script, Sizes, TapeSpace,
};
use crate::engine::{Halt, Proposal, Stopped, Walker};

#[test]
fn a_large_new_case_is_first_made_again_with_smaller_counts() {
    let space = TapeSpace::new(Closure::new(|d| d.vec(0..=100_000, |d| d.int(0..=9_u8))));
    let mut cases = (0..).filter_map(|number| space.numbered(0, number, Sizes::ANY).unwrap());
    let best = cases.find(|case| case.made.draws > 10_000).unwrap();
    let mut descent = Descent::new(&space, |list| list.len() >= 10, best);
    assert!(narrow(&space, &mut descent).is_ok());
    assert_eq!((descent.best.made.input.len(), descent.calls_to_best), (16, 2));
}

#[test]
fn neighbours_of_the_same_size_come_before_smaller_ones() {
    let space = TapeSpace::new(Closure::new(|d| d.vec(0..=9, |d| d.int(0..=5_u8))));
    let draws = [2, 0, 5].map(|value| Draw { site: 0, low: value, high: value, value });
    let case = space.play(Script::InOrder(draws.to_vec().into())).unwrap().unwrap();
    let neighbours = space.neighbours(&case).filter_map(|near| Some(near.unwrap()?.made.input));
    assert_eq!(Vec::from_iter(neighbours), [&[0, 4][..], &[1, 5], &[2, 5], &[0]]);
}

/// Takes only a seed, as a generator in another language does.
struct Opaque;

impl Generator for Opaque {
    type Input = u64;

    fn costs(&self) -> Costs {
        Costs {
            most_guesses: 2,
            guessing_draws: 10_000,
            most_recorded: 2_000,
            least_guesses: 0,
            most_listed: 0,
        }
    }

    fn is_steered(&self) -> bool {
        false
    }

    fn generate(&self, script: &Script, _: bool) -> Result<Generated<u64>, Stopped> {
        let Script::Fresh(Recipe { seed, counts: Counts::Within(reach), .. }) = *script else {
            return Ok(Generated::Rejected);
        };
        let size = reach as usize;
        let made = Made {
            input: seed,
            draws: size,
            size,
            spelling: None,
            tape: None,
            reached: Vec::new(),
        };
        Ok(Generated::Made(made))
    }

    fn identify(&self, input: &u64) -> String {
        input.to_string()
    }
}

fn opaque_case(space: &TapeSpace<Opaque>, size: u64) -> Case<u64> {
    let recipe = Recipe { counts: Counts::Within(size), ..Recipe::calm(0, 0) };
    space.fresh(recipe, false).unwrap().unwrap()
}

#[test]
fn a_case_without_a_tape_is_only_guessed_below() {
    let space = TapeSpace::new(Opaque);
    let guesses = space.guesses(&opaque_case(&space, 20)).filter_map(Result::unwrap);
    let sizes = Vec::from_iter(guesses.map(|case| case.made.size));
    assert_eq!((sizes.len(), sizes.iter().min(), sizes.iter().max()), (200, Some(&1), Some(&8)));
    assert_eq!(space.guesses(&opaque_case(&space, 1_000)).count(), 10);
}

#[test]
fn guessing_ends_early_where_every_case_has_the_same_size() {
    struct OneSize;
    impl Generator for OneSize {
        type Input = u64;

        fn costs(&self) -> Costs {
            Costs { most_guesses: 900, guessing_draws: 500_000, ..Opaque.costs() }
        }

        fn generate(&self, _: &Script, records: bool) -> Result<Generated<u64>, Stopped> {
            let recipe = Recipe { counts: Counts::Within(2), ..Recipe::calm(0, 0) };
            Opaque.generate(&Script::Fresh(recipe), records)
        }

        fn identify(&self, input: &u64) -> String {
            input.to_string()
        }
    }
    let space = TapeSpace::new(OneSize);
    let best = space.fresh(Recipe::calm(0, 0), false).unwrap().unwrap();
    assert_eq!(space.guesses(&best).count(), 2_999);
}

#[test]
fn a_case_that_is_too_long_for_a_tape_is_not_called_a_minimum() {
    struct Stuck(Case<u64>);
    impl Walker<Case<u64>> for Stuck {
        fn best(&self) -> &Case<u64> {
            &self.0
        }

        fn walk(
            &mut self,
            _: &mut dyn Iterator<Item = Proposal<Case<u64>>>,
        ) -> Result<Option<usize>, Halt> {
            Ok(None)
        }
    }
    let space = TapeSpace::new(Opaque);
    let is_spent = |size| narrow(&space, &mut Stuck(opaque_case(&space, size))).is_err();
    assert_eq!([2_000, 2_001].map(is_spent), [false, true]);
}
