//! One of the three puzzles as a problem. Its own fastest solver is the reference.
//!
//! `recognize` tells which puzzle a file solves. The puzzle's own generators make the cases, and
//! `answer` reads what the solution returned for each.

mod answer;
mod recognize;

use anyhow::{Result, ensure};
pub use recognize::{Recognized, advice, doubt, recognize, swapped_parameters};
use serde_json::json;

use super::{
    Appraisal, Calling, Care, Content, Expected, Interface, Oracle, Standing, Submission, Trial,
};
use crate::engine::Stopped;
use crate::puzzles::kit::notation::to_json;
use crate::puzzles::kit::{Answer, Domain, Puzzle, Reply, Size, examples};
use crate::runner::End;

pub struct PuzzleProblem<P> {
    interface: Interface,
    pub given: Vec<P>,
    /// The judge's examples and the given cases.
    notable: std::collections::HashSet<P>,
    /// The judge's sizes, from small to large.
    pub sizes: Vec<Size>,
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
            false => Interface::Function(Calling {
                name: Some("solution".to_owned()),
                are_lists: vec![true; P::SPEC.parameters.len()],
                ..Calling::default()
            }),
        };
        let notable = examples().into_iter().chain(given.iter().cloned()).collect();
        Ok(Self { interface, given, notable, sizes: P::SPEC.sizes(Domain::Legal), is_strict })
    }
}

impl<P: Puzzle> Oracle for PuzzleProblem<P> {
    type Case = P;
    type Answer = Answer;

    fn interface(&self) -> &Interface {
        &self.interface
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
            attack: None,
            content,
            stated: None,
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
        submission: Submission,
        _: &Expected<Answer>,
    ) -> Result<Option<Appraisal<Answer>>, Stopped> {
        let End::Answer(text) = &submission.run.end else { return Ok(None) };
        let answer = answer::read(text, P::SPEC.answer, submission.source);
        Ok(Some(Reply { answer, strict: self.is_strict }.judge(case).into()))
    }
}
