//! How a request ended, from what became of its process and what its driver recorded.

use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use nix::sys::signal::Signal;

use super::capture::mentions_lack_of_memory;
use super::process::Wakeup;
use super::session::Ended;
use super::traceback::{frames_at, frames_named_in, thrown_in};
use super::{Callee, Dialogue, Frame, Program, Undefined, Way, Written, leetcode};
use crate::text::pattern;

/// A compiled program that dies with this many frames has recursed too deeply.
const DEEP: usize = 90;
/// A shorter wait may be one for a core.
const NAP: Duration = Duration::from_millis(15);
/// What runtimes call a stack overflow.
const STACK_OVERFLOWS: [&str; 5] =
    ["RecursionError", "StackOverflow", "call stack size", "stack overflow", "SystemStackError"];
/// What they call a library that is not installed, which is no fault of a solution's logic.
const MISSING_LIBRARIES: [&str; 4] =
    ["ModuleNotFoundError", "Cannot find module", "Cannot find package", "(LoadError)"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// A function's result as JSON, or a program's standard output.
    Answer(String),
    Crash(Crash),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
    /// The code cannot run here at all, for this reason.
    Unusable(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Crash {
    /// An exception or a panic, in the runtime's own words.
    Thrown(String),
    Killed(Signal),
    /// A segmentation fault at the end of the stack.
    TooDeep,
    /// An exit with this status. For a function, even 0 is no answer.
    Exited(i32),
}

/// All that is known of one request.
#[derive(Debug)]
pub struct Run {
    pub end: End,
    /// How it really ran. Without a driver, every run is plain.
    pub way: Way,
    /// Whether it is known that nothing else of ours ran beside it.
    pub was_alone: bool,
    /// The status of a process that ended by itself.
    pub status: Option<i32>,
    /// Where it crashed or was stopped, innermost first.
    pub frames: Vec<Frame>,
    pub has_failed_an_assertion: bool,
    /// What it printed beside its answer.
    pub output: String,
    /// Its own time, without waiting for a core.
    pub time: Duration,
    /// Its processor time if the driver tells that, or else `time`. Other load changes it least.
    pub work: Duration,
    pub peak_mb: u64,
    pub undefined: Vec<Undefined>,
    /// Whether a program has taken any of its standard input.
    pub has_read: bool,
    /// Whether its answer is what it wrote to a file, since it printed nothing.
    pub has_answered_in_file: bool,
    /// What it wrote on the papers that it was handed.
    pub written: Written,
    /// For a [`Request::Dialogue`](super::Request::Dialogue).
    pub dialogue: Option<Box<Dialogue>>,
}

impl Run {
    pub(super) fn of(mut ended: Ended, program: &Program, way: Way) -> Self {
        let renamed = |text: &str| match &program.source {
            Some(source) => source.renamed(text),
            None => text.to_owned(),
        };
        let end = match end_of(&mut ended, program.plain.memory_mb) {
            End::Crash(Crash::Thrown(text)) => {
                let is_leetcodes = program.callee.as_ref().is_some_and(Callee::is_leetcodes);
                let cause = is_leetcodes.then(|| leetcode::cause_of(&text)).flatten();
                cause.map_or_else(|| End::Crash(Crash::Thrown(renamed(&text))), End::Unusable)
            }
            End::Unusable(cause) => End::Unusable(renamed(&cause)),
            other => other,
        };
        let frames =
            if matches!(end, End::Answer(_)) { Vec::new() } else { frames(&ended, program) };
        let line = frames.first().and_then(|frame| program.source.as_ref()?.line(frame.line));
        Self {
            status: ended.status.and_then(|status| status.code()),
            has_failed_an_assertion: is_failed_assertion(&end, line),
            frames,
            output: renamed(&ended.output),
            time: ended.time,
            work: ended.work,
            peak_mb: ended.peak_mb,
            has_read: ended.has_read,
            has_answered_in_file: ended.has_answered_in_file,
            undefined: ended.records.undefined,
            end,
            way,
            was_alone: false,
            written: Written::new(),
            dialogue: None,
        }
    }

    pub fn is_as_a_judge_runs_it(&self) -> bool {
        self.way == Way::Plain && self.was_alone
    }

    /// Its processor time, which other load changes least, unless it spent much of its time asleep.
    pub fn cost(&self) -> Duration {
        if self.time > 2 * self.work + NAP { self.time } else { self.work }
    }

    /// `FILE:LINE: TEXT`, as far as the line is known.
    pub fn located(&self, text: &str, file: &str) -> String {
        match self.frames.first() {
            Some(frame) => format!("{file}:{}: {text}", frame.line),
            None => format!("{file}: {text}"),
        }
    }
}

/// `line` is the one that it crashed on. With a message of its own, only that tells Rust's `assert!`.
fn is_failed_assertion(end: &End, line: Option<&str>) -> bool {
    match end {
        End::Crash(Crash::Thrown(text)) => {
            let kind = text.split(':').next().unwrap_or_default();
            let is_macro = |line: &str| pattern(r"\bassert(?:_eq|_ne)?!").is_match(line);
            kind.contains("AssertionError") || line.is_some_and(is_macro)
        }
        end => *end == End::Crash(Crash::Killed(Signal::SIGABRT)),
    }
}

fn end_of(ended: &mut Ended, memory_mb: u64) -> End {
    let Ended { event, status, records, answer, output, peak_mb, .. } = ended;
    let has_died = status.is_some_and(|status| !status.success());
    let says_so = has_died && records.crash.is_none() && mentions_lack_of_memory(output);
    if records.lacks_memory || says_so || *peak_mb > memory_mb {
        return End::OutOfMemory;
    } else if *event == Wakeup::TooMuchOutput {
        return End::TooMuchOutput;
    }
    let Some(status) = *status else { return End::OutOfTime };
    if let Some(cause) = records.error.take() {
        return End::Unusable(cause);
    }
    let thrown = records.crash.take().or_else(|| has_died.then(|| thrown_in(output)).flatten());
    match (thrown, records.answer.take().or(answer.take())) {
        (Some(text), _) if MISSING_LIBRARIES.iter().any(|words| text.contains(words)) => {
            End::Unusable(text)
        }
        (Some(text), _) => End::Crash(Crash::Thrown(text)),
        (None, Some(answer)) if !has_died => End::Answer(answer),
        _ => End::Crash(match Crash::of(status) {
            Crash::Killed(Signal::SIGSEGV) if records.addresses.len() >= DEEP => Crash::TooDeep,
            other => other,
        }),
    }
}

fn frames(ended: &Ended, program: &Program) -> Vec<Frame> {
    let Some(source) = &program.source else { return Vec::new() };
    let Ended { records, stacks, output, .. } = ended;
    let mut frames = if !records.addresses.is_empty() {
        frames_at(&records.addresses, program.plain.words[0].as_ref(), source)
    } else if !records.frames.is_empty() || source.language.is_native {
        records.frames.clone()
    } else {
        frames_named_in(stacks.as_ref().unwrap_or(output), source)
    };
    frames.retain(|frame| source.line(frame.line).is_some());
    frames
}

impl Crash {
    fn of(status: ExitStatus) -> Self {
        match status.signal().map(Signal::try_from) {
            Some(signal) => Self::Killed(signal.unwrap_or(Signal::SIGKILL)),
            None => Self::Exited(status.code().unwrap_or_default()),
        }
    }

    pub fn is_stack_overflow(&self) -> bool {
        match self {
            Self::Thrown(text) => STACK_OVERFLOWS.iter().any(|words| text.contains(words)),
            other => *other == Self::TooDeep,
        }
    }

    /// What tells it from other crashes, without what varies with the case or the language spoken.
    pub fn kind(&self) -> String {
        match self {
            Self::Thrown(text) => {
                let is_detail = |c: char| c == ':' || c == '(' || c.is_ascii_digit();
                text.split(is_detail).next().unwrap_or_default().to_owned()
            }
            Self::Exited(_) => "exit".to_owned(),
            other => format!("{other:?}"),
        }
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Thrown(text) => text.clone(),
            Self::TooDeep => tr!("killed by SIGSEGV: recursion too deep for the stack"),
            Self::Killed(signal @ (Signal::SIGSEGV | Signal::SIGBUS)) => {
                tr!("killed by {signal}: an index out of range, or recursion too deep", signal)
            }
            Self::Killed(signal @ Signal::SIGFPE) => {
                tr!("killed by {signal}: a division by zero", signal)
            }
            Self::Killed(signal @ Signal::SIGABRT) => {
                tr!("killed by {signal}: a failed assertion, or damaged memory", signal)
            }
            Self::Killed(signal) => tr!("killed by {signal}", signal),
            Self::Exited(0) => tr!("exited instead of answering"),
            Self::Exited(code) => tr!("exited with status {code}", code),
        })
    }
}
