//! A verdict is that of a plain run, a pass could have failed, and nothing that is found is lost.

use serde_json::{Value, json};

use super::problem;
use crate::support::{Folder, can_run};

const NUMBER: &str = "import random\nprint(random.randint(1, 10**6))";
const DOUBLE: &str = "print(2 * int(input()))";
/// True only where a driver runs the file, which lets a test make the driver lie.
const DRIVEN: &str = "import sys\ndriven = sys._getframe().f_back is not None\n";

fn notes(report: &Value) -> String {
    report["notes"].to_string()
}

#[test]
fn a_driver_that_lies_changes_no_verdict() {
    let only = |condition: &str| format!("{DRIVEN}print(2 * int(input()) + ({condition}))");
    let (driven, plain) = (only("driven"), only("not driven"));
    let runs = [
        (&*driven, DOUBLE, 0),
        (&plain, DOUBLE, 1),
        (DOUBLE, &driven, 0),
        (DOUBLE, &plain, 1),
        (&driven, &driven, 0),
    ];
    for (solution, reference, status) in runs {
        let Some(folder) = problem(solution, NUMBER, reference) else { return };
        let report = folder.run("check a.py --cases 10 --minimize-time 1 --json").json(status);
        assert!(
            solution == reference || notes(&report).contains("each case got a fresh one"),
            "{report}"
        );
    }
}

#[test]
fn what_a_driver_cannot_imitate_gets_the_plain_verdict() {
    let programs = [
        ("b.js", "console.log(2 * require('fs').readFileSync(0)); process.exitCode = 3;", 1),
        ("b.rb", "puts gets.to_i * DATA.read.to_i\n__END__\n2\n", 0),
        (
            "b.py",
            "import sys\nn = int(input())\nopen('debug.txt', 'w').write('x')\nsys.stderr = open('error.txt', 'w')\nprint(n * int(open('table.txt').read()))",
            0,
        ),
        ("b.py", "open('scratch', 'w').write(input())\nprint(2 * int(open('scratch').read()))", 0),
    ];
    for (name, source, status) in programs.into_iter().filter(|(name, ..)| can_run(name)) {
        let Some(folder) = problem("", NUMBER, DOUBLE) else { return };
        folder.write(name, source);
        folder.write("table.txt", "2");
        folder.run(&format!("check {name} --cases 12 --minimize-time 0.1 --json")).json(status);
    }
}

#[test]
fn a_reference_that_proves_nothing_is_an_error() {
    let silent = "def main():\n    print(input())";
    let unsteady = "import random\nprint(2 * int(input()) + (random.random() < 0.3))";
    for (solution, reference, words) in [
        (silent, silent, "printed nothing"),
        (DOUBLE, silent, "printed nothing"),
        (DOUBLE, unsteady, "not always give the same"),
    ] {
        let Some(folder) = problem(solution, NUMBER, reference) else { return };
        folder.run("check a.py --cases 60").assert_error(&["the reference reference.py", words]);
    }
    let Some(folder) = problem("print(int(input()) ** 2)", NUMBER, "").filter(|_| can_run("a.cpp"))
    else {
        return;
    };
    folder.write(
        "slow.cpp",
        "#include <cstdio>\nint main() {\nint n; scanf(\"%d\", &n);\nprintf(\"%d\", n * n);\n}",
    );
    folder
        .run("check a.py --reference slow.cpp --minimize-time 0.1")
        .assert_error(&["undefined behaviour", "slow.cpp:4"]);
}

#[test]
fn a_function_that_returns_nothing_is_judged_by_its_arguments() {
    let lists = "from random import *\ndef generate(): return [randint(0, 9) for _ in range(randint(1, 50))],";
    let Some(folder) =
        problem("def solution(a):\n    a = sorted(a)", lists, "def solution(a):\n    a.sort()")
    else {
        return;
    };
    let found = &folder.run("check a.py --json").json(1)["counterexample"];
    assert_eq!([&found["expected"], &found["actual"]], [&json!([0, 1]), &json!([1, 0])]);
}

#[test]
fn spacing_and_letter_case_count_as_the_flags_say() {
    let runs = [
        ("print('*')", "print('  *')", "", 1),
        ("print('*')", "print('  *')", "--words", 0),
        ("print(1, 2, sep='\\n')", "print(1, 2)", "--exact", 1),
        ("print('1 2  ')", "print(1, 2)", "--exact", 0),
        ("print('Yes')", "print('YES')", "--ignore-case", 0),
        (
            "import os\nos.write(1, '가'.encode('cp949'))",
            "import os\nos.write(1, '나'.encode('cp949'))",
            "",
            1,
        ),
    ];
    for (solution, reference, flags, status) in runs {
        let Some(folder) = problem(solution, "print(1)", reference) else { return };
        folder.run(&format!("check a.py --cases 2 --json {flags}")).json(status);
    }
    let Some(folder) = problem("print('Yes')", "print(1)", "print('YES')") else { return };
    assert!(folder.run("check a.py").stdout.contains("pass --ignore-case"));
    folder.run("check a.py --tolerance 1e6").assert_error(&["such as 1e-6"]);
    folder.write("a.py", "print('\\nYES')");
    assert!(notes(&folder.run("check a.py --cases 2 --json").json(0)).contains("--exact"));
}

#[test]
fn helpers_and_samples_are_found_as_people_name_them() {
    let folder = Folder::with("mine/a.py", DOUBLE);
    for (name, text) in [
        ("gen.py", NUMBER),
        ("Reference.py", DOUBLE),
        ("test/1.IN", "1"),
        ("test/1.OUT", "2"),
        ("test/2.in.txt", "2"),
        ("test/2.ans", "4"),
    ] {
        folder.write(&format!("kit/{name}"), text);
    }
    if can_run("a.py") {
        let coverage = &folder
            .run("check mine/a.py --generator kit/gen.py --cases 5 --json")
            .json(0)["coverage"];
        assert_eq!(
            [&coverage["samples"], &coverage["compared_with"]],
            [&json!(2), &json!(["kit/Reference.py"])]
        );
        assert_eq!(
            folder.run("check mine/a.py --case kit/test --json").json(0)["with_reference"],
            2
        );
    }
}

#[test]
fn a_saved_answer_is_used_without_a_reference() {
    let folder = Folder::with("a.py", DOUBLE);
    folder.write(
        "kept.json",
        r#"{"format": 2, "problem": "p", "case": {"input": "2\n"}, "expected": "5\n"}"#,
    );
    if can_run("a.py") {
        assert_eq!(
            folder.run("check a.py --case kept.json --json").json(1)["counterexample"]["actual"],
            "4\n"
        );
        folder.run("minimize kept.json").assert_error(&["check FILE --case kept.json"]);
    }
}

#[test]
fn a_generator_that_fails_on_a_draft_leaves_the_verdict() {
    let generator = "import random\nn = random.randint(0, 10**9)\nprint(n + 0 // (n - 10))";
    let Some(folder) = problem("print(2 * min(9, int(input())))", generator, DOUBLE) else {
        return;
    };
    let report = folder.run("check a.py --json").json(1);
    assert_eq!(report["counterexample"]["case"]["input"], "11\n");
    assert!(notes(&report).contains("ZeroDivisionError"), "{report}");
}

#[test]
#[cfg(unix)]
fn an_interrupt_while_minimizing_keeps_the_best_case() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    let slow = "import time\ntime.sleep(0.2)\nprint(len(input()) > 400)";
    let Some(folder) = problem(
        slow,
        "from random import *\nprint(*(randint(0, 10**9) for _ in range(randint(100, 200))), 'x' * 400)",
        "print(False)",
    ) else {
        return;
    };
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridcheck"));
    command.args(["check", "a.py", "--json", "--save", "kept"]).current_dir(folder.path());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("First failing case")));
    Command::new("kill").args(["-TERM", &child.id().to_string()]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.signal(), &report["verdict"]), (Some(15), &json!("wrong-answer")));
    assert!(notes(&report).contains("interrupted"), "{report}");
    assert!(folder.entries("kept").iter().any(|path| path.extension().unwrap() == "json"));
}
