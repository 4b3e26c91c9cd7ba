//! What `verify`, `check`, `minimize` and `sweep` share: one run on a puzzle, and its report.

use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;

use super::arguments::KeepArgs;
use super::conclude::{Conclusion, Saved};
use super::terminal::tell_first_failure;
use crate::engine::{Budget, Event, Limits, Plan, Stopped, Verdict, run};
use crate::puzzles::kit::notation::{arguments, to_json, to_pretty_json};
use crate::puzzles::kit::{
    Breadth, Domain, Effort, GridSpace, Puzzle, PuzzleJudge, Searcher, Solvers, diagnose, exhibit,
    find_fault, fingerprint, solvers_section,
};
use crate::report::{Report, counted, shortened};

const DIAGNOSIS_TIME: Duration = Duration::from_secs(5);

/// What is being tested.
pub struct Candidate<'a, P> {
    pub judge: &'a PuzzleJudge<'a, P>,
    /// What makes `gridcheck minimize` test the same thing. None are needed for our own solvers.
    pub replay_words: Vec<String>,
    /// What only somebody's solution has.
    pub outside: Option<&'a dyn Explain<P>>,
}

pub trait Explain<P>: Sync {
    fn timeout(&self) -> Duration;

    /// Told the kind of failure that is about to be minimized.
    fn focus_on(&self, verdict: Verdict);

    /// Adds to the report, of a pass or of this failing case.
    fn complete(&self, report: &mut Report, failing: Option<&P>);
}

impl<P: Puzzle> Candidate<'_, P> {
    /// Lends a planted fault, or else the puzzle's own solvers, to `work`.
    pub fn with_own<T>(
        fault: Option<&str>,
        effort: Effort,
        work: impl FnOnce(&Candidate<P>) -> Result<T>,
    ) -> Result<T> {
        let solvers = Solvers::all(effort);
        let (judge, replay_words): (&PuzzleJudge<P>, _) = match fault {
            Some(name) => (find_fault::<P>(name)?, vec!["--fault".into(), name.into()]),
            None => (&solvers, Vec::new()),
        };
        work(&Candidate { judge, replay_words, outside: None })
    }

    /// Searches, then minimizes and explains what failed.
    pub fn investigate(
        &self,
        limits: Limits,
        keep: &KeepArgs,
        progress: ProgressBar,
        search: impl FnOnce(&mut Searcher<P>) -> Result<(), Stopped>,
    ) -> Result<Conclusion> {
        let (name, is_outside) = (P::SPEC.name, self.outside.is_some());
        let space = match is_outside {
            true => GridSpace::new(Domain::Legal, Breadth::OUTSIDE),
            false => GridSpace::new(Domain::Library, Breadth::IN_PROCESS),
        };
        let watch = |event: Event<P>| match event {
            Event::Searching(tally) => {
                progress.set_position(tally.compared + tally.skipped);
            }
            Event::Found(case, verdict) => progress.suspend(|| {
                self.outside.inspect(|outside| outside.focus_on(verdict));
                // A case beyond the judge's limits would fill the screen, and no judge can use it.
                let most = if case.is_in(Domain::Legal) { usize::MAX } else { 300 };
                tell_first_failure(verdict, &shortened(&to_json(case, None), most))
            }),
            Event::Minimizing(best, calls) => {
                let size = P::SPEC.format_size(best.size());
                progress.set_message(tr!(
                    "minimizing: size {size} after {calls} calls,",
                    size,
                    calls
                ));
            }
        };
        let budget = |verdict: Verdict| keep.budget(verdict, self.outside.map(Explain::timeout));
        let plan = Plan { budget: &budget, watch: &watch, ..Plan::new(name, limits) };
        let ending = run(&space, self.judge, plan, search)?;

        let mut diagnosis = None;
        if let Some(found) = ending.finding.as_ref().filter(|_| is_outside)
            && !found.failure.verdict.is_slow()
        {
            progress.set_message(tr!("comparing with known mistakes,"));
            let time = keep.minimize_time.unwrap_or(DIAGNOSIS_TIME);
            diagnosis = diagnose(self.judge, (&found.case, &found.failure), limits.jobs, time)?;
        }
        let mut saved = None;
        let mut report = Report::new(name, &ending, |found| {
            let ((mut shown, expected), case) = (exhibit(found), &found.case);
            if is_outside {
                let answer = expected.map(|answer| ("Return", answer.to_string()));
                let form = arguments(case).into_iter().chain(answer);
                shown.form = form.map(|(name, value)| (name.to_owned(), value)).collect();
            } else if self.replay_words.is_empty() {
                shown.sections.push(solvers_section(case));
            }
            shown.diagnosis = diagnosis.map(|fault| (fault.name, fault.description));
            shown.replay = self.replay(case);
            let stem = format!("{name}-{:08x}", fingerprint(case) as u32);
            saved = Some(Saved { stem, text: to_pretty_json(case, expected) });
            shown
        });
        report.notes.extend(ending.tally.excused.map(|(count, why)| {
            tr!("{} It did so on {}; --strict fails it.", tr!(why), counted(count, "case"))
        }));
        self.outside.inspect(|outside| {
            outside.complete(&mut report, ending.finding.as_ref().map(|it| &it.case))
        });
        Ok(Conclusion { report, saved })
    }

    /// Tries the user's own cases, up to the first that fails.
    pub fn try_given(
        &self,
        searcher: &mut Searcher<P>,
        cases: impl Iterator<Item = Result<P>>,
    ) -> Result<(), Stopped> {
        for case in cases {
            let (case, limits) =
                (case.map_err(|error| Stopped(format!("{error:#}")))?, P::SPEC.limits);
            if self.outside.is_some() && !case.is_in(Domain::Legal) {
                return Err(Stopped(tr!(
                    "the judge could not set this {} case, so a solution need not handle it: {}",
                    P::SPEC.name,
                    tr!(limits)
                )));
            }
            searcher.try_case(case)?;
            if searcher.failing.is_some() {
                break;
            }
        }
        Ok(())
    }

    fn replay(&self, case: &P) -> String {
        // A fault in our own solvers is in this very binary, which need not be the one on PATH.
        let own_path = std::env::args().next().filter(|_| self.replay_words.is_empty());
        let words =
            [own_path.unwrap_or("gridcheck".to_owned()), "minimize".to_owned(), case.to_string()];
        super::terminal::command_line(words.iter().chain(&self.replay_words))
    }
}

impl KeepArgs {
    /// Each failing call of a timeout takes the whole limit, so there is time for only a few.
    pub fn budget(&self, verdict: Verdict, timeout: Option<Duration>) -> Budget {
        match (self.minimize_time, timeout) {
            (Some(time), _) => Budget::of(time),
            (None, Some(timeout)) if verdict == Verdict::Timeout => {
                Budget { time: (2 * timeout).max(Duration::from_secs(4)), ..Budget::DEFAULT }
            }
            _ => Budget::DEFAULT,
        }
    }
}
