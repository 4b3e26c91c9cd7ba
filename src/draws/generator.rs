//! What makes cases from draws, and what comes of asking it.

use super::steering::{Magnitude, Reached};
use super::{Script, Tape};
use crate::engine::Stopped;

/// Makes an input from draws.
pub(crate) trait Generator: Sync {
    type Input: Send + Sync;

    fn costs(&self) -> Costs;

    /// Whether it takes its draws from the script. If not, it takes only a seed.
    fn is_steered(&self) -> bool {
        true
    }

    /// Whether it heeds a recipe's `is_patched`.
    fn patches_lists(&self) -> bool {
        false
    }

    /// The same script must make the same input. A tape is kept only if `records`.
    fn generate(&self, script: &Script, records: bool) -> Result<Generated<Self::Input>, Stopped>;

    /// A text that differs between different inputs.
    fn identify(&self, input: &Self::Input) -> String;
}

/// What a search and a minimization may spend, which depends on what a draw costs.
#[derive(Clone, Copy)]
pub(crate) struct Costs {
    /// Guesses at a smaller case, for the shortest tape and for the longest.
    pub least_guesses: usize,
    pub most_guesses: usize,
    /// The draws that guessing may take, which should be under a second's.
    pub guessing_draws: usize,
    /// So many of the least cases are tried after that.
    pub most_listed: usize,
    /// A longer case gets no tape. It can only be made again with smaller counts.
    pub most_recorded: usize,
}

pub(crate) enum Generated<I> {
    Made(Made<I>),
    /// The generator gave the case up.
    Rejected,
    /// It asked for more draws than the script allows.
    Overran,
}

impl<I> Generated<I> {
    pub fn try_map<J>(
        self,
        change: impl FnOnce(Made<I>) -> Result<Made<J>, Stopped>,
    ) -> Result<Generated<J>, Stopped> {
        Ok(match self {
            Self::Made(made) => Generated::Made(change(made)?),
            Self::Rejected => Generated::Rejected,
            Self::Overran => Generated::Overran,
        })
    }
}

/// An input, and what orders it: its size, then its spelling, then its tape.
#[derive(Clone)]
pub(crate) struct Made<I> {
    pub input: I,
    pub draws: usize,
    pub size: usize,
    pub spelling: Option<String>,
    pub tape: Option<Tape>,
    /// Empty unless the counts were to be as large as they could.
    pub reached: Vec<Reached>,
}

/// An input with the script that makes it again.
#[derive(Clone)]
pub(crate) struct Case<I> {
    pub made: Made<I>,
    pub script: Script,
}

impl<I> Made<I> {
    /// An input that took no draws.
    pub fn undrawn(input: I, size: usize) -> Self {
        Self { input, draws: 0, size, spelling: None, tape: None, reached: Vec::new() }
    }

    /// A count adds draws, or else adds to the size without any, as in `"a" * n`.
    pub(super) fn weight(&self) -> usize {
        self.draws + if self.spelling.is_some() { self.draws } else { self.size }
    }

    /// Its size or its draws, whichever is more.
    pub fn bulk(&self) -> usize {
        self.size.max(self.draws)
    }
}

impl<I> Case<I> {
    #[inline]
    pub(super) fn magnitude(&self) -> Magnitude {
        match (&self.script, &self.made.tape) {
            (Script::Fresh(recipe), _) => recipe.magnitude(),
            (_, Some(tape)) => Magnitude::of_tape(tape),
            (_, None) => Magnitude::Any,
        }
    }

    /// Empty for a case of a search, until it has failed and been prepared.
    pub fn tape(&self) -> Tape {
        self.made.tape.clone().unwrap_or_default()
    }
}
