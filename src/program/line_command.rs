//! A command that reads one request a line, and prints one answer a line.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use super::capture::mentions_lack_of_memory;
use super::process::{Ends, Event, Launch, Process};
use super::reply::{Records, death, is_error_status};
use super::usage::Meter;
use super::{Allowance, End, Reply, lock};

/// A command that has never answered is suspected, after this long, of waiting for more input.
const PATIENCE: Duration = Duration::from_secs(2);

/// What has been learned about how a command takes its cases.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Habit {
    Unknown,
    /// It answers each line as it comes.
    Streams,
    /// It needs a process for each case, as the next one does.
    KeepsState,
    Buffers,
}

pub struct LineCommand {
    launch: Launch,
    habit: Mutex<Habit>,
    idle: Mutex<Vec<Process>>,
}

impl LineCommand {
    pub fn new(text: &str, allowance: Allowance) -> Result<Self> {
        let launch = Launch::of_command(text, allowance)?;
        Ok(Self { launch, habit: Mutex::new(Habit::Unknown), idle: Mutex::default() })
    }

    /// Why each case gets a process of its own, if it does.
    pub fn slowness(&self) -> Option<String> {
        match *lock(&self.habit) {
            Habit::KeepsState => Some(tr!("carries state from one case to the next")),
            Habit::Buffers => Some(tr!("does not flush each answer before it reads on")),
            Habit::Unknown | Habit::Streams => None,
        }
    }

    /// A command may carry anything over from case to case. So a reply that `is_welcome` turns down
    /// counts only if a fresh process gives it.
    pub fn run(
        &self,
        line: &str,
        time: Duration,
        is_welcome: &dyn Fn(&Reply) -> bool,
    ) -> Result<Reply> {
        let used = lock(&self.idle).pop().filter(|_| self.slowness().is_none());
        let first = match used.map(|process| self.ask(process, line, time, is_welcome)) {
            Some((reply, true)) => return Ok(reply),
            Some((reply, _)) if reply.end == End::OutOfTime => return Ok(reply),
            first => first,
        };
        let (fresh, is_good) = self.ask(self.start()?, line, time, is_welcome);
        if is_good && first.is_some_and(|(first, _)| matches!(first.end, End::Answer(_))) {
            *lock(&self.habit) = Habit::KeepsState;
        }
        Ok(fresh)
    }

    fn start(&self) -> Result<Process> {
        Process::start(&self.launch, |command, Ends { listening, speaking, .. }| {
            command.stdin(listening).stdout(speaking);
            Ok(())
        })
    }

    fn ask(
        &self,
        mut process: Process,
        line: &str,
        time: Duration,
        is_welcome: &dyn Fn(&Reply) -> bool,
    ) -> (Reply, bool) {
        let (habit, mut meter) = (*lock(&self.habit), Meter::start());
        process.send(format!("{line}\n").as_bytes());
        if matches!(habit, Habit::KeepsState | Habit::Buffers) {
            process.close_input();
        }
        let event = match habit {
            Habit::Unknown => self.learn_habit(&mut process, &mut meter, time),
            _ => process.listen(&mut meter, time, || false),
        };
        let time = meter.own_time();
        if event == Event::Silence {
            process.interrupt();
        }
        let output = process.take_output();
        let has_error_status = matches!(event, Event::Ended(status) if is_error_status(status));
        let end = match event {
            Event::Line(line) => End::Answer(line),
            Event::Silence => End::OutOfTime,
            Event::TooMuchMemory => End::OutOfMemory,
            Event::TooMuchOutput => End::TooMuchOutput,
            Event::Ended(status) if !status.success() && mentions_lack_of_memory(&output) => {
                End::OutOfMemory
            }
            Event::Ended(status) => End::Crash(death(status)),
        };
        let (frames, peak_mb, records) = (Vec::new(), meter.peak_mb, Records::default());
        let reply = Reply {
            end,
            frames,
            output,
            time,
            peak_mb,
            needed_ample_stack: false,
            has_error_status,
            records,
        };
        let is_good = is_welcome(&reply);
        if is_good && process.is_tidy() {
            lock(&self.idle).push(process);
        }
        (reply, is_good)
    }

    /// A command that buffers its output answers as soon as its input ends, and no sooner.
    fn learn_habit(&self, process: &mut Process, meter: &mut Meter, time: Duration) -> Event {
        let patience = PATIENCE.min(time.mul_f64(0.8));
        let (mut event, mut habit) = (process.listen(meter, patience, || false), Habit::Streams);
        if event == Event::Silence {
            process.close_input();
            event = process.listen(meter, patience.mul_f64(1.25), || false);
            match event {
                Event::Silence => event = process.listen(meter, time, || false),
                _ => habit = Habit::Buffers,
            }
        }
        let mut known = lock(&self.habit);
        if *known == Habit::Unknown && matches!(event, Event::Line(_)) {
            *known = habit;
        }
        event
    }
}
