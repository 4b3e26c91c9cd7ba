//! One running process: waits for a line from it, while draining what it prints and measuring it.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::signal::Signal;

use super::capture::{Capture, as_text};
use super::group::{self, Group};
use super::toolchain::work_in;
use super::usage::UsageWatch;
use super::{Allowance, MOST_BYTES, signals, split};

/// How much of each end of a case's output is kept.
static OUTPUT_BYTES: AtomicUsize = AtomicUsize::new(4_000);
/// The same for the stacks that a stopped runtime prints.
const STACKS_BYTES: usize = 1 << 20;
/// How often a busy process is measured.
const WATCH_INTERVAL: Duration = Duration::from_millis(25);
/// How often an idle one is searched for processes that its solution left behind.
const TIDY_INTERVAL: Duration = Duration::from_millis(500);
/// How long one that is out of time may take to say where it was.
const LAST_WORDS: Duration = Duration::from_millis(500);

/// From now on, keeps up to the limit of a message of what any program prints.
pub fn keep_all_output() {
    OUTPUT_BYTES.store(MOST_BYTES / 2, Relaxed);
}

/// How to start a process.
pub(super) struct Launch {
    pub words: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
    /// `None` for a user's own command, which runs where and as they would run it.
    pub folder: Option<PathBuf>,
    pub memory_mb: u64,
    pub stack_mb: u64,
    pub stop_signal: Signal,
}

impl Launch {
    pub fn of_command(text: &str, allowance: Allowance) -> Result<Self> {
        let words = split(text)?;
        ensure!(!words.is_empty(), tr!("--command needs a program"));
        which::which(&words[0]).with_context(|| tr!("cannot run {}", format!("{:?}", words[0])))?;
        Ok(Self {
            words,
            variables: Vec::new(),
            folder: None,
            memory_mb: allowance.memory_mb,
            stack_mb: allowance.granted_stack_mb(),
            stop_signal: Signal::SIGTERM,
        })
    }
}

/// The process's ends of its pipes, for whoever starts it to put in place.
pub(super) struct Ends {
    pub listening: PipeReader,
    pub speaking: PipeWriter,
    pub printing: PipeWriter,
}

/// What ended a wait.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Wakeup {
    Line(String),
    Ended(ExitStatus),
    Silence,
    TooMuchMemory,
    TooMuchOutput,
}

pub(super) struct Process {
    group: Group,
    to_it: Option<PipeWriter>,
    from_it: Option<PipeReader>,
    printing: Option<PipeReader>,
    unsent: Vec<u8>,
    unread: Vec<u8>,
    output: Capture,
    buffer: Vec<u8>,
    memory_mb: u64,
    stop_signal: Signal,
    usual_processes: Option<usize>,
    last_tidied: Instant,
}

impl Process {
    /// Standard error is already what it prints to.
    pub fn start(
        launch: &Launch,
        connect: impl FnOnce(&mut Command, Ends) -> Result<()>,
    ) -> Result<Self> {
        let (listening, to_it) = io::pipe()?;
        let (from_it, speaking) = io::pipe()?;
        let (printed, printing) = io::pipe()?;
        let mut command = group::command_with_stack(&launch.words, launch.stack_mb);
        command.stderr(printing.try_clone()?).envs(launch.variables.iter().cloned());
        if let Some(folder) = &launch.folder {
            work_in(&mut command, folder);
        }
        connect(command.env("ONLINE_JUDGE", "true"), Ends { listening, speaking, printing })?;
        for ours in [to_it.as_fd(), from_it.as_fd(), printed.as_fd()] {
            fcntl(ours, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        }
        Ok(Self {
            group: Group::spawn(command)
                .with_context(|| tr!("cannot run {}", format!("{:?}", launch.words[0])))?,
            to_it: Some(to_it),
            from_it: Some(from_it),
            printing: Some(printed),
            unsent: Vec::new(),
            unread: Vec::new(),
            output: Capture::new(OUTPUT_BYTES.load(Relaxed)),
            buffer: vec![0; 1 << 16],
            memory_mb: launch.memory_mb,
            stop_signal: launch.stop_signal,
            usual_processes: None,
            last_tidied: Instant::now(),
        })
    }

    /// What the pipe has no room for is sent while waiting.
    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
        self.send_some();
    }

    pub fn close_input(&mut self) {
        self.to_it = None;
    }

    pub fn close_input_when_sent(&mut self) {
        if self.unsent.is_empty() {
            self.close_input();
        }
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.group.exit_status()
    }

    /// Whatever it has said by now, whole lines or not.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        self.exchange_some();
        std::mem::take(&mut self.unread)
    }

    pub fn is_over_memory(&self, meter: &mut UsageWatch) -> bool {
        meter.measure(&self.group);
        meter.peak_mb > self.memory_mb
    }

    /// Waits until one of them has something to say or can be told more, or for this long.
    pub fn await_any(processes: &[&Self], wait: Duration) -> Result<()> {
        ensure!(!signals::stops_programs(), tr!("it was interrupted"));
        // A closed pipe means that the exit is a moment away.
        let is_ending = processes.iter().any(|process| process.from_it.is_none());
        Self::poll(processes, if is_ending { Duration::from_millis(1) } else { wait });
        Ok(())
    }

    /// Waits until the meter shows `limit`. `has_overflowed` is asked now and then.
    pub fn listen(
        &mut self,
        meter: &mut UsageWatch,
        limit: Duration,
        has_overflowed: impl Fn() -> bool,
    ) -> Result<Wakeup> {
        let mut last_watched = Instant::now();
        loop {
            ensure!(!signals::stops_programs(), tr!("it was interrupted"));
            if let Some(line) = self.take_line(false) {
                return Ok(Wakeup::Line(line));
            }
            let is_watch_due =
                last_watched.elapsed() >= WATCH_INTERVAL || meter.own_time() >= limit;
            if (is_watch_due || self.from_it.is_none())
                && let Some(status) = self.group.exit_status()
            {
                self.pump(Duration::ZERO);
                return Ok(self.take_line(true).map_or(Wakeup::Ended(status), Wakeup::Line));
            }
            if is_watch_due {
                last_watched = Instant::now();
                if self.is_over_memory(meter) {
                    return Ok(Wakeup::TooMuchMemory);
                } else if has_overflowed() || self.unread.len() > MOST_BYTES {
                    return Ok(Wakeup::TooMuchOutput);
                } else if meter.own_time() >= limit {
                    // We may have been the one that waited for a core.
                    self.pump(Duration::ZERO);
                    return Ok(self.take_line(false).map_or(Wakeup::Silence, Wakeup::Line));
                }
            }
            match self.from_it {
                Some(_) => self.pump(WATCH_INTERVAL.min(limit.saturating_sub(meter.own_time()))),
                // A closed pipe means that the exit is a moment away.
                None => {
                    self.pump(Duration::ZERO);
                    std::thread::sleep(Duration::from_micros(50).max(last_watched.elapsed() / 8));
                }
            }
        }
    }

    /// Gives a process that is out of time a moment to flush what it has printed and say its line.
    /// Returns the stacks that a runtime prints on `SIGQUIT`, which are not the solution's output.
    pub fn interrupt(&mut self) -> Option<String> {
        let output = (self.stop_signal == Signal::SIGQUIT)
            .then(|| std::mem::replace(&mut self.output, Capture::new(STACKS_BYTES)));
        self.group.signal(self.stop_signal);
        let start = Instant::now();
        while self.printing.is_some() && start.elapsed() < LAST_WORDS {
            self.pump(WATCH_INTERVAL);
        }
        output.map(|output| std::mem::replace(&mut self.output, output).text())
    }

    /// What has been printed since the last call.
    pub fn take_output(&mut self) -> String {
        let count = read_some(&mut self.printing, &mut self.buffer);
        self.output.push(&self.buffer[..count]);
        std::mem::replace(&mut self.output, Capture::new(OUTPUT_BYTES.load(Relaxed))).text()
    }

    /// Notes how many processes there are when no solution has added any.
    pub fn count_processes(&mut self) -> usize {
        *self.usual_processes.get_or_insert_with(|| self.group.members().len())
    }

    /// Whether it can take another case: it is still listening, has said nothing more than it was
    /// asked, and is not piling up processes.
    pub fn is_tidy(&mut self) -> bool {
        if self.to_it.is_none() || !self.unread.trim_ascii().is_empty() {
            return false;
        }
        let usual = self.count_processes();
        if self.last_tidied.elapsed() < TIDY_INTERVAL {
            return true;
        }
        self.last_tidied = Instant::now();
        Group::kill_strays();
        self.group.members().len() <= usual
    }

    fn send_some(&mut self) {
        let Some(pipe) = self.to_it.as_mut().filter(|_| !self.unsent.is_empty()) else { return };
        match pipe.write(&self.unsent) {
            Ok(count) => drop(self.unsent.drain(..count)),
            // A process that has stopped reading is found out by its reply, or the lack of one.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.unsent.clear(),
            Err(_) => {}
        }
    }

    fn pump(&mut self, wait: Duration) {
        Self::poll(&[self], wait);
        self.exchange_some();
    }

    fn poll(processes: &[&Self], wait: Duration) {
        let mut watched = Vec::new();
        for process in processes {
            let pipes = [&process.from_it, &process.printing].into_iter().flatten();
            watched.extend(pipes.map(|pipe| PollFd::new(pipe.as_fd(), PollFlags::POLLIN)));
            let sending = process.to_it.iter().filter(|_| !process.unsent.is_empty());
            watched.extend(sending.map(|pipe| PollFd::new(pipe.as_fd(), PollFlags::POLLOUT)));
        }
        // An interrupted wait is only a shorter one.
        let _ = poll(&mut watched, wait.as_micros().div_ceil(1000) as u16);
    }

    fn exchange_some(&mut self) {
        self.send_some();
        let count = read_some(&mut self.from_it, &mut self.buffer);
        self.unread.extend(&self.buffer[..count]);
        if !self.buffer[..count].contains(&b'\n') {
            let count = read_some(&mut self.printing, &mut self.buffer);
            self.output.push(&self.buffer[..count]);
        }
    }

    /// The next line that is not blank.
    fn take_line(&mut self, is_at_end: bool) -> Option<String> {
        self.unread.drain(..self.unread.len() - self.unread.trim_ascii_start().len());
        let whole = (is_at_end && !self.unread.is_empty()).then_some(self.unread.len());
        let end = self.unread.iter().position(|&byte| byte == b'\n').or(whole)?;
        let line: Vec<u8> = self.unread.drain(..end).collect();
        Some(as_text(line.trim_ascii_end().to_vec()))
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
