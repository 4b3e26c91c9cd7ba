//! The one mechanism: a candidate is compared with a reference, and a disagreement is made as small
//! as possible. It knows no problem, and imports nothing else of this crate.
//!
//! A problem is a [`Space`] of cases and a [`Judge`] of them. Every way in ends at [`run`].

mod lock;
mod minimize;
mod outcome;
mod panics;
mod parallel;
mod run;
mod search;
mod seed;

pub(crate) use lock::lock;
pub use minimize::{Budget, Finding, Halt, Minimality, Walker};
pub use outcome::{Failure, Outcome, Stopped, Verdict};
pub(crate) use panics::{Panic, contain, with_backtraces};
pub(crate) use parallel::{in_order, last_if};
pub use run::{Ending, Event, Plan, run};
pub use search::{Attempt, Excused, Limits, Searcher, Tally};
pub(crate) use seed::seed_from;

/// An attempt to make a case. `None` if nothing that is valid came of it.
pub type Proposal<C> = Result<Option<C>, Stopped>;

/// Proposals that are made only when they are asked for.
pub type Proposals<'a, C> = Box<dyn Iterator<Item = Proposal<C>> + 'a>;

/// How cases are ordered, and how they get smaller.
///
/// A proposal need not be smaller or new: the minimizer discards those that are not. It must be a
/// valid case, and must depend only on the best case so far, so that a seed decides the result.
pub trait Space: Sync {
    /// What a judge is given.
    type Case: Send + Sync;
    /// A place in the order that "smallest" refers to.
    type Rank: Ord;

    /// Whether proposals cost so little that making some in vain is better than making them singly.
    const PROPOSES_CHEAPLY: bool = false;

    /// Where the case stands.
    fn rank(&self, case: &Self::Case) -> Self::Rank;

    /// What tells it from other cases. A space that offers complete listings needs exact keys.
    fn key(&self, case: &Self::Case) -> Vec<u8>;

    /// Adds to a failing case whatever shrinking needs and searching does not.
    fn prepare(&self, case: Self::Case) -> Result<Self::Case, Stopped> {
        Ok(case)
    }

    /// Whether the case takes so much memory that few like it should be held at once.
    fn is_bulky(&self, _case: &Self::Case) -> bool {
        false
    }

    /// One round of steps from the best case. It is repeated until it no longer helps.
    fn step(&self, walker: &mut dyn Walker<Self::Case>) -> Result<(), Halt>;

    /// Searches for when no step helps.
    fn wider<'a>(&'a self, best: &Self::Case) -> Wider<'a, Self::Case>;

    /// Some of the very smallest cases, in ascending order and with no gaps.
    fn lowest<'a>(&'a self, _best: &Self::Case) -> Proposals<'a, Self::Case> {
        Box::new(std::iter::empty())
    }
}

/// Cases that no single step leads to.
pub struct Wider<'a, C> {
    /// Tried first, in any order.
    pub guesses: Proposals<'a, C>,
    /// Smaller cases, in ascending order.
    pub listing: Proposals<'a, C>,
    /// Whether the listing has every smaller case. Nothing else proves a minimum.
    pub is_complete: bool,
}

/// Tries the candidate on a case, and says whether it was right.
pub trait Judge<C>: Sync {
    /// What the candidate and the reference return.
    type Answer: PartialEq + Send;

    /// Tries one case of a search.
    fn judge(&self, case: &C) -> Result<Outcome<Self::Answer>, Stopped>;

    /// Tries a case that is worth more time: a saved one, or one on the way to a minimum.
    fn judge_closely(&self, case: &C) -> Result<Outcome<Self::Answer>, Stopped> {
        self.judge(case)
    }

    /// The outcome that counts for a case that has failed, if the usual way to judge can be wrong.
    /// No failure is minimized or reported before it has been through this.
    fn confirm(
        &self,
        _case: &C,
        failure: Failure<Self::Answer>,
    ) -> Result<Outcome<Self::Answer>, Stopped> {
        Ok(Outcome::Failed(failure))
    }
}
