//! Formats and validators: drafting one, making cases by it, and shrinking what it reads.

use serde_json::json;

use crate::support::{Folder, can_run};

const FORMAT: &str = "n\na[n]\n\n1 ≤ n ≤ 2·10^5\n1 ≤ a_i ≤ 10^9\n";
const READ: &str = "n = int(input())\na = list(map(int, input().split()))\n";

/// A solution that is wrong if two numbers are the same, and its reference.
fn problem() -> Option<Folder> {
    let folder = Folder::with("a.py", format!("{READ}print(sum(set(a)))"));
    folder.write("reference.py", format!("{READ}print(sum(a))"));
    can_run("a.py").then_some(folder)
}

#[test]
fn a_draft_is_refused_until_it_has_been_looked_at() {
    let Some(folder) = problem() else { return };
    folder.write("test/1.in", "\u{feff}4\r\n30 10 20 7\r\n");
    assert_eq!(folder.run("init a.py --json").json(0)["written"], json!(["format.txt"]));
    let draft = folder.read("format.txt");
    assert!(
        draft.starts_with("draft")
            && draft.contains("\nn\na[n]\n")
            && draft.contains("distinct(a)"),
        "{draft}"
    );
    folder.run("check a.py").assert_error(&["format.txt is still a draft"]);
    folder.write("format.txt", FORMAT);
    assert_eq!(
        folder.run("check a.py --json").json(1)["counterexample"]["case"]["input"],
        "2\n1 1\n"
    );
    assert!(
        folder.run("init a.py").stdout.starts_with("Kept format.txt")
            && folder.read("format.txt") == FORMAT
    );
}

#[test]
fn errors_name_their_lines() {
    let Some(folder) = problem() else { return };
    folder.write("format.txt", "n\na[n]\n\n1 <= n <= 5\n1 <= b <= 5\n");
    folder.run("check a.py").assert_error(&["format.txt:5:6: the layout has no `b`", "\n       ^"]);
    folder.run("check a.py --lang ko").assert_error(&["format.txt:5:6: 입력 배치에"]);
    folder.write("format.txt", FORMAT);
    folder.write("test/1.in", "2\n5 0\n");
    folder.run("check a.py").assert_error(&["test/1.in:2 does not fit format.txt:5"]);
}

#[test]
fn a_long_given_case_shrinks_by_a_format_and_by_a_validator_alone() {
    let validator = format!("{READ}assert 1 <= n == len(a) and min(a) >= 1");
    for (name, text) in [("format.txt", FORMAT), ("validator.py", &validator)] {
        let Some(folder) = problem() else { return };
        let numbers =
            (0..3_000).map(|at| (1_000 + 7 * if at == 2_500 { 40 } else { at }).to_string());
        folder.write("long.txt", format!("3000\n{}\n", Vec::from_iter(numbers).join(" ")));
        folder.write(name, text);
        let found = &folder.run("check a.py --case long.txt --json").json(1)["counterexample"];
        assert_eq!(found["case"]["input"], "2\n1 1\n", "{name}");
    }
}

#[test]
fn a_validator_filters_a_format_and_blames_a_generator() {
    let Some(folder) = problem() else { return };
    folder.write("format.txt", FORMAT);
    folder.write("validator.py", format!("{READ}assert min(a) > 2, 'too low'"));
    assert_eq!(
        folder.run("check a.py --json").json(1)["counterexample"]["case"]["input"],
        "2\n3 3\n"
    );
    let broken = Folder::with("validator.py", "assert False, 'never'");
    broken.write("format.txt", "n\n\n1 <= n <= 9");
    broken.write("a.py", "print(input())");
    broken.run("check a.py --time 0.3").assert_error(&["rejects nearly all", "never"]);
    folder.write("gen.py", "print('1\\n2')");
    folder
        .run("check a.py --generator gen.py")
        .assert_error(&["rejects a case from gen.py", "too low"]);
}

#[test]
fn generate_prints_cases_of_a_format() {
    let folder = Folder::with("format.txt", FORMAT);
    let cases = folder.run("generate format.txt --cases 7 --json").lines();
    assert_eq!(cases.len(), 7);
    for lines in cases.iter().map(|case| Vec::from_iter(case["input"].as_str().unwrap().lines())) {
        assert_eq!(lines[0], lines[1].split(' ').count().to_string());
    }
}

#[test]
fn a_pass_says_what_it_covered() {
    let Some(folder) = problem() else { return };
    folder.write("format.txt", "t\nrepeat t:\n    n\n    a[n]\n\n1 <= t <= 50\n1 <= n <= 3000\n1 <= a <= 9\nsum(n) <= 3000\n");
    for name in ["a.py", "reference.py"] {
        folder.write(name, "print(-1)");
    }
    let report = folder.run("check a.py --cases 60 --time 600 --json").json(0);
    let counts = json!([{"name": "t", "reached": 50, "limit": 50}, {"name": "n", "reached": 3000, "limit": 3000}]);
    assert_eq!(
        [&report["coverage"]["sizes"]["counts"], &report["coverage"]["worst_case"]],
        [&counts, &json!("at-limits")]
    );
    assert_eq!(report["coverage"]["answers"], json!([{"answer": "-1", "share": 1.0}]));
}

#[test]
fn a_pass_tells_only_of_the_cases_that_were_accepted() {
    let Some(folder) = problem() else { return };
    folder.write("a.py", format!("{READ}print(sum(a))"));
    folder.write("format.txt", FORMAT);
    folder.write("validator.py", format!("{READ}assert n <= 9"));
    let text = folder.run("check a.py --cases 60 --time 600").stdout;
    assert!(text.lines().next().unwrap().contains("the largest cases were not reached"), "{text}");
    assert!(text.contains("n reached 9 of 200,000") && text.contains("\n  rejected "), "{text}");
}

#[test]
fn a_pass_gives_the_true_sizes_of_strings_and_trees() {
    let folder = Folder::with("a.py", "print(len(input()))");
    if !can_run("a.py") {
        return;
    }
    folder.write("format.txt", "s\n\ns in \"o-x\"\nlen(s) <= 100000");
    let text = folder.run("check a.py --cases 60 --time 600").stdout;
    assert!(text.contains("up to 100,000; len(s) reached 100,000 of 100,000"), "{text}");
    assert!(text.contains("\"o-x\" is these characters: opqrstuvwx"), "{text}");
    folder.write("a.py", "def solution(root):\n    return len(root)");
    folder.write(
        "format.txt",
        "solution(root[n])\n\n1 <= n <= 50\n0 <= root <= 1\nbinary_tree(root)",
    );
    let report = folder.run("check a.py --cases 60 --time 600 --json").json(0);
    assert_eq!(
        report["coverage"]["sizes"]["counts"],
        json!([{"name": "n", "reached": 50, "limit": 50}])
    );
}

/// Hardly any random array has six values or more that rise in steps of exactly 1,000.
#[test]
fn cases_grow_from_a_sample_where_few_random_ones_are_legal() {
    let Some(folder) = problem() else { return };
    folder.write("format.txt", FORMAT);
    folder.write(
        "validator.py",
        format!("{READ}assert n > 5 and all(y - x == 1000 for x, y in zip(a, a[1:]))"),
    );
    folder.write("test/1.in", "6\n7000 8000 9000 10000 11000 12000\n");
    folder.write("a.py", format!("{READ}print(sum(a) + a[0] % 2)"));
    let found = &folder.run("check a.py --json").json(1)["counterexample"];
    assert!(found["case"]["input"].as_str().unwrap().starts_with("6\n"), "{found}");
}

#[test]
fn counts_reach_what_distinct_values_and_ordered_edges_leave_open() {
    let sorted_graph = "1 <= u < v <= n\nsorted(u)\ngraph(n, u, v): simple";
    let edges = "n\nrepeat n - 1:\n    u v\n\n2 <= n <= 5000\ntree(n, u, v)\n";
    for (format, most) in [
        ("n\na[n]\n\n1 <= n <= 9000\n1 <= a <= 4321\ndistinct(a)".to_owned(), 4321),
        ("n m\na[n]\n\n1 <= n, m <= 5000\n1 <= a <= m\ndistinct(a)".to_owned(), 5000),
        (format!("{edges}distinct(v)"), 5000),
        (format!("{edges}u < v\nsorted(u)"), 5000),
        (format!("m n\nrepeat m:\n    u v\n\n1 <= m, n <= 50000\n{sorted_graph}"), 50_000),
    ] {
        let folder = Folder::with("format.txt", &format);
        folder.write("a.py", "print(input())");
        if can_run("a.py") {
            let report = folder.run("check a.py --cases 20 --time 600 --json").json(0);
            assert_eq!(report["coverage"]["sizes"]["counts"][0]["reached"], most, "{format}");
        }
    }
}

#[test]
fn an_unread_line_is_asked_about_and_lets_the_reference_turn_cases_down() {
    let Some(folder) = problem() else { return };
    folder.write("format.txt", format!("{FORMAT}unread \"the sum is odd\""));
    folder.write("test/1.in", "1\n3\n");
    folder.write("test/1.out", "3\n");
    for guard in ["assert sum(a) % 2", "if sum(a) % 2 == 0: exit()"] {
        folder.write("reference.py", format!("{READ}{guard}\nprint(sum(a))"));
        let text = folder.run("check a.py").stdout;
        assert!(
            text.lines().next().unwrap().ends_with("does the case meet \"the sum is odd\"?"),
            "{text}"
        );
        assert!(text.contains("  3\n  1 1 1\n"), "{text}");
        folder.write("b.py", format!("{READ}print(sum(a) | 1)"));
        let report = folder.run("check b.py --cases 100 --json").json(0);
        assert!(report["coverage"]["rejected"].as_u64() > Some(20), "{report}");
        assert!(report["notes"].to_string().contains("the sum is odd"), "{report}");
    }
}

#[test]
fn no_case_of_a_generator_is_reported_that_breaks_the_format() {
    let Some(folder) = problem() else { return };
    folder.write("format.txt", format!("{FORMAT}a_i >= 3"));
    folder.write(
        "generator.py",
        "from random import randint\nprint(2)\nprint(randint(1, 5), randint(1, 5))",
    );
    assert_eq!(
        folder.run("check a.py --json").json(1)["counterexample"]["case"]["input"],
        "2\n3 3\n"
    );
    folder.write("generator.py", "print('2\\n1 1')");
    folder.run("check a.py --time 0.3").assert_error(&["generator.py break the format", "line 6"]);
}

#[test]
fn a_failing_sample_has_no_nearest_case_without_a_reference() {
    let folder = Folder::with("a.py", format!("{READ}print(sum(set(a)))"));
    if !can_run("a.py") {
        return;
    }
    folder.write("format.txt", FORMAT);
    folder.write("test/1.in", "2\n105 105\n");
    folder.write("test/1.out", "210\n");
    let text = folder.run("check a.py").stdout;
    assert!(text.contains("wrong-answer") && !text.contains("nearest"), "{text}");
}

#[test]
fn a_draft_writes_no_bound_that_looks_like_a_lost_power() {
    let Some(folder) = problem() else { return };
    folder.write("test/1.in", "3\n1018 -105 7\n");
    folder.run("init a.py --json").json(0);
    assert!(folder.read("format.txt").contains("-100 - 5 <= a <= 1000 + 18"));
}

#[test]
#[ignore = "thousands of Python calls: .ci/run runs it"]
fn cases_of_each_construct_shrink_to_the_least() {
    if !can_run("a.py") {
        return;
    }
    let deep = "(".repeat(40) + &")".repeat(40) + "\n";
    for (format, is_wrong, least) in [
        ("s\n\nbalanced(s)\n2 <= len(s) <= 10^4", "'(' * 40 in words[0]", &*deep),
        ("p\n\n2 <= p <= 10^18\nprime(p)", "int(words[0]) > 1000", "1009\n"),
        ("x\n\n0 <= x <= 99.9\ndecimals(x) = 2", "float(words[0]) > 1.5", "1.51\n"),
        ("s\n\ns matches \"[1-9][0-9]*x\"\nlen(s) <= 99", "'7' in words[0][1:]", "17x\n"),
        (
            "n\na[n]\n\n1 <= n, a <= 999\na_i < a_{i+1}\nsum(a) % 2 = 1",
            "len(words) > 3",
            "3\n1 2 4\n",
        ),
        ("s\n\ns in \".S\"\nlen(s) <= 999\ncount(s, \"S\") = 2", "'S.S' in words[0]", "S.S\n"),
    ] {
        let folder = Folder::with("format.txt", format);
        folder.write("a.py", format!("words = open(0).read().split()\nprint({is_wrong})"));
        folder.write("reference.py", "print(False)");
        assert_eq!(
            folder.run("check a.py --json").json(1)["counterexample"]["case"]["input"],
            least,
            "{format}"
        );
    }
}

#[test]
fn a_pass_names_a_line_that_no_case_had() {
    let Some(folder) = problem() else { return };
    folder
        .write("format.txt", "n\neither:\n  1 x\n  2 y\n\n1 <= n, x, y <= 999\ny * y = 2 * n * n");
    folder.write("reference.py", "print(input())");
    folder.write("a.py", "print(input())");
    let text = folder.run("check a.py --cases 100").stdout;
    assert!(text.lines().next().unwrap().ends_with("no case had line 4 of the format"), "{text}");
}

#[test]
#[ignore = "thousands of Python calls: .ci/run runs it"]
fn copies_of_the_one_legal_sample_make_no_pass() {
    let Some(folder) = problem() else { return };
    folder.write("format.txt", "n\n\n1 <= n <= 10^9");
    folder.write("validator.py", "assert input() == '123456789', 'not the one'");
    folder.write("test/1.in", "123456789\n");
    folder.write("reference.py", "print(1)");
    folder.write("a.py", "print(1)");
    folder.run("check a.py --cases 200").assert_error(&["rejects nearly all", "not the one"]);
}
