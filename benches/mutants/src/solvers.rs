//! How many cases `verify` needs to catch each mutant of a solver, from the worst of ten seeds.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::Value;

use crate::copy::{CPU_SECONDS, Copy};
use crate::mutant::{Mutant, Site, reached_sites};
use crate::support::median;

/// Every mutant that changes an answer must be caught within this many cases.
const GOAL: u64 = 2_000;
const SEEDS: u64 = 10;
/// For the runs that log every site or compare many answers.
const LONG_CPU_SECONDS: u32 = 600;

#[derive(Clone, Copy)]
pub struct Solver {
    pub puzzle: &'static str,
    pub name: &'static str,
    pub path: &'static str,
}

pub const SOLVERS: [Solver; 4] = [
    Solver { puzzle: "lock", name: "overlay", path: "src/puzzles/lock/overlay.rs" },
    Solver { puzzle: "coins", name: "row-fixing", path: "src/puzzles/coins/row_fixing.rs" },
    Solver { puzzle: "clocks", name: "algebra", path: "src/puzzles/clocks/algebra" },
    Solver { puzzle: "clocks", name: "first-row", path: "src/puzzles/clocks/first_row.rs" },
];

enum Fate {
    Caught {
        worst_cases: u64,
    },
    /// Some seed passes it, and so does a long differential run against the unchanged solver.
    ChangesNoAnswer,
    Missed {
        seed: u64,
    },
}

/// How far `verify` had come when it failed. Both are 0 after a hang or an abort, which leave no report.
pub struct Catch {
    pub cases: u64,
    pub seconds: f64,
}

/// The command line of the copy, for one solver.
pub struct Verifier<'a> {
    copy: &'a Copy,
    binary: PathBuf,
    solver: &'a Solver,
}

impl<'a> Verifier<'a> {
    pub fn new(copy: &'a Copy, solver: &'a Solver) -> Self {
        Self { copy, binary: copy.build("build --bin gridcheck"), solver }
    }

    pub fn mutants(&self) -> Vec<Mutant> {
        let arguments = format!("verify {} --cases {GOAL} -j1", self.solver.puzzle);
        let run = self.copy.command(&self.binary, &arguments, LONG_CPU_SECONDS);
        let sites = reached_sites(self.copy, &[self.solver.path], vec![run]);
        sites.iter().flat_map(Site::fine_mutants).collect()
    }

    pub fn catch(&self, mutant: &Mutant, seed: u64) -> Option<Catch> {
        let puzzle = self.solver.puzzle;
        let arguments = format!(
            "verify {puzzle} --cases {GOAL} --seed {seed} -j1 --minimize-time 0.001 --json"
        );
        let mut command = self.copy.command(&self.binary, &arguments, CPU_SECONDS);
        let output = command.env("MUTANT", &mutant.setting).output().unwrap();
        let report = serde_json::from_slice::<Value>(&output.stdout).unwrap_or_default();
        (!output.status.success()).then(|| Catch {
            cases: report["cases"].as_u64().unwrap_or(0),
            seconds: report["seconds"].as_f64().unwrap_or(0.0),
        })
    }

    /// A digest of the solver's answers to many cases.
    fn answers(&self, program: &Path, setting: &str) -> String {
        let arguments = format!("{} {}", self.solver.puzzle, self.solver.name);
        let mut command = self.copy.command(program, &arguments, LONG_CPU_SECONDS);
        String::from_utf8(command.env("MUTANT", setting).output().unwrap().stdout).unwrap()
    }

    fn fate(&self, mutant: &Mutant, changes_an_answer: impl Fn() -> bool) -> Fate {
        let mut worst_cases = 0;
        for seed in 0..SEEDS {
            match self.catch(mutant, seed) {
                // One that hangs or aborts at once does so from every seed.
                Some(Catch { cases: 0, .. }) if seed == 0 => break,
                Some(catch) => worst_cases = worst_cases.max(catch.cases),
                None if changes_an_answer() => return Fate::Missed { seed },
                None => return Fate::ChangesNoAnswer,
            }
        }
        Fate::Caught { worst_cases }
    }
}

pub fn measure(copy: &Copy, solver: &Solver) {
    let (verifier, program) = (Verifier::new(copy, solver), copy.build("build --example answers"));
    let right_answers = verifier.answers(&program, "none");
    let (compared, _) = right_answers.split_once(',').expect("the unchanged solver answers");
    let judge = |mutant: &Mutant| {
        let changes_an_answer = || verifier.answers(&program, &mutant.setting) != right_answers;
        let fate = verifier.fate(mutant, changes_an_answer);
        let label = match fate {
            Fate::Caught { worst_cases } => worst_cases.to_string(),
            Fate::ChangesNoAnswer => "no change".to_owned(),
            Fate::Missed { seed } => format!("MISSED from seed {seed}"),
        };
        println!("{label:>9}  {}", mutant.description);
        fate
    };
    let fates: Vec<Fate> = verifier.mutants().par_iter().with_max_len(1).map(judge).collect();
    let caught = Vec::from_iter(fates.iter().filter_map(|fate| match fate {
        Fate::Caught { worst_cases } => Some(*worst_cases),
        _ => None,
    }));
    let missed = fates.iter().filter(|fate| matches!(fate, Fate::Missed { .. })).count();
    println!(
        "{}: {} mutants; {} change no answer in {compared}; {} caught; {missed} missed",
        solver.name,
        fates.len(),
        fates.len() - caught.len() - missed,
        caught.len(),
    );
    if let Some(&most) = caught.iter().max() {
        println!("the worst seed needs a median of {} cases, and at most {most}", median(caught));
    }
}
