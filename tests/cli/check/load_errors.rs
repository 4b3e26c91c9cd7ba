//! A solution that cannot be run exits with 2 and names the cause, in the user's own terms.

use super::{CPP, JAVA, JAVASCRIPT, PYTHON, check, starting_with};
use crate::support::{Folder, Run, command, run};

fn assert_error(name: &str, source: &str, words: &[&str]) {
    if let Some(run) = check(name, source, "--puzzle coins") {
        run.assert_error(words);
        assert!(
            !run.stderr.contains("__solution__") && !run.stderr.contains("gridcheck-"),
            "{}",
            run.stderr
        );
    }
}

#[test]
#[ignore = "compiles: .ci/run runs it"]
fn compile_errors_have_the_users_name_and_line() {
    for (name, place) in [
        ("내 풀이.py", "내 풀이.py:2"),
        ("a.js", "a.js:2"),
        ("a.cpp", "a.cpp:5"),
        ("a.java", "a.java:3"),
    ] {
        assert_error(name, &starting_with(name, "x = = 1;"), &[place]);
    }
}

#[test]
fn a_missing_solution() {
    assert_error("a.py", "print(1)", &["a.py has no function named `solution`"]);
    for (name, source) in [("a.py", PYTHON), ("a.js", JAVASCRIPT), ("a.cpp", CPP), ("a.java", JAVA)]
    {
        let comment = if name == "a.py" { "#" } else { "//" };
        assert_error(
            name,
            &format!("{comment} my solution\n{}", source.replace("solution", "solve")),
            &[name, "`solution`"],
        );
    }
}

#[test]
fn the_wrong_number_of_parameters() {
    assert_error("a.py", "def solution(board):\n    return 0", &["must take 2"]);
    assert_error("a.js", "function solution(board) {}", &["must take 2"]);
    assert_error(
        "a.cpp",
        "#include <vector>\nint solution(std::vector<std::vector<int>>) { return 0; }",
        &["must take 2"],
    );
}

#[test]
fn trouble_at_the_top_level() {
    assert_error("a.py", &format!("n = int(input())\n{PYTHON}"), &["a.py:1", "standard input"]);
    assert_error(
        "a.py",
        &format!("import not_installed\n{PYTHON}"),
        &["a.py:1", "not_installed", "install it"],
    );
    assert_error("a.py", &format!("{PYTHON}exit()"), &["a.py:10", "exit"]);
    assert_error(
        "a.js",
        &format!("require('not-installed');\n{JAVASCRIPT}"),
        &["a.js:1", "not-installed"],
    );
    assert_error("a.java", &format!("import org.junit.Test;\n{JAVA}"), &["a.java:1", "org.junit"]);
}

#[test]
fn damage_from_pasting() {
    assert_error(
        "a.py",
        &PYTHON.replace("    flips = ", "\u{a0}   flips = "),
        &["a.py:3 has a no-break", "U+00A0"],
    );
    assert_error(
        "a.py",
        &PYTHON.replace("    flips = ", "  flips = "),
        &["a.py:3", "IndentationError"],
    );
}

#[test]
fn files_that_cannot_be_used() {
    run("check missing.py").assert_error(&["cannot read missing.py"]);
    run("check Cargo.toml").assert_error(&["language", "--command"]);
    Folder::with("a.py", [1, 2, 0, 0, 0]).run("check a.py").assert_error(&["not a text file"]);
}

#[test]
fn a_missing_toolchain_says_what_to_install() {
    for (name, source, package) in [
        ("a.py", PYTHON, "Python 3"),
        ("a.js", JAVASCRIPT, "Node.js"),
        ("a.cpp", CPP, "g++"),
        ("a.java", JAVA, "JDK"),
    ] {
        let folder = Folder::with(name, source);
        Run::of(
            command(&format!("check {name}"))
                .current_dir(folder.path())
                .env_clear()
                .env("PATH", folder.path()),
        )
        .assert_error(&["install", package]);
    }
    Run::of(command("check tests/solutions/right/coins.py").env("PYTHON", "no-such-python"))
        .assert_error(&["PYTHON", "no-such-python"]);
}
