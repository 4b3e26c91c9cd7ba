//! Samples and helpers are found where tools put them, and none is passed over in silence.

use crate::support::{Folder, Run, can_run, command};

const DOUBLE: &str = "print(2 * int(input()))";

#[test]
fn the_layouts_of_the_download_tools_are_used() {
    let bundle = r#"{"name": "A", "tests": [{"input": "3\r\n", "output": "7\n"}]}"#;
    for (input, answer) in [
        ("tests/sample-1.in", "tests/sample-1.out"),
        ("in1.txt", "ans1.txt"),
        ("in_1.txt", "out_1.txt"),
        ("tests/01", "tests/01.a"),
        ("data/sample/1.in", "data/sample/1.ans"),
        ("test/a/1.in", "test/a/1.out"),
        (".cph/.a.py_0123abcd.prob", ""),
        ("problem.json", ""),
    ] {
        let folder = Folder::with("a.py", DOUBLE);
        folder.write(input, if answer.is_empty() { bundle } else { "3\r\n" });
        folder.write(if answer.is_empty() { "notes.md" } else { answer }, "7\r\n");
        if can_run("a.py") {
            assert_eq!(
                folder.run("check a.py --json").json(1)["counterexample"]["expected"],
                "7\n",
                "{input}"
            );
        }
    }
}

#[test]
fn what_is_not_used_is_mentioned() {
    let folder = Folder::with("a.py", DOUBLE);
    for name in ["test/1.in", "test/2.out", "brute.py", "gen.py", "empty/notes.md"] {
        folder.write(name, "1");
    }
    if can_run("a.py") {
        let notes = folder.run("check a.py --json").json(0)["notes"].to_string();
        for words in ["test/2.out", "--reference brute.py", "--generator gen.py"] {
            assert!(notes.contains(words), "{words} in {notes}");
        }
        folder.run("check a.py --tests empty").assert_error(&["empty holds no tests"]);
    }
}

#[test]
fn each_problem_in_a_folder_has_files_of_its_own() {
    for (names, is_second_there_at_first) in
        [(["A", "B"], true), (["A", "B"], false), (["double", "sum"], true)]
    {
        let [first, second] = names.map(|name| format!("{name}.py"));
        let sum = "print(sum(map(int, input().split())))";
        let folder = Folder::with(&first, DOUBLE);
        let init = |file: &str, sample: &str| {
            let run = Run::of(
                command(&format!("init {file} --json"))
                    .current_dir(folder.path())
                    .write_stdin(sample),
            );
            let written = run.json(0)["written"].clone();
            let format = written
                .as_array()
                .unwrap()
                .iter()
                .find_map(|it| it.as_str().filter(|it| it.ends_with("format.txt")));
            folder.write(format.unwrap(), folder.read(format.unwrap()).split_once('\n').unwrap().1);
        };
        if !can_run("a.py") {
            return;
        }
        if is_second_there_at_first {
            folder.write(&second, sum);
        }
        init(&first, "3\n");
        folder.write(&second, sum);
        if names[1] == "B" {
            folder.run("check B.py").assert_error(&["no cases for B.py"]);
        }
        init(&second, "1 2\n");
        assert_eq!(folder.read(format!("test/{}/1.in", names[1])), "1 2\n");
        for file in [&first, &second] {
            assert_eq!(
                folder.run(&format!("check {file} --cases 5 --json")).json(0)["coverage"]["samples"],
                1
            );
        }
        folder.run(&format!("check {first} {second}")).assert_error(&["one at a time"]);
    }
}

#[test]
fn a_file_stands_for_the_answer_only_if_nothing_is_printed() {
    let folder = Folder::with("test/1.in", "3");
    folder.write("test/1.out", "6");
    for (source, notes) in [
        ("# open('input.txt')\nprint(2 * int(input()))", 0),
        ("open('output.txt', 'w').write('debug')\nprint(2 * int(input()))", 0),
        ("with open('output.txt', 'w') as file: print(2 * int(input()), file=file)", 1),
    ] {
        folder.write("a.py", source);
        if can_run("a.py") {
            let said = folder.run("check a.py --json").json(0)["notes"].to_string();
            assert_eq!(said.matches("stands for").count(), notes, "{source}");
        }
    }
}

#[test]
#[ignore = "runs Cargo: .ci/run runs it"]
fn a_program_of_a_cargo_package_is_built_with_its_dependencies() {
    let package = |name: &str| format!("[package]\nname = \"{name}\"\nedition = \"2021\"\n");
    let folder = Folder::with(
        "Cargo.toml",
        package("contest") + "[dependencies]\nreader = { path = \"reader\" }",
    );
    folder.write("reader/Cargo.toml", package("reader"));
    folder.write("reader/src/lib.rs", "pub fn number() -> u8 { std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap() }");
    folder.write("src/bin/a.rs", "fn main() {\n    println!(\"{}\", 9 / reader::number());\n}");
    let found = &folder.run("check src/bin/a.rs --case 0 --json").json(1)["counterexample"];
    assert!(
        found["detail"].as_str().unwrap().starts_with("src/bin/a.rs:2: attempt to divide"),
        "{found}"
    );
    assert!(!folder.path().join("target").exists());
}

#[test]
#[ignore = "compiles: .ci/run runs it"]
fn an_exit_in_csharp_keeps_the_driver_and_its_meaning() {
    let source = "using System;\nclass A { static void Main() {\n  int n = int.Parse(Console.ReadLine());\n  \
        try { Console.WriteLine(n); Environment.Exit(n / 50); } finally { Console.WriteLine(0); } } }";
    let folder = Folder::with("a.cs", source);
    folder.write("reference.py", "print(input())");
    folder.write("format.txt", "n\n\n1 <= n <= 99");
    if can_run("a.cs") && can_run("a.py") {
        let report = folder.run("check a.cs --json").json(1);
        assert_eq!(
            [&report["verdict"], &report["counterexample"]["case"]["input"]],
            ["crash", "50\n"]
        );
        assert_eq!(report["notes"], serde_json::json!([]));
    }
}
