//! A minimized failure, as Rust code gets it.

use std::fmt;

use crate::engine::{Ending, Finding, Minimality, Verdict};
use crate::puzzles::kit::{Answer, Puzzle, exhibit};
use crate::report::{Exhibit, Report, plain};

/// The smallest failing case that was found. It displays as the whole report.
pub struct Counterexample<C, A = Answer> {
    finding: Finding<C, A>,
    report: Report,
}

/// The number of cases that passed, or the smallest one that fails.
pub(super) type Judged<C, A = Answer> = Result<u64, Box<Counterexample<C, A>>>;

impl<C, A> Counterexample<C, A> {
    pub(super) fn new(finding: Finding<C, A>, report: Report) -> Box<Self> {
        Box::new(Self { finding, report })
    }

    /// The case.
    pub fn case(&self) -> &C {
        &self.finding.case
    }

    /// How the candidate failed.
    pub fn verdict(&self) -> Verdict {
        self.finding.failure.verdict
    }

    /// The right answer. For a puzzle, `None` only if gridcheck's own solvers fail on the case.
    pub fn expected(&self) -> Option<A>
    where
        A: Clone,
    {
        self.finding.failure.expected.clone()
    }

    /// The candidate's answer, if it gave one.
    pub fn actual(&self) -> Option<A>
    where
        A: Clone,
    {
        self.finding.failure.actual.clone()
    }

    /// The panic message, or whatever else the answer does not say. May be empty.
    pub fn detail(&self) -> &str {
        &self.finding.failure.detail
    }

    /// Whether the case is known to be the smallest.
    pub fn minimality(&self) -> Minimality {
        self.finding.minimality
    }

    /// How many times the candidate was called to minimize.
    pub fn calls(&self) -> u64 {
        self.finding.calls
    }

    /// Whether the case failed otherwise, or not at all, when it was run again.
    pub fn is_flaky(&self) -> bool {
        self.finding.is_flaky
    }
}

/// The result of a run on a puzzle. `complete` adds to what is shown of a failure.
pub(super) fn judged<P: Puzzle>(
    ending: Ending<P, Answer>,
    complete: impl FnOnce(&P, &mut Exhibit),
) -> Judged<P> {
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
    let Some(mut finding) = ending.finding else { unreachable!("a pass has returned") };
    finding.failure.expected = expected;
    Err(Counterexample::new(finding, report))
}

impl<C, A> fmt::Display for Counterexample<C, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.report.to_text(plain, "").trim_end())
    }
}

/// The same report, so that `unwrap` shows it.
impl<C, A> fmt::Debug for Counterexample<C, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<C, A> std::error::Error for Counterexample<C, A> {}
