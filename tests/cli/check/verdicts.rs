//! Files on which a verdict is easy to get wrong.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::{Value, json};

use super::{CPP, JAVASCRIPT, PYTHON, assert_fails, assert_passes, check, starting_with};
use crate::support::{Folder, ROOT, Run, can_run, command, run};

fn check_file(file: &str, arguments: &str) -> Option<Run> {
    can_run(file).then(|| run(&format!("check tests/solutions/verdicts/{file} --json {arguments}")))
}

fn notes(report: &Value) -> String {
    report["notes"].to_string()
}

#[test]
fn loading_keeps_all_set_up_and_no_test_call() {
    for file in ["test-call.py", "test-call.js", "local-named-solution.py"] {
        check_file(file, "--cases 20").inspect(|run| assert_eq!(run.json(0)["cases"], 20));
    }
    let python = starting_with("a.py", "calls.append(LATE)\n    if len(calls) > 1: return 77");
    let tests = "calls = []\nresults = [solution([[0]], [[1]])]\nassert results == [9]\n\
        while True:\n    try: solution([[0]], [[0]])\n    except: pass\nprint(solution(eval(input()), []))\nLATE = 1\n";
    assert_passes("a.py", python + tests);
    let javascript = starting_with("a.js", "if (calls.push(LATE) > 1) return 77;");
    let tests = "const calls = []; const first = solution([[0]], [[1]]), second = 2; // it's; one\nconsole.log(first.toFixed())\n\
        ;[1, 2].forEach(() => solution([[0]], [[0]]))\nwhile (true) solution([[0]], [[0]]);\nconst LATE = late()\nfunction late() { return 1 }";
    assert_passes("a.js", format!("'use strict';\n{javascript}{tests}"));
}

#[test]
fn set_up_that_could_not_run_is_no_verdict() {
    let source = starting_with("a.py", "TABLE") + "TABLE = solution([[0]], [[0]])\n";
    check("a.py", source, "")
        .inspect(|run| run.assert_error(&["`TABLE` from line 11, which calls `solution`"]));
}

#[test]
fn a_file_beside_a_function_can_be_opened() {
    let folder =
        Folder::with("a.py", format!("import sys\nsys.stdin = open('input.txt')\n{PYTHON}"));
    folder.write("input.txt", "1");
    if can_run("a.py") {
        folder.run("check a.py --cases 5 --json").json(0);
    }
}

#[test]
fn a_solution_of_another_problem_is_never_reported_as_failing() {
    check_file("another-problem.py", "")
        .inspect(|run| run.assert_error(&["--puzzle", "--generator"]));
    for (name, source) in [
        ("my_lock.py", "def solution(a, b): return 0"),
        ("a.py", "def solution(begin, target, words): pass"),
    ] {
        check(name, source, "").inspect(|run| run.assert_error(&["cannot tell which puzzle"]));
    }
    assert_passes("a.py", PYTHON.replace("beginning", "start"));
}

#[test]
fn sleeping_is_slow() {
    assert_fails(
        "a.py",
        &starting_with("a.py", "import time; time.sleep(600)"),
        "--timeout 1 --minimize-time 0.001 -j1",
        "timeout",
        "a.py:2 in solution",
    );
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "keeps a core busy: .ci/run runs it"]
fn waiting_for_a_core_is_not() {
    let mut busy = Vec::from_iter((0..3).map(|_| {
        Command::new("taskset")
            .args(["-c", "0", "timeout", "60", "sh", "-c", "while :; do :; done"])
            .spawn()
            .unwrap()
    }));
    let mut check = assert_cmd::Command::new("taskset");
    check.args([
        "-c",
        "0",
        env!("CARGO_BIN_EXE_gridcheck"),
        "check",
        "--timeout=1.5",
        "-j2",
        "--cases=2",
        "--json",
    ]);
    let run = Run::of(check.arg(format!("{ROOT}/tests/solutions/verdicts/busy.py")));
    for process in &mut busy {
        assert!(
            Command::new("kill").arg(process.id().to_string()).status().is_ok()
                && process.wait().is_ok()
        );
    }
    assert!(notes(&run.json(0)).contains("more than a third of the limit"), "{run:?}");
}

#[test]
#[ignore = "fills much memory: .ci/run runs it"]
fn memory_is_counted_once_and_can_all_be_used() {
    check_file("big-table.py", "--cases 3").inspect(|run| assert_eq!(run.json(0)["cases"], 3));
    for (name, line) in [
        ("a.py", "hoard = b'x' * (250 << 20)"),
        ("a.js", "new Uint8Array(250 << 20).fill(1);"),
        ("a.cpp", "vector<char> hoard(250 << 20, 1); if (hoard[target.size()] != 1) return 77;"),
        ("a.java", "java.util.Arrays.fill(new byte[250 << 20], (byte) 1);"),
    ] {
        check(name, starting_with(name, line), "--memory 256 --cases 4 --json")
            .inspect(|run| assert_eq!(run.json(0)["cases"], 4));
    }
}

#[test]
fn the_first_cases_spread_over_the_sizes_and_a_short_run_says_so() {
    let Some(early) = check_file("short-slide.py", "--time 600 -j1 --minimize-time 0.001") else {
        return;
    };
    let report = early.json(1);
    assert!(
        report["verdict"] == "wrong-answer" && report["cases"].as_u64() < Some(100),
        "{report}"
    );
    assert!(
        check("a.py", PYTHON, "--cases 9")
            .unwrap()
            .stdout
            .starts_with("coins: pass, but on only 9 cases at")
    );
}

#[test]
fn java_has_its_default_stack_first_and_ignores_options_from_outside() {
    let source = starting_with("a.java", "deep(200_000);").replacen(
        '{',
        "{ int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }",
        1,
    );
    let folder = Folder::with("a.java", source);
    if can_run("a.java") {
        let mut check = command("check a.java --cases 3 --json -j1");
        let report =
            Run::of(check.current_dir(folder.path()).env("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC"))
                .json(0);
        assert!(
            notes(&report).contains("Java's default stack")
                && report["toolchain"].as_str().unwrap().starts_with("Java ")
        );
        assert_eq!(
            folder.run("check a.java --stack 1 --json -j1 --minimize-time 0.01").json(1)["verdict"],
            "crash"
        );
    }
}

#[test]
#[ignore = "compiles many times: .ci/run runs it"]
fn ordinary_cpp_is_not_refused() {
    let body = CPP.replace("solution", "solve");
    let grid = "vector<vector<int>>";
    for signature in [
        format!(
            "int fork, wait4, alarm, getpid;\nint solution({grid}&& a, {grid}&& b, int depth = 0) {{ return solve(a, b) + depth + fork + wait4; }}"
        ),
        format!(
            "int solution(int x) {{ return x; }}\nint solution({grid}& a, int) {{ return 7; }}\nint solution({grid} a, {grid} b) {{ return solve(a, b); }}"
        ),
    ] {
        assert_passes("131703.cpp", format!("{body}\n{signature}"));
    }
    let only_gcc = starting_with("a.cpp", "int size = 2, cells[size] = {0}; (void)cells;");
    if let Some(run) = check("a.cpp", only_gcc, "--cases 5 --json").filter(|_| can_run("clang++")) {
        assert!(notes(&run.json(0)).contains("clang++ cannot compile it, so g++ did"), "{run:?}");
    }
    let typo =
        format!("#include <span>\nstd::span<int> view;\n{}", starting_with("a.cpp", "retrun 0;"));
    check("a.cpp", typo, "").inspect(|run| {
        assert!(run.stderr.contains("retrun") && !run.stderr.contains("span"), "{run:?}")
    });
}

#[test]
#[ignore = "compiles with the sanitizers: .ci/run runs it"]
fn given_and_full_size_cases_always_reach_the_sanitizers() {
    for (columns, arguments) in [(3, "--cases 1 --case [[0,0,0]],[[0,0,0]]"), (10, "--cases 2")] {
        let overrun = format!(
            "if (target[0].size() == {columns}) {{ volatile int past = target[0][{columns}]; (void)past; }}"
        );
        assert_fails("a.cpp", &starting_with("a.cpp", &overrun), arguments, "crash", "a.cpp:5: ");
    }
}

#[test]
#[ignore = "compiles with the sanitizers: .ci/run runs it"]
fn undefined_behaviour_is_found_with_its_line() {
    for (file, line, rows) in
        [("small-array.cpp", 8, 10), ("past-the-end.cpp", 8, 1), ("no-return.cpp", 5, 1)]
    {
        let Some(run) = check_file(file, "--time 60") else { return };
        let found = &run.json(1)["counterexample"];
        assert!(found["detail"].as_str().unwrap().contains(&format!("{file}:{line}: ")), "{found}");
        assert_eq!(found["case"]["target"], json!(vec![[0]; rows]));
    }
    check_file("past-the-end.cpp", "--no-sanitizers --cases 50").unwrap().json(0);

    let overflow = "volatile int big = 2147483647; big = big + (int)target.size();";
    let harmless = starting_with("a.cpp", overflow);
    assert!(
        notes(&check("a.cpp", &harmless, "--cases 50 --json").unwrap().json(0))
            .contains("a.cpp:5: signed integer overflow")
    );
    assert_fails("a.cpp", &harmless, "--strict", "crash", "a.cpp:5: signed integer overflow");
    let harmful =
        check("a.cpp", starting_with("a.cpp", &format!("{overflow} return big;")), "--json")
            .unwrap()
            .json(1);
    assert!(
        harmful["verdict"] == "wrong-answer"
            && notes(&harmful).contains("On this case, a.cpp:5: signed"),
        "{harmful}"
    );

    let folder = Folder::with("a.cpp", CPP);
    folder.write(
        "cxx",
        "case \"$*\" in *-fsanitize*) echo 'cannot find libasan'; exit 1;; esac\nexec c++ \"$@\"",
    );
    let mut without = command("check a.cpp --cases 5 --json");
    without.current_dir(folder.path()).env("CXX", format!("sh {}/cxx", folder.path().display()));
    assert!(notes(&Run::of(&mut without).json(0)).contains("The sanitizers do not work here"));
}

#[test]
fn a_crash_has_its_traceback_and_a_wrong_answer_its_nearest_pass() {
    let Some(crash) = check_file("crash-in-helper.py", "") else { return };
    let detail = crash.json(1)["counterexample"]["detail"].to_string();
    assert!(
        detail.contains(":2 in at: return grid[r][c]")
            && detail.contains(":6 in solution: at(target"),
        "{detail}"
    );
    let noisy = starting_with("a.py", "print(*range(5000), sep='\\n'); return 77");
    let report =
        |flag: &str| check("a.py", &noisy, &format!("--minimize-time 0.1 {flag}")).unwrap().stdout;
    assert!(
        report("").contains("  9\n  [--full-output")
            && report("").contains("  4999\n")
            && report("--full-output").contains("  2500\n")
    );
    let wrong = run("check tests/solutions/mistakes/no-complement.py").stdout;
    assert!(wrong.contains("The nearest case that passes:\n\n  beginning    target    changed\n  0            0         ^\n"), "{wrong}");
}

/// `.ci/run` names the oldest runtimes that are supported in these variables.
#[test]
#[ignore = "needs PyPy and Node.js 18: .ci/run runs it"]
fn other_runtimes_get_right_verdicts() {
    let with = |variable: &str, name: &str, source: String, arguments: &str| {
        let runtime = std::env::var(format!("GRIDCHECK_TEST_{variable}")).ok();
        assert!(
            runtime.is_some() || std::env::var("CI").is_err(),
            "GRIDCHECK_TEST_{variable} is needed in CI"
        );
        let (folder, mut check) =
            (Folder::with(name, source), command(&format!("check {name} --json {arguments}")));
        Some(Run::of(check.current_dir(folder.path()).env(variable, runtime?)))
    };
    with("PYTHON", "a.py", PYTHON.to_owned(), "--cases 20")
        .inspect(|run| assert!(run.json(0)["toolchain"].as_str().unwrap().starts_with("PyPy")));
    with("NODE", "a.js", JAVASCRIPT.to_owned(), "--cases 50")
        .inspect(|run| assert_eq!(run.json(0)["cases"], 50));
    let globals =
        starting_with("a.js", "for (i = 0, least = 0; i < 5e7; i++) least = Math.min(least, i);");
    with("NODE", "a.js", globals, "--cases 3 --timeout 3")
        .inspect(|run| assert_eq!(run.json(0)["cases"], 3));
    let later = starting_with("a.js", "target.toSorted();");
    with("NODE", "a.js", later, "").inspect(|run| {
        assert!(run.json(1)["toolchain"].as_str().unwrap().starts_with("Node.js 18"))
    });
}

#[test]
fn a_version_managers_pin_beside_the_file_counts() {
    let folder = Folder::with("pinned/a.py", PYTHON);
    folder.write("pinned/.python-version", "");
    // A stand-in that works only where the pin is.
    folder.write("bin/python3", "#!/bin/sh\n[ -e .python-version ] && exec \"$REAL\" \"$@\"\n");
    let executable = Permissions::from_mode(0o755);
    std::fs::set_permissions(folder.path().join("bin/python3"), executable).unwrap();
    if let Some(python) = &*crate::support::PYTHON {
        let mut check = command("check pinned/a.py --cases 3 --json");
        check
            .current_dir(folder.path())
            .env_remove("PYTHON")
            .env("REAL", python)
            .env("PATH", folder.path().join("bin"));
        Run::of(&mut check).json(0);
    }
}
