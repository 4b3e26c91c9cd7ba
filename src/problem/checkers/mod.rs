//! Whether an answer is right: by a built-in `matching` with the expected one, or by a user's
//! checker. That judges only after its `proof` has shown that it works, and by which protocol.

mod matching;
mod order;
mod proof;
mod spoil;
mod values;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;
pub use matching::{Difference, Matching, Spacing, has_same_layout, shows_spacing};
pub use order::Order;
pub use proof::Exemplar;
use serde_json::Value;

use super::Content;
use super::content::value_of;
use super::helper::{Helper, HelperRole, Workshop, cause, citing};
use super::protocol::{Protocol, Ruling};
use crate::engine::Stopped;
use crate::runner::{Call, NothingToCall, Paper, Request, Run, Source, Way, Wish};

/// Scores are printed with a few digits, so those that are this close are equal.
const SCORE_TOLERANCE: f64 = 1e-9;

pub struct Checker {
    program: Helper,
    /// The same file, if it is Python and has a `check`; or why that cannot be loaded.
    function: Option<Result<Helper, String>>,
    protocol: OnceLock<Protocol>,
    needs_answers: AtomicBool,
}

/// What a checker is asked.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub case: &'a Content,
    pub actual: &'a str,
    pub expected: Option<&'a str>,
}

/// What it replied.
struct Reply {
    ruling: Ruling,
    run: Run,
}

impl Reply {
    fn is_approval(&self) -> bool {
        matches!(self.ruling, Ruling::Accepted | Ruling::Scored(_))
    }
}

impl Checker {
    pub fn start(source: &Source, workshop: &Workshop) -> Result<Self> {
        let wish = Wish { name: Some("check"), likely_name: None, are_lists: Some(&[false; 3]) };
        let build = |call: Call| workshop.build(HelperRole::Checker, source, call);
        let function = source.is_python().then(|| build(Call::Function(wish)));
        let function =
            function.filter(|it| !it.as_ref().is_err_and(|error| error.is::<NothingToCall>()));
        Ok(Self {
            program: build(Call::Helper)?,
            function: function.map(|built| built.map_err(|error| format!("{error:#}"))),
            protocol: OnceLock::new(),
            needs_answers: AtomicBool::new(false),
        })
    }

    pub fn helper(&self) -> &Helper {
        self.helper_for(self.protocol.get().copied().unwrap_or(Protocol::Testlib))
    }

    fn helper_for(&self, protocol: Protocol) -> &Helper {
        match (&self.function, protocol) {
            (Some(Ok(function)), Protocol::Function) => function,
            _ => &self.program,
        }
    }

    /// Why the answer is wrong, if it is. The checker is believed only if it accepts the reference's.
    pub fn objection(&self, claim: Claim, way: Way) -> Result<Option<String>, Stopped> {
        let protocol = match self.protocol.get() {
            Some(&protocol) => protocol,
            None => self.prove_on(claim)?,
        };
        if claim.expected.is_none() && self.needs_answers() {
            return Ok(None);
        }
        let (helper, reply) = (self.helper(), self.ask(protocol, claim, way)?);
        let name = helper.name();
        let objection = match (reply.ruling, claim.expected) {
            (Ruling::Accepted, _) => return Ok(None),
            (Ruling::Scored(_), None) if protocol == Protocol::Kattis => return Ok(None),
            (_, None) if self.learn_need_of_answers(protocol, claim)? => return Ok(None),
            (Ruling::Rejected | Ruling::Scored(_), _) => protocol.rejection(name, &reply.run),
            (Ruling::Raised, Some(_)) => {
                tr!("{name} cannot read it: {}", cause(&helper.program, &reply.run), name)
            }
            (Ruling::Raised | Ruling::Broken, _) => {
                return Err(helper.blame(&reply.run, Some(claim.case)));
            }
        };
        let Some(expected) = claim.expected else { return Ok(Some(objection)) };
        let standard = self.ask(protocol, Claim { actual: expected, ..claim }, way)?;
        match (reply.ruling, standard.ruling) {
            (Ruling::Scored(score), Ruling::Scored(full)) => Ok(is_less(score, full).then(|| {
                tr!(
                    "{name} gives it {score} points, and the expected answer {full}.",
                    name,
                    score,
                    full
                )
            })),
            (_, Ruling::Accepted | Ruling::Scored(_)) => Ok(Some(objection)),
            _ => Err(self.refuses_right_answer(protocol, &standard, claim.case)),
        }
    }

    fn refuses_right_answer(&self, protocol: Protocol, reply: &Reply, case: &Content) -> Stopped {
        let helper = self.helper_for(protocol);
        if reply.ruling != Ruling::Rejected {
            return helper.blame(&reply.run, Some(case));
        }
        let text = tr!(
            "the checker {name} rejects the reference's own answer, or a sample's, so one of them is wrong",
            name = helper.name()
        );
        Stopped(
            format!("{text}\n{}", protocol.reason(&reply.run)).trim_end().to_owned()
                + &citing(case),
        )
    }

    /// Whether it has turned out to be useless on a case whose right answer is not known.
    pub fn needs_answers(&self) -> bool {
        self.needs_answers.load(Relaxed)
    }

    /// Finds that out from an answer that it has not accepted on its own: it does once it is told
    /// that this very answer is the right one.
    fn learn_need_of_answers(&self, protocol: Protocol, claim: Claim) -> Result<bool> {
        let told =
            self.ask(protocol, Claim { expected: Some(claim.actual), ..claim }, Way::Quick)?;
        self.needs_answers.fetch_or(told.is_approval(), Relaxed);
        Ok(told.is_approval())
    }

    fn ask(&self, protocol: Protocol, claim: Claim, way: Way) -> Result<Reply> {
        let text =
            if protocol == Protocol::Function { arguments(claim) } else { claim.case.to_file() };
        let [input, output, answer] = [&text, claim.actual, claim.expected.unwrap_or_default()]
            .map(|it| Some(Paper::Text(it)));
        let request = match protocol {
            Protocol::Function => Request::Arguments(&text),
            Protocol::Testlib => Request::Papers([input, output, answer], ""),
            Protocol::Kattis => Request::Papers([input, answer, Some(Paper::Folder)], claim.actual),
        };
        let helper = self.helper_for(protocol);
        let is_sound =
            |run: &Run| protocol.ruling(run) != Ruling::Broken || protocol == Protocol::Function;
        let run = helper.run_fairly(request, way, helper.program.allowance.time, is_sound)?;
        Ok(Reply { ruling: protocol.ruling(&run), run })
    }
}

fn is_less(score: f64, other: f64) -> bool {
    score < other && !matching::are_close(other, score, SCORE_TOLERANCE)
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
