//! Testing somebody's solution, which needs `fork` and process groups.

mod helpers;
mod init;
mod problem;
mod puzzle;
mod recognize;

use std::path::Path;

use anyhow::{Context, Result};
use helpers::beside;
pub use init::init;
use unicode_width::UnicodeWidthStr;

use super::arguments::SolutionArgs;
use super::{Status, check};
use crate::problem::Role;
use crate::program::{Allowance, Row, Source, keep_all_output};
use crate::puzzles::kit::Spec;
use crate::report::{Tone, padded};
use crate::solution::Rules;
use crate::with_puzzle;

/// A file or a command that has not been started yet.
pub struct Outside<'a> {
    file: Option<(&'a Path, Source)>,
    args: &'a SolutionArgs,
}

pub fn check(args: &check::Args, json: bool) -> Result<Status> {
    let outside = Outside::open(args.file.as_deref(), &args.solution)?;
    if args.problem.is_given() {
        return problem::check(&outside, args, json);
    }
    let (spec, is_sure) = match (args.puzzle, &outside.file) {
        (Some(spec), _) => (spec, true),
        (None, None) => {
            anyhow::bail!(tr!("--command needs --puzzle, or --generator for any other problem"))
        }
        (None, Some((path, source))) => match recognize::recognize(source) {
            Some((spec, true)) => (spec, true),
            _ if beside(path, Role::Generator)?.is_some() => {
                return problem::check(&outside, args, json);
            }
            weak => weak.with_context(|| recognize::advice(source))?,
        },
    };
    with_puzzle!(spec, P => puzzle::check::<P>(&outside, args, is_sure, json))
}

impl<'a> Outside<'a> {
    /// Takes the file if there is one, and `--command` otherwise.
    pub fn open(file: Option<&'a Path>, args: &'a SolutionArgs) -> Result<Self> {
        if args.full_output {
            keep_all_output();
        }
        let mut outside = Self { file: None, args };
        outside.file =
            file.map(|path| outside.read(path).map(|source| (path, source))).transpose()?;
        Ok(outside)
    }

    /// The puzzle that the file points to, however weakly.
    pub fn puzzle(&self) -> Option<&'static Spec> {
        Some(recognize::recognize(&self.file.as_ref()?.1)?.0)
    }

    /// Any file of the user's, in a language that they may have given a row for.
    fn read(&self, path: &Path) -> Result<Source> {
        let row = |words: &[String]| Row {
            extension: words[0].clone().into(),
            compile: words[1].clone().into(),
            run: words[2].clone().into(),
        };
        Source::read(path, &Vec::from_iter(self.args.language.chunks_exact(3).map(row)))
    }

    fn rules(&self, jobs: usize) -> Rules {
        let SolutionArgs { timeout, memory, stack, strict, no_sanitizers, .. } = *self.args;
        let allowance = Allowance { time: timeout, memory_mb: memory, stack_mb: stack };
        Rules {
            allowance,
            strict,
            sanitizes: !no_sanitizers,
            shows_all_output: self.args.full_output,
            jobs,
        }
    }

    /// The file or the command, and the flags that a replay must repeat.
    fn replay_words(&self, flag_of_file: Option<&str>) -> Vec<String> {
        let named = match &self.file {
            Some((path, _)) => {
                flag_of_file.map(str::to_owned).into_iter().chain([as_argument(path)]).collect()
            }
            None => vec!["--command".to_owned(), self.args.command.clone().unwrap_or_default()],
        };
        [named, self.args.replay_words()].concat()
    }
}

/// A path that starts with a dash would be taken for a flag.
fn as_argument(path: &Path) -> String {
    let path = path.to_string_lossy();
    if path.starts_with('-') { format!("./{path}") } else { path.into_owned() }
}

/// The text of a pass. `little` says what it covered, if that is little.
fn pass_text(problem: &str, little: Option<&str>, rows: Vec<(String, String)>) -> String {
    let pass = super::terminal::paint(Tone::Good, &tr!("pass"));
    let little = little.map(|little| tr!(", but {little}", little)).unwrap_or_default();
    let widest = rows.iter().map(|(label, _)| label.width()).fold(8, usize::max);
    let rows = rows.iter().map(|(label, text)| format!("  {} {text}\n", padded(label, widest)));
    let caveat = tr!("No failing case was found. That is not a proof: --time searches for longer.");
    format!("{problem}: {pass}{little}\n\n{}\n{caveat}\n", String::from_iter(rows))
}
