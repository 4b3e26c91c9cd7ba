//! `gridcheck verify`

use std::time::Duration;

use anyhow::Result;

use super::Status;
use super::arguments::{FaultArg, KeepArgs, SearchArgs, puzzle_parser};
use super::conclude::finish;
use super::investigate::Investigation;
use super::terminal::{paint, spinner};
use crate::puzzles::PUZZLES;
use crate::puzzles::kit::{Effort, Spec, search_at_random};
use crate::report::{Report, Tone, with_commas};
use crate::with_puzzle;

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
    pub keep: KeepArgs,
}

pub fn run(args: &Args, json: bool) -> Result<Status> {
    let puzzles = args.puzzle.or(args.fault.puzzle()).map_or(PUZZLES.to_vec(), |only| vec![only]);
    let mut limits = args.search.asked();
    anyhow::ensure!(limits.cases != Some(0), "--cases must be at least 1");
    limits.time = limits.time.or(limits.cases.is_none().then_some(DEFAULT_TIME));
    limits.time = limits.time.map(|time| time / puzzles.len() as u32);
    let (mut status, mut needs_heading) = (Status::Agreement, true);
    for spec in puzzles {
        let progress = spinner(&format!("verifying {}:", spec.name));
        let (fault, keep) = (args.fault.fault.as_deref(), &args.keep);
        let investigation =
            Investigation { fault, effort: Effort::SAMPLED, limits, keep, progress };
        let conclusion = with_puzzle!(spec, P => investigation.run::<P>(search_at_random))?;
        let heading = "puzzle  verdict       cases  with reference    skipped  seconds  seed\n";
        let passed =
            format!("{}{}", if needs_heading { heading } else { "" }, row(&conclusion.report));
        let found = finish(conclusion, &args.keep, json, &passed)?;
        needs_heading = found == Status::Disagreement;
        status = status.max(found);
    }
    Ok(status)
}

fn row(Report { problem, tally, seconds, seed, .. }: &Report) -> String {
    let [cases, with_reference, skipped] =
        [tally.compared, tally.with_reference, tally.skipped].map(with_commas);
    let pass = paint(Tone::Good, "pass");
    format!(
        "{problem:<8}{pass}{cases:>15}{with_reference:>16}{skipped:>11}{seconds:>9.1}  {seed}\n"
    )
}
