//! Failures are saved, and run first from then on.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use gridcheck::{Comparison, Draws, compare};

use crate::support::panic_of;

/// Wrong on lists that hold `rare`. The generator adds `offset` to what it draws.
fn comparison(rare: u32, offset: u32, folder: &Path) -> Comparison<'static, Vec<u32>, bool> {
    compare(|_| false, move |list: &Vec<u32>| list.contains(&rare))
        .inputs(move |d: &mut Draws| d.vec(0..=100, |d| d.int(0..=1000) + offset))
        .saved_in(folder)
}

fn files(folder: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_failure_is_saved_once_and_replayed_before_any_other_case() {
    let folder = tempfile::tempdir().unwrap();
    let found = comparison(777, 0, folder.path()).cases(100_000).run().unwrap_err();
    let [file] = &files(folder.path())[..] else { panic!("one file") };
    assert!(found.to_string().ends_with(&file.display().to_string()), "{found}");
    assert_eq!(
        std::fs::read_to_string(file).unwrap(),
        "{\n  \"format\": 1,\n  \"input\": \"[777]\",\n  \"draws\": \"1 777\"\n}\n"
    );
    let again = comparison(777, 0, folder.path()).cases(1).seed(5).run().unwrap_err();
    assert!(again.to_string().starts_with("wrong-answer after 1 case\n"), "{again}");
    assert_eq!([found, again].map(|it| it.to_string().contains("a saved failure")), [false, true]);
    assert_eq!(files(folder.path()).len(), 1);
    assert_eq!(comparison(5_000, 0, folder.path()).cases(10).run().unwrap(), 11);
}

#[test]
fn a_saved_failure_that_means_something_else_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    comparison(7, 0, folder.path()).run().unwrap_err();
    let error = panic_of(|| comparison(5_000, 1, folder.path()).run());
    assert!(
        error.contains("no longer means the same input. It was\n  [7]\n") && error.contains("[8]"),
        "{error}"
    );
}

#[test]
fn a_file_that_cannot_be_used_is_an_error_that_names_the_cause() {
    for (text, cause) in [
        (r#"{"format": 2, "input": "[]", "draws": "0"}"#, "format 2 needs a later gridcheck"),
        (r#"{"format": 1, "input": "[]", "draws": "x"}"#, "invalid digit"),
        (r#"{"format": 1}"#, "lacks"),
        ("<<<<<<< HEAD", "< at (1:1)"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.json"), text).unwrap();
        let error = panic_of(|| comparison(5_000, 0, folder.path()).run());
        assert!(error.contains("a.json") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_as_windows_saves_it_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let text = "\u{feff}{\r\n\"format\": 1,\r\n\"input\": \"[777]\",\r\n\"draws\": \"1 777\"}";
    std::fs::write(folder.path().join("a.json"), text).unwrap();
    assert_eq!(comparison(777, 0, folder.path()).cases(1).run().unwrap_err().case(), &[777]);
}

#[test]
fn the_order_of_a_hash_table_is_no_change_of_meaning() {
    let folder = tempfile::tempdir().unwrap();
    let sets = |limit: usize| {
        compare(|_| true, move |set: &HashSet<u32>| set.len() < limit)
            .inputs(|d| HashSet::from_iter(d.vec(0..=20, |d| d.int(0..=99))))
            .saved_in(folder.path())
    };
    sets(6).run().unwrap_err();
    sets(100).assert();
}

#[test]
fn a_test_saves_under_its_own_name_by_default() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/failures/saving");
    let seen = Mutex::new(Vec::new());
    let run = || {
        let candidate = |&x: &u32| (seen.lock().unwrap().push(x), x < 900).1;
        compare(|_| true, candidate).inputs(|d| d.int(0..=1000)).run().is_err()
    };
    for _ in 0..2 {
        seen.lock().unwrap().clear();
        let test = std::thread::Builder::new().name("some::test".to_owned());
        assert!(std::thread::scope(|scope| test.spawn_scoped(scope, run).unwrap().join().unwrap()));
    }
    let saved = files(&folder.join("some.test")).len();
    std::fs::remove_dir_all(&folder).unwrap();
    let _ = std::fs::remove_dir(folder.parent().unwrap());
    assert_eq!((saved, seen.into_inner().unwrap()[0]), (1, 900));
}
