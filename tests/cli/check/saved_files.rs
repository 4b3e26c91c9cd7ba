//! Right solutions as people really save them. None of this may change a verdict.

use super::{CPP, JAVA, JAVASCRIPT, PYTHON, assert_passes, check, starting_with};
use crate::support::{Folder, Run, can_run, command};

#[test]
fn untidy_python() {
    let source = format!(
        "import sys\nsys.setrecursionlimit(10**6)\ninput = sys.stdin.readline\ncalls = []\n{}\n\
         def solution(a, b):\n    calls.append(1)\n    print('debug', a)\n    answer = solve(a, b)\n    a.clear()\n    \
         return answer * len(calls)\n\n\
         def test():\n    assert solution([[0]], [[1]]) == 99\n\n\
         result = solution([[0]], [[1]])\nprint(result + 1)\nprint(solution([[0]], [[0]]))\ntest()\n\
         if __name__ == '__main__':\n    sys.exit(3)",
        PYTHON.replace("solution", "solve")
    );
    assert_passes("131703/a.py", source);
}

#[test]
fn python_that_imports_an_installed_package() {
    if !can_run("a.py") {
        return;
    }
    let folder = Folder::new();
    let install = "import pathlib, venv; venv.create('env', symlinks=True); \
                   (next(pathlib.Path('env').glob('lib/*/site-packages')) / 'extra.py').touch()";
    let python = std::env::var_os("PYTHON").unwrap_or("python3".into());
    assert_cmd::Command::new(python).args(["-c", install]).current_dir(folder.path()).unwrap();
    for import in [
        "import extra",
        "__import__('extra')",
        "import importlib; importlib.import_module('extra')",
    ] {
        folder.write("a.py", starting_with("a.py", import));
        let mut check = command("check a.py --cases 5 --json");
        check.current_dir(folder.path()).env("PYTHON", folder.path().join("env/bin/python"));
        assert_eq!(Run::of(&mut check).json(0)["cases"], 5, "{import}");
    }
}

#[test]
fn files_that_use_their_neighbours() {
    for (name, source, neighbour) in [
        ("a.py", starting_with("a.py", "import beside"), "beside.py"),
        ("a.js", starting_with("a.js", "require('./beside');"), "beside.js"),
        ("a.cpp", format!("#include \"beside.h\"\n{CPP}"), "beside.h"),
    ] {
        let folder = Folder::with(name, source);
        folder.write(neighbour, "");
        if can_run(name) {
            folder.run(&format!("check {name} --puzzle coins --cases 5 --json")).json(0);
            assert_eq!(folder.entries("").len(), 2, "{name}");
        }
    }
}

#[test]
fn untidy_javascript() {
    let source = format!(
        "let calls = 0;\nObject.defineProperty(Array.prototype, 'last', {{ get() {{ return this.at(-1); }} }});\n{}\n\
         const solution = (a, b) => {{\n  leaked = (globalThis.leaked ?? 0) + 1;\n  console.log(a);\n  process.stdout.write('x');\n  \
         const answer = solve(a, b);\n  if (!(a instanceof Array) || a.last !== a.pop()) return 77;\n  return answer * ++calls * leaked;\n}};\n\
         const result = solution([[0]], [[1]]);\nconsole.log(result.toFixed(1));\nconsole.log(\n  solution([[0]], [[0]])\n);",
        JAVASCRIPT.replace("solution", "solve")
    );
    assert_passes("2차원 동전 뒤집기/a.js", source);
}

#[test]
fn javascript_modules() {
    assert_passes("a.mjs", format!("export default {JAVASCRIPT}"));
    assert_passes("a.mjs", format!("{JAVASCRIPT}export {{ solution }};\n"));
    assert_passes("a.js", format!("{JAVASCRIPT}module.exports = {{ solution }};\n"));
}

#[test]
fn untidy_cpp() {
    let source = format!(
        "#include <cstdio>\n{}\nint map[10][10], calls, read, write;\ntypedef vector<vector<int>> Board;\n#define rows 5\n\
         int solution(const Board& a, Board& b) {{\n  printf(\"debug\");\n  int answer = solve(a, b);\n  b.clear();\n  \
         return answer * ++calls + map[0][0]++ + read++ + write;\n}}\nint main() {{ puts(\"left over\"); }}",
        CPP.replace("solution", "solve")
    );
    assert_passes("[level 3] 2차원\u{2005}동전\u{2005}뒤집기 (1)/풀이 $(x) 'y'.cpp", source);
}

#[test]
fn cpp_that_redefines_int() {
    assert_passes(
        "a.cpp",
        CPP.replace("using namespace", "#define int long long\nusing namespace")
            + "signed main() {}",
    );
}

#[test]
fn untidy_java() {
    let body = starting_with(
        "a.java",
        "if (calls++ > 0) return 77; System.out.println(\"디버그\"); System.out.close();",
    );
    let class = "package 프로그래머스.lv3;\n\npublic class 동전_뒤집기 {\n    static int calls;\n    \
                 public static void main(String[] a) { System.exit(3); }";
    assert_passes(
        "Main.java",
        body.replace("class Solution {", class).replace("public int", "private static int"),
    );
}

#[test]
fn java_in_an_inner_class_that_changes_its_arguments() {
    let changing = JAVA.replace("return Math", "target[0] = null;\nreturn Math");
    assert_passes("Outer.java", format!("public class Outer {{\n{changing}}}"));
}

#[test]
fn encodings_and_line_ends() {
    let cp949 = b"\xb5\xbf\xc0\xfc";
    assert_passes(
        "a.py",
        [b"# -*- coding: cp949 -*-\n", &cp949[..], b" = 1\n", PYTHON.as_bytes()].concat(),
    );
    assert_passes(
        "a.java",
        [b"// ", &cp949[..], b"\r\n", JAVA.replace('\n', "\r\n").trim_end().as_bytes()].concat(),
    );
    assert_passes("a.js", format!("\u{feff}{}", JAVASCRIPT.replace('\n', "\r\n")));
    assert_passes(
        "-a.py",
        format!("\u{feff}{PYTHON}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
    );
}

#[test]
fn forty_megabytes_of_output() {
    assert_passes("a.py", starting_with("a.py", "if len(target) == 10: print('x' * 41_000_000)"));
}

#[test]
fn the_puzzle_is_told_by_any_sign_and_asked_for_otherwise() {
    let renamed = PYTHON.replace("beginning", "a").replace("target", "b");
    let decomposed = "2\u{110e}\u{1161}\u{110b}\u{116f}\u{11ab} \u{1103}\u{1169}\u{11bc}\u{110c}\u{1165}\u{11ab} \
                      \u{1103}\u{1171}\u{110c}\u{1175}\u{11b8}\u{1100}\u{1175}";
    assert_passes(&format!("{decomposed}/a.py"), &renamed);
    assert_passes(
        "a.py",
        format!("# https://school.programmers.co.kr/learn/courses/30/lessons/131703\n{renamed}"),
    );
    assert_passes("my_coins.py", &renamed);
    for (name, source) in [("a.py", renamed.as_str()), ("60059.py", PYTHON)] {
        check(name, source, "")
            .inspect(|run| run.assert_error(&["cannot tell which puzzle", "--puzzle"]));
    }
    check("a.py", &renamed, "--puzzle coins --cases 5").inspect(|run| assert_eq!(run.status, 0));
}

#[test]
fn a_disputed_answer_is_a_note_unless_strict() {
    let source = include_str!("../../solutions/right/lock.py")
        .replace("range(-m, n + 1)", "range(1 - m, n)");
    let Some(lenient) = check("a.py", &source, "--cases 100 --json") else { return };
    assert!(lenient.json(0)["notes"][0].as_str().unwrap().contains("--strict"));
    let strict = check("a.py", &source, "--strict --json --minimize-time 0.1").unwrap().json(1);
    assert_eq!(
        strict["counterexample"]["case"]["key"],
        serde_json::json!([[1, 0, 1], [0, 0, 0], [1, 0, 1]])
    );
    assert!(
        strict["counterexample"]["replay"].as_str().unwrap().ends_with("--against a.py --strict")
    );
}
