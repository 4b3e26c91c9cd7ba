//! `gridcheck minimize`

use std::io::Read;
use std::iter::once;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::Status;
use super::arguments::{FaultArg, JobsArg, KeepArgs, SolutionArgs, puzzle_parser};
use super::input::Input;
use super::outside::Solution;
use super::report::{Report, Subject};
use crate::interop::from_bytes;
use crate::notation::Record;
use crate::puzzle::{Domain, Puzzle, Spec};
use crate::puzzles::{PUZZLES, Task, dispatch};
use crate::verify::Search;

/// How libFuzzer's names for its files begin.
const ARTIFACTS: [&str; 6] =
    ["crash-", "timeout-", "oom-", "leak-", "slow-unit-", "minimized-from-"];
/// No generator reads this many bytes, so the rest of an artifact cannot matter.
const ARTIFACT_BYTES: u64 = 1 << 20;
const EXAMPLES: &str = "\
Examples:
  gridcheck minimize fuzz/artifacts/lock/crash-0123abcd --save tests/regressions
  gridcheck minimize case.json --against solution.py
  gridcheck minimize 'beginning=000/000 target=110/001' --fault no-complement";

/// Shrink a failing case or a fuzzer's artifact to the smallest counterexample
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a libFuzzer artifact, the case itself, or - for standard input
    case: PathBuf,
    /// The puzzle, if the case does not tell
    #[arg(long, value_parser = puzzle_parser())]
    puzzle: Option<&'static Spec>,
    /// Take CASE as a fuzzer's bytes, whatever its name
    #[arg(long)]
    raw: bool,
    #[command(flatten)]
    fault: FaultArg,
    /// Test this solution file instead of the real solvers
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fault", "command"])]
    against: Option<PathBuf>,
    #[command(flatten)]
    solution: SolutionArgs,
    #[command(flatten)]
    jobs: JobsArg,
    #[command(flatten)]
    keep: KeepArgs,
}

enum Start {
    Bytes(Vec<u8>),
    Text(Box<dyn Iterator<Item = Result<Record>>>),
}

pub fn run(args: &Args, json: bool) -> Result<Status> {
    let is_outside = args.against.is_some() || args.solution.command.is_some();
    ensure!(!is_outside || args.fault.fault.is_none(), "--fault cannot be used with --command");
    let solution =
        is_outside.then(|| Solution::open(args.against.as_deref(), &args.solution)).transpose()?;
    let known = args.puzzle.or(args.fault.puzzle()).or_else(|| solution.as_ref()?.puzzle().ok());
    let input = Input::open(&args.case)?;

    let (spec, start) = if args.raw || is_artifact(&args.case) {
        let mut bytes = Vec::new();
        input
            .bytes
            .take(ARTIFACT_BYTES)
            .read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {}", input.name))?;
        // cargo-fuzz keeps a target's files in a folder of the target's name.
        let path = std::path::absolute(&args.case)?;
        let by_folder = PUZZLES
            .iter()
            .copied()
            .find(|spec| path.parent().is_some_and(|folder| folder.ends_with(spec.name)));
        let spec = args
            .puzzle
            .or(by_folder)
            .or(known)
            .context("a fuzzer's bytes do not tell their puzzle: pass --puzzle")?;
        (spec, Start::Bytes(bytes))
    } else {
        let mut records = input.records(known)?;
        let first = records.next().context("there is no case")??;
        (first.spec, Start::Text(Box::new(once(Ok(first)).chain(records))))
    };
    dispatch(spec, Minimize { args, solution, start, json })
}

/// A name with an extension is somebody's text, such as `crash-notes.json`.
fn is_artifact(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.extension().is_none() && ARTIFACTS.iter().any(|prefix| name.starts_with(prefix))
}

struct Minimize<'a> {
    args: &'a Args,
    solution: Option<Solution<'a>>,
    start: Start,
    json: bool,
}

impl Task for Minimize<'_> {
    type Output = Result<Status>;

    fn run<P: Puzzle>(self) -> Result<Status> {
        let Self { args, solution, start, json } = self;
        let work = |subject: &Subject<P>| {
            let started = Instant::now();
            let search = first_failure(subject, start)?;
            Report::new(subject, search, started.elapsed(), &args.keep)
        };
        let (mut report, notes) = match solution {
            Some(solution) => solution.with_started(args.jobs.count(), work)?,
            None => (Subject::with_own(args.fault.fault.as_deref(), work)?, Vec::new()),
        };
        report.notes.extend(notes);
        let passed = match report.tally.compared {
            1 => "the case does not fail".to_owned(),
            count => format!("none of the {count} cases fails"),
        };
        report.finish(
            &args.keep,
            json,
            &format!("{}: pass: {passed}, so there is nothing to minimize\n", P::SPEC.name),
        )
    }
}

fn first_failure<P: Puzzle>(subject: &Subject<P>, start: Start) -> Result<Search<P>> {
    let cases: Box<dyn Iterator<Item = Result<P>>> = match start {
        Start::Bytes(bytes) => Box::new(once(Ok(from_bytes(&bytes)))),
        Start::Text(records) => Box::new(records.map(|record| {
            let record = record?;
            ensure!(
                record.spec.name == P::SPEC.name,
                "line {}: the cases must all be of one puzzle",
                record.line
            );
            Ok(record.into_case())
        })),
    };
    let mut search = Search::default();
    for case in cases {
        let case = case?;
        ensure!(
            subject.outside.is_none() || case.is_in(Domain::Legal),
            "the judge could not set this {} case, so a solution need not handle it: {}",
            P::SPEC.name,
            P::SPEC.limits
        );
        search.try_case(subject.candidate, case)?;
        if search.failure.is_some() {
            break;
        }
    }
    Ok(search.finish()?)
}
