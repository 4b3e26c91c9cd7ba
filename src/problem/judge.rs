//! Holds a solution to a reference, a checker, or only to its limits.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use serde_json::Value;

use super::answers::Equality;
use super::input::{Origin, spaced};
use super::{Case, Checker, Content, Reference};
use crate::engine::{Failure, Judge, Outcome, Stopped};
use crate::program::lock;
use crate::report::shortened;
use crate::solution::{Solution, Trial};

/// An answer that is longer than this gets its first difference pointed out.
const LONG_ANSWER: usize = 24;
/// Different cases are counted up to this many.
const ENOUGH_VARIETY: usize = 1_000;

pub struct Problem {
    pub solution: Solution,
    pub reference: Option<Reference>,
    checker: Option<Checker>,
    equality: Equality,
    variety: Mutex<(HashSet<u64>, RandomState)>,
    /// The largest size that the solution has run on.
    largest: AtomicU64,
}

impl Problem {
    pub fn new(
        solution: Solution,
        reference: Option<Reference>,
        checker: Option<Checker>,
        tolerance: Option<f64>,
    ) -> Self {
        let mut sources =
            solution.source().into_iter().chain(reference.iter().flat_map(|it| &it.program.source));
        let equality =
            Equality { tolerance, converts: sources.any(|source| source.language.is_native) };
        Self {
            solution,
            reference,
            checker,
            equality,
            variety: Mutex::default(),
            largest: AtomicU64::new(0),
        }
    }

    pub fn compares_answers(&self) -> bool {
        self.reference.is_some() || self.checker.is_some()
    }

    /// How many different cases have run, up to a thousand, and the size of the largest.
    pub fn coverage(&self) -> (usize, u64) {
        (lock(&self.variety).0.len(), self.largest.load(Relaxed))
    }

    pub fn trial(case: &Case) -> Trial<'_> {
        let input = &case.made.input;
        Trial {
            request: input.content.request(),
            size: case.made.size,
            is_special: input.origin != Origin::Drawn,
        }
    }

    fn outcome(&self, case: &Case, matters: bool) -> Result<Outcome<Value>, Stopped> {
        let (input, trial) = (&case.made.input, Self::trial(case));
        let (start, expected) = (Instant::now(), self.expected(case, matters)?);
        let expecting = start.elapsed();
        let appraise = |answer: &str| -> Result<Outcome<Value>, Stopped> {
            if expected.is_none() && self.reference.is_some() {
                return Ok(Outcome::Skipped);
            }
            let actual = value_of(answer, &input.content);
            Ok(match self.objection(&input.content, &actual, expected.as_ref())? {
                Some(detail) => Outcome::Failed(Failure::wrong(actual, detail)),
                None => Outcome::Agreed { with_reference: expected.is_some() },
            })
        };
        let (mut outcome, time) = self.solution.judge(trial, &appraise)?;
        let _ = input.time.set(time);
        self.largest.fetch_max(trial.size as u64, Relaxed);
        let (seen, hasher) = &mut *lock(&self.variety);
        seen.extend((seen.len() < ENOUGH_VARIETY).then(|| hasher.hash_one(&input.content)));
        if let Outcome::Failed(failure) = &mut outcome {
            failure.expected = expected;
            self.reference.iter().for_each(|reference| reference.note_failing(expecting));
        }
        Ok(outcome)
    }

    /// A sample test's stated answer is tried on the reference, before that may blame the solution.
    fn expected(&self, case: &Case, matters: bool) -> Result<Option<Value>, Stopped> {
        let super::Input { content, origin, .. } = &case.made.input;
        let reference = self
            .reference
            .as_ref()
            .filter(|_| matters || *origin != Origin::Shaped { is_compared: false });
        let answer = reference
            .map(|reference| reference.answer(content, case.made.size, matters))
            .transpose()?
            .flatten();
        let answer = answer.map(|answer| value_of(&answer, content));
        let Origin::Given { name, answer: Some(stated) } = origin else { return Ok(answer) };
        let stated = value_of(stated, content);
        if let (Some(answer), Some(reference)) = (&answer, reference)
            && self.objection(content, answer, Some(&stated))?.is_some()
        {
            let [answer, stated] =
                [answer, &stated].map(|value| shortened(&shown(value, content), 200));
            let reference = &reference.program.name;
            return Err(Stopped(tr!(
                "the reference {reference} is wrong on the sample {name}: it gives\n{answer}\nand the sample has\n{stated}",
                reference,
                name,
                answer,
                stated
            )));
        }
        Ok(Some(stated))
    }

    /// What is wrong with the answer, if anything. It is empty if the two answers say it all.
    fn objection(
        &self,
        case: &Content,
        actual: &Value,
        expected: Option<&Value>,
    ) -> Result<Option<String>, Stopped> {
        let difference = expected.and_then(|expected| match (case, expected, actual) {
            (Content::Text(_), Value::String(expected), Value::String(actual)) => {
                self.equality.between_texts(expected, actual)
            }
            _ => self.equality.between_values(expected, actual),
        });
        let is_known_right = expected.is_some() && difference.is_none();
        match &self.checker {
            Some(checker) if !is_known_right || checker.needs_a_trial() => {
                checker.objection(case, actual, expected)
            }
            _ => Ok(difference.map(|place| {
                let is_long = expected
                    .into_iter()
                    .chain([actual])
                    .any(|value| shown(value, case).len() > LONG_ANSWER);
                if is_long || place.contains("--tolerance") {
                    tr!("They first differ at {place}", place)
                } else {
                    String::new()
                }
            })),
        }
    }
}

impl Judge<Case> for Problem {
    type Answer = Value;

    fn judge(&self, case: &Case) -> Result<Outcome<Value>, Stopped> {
        self.outcome(case, false)
    }

    fn judge_closely(&self, case: &Case) -> Result<Outcome<Value>, Stopped> {
        self.outcome(case, true)
    }
}

/// A function's answer comes as JSON, and a program's stays text.
fn value_of(answer: &str, case: &Content) -> Value {
    match case {
        Content::Arguments(_) => {
            answer.parse().unwrap_or_else(|_| serde_json::json!({ "other": answer }))
        }
        Content::Text(_) => answer.into(),
    }
}

pub(super) fn shown(answer: &Value, case: &Content) -> String {
    match (answer, case) {
        (Value::String(text), Content::Text(_)) if text.trim().is_empty() => {
            "(no output)".to_owned()
        }
        (Value::String(text), Content::Text(_)) => text.trim_end().to_owned(),
        _ => spaced(answer),
    }
}
