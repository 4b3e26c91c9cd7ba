//! A user's checker, for a problem with several right answers.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::Content;
use super::helper::{Role, ample, blame, cause, citing};
use crate::engine::Stopped;
use crate::program::{
    Allowance, Call, End, Program, Purpose, Reply, Request, Source, beside_others,
};

/// An answer that equals the reference's goes to the checker only this often, to see that it works.
const TRIALS: u64 = 16;

pub struct Checker {
    program: Program,
    trials: AtomicU64,
}

impl Checker {
    pub fn start(source: &Source, allowance: Allowance) -> Result<Self> {
        ensure!(source.is_python(), tr!("the checker {} must be a Python file", source.name));
        let call = Call::Function { name: "check", sample: &[const { Value::Null }; 3] };
        let program = Program::build(source, call, ample(allowance), Purpose::Trusted)?;
        Ok(Self { program, trials: AtomicU64::new(0) })
    }

    /// Whether it should see even an answer that is known to be right.
    pub(super) fn needs_a_trial(&self) -> bool {
        self.trials.fetch_add(1, Relaxed) < TRIALS
    }

    /// Why the answer is wrong, if it is. The checker is believed only if it accepts the reference's.
    pub(super) fn objection(
        &self,
        case: &Content,
        actual: &Value,
        expected: Option<&Value>,
    ) -> Result<Option<String>, Stopped> {
        let (name, reply) = (&self.program.name, self.ask(case, actual, expected)?);
        let objection = match &reply.end {
            End::Crash(_) if expected.is_some() => {
                tr!("{name} cannot read it: {}", cause(&self.program, &reply), name)
            }
            _ if self.accepts(case, &reply)? => return Ok(None),
            _ => tr!("{name} rejects it.", name),
        };
        if let Some(expected) = expected
            && !self.accepts(case, &self.ask(case, expected, Some(expected))?)?
        {
            let text = tr!(
                "the checker {name} rejects the reference's own answer, so one of them is wrong",
                name
            );
            return Err(Stopped(text + &citing(case)));
        }
        Ok(Some(objection))
    }

    fn ask(&self, case: &Content, actual: &Value, expected: Option<&Value>) -> Result<Reply> {
        let given = match case {
            Content::Arguments(arguments) => arguments.clone().into(),
            Content::Text(text) => text.as_str().into(),
        };
        let arguments = [given, actual.clone(), expected.cloned().unwrap_or_default()];
        beside_others(|| {
            self.program.run(Request::Arguments(&arguments), self.program.allowance.time)
        })
        .0
    }

    fn accepts(&self, case: &Content, reply: &Reply) -> Result<bool, Stopped> {
        match &reply.end {
            End::Answer(answer) if answer == "true" || answer == "1" => Ok(true),
            End::Answer(answer) if answer == "false" || answer == "0" => Ok(false),
            _ => Err(blame(Role::Checker, &self.program, reply, Some(case))),
        }
    }
}
