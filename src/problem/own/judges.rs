//! What a case's right answer is, and whether a solution's answer is that.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde_json::Value;

use super::Answer;
use crate::engine::{Failure, Outcome, Stopped};
use crate::problem::checkers::{
    Checker, Claim, Difference, Matching, Spacing, has_same_layout, shows_spacing,
};
use crate::problem::content::{spaced, value_of};
use crate::problem::generators::{Input, Origin};
use crate::problem::reference::{Question, Reference};
use crate::problem::{Appraisal, Attempt, Care, Content, Expected, Interface, interactor};
use crate::report::shortened;
use crate::runner::{End, Way};

/// An answer that is longer than this gets its first difference pointed out.
const LONG_ANSWER: usize = 24;
const MOST_SHOWN: usize = 200;

pub struct Judges {
    pub interface: Interface,
    /// Whether the function is a method of `class Solution`.
    pub is_method: bool,
    pub reference: Option<Reference>,
    pub checker: Option<Checker>,
    pub matching: Matching,
    pub has_reference_spoken: AtomicBool,
    /// Whether a sample shows that the reference's own spacing is an accident.
    pub(super) is_spacing_idle: AtomicBool,
}

impl Judges {
    /// A stated answer is tried on the reference, before that may blame a solution.
    pub(super) fn right_answer(
        &self,
        Input { content, origin }: &Input,
        may_be_illegal: bool,
        care: Care,
    ) -> Result<Expected<Answer>, Stopped> {
        let stated = match origin {
            Origin::Given { name, answer: Some(answer) } => {
                Some((name, self.as_answered(content, answer)))
            }
            _ => None,
        };
        let Some(reference) = &self.reference else {
            return Ok(stated.map_or(Expected::Open, |(_, answer)| Expected::Answer(answer)));
        };
        let care = match origin {
            Origin::Shaped { is_compared: false } if care != Care::Confirming => {
                return Ok(Expected::Unaffordable);
            }
            Origin::Given { .. } if stated.is_none() && care == Care::Searching => Care::Confirming,
            Origin::Given { .. } if stated.is_some() => Care::Searching,
            _ => care,
        };
        match (self.ask(reference, content, may_be_illegal, care)?, stated) {
            (Expected::Answer(answer), Some((name, stated))) => {
                self.hold_to_sample(reference, content, name, &answer, stated)
            }
            (_, Some((_, stated))) => Ok(Expected::Answer(stated)),
            (expected, None) => Ok(expected),
        }
    }

    fn ask(
        &self,
        reference: &Reference,
        case: &Content,
        may_be_illegal: bool,
        care: Care,
    ) -> Result<Expected<Answer>, Stopped> {
        let are_alike = |first: &str, second: &str| {
            self.checker.is_some() || self.difference(case, first, second, self.matching).is_none()
        };
        let answer = reference.answer(
            Question { case, interface: &self.interface, are_alike: &are_alike, may_be_illegal },
            care,
        )?;
        if matches!(&answer, Expected::Answer(answer) if !self.is_silence(case, answer)) {
            self.has_reference_spoken.store(true, Relaxed);
        }
        Ok(answer)
    }

    fn hold_to_sample(
        &self,
        reference: &Reference,
        case: &Content,
        name: &str,
        answer: &str,
        stated: Answer,
    ) -> Result<Expected<Answer>, Stopped> {
        if matches!(case, Content::Text(_)) && shows_spacing(answer) && !shows_spacing(&stated) {
            self.is_spacing_idle.store(true, Relaxed);
        }
        let objection = |answer: &str| {
            let (expected, actual) = self.compared_parts(case, &stated, answer);
            self.objection(
                Claim { case, actual: &actual, expected: Some(&expected) },
                self.comparison_with(None),
                Way::Plain,
            )
        };
        if objection(answer)?.is_some()
            && let Expected::Answer(plain) = self.ask(reference, case, false, Care::Confirming)?
            && objection(&plain)?.is_some()
        {
            let (stated, answer) = self.compared_parts(case, &stated, &plain);
            let [answer, stated] =
                [answer, stated].map(|it| shortened(&shown(&it, case), MOST_SHOWN));
            let reference = reference.helper.name();
            return Err(Stopped(tr!(
                "the reference {reference} is wrong on the sample {name}: it gives\n{answer}\nand the sample has\n{stated}",
                reference,
                name,
                answer,
                stated
            )));
        }
        Ok(Expected::Answer(stated))
    }

    pub(super) fn appraise(
        &self,
        input: &Input,
        attempt: Attempt,
        expected: &Expected<Answer>,
    ) -> Result<Option<Appraisal<Answer>>, Stopped> {
        let (case, run) = (&input.content, attempt.run);
        if let (Interface::Dialogue(program), Some(dialogue)) = (&self.interface, &run.dialogue) {
            return Ok(interactor::appraise(program, case, run, dialogue)?.map(Into::into));
        }
        let End::Answer(actual) = &run.end else { return Ok(None) };
        let right = match expected {
            Expected::Answer(right) => Some(right.clone()),
            Expected::Open => None,
            Expected::Unaffordable | Expected::Illegal => return Ok(Some(Outcome::Skipped.into())),
        };
        let given = Answer::from(actual.as_str());
        let (expected, actual) =
            self.compared_parts(case, right.as_ref().unwrap_or(&given), actual);
        let expected = right.as_ref().map(|_| expected);
        let claim = Claim { case, actual: &actual, expected: expected.as_deref() };
        if let Some(detail) =
            self.objection(claim, self.comparison_with(Some(attempt)), attempt.way)?
        {
            return Ok(Some(
                Outcome::Failed(Failure { expected: right, ..Failure::wrong(given, detail) })
                    .into(),
            ));
        }
        let minds_layout = matches!(case, Content::Text(_))
            && self.checker.is_none()
            && self.matching.spacing == Spacing::WhereShown;
        let has_other_layout = minds_layout
            && expected.as_ref().is_some_and(|it| *it != actual && !has_same_layout(it, &actual));
        Ok(Some(Appraisal {
            outcome: Outcome::Agreed { with_reference: expected.is_some() },
            has_other_layout,
        }))
    }

    fn comparison_with(&self, attempt: Option<Attempt>) -> Matching {
        let reference = self.reference.as_ref().and_then(|it| it.helper.program.source.as_ref());
        let converts = attempt
            .and_then(|it| it.source)
            .into_iter()
            .chain(reference)
            .any(|it| it.language.is_native);
        let spacing = match self.matching.spacing {
            Spacing::WhereShown if self.is_spacing_idle.load(Relaxed) => Spacing::Never,
            asked => asked,
        };
        Matching { converts, spacing, ..self.matching }
    }

    /// What is wrong with the answer, if anything. It is empty if the two answers say it all.
    fn objection(
        &self,
        claim: Claim,
        matching: Matching,
        way: Way,
    ) -> Result<Option<String>, Stopped> {
        let Claim { case, actual, expected } = claim;
        let difference =
            expected.and_then(|expected| self.difference(case, expected, actual, matching));
        let is_known_right = expected.is_some() && difference.is_none();
        match &self.checker {
            Some(checker) if !is_known_right || checker.needs_a_trial() => {
                checker.objection(claim, way)
            }
            _ => Ok(difference.map(|difference| {
                let is_long = expected
                    .into_iter()
                    .chain([actual])
                    .any(|answer| answer.trim_end().len() > LONG_ANSWER);
                if is_long || difference.remedy.is_some() {
                    difference.to_string()
                } else {
                    String::new()
                }
            })),
        }
    }

    fn difference(
        &self,
        case: &Content,
        expected: &str,
        actual: &str,
        matching: Matching,
    ) -> Option<Difference> {
        match case {
            _ if expected == actual => None,
            Content::Text(_) => matching.between_texts(expected, actual),
            Content::Arguments(_) => {
                matching.between_values(&value_of(expected), &value_of(actual))
            }
        }
    }

    fn works_in_place(&self) -> bool {
        matches!(self.interface, Interface::Function { works_in_place: true, .. })
    }

    /// The argument that a function which works in place is meant to change.
    fn first_list(&self) -> usize {
        let Interface::Function { are_lists, .. } = &self.interface else { return 0 };
        are_lists.iter().position(|&is_list| is_list).unwrap_or(0)
    }

    /// Of arguments afterwards, those count that the reference has changed, and the first list. A
    /// judge of methods looks at one list only, so a solution may use up the others.
    pub fn compared_parts(&self, case: &Content, expected: &str, actual: &str) -> (Answer, Answer) {
        if !self.works_in_place() {
            return (expected.into(), actual.into());
        }
        let before = case.arguments();
        let expected = value_of(expected);
        let actual = value_of(actual);
        let is_changed =
            |at: &usize| self.matching.between_values(&before[*at], &expected[*at]).is_some();
        let counts = |at: &usize| *at == self.first_list() || !self.is_method && is_changed(at);
        let places = Vec::from_iter((0..before.len()).filter(counts));
        let part = |afterwards: &Value| match places[..] {
            [only] => afterwards[only].to_string().into(),
            _ => {
                Value::from_iter(places.iter().map(|&at| afterwards[at].clone())).to_string().into()
            }
        };
        (part(&expected), part(&actual))
    }

    /// For a function that works in place, a test states the first list, or each list that changes.
    fn as_answered(&self, case: &Content, stated: &Answer) -> Answer {
        if !self.works_in_place() {
            return stated.clone();
        }
        let mut afterwards = case.arguments();
        afterwards
            .iter_mut()
            .skip(self.first_list())
            .take(1)
            .for_each(|list| *list = value_of(stated));
        Value::from(afterwards).to_string().into()
    }

    /// An answer as a test's file states it.
    pub fn as_stated(&self, case: &Content, answer: &str) -> String {
        match case {
            Content::Text(_) => answer.to_owned(),
            Content::Arguments(_) if self.works_in_place() => {
                format!("{}\n", value_of(answer)[self.first_list()])
            }
            Content::Arguments(_) => format!("{}\n", value_of(answer)),
        }
    }

    fn is_silence(&self, case: &Content, answer: &str) -> bool {
        match case {
            Content::Text(_) => answer.trim().is_empty(),
            _ if self.has_reference_spoken.load(Relaxed) => false,
            Content::Arguments(before) if self.works_in_place() => {
                value_of(answer) == value_of(before)
            }
            Content::Arguments(_) => answer == "null",
        }
    }
}

pub fn shown(answer: &str, case: &Content) -> String {
    match case {
        Content::Text(_) if answer.trim().is_empty() => tr!("(no output)"),
        Content::Text(_) => answer.trim_end().to_owned(),
        Content::Arguments(_) => spaced(&value_of(answer)),
    }
}
