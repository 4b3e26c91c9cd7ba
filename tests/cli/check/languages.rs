//! One table over every language: right, wrong, a crash, a timeout, and state that must not leak.

use serde_json::{Value, json};

use crate::support::{Folder, Run, can_run, command};

/// Each sums its numbers. The first number picks a mistake: 1 is a wrong answer, 2 a crash and 3 an
/// endless loop, all on the line that is given here. A counter of calls is added to the answer.
const FILES: [(&str, usize); 17] = [
    ("function.py", 6),
    ("function.js", 5),
    ("function.cpp", 6),
    ("function.java", 6),
    ("function.kt", 6),
    ("function.go", 5),
    ("function.cs", 6),
    ("program.py", 6),
    ("program.js", 5),
    ("program.cpp", 6),
    ("program.c", 6),
    ("program.java", 7),
    ("program.kt", 5),
    ("program.go", 9),
    ("program.cs", 7),
    ("program.rb", 4),
    ("program.rs", 5),
];

/// `None` if the language is not installed.
fn check(file: &str, mistake: u8, arguments: &str) -> Option<Run> {
    let numbers = format!("[{mistake}] + [randint(-9, 9) for _ in range(randint(0, 50))]");
    let (case, reference) = match file.starts_with("function") {
        true => ("(numbers,)", "def solution(numbers):\n    return sum(numbers)"),
        false => ("' '.join(map(str, numbers))", "print(sum(map(int, input().split())))"),
    };
    let folder = Folder::with("reference.py", reference);
    folder.write(
        "generator.py",
        format!(
            "from random import *\ndef generate():\n    numbers = {numbers}\n    return {case}"
        ),
    );
    let source = format!("{}/tests/solutions/languages/{file}", crate::support::ROOT);
    let mut check = command(&format!(
        "check --generator generator.py --reference reference.py --json --no-sanitizers -j1 {arguments}"
    ));
    can_run(file).then(|| Run::of(check.arg(source).current_dir(folder.path())))
}

fn detail(report: &Value) -> &str {
    report["counterexample"]["detail"].as_str().unwrap()
}

fn assert_verdicts((file, line): (&str, usize)) {
    let Some(right) = check(file, 0, "--cases 30") else { return };
    assert_eq!(right.json(0)["cases"], 30, "{file}");
    assert!(right.json(0)["toolchain"].as_str().unwrap().contains(char::is_numeric), "{file}");
    let wrong = check(file, 1, "--minimize-time 0.2").unwrap().json(1);
    assert_eq!(wrong["verdict"], "wrong-answer", "{file}");
    let crash = check(file, 2, "--minimize-time 0.2").unwrap().json(1);
    assert_eq!(crash["verdict"], "crash", "{file}");
    assert!(detail(&crash).contains(&format!("{file}:{}: ", line + 1)), "{crash}");
    let endless = check(file, 3, "--timeout 0.6 --minimize-time 0.001").unwrap().json(1);
    assert_eq!(endless["verdict"], "timeout", "{file}");
    assert_eq!(endless["counterexample"]["output"], "", "{file}");
    // Neither Mono nor a Rust program can be asked where it is.
    let has_line = detail(&endless).contains(&format!("{file}:{}", line + 2));
    assert!(has_line || file.ends_with(".cs") || file.ends_with(".rs"), "{endless}");
}

#[test]
fn python() {
    FILES.into_iter().filter(|(file, _)| file.ends_with(".py")).for_each(assert_verdicts);
}

#[test]
#[ignore = "compiles and times out in every language: .ci/run runs it"]
fn every_other_language() {
    FILES.into_iter().filter(|(file, _)| !file.ends_with(".py")).for_each(assert_verdicts);
}

/// Each file returns its arguments, or what it makes of them, as the reference does.
fn assert_types(file: &str) {
    let generator = r#"
from random import *
def generate():
    some = lambda make: [make() for _ in range(randint(0, 3))]
    text = lambda: "".join(choices('a"\\ 한\n😀', k=randint(0, 4)))
    return (randint(-2**31, 2**31 - 1), randint(-2**53, 2**53), randint(-9, 9) / 8, random() < 0.5, text(),
            some(lambda: some(text)), some(lambda: some(lambda: some(lambda: randint(-9, 9)))), some(lambda: random() < 0.5))
"#;
    let reference = "def solution(a, b, c, d, e, f, g, h):\n    \
        numbers = [a, b, int(c * 8), int(d), sum(h)] + [x for p in g for q in p for x in q] + [len(p) for p in g]\n    \
        return [[str(x) for x in numbers], [e]] + f";
    let folder = Folder::with("generator.py", generator);
    folder.write("reference.py", reference);
    let source = format!("{}/tests/solutions/languages/{file}", crate::support::ROOT);
    let mut check = command(
        "check --generator generator.py --reference reference.py --cases 150 --json --no-sanitizers",
    );
    if can_run(file) {
        assert_eq!(Run::of(check.arg(source).current_dir(folder.path())).json(0)["cases"], 150);
    }
}

#[test]
fn every_type_in_javascript() {
    assert_types("types.js");
}

#[test]
#[ignore = "compiles in five languages: .ci/run runs it"]
fn every_type_in_the_compiled_languages() {
    ["types.cpp", "types.java", "types.kt", "types.go", "types.cs"]
        .into_iter()
        .for_each(assert_types);
}

#[test]
fn a_row_of_the_users_own() {
    let folder = Folder::with("a.shell", "read -r a b\necho $((a + b + (a == 2)))\n");
    folder.write("generator.py", "from random import *\nprint(randint(0, 99), randint(0, 99))");
    folder.write("reference.py", "print(sum(map(int, input().split())))");
    if can_run("a.py") {
        let report = folder
            .run("check a.shell --language shell 'cp {source} {program}' 'sh {program}' --json")
            .json(1);
        assert_eq!(report["counterexample"]["case"], json!({"input": "2 0\n"}));
        let replay = report["counterexample"]["replay"].as_str().unwrap();
        assert_eq!(
            folder.run(&format!("{} --json", &replay["gridcheck".len()..])).json(1)["cases"],
            1
        );
        folder
            .run("check a.shell --language shell 'no-such-compiler {source}' '{program}'")
            .assert_error(&["install no-such-compiler"]);
    }
}

#[test]
fn a_build_is_kept_until_the_file_what_it_includes_or_the_flags_change() {
    let (folder, cache) = (
        Folder::with(
            "a.c",
            "#include \"more.h\"\nint main(void) { printf(\"%d\", MORE + EXTRA); }",
        ),
        Folder::new(),
    );
    folder.write("generator.py", "print(1)");
    folder.write("reference.py", "print(3)");
    // The compiler counts its own calls.
    folder.write(
        "cc",
        "case \"$*\" in *solution.o*) echo >> \"$(dirname \"$0\")/calls\";; esac\nexec cc \"$@\"",
    );
    let run = |more: u8, extra: u8| {
        folder.write("more.h", format!("#include <stdio.h>\n#define MORE {more}"));
        folder.write("calls", "");
        let mut check = command("check a.c --cases 1 --no-sanitizers");
        check
            .env("CC", format!("sh {}/cc", folder.path().display()))
            .env("CFLAGS", format!("-DEXTRA={extra}"));
        let status = Run::of(
            check
                .env("XDG_CACHE_HOME", cache.path())
                .env("HOME", cache.path())
                .current_dir(folder.path()),
        )
        .status;
        (status, !folder.read("calls").is_empty())
    };
    if can_run("a.c") && can_run("a.py") {
        assert_eq!(
            [run(1, 2), run(1, 2), run(5, 2), run(1, 7)],
            [(0, true), (0, false), (1, true), (1, true)]
        );
    }
}

#[test]
fn a_puzzle_in_a_later_language_with_rectangular_arrays() {
    super::assert_passes("a.cs", include_str!("../../solutions/right/coins.cs"));
}
