//! Formats and validators: drafting one, making cases by it, and shrinking what it reads.

use serde_json::json;

use crate::support::{Folder, can_run};

const FORMAT: &str = "n\na[n]\n\n1 ≤ n ≤ 2·10^5\n1 ≤ a_i ≤ 10^9\n";
const READ: &str = "n = int(input())\nscores = list(map(int, input().split()))\n";

/// A solution that is wrong if two numbers are the same, and its reference.
fn problem() -> Option<Folder> {
    let folder = Folder::with("a.py", format!("{READ}print(sum(set(scores)))"));
    folder.write("reference.py", format!("{READ}print(sum(scores))"));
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
            && draft.contains("\nn\nscores[n]\n")
            && draft.contains("distinct(scores)"),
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
    let validator = format!("{READ}assert 1 <= n == len(scores) and min(scores) >= 1");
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
    folder.write("validator.py", format!("{READ}assert min(scores) > 2, 'too low'"));
    assert_eq!(
        folder.run("check a.py --json").json(1)["counterexample"]["case"]["input"],
        "2\n3 3\n"
    );
    let broken = Folder::with("validator.py", "undefined_name");
    broken.write("format.txt", "n\n\n1 <= n <= 9");
    broken.write("a.py", "print(input())");
    broken.run("check a.py --time 0.3").assert_error(&["rejects nearly all", "NameError"]);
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
    let report = folder.run("check a.py --time 0.3 --json").json(0);
    let counts = json!([{"name": "t", "reached": 50, "limit": 50}, {"name": "n", "reached": 3000, "limit": 3000}]);
    assert_eq!(
        [&report["coverage"]["sizes"]["counts"], &report["coverage"]["worst_case"]],
        [&counts, &json!("at-limits")]
    );
    assert_eq!(report["coverage"]["answers"], json!([{"answer": "-1", "share": 1.0}]));
}
