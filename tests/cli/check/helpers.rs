//! A helper judges by its own protocol, only after it has shown that it works, and its own faults
//! are nobody else's.

use crate::support::{Folder, Run, can_run};

const DOUBLE: &str = "print(2 * int(input()))";
/// Wrong from 8 on.
const CAPPED: &str = "print(2 * min(7, int(input())))";
const TESTLIB: &str =
    "import sys\ncase, actual, expected = (open(it).read().split() for it in sys.argv[1:])\n";

/// Checks `a.py` among these files, on numbers up to 99. `None` without Python.
fn check(files: &[(&str, &str)], flags: &str) -> Option<Run> {
    let folder = Folder::with("format.txt", "n\n\n1 <= n <= 99");
    files.iter().for_each(|(name, text)| folder.write(name, text));
    can_run("a.py").then(|| folder.run(&format!("check a.py --minimize-time 1 {flags}")))
}

#[track_caller]
fn assert_ends(files: &[(&str, &str)], flags: &str, status: i32, words: &str) {
    if let Some(run) = check(files, flags) {
        assert!(
            run.status == status && (run.stdout.clone() + &run.stderr).contains(words),
            "{words}: {run:#?}"
        );
    }
}

#[test]
#[ignore = "a check for each variant: .ci/run runs it"]
fn each_protocol_passes_a_right_answer_and_rejects_a_wrong_one() {
    // The right solution spells its answer otherwise, so that the checker must be asked.
    let same = "int(actual[0]) == int(expected[0])";
    let kattis = "import sys\nactual, expected = sys.stdin.read().split(), open(sys.argv[2]).read().split()\n";
    let function =
        "def check(case, actual, expected):\n    return int(actual) == int(expected) or 'no'\n";
    for (checker, words) in [
        (
            format!(
                "{kattis}open(sys.argv[3] + 'judgemessage.txt', 'w').write('no')\nsys.exit(42 if {same} else 43)"
            ),
            "rejects it: no",
        ),
        (
            format!(
                "{kattis}open(sys.argv[3] + 'score.txt', 'w').write(str(5 * ({same})))\nsys.exit(42)"
            ),
            "0 points",
        ),
        (
            format!(
                "{TESTLIB}print('ok' if {same} else 'partially correct (0) no', file=sys.stderr)"
            ),
            "partially",
        ),
        (
            format!(
                "{TESTLIB}if not {same}: print('partially correct (50) no', file=sys.stderr); sys.exit(50)"
            ),
            "partially",
        ),
        (
            format!(
                "{TESTLIB}print('points', 100 if {same} else 40, file=sys.stderr)\nsys.exit(7)"
            ),
            "40 points",
        ),
        (
            format!(
                "{function}if __name__ == '__main__':\n    import sys\n    print(check(*(open(it).read() for it in sys.argv[1:])))"
            ),
            "rejects it: no",
        ),
    ] {
        let files =
            |solution| [("a.py", solution), ("reference.py", DOUBLE), ("checker.py", &checker)];
        assert_ends(&files("print(f'+{2 * int(input())}')"), "--cases 5", 0, "checker.py");
        assert_ends(&files(CAPPED), "--case 8", 1, words);
    }
}

#[test]
fn a_checker_that_cannot_judge_ends_the_check() {
    for (checker, words) in [
        (
            "def check(case, actual, expected): return True".to_owned(),
            "accepted every spoiled answer",
        ),
        (format!("{TESTLIB}int(actual[0])"), "accepted every spoiled answer"),
        (format!("{TESTLIB}print(float(actual == expected))"), "accepted every spoiled answer"),
        (
            "def check(case, actual, expected): return actual == expected or int(case) > 7 and math.inf".to_owned(),
            "NameError",
        ),
        (format!("{TESTLIB}sys.exit(1)"), "rejects the reference's own answer"),
        (
            format!(
                "{TESTLIB}print('points', abs(int(actual[0]) - int(expected[0])), file=sys.stderr)\nsys.exit(7)"
            ),
            "more points",
        ),
    ] {
        assert_ends(
            &[("a.py", CAPPED), ("reference.py", DOUBLE), ("checker.py", &checker)],
            "--cases 20",
            2,
            words,
        );
    }
}

#[test]
#[ignore = "a check for each variant: .ci/run runs it"]
fn without_a_reference_a_checker_judges_only_what_it_can() {
    let alone = format!("{TESTLIB}sys.exit(int(actual[0]) != 2 * int(case[0]))");
    let comparing = format!("{TESTLIB}sys.exit(actual != expected)");
    assert_ends(&[("a.py", CAPPED), ("checker.py", &alone)], "", 1, "\n  8\n");
    assert_ends(&[("a.py", "print(-1)"), ("checker.py", &alone)], "", 2, "has accepted none");
    assert_ends(
        &[("a.py", DOUBLE), ("checker.py", &comparing)],
        "--cases 9",
        0,
        "only crashes and limits",
    );
    let hasty =
        format!("{TESTLIB}sys.exit(actual != expected and int(actual[0]) != 2 * int(case[0]))");
    assert_ends(
        &[("a.py", CAPPED), ("checker.py", &hasty)],
        "",
        2,
        "when told that it is the right one",
    );
    let scoring = format!(
        "{TESTLIB}if int(actual[0]) != 2 * int(case[0]): print('points 0', file=sys.stderr); sys.exit(7)"
    );
    assert_ends(&[("a.py", CAPPED), ("checker.py", &scoring)], "", 1, "\n  8\n");
    let sample = [("checker.py", &*comparing), ("test/1.in", "3"), ("test/1.out", "6")];
    assert_ends(
        &[&sample[..], &[("a.py", CAPPED)]].concat(),
        "--cases 9",
        0,
        "judged only the cases",
    );
    let with_sample =
        [("a.py", CAPPED), ("checker.py", &comparing), ("test/1.in", "9"), ("test/1.out", "18")];
    assert_ends(&with_sample, "--cases 9", 1, "rejects it");
}

#[test]
fn a_validator_rejects_by_asserting_or_exiting_and_a_crash_is_its_own() {
    for (validator, status, words) in [
        ("assert int(input()) < 8", 0, "rejected"),
        ("import sys\nsys.exit(42 if int(input()) < 8 else 43)", 0, "rejected"),
        ("assert int(open('/dev/stdin').read()) < 8", 0, "rejected"),
        ("import os\nassert int(os.pread(0, 9, 0)) < 8", 0, "rejected"),
        ("def main():\n    assert int(input()) < 8", 2, "accepted a case without reading it"),
        (
            "assert int(input()) < 8 or misspelt",
            2,
            "the validator validator.py failed: validator.py:1: NameError",
        ),
    ] {
        assert_ends(
            &[("a.py", CAPPED), ("reference.py", DOUBLE), ("validator.py", validator)],
            "--cases 30",
            status,
            words,
        );
    }
    let files = [("a.py", DOUBLE), ("validator.py", "assert int(input()) < 8"), ("test/1.in", "9")];
    assert_ends(&files, "", 2, "rejects a case from test/1.in");
}

#[test]
#[ignore = "compiles: .ci/run runs it"]
fn a_compiled_validator_rejects_by_asserting() {
    let java = "public class V { public static void main(String[] a) { assert new java.util.Scanner(System.in).nextInt() < 8; } }";
    let rust = "fn main() {\n let n: u8 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();\n assert!(n < 8, \"large\");\n}";
    for validator in [("validator.java", java), ("validator.rs", rust)] {
        if can_run(validator.0) {
            let files = [("a.py", CAPPED), ("reference.py", DOUBLE), validator];
            assert_ends(&files, "--cases 30", 0, "rejected");
        }
    }
}

const ASKS: &str = "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\n";

#[test]
#[ignore = "a check for each variant: .ci/run runs it"]
fn an_interactors_exception_blames_the_solution_only_with_evidence() {
    let interactor =
        ("interactor.py", &*format!("{ASKS}sys.exit(int(sys.stdin.readline()) != 2 * n)"));
    let garbles = ("a.py", "print('x', input())");
    assert_ends(&[garbles, interactor], "--case 3", 2, "> x 3");
    assert_ends(&[garbles, interactor, ("reference.py", DOUBLE)], "--case 3", 1, "ValueError");
    assert_ends(&[("a.py", "input()"), interactor], "--case 3", 1, "still waiting");
    assert_ends(
        &[garbles, interactor, ("reference.py", "print(0)")],
        "--case 3",
        2,
        "does not get through",
    );
    let fussy = ("interactor.py", &*format!("{ASKS}assert input() == 'never'"));
    assert_ends(
        &[("a.py", DOUBLE), fussy, ("reference.py", DOUBLE)],
        "--case 3",
        2,
        "does not get through",
    );
    let faulty = ("interactor.py", &*format!("{ASKS}input()\nimport time\ntime.sleep(0.3)\n[][0]"));
    assert_ends(&[("a.py", DOUBLE), faulty], "--case 3", 2, "IndexError");
    assert_ends(&[("a.py", DOUBLE), faulty, ("reference.py", DOUBLE)], "--case 3", 2, "IndexError");
}

#[test]
#[ignore = "waits for timeouts: .ci/run runs it"]
fn a_solution_that_crashes_or_hangs_in_a_dialogue_has_it_shown() {
    let interactor = ("interactor.py", &*format!("{ASKS}input()\ninput()"));
    for (rest, verdict) in [("1 // 0", "crash"), ("while True: pass", "timeout")] {
        let solution = format!("print(input(), flush=True)\n{rest}");
        let Some(run) = check(&[("a.py", &solution), interactor], "--case 1 --timeout 1 --json")
        else {
            return;
        };
        let report = run.json(1);
        assert_eq!(
            [&report["verdict"], &report["counterexample"]["dialogue"]],
            [verdict, "< 1\n> 1\n"]
        );
    }
}

#[test]
#[ignore = "a check for each variant: .ci/run runs it"]
fn an_interactor_follows_kattis_or_leaves_the_verdict_to_a_checker() {
    let kattis = format!(
        "{ASKS}reply = int(input())\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('no')\nsys.exit(42 + (reply != 2 * n))"
    );
    let logs = format!("{ASKS}open(sys.argv[2], 'w').write(input())");
    let checker = format!("{TESTLIB}sys.exit(actual != expected)");
    let told = format!("{ASKS}sys.exit(input() != open(sys.argv[3]).read().strip())");
    for helpers in [
        &[("interactor.py", &*kattis)][..],
        &[("interactor.py", &logs), ("checker.py", &checker), ("reference.py", DOUBLE)],
        &[("interactor.py", &told), ("test/1.in", "9"), ("test/1.out", "18")],
    ] {
        let flags = if helpers.iter().any(|it| it.0 == "test/1.in") {
            "--cases 0"
        } else {
            "--case 9 --cases 0"
        };
        assert_ends(&[helpers, &[("a.py", DOUBLE)]].concat(), flags, 0, "pass");
        assert_ends(&[helpers, &[("a.py", CAPPED)]].concat(), flags, 1, "> 14");
    }
    assert_ends(
        &[("a.py", CAPPED), ("interactor.py", &logs)],
        "--cases 3",
        0,
        "no checker read it",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn an_interactors_time_is_not_the_solutions() {
    let slow = format!("import time\ntime.sleep(0.8)\n{ASKS}input()");
    assert_ends(
        &[("a.py", DOUBLE), ("interactor.py", &slow)],
        "--case 1 --cases 0 --timeout 0.5",
        0,
        "pass",
    );
}

#[test]
fn a_generator_gets_its_arguments_with_ranges_among_them() {
    let folder = Folder::with("gen.sh", "[ $1 = -n ] && [ $# = 3 ] && echo $2");
    folder.write("a.py", CAPPED);
    folder.write("reference.py", DOUBLE);
    let check = |flags: &str| {
        folder
            .run(&format!("check a.py --generator gen.sh --language sh '' 'sh {{source}}' {flags}"))
    };
    if can_run("a.py") {
        check("").assert_error(&["the generator gen.sh failed", "--generator-args"]);
        check("--generator-args '-n 9..1 {seed}'").assert_error(&["9..1 is empty"]);
        check("--generator-args '-n 1..7 {seed}' --cases 30 --json").json(0);
        let found = &check("--generator-args '-n 1..1000 {seed}' --minimize-time 0.5 --json")
            .json(1)["counterexample"];
        assert!(
            (8..=1000).contains(&found["case"]["input"].as_str().unwrap().trim().parse().unwrap())
        );
        assert_eq!(folder.run(&found["replay"].as_str().unwrap()["gridcheck".len()..]).status, 1);
    }
}

#[test]
fn a_slow_reference_leaves_a_sample_to_its_answer() {
    let slow = "import time\ntime.sleep(1.5)\nprint(2 * int(input()))";
    let files = [("a.py", slow), ("reference.py", slow), ("test/1.in", "1"), ("test/1.out", "2")];
    assert_ends(&files, "--timeout 0.5 --cases 0", 1, "too slow on test/1.in as well");
}

#[test]
fn a_long_answer_does_not_bury_a_crash() {
    let files = [("a.py", "1 // 0"), ("reference.py", "print(*range(199), sep='\\n')")];
    let Some(run) = check(&files, "") else { return };
    let place = |words: &str| run.stdout.find(words).unwrap();
    assert!(
        place("ZeroDivisionError") < place("expected")
            && place("expected") < place("[199 lines in all]")
    );
}
