//! Real mistakes, written as solution files, give their smallest legal case and their diagnosis.

use serde_json::json;

use super::{assert_fails, check, starting_with};
use crate::support::{Folder, can_run, run};

/// The file is named after the planted fault that makes the same mistake.
fn assert_minimum(file: &str, case: &str) {
    if can_run(file) {
        // Generous times, so that a busy machine gets the same result.
        let report = run(&format!(
            "check tests/solutions/mistakes/{file} --json --time 600 --minimize-time 600"
        ))
        .json(1);
        let replay = shlex::split(report["counterexample"]["replay"].as_str().unwrap()).unwrap();
        assert_eq!(
            (replay[2].as_str(), report["diagnosis"].as_str()),
            (case, file.split('.').next())
        );
    }
}

#[test]
fn lock_mistakes() {
    assert_minimum("no-negative-offsets.py", "key=010/000/000 lock=011/111/111");
    assert_minimum("no-groove-false.py", "key=000/000/000 lock=111/111/111");
    assert_minimum("no-groove-crash.py", "key=000/000/000 lock=111/111/111");
}

#[test]
#[ignore = "thousands of Python calls: .ci/run runs it"]
fn mistakes_that_take_long_to_minimize() {
    assert_minimum("mirror-image.py", "key=100/001/000 lock=011/111/101");
    assert_minimum("groove-rows-only.py", "key=110/000/000 lock=111/101/111");
    assert_minimum("offsets-end-early.py", "key=101/000/000 lock=111/111/110");
    assert_minimum("offsets-start-late.py", "key=101/000/000 lock=011/111/111");
    assert_minimum("first-row-twice.py", "clockHands=30/00");
    assert_minimum("first-solution.py", "clockHands=1000/0000/0010/0000");
    let solid = "111111111111/";
    assert_minimum(
        "joined-digits.py",
        &format!("key=100/000/000 lock={solid}111111111101/{}011111111111", solid.repeat(9)),
    );
}

#[test]
fn coin_mistakes() {
    assert_minimum("no-complement.py", "beginning=0/0 target=1/0");
    assert_minimum("two-greedy-passes.py", "beginning=0000 target=0111");
    assert_minimum("assumes-square.py", "beginning=00 target=01");
    assert_minimum("counts-cells.js", "beginning=00 target=11");
    assert_minimum("last-row-unchecked.cpp", "beginning=00/00 target=10/00");
    assert_minimum("zero-is-impossible.java", "beginning=0 target=0");
}

#[test]
fn clock_mistakes() {
    assert_minimum("greedy-pass.py", "clockHands=10/00");
    assert_minimum("whole-plus-only.py", "clockHands=10/00");
}

#[test]
fn a_mistake_that_only_begins_like_a_known_one_gets_no_diagnosis() {
    let source = include_str!("../../solutions/mistakes/no-complement.py")
        .replace("return flips", "return flips + (flips > 3)");
    let Some(report) = check("a.py", source, "--json").map(|run| run.json(1)) else { return };
    assert_eq!(
        [&report["counterexample"]["case"]["target"], &report["diagnosis"]],
        [&json!([[1], [0]]), &json!(null)]
    );
}

#[test]
fn full_size_is_tried_however_short_the_time() {
    let source = starting_with("a.py", "if len(target) * len(target[0]) == 100: return 77");
    let found =
        assert_fails("a.py", &source, "--time 0.001 --minimize-time 0.1", "wrong-answer", "");
    found.inspect(|found| assert_eq!(found["actual"], 77));
}

#[test]
fn the_number_of_cores_changes_nothing() {
    let source = starting_with("a.py", "if sum(target[-1]) == 2 and beginning[0][0]: return 77");
    let outcome = |jobs: u32| {
        let report =
            check("a.py", &source, &format!("--json --seed 5 --cases 2000 --jobs {jobs}"))?.json(1);
        Some((report["cases"].clone(), report["counterexample"].clone()))
    };
    assert_eq!(outcome(1), outcome(3));
}

#[test]
fn a_case_that_the_user_brings_is_shrunk() {
    if !can_run("a.py") {
        return;
    }
    let folder = Folder::with("a.py", include_str!("../../solutions/mistakes/no-complement.py"));
    folder.write("case.txt", "1 0 1\n0 0 1\n1 1 0\n\n0 1 0\n0 0 1\n1 1 0\n");
    let report = folder.run("minimize case.txt --against a.py --json").json(1);
    assert_eq!(
        report["counterexample"]["case"],
        json!({"beginning": [[0], [0]], "target": [[1], [0]]})
    );
    assert!(folder.run("minimize '0/0 0/0' --against a.py").stdout.contains("does not fail"));
    folder
        .run("minimize 'beginning=00000000000 target=00000000000' --against a.py")
        .assert_error(&["could not set", "1 to 10"]);
}

#[test]
fn a_given_case_of_a_puzzle_runs_first() {
    let check = "check tests/solutions/mistakes/no-complement.py --puzzle coins --json --case";
    if crate::support::can_run("a.py") {
        assert_eq!(crate::support::run(&format!("{check} '000/000 111/111'")).json(1)["cases"], 1);
        crate::support::run(&format!("{check} '0//1 1/1'")).assert_error(&["line 1"]);
    }
}
