//! A user's own problem, put together from their files.
//!
//! `setup` builds its two halves: `cases`, which says where they come from and which are legal, and
//! `judges`, which says whether an answer is right.

pub mod callee;
mod cases;
mod judges;
mod setup;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use cases::Cases;
pub use judges::Judges;
pub use setup::{Setup, example_cases};

use super::helper::Helper;
use super::input::{Input, Origin};
use super::{
    Appraisal, Care, Content, Expected, Files, Interface, Oracle, Standing, Submission, Trial,
};
use crate::engine::Stopped;
use crate::runner::{Parameter, Run, Way};

pub type Case = crate::draws::Case<Input>;
/// A program's output, or a function's result as JSON.
pub type Answer = Arc<str>;

/// The reach of steered cases. Larger ones are left to the untouched share and the worst case.
pub const MOST_REACH: u64 = 8_192;

pub(crate) struct OwnProblem {
    pub name: String,
    pub files: Files,
    /// A function's parameters.
    pub parameters: Vec<Parameter>,
    pub cases: Cases,
    pub judges: Judges,
}

impl OwnProblem {
    pub fn helpers(&self) -> impl Iterator<Item = &Helper> {
        let helpers = [
            self.judges.reference.as_ref().map(|it| &it.helper),
            self.judges.checker.as_ref().map(|it| it.helper()),
            self.cases.validator.as_ref().map(|it| &it.helper),
            self.cases.generator_program(),
        ];
        helpers.into_iter().flatten()
    }

    pub fn names(&self) -> Vec<String> {
        self.parameters.iter().map(|parameter| parameter.name.clone()).collect()
    }
}

impl Oracle for OwnProblem {
    type Case = Case;
    type Answer = Answer;

    fn interface(&self) -> &Interface {
        &self.judges.interface
    }

    fn trial(&self, case: &Case) -> Trial {
        let Input { content, origin, .. } = &case.made.input;
        let size = case.made.size;
        let standing = match origin {
            Origin::Drawn | Origin::Edited => Standing::Usual,
            Origin::Shaped { .. } => Standing::Largest,
            Origin::Given { .. } => Standing::Sample,
        };
        let (size_class, reached) = (size.max(1).ilog2() as usize, case.made.reached.clone());
        let attack = if let Origin::Shaped { attack } = origin { attack.clone() } else { None };
        let stated = case.made.input.stated_answer().map(Into::into);
        Trial { content: content.clone(), stated, size, size_class, standing, attack, reached }
    }

    fn expect(&self, case: &Case, care: Care) -> Result<Expected<Answer>, Stopped> {
        let input = &case.made.input;
        if !self.cases.is_legal(input, care)? {
            return Ok(Expected::Illegal);
        }
        let may_be_illegal = !self.cases.unread_for(&input.origin).is_empty();
        Ok(match self.judges.right_answer(input, may_be_illegal, care)? {
            Expected::Answer(answer)
                if may_be_illegal && self.cases.lacks_value(&input.content, &answer) =>
            {
                Expected::Illegal
            }
            expected => expected,
        })
    }

    fn appraise(
        &self,
        case: &Case,
        submission: Submission,
        expected: &Expected<Answer>,
    ) -> Result<Option<Appraisal<Answer>>, Stopped> {
        self.judges.appraise(&case.made.input, submission, expected)
    }

    fn time_limit(&self, case: &Content, _usual: Duration) -> Result<Option<Duration>, Stopped> {
        self.judges.time_limit(case)
    }

    fn dialogue_in(&self, run: &Run) -> Option<Answer> {
        Some(super::interactor::transcript(run.dialogue.as_ref()?).into())
    }

    fn are_alike(&self, case: &Case, first: &str, second: &str) -> bool {
        matches!(
            self.judges.finding(&case.made.input, Some(first), second, None, Way::Plain),
            Ok(judges::Finding::Right)
        )
    }

    fn dropped_drivers(&self) -> usize {
        self.helpers().filter(|helper| helper.program.is_driver_dropped()).count()
    }
}
