//! What the cases of a pass have covered.

use super::{Case, Log, OwnProblem};
use crate::draws::TapeSpace;
use crate::draws::steering::Reached;
use crate::problem::Interface;
use crate::problem::generators::Generator;
use crate::problem::input::Origin;
use crate::report::coverage::{CountReached, Coverage, SizesMet};

/// A pass names this many of the commonest answers.
const COMMONEST: usize = 3;

pub(super) fn of(problem: &OwnProblem, log: &Log<Case>) -> Coverage {
    let (OwnProblem { cases, judges, .. }, entries) = (problem, log.entries());
    let worst_case = entries.worst_case;
    let count = |space: &TapeSpace<Generator>, compared: &Reached| {
        let run = entries.counts_run.get(&compared.site).unwrap_or(compared);
        let [reached, run, limit] = [compared.value, run.value, space.generator.limit_of(run)];
        let [reached, run, limit] =
            [reached, run, limit].map(|it| it.clamp(0, u64::MAX.into()) as u64);
        CountReached { name: space.generator.name_at(compared.site), reached, run, limit }
    };
    let (mut counts, mut missing_lines) = (Vec::new(), Vec::new());
    for (space, compared) in cases
        .generator
        .iter()
        .flat_map(|space| entries.counts_compared.values().map(move |it| (space, it)))
    {
        match space.generator.format().and_then(|format| format.line_at(compared.site)) {
            Some(line) => missing_lines.extend((compared.value == 0).then_some(line)),
            None => {
                counts.extend(space.is_true_count(compared.site).then(|| count(space, compared)))
            }
        }
    }
    let largest = entries.times.keys().next_back().copied().unwrap_or(0);
    let largest_compared =
        (entries.largest_compared < largest).then_some(entries.largest_compared as u64);
    let mut names = Vec::from_iter(judges.reference.iter().map(|it| it.helper.name().to_owned()));
    let checker =
        judges.checker.iter().filter(|it| judges.reference.is_some() || !it.needs_answers());
    names.extend(checker.map(|it| it.helper().name().to_owned()));
    if let Interface::Dialogue(interactor) = &judges.interface {
        names.push(interactor.helper.name().to_owned());
    }
    let commonest = entries.answers_by_count().into_iter().take(COMMONEST);
    let shown =
        |start: &str| if start.is_empty() { tr!("empty") } else { start.replace('\n', " / ") };
    Coverage {
        compared_with: names,
        samples: cases.samples as u64,
        has_only_given_cases: worst_case.is_none(),
        can_make_cases: cases.generator.is_some(),
        different_cases: entries.runs.len() as u64,
        sizes: SizesMet::Open { largest: largest as u64, largest_compared, counts },
        answers: commonest.map(|answer| (shown(&answer.start), entries.share_of(answer))).collect(),
        different_answers: entries.answers.len() as u64,
        worst_case,
        missing_lines,
        small_unanswered: judges.reference.as_ref().map_or(0, |it| it.small_misses()),
        unread: cases.unread_for(&Origin::Drawn).to_vec(),
        ..Coverage::default()
    }
}
