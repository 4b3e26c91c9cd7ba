//! `gridcheck verify`

use std::time::{Duration, Instant};

use anyhow::Result;

use super::Status;
use super::arguments::{FaultArg, KeepArgs, SearchArgs, puzzle_parser};
use super::report::{Report, Subject};
use super::terminal::{paint, spinner};
use crate::picture::{Tone, with_commas};
use crate::puzzle::{Puzzle, Spec};
use crate::puzzles::{PUZZLES, Task, dispatch};
use crate::verify::{Effort, Limits, Solvers, search_at_random};

const DEFAULT_TIME: Duration = Duration::from_secs(3);
const EXAMPLES: &str = "\
Examples:
  gridcheck verify
  gridcheck verify clocks --cases 100000 --seed 7
  gridcheck verify --fault mirror-image

It runs for 3 seconds unless --cases or --time is given. The puzzles share --time, and each gets
--cases.";

/// Compare gridcheck's own solvers on random cases
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Only this puzzle
    #[arg(value_parser = puzzle_parser())]
    puzzle: Option<&'static Spec>,
    #[command(flatten)]
    fault: FaultArg,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    keep: KeepArgs,
}

pub fn run(args: &Args, json: bool) -> Result<Status> {
    let puzzles = args.puzzle.or(args.fault.puzzle()).map_or(PUZZLES.to_vec(), |only| vec![only]);
    let mut limits = args.search.limits(DEFAULT_TIME);
    limits.time = limits.time.map(|time| time / puzzles.len() as u32);
    let (mut status, mut needs_heading) = (Status::Agreement, true);
    for spec in puzzles {
        let found = dispatch(spec, Verify { args, limits, json, needs_heading })?;
        needs_heading = found == Status::Disagreement;
        status = status.max(found);
    }
    Ok(status)
}

struct Verify<'a> {
    args: &'a Args,
    limits: Limits,
    json: bool,
    needs_heading: bool,
}

impl Task for Verify<'_> {
    type Output = Result<Status>;

    fn run<P: Puzzle>(self) -> Result<Status> {
        let Self { args, limits, json, needs_heading } = self;
        let mut report = Subject::<P>::with_own(args.fault.fault.as_deref(), |subject| {
            let sampled = Solvers::all(Effort::SAMPLED);
            let candidate = if args.fault.fault.is_some() { subject.candidate } else { &sampled };
            let (start, progress) =
                (Instant::now(), spinner(&format!("verifying {}", P::SPEC.name)));
            let search = search_at_random(candidate, limits, &|_| {})?;
            drop(progress);
            Report::new(subject, search, start.elapsed(), &args.keep)
        })?;
        report.seed = limits.seed;

        let heading = "puzzle  verdict       cases  with reference    skipped  seconds  seed\n";
        let [cases, with_reference, skipped] =
            [report.tally.compared, report.tally.with_reference, report.tally.skipped]
                .map(with_commas);
        let row = format!(
            "{}{:<8}{}{cases:>15}{with_reference:>16}{skipped:>11}{:>9.1}  {}\n",
            if needs_heading { heading } else { "" },
            P::SPEC.name,
            paint(Tone::Good, "pass"),
            report.seconds,
            limits.seed,
        );
        report.finish(&args.keep, json, &row)
    }
}
