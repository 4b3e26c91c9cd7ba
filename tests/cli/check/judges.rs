//! Files as other judges take them: methods, testlib's helpers, interactors, and many solutions.

use serde_json::{Value, json};

use super::{problem, size};
use crate::support::{Folder, ROOT, can_run};

const LANGUAGES: [&str; 4] = ["py", "cpp", "java", "js"];

/// Each `method.*` is right with 0 in place of `SLIP`, and wrong with 1.
fn assert_methods(languages: &[&str], every: usize) {
    let problems = include_str!("../../problems/methods/least.txt").lines().enumerate();
    for (turn, (name, least)) in
        problems.step_by(every).map(|(turn, line)| (turn, line.split_once(' ').unwrap()))
    {
        let read = |file: &str| {
            std::fs::read_to_string(format!("{ROOT}/tests/problems/methods/{name}/{file}")).unwrap()
        };
        let folder = Folder::with("format.txt", read("format.txt"));
        let write = |stem: &str, language: &str, slip: &str| {
            folder.write(
                &format!("{stem}.{language}"),
                read(&format!("method.{language}")).replace("SLIP", slip),
            );
            format!("{stem}.{language}")
        };
        let usable = Vec::from_iter(languages.iter().filter(|it| can_run(it) && can_run("py")));
        if usable.is_empty() {
            return;
        }
        write("reference", "py", "0");
        let right =
            Vec::from_iter(usable.iter().map(|language| write("right", language, "0"))).join(" ");
        let wrong = write("wrong", usable[turn % usable.len()], "1");
        let run = folder.run(&format!("check {right} {wrong} --cases 60 --no-sanitizers --json"));
        let (last, others) =
            run.lines().split_last().map(|(last, others)| (last.clone(), others.to_vec())).unwrap();
        assert!(
            others.len() == usable.len() && others.iter().all(|it| it["verdict"] == "pass"),
            "{name}: {run:#?}"
        );
        assert_eq!(size(&last["counterexample"]["case"]).to_string(), least, "{name}: {run:#?}");
    }
}

#[test]
fn methods_run_in_python() {
    assert_methods(&["py"], 7);
}

#[test]
#[ignore = "compiles many files: .ci/run runs it"]
fn methods_of_every_signature_run_in_every_language() {
    assert_methods(&LANGUAGES, 1);
}

#[test]
fn a_method_is_chosen_pasted_for_and_shown_as_its_site_does() {
    let source = "class Solution:\n    def top(self, root: Optional[TreeNode]) -> int:\n        return root.val\n    def other(self, k): return k";
    let folder = Folder::with("a.py", source);
    folder.write(
        "case.txt",
        "Example 1:\nInput: root = [1,null,2,3]\nOutput: 6\nExplanation: 1 + 2 + 3 = 6.\n",
    );
    if can_run("a.py") {
        folder.run("check a.py --case case.txt").assert_error(&["top, other", "--function"]);
        let shown = folder.run("check a.py --case case.txt --function top").stdout;
        assert!(
            shown.contains("    1\n    `- right: 2\n       `- left: 3\n")
                && shown.contains("[1,null,2,3]"),
            "{shown}"
        );
        folder.run("init a.py --function top");
        assert!(
            folder.read("format.txt").contains("solution(root[n])")
                && folder.read("format.txt").contains("binary_tree(root)")
        );
    }
}

#[test]
fn a_checker_program_rules_by_its_status() {
    let Some(folder) = problem(
        "print(min(7, int(input())))",
        "import random\nprint(random.randint(1, 99))",
        "print(input())",
    ) else {
        return;
    };
    let checker = |status: u8| {
        format!(
            "import sys\ncase, output, answer = (open(path).read() for path in sys.argv[1:])\nif output != answer:\n    print('too small', file=sys.stderr)\n    sys.exit({status})"
        )
    };
    folder.write("checker.py", checker(1));
    let found = &folder.run("check a.py --json").json(1)["counterexample"];
    assert_eq!(
        [&found["case"]["input"], &found["detail"]],
        ["8\n", "checker.py rejects it: too small"]
    );
    folder.write("checker.py", checker(3));
    folder.run("check a.py").assert_error(&["the checker checker.py failed", "too small"]);
    folder.write("checker.py", "def check(case, actual, expected):\n    assert actual == expected, 'not that'\n    return True");
    assert_eq!(
        folder.run("check a.py --json").json(1)["counterexample"]["detail"],
        "checker.py rejects it: not that"
    );
}

#[test]
fn an_interactor_judges_and_neither_side_can_hang() {
    let interactor = "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\nreply = int(input())\nprint('bye', flush=True)\nsys.exit(reply != n + 1 and 'not the next')";
    let folder = Folder::with("interactor.py", interactor);
    folder.write("format.txt", "n\n\n1 <= n <= 1000\n");
    let check = |source: &str| {
        folder.write("a.py", source);
        folder.run("check a.py --cases 15 --timeout 2 --minimize-time 1 --json")
    };
    if can_run("a.py") {
        check("print(int(input()) + 1, flush=True)\ninput()").json(0);
        let found = &check("print(min(3, int(input()) + 1), flush=True)\ninput()").json(1)["counterexample"];
        assert_eq!(
            [&found["dialogue"], &found["detail"]],
            ["< 3\n> 3\n< bye\n", "interactor.py rejects it: not the next"]
        );
        let stuck =
            check("import sys\nprint(int(sys.stdin.readline()) + 1)\nsys.stdin.readline()").json(1);
        assert!(
            stuck["counterexample"]["detail"].as_str().unwrap().contains("missing flush"),
            "{stuck}"
        );
        folder.write("interactor.py", "print(nothing)");
        check("input()").assert_error(&["the interactor interactor.py failed", "NameError"]);
    }
}

#[test]
fn many_solutions_get_a_line_each_and_their_tests_are_exported() {
    let Some(folder) =
        problem("print(input())", "import random\nprint(random.randint(1, 99))", "print(input())")
    else {
        return;
    };
    for (name, source) in [
        ("b.py", "print(min(7, int(input())))"),
        ("c.py", "print("),
        ("d.py", "print(min(5, int(input())))"),
    ] {
        folder.write(name, source);
    }
    folder.write("kept/1.in", "1\n");
    let verdicts = |lines: Vec<Value>| {
        Vec::from_iter(lines.iter().map(|line| json!([line["file"], line["verdict"]])))
    };
    let run = folder.run("check a.py b.py c.py d.py generator.py --cases 60 --export kept --json");
    let expected = json!([
        ["a.py", "pass"],
        ["b.py", "wrong-answer"],
        ["c.py", "error"],
        ["d.py", "wrong-answer"]
    ]);
    assert_eq!((run.status, json!(verdicts(run.lines()))), (2, expected));
    assert_eq!(
        ["1.in", "2.in", "2.out"].map(|name| folder.read(format!("kept/{name}"))),
        ["1\n", "8\n", "8\n"]
    );
    let run = folder.run("check a.py b.py d.py --tests kept --cases 0");
    assert_eq!((run.status, folder.entries("kept").len()), (1, 3));
    assert!(
        run.stdout.contains("\nfile  verdict       cases  failing case\na.py  pass "),
        "{}",
        run.stdout
    );
}

#[test]
fn samples_alone_are_all_run_and_said_to_be_all() {
    let folder = Folder::with("a.py", "print(input())");
    for name in ["test/1.in", "test/1.out"] {
        folder.write(name, "5\n");
    }
    if can_run("a.py") {
        let shown = folder.run("check a.py").stdout;
        assert!(
            shown.contains("pass, but only the 1 case") && shown.contains("gridcheck init"),
            "{shown}"
        );
    }
}

#[test]
fn an_exported_answer_is_the_references_or_that_of_two_who_agree() {
    let folder = Folder::with("format.txt", "n\n\n1 <= n <= 9");
    if !can_run("a.py") {
        return;
    }
    folder.write("crash.py", "print(1 // (int(input()) - 7))");
    for (name, source) in
        [("a.py", "print(input())"), ("b.py", "print(int(input()))"), ("c.py", "print(0)")]
    {
        folder.write(name, source);
    }
    for (others, target, words, answer) in [
        ("a.py", "one", "fewer than two", None),
        ("a.py b.py", "two", "It is that of a.py, b.py", Some("7\n")),
        ("a.py b.py c.py", "three", "a.py and c.py, which both passed, disagree", None),
    ] {
        folder.write(&format!("{target}/1.in.txt"), "5\n");
        let run = folder.run(&format!("check crash.py {others} --cases 60 --export {target}"));
        assert!(run.stderr.contains(words), "{}", run.stderr);
        assert_eq!(folder.read(format!("{target}/2.in")), "7\n");
        assert_eq!(folder.entries(target).len(), 2 + usize::from(answer.is_some()));
        answer.into_iter().for_each(|it| assert_eq!(folder.read(format!("{target}/2.out")), it));
    }
    let run = folder.run("check crash.py --export a.py/tests");
    run.assert_error(&["cannot write a.py/tests"]);
    assert_eq!(run.stdout, "");
}

#[test]
fn a_solutions_own_words_about_memory_are_a_crash_and_its_replay_works() {
    let folder = Folder::with("a.py", "input()\nraise SystemExit('the robot is out of memory')");
    if !can_run("a.py") {
        return;
    }
    folder.write("format.txt", "s\n\ns matches \"a\\.a\"");
    let report = folder.run("check a.py --json").json(1);
    assert_eq!(report["verdict"], "crash");
    let replay = report["counterexample"]["replay"].as_str().unwrap();
    assert_eq!(folder.run(replay.strip_prefix("gridcheck ").unwrap()).status, 1, "{replay}");
}

#[test]
fn online_judge_is_set_while_rust_compiles() {
    let folder = Folder::with("a.rs", "fn main() { println!(\"{}\", env!(\"ONLINE_JUDGE\")); }");
    folder.write("test/1.in", "1\n");
    folder.write("test/1.out", "true\n");
    folder.run("check a.rs --json").json(0);
}
