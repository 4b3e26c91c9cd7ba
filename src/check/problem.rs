//! What a check does with each kind of problem beyond asking its oracle: how it is searched, and how
//! the result is shown.

use std::path::Path;
use std::time::{Duration, Instant};

use super::Log;
use super::examiner::Examiner;
use crate::engine::{Finding, Judge, Outcome, Proposal, Searcher, Space, Stopped, Verdict};
use crate::problem::Oracle;
use crate::report::Exhibit;
use crate::report::coverage::Coverage;
use crate::report::save::Saved;

/// How long a passing neighbour of a wrong answer is looked for.
const NEIGHBOUR_TIME: Duration = Duration::from_secs(1);

pub type SearcherOf<'a, P> = Searcher<'a, <P as Oracle>::Case, <P as Oracle>::Answer>;
pub type FindingOf<P> = Finding<<P as Oracle>::Case, <P as Oracle>::Answer>;

pub trait Search: Oracle + Sized {
    type Space<'a>: Space<Case = Self::Case>
    where
        Self: 'a;

    /// How its cases shrink. Each solution gets a space of its own.
    fn space(&self) -> Self::Space<'_>;

    /// Tries the user's own cases and then new ones, until one fails or the limits are reached.
    fn search(examiner: &Examiner<Self>, searcher: &mut SearcherOf<Self>) -> Result<(), Stopped>;

    /// Refuses a verdict that the helpers cannot support, such as a pass against a silent reference.
    fn vouch(_: &Examiner<Self>, _failing: Option<&FindingOf<Self>>) -> Result<(), Stopped> {
        Ok(())
    }

    /// Cases like a slow one, from small to large.
    fn smaller_likes(&self, _case: &Self::Case) -> Vec<Self::Case> {
        Vec::new()
    }
}

pub trait Presentation: Search {
    fn name(&self) -> &str;

    /// The case on one line or a few, to show while it is being minimized.
    fn in_brief(&self, case: &Self::Case) -> String;

    fn size_in_words(&self, size: usize) -> String;

    fn evidence(&self, finding: &FindingOf<Self>, occasion: Occasion<Self>) -> Evidence;

    /// Sentences for the report on a solution. `verdict` is `None` for a pass.
    fn notes(examiner: &Examiner<Self>, verdict: Option<Verdict>) -> Vec<String>;

    fn coverage(&self, log: &Log<Self::Case>) -> Coverage;

    /// The case as a test's files. `stand_in` is a right solution's answer, for want of a better one.
    fn as_test(&self, case: &Self::Case, stand_in: &dyn Fn() -> Option<String>) -> Test;
}

/// What there is at hand when a failure is to be shown.
pub struct Occasion<'a, 'p, P: Search + 'p> {
    pub space: &'a P::Space<'p>,
    /// The solution, for trying cases near the failing one.
    pub judge: &'a dyn Judge<P::Case, Answer = P::Answer>,
    /// The solution's path or `--command` with its text, as a command line has them.
    pub solution_words: &'a [String],
    /// The flags that a replay must repeat.
    pub flags: &'a [String],
    /// Where the user wants files to go.
    pub save_folder: Option<&'a Path>,
    pub jobs: usize,
    /// How long explaining may take, if the user has said.
    pub time: Option<Duration>,
}

/// All that is shown and kept of a failure.
pub struct Evidence {
    pub exhibit: Exhibit,
    pub notes: Vec<String>,
    pub saved: Saved,
}

/// The texts of `N.in` and `N.out`.
pub struct Test {
    pub input: String,
    pub answer: Option<String>,
}

/// The first of these cases that the solution gets right, if one is soon found.
pub(super) fn first_passing<C, A: PartialEq + Send>(
    judge: &dyn Judge<C, Answer = A>,
    cases: impl Iterator<Item = Proposal<C>>,
) -> Option<C> {
    let start = Instant::now();
    let mut cases =
        cases.take_while(|_| start.elapsed() < NEIGHBOUR_TIME).map_while(Result::ok).flatten();
    cases.find(|case| matches!(judge.judge_closely(case), Ok(Outcome::Agreed { .. })))
}
