//! Formats and shared work: drafting, shrinking a long given case, making a long one, and many
//! solutions at once.
//!
//! `drafts` needs `SAMPLES`, a file with a line `{"inputs": [TEXT, …]}` for each problem.

mod support;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use gridcheck::internal::Format;
use gridcheck::internal::draft::{self, Tightness};
use serde_json::Value;
use support::is_wanted;

const READ: &str = "n = int(input())\na = list(map(int, input().split()))\n";

fn main() {
    if let (true, Some(path)) = (is_wanted("drafts"), std::env::var_os("SAMPLES")) {
        drafts(Path::new(&path));
    }
    if is_wanted("given") {
        given();
    }
    if is_wanted("making") {
        making();
    }
    if is_wanted("many") {
        many();
    }
}

/// The standard output of gridcheck among these files, and the seconds that it took.
fn run(files: &[(&str, &str)], arguments: &str) -> (String, f64) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let (start, mut command) = (Instant::now(), Command::new(env!("CARGO_BIN_EXE_gridcheck")));
    let output = command
        .args(arguments.split(' '))
        .current_dir(&folder)
        .env("PYTHON", support::python())
        .output()
        .unwrap();
    assert!(output.status.code() < Some(2), "{}", String::from_utf8_lossy(&output.stderr));
    (String::from_utf8(output.stdout).unwrap(), start.elapsed().as_secs_f64())
}

/// A draft from the first sample must read the others. A layout always fixes the words of each line.
fn drafts(path: &Path) {
    let (mut all, mut right, mut slowest) = (0, 0, 0.0_f64);
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let problem: Value = line.parse().unwrap();
        let inputs =
            Vec::from_iter(problem["inputs"].as_array().unwrap().iter().filter_map(Value::as_str));
        let (start, text) = (Instant::now(), draft::from_samples(&inputs[..1], Tightness::Shown));
        slowest = slowest.max(start.elapsed().as_secs_f64());
        let format = text.as_deref().map(|text| Format::parse(text).unwrap());
        let is_right =
            format.is_some_and(|format| inputs.iter().all(|input| format.has_layout_of(input)));
        if !is_right && std::env::var_os("VERBOSE").is_some() {
            println!("{line}\n{}", text.unwrap_or_default());
        }
        (all, right) = (all + 1, right + u32::from(is_right));
    }
    println!(
        "drafts: {right} of {all} read the other samples ({}%); the slowest took {slowest:.2} s",
        100 * right / all
    );
}

fn given() {
    let numbers =
        (0..50_000).map(|at| (1_000 + 7 * if at == 41_234 { 9_876 } else { at }).to_string());
    let case = format!("50000\n{}\n", Vec::from_iter(numbers).join(" "));
    let [wrong, right, validator] =
        ["print(sum(set(a)))", "print(sum(a))", "assert 1 <= n == len(a) and min(a) >= 1"]
            .map(|it| READ.to_owned() + it);
    for helper in
        [("format.txt", "n\na[n]\n\n1 <= n <= 2e5\n1 <= a <= 1e9"), ("validator.py", &validator)]
    {
        let files = [("a.py", &*wrong), ("reference.py", &right), ("long.txt", &case), helper];
        let (report, seconds) = run(&files, "check a.py --case long.txt --json");
        println!(
            "50,000 numbers by {}: {} in {seconds:.1} s",
            helper.0,
            report.parse::<Value>().unwrap()["counterexample"]["case"]
        );
    }
}

/// Ten cases each, so that starting up counts for little.
fn making() {
    let format = ("format.txt", "a[1000000]\n\n1 <= a <= 1e9");
    let generator = (
        "generator.py",
        "from random import randint\nprint(*(randint(1, 10**9) for _ in range(10**6)))",
    );
    let [by_format, by_python] =
        [format, generator].map(|file| run(&[file], &format!("generate {} --cases 10", file.0)).1);
    println!("a million numbers: a format is {:.0} times as fast as Python", by_python / by_format);
}

fn many() {
    let reference = READ.to_owned() + "for _ in range(400_000): pass\nprint(sum(a))";
    let names = Vec::from_iter((0..10).map(|number| format!("s{number}.py")));
    let solution = READ.to_owned() + "print(sum(a))";
    let mut files = vec![
        ("format.txt", "n\na[n]\n\n1 <= n <= 1000\n1 <= a <= 1e9"),
        ("reference.py", &*reference),
    ];
    files.extend(names.iter().map(|name| (name.as_str(), solution.as_str())));
    let together = run(&files, &format!("check {}", names.join(" "))).1;
    let apart: f64 = names.iter().map(|name| run(&files, &format!("check {name}")).1).sum();
    println!(
        "ten solutions: {together:.1} s together and {apart:.1} s apart, {:.1} times as fast",
        apart / together
    );
}
