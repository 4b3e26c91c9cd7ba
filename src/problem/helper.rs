//! What the generator, the reference and the checker have in common: limits, and blame.

use std::fmt;
use std::time::Duration;

use super::Content;
use crate::engine::Stopped;
use crate::program::{Allowance, End, MOST_BYTES, Program, Reply};
use crate::report::shortened;
use crate::solution::traceback;

#[derive(Clone, Copy)]
pub enum Role {
    Generator,
    Reference,
    Checker,
}

impl Role {
    /// The name of its flag, and of its file beside a solution.
    pub fn stem(self) -> &'static str {
        match self {
            Self::Generator => "generator",
            Self::Reference => "reference",
            Self::Checker => "checker",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Generator => tr!("generator"),
            Self::Reference => tr!("reference"),
            Self::Checker => tr!("checker"),
        })
    }
}

/// Why a helper gave no usable answer.
pub(super) fn cause(program: &Program, reply: &Reply) -> String {
    match &reply.end {
        End::Crash(cause) | End::Unusable(cause) => reply.located(cause, &program.name, false),
        End::OutOfTime => tr!("no answer within {} s", program.allowance.time.as_secs_f64()),
        End::OutOfMemory => tr!("it needed more than {} MB", program.allowance.memory_mb),
        End::TooMuchOutput => tr!("its result is larger than the limit of {} MB", MOST_BYTES >> 20),
        End::Answer(answer) => tr!("it returned {}", shortened(answer, 200)),
    }
}

/// The error for that, with all that helps to mend it.
pub(super) fn blame(
    role: Role,
    program: &Program,
    reply: &Reply,
    case: Option<&Content>,
) -> Stopped {
    let mut text = tr!("the {role} {} failed: {}", program.name, cause(program, reply), role);
    text += &traceback(&reply.frames, program.source.as_ref());
    if !reply.output.is_empty() {
        text += &tr!("\nIt printed:\n{}", shortened(&reply.output, 1_000));
    }
    Stopped(text + &case.map(citing).unwrap_or_default())
}

/// The end of an error that came of this case.
pub(super) fn citing(case: &Content) -> String {
    tr!("\nThe case was:\n{}", shortened(&case.to_text(), 2_000))
}

/// A helper is not under test, so its limits are never below the defaults.
pub(super) fn ample(Allowance { time, memory_mb, .. }: Allowance) -> Allowance {
    Allowance {
        time: time.max(Duration::from_secs(10)),
        memory_mb: memory_mb.max(2_048),
        stack_mb: None,
    }
}
