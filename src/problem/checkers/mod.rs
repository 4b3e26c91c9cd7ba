//! Whether an answer is right: by a built-in `matching` with the expected one, or by a user's
//! checker. That judges only after its `proof` has shown that it works, and by which protocol.

mod matching;
mod order;
mod proof;
mod spoil;
mod values;

use std::sync::OnceLock;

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
use crate::report::shortened;
use crate::runner::{Call, Callee, NothingToCall, Paper, Request, Run, Source, Way, Wish};

/// Scores are printed with a few digits, so those that are this close are equal.
const SCORE_TOLERANCE: f64 = 1e-9;
const MOST_SHOWN: usize = 200;

pub struct Checker {
    program: Helper,
    /// The same file, if it is Python and has a `check`; or why that cannot be loaded.
    function: Option<Result<Helper, String>>,
    habits: OnceLock<Habits>,
}

/// What its proof has shown.
#[derive(Clone, Copy)]
struct Habits {
    protocol: Protocol,
    /// Whether it is useless on a case whose right answer is not known.
    needs_answers: bool,
    /// Whether a right answer gets points too. If not, any points are a partial score.
    scores_right_answers: bool,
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
            function: function
                .map(|built| built.map(untyped).map_err(|error| format!("{error:#}"))),
            habits: OnceLock::new(),
        })
    }

    pub fn helper(&self) -> &Helper {
        self.helper_for(self.habits.get().map_or(Protocol::Testlib, |it| it.protocol))
    }

    fn helper_for(&self, protocol: Protocol) -> &Helper {
        match (&self.function, protocol) {
            (Some(Ok(function)), Protocol::Function) => function,
            _ => &self.program,
        }
    }

    /// Why the answer is wrong, if it is. The checker is believed only if it accepts the reference's.
    pub fn objection(&self, claim: Claim, way: Way) -> Result<Option<String>, Stopped> {
        let habits = self.habits.get().map_or_else(|| self.prove_on(claim), |it| Ok(*it))?;
        if claim.expected.is_none() && habits.needs_answers {
            return Ok(None);
        }
        let protocol = habits.protocol;
        let (helper, reply) = (self.helper(), self.ask(protocol, claim, way)?);
        let name = helper.name();
        let objection = match (reply.ruling, claim.expected) {
            (Ruling::Accepted, _) => return Ok(None),
            (Ruling::Scored(_), None) if habits.scores_right_answers => return Ok(None),
            (Ruling::Rejected | Ruling::Scored(_), _) => protocol.rejection(name, &reply.run),
            (Ruling::Raised, Some(_)) => {
                tr!("{name} cannot read it: {}", cause(&helper.program, &reply.run), name)
            }
            (Ruling::Raised | Ruling::Broken, _) => {
                return Err(helper.blame(&reply.run, Some(claim.case)));
            }
        };
        let Some(expected) = claim.expected else {
            return self.unless_for_want_of_answer(protocol, claim, objection).map(Some);
        };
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

    pub fn needs_answers(&self) -> bool {
        self.habits.get().is_some_and(|it| it.needs_answers)
    }

    /// Whether it gives points, which say nothing without those of the right answer.
    pub fn scores_right_answers(&self) -> bool {
        self.habits.get().is_some_and(|it| it.scores_right_answers)
    }

    /// An objection stands without the right answer only if no right answer could change it.
    fn unless_for_want_of_answer(
        &self,
        protocol: Protocol,
        claim: Claim,
        objection: String,
    ) -> Result<String, Stopped> {
        let told =
            self.ask(protocol, Claim { expected: Some(claim.actual), ..claim }, Way::Quick)?;
        if told.ruling != Ruling::Accepted {
            return Ok(objection);
        }
        let text = tr!(
            "the checker {} rejects an answer, and accepts it when told that it is the right one. Pass a --reference to settle that. The answer was\n{}",
            self.helper().name(),
            shortened(claim.actual.trim_end(), MOST_SHOWN)
        );
        Err(Stopped(format!("{text}\n{objection}{}", citing(claim.case))))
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

/// A wrong answer need not have the type that `check` declares for it.
fn untyped(mut helper: Helper) -> Helper {
    helper.program.callee.iter_mut().for_each(Callee::forget_types);
    helper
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
