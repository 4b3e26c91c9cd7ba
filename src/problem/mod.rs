//! What a problem is, apart from any solution of it.
//!
//! A [`Problem`] makes cases, says how one is put to a program, and decides whether an answer is
//! right. There are two kinds. A `puzzle` is built in. A user's `own` problem is put together from
//! `files`: one of the `generators` makes a case, the `validator` approves it, the `reference`
//! answers it, and one of the `checkers` holds the solution's answer against that.

mod checkers;
mod content;
mod files;
mod generators;
mod given;
mod helper;
pub mod init;
mod interactor;
mod log;
mod own;
mod pace;
mod puzzle;
mod reference;
mod validator;

use std::path::Path;
use std::time::{Duration, Instant};

pub use checkers::{Matching, Spacing};
pub use content::Content;
pub use files::Files;
pub use given::inputs_in;
pub use helper::{Workshop, slowness_note};
pub use log::Log;
pub(crate) use own::{OwnProblem, Setup, example_cases};
pub use puzzle::{PuzzleProblem, Recognized, doubt, recognize};

use crate::engine::{Finding, Judge, Outcome, Proposal, Searcher, Space, Stopped};
use crate::report::Exhibit;
use crate::report::coverage::Coverage;
use crate::report::save::Saved;
use crate::runner::{Call, Callee, Program, Request, Run, Source, Way};

/// How long a passing neighbour of a wrong answer is looked for.
const NEIGHBOUR_TIME: Duration = Duration::from_secs(1);

/// Everything that a check needs but the solution. Many solutions can share one.
pub trait Problem: Sync {
    type Case: Clone + Send + Sync;
    type Answer: Clone + PartialEq + Send + Sync;
    type Space<'a>: Space<Case = Self::Case>
    where
        Self: 'a;

    fn name(&self) -> &str;

    fn interface(&self) -> &Interface;

    /// The function that its judge calls, if that has one name for all.
    fn entry(&self) -> Option<&str> {
        None
    }

    /// How its cases shrink. Each solution gets a space of its own.
    fn space(&self) -> Self::Space<'_>;

    /// Tries the user's own cases and then new ones, until one fails or the limits are reached.
    fn search(&self, searcher: &mut SearcherOf<Self>, log: &Log<Self::Case>)
    -> Result<(), Stopped>;

    fn trial(&self, case: &Self::Case) -> Trial;

    /// What is known of a case before the solution has run.
    fn expect(&self, case: &Self::Case, care: Care) -> Result<Expected<Self::Answer>, Stopped>;

    /// Judges what a run has said. `None` if it said nothing, so that its end must decide.
    fn appraise(
        &self,
        case: &Self::Case,
        attempt: Attempt,
        expected: &Expected<Self::Answer>,
    ) -> Result<Option<Appraisal<Self::Answer>>, Stopped>;

    /// The right answer as a report shows it beside a crash or a timeout.
    fn shown_answer(
        &self,
        _case: &Self::Case,
        expected: &Expected<Self::Answer>,
    ) -> Option<Self::Answer> {
        if let Expected::Answer(answer) = expected { Some(answer.clone()) } else { None }
    }

    /// Refuses a verdict that the helpers cannot support, such as a pass against a silent reference.
    fn vouch(&self, _failing: Option<&Finding<Self::Case, Self::Answer>>) -> Result<(), Stopped> {
        Ok(())
    }

    /// How many helpers have had their drivers dropped, so that their earlier answers are in doubt.
    fn dropped_drivers(&self) -> usize {
        0
    }

    /// Cases like a slow one, from small to large.
    fn smaller_likes(&self, _case: &Self::Case) -> Vec<Self::Case> {
        Vec::new()
    }

    /// The case on one line or a few, to show while it is being minimized.
    fn in_brief(&self, case: &Self::Case) -> String;

    fn size_in_words(&self, size: usize) -> String;

    fn evidence(
        &self,
        finding: &Finding<Self::Case, Self::Answer>,
        occasion: Occasion<Self>,
    ) -> Evidence;

    /// Sentences for any report on this solution.
    fn notes(&self, source: Option<&Source>) -> Vec<String>;

    fn coverage(&self, log: &Log<Self::Case>) -> Coverage;

    /// The case as a test's files. `stand_in` is a right solution's answer, for want of a better one.
    fn as_test(&self, case: &Self::Case, stand_in: &dyn Fn() -> Option<String>) -> Test;
}

pub type SearcherOf<'a, P> = Searcher<'a, <P as Problem>::Case, <P as Problem>::Answer>;

/// How a case reaches a program.
pub enum Interface {
    /// On standard input.
    Input,
    Function {
        /// For each argument, whether it is a list.
        are_lists: Vec<bool>,
        /// Whether it returns nothing, so that its arguments afterwards are its answer.
        works_in_place: bool,
    },
    /// As one line among many, to a command that answers each with a line.
    Lines,
    /// Through this interactor.
    Dialogue(Box<Program>),
}

impl Interface {
    /// How a file is to be built.
    pub fn call<'a>(&'a self, source: &'a Source) -> Call<'a> {
        match self {
            Self::Function { are_lists, .. } => {
                Call::Function(Callee { name: source.entry(), are_lists })
            }
            _ => Call::Program,
        }
    }

    pub fn request<'a>(&'a self, content: &'a Content) -> Request<'a> {
        let text = content.as_str();
        match self {
            Self::Input | Self::Lines => Request::Input(text),
            Self::Function { works_in_place: true, .. } => Request::ArgumentsToChange(text),
            Self::Function { .. } => Request::Arguments(text),
            Self::Dialogue(interactor) => Request::Dialogue(text, interactor),
        }
    }
}

/// One case, as far as running it goes.
pub struct Trial {
    pub content: Content,
    pub size: usize,
    /// Cases of about one size share this number, which grows with the size.
    pub size_class: usize,
    pub standing: Standing,
    /// How far its counts go, where that is known.
    pub(crate) reached: Vec<crate::draws::steering::Reached>,
}

/// How much a case deserves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Usual,
    /// One of the largest, of which the sanitizers get a good many.
    Largest,
    /// The sanitizers always get it.
    Example,
    /// The same, and no driver ever runs it.
    Sample,
}

/// How much trouble a right answer is worth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Care {
    /// One case of many, which may be skipped.
    Searching,
    /// A case on the way to a minimum.
    Shrinking,
    /// A pass rests on it, so what a driver answered is asked again of a plain run.
    Auditing,
    /// A failure rests on it, so only a plain run will do.
    Confirming,
}

#[derive(Clone, PartialEq)]
pub enum Expected<A> {
    Answer(A),
    /// No answer is known beforehand, and none is needed.
    Open,
    /// The reference cannot afford the case. The solution may still crash on it.
    Unaffordable,
    /// No solution has to handle the case.
    Illegal,
}

/// A solution's run on one case.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub run: &'a Run,
    /// `None` for a command.
    pub source: Option<&'a Source>,
    /// How the helpers that judge it are to be run.
    pub way: Way,
}

pub struct Appraisal<A> {
    pub outcome: Outcome<A>,
    /// Whether it is right in its words, but not in the space between them.
    pub has_other_layout: bool,
}

impl<A> From<Outcome<A>> for Appraisal<A> {
    fn from(outcome: Outcome<A>) -> Self {
        Self { outcome, has_other_layout: false }
    }
}

/// What there is at hand when a failure is to be shown.
pub struct Occasion<'a, 'p, P: Problem + ?Sized + 'p> {
    pub space: &'a P::Space<'p>,
    /// The solution, for trying cases near the failing one.
    pub judge: &'a dyn Judge<P::Case, Answer = P::Answer>,
    /// The solution's path or `--command` with its text, as a command line has them.
    pub solution_words: &'a [String],
    /// The flags that a replay must repeat.
    pub flags: &'a [String],
    /// Where the user wants files to go.
    pub save_folder: Option<&'a Path>,
    pub jobs: usize,
    /// How long explaining may take, if the user has said.
    pub time: Option<Duration>,
}

/// All that is shown and kept of a failure.
pub struct Evidence {
    pub exhibit: Exhibit,
    pub notes: Vec<String>,
    pub saved: Saved,
}

/// The texts of `N.in` and `N.out`.
pub struct Test {
    pub input: String,
    pub answer: Option<String>,
}

/// The first of these cases that the solution gets right, if one is soon found.
fn first_passing<C, A: PartialEq + Send>(
    judge: &dyn Judge<C, Answer = A>,
    cases: impl Iterator<Item = Proposal<C>>,
) -> Option<C> {
    let start = Instant::now();
    let mut cases =
        cases.take_while(|_| start.elapsed() < NEIGHBOUR_TIME).map_while(Result::ok).flatten();
    cases.find(|case| matches!(judge.judge_closely(case), Ok(Outcome::Agreed { .. })))
}

impl From<anyhow::Error> for Stopped {
    fn from(error: anyhow::Error) -> Self {
        Self(format!("{error:#}"))
    }
}
