//! `gridcheck generate`

use anyhow::Result;

use super::Status;
use super::arguments::{named, puzzle_parser};
use super::terminal::print;
use crate::puzzles::kit::notation::to_json;
use crate::puzzles::kit::{Choices, Domain, Puzzle, Spec, generate};
use crate::with_puzzle;

const BUFFER_BYTES: usize = 1 << 16;
const EXAMPLES: &str = "\
Examples:
  gridcheck generate lock --legal
  gridcheck generate coins --cases 1000 --family near-miss > cases.jsonl";

/// Print cases with their answers, one JSON object per line
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The puzzle
    #[arg(value_parser = puzzle_parser())]
    puzzle: &'static Spec,
    /// How many
    #[arg(long, value_name = "N", default_value_t = 10)]
    cases: u64,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Only this family (`gridcheck list` names them)
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
    /// Only cases that the judge could set, not any side from 1 to 64
    #[arg(long)]
    legal: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    with_puzzle!(args.puzzle, P => print_cases::<P>(args)).map(|()| Status::Agreement)
}

fn print_cases<P: Puzzle>(args: &Args) -> Result<()> {
    let families = P::FAMILIES.iter().map(|family| (family.name, family));
    let family =
        args.family.as_ref().map(|name| named(P::SPEC, "family", name, families)).transpose()?;
    let domain = if args.legal { Domain::Legal } else { Domain::Library };
    let mut lines = String::new();
    for number in 0..args.cases {
        let case = generate(&mut Choices::seeded(args.seed, number), domain, family);
        lines += &to_json(&case, case.fast_answer());
        lines.push('\n');
        if lines.len() >= BUFFER_BYTES {
            print(&std::mem::take(&mut lines))?;
        }
    }
    print(&lines)
}
