//! What `verify`, `minimize` and `sweep` share: one run of the engine on our own solvers.

use anyhow::Result;
use indicatif::ProgressBar;

use super::arguments::KeepArgs;
use super::terminal::tell_first_failure;
use crate::engine::{Budget, Event, Limits, Plan, Stopped, run};
use crate::puzzles::kit::notation::to_json;
use crate::puzzles::kit::{
    Breadth, Domain, Effort, GridSpace, Puzzle, PuzzleJudge, Searcher, Solvers, exhibit,
    find_fault, saved, solvers_section,
};
use crate::report::save::Conclusion;
use crate::report::{Report, command_line};

/// A case beyond the judge's limits can fill the screen. A longer one than this is only named at first.
const MOST_SHOWN: usize = 300;

pub struct Investigation<'a> {
    /// A planted fault to test, in place of the real solvers.
    pub fault: Option<&'a str>,
    pub effort: Effort,
    pub limits: Limits,
    pub keep: &'a KeepArgs,
    pub progress: ProgressBar,
}

impl Investigation<'_> {
    /// Searches, then minimizes and explains what failed.
    pub fn run<P: Puzzle>(
        self,
        search: impl FnOnce(&mut Searcher<P>) -> Result<(), Stopped>,
    ) -> Result<Conclusion> {
        let solvers = Solvers::all(self.effort);
        let judge: &PuzzleJudge<P> = match self.fault {
            Some(name) => find_fault::<P>(name)?,
            None => &solvers,
        };
        let watch = |event: Event<P>| self.show(&event);
        let budget = |_: &P, _| self.keep.minimize_time.map_or(Budget::DEFAULT, Budget::of);
        let plan = Plan { budget: &budget, watch: &watch, ..Plan::new(P::SPEC.name, self.limits) };
        let ending =
            run(&GridSpace::new(Domain::Library, Breadth::IN_PROCESS), judge, plan, search)?;
        let mut file = None;
        let report = Report::new(P::SPEC.name, &ending, |found| {
            let (mut shown, expected) = exhibit(found);
            shown.sections.extend(self.fault.is_none().then(|| solvers_section(&found.case)));
            shown.replay = self.replay(&found.case);
            file = Some(saved(&found.case, expected));
            shown
        });
        Ok(Conclusion { report, saved: file })
    }

    fn show<P: Puzzle>(&self, event: &Event<P>) {
        match *event {
            Event::Searching(tally) => self.progress.set_position(tally.compared + tally.skipped),
            Event::Found(case, verdict) => self.progress.suspend(|| {
                let mut shown = to_json(case, None);
                if shown.len() > MOST_SHOWN && !case.is_in(Domain::Legal) {
                    shown = tr!("a case of size {}", P::SPEC.format_size(case.size()));
                }
                tell_first_failure(verdict, &shown);
            }),
            Event::Minimizing(best, calls) => {
                let size = P::SPEC.format_size(best.size());
                self.progress.set_message(tr!(
                    "minimizing: size {size} after {calls} calls,",
                    size,
                    calls
                ));
            }
            Event::Minimized => {}
        }
    }

    fn replay<P: Puzzle>(&self, case: &P) -> String {
        // A fault in our own solvers is in this very binary, which need not be the one on PATH.
        let own_path = std::env::args().next().filter(|_| self.fault.is_none());
        let mut words = vec![
            own_path.unwrap_or("gridcheck".to_owned()),
            "minimize".to_owned(),
            case.to_string(),
        ];
        words.extend(
            self.fault.into_iter().flat_map(|name| ["--fault".to_owned(), name.to_owned()]),
        );
        command_line(&words)
    }
}
