//! Problems that gridcheck does not know, and their helpers.

use serde_json::{Value, json};

use super::{problem, size};
use crate::support::{Folder, can_run};

const LIST: &str = "import random\ndef generate():\n    return ([random.randint(0, 99) for _ in range(random.randint(1, 999))],)";
const SUM: &str = "def solution(numbers):\n    return sum(numbers)";
/// Wrong if some number is 7 or more.
const CAPPED: &str = "def solution(numbers):\n    return sum(min(x, 6) for x in numbers)";

#[test]
fn the_report_is_saved_and_replayed() {
    let Some(folder) = problem(CAPPED, LIST, SUM) else { return };
    let run = folder.run("check a.py --save kept --svg a.svg");
    assert!(
        run.stderr.starts_with(
            "Using the generator generator.py\nUsing the reference reference.py\nFirst failing"
        ),
        "{run:?}"
    );
    for words in [
        "\n  numbers = [7]\n\n  expected  7\n  actual    6\n",
        "The nearest case that passes:\n\n  numbers = [6]\n             ^\n",
        "For the judge's test form:\n\n  numbers     [7]\n  Return      7\n",
        "\nReplay: gridcheck check a.py --reference reference.py --generator generator.py --case '[7]'\n",
    ] {
        assert!(run.stdout.contains(words), "{words} in {}", run.stdout);
    }
    let saved: Value = folder.read(&folder.entries("kept")[0]).parse().unwrap();
    assert_eq!(
        [&saved["format"], &saved["case"], &saved["expected"]],
        [&json!(2), &json!({"numbers": [7]}), &json!(7)]
    );
    folder.write("pasted.txt", "\u{feff}numbers = [1,\u{a0}50]\r\n");
    for (case, first) in
        [("kept", json!([7])), ("pasted.txt", json!([1, 50])), ("'[9]\t9'", json!([9]))]
    {
        let report = folder.run(&format!("check a.py --case {case} --json")).json(1);
        assert_eq!(
            [&report["cases"], &report["counterexample"]["case"]["numbers"]],
            [&json!(1), &first]
        );
    }
    folder.run("check a.py --case '1, 2'").assert_error(&["it has 2 value(s)", "numbers"]);
    folder.run("check a.py --case missing.json").assert_error(&["cannot read missing.json"]);
    folder.run("check a.py --case '{\"format\": 3}'").assert_error(&["its format is 3"]);
}

#[test]
#[ignore = "thousands of Python calls: .ci/run runs it"]
fn every_way_to_use_random_is_shrunk() {
    let draws = [
        "from random import randrange as draw\ndef generate(): return [draw(1, 10**30, 2) for _ in range(draw(1, 500))],",
        "import random\nrng = random.Random(5)\ndef generate(): return [int(rng.uniform(0, 50)) for _ in range(int(rng.random() * 99) + 1)],",
        "import random as r\ndef generate():\n    r.seed(1)\n    return r.sample(range(10**9), r.choice(range(1, 99))),",
        "import random\ndef generate():\n    seen, n = set(), random.randint(1, 30)\n    while len(seen) < n: seen.add(random.getrandbits(5))\n    return sorted(seen),",
        "import random\ndef generate(): return random.choices([0, 7, 50], [5, 1, 1], k=1 + abs(int(random.gauss(0, 3)))),",
    ];
    for generator in draws {
        let Some(folder) = problem(CAPPED, generator, SUM) else { return };
        let report = folder.run("check a.py --json --time 60").json(1);
        assert_eq!(report["counterexample"]["case"], json!({"numbers": [7]}), "{generator}");
    }
}

#[test]
fn randomness_that_cannot_be_seen_still_works_and_is_named() {
    let program = "a = list(map(int, input().split()))\nprint(min(len(a), 2))";
    let Some(folder) = problem(
        program,
        "import os\nprint(*os.urandom(1 + os.urandom(1)[0] % 9))",
        "print(len(input().split()))",
    ) else {
        return;
    };
    folder.write("seeded.js", "console.log(Array(1 + process.argv[2] % 9).fill(0).join(' '))");
    for (generator, why) in
        [("generator.py", "does not come from `random`"), ("seeded.js", "is not in Python")]
    {
        if can_run(generator) {
            let report = folder.run(&format!("check a.py --generator {generator} --reference reference.py --json --minimize-time 1")).json(1);
            assert_eq!(size(&report["counterexample"]["case"]), 3, "{report}");
            assert!(report["notes"][0].as_str().unwrap().contains(why), "{report}");
        }
    }
}

#[test]
fn a_generator_without_draws_is_not_asked_for_smaller_cases() {
    let Some(folder) = problem("print(4)", "", "print(3)") else { return };
    let calls = folder.path().join("calls");
    folder.write("generator.py", format!("with open({calls:?}, 'a') as f: f.write('.')\nprint(1)"));
    let report = folder.run("check a.py --json --jobs 1").json(1);
    assert_eq!(report["counterexample"]["case"]["input"], "1\n");
    assert!(folder.read("calls").len() < 50, "{}", folder.read("calls").len());
}

#[test]
fn a_helper_that_fails_is_blamed_with_the_case() {
    let blamed: [(&str, &str, &[&str]); 7] = [
        (
            LIST,
            "def solution(a):\n    return 1 // (len(a) - 1) * 0 + sum(a)",
            &["the reference reference.py failed: reference.py:2: Zero", "The case was:\n["],
        ),
        (
            "def generate():\n    return [][0]",
            SUM,
            &["the generator generator.py failed: generator.py:2: IndexError"],
        ),
        (
            "def generate():\n    return 5",
            SUM,
            &["the generator generator.py returned 5", "return (n,)"],
        ),
        ("def generate():\n    return 'text'", SUM, &["takes arguments"]),
        ("def generate():\n    return {1: 2},", SUM, &["numbers, booleans, strings and lists"]),
        ("def generate():\n    return 1, 2", SUM, &["must take 2 argument"]),
        ("def generate():\n    return 'x' * 70_000_000,", SUM, &["limit of 64 MB"]),
    ];
    for (generator, reference, words) in blamed {
        let Some(folder) = problem(SUM, generator, reference) else { return };
        folder.run("check a.py").assert_error(words);
    }
}

#[test]
fn a_checker_decides_and_is_itself_checked() {
    let Some(folder) = problem(
        "def solution(a):\n    return 'any' if a[0] < 7 else None",
        LIST,
        "def solution(a):\n    return 'ref'",
    ) else {
        return;
    };
    folder.write(
        "checker.py",
        "def check(case, actual, expected):\n    return len(actual) == 3 and len(case) == 1",
    );
    let found = &folder.run("check a.py --json").json(1)["counterexample"];
    assert!(
        found["case"] == json!({"a": [7]})
            && found["detail"].as_str().unwrap().contains("cannot read it"),
        "{found}"
    );
    for (body, words) in [
        ("return False", "rejects the reference's own"),
        ("return 1 // 0", "the checker checker.py failed"),
        ("pass", "returned null"),
    ] {
        folder.write("checker.py", format!("def check(case, actual, expected):\n    {body}"));
        folder.run("check a.py").assert_error(&[words]);
    }
}

#[test]
fn a_value_that_does_not_fit_its_type_is_an_error() {
    for (name, source, words) in [
        (
            "b.java",
            "class Solution { long solution(int[] big) { return big[0]; } }",
            "a 32-bit integer",
        ),
        ("b.js", "const solution = (big) => BigInt(big[0]);", "exact only up to 2^53"),
    ] {
        let Some(folder) =
            problem(SUM, "def generate():\n    return [2**60],", SUM).filter(|_| can_run(name))
        else {
            continue;
        };
        folder.write(name, source);
        folder
            .run(&format!("check {name}"))
            .assert_error(&["`big` holds 1152921504606846976", words]);
    }
}

#[test]
fn huge_integers_are_exact_and_floats_have_a_tolerance() {
    let Some(folder) = problem(
        "def solution(a):\n    return 10**30 + 1",
        LIST,
        "def solution(a):\n    return 10**30",
    ) else {
        return;
    };
    assert_eq!(
        folder.run("check a.py --json --minimize-time 0.1").json(1)["counterexample"]["expected"],
        "1".to_owned() + &"0".repeat(30)
    );
    folder.write("a.py", "print(f'{int(input()) / 3:.4f}')");
    folder.write("generator.py", "import random\nprint(random.randint(1, 99))");
    folder.write("reference.py", "print(int(input()) / 3)");
    assert!(folder.run("check a.py").stdout.contains("pass --tolerance"));
    folder.run("check a.py --tolerance 1e-4 --cases 50 --json").json(0);
}

#[test]
#[ignore = "a check for each variant: .ci/run runs it"]
fn programs_may_read_and_end_in_any_usual_way() {
    let programs = [
        (
            "b.py",
            "import sys\nsys.stdin = open('input.txt')\nprint(sum(map(int, input().split())))\nsys.exit()",
        ),
        (
            "b.py",
            "import threading\ndef solution():\n    print(sum(map(int, open(0).read().split())))\nthreading.Thread(target=solution).start()",
        ),
        (
            "b.py",
            "import atexit, os\ntotal = sum(map(int, os.read(0, 999).split()))\natexit.register(print, total)",
        ),
        (
            "b.js",
            "let text = ''; process.stdin.on('data', (d) => text += d).on('end', () => process.stdout.write(`${eval(text.replace(' ', '+'))}`));",
        ),
        (
            "b.mjs",
            "import { createInterface } from 'node:readline';\nfor await (const line of createInterface({ input: process.stdin })) console.log(eval(line.replace(' ', '+')));",
        ),
        (
            "b.java",
            "import java.util.*;\npublic class Main { static Scanner in = new Scanner(System.in);\npublic static void main(String[] x) { new Thread(() -> { System.out.print(in.nextInt() + in.nextInt()); System.exit(0); }).start(); } }",
        ),
        (
            "b.c",
            "#include <stdio.h>\n#include <stdlib.h>\nint read, wait;\nint main() {\n#ifndef ONLINE_JUDGE\nabort();\n#endif\nfreopen(\"input.txt\", \"r\", stdin); freopen(\"output.txt\", \"w\", stdout);\nscanf(\"%d %d\", &read, &wait); printf(\"%d\", read + wait); exit(0); }",
        ),
    ];
    for (name, source) in programs.into_iter().filter(|(name, _)| can_run(name)) {
        let Some(folder) = problem(
            "",
            "from random import *\nprint(randint(0, 99), randint(0, 99))",
            "print(sum(map(int, open(0).read().split())))",
        ) else {
            return;
        };
        folder.write("input.txt", "1 1");
        folder.write(name, source);
        assert_eq!(
            folder.run(&format!("check {name} --cases 12 --json --no-sanitizers -j1")).json(0)["cases"],
            12,
            "{source}"
        );
    }
}

#[test]
fn a_command_is_a_program_and_no_reference_is_needed() {
    let Some(folder) = problem("", "from random import *\nprint(randint(0, 99))", "print(input())")
    else {
        return;
    };
    folder.run("check --command cat --generator generator.py --reference reference.py --cases 20 --json").json(0);
    std::fs::remove_file(folder.path().join("reference.py")).unwrap();
    folder.write("a.py", "print(1 // (int(input()) - 3))");
    let report = folder.run("check a.py --generator generator.py --json").json(1);
    assert_eq!(
        [&report["verdict"], &report["counterexample"]["case"]],
        [&json!("crash"), &json!({"input": "3\n"})]
    );
    folder.write("a.py", "print(0)");
    assert!(
        folder
            .run("check a.py --generator generator.py --cases 400")
            .stdout
            .contains("pass, but with no reference")
    );
}

#[test]
fn samples_run_first_and_catch_a_wrong_reference() {
    let Some(folder) = problem("print(input())", "print(1)", "print(1)") else { return };
    folder.write("test/sample-1.in", "5\r\n");
    folder.write("test/sample-1.out", "5\r\n");
    folder
        .run("check a.py")
        .assert_error(&["the reference reference.py is wrong on the sample test/sample-1.in"]);
}

#[test]
fn a_starter_is_passed_over_until_it_is_touched() {
    let folder = Folder::with("a.py", "print(1 // (int(input()) - 1))");
    if !can_run("a.py") {
        return;
    }
    folder.run("check a.py").assert_error(&["gridcheck init a.py"]);
    let started = folder.run("init a.py").stdout;
    assert!(started.contains("test/1.in") && started.ends_with("then run: gridcheck check a.py\n"));
    folder.run("check a.py").assert_error(&["generator.py is still a starter"]);
    let filled = folder.read("generator.py").replace("raise NotImplementedError", "str");
    folder.write("generator.py", &filled);
    assert_eq!(folder.run("check a.py --json").json(1)["verdict"], "crash");
    folder.write("reference.py", folder.read("reference.py") + "print(2 * n)");
    folder.run("check a.py").assert_error(&["the reference reference.py", "this is a starter"]);
    assert!(folder.run("init a.py").stdout.starts_with("Kept generator.py"));
    assert_eq!(folder.read("generator.py"), filled);
}
