//! A minimized failure, as Rust code gets it.

use std::fmt;

use crate::engine::{Finding, Minimality, Verdict};
#[cfg(feature = "puzzles")]
use crate::puzzles::kit::{Answer, Puzzle, exhibit};
use crate::report::{Report, plain};

/// The smallest failing case that was found. It displays as the whole report.
pub struct Counterexample<
    C,
    #[cfg(feature = "puzzles")] A = Answer,
    #[cfg(not(feature = "puzzles"))] A,
> {
    pub(super) case: C,
    pub(super) expected: Option<A>,
    pub(super) actual: Option<A>,
    pub(super) facts: Facts,
}

/// All of a counterexample that does not depend on its types.
pub(super) struct Facts {
    verdict: Verdict,
    detail: String,
    minimality: Minimality,
    calls: u64,
    is_flaky: bool,
    report: String,
}

/// The number of cases that passed, or the smallest one that fails.
pub(super) type Judged<C, A> = Result<u64, Box<Counterexample<C, A>>>;

impl Facts {
    pub fn new<C, A>(finding: &Finding<C, A>, report: Report) -> Self {
        Self {
            verdict: finding.failure.verdict,
            detail: finding.failure.detail.clone(),
            minimality: finding.minimality,
            calls: finding.calls,
            is_flaky: finding.is_flaky,
            report: report.to_text(plain, ""),
        }
    }
}

impl<C, A> Counterexample<C, A> {
    /// The case.
    pub fn case(&self) -> &C {
        &self.case
    }

    /// How the candidate failed.
    pub fn verdict(&self) -> Verdict {
        self.facts.verdict
    }

    /// The right answer. For a puzzle, `None` only if gridcheck's own solvers fail on the case.
    pub fn expected(&self) -> Option<A>
    where
        A: Clone,
    {
        self.expected.clone()
    }

    /// The candidate's answer, if it gave one.
    pub fn actual(&self) -> Option<A>
    where
        A: Clone,
    {
        self.actual.clone()
    }

    /// The panic message, or whatever else the answer does not say. May be empty.
    pub fn detail(&self) -> &str {
        &self.facts.detail
    }

    /// Whether the case is known to be the smallest.
    pub fn minimality(&self) -> Minimality {
        self.facts.minimality
    }

    /// How many times the candidate was called to minimize.
    pub fn calls(&self) -> u64 {
        self.facts.calls
    }

    /// Whether the case failed otherwise, or not at all, when it was run again.
    pub fn is_flaky(&self) -> bool {
        self.facts.is_flaky
    }
}

/// The result of a run on a puzzle. `complete` adds to what is shown of a failure.
#[cfg(feature = "puzzles")]
pub(super) fn judged<P: Puzzle>(
    ending: crate::engine::Ending<P, Answer>,
    complete: impl FnOnce(&P, &mut crate::report::Exhibit),
) -> Judged<P, Answer> {
    if ending.finding.is_none() {
        return Ok(ending.tally.compared);
    }
    let mut expected = None;
    let report = Report::new(P::SPEC.name, &ending, |finding| {
        let mut shown;
        (shown, expected) = exhibit(finding);
        shown.replay = format!("{:?}.parse::<{}::Case>()", finding.case.to_string(), P::SPEC.name);
        complete(&finding.case, &mut shown);
        shown
    });
    let Some(finding) = ending.finding else { unreachable!("a pass has returned") };
    let facts = Facts::new(&finding, report);
    Err(Box::new(Counterexample {
        case: finding.case,
        expected,
        actual: finding.failure.actual,
        facts,
    }))
}

impl<C, A> fmt::Display for Counterexample<C, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.facts.report.trim_end())
    }
}

/// The same report, so that `unwrap` shows it.
impl<C, A> fmt::Debug for Counterexample<C, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<C, A> std::error::Error for Counterexample<C, A> {}
