//! Any problem, as a user's files give it: a generator, and perhaps a reference and a checker.

mod answers;
mod describe;
mod exhibit;
mod generator;
mod given;
mod input;
mod judge;
mod reference;
mod worst;

use std::time::Duration;

use anyhow::Result;
pub use exhibit::saved_text;
pub use generator::Generator;
pub use given::{read_given, samples_beside};
pub use input::{Content, Input};
pub use judge::{Checker, Problem};
pub use reference::Reference;
use serde_json::Value;

use crate::draws::TapeSpace;
use crate::engine::Stopped;
use crate::program::{End, Program, Reply};
use crate::report::shortened;
use crate::solution::traceback;

pub type Case = crate::draws::Case<Input>;
pub type Space = TapeSpace<Generator>;
pub type Searcher<'a> = crate::engine::Searcher<'a, Case, Value>;

/// The reach of the search's own cases. Larger ones are too slow to make by the thousand, and are
/// left to the search for the worst case.
const MOST_REACH: u64 = 2_000;
/// What the search for the worst case takes, unless it is on the way to a timeout.
const WORST_CASE_TIME: Duration = Duration::from_millis(3_500);

impl Problem {
    /// Small cases first. Then, unless only a number of cases was asked for, the worst ones.
    pub fn search(&self, space: &Space, searcher: &mut Searcher) -> Result<(), Stopped> {
        let seed = searcher.limits.seed;
        searcher.try_enough(1, &|number| space.numbered(seed, number, MOST_REACH))?;
        if searcher.failing.is_some() || searcher.deadline.take().is_none() {
            return Ok(());
        }
        self.reference.iter().for_each(|reference| reference.grant(WORST_CASE_TIME / 2));
        worst::search(space, searcher, WORST_CASE_TIME, self.solution.rules.allowance.time)
    }
}

/// The error for a helper that did not answer. `role` is "reference", "generator" or "checker".
fn blame(role: &str, program: &Program, reply: &Reply, case: Option<&Content>) -> Stopped {
    let cause = match &reply.end {
        End::Crash(cause) | End::Unusable(cause) => reply.located(cause, &program.name, false),
        End::OutOfTime => format!("no answer within {} s", program.allowance.time.as_secs_f64()),
        End::OutOfMemory => format!("it needed more than {} MB", program.allowance.memory_mb),
        End::TooMuchOutput => format!(
            "its result is larger than the limit of {} MB",
            crate::program::MOST_BYTES >> 20
        ),
        End::Answer(answer) => format!("it returned {}", shortened(answer, 200)),
    };
    let frames = traceback(&reply.frames, program.source.as_ref());
    let output = if reply.output.is_empty() {
        String::new()
    } else {
        format!("\nIt printed:\n{}", shortened(&reply.output, 1_000))
    };
    let case = case
        .map(|case| format!("\nThe case was:\n{}", shortened(&case.to_text(), 2_000)))
        .unwrap_or_default();
    Stopped(format!("the {role} {} failed: {cause}{frames}{output}{case}", program.name))
}

/// A helper's own limits. It is not under test, so they are never below the defaults.
fn ample(allowance: crate::program::Allowance) -> crate::program::Allowance {
    let (time, memory_mb) =
        (allowance.time.max(Duration::from_secs(10)), allowance.memory_mb.max(2_048));
    crate::program::Allowance { time, memory_mb, stack_mb: None }
}
