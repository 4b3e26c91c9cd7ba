//! The least case is often no shrink of the first. So when no step helps, smaller cases are guessed:
//! new ones, and ones that differ from the best in a few draws at once.

use std::collections::HashSet;

use super::{Edit, SHORT};
use crate::draws::recipe::{mix, uniform};
use crate::draws::{Case, Draw, Effort, Generator, Recipe, Script, TapeSpace};
use crate::engine::{Proposal, Proposals, Space};

/// Most attempts are not smaller, or not new. There are this many for each guess.
const ATTEMPTS: usize = 6;

/// A longer tape has more room below it, so it gets more guesses.
pub(in crate::draws) fn guesses<'a, G: Generator>(
    space: &'a TapeSpace<G>,
    best: &Case<G::Input>,
) -> Proposals<'a, Case<G::Input>> {
    let (tape, limit) = (best.tape(), space.rank(best));
    let Effort { least_guesses, most_guesses, most_work } = G::EFFORT;
    // Without a tape, new cases are all that there is. One that was given is left as it is.
    let (is_opaque, length) = (best.made.tape.is_none(), tape.len().max(best.made.draws));
    let count = match (is_opaque, &best.script) {
        (true, Script::InOrder(_)) => 0,
        (true, _) => 100 * most_guesses,
        _ if tape.is_empty() => 0,
        _ => (length.min(SHORT).pow(3) / 4).clamp(least_guesses, most_guesses),
    };
    let attempts = ((ATTEMPTS * count) as u64).min(most_work / 8 / length.max(1) as u64);
    let size = best.made.size;
    let attempt = move |number: u64| -> Proposal<Case<G::Input>> {
        let seed = mix(!0, number);
        if is_opaque {
            let recipe = space.recipe(mix(seed, size as u64), 1 + seed % 8)?;
            return space.fresh(Recipe { is_calm: seed >> 63 == 0, ..recipe }, false);
        } else if number % 3 == 2 {
            return mutated(&tape, seed).play(space);
        }
        let reach = 1 + (seed >> 8) % (tape.len() as u64).min(4 << (seed % 4));
        let (recipe, most_draws) = (space.recipe(seed, reach)?, 2 * tape.len() + 2);
        space.play(Script::Fresh(Recipe { most_draws, is_calm: seed >> 62 == 0, ..recipe }))
    };
    let (mut seen, mut left) = (HashSet::new(), count);
    Box::new((0..attempts).map(attempt).map_while(move |proposal| {
        let is_useful =
            |case: &Case<G::Input>| space.rank(case) < limit && seen.insert(space.key(case));
        let proposal = proposal.map(|case| case.filter(is_useful));
        left = left.checked_sub(usize::from(matches!(proposal, Ok(Some(_)))))?;
        Some(proposal)
    }))
}

/// One draw lowered, and a few others changed to something near.
fn mutated(tape: &[Draw], seed: u64) -> Edit {
    let mut words = (0..).map(|index| mix(seed, index));
    let mut below =
        |bound: usize| uniform(words.next().unwrap_or(0), 0, bound as i128 - 1) as usize;
    let mut draws = tape.to_vec();
    for _ in 0..=below(4) {
        let (other, draw) = (tape[below(tape.len())], &mut draws[below(tape.len())]);
        let near = [draw.value, draw.simplest(), draw.simplest(), other.value][below(4)];
        draw.value = near.saturating_add([-1, 0, 1, 2][below(4)]);
    }
    let complex = Vec::from_iter((0..tape.len()).filter(|&at| !tape[at].is_simplest()));
    if !complex.is_empty() {
        // Early draws are the counts, and weigh most in the order.
        let at = complex[below(complex.len()).min(below(complex.len()))];
        draws[at].value = tape[at].lowered(1);
    }
    if below(2) == 0 { Edit::by_site(draws) } else { Edit::in_order(draws) }
}

/// Cases that differ from this one in a single draw, by as little as can be. Those of the same size
/// come first.
#[cfg(all(feature = "cli", unix))]
pub(crate) fn neighbours<'a, G: Generator>(
    space: &'a TapeSpace<G>,
    case: &Case<G::Input>,
) -> Proposals<'a, Case<G::Input>> {
    let (tape, size, key) = (case.tape(), case.made.size, space.key(case));
    let places = 0..tape.len().min(4 * SHORT);
    let changes = [(true, 1), (true, -1), (true, -2), (false, 1)].into_iter();
    let changes = changes.flat_map(move |change| places.clone().rev().map(move |at| (at, change)));
    Box::new(changes.map(move |(at, (keeps_size, lowering))| {
        let value = if lowering > 0 {
            tape[at].lowered(1)
        } else {
            tape[at].value.saturating_sub(lowering)
        };
        let near = Edit::by_site(super::with_values(&tape, [(at, value)])).play(space)?;
        Ok(near.filter(|near| (near.made.size == size) == keeps_size && space.key(near) != key))
    }))
}
