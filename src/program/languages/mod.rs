//! The one list of languages. One with a driver has a folder, and any other is a row of a table.

mod build;
mod cpp;
mod csharp;
mod go;
mod java;
mod javascript;
mod kotlin;
mod python;
mod rows;
mod ruby;

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Context, Result};
pub(super) use build::Build;
use nix::sys::signal::Signal;
pub use rows::Row;
use serde_json::Value;

const LANGUAGES: &[&Language] = &[
    &python::LANGUAGE,
    &cpp::CPP,
    &cpp::C,
    &java::LANGUAGE,
    &javascript::LANGUAGE,
    &kotlin::LANGUAGE,
    &go::LANGUAGE,
    &csharp::LANGUAGE,
    &ruby::LANGUAGE,
    &rows::RUST,
];

/// How a file is to be run.
#[derive(Clone, Copy)]
pub enum Call<'a> {
    /// Its function of this name, on arguments that are shaped like the sample.
    Function { name: &'a str, sample: &'a [Value] },
    /// As a whole, on standard input.
    Program,
    /// As a whole, with a seed as its one argument.
    Seeded,
    /// A Python file, by this driver in place of the usual one.
    Through { driver: &'a str },
}

impl<'a> Call<'a> {
    fn sample(self) -> Option<&'a [Value]> {
        if let Self::Function { sample, .. } = self { Some(sample) } else { None }
    }
}

#[derive(Clone, Copy)]
pub struct Language {
    pub(super) extensions: &'static [&'static str],
    /// The name of our copy of the file. Paths that users choose never reach a tool.
    pub(super) copy: &'static str,
    /// Memory that the runtime needs for itself, on top of the solution's limit.
    pub(super) overhead_mb: u64,
    pub(super) has_functions: bool,
    /// Whether a driver runs its programs too, in place of a new process for each case.
    pub(super) is_driven: bool,
    /// Whether arguments are sent as JSON, and not as words.
    pub(super) takes_json: bool,
    /// Whether it is C or C++: the sanitizers can check it, and it converts what it returns.
    pub is_native: bool,
    /// What makes it say where it is, and end.
    pub(super) stop_signal: Signal,
    /// Words of an error that an older runtime gives, and the version that would not.
    pub later_features: &'static [(&'static str, [u32; 2])],
    /// How to compile and run it, if that is all that it takes.
    row: Option<&'static Row>,
    /// What to install for that row.
    package: &'static str,
    /// Returns the command that starts it.
    pub(super) build: fn(&mut Build) -> Result<Vec<OsString>>,
}

impl Language {
    const DRIVEN: Self = Self {
        extensions: &[],
        copy: "",
        overhead_mb: 0,
        has_functions: true,
        is_driven: true,
        takes_json: true,
        is_native: false,
        stop_signal: Signal::SIGTERM,
        later_features: &[],
        row: None,
        package: "",
        build: rows::build,
    };
}

fn words<const N: usize>(words: [&str; N]) -> Vec<OsString> {
    words.into_iter().map(OsString::from).collect()
}

/// A program's name without its folder.
fn stem(program: &OsStr) -> String {
    Path::new(program).file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The user's own rows come first.
pub(super) fn for_path(path: &Path, rows: &[Row]) -> Result<&'static Language> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let own = rows
        .iter()
        .find(|row| row.extension.trim_start_matches('.').eq_ignore_ascii_case(&extension));
    let known = || {
        LANGUAGES.iter().copied().find(|language| language.extensions.contains(&extension.as_str()))
    };
    own.map(|row| row.as_language(&extension)).or_else(known).with_context(|| {
        let known =
            Vec::from_iter(LANGUAGES.iter().flat_map(|language| language.extensions).copied());
        tr!(
            "its extension is none of .{}; for another language, use --language or --command",
            known.join(", .")
        )
    })
}
