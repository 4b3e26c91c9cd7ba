//! Cases as people paste them.

use std::io::{self, BufReader, Read};

use gridcheck::internal::*;

use crate::support::{for_each_puzzle, sample};

for_each_puzzle!(every_notation_round_trips);

const LOCK: &str = r#"{"key":[[0,0,0],[1,0,0],[0,1,1]],"lock":[[1,1,1],[1,1,0],[1,0,1]]}"#;
const KEY_LIST: &str = "[[0, 0, 0], [1, 0, 0], [0, 1, 1]]";
const LOCK_LIST: &str = "[[1, 1, 1], [1, 1, 0], [1, 0, 1]]";

/// `$K` and `$L` stand for the example's key and lock, and `$k` and `$l` for them in braces.
fn read(text: &str, puzzle: &str) -> Result<Vec<String>, String> {
    let braces = |list: &str| list.replace('[', "{").replace(']', "}");
    let text = text
        .replace("$K", KEY_LIST)
        .replace("$L", LOCK_LIST)
        .replace("$k", &braces(KEY_LIST))
        .replace("$l", &braces(LOCK_LIST));
    let chosen = PUZZLES.iter().copied().find(|spec| spec.name == puzzle);
    let records = Reader::new(text.as_bytes(), PUZZLES, chosen);
    records
        .map(|record| {
            record
                .map(|record| gridcheck::with_puzzle!(record.spec, P => to_json(&record.into_case::<P>(), None)))
                .map_err(|error| error.to_string())
        })
        .collect()
}

/// Forms that tell their puzzle by a name or by the answer.
const TELLING: &[&str] = &[
    r#"{"key": $K, "lock": $L}"#,
    "{\n  \"Answer\": true,\n  \"LOCK\": $L,\n  \"note\": {\"a\": [1.5, null, \"x\\\"]\"]},\n  \"Key\": $K\n}",
    "[{'key': $K, 'lock': $L, 'result': True},]",
    "{key: $K, lock: $L}",
    "{“key”: $K, “lock”: $L}",
    "key = $K\nlock = $L",
    "lock = $L\nkey = $K\nresult = true",
    "result = true\nkey =\n  $K\nlock =\n  $L",
    "key\tlock\tresult\n$K\t$L\ttrue",
    "lock\tkey\tresult\n$L\t$K\ttrue",
    "$K\t$L\ttrue",
    "key,lock,result\n\"$K\",\"$L\",\"TRUE\"",
    "| key | lock | result |\n|:---|---|---:|\n| $K | $L | true |",
    "```python\nkey = $K  # the key\nlock = $L\nprint(solution(key, lock))\n```",
    "assert solution($K, $L) == True",
    "solution(lock=$L, key=$K)",
    "const key = $K;\nconst lock = $L;\nconsole.log(solution(key, lock)); // true",
    "std::vector<vector<int>> key = $k;\nvector<vector<int>> lock$l;\ncout << solution(key, lock) << endl;",
    "int[][] key = $k; /* teeth */ int lock[3][3] = $l;",
    "key:\n000\n100\n011\nlock:\n1 1 1\n1 1 0\n1 0 1",
    "key=000/100/011 lock=111/110/101",
    "테스트 1\n입력값 〉\t$K, $L\n기댓값 〉\ttrue\n실행 결과 〉\t실행한 결괏값 false이(가) 기댓값 true와(과) 다릅니다.",
    "입출력 예\nkey\tlock\tresult\n$K\t$L\ttrue",
    "Example 1:\n\nkey = $K\nlock = $L",
    "\"key\",\"lock\",\"result\"\n\"$K\",\"$L\",\"true\"",
    "result,lock,key\ntrue,\"$L\",\"$K\"",
    "id,key,note,lock,result\n7,\"$K\",\"it's \"\"hard\"\",\nsee [1]\",111/110/101,\n,,,,",
    "key,lock,result\n$K,$L,true",
    "id;key;lock\n1;$K;$L",
    "result\tkey\tnote\tlock\ntrue\t$K\tfirst try\t$L",
    "lock, key = $L, $K",
    "key, lock, result = $K, $L, True",
    r#"{"puzzle":"lock","cases":7,"seconds":1e-3,"notes":[],"counterexample":{"case":{"key":$K,"lock":$L},"expected":true,"actual":false,"detail":""}}"#,
];

/// Forms that could be coins as well.
const BARE: &[&str] = &[
    "$K $L",
    "$K,\n$L,",
    "[$K, $L]",
    "solution($K, $L);",
    "answer = solution($K,\n  $L)",
    "System.out.println(new Solution().solution(new int[][]$k, new int[][] $l));",
    "{{0,0,0,},{1,0,0,},{0,1,1,},};\n$l;",
    "[[0 0 0]\n [1 0 0]\n [0 1 1]]\n$L",
    "000\n100\n011\n\n111\n110\n101",
    "0 0 0\n1 0 0\n0 1 1\n \n\n1,1,1\n1,1,0\n1\t0\t1",
    "000/100/011 111/110/101",
];

fn dressed(form: &str) -> [String; 5] {
    [
        form.to_owned(),
        format!("\u{feff}{}\r\n", form.replace('\n', "\r\n")),
        form.replace('\n', "\r"),
        form.replace(' ', "\u{a0}"),
        format!("\n\n{form} \n\n"),
    ]
}

#[test]
fn pasted_forms_equal_clean_json() {
    for text in TELLING.iter().flat_map(|form| dressed(form)) {
        assert_eq!(read(&text, ""), Ok(vec![LOCK.to_owned()]), "{text}");
    }
    for text in BARE.iter().flat_map(|form| dressed(form)) {
        assert!(
            read(&text, "").unwrap_err().ends_with("could be lock or coins: pass --puzzle"),
            "{text}"
        );
        assert_eq!(read(&text, "lock"), Ok(vec![LOCK.to_owned()]), "{text}");
    }
}

#[test]
fn each_form_may_be_repeated() {
    for form in TELLING.iter().chain(BARE) {
        assert_eq!(read(&[*form; 3].join("\n\n"), "lock"), Ok(vec![LOCK.to_owned(); 3]), "{form}");
    }
}

#[test]
fn shapes_and_answers_tell_the_puzzle() {
    let names = |text: &str| {
        read(text, "")
            .unwrap()
            .iter()
            .map(|json| json.split('"').nth(1).unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(names("$K\t$L\t-1\n$K\t$L\ttrue\n$K\t3"), ["beginning", "key", "clockHands"]);
    assert_eq!(names("[[0,1]] [[1,1]]\n[[1]] $L"), ["beginning", "key"]);
    assert_eq!(names("solution([[0]])\nsolution($K)"), ["clockHands"; 2]);
    assert_eq!(names("clock_hands = $K\nresult\n3"), ["clockHands"]);
    assert_eq!(names("0330\n3223\n0320\n0333"), ["clockHands"]);
}

#[test]
fn bad_input_names_its_line_and_cause() {
    let errors = [
        ("key = $K\nlock = [[1,1],\n[1,7]]", "line 3: lock has 7 at row 1, column 1"),
        ("key = [[0,0],\n[0]]\nlock = $L", "line 2: key is ragged at row 1"),
        ("key = $K\nlokc = $L", "line 2: unknown word `lokc`: did you mean `lock`?"),
        (
            r#"{"key": $K, "lokc": $L}"#,
            "line 1: this lock case is missing the grid `lock` (unknown word `lokc`",
        ),
        (r#"{"key": $K, "key": $K, "lock": $L}"#, "line 1: `key` is given twice"),
        ("key = $K\nkey = $K\nlock = $L", "line 1: this lock case is missing the grid `lock`"),
        ("key = $K\ntarget = $L", "line 2: a lock case has no grid named target"),
        ("{\"key\": $K,\n\"lock\": $L", "line 2: expected `}` to close the bracket of line 1"),
        (r#"[{"clockHands": [[0]]}"#, "line 1: this `[` is never closed"),
        ("clockHands = [[0]]]", "line 1: `]` closes nothing"),
        ("clockHands = [[0,,1],[0,1]]", "line 1: expected a value, but found `,`"),
        ("clockHands = [[01],[10]]", "line 1: expected a plain whole number, but found `01`"),
        ("clockHands = [[1.5]]", "line 1: expected a plain whole number, but found `1.5`"),
        ("clockHands = [[99999999999999999999]]", "line 1: expected a plain whole number"),
        ("clockHands = [[-1]]", "line 1: clockHands has -1 at row 0, column 0"),
        ("clockHands = [[true]]", "line 1: expected a number, but found the text `true`"),
        ("clockHands = [0, 1]", "line 1: expected a row of the grid"),
        ("clockHands =", "line 1: clockHands has no value"),
        (
            "key = $K\nlock = $L\nresult = 5",
            "line 3: the answer of a lock case is true or false, not 5",
        ),
        ("$K\t$L\tture", "line 1: unknown word `ture`: did you mean `true`?"),
        ("clockHands=0//2", "line 1: clockHands is ragged at row 1"),
        ("열쇠\n$K\n자물쇠\n$L", "line 1: unknown word `열쇠`"),
        ("old key = $K\nlock = $L", "line 1: unknown word `old`"),
        ("clockHands = $K\nresutl 3\nclockHands = $K", "line 2: unknown word `resutl`"),
        ("clockHands = $K\nmoves = 3\nclockHands = $K", "line 2: unknown word `moves`"),
        ("id,key,lock\n1,\"$K\",\"$L\"\n\n2,\"$K\",", "line 4: this lock case is missing the grid"),
        ("key, lock = $K", "line 1: lock has no value"),
        (r#"{"puzzle":"lock","counterexample":null}"#, "line 1: this report has no counterexample"),
        ("true", "line 1: an answer stands here without a case"),
        ("$K\n$L\n$K", "line 3: cannot tell which of these unnamed grids belong together"),
        ("((0, 1), (1, 0))", "line 1: expected a grid in [ ] or { }"),
        ("0 1;\n1 0;", "line 1: expected only digits in this row"),
        ("0 1\n1 O", "line 2: unknown word `O`"),
        ("\n\u{1b}[2J", "line 2: unexpected character '\\u{1b}'"),
        ("[[[[[[[[[0]]]]]]]]]", "line 1: brackets nest deeper than the limit of 8"),
    ];
    for (text, expected) in errors {
        let error = read(text, "").unwrap_err();
        assert!(error.starts_with(expected), "{text}\n{error}");
    }
    assert_eq!(
        read(LOCK, "coins").unwrap_err(),
        "line 1: this is a lock case, but the puzzle is coins"
    );
    assert!(
        [LOCK; 2].join("\n").parse::<gridcheck::lock::Case>().is_err_and(|error| error.line() == 2)
    );
}

#[test]
fn endless_input_is_refused_or_streamed() {
    for start in ["", "[[", "\"", "#", "0"] {
        let endless = BufReader::new(start.as_bytes().chain(io::repeat(b' ')));
        let error = Reader::new(endless, PUZZLES, None).next().unwrap().unwrap_err();
        assert_eq!(error.to_string(), "line 1: this case is longer than the limit of 1 MiB");
    }
    let long_array = format!("[{}", format!("{LOCK},").repeat(20_000));
    let endless = BufReader::new(long_array.as_bytes().chain(io::repeat(b' ')));
    assert_eq!(Reader::new(endless, PUZZLES, None).take_while(Result::is_ok).count(), 20_000);
}

fn every_notation_round_trips<P: Puzzle>() {
    for case in &Vec::<P>::from_iter(sample(200, Domain::Library)) {
        let each = |write: fn(&gridcheck::Grid) -> String, between: &str| {
            case.grids().iter().map(write).collect::<Vec<_>>().join(between)
        };
        let texts = [
            to_json(case, case.fast_answer()),
            to_pretty_json(case, case.fast_answer()),
            case.to_string(),
            each(|grid| format!("{:?}", grid.to_rows::<u8>()), "\t"),
            each(|grid| grid.to_string().replace('/', "\n"), "\n\n"),
        ];
        let expected = Ok(vec![to_json(case, None)]);
        texts.iter().for_each(|text| assert_eq!(read(text, P::SPEC.name), expected, "{text}"));
    }
}
