//! What the search finds in the problems of `tests/problems`.

use serde_json::json;

use super::size;
use crate::support::{Folder, ROOT, Run, can_run, command};

/// Runs in a folder of its own, since a large case is written to the current one.
fn check(file: &str, arguments: &str) -> Option<Run> {
    let (folder, mut check) = (Folder::new(), command(&format!("check --json {arguments}")));
    check.arg(format!("{ROOT}/tests/problems/{file}")).current_dir(folder.path());
    (can_run(file) && can_run("a.py")).then(|| Run::of(&mut check))
}

/// Each wrong file with its least size, one a line.
fn assert_least(is_wanted: impl Fn(&str) -> bool) {
    let lists = [
        include_str!("../../problems/least.txt"),
        include_str!("../../problems/formats/least.txt"),
    ];
    for line in lists.into_iter().flat_map(str::lines).filter(|line| is_wanted(line)) {
        let (file, least) = line.split_once(' ').unwrap();
        // A generous time, so that a busy machine gets the same result.
        let Some(run) = check(file, "--time 300") else { continue };
        assert_eq!(
            size(&run.json(1)["counterexample"]["case"]).to_string(),
            least,
            "{}",
            run.stdout
        );
    }
}

const QUICK: [&str; 2] = ["compression", "pair-sum"];

#[test]
fn a_function_and_a_program_reach_their_least_size() {
    assert_least(|line| QUICK.iter().any(|name| line.starts_with(name)));
}

#[test]
#[ignore = "a few seconds for each problem: .ci/run runs it"]
fn every_other_problem_reaches_its_least_size() {
    assert_least(|line| !QUICK.iter().any(|name| line.starts_with(name)));
}

#[test]
#[ignore = "a few seconds for each problem: .ci/run runs it"]
fn what_needs_a_large_value_a_boundary_or_a_rare_answer_is_found_by_default() {
    for name in ["exact-power", "rare-path", "scaled-float", "shared-helper", "whole-pages"] {
        let run = check(&format!("search/{name}/wrong.py"), "--minimize-time 0.001");
        run.inspect(|run| assert_eq!(run.json(1)["verdict"], "wrong-answer", "{name}"));
    }
}

#[test]
#[ignore = "waits for timeouts: .ci/run runs it"]
fn the_worst_case_is_found_described_and_charted() {
    let slow = std::fs::read_dir(format!("{ROOT}/tests/problems/slow")).unwrap();
    let files = slow
        .flat_map(|folder| std::fs::read_dir(folder.unwrap().path()).unwrap())
        .map(|file| file.unwrap().path());
    let files = Vec::from_iter(files.filter(|path| path.file_stem().unwrap() == "slow"));
    assert_eq!(files.len(), 6);
    for file in files.iter().map(|path| path.to_str().unwrap()).filter(|file| can_run(file)) {
        let folder = Folder::new();
        let run =
            Run::of(command("check --timeout 1 --time 0.5").arg(file).current_dir(folder.path()));
        for words in [
            ": timeout after",
            " numbers, ",
            "Time against size",
            "The whole case is in gridcheck-cases",
        ] {
            assert!(run.stdout.contains(words), "{file}: {run:?}");
        }
        assert_eq!(folder.entries("gridcheck-cases").len(), 1);
    }
}

#[test]
#[ignore = "runs to the default time: .ci/run runs it"]
fn right_solutions_pass_without_a_warning_beside_slow_references() {
    check("pair-sum/right.cpp", "").inspect(|run| assert_eq!(run.json(0)["notes"], json!([])));
    let folder = Folder::with(
        "a.py",
        "n, room = map(int, input().split())\nbest = {0: 0}\nfor _ in range(n):\n    w, v = map(int, input().split())\n    \
        pairs = sorted([*best.items(), *((a + w, b + v) for a, b in best.items() if a + w <= room)])\n    best = {}\n    top = -1\n    \
        for a, b in pairs:\n        if b > top: best[a] = top = b\nprint(max(best.values()))",
    );
    let knapsack = format!("{ROOT}/tests/problems/knapsack");
    let report = folder.run(&format!("check a.py --generator '{knapsack}/generator.py' --reference '{knapsack}/reference.py' --json")).json(0);
    assert!(
        report["skipped"].as_u64() > Some(0) && report["cases"].as_u64() > Some(50),
        "{report}"
    );
}
