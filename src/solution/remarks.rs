//! What a report says about a solution beside its verdict.

use std::collections::BTreeMap;
use std::time::Duration;

use super::failure::Undefined;
use super::{Runner, Solution, Trial, growth, traceback};
use crate::engine::{Failure, Verdict};
use crate::program::{End, Reply, lock};
use crate::report::Report;

#[derive(Default)]
pub(super) struct Observations {
    /// The longest that an answer took, at each size.
    times: BTreeMap<usize, Duration>,
    needed_ample_stack: bool,
    peak_mb: u64,
    /// By line.
    undefined: BTreeMap<usize, String>,
}

impl Observations {
    pub fn note_plain(&mut self, reply: &Reply, size: usize) {
        if let End::Answer(_) = reply.end {
            let longest = self.times.entry(size).or_default();
            *longest = reply.time.max(*longest);
            self.peak_mb = self.peak_mb.max(reply.peak_mb);
            self.needed_ample_stack |= reply.needed_ample_stack;
        }
    }

    pub fn note_sanitized(&mut self, reply: &Reply) {
        for Undefined { line, text } in reply.records.all("undefined").filter_map(Undefined::parse)
        {
            self.undefined.entry(line).or_insert(text);
        }
    }

    pub fn has_answered(&self) -> bool {
        !self.times.is_empty()
    }
}

impl Solution {
    /// The compiler or runtime, with its version.
    pub fn toolchain(&self) -> Option<&str> {
        self.program()?.remarks.get("version")
    }

    /// The rows that a pass shows of any solution. `size` puts a size into words.
    pub fn pass_rows(&self, size: impl Fn(usize) -> String) -> Vec<(String, String)> {
        let slowest = self.slowest().map(|(at, time)| {
            let (time, limit) = (growth::duration(time), self.rules.allowance.time.as_secs_f64());
            (
                tr!("slowest"),
                tr!("{time} of the {limit} s allowed, at size {}", size(at), time, limit),
            )
        });
        let toolchain = self.toolchain().map(|toolchain| (tr!("run with"), toolchain.to_owned()));
        let (peak, limit) = (lock(&self.seen).peak_mb, self.rules.allowance.memory_mb);
        let memory = (4 * peak > limit).then(|| {
            (
                tr!("memory"),
                tr!("{peak} MB with the runtime, of the {limit} MB allowed", peak, limit),
            )
        });
        slowest.into_iter().chain(memory).chain(toolchain).collect()
    }

    /// Adds what is known of the solution to its report. `failing` is the counterexample.
    pub fn complete(&self, report: &mut Report, failing: Option<Trial>) {
        report.shows_all_output = self.rules.shows_all_output;
        report.toolchain = self.toolchain().map(str::to_owned);
        let remarks =
            |key: &'static str| self.program().into_iter().flat_map(move |it| it.remarks.all(key));
        report.notes.extend(remarks("note").map(str::to_owned));
        // A build is cached, so what it records is in no language.
        report.notes.extend(
            remarks("second-choice").filter_map(|names| names.split_once('/')).map(
                |(first, used)| {
                    tr!(
                        "{first} cannot compile it, so {used} did. Your judge may refuse it.",
                        first,
                        used
                    )
                },
            ),
        );
        if let Runner::Lines(command) = &self.runner {
            let slowness = command.slowness();
            report.notes.extend(slowness.map(|why| {
                tr!(
                    "The command {why}, so it was started afresh for each case. That is slower.",
                    why
                )
            }));
        }
        if let Some(Err(error)) = &self.sanitized {
            let cause = error
                .lines()
                .find(|line| line.contains("annot") || line.contains("ERROR"))
                .or(error.lines().next());
            report.notes.push(tr!(
                "The sanitizers do not work here, so undefined behaviour went unchecked: {}",
                cause.unwrap_or_default()
            ));
        }
        match (&mut report.exhibit, failing) {
            (Some(exhibit), Some(trial)) => {
                if exhibit.verdict == Verdict::Timeout {
                    let times = &lock(&self.seen).times;
                    exhibit.sections.push(growth::section(
                        times,
                        trial.size,
                        self.rules.allowance.time,
                    ));
                }
                if exhibit.verdict == Verdict::Timeout && !exhibit.detail.contains('\n') {
                    let traced = self
                        .program()
                        .filter(|it| it.can_trace())
                        .and_then(|it| it.trace(trial.request).ok());
                    exhibit.detail += &traceback(&traced.unwrap_or_default(), self.source());
                }
                if exhibit.verdict == Verdict::Crash {
                    let unfinished = |lines| {
                        tr!(
                            "These top-level lines call `solution` or fail after a call, so they did not finish: {lines}.",
                            lines
                        )
                    };
                    report.notes.extend(remarks("unfinished").map(unfinished));
                }
                report.notes.extend(self.causes(trial, &exhibit.detail));
                report.notes.extend(remarks("warning").map(str::to_owned));
            }
            _ => report.notes.extend(self.warnings_for_pass()),
        }
    }

    /// What the sanitized build sees on a failing case, beyond what is said already.
    fn causes(&self, trial: Trial, said: &str) -> Vec<String> {
        let Ok(Some(reply)) = self.run_sanitized(trial.request) else { return Vec::new() };
        let undefined = reply.records.all("undefined").filter_map(Undefined::parse);
        let mut causes = Vec::from_iter(
            undefined.map(|it| (it.line, it.text)).map(|(line, text)| self.at_line(line, &text)),
        );
        let crash: Option<Failure<()>> = self.sanitized_failure(reply);
        let crash = crash.as_ref().and_then(|failure| failure.detail.lines().next());
        causes.retain(|cause| {
            crash.is_none_or(|crash| crash.split(": ").next() != cause.split(": ").next())
        });
        causes.extend(crash.filter(|crash| !said.starts_with(crash)).map(str::to_owned));
        causes.into_iter().map(|cause| tr!("On this case, {cause}", cause)).collect()
    }

    fn warnings_for_pass(&self) -> Vec<String> {
        let limit = self.rules.allowance.time;
        let slow = self.slowest().filter(|(_, time)| *time > limit / 3).map(|(_, time)| {
            let time = growth::duration(time);
            tr!("The slowest case took {time}, more than a third of the limit. A slower judge may time it out.", time)
        });
        let seen = lock(&self.seen);
        let stack =
            tr!("It needs more than Java's default stack of 1 MB, and passed on a larger one. \
            A judge that keeps the default, as --stack 1 does, gives a StackOverflowError.");
        let undefined = seen.undefined.iter().map(|(&line, text)| {
            tr!(
                "{}. The answers were right, but this is undefined behaviour; --strict fails it.",
                self.at_line(line, text)
            )
        });
        slow.into_iter().chain(seen.needed_ample_stack.then_some(stack)).chain(undefined).collect()
    }

    fn slowest(&self) -> Option<(usize, Duration)> {
        lock(&self.seen)
            .times
            .iter()
            .map(|(&size, &time)| (size, time))
            .max_by_key(|&(_, time)| time)
    }

    fn at_line(&self, line: usize, text: &str) -> String {
        if line == 0 {
            tr!("{}, inside a library: {text}", self.name, text)
        } else {
            format!("{}:{line}: {text}", self.name)
        }
    }
}
