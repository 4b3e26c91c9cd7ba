//! `gridcheck check`

use std::path::PathBuf;

use super::arguments::{KeepArgs, SearchArgs, SolutionArgs, puzzle_parser};
use crate::puzzles::kit::Spec;

const EXAMPLES: &str = "\
Examples:
  gridcheck check solution.py --reference friend.cpp --statement problem.html
  gridcheck check solution.cpp --reference friend.py    With format.txt beside it: see `init`
  gridcheck check solution.cpp --reference brute.py --generator gen.py
  gridcheck check submissions/*.py --export tests
  gridcheck check Solution.java --puzzle coins --time 30

Helpers that are not named are looked for beside the solution, as format.txt, generator.*,
reference.*, checker.*, validator.*, interactor.* and test/.
It searches for 5 to 10 seconds, and longer if the programs are slow, unless --cases or --time is given.
--cases 0 runs only the tests.
The solution runs with your own rights: this is not a sandbox.";

/// Find the smallest case on which your solution fails
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Programs that read standard input, functions named `solution`, or LeetCode files
    #[arg(value_name = "FILE", required_unless_present = "command", conflicts_with = "command")]
    pub files: Vec<PathBuf>,
    /// The puzzle, if the parameter names and the path do not tell
    #[arg(long, value_parser = puzzle_parser(), conflicts_with = "ProblemArgs")]
    pub puzzle: Option<&'static Spec>,
    #[command(flatten)]
    pub problem: ProblemArgs,
    /// Run this first: a saved case, a folder of them, the case itself, or - for standard input
    #[arg(long, value_name = "CASE", allow_hyphen_values = true)]
    pub case: Vec<String>,
    /// Sample tests, such as NAME.in and NAME.out [default: those beside the solution]
    #[arg(long, value_name = "DIR")]
    pub tests: Option<PathBuf>,
    /// Write a few tests that fail every wrong solution into this folder
    #[arg(long, value_name = "DIR")]
    pub export: Option<PathBuf>,
    #[command(flatten)]
    pub search: SearchArgs,
    #[command(flatten)]
    pub solution: SolutionArgs,
    #[command(flatten)]
    pub keep: KeepArgs,
}

/// What makes a problem of the user's own.
#[derive(clap::Args, Clone)]
pub struct ProblemArgs {
    /// The problem's page: saved HTML, Markdown, text copied from a browser, or - for standard input
    #[arg(long, value_name = "PAGE")]
    pub statement: Option<PathBuf>,
    /// Use the statement's format even if some sentences were not understood
    #[arg(long, requires = "statement")]
    pub accept_draft: bool,
    /// The input's layout and constraints, from which cases are made and shrunk
    #[arg(long, value_name = "FILE")]
    pub format: Option<PathBuf>,
    /// Makes the cases: Python with `random`, written at the statement's full limits
    #[arg(long, value_name = "FILE")]
    pub generator: Option<PathBuf>,
    /// Its arguments in place of a seed, with ranges such as 1..100 and {seed} among them
    #[arg(long, value_name = "'ARGS'", allow_hyphen_values = true)]
    pub generator_args: Option<String>,
    /// A solution that is surely right, however slow, in any language
    #[arg(long, value_name = "FILE")]
    pub reference: Option<PathBuf>,
    /// For several right answers: a testlib or Kattis checker, or Python with `check(case, actual, expected)`
    #[arg(long, value_name = "FILE")]
    pub checker: Option<PathBuf>,
    /// A program that exits with 0 or 42 on legal input
    #[arg(long, value_name = "FILE")]
    pub validator: Option<PathBuf>,
    /// A program that talks to the solution and judges it, as a testlib or Kattis interactor does
    #[arg(long, value_name = "FILE")]
    pub interactor: Option<PathBuf>,
    /// Every space and line break counts, but for those at the end
    #[arg(long, conflicts_with = "words")]
    pub exact: bool,
    /// Spacing never counts
    #[arg(long)]
    pub words: bool,
    /// Yes is YES
    #[arg(long)]
    pub ignore_case: bool,
    /// The answer's items or lines may come in any order, and with =deep those within them too
    #[arg(long, value_name = "DEPTH", num_args = 0..=1, require_equals = true, default_missing_value = "outer")]
    pub any_order: Option<Depth>,
    /// The function returns a length, and that much of its first list counts too
    #[arg(long)]
    pub returns_length: bool,
    /// Numbers may differ by this much: absolutely up to 1, and relatively beyond
    #[arg(long, value_name = "EPS", value_parser = tolerance)]
    pub tolerance: Option<f64>,
}

#[derive(clap::ValueEnum, Clone, Copy)]
pub enum Depth {
    Outer,
    Deep,
}

fn tolerance(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number: &f64| (0.0..1.0).contains(number));
    number.ok_or_else(|| "expected a number from 0 to below 1, such as 1e-6".to_owned())
}
