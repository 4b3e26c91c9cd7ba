//! Replays every file in `tests/regressions`.

use std::fs;

use gridcheck::assert_saved_cases;

use crate::support::panic_of;

#[test]
fn every_saved_case_has_its_saved_answer() {
    assert_saved_cases(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/regressions"));
}

#[test]
fn every_file_that_fails_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    assert!(panic_of(|| assert_saved_cases(&folder)).ends_with("holds no case"));
    fs::create_dir(folder.path().join("below")).unwrap();
    for (name, text) in [
        ("right.json", r#"{"clockHands": [[0, 2], [2, 2]], "answer": 2}"#),
        ("below/wrong.json", r#"{"clockHands": [[0, 2], [2, 2]], "answer": 6}"#),
        ("broken.json", r#"{"clockHands": [[0, 7]"#),
        ("empty.json", ""),
        (".hidden", "anything"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let report = panic_of(|| assert_saved_cases(&folder));
    for words in [
        "3 saved files failed",
        "wrong.json: its saved answer is 6, but the solvers agree on 2",
        "broken.json: line 1",
        "empty.json: it holds no case",
    ] {
        assert!(report.contains(words), "{report}");
    }
}
