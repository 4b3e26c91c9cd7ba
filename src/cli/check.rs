//! `gridcheck check`

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Status;
use super::arguments::{KeepArgs, SearchArgs, SolutionArgs, puzzle_parser};
use super::investigate::Candidate;
use super::outside::Solution;
use super::terminal::{paint, spinner};
use crate::engine::{Judge, Stopped};
use crate::puzzles::kit::{
    Answer, Domain, Outcome, Puzzle, PuzzleJudge, Size, Spec, search_small_to_large,
};
use crate::report::{Report, Tone};
use crate::with_puzzle;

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
    let spec = args.puzzle.map_or_else(|| solution.puzzle(), Ok)?;
    with_puzzle!(spec, P => check::<P>(args, &solution, json))
}

fn check<P: Puzzle>(args: &Args, solution: &Solution, json: bool) -> Result<Status> {
    let (limits, seen) = (args.search.limits(DEFAULT_TIME), Mutex::default());
    let (mut conclusion, notes) = solution.with_started::<P, _>(limits.jobs, |candidate| {
        let judge = &Watched { judge: candidate.judge, seen: &seen };
        let watched =
            Candidate { judge, replay_words: candidate.replay_words.clone(), ..*candidate };
        let progress = spinner(&format!("checking {}:", P::SPEC.name));
        watched.investigate(limits, &args.keep, progress, search_small_to_large)
    })?;
    conclusion.report.notes.extend(notes);
    let passed = describe_pass::<P>(&conclusion.report, &seen.into_inner()?);
    conclusion.finish(&args.keep, json, &passed)
}

#[derive(Default)]
struct Seen {
    sizes: BTreeSet<Size>,
    slowest: Option<(Duration, Size)>,
}

struct Watched<'a, P> {
    judge: &'a PuzzleJudge<'a, P>,
    seen: &'a Mutex<Seen>,
}

impl<P: Puzzle> Judge<P> for Watched<'_, P> {
    type Answer = Answer;

    fn judge(&self, case: &P) -> Result<Outcome, Stopped> {
        let (start, outcome) = (Instant::now(), self.judge.judge(case));
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        seen.sizes.insert(case.size());
        seen.slowest = seen.slowest.max(Some((start.elapsed(), case.size())));
        outcome
    }
}

fn describe_pass<P: Puzzle>(Report { tally, seconds, seed, .. }: &Report, seen: &Seen) -> String {
    let mut sizes = P::SPEC.sizes(Domain::Legal);
    let legal = sizes.len();
    sizes.retain(|size| seen.sizes.contains(size));
    let (Some(&least), Some(&most), Some((slowest, slowest_size))) =
        (sizes.first(), sizes.last(), seen.slowest)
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
        crate::report::with_commas(tally.compared),
        sizes.len(),
        slowest.as_secs_f64() * 1e3,
    )
}
