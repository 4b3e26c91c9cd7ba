//! Times whole commands: `check` beside a shell loop, all cores beside one, and peak memory.

mod support;

use std::process::Command;
use std::time::Instant;

use serde_json::Value;
use support::{is_wanted, median};

const GRIDCHECK: &str = env!("CARGO_BIN_EXE_gridcheck");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const LOOP_CASES: u32 = 100;

fn main() {
    if let Ok(arguments) = std::env::var("GRIDCHECK_MEASURE") {
        return print_peak_memory(&arguments);
    }
    if is_wanted("check") {
        check_beside_shell_loop();
    }
    if is_wanted("cores") {
        all_cores_beside_one();
    }
    if is_wanted("memory") {
        peak_memory();
    }
}

/// Cases per second, from a command that must pass.
fn rate(arguments: &str) -> f64 {
    let output = Command::new(GRIDCHECK)
        .current_dir(ROOT)
        .args(arguments.split(' '))
        .arg("--json")
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    report["cases"].as_f64().unwrap() / report["seconds"].as_f64().unwrap()
}

fn check_beside_shell_loop() {
    // Python is started by its real path, in case `python3` is a slow wrapper script.
    let languages = [
        (
            "coins.py",
            "ln -s \"$(python3 -c 'import sys; print(sys.executable)')\" python",
            "./python main.py",
        ),
        ("coins.cpp", "g++ -O2 main.cpp coins.cpp", "./a.out"),
        ("Coins.java", "javac -nowarn Main.java Coins.java", "java Main"),
        ("coins.js", "true", "node main.cjs"),
    ];
    println!(
        "{:<12}{:>12}{:>12}{:>8}{:>12}{:>8}",
        "cases per s", "shell loop", "one core", "ratio", "all cores", "ratio"
    );
    for (file, build, solution) in languages {
        let folder = tempfile::tempdir().unwrap();
        let shell = |script: &str| {
            let status = Command::new("sh")
                .args(["-c", script, GRIDCHECK, ROOT])
                .current_dir(&folder)
                .status();
            assert!(status.unwrap().success(), "{script}");
        };
        shell(&format!(
            "cp \"$1\"/benches/shell_loop/* \"$1\"/tests/solutions/right/{file} . && {build}"
        ));
        let start = Instant::now();
        shell(&format!("sh loop.sh \"$0\" {LOOP_CASES} {solution}"));
        let baseline = f64::from(LOOP_CASES) / start.elapsed().as_secs_f64();
        let [one, all] = [" --jobs 1", ""]
            .map(|jobs| rate(&format!("check tests/solutions/right/{file}{jobs}")));
        println!(
            "{file:<12}{baseline:>12.0}{one:>12.0}{:>8.1}{all:>12.0}{:>8.1}",
            one / baseline,
            all / baseline
        );
    }
}

fn all_cores_beside_one() {
    println!("\n{:<48}{:>14}{:>8}", "command", "cases per s", "x one");
    for arguments in [
        "verify lock --cases 200000",
        "verify coins --cases 200000",
        "verify clocks --cases 20000",
        "sweep lock --size 4,4 --shard 1/256",
        "sweep coins --size 3x9",
        "sweep clocks --size 4 --shard 1/256",
    ] {
        let pairs: Vec<(f64, f64)> =
            (0..9).map(|_| (rate(arguments), rate(&format!("{arguments} --jobs 1")))).collect();
        let (ratio, all) = median(pairs.iter().map(|(all, one)| (all / one, *all)).collect());
        println!("{arguments:<48}{all:>14.0}{ratio:>8.2}");
    }
}

fn peak_memory() {
    println!("\n{:<48}{:>14}", "command", "peak MB");
    for command in ["verify", "generate lock"] {
        for cases in [100_000, 1_000_000] {
            // The system keeps one peak for all of a process's children, so each gets a new parent.
            let arguments = format!("{command} --cases {cases}");
            let parent = Command::new(std::env::current_exe().unwrap())
                .env("GRIDCHECK_MEASURE", arguments)
                .status();
            assert!(parent.unwrap().success());
        }
    }
}

#[cfg(not(unix))]
fn print_peak_memory(arguments: &str) {
    println!("{arguments:<48}{:>14}", "needs Unix");
}

#[cfg(unix)]
fn print_peak_memory(arguments: &str) {
    use nix::sys::resource::{UsageWho, getrusage};

    let mut command = Command::new(GRIDCHECK);
    command.args(arguments.split(' ')).stdout(std::process::Stdio::null());
    assert!(command.status().unwrap().success());
    let units_per_mb = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
    let peak = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss();
    println!("{arguments:<48}{:>14.1}", peak as f64 / f64::from(units_per_mb));
}
