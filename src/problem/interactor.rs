//! A program that talks to the solution, and the verdict of their dialogue.

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;

use super::Content;
use super::helper::{Helper, HelperRole, Workshop};
use super::protocol::{Protocol, Ruling};
use crate::engine::{Stopped, Verdict};
use crate::report::shortened;
use crate::runner::{Call, Dialogue, End, Paper, Papers, Request, Run, Side, Source, Way};

/// A run that only shows the protocol gets this long.
const PROBE_TIME: Duration = Duration::from_secs(2);
const MOST_SHOWN: usize = 1_000;

pub struct Interactor {
    pub helper: Helper,
    protocol: OnceLock<Protocol>,
}

/// What an interactor has made of a solution.
pub enum Opinion {
    /// It has no objection. The solution's own end may still be a failure.
    None,
    Objects(Verdict, String),
    /// It threw this. That is the solution's fault only if another gets through the same case.
    Tripped(String),
}

impl Interactor {
    pub fn start(source: &Source, workshop: &Workshop) -> Result<Self> {
        let helper = workshop.build(HelperRole::Interactor, source, Call::Helper)?;
        Ok(Self { helper, protocol: OnceLock::new() })
    }

    /// Only Kattis's protocol ends with its statuses. It is tried against silence, and if that gets
    /// no verdict of any kind, against the solution that `run` runs.
    pub fn learn_protocol(
        &self,
        case: &Content,
        run: impl Fn(Request, Duration) -> Result<Run>,
    ) -> Result<()> {
        if self.protocol.get().is_some() {
            return Ok(());
        }
        let papers = papers(Protocol::Kattis, case.as_str(), None);
        let has_verdict = |protocol: Protocol, run: &Run| {
            !matches!(protocol.ruling(run), Ruling::Raised | Ruling::Broken)
                && !run.has_failed_an_assertion
        };
        let alone = self.helper.run(Request::Papers(papers, ""), Way::Plain, PROBE_TIME)?;
        let is_kattis = has_verdict(Protocol::Kattis, &alone)
            || !has_verdict(Protocol::Testlib, &alone)
                && (run(Request::Dialogue(papers, &self.helper.program), PROBE_TIME)?.dialogue)
                    .is_some_and(|it| has_verdict(Protocol::Kattis, &it.interactor));
        let _ = self.protocol.set(if is_kattis { Protocol::Kattis } else { Protocol::Testlib });
        Ok(())
    }

    fn protocol(&self) -> Protocol {
        self.protocol.get().copied().unwrap_or(Protocol::Testlib)
    }

    pub fn request<'a>(&'a self, input: &'a str, answer: Option<&'a str>) -> Request<'a> {
        Request::Dialogue(papers(self.protocol(), input, answer), &self.helper.program)
    }

    pub fn opinion(&self, case: &Content, run: &Run) -> Result<Opinion, Stopped> {
        let Some(dialogue) = &run.dialogue else { return Ok(Opinion::None) };
        let (theirs, protocol) = (&dialogue.interactor, self.protocol());
        let rejection = protocol.rejection(self.helper.name(), theirs);
        let has_failed_first = match run.end {
            End::Answer(_) => false,
            End::OutOfMemory | End::TooMuchOutput => true,
            End::OutOfTime => dialogue.first_to_end.is_none() && theirs.end == End::OutOfTime,
            End::Crash(_) | End::Unusable(_) => dialogue.first_to_end == Some(Side::Solution),
        };
        Ok(match protocol.ruling(theirs) {
            _ if dialogue.is_standstill => Opinion::Objects(
                Verdict::Timeout,
                tr!(
                    "each side waits for the other. The usual cause is a missing flush after printing."
                ),
            ),
            _ if has_failed_first && !dialogue.is_interactor_late => Opinion::None,
            Ruling::Accepted => Opinion::None,
            Ruling::Scored(_) if protocol == Protocol::Kattis => Opinion::None,
            Ruling::Rejected => Opinion::Objects(Verdict::WrongAnswer, rejection),
            Ruling::Raised if dialogue.was_left_waiting => Opinion::Objects(
                Verdict::WrongAnswer,
                tr!("It ended while {} was still waiting for its words.", self.helper.name()),
            ),
            Ruling::Raised => Opinion::Tripped(rejection),
            Ruling::Scored(_) | Ruling::Broken => return Err(self.blame(case, dialogue)),
        })
    }

    pub fn accepts(&self, case: &Content, run: &Run) -> bool {
        matches!(self.opinion(case, run), Ok(Opinion::None))
    }

    pub fn blame(&self, case: &Content, dialogue: &Dialogue) -> Stopped {
        let Stopped(failure) = self.helper.blame(&dialogue.interactor, Some(case));
        Stopped(failure + &citing(dialogue))
    }
}

fn papers<'a>(protocol: Protocol, input: &'a str, answer: Option<&'a str>) -> Papers<'a> {
    let (input, answer) = (Some(Paper::Text(input)), answer.map(Paper::Text));
    match protocol {
        Protocol::Kattis => [input, answer.or(Some(Paper::Text(""))), Some(Paper::Folder)],
        Protocol::Testlib | Protocol::Function => [input, Some(Paper::Blank), answer],
    }
}

/// The end of an error that came of this dialogue.
pub fn citing(dialogue: &Dialogue) -> String {
    let lines = shortened(transcript(dialogue).trim_end(), MOST_SHOWN);
    if lines.is_empty() {
        lines
    } else {
        format!("\n{}:\n{lines}", tr!("The dialogue (< it read, > it wrote)"))
    }
}

/// A line for each that was said, with `<` for what the solution read and `>` for what it wrote.
pub fn transcript(dialogue: &Dialogue) -> String {
    let line = |(side, text): &(Side, String)| {
        format!("{} {text}\n", if *side == Side::Solution { '>' } else { '<' })
    };
    dialogue.lines.iter().map(line).collect()
}
