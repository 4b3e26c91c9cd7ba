//! How a case ended, from what its driver recorded and what became of its process.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use nix::sys::signal::Signal;

use super::capture::mentions_lack_of_memory;
use super::process::Event;
use super::session::Ended;
use super::{Program, Source};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// A function's result as JSON, or a program's standard output.
    Answer(String),
    /// What was thrown, or how the process died.
    Crash(String),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
    /// The code cannot run here at all, for this reason.
    Unusable(String),
}

/// A place in the user's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub line: usize,
    /// May be empty.
    pub function: String,
}

#[derive(Debug)]
pub struct Reply {
    pub end: End,
    /// Where it crashed or was stopped, innermost first.
    pub frames: Vec<Frame>,
    /// What it printed beside its answer.
    pub output: String,
    /// Its own time, without waiting for a core.
    pub time: Duration,
    pub peak_mb: u64,
    /// Whether it overflowed its runtime's usual stack, and was run again on a larger one.
    pub needed_ample_stack: bool,
    /// Whether its process ended by itself, with a status other than 0.
    pub has_error_status: bool,
    pub records: Records,
}

/// Lines of a key, a space and a text.
#[derive(Clone, Debug, Default)]
pub struct Records(Vec<(String, String)>);

impl Records {
    pub(super) fn parse(text: &str) -> Self {
        let record = |line: &str| {
            let (key, text) = line.split_once(' ').unwrap_or((line, ""));
            (key.to_owned(), text.to_owned())
        };
        Self(text.split_terminator('\n').map(record).collect())
    }

    pub(super) fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn all<'a>(&'a self, wanted: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(key, _)| key == wanted).map(|(_, text)| text.as_str())
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.all(key).next()
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    fn take(&mut self, wanted: &str) -> Option<String> {
        let position = self.0.iter().position(|(key, _)| key == wanted)?;
        Some(self.0.remove(position).1)
    }
}

impl Reply {
    pub(super) fn of(ended: Ended, program: &Program) -> Self {
        let Ended { event, records, answer, output, stacks, time, mut peak_mb } = ended;
        let mut records = Records::parse(&records);
        let status = match &event {
            Event::Line(line) => {
                let mut numbers = line.split(' ').map(|number| number.parse().unwrap_or(0));
                let status = ExitStatus::from_raw(numbers.next().unwrap_or(0_i64) as i32);
                peak_mb = peak_mb.max(numbers.next().unwrap_or(0) as u64 >> 10);
                Some(status)
            }
            Event::Ended(status) => Some(*status),
            _ => None,
        };
        let has_died = status.is_some_and(|status| !status.success());
        let has_error_status = status.is_some_and(is_error_status);
        let is_starved = records.has("memory")
            || has_died && !records.has("crash") && mentions_lack_of_memory(&output);
        let renamed = |text: String| {
            program.source.as_ref().map(|source| source.renamed(&text)).unwrap_or(text)
        };
        let has_no_driver =
            program.source.as_ref().is_some_and(|source| !source.language.is_driven);
        let end = match (event, status) {
            _ if is_starved || peak_mb > program.launch.memory_mb => End::OutOfMemory,
            (Event::TooMuchOutput, _) => End::TooMuchOutput,
            (_, None) => End::OutOfTime,
            (_, Some(status)) => match (records.take("error"), records.take("crash")) {
                (Some(cause), _) => End::Unusable(renamed(cause)),
                (_, Some(cause)) => End::Crash(renamed(cause)),
                _ => match records.take("answer").or(answer) {
                    Some(answer) if !has_died => End::Answer(answer),
                    _ => End::Crash(
                        last_words(&output)
                            .filter(|_| has_no_driver)
                            .unwrap_or_else(|| death(status)),
                    ),
                },
            },
        };
        let is_answer = matches!(end, End::Answer(_));
        let frames = program.source.as_ref().filter(|_| !is_answer).map(|source| {
            let addresses =
                Vec::from_iter(records.all("address").filter_map(|text| text.parse().ok()));
            let frames = match program.executable().filter(|_| !addresses.is_empty()) {
                Some(executable) => frames_at(&addresses, executable.as_ref(), source),
                None if source.language.is_driven || records.has("frame") => {
                    records.all("frame").filter_map(frame).collect()
                }
                None => frames_named_in(stacks.as_ref().unwrap_or(&output), source),
            };
            frames.into_iter().filter(|frame| source.line(frame.line).is_some()).collect()
        });
        let (frames, output) = (frames.unwrap_or_default(), renamed(output));
        Self {
            end,
            frames,
            output,
            time,
            peak_mb,
            needed_ample_stack: false,
            has_error_status,
            records,
        }
    }

    /// `file:LINE: TEXT`, as far as the line is known.
    pub fn located(&self, text: &str, name: &str, always_names_file: bool) -> String {
        match self.frames.first() {
            Some(frame) => format!("{name}:{}: {text}", frame.line),
            None if always_names_file => format!("{name}: {text}"),
            None => text.to_owned(),
        }
    }
}

fn frame(text: &str) -> Option<Frame> {
    let (line, function) = text.split_once(' ').unwrap_or((text, ""));
    Some(Frame { line: line.parse().ok()?, function: function.to_owned() })
}

/// The user's lines behind addresses in a compiled program, inlined calls included.
fn frames_at(addresses: &[u64], executable: &std::path::Path, source: &Source) -> Vec<Frame> {
    let Ok(debug_info) = addr2line::Loader::new(executable) else { return Vec::new() };
    let mut frames = Vec::new();
    for mut inlined in addresses.iter().filter_map(|&address| debug_info.find_frames(address).ok())
    {
        while let Ok(Some(addr2line::Frame { function, location, .. })) = inlined.next() {
            let theirs = location
                .filter(|at| at.file.is_some_and(|file| file.ends_with(source.language.copy)));
            let name = function.as_ref().and_then(|function| function.demangle().ok());
            let function = name
                .as_deref()
                .and_then(|name| name.split('(').next())
                .unwrap_or_default()
                .to_owned();
            frames.extend(
                theirs.and_then(|at| at.line).map(|line| Frame { line: line as usize, function }),
            );
        }
    }
    frames
}

/// A runtime without a driver prints its own traceback, which names our copy of the file.
fn frames_named_in(output: &str, source: &Source) -> Vec<Frame> {
    let lines = output.split(source.language.copy).skip(1).filter_map(|after| {
        after
            .strip_prefix(':')?
            .trim_start_matches("line ")
            .split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    });
    let mut frames = Vec::from_iter(lines.map(|line| Frame { line, function: String::new() }));
    frames.dedup();
    frames
}

/// What the runtimes of Go and Rust print when they give up.
fn last_words(output: &str) -> Option<String> {
    let mut lines = output.lines();
    let said = lines.find(|line| {
        ["panic: ", "fatal error: ", "thread '"].iter().any(|start| line.starts_with(start))
    })?;
    let said = if said.contains("has overflowed its stack") { "stack overflow" } else { said };
    Some(if said.ends_with(':') { format!("panic: {}", lines.next()?) } else { said.to_owned() })
}

pub(super) fn is_error_status(status: ExitStatus) -> bool {
    status.code().is_some_and(|code| code != 0)
}

pub(super) fn death(status: ExitStatus) -> String {
    match status.signal().map(Signal::try_from) {
        Some(Ok(signal @ (Signal::SIGSEGV | Signal::SIGBUS))) => {
            tr!("killed by {signal}: an index out of range, or recursion too deep", signal)
        }
        Some(Ok(signal @ Signal::SIGFPE)) => tr!("killed by {signal}: a division by zero", signal),
        Some(Ok(signal @ Signal::SIGABRT)) => {
            tr!("killed by {signal}: a failed assertion, or damaged memory", signal)
        }
        Some(Ok(signal)) => tr!("killed by {signal}", signal),
        _ => match status.code() {
            Some(0) => tr!("exited instead of answering"),
            Some(code) => tr!("exited with status {code}", code),
            None => tr!("ended by {status}", status),
        },
    }
}
