//! What it means for a solution when a run ends without an answer.

use std::time::Duration;

use super::Solution;
use crate::engine::{Failure, Stopped, Verdict};
use crate::report::shortened;
use crate::runner::{Allowance, Crash, End, MOST_BYTES, Request, Run, Way, traceback};

const LONGEST_CAUSE: usize = 500;
/// How long a command gets to show that it fails even without a case.
const IDLE_TIME: Duration = Duration::from_secs(2);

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
                return Err(Stopped(run.located(cause, self.name()) + &toolchain));
            }
            End::Crash(crash) => {
                if !has_answered {
                    self.rule_out_command(run, request)?;
                }
                self.crash(run, crash, &crash.to_string())
            }
        })
    }

    pub(super) fn crash<A>(&self, run: &Run, crash: &Crash, cause: &str) -> Failure<A> {
        // A stack overflows at whichever line of the cycle it happens to be on.
        let line =
            run.frames.first().filter(|_| !crash.is_stack_overflow()).map(|frame| frame.line);
        let mut detail = run.located(&shortened(cause, LONGEST_CAUSE), self.name())
            + &traceback(&run.frames, self.source());
        if let Some(granted) =
            self.allowance().curtailed_stack_mb().filter(|_| crash.is_stack_overflow())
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
        let idle = self.program.run(Request::Input(""), Way::Plain, IDLE_TIME)?;
        match (&idle.end, &idle.output) == (&run.end, &run.output) {
            true => Err(Stopped(tr!(
                "the command {} fails even without a case\n{}",
                self.name(),
                run.output
            ))),
            false => Ok(()),
        }
    }
}
