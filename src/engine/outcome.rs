//! What can come of one case.

use std::fmt;

use super::Panic;

/// How a candidate failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It returned something other than the right answer.
    WrongAnswer,
    /// It panicked, threw, exited or died of a signal.
    Crash,
    /// It did not answer in time.
    Timeout,
    /// It used more memory than allowed.
    OutOfMemory,
}

impl Verdict {
    /// Whether a case that fails in this way takes much longer than one that passes.
    pub(crate) fn is_slow(self) -> bool {
        matches!(self, Self::Timeout | Self::OutOfMemory)
    }
}

/// As in JSON: `wrong-answer`, `crash`, `timeout` or `out-of-memory`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WrongAnswer => "wrong-answer",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::OutOfMemory => "out-of-memory",
        })
    }
}

/// What went wrong on one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure<A> {
    /// The kind.
    pub verdict: Verdict,
    /// What tells it from other failures of its kind, such as the line of a crash. It holds nothing
    /// that varies with the case, and may be empty.
    pub origin: String,
    /// The right answer, if it is known.
    pub expected: Option<A>,
    /// The answer given, if there was one.
    pub actual: Option<A>,
    /// The exception, the signal, or whatever else the answer does not say. May be empty.
    pub detail: String,
    /// What the candidate printed.
    pub output: String,
}

impl<A> Failure<A> {
    /// A failure without an answer.
    pub fn new(verdict: Verdict, detail: impl Into<String>) -> Self {
        let (origin, output) = (String::new(), String::new());
        Self { verdict, origin, expected: None, actual: None, detail: detail.into(), output }
    }

    pub(crate) fn wrong(actual: A, detail: impl Into<String>) -> Self {
        Self { actual: Some(actual), ..Self::new(Verdict::WrongAnswer, detail) }
    }

    /// `who` is empty, or a subject for the sentence and a space.
    pub(crate) fn panicked(who: &str, panic: &Panic) -> Self {
        Self { origin: panic.place.clone(), ..Self::new(Verdict::Crash, format!("{who}{panic}")) }
    }

    /// The one meaning of "the same failure". Filling the memory takes time, so either may end a run.
    pub(super) fn is_like(&self, verdict: Verdict, origin: &str) -> bool {
        let is_same_kind = self.verdict == verdict || self.verdict.is_slow() && verdict.is_slow();
        is_same_kind && self.origin == origin
    }
}

/// The result of one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<A> {
    /// The answer was compared, and held.
    Agreed {
        /// Whether a reference took part, and not only evidence or a faster solver.
        with_reference: bool,
    },
    /// There was nothing to compare, so nothing is known.
    Skipped,
    /// The case is not a legal one.
    Rejected,
    /// A fault that is let through, and why.
    Excused(&'static str),
    /// A disagreement.
    Failed(Failure<A>),
}

/// The run cannot go on, which says nothing about the candidate's answers.
#[derive(Clone, Debug)]
pub struct Stopped(pub String);

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Stopped {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn running_out_of_time_and_of_memory_are_one_failure() {
        let timeout = Failure::<()>::new(Verdict::Timeout, "");
        assert!(timeout.is_like(Verdict::OutOfMemory, "") && !timeout.is_like(Verdict::Crash, ""));
    }
}
