//! The exchange of one request for one reply, with a driver or with a process of its own.
//!
//! Each message is a whole file, so it has any length, cannot block, and is never mixed with the
//! next. Pipes only say when one is ready.

use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use command_fds::{CommandFdExt, FdMapping};
use nix::fcntl::{FcntlArg, OFlag, fcntl};

use super::capture::as_text;
use super::process::{Ends, Launch, Process, Wakeup};
use super::records::Records;
use super::usage::UsageWatch;
use super::{MOST_BYTES, Request};

/// The descriptors of the protocol begin here.
const FIRST_DESCRIPTOR: i32 = 3;
/// A file that a program writes its answer to leads here.
pub(super) const FILE_OUTPUT_DESCRIPTOR: i32 = 7;
/// Tells a compiled program to act as its own driver. A plain launch lacks it.
const DRIVING_VARIABLE: &str = "GRIDCHECK_DRIVING";

/// What standard input and output are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Streams {
    /// A function's input is empty, and its output is only shown.
    Unused,
    CaseAndAnswer,
}

/// The byte that starts a case.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Cue {
    Case = b'c',
    /// The answer is the arguments, as the call has left them.
    Arguments = b'a',
    /// The request holds words for the command line.
    Words = b'w',
    /// The driver reports after a moment where the code is running.
    Trace = b't',
}

impl Cue {
    pub fn of(request: Request) -> Self {
        match request {
            Request::ArgumentsToChange(_) => Self::Arguments,
            Request::Words(_) => Self::Words,
            _ => Self::Case,
        }
    }
}

/// All that is known when an exchange is over.
pub(super) struct Ended {
    pub event: Wakeup,
    /// How the case's own process ended, if it did.
    pub status: Option<ExitStatus>,
    pub records: Records,
    /// Standard output, if that is the answer.
    pub answer: Option<String>,
    pub has_read: bool,
    pub has_answered_in_file: bool,
    pub output: String,
    /// What the runtime printed when it was stopped.
    pub stacks: Option<String>,
    pub time: Duration,
    pub work: Duration,
    pub peak_mb: u64,
}

impl Ended {
    pub fn new(event: Wakeup, process: &mut Process, meter: &UsageWatch) -> Self {
        let time = meter.own_time();
        let stacks = if event == Wakeup::Silence { process.interrupt() } else { None };
        Self {
            status: if let Wakeup::Ended(status) = event { Some(status) } else { None },
            event,
            records: Records::default(),
            answer: None,
            has_read: false,
            has_answered_in_file: false,
            output: process.take_output(),
            stacks,
            time,
            work: time,
            peak_mb: meter.peak_mb,
        }
    }

    /// A driver ends each case with `STATUS PEAK_KB`, and perhaps microseconds of processor time.
    fn hear_driver(&mut self) {
        let Wakeup::Line(line) = &self.event else { return };
        let mut numbers = line.split(' ').map_while(|number| number.parse::<u64>().ok());
        self.status = numbers.next().map(|status| ExitStatus::from_raw(status as i32));
        self.peak_mb = self.peak_mb.max(numbers.next().unwrap_or(0) >> 10);
        self.work = numbers.next().map_or(self.time, Duration::from_micros);
    }

    /// Whether the driver is alive, and has said how the case ended.
    pub fn is_driver_alive(&self) -> bool {
        matches!(self.event, Wakeup::Line(_))
    }
}

pub(super) struct Session {
    streams: Streams,
    driver: Option<Process>,
    request: File,
    report: File,
    answer: File,
    file_output: File,
}

impl Session {
    pub fn new(streams: Streams) -> Result<Self> {
        let [request, report, answer] = [nameless_file()?, nameless_file()?, nameless_file()?];
        for written in [&report, &answer] {
            fcntl(written, FcntlArg::F_SETFL(OFlag::O_APPEND))?;
        }
        Ok(Self { streams, driver: None, request, report, answer, file_output: nameless_file()? })
    }

    /// Starts a driver, and waits until it has loaded its file.
    pub fn load(&mut self, launch: &Launch, limit: Duration) -> Result<Ended> {
        let meter = UsageWatch::start();
        let driver = self.spawn(launch, |command| _ = command.env(DRIVING_VARIABLE, "1"))?;
        let ended = self.wait(driver, meter, limit, None)?;
        self.driver.as_mut().map(Process::count_processes);
        Ok(ended)
    }

    /// Hands a request to the driver that has been loaded.
    pub fn exchange(
        &mut self,
        request: Request,
        message: &[u8],
        cue: Cue,
        limit: Duration,
    ) -> Result<Ended> {
        self.put(message)?;
        let meter = UsageWatch::start();
        let mut driver = self.driver.take().context("no driver")?;
        driver.send(&[cue as u8]);
        let interviewee =
            if let Request::Interview(_, reply) = request { Some(reply) } else { None };
        self.wait(driver, meter, limit, interviewee)
    }

    /// Starts a process for this one input.
    pub fn run_once(
        mut self,
        launch: &Launch,
        words: &[String],
        input: &[u8],
        limit: Duration,
    ) -> Result<Ended> {
        self.put(input)?;
        let meter = UsageWatch::start();
        let process = self.spawn(launch, |command| _ = command.args(words))?;
        self.wait(process, meter, limit, None)
    }

    /// Whether the driver can take another case.
    pub fn is_fit(&mut self) -> bool {
        self.driver.as_mut().is_some_and(Process::is_tidy)
    }

    fn put(&mut self, message: &[u8]) -> io::Result<()> {
        self.request.write_all_at(message, 0)?;
        self.request.set_len(message.len() as u64)?;
        self.request.rewind()
    }

    fn spawn(&self, launch: &Launch, complete: impl FnOnce(&mut Command)) -> Result<Process> {
        Process::start(launch, |command, Ends { listening, speaking, printing }| {
            match self.streams {
                Streams::Unused => command.stdin(Stdio::null()).stdout(printing),
                Streams::CaseAndAnswer => {
                    command.stdin(self.request.try_clone()?).stdout(self.answer.try_clone()?)
                }
            };
            // A plain process holds the pipe too, though it never speaks: its closing tells the exit.
            let files: [OwnedFd; 5] = [
                listening.into(),
                speaking.into(),
                self.request.try_clone()?.into(),
                self.report.try_clone()?.into(),
                self.file_output.try_clone()?.into(),
            ];
            let mapping = |(child_fd, parent_fd)| FdMapping { parent_fd, child_fd };
            complete(command.fd_mappings((FIRST_DESCRIPTOR..).zip(files).map(mapping).collect())?);
            Ok(())
        })
    }

    fn wait(
        &mut self,
        mut process: Process,
        mut meter: UsageWatch,
        limit: Duration,
        interviewee: Option<&dyn Fn(&str) -> String>,
    ) -> Result<Ended> {
        let has_overflowed = || {
            [&self.answer, &self.file_output, &self.report]
                .iter()
                .any(|file| length(file) > MOST_BYTES)
        };
        let mut event = process.listen(&mut meter, limit, has_overflowed)?;
        while let (Wakeup::Line(line), Some(reply)) = (&event, interviewee)
            && let Some(question) = line.strip_prefix("? ")
        {
            process.send((reply(question) + "\n").as_bytes());
            event = process.listen(&mut meter, limit, has_overflowed)?;
        }
        let event = if has_overflowed() { Wakeup::TooMuchOutput } else { event };
        let mut ended = Ended::new(event, &mut process, &meter);
        ended.hear_driver();
        self.driver = ended.is_driver_alive().then_some(process);
        ended.records = Records::parse(&take_text(&self.report)?);
        if self.streams == Streams::CaseAndAnswer {
            let (printed, written) = (take_text(&self.answer)?, take_text(&self.file_output)?);
            ended.has_answered_in_file = printed.trim().is_empty() && !written.is_empty();
            ended.answer = Some(if ended.has_answered_in_file { written } else { printed });
            ended.has_read = self.request.stream_position()? > 0;
        }
        Ok(ended)
    }
}

fn length(file: &File) -> usize {
    file.metadata().map_or(0, |metadata| metadata.len() as usize)
}

/// Empties the file. One that is past the limit is only emptied.
fn take_text(file: &File) -> io::Result<String> {
    let length = length(file);
    let mut bytes = vec![0; if length <= MOST_BYTES { length } else { 0 }];
    file.read_exact_at(&mut bytes, 0)?;
    if length > 0 {
        file.set_len(0)?;
    }
    Ok(as_text(bytes))
}

#[cfg(target_os = "linux")]
fn nameless_file() -> io::Result<File> {
    use nix::sys::memfd::{MFdFlags, memfd_create};
    Ok(memfd_create("gridcheck", MFdFlags::MFD_CLOEXEC)?.into())
}

#[cfg(not(target_os = "linux"))]
fn nameless_file() -> io::Result<File> {
    tempfile::tempfile()
}
