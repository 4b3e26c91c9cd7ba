//! `gridcheck generate`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::Status;
use super::arguments::named;
use super::terminal::print;
use crate::puzzles::PUZZLES;
use crate::puzzles::kit::notation::to_json;
use crate::puzzles::kit::{Choices, Domain, Puzzle, Spec, generate};
use crate::with_puzzle;

const BUFFER_BYTES: usize = 1 << 16;
const EXAMPLES: &str = "\
Examples:
  gridcheck generate format.txt --cases 3
  gridcheck generate lock --legal
  gridcheck generate coins --cases 1000 --family near-miss > cases.jsonl";

/// Print cases of a format, a generator or a puzzle
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A format, a generator, or one of lock, coins and clocks
    #[arg(value_name = "FILE|PUZZLE", required_unless_present_any = ["format", "generator"])]
    source: Option<PathBuf>,
    /// The same as FILE, spelled as for `check`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["source", "generator"])]
    format: Option<PathBuf>,
    /// Likewise
    #[arg(long, value_name = "FILE", conflicts_with = "source")]
    generator: Option<PathBuf>,
    /// The generator's arguments, as for `check`
    #[arg(long, value_name = "'ARGS'", allow_hyphen_values = true)]
    generator_args: Option<String>,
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

impl Args {
    fn source(&self) -> &Path {
        [&self.source, &self.format, &self.generator]
            .into_iter()
            .flatten()
            .next()
            .map_or(Path::new(""), |it| it)
    }

    fn puzzle(&self) -> Option<&'static Spec> {
        PUZZLES.iter().copied().find(|spec| self.source() == Path::new(spec.name))
    }

    /// Whether the cases are of the user's own problem.
    pub fn is_outside(&self) -> bool {
        self.puzzle().is_none()
    }
}

pub fn run(args: &Args, json: bool) -> Result<Status> {
    match args.puzzle() {
        Some(spec) => with_puzzle!(spec, P => print_cases::<P>(args))?,
        None => {
            let file = args.source();
            ensure!(
                file.exists(),
                tr!(
                    "{} is no file, and none of the puzzles lock, coins and clocks",
                    file.display()
                )
            );
            ensure!(
                args.family.is_none() && !args.legal,
                tr!("--family and --legal are for the three puzzles")
            );
            super::outside::generate(
                file,
                args.generator_args.as_deref(),
                args.seed,
                args.cases,
                json,
            )?;
        }
    }
    Ok(Status::Agreement)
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
