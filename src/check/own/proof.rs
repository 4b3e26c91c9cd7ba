//! Before a search, the helpers show that they work, and by which protocol.

use super::{Case, Examiner, OwnProblem};
use crate::draws::Sizes;
use crate::engine::{Limits, Stopped};
use crate::problem::checkers::Exemplar;
use crate::problem::{Care, Expected, Interface, Oracle};
use crate::runner::{End, Way};

/// A checker gets this many small cases beside the given ones, to reject a spoiled answer on.
const MOST_CASES: u64 = 24;
/// So many are made in search of those, since a validator may reject most.
const MOST_TRIES: u64 = 1_000;

pub(super) fn of_helpers(examiner: &Examiner<OwnProblem>, limits: Limits) -> Result<(), Stopped> {
    let OwnProblem { cases, judges, .. } = examiner.problem;
    for case in &cases.given {
        cases.is_legal(&case.made.input, Care::Searching)?;
    }
    let made = cases
        .generator
        .iter()
        .flat_map(|space| (0..MOST_TRIES).map(|it| space.numbered(0, it, Sizes::SMALL)));
    let legal = made.filter_map(|case| match case {
        Ok(Some(case)) => cases
            .is_legal(&case.made.input, Care::Searching)
            .map(|it| it.then_some(case))
            .transpose(),
        other => other.transpose(),
    });
    let mut all =
        cases.given.iter().cloned().map(Ok).chain(legal.take(MOST_CASES as usize)).peekable();
    if let (Some(validator), Some(Ok(case))) = (&cases.validator, all.peek()) {
        // A plain run shows whether it reads the case at all.
        validator.objection(&case.made.input.content, Way::Plain)?;
    }
    if let Interface::Dialogue(interactor) = &judges.interface
        && let Some(Ok(case)) = all.peek()
    {
        let run = |request: crate::runner::Request, time| {
            examiner.solution.program.run(request, Way::Plain, time)
        };
        interactor.learn_protocol(&case.made.input.content, run)?;
    }
    let Some(checker) = judges.checker.as_ref().filter(|it| !it.is_proven()) else { return Ok(()) };
    let has_only_answered_cases = (cases.generator.is_none() || limits.cases == Some(0))
        && cases.given.iter().all(|case| case.made.input.stated_answer().is_some());
    let is_told = judges.reference.is_some() || has_only_answered_cases;
    // A solution that is too slow on one case would cost its whole limit on many.
    let found = all.map(|case| exemplar(examiner, &case?, is_told));
    let in_time = found.take_while(|it| !matches!(it, Ok(Found::Slowness)));
    let exemplars = in_time.filter_map(|found| match found {
        Ok(Found::Exemplar(exemplar)) => Some(Ok(exemplar)),
        Ok(Found::Nothing | Found::Slowness) => None,
        Err(stopped) => Some(Err(stopped)),
    });
    checker.prove(exemplars, is_told)
}

enum Found {
    Exemplar(Exemplar),
    Nothing,
    Slowness,
}

/// The sample's answer, or the reference's, or for want of those the solution's own.
fn exemplar(examiner: &Examiner<OwnProblem>, case: &Case, is_told: bool) -> Result<Found, Stopped> {
    let (problem, input) = (examiner.problem, &case.made.input);
    let (interface, content) = (problem.interface(), &input.content);
    let stated =
        input.stated_answer().map(|it| Expected::Answer(interface.as_answered(content, it)));
    let (answer, is_known_right) =
        match stated.map_or_else(|| problem.expect(case, Care::Searching), Ok)? {
            Expected::Answer(answer) => (answer, true),
            Expected::Open if !is_told => {
                let run = examiner.solution.program.run(
                    interface.request(content, None),
                    Way::Plain,
                    examiner.time_limit(),
                )?;
                let is_accepted = match interface {
                    Interface::Dialogue(interactor) => interactor.accepts(content, &run),
                    _ => true,
                };
                match run.end {
                    End::Answer(answer) if is_accepted => (answer.into(), false),
                    End::OutOfTime => return Ok(Found::Slowness),
                    _ => return Ok(Found::Nothing),
                }
            }
            _ => return Ok(Found::Nothing),
        };
    let [answer, _] = interface.compared_parts(content, &answer, &answer);
    Ok(Found::Exemplar(Exemplar { case: content.clone(), answer, is_known_right }))
}
