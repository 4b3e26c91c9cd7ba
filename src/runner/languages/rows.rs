//! Languages that need only "compile like this, run like that".

use std::ffi::OsString;

use anyhow::{Result, ensure};

use super::{Build, Commands, Language};
use crate::runner::split;
use crate::runner::toolchain::Tool;

/// In a command, `{source}` is the file and `{program}` is where the compiler should put its result.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    /// Empty if there is nothing to compile.
    pub compile: &'a str,
    pub run: &'a str,
}

impl Language {
    /// Its files are programs that read standard input.
    pub(super) const fn row(
        extensions: &'static [&'static str],
        compile: &'static str,
        run: &'static str,
    ) -> Self {
        Self { extensions, has_functions: false, row: Row { compile, run }, ..Self::USUAL }
    }

    /// A row from the command line, which may as well live as long as the process.
    pub fn of_user(extension: &str, compile: &str, run: &str) -> Self {
        let kept = |text: &str| &*text.to_owned().leak();
        let extension = kept(&extension.trim_start_matches('.').to_lowercase());
        Self::row(vec![extension].leak(), kept(compile), kept(run))
    }
}

impl Row<'_> {
    /// `package` is what to install, if that is not the tool's own name.
    pub fn build(self, build: &mut Build, package: Option<&str>) -> Result<Commands> {
        let compiler = command(build, self.compile, package)?;
        if let Some((tool, arguments)) = compiler.split_at_checked(1) {
            build.name_toolchain(tool);
            build.compile_once(&[self.compile.into()], |build| build.run(tool, arguments))?;
        }
        let plain = command(build, self.run, package)?;
        ensure!(!plain.is_empty(), tr!("the row has no command to run"));
        Ok(Commands { plain, ..Commands::default() })
    }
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
