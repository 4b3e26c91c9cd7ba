//! What the search finds in the problems of `tests/problems`.

use serde_json::{Value, json};

use super::size;
use crate::support::{Folder, ROOT, Run, can_run, command};

/// Runs in a folder of its own, since a large case is written to the current one.
fn check(file: &str, arguments: &str) -> Option<Run> {
    let (folder, mut check) = (Folder::new(), command(&format!("check --json {arguments}")));
    check.arg(format!("{ROOT}/tests/problems/{file}")).current_dir(folder.path());
    (can_run(file) && can_run("a.py")).then(|| Run::of(&mut check))
}

/// Each wrong file with its least size, one a line.
fn assert_least(is_wanted: impl Fn(&str) -> bool) {
    let lists = [
        include_str!("../../problems/least.txt"),
        include_str!("../../problems/formats/least.txt"),
    ];
    for line in lists.into_iter().flat_map(str::lines).filter(|line| is_wanted(line)) {
        let (file, least) = line.split_once(' ').unwrap();
        // A generous time, so that a busy machine gets the same result.
        let Some(run) = check(file, "--time 300") else { continue };
        assert_eq!(
            size(&run.json(1)["counterexample"]["case"]).to_string(),
            least,
            "{}",
            run.stdout
        );
    }
}

const QUICK: [&str; 2] = ["compression", "pair-sum"];

#[test]
fn a_function_and_a_program_reach_their_least_size() {
    assert_least(|line| QUICK.iter().any(|name| line.starts_with(name)));
}

#[test]
#[ignore = "a few seconds for each problem: .ci/run runs it"]
fn every_other_problem_reaches_its_least_size() {
    assert_least(|line| !QUICK.iter().any(|name| line.starts_with(name)));
}

#[test]
#[ignore = "a few seconds for each problem: .ci/run runs it"]
fn what_needs_a_large_value_a_boundary_or_a_rare_answer_is_found_by_default() {
    for name in ["exact-power", "rare-path", "scaled-float", "shared-helper", "whole-pages"] {
        let run = check(&format!("search/{name}/wrong.py"), "--minimize-time 0.001");
        run.inspect(|run| assert_eq!(run.json(1)["verdict"], "wrong-answer", "{name}"));
    }
}

#[test]
#[ignore = "waits for timeouts: .ci/run runs it"]
fn the_worst_case_is_found_described_and_charted() {
    let slow = std::fs::read_dir(format!("{ROOT}/tests/problems/slow")).unwrap();
    let files = slow
        .flat_map(|folder| std::fs::read_dir(folder.unwrap().path()).unwrap())
        .map(|file| file.unwrap().path());
    let files = Vec::from_iter(files.filter(|path| path.file_stem().unwrap() == "slow"));
    assert_eq!(files.len(), 6);
    for file in files.iter().map(|path| path.to_str().unwrap()).filter(|file| can_run(file)) {
        let folder = Folder::new();
        let run = Run::of(
            command("check --timeout 1 --cases 50 --time 600").arg(file).current_dir(folder.path()),
        );
        for words in [
            ": timeout after",
            " numbers, ",
            "Time against size",
            "The whole case is in gridcheck-cases",
        ] {
            assert!(run.stdout.contains(words), "{file}: {run:?}");
        }
        assert_eq!(folder.entries("gridcheck-cases").len(), 1);
    }
}

#[test]
#[ignore = "runs to the default time: .ci/run runs it"]
fn right_solutions_pass_without_a_warning_beside_slow_references() {
    check("pair-sum/right.cpp", "").inspect(|run| assert_eq!(run.json(0)["notes"], json!([])));
    let folder = Folder::with(
        "a.py",
        "n, room = map(int, input().split())\nbest = {0: 0}\nfor _ in range(n):\n    w, v = map(int, input().split())\n    \
        pairs = sorted([*best.items(), *((a + w, b + v) for a, b in best.items() if a + w <= room)])\n    best = {}\n    top = -1\n    \
        for a, b in pairs:\n        if b > top: best[a] = top = b\nprint(max(best.values()))",
    );
    let knapsack = format!("{ROOT}/tests/problems/knapsack");
    let report = folder.run(&format!("check a.py --generator '{knapsack}/generator.py' --reference '{knapsack}/reference.py' --json")).json(0);
    assert!(
        report["skipped"].as_u64() > Some(0) && report["cases"].as_u64() > Some(50),
        "{report}"
    );
}

/// The report on a wrong program in Python, by a format and perhaps one sample.
fn searched(format: &str, [wrong, right]: [&str; 2], sample: &str, flags: &str) -> Option<Value> {
    let folder = can_run("a.py").then(Folder::new)?;
    for (name, text) in [("format.txt", format), ("a.py", wrong), ("reference.py", right)] {
        folder.write(name, text);
    }
    if !sample.is_empty() {
        folder.write("test/1.in", sample);
    }
    Some(folder.run(&format!("check a.py --json {flags}")).json(1))
}

/// The reference prints whether `condition` holds of the input's words, and the solution never does.
fn assert_met(format: &str, condition: &str, sample: &str, least: &str) {
    let right = format!("w = open(0).read().split()\nprint({condition})");
    let report = searched(format, ["input()\nprint(False)", &right], sample, "--cases 4000");
    report.inspect(|it| assert_eq!(it["counterexample"]["case"]["input"], least, "{condition}"));
}

#[test]
fn small_cases_come_in_order() {
    assert_met("n\n\n1 <= n <= 10^18", "int(w[0]) == ord('S') * 3", "", "249\n");
}

#[test]
#[ignore = "thousands of Python calls: .ci/run runs it"]
fn numbers_and_words_of_the_sources_are_tried() {
    assert_met("n\n\n1 <= n <= 10^18", "int(w[0]) - 1 == 7654321", "", "7654322\n");
    assert_met(
        "a b c\n\n1 <= a, b, c <= 10^6",
        "[*map(int, w)] == [815, 2, 4711]",
        "",
        "815 2 4711\n",
    );
    let word = "n\ns\n\n1 <= n <= 99\nlen(s) = n\ns in \"a-z\"";
    assert_met(word, "'walrus' in w[1]", "", "6\nwalrus\n");
    assert_met(&word.replace("a-z", "0-9"), "int(w[1]) == 3**19", "", "10\n1162261467\n");
}

#[test]
#[ignore = "thousands of Python calls: .ci/run runs it"]
fn samples_are_changed_a_little() {
    let format = "a[4]\n\n1 <= a <= 10^9";
    let is_swapped = "__import__('zlib').crc32(''.join(w).encode()) == 1983298805";
    assert_met(format, is_swapped, "52817 90463 71129 33851\n", "52817 71129 90463 33851\n");
}

#[test]
fn values_count_up_to_the_limits() {
    let mex = |end: &str| {
        format!(
            "input()\na = set(map(int, input().split()))\nprint(min(set(range({end})) - a, default=0))"
        )
    };
    let format = "n\na[n]\n\n1 <= n <= 700\n0 <= a <= 700";
    searched(format, [&mex("700"), &mex("701")], "", "--cases 1 --time 600 --minimize-time 0.01")
        .inspect(|report| assert_eq!(report["counterexample"]["expected"], "700\n"));
}

#[test]
fn a_pass_says_that_large_values_were_not_compared() {
    let Some(folder) = can_run("a.py").then(Folder::new) else { return };
    folder.write("format.txt", "n m\n\n1 <= n, m <= 10^18");
    folder.write("a.py", "print(sum(map(int, input().split())))");
    folder.write(
        "reference.py",
        "n, m = map(int, input().split())\nfor _ in range(m): n += 1\nprint(n)",
    );
    let run = folder.run("check a.py --cases 300");
    assert!(run.stdout.contains("pass, but the reference was too slow on some small"), "{run:#?}");
}

#[test]
fn lists_are_made_nearly_equal() {
    let format = "a[9]\nb[9]\n\n1 <= a, b <= 10^9\ndistinct(a)";
    let near = "w[0] != w[9] and sorted(w[:9]) == sorted(w[9:])";
    assert_met(format, near, "", "1 2 3 4 5 6 7 8 9\n2 1 3 4 5 6 7 8 9\n");
}

#[test]
#[ignore = "waits for a timeout: .ci/run runs it"]
fn keys_that_collide_are_tried_last_and_called_an_attack() {
    let format =
        "t\nrepeat t:\n    n\n    a[n]\n\n1 <= t, n <= 200000\nsum(n) <= 200000\n1 <= a <= 10^9";
    let of_words = "for _ in range(int(input())):\n input()\n print(len(set(input().split())))";
    let of_numbers = &of_words.replace("input().split()", "map(int, input().split())");
    searched(format, [of_numbers, of_words], "", "--cases 20 --time 600 --timeout 2").inspect(
        |report| {
            assert_eq!(report["verdict"], "timeout");
            assert!(report["notes"].to_string().contains("made to attack Python's"), "{report}");
        },
    );
}
