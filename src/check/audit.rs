//! A pass that a driver has given is tried again by plain runs, on cases of every size.

use std::time::{Duration, Instant};

use super::examiner::Examiner;
use super::problem::{Search, SearcherOf};
use crate::engine::{Judge, Outcome, Stopped, in_order, last_if};
use crate::problem::{Care, Interface};

/// This many cases are audited however long they take: the first, the largest and a middling one.
const ALWAYS: usize = 3;
/// No further one begins after this long.
const AUDIT_TIME: Duration = Duration::from_millis(400);

impl<P: Search> Examiner<'_, P> {
    /// If the audit finds that a helper's driver misled the search, the search is done again.
    pub fn search_and_audit(&self, searcher: &mut SearcherOf<P>) -> Result<(), Stopped> {
        let deadline = searcher.deadline;
        P::search(self, searcher)?;
        let drivers_before = self.problem.dropped_drivers();
        // A command that takes lines is its own driver, and is meant to be run that way.
        if searcher.failing.is_none() && !matches!(self.problem.interface(), Interface::Lines) {
            self.audit(searcher)?;
        }
        if searcher.failing.is_none() && self.problem.dropped_drivers() > drivers_before {
            (searcher.tally, searcher.deadline) = (Default::default(), deadline);
            P::search(self, searcher)?;
        }
        Ok(())
    }

    fn audit(&self, searcher: &mut SearcherOf<P>) -> Result<(), Stopped> {
        let (cases, start) = (self.cases_to_audit(), Instant::now());
        let work = |index: u64| {
            let (index, is_late) = (index as usize, start.elapsed() > AUDIT_TIME);
            if index >= ALWAYS && is_late {
                return last_if(true, Ok((index, Outcome::Skipped)));
            }
            let outcome =
                self.task(&cases[index], Care::Auditing).and_then(|task| self.plainly(&task));
            last_if(
                matches!(outcome, Err(_) | Ok(Outcome::Failed(_))),
                outcome.map(|outcome| (index, outcome)),
            )
        };
        let mut last = Ok((0, Outcome::Skipped));
        let drivers_before = self.problem.dropped_drivers();
        in_order(searcher.limits.jobs, cases.len() as u64, None, work, |result| last = result);
        let (index, Outcome::Failed(failure)) = last? else { return Ok(()) };
        if let Outcome::Failed(failure) = self.confirm(&cases[index], failure)? {
            if self.problem.dropped_drivers() == drivers_before {
                self.solution.drop_driver();
            }
            searcher.failing = Some((cases[index].clone(), failure));
        }
        Ok(())
    }

    /// The first and the largest, then sizes ever more finely spread, with early cases between them.
    fn cases_to_audit(&self) -> Vec<P::Case> {
        let entries = self.log.entries();
        let by_size = Vec::from_iter(entries.by_size_class.values().rev().map(|(_, case)| case));
        let mut places = Vec::from_iter(0..by_size.len());
        // The largest, the middle one, the quarters and so on.
        places.sort_by_key(|place| std::cmp::Reverse(place.trailing_zeros()));
        let (mut early, mut cases) = (entries.early.iter(), Vec::new());
        cases.extend(early.next().cloned());
        for (turn, place) in places.into_iter().enumerate() {
            cases.push(by_size[place].clone());
            cases.extend(if turn == 0 { None } else { early.next().cloned() });
        }
        cases.extend(early.cloned());
        cases
    }
}
