//! Takes the place of `outside` on systems without `fork` and process groups.

use std::convert::Infallible;
use std::path::Path;

use anyhow::{Result, bail};

use super::arguments::SolutionArgs;
use super::investigate::Candidate;
use crate::puzzles::kit::{Puzzle, Spec};

pub struct Solution<'a>(&'a Infallible);

impl<'a> Solution<'a> {
    pub fn open(_: Option<&'a Path>, _: &'a SolutionArgs) -> Result<Self> {
        bail!(
            "running a solution needs Linux or macOS: on Windows, install gridcheck inside WSL (wsl --install)"
        )
    }

    pub fn puzzle(&self) -> Result<&'static Spec> {
        match *self.0 {}
    }

    pub fn with_started<P: Puzzle, T>(
        &self,
        _: usize,
        _: impl FnOnce(&Candidate<P>) -> Result<T>,
    ) -> Result<(T, Vec<String>)> {
        match *self.0 {}
    }
}
