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
mod home;
pub mod init;
pub mod input;
pub mod interactor;
mod interface;
pub mod own;
mod protocol;
pub mod puzzle;
mod reference;
mod starters;
pub mod statement;
mod validator;

pub use checkers::{Matching, Order, Spacing};
pub use content::Content;
pub use files::Files;
pub use helper::Workshop;
pub use interface::{AnswerForm, Calling, Interface};

use std::time::Duration;

use crate::engine::{Outcome, Stopped};
use crate::runner::{Request, Run, Source, Way};

/// Says how a case is put to a solution, and whether its answer is right. Many solutions share one.
pub trait Oracle: Sync {
    type Case: Clone + Send + Sync;
    type Answer: Clone + PartialEq + Send + Sync;

    fn interface(&self) -> &Interface;

    fn trial(&self, case: &Self::Case) -> Trial;

    /// What is known of a case before the solution has run.
    fn expect(&self, case: &Self::Case, care: Care) -> Result<Expected<Self::Answer>, Stopped>;

    /// Judges what a run has said. `None` if it said nothing, so that its end must decide.
    fn appraise(
        &self,
        case: &Self::Case,
        submission: Submission,
        expected: &Expected<Self::Answer>,
    ) -> Result<Option<Appraisal<Self::Answer>>, Stopped>;

    /// How long a solution gets on this case. `None` if time does not count there.
    fn time_limit(&self, _case: &Content, usual: Duration) -> Result<Option<Duration>, Stopped> {
        Ok(Some(usual))
    }

    /// What a report shows for the answer of a run that failed, if that is not the answer itself.
    fn dialogue_in(&self, _run: &Run) -> Option<Self::Answer> {
        None
    }

    /// Whether two solutions' answers to a case come to the same.
    fn are_alike(&self, _case: &Self::Case, first: &str, second: &str) -> bool {
        first == second
    }

    /// How many helpers have had their drivers dropped, so that their earlier answers are in doubt.
    fn dropped_drivers(&self) -> usize {
        0
    }
}

/// One case, as far as running it goes.
pub struct Trial {
    pub content: Content,
    /// The answer that came with it.
    pub stated: Option<std::sync::Arc<str>>,
    pub size: usize,
    /// Cases of about one size share this number, which grows with the size.
    pub size_class: usize,
    pub standing: Standing,
    /// What it is made to attack, if anything.
    pub attack: Option<String>,
    /// How far its counts go, where that is known.
    pub(crate) reached: Vec<crate::draws::steering::Reached>,
}

impl Trial {
    pub fn request<'a>(&'a self, interface: &'a Interface) -> Request<'a> {
        interface.request(&self.content, self.stated.as_deref())
    }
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
pub struct Submission<'a> {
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
