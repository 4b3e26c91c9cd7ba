//! Writes counterexamples and pictures to files.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::notation::to_pretty_json;
use crate::puzzle::{Answer, Puzzle, fingerprint};

/// Saves a case under a name of its own. No file is overwritten, and none is written twice.
pub fn case<P: Puzzle>(folder: &Path, case: &P, answer: Option<Answer>) -> Result<PathBuf> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let text = to_pretty_json(case, answer);
    let stem = format!("{}-{:08x}", P::SPEC.name, fingerprint(case) as u32);
    let mut path = folder.join(format!("{stem}.json"));
    for copy in 2_u32.. {
        match File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
            Ok(()) => break,
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                return Err(error).with_context(|| format!("cannot write {}", path.display()));
            }
            Err(_) if fs::read(&path).is_ok_and(|saved| saved == text.as_bytes()) => break,
            Err(_) => path = folder.join(format!("{stem}-{copy}.json")),
        }
    }
    Ok(path)
}

/// Replaces an earlier picture, but no other file: a slip of the hand could name the solution.
pub fn svg(path: &Path, picture: &str) -> Result<()> {
    let is_picture =
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    let is_precious =
        !is_picture && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    anyhow::ensure!(
        !is_precious,
        "{} exists and is not an .svg file, so it was left alone",
        path.display()
    );
    fs::write(path, picture).with_context(|| format!("cannot write {}", path.display()))
}
