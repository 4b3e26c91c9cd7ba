//! `check` beside the plain loop of a stress tester, on wrong solutions that are made by changing
//! one sign or number in the right ones of `tests/problems/right`.
//!
//! The loop gets as long as `check` took, and at least a second. `-- load` then checks again those
//! that were found, with four busy processes beside it.

mod support;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const RIGHT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/problems/right");
const BUSY_PROCESSES: usize = 4;
const CHANGES: [(&str, &str); 26] = [
    (" += ", " = "),
    ("1", "0"),
    ("0", "-1"),
    ("range(n)", "range(n - 1)"),
    (" + ", " - "),
    (" - ", " + "),
    (" += ", " -= "),
    (" -= ", " += "),
    (" * (", " + ("),
    (" // ", " % "),
    (" % ", " // "),
    (" > ", " >= "),
    (" >= ", " > "),
    (" < ", " <= "),
    (" <= ", " < "),
    (" > ", " < "),
    (" == ", " != "),
    (" != ", " == "),
    (" and ", " or "),
    ("max(", "min("),
    ("min(", "max("),
    (" + 1", ""),
    (" - 1", ""),
    ("1", "2"),
    ("0", "1"),
    ("while ", "if "),
];
/// Succeeds if the solution fails before the time is up.
const LOOP: &str = r#"end=$(($(date +%s%N) + $1))
while [ "$(date +%s%N)" -lt "$end" ]; do
    "$PYTHON" generator.py >in && "$PYTHON" reference.py <in >expected || exit 2
    timeout 1 "$PYTHON" wrong.py <in >actual && diff -w expected actual || exit 0
done; exit 1"#;

struct Mutant {
    name: String,
    folder: tempfile::TempDir,
}

fn main() {
    let (mut found, mut by_loop, mut only_by_loop, mut all) = (Vec::new(), 0, 0, 0);
    for mutant in mutants() {
        let start = Instant::now();
        let is_found = check(&mutant);
        let nanoseconds = start.elapsed().as_nanos().max(1_000_000_000).to_string();
        let mut shell = Command::new("sh");
        shell.args(["-c", LOOP, "sh", &nanoseconds]).env("PYTHON", support::python());
        let does_loop_find = status_of(&mut shell, mutant.folder.path()) == Some(0);
        if !is_found {
            println!(
                "{} {}",
                if does_loop_find { "ONLY THE LOOP FINDS" } else { "neither finds" },
                mutant.name
            );
        }
        (all, by_loop, only_by_loop) = (
            all + 1,
            by_loop + u32::from(does_loop_find),
            only_by_loop + u32::from(does_loop_find && !is_found),
        );
        found.extend(is_found.then_some(mutant));
    }
    println!(
        "{all} mutants: check finds {}, the loop {by_loop}, and the loop alone {only_by_loop}",
        found.len()
    );
    if std::env::args().any(|word| word == "load") {
        let busy = || Command::new("sh").args(["-c", "while :; do :; done"]).spawn().unwrap();
        let busy = [(); BUSY_PROCESSES].map(|()| busy());
        let missed =
            Vec::from_iter(found.iter().filter(|mutant| !check(mutant)).map(|it| &it.name));
        for mut process in busy {
            process.kill().and_then(|()| process.wait()).unwrap();
        }
        println!(
            "beside {BUSY_PROCESSES} busy processes, check misses {} of those: {missed:?}",
            missed.len()
        );
    }
}

fn check(mutant: &Mutant) -> bool {
    let mut check = Command::new(env!("CARGO_BIN_EXE_gridcheck"));
    check
        .args(["check", "wrong.py", "--timeout", "1", "--minimize-time", "0.001"])
        .env("PYTHON", support::python());
    status_of(&mut check, mutant.folder.path()) == Some(1)
}

fn status_of(command: &mut Command, folder: &Path) -> Option<i32> {
    command.current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().code()
}

fn mutants() -> Vec<Mutant> {
    let mut mutants = Vec::new();
    for problem in walkdir::WalkDir::new(RIGHT).min_depth(1).max_depth(1).sort_by_file_name() {
        let problem = problem.unwrap().into_path();
        let right = std::fs::read_to_string(problem.join("reference.py")).unwrap();
        for (old, new) in CHANGES {
            // A digit is changed only where it is a whole number.
            let is_digit = |at: usize| right.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
            let is_whole = |at: usize| {
                !(is_digit(at) && is_digit(at - 1)
                    || is_digit(at + old.len() - 1) && is_digit(at + old.len()))
            };
            for (at, _) in right.match_indices(old).filter(|(at, _)| is_whole(*at)) {
                let folder = tempfile::tempdir().unwrap();
                for helper in ["generator.py", "reference.py"] {
                    std::fs::copy(problem.join(helper), folder.path().join(helper)).unwrap();
                }
                std::fs::write(
                    folder.path().join("wrong.py"),
                    [&right[..at], new, &right[at + old.len()..]].concat(),
                )
                .unwrap();
                let (name, line) =
                    (problem.file_name().unwrap().display(), 1 + right[..at].matches('\n').count());
                mutants.push(Mutant { name: format!("{name}:{line}: {old:?} to {new:?}"), folder });
            }
        }
    }
    mutants
}
