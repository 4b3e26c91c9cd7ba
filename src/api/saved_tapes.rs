//! The failures of a comparison, kept in files.
//!
//! An input cannot be read back from its `Debug` text, so a file holds the draws that make it. It
//! holds the text too, which shows when a changed generator makes something else of those draws.

use std::cell::Cell;
use std::hash::Hasher;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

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
    let package = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR")?);
    let thread = std::thread::current();
    let test = thread.name().filter(|&name| name != "main")?;
    let test = test.replace("::", ".").replace(|c: char| !c.is_alphanumeric() && c != '.', "_");
    let name = match COMPARISONS.replace(COMPARISONS.get() + 1) {
        0 => test,
        earlier => format!("{test}-{}", earlier + 1),
    };
    Some(package.join("tests/failures").join(Path::new(file).file_stem()?).join(name))
}

pub(super) fn save<G: Generator>(
    space: &TapeSpace<G>,
    case: &Case<G::Input>,
    folder: &Path,
) -> Result<PathBuf, Stopped> {
    let draws = Vec::from_iter(case.tape().iter().map(|draw| draw.value.to_string())).join(" ");
    for path in files(folder)? {
        if read(&path)?.1 == draws {
            return Ok(path);
        }
    }
    let [input, quoted] =
        [&space.generator.identify(&case.made.input), &draws].map(|text| json!(text));
    let text =
        format!("{{\n  \"format\": {FORMAT},\n  \"input\": {input},\n  \"draws\": {quoted}\n}}\n");
    let mut hasher = std::hash::DefaultHasher::new();
    hasher.write(draws.as_bytes());
    save::as_new(folder, &format!("{:08x}", hasher.finish() as u32), "json", &text)
}

/// Every case in the folder. One that the generator no longer makes is an error.
pub(super) fn load<G: Generator>(
    space: &TapeSpace<G>,
    folder: &Path,
) -> Result<Vec<Case<G::Input>>, Stopped> {
    let open = |path: &PathBuf| {
        let (saved, draws) = read(path)?;
        let draw =
            |text: &str| text.parse().map(|value| Draw { site: 0, low: value, high: value, value });
        let draws = draws.split_whitespace().map(draw).collect::<Result<Vec<Draw>, _>>();
        let script = Script::InOrder(draws.map_err(|error| unreadable(path, error))?.into());
        let spell = || -> Result<_, Stopped> {
            let case = space.play(script.clone())?;
            Ok((case.as_ref().map(|case| space.generator.identify(&case.made.input)), case))
        };
        let (text, case) = spell()?;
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

/// A file's input and draws.
fn read(path: &Path) -> Result<(String, String), Stopped> {
    let text = crate::text::read(path).map_err(|error| unreadable(path, error))?;
    let file: Value = text.parse().map_err(|error| unreadable(path, error))?;
    match (file["format"].as_u64(), file["input"].as_str(), file["draws"].as_str()) {
        (Some(FORMAT), Some(input), Some(draws)) => Ok((input.to_owned(), draws.to_owned())),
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
fn sorted(text: &str) -> Vec<&str> {
    let mut pieces = Vec::from_iter(text.split(['{', '}', ',']).map(str::trim));
    pieces.sort_unstable();
    pieces
}
