//! The command line of release 0.1.0. Its files in `tests/data/release` came from that binary.

use serde_json::Value;

use crate::support::{Folder, ROOT, run};

#[track_caller]
fn assert_has_fields(object: &Value, fields: &str) {
    for field in fields.split(' ') {
        assert!(object.get(field).is_some(), "{field} in {object}");
    }
}

#[test]
fn every_flag_is_still_there() {
    for line in include_str!("../data/release/flags.txt").lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = run(&format!("{command} --help")).stdout;
        let lines = help.lines().map(str::trim).filter(|line| line.starts_with('-'));
        let offered: Vec<&str> = lines.flat_map(|line| line.split([' ', ',']).take(3)).collect();
        flags.split(' ').for_each(|flag| assert!(offered.contains(&flag), "{command} {flag}"));
    }
}

#[test]
fn every_solver_fault_and_family_keeps_its_name() {
    let released = include_str!("../data/release/list.jsonl").lines();
    let listed = run("list --json").lines();
    for (index, then) in released.map(|line| line.parse::<Value>().unwrap()).enumerate() {
        assert_eq!(then["puzzle"], listed[index]["puzzle"]);
        for field in ["solvers", "faults", "families"] {
            let now = listed[index][field].as_array().unwrap();
            assert!(then[field].as_array().unwrap().iter().all(|name| now.contains(name)));
        }
    }
}

#[test]
fn exit_statuses_and_json_fields_stay() {
    let report = "puzzle verdict cases skipped with_reference seconds seed notes diagnosis";
    for command in ["verify coins --cases 9", "sweep coins --size 2x2", "minimize '0/0 1/0'"] {
        let passed = run(&format!("{command} --json")).json(0);
        assert_has_fields(&passed, report);
        assert_eq!(passed.get("counterexample"), Some(&Value::Null));
        let failed = run(&format!("{command} --json --fault no-complement")).json(1);
        assert_has_fields(&failed, report);
        assert_has_fields(
            &failed["counterexample"],
            "case expected actual calls minimal detail output replay",
        );
        run(&format!("{command} --no-such-flag")).assert_error(&[]);
    }
    assert_has_fields(&run("solve 02/22 --json").json(0), "puzzle answer evidence");
    assert_has_fields(&run("generate lock --cases 1").json(0), "key lock answer");
    assert_has_fields(&run("completions zsh --json").json(0), "shell script");
}

#[test]
fn saved_cases_open_and_are_saved_again_byte_for_byte() {
    for (name, fault) in [
        ("lock-174e0a80.json", "mirror-image"),
        ("coins-38f82799.json", "counts-cells"),
        ("coins-140a74d3.json", "last-row-unchecked"),
        ("clocks-e0bb4833.json", "first-solution"),
    ] {
        let saved = std::fs::read_to_string(format!("{ROOT}/tests/data/release/saved/{name}"));
        let saved = saved.unwrap().replace("\r\n", "\n");
        let folder = Folder::with(name, &saved);
        let answer = folder.run(&format!("solve {name} --json")).json(0)["answer"].clone();
        assert_eq!(answer, saved.parse::<Value>().unwrap()["answer"]);
        assert_eq!(folder.run(&format!("minimize {name} --fault {fault} --save new")).status, 1);
        assert_eq!(folder.read(format!("new/{name}")), saved);
    }
}

/// The counterexamples and their certainty are a promise.
#[test]
#[ignore = "minimizes every fault twice: .ci/run runs it"]
fn every_fault_ends_at_the_same_case() {
    let minima = include_str!("../data/minima.txt").lines();
    for (line, minimum) in include_str!("../data/release/certainty.txt").lines().zip(minima) {
        let words: Vec<&str> = line.split(' ').collect();
        for seed in 0..2 {
            let report = run(&format!("verify --fault {} --seed {seed} --json", words[0])).json(1);
            let found = &report["counterexample"];
            let replay = shlex::split(found["replay"].as_str().unwrap()).unwrap();
            assert_eq!(format!("{} {}", words[0], replay[2]), minimum);
            assert_eq!(found["minimal"], words[1], "{line}");
        }
    }
}
