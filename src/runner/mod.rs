//! Builds and runs outside code, and judges nothing.
//!
//! A [`Source`] is built into a [`Program`]. A [`Request`] goes in, and a [`Run`] comes out: how it
//! ended, what it printed, its time and its memory. A program has two ways to run. The plain one
//! starts the unchanged file in a fresh process, as a judge does. The quick one hands the request to
//! a driver that outlives its cases; `docs/architecture.md` has their protocol.
//!
//! The code runs with the user's own rights. The limits here catch mistakes, not attacks.

mod cache;
mod capture;
mod clock;
mod dialogue;
mod entry;
mod function;
mod group;
mod languages;
mod leetcode;
mod line_command;
mod neighbours;
mod papers;
mod process;
mod program;
mod records;
mod run;
mod session;
mod signals;
mod source;
mod toolchain;
mod traceback;
mod turns;
mod usage;
mod values;

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Context, Result};
pub use clock::{charge, work_of_thread};
pub use dialogue::{Dialogue, Side};
pub use entry::{NothingToCall, Wish};
pub use function::{Callee, Function, MOST_PARAMETERS, Parameter, Type};
pub use languages::{Call, Language};
pub use papers::{Paper, Papers, Written};
pub use process::keep_all_output;
pub use program::Program;
pub use records::{Remarks, SecondChoice, Undefined};
pub use run::{Crash, End, Run};
pub use signals::{defer_signals, end_if_signalled, resume_after_signal, was_signalled};
pub use source::Source;
pub use traceback::{Frame, traceback};
pub use turns::{alone, beside_others};

/// The longest request and the longest answer.
pub const MOST_BYTES: usize = 64 << 20;

/// What a program may use on one case.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub time: Duration,
    pub memory_mb: u64,
    /// `None` is [`Self::USUAL_STACK_MB`].
    pub stack_mb: Option<u64>,
}

impl Allowance {
    /// As deep as the most generous judges allow.
    pub const USUAL_STACK_MB: u64 = 256;

    /// The stack that a process really gets, since the system may have a lower limit.
    fn granted_stack_mb(self) -> u64 {
        self.stack_mb.unwrap_or(Self::USUAL_STACK_MB).min(group::most_stack_mb())
    }

    /// The system's limit on the stack, if that is below what was asked for.
    pub fn curtailed_stack_mb(self) -> Option<u64> {
        let granted = self.granted_stack_mb();
        (granted < self.stack_mb.unwrap_or(Self::USUAL_STACK_MB)).then_some(granted)
    }
}

/// What a build is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It is under test, and is timed.
    Tested,
    /// It checks every access, for C and C++.
    Sanitized,
    /// It only helps to test, so its driver may isolate cases less.
    Helping,
}

/// How a request is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// By the driver, if there is one. That only makes a search fast, and decides nothing.
    Quick,
    /// The unchanged file, in a fresh process.
    Plain,
}

/// What a program is given.
#[derive(Clone, Copy)]
pub enum Request<'a> {
    /// A JSON array, for a function whose result is its answer.
    Arguments(&'a str),
    /// The same, but the answer is a list of the arguments afterwards and then the result.
    ArgumentsToChange(&'a str),
    /// Standard input.
    Input(&'a str),
    /// Words for its command line, and no input.
    Words(&'a [String]),
    /// JSON for a driver that asks questions on the way, and how to answer them.
    Interview(&'a str, &'a dyn Fn(&str) -> String),
    /// The paths of these for its command line, and this as its input.
    Papers(Papers<'a>, &'a str),
    /// The same for this interactor, which then talks to the program.
    Dialogue(Papers<'a>, &'a Program),
}

/// Whether our own standard input has something to read, or soon gets it.
pub fn has_input_waiting() -> bool {
    use nix::poll::{PollFd, PollFlags, poll};
    const PATIENCE_MS: u16 = 500;
    let input = std::io::stdin();
    poll(&mut [PollFd::new(std::os::fd::AsFd::as_fd(&input), PollFlags::POLLIN)], PATIENCE_MS)
        .is_ok_and(|ready| ready > 0)
}

/// Words as a shell would split them.
fn split(text: &str) -> Result<Vec<OsString>> {
    let words = shlex::split(text).with_context(|| {
        tr!("the quotation marks in {text} must be closed", text = format!("{text:?}"))
    })?;
    Ok(words.into_iter().map(Into::into).collect())
}
