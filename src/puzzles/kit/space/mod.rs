//! A puzzle's cases as a space for the engine. They are shrunk as grids and never as tapes, since
//! only grids can be listed in full, and so prove a minimum.

mod enumerate;
mod passes;

use std::marker::PhantomData;

use enumerate::Listing;
use passes::{Pass, SMALL_CELLS, fresh_cases, rearrangements, small_cases, steps};

use super::{Cases, Domain, Puzzle, Rank, rank};
use crate::engine::{Halt, Proposal, Proposals, Space, Walker, Wider};

/// The very smallest cases, which a slow failure is looked for among first.
const LOWEST_CASES: u64 = 1_000;

/// How many cases the wider searches may try.
#[derive(Clone, Copy, Debug)]
pub struct Breadth {
    /// Fresh cases, shared among the smaller sizes.
    pub fresh_cases: usize,
    /// Fresh cases of the very smallest sizes.
    pub small_cases: usize,
    /// List every smaller case if there are at most this many.
    pub proof_cases: u64,
    /// Otherwise list this many of the simplest.
    pub probe_cases: u64,
}

impl Breadth {
    /// For a Rust function, which usually takes microseconds.
    pub const IN_PROCESS: Self =
        Self { fresh_cases: 4_000, small_cases: 20_000, proof_cases: 400_000, probe_cases: 20_000 };

    /// For another program, which usually takes a millisecond.
    pub const OUTSIDE: Self =
        Self { fresh_cases: 400, small_cases: 0, proof_cases: 35_000, probe_cases: 3_000 };
}

/// The cases of a puzzle that are in a domain.
pub struct GridSpace<P> {
    domain: Domain,
    breadth: Breadth,
    puzzle: PhantomData<P>,
}

impl<P: Puzzle> GridSpace<P> {
    /// Every case that it proposes is in the domain.
    pub fn new(domain: Domain, breadth: Breadth) -> Self {
        Self { domain, breadth, puzzle: PhantomData }
    }

    fn propose(&self, cases: impl Iterator<Item = P>) -> impl Iterator<Item = Proposal<P>> {
        cases.map(|case| Ok(case.is_in(self.domain).then_some(case)))
    }
}

impl<P: Puzzle> Space for GridSpace<P> {
    type Case = P;
    type Rank = Rank;

    const PROPOSES_CHEAPLY: bool = true;

    fn rank(&self, case: &P) -> Rank {
        rank(case)
    }

    /// The whole case in few bytes. A mere hash could collide and make "proved" untrue.
    fn key(&self, case: &P) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(32);
        bytes.extend([case.size().0 as u8, case.size().1 as u8]);
        for grid in case.grids() {
            let width = grid.columns().div_ceil(8);
            let planes = grid.words().iter().flat_map(|row| [row.low, row.high]);
            bytes.extend(planes.flat_map(|plane| plane.to_le_bytes().into_iter().take(width)));
        }
        bytes
    }

    fn step(&self, walker: &mut dyn Walker<P>) -> Result<(), Halt> {
        if P::SPEC.cells(walker.best().size()) > 4 * SMALL_CELLS {
            let small = small_cases(walker.best(), self.domain, self.breadth.small_cases);
            walker.walk(&mut self.propose(small))?;
        }
        for pass in steps() {
            // Going on from the step that helped spares a slow candidate the bolder ones again.
            let mut position = 0;
            while let cases = pass(walker.best(), self.domain).skip(position)
                && let Some(further) = walker.walk(&mut self.propose(cases))?
            {
                position += further;
            }
        }
        Ok(())
    }

    fn wider<'a>(&'a self, best: &P) -> Wider<'a, P> {
        let Self { domain, breadth, .. } = *self;
        let listing = Listing::within(&rank(best), domain, breadth);
        let is_complete = listing.is_complete;
        // A short proof needs no help, but a long one may be cut off before it finds anything.
        let is_short = is_complete && listing.count <= breadth.fresh_cases as u64;
        let fresh = (!is_short).then(|| fresh_cases(best, domain, breadth.fresh_cases));
        let small = (!is_complete).then(|| small_cases(best, domain, breadth.small_cases));
        let rearranged = (!is_complete).then(|| rearrangements(best, domain));
        Wider {
            guesses: Box::new(
                self.propose(small.into_iter().chain(fresh).chain(rearranged).flatten()),
            ),
            listing: Box::new(self.propose(listing.cases())),
            is_complete,
        }
    }

    fn lowest<'a>(&'a self, best: &P) -> Proposals<'a, P> {
        Box::new(self.propose(Listing::smallest(&rank(best), self.domain, LOWEST_CASES).cases()))
    }
}

/// The same proposals in one list, for quickcheck to shrink with. Each is smaller than `case`, so
/// shrinking cannot cycle.
pub(super) fn smaller_cases<P: Puzzle>(case: &P, domain: Domain) -> Cases<P> {
    let searches: [Pass<P>; 3] = [
        |case, domain| fresh_cases(case, domain, Breadth::IN_PROCESS.fresh_cases),
        rearrangements,
        |case, domain| Listing::within(&rank(case), domain, Breadth::OUTSIDE).cases(),
    ];
    let (case, limit) = (case.clone(), rank(case));
    let cases = steps().into_iter().chain(searches).flat_map(move |pass| pass(&case, domain));
    Box::new(cases.filter(move |case| rank(case) < limit && case.is_in(domain)))
}
