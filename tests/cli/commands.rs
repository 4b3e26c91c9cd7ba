//! The contract of every command but `check`.

use std::io::Read;
use std::process::{Command, Stdio};

use gridcheck::internal::{Puzzle, find_fault, from_bytes};
use gridcheck::lock;
use serde_json::{Value, json};

use crate::support::{Folder, Run, command, run};

fn keys(object: &Value) -> String {
    object.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
}

#[test]
fn verify_reports_each_puzzle() {
    let run = run("verify --cases 300 --seed 9 --json");
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    let reports = run.lines();
    assert_eq!(
        reports.iter().map(|report| report["puzzle"].clone()).collect::<Vec<_>>(),
        ["lock", "coins", "clocks"]
    );
    for report in reports {
        assert_eq!(
            keys(&report),
            "puzzle verdict cases skipped with_reference seconds seed notes diagnosis counterexample toolchain"
        );
        assert_eq!(
            [&report["verdict"], &report["cases"], &report["seed"], &report["counterexample"]],
            [&json!("pass"), &json!(300), &json!(9), &Value::Null]
        );
    }
}

#[test]
fn a_first_failing_case_is_whole_unless_it_is_beyond_the_judges_limits() {
    for (side, is_whole) in [(20, true), (21, false)] {
        let lock = vec!["1".repeat(side); side].join("/");
        let run = run(&format!("minimize 'key=000/000/000 lock={lock}' --fault no-groove-false"));
        let (_, case) = run.stderr.split_once("minimizing: ").unwrap();
        assert_eq!(case.parse::<serde_json::Value>().is_ok(), is_whole, "{run:?}");
        assert_eq!(case.len() < 400, !is_whole, "{run:?}");
    }
}

#[test]
fn verify_sweep_and_minimize_give_the_same_counterexample() {
    let commands = [
        ("verify --seed 4", "a case of size 64x49\n"),
        ("sweep coins --size 3x5", "{\"beginning\""),
        (
            "minimize '00000/00000/00000/00000/00000 01110/10001/10001/10001/10001'",
            "{\"beginning\"",
        ),
    ];
    for (command, first_case) in commands {
        let run = run(&format!("{command} --fault two-greedy-passes --json"));
        let heading = "First failing case (wrong-answer), now minimizing:";
        assert!(run.stderr.starts_with(&format!("{heading} {first_case}")), "{run:?}");
        let found = &run.json(1)["counterexample"];
        assert_eq!(keys(found), "case expected actual calls minimal detail output replay");
        assert_eq!(found["case"], json!({"beginning": [[0, 0, 0, 0]], "target": [[0, 1, 1, 1]]}));
        assert_eq!(
            [&found["expected"], &found["actual"], &found["minimal"]],
            [&json!(2), &json!(3), &json!("proved")]
        );
    }
}

#[test]
fn the_last_line_replays_the_failure() {
    let first = run("verify --fault no-groove-crash");
    let replay = first.stdout.lines().last().unwrap().strip_prefix("Replay: gridcheck ").unwrap();
    let report = run(&format!("{replay} --json")).json(1);
    assert_eq!(
        [&report["verdict"], &report["counterexample"]["actual"]],
        [&json!("crash"), &Value::Null]
    );
}

#[test]
fn minimize_takes_an_artifact_as_it_is() {
    let fault = find_fault::<lock::Case>("three-rotations").unwrap();
    let fails = |bytes: &[u8; 2]| {
        (fault.solve)(&from_bytes(bytes)) != from_bytes::<lock::Case>(bytes).fast_answer()
    };
    let bytes = (0..=u16::MAX).map(u16::to_le_bytes).find(fails).unwrap();
    let folder = Folder::new();
    for name in ["artifacts/lock/crash-0a1b", "crash-0a1b", "bytes"] {
        folder.write(name, bytes);
    }
    for arguments in ["artifacts/lock/crash-0a1b", "crash-0a1b", "bytes --raw"] {
        let report =
            folder.run(&format!("minimize {arguments} --fault three-rotations --json")).json(1);
        assert_eq!(
            report["counterexample"]["case"],
            json!({"key": [[1, 1], [1, 0]], "lock": [[0, 1], [0, 0]]})
        );
    }
    assert_eq!(folder.run("minimize artifacts/lock/crash-0a1b --json").json(0)["verdict"], "pass");
    folder.run("minimize crash-0a1b").assert_error(&["--puzzle"]);
}

#[test]
fn minimize_takes_many_files_and_reports_each_smallest_case_once() {
    let folder = Folder::with("found/a.txt", "beginning=000/000 target=110/001");
    folder.write("found/below/b.txt", "beginning=00/00/00 target=11/00/00");
    folder.write("found/passes.txt", "beginning=0 target=0");
    folder.write("c.txt", "beginning=000/000/000 target=111/000/000");
    let run = folder.run("minimize found c.txt --fault no-complement --json");
    assert_eq!(run.json(1)["counterexample"]["case"]["target"], json!([[1], [0]]));
    assert_eq!(run.stderr.matches("shown already").count(), 2, "{run:?}");
    assert_eq!(folder.run("minimize found c.txt --json").json(0)["cases"], 4);
}

#[test]
fn a_mistyped_case_is_never_taken_for_bytes() {
    for name in ["case", "crash-1.json"] {
        let folder = Folder::with(name, "{\"key\": [[1]],\n\"lock\": [[O]]}");
        folder
            .run(&format!("minimize {name} --fault mirror-image"))
            .assert_error(&[name, "line 2", "`O`"]);
    }
}

#[test]
fn saving_never_overwrites() {
    let folder = Folder::new();
    let save = || assert_eq!(folder.run("verify --fault counts-cells --save kept").status, 1);
    save();
    save();
    let [first] = &folder.entries("kept")[..] else { panic!("the same case is saved once") };
    assert_eq!(
        folder.read(first),
        "{\n  \"beginning\": [\n    [0, 0]\n  ],\n  \"target\": [\n    [1, 1]\n  ],\n  \"answer\": 1\n}\n"
    );
    std::fs::write(first, "mine").unwrap();
    save();
    assert_eq!((folder.entries("kept").len(), folder.read(first).as_str()), (2, "mine"));
}

#[test]
fn runs_at_once_save_a_case_once() {
    let folder = Folder::new();
    std::thread::scope(|scope| {
        (0..8).for_each(|_| {
            drop(scope.spawn(|| folder.run("verify --fault counts-cells --save kept")))
        });
    });
    assert_eq!(folder.entries("kept").len(), 1);
}

#[test]
fn a_bad_output_path_is_refused_before_the_search() {
    let folder = Folder::with("mine.py", "precious");
    for (flag, path) in [
        ("--save", "mine.py"),
        ("--save", "mine.py/below"),
        ("--svg", "mine.py"),
        ("--svg", "no/a.svg"),
        ("--svg", "."),
    ] {
        let run = folder.run(&format!("verify --fault counts-cells {flag} {path}"));
        run.assert_error(&[path]);
        assert!(!run.stderr.contains("failing case"), "{run:?}");
    }
    assert_eq!(folder.read("mine.py"), "precious");
}

#[test]
fn solve_gives_evidence_in_the_documented_shape() {
    let evidence = |case: &str| run(&format!("solve --json '{case}'")).json(0)["evidence"].clone();
    assert_eq!(
        evidence("key=000/100/011 lock=111/110/101"),
        json!({"quarter_turns": 1, "row": 1, "column": 1})
    );
    assert_eq!(evidence("key=0 lock=0"), Value::Null);
    assert_eq!(evidence("beginning=000/000 target=100/011"), json!({"rows": [1], "columns": [0]}));
    assert_eq!(
        evidence("beginning=00/00 target=00/01"),
        json!({"odd_rectangle": {"rows": [0, 1], "columns": [0, 1]}})
    );
    assert_eq!(evidence("02/22"), json!({"turns": [[0, 0], [0, 2]]}));
    assert_eq!(keys(&evidence("1000/0000/0000/0000")), "weights");
}

#[test]
fn every_listed_solver_and_family_works() {
    for entry in run("list --json").lines() {
        assert_eq!(keys(&entry), "puzzle solvers faults families");
        let names = |field: &str| {
            entry[field]
                .as_array()
                .unwrap()
                .iter()
                .map(|name| name.as_str().unwrap().to_owned())
                .collect::<Vec<_>>()
        };
        let puzzle = entry["puzzle"].as_str().unwrap();
        let generate = |family: &String| {
            run(&format!("generate {puzzle} --family {family} --cases 1 --seed 2 --legal"))
        };
        let generated: Vec<Run> = names("families").iter().map(generate).collect();
        let answers: Vec<Value> =
            generated.iter().map(|run| run.json(0)["answer"].clone()).collect();
        let input: String = generated.iter().map(|run| run.stdout.as_str()).collect();
        for solver in names("solvers") {
            let solved = Run::of(
                command(&format!("solve --json --solver {solver}")).write_stdin(input.clone()),
            );
            assert_eq!(
                solved.lines().iter().map(|line| line["answer"].clone()).collect::<Vec<_>>(),
                answers
            );
        }
    }
}

#[test]
fn a_seed_decides_the_cases() {
    let generate = |seed: u64| run(&format!("generate lock --seed {seed}")).stdout;
    assert!(generate(1) == generate(1) && generate(1) != generate(2));
}

#[test]
fn shards_add_up() {
    let cases = |shard: u32| {
        run(&format!("sweep coins --size 3x4 --shard {shard}/3 --json")).json(0)["cases"]
            .as_u64()
            .unwrap()
    };
    assert_eq!([1, 2, 3].map(cases), [1365, 1365, 1366]);
}

#[test]
fn errors_name_their_cause() {
    let large = vec!["0".repeat(23); 23].join("/");
    let errors: [(&str, &[&str]); 14] = [
        ("verify cions", &["a similar value exists: 'coins'"]),
        ("verify --fault miror-image", &["a similar value exists: 'mirror-image'"]),
        ("verify coins --fault mirror-image", &["coins has no fault named \"mirror-image\""]),
        ("verify --cases 0", &["--cases"]),
        ("verify --time nan", &["positive number of seconds"]),
        ("solve 00/00 --solver algebr", &["Did you mean \"algebra\"?"]),
        (&format!("solve {large}"), &["2^28 solutions", "2^24"]),
        ("solve missing.json", &["cannot read missing.json"]),
        ("generate coins --family near-mis", &["Did you mean \"near-miss\"?"]),
        ("sweep clocks --size 5", &["1,125,899,906,842,624 cases", "--shard"]),
        ("sweep lock --size 20,20", &["2^800"]),
        ("sweep coins --size 3,3", &["like 3x4"]),
        ("sweep coins --size 3x3 --shard 0/2", &["I from 1 to N"]),
        ("sweep coins --size 1x1 --shard 1/3", &["empty"]),
    ];
    for (arguments, words) in errors {
        run(arguments).assert_error(words);
    }
}

#[test]
fn colour_appears_only_when_it_is_wanted() {
    let has_colour = |variables: &[(&str, &str)]| {
        Run::of(command("solve 02/22").envs(variables.to_vec())).stdout.contains('\u{1b}')
    };
    assert!(!has_colour(&[]) && has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridcheck"));
    let mut child = command
        .args(["generate", "coins", "--cases", "9999999999"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn every_command_has_examples_and_completions() {
    let completions = run("completions bash").stdout;
    for name in ["check", "verify", "minimize", "solve", "generate", "sweep", "list", "completions"]
    {
        assert!(
            run(&format!("{name} --help")).stdout.contains(&format!("  gridcheck {name}")),
            "{name}"
        );
        assert!(completions.contains(name));
    }
    assert!(completions.contains("mirror-image"));
}
