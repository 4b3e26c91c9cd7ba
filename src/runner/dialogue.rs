//! An interactive run: the solution and the interactor talk through us, so that we can keep what
//! they say and stop either of them.

use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

use anyhow::Result;
use command_fds::{CommandFdExt, FdMapping};

use super::capture::as_text;
use super::papers::{BLANK, Desk, Papers};
use super::process::{Ends, Process, Wakeup};
use super::records::Records;
use super::session::{Ended, FILE_OUTPUT_DESCRIPTOR};
use super::usage::UsageWatch;
use super::{MOST_BYTES, Program, Run, Way};

/// How often a dialogue is measured, and asked whether it is stuck.
const WATCH_INTERVAL: Duration = Duration::from_millis(25);
/// Both sides must be seen waiting this often in a row, since a message may be on its way.
const LOOKS_AT_A_STANDSTILL: u32 = 8;
/// An interactor that has done nothing for this long is waiting for words, however it reads them.
const IDLE_TIME: Duration = Duration::from_millis(200);
/// A solution that has been rejected gets this long to end.
const PARTING_TIME: Duration = Duration::from_millis(100);
/// By these testlib's and Kattis's interactors accept, and the solution may then take its time.
const ACCEPTING: [i32; 2] = [0, 42];
/// No more of a dialogue is kept.
const MOST_KEPT_BYTES: usize = 1 << 16;
/// Where a compiled program's handler of crashes writes.
const REPORT_DESCRIPTOR: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Solution,
    Interactor,
}

/// The interactor's half of a run.
#[derive(Debug)]
pub struct Dialogue {
    /// Each line, and who said it.
    pub lines: Vec<(Side, String)>,
    pub interactor: Run,
    /// `None` if neither ended by itself.
    pub first_to_end: Option<Side>,
    /// Whether each side was waiting for the other when time ran out.
    pub is_standstill: bool,
    /// Whether the interactor wanted more words after the solution had ended.
    pub was_left_waiting: bool,
    /// Whether the interactor was stopped for taking too long.
    pub is_interactor_late: bool,
}

/// One side, while it runs.
struct Party<'a> {
    program: &'a Program,
    process: Process,
    report: std::fs::File,
    meter: UsageWatch,
    event: Option<Wakeup>,
}

impl<'a> Party<'a> {
    fn start(program: &'a Program, words: &[String]) -> Result<Self> {
        let (report, meter) = (tempfile::tempfile()?, UsageWatch::start());
        let process =
            Process::start(&program.plain, |command, Ends { listening, speaking, .. }| {
                let files = [
                    (REPORT_DESCRIPTOR, OwnedFd::from(report.try_clone()?)),
                    (FILE_OUTPUT_DESCRIPTOR, speaking.try_clone()?.into()),
                ];
                let mappings = files.map(|(child_fd, parent_fd)| FdMapping { parent_fd, child_fd });
                command
                    .args(words)
                    .stdin(listening)
                    .stdout(speaking)
                    .fd_mappings(mappings.into())?;
                Ok(())
            })?;
        Ok(Self { program, process, report, meter, event: None })
    }

    fn finish(mut self, answer: String) -> Result<Run> {
        let event = self.event.unwrap_or(Wakeup::Silence);
        let mut ended = Ended::new(event, &mut self.process, &self.meter);
        std::io::Seek::rewind(&mut self.report)?;
        ended.records = Records::parse(&std::io::read_to_string(self.report).unwrap_or_default());
        ended.answer = Some(answer);
        Ok(Run::of(ended, self.program, Way::Plain))
    }
}

struct Table<'a> {
    solution: Party<'a>,
    interactor: Party<'a>,
    said: Vec<(Side, Vec<u8>)>,
    bytes: usize,
    first_end: Option<(Side, Instant)>,
    last_watched: Instant,
    looks_at_standstill: u32,
    /// How long the interactor has worked alone since anything was said.
    interactors_turn: Duration,
    was_left_waiting: bool,
}

/// Returns the solution's run. Its answer is what the interactor wrote on its blank paper.
pub(super) fn hold(
    solution: &Program,
    interactor: &Program,
    papers: Papers,
    limit: Duration,
) -> Result<Run> {
    let desk = Desk::lay_out(papers, &interactor.folder())?;
    let mut table = Table {
        solution: Party::start(solution, &[])?,
        interactor: Party::start(interactor, &desk.paths)?,
        said: Vec::new(),
        bytes: 0,
        first_end: None,
        last_watched: Instant::now(),
        looks_at_standstill: 0,
        interactors_turn: Duration::ZERO,
        was_left_waiting: false,
    };
    while !table.is_over(limit) {
        table.relay()?;
        if table.last_watched.elapsed() >= WATCH_INTERVAL {
            table.watch();
        }
        table.pass_on_the_end();
    }
    table.conclude(&desk)
}

impl Table<'_> {
    fn relay(&mut self) -> Result<()> {
        Process::await_any(&[&self.solution.process, &self.interactor.process], WATCH_INTERVAL)?;
        for side in [Side::Solution, Side::Interactor] {
            let (speaker, listener) = match side {
                Side::Solution => (&mut self.solution, &mut self.interactor),
                Side::Interactor => (&mut self.interactor, &mut self.solution),
            };
            // Asked first, so that all that it said before its end is heard below.
            let status = speaker.process.exit_status().filter(|_| speaker.event.is_none());
            let bytes = speaker.process.take_bytes();
            listener.process.send(&bytes);
            if let Some(status) = status.filter(|_| bytes.is_empty()) {
                speaker.event = Some(Wakeup::Ended(status));
                speaker.meter.stop();
                self.first_end.get_or_insert((side, Instant::now()));
            }
            self.note(side, bytes);
        }
        Ok(())
    }

    fn note(&mut self, side: Side, bytes: Vec<u8>) {
        if bytes.is_empty() {
            return;
        }
        (self.looks_at_standstill, self.interactors_turn) = (0, Duration::ZERO);
        self.bytes += bytes.len();
        match self.said.last_mut() {
            _ if self.bytes - bytes.len() > MOST_KEPT_BYTES => {}
            Some((last, earlier)) if *last == side => earlier.extend(bytes),
            _ => self.said.push((side, bytes)),
        }
    }

    /// The interactor learns of the solution's end only when it wants more. That tells an early end
    /// from a fault of its own.
    fn pass_on_the_end(&mut self) {
        let Self { solution, interactor, .. } = self;
        if interactor.event.is_some() {
            solution.process.close_input_when_sent();
        } else if let Some((_, since)) = self.first_end {
            if !self.was_left_waiting {
                let is_idle = since.elapsed() > IDLE_TIME && !interactor.meter.is_busy();
                self.was_left_waiting = is_idle || interactor.meter.is_reading_a_pipe();
            }
            if self.was_left_waiting {
                interactor.process.close_input_when_sent();
            }
        }
    }

    fn watch(&mut self) {
        let passed = std::mem::replace(&mut self.last_watched, Instant::now()).elapsed();
        let Self { solution, interactor, .. } = self;
        for party in [&mut *solution, &mut *interactor] {
            if party.event.is_none() && party.process.is_over_memory(&mut party.meter) {
                party.event = Some(Wakeup::TooMuchMemory);
            }
        }
        let are_both_waiting =
            solution.meter.is_reading_a_pipe() && interactor.meter.is_reading_a_pipe();
        self.looks_at_standstill = if are_both_waiting { self.looks_at_standstill + 1 } else { 0 };
        let is_waited_for = !solution.meter.is_busy()
            && (interactor.meter.is_busy() || solution.meter.is_reading_a_pipe());
        if solution.event.is_some() || is_waited_for {
            solution.meter.excuse(passed);
            self.interactors_turn += passed;
        }
    }

    fn is_interactor_late(&self) -> bool {
        self.interactor.event.is_none()
            && self.interactors_turn > self.interactor.program.allowance.time
    }

    fn is_over(&mut self, limit: Duration) -> bool {
        if self.bytes > MOST_BYTES {
            let talker = if self.solution.event.is_none() {
                &mut self.solution
            } else {
                &mut self.interactor
            };
            talker.event = Some(Wakeup::TooMuchOutput);
        }
        match (&self.solution.event, &self.interactor.event) {
            (Some(Wakeup::Ended(_)) | None, None) if self.is_interactor_late() => true,
            (Some(Wakeup::Ended(_)), None) => false,
            (Some(_), _) | (_, Some(Wakeup::TooMuchMemory)) => true,
            (None, Some(Wakeup::Ended(status)))
                if !status.code().is_some_and(|code| ACCEPTING.contains(&code)) =>
            {
                self.first_end.is_some_and(|(_, since)| since.elapsed() > PARTING_TIME)
            }
            (None, _) => {
                self.solution.meter.own_time() >= limit
                    || self.looks_at_standstill >= LOOKS_AT_A_STANDSTILL
            }
        }
    }

    fn conclude(self, desk: &Desk) -> Result<Run> {
        let is_interactor_late = self.is_interactor_late();
        let lines = self.said.into_iter().flat_map(|(side, bytes)| {
            Vec::from_iter(as_text(bytes).lines().map(|line| (side, line.to_owned())))
        });
        let written = desk.written();
        let mut run = self.solution.finish(written.get(BLANK).cloned().unwrap_or_default())?;
        run.dialogue = Some(Box::new(Dialogue {
            lines: lines.collect(),
            interactor: Run { written, ..self.interactor.finish(String::new())? },
            first_to_end: self.first_end.map(|(side, _)| side),
            is_standstill: self.looks_at_standstill >= LOOKS_AT_A_STANDSTILL,
            was_left_waiting: self.was_left_waiting,
            is_interactor_late,
        }));
        Ok(run)
    }
}
