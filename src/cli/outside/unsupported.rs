//! Takes the place of `outside` on systems without `fork` and process groups.

use std::convert::Infallible;
use std::path::Path;

use anyhow::{Result, bail};

use super::arguments::SolutionArgs;
use super::conclude::Conclusion;
use super::investigate::Candidate;
use super::{Status, check};
use crate::puzzles::kit::{Puzzle, Spec};

pub struct Outside<'a>(&'a Infallible);

fn refuse<T>() -> Result<T> {
    bail!(
        "running a solution needs Linux or macOS: on Windows, install gridcheck inside WSL (wsl --install)"
    )
}

pub fn check(_: &check::Args, _: bool) -> Result<Status> {
    refuse()
}

pub fn init(_: &Path, _: bool) -> Result<Status> {
    refuse()
}

impl<'a> Outside<'a> {
    pub fn open(_: Option<&'a Path>, _: &'a SolutionArgs) -> Result<Self> {
        refuse()
    }

    pub fn puzzle(&self) -> Option<&'static Spec> {
        match *self.0 {}
    }

    pub fn investigate<P: Puzzle>(
        &self,
        _: usize,
        _: impl FnOnce(&Candidate<P>) -> Result<Conclusion>,
    ) -> Result<Conclusion> {
        match *self.0 {}
    }
}
