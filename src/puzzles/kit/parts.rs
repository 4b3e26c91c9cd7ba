//! The named pieces that a puzzle lists: solvers, families, faults and laws.

use std::iter::successors;
use std::ops::Range;

use super::{Answer, Choices, Puzzle, Size, fingerprint};

/// Cases that are built only when they are asked for.
pub type Cases<P> = Box<dyn Iterator<Item = P>>;

/// A solver refuses a case that would take it too long.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TooCostly {
    /// The solver's name.
    pub solver: &'static str,
    /// What it would have to go through.
    pub unit: &'static str,
    /// The base-2 logarithm of how many this case has.
    pub needed_log2: usize,
    /// The base-2 logarithm of how many it is willing to go through.
    pub limit_log2: usize,
}

impl std::fmt::Display for TooCostly {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { solver, unit, needed_log2, limit_log2 } = self;
        write!(
            f,
            "the {solver} solver cannot afford 2^{needed_log2} {unit}: its limit is 2^{limit_log2}"
        )
    }
}

impl std::error::Error for TooCostly {}

impl TooCostly {
    pub(crate) fn check(
        solver: &'static str,
        unit: &'static str,
        needed_log2: usize,
        limit_log2: usize,
    ) -> Result<(), Self> {
        match needed_log2 > limit_log2 {
            true => Err(Self { solver, unit, needed_log2, limit_log2 }),
            false => Ok(()),
        }
    }
}

/// A cost stops growing at 2 to this power, which no effort affords, so that it cannot overflow.
pub(crate) const HOPELESS_LOG2: usize = 40;

/// A right solver.
pub struct Solver<P: Puzzle> {
    /// The name for `--solver`.
    pub name: &'static str,
    /// Solves a case, or refuses at once.
    pub solve: fn(&P) -> Result<P::Solution, TooCostly>,
    /// The sizes that it must not refuse. This is stated apart from the solver, since one that
    /// refused too much would otherwise pass for one that had nothing to say.
    pub takes: fn(Size) -> bool,
    /// Roughly the nanoseconds that a case of this size takes, for budgeting.
    pub cost: fn(Size) -> u64,
}

impl<P: Puzzle> Clone for Solver<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Puzzle> Copy for Solver<P> {}

/// What valid evidence says about its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    /// The evidence proves the answer.
    Proof,
    /// It shows that so many moves will do, but not that they are the fewest.
    Bound,
    /// This answer has no evidence.
    Absent,
}

/// One way to build a case of a given size.
pub struct Family<P> {
    /// The name for `--family`.
    pub name: &'static str,
    /// Builds the case.
    pub build: fn(&mut Choices, Size) -> P,
}

/// One kind of case of the survey. Its argument is a line: a row, a column or a side, counted from 0.
pub type SurveyKind<P> = fn(&mut Choices, usize) -> P;

/// With a third of all cases, the survey is through each kind on each line within 1,920 cases.
pub const SURVEY_KINDS: usize = 10;

/// A plausible wrong solver.
pub struct Fault<P> {
    /// The name for `--fault`, unique over all puzzles.
    pub name: &'static str,
    /// Completes the sentence "a solver that …".
    pub description: &'static str,
    /// Its answer, or `None` if the case is too large for it.
    pub solve: fn(&P) -> Option<Answer>,
}

/// Any solver, reduced to its answer. `None` means that it refused.
pub type Answering<'a, P> = &'a dyn Fn(&P) -> Option<Answer>;

/// A relation between answers that holds at any size.
pub struct Law<P> {
    /// What it says.
    pub name: &'static str,
    pub(crate) holds: fn(&P, &mut Choices, Answering<P>) -> Option<bool>,
}

impl<P: Puzzle> Law<P> {
    /// Whether the solver keeps the law on this case. `None` if the solver refused.
    /// The case decides the law's own choices, so a failure replays.
    pub fn check(&self, case: &P, solve: Answering<P>) -> Option<bool> {
        (self.holds)(case, &mut Choices::seeded(fingerprint(case), 0), solve)
    }
}

/// Numbers all cases of a size and finds their answers by playing moves forward.
pub struct Forward<P> {
    /// The cases are numbered from 0 to 2 to this power.
    pub(crate) bits: fn(Size) -> usize,
    /// Cases are played in aligned blocks of 2 to this power.
    pub(crate) block_bits: fn(Size) -> usize,
    /// Overwrites a case with the one of its size that has this number.
    pub(crate) load: fn(&mut P, u64),
    /// Plays at least every move sequence that solves a case of the block.
    pub(crate) play: fn(Size, &Range<u64>, OnSolved),
}

/// Takes a case's number and the length of a move sequence that solves it.
pub(crate) type OnSolved<'a> = &'a mut dyn FnMut(u64, u32);

/// `largest`, half of it, and so on down to 1.
pub(crate) fn halving_steps(largest: usize) -> impl Iterator<Item = usize> + Clone {
    successors(Some(largest), |step| Some(step / 2)).take_while(|&step| step > 0)
}

/// All of `0..length`, then its halves, its quarters, and so on down to single items.
pub(crate) fn halving_runs(length: usize) -> impl Iterator<Item = Range<usize>> {
    halving_steps(length).flat_map(move |run| {
        (0..length).step_by(run).map(move |start| start..length.min(start + run))
    })
}
