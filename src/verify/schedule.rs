//! The order in which outside code meets legal cases: the judge's examples, then rounds that each
//! run from small to large, and full-size cases whatever the limits.

use super::candidate::{Candidate, Stopped};
use super::search::{Limits, Progress, Search, Searcher};
use crate::notation::parse_one;
use crate::puzzle::{Choices, Domain, Puzzle, Size, generate, generate_at};

const ROUND: u64 = 500;
/// Few, because a right solution may take seconds on each.
const FULL_SIZE_CASES: u64 = 2;

/// Tries only legal cases, in an order that suits slow solvers.
pub fn search_small_to_large<P: Puzzle>(
    candidate: &dyn Candidate<P>,
    limits: Limits,
    progress: Progress,
) -> Result<Search<P>, Stopped> {
    let sizes = P::SPEC.sizes(Domain::Legal);
    let full_size = P::SPEC.full_size();
    let mut searcher = Searcher::new(candidate, limits, 1, progress);
    let deadline = searcher.deadline.take();
    let total = limits.cases.unwrap_or(u64::MAX);
    let reserved = FULL_SIZE_CASES.min(total / 2);
    let mut left = total - reserved;

    try_some(&mut searcher, &listed(P::SPEC.examples), &mut left)?;
    searcher.deadline = deadline;
    for number in 0.. {
        if left == 0 || searcher.is_over() {
            break;
        }
        let cases = round(limits.seed, number, &sizes, left.min(ROUND));
        try_some(&mut searcher, &cases, &mut left)?;
    }
    searcher.deadline = None;
    if !searcher.is_over() && (left == 0 || !searcher.search.tally.sizes.contains(&full_size)) {
        try_some(&mut searcher, &of_full_size(limits.seed, full_size), &mut { reserved })?;
    }
    searcher.search.finish()
}

fn try_some<P: Puzzle>(
    searcher: &mut Searcher<P>,
    cases: &[P],
    left: &mut u64,
) -> Result<(), Stopped> {
    let count = (cases.len() as u64).min(*left);
    *left -= count;
    searcher.try_numbers(0..count, &|number| cases[number as usize].clone())
}

fn listed<P: Puzzle>(texts: &[&str]) -> Vec<P> {
    texts.iter().map(|text| parse_one(text).expect("a puzzle lists valid cases")).collect()
}

/// Even rounds are mostly small. Odd ones, which only fast solvers reach, spread over all sizes.
fn round<P: Puzzle>(seed: u64, number: u64, sizes: &[Size], count: u64) -> Vec<P> {
    let generated = (0..).map(|index| {
        let choices = &mut Choices::seeded(seed, number * ROUND + index);
        match number % 2 {
            0 => generate(choices, Domain::Legal, None),
            _ => generate_at(choices, Domain::Legal, None, sizes[index as usize % sizes.len()]),
        }
    });
    let traps = listed(if number == 0 { P::SPEC.traps } else { &[] });
    // A whole round ends with every family at full size. A short one has no room for that.
    let families = P::FAMILIES.iter().filter(|_| count == ROUND);
    let (choices, size) = (&mut Choices::seeded(!seed, ROUND + number), P::SPEC.full_size());
    let largest = families.map(|family| generate_at(choices, Domain::Legal, Some(family), size));
    let mut cases: Vec<P> =
        traps.into_iter().chain(largest).chain(generated).take(count as usize).collect();
    cases.sort_by_key(|case| P::SPEC.cells(case.size()));
    cases
}

/// The first families are those that make a solver work hardest.
fn of_full_size<P: Puzzle>(seed: u64, size: Size) -> Vec<P> {
    let families = (0..FULL_SIZE_CASES).zip(P::FAMILIES);
    families
        .map(|(index, family)| {
            generate_at(&mut Choices::seeded(!seed, index), Domain::Legal, Some(family), size)
        })
        .collect()
}
