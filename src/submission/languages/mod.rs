//! The one list of languages. Each has a module that builds its driver around a solution.

mod cpp;
mod java;
mod javascript;
mod python;

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::Source;
use super::source::renamed;
use crate::puzzles::kit::Spec;

const LANGUAGES: &[&Language] =
    &[&python::LANGUAGE, &cpp::LANGUAGE, &java::LANGUAGE, &javascript::LANGUAGE];

pub(super) struct Language {
    extensions: &'static [&'static str],
    /// The name of our copy of the solution. Paths that users choose never reach a tool.
    pub copy: &'static str,
    /// Memory that the runtime needs for itself, on top of the solution's limit.
    pub overhead_mb: u64,
    /// Returns the command that starts the driver. The number of grids and the memory limit in MB
    /// are appended to it.
    pub build: fn(&Build) -> Result<Vec<OsString>>,
}

/// What a language gets to build with.
pub(super) struct Build<'a> {
    pub source: &'a Source,
    pub spec: &'static Spec,
    /// Empty and temporary. The driver runs in it.
    pub folder: &'a Path,
    pub memory_mb: u64,
}

impl Build<'_> {
    fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.folder.join(name);
        let written = std::fs::create_dir_all(path.parent().unwrap_or(self.folder))
            .and_then(|()| std::fs::write(&path, text));
        written.with_context(|| format!("cannot write {}", path.display()))
    }

    fn compile_error(&self, message: &str) -> anyhow::Error {
        let Source { name, language, .. } = self.source;
        anyhow!("{name} does not compile:\n{}", renamed(message, language.copy, name))
    }
}

fn words<const N: usize>(words: [&str; N]) -> Vec<OsString> {
    words.into_iter().map(OsString::from).collect()
}

pub(super) fn for_path(path: &Path) -> Result<&'static Language> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    LANGUAGES
        .iter()
        .copied()
        .find(|language| language.extensions.contains(&extension.as_str()))
        .with_context(|| {
            let known: Vec<&str> =
                LANGUAGES.iter().flat_map(|language| language.extensions).copied().collect();
            format!(
                "its extension is none of .{}; for another language, use --command",
                known.join(", .")
            )
        })
}
