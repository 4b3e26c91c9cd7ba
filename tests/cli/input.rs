//! How case files reach the reader. The notations themselves are tested with the library.

use crate::support::{Folder, Run, command, run};

const CASE: &str = "# 예시\r\nclockHands = [[0,\u{a0}2], [2, 2]]\r\n";

#[test]
fn every_encoding_reads_alike_from_a_file_and_from_standard_input() {
    let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let marked = format!("\u{feff}{CASE}");
    let encodings = [
        CASE.as_bytes().to_vec(),
        marked.as_bytes().to_vec(),
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
        b"# \xbf\xb9\xbd\xc3\nclockHands = [[0, 2], [2, 2]]".to_vec(),
    ];
    for bytes in encodings {
        assert_eq!(
            Folder::with("case [1].txt", &bytes).run("solve 'case [1].txt' --json").json(0)["answer"],
            2
        );
        assert_eq!(Run::of(command("solve - --json").write_stdin(bytes)).json(0)["answer"], 2);
    }
}

#[test]
fn the_cases_before_a_bad_line_are_answered() {
    let run = Run::of(
        command("solve --json").write_stdin("{\"clockHands\":[[3]]}\n{\"clockHands\":[[4]]}\n"),
    );
    assert_eq!(run.json(2)["answer"], 1);
    assert!(run.stderr.starts_with("error: standard input, line 2: clockHands has 4"), "{run:?}");
}

#[test]
fn a_stated_answer_is_not_trusted() {
    let run = run("solve --json 'clockHands=02/22 answer=7'");
    assert_eq!(run.json(0)["answer"], 2);
    assert!(run.stderr.contains("gives its answer as 7, but it is 2"));
}

#[test]
fn what_is_no_case_is_refused() {
    Run::of(command("solve").write_stdin("\n\n")).assert_error(&["holds no case"]);
    Run::of(command("solve").write_stdin(vec![0; 100]))
        .assert_error(&["line 1", "unexpected character"]);
    run("solve src").assert_error(&["it is a folder"]);
    run("solve '00/00 11/11'").assert_error(&["lock or coins", "--puzzle"]);
}
