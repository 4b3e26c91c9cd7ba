//! An interactive run: the solution and the interactor talk through us, so that we can keep what
//! they say and stop either of them.

use std::io::Write;
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

use anyhow::Result;
use command_fds::{CommandFdExt, FdMapping};

use super::capture::as_text;
use super::process::{Ends, Process, Wakeup};
use super::records::Records;
use super::session::Ended;
use super::usage::UsageWatch;
use super::{End, MOST_BYTES, Program, Run, Way};

/// How often a dialogue is measured, and asked whether it is stuck.
const WATCH_INTERVAL: Duration = Duration::from_millis(25);
/// Both sides must be seen waiting this often in a row, since a message may be on its way.
const LOOKS_AT_A_STANDSTILL: u32 = 8;
/// An interactor gets this long to give its verdict once the solution has ended.
const VERDICT_TIME: Duration = Duration::from_secs(10);
/// A solution that has been rejected gets this long to end.
const PARTING_TIME: Duration = Duration::from_millis(100);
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
    /// Whether the solution alone was waiting then.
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
    fn start(program: &'a Program, words: &[&std::path::Path]) -> Result<Self> {
        let (report, meter) = (tempfile::tempfile()?, UsageWatch::start());
        let process =
            Process::start(&program.plain, |command, Ends { listening, speaking, .. }| {
                let parent_fd = OwnedFd::from(report.try_clone()?);
                command.args(words).stdin(listening).stdout(speaking);
                command.fd_mappings(vec![FdMapping { parent_fd, child_fd: REPORT_DESCRIPTOR }])?;
                Ok(())
            })?;
        Ok(Self { program, process, report, meter, event: None })
    }

    fn finish(mut self) -> Result<Run> {
        let event = self.event.unwrap_or(Wakeup::Silence);
        let mut ended = Ended::new(event, &mut self.process, &self.meter);
        std::io::Seek::rewind(&mut self.report)?;
        ended.records = Records::parse(&std::io::read_to_string(self.report).unwrap_or_default());
        ended.answer = Some(String::new());
        Ok(Run::of(ended, self.program, Way::Plain))
    }
}

struct Table<'a> {
    /// The solution, then the interactor.
    parties: [Party<'a>; 2],
    said: Vec<(Side, Vec<u8>)>,
    bytes: usize,
    first_end: Option<(Side, Instant)>,
    looks_at_standstill: u32,
}

/// Runs `interactor INPUT LOG` against the solution, whose run is returned.
pub(super) fn hold(
    solution: &Program,
    interactor: &Program,
    input: &str,
    limit: Duration,
) -> Result<Run> {
    let mut case = interactor.temporary_file()?;
    let log = interactor.temporary_file()?;
    case.write_all(input.as_bytes())?;
    let parties =
        [Party::start(solution, &[])?, Party::start(interactor, &[case.path(), log.path()])?];
    let mut table =
        Table { parties, said: Vec::new(), bytes: 0, first_end: None, looks_at_standstill: 0 };
    let mut last_watched = Instant::now();
    while !table.is_over(limit) {
        table.relay()?;
        if last_watched.elapsed() >= WATCH_INTERVAL {
            table.watch();
            last_watched = Instant::now();
        }
    }
    table.conclude()
}

impl Table<'_> {
    fn relay(&mut self) -> Result<()> {
        let [solution, interactor] = &self.parties;
        Process::await_any(&[&solution.process, &interactor.process], WATCH_INTERVAL)?;
        for side in [Side::Solution, Side::Interactor] {
            let [solution, interactor] = &mut self.parties;
            let (speaker, listener) = if side == Side::Solution {
                (solution, interactor)
            } else {
                (interactor, solution)
            };
            // Asked first, so that all that it said before its end is heard below.
            let status = speaker.process.exit_status().filter(|_| speaker.event.is_none());
            let bytes = speaker.process.take_bytes();
            listener.process.send(&bytes);
            if let Some(status) = status.filter(|_| bytes.is_empty()) {
                speaker.event = Some(Wakeup::Ended(status));
                self.first_end.get_or_insert((side, Instant::now()));
            }
            if speaker.event.is_some() {
                listener.process.close_input_when_sent();
            }
            self.note(side, bytes);
        }
        Ok(())
    }

    fn note(&mut self, side: Side, bytes: Vec<u8>) {
        if bytes.is_empty() {
            return;
        }
        self.looks_at_standstill = 0;
        self.bytes += bytes.len();
        match self.said.last_mut() {
            _ if self.bytes - bytes.len() > MOST_KEPT_BYTES => {}
            Some((last, earlier)) if *last == side => earlier.extend(bytes),
            _ => self.said.push((side, bytes)),
        }
    }

    fn watch(&mut self) {
        for party in self.parties.iter_mut().filter(|party| party.event.is_none()) {
            if party.process.is_over_memory(&mut party.meter) {
                party.event = Some(Wakeup::TooMuchMemory);
            }
        }
        let are_both_waiting = self.parties.iter().all(|party| party.meter.is_reading_a_pipe());
        self.looks_at_standstill = if are_both_waiting { self.looks_at_standstill + 1 } else { 0 };
    }

    fn is_over(&mut self, limit: Duration) -> bool {
        let [solution, interactor] = &mut self.parties;
        if self.bytes > MOST_BYTES {
            solution.event = Some(Wakeup::TooMuchOutput);
        }
        let since_first_end = self.first_end.map(|(_, when)| when.elapsed()).unwrap_or_default();
        match (&solution.event, &interactor.event) {
            (Some(Wakeup::Ended(_)), None) => since_first_end > VERDICT_TIME,
            (Some(_), _) | (_, Some(Wakeup::TooMuchMemory)) => true,
            (None, Some(Wakeup::Ended(status))) if !status.success() => {
                since_first_end > PARTING_TIME
            }
            (None, _) => {
                solution.meter.own_time() >= limit
                    || self.looks_at_standstill >= LOOKS_AT_A_STANDSTILL
            }
        }
    }

    fn conclude(self) -> Result<Run> {
        let [solution, interactor] = self.parties;
        let is_idle = |party: &Party| party.event.is_none() && party.meter.was_mostly_idle();
        let is_standstill = self.looks_at_standstill >= LOOKS_AT_A_STANDSTILL;
        let is_interactor_late = !is_standstill
            && interactor.event.is_none()
            && is_idle(&solution)
            && (solution.meter.is_reading_a_pipe() && !interactor.meter.is_reading_a_pipe()
                || !is_idle(&interactor));
        let lines = self.said.into_iter().flat_map(|(side, bytes)| {
            Vec::from_iter(as_text(bytes).lines().map(|line| (side, line.to_owned())))
        });
        let (mut run, interactor) = (solution.finish()?, interactor.finish()?);
        let has_timed_out = run.end == End::OutOfTime;
        run.dialogue = Some(Box::new(Dialogue {
            lines: lines.collect(),
            interactor,
            first_to_end: self.first_end.map(|(side, _)| side),
            is_standstill,
            is_interactor_late: has_timed_out && is_interactor_late,
        }));
        Ok(run)
    }
}
