//! Languages that need only "compile like this, run like that".

use std::borrow::Cow;
use std::ffi::OsString;

use anyhow::{Context, Result};

use super::{Build, Language};
use crate::program::split;
use crate::program::toolchain::{Tool, compile};

/// In a command, `{source}` is the file and `{program}` is where the compiler should put its result.
#[derive(Clone, Debug)]
pub struct Row {
    pub extension: Cow<'static, str>,
    /// Empty if there is nothing to compile.
    pub compile: Cow<'static, str>,
    pub run: Cow<'static, str>,
}

impl Row {
    /// Rows come from the command line, so they may as well live as long as the process.
    pub(super) fn as_language(&self, extension: &str) -> &'static Language {
        let copy: &str = format!("__solution__.{extension}").leak();
        let extensions = vec![&copy["__solution__.".len()..]].leak();
        Box::leak(Box::new(Language {
            extensions,
            copy,
            row: Some(Box::leak(self.clone().into())),
            ..ROW
        }))
    }
}

pub(super) const ROW: Language =
    Language { overhead_mb: 64, has_functions: false, is_driven: false, ..Language::DRIVEN };

pub(super) const RUST: Language = Language {
    extensions: &["rs"],
    copy: "__solution__.rs",
    row: Some(&Row {
        extension: Cow::Borrowed("rs"),
        compile: Cow::Borrowed(
            "rustc --edition 2021 -O -A warnings --crate-name solution {source} -o {program}",
        ),
        run: Cow::Borrowed("{program}"),
    }),
    package: "Rust (rustup)",
    ..ROW
};

pub(super) fn build(build: &mut Build) -> Result<Vec<OsString>> {
    let (language, program) = (build.source.language, build.folder.join("built/program"));
    let row = language.row.with_context(|| tr!("the language has no row"))?;
    let command = |build: &mut Build, template: &str| -> Result<Vec<OsString>> {
        let filled =
            |word: OsString| match word.to_string_lossy().replace("{source}", language.copy) {
                word if word == "{program}" => program.clone().into(),
                word => word.replace("{program}", "built/program").into(),
            };
        let mut words: Vec<OsString> = split(template)?.into_iter().map(filled).collect();
        if let Some(name) = words
            .first()
            .filter(|first| **first != program)
            .map(|first| first.to_string_lossy().into_owned())
        {
            words.splice(
                ..1,
                build.find(&Tool {
                    names: &[&name],
                    package: if language.package.is_empty() { &name } else { language.package },
                    ..Tool::PLAIN
                })?,
            );
        }
        Ok(words)
    };
    let compiler = command(build, &row.compile)?;
    if let Some((tool, arguments)) = compiler.split_at_checked(1) {
        build.name_toolchain(tool);
        build.compile_once(&[row.compile.as_ref().into()], |build| {
            let compiled = compile(tool, arguments, build.folder)?;
            compiled.map(|_| Vec::new()).map_err(|message| build.compile_error(tool, &message))
        })?;
    }
    Some(command(build, &row.run)?)
        .filter(|words| !words.is_empty())
        .with_context(|| tr!("the row has no command to run"))
}
