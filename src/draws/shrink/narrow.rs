//! The first step for a large new case: the same recipe with smaller counts. That needs no tape, and
//! comes from below, where cases are cheap.

use crate::draws::steering::{Counts, Focus, Recipe};
use crate::draws::{Case, Generator, Script, TapeSpace};
use crate::engine::{Halt, Proposals, Walker};

/// A case with fewer draws than this is as quickly shrunk by its tape.
const LEAST_NARROWED: usize = 1_000;
/// The reaches that are tried begin here,
const LEAST_REACH: u64 = 4;
/// and each is this many times the one before.
const GROWTH: u64 = 4;

pub(super) fn narrow<G: Generator>(
    space: &TapeSpace<G>,
    walker: &mut dyn Walker<Case<G::Input>>,
) -> Result<(), Halt> {
    if walker.best().made.draws > LEAST_NARROWED {
        let smaller = space.smaller_likes(walker.best());
        walker
            .walk(&mut smaller.map(|case| case?.map(|case| space.with_tape(case)).transpose()))?;
    }
    let is_too_long = walker.best().made.draws > space.generator.costs().most_recorded;
    if is_too_long && walker.best().made.tape.is_none() { Err(Halt::Spent) } else { Ok(()) }
}

impl<G: Generator> TapeSpace<G> {
    /// Cases by the recipe of this one, from small to nearly as large.
    pub fn smaller_likes<'a>(&'a self, case: &Case<G::Input>) -> Proposals<'a, Case<G::Input>> {
        let (Script::Fresh(recipe), Ok(habits)) = (case.script.clone(), self.habits()) else {
            return Box::new(std::iter::empty());
        };
        let focus = match recipe.counts {
            Counts::Full { focus, .. } | Counts::Boundary { focus, .. } => focus,
            Counts::Untouched | Counts::Within(_) => Focus::All,
        };
        let (draws, mut last_bulk) = (case.made.draws, 0);
        let reaches = std::iter::successors(Some(LEAST_REACH), |reach| Some(reach * GROWTH));
        let like = move |reach: u64| {
            let counts = Counts::Full { reach, focus };
            let learned = habits.learned.clone();
            let recipe = Recipe { counts, learned, most_draws: draws, ..recipe.clone() };
            self.attempt(Script::Fresh(recipe), false)
        };
        let likes = reaches.take_while(move |&reach| reach < draws as u64).map(like);
        Box::new(likes.take_while(move |like| match like {
            Ok(Some(like)) => {
                std::mem::replace(&mut last_bulk, like.made.bulk()) < like.made.bulk()
            }
            Ok(None) => false,
            Err(_) => true,
        }))
    }
}
