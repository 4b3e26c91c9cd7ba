//! Breaks the code one value at a time, and measures how soon that is noticed.
//!
//! `cargo run --release --manifest-path benches/mutants/Cargo.toml [-- WORD…]`
//!
//! | Word | Measures |
//! | --- | --- |
//! | `lock`, `coins`, `clocks` | The cases that `verify` needs to catch each mutant of a solver |
//! | `time` | The time that `verify` and the fuzzer need |
//! | `engine`, `evidence` | Whether the tests notice each mutant of the engine and the shrinker, or of the checkers |
//!
//! `PROJECT` names another checkout to measure. `ONLY` keeps the mutants whose description holds
//! one of its lines. With `STRIDE=5`, one mutant in five is timed.

mod copy;
mod instrument;
mod mutant;
mod solvers;
#[path = "../../support/mod.rs"]
mod support;
mod tested;
mod time;

use copy::Copy;
use solvers::SOLVERS;
use support::is_wanted;

fn main() {
    let wanted = Vec::from_iter(SOLVERS.iter().filter(|solver| is_wanted(solver.puzzle)));
    if !wanted.is_empty() || is_wanted("time") {
        let copy = Copy::of_solvers(&SOLVERS.map(|solver| solver.path));
        wanted.into_iter().for_each(|solver| solvers::measure(&copy, solver));
        if is_wanted("time") {
            time::measure(&copy);
        }
    }
    tested::PARTS.iter().filter(|part| is_wanted(part.name)).for_each(tested::measure);
}
