//! Whether an answer is right: by a built-in `matching` with the expected one, or by a user's
//! checker, which is a Python function or a program that follows testlib's protocol.

mod matching;
mod values;

use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;
pub use matching::{Difference, Matching, Spacing, has_same_layout, shows_spacing};
use serde_json::Value;

use super::Content;
use super::content::value_of;
use super::helper::{Helper, HelperRole, Workshop, cause, citing, message};
use crate::engine::Stopped;
use crate::runner::{Call, Callee, Crash, End, Request, Run, Source, Way};

/// An answer that equals the reference's goes to the checker only this often, to see that it works.
const TRIALS: u64 = 16;
/// testlib's statuses for a wrong answer, an unreadable one, output after the end, partial points,
/// and an end that came too soon.
const REJECTIONS: [i32; 5] = [1, 2, 4, 7, 8];

pub struct Checker {
    pub helper: Helper,
    is_function: bool,
    trials: AtomicU64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    Accepted,
    Rejected,
    /// The checker itself is at fault, or the reference.
    Broken,
}

/// What a checker is asked.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub case: &'a Content,
    pub actual: &'a str,
    pub expected: Option<&'a str>,
}

/// What a run means under testlib's protocol.
pub fn ruling_of(run: &Run) -> Ruling {
    match run.end {
        End::Answer(_) => Ruling::Accepted,
        End::Crash(Crash::Exited(status)) if REJECTIONS.contains(&status) => Ruling::Rejected,
        _ => Ruling::Broken,
    }
}

impl Checker {
    pub fn start(source: &Source, workshop: &Workshop) -> Result<Self> {
        let is_function = source.is_python() && !source.code.contains("argv");
        let mut source = source.clone();
        let call = match is_function {
            true => {
                source.choose_entry(Some("check"))?;
                Call::Function(Callee { name: "check", are_lists: &[false; 3] })
            }
            false => Call::Helper,
        };
        Ok(Self {
            helper: workshop.build(HelperRole::Checker, &source, call)?,
            is_function,
            trials: AtomicU64::new(0),
        })
    }

    /// Whether it should see even an answer that is known to be right.
    pub fn needs_a_trial(&self) -> bool {
        self.trials.fetch_add(1, Relaxed) < TRIALS
    }

    /// Why the answer is wrong, if it is. The checker is believed only if it accepts the reference's.
    pub fn objection(&self, claim: Claim, way: Way) -> Result<Option<String>, Stopped> {
        let (name, run) = (self.helper.name(), self.ask(claim, way)?);
        let objection = match (self.ruling(&run), &run.end) {
            (Ruling::Accepted, _) => return Ok(None),
            (Ruling::Rejected, _) => match self.reason(&run) {
                reason if reason.is_empty() => tr!("{name} rejects it.", name),
                reason => tr!("{name} rejects it: {reason}", name, reason),
            },
            (Ruling::Broken, End::Crash(Crash::Thrown(_))) if claim.expected.is_some() => {
                tr!("{name} cannot read it: {}", cause(&self.helper.program, &run), name)
            }
            (Ruling::Broken, _) => return Err(self.helper.blame(&run, Some(claim.case))),
        };
        let Some(expected) = claim.expected else { return Ok(Some(objection)) };
        let run = self.ask(Claim { actual: expected, ..claim }, way)?;
        match self.ruling(&run) {
            Ruling::Accepted => Ok(Some(objection)),
            Ruling::Rejected => {
                let text = tr!(
                    "the checker {name} rejects the reference's own answer, so one of them is wrong",
                    name
                );
                Err(Stopped(
                    format!("{text}\n{}", self.reason(&run)).trim_end().to_owned()
                        + &citing(claim.case),
                ))
            }
            Ruling::Broken => Err(self.helper.blame(&run, Some(claim.case))),
        }
    }

    fn ruling(&self, run: &Run) -> Ruling {
        match &run.end {
            _ if run.has_failed_an_assertion() && self.is_function => Ruling::Rejected,
            End::Answer(answer) if self.is_function => match returned(answer) {
                Some((true, _)) => Ruling::Accepted,
                Some((false, _)) => Ruling::Rejected,
                None => Ruling::Broken,
            },
            _ if self.is_function => Ruling::Broken,
            _ => ruling_of(run),
        }
    }

    fn reason(&self, run: &Run) -> String {
        match &run.end {
            End::Answer(answer) => returned(answer).map(|(_, reason)| reason).unwrap_or_default(),
            _ => message(run)
                .trim_start_matches("AssertionError")
                .trim_start_matches(": ")
                .to_owned(),
        }
    }

    fn ask(&self, claim: Claim, way: Way) -> Result<Run> {
        let time = self.helper.program.allowance.time;
        let is_sound = |run: &Run| self.ruling(run) != Ruling::Broken || self.is_function;
        if self.is_function {
            return self.helper.run_fairly(
                Request::Arguments(&arguments(claim)),
                way,
                time,
                is_sound,
            );
        }
        let input = claim.case.to_file();
        let mut files = Vec::new();
        for text in [&input, claim.actual, claim.expected.unwrap_or_default()] {
            let mut file = self.helper.program.temporary_file()?;
            file.write_all(text.as_bytes())?;
            files.push(file);
        }
        let paths =
            Vec::from_iter(files.iter().map(|file| file.path().to_string_lossy().into_owned()));
        self.helper.run_fairly(Request::Words(&paths), way, time, is_sound)
    }
}

/// Whether `check` accepts, and its reason. It returns a boolean, a reason to reject, or both.
fn returned(answer: &str) -> Option<(bool, String)> {
    let truth =
        |value: &Value| value.as_bool().or(value.as_u64().filter(|it| *it < 2).map(|it| it == 1));
    match value_of(answer) {
        Value::String(reason) if !reason.is_empty() => Some((false, reason)),
        Value::Array(pair) if pair.len() == 2 => {
            Some((truth(&pair[0])?, pair[1].as_str()?.to_owned()))
        }
        single => Some((truth(&single)?, String::new())),
    }
}

/// The arguments of `check(case, actual, expected)`.
fn arguments(Claim { case, actual, expected }: Claim) -> String {
    let json = |text: &str| match case {
        Content::Text(_) => Value::from(text).to_string(),
        Content::Arguments(_) => value_of(text).to_string(),
    };
    format!(
        "[{},{},{}]",
        json(case.as_str()),
        json(actual),
        expected.map_or("null".to_owned(), json)
    )
}
