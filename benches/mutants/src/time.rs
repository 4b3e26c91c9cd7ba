//! How long `verify` and the fuzzer take to catch a mutant of a solver, one run at a time.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::copy::{CPU_SECONDS, Copy};
use crate::mutant::Mutant;
use crate::solvers::{SOLVERS, Verifier};
use crate::support::median;

const FUZZING_SECONDS: u32 = 3;

pub fn measure(copy: &Copy) {
    let stride = std::env::var("STRIDE").map_or(1, |text| text.parse().expect("a number"));
    for solver in &SOLVERS {
        let build = format!("fuzz build -s none --no-default-features {}", solver.puzzle);
        assert!(copy.cargo(&build).status().unwrap().success(), "the target must build");
        let (verifier, target) = (Verifier::new(copy, solver), fuzz_target(copy, solver.puzzle));
        let (mut verifying, mut fuzzing) = (Vec::new(), Vec::new());
        for mutant in verifier.mutants().iter().step_by(stride) {
            if let Some(catch) = verifier.catch(mutant, 0).filter(|catch| catch.cases > 0) {
                verifying.push(catch.seconds);
                let seconds = seconds_to_crash(copy, &target, mutant);
                if seconds.is_infinite() {
                    println!("   MISSED  {}", mutant.description);
                }
                fuzzing.push(seconds);
            }
        }
        let in_time = fuzzing.iter().filter(|seconds| seconds.is_finite()).count();
        let slowest = fuzzing.iter().copied().filter(|it| it.is_finite()).fold(0.0, f64::max);
        println!(
            "{}: {} mutants; verify takes a median of {:.1} ms; the fuzzer {:.1} ms, and catches \
             {in_time} within {FUZZING_SECONDS} s, the last after {slowest:.2} s",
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
