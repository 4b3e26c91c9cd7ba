//! LeetCode's kinds of problem beyond a method with one answer: they run, or are refused by name.

use serde_json::json;

use crate::support::{Folder, ROOT, Run, can_run};

/// `None` if the language is not installed.
fn on_example(file: &str, source: &str, example: &str, flags: &str) -> Option<Run> {
    let folder = Folder::with(file, source);
    folder.write("example.txt", example);
    let arguments = format!("check {file} --case example.txt --no-sanitizers {flags}");
    can_run(file).then(|| folder.run(&arguments))
}

fn method(signature: &str, body: &str) -> String {
    format!("class Solution:\n    def f(self, {signature}:\n        {body}\n")
}

#[track_caller]
fn assert_ends(run: Option<Run>, status: i32, words: &str) {
    if let Some(run) = run {
        assert!(
            run.status == status && (run.stdout.clone() + &run.stderr).contains(words),
            "{words}: {run:#?}"
        );
    }
}

fn assert_design(language: &str) {
    let read = |file: &str| {
        std::fs::read_to_string(format!("{ROOT}/tests/problems/design/{file}")).unwrap()
    };
    let folder = Folder::with("format.txt", read("format.txt"));
    folder.write("reference.py", read("shelf.py").replace("SLIP", "0"));
    for (stem, slip) in [("right", "0"), ("wrong", "1")] {
        folder.write(
            &format!("{stem}.{language}"),
            read(&format!("shelf.{language}")).replace("SLIP", slip),
        );
    }
    if !can_run(language) || !can_run("py") {
        return;
    }
    let check = |arguments: &str| folder.run(&format!("check {arguments} --no-sanitizers --json"));
    assert_eq!(check(&format!("right.{language} --cases 100")).json(0)["cases"], 100);
    let found = &check(&format!("wrong.{language} --save kept")).json(1)["counterexample"];
    assert_eq!(found["case"]["calls"], json!(["Shelf", "take"]), "{found}");
    assert_eq!(found["case"]["arguments"][0][0].as_array().unwrap().len(), 2, "{found}");
    assert_eq!(check(&format!("wrong.{language} --case kept --cases 0")).status, 1);
}

#[test]
#[ignore = "thousands of Python calls: .ci/run runs it"]
fn a_sequence_of_calls_is_made_and_shrunk() {
    ["py", "js"].into_iter().for_each(assert_design);
}

#[test]
#[ignore = "compiles: .ci/run runs it"]
fn a_sequence_of_calls_runs_in_the_compiled_languages() {
    ["cpp", "java"].into_iter().for_each(assert_design);
}

#[test]
fn a_class_takes_its_example_and_gets_a_draft() {
    let source = "class Tally {\n  constructor(n) { this.n = n; }\n  add(x) { this.n += x; }\n  total() { return this.n; }\n}";
    let example = |total: u8| {
        format!(
            "Input\n[\"Tally\", \"add\", \"total\"]\n[[3], [4], []]\nOutput\n[null, null, {total}]\n\nExplanation\nt = new Tally(3);"
        )
    };
    assert_ends(on_example("a.js", source, &example(7), ""), 0, "pass");
    assert_ends(
        on_example("a.js", source, &example(8), ""),
        1,
        "  Tally(3)\n  add(4)\n  total()\n",
    );
    assert_ends(on_example("a.js", source, "Input: n = 3\nOutput: 3", ""), 2, "sequence of calls");
    let folder = Folder::with("a.js", source);
    folder.write("test/1.in", example(7));
    if can_run("a.js") {
        folder.run("init a.js");
        assert!(
            folder
                .read("format.txt")
                .contains("    either call:\n        add(x)\n        total()\n")
        );
    }
}

#[test]
fn order_is_free_only_as_far_as_the_flag_says() {
    for (answer, flags, status, words) in [
        ("[[3],[1,2]]", "", 1, "pass --any-order."),
        ("[[3],[1,2]]", "--any-order", 0, "pass"),
        ("[[3],[2,1]]", "--any-order", 1, "pass --any-order=deep."),
        ("[[3],[2,1]]", "--any-order=deep", 0, "pass"),
        ("[[3],[3]]", "--any-order=deep", 1, "--checker"),
        ("[[1,2],[3],[3]]", "--any-order", 1, "wrong-answer"),
    ] {
        let source = method("n: int) -> List[List[int]]", &format!("return {answer}"));
        assert_ends(
            on_example("a.py", &source, "Input: n = 1\nOutput: [[1,2],[3]]", flags),
            status,
            words,
        );
    }
    for (expected, printed, flags, status) in [
        ("1 2 3", "3 1 2", "--any-order", 0),
        ("1 2\n3", "3\\n1 2", "--any-order", 0),
        ("1 2\n3", "3\\n2 1", "--any-order", 1),
        ("1 2\n3", "3\\n2 1", "--any-order=deep", 0),
        ("1 2\n3", "1 3\\n2", "--any-order=deep", 1),
        ("0.5 B", "b 0.50001", "--any-order --ignore-case --tolerance 1e-3", 0),
    ] {
        let folder = Folder::with("a.py", format!("print('{printed}')"));
        folder.write("test/1.in", "1");
        folder.write("test/1.out", expected);
        assert_ends(
            can_run("a.py").then(|| folder.run(&format!("check a.py {flags}"))),
            status,
            "",
        );
    }
}

#[test]
#[ignore = "a check for each variant: .ci/run runs it"]
fn a_length_counts_with_the_part_that_is_kept() {
    let example = "Input: nums = [3,1,2]\nOutput: 2, nums = [1,2,_]";
    for (body, flags, status) in [
        ("nums.sort(); return 2", "", 0),
        ("return 2", "", 1),
        ("nums.reverse(); return 2", "", 1),
        ("nums.reverse(); return 2", "--any-order", 0),
        ("nums.sort(); return 3", "", 1),
    ] {
        assert_ends(
            on_example("a.py", &method("nums: List[int]) -> int", body), example, flags),
            status,
            "",
        );
    }
    let folder = Folder::with("a.py", method("nums: List[int]) -> int", "return 1"));
    folder.write("reference.py", method("nums: List[int]) -> int", "nums.sort(); return 1"));
    folder.write("format.txt", "solution(nums[n])\n\n1 <= n, nums <= 9");
    if can_run("a.py") {
        assert_ends(Some(folder.run("check a.py --cases 50")), 0, "--returns-length");
        assert_ends(
            Some(folder.run("check a.py --returns-length --save kept --export out")),
            1,
            "1, kept = [1]",
        );
        for given in ["--case kept", "--tests out"] {
            assert_eq!(folder.run(&format!("check a.py {given} --cases 0")).status, 1);
            assert_eq!(folder.run(&format!("check reference.py {given} --cases 0")).status, 0);
        }
    }
}

#[test]
#[ignore = "a check for each variant: .ci/run runs it"]
fn examples_are_read_whole_or_refused() {
    for (signature, body, example, status, words) in [
        ("n: int) -> float", "return n / 3", "Input: n = 4\nOutput: 1.33333", 0, ""),
        ("n: int) -> float", "return n / 3", "Input: n = 4\nOutput: 1.33343", 1, ""),
        ("n: int) -> int", "return n + 1", "Input: n = 10000000\nOutput: 10000000", 1, ""),
        (
            "n: int) -> int",
            "return min(n, maxsize) + len(findall('a', dumps(mean([1]))))",
            "Input: n = 4\nOutput: 4",
            0,
            "",
        ),
        ("root: 'TreeNode') -> int", "return root.val", "Input: root = [4]\nOutput: 4", 0, ""),
        (
            "root)",
            "''':type root: TreeNode'''\n        return root.val",
            "Input: root = [4]\nOutput: 4",
            0,
            "",
        ),
        ("root)", "return root.val", "Input: root = [4]\nOutput: 4", 2, "ListNode or a TreeNode"),
        (
            "input: int) -> int",
            "gets = input; return gets",
            "input = 4\nOutput: 4\nSince it is 4.",
            0,
            "",
        ),
        ("a: int, K: int) -> int", "return a - K", "Input: a = 4, k = 1\nOutput: 3", 0, ""),
        ("n: int) -> int", "return n", "Input\nn =\n4\nOutput\n5\nExpected\n4", 0, ""),
        (
            "n: int) -> int",
            "return n",
            "Input: n = 4\nOutput: Return 4, and more",
            2,
            "no value that `f`",
        ),
        (
            "head: ListNode) -> bool",
            "return False",
            "Input: head = [1], pos = 0\nOutput: true",
            2,
            "`pos`",
        ),
        ("root: 'Node') -> int", "return root.val", "Input: root = [1]\nOutput: 1", 2, "Node"),
        (
            "n: int) -> bool",
            "return isBadVersion(n)",
            "Input: n = 1\nOutput: true",
            2,
            "`isBadVersion` is the judge's",
        ),
        ("n: int) -> bool", "return misspelt(n)", "Input: n = 1\nOutput: true", 1, "NameError"),
        (
            "n: int) -> int",
            "return len(range(n))",
            "Input: graph = [[1]]\nOutput: 1",
            2,
            "does not fit",
        ),
        (
            "root: TreeNode, p: TreeNode) -> int",
            "return p.val",
            "Input: root = [1], p = 2\nOutput: 2",
            2,
            "exactly one node",
        ),
    ] {
        assert_ends(on_example("a.py", &method(signature, body), example, ""), status, words);
    }
}

/// Each returns the left child of the node `p`.
fn assert_nodes_by_value(sources: &[(&str, &str)]) {
    for (file, source) in sources {
        for (p, answer, status) in [(3, "4", 0), (2, "null", 0), (3, "2", 1)] {
            let example = format!("Input: root = [1,2,3,null,null,4], p = {p}\nOutput: {answer}");
            assert_ends(on_example(file, source, &example, ""), status, "");
        }
    }
}

#[test]
fn a_node_is_found_by_its_value() {
    assert_nodes_by_value(&[
        ("a.py", &method("root: TreeNode, p: TreeNode) -> TreeNode", "return p.left")),
        (
            "a.js",
            "/**\n * @param {TreeNode} root\n * @param {TreeNode} p\n * @return {TreeNode}\n */\nconst f = (root, p) => p.left;",
        ),
    ]);
}

#[test]
#[ignore = "compiles: .ci/run runs it"]
fn compiled_methods_find_nodes_and_name_what_only_the_judge_has() {
    assert_nodes_by_value(&[
        (
            "a.cpp",
            "class Solution { public: TreeNode* f(TreeNode* root, TreeNode* p) { return p->left; } };",
        ),
        (
            "a.java",
            "class Solution { public TreeNode f(TreeNode root, TreeNode p) { return p.left; } }",
        ),
    ]);
    for (file, source, words) in [
        (
            "a.cpp",
            "class Solution { public: int f(Node* n) { return 1; } };",
            "`Node` is the judge's",
        ),
        (
            "a.java",
            "class Solution { public int f(Node n) { return 1; } }",
            "`Node` is the judge's",
        ),
        (
            "a.cpp",
            "struct Node { int val; Node* next; Node(int) {} };\nclass Solution { public: int f(Node* n) { return 1; } };",
            "the type Node",
        ),
    ] {
        assert_ends(on_example(file, source, "Input: n = [1]\nOutput: 1", ""), 2, words);
    }
}

#[test]
fn javascript_says_itself_whether_it_returns_and_what_it_lacks() {
    for (body, answer) in [
        ("a.sort((x, y) => x - y)\n  return a[0]", "1"),
        ("a.sort(function (x, y) { return x - y })\n  if (a) return\n  a = 0", "[1,2]"),
    ] {
        let source = format!("function solution(a) {{\n  {body}\n}}");
        assert_ends(
            on_example("a.js", &source, &format!("Input: a = [2,1]\nOutput: {answer}"), ""),
            0,
            "",
        );
    }
    let source = "var f = function (a) { return new Deque(a).size(); };";
    assert_ends(
        on_example("a.js", source, "Input: a = [2]\nOutput: 1", ""),
        2,
        "npm install @datastructures-js/deque",
    );
}

#[test]
fn a_file_that_does_nothing_as_a_program_gets_no_verdict() {
    let folder = Folder::with("a.py", "class Tally:\n    def add(self, x): pass");
    folder.write("format.txt", "n\n\n1 <= n <= 9");
    folder.write("other.py", "print(input())");
    for flags in ["", "--reference other.py"].into_iter().filter(|_| can_run("a.py")) {
        folder.run(&format!("check a.py --cases 5 {flags}")).assert_error(&["neither read"]);
    }
}

#[test]
fn the_entry_is_told_from_its_helpers_by_calls_and_not_by_names() {
    let example = "Input: n = 2\nOutput: 3";
    let namesake =
        method("n)", "return 0\n    def slow(self, n):\n        f = n + 1\n        return f");
    assert_ends(on_example("a.py", &namesake, example, ""), 2, "several functions");
    let script =
        "var f = function(n) { return 0; };\nfunction slow(n) { let f = n + 1; return f; }";
    assert_ends(on_example("a.js", script, example, ""), 2, "several functions");
    let helper =
        method("n)", "return self.solution(n + 1)\n    def solution(self, n):\n        return n");
    assert_ends(on_example("a.py", &helper, example, ""), 0, "pass");
}

#[test]
fn a_class_may_inherit_and_what_its_void_methods_return_is_thrown_away() {
    let source = "class Base:\n    def add(self, x):\n        return True\nclass Bag(Base):\n    def size(self):\n        return 1\n";
    let example = |size| {
        format!("Input\n[\"Bag\",\"add\",\"size\"]\n[[],[5],[]]\nOutput\n[null,null,{size}]")
    };
    assert_ends(on_example("a.py", source, &example(1), ""), 0, "pass");
    assert_ends(on_example("a.py", source, &example(2), ""), 1, "wrong-answer");
}

#[test]
fn the_references_types_say_how_answers_are_compared_and_a_checkers_say_nothing() {
    let folder = Folder::with("reference.py", method("n: int) -> int", "return 1000000"));
    folder.write("a.py", method("n: int) -> float", "return 1000001"));
    folder.write(
        "near.py",
        "def check(case, actual: int, expected: int):\n    return actual - expected in (0, 1)",
    );
    if can_run("py") {
        assert_eq!(folder.run("check a.py --case 1").status, 1);
        folder.run("check a.py --case 1 --checker near.py --json").json(0);
    }
}

#[test]
fn a_draft_has_every_public_method_and_a_pass_names_those_that_were_not_called() {
    let source = "class Bag:\n    def has(self, x: int) -> bool:\n        return x > 1\n    def lacks(self, x: int) -> bool:\n        return not self.has(x)\n";
    let folder = Folder::with("a.py", source);
    folder.write("reference.py", source);
    folder.write("few.txt", "Bag()\nrepeat q:\n    lacks(x)\n\n1 <= q, x <= 3");
    if can_run("py") {
        folder.run("init a.py");
        assert!(folder.read("format.txt").contains("has(x)"));
        assert!(
            folder.run("check a.py --format few.txt --cases 5").stdout.contains("no call of has")
        );
    }
}

#[test]
fn a_replay_keeps_the_answer_of_a_pasted_example() {
    let folder = Folder::with("a.py", method("n)", "return n"));
    if can_run("py") {
        let report = folder.run("check a.py --json --case 'Input: n = 1\nOutput: 2'").json(1);
        let replay = report["counterexample"]["replay"].as_str().unwrap();
        assert_eq!(folder.run(&replay["gridcheck".len()..]).status, 1);
    }
}
