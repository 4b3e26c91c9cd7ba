//! What a problem is, apart from any solution of it: where cases come from, and who judges an answer.
//!
//! There are two kinds. A `puzzle` is built in. A user's `own` problem is put together from `files`:
//! one of the `generators` makes a case, the `validator` approves it, the `reference` answers it,
//! and one of the `checkers` holds the solution's answer against that. Either is an [`Oracle`].

pub mod checkers;
pub mod content;
mod files;
pub mod generators;
pub mod given;
pub mod helper;
pub mod init;
mod interactor;
pub mod own;
mod pace;
pub mod puzzle;
mod reference;
mod validator;

pub use checkers::{Matching, Spacing};
pub use content::Content;
pub use files::Files;
pub use helper::Workshop;

use crate::engine::{Outcome, Stopped};
use crate::runner::{Call, Callee, Program, Request, Run, Source, Way};

/// Says how a case is put to a solution, and whether its answer is right. Many solutions share one.
pub trait Oracle: Sync {
    type Case: Clone + Send + Sync;
    type Answer: Clone + PartialEq + Send + Sync;

    fn interface(&self) -> &Interface;

    /// The function that its judge calls, if that has one name for all.
    fn entry(&self) -> Option<&str> {
        None
    }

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

    /// How many helpers have had their drivers dropped, so that their earlier answers are in doubt.
    fn dropped_drivers(&self) -> usize {
        0
    }
}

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

impl<A: Clone> Expected<A> {
    pub fn answer(&self) -> Option<A> {
        if let Self::Answer(answer) = self { Some(answer.clone()) } else { None }
    }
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

impl From<anyhow::Error> for Stopped {
    fn from(error: anyhow::Error) -> Self {
        Self(format!("{error:#}"))
    }
}
