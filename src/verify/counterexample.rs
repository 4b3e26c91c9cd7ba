//! A minimized failure, and the words that explain it.

use std::fmt::{self, Write};

use super::candidate::{Failure, Verdict};
use super::compare::right_solution;
use crate::picture::{Paint, Picture, Tone, counted, plain, printable};
use crate::puzzle::{Answer, Puzzle};

/// How sure the minimizer is that no smaller case fails in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Minimality {
    /// Every smaller case was tried.
    Proved,
    /// No shrinking step helps, but there are too many smaller cases to try them all.
    Local,
    /// Time ran out while steps were still untried.
    Budget,
}

/// As in JSON: `proved`, `local` or `budget`.
impl fmt::Display for Minimality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Proved => "proved",
            Self::Local => "local",
            Self::Budget => "budget",
        })
    }
}

/// The smallest failing case that was found. It displays as a report with pictures.
pub struct Counterexample<C> {
    case: C,
    expected: Option<Answer>,
    minimality: Minimality,
    calls: u64,
    pub(crate) failure: Failure,
    pub(crate) problem: Picture,
    pub(crate) solution: Option<Picture>,
}

impl<C> Counterexample<C> {
    pub(crate) fn new(case: C, failure: Failure, minimality: Minimality, calls: u64) -> Self
    where
        C: Puzzle,
    {
        let right = right_solution(&case);
        let (problem, solution) =
            (case.draw(), right.as_ref().map(|right| case.draw_solution(right)));
        Self {
            case,
            expected: right.as_ref().map(C::answer),
            minimality,
            calls,
            failure,
            problem,
            solution,
        }
    }

    /// The case.
    pub fn case(&self) -> &C {
        &self.case
    }

    /// How the solver failed.
    pub fn verdict(&self) -> Verdict {
        self.failure.verdict
    }

    /// The right answer. `None` only if gridcheck's own solvers fail on the case.
    pub fn expected(&self) -> Option<Answer> {
        self.expected
    }

    /// The solver's answer, if it gave one.
    pub fn actual(&self) -> Option<Answer> {
        self.failure.actual
    }

    /// The panic message, or whatever else the answer does not say. May be empty.
    pub fn detail(&self) -> &str {
        &self.failure.detail
    }

    /// Whether the case is known to be the smallest.
    pub fn minimality(&self) -> Minimality {
        self.minimality
    }

    /// How many times the solver was called to minimize.
    pub fn calls(&self) -> u64 {
        self.calls
    }

    /// The expected and the actual result, a line each, then any explanation.
    pub(crate) fn answers(&self) -> Vec<(Tone, String)> {
        let expected = self.expected.map_or("unknown".to_owned(), |answer| answer.to_string());
        let mut detail = self.detail().lines().map(printable);
        let actual = self.actual().map(|answer| answer.to_string()).or_else(|| detail.next());
        let answers = [
            (Tone::Good, format!("expected  {expected}")),
            (Tone::Bad, format!("actual    {}", actual.unwrap_or_default())),
        ];
        answers
            .into_iter()
            .chain(detail.map(|line| (Tone::Filled, format!("          {line}"))))
            .collect()
    }

    /// Whether the candidate fails in just the same way again.
    #[cfg(feature = "cli")]
    pub(crate) fn repeats(
        &self,
        candidate: &dyn super::Candidate<C>,
    ) -> Result<bool, super::Stopped> {
        let is_same =
            |again: &Failure| (again.verdict, again.actual) == (self.verdict(), self.actual());
        Ok(matches!(candidate.judge(&self.case)?, super::Outcome::Failed(again) if is_same(&again)))
    }

    pub(crate) fn solution_heading(&self) -> &'static str {
        if self.expected.is_some_and(Answer::is_solvable) {
            "The right solution"
        } else {
            "Why it cannot be solved"
        }
    }

    pub(crate) fn describe(&self, paint: Paint) -> String {
        let certainty = match self.minimality {
            Minimality::Proved => "every smaller case was tried",
            Minimality::Local => "no shrinking step helps",
            Minimality::Budget => "time ran out",
        };
        let (minimality, calls) = (self.minimality, counted(self.calls, "call"));
        let mut text = format!("Smallest failing case ({minimality}: {certainty}; {calls}):\n\n");
        text += &self.problem.to_text(paint);
        text += "\n";
        for (tone, line) in self.answers() {
            let _ = writeln!(text, "  {}", paint(tone, &line));
        }
        if let Some(solution) = &self.solution {
            let heading = self.solution_heading();
            let _ = write!(text, "\n{heading}:\n\n{}", solution.to_text(paint));
        }
        text
    }
}

impl<C: fmt::Display> fmt::Display for Counterexample<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}\n\n{}\nReplay the case with {:?}.parse()",
            self.verdict(),
            self.describe(plain),
            self.case.to_string()
        )
    }
}

/// The same report, so that `unwrap` shows it.
impl<C: fmt::Display> fmt::Debug for Counterexample<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<C: fmt::Display> std::error::Error for Counterexample<C> {}
