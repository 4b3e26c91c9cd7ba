//! A case's nearest neighbours, of which a report shows one that passes.

use super::{SHORT, with_values};
use crate::draws::{Case, Generator, Script, TapeSpace};
use crate::engine::{Proposals, Space};

/// How a neighbour's draw differs.
#[derive(Clone, Copy)]
enum Nudge {
    Lower,
    Raise(i128),
}

/// No more of a tape is nudged.
const LONGEST: usize = 4 * SHORT;

impl<G: Generator> TapeSpace<G> {
    /// Cases that differ from this one in a single draw, by as little as can be. Those of the
    /// same size come first.
    pub fn neighbours<'a>(&'a self, case: &Case<G::Input>) -> Proposals<'a, Case<G::Input>> {
        let (tape, size, key) = (case.tape(), case.made.size, self.key(case));
        let places = 0..tape.len().min(LONGEST);
        let of_same_size = [Nudge::Lower, Nudge::Raise(1), Nudge::Raise(2)].map(|it| (it, true));
        let changes = of_same_size.into_iter().chain([(Nudge::Lower, false)]);
        let changes = changes.flat_map(move |it| places.clone().rev().map(move |at| (at, it)));
        Box::new(changes.map(move |(at, (nudge, keeps_size))| {
            let value = match nudge {
                Nudge::Lower => tape[at].lowered(1),
                Nudge::Raise(amount) => tape[at].value.saturating_add(amount),
            };
            let draws = with_values(&tape, [(at, value)]);
            let near = self.play(Script::BySite(draws.into()))?;
            Ok(near.filter(|near| (near.made.size == size) == keeps_size && self.key(near) != key))
        }))
    }
}
