//! What a report says about a solution beside its verdict.

use std::sync::atomic::Ordering::Relaxed;

use super::examiner::Examiner;
use super::problem::Presentation;
use super::solution::{Runner, Witnessed};
use super::{Solution, growth};
use crate::engine::{Failure, Verdict};
use crate::problem::helper::slowness_note;
use crate::report::coverage::{Coverage, MemoryUsed, Slowest};
use crate::report::{Exhibit, Report, duration};
use crate::runner::{End, Request, Slowness, Way, lock, traceback, was_signalled};

/// A pass mentions its memory above one part in this many of the limit, and its time likewise.
const NOTABLE_MEMORY: u64 = 4;
const NOTABLE_TIME: u32 = 3;
/// A case for the chart of a timeout gets one part in this many of the limit.
const CHART_SHARE: u32 = 4;

impl<P: Presentation> Examiner<'_, P> {
    /// Adds what is known of the solution to its report. `failing` is the counterexample.
    pub fn complete(&self, report: &mut Report, failing: Option<&P::Case>) {
        let solution = self.solution;
        report.shows_all_output = solution.rules.shows_all_output;
        report.toolchain = solution.toolchain().map(str::to_owned);
        report.file = solution.path.as_ref().map(|path| path.to_string_lossy().into_owned());
        report.coverage = Some(self.coverage());
        report.notes.extend(solution.notes());
        let file_output = solution.program().and_then(|it| it.remarks.file_output.clone());
        report.notes.extend(file_output.filter(|_| self.log.entries().has_answered_in_file));
        report.notes.extend(match report.exhibit.as_mut().zip(failing) {
            Some((exhibit, case)) => self.explain(exhibit, case),
            None => self.warnings_for_pass(),
        });
    }

    fn coverage(&self) -> Coverage {
        let coverage = self.problem.coverage(&self.log);
        let entries = self.log.entries();
        let allowance = self.solution.rules.allowance;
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
        let Some(program) = solution.program().filter(|_| exhibit.dialogue.is_none()) else {
            return Vec::new();
        };
        let mut notes = Vec::from_iter(trial.attack.as_deref().map(of_attack));
        if exhibit.verdict == Verdict::Timeout {
            // The times of usual cases say nothing of an attack's.
            if trial.attack.is_none() {
                self.time_smaller_likes(case);
                let (times, limit) = (&self.log.entries().times, solution.rules.allowance.time);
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
        let patience = self.solution.rules.allowance.time / CHART_SHARE;
        for like in self.problem.smaller_likes(case).iter().take_while(|_| !was_signalled()) {
            let trial = self.problem.trial(like);
            match self.solution.run_alone(
                trial.request(self.problem.interface()),
                Way::Quick,
                patience,
            ) {
                Ok(Witnessed { run, .. }) if matches!(run.end, End::Answer(_)) => {
                    self.log.note_run(like, &trial, &run)
                }
                _ => break,
            }
        }
    }

    fn warnings_for_pass(&self) -> Vec<String> {
        let (solution, entries) = (self.solution, self.log.entries());
        let slow = entries.slowest().filter(|(_, time)| *time > solution.rules.allowance.time / NOTABLE_TIME).map(|(_, time)| {
            tr!("The slowest case took {time}, more than a third of the limit. A slower judge may time it out.", time = duration(time))
        });
        let slowest = entries.slowest_large.as_ref().filter(|_| slow.is_some());
        let attack =
            slowest.and_then(|case| self.problem.trial(case).attack).map(|it| of_attack(&it));
        let largest = entries.by_size_class.values().next_back().map(|(_, case)| case);
        let needs_deep_stack = |case: &P::Case| {
            let trial = self.problem.trial(case);
            solution
                .program()
                .is_some_and(|it| it.needs_deep_stack(trial.request(self.problem.interface())))
        };
        let runtime =
            solution.toolchain().and_then(|name| name.split(' ').next()).unwrap_or_default();
        let stack = entries.slowest_large.iter().chain(largest).any(needs_deep_stack).then(|| {
            tr!("It needs more than {runtime}'s default stack of about 1 MB, and passed on a larger one. \
                 A judge that keeps the default, as --stack 1 does, overflows it.", runtime)
        });
        let layout = self.has_other_layout.load(Relaxed).then(|| {
            tr!("Its words were right, but their spacing or line breaks differed from the expected ones. --exact fails that.")
        });
        let undefined = Vec::from_iter(lock(&self.undefined).values().map(|it| {
            tr!(
                "{}. The answers were right, but this is undefined behaviour; --strict fails it.",
                it.located(&solution.name)
            )
        }));
        [slow, attack, stack, layout].into_iter().flatten().chain(undefined).collect()
    }
}

impl Solution {
    /// The compiler or runtime, with its version.
    pub(super) fn toolchain(&self) -> Option<&str> {
        self.program()?.remarks.toolchain.as_deref()
    }

    /// How it was built and run.
    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        match &self.runner {
            Runner::Program(program) => {
                notes.extend_from_slice(&program.remarks.notes);
                notes.extend(program.remarks.second_choice.as_ref().map(|it| {
                    tr!(
                        "{first} cannot compile it, so {used} did. Your judge may refuse it.",
                        first = it.first,
                        used = it.used
                    )
                }));
                notes.extend(program.is_driver_dropped().then(|| slowness_note(&self.name)));
            }
            Runner::Lines(command) => notes.extend(command.slowness().map(|slowness| {
                let why = match slowness {
                    Slowness::KeepsState => tr!("carries state from one case to the next"),
                    Slowness::Buffers => tr!("does not flush each answer before it reads on"),
                };
                tr!(
                    "The command {why}, so it was started afresh for each case. That is slower.",
                    why
                )
            })),
        }
        if self.needs_solitude.load(Relaxed) {
            notes.push(tr!(
                "Runs of {} disturb each other, so they took turns. That is slower.",
                self.name
            ));
        }
        if let Some(Err(error)) = &self.sanitized {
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

    /// What the sanitized build sees on a failing case, beyond what is said already.
    fn causes(&self, request: Request, said: &str) -> Vec<String> {
        let Ok(Some(run)) = self.run_sanitized(request, Way::Quick) else { return Vec::new() };
        let mut undefined = run.undefined.clone();
        let crash: Option<Failure<()>> = self.sanitized_failure(run);
        let crash = crash.as_ref().and_then(|failure| failure.detail.lines().next());
        let is_at_crash = |line: usize| {
            crash.is_some_and(|crash| crash.starts_with(&format!("{}:{line}: ", self.name)))
        };
        undefined.retain(|it| !it.line.is_some_and(is_at_crash));
        let causes = undefined.iter().map(|it| it.located(&self.name));
        let causes =
            causes.chain(crash.filter(|crash| !said.starts_with(crash)).map(str::to_owned));
        causes.map(|cause| tr!("On this case, {cause}", cause)).collect()
    }
}

fn of_attack(attack: &str) -> String {
    tr!("This input is made to attack {attack}. Not every judge has such tests.", attack)
}
