//! One running process that answers cases, and the pipes to it.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use command_fds::{CommandFdExt, FdMapping};
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, poll};

use super::capture::Capture;
use super::processes::Family;
use super::toolchain::work_in;

/// How much of a case's output is kept.
const OUTPUT_BYTES: usize = 2000;
/// A reply that grows beyond this without a line break is taken as it is.
const LONGEST_REPLY: usize = 1 << 16;
/// How often a busy process has its memory measured.
const WATCH_INTERVAL: Duration = Duration::from_millis(25);
/// How often an idle one is searched for processes that its solution left behind.
const TIDY_INTERVAL: Duration = Duration::from_millis(500);

/// How to start the process.
pub(super) struct Launch {
    pub words: Vec<OsString>,
    /// A driver runs in its folder and talks on descriptors 3 and 4, so that the solution can do
    /// what it likes with the standard ones. A command talks on standard input and output.
    pub driver_folder: Option<PathBuf>,
    pub memory_mb: u64,
}

/// What ended a wait.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Event {
    Line(String),
    Ended(ExitStatus),
    Silence,
    TooMuchMemory,
}

pub(super) struct Session {
    family: Family,
    requests: Option<PipeWriter>,
    replies: Option<PipeReader>,
    printing: Option<PipeReader>,
    unread: Vec<u8>,
    output: Capture,
    buffer: Vec<u8>,
    memory_mb: u64,
    usual_processes: Option<usize>,
    last_tidied: Instant,
}

impl Session {
    pub fn start(launch: &Launch) -> Result<Self> {
        let ((their_requests, requests), (replies, their_replies)) = (io::pipe()?, io::pipe()?);
        let (printing, their_printing) = io::pipe()?;
        let mut command = Command::new(&launch.words[0]);
        command.args(&launch.words[1..]).stderr(their_printing.try_clone()?);
        if let Some(folder) = &launch.driver_folder {
            work_in(&mut command, folder).stdin(Stdio::null()).stdout(their_printing).fd_mappings(
                vec![
                    FdMapping { parent_fd: their_requests.into(), child_fd: 3 },
                    FdMapping { parent_fd: their_replies.into(), child_fd: 4 },
                ],
            )?;
        } else {
            command.stdin(their_requests).stdout(their_replies);
        }
        for ours in [requests.as_fd(), replies.as_fd(), printing.as_fd()] {
            fcntl(ours, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        }
        Ok(Self {
            family: Family::spawn(command)
                .with_context(|| format!("cannot run {:?}", launch.words[0]))?,
            requests: Some(requests),
            replies: Some(replies),
            printing: Some(printing),
            unread: Vec::new(),
            output: Capture::new(OUTPUT_BYTES),
            buffer: vec![0; 1 << 16],
            memory_mb: launch.memory_mb,
            usual_processes: None,
            last_tidied: Instant::now(),
        })
    }

    pub fn send(&mut self, line: &str) {
        // A process that does not read is found out by its reply, or the lack of one.
        let _ = self.requests.as_mut().map(|pipe| pipe.write_all(format!("{line}\n").as_bytes()));
    }

    pub fn close_input(&mut self) {
        self.requests = None;
    }

    /// Waits for a reply, while draining what is printed and watching the memory.
    pub fn listen(&mut self, limit: Duration) -> Event {
        let start = Instant::now();
        let mut last_watched = start;
        loop {
            if let Some(line) = self.take_line(false) {
                return Event::Line(line);
            }
            let is_watch_due = last_watched.elapsed() >= WATCH_INTERVAL;
            if (is_watch_due || self.replies.is_none())
                && let Some(status) = self.family.exit_status()
            {
                self.pump(Duration::ZERO);
                return self.take_line(true).map_or(Event::Ended(status), Event::Line);
            }
            if is_watch_due {
                if self.family.usage().memory_mb > self.memory_mb {
                    return Event::TooMuchMemory;
                }
                last_watched = Instant::now();
            }
            let Some(left) = limit.checked_sub(start.elapsed()) else { return Event::Silence };
            // A closed pipe means that the exit is a moment away.
            self.pump(left.min(if self.replies.is_some() {
                WATCH_INTERVAL
            } else {
                Duration::from_millis(1)
            }));
        }
    }

    /// Gives a process that is out of time a moment to flush what it has printed.
    pub fn interrupt(&mut self) {
        self.family.ask_to_end();
        let start = Instant::now();
        while self.printing.is_some() && start.elapsed() < 4 * WATCH_INTERVAL {
            self.pump(WATCH_INTERVAL);
        }
    }

    /// What has been printed since the last call.
    pub fn take_output(&mut self) -> Capture {
        let count = read_some(&mut self.printing, &mut self.buffer);
        self.output.push(&self.buffer[..count]);
        std::mem::replace(&mut self.output, Capture::new(OUTPUT_BYTES))
    }

    /// Notes how many processes the session has when no solution has added any.
    pub fn count_processes(&mut self) -> usize {
        *self.usual_processes.get_or_insert_with(|| self.family.usage().processes)
    }

    /// Whether it can take another case: it is still listening, has said nothing more than it was
    /// asked, and is not piling up processes.
    pub fn is_tidy(&mut self) -> bool {
        if self.requests.is_none() || !self.unread.trim_ascii().is_empty() {
            return false;
        }
        let usual = self.count_processes();
        if self.last_tidied.elapsed() < TIDY_INTERVAL {
            return true;
        }
        self.last_tidied = Instant::now();
        Family::kill_strays();
        self.family.usage().processes <= usual
    }

    fn pump(&mut self, wait: Duration) {
        let pipes = [&self.replies, &self.printing].into_iter().flatten();
        let mut watched: Vec<PollFd> =
            pipes.map(|pipe| PollFd::new(pipe.as_fd(), PollFlags::POLLIN)).collect();
        // An interrupted wait is only a shorter one.
        let _ = poll(&mut watched, wait.as_micros().div_ceil(1000) as u16);
        let count = read_some(&mut self.replies, &mut self.buffer);
        self.unread.extend(&self.buffer[..count]);
        if count == 0 || !self.unread.contains(&b'\n') {
            let count = read_some(&mut self.printing, &mut self.buffer);
            self.output.push(&self.buffer[..count]);
        }
    }

    /// The next line that is not blank.
    fn take_line(&mut self, is_at_end: bool) -> Option<String> {
        self.unread.drain(..self.unread.len() - self.unread.trim_ascii_start().len());
        let is_whole = !self.unread.is_empty() && (is_at_end || self.unread.len() > LONGEST_REPLY);
        let end = self
            .unread
            .iter()
            .position(|&byte| byte == b'\n')
            .or(is_whole.then_some(self.unread.len()))?;
        let line: Vec<u8> = self.unread.drain(..end).collect();
        Some(String::from_utf8_lossy(line.trim_ascii_end()).into_owned())
    }
}

/// Reads without blocking, and drops the pipe at its end.
fn read_some(pipe: &mut Option<PipeReader>, buffer: &mut [u8]) -> usize {
    match pipe.as_mut().map(|pipe| pipe.read(buffer)) {
        Some(Ok(0)) => {
            *pipe = None;
            0
        }
        Some(Ok(count)) => count,
        Some(Err(_)) | None => 0,
    }
}
