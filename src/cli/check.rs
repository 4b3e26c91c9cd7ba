//! `gridcheck check`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Status;
use super::arguments::{KeepArgs, SearchArgs, SolutionArgs, puzzle_parser};
use super::outside::Solution;
use super::report::Report;
use super::terminal::{paint, spinner};
use crate::picture::{Tone, counted};
use crate::puzzle::{Domain, Puzzle, Spec};
use crate::puzzles::{Task, dispatch};
use crate::verify::{Tally, search_small_to_large};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
const EXAMPLES: &str = "\
Examples:
  gridcheck check solution.py
  gridcheck check Solution.java --puzzle coins --time 30
  gridcheck check --puzzle lock --command 'ruby solve.rb'

It searches for 5 seconds unless --cases or --time is given.
The solution runs with your own rights: this is not a sandbox.";

/// Find the smallest case on which your solution fails
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A Python, C++, Java or JavaScript file with a `solution` function
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,
    /// The puzzle, if the parameter names and the path do not tell
    #[arg(long, value_parser = puzzle_parser())]
    puzzle: Option<&'static Spec>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    solution: SolutionArgs,
    #[command(flatten)]
    keep: KeepArgs,
}

pub fn run(args: &Args, json: bool) -> Result<Status> {
    let solution = Solution::open(args.file.as_deref(), &args.solution)?;
    dispatch(args.puzzle.map_or_else(|| solution.puzzle(), Ok)?, Check { args, solution, json })
}

struct Check<'a> {
    args: &'a Args,
    solution: Solution<'a>,
    json: bool,
}

impl Task for Check<'_> {
    type Output = Result<Status>;

    fn run<P: Puzzle>(self) -> Result<Status> {
        let limits = self.args.search.limits(DEFAULT_TIME);
        let (mut report, notes) = self.solution.with_started::<P, _>(limits.jobs, |subject| {
            let (start, progress) = (Instant::now(), spinner("checking"));
            let show = |tally: &Tally| {
                progress.set_message(format!(
                    "checking {}: {}",
                    P::SPEC.name,
                    counted(tally.compared, "case")
                ))
            };
            let search = search_small_to_large(subject.candidate, limits, &show)?;
            drop(progress);
            Report::new(subject, search, start.elapsed(), &self.args.keep)
        })?;
        report.seed = limits.seed;
        report.notes.extend(notes);
        report.finish(&self.args.keep, self.json, &describe_pass(&report))
    }
}

fn describe_pass<P: Puzzle>(Report { tally, seconds, seed, .. }: &Report<P>) -> String {
    let mut sizes = P::SPEC.sizes(Domain::Legal);
    let legal = sizes.len();
    sizes.retain(|size| tally.sizes.contains(size));
    let (Some(&least), Some(&most), Some((slowest, slowest_size))) =
        (sizes.first(), sizes.last(), tally.slowest)
    else {
        return String::new();
    };
    let [least, most, slowest_size] =
        [least, most, slowest_size].map(|size| P::SPEC.format_size(size));
    format!(
        "{}: {}\n\n  cases    {} in {seconds:.1} s, from seed {seed}\n  sizes    {} of the judge's {legal}, from {least} to {most}\n  \
         slowest  {:.1} ms, at size {slowest_size}\n\nNo failing case was found. That is not a proof: --time searches for longer.\n",
        P::SPEC.name,
        paint(Tone::Good, "pass"),
        crate::picture::with_commas(tally.compared),
        sizes.len(),
        slowest.as_secs_f64() * 1e3,
    )
}
