//! A command that reads one request a line, and prints one answer a line. It is its own driver.

use std::process::ExitStatus;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use anyhow::Result;

use super::process::{Ends, Process, Wakeup};
use super::session::Ended;
use super::usage::UsageWatch;
use super::{End, Program, Run, Way};
use crate::engine::lock;

/// A command that has never answered is suspected, after this long, of waiting for more input.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct LineCommand {
    /// Whether it answers only when its input ends. Its first answer tells.
    buffers: OnceLock<bool>,
    idle: Mutex<Vec<Process>>,
}

impl LineCommand {
    pub fn buffers(&self) -> bool {
        self.buffers.get() == Some(&true)
    }

    pub fn run(&self, program: &Program, line: &str, way: Way, time: Duration) -> Result<Run> {
        let may_reuse = way == Way::Quick && program.has_driver();
        if let Some(used) = may_reuse.then(|| lock(&self.idle).pop()).flatten() {
            let run = Run::of(self.ask(program, used, line, time)?, program, Way::Quick);
            // A command may well exit after each answer.
            if !matches!(run.end, End::Crash(_)) {
                return Ok(run);
            }
        }
        let fresh = Process::start(&program.plain, |command, Ends { listening, speaking, .. }| {
            command.stdin(listening).stdout(speaking);
            Ok(())
        })?;
        Ok(Run::of(self.ask(program, fresh, line, time)?, program, Way::Plain))
    }

    fn ask(
        &self,
        program: &Program,
        mut process: Process,
        line: &str,
        time: Duration,
    ) -> Result<Ended> {
        let mut meter = UsageWatch::start();
        process.send(format!("{line}\n").as_bytes());
        if !program.has_driver() {
            process.close_input();
        }
        let event = match self.buffers.get() {
            None => self.first_answer(&mut process, &mut meter, time)?,
            Some(_) => process.listen(&mut meter, time, || false)?,
        };
        if self.buffers() {
            program.drop_driver();
        }
        let mut ended = Ended::new(event, &mut process, &meter);
        if let Wakeup::Line(answer) = &ended.event {
            (ended.status, ended.answer) = (Some(ExitStatus::default()), Some(answer.clone()));
            if process.is_tidy() {
                lock(&self.idle).push(process);
            }
        }
        Ok(ended)
    }

    /// A command that buffers its output answers as soon as its input ends, and no sooner.
    fn first_answer(
        &self,
        process: &mut Process,
        meter: &mut UsageWatch,
        time: Duration,
    ) -> Result<Wakeup> {
        let patience = PATIENCE.min(time.mul_f64(0.8));
        let mut event = process.listen(meter, patience, || false)?;
        let mut buffers = false;
        if event == Wakeup::Silence {
            process.close_input();
            event = process.listen(meter, patience.mul_f64(1.25), || false)?;
            buffers = event != Wakeup::Silence;
        }
        if event == Wakeup::Silence {
            event = process.listen(meter, time, || false)?;
        }
        if let Wakeup::Line(_) = event {
            let _ = self.buffers.set(buffers);
        }
        Ok(event)
    }
}
