//! What a report says of a user's problem beside its verdict.

use std::sync::atomic::Ordering::Relaxed;

use serde_json::Value;

use super::{Case, Examiner, OwnProblem};
use crate::engine::Verdict;
use crate::problem::content::value_of;
use crate::problem::{AnswerForm, Interface};
use crate::runner::{End, Request, Run, Way};

/// The arguments afterwards are looked at on this many small cases.
const MOST_PROBES: usize = 24;

/// `verdict` is `None` for a pass.
pub(super) fn of(examiner: &Examiner<OwnProblem>, verdict: Option<Verdict>) -> Vec<String> {
    let problem @ OwnProblem { files, cases, judges, .. } = examiner.problem;
    let mut notes = files.notes.clone();
    notes.extend(cases.format.iter().flat_map(|format| format.notes()));
    let stumble = cases.generator.as_ref().and_then(|space| space.generator.stumble());
    notes.extend(stumble.map(|stumble| tr!("Some cases were left out, since {stumble}", stumble)));
    notes.extend(problem.helpers().filter_map(|helper| helper.program.slowness_note()));
    let idle = judges.checker.iter().filter(|it| it.needs_answers() && judges.reference.is_none());
    notes.extend(idle.map(|checker| {
        tr!("{} judges by the right answer, so it judged only the cases that came with one. A --reference gives one to all.", checker.helper().name())
    }));
    let scoring =
        judges.checker.iter().filter(|it| it.scores_right_answers() && !it.needs_answers());
    notes.extend(scoring.filter(|_| judges.reference.is_none()).map(|checker| {
        tr!("{} gives points, which counted only where a case came with its answer. A --reference gives one to all.", checker.helper().name())
    }));
    if let (Some(sample), Some(Verdict::Timeout)) = (judges.learned.slow_sample.get(), verdict) {
        notes.push(tr!(
            "The reference is too slow on {sample} as well. The judge may have run PyPy, or a faster machine: PYTHON and --timeout make up for that.",
            sample
        ));
    }
    if verdict.is_none() {
        notes.extend(judges.learned.has_missed_a_limit.load(Relaxed).then(|| {
            tr!("On some cases the reference too was near the statement's limits or past them, so those did not count. --timeout and --memory always do.")
        }));
        notes.extend(unread_log(examiner).into_iter().chain(other_arguments(examiner)));
        notes.extend(uncalled_methods(examiner));
    }
    notes
}

/// A method that the reference has too is hardly a helper.
fn uncalled_methods(examiner: &Examiner<OwnProblem>) -> Option<String> {
    let OwnProblem { cases, judges, .. } = examiner.problem;
    let format = cases.format.as_ref().filter(|it| it.class().is_some())?;
    let reference = judges.reference.as_ref()?.helper.program.callee.as_ref()?;
    let own = examiner.solution.program.callee.as_ref()?.functions();
    let names = reference.functions().iter().map(|it| it.name.as_str());
    let uncalled = Vec::from_iter(
        names.filter(|name| !format.calls(name) && own.iter().any(|it| it.name == *name)),
    );
    (!uncalled.is_empty()).then(|| tr!("The format has no call of {}.", uncalled.join(", ")))
}

fn unread_log(examiner: &Examiner<OwnProblem>) -> Option<String> {
    let judges = &examiner.problem.judges;
    let Interface::Dialogue(interactor) = &judges.interface else { return None };
    (judges.checker.is_none() && examiner.log.entries().has_said_anything).then(|| {
        tr!("{} wrote a log, and no checker read it. If it leaves the verdict to one, pass --checker.", interactor.helper.name())
    })
}

/// A function that returns a length may be judged by its list too, which nothing here has said.
fn other_arguments(examiner: &Examiner<OwnProblem>) -> Option<String> {
    let judges = &examiner.problem.judges;
    let calling = judges
        .interface
        .calling()
        .filter(|it| it.answer == AnswerForm::Result && it.is_leetcodes)?;
    let (reference, list) = (&judges.reference.as_ref()?.helper, calling.first_list());
    let afterwards = |run: Option<Run>| match run?.end {
        End::Answer(answer) => {
            let all = value_of(&answer);
            let length = all[calling.are_lists.len()].as_u64()?;
            all[list].as_array().filter(|it| length <= it.len() as u64).cloned()
        }
        _ => None,
    };
    let both = |case: &Case| -> Option<[Vec<Value>; 2]> {
        let (request, time) =
            (Request::ArgumentsToChange(case.made.input.content.as_str()), examiner.time_limit());
        let ours = afterwards(examiner.solution.program.run(request, Way::Quick, time).ok())?;
        Some([ours, afterwards(reference.run(request, Way::Quick, time).ok())?])
    };
    let mut cases = examiner.log.entries().early.clone();
    cases.retain(|case| {
        judges.reference.iter().any(|it| it.cost_of(&case.made.input.content).is_some())
    });
    let pairs: Vec<_> = cases.iter().take(MOST_PROBES).map(both).collect::<Option<_>>()?;
    pairs.iter().any(|[ours, theirs]| ours != theirs).then(|| {
        tr!(
            "Only the result was compared, and the two left `{}` different. If the judge looks at that many of its first items too, pass --returns-length.",
            examiner.problem.parameters[list].name
        )
    })
}
