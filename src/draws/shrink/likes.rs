//! Cases that are like a given one: its nearest neighbours, and variations of it.

use super::guess::jiggled;
use super::{SHORT, with_values};
use crate::draws::random::Words;
use crate::draws::steering::{Counts, Recipe};
use crate::draws::{Case, Generator, Script, TapeSpace};
use crate::engine::{Proposal, Proposals, Space};

/// How a neighbour's draw differs.
#[derive(Clone, Copy)]
enum Nudge {
    Lower,
    Raise(i128),
}

/// No more of a tape is nudged, and a longer one is varied only by its recipe.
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

    /// A new case of the same kind as this one: by its styles, or with a few draws changed.
    pub fn varied(&self, case: &Case<G::Input>, seed: u64) -> Proposal<Case<G::Input>> {
        let mut words = Words(seed);
        if let Script::Fresh(recipe) = &case.script
            && (words.one_in(2) || case.made.draws > LONGEST)
        {
            let counts = match recipe.counts {
                Counts::Within(reach) if reach < SHORT as u64 => {
                    Counts::Within(reach * words.pick(&[1, 2]))
                }
                same => same,
            };
            let like = self.habits()?.recipe(seed, counts, recipe.values.clone());
            return self.fresh(Recipe { style_seed: recipe.style_seed, ..like }, false);
        }
        let recorded = match &case.made.tape {
            Some(tape) => Some(tape.clone()),
            None => self.play(case.script.clone())?.map(|recorded| recorded.tape()),
        };
        let tape = recorded.unwrap_or_default();
        if tape.is_empty() {
            return Ok(None);
        }
        self.play(Script::BySite(jiggled(&tape, &mut words).into()))
    }
}
