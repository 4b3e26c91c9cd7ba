//! The failures of a comparison, kept in files.
//!
//! An input cannot be read back from its `Debug` text, so a file holds the draws that make it. It
//! holds the text too, which shows when a changed generator makes something else of those draws.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use super::harness;
use crate::draws::{Case, Draw, Generator, Script, TapeSpace};
use crate::engine::Stopped;
use crate::report::save;

const FORMAT: u64 = 1;
/// An input whose text comes out the same this often has no hash table in it.
const RESPELLINGS: usize = 32;

/// `tests/failures/FILE/TEST` in the package, for the test that is running in a file of this path.
/// The later comparisons of a test get a number. `None` outside a test, where no name is at hand.
pub(super) fn default_folder(file: &str) -> Option<PathBuf> {
    thread_local!(static COMPARISONS: Cell<u32> = const { Cell::new(0) });
    let (package, test) = (harness::package()?, harness::test_name()?);
    let test = test.replace("::", ".").replace(|c: char| !c.is_alphanumeric() && c != '.', "_");
    let name = match COMPARISONS.replace(COMPARISONS.get() + 1) {
        0 => test,
        earlier => format!("{test}-{}", earlier + 1),
    };
    Some(package.join("tests/failures").join(Path::new(file).file_stem()?).join(name))
}

/// What a file holds.
pub(super) struct SavedTape {
    /// The input's `Debug` text.
    pub input: String,
    /// Numbers with spaces between them.
    draws: String,
}

impl SavedTape {
    pub fn of<G: Generator>(space: &TapeSpace<G>, case: &Case<G::Input>) -> Self {
        let replayed = || space.play(case.script.clone()).ok().flatten().map(|again| again.tape());
        let tape = case.made.tape.clone().or_else(replayed).unwrap_or_default();
        let draws = Vec::from_iter(tape.iter().map(|draw| draw.value.to_string())).join(" ");
        Self { input: space.generator.identify(&case.made.input), draws }
    }

    pub fn stem(&self) -> String {
        save::digest(&self.draws)
    }

    pub fn to_text(&self) -> String {
        jzon::object! { format: FORMAT, input: &*self.input, draws: &*self.draws }.pretty(2) + "\n"
    }
}

pub(super) fn save(saved_tape: &SavedTape, folder: &Path) -> Result<PathBuf, Stopped> {
    for path in files(folder)? {
        if read(&path)?.draws == saved_tape.draws {
            return Ok(path);
        }
    }
    save::as_new(folder, &saved_tape.stem(), "json", &saved_tape.to_text())
}

/// Every case in the folder. One that the generator no longer makes is an error.
pub(super) fn load<G: Generator>(
    space: &TapeSpace<G>,
    folder: &Path,
) -> Result<Vec<Case<G::Input>>, Stopped> {
    let open = |path: &PathBuf| {
        let SavedTape { input: saved, draws } = read(path)?;
        let draw =
            |text: &str| text.parse().map(|value| Draw { site: 0, low: value, high: value, value });
        let draws = draws.split_whitespace().map(draw).collect::<Result<Vec<Draw>, _>>();
        let script = Script::InOrder(draws.map_err(|error| unreadable(path, error))?.into());
        let spell = || -> Result<_, Stopped> {
            let case = space.play(script.clone())?;
            Ok((case.as_ref().map(|case| space.generator.identify(&case.made.input)), case))
        };
        // A hash table's order differs each time, and the failure may need the one that was saved.
        let exact = (0..RESPELLINGS)
            .map(|_| spell())
            .find(|it| it.as_ref().is_ok_and(|(text, _)| text.as_ref() == Some(&saved)));
        let (text, case) = exact.unwrap_or_else(spell)?;
        let varies = || (0..RESPELLINGS).any(|_| spell().is_ok_and(|(again, _)| again != text));
        let is_same = |text: &String| *text == saved || sorted(text) == sorted(&saved) && varies();
        case.filter(|_| text.as_ref().is_some_and(is_same)).ok_or_else(|| {
            Stopped(format!(
                "the saved failure {} no longer means the same input. It was\n  {saved}\nand the \
                 generator now makes\n  {}\nof its draws. Keep the input as a plain test, and delete the file.",
                path.display(),
                text.as_deref().unwrap_or("nothing")
            ))
        })
    };
    files(folder)?.iter().map(open).collect()
}

fn files(folder: &Path) -> Result<Vec<PathBuf>, Stopped> {
    if folder.exists() { save::files_in(folder) } else { Ok(Vec::new()) }
}

fn read(path: &Path) -> Result<SavedTape, Stopped> {
    let text = crate::api::read_text(path).map_err(|error| unreadable(path, error))?;
    let file = jzon::parse(&text).map_err(|error| unreadable(path, error))?;
    match (file["format"].as_u64(), file["input"].as_str(), file["draws"].as_str()) {
        (Some(FORMAT), Some(input), Some(draws)) => {
            Ok(SavedTape { input: input.to_owned(), draws: draws.to_owned() })
        }
        (Some(later @ 2..), ..) => {
            Err(unreadable(path, format!("its format {later} needs a later gridcheck")))
        }
        _ => Err(unreadable(path, "it lacks `format`, `input` or `draws`")),
    }
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Stopped {
    Stopped(format!("cannot read the saved failure {}: {cause}", path.display()))
}

/// What stays of a text when a hash table in it lists its entries in another order.
fn sorted(text: &str) -> Vec<char> {
    let mut letters = Vec::from_iter(text.chars());
    letters.sort_unstable();
    letters
}
