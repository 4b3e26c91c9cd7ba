//! A user's own problem, put together from their files.
//!
//! `setup` builds the helpers. `search` then makes cases, with `worst` for the slowest ones, and
//! `appraise` judges a solution's answer to each. A failing case shrinks in `space`, and `exhibit`
//! shows it.

mod appraise;
mod describe;
mod exhibit;
mod meter;
mod search;
mod setup;
mod space;
mod tree;
mod worst;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

pub use setup::{Setup, example_cases};
use space::CaseSpace;

use super::checkers::{Checker, Matching};
use super::generators::{Generator, Input, Origin};
use super::helper::Helper;
use super::reference::Reference;
use super::validator::Validator;
use super::{
    Appraisal, Attempt, Care, Evidence, Expected, Files, Interface, Log, Occasion, Problem,
    SearcherOf, Standing, Test, Trial, Workshop,
};
use crate::draws::TapeSpace;
use crate::draws::steering::Reached;
use crate::engine::{Finding, Stopped};
use crate::format::Format;
use crate::report::coverage::{CountReached, Coverage, SizesMet, WorstCase};
use crate::report::{shortened, with_commas};
use crate::runner::{Parameter, Source, lock};

type Case = crate::draws::Case<Input>;
/// A program's output, or a function's result as JSON.
type Answer = Arc<str>;

/// A pass names this many of the commonest answers.
const COMMONEST: usize = 3;
const MOST_IN_BRIEF: usize = 1_000;

pub(crate) struct OwnProblem {
    name: String,
    files: Files,
    workshop: Workshop,
    interface: Interface,
    /// A function's parameters.
    parameters: Vec<Parameter>,
    /// Whether the function is a method of `class Solution`.
    is_method: bool,
    /// `None` if there are only the given cases.
    generator: Option<TapeSpace<Generator>>,
    format: Option<Arc<Format>>,
    validator: Option<Validator>,
    reference: Option<Reference>,
    checker: Option<Checker>,
    matching: Matching,
    given: Vec<Case>,
    /// How many of those are sample tests.
    samples: usize,
    learned: Learned,
}

/// What the solutions so far have taught the problem about itself.
#[derive(Default)]
struct Learned {
    has_reference_spoken: AtomicBool,
    /// Whether a sample shows that the reference's own spacing is an accident.
    is_spacing_idle: AtomicBool,
    /// The first search that ran to its end. Later ones try the same cases.
    course: OnceLock<search::Course>,
    /// What to say if nearly all cases are rejected: why the first was, with that case.
    objection: OnceLock<String>,
    worst_case: Mutex<Option<WorstCase>>,
}

impl OwnProblem {
    fn helpers(&self) -> impl Iterator<Item = &Helper> {
        let generator = self.generator.as_ref().and_then(|space| space.generator.helper());
        let others = [
            self.reference.as_ref().map(|it| &it.helper),
            self.checker.as_ref().map(|it| &it.helper),
            self.validator.as_ref().map(|it| &it.helper),
        ];
        others.into_iter().chain([generator]).flatten()
    }

    fn names(&self) -> Vec<String> {
        self.parameters.iter().map(|parameter| parameter.name.clone()).collect()
    }
}

impl Problem for OwnProblem {
    type Case = Case;
    type Answer = Answer;
    type Space<'a> = CaseSpace<'a>;

    fn name(&self) -> &str {
        &self.name
    }

    fn interface(&self) -> &Interface {
        &self.interface
    }

    fn space(&self) -> CaseSpace<'_> {
        CaseSpace::new(self)
    }

    fn search(&self, searcher: &mut SearcherOf<Self>, log: &Log<Case>) -> Result<(), Stopped> {
        search::all(self, searcher, log)
    }

    fn trial(&self, case: &Case) -> Trial {
        let Input { content, origin } = &case.made.input;
        let size = case.made.size;
        let standing = match origin {
            Origin::Drawn | Origin::Edited => Standing::Usual,
            Origin::Shaped { .. } => Standing::Largest,
            Origin::Given { .. } => Standing::Sample,
        };
        let (size_class, reached) = (size.max(1).ilog2() as usize, case.made.reached.clone());
        Trial { content: content.clone(), size, size_class, standing, reached }
    }

    fn expect(&self, case: &Case, care: Care) -> Result<Expected<Answer>, Stopped> {
        if self.is_legal(&case.made.input, care)? {
            self.right_answer(&case.made.input, care)
        } else {
            Ok(Expected::Illegal)
        }
    }

    fn appraise(
        &self,
        case: &Case,
        attempt: Attempt,
        expected: &Expected<Answer>,
    ) -> Result<Option<Appraisal<Answer>>, Stopped> {
        self.appraise_run(&case.made.input, attempt, expected)
    }

    fn shown_answer(&self, case: &Case, expected: &Expected<Answer>) -> Option<Answer> {
        let Expected::Answer(answer) = expected else { return None };
        Some(self.compared_parts(&case.made.input.content, answer, answer).0)
    }

    fn vouch(&self, failing: Option<&Finding<Case, Answer>>) -> Result<(), Stopped> {
        self.vouch_for_reference(failing)
    }

    fn dropped_drivers(&self) -> usize {
        self.helpers().filter(|helper| helper.program.is_driver_dropped()).count()
    }

    fn smaller_likes(&self, case: &Case) -> Vec<Case> {
        let likes = self.generator.iter().flat_map(|space| space.smaller_likes(case));
        likes.map_while(Result::ok).flatten().collect()
    }

    fn in_brief(&self, case: &Case) -> String {
        match &case.made.input.content {
            long if long.as_str().len() > MOST_IN_BRIEF => {
                shortened(long.as_str().trim_end(), MOST_IN_BRIEF)
            }
            short => short.to_text(),
        }
    }

    fn size_in_words(&self, size: usize) -> String {
        with_commas(size as u64)
    }

    fn evidence(&self, finding: &Finding<Case, Answer>, occasion: Occasion<Self>) -> Evidence {
        self.show(finding, &occasion)
    }

    fn notes(&self, _: Option<&Source>) -> Vec<String> {
        let stumble = self.generator.as_ref().and_then(|space| space.generator.stumble());
        let stumble =
            stumble.map(|stumble| tr!("Some cases were left out, since {stumble}", stumble));
        let slow = self.helpers().filter_map(Helper::slowness_note);
        let alphabets = self.format.iter().flat_map(|format| format.notes());
        self.files.notes.iter().cloned().chain(alphabets).chain(stumble).chain(slow).collect()
    }

    fn coverage(&self, log: &Log<Case>) -> Coverage {
        let entries = log.entries();
        let worst_case = *lock(&self.learned.worst_case);
        let count = |space: &TapeSpace<Generator>, compared: &Reached| {
            let run = entries.counts_run.get(&compared.site).unwrap_or(compared);
            let [reached, run, limit] = [compared.value, run.value, space.generator.limit_of(run)];
            let [reached, run, limit] =
                [reached, run, limit].map(|it| it.clamp(0, u64::MAX.into()) as u64);
            CountReached { name: space.generator.name_at(compared.site), reached, run, limit }
        };
        let (mut counts, mut missing_lines) = (Vec::new(), Vec::new());
        for (space, compared) in self
            .generator
            .iter()
            .flat_map(|space| entries.counts_compared.values().map(move |it| (space, it)))
        {
            match space.generator.format().and_then(|format| format.line_at(compared.site)) {
                Some(line) => missing_lines.extend((compared.value == 0).then_some(line)),
                None => counts
                    .extend(space.is_true_count(compared.site).then(|| count(space, compared))),
            }
        }
        let largest = entries.times.keys().next_back().copied().unwrap_or(0);
        let largest_compared =
            (entries.largest_compared < largest).then_some(entries.largest_compared as u64);
        let mut judges =
            Vec::from_iter(self.reference.iter().map(|it| it.helper.name().to_owned()));
        judges.extend(self.checker.iter().map(|it| it.helper.name().to_owned()));
        if let Interface::Dialogue(interactor) = &self.interface {
            judges.push(interactor.name.clone());
        }
        let commonest = entries.answers_by_count().into_iter().take(COMMONEST);
        let shown =
            |start: &str| if start.is_empty() { tr!("empty") } else { start.replace('\n', " / ") };
        Coverage {
            compared_with: judges,
            samples: self.samples as u64,
            has_only_given_cases: worst_case.is_none(),
            can_make_cases: self.generator.is_some(),
            different_cases: entries.costs.len() as u64,
            sizes: SizesMet::Open { largest: largest as u64, largest_compared, counts },
            answers: commonest
                .map(|answer| (shown(&answer.start), entries.share_of(answer)))
                .collect(),
            different_answers: entries.answers.len() as u64,
            worst_case,
            missing_lines,
            unread: self.unread_for(&Origin::Drawn).to_vec(),
            ..Coverage::default()
        }
    }

    fn as_test(&self, case: &Case, stand_in: &dyn Fn() -> Option<String>) -> Test {
        let input = &case.made.input;
        let answer = match self.right_answer(input, Care::Auditing) {
            _ if matches!(self.interface, Interface::Dialogue(_)) => None,
            Ok(Expected::Answer(answer)) => Some(answer.to_string()),
            _ => stand_in(),
        };
        Test {
            input: input.content.to_file(),
            answer: answer.map(|answer| self.as_stated(&input.content, &answer)),
        }
    }
}

impl Learned {
    fn note_speech(&self) {
        self.has_reference_spoken.store(true, Relaxed);
    }
}
