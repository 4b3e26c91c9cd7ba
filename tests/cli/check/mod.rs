//! `gridcheck check`, on solution files that the tests write.

mod commands;
mod failures;
mod formats;
mod helpers;
mod judges;
mod korean;
mod languages;
mod leetcode;
mod load_errors;
mod mistakes;
mod plain_runs;
mod problems;
mod samples;
mod saved_files;
mod search;
mod statements;
mod verdicts;

use serde_json::Value;

use crate::support::{Folder, Run, can_run, command};

const PYTHON: &str = include_str!("../../solutions/right/coins.py");
const JAVASCRIPT: &str = include_str!("../../solutions/right/coins.js");
const CPP: &str = include_str!("../../solutions/right/coins.cpp");
const JAVA: &str = include_str!("../../solutions/right/Coins.java");

/// The right coins solution for a file of this name, with one more line at the start of its body.
fn starting_with(name: &str, line: &str) -> String {
    let source = match name.rsplit('.').next() {
        Some("py") => PYTHON,
        Some("cpp") => CPP,
        Some("java") => JAVA,
        _ => JAVASCRIPT,
    };
    let body = source
        .find("solution(")
        .and_then(|start| source[start..].find('\n').map(|end| start + end + 1))
        .unwrap();
    format!("{}    {line}\n{}", &source[..body], &source[body..])
}

/// Checks a file, and that nothing is left beside it or in the temporary folder.
/// `None` if its language is not installed.
fn check(name: &str, source: impl AsRef<[u8]>, arguments: &str) -> Option<Run> {
    let (folder, temporary) = (Folder::with(name, source), Folder::new());
    let run = can_run(name).then(|| {
        Run::of(
            command(&format!("check {arguments} --"))
                .arg(name)
                .current_dir(folder.path())
                .env("TMPDIR", temporary.path()),
        )
    });
    assert_eq!(
        (
            folder.entries(name.rsplit_once('/').unwrap_or_default().0).len(),
            temporary.entries("").len()
        ),
        (1, 0)
    );
    run
}

#[track_caller]
fn assert_passes(name: &str, source: impl AsRef<[u8]>) {
    if let Some(run) = check(name, source, "--cases 40 --json") {
        assert_eq!(run.json(0)["cases"], 40, "{name}");
    }
}

/// The counterexample of a check that fails with this verdict and these words in its detail.
#[track_caller]
fn assert_fails(
    name: &str,
    source: &str,
    arguments: &str,
    verdict: &str,
    detail: &str,
) -> Option<Value> {
    let report = check(name, source, &format!("{arguments} --json"))?.json(1);
    assert_eq!(report["verdict"], verdict, "{report}");
    assert!(
        report["counterexample"]["detail"].as_str().unwrap().contains(detail),
        "{detail:?} in {report}"
    );
    Some(report["counterexample"].clone())
}

fn size(value: &Value) -> usize {
    match value {
        Value::Object(case) if case.contains_key("input") => {
            case["input"].as_str().unwrap().split_whitespace().count()
        }
        Value::Object(case) => case.values().map(size).sum(),
        Value::Array(items) => items.iter().map(size).sum(),
        Value::String(text) => text.chars().count(),
        _ => 1,
    }
}

/// A folder with these as `a.py`, `generator.py` and `reference.py`.
fn problem(solution: &str, generator: &str, reference: &str) -> Option<Folder> {
    let folder = Folder::with("a.py", solution);
    folder.write("generator.py", generator);
    folder.write("reference.py", reference);
    can_run("a.py").then_some(folder)
}
