//! `gridcheck sweep`

use anyhow::{Context, Result};

use super::Status;
use super::arguments::{FaultArg, JobsArg, KeepArgs, named_solver, puzzle_parser};
use super::conclude::finish;
use super::investigate::Investigation;
use super::terminal::{bar, paint};
use crate::puzzles::kit::{
    Contender, Effort, Puzzle, Shard, Size, Solver, Spec, Sweep, find_fault,
};
use crate::report::{Tone, counted};
use crate::with_puzzle;

/// A size with more cases than this is swept with the fastest solver alone.
const MOST_CASES_FOR_ALL_SOLVERS: u64 = 1 << 24;
const EXAMPLES: &str = "\
Examples:
  gridcheck sweep lock --size 3,3
  gridcheck sweep coins --size 5x6 --shard 2/8
  gridcheck sweep clocks --size 3 --fault depth-limit";

/// Compare the optimized solvers with the truth on every case of a size
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The puzzle
    #[arg(value_parser = puzzle_parser())]
    puzzle: &'static Spec,
    /// M,N (key side, lock side) for lock, RxC for coins, N for clocks
    #[arg(long)]
    size: String,
    /// Do only part I of N equal parts, counted from 1
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Sweep only this solver [default: all optimized ones up to 2^24 cases, then the fastest]
    #[arg(long, value_name = "NAME", conflicts_with = "fault")]
    solver: Option<String>,
    #[command(flatten)]
    fault: FaultArg,
    #[command(flatten)]
    jobs: JobsArg,
    #[command(flatten)]
    pub keep: KeepArgs,
}

pub fn run(args: &Args, json: bool) -> Result<Status> {
    with_puzzle!(args.puzzle, P => sweep::<P>(args, json))
}

fn sweep<P: Puzzle>(args: &Args, json: bool) -> Result<Status> {
    let size = P::SPEC.parse_size(&args.size).with_context(|| {
        let example = P::SPEC.format_size(Size(3, 4));
        format!(
            "{:?} is not a {} size: write it like {example}, with sides from 1 to 64",
            args.size,
            P::SPEC.name
        )
    })?;
    let sweep = Sweep::plan::<P>(size, args.shard)?;
    let contenders = contenders::<P>(args, size)?;
    let fault = args.fault.fault.as_deref();
    let limits = args.jobs.limits();
    let progress = bar(sweep.cases());
    let mut conclusion =
        Investigation { fault, effort: Effort::FULL, limits, keep: &args.keep, progress }.run(
            |searcher| {
                sweep.run(&contenders, searcher);
                Ok(())
            },
        )?;
    let report = &mut conclusion.report;

    let names: Vec<&str> = contenders.iter().map(|contender| contender.name).collect();
    let part = if args.shard == Shard::WHOLE {
        String::new()
    } else {
        format!("shard {} of ", args.shard)
    };
    let swept = format!("{} on {part}size {}", names.join(" and "), P::SPEC.format_size(size));
    let passed = format!(
        "{}: {}: {swept}, {} in {:.1} s\n",
        P::SPEC.name,
        paint(Tone::Good, "pass"),
        counted(report.tally.compared, "case"),
        report.seconds
    );
    report.notes.extend(json.then(|| format!("Swept {swept}.")));
    finish(conclusion, &args.keep, json, &passed)
}

fn contenders<P: Puzzle>(args: &Args, size: Size) -> Result<Vec<Contender<'static, P>>> {
    let of_solver = |solver: Solver<P>| Contender {
        name: solver.name,
        must_answer: (solver.takes)(size),
        answer: Box::new(move |case| Some(P::answer(&(solver.solve)(case).ok()?))),
    };
    let is_small = Sweep::plan::<P>(size, Shard::WHOLE)
        .is_ok_and(|whole| whole.cases() <= MOST_CASES_FOR_ALL_SOLVERS);
    Ok(match (&args.fault.fault, &args.solver) {
        (Some(name), _) => {
            let fault = find_fault::<P>(name)?;
            vec![Contender { name: fault.name, must_answer: false, answer: Box::new(fault.solve) }]
        }
        (_, Some(name)) => vec![of_solver(named_solver(name)?)],
        _ if is_small => P::SOLVERS.iter().copied().map(of_solver).collect(),
        _ => vec![Contender { answer: Box::new(P::fast_answer), ..of_solver(P::SOLVERS[0]) }],
    })
}
