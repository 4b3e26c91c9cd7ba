//! The least case is often no shrink of the first. So when no step helps, smaller cases are guessed:
//! new ones, and ones that differ from the best in a few draws at once.

use std::collections::HashSet;

use super::{Edit, SHORT};
use crate::draws::random::{Words, mix};
use crate::draws::steering::{Counts, Magnitude, Recipe, Values};
use crate::draws::{Case, Costs, Draw, Generator, Script, TapeSpace};
use crate::engine::{Proposal, Proposals, Space};

/// Most attempts are not smaller, or not new. There are this many for each guess.
const ATTEMPTS: usize = 6;
/// Guessing ends after this many attempts in a row that were not, since little is left to find.
const MOST_BARREN: usize = 256;
/// Large values can be slow, so only this many attempts go beyond the magnitude of the best case's.
const BOLD_ATTEMPTS: u64 = 48;
/// Without a tape, new cases are all that there is, so there are this many times more.
const OPAQUE_FACTOR: usize = 100;
/// Those end early only after this many in a row of the best case's size: no other may exist.
const MOST_OF_ONE_SIZE: usize = 3_000;

impl<G: Generator> TapeSpace<G> {
    /// A longer tape has more room below it, so the guesses grow with the cube of its length.
    pub(in crate::draws) fn guesses<'a>(
        &'a self,
        best: &Case<G::Input>,
    ) -> Proposals<'a, Case<G::Input>> {
        let tape = best.tape();
        let limit = self.rank(best);
        let (size, magnitude) = (best.made.size, Magnitude::of_tape(&tape));
        let Costs { least_guesses, most_guesses, guessing_draws, .. } = self.generator.costs();
        let is_opaque = best.made.tape.is_none();
        let length = tape.len().max(best.made.draws);
        let count = match (is_opaque, &best.script) {
            // A case that was given is left as it is.
            (true, Script::InOrder(_)) => 0,
            (true, _) => OPAQUE_FACTOR * most_guesses,
            _ if tape.is_empty() => 0,
            _ => (length.min(SHORT).pow(3) / 8).clamp(least_guesses, most_guesses),
        };
        let attempts = (ATTEMPTS * count).min(guessing_draws / length.max(1)) as u64;
        let attempt = move |number: u64| match is_opaque {
            true => self.small_guess(mix(size as u64, number)),
            false if number % 3 == 2 => mutated(&tape, mix(!0, number)).play(self),
            false => {
                let magnitude = if number < BOLD_ATTEMPTS { Magnitude::Any } else { magnitude };
                self.guess_within(tape.len(), magnitude, mix(!0, number))
            }
        };
        let (mut seen, mut left, mut barren) = (HashSet::new(), count, 0);
        let most_barren = if is_opaque { MOST_OF_ONE_SIZE } else { MOST_BARREN };
        Box::new((0..attempts).map(attempt).map_while(move |proposal| {
            let is_useful =
                |case: &Case<G::Input>| self.rank(case) < limit && seen.insert(self.key(case));
            let has_other_size = !matches!(&proposal, Ok(Some(it)) if it.made.size == size);
            let proposal = proposal.map(|case| case.filter(is_useful));
            match proposal {
                Ok(Some(_)) => (left, barren) = (left.checked_sub(1)?, 0),
                _ if is_opaque && has_other_size => barren = 0,
                _ => barren += 1,
            }
            (barren < most_barren).then_some(proposal)
        }))
    }

    fn small_guess(&self, seed: u64) -> Proposal<Case<G::Input>> {
        let mut words = Words(seed);
        let values = if words.one_in(2) { Values::Calm } else { Values::Styled };
        self.fresh(
            self.habits()?.recipe(seed, Counts::Within(1 + words.below(8) as u64), values),
            false,
        )
    }

    fn guess_within(
        &self,
        draws: usize,
        magnitude: Magnitude,
        seed: u64,
    ) -> Proposal<Case<G::Input>> {
        let mut words = Words(seed);
        let most_reach = draws.min(words.pick(&[4, 8, 16, 32]));
        let counts = Counts::Within(1 + words.below(most_reach) as u64);
        let values = match words.below(8) {
            0 | 1 => Values::Calm,
            2 => Values::Uniform,
            _ => Values::Styled,
        };
        let recipe = self.habits()?.recipe(seed, counts, values);
        let value_reach = magnitude.reaches().last().copied();
        self.attempt(
            Script::Fresh(Recipe { most_draws: 2 * draws + 2, value_reach, ..recipe }),
            true,
        )
    }
}

/// A few draws changed to something near, and one lowered.
fn mutated(tape: &[Draw], seed: u64) -> Edit {
    let (mut words, mut draws) = (Words(seed), tape.to_vec());
    for _ in 0..=words.below(4) {
        let other = words.pick(tape);
        let draw = &mut draws[words.below(tape.len())];
        let near = words.pick(&[draw.value, draw.simplest(), draw.simplest(), other.value]);
        draw.value = near.saturating_add(words.pick(&[-1, 0, 1, 2]));
    }
    let complex = Vec::from_iter((0..tape.len()).filter(|&at| !tape[at].is_simplest()));
    if !complex.is_empty() {
        // Early draws are the counts, and weigh most in the order.
        let at = words.pick(&complex).min(words.pick(&complex));
        draws[at].value = tape[at].lowered(1);
    }
    if words.one_in(2) { Edit::by_site(draws) } else { Edit::in_order(draws) }
}
