//! `--statement`, and the files in which `init` keeps one.

use crate::support::{Folder, Run, can_run, command};

const DOUBLE: &str = "print(2 * int(input()))";

/// A problem on one number, with these solutions. `None` without Python.
fn folder(constraint: &str, output: &str, solution: &str, reference: &str) -> Option<Folder> {
    let page = format!(
        "Constraints\n1 ≤ N ≤ 99\n{constraint}\nInput\nN\nOutput\n{output}\nSample Input 1\n1\n"
    );
    let folder = Folder::with("page.txt", page);
    folder.write("a.py", solution);
    folder.write("reference.py", reference);
    can_run("a.py").then_some(folder)
}

/// The verdict is the same with the statement, and with what `init` has made of it.
#[track_caller]
fn assert_ends(
    output: &str,
    solution: &str,
    reference: &str,
    flags: &str,
    status: i32,
    words: &str,
) {
    let Some(folder) = folder("", output, solution, reference) else { return };
    let check = |more: &str| folder.run(&format!("check a.py --minimize-time 1 {flags} {more}"));
    let direct = check("--statement page.txt");
    assert_eq!(folder.entries("").len(), 3);
    assert_eq!(folder.run("init a.py --statement page.txt").status, 0);
    for run in [direct, check("")] {
        assert!(
            run.status == status && (run.stdout.clone() + &run.stderr).contains(words),
            "{words}: {run:#?}"
        );
    }
}

#[test]
fn the_terms_of_a_page_decide_and_flags_win() {
    let near = "print(2 * int(input()) + 1e-7)";
    assert_ends("The error may be 10^-6.", near, DOUBLE, "--cases 9", 0, "pass");
    assert_ends("The error may be 10^-6.", near, DOUBLE, "--tolerance 1e-12", 1, "wrong-answer");
    assert_ends(
        "Print it in any case.",
        "input(); print('yes')",
        "input(); print('YES')",
        "--cases 9",
        0,
        "pass",
    );
    let lines = |text: &str| format!("input(); print('{text}')");
    let order = "Print the pairs in any order.";
    assert_ends(order, &lines(r"3 4\n1 2"), &lines(r"1 2\n3 4"), "--cases 9", 0, "pass");
    assert_ends(
        order,
        &lines(r"2 1\n3 4"),
        &lines(r"1 2\n3 4"),
        "--cases 9",
        2,
        "--any-order=deep",
    );
    assert_ends("This is an interactive problem.", DOUBLE, DOUBLE, "", 2, "--interactor");
}

#[test]
fn an_interactive_page_needs_no_sample_to_be_known_as_one() {
    let Some(folder) = folder("", "", DOUBLE, DOUBLE) else { return };
    folder.write(
        "page.txt",
        "Problem Statement\nThis is an interactive problem.\nConstraints\n1 ≤ N ≤ 99\n",
    );
    folder.run("check a.py --statement page.txt").assert_error(&["--interactor"]);
}

#[test]
fn a_draft_is_offered_only_if_its_layout_was_read_and_names_a_sentence_once() {
    let Some(folder) = folder("N is lucky.\nN is lucky.", "", DOUBLE, DOUBLE) else { return };
    let error = folder.run("check a.py --statement page.txt").stderr;
    assert!(error.contains("--accept-draft") && error.matches("lucky").count() == 1, "{error}");
    folder.write("page.txt", "Input\nSee below.\nOutput\nTwice that.\nSample Input 1\n1\n");
    let error = folder.run("check a.py --statement page.txt").stderr;
    assert!(!error.contains("--accept-draft") && error.contains("To put those in"), "{error}");
}

#[test]
fn where_several_answers_are_right_only_a_crash_is_a_failure() {
    let several = "If there are several answers, print any.";
    assert_ends(several, "print(input())", DOUBLE, "--cases 30", 2, "--checker");
    assert_ends(several, "print(1 // (int(input()) < 8))", DOUBLE, "", 1, "\n  8\n");
    assert_ends(several, DOUBLE, DOUBLE, "--cases 9", 0, "pass");
}

#[test]
#[ignore = "waits for slow solutions: .ci/run runs it"]
fn a_limit_decides_only_where_the_reference_meets_it() {
    let slow = format!("import time\ntime.sleep(0.4)\n{DOUBLE}");
    assert_ends(
        "Time limit: 0.3 s",
        "input()\nwhile True: pass",
        DOUBLE,
        "--cases 0",
        1,
        "timeout",
    );
    let Some(folder) = folder(
        "",
        "Time limit: 0.3 s\nSample Input 2\n2",
        "if (n := input()) == '2': __import__('time').sleep(0.4)\nprint(2 * int(n))",
        &slow,
    ) else {
        return;
    };
    let run = folder.run("check a.py --statement page.txt --cases 0");
    assert!(run.status == 0 && run.stdout.contains("the reference too"), "{run:#?}");
    // Elsewhere a solution gets as long as the reference does, and the replay keeps it so.
    folder.write("a.py", slow.replace("2 *", "3 *"));
    let report = folder.run("check a.py --statement page.txt --cases 0 --json").json(1);
    assert_eq!(report["verdict"], "wrong-answer", "{report}");
    assert!(!report.to_string().contains("--timeout"), "{report}");
}

#[test]
fn a_draft_runs_only_when_it_is_accepted() {
    let Some(folder) =
        folder("N is a lucky number.", "", "print(2 * min(7, int(input())))", DOUBLE)
    else {
        return;
    };
    folder.run("check a.py --statement page.txt").assert_error(&[
        "unread \"N is a lucky number.\"",
        "1 <= N <= 99",
        "--accept-draft",
        "gridcheck init a.py --statement page.txt",
    ]);
    let report = folder.run("check a.py --statement page.txt --accept-draft --json").json(1);
    assert!(report["notes"].to_string().contains("1 <= N <= 99"), "{report}");
    assert_eq!(
        folder
            .run(&report["counterexample"]["replay"].as_str().unwrap()["gridcheck".len()..])
            .status,
        1
    );
    assert!(folder.run("init a.py --statement page.txt").stdout.contains("lucky"));
    folder.run("check a.py").assert_error(&["still a draft"]);
    folder.write("format.txt", folder.read("format.txt").split_once('\n').unwrap().1);
    assert_eq!(folder.run("check a.py").status, 1);
}

#[test]
fn a_page_is_used_only_if_it_is_named_and_is_a_statement() {
    let Some(folder) = folder("", "", DOUBLE, DOUBLE) else { return };
    let page = folder.read("page.txt");
    folder.write("statement.txt", &page);
    folder.run("check a.py").assert_error(&["pass --statement statement.txt"]);
    let mut piped = command("check a.py --statement - --cases 9 --json");
    Run::of(piped.current_dir(folder.path()).write_stdin(page.replace('\n', " \r\n"))).json(0);
    for (page, words) in [
        ("%PDF-1.7".to_owned(), "is no text"),
        ("Log in".to_owned(), "no example"),
        (" ".repeat(5 << 20), "limit of 4 MB"),
        ("a\n".repeat(20_000), "limit of 10000 lines"),
        ("A cat. ".repeat(20_000), "100000 bytes of prose"),
    ] {
        folder.write("page.txt", page);
        folder.run("check a.py --statement page.txt").assert_error(&[words]);
    }
    folder.write("format.txt", "n\n\n1 <= n <= 9\nn is odd.");
    folder.run("check a.py").assert_error(&["format.txt:4", "write `n % 2 = 1`"]);
}
