//! What a case's right answer is, and whether a solution's answer is that.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::Answer;
use crate::engine::{Failure, Outcome, Stopped, Verdict};
use crate::problem::checkers::{
    Checker, Claim, Difference, Matching, Spacing, has_same_layout, shows_spacing,
};
use crate::problem::content::value_of;
use crate::problem::generators::{Input, Origin};
use crate::problem::interactor::{Interactor, Opinion};
use crate::problem::reference::{Question, Reference};
use crate::problem::{AnswerForm, Appraisal, Attempt, Care, Content, Expected, Interface};
use crate::report::shortened;
use crate::runner::{End, Run, Source, Way};

/// An answer that is longer than this gets its first difference pointed out.
const LONG_ANSWER: usize = 24;
const MOST_SHOWN: usize = 200;

pub struct Judges {
    pub interface: Interface,
    pub reference: Option<Reference>,
    pub checker: Option<Checker>,
    pub matching: Matching,
    /// The solution's.
    pub(super) time_limit: Duration,
    pub learned: Learned,
}

/// What the cases so far have shown of the reference.
#[derive(Default)]
pub struct Learned {
    pub has_spoken: AtomicBool,
    /// A sample on which it takes longer than a solution may.
    pub slow_sample: OnceLock<String>,
    /// Whether a sample shows that its own spacing is an accident.
    is_spacing_idle: AtomicBool,
}

impl Judges {
    /// A stated answer is tried on the reference, before that may blame a solution.
    pub(super) fn right_answer(
        &self,
        input: &Input,
        may_be_illegal: bool,
        care: Care,
    ) -> Result<Expected<Answer>, Stopped> {
        let stated = input.stated_answer().map(|it| self.interface.as_answered(&input.content, it));
        let is_dialogue = matches!(self.interface, Interface::Dialogue(_));
        let reference = match &self.reference {
            _ if is_dialogue && self.checker.is_none() => return Ok(Expected::Open),
            Some(reference) => reference,
            None => return Ok(stated.map_or(Expected::Open, Expected::Answer)),
        };
        let ask = |care: Care| self.ask(reference, input, may_be_illegal, care);
        match (&input.origin, stated) {
            (Origin::Given { name, .. }, Some(stated)) => {
                let answer = ask(Care::Searching)?.answer();
                if answer.is_none() || reference.cost_of(&input.content) > Some(self.time_limit) {
                    self.learned.slow_sample.get_or_init(|| name.clone());
                }
                if let Some(answer) = answer {
                    self.hold_to_sample(reference, input, name, [&stated, &answer])?;
                }
                Ok(Expected::Answer(stated))
            }
            (Origin::Given { .. }, None) if care == Care::Searching => ask(Care::Confirming),
            (Origin::Shaped { is_compared: false }, _) if care != Care::Confirming => {
                Ok(Expected::Unaffordable)
            }
            _ => ask(care),
        }
    }

    fn ask(
        &self,
        reference: &Reference,
        input: &Input,
        may_be_illegal: bool,
        care: Care,
    ) -> Result<Expected<Answer>, Stopped> {
        let (case, interface) = (&input.content, &self.interface);
        let are_alike = |first: &str, second: &str| {
            let [first, second] = interface.compared_parts(case, first, second);
            let is_free = self.checker.is_some() || matches!(interface, Interface::Dialogue(_));
            is_free || self.difference(&first, &second, self.matching).is_none()
        };
        let stated = input.stated_answer();
        let question = Question { case, stated, interface, are_alike: &are_alike, may_be_illegal };
        let answer = reference.answer(question, care)?;
        let has_spoken = &self.learned.has_spoken;
        if !has_spoken.load(Relaxed)
            && answer.answer().is_some_and(|it| !self.is_silence(case, &it))
        {
            has_spoken.store(true, Relaxed);
        }
        Ok(answer)
    }

    fn is_silence(&self, case: &Content, answer: &str) -> bool {
        match &self.interface {
            Interface::Function(calling) if calling.answer == AnswerForm::Arguments => {
                value_of(answer).as_array().is_some_and(|it| it.starts_with(&case.arguments()))
            }
            Interface::Function(_) => answer == "null",
            Interface::Dialogue(_) => false,
            Interface::Input | Interface::Lines => answer.trim().is_empty(),
        }
    }

    fn hold_to_sample(
        &self,
        reference: &Reference,
        input: &Input,
        name: &str,
        [stated, answer]: [&str; 2],
    ) -> Result<(), Stopped> {
        let case = &input.content;
        if matches!(case, Content::Text(_)) && shows_spacing(answer) && !shows_spacing(stated) {
            self.learned.is_spacing_idle.store(true, Relaxed);
        }
        let objection =
            |answer: &str| self.objection(input, Some(stated), answer, None, Way::Plain);
        if objection(answer)?.is_some()
            && let Expected::Answer(plain) = self.ask(reference, input, false, Care::Confirming)?
            && let Some(detail) = objection(&plain)?
        {
            let parts = self.interface.compared_parts(case, stated, &plain);
            let [stated, answer] =
                parts.map(|it| shortened(&self.interface.shown(&it), MOST_SHOWN));
            let reference = reference.helper.name();
            let text = tr!(
                "the reference {reference} is wrong on the sample {name}: it gives\n{answer}\nand the sample has\n{stated}",
                reference,
                name,
                answer,
                stated
            );
            return Err(Stopped(format!("{text}\n{detail}")));
        }
        Ok(())
    }

    pub(super) fn appraise(
        &self,
        input: &Input,
        Attempt { run, source, way }: Attempt,
        expected: &Expected<Answer>,
    ) -> Result<Option<Appraisal<Answer>>, Stopped> {
        if let Interface::Dialogue(interactor) = &self.interface
            && let Some(failure) = self.objection_of(interactor, input, run)?
        {
            return Ok(Some(Outcome::Failed(failure).into()));
        }
        let End::Answer(actual) = &run.end else { return Ok(None) };
        if matches!(expected, Expected::Unaffordable | Expected::Illegal) {
            return Ok(Some(Outcome::Skipped.into()));
        }
        let expected = expected.answer();
        if let Some(detail) = self.objection(input, expected.as_deref(), actual, source, way)? {
            let failure = Failure { expected, ..Failure::wrong(actual.as_str().into(), detail) };
            return Ok(Some(Outcome::Failed(failure).into()));
        }
        let minds_layout = matches!(self.interface, Interface::Input)
            && self.checker.is_none()
            && self.matching.order.flag().is_none()
            && self.matching.spacing == Spacing::WhereShown;
        let has_other_layout = minds_layout
            && expected.as_deref().is_some_and(|it| it != actual && !has_same_layout(it, actual));
        let outcome = Outcome::Agreed { with_reference: expected.is_some() };
        Ok(Some(Appraisal { outcome, has_other_layout }))
    }

    fn objection_of(
        &self,
        interactor: &Interactor,
        input: &Input,
        run: &Run,
    ) -> Result<Option<Failure<Answer>>, Stopped> {
        // Asking the reference ends the check if the interactor objects to that too.
        let reference_gets_through = |care: Care| match &self.reference {
            Some(it) => self.ask(it, input, false, care).map(|it| it.answer().is_some()),
            None => Ok(false),
        };
        match (interactor.opinion(&input.content, run)?, &run.dialogue) {
            (Opinion::Objects(verdict, detail), _) => {
                reference_gets_through(Care::Searching)?;
                Ok(Some(Failure::new(verdict, detail)))
            }
            (Opinion::Tripped(detail), Some(dialogue)) => {
                match reference_gets_through(Care::Confirming)? {
                    true => Ok(Some(Failure::new(Verdict::WrongAnswer, detail))),
                    false => Err(Stopped(
                        interactor.blame(&input.content, dialogue).0
                            + &tr!(
                                "\nIf the solution's words are the cause, a --reference that gets through this case would show it."
                            ),
                    )),
                }
            }
            _ => Ok(None),
        }
    }

    /// What is wrong with a run's answer, if anything. It is empty if the two answers say it all.
    pub fn objection(
        &self,
        input: &Input,
        expected: Option<&str>,
        actual: &str,
        source: Option<&Source>,
        way: Way,
    ) -> Result<Option<String>, Stopped> {
        let case = &input.content;
        let [standard, actual] =
            self.interface.compared_parts(case, expected.unwrap_or(actual), actual);
        let expected = expected.map(|_| &*standard);
        if expected == Some(&actual) {
            return Ok(None);
        } else if let Some(checker) = &self.checker {
            return checker.objection(Claim { case, actual: &actual, expected }, way);
        }
        let difference =
            expected.and_then(|it| self.difference(it, &actual, self.matching_for(source)));
        Ok(difference.map(|difference| {
            let is_long = [&standard, &actual].iter().any(|it| it.trim_end().len() > LONG_ANSWER);
            let mut lines = Vec::from_iter(
                (is_long || difference.remedy.is_some()).then(|| difference.to_string()),
            );
            if input.stated_answer().is_some() {
                lines.push(tr!(
                    "If the statement allows several answers, the problem needs a --checker."
                ));
            }
            lines.join("\n")
        }))
    }

    fn matching_for(&self, solution: Option<&Source>) -> Matching {
        let reference = self.reference.as_ref().and_then(|it| it.helper.program.source.as_ref());
        let converts = solution.into_iter().chain(reference).any(|it| it.language.is_native);
        let spacing = match self.matching.spacing {
            Spacing::WhereShown if self.learned.is_spacing_idle.load(Relaxed) => Spacing::Never,
            asked => asked,
        };
        Matching { converts, spacing, ..self.matching }
    }

    fn difference(&self, expected: &str, actual: &str, matching: Matching) -> Option<Difference> {
        match self.interface.calling() {
            _ if expected == actual => None,
            None => matching.between_outputs(expected, actual),
            Some(calling) => {
                let has_parts =
                    matches!(calling.answer, AnswerForm::KeptPart | AnswerForm::Results);
                matching.between_answers(&value_of(expected), &value_of(actual), has_parts)
            }
        }
    }
}
