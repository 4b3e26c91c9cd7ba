//! The ways in which a checker or an interactor gives its verdict.

use serde_json::Value;

use super::content::value_of;
use super::helper::message;
use crate::runner::{Crash, End, Run};

/// testlib's statuses for a wrong answer, an unreadable one, output after the end, and an end that
/// came too soon.
const TESTLIB_REJECTS: [i32; 4] = [1, 2, 4, 8];
const TESTLIB_POINTS: i32 = 7;
pub const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;
/// No answer can cause these exceptions.
const OWN_FAULTS: [&str; 3] = ["NameError", "ImportError", "ReferenceError"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    /// Python's `check(case, actual, expected)`.
    Function,
    Testlib,
    Kattis,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ruling {
    Accepted,
    /// With so many points. More are better.
    Scored(f64),
    Rejected,
    /// An exception that is no `assert`. It may come of the answer, or be the helper's own fault.
    Raised,
    /// It gave no verdict.
    Broken,
}

impl Protocol {
    pub fn ruling(self, run: &Run) -> Ruling {
        let number = |text: &str| text.split_whitespace().next()?.parse().ok();
        let line_after =
            |start: &str| run.output.lines().rev().find_map(|it| it.strip_prefix(start));
        match (self, run.status, &run.end) {
            (Self::Kattis, Some(KATTIS_ACCEPTS), _) => {
                let score = run.written.get("score.txt").and_then(|text| number(text));
                score.map_or(Ruling::Accepted, Ruling::Scored)
            }
            (Self::Kattis, Some(KATTIS_REJECTS), _) => Ruling::Rejected,
            (_, _, End::Crash(Crash::Thrown(_))) if run.has_failed_an_assertion => Ruling::Rejected,
            (_, _, End::Crash(Crash::Thrown(text))) => {
                match OWN_FAULTS.iter().any(|it| text.starts_with(it)) {
                    true => Ruling::Broken,
                    false => Ruling::Raised,
                }
            }
            (Self::Function, _, End::Answer(answer)) => match returned(answer) {
                Some((true, _)) => Ruling::Accepted,
                Some((false, _)) => Ruling::Rejected,
                None => Ruling::Broken,
            },
            // The status of `_pc(n)` is n, which may be that of any other verdict.
            (Self::Testlib, Some(_), _) if line_after("partially correct (").is_some() => {
                Ruling::Rejected
            }
            (Self::Testlib, _, End::Answer(_)) => Ruling::Accepted,
            (Self::Testlib, Some(TESTLIB_POINTS), _) => line_after("points ")
                .map_or(Ruling::Rejected, |it| number(it).map_or(Ruling::Broken, Ruling::Scored)),
            (Self::Testlib, Some(status), _) if TESTLIB_REJECTS.contains(&status) => {
                Ruling::Rejected
            }
            _ => Ruling::Broken,
        }
    }

    /// What the helper says for its verdict. It may be empty.
    pub fn reason(self, run: &Run) -> String {
        let feedback =
            ["judgemessage.txt", "teammessage.txt"].iter().find_map(|it| run.written.get(*it));
        match (&run.end, feedback) {
            (End::Answer(answer), _) if self == Self::Function => {
                returned(answer).map(|(_, reason)| reason).unwrap_or_default()
            }
            (_, Some(feedback)) => super::helper::last_line(feedback),
            _ => message(run)
                .trim_start_matches("AssertionError")
                .trim_start_matches(": ")
                .to_owned(),
        }
    }

    /// The sentence for a rejection by the helper of this name.
    pub fn rejection(self, name: &str, run: &Run) -> String {
        match self.reason(run) {
            reason if reason.is_empty() => tr!("{name} rejects it.", name),
            reason => tr!("{name} rejects it: {reason}", name, reason),
        }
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
