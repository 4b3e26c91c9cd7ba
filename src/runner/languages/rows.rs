//! Languages that need only "compile like this, run like that".

use std::ffi::OsString;

use anyhow::{Result, ensure};

use super::{Build, Commands, Language};
use crate::runner::split;
use crate::runner::toolchain::{Tool, compile};

/// In a command, `{source}` is the file and `{program}` is where the compiler should put its result.
#[derive(Clone, Debug)]
pub struct LanguageRow {
    pub extension: String,
    /// Empty if there is nothing to compile.
    pub compile: String,
    pub run: String,
}

impl LanguageRow {
    /// Rows come from the command line, so they may as well live as long as the process.
    pub(super) fn as_language(&self, extension: &str) -> &'static Language {
        let extensions = vec![&*extension.to_owned().leak()].leak();
        Box::leak(Box::new(Language {
            extensions,
            row: Some(Box::leak(self.clone().into())),
            ..ROW
        }))
    }
}

pub(super) const ROW: Language = Language { has_functions: false, ..Language::USUAL };

pub(super) fn build(build: &mut Build) -> Result<Commands> {
    let row = build.source.language.row.expect("every other language has a build of its own");
    build_row(build, row, None)
}

pub(super) fn build_row(
    build: &mut Build,
    row: &LanguageRow,
    package: Option<&str>,
) -> Result<Commands> {
    let compiler = command(build, &row.compile, package)?;
    if let Some((tool, arguments)) = compiler.split_at_checked(1) {
        build.name_toolchain(tool);
        build.compile_once(&[row.compile.as_str().into()], |build| {
            let compiled = compile(tool, arguments, build.folder)?;
            compiled.map(|_| Vec::new()).map_err(|message| build.compile_error(tool, &message))
        })?;
    }
    let plain = command(build, &row.run, package)?;
    ensure!(!plain.is_empty(), tr!("the row has no command to run"));
    Ok(Commands { plain, ..Commands::default() })
}

/// The words of a template, filled in, with its tool found.
fn command(build: &mut Build, template: &str, package: Option<&str>) -> Result<Vec<OsString>> {
    let copy = &build.source.copy;
    let program = build.folder.join("built/program");
    let filled = |word: OsString| match word.to_string_lossy().replace("{source}", copy) {
        word if word == "{program}" => program.clone().into(),
        word => word.replace("{program}", "built/program").into(),
    };
    let mut words: Vec<OsString> = split(template)?.into_iter().map(filled).collect();
    if let Some(first) = words.first().filter(|first| **first != program) {
        let name = first.to_string_lossy().into_owned();
        let tool = Tool { names: &[&name], package: package.unwrap_or(&name), ..Tool::PLAIN };
        words.splice(..1, build.find(&tool)?);
    }
    Ok(words)
}
