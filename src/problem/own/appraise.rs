//! Whether a case is legal, what its right answer is, and whether a solution's answer is that.

use std::sync::atomic::Ordering::Relaxed;

use serde_json::Value;

use super::{Answer, Case, OwnProblem};
use crate::draws::Sizes;
use crate::engine::{Failure, Finding, Outcome, Stopped, Verdict};
use crate::format::Mismatch;
use crate::problem::checkers::{
    Claim, Difference, Matching, Spacing, has_same_layout, shows_spacing,
};
use crate::problem::content::{spaced, value_of};
use crate::problem::generators::{Input, Origin};
use crate::problem::helper::citing;
use crate::problem::reference::{Question, Reference};
use crate::problem::{Appraisal, Attempt, Care, Content, Expected, Interface, interactor};
use crate::report::shortened;
use crate::runner::{End, Way};

/// An answer that is longer than this gets its first difference pointed out.
const LONG_ANSWER: usize = 24;
const MOST_SHOWN: usize = 200;
/// A reference that has said nothing so far gets this many more cases to say something.
const CHANCES_TO_SPEAK: u64 = 200;

impl OwnProblem {
    /// The format filters what a generator makes, and the validator what a format makes. Any other
    /// case that the validator rejects is an error.
    pub(super) fn is_legal(
        &self,
        Input { content, origin }: &Input,
        care: Care,
    ) -> Result<bool, Stopped> {
        let way = if care == Care::Confirming { Way::Plain } else { Way::Quick };
        let generator = self.generator.as_ref().and_then(|space| space.generator.helper());
        if let (Origin::Drawn | Origin::Shaped { .. }, Some(generator), Some(format)) =
            (origin, generator, &self.format)
            && let Err(Mismatch { format_line, message, .. }) = format.check(content.as_str())
        {
            self.learned.objection.get_or_init(|| {
                tr!(
                    "nearly all cases of {} break the format, such as this one at line {format_line}: {message}",
                    generator.name(),
                    format_line,
                    message
                ) + &citing(content)
            });
            return Ok(false);
        }
        let Some(validator) = &self.validator else { return Ok(true) };
        let source = match (origin, generator) {
            (Origin::Given { name, .. }, _) => name,
            (Origin::Drawn | Origin::Shaped { .. }, Some(generator)) => generator.name(),
            _ => {
                let Some(objection) = validator.objection(content, way)? else { return Ok(true) };
                self.learned.objection.get_or_init(|| {
                    tr!("the validator rejects nearly all of the format's cases, such as this one: {objection}", objection) + &citing(content)
                });
                return Ok(false);
            }
        };
        if validator.objection(content, way)?.is_some()
            && let Some(objection) = validator.objection(content, Way::Plain)?
        {
            let text =
                tr!("the validator rejects a case from {source}: {objection}", source, objection);
            return Err(Stopped(text + &citing(content)));
        }
        Ok(true)
    }

    /// A stated answer is tried on the reference, before that may blame a solution.
    pub(super) fn right_answer(
        &self,
        Input { content, origin }: &Input,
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
        let may_be_illegal = !self.unread_for(origin).is_empty();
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
            (Expected::Answer(answer), None)
                if may_be_illegal && self.lacks_value(content, &answer) =>
            {
                Ok(Expected::Illegal)
            }
            (expected, None) => Ok(expected),
        }
    }

    /// The conditions that a case of this origin may break, since the format does not enforce them.
    pub(super) fn unread_for(&self, origin: &Origin) -> &[String] {
        let is_of_format = match origin {
            Origin::Given { .. } => false,
            Origin::Edited => true,
            Origin::Drawn | Origin::Shaped { .. } => {
                self.generator.as_ref().is_some_and(|it| it.generator.helper().is_none())
            }
        };
        self.format.as_ref().filter(|_| is_of_format).map_or(&[], |format| format.unread())
    }

    /// Whether an answer has no value, though each sample's has one.
    fn lacks_value(&self, case: &Content, answer: &str) -> bool {
        let is_nothing = |answer: &str| match case {
            Content::Text(_) => answer.trim().is_empty(),
            Content::Arguments(_) => value_of(answer).is_null(),
        };
        let stated = self.given.iter().filter_map(|case| match &case.made.input.origin {
            Origin::Given { answer, .. } => answer.as_deref(),
            _ => None,
        });
        is_nothing(answer)
            && stated.map(|it| !is_nothing(it)).reduce(|all, more| all && more) == Some(true)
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
            self.learned.note_speech();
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
            self.learned.is_spacing_idle.store(true, Relaxed);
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

    pub(super) fn appraise_run(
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
        let (expected, actual) = match expected {
            Expected::Answer(expected) => {
                let (expected, actual) = self.compared_parts(case, expected, actual);
                (Some(expected), actual)
            }
            Expected::Open => (None, self.compared_parts(case, actual, actual).1),
            Expected::Unaffordable | Expected::Illegal => return Ok(Some(Outcome::Skipped.into())),
        };
        let claim = Claim { case, actual: &actual, expected: expected.as_deref() };
        if let Some(detail) =
            self.objection(claim, self.comparison_with(Some(attempt)), attempt.way)?
        {
            return Ok(Some(
                Outcome::Failed(Failure { expected, ..Failure::wrong(actual, detail) }).into(),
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
            Spacing::WhereShown if self.learned.is_spacing_idle.load(Relaxed) => Spacing::Never,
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
    pub(super) fn compared_parts(
        &self,
        case: &Content,
        expected: &str,
        actual: &str,
    ) -> (Answer, Answer) {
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
    pub(super) fn as_stated(&self, case: &Content, answer: &str) -> String {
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
            _ if self.learned.has_reference_spoken.load(Relaxed) => false,
            Content::Arguments(before) if self.works_in_place() => {
                value_of(answer) == value_of(before)
            }
            Content::Arguments(_) => answer == "null",
        }
    }

    pub(super) fn vouch_for_reference(
        &self,
        failing: Option<&Finding<Case, Answer>>,
    ) -> Result<(), Stopped> {
        let Some(reference) = &self.reference else { return Ok(()) };
        if let Some(Finding { case, failure, .. }) = failing {
            let is_stated = matches!(case.made.input.origin, Origin::Given { answer: Some(_), .. });
            if failure.verdict != Verdict::WrongAnswer || is_stated {
                return Ok(());
            }
            reference.rule_out_undefined(
                &case.made.input.content,
                &self.interface,
                &self.workshop,
            )?;
        }
        let has_spoken = || self.learned.has_reference_spoken.load(Relaxed);
        let Some(space) = &self.generator else { return Ok(()) };
        for number in (0..CHANCES_TO_SPEAK).take_while(|_| !has_spoken()) {
            if let Some(case) = space.numbered(0, number, Sizes::Small)?
                && self.is_legal(&case.made.input, Care::Searching)?
            {
                self.right_answer(&case.made.input, Care::Searching)?;
            }
        }
        let name = reference.helper.name();
        Err(Stopped(match self.interface {
            _ if has_spoken() || !reference.pace().has_answered() => return Ok(()),
            Interface::Function { .. } => tr!(
                "the reference {name} returned nothing and changed no argument on every case, so nothing is known. Is a `return` missing, or does it print its answer?",
                name
            ),
            _ => tr!(
                "the reference {name} printed nothing on every case, so nothing is known. Is its main function ever called?",
                name
            ),
        }))
    }
}

pub(super) fn shown(answer: &str, case: &Content) -> String {
    match case {
        Content::Text(_) if answer.trim().is_empty() => tr!("(no output)"),
        Content::Text(_) => answer.trim_end().to_owned(),
        Content::Arguments(_) => spaced(&value_of(answer)),
    }
}
