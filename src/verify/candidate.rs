//! What is being tested, and what can come of one case.

use std::fmt;

use super::compare::{Effort, Reply, compare};
use super::panics::contain;
use crate::notation::unknown_name;
use crate::puzzle::{Answer, Fault, Puzzle, Solver};

/// How a solver failed.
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
pub struct Failure {
    /// The kind.
    pub verdict: Verdict,
    /// The answer given, if there was one.
    pub actual: Option<Answer>,
    /// The exception, the signal, or whatever else the answer does not say. May be empty.
    pub detail: String,
    /// What the solver printed.
    pub output: String,
}

impl Failure {
    /// The detail of a wrong answer that is infinity, which solutions use for "not found".
    pub const INFINITY: &str = "infinity";

    /// A failure without an answer.
    pub fn new(verdict: Verdict, detail: impl Into<String>) -> Self {
        Self { verdict, actual: None, detail: detail.into(), output: String::new() }
    }

    pub(crate) fn wrong(actual: Answer, detail: impl Into<String>) -> Self {
        Self { actual: Some(actual), ..Self::new(Verdict::WrongAnswer, detail) }
    }
}

/// The result of one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The answer was compared with another solver's or with its evidence, and held.
    Agreed {
        /// Whether the exhaustive reference took part.
        with_reference: bool,
    },
    /// There was nothing to compare.
    Skipped,
    /// A wrong answer that the judge would accept, and why.
    Excused(&'static str),
    /// A disagreement.
    Failed(Failure),
}

/// The candidate could not be run at all, which says nothing about its answers.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Stopped(pub String);

/// Something that can be tried on a case.
pub trait Candidate<P>: Sync {
    /// Tries it.
    fn judge(&self, case: &P) -> Result<Outcome, Stopped>;
}

/// A puzzle's own solvers, held against each other.
pub struct Solvers<P: Puzzle> {
    /// The solvers, fastest first. One of them may be named `reference`.
    pub solvers: Vec<Solver<P>>,
    /// How often the slow ones run.
    pub effort: Effort,
}

impl<P: Puzzle> Solvers<P> {
    /// All of them.
    pub fn all(effort: Effort) -> Self {
        Self { solvers: P::solvers().collect(), effort }
    }
}

impl<P: Puzzle> Candidate<P> for Solvers<P> {
    fn judge(&self, case: &P) -> Result<Outcome, Stopped> {
        Ok(compare(case, &self.solvers, self.effort, None))
    }
}

/// A Rust function that returns an answer, or `None` to refuse a case. It may panic.
pub struct Function<F> {
    /// The function.
    pub solve: F,
    /// Whether a disputed answer is a failure.
    pub strict: bool,
}

impl<P: Puzzle, F: Fn(&P) -> Option<Answer> + Sync> Candidate<P> for Function<F> {
    fn judge(&self, case: &P) -> Result<Outcome, Stopped> {
        let answer = match contain(|| (self.solve)(case)) {
            Ok(None) => return Ok(Outcome::Skipped),
            Ok(Some(answer)) => Ok(answer),
            Err(panic) => Err(Failure::new(Verdict::Crash, panic)),
        };
        Ok(Reply { answer, strict: self.strict }.judge(case))
    }
}

impl<P: Puzzle> Candidate<P> for Fault<P> {
    fn judge(&self, case: &P) -> Result<Outcome, Stopped> {
        Function { solve: self.solve, strict: true }.judge(case)
    }
}

/// The puzzle's planted fault of this name, or a message that lists the right names.
pub fn find_fault<P: Puzzle>(name: &str) -> Result<&'static Fault<P>, Stopped> {
    P::FAULTS.iter().find(|fault| fault.name == name).ok_or_else(|| {
        let names: Vec<&str> = P::FAULTS.iter().map(|fault| fault.name).collect();
        Stopped(unknown_name(P::SPEC.name, "fault", name, &names))
    })
}
