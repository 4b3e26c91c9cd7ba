//! The exchange of one request for one reply.
//!
//! Each message is a whole file, so it has any length, cannot block, and is never mixed with the
//! next. Pipes only say when one is ready.

use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::process::Stdio;
use std::time::Duration;

use anyhow::Result;
use command_fds::{CommandFdExt, FdMapping};
use nix::fcntl::{FcntlArg, OFlag, fcntl};

use super::MOST_BYTES;
use super::process::{Ends, Event, Launch, Process};
use super::usage::Meter;

/// What a program's standard streams are, and whether a driver outlives its cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wiring {
    /// Standard input is empty, and standard output is only shown.
    DrivenFunction,
    /// Standard input is the request, and standard output the answer.
    DrivenProgram,
    /// The same, with a new process for each case.
    Bare,
}

/// The byte that starts a case.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    Quick = b'q' as isize,
    /// With a deep stack and at full speed, even if that takes a new thread or process.
    Ample = b'a' as isize,
    /// Ample, and the driver reports after a moment where the code is running.
    Traced = b't' as isize,
}

/// All that is known when an exchange is over.
pub(super) struct Ended {
    pub event: Event,
    pub records: String,
    /// Standard output, if that is the answer.
    pub answer: Option<String>,
    pub output: String,
    /// What the runtime printed when it was stopped.
    pub stacks: Option<String>,
    pub time: Duration,
    pub peak_mb: u64,
}

impl Ended {
    /// Whether the driver is alive, and has said how the case ended.
    pub fn is_driver_alive(&self) -> bool {
        matches!(self.event, Event::Line(_))
    }
}

pub(super) struct Session {
    pub has_served: bool,
    wiring: Wiring,
    driver: Option<Process>,
    request: File,
    report: File,
    answer: File,
}

impl Session {
    pub fn new(wiring: Wiring) -> Result<Self> {
        let [request, report, answer] = [nameless_file()?, nameless_file()?, nameless_file()?];
        for written in [&report, &answer] {
            fcntl(written, FcntlArg::F_SETFL(OFlag::O_APPEND))?;
        }
        Ok(Self { has_served: false, wiring, driver: None, request, report, answer })
    }

    /// Starts the driver, and waits until it has loaded its file.
    pub fn load(&mut self, launch: &Launch, limit: Duration) -> Result<Ended> {
        let (meter, driver) = (Meter::start(), self.spawn(launch, None)?);
        let ended = self.wait(driver, meter, limit)?;
        self.driver.as_mut().map(Process::count_processes);
        Ok(ended)
    }

    pub fn exchange(
        &mut self,
        launch: &Launch,
        (request, word): (&[u8], Option<&str>),
        mode: Mode,
        limit: Duration,
    ) -> Result<Ended> {
        self.request.write_all_at(request, 0)?;
        self.request.set_len(request.len() as u64)?;
        self.request.rewind()?;
        let meter = Meter::start();
        let process = match self.driver.take() {
            Some(mut driver) => {
                // A capital says that the request is a word for the command line.
                driver.send(&[if word.is_some() {
                    (mode as u8).to_ascii_uppercase()
                } else {
                    mode as u8
                }]);
                driver
            }
            None => self.spawn(launch, word)?,
        };
        self.has_served = true;
        self.wait(process, meter, limit)
    }

    /// Whether it can take another case.
    pub fn is_fit(&mut self) -> bool {
        self.wiring == Wiring::Bare || self.driver.as_mut().is_some_and(Process::is_tidy)
    }

    fn spawn(&self, launch: &Launch, word: Option<&str>) -> Result<Process> {
        Process::start(launch, |command, Ends { listening, speaking, printing }| {
            match self.wiring {
                Wiring::DrivenFunction => command.stdin(Stdio::null()).stdout(printing),
                _ => command.stdin(self.request.try_clone()?).stdout(self.answer.try_clone()?),
            };
            // A bare process holds the pipe too, though it never speaks: its closing tells the exit.
            let files: [OwnedFd; 4] = [
                listening.into(),
                speaking.into(),
                self.request.try_clone()?.into(),
                self.report.try_clone()?.into(),
            ];
            let mappings =
                (3..).zip(files).map(|(child_fd, parent_fd)| FdMapping { parent_fd, child_fd });
            command.args(word).fd_mappings(mappings.collect())?;
            Ok(())
        })
    }

    fn wait(&mut self, mut process: Process, mut meter: Meter, limit: Duration) -> Result<Ended> {
        let has_overflowed =
            || [&self.answer, &self.report].iter().any(|file| length(file) > MOST_BYTES);
        let mut event = process.listen(&mut meter, limit, has_overflowed);
        let time = meter.own_time();
        let stacks = if event == Event::Silence { process.interrupt() } else { None };
        let output = process.take_output();
        if has_overflowed() {
            event = Event::TooMuchOutput;
        }
        self.driver = matches!(event, Event::Line(_)).then_some(process);
        let answer =
            (self.wiring != Wiring::DrivenFunction).then(|| take_text(&self.answer)).transpose()?;
        Ok(Ended {
            event,
            records: take_text(&self.report)?,
            answer,
            output,
            stacks,
            time,
            peak_mb: meter.peak_mb,
        })
    }
}

fn length(file: &File) -> usize {
    file.metadata().map_or(0, |metadata| metadata.len() as usize)
}

/// Empties the file. One that is past the limit is only emptied.
fn take_text(file: &File) -> io::Result<String> {
    let mut bytes = vec![0; Some(length(file)).filter(|&length| length <= MOST_BYTES).unwrap_or(0)];
    file.read_exact_at(&mut bytes, 0)?;
    file.set_len(0)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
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
