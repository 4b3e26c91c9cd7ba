//! The orders in which a search meets a puzzle's cases.

use super::notation::parse_one;
use super::{Choices, Domain, Puzzle, Searcher, Size, generate, generate_at};
use crate::engine::Stopped;

const ROUND: u64 = 500;
/// The short rounds that a timed search begins with: their cases, and the power of the full size's
/// cells that their sizes go up to. So a solver that has time for only a few still meets many sizes.
const OPENING: [(u64, f64); 5] = [(8, 0.6), (16, 0.7), (32, 0.8), (64, 0.85), (128, 0.9)];
/// Few, because a right solution may take seconds on each.
const FULL_SIZE_CASES: u64 = 2;
/// Rust code takes microseconds, so threads are handed many cases at a time.
const BATCH: u64 = 64;

/// Tries cases of all sizes and families.
pub fn search_at_random<P: Puzzle>(searcher: &mut Searcher<P>) -> Result<(), Stopped> {
    let seed = searcher.limits.seed;
    searcher.try_enough(BATCH, &|number, attempt| {
        attempt(Some(generate(&mut Choices::seeded(seed, number), Domain::Library, None))).map(drop)
    })
}

/// Tries only legal cases, in an order that suits slow solvers: the judge's examples, then rounds
/// that each run from small to large, and full-size cases whatever the limits.
pub fn search_small_to_large<P: Puzzle>(searcher: &mut Searcher<P>) -> Result<(), Stopped> {
    let sizes = P::SPEC.sizes(Domain::Legal);
    let full_size = P::SPEC.full_size();
    let (deadline, limits) = (searcher.deadline.take(), searcher.limits);
    let total = limits.cases.unwrap_or(u64::MAX);
    let reserved = FULL_SIZE_CASES.min(total / 2);
    let (mut left, mut has_met_full_size) = (total - reserved, false);

    try_some(searcher, &examples(), &mut left)?;
    searcher.deadline = deadline;
    for (number, (count, power)) in
        (0..).zip(OPENING).filter(|_| deadline.is_some() && total > ROUND)
    {
        let most_cells = (P::SPEC.cells(full_size) as f64).powf(power) as usize;
        let sizes = &sizes[..sizes.partition_point(|&size| P::SPEC.cells(size) <= most_cells)];
        try_some(searcher, &spread(limits.seed, number, sizes, count), &mut left)?;
    }
    for number in 0.. {
        if left == 0 || searcher.is_over() {
            break;
        }
        let cases = round(limits.seed, number, &sizes, left.min(ROUND));
        let tried = try_some(searcher, &cases, &mut left)?;
        has_met_full_size |= tried.iter().any(|case| case.size() == full_size);
    }
    searcher.deadline = None;
    if left == 0 || !has_met_full_size {
        try_some(searcher, &of_full_size(limits.seed, full_size), &mut { reserved })?;
    }
    Ok(())
}

/// Returns those that there was time for.
fn try_some<'a, P: Puzzle>(
    searcher: &mut Searcher<P>,
    cases: &'a [P],
    left: &mut u64,
) -> Result<&'a [P], Stopped> {
    let tried = |searcher: &Searcher<P>| searcher.tally.compared + searcher.tally.skipped;
    let count = (cases.len() as u64).min(*left);
    let before = tried(searcher);
    *left -= count;
    searcher.try_numbers(0..count, 1, &|number| Ok(Some(cases[number as usize].clone())))?;
    Ok(&cases[..(tried(searcher) - before) as usize])
}

/// The judge's own.
pub(crate) fn examples<P: Puzzle>() -> Vec<P> {
    listed(P::SPEC.examples)
}

/// Cases at sizes from all over the list, smallest first. The second round has the known traps too.
fn spread<P: Puzzle>(seed: u64, number: u64, sizes: &[Size], count: u64) -> Vec<P> {
    let case = |index: u64| {
        let choices = &mut Choices::seeded(seed, !(number * ROUND + index));
        let part = |index: u64| index as usize * sizes.len() / count as usize;
        let size = sizes[choices.between(part(index), part(index + 1).min(sizes.len() - 1))];
        generate_at(choices, Domain::Legal, None, size)
    };
    (0..count).map(case).chain(listed(if number == 1 { P::SPEC.traps } else { &[] })).collect()
}

fn listed<P: Puzzle>(texts: &[&str]) -> Vec<P> {
    texts.iter().map(|text| parse_one(text).expect("a puzzle lists valid cases")).collect()
}

/// Even rounds are mostly small. Odd ones, which only fast solvers reach, spread over all sizes.
fn round<P: Puzzle>(seed: u64, number: u64, sizes: &[Size], count: u64) -> Vec<P> {
    let generated = (0..).map(|index| {
        let choices = &mut Choices::seeded(seed, number * ROUND + index);
        match number % 2 {
            // A round that is cut short is all that there will be, so it spreads too.
            0 if count < ROUND && index % 2 == 1 => {
                let size = sizes[choices.below(sizes.len())];
                generate_at(choices, Domain::Legal, None, size)
            }
            0 => generate(choices, Domain::Legal, None),
            _ => generate_at(choices, Domain::Legal, None, sizes[index as usize % sizes.len()]),
        }
    });
    let traps = listed(if number == 0 { P::SPEC.traps } else { &[] });
    // A whole round ends with every family at full size. A short one has no room for that.
    let families = P::FAMILIES.iter().filter(|_| count == ROUND);
    let choices = &mut Choices::seeded(!seed, ROUND + number);
    let size = P::SPEC.full_size();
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
