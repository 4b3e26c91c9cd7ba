//! One of the three puzzles as a problem. Its own fastest solver is the reference.
//!
//! `recognize` tells which puzzle a file solves. The puzzle's own generators make the cases, and
//! `answer` reads what the solution returned for each.

mod answer;
mod recognize;

use std::time::Duration;

use anyhow::{Result, ensure};
pub use recognize::{Recognized, advice, doubt, recognize};
use serde_json::json;

use super::{
    Appraisal, Attempt, Care, Content, Evidence, Expected, Interface, Log, Occasion, Problem,
    SearcherOf, Standing, Test, Trial, first_passing,
};
use crate::engine::{Finding, Stopped, Verdict};
use crate::puzzles::kit::notation::{arguments, to_json};
use crate::puzzles::kit::{
    Answer, Breadth, Domain, GridSpace, Puzzle, Reply, Size, diagnose, difference, examples,
    exhibit, neighbours, saved, search_small_to_large,
};
use crate::report::coverage::{Coverage, SizesMet};
use crate::report::{Diagnosis, FormField, Section, command_line};
use crate::runner::{End, Source};

/// Unless the user sets a limit, a search takes this long.
const DEFAULT_TIME: Duration = Duration::from_secs(5);
const DIAGNOSIS_TIME: Duration = Duration::from_secs(5);

pub struct PuzzleProblem<P> {
    interface: Interface,
    given: Vec<P>,
    /// The judge's examples and the given cases.
    notable: std::collections::HashSet<P>,
    /// The judge's sizes, from small to large.
    sizes: Vec<Size>,
    /// Whether a disputed answer is a failure.
    is_strict: bool,
}

impl<P: Puzzle> PuzzleProblem<P> {
    /// A command takes its cases as lines of JSON, and a file as a function's arguments.
    pub fn new(given: Vec<P>, is_for_command: bool, is_strict: bool) -> Result<Self> {
        let limits = P::SPEC.limits;
        ensure!(
            given.iter().all(|case| case.is_in(Domain::Legal)),
            tr!(
                "the judge could not set this {} case, so a solution need not handle it: {}",
                P::SPEC.name,
                tr!(limits)
            )
        );
        let interface = match is_for_command {
            true => Interface::Lines,
            false => Interface::Function {
                are_lists: vec![true; P::SPEC.parameters.len()],
                works_in_place: false,
            },
        };
        let notable = examples().into_iter().chain(given.iter().cloned()).collect();
        Ok(Self { interface, given, notable, sizes: P::SPEC.sizes(Domain::Legal), is_strict })
    }
}

impl<P: Puzzle> Problem for PuzzleProblem<P> {
    type Case = P;
    type Answer = Answer;
    type Space<'a> = GridSpace<P>;

    fn name(&self) -> &str {
        P::SPEC.name
    }

    fn interface(&self) -> &Interface {
        &self.interface
    }

    fn entry(&self) -> Option<&str> {
        Some("solution")
    }

    fn space(&self) -> GridSpace<P> {
        GridSpace::new(Domain::Legal, Breadth::OUTSIDE)
    }

    fn search(&self, searcher: &mut SearcherOf<Self>, _: &Log<P>) -> Result<(), Stopped> {
        let limits = searcher.limits;
        self.given.iter().try_for_each(|case| searcher.try_case(case.clone()))?;
        if limits.cases == Some(0) && self.given.is_empty() {
            examples().into_iter().try_for_each(|case| searcher.try_case(case))?;
        }
        if searcher.failing.is_some() || limits.cases == Some(0) {
            return Ok(());
        }
        let time = limits.time.or(limits.cases.is_none().then_some(DEFAULT_TIME));
        searcher.deadline = time.map(|time| std::time::Instant::now() + time);
        search_small_to_large(searcher)
    }

    fn trial(&self, case: &P) -> Trial {
        let content = match self.interface {
            Interface::Lines => Content::Text(to_json(case, None).into()),
            _ => Content::of_arguments(
                case.grids().iter().map(|grid| json!(grid.to_rows::<u8>())).collect(),
            ),
        };
        let standing = match case.size() {
            _ if self.notable.contains(case) => Standing::Example,
            size if size == P::SPEC.full_size() => Standing::Largest,
            _ => Standing::Usual,
        };
        let size_class = self.sizes.iter().position(|size| *size == case.size()).unwrap_or(0);
        Trial {
            content,
            size: P::SPEC.cells(case.size()),
            size_class,
            standing,
            reached: Vec::new(),
        }
    }

    fn expect(&self, _: &P, _: Care) -> Result<Expected<Answer>, Stopped> {
        Ok(Expected::Open)
    }

    fn appraise(
        &self,
        case: &P,
        attempt: Attempt,
        _: &Expected<Answer>,
    ) -> Result<Option<Appraisal<Answer>>, Stopped> {
        let End::Answer(text) = &attempt.run.end else { return Ok(None) };
        let answer = answer::read(text, P::SPEC.answer, attempt.source);
        Ok(Some(Reply { answer, strict: self.is_strict }.judge(case).into()))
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
        words.extend((!matches!(self.interface, Interface::Lines)).then(|| "--against".to_owned()));
        exhibit.replay = command_line(&[&words, occasion.solution_words, occasion.flags].concat());
        Evidence { exhibit, notes: Vec::new(), saved: saved(case, expected) }
    }

    fn notes(&self, source: Option<&Source>) -> Vec<String> {
        Vec::from_iter(source.and_then(|source| recognize::swapped_parameters(source, P::SPEC)))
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
            different_cases: entries.costs.len() as u64,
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
