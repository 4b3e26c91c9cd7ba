//! The one list of languages. One with a driver has a folder, and any other is a row of a table.
//!
//! A [`Language`] is given a [`Build`], writes its driver beside the source, compiles both, and
//! tells which functions the file has, if one is to be called. It returns the commands that run a case plainly and through the driver.

mod brackets;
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
mod rust;

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Context, Result};
pub(super) use build::Build;
use nix::sys::signal::Signal;
use rows::Row;

use super::Wish;
use super::values::Passing;

/// A language that needs no driver is just a [`Language::row`] here.
const LANGUAGES: &[Language] = &[
    python::LANGUAGE,
    cpp::CPP,
    cpp::C,
    java::LANGUAGE,
    javascript::LANGUAGE,
    kotlin::LANGUAGE,
    go::LANGUAGE,
    csharp::LANGUAGE,
    ruby::LANGUAGE,
    rust::LANGUAGE,
];

pub(super) const MAIN: &str = r"\b[Mm]ain\s*\(";
/// The comments and the long strings of Python and Ruby.
const HASH_COMMENTS: &str = r#"#.*|"{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}"#;
/// How the languages that have a `main` read standard input.
const READING: &str = r"\b(?:[Ss]tdin|STDIN|cin|f?scanf|getchar|f?gets|[Rr]ead[Ll]ine|readln|Scanf?|Console\.(?:Read|In|Open))|System\.`?in|read\(0";

/// How a file is to be run.
#[derive(Clone, Copy)]
pub enum Call<'a> {
    Function(Wish<'a>),
    /// As a whole, on standard input.
    Program,
    /// The same for a helper, whose file names are never taken for leftovers.
    Helper,
    /// A Python file, by this driver in place of the usual one.
    Through {
        driver: &'a str,
    },
}

impl<'a> Call<'a> {
    pub(super) fn wish(self) -> Option<Wish<'a>> {
        if let Self::Function(wish) = self { Some(wish) } else { None }
    }
}

/// The ways to start what has been built.
#[derive(Default)]
pub(super) struct Commands {
    /// As a judge would. For a function, a harness that takes one case.
    pub plain: Vec<OsString>,
    /// A process that takes many cases. A function always has one.
    pub driver: Option<Vec<OsString>>,
    /// `plain` on the runtime's own stack, if that is a small one.
    pub shallow: Option<Vec<OsString>>,
    pub variables: Vec<(&'static str, OsString)>,
}

#[derive(Clone, Copy)]
pub struct Language {
    pub(super) extensions: &'static [&'static str],
    /// Names our copy of a file, given its code and the usual extension.
    pub(super) copy: fn(&str, &str) -> String,
    /// Memory that the runtime needs for itself, on top of the solution's limit.
    pub(super) overhead_mb: u64,
    pub has_functions: bool,
    pub(super) passing: Passing,
    /// Regular expressions that all match in a program that reads its input, and seldom in a file
    /// that is only called.
    pub(super) signs_of_reading: &'static [&'static str],
    /// Whether it is C or C++: the sanitizers can check it, and it converts what it returns.
    pub is_native: bool,
    /// What makes it say where it is, and end.
    pub(super) stop_signal: Signal,
    /// A regular expression for its comments, and for its strings that may have several lines.
    pub(super) comments: &'static str,
    /// How to compile and run it, unless it has a `build` of its own.
    row: Row<'static>,
    pub(super) build: fn(&mut Build) -> Result<Commands>,
}

impl Language {
    const USUAL: Self = Self {
        extensions: &[],
        copy: |_, extension| format!("__solution__.{extension}"),
        overhead_mb: 64,
        has_functions: true,
        passing: Passing::Words,
        signs_of_reading: &[MAIN, READING],
        is_native: false,
        stop_signal: Signal::SIGTERM,
        comments: r"//.*|/\*[\s\S]*?\*/|`[^`]*`",
        row: Row { compile: "", run: "" },
        build: |build| build.source.language.row.build(build, None),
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
pub(super) fn for_path(path: &Path, rows: &[Language]) -> Result<Language> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let found = rows.iter().chain(LANGUAGES).find(|it| it.extensions.contains(&extension.as_str()));
    found.copied().with_context(|| {
        let known =
            Vec::from_iter(LANGUAGES.iter().flat_map(|language| language.extensions).copied());
        tr!(
            "its extension is none of .{}; for another language, use --language or --command",
            known.join(", .")
        )
    })
}
