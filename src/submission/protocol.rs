//! What replies mean. `docs/architecture.md` lists those of a driver.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use anyhow::{Result, bail};
use nix::sys::signal::Signal;

use super::Rules;
use super::capture::Capture;
use super::session::Event;
use crate::engine::Verdict;
use crate::puzzles::kit::Failure;
use crate::puzzles::kit::{Answer, AnswerKind};

const LONGEST_VALUE: usize = 200;

#[derive(PartialEq, Eq)]
pub(super) enum Protocol {
    /// A line is an answer.
    Command,
    /// A line is a keyword and its details. `copy` is our name for the user's file, `name` theirs.
    Driver { copy: &'static str, name: String },
}

impl Protocol {
    /// The text with the user's name for their file in place of ours.
    pub fn renamed(&self, text: &str) -> String {
        match self {
            Self::Driver { copy, name } => super::source::renamed(text, copy, name),
            Self::Command => text.to_owned(),
        }
    }

    /// Explains why a driver could not load its solution.
    pub fn expect_ready(&self, event: Event, output: &Capture, rules: Rules) -> Result<()> {
        let Self::Driver { name, .. } = self else { return Ok(()) };
        let cause = match &event {
            Event::Line(line) if line == "ready" => return Ok(()),
            Event::Line(line) if line.starts_with("error ") => {
                bail!("{}", self.located(&line["error ".len()..], true))
            }
            _ => self
                .read_reply(event, output, AnswerKind::Integer, rules)
                .map_or_else(|failure| failure.detail, |_| "an answer".to_owned()),
        };
        bail!(
            "{name} did not get as far as calling `solution`: {cause}\n{}",
            self.renamed(&output.text())
        )
    }

    pub fn read_reply(
        &self,
        event: Event,
        output: &Capture,
        kind: AnswerKind,
        rules: Rules,
    ) -> Result<Answer, Failure> {
        let out_of_memory = || {
            Failure::new(Verdict::OutOfMemory, format!("needed more than {} MB", rules.memory_mb))
        };
        let line = match event {
            Event::Line(line) => line,
            Event::Silence => {
                return Err(Failure::new(
                    Verdict::Timeout,
                    format!("no answer within {} s", rules.timeout.as_secs_f64()),
                ));
            }
            Event::TooMuchMemory => return Err(out_of_memory()),
            Event::Ended(status) if !status.success() && output.mentions_lack_of_memory() => {
                return Err(out_of_memory());
            }
            Event::Ended(status) => return Err(death(status)),
        };
        if *self == Self::Command {
            return answer(&line, kind);
        }
        let unexpected =
            || Failure::new(Verdict::Crash, format!("its driver said {:?}", shortened(&line)));
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("answer", value) => answer(value, kind),
            ("crash", details) => Err(Failure {
                origin: details.split(':').next().unwrap_or_default().to_owned(),
                ..Failure::new(Verdict::Crash, self.located(details, false))
            }),
            ("memory", _) => Err(out_of_memory()),
            ("status", raw) => {
                Err(raw.parse().ok().map(ExitStatus::from_raw).map_or_else(unexpected, death))
            }
            _ => Err(unexpected()),
        }
    }

    /// Turns `LINE TEXT` into `file:LINE: TEXT`. Line 0 is an unknown one.
    fn located(&self, details: &str, always_names_file: bool) -> String {
        let (line, text) = details.split_once(' ').unwrap_or(("0", details));
        match self {
            Self::Driver { name, .. } if line != "0" => {
                format!("{name}:{line}: {}", self.renamed(text))
            }
            Self::Driver { name, .. } if always_names_file => {
                format!("{name}: {}", self.renamed(text))
            }
            _ => text.to_owned(),
        }
    }
}

fn answer(value: &str, kind: AnswerKind) -> Result<Answer, Failure> {
    let wrong_type = format!("which is not {}", kind.describe());
    match Answer::parse(value) {
        Some(answer) if answer.kind() == kind => Ok(answer),
        Some(answer) => Err(Failure::wrong(answer, format!("It returned {answer}, {wrong_type}."))),
        None if matches!(value, "inf" | "Infinity") => {
            Err(Failure::new(Verdict::WrongAnswer, Answer::INFINITY))
        }
        None => {
            Err(Failure::new(Verdict::WrongAnswer, format!("{}, {wrong_type}", shortened(value))))
        }
    }
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_VALUE) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

fn death(status: ExitStatus) -> Failure {
    let detail = match status.signal().map(Signal::try_from) {
        Some(Ok(signal @ (Signal::SIGSEGV | Signal::SIGBUS))) => {
            format!("killed by {signal}: an index out of range, or recursion too deep")
        }
        Some(Ok(signal @ Signal::SIGFPE)) => format!("killed by {signal}: a division by zero"),
        Some(Ok(signal @ Signal::SIGABRT)) => {
            format!("killed by {signal}: a failed assertion, or damaged memory")
        }
        Some(Ok(signal)) => format!("killed by {signal}"),
        _ => match status.code() {
            Some(code) => format!("exited with status {code} instead of answering"),
            None => format!("ended by {status}"),
        },
    };
    Failure::new(Verdict::Crash, detail)
}
