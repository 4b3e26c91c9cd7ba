//! A command that reads one request a line, and prints one answer a line.
//!
//! The quick way keeps its process from case to case. The plain way starts a fresh one.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use super::capture::mentions_lack_of_memory;
use super::process::{Ends, Launch, Process, Wakeup};
use super::usage::UsageWatch;
use super::{Allowance, Crash, End, Run, Way, lock};

/// A command that has never answered is suspected, after this long, of waiting for more input.
const PATIENCE: Duration = Duration::from_secs(2);

/// Why a command needs a process for each case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slowness {
    KeepsState,
    Buffers,
}

/// What has been learned about how a command takes its cases.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    Unknown,
    /// It answers each line as it comes.
    Streams,
    Slow(Slowness),
}

pub struct LineCommand {
    launch: Launch,
    manner: Mutex<Manner>,
    idle: Mutex<Vec<Process>>,
}

impl LineCommand {
    pub fn new(text: &str, allowance: Allowance) -> Result<Self> {
        let launch = Launch::of_command(text, allowance)?;
        Ok(Self { launch, manner: Mutex::new(Manner::Unknown), idle: Mutex::default() })
    }

    pub fn slowness(&self) -> Option<Slowness> {
        if let Manner::Slow(slowness) = *lock(&self.manner) { Some(slowness) } else { None }
    }

    /// From now on, each case gets a fresh process.
    pub fn distrust_state(&self) {
        *lock(&self.manner) = Manner::Slow(Slowness::KeepsState);
    }

    pub fn run(&self, line: &str, way: Way, time: Duration) -> Result<Run> {
        let may_reuse = way == Way::Quick && self.slowness().is_none();
        if let Some(used) = may_reuse.then(|| lock(&self.idle).pop()).flatten() {
            let run = self.ask(used, line, Way::Quick, time)?;
            // A command may well exit after each answer.
            if !matches!(run.end, End::Crash(_)) {
                return Ok(run);
            }
        }
        let fresh = Process::start(&self.launch, |command, Ends { listening, speaking, .. }| {
            command.stdin(listening).stdout(speaking);
            Ok(())
        })?;
        self.ask(fresh, line, Way::Plain, time)
    }

    fn ask(&self, mut process: Process, line: &str, way: Way, time: Duration) -> Result<Run> {
        let (manner, mut meter) = (*lock(&self.manner), UsageWatch::start());
        process.send(format!("{line}\n").as_bytes());
        if let Manner::Slow(_) = manner {
            process.close_input();
        }
        let event = match manner {
            Manner::Unknown => self.learn_manner(&mut process, &mut meter, time)?,
            _ => process.listen(&mut meter, time, || false)?,
        };
        let time = meter.own_time();
        if event == Wakeup::Silence {
            process.interrupt();
        }
        let output = process.take_output();
        let status = if let Wakeup::Ended(status) = event { status.code() } else { None };
        let end = match event {
            Wakeup::Line(line) => End::Answer(line),
            Wakeup::Silence => End::OutOfTime,
            Wakeup::TooMuchMemory => End::OutOfMemory,
            Wakeup::TooMuchOutput => End::TooMuchOutput,
            Wakeup::Ended(status) if !status.success() && mentions_lack_of_memory(&output) => {
                End::OutOfMemory
            }
            Wakeup::Ended(status) => End::Crash(Crash::of(status)),
        };
        if matches!(end, End::Answer(_)) && process.is_tidy() {
            lock(&self.idle).push(process);
        }
        Ok(Run { status, output, peak_mb: meter.peak_mb, ..Run::new(end, way, time) })
    }

    /// A command that buffers its output answers as soon as its input ends, and no sooner.
    fn learn_manner(
        &self,
        process: &mut Process,
        meter: &mut UsageWatch,
        time: Duration,
    ) -> Result<Wakeup> {
        let patience = PATIENCE.min(time.mul_f64(0.8));
        let mut event = process.listen(meter, patience, || false)?;
        let mut manner = Manner::Streams;
        if event == Wakeup::Silence {
            process.close_input();
            event = process.listen(meter, patience.mul_f64(1.25), || false)?;
            match event {
                Wakeup::Silence => event = process.listen(meter, time, || false)?,
                _ => manner = Manner::Slow(Slowness::Buffers),
            }
        }
        let mut known = lock(&self.manner);
        if *known == Manner::Unknown && matches!(event, Wakeup::Line(_)) {
            *known = manner;
        }
        Ok(event)
    }
}
