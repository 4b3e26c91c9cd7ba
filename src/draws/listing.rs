//! A generator's least cases, in the order of the steps that lead to them from the simplest one.

use std::collections::VecDeque;

use super::{Case, Generator, Script, Tape, TapeSpace};
use crate::engine::Proposals;

/// Only so many draws of a case are ever raised.
const MOST_PLACES: usize = 64;

impl<G: Generator> TapeSpace<G> {
    /// It ends when every case has come, or the generator fails. A step raises one draw, and never
    /// one before the last that was raised, so no tape comes twice.
    pub fn listing(&self) -> Proposals<'_, Case<G::Input>> {
        let mut waiting = VecDeque::from([Vec::new()]);
        Box::new(
            std::iter::from_fn(move || {
                let start = Tape::from(waiting.pop_front()?);
                let case = self.play(Script::InOrder(start.clone())).ok()?;
                let tape = case.as_ref().map_or(start.clone(), Case::tape);
                for place in start.len().saturating_sub(1)..tape.len().min(MOST_PLACES) {
                    waiting.extend(
                        tape[place].raised().map(|draw| [&tape[..place], &[draw]].concat()),
                    );
                }
                Some(Ok(case))
            })
            .fuse(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draws::Closure;

    #[test]
    fn every_case_comes_once_and_the_simpler_first() {
        let space = TapeSpace::new(Closure::new(|d| d.vec(0..=2, |d| d.int(-1..=1_i8))));
        let mut lists = Vec::from_iter(space.listing().map(|it| it.unwrap().unwrap().made.input));
        assert_eq!(lists[..5], [vec![], vec![0], vec![0, 0], vec![1], vec![1, 0]]);
        assert_eq!(lists.len(), 1 + 3 + 9);
        lists.sort();
        assert!(lists.is_sorted_by(|first, second| first < second));
    }
}
