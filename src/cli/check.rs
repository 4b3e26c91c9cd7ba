//! `gridcheck check`

use std::path::PathBuf;

use super::arguments::{KeepArgs, SearchArgs, SolutionArgs, puzzle_parser};
use crate::puzzles::kit::Spec;

const EXAMPLES: &str = "\
Examples:
  gridcheck check solution.cpp --reference brute.py --generator gen.py
  gridcheck check solution.py      One of the three puzzles, or with generator.py beside it
  gridcheck check Solution.java --puzzle coins --time 30
  gridcheck check --command './a.out' --reference brute.py --generator gen.py

It searches for about 5 seconds unless --cases or --time is given.
The solution runs with your own rights: this is not a sandbox.";

/// Find the smallest case on which your solution fails
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[cfg_attr(not(unix), allow(dead_code, reason = "solutions run only on Unix"))]
pub struct Args {
    /// A function named `solution`, or a program that reads standard input
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    pub file: Option<PathBuf>,
    /// The puzzle, if the parameter names and the path do not tell
    #[arg(long, value_parser = puzzle_parser(), conflicts_with = "ProblemArgs")]
    pub puzzle: Option<&'static Spec>,
    #[command(flatten)]
    pub problem: ProblemArgs,
    /// Run this first: a saved case, a folder of them, the case itself, or - for standard input
    #[arg(long, value_name = "CASE", allow_hyphen_values = true)]
    pub case: Vec<String>,
    #[command(flatten)]
    pub search: SearchArgs,
    #[command(flatten)]
    pub solution: SolutionArgs,
    #[command(flatten)]
    pub keep: KeepArgs,
}

/// What makes a problem of the user's own.
#[derive(clap::Args)]
pub struct ProblemArgs {
    /// Makes the cases: Python with `random`, written at the statement's full limits
    #[arg(long, value_name = "FILE")]
    pub generator: Option<PathBuf>,
    /// A solution that is surely right, however slow, in any language
    #[arg(long, value_name = "FILE")]
    pub reference: Option<PathBuf>,
    /// Python with `check(case, actual, expected)`, for a problem with several right answers
    #[arg(long, value_name = "FILE")]
    pub checker: Option<PathBuf>,
    /// Numbers may differ by this much: absolutely up to 1, and relatively beyond
    #[arg(long, value_name = "EPS", value_parser = tolerance)]
    pub tolerance: Option<f64>,
}

#[cfg(unix)]
impl ProblemArgs {
    pub fn is_given(&self) -> bool {
        let has_file =
            [&self.generator, &self.reference, &self.checker].iter().any(|file| file.is_some());
        has_file || self.tolerance.is_some()
    }
}

fn tolerance(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number: &f64| (0.0..f64::INFINITY).contains(number));
    number.ok_or_else(|| "expected a number that is not negative, such as 1e-6".to_owned())
}
