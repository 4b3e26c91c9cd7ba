//! Replays every file in `tests/regressions`.

use std::fs;
use std::path::Path;

use gridcheck::internal::*;

struct Replay(Record);

impl Task for Replay {
    type Output = Outcome;

    fn run<P: Puzzle>(self) -> Outcome {
        let reply = self.0.answer.map(|answer| Reply { answer: Ok(answer), strict: true });
        compare(&self.0.into_case::<P>(), &P::solvers().collect::<Vec<_>>(), Effort::FULL, reply)
    }
}

fn replay_folder(folder: &Path) -> usize {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    visible
        .map(|entry| entry.path())
        .map(|path| if path.is_dir() { replay_folder(&path) } else { replay_file(&path) })
        .sum()
}

fn replay_file(path: &Path) -> usize {
    let (name, text) = (path.display(), fs::read(path).unwrap());
    let mut count = 0;
    for record in Reader::new(text.as_slice(), PUZZLES, None) {
        let record = record.unwrap_or_else(|error| panic!("{name}: {error}"));
        let outcome = dispatch(record.spec, Replay(record));
        assert!(
            matches!(outcome, Outcome::Agreed { .. }),
            "the solvers and the saved answer do not all agree: {outcome:?}\nLook at it with: cargo run -- solve {name}"
        );
        count += 1;
    }
    assert!(count > 0, "{name} holds no case");
    count
}

#[test]
fn every_saved_case_has_its_saved_answer() {
    assert!(replay_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/regressions")) > 0);
}

#[test]
#[should_panic(expected = "do not all agree")]
fn a_wrong_saved_answer_fails() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("new.json"), r#"{"clockHands": [[0, 2], [2, 2]], "answer": 6}"#)
        .unwrap();
    replay_folder(folder.path());
}
