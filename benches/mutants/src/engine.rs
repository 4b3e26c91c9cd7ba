//! Whether the tests notice each mutant of the engine and the shrinker.

use rayon::prelude::*;

use crate::copy::{CPU_SECONDS, Copy};
use crate::mutant::{Mutant, Site, reached_sites};

pub const PATHS: [&str; 2] = ["src/engine", "src/draws/shrink"];
/// One mutant in this many is tried, since each that survives costs a run of all the tests.
const STRIDE: usize = 3;
/// The quickest come first, since the first failure ends a mutant's run.
const TESTS: [&str; 5] = [
    "compare::blame",
    "closures::a_ closures::no_ compare::ways compare::saving",
    "minimizer:: --skip needs_a_large --skip plain_quickcheck",
    "the_threads_change_no_result::coins",
    "compare::minima --skip a_hundred",
];

pub fn measure(copy: &Copy) {
    let (unit_tests, tests) = (
        copy.build("test --no-run --no-default-features --lib"),
        copy.build("build --no-default-features --test library"),
    );
    let runs = |seconds: u32| {
        let others = TESTS.iter().map(|filter| copy.command(&tests, filter, seconds));
        Vec::from_iter(
            [copy.command(&unit_tests, "engine:: draws::", seconds)].into_iter().chain(others),
        )
    };
    let sites = reached_sites(copy, &PATHS, runs(10 * CPU_SECONDS));
    let mutants = Vec::from_iter(sites.iter().flat_map(Site::coarse_mutants).step_by(STRIDE));
    println!("trying {} mutants", mutants.len());
    let survives = |mutant: &&Mutant| {
        let passes = |mut run: std::process::Command| {
            run.env("MUTANT", &mutant.setting).output().unwrap().status.success()
        };
        runs(CPU_SECONDS).into_iter().all(passes)
    };
    let survivors = mutants.par_iter().with_max_len(1).filter(survives);
    let count = survivors.inspect(|mutant| println!(" survives  {}", mutant.description)).count();
    println!("engine: {} mutants; {count} survive", mutants.len());
}
