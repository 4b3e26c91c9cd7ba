//! `--command`, with programs that keep the protocol more or less well.

use serde_json::{Value, json};

use super::PYTHON;
use crate::support::{Folder, Run, can_run, command, run};

/// Runs a Python program that has the right `solution`, `json` and `sys` at hand.
fn check_program(main: &str, arguments: &str) -> Option<(Run, Folder)> {
    let folder = Folder::with("my program.py", format!("import json, sys\n{PYTHON}\n{main}\n"));
    let mut check = command(&format!(
        "check --puzzle coins --command \"python3 'my program.py'\" --json {arguments}"
    ));
    check.current_dir(folder.path()).env_remove("PYTHONUNBUFFERED");
    can_run("a.py").then(|| (Run::of(&mut check), folder))
}

fn notes(main: &str, arguments: &str) -> Option<String> {
    check_program(main, arguments).map(|(run, _)| run.json(0)["notes"].to_string())
}

#[test]
fn a_program_gets_legal_cases_from_the_examples_to_full_size() {
    let main = "log = open('log', 'a', 1)\nfor line in sys.stdin:\n    log.write(line)\n    print(solution(**json.loads(line)), flush=True)";
    let Some((run, folder)) = check_program(main, "--cases 50 --jobs 1") else { return };
    assert_eq!(run.json(0)["notes"], json!([]));
    let cases: Vec<gridcheck::coins::Case> =
        folder.read("log").lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(cases.len(), 50);
    assert_eq!(cases[1].to_string(), "beginning=000/000/000 target=101/000/000");
    assert!(cases.iter().all(gridcheck::coins::Case::is_legal));
    assert_eq!((cases[49].target().rows(), cases[49].target().columns()), (10, 10));
}

#[test]
fn a_program_may_answer_once_and_exit() {
    notes("print(solution(**json.loads(input())))", "--cases 6")
        .inspect(|notes| assert_eq!(notes, "[]"));
}

#[test]
fn a_program_that_does_not_flush_is_started_for_each_case() {
    let main = "for line in sys.stdin: print(solution(**json.loads(line)))";
    notes(main, "--cases 6").inspect(|notes| assert!(notes.contains("does not flush"), "{notes}"));
}

#[test]
fn state_that_is_carried_over_is_not_a_wrong_answer() {
    let main = "for count, line in enumerate(sys.stdin): print(solution(**json.loads(line)) + count, flush=True)";
    notes(main, "--cases 6").inspect(|notes| assert!(notes.contains("carries state"), "{notes}"));
}

#[test]
fn a_wrong_program_is_minimized_with_its_standard_error() {
    let main = "for line in sys.stdin:\n    print('thinking', file=sys.stderr)\n    print(abs(solution(**json.loads(line))), flush=True)";
    let Some((run, _)) = check_program(main, "") else { return };
    let found: &Value = &run.json(1)["counterexample"];
    assert_eq!(
        [&found["case"]["target"], &found["output"]],
        [&json!([[1, 0], [0, 0]]), &json!("thinking")]
    );
}

#[test]
fn commands_that_cannot_work() {
    run("check --command cat").assert_error(&["--puzzle"]);
    run("check --puzzle lock --command no-such-program")
        .assert_error(&["cannot run \"no-such-program\""]);
    run("check --puzzle lock --command \"cat 'x\"").assert_error(&["quotation marks"]);
    let babbles = "sh -c 'while echo maybe; do :; done'";
    assert_eq!(
        Run::of(command("check --puzzle lock --json --command").arg(babbles)).json(1)["verdict"],
        "wrong-answer"
    );
    run("check --puzzle lock --command 'sh missing.sh'")
        .assert_error(&["fails even without a case", "missing.sh"]);
    let exits = "sh -c 'read -r case; [ -z \"$case\" ]'";
    assert_eq!(
        Run::of(command("check --puzzle lock --json --command").arg(exits)).json(1)["verdict"],
        "crash"
    );
}
