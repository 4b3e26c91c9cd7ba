//! What a case's right answer is, and whether a solution's answer is that.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::Answer;
use crate::engine::{Failure, Outcome, Stopped, Verdict, lock};
use crate::problem::checkers::{
    Checker, Claim, Difference, Matching, Order, Spacing, has_same_layout, shows_spacing,
};
use crate::problem::content::value_of;
use crate::problem::helper::citing;
use crate::problem::input::{Input, Origin, Worth};
use crate::problem::interactor::{Interactor, Opinion};
use crate::problem::reference::{Question, Reference};
use crate::problem::{AnswerForm, Appraisal, Care, Content, Expected, Interface, Submission};
use crate::report::shortened;
use crate::runner::{Allowance, End, Run, Source, Way};
use crate::statement::Terms;

/// An answer that is longer than this gets its first difference pointed out.
const LONG_ANSWER: usize = 24;
const MOST_SHOWN: usize = 200;
/// The reference meets a limit if it needs no more than this share of it, so that a solution like
/// it never fails by chance.
const SHARE_OF_LIMIT: f64 = 0.75;

pub struct Judges {
    pub interface: Interface,
    pub reference: Option<Reference>,
    pub checker: Option<Checker>,
    pub matching: Matching,
    /// Those that no flag has overruled.
    pub terms: Terms,
    /// The solution's.
    pub(super) allowance: Allowance,
    pub learned: Learned,
}

/// What the cases so far have shown of the reference.
#[derive(Default)]
pub struct Learned {
    pub has_spoken: AtomicBool,
    /// A sample on which it takes longer than a solution may.
    pub slow_sample: OnceLock<String>,
    /// The smallest case on which a solution differs from it, though both may be right.
    pub undecided: Mutex<Option<Undecided>>,
    /// Whether it has missed one of the statement's limits, which then did not count.
    pub has_missed_a_limit: AtomicBool,
    /// Whether a sample shows that its own spacing is an accident.
    is_spacing_idle: AtomicBool,
}

/// What is known of one answer.
pub(super) enum Finding {
    Right,
    /// The text is empty if the two answers say it all.
    Wrong(String),
    /// With what it would take to tell.
    Undecided(String),
}

impl Finding {
    fn into_wrong(self) -> Option<String> {
        if let Self::Wrong(detail) = self { Some(detail) } else { None }
    }
}

pub struct Undecided {
    size: usize,
    pub why: Stopped,
}

impl Judges {
    /// The judge may have run PyPy or a faster machine, so a statement's limit holds only where the
    /// reference meets it. Elsewhere a solution gets the reference's own, if that is ample.
    pub(super) fn time_limit(&self, case: &Content) -> Result<Option<Duration>, Stopped> {
        let Some((stated, reference)) = self.terms.time_limit.zip(self.reference.as_ref()) else {
            return Ok(Some(self.allowance.time));
        };
        if reference.peak_mb(case, stated.mul_f64(SHARE_OF_LIMIT), &self.interface)?.is_some() {
            return Ok(Some(stated));
        }
        self.learned.has_missed_a_limit.store(true, Relaxed);
        let own = reference.helper.program.allowance.time;
        Ok(reference.cost_of(case).filter(|it| *it < own.mul_f64(SHARE_OF_LIMIT)).map(|_| own))
    }

    fn has_memory_limit(&self, case: &Content) -> Result<bool, Stopped> {
        let Some((stated, reference)) = self.terms.memory_limit_mb.zip(self.reference.as_ref())
        else {
            return Ok(true);
        };
        let peak_mb = reference.peak_mb(case, self.allowance.time, &self.interface)?;
        let is_met = peak_mb.is_some_and(|it| it as f64 <= stated as f64 * SHARE_OF_LIMIT);
        self.learned.has_missed_a_limit.fetch_or(!is_met, Relaxed);
        Ok(is_met)
    }

    /// What would be needed to tell whether an answer that differs so is wrong.
    fn need_for(&self, difference: &Difference) -> Option<String> {
        if self.terms.allows_any_order && difference.remedy == Order::AllFree.flag() {
            return Some(tr!(
                "the answers differ only in an inner order, and the statement does not say whether that is free. If it is, pass --any-order=deep"
            ));
        }
        self.terms.has_several_answers.then(|| tr!("the answers differ, and the statement allows several. Only a --checker can tell whether this one is right"))
    }

    fn leave_undecided(&self, need: String, case: &Content, answers: [&str; 2]) {
        let [expected, actual] = answers.map(|it| shortened(&self.interface.shown(it), MOST_SHOWN));
        let why = Stopped(
            need + &citing(case)
                + &tr!(
                    "\nThe expected answer was:\n{expected}\nThe solution's was:\n{actual}",
                    expected,
                    actual
                ),
        );
        let (size, mut known) = (case.as_str().len(), lock(&self.learned.undecided));
        if known.as_ref().is_none_or(|it| size < it.size) {
            *known = Some(Undecided { size, why });
        }
    }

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
                if answer.is_none() || reference.cost_of(&input.content) > Some(self.allowance.time)
                {
                    self.learned.slow_sample.get_or_init(|| name.clone());
                }
                if let Some(answer) = answer {
                    self.hold_to_sample(reference, input, name, [&stated, &answer])?;
                }
                Ok(Expected::Answer(stated))
            }
            (Origin::Given { .. }, None) if care == Care::Searching => ask(Care::Confirming),
            _ if input.worth == Worth::Timing && care != Care::Confirming => {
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
            let is_free = self.checker.is_some()
                || self.terms.has_several_answers
                || matches!(interface, Interface::Dialogue(_));
            is_free || self.difference(&first, &second, self.matching).is_none()
        };
        let stated = input.stated_answer();
        let extra_time =
            if let Worth::Comparing(time) = input.worth { time } else { Duration::ZERO };
        let question =
            Question { case, stated, interface, are_alike: &are_alike, may_be_illegal, extra_time };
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
        let objection = |answer: &str| {
            Ok::<_, Stopped>(
                self.finding(input, Some(stated), answer, None, Way::Plain)?.into_wrong(),
            )
        };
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
        Submission { run, source, way }: Submission,
        expected: &Expected<Answer>,
    ) -> Result<Option<Appraisal<Answer>>, Stopped> {
        if let Interface::Dialogue(interactor) = &self.interface
            && let Some(failure) = self.objection_of(interactor, input, run)?
        {
            return Ok(Some(Outcome::Failed(failure).into()));
        }
        let End::Answer(actual) = &run.end else {
            let counts = match run.end {
                End::OutOfTime => self.time_limit(&input.content)?.is_some(),
                End::OutOfMemory => self.has_memory_limit(&input.content)?,
                _ => true,
            };
            return Ok((!counts).then(|| Outcome::Skipped.into()));
        };
        if matches!(expected, Expected::Unaffordable | Expected::Illegal) {
            return Ok(Some(Outcome::Skipped.into()));
        }
        let expected = expected.answer();
        match self.finding(input, expected.as_deref(), actual, source, way)? {
            Finding::Right => {}
            Finding::Wrong(detail) => {
                let failure =
                    Failure { expected, ..Failure::wrong(actual.as_str().into(), detail) };
                return Ok(Some(Outcome::Failed(failure).into()));
            }
            Finding::Undecided(need) => {
                let parts = self.interface.compared_parts(
                    &input.content,
                    expected.as_deref().unwrap_or_default(),
                    actual,
                );
                self.leave_undecided(need, &input.content, [&parts[0], &parts[1]]);
                return Ok(Some(Outcome::Agreed { with_reference: false }.into()));
            }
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

    pub(super) fn finding(
        &self,
        input: &Input,
        expected: Option<&str>,
        actual: &str,
        source: Option<&Source>,
        way: Way,
    ) -> Result<Finding, Stopped> {
        let case = &input.content;
        let [standard, actual] =
            self.interface.compared_parts(case, expected.unwrap_or(actual), actual);
        let expected = expected.map(|_| &*standard);
        if expected == Some(&actual) {
            return Ok(Finding::Right);
        } else if let Some(checker) = &self.checker {
            let objection = checker.objection(Claim { case, actual: &actual, expected }, way)?;
            return Ok(objection.map_or(Finding::Right, Finding::Wrong));
        }
        let difference =
            expected.and_then(|it| self.difference(it, &actual, self.matching_for(source)));
        Ok(difference.map_or(Finding::Right, |difference| {
            if let Some(need) = self.need_for(&difference) {
                return Finding::Undecided(need);
            }
            let is_long = [&standard, &actual].iter().any(|it| it.trim_end().len() > LONG_ANSWER);
            let mut lines = Vec::from_iter(
                (is_long || difference.remedy.is_some()).then(|| difference.to_string()),
            );
            if input.stated_answer().is_some() {
                lines.push(tr!(
                    "If the statement allows several answers, the problem needs a --checker."
                ));
            }
            Finding::Wrong(lines.join("\n"))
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
