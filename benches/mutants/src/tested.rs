//! Whether the tests notice each mutant of the code that verdicts rest on.

use rayon::prelude::*;

use crate::copy::{CPU_SECONDS, Copy};
use crate::mutant::{Mutant, Site, reached_sites};

/// Some code, and the tests that must notice when it breaks.
pub struct Part {
    pub name: &'static str,
    paths: &'static [&'static str],
    unit_tests: &'static [&'static str],
    /// The quickest come first, since the first failure ends a mutant's run.
    library_tests: &'static [&'static str],
}

pub const PARTS: [Part; 2] = [
    Part {
        name: "engine",
        paths: &["src/engine", "src/draws/shrink"],
        unit_tests: &["engine:: draws::shrink"],
        library_tests: &[
            "compare::blame",
            "compare::steps",
            "closures::a_ closures::no_ compare::ways compare::saving --skip by_default",
            "minimizer:: --skip needs_a_large --skip plain_quickcheck",
            "harness::a_backtrace compare::shapes::arbitrary compare::shapes::shrinking",
            "compare::minima --skip a_hundred",
        ],
    },
    Part {
        name: "evidence",
        paths: &[
            "src/puzzles/lock/evidence.rs",
            "src/puzzles/coins/evidence.rs",
            "src/puzzles/clocks/evidence.rs",
        ],
        unit_tests: &[],
        library_tests: &["evidence::"],
    },
];

pub fn measure(part: &Part) {
    let copy = &Copy::of_tested(&PARTS.map(|part| part.paths).concat());
    let build = |target: &str| {
        copy.build(&format!("test --no-run --no-default-features --features puzzles {target}"))
    };
    let programs =
        [(build("--lib"), part.unit_tests), (build("--test library"), part.library_tests)];
    let runs = |seconds: u32| {
        Vec::from_iter(programs.iter().flat_map(|(program, filters)| {
            filters.iter().map(move |filter| copy.command(program, filter, seconds))
        }))
    };
    let sites = reached_sites(copy, part.paths, runs(10 * CPU_SECONDS));
    let is_in_part = |place: &&String| part.paths.iter().any(|path| place.starts_with(path));
    let is_reached = |place: &&String| sites.iter().any(|site| site.place == *place);
    let unreached = copy.sites.iter().filter(is_in_part).filter(|place| !is_reached(place));
    let unreached = unreached.inspect(|place| println!("unreached  {place}")).count();

    let mutants = Vec::from_iter(sites.iter().flat_map(Site::coarse_mutants));
    let survives = |mutant: &&Mutant| {
        let passes = |mut run: std::process::Command| {
            run.env("MUTANT", &mutant.setting).output().unwrap().status.success()
        };
        runs(CPU_SECONDS).into_iter().all(passes)
    };
    let survivors = mutants.par_iter().with_max_len(1).filter(survives);
    let count = survivors.inspect(|mutant| println!(" survives  {}", mutant.description)).count();
    println!(
        "{}: {} mutants; {count} survive; {unreached} more are unreached",
        part.name,
        mutants.len()
    );
}
