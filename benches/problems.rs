//! `check` on the problems in `tests/problems`, each beside the loop that stress testers run:
//! whether it reaches the least case, how many cases it runs, and whether it finds the worst case.
//!
//! `SEEDS` in the environment changes the number of seeds.

mod support;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use support::{is_wanted, median};

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");
const RATE_CASES: u32 = 3_000;
const LOOP_CASES: u32 = 30;
/// Each language's files in `tests/solutions/languages`, and how a loop builds and runs its program.
const LANGUAGES: [(&str, &str, &str); 10] = [
    ("py", "true", "$PYTHON program.py"),
    ("js", "true", "node program.js"),
    ("cpp", "c++ -O2 program.cpp", "./a.out"),
    ("c", "cc -O2 program.c", "./a.out"),
    ("java", "cp program.java Main.java && javac Main.java", "java Main"),
    ("kt", "kotlinc program.kt -include-runtime -d a.jar", "java -jar a.jar"),
    ("go", "go build -o a.out program.go", "./a.out"),
    ("cs", "mcs program.cs", "mono program.exe"),
    ("rb", "true", "ruby program.rb"),
    ("rs", "rustc -O program.rs", "./program"),
];
/// Calls a generator or a function as a stress tester's own few lines would.
const PLAIN: &str = "\
import json, random, runpy, sys
file, *sys.argv[1:] = sys.argv[1:]
random.seed(sys.argv[1:] and sys.argv[1] or 0)
names = runpy.run_path(file)
made = names['generate']() if 'generate' in names else names['solution'](*json.load(sys.stdin)) if 'solution' in names else ''
print(made if isinstance(made, str) and 'generate' in names or made == '' else json.dumps(made))";

fn main() {
    let seeds = |usual: u64| std::env::var("SEEDS").map_or(usual, |count| count.parse().unwrap());
    if is_wanted("least") {
        least(include_str!("../tests/problems/least.txt"), seeds(20));
    }
    if is_wanted("formats") {
        least(include_str!("../tests/problems/formats/least.txt"), seeds(20));
    }
    if is_wanted("rates") {
        rates();
    }
    if is_wanted("worst") {
        worst(seeds(10));
    }
}

/// The report, and the seconds that it took. Nothing is in the cache, so compiling counts.
fn check(file: &Path, arguments: &str) -> (Value, f64) {
    let (folder, start) = (tempfile::tempdir().unwrap(), Instant::now());
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridcheck"));
    command.args(["check", "--json"]).args(arguments.split(' ')).arg(file);
    let output = command
        .current_dir(&folder)
        .env("XDG_CACHE_HOME", folder.path())
        .env("PYTHON", support::python())
        .output()
        .unwrap();
    let report = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    (report, start.elapsed().as_secs_f64())
}

fn size(value: &Value) -> usize {
    match value {
        Value::Object(case) => match case.get("input").and_then(Value::as_str) {
            Some(text) => text.split_whitespace().count(),
            None => case.values().map(size).sum(),
        },
        Value::Array(items) => items.iter().map(size).sum(),
        Value::String(text) => text.chars().count(),
        _ => 1,
    }
}

/// What the plain generator beside this file prints, and its size.
fn plain_case(beside: &Path, seed: u64) -> (String, usize) {
    let mut python = Command::new("python3");
    python.args(["-c", PLAIN]).arg(beside.with_file_name("generator.py")).arg(seed.to_string());
    let text = String::from_utf8(python.output().unwrap().stdout).unwrap();
    let size = text
        .parse()
        .ok()
        .filter(Value::is_array)
        .map_or(text.split_whitespace().count(), |case| size(&case));
    (text, size)
}

fn least(list: &str, seeds: u64) {
    println!(
        "{:<28}{:>6}{:>9}{:>8}{:>10}{:>22}",
        "file", "least", "reached", "cases", "median s", "a loop's median size"
    );
    for (name, least) in list.lines().map(|line| line.split_once(' ').unwrap()) {
        let file = Path::new(TESTS).join("problems").join(name);
        let runs = Vec::from_iter((0..seeds).map(|seed| check(&file, &format!("--seed {seed}"))));
        let cases = || runs.iter().map(|(report, _)| &report["counterexample"]["case"]);
        let reached =
            cases().filter(|case| !case.is_null() && size(case).to_string() == least).count();
        let distinct = std::collections::HashSet::<&Value>::from_iter(cases()).len();
        let seconds = median(runs.iter().map(|(_, seconds)| *seconds).collect());
        let plain = file
            .with_file_name("generator.py")
            .exists()
            .then(|| median((0..3).map(|seed| plain_case(&file, seed).1).collect()));
        let plain = plain.map(|size| size.to_string()).unwrap_or_default();
        println!(
            "{name:<28}{least:>6}{reached:>6}/{seeds:<2}{distinct:>8}{seconds:>10.1}{plain:>22}"
        );
    }
}

/// Small cases, with a generator and a reference in Python.
fn rates() {
    println!(
        "\n{:<12}{:>12}{:>10}{:>8}{:>10}{:>8}{:>10}{:>8}",
        "cases per s", "shell loop", "program", "ratio", "function", "ratio", "method", "ratio"
    );
    for (extension, build, run) in LANGUAGES {
        let (folder, style) =
            (tempfile::tempdir().unwrap(), |style: &str| format!("{style}.{extension}"));
        let write = |made: &str, reference: &str| {
            let generator = format!(
                "from random import *\nnumbers = [0] + [randint(-9, 9) for _ in range(randint(0, 9))]\n{made}"
            );
            std::fs::write(folder.path().join("generator.py"), generator).unwrap();
            std::fs::write(folder.path().join("reference.py"), reference).unwrap();
        };
        let rate = |file: String| {
            let copy = folder.path().join(&file);
            std::fs::copy(Path::new(TESTS).join("solutions/languages").join(file), &copy).ok()?;
            let report = check(&copy, &format!("--cases {RATE_CASES}")).0;
            Some(report["cases"].as_f64()? / report["seconds"].as_f64()?)
        };
        write("def generate(): return numbers,", "def solution(numbers): return sum(numbers)");
        let function = rate(style("function")).unwrap_or(f64::NAN);
        let method = rate(style("method")).unwrap_or(f64::NAN);
        write("print(*numbers)", "print(sum(map(int, input().split())))");
        let program = rate(style("program")).unwrap();
        // Python is started by its real path, in case `python3` is a slow wrapper script.
        let script = format!(
            "PYTHON=$(python3 -c 'import sys; print(sys.executable)') && {build} && start=$(date +%s%N) && \
             for seed in $(seq {LOOP_CASES}); do $PYTHON generator.py >in && $PYTHON reference.py <in >expected && \
             {run} <in >actual && diff -w expected actual || exit; done && echo $(($(date +%s%N) - start))"
        );
        let output = Command::new("sh")
            .args(["-c", &script])
            .current_dir(&folder)
            .stderr(Stdio::inherit())
            .output();
        let nanoseconds: f64 =
            String::from_utf8(output.unwrap().stdout).unwrap().trim().parse().unwrap();
        let baseline = 1e9 * f64::from(LOOP_CASES) / nanoseconds;
        let [first, second, third] = [program, function, method].map(|rate| rate / baseline);
        println!(
            "{extension:<12}{baseline:>12.1}{program:>10.0}{first:>8.0}{function:>10.0}{second:>8.0}{method:>10.0}{third:>8.0}"
        );
    }
}

fn worst(seeds: u64) {
    println!(
        "\n{:<28}{:>9}{:>10}{:>8}{:>24}",
        "file", "timeouts", "median s", "max s", "plain cases that do"
    );
    let files =
        walkdir::WalkDir::new(Path::new(TESTS).join("problems")).sort_by_file_name().into_iter();
    let files = files.map(|entry| entry.unwrap().into_path());
    for file in files.filter(|path: &PathBuf| path.is_file() && path.file_stem().unwrap() == "slow")
    {
        let is_timeout = |report: &Value| report["verdict"] == "timeout";
        let runs = Vec::from_iter(
            (0..seeds).map(|seed| check(&file, &format!("--timeout 2 --seed {seed}"))),
        );
        let seconds = Vec::from_iter(runs.iter().map(|(_, seconds)| *seconds));
        // The loop's cases are run through `--case`, which holds them to the same limit.
        let folder = tempfile::tempdir().unwrap();
        for seed in 0..seeds {
            let text = plain_case(&file, seed).0;
            let text = text
                .strip_prefix('[')
                .and_then(|text| text.trim_end().strip_suffix(']'))
                .unwrap_or(&text);
            std::fs::write(folder.path().join(seed.to_string()), text).unwrap();
        }
        let generator = file.with_file_name("generator.py");
        let plain = format!(
            "--timeout 2 --cases 1 --generator {} --case {}",
            generator.display(),
            folder.path().display()
        );
        println!(
            "{:<28}{:>6}/{seeds:<2}{:>10.1}{:>8.1}{:>18} of {seeds}",
            file.parent().unwrap().file_name().unwrap().to_string_lossy(),
            runs.iter().filter(|(report, _)| is_timeout(report)).count(),
            median(seconds.clone()),
            seconds.into_iter().fold(0.0, f64::max),
            if is_timeout(&check(&file, &plain).0) { "some" } else { "0" },
        );
    }
}
