//! How long `verify` and the fuzzer take to catch a mutant of a solver, one run at a time.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::copy::{CPU_SECONDS, Copy};
use crate::mutant::Mutant;
use crate::solvers::{SOLVERS, Verifier};
use crate::support::median;

/// One mutant in this many is timed. It is odd, since a site has two or four.
const STRIDE: usize = 5;
const FUZZING_SECONDS: u32 = 3;

pub fn measure(copy: &Copy) {
    assert!(copy.cargo("fuzz build -s none").status().unwrap().success(), "the targets must build");
    for solver in &SOLVERS {
        let (verifier, target) = (Verifier::new(copy, solver), fuzz_target(copy, solver.puzzle));
        let (mut verifying, mut fuzzing) = (Vec::new(), Vec::new());
        for mutant in verifier.mutants().iter().step_by(STRIDE) {
            if let Some(catch) = verifier.catch(mutant, 0).filter(|catch| catch.cases > 0) {
                verifying.push(catch.seconds);
                fuzzing.push(seconds_to_crash(copy, &target, mutant));
            }
        }
        let in_time = fuzzing.iter().filter(|seconds| seconds.is_finite()).count();
        println!(
            "{}: {} mutants; verify takes a median of {:.1} ms; the fuzzer {:.1} ms, and catches \
             {in_time} within {FUZZING_SECONDS} s",
            solver.name,
            verifying.len(),
            1e3 * median(verifying),
            1e3 * median(fuzzing),
        );
    }
}

fn fuzz_target(copy: &Copy, puzzle: &str) -> PathBuf {
    let host = Command::new("rustc").args(["--print", "host-tuple"]).output().unwrap().stdout;
    let host = str::from_utf8(&host).unwrap().trim();
    copy.root.join(format!("fuzz/target/{host}/release/{puzzle}"))
}

/// From an empty corpus, with the start of the process and without minimizing. Infinite for a miss.
fn seconds_to_crash(copy: &Copy, target: &Path, mutant: &Mutant) -> f64 {
    let arguments = format!("-seed=1 -verbosity=0 -max_total_time={FUZZING_SECONDS}");
    let mut command = copy.command(target, &arguments, CPU_SECONDS);
    let start = Instant::now();
    let mut child = command.env("MUTANT", &mutant.setting).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
    let is_caught = lines.any(|line| line.contains("the first failing case"));
    let seconds = start.elapsed().as_secs_f64();
    child.kill().and_then(|()| child.wait()).unwrap();
    if is_caught { seconds } else { f64::INFINITY }
}
