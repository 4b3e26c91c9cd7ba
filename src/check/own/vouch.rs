//! Refuses a verdict that rests on nothing.

use std::sync::atomic::Ordering::Relaxed;

use super::{Examiner, FindingOf, OwnProblem};
use crate::draws::Sizes;
use crate::engine::{Finding, Stopped, Verdict, lock};
use crate::problem::input::Origin;
use crate::problem::{Care, Interface, Oracle};

/// A reference that has said nothing so far gets this many more cases to say something.
const CHANCES_TO_SPEAK: u64 = 200;

/// A file that does nothing when it is run is no program, whatever else it may be. And an answer
/// that nothing could judge is no pass.
pub(super) fn for_solution(
    examiner: &Examiner<OwnProblem>,
    failing: Option<&FindingOf<OwnProblem>>,
) -> Result<(), Stopped> {
    let entries = examiner.log.entries();
    let has_ended_well = failing
        .is_none_or(|it| it.failure.verdict == Verdict::WrongAnswer && it.failure.actual.is_some());
    let is_idle = !entries.has_read && !entries.has_said_anything && !entries.times.is_empty();
    if matches!(examiner.problem.interface(), Interface::Input) && has_ended_well && is_idle {
        return Err(Stopped(tr!(
            "{} neither read its input nor printed anything, so it has not been checked. Is its main function ever called? If the judge calls a function or a class in it, the format and the cases must be calls too",
            examiner.solution.name()
        )));
    }
    let undecided = lock(&examiner.problem.judges.learned.undecided).take();
    undecided.filter(|_| failing.is_none()).map_or(Ok(()), |it| Err(it.why))
}

pub(super) fn for_reference(
    examiner: &Examiner<OwnProblem>,
    failing: Option<&FindingOf<OwnProblem>>,
) -> Result<(), Stopped> {
    let (problem, judges) = (examiner.problem, &examiner.problem.judges);
    let Some(reference) = &judges.reference else { return Ok(()) };
    if let Some(Finding { case, failure, .. }) = failing {
        let is_stated = matches!(case.made.input.origin, Origin::Given { answer: Some(_), .. });
        if failure.verdict != Verdict::WrongAnswer || is_stated {
            return Ok(());
        }
        if examiner.solution.workshop.sanitizes {
            reference.rule_out_undefined(&case.made.input.content, &judges.interface)?;
        }
    }
    if matches!(judges.interface, Interface::Dialogue(_)) {
        return Ok(());
    }
    let has_spoken = || judges.learned.has_spoken.load(Relaxed);
    let Some(space) = &problem.cases.generator else { return Ok(()) };
    for number in (0..CHANCES_TO_SPEAK).take_while(|_| !has_spoken()) {
        if let Some(case) = space.numbered(0, number, Sizes::SMALL)? {
            problem.expect(&case, Care::Searching)?;
        }
    }
    let name = reference.helper.name();
    Err(Stopped(match judges.interface {
        _ if has_spoken() || reference.quickest().is_none() => return Ok(()),
        Interface::Function(_) => tr!(
            "the reference {name} returned nothing and changed no argument on every case, so nothing is known. Is a `return` missing, or does it print its answer?",
            name
        ),
        _ => tr!(
            "the reference {name} printed nothing on every case, so nothing is known. Is its main function ever called?",
            name
        ),
    }))
}
