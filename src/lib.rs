//! Finds the smallest input on which fast code disagrees with a reference.
//!
//! # Compare any two functions
//!
//! Write the generator at the problem's full limits. Nobody writes a shrinker.
//!
//! ```
//! use gridcheck::{Draws, compare};
//!
//! let slow = |v: &Vec<u32>| v.iter().map(|&x| u64::from(x)).sum::<u64>() / v.len() as u64;
//! let fast = |v: &Vec<u32>| v.iter().map(|&x| u64::from(x) / v.len() as u64).sum::<u64>();
//! let means = compare(slow, fast).inputs(|d: &mut Draws| d.vec(1..=100_000, |d| d.int(0..=u32::MAX)));
//! assert_eq!(means.run().unwrap_err().case(), &[1, 1]);
//! ```
//!
//! [`property`] needs no reference, and [`model`] compares a structure with a model of it, step by
//! step. Each makes a [`Comparison`], which also runs as a quickcheck property and as a cargo-fuzz target.
#![cfg_attr(feature = "puzzles", doc = include_str!("puzzles/overview.md"))]
// A lighter build leaves out some users of the shared code. The full one tells what is really unused.
#![cfg_attr(not(all(feature = "cli", unix)), allow(dead_code, unused_imports))]

#[macro_use]
extern crate tr;

mod api;
#[cfg(all(feature = "cli", unix))]
mod check;
#[cfg(feature = "cli")]
mod cli;
mod draws;
mod engine;
#[cfg(feature = "format")]
mod format;
#[cfg(any(feature = "puzzles", feature = "format"))]
mod pasted;
#[cfg(all(feature = "cli", unix))]
mod problem;
#[cfg(feature = "puzzles")]
mod puzzles;
mod report;
#[cfg(all(feature = "cli", unix))]
mod runner;
#[cfg(feature = "format")]
mod statement;
#[cfg(feature = "format")]
mod text;

#[cfg(feature = "puzzles")]
pub use api::{Check, Suite, assert_correct, assert_saved_cases, read_cases};
pub use api::{
    Comparison, Counterexample, Holds, Model, Pair, Steps, assert_property, assume, compare, label,
    model, model_from, property,
};
pub use draws::{Draws, Integer, Length};
pub use engine::{Minimality, Verdict};
#[cfg(feature = "puzzles")]
pub use puzzles::{
    clocks, coins,
    kit::grid::{Grid, MAX_SIDE},
    kit::interop::{AnyCase, Legal},
    kit::notation::{ParseError, Record},
    kit::{Answer, CaseError, TooCostly},
    lock,
};

/// What this project's own binary, tests and benchmarks need beyond the public API.
/// It may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "cli")]
    pub use crate::cli::main as run_command_line;
    pub use crate::engine::{
        Budget, Ending, Event, Finding, Judge, Limits, Plan, Stopped, Tally, run,
    };
    #[cfg(feature = "format")]
    pub use crate::format::{Format, FormatError, Mismatch};
    #[cfg(feature = "puzzles")]
    pub use crate::puzzles::{
        PUZZLES, all_faults,
        kit::interop::from_bytes,
        kit::notation::{Reader, to_json, to_pretty_json},
        kit::{
            Breadth, Choices, Contender, Domain, Effort, Failure, Family, Fault, Function,
            GridSpace, Outcome, Puzzle, PuzzleJudge, Rank, Reply, Searcher, Seeded, Shard, Size,
            Solver, Solvers, Support, Sweep, agreement, diagnose, find_fault, generate,
            generate_at, rank, search_at_random, search_small_to_large,
        },
    };
    #[cfg(feature = "format")]
    pub use crate::statement::{Statement, Terms, draft, translation};
}
