//! `gridcheck minimize`

use std::collections::HashSet;
use std::io::Read;
use std::iter::once;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Status;
use super::arguments::{FaultArg, JobsArg, KeepArgs, SolutionArgs, puzzle_parser};
use super::conclude::finish;
use super::input::{CaseFile, case_of, each_in};
use super::investigate::Investigation;
use super::outside::Outside;
use super::terminal::{print_verdict, spinner, tell};
use crate::engine::Stopped;
use crate::puzzles::PUZZLES;
use crate::puzzles::kit::interop::from_bytes;
use crate::puzzles::kit::notation::Record;
use crate::puzzles::kit::{Effort, Puzzle, Spec};
use crate::report::save::Conclusion;
use crate::with_puzzle;

/// How libFuzzer's names for its files begin.
const ARTIFACTS: [&str; 6] =
    ["crash-", "timeout-", "oom-", "leak-", "slow-unit-", "minimized-from-"];
/// No generator reads this many bytes, so the rest of an artifact cannot matter.
const ARTIFACT_BYTES: u64 = 1 << 20;
const EXAMPLES: &str = "\
Examples:
  gridcheck minimize fuzz/artifacts/lock --save tests/regressions
  gridcheck minimize case.json --against solution.py
  gridcheck minimize 'beginning=000/000 target=110/001' --fault no-complement";

/// Shrink a failing case or a fuzzer's artifact to the smallest counterexample
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files, libFuzzer artifacts, folders of them, the case itself, or - for standard input
    #[arg(value_name = "CASE", required = true)]
    cases: Vec<PathBuf>,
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
    pub keep: KeepArgs,
}

enum Start {
    Bytes(Vec<u8>),
    Text(Box<dyn Iterator<Item = Result<Record>>>),
}

impl Args {
    /// Whether somebody's solution is tested, and not one of ours.
    pub fn is_outside(&self) -> bool {
        self.against.is_some() || self.solution.command.is_some()
    }
}

pub fn run(args: &Args, json: bool) -> Result<Status> {
    let is_outside = args.is_outside();
    ensure!(
        !is_outside || args.fault.fault.is_none(),
        tr!("--fault cannot be used with --command")
    );
    let solution = is_outside
        .then(|| {
            Outside::open(args.against.as_slice(), &args.solution, &args.keep, args.jobs.count())
        })
        .transpose()?;
    let known = args.puzzle.or(args.fault.puzzle()).or_else(|| solution.as_ref()?.puzzle());
    let mut starts = Vec::new();
    for argument in &args.cases {
        starts.extend(each_in(argument)?);
    }

    let mut shown = HashSet::new();
    let mut passed = Vec::<Conclusion>::new();
    for path in &starts {
        let (spec, start) = open(path, args, known)?;
        let conclusion = with_puzzle!(spec, P => minimize::<P>(args, solution.as_ref(), start))?;
        let Some(exhibit) = &conclusion.report.exhibit else {
            match passed.iter_mut().find(|earlier| earlier.report.problem == spec.name) {
                Some(earlier) => earlier.report.tally.add(conclusion.report.tally),
                None => passed.push(conclusion),
            }
            continue;
        };
        if !shown.insert((exhibit.verdict.to_string(), exhibit.replay.clone())) {
            tell(&tr!("{} ends at a case that is shown already", path.display()));
            continue;
        }
        print_verdict(if shown.len() > 1 && !json { "\n" } else { "" })?;
        finish(conclusion, &args.keep, json, "")?;
        #[cfg(unix)]
        crate::runner::end_if_signalled();
    }
    if !shown.is_empty() {
        return Ok(Status::Disagreement);
    }
    passed.into_iter().try_for_each(|conclusion| finish_pass(conclusion, args, json))?;
    Ok(Status::Agreement)
}

fn finish_pass(conclusion: Conclusion, args: &Args, json: bool) -> Result<()> {
    let cases = match conclusion.report.tally.compared {
        1 => tr!("the case does not fail"),
        count => tr!("none of the {count} cases fails", count),
    };
    let text = tr!(
        "{}: pass: {cases}, so there is nothing to minimize\n",
        conclusion.report.problem,
        cases
    );
    finish(conclusion, &args.keep, json, &text).map(drop)
}

fn open(path: &Path, args: &Args, known: Option<&'static Spec>) -> Result<(&'static Spec, Start)> {
    let input = CaseFile::open(path)?;
    Ok(if args.raw || is_artifact(path) {
        let mut bytes = Vec::new();
        input
            .bytes
            .take(ARTIFACT_BYTES)
            .read_to_end(&mut bytes)
            .with_context(|| tr!("cannot read {}", input.name))?;
        // cargo-fuzz keeps a target's files in a folder of the target's name.
        let path = std::path::absolute(path)?;
        let by_folder = PUZZLES
            .iter()
            .copied()
            .find(|spec| path.parent().is_some_and(|folder| folder.ends_with(spec.name)));
        let spec = args
            .puzzle
            .or(by_folder)
            .or(known)
            .with_context(|| tr!("a fuzzer's bytes do not tell their puzzle: pass --puzzle"))?;
        (spec, Start::Bytes(bytes))
    } else {
        ensure!(
            !is_of_another_problem(path),
            tr!(
                "{path} is a case of your own problem: run `gridcheck check FILE --case {path}`",
                path = path.display()
            )
        );
        let mut records = input.records(known)?;
        let first = records.next().with_context(|| tr!("there is no case"))??;
        (first.spec, Start::Text(Box::new(once(Ok(first)).chain(records))))
    })
}

/// Whether the file is a saved case in format 2.
fn is_of_another_problem(path: &Path) -> bool {
    let saved =
        Some(path).filter(|path| path.is_file() && path.extension().is_some_and(|it| it == "json"));
    let saved =
        saved.and_then(|path| crate::text::read(path).ok()?.parse::<serde_json::Value>().ok());
    saved.is_some_and(|file| file["format"] == 2 && file.get("problem").is_some())
}

/// A name with an extension is somebody's text, such as `crash-notes.json`.
fn is_artifact(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.extension().is_none() && ARTIFACTS.iter().any(|prefix| name.starts_with(prefix))
}

fn minimize<P: Puzzle>(
    args: &Args,
    solution: Option<&Outside>,
    start: Start,
) -> Result<Conclusion> {
    let mut cases: Box<dyn Iterator<Item = Result<P>>> = match start {
        Start::Bytes(bytes) => Box::new(once(Ok(from_bytes(&bytes)))),
        Start::Text(records) => Box::new(records.map(case_of)),
    };
    if let Some(solution) = solution {
        return solution.minimize(cases.collect::<Result<_>>()?);
    }
    let fault = args.fault.fault.as_deref();
    let limits = args.jobs.limits();
    let progress = spinner(&tr!("trying"));
    Investigation { fault, effort: Effort::FULL, limits, keep: &args.keep, progress }.run(
        |searcher| {
            while searcher.failing.is_none()
                && let Some(case) = cases.next()
            {
                searcher.try_case(case.map_err(|error| Stopped(format!("{error:#}")))?)?;
            }
            Ok(())
        },
    )
}
