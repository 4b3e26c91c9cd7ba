//! How a solution of one of the three puzzles is searched, and how the result is shown.

use std::time::Duration;

use super::Log;
use super::examiner::Examiner;
use super::problem::{Evidence, Occasion, Presentation, Search, SearcherOf, Test, first_passing};
use crate::engine::{Finding, Stopped, Verdict};
use crate::problem::puzzle::{PuzzleProblem, swapped_parameters};
use crate::problem::{Interface, Oracle};
use crate::puzzles::kit::notation::{arguments, to_json};
use crate::puzzles::kit::{
    Answer, Breadth, Domain, GridSpace, Puzzle, diagnose, difference, examples, exhibit,
    neighbours, saved, search_small_to_large,
};
use crate::report::coverage::{Coverage, SizesMet};
use crate::report::{Diagnosis, FormField, Section, command_line};

/// Unless the user sets a limit, a search takes this long.
const DEFAULT_TIME: Duration = Duration::from_secs(5);
const DIAGNOSIS_TIME: Duration = Duration::from_secs(5);

impl<P: Puzzle> Search for PuzzleProblem<P> {
    type Space<'a> = GridSpace<P>;

    fn space(&self) -> GridSpace<P> {
        GridSpace::new(Domain::Legal, Breadth::OUTSIDE)
    }

    fn search(examiner: &Examiner<Self>, searcher: &mut SearcherOf<Self>) -> Result<(), Stopped> {
        let (limits, given) = (searcher.limits, &examiner.problem.given);
        given.iter().try_for_each(|case| searcher.try_case(case.clone()))?;
        if limits.cases == Some(0) && given.is_empty() {
            examples().into_iter().try_for_each(|case| searcher.try_case(case))?;
        }
        if searcher.failing.is_some() || limits.cases == Some(0) {
            return Ok(());
        }
        let time = limits.time.or(limits.cases.is_none().then_some(DEFAULT_TIME));
        searcher.deadline = time.map(|time| std::time::Instant::now() + time);
        search_small_to_large(searcher)
    }
}

impl<P: Puzzle> Presentation for PuzzleProblem<P> {
    fn name(&self) -> &str {
        P::SPEC.name
    }

    fn in_brief(&self, case: &P) -> String {
        to_json(case, None)
    }

    fn size_in_words(&self, cells: usize) -> String {
        let size = self.sizes.iter().find(|size| P::SPEC.cells(**size) == cells);
        size.map(|size| P::SPEC.format_size(*size)).unwrap_or_default()
    }

    fn evidence(&self, finding: &Finding<P, Answer>, occasion: Occasion<Self>) -> Evidence {
        let Finding { case, failure, .. } = finding;
        let (mut exhibit, expected) = exhibit(finding);
        let answer = expected.map(|answer| ("Return", answer.to_string()));
        exhibit.form = arguments(case)
            .into_iter()
            .chain(answer)
            .map(|(name, value)| FormField { name: name.to_owned(), value })
            .collect();
        if !failure.verdict.is_slow() {
            let fault = diagnose(
                occasion.judge,
                (case, failure),
                occasion.jobs,
                occasion.time.unwrap_or(DIAGNOSIS_TIME),
            );
            exhibit.diagnosis = fault
                .ok()
                .flatten()
                .map(|fault| Diagnosis { name: fault.name, mistake: fault.description });
        }
        if failure.verdict == Verdict::WrongAnswer {
            let passing =
                first_passing(occasion.judge, neighbours(case).map(|near| Ok(Some(near))));
            exhibit.sections.extend(passing.map(|near| Section {
                heading: tr!("The nearest case that passes"),
                picture: difference(&near, case),
            }));
        }
        let mut words = vec!["gridcheck".to_owned(), "minimize".to_owned(), case.to_string()];
        words.extend(
            (!matches!(self.interface(), Interface::Lines)).then(|| "--against".to_owned()),
        );
        exhibit.replay = command_line(&[&words, occasion.solution_words, occasion.flags].concat());
        Evidence { exhibit, notes: Vec::new(), saved: saved(case, expected) }
    }

    fn notes(examiner: &Examiner<Self>, _: Option<Verdict>) -> Vec<String> {
        let callee = examiner.solution.program.callee.as_ref();
        Vec::from_iter(callee.and_then(|callee| swapped_parameters(callee, P::SPEC)))
    }

    fn coverage(&self, log: &Log<P>) -> Coverage {
        let entries = log.entries();
        let tried = Vec::from_iter(
            entries.by_size_class.keys().map(|&class| P::SPEC.format_size(self.sizes[class])),
        );
        let [least, most] =
            [tried.first(), tried.last()].map(|size| size.cloned().unwrap_or_default());
        Coverage {
            compared_with: vec![tr!("gridcheck's own solver")],
            samples: P::SPEC.examples.len() as u64,
            can_make_cases: true,
            different_cases: entries.runs.len() as u64,
            sizes: SizesMet::Listed { tried: tried.len(), all: self.sizes.len(), least, most },
            ..Coverage::default()
        }
    }

    fn as_test(&self, case: &P, _: &dyn Fn() -> Option<String>) -> Test {
        Test {
            input: to_json(case, None) + "\n",
            answer: case.fast_answer().map(|answer| format!("{answer}\n")),
        }
    }
}
