//! What it means for a solution when a run ends without an answer.

use std::time::Duration;

use super::Solution;
use crate::engine::{Failure, Stopped, Verdict};
use crate::report::shortened;
use crate::runner::{
    Allowance, Crash, End, Frame, MOST_BYTES, Request, Run, Undefined, Way, traceback,
};

const LONGEST_CAUSE: usize = 500;
/// How long a command gets to show that it fails even without a case.
const IDLE_TIME: Duration = Duration::from_secs(2);
/// The sanitizers' words for undefined behaviour that is never harmless.
const FATAL: [&str; 3] = ["without returning", "out of bounds", "null pointer"];

impl Solution {
    /// An error if the fault is not the solution's.
    pub(super) fn failure_of<A>(
        &self,
        run: &Run,
        request: Request,
        allowance: Allowance,
        has_answered: bool,
    ) -> Result<Failure<A>, Stopped> {
        Ok(match &run.end {
            End::OutOfTime => Failure::new(
                Verdict::Timeout,
                tr!("no answer within {} s", allowance.time.as_secs_f64())
                    + &traceback(&run.frames, self.source()),
            ),
            End::OutOfMemory => Failure::new(
                Verdict::OutOfMemory,
                tr!("needed more than {} MB", allowance.memory_mb),
            ),
            End::TooMuchOutput | End::Answer(_) => Failure {
                origin: "length".to_owned(),
                ..Failure::new(
                    Verdict::WrongAnswer,
                    tr!("an answer of more than {} MB", MOST_BYTES >> 20),
                )
            },
            End::Unusable(cause) => {
                let toolchain =
                    self.toolchain().map(|name| format!(" ({name})")).unwrap_or_default();
                return Err(Stopped(run.located(cause, &self.name) + &toolchain));
            }
            End::Crash(crash) => {
                if !has_answered {
                    self.rule_out_command(run, request)?;
                }
                self.crash(run, crash, &crash.to_string())
            }
        })
    }

    pub(super) fn sanitized_failure<A>(&self, mut run: Run) -> Option<Failure<A>> {
        let is_fatal = |it: &&Undefined| {
            self.rules.strict || FATAL.iter().any(|words| it.text.contains(words))
        };
        let crash = match (&run.end, run.undefined.iter().find(is_fatal).cloned()) {
            (_, Some(Undefined { line, text })) => {
                if let Some(line) =
                    line.filter(|&line| run.frames.first().is_none_or(|frame| frame.line != line))
                {
                    run.frames.insert(0, Frame::new(line, ""));
                }
                Crash::Thrown(text)
            }
            // In a dialogue, a crash may only be the interactor's leaving.
            (End::Crash(crash @ Crash::Thrown(_)), _) if run.dialogue.is_some() => crash.clone(),
            (End::Crash(crash), _) if !crash.is_stack_overflow() && run.dialogue.is_none() => {
                crash.clone()
            }
            _ => return None,
        };
        // The library's assertions speak only on standard error.
        let assertion =
            run.output.lines().last().filter(|line| line.contains("/c++/")).unwrap_or_default();
        let report = if let Crash::Thrown(text) = &crash { text.as_str() } else { "" };
        let cause = match meaning(&format!("{report}\n{assertion}")) {
            Some(meaning) if report.starts_with("index ") => format!("{meaning}: {report}"),
            meaning => meaning.unwrap_or(crash.to_string()),
        };
        Some(Failure {
            output: own_part(&run.output).to_owned(),
            ..self.crash(&run, &crash, &cause)
        })
    }

    fn crash<A>(&self, run: &Run, crash: &Crash, cause: &str) -> Failure<A> {
        // A stack overflows at whichever line of the cycle it happens to be on.
        let line =
            run.frames.first().filter(|_| !crash.is_stack_overflow()).map(|frame| frame.line);
        let mut detail = run.located(&shortened(cause, LONGEST_CAUSE), &self.name)
            + &traceback(&run.frames, self.source());
        if let Some(granted) =
            self.rules.allowance.curtailed_stack_mb().filter(|_| crash.is_stack_overflow())
        {
            detail += &tr!(
                "\nThis system allows a stack of only {granted} MB, and a judge may allow more.",
                granted
            );
        }
        Failure {
            origin: format!("{} {line:?}", crash.kind()),
            ..Failure::new(Verdict::Crash, detail)
        }
    }

    /// A command that has never answered, and fails just so without any case, is a wrong command.
    fn rule_out_command(&self, run: &Run, request: Request) -> Result<(), Stopped> {
        if self.source().is_some()
            || run.status.is_none_or(|status| status == 0)
            || !matches!(request, Request::Input(text) if !text.is_empty())
        {
            return Ok(());
        }
        let idle = self.run(Request::Input(""), Way::Plain, IDLE_TIME)?;
        match (&idle.end, &idle.output) == (&run.end, &run.output) {
            true => Err(Stopped(tr!(
                "the command {} fails even without a case\n{}",
                self.name,
                run.output
            ))),
            false => Ok(()),
        }
    }
}

/// What a report of the sanitizers or of the library means, in plain words.
fn meaning(report: &str) -> Option<String> {
    let has = |words: &str| report.contains(words);
    Some(match () {
        () if has("without returning a value") => tr!("this function ends without a `return`"),
        () if has("heap-buffer-overflow") => {
            tr!("an access past the end of a vector or an allocation")
        }
        () if has("global-buffer-overflow") => tr!("an access past the end of a global array"),
        () if has("stack-buffer-") => tr!("an access outside a local array"),
        () if has("use-after-") => tr!("an access to memory that is gone"),
        () if has("empty()' failed") => tr!("an element of an empty container"),
        () if has("size()' failed") || has("out of bounds") => tr!("an index out of range"),
        () => return None,
    })
}

/// What the solution printed, without the report of a sanitizer or of the library after it.
fn own_part(output: &str) -> &str {
    let line_of = |at: usize| output[..at].rfind('\n').unwrap_or(0);
    let reports = ["runtime error:", "/c++/"].map(|words| output.find(words).map(line_of));
    &output[..reports
        .into_iter()
        .chain([output.find("=======")])
        .flatten()
        .min()
        .unwrap_or(output.len())]
}
