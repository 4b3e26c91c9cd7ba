//! Makes somebody's solution, as the arguments name it, ready to be tested.

use std::path::Path;

use anyhow::{Context, Result};

use super::arguments::SolutionArgs;
use super::investigate::Candidate;
use super::terminal::spinner;
use crate::puzzles::PUZZLES;
use crate::puzzles::kit::{Puzzle, Spec};
use crate::submission::{Rules, Source, Submission, recognize_puzzle};

/// A file or a command that has not been started yet.
pub struct Solution<'a> {
    file: Option<(&'a Path, Source)>,
    args: &'a SolutionArgs,
}

impl<'a> Solution<'a> {
    /// Takes the file if there is one, and `--command` otherwise.
    pub fn open(file: Option<&'a Path>, args: &'a SolutionArgs) -> Result<Self> {
        Ok(Self {
            file: file.map(|path| Source::read(path).map(|source| (path, source))).transpose()?,
            args,
        })
    }

    pub fn puzzle(&self) -> Result<&'static Spec> {
        recognize_puzzle(&self.file.as_ref().context("--command needs --puzzle")?.1, PUZZLES)
    }

    /// Compiles and starts it, and lends it to `work`. Also returns the notes about it.
    pub fn with_started<P: Puzzle, T>(
        &self,
        jobs: usize,
        work: impl FnOnce(&Candidate<P>) -> Result<T>,
    ) -> Result<(T, Vec<String>)> {
        let SolutionArgs { command, timeout, memory, strict } = self.args;
        let rules = Rules { timeout: *timeout, memory_mb: *memory, strict: *strict };
        let (submission, flag, value) = match &self.file {
            Some((path, source)) => {
                let _progress = spinner("compiling");
                // A path that starts with a dash would be taken for a flag.
                let path = path.to_string_lossy();
                let path =
                    if path.starts_with('-') { format!("./{path}") } else { path.into_owned() };
                (Submission::from_source(source, P::SPEC, rules, jobs)?, "--against", path)
            }
            None => {
                let command = command.clone().unwrap_or_default();
                (Submission::from_command(&command, rules)?, "--command", command)
            }
        };
        let replay_words = [vec![flag.to_owned(), value], self.args.replay_words()].concat();
        let result =
            work(&Candidate { judge: &submission, replay_words, timeout: Some(*timeout) })?;
        Ok((result, submission.notes()))
    }
}
