//! Takes the place of `outside` on systems without `fork` and process groups.

use std::convert::Infallible;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::arguments::{KeepArgs, SolutionArgs};
use super::{Status, check};
use crate::puzzles::kit::{Puzzle, Spec};
use crate::report::save::Conclusion;

pub struct Outside<'a>(&'a Infallible);

fn refuse<T>() -> Result<T> {
    bail!(
        "running a solution needs Linux or macOS: on Windows, install gridcheck inside WSL (wsl --install)"
    )
}

pub fn check(_: &check::Args, _: bool) -> Result<Status> {
    refuse()
}

pub fn init(_: &Path, _: Option<&str>, _: Option<&Path>, _: bool) -> Result<Status> {
    refuse()
}

pub fn generate(_: &Path, _: Option<&str>, _: u64, _: u64, _: bool) -> Result<()> {
    refuse()
}

impl<'a> Outside<'a> {
    pub fn open(_: &[PathBuf], _: &'a SolutionArgs, _: &'a KeepArgs, _: usize) -> Result<Self> {
        refuse()
    }

    pub fn puzzle(&self) -> Option<&'static Spec> {
        match *self.0 {}
    }

    pub fn minimize<P: Puzzle>(&self, _: Vec<P>) -> Result<Conclusion> {
        match *self.0 {}
    }
}
