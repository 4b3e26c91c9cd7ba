//! Arguments that several subcommands share.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;

use crate::engine::Limits;
use crate::puzzles::kit::names::unknown_name;
use crate::puzzles::kit::{Puzzle, Solver, Spec};
use crate::puzzles::{PUZZLES, all_faults};

pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
pub const DEFAULT_MEMORY_MB: u64 = 1024;

pub fn puzzle_parser() -> impl TypedValueParser<Value = &'static Spec> {
    let find = |name: String| {
        *PUZZLES.iter().find(|spec| spec.name == name).expect("the name was offered")
    };
    PossibleValuesParser::new(PUZZLES.iter().map(|spec| spec.name)).map(find)
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds: &f64| (0.001..=1e9).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "expected a positive number of seconds, such as 5 or 0.5".to_owned())
}

/// Finds a solver or a family by its name, or says which there are.
pub fn named<T>(
    spec: &Spec,
    what: &str,
    name: &str,
    options: impl Iterator<Item = (&'static str, T)>,
) -> Result<T> {
    let (names, values): (Vec<&str>, Vec<T>) = options.unzip();
    let found = names.iter().zip(values).find(|(known, _)| **known == name);
    found
        .map(|(_, value)| value)
        .ok_or_else(|| anyhow!(unknown_name(spec.name, what, name, &names)))
}

pub fn named_solver<P: Puzzle>(name: &str) -> Result<Solver<P>> {
    named(P::SPEC, "solver", name, P::solvers().map(|solver| (solver.name, solver)))
}

#[derive(clap::Args)]
pub struct FaultArg {
    /// Test this planted fault instead of the real solvers (`gridcheck list` names them)
    #[arg(
        long,
        value_name = "NAME",
        hide_possible_values = true,
        value_parser = PossibleValuesParser::new(all_faults().into_iter().map(|(name, _)| name))
    )]
    pub fault: Option<String>,
}

impl FaultArg {
    /// The puzzle that the fault belongs to.
    pub fn puzzle(&self) -> Option<&'static Spec> {
        all_faults()
            .into_iter()
            .find(|(name, _)| Some(*name) == self.fault.as_deref())
            .map(|(_, spec)| spec)
    }
}

#[derive(clap::Args)]
pub struct JobsArg {
    /// How many cores to use [default: all]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl JobsArg {
    /// For cases that are given and not searched for.
    pub fn limits(&self) -> Limits {
        Limits { jobs: self.count(), ..Limits::NONE }
    }

    pub fn count(&self) -> usize {
        self.jobs.map_or_else(
            || std::thread::available_parallelism().map_or(1, NonZero::get),
            usize::from,
        )
    }
}

#[derive(clap::Args)]
pub struct SearchArgs {
    /// Stop after this many cases
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    /// Stop after this many seconds
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    time: Option<Duration>,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    jobs: JobsArg,
}

impl SearchArgs {
    /// With neither cases nor time, the command has a default of its own.
    pub fn asked(&self) -> Limits {
        Limits { cases: self.cases, time: self.time, seed: self.seed, jobs: self.jobs.count() }
    }
}

/// What to do with a counterexample.
#[derive(clap::Args)]
pub struct KeepArgs {
    /// Save the counterexample and its right answer as a new file in this folder
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// Save a picture of the counterexample
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// Stop minimizing after this many seconds [default: 60, or twice --timeout for a timeout]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub minimize_time: Option<Duration>,
}

/// How to run somebody's solution.
#[derive(clap::Args)]
pub struct SolutionArgs {
    /// Test this command in place of a file. For a puzzle it answers one JSON case per line
    #[arg(long, value_name = "'PROGRAM ARGS'")]
    pub command: Option<String>,
    /// The function or method to call, if the file has several
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// The solution's time limit for one case [default: the statement's, or 10]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// The solution's memory limit [default: the statement's, or 1024]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(1..=1 << 20))]
    pub memory: Option<u64>,
    /// The solution's stack [default: 256]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(1..=1 << 12))]
    pub stack: Option<u64>,
    /// Also fail undefined behaviour that left the answer right, and a disputed lock
    #[arg(long)]
    pub strict: bool,
    /// Do not build C and C++ a second time to look for undefined behaviour
    #[arg(long)]
    pub no_sanitizers: bool,
    /// Show all that the solution printed on the failing case
    #[arg(long)]
    pub full_output: bool,
    /// How to compile and run files of an extension, with {source} and {program} in the commands
    #[arg(long, num_args = 3, value_names = ["EXTENSION", "'COMPILE'", "'RUN'"])]
    pub language: Vec<String>,
}

#[cfg(unix)]
impl SolutionArgs {
    /// The limits that a replay must repeat.
    pub fn replay_words(&self) -> Vec<String> {
        let timeout = self.timeout.map(|limit| format!("--timeout={}", limit.as_secs_f64()));
        let memory = self.memory.map(|limit| format!("--memory={limit}"));
        let stack = self.stack.map(|stack| format!("--stack={stack}"));
        let switches = [(self.strict, "--strict"), (self.no_sanitizers, "--no-sanitizers")];
        let switches = switches.map(|(is_on, flag)| is_on.then(|| flag.to_owned()));
        let rows =
            self.language.chunks(3).flat_map(|row| [&["--language".to_owned()], row].concat());
        let function = self.function.as_ref().map(|name| format!("--function={name}"));
        [function, timeout, memory, stack]
            .into_iter()
            .chain(switches)
            .flatten()
            .chain(rows)
            .collect()
    }
}
