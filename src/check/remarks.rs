//! What a report says about a solution beside its verdict.

use std::sync::atomic::Ordering::Relaxed;

use super::examiner::Examiner;
use super::problem::Presentation;
use super::{Solution, growth};
use crate::engine::{Verdict, lock};
use crate::problem::Interface;
use crate::report::coverage::{Coverage, MemoryUsed, Slowest};
use crate::report::{Exhibit, Report, duration};
use crate::runner::{End, SecondChoice, Way, traceback, was_signalled};

/// A pass mentions its memory above one part in this many of the limit, and its time likewise.
const NOTABLE_MEMORY: u64 = 4;
const NOTABLE_TIME: u32 = 3;
/// A case for the chart of a timeout gets one part in this many of the limit.
const CHART_SHARE: u32 = 4;

impl<P: Presentation> Examiner<'_, P> {
    /// Adds what is known of the solution to its report. `failing` is the counterexample.
    pub fn complete(&self, report: &mut Report, failing: Option<&P::Case>) {
        let solution = self.solution;
        report.toolchain = solution.toolchain().map(str::to_owned);
        report.file = solution.path.as_ref().map(|path| path.to_string_lossy().into_owned());
        report.coverage = Some(self.coverage());
        report.notes.extend(solution.notes());
        let file_output = solution.program.remarks.file_output.clone();
        report.notes.extend(file_output.filter(|_| self.log.entries().has_answered_in_file));
        report.notes.extend(match report.exhibit.as_mut().zip(failing) {
            Some((exhibit, case)) => self.explain(exhibit, case),
            None => self.warnings_for_pass(),
        });
    }

    fn coverage(&self) -> Coverage {
        let coverage = self.problem.coverage(&self.log);
        let entries = self.log.entries();
        let allowance = self.solution.allowance();
        let slowest = entries.slowest().map(|(size, time)| Slowest {
            time,
            limit: allowance.time,
            size: self.problem.size_in_words(size),
        });
        let memory = (NOTABLE_MEMORY * entries.peak_mb > allowance.memory_mb)
            .then_some(MemoryUsed { peak_mb: entries.peak_mb, limit_mb: allowance.memory_mb });
        Coverage { slowest, memory, ..coverage }
    }

    /// Returns the notes.
    fn explain(&self, exhibit: &mut Exhibit, case: &P::Case) -> Vec<String> {
        let (solution, trial) = (self.solution, self.problem.trial(case));
        let request = trial.request(self.problem.interface());
        if exhibit.dialogue.is_some() || matches!(self.problem.interface(), Interface::Lines) {
            return Vec::new();
        }
        let program = &solution.program;
        let mut notes = Vec::from_iter(trial.attack.as_deref().map(of_attack));
        if exhibit.verdict == Verdict::Timeout {
            // The times of usual cases say nothing of an attack's.
            if trial.attack.is_none() {
                self.time_smaller_likes(case);
                let (times, limit) = (&self.log.entries().times, solution.allowance().time);
                exhibit.sections.push(growth::section(times, trial.size, limit));
            }
            if exhibit.detail.lines().count() == 1 {
                exhibit.detail += &traceback(&program.trace(request), solution.source());
            }
        }
        if let (Verdict::Crash, Some(lines)) = (exhibit.verdict, &program.remarks.unfinished) {
            notes.push(tr!("These top-level lines call `solution` or fail after a call, so they did not finish: {lines}.", lines));
        }
        notes.extend(solution.causes(request, &exhibit.detail));
        notes.extend_from_slice(&program.remarks.warnings);
        notes
    }

    /// A case that was made at the limits at once has no smaller ones on record.
    fn time_smaller_likes(&self, case: &P::Case) {
        let patience = self.solution.allowance().time / CHART_SHARE;
        for like in self.problem.smaller_likes(case).iter().take_while(|_| !was_signalled()) {
            let trial = self.problem.trial(like);
            match self.solution.run_alone(self.request(&trial), Way::Quick, patience) {
                Ok(run) if matches!(run.end, End::Answer(_)) => {
                    self.log.note_run(like, &trial, &run)
                }
                _ => break,
            }
        }
    }

    fn warnings_for_pass(&self) -> Vec<String> {
        let (solution, entries) = (self.solution, self.log.entries());
        let slow = entries.slowest().filter(|(_, time)| *time > solution.allowance().time / NOTABLE_TIME).map(|(_, time)| {
            tr!("The slowest case took {time}, more than a third of the limit. A slower judge may time it out.", time = duration(time))
        });
        let slowest = entries.slowest_large.as_ref().filter(|_| slow.is_some());
        let attack =
            slowest.and_then(|case| self.problem.trial(case).attack).map(|it| of_attack(&it));
        let largest = entries.by_size_class.values().next_back().map(|(_, case)| case);
        let needs_deep_stack = |case: &P::Case| {
            solution.program.needs_deep_stack(self.request(&self.problem.trial(case)))
        };
        let runtime =
            solution.toolchain().and_then(|name| name.split(' ').next()).unwrap_or_default();
        let stack = entries.slowest_large.iter().chain(largest).any(needs_deep_stack).then(|| {
            tr!("It needs more than {runtime}'s default stack of about 1 MB, and passed on a larger one. \
                 A judge that keeps the default, as --stack 1 does, overflows it.", runtime)
        });
        let layout = entries.has_other_layout.then(|| {
            tr!("Its words were right, but their spacing or line breaks differed from the expected ones. --exact fails that.")
        });
        let undefined = Vec::from_iter(lock(&self.sanitizers.undefined).values().map(|it| {
            tr!(
                "{}. The answers were right, but this is undefined behaviour; --strict fails it.",
                it.located(solution.name())
            )
        }));
        [slow, attack, stack, layout].into_iter().flatten().chain(undefined).collect()
    }
}

impl Solution {
    /// The compiler or runtime, with its version.
    pub(super) fn toolchain(&self) -> Option<&str> {
        self.program.remarks.toolchain.as_deref()
    }

    /// How it was built and run.
    fn notes(&self) -> Vec<String> {
        let remarks = &self.program.remarks;
        let mut notes = remarks.notes.clone();
        notes.extend(remarks.second_choice.as_ref().map(|SecondChoice { first, used }| {
            tr!("{first} cannot compile it, so {used} did. Your judge may refuse it.", first, used)
        }));
        notes.extend(self.program.slowness_note());
        if self.needs_solitude.load(Relaxed) {
            notes.push(tr!(
                "Runs of {} disturb each other, so they took turns. That is slower.",
                self.name()
            ));
        }
        if let Some(Err(error)) = &self.sanitized {
            let error = format!("{error:#}");
            let is_telling =
                |line: &&str| line.to_lowercase().contains("cannot") || line.contains("ERROR");
            let cause = error.lines().find(is_telling).or(error.lines().next()).unwrap_or_default();
            notes.push(tr!(
                "The sanitizers do not work here, so undefined behaviour went unchecked: {}",
                cause
            ));
        }
        notes
    }
}

fn of_attack(attack: &str) -> String {
    tr!("This input is made to attack {attack}. Not every judge has such tests.", attack)
}
