//! What a language builds with.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::Call;
use crate::program::cache::Entry;
use crate::program::toolchain::{Tool, version_of};
use crate::program::{Allowance, Purpose, Source};

pub(in crate::program) struct Build<'a> {
    pub source: &'a Source,
    pub call: Call<'a>,
    /// Temporary. The program runs in it, and what is compiled goes into its folder `built`.
    pub folder: &'a Path,
    pub allowance: Allowance,
    pub purpose: Purpose,
    /// Records of what the user should know.
    pub remarks: String,
    /// The tools that were found, with whether each is too slow to ask for its version.
    tools: Vec<(Vec<OsString>, bool)>,
    /// Of every file that was written.
    hasher: blake3::Hasher,
}

impl<'a> Build<'a> {
    /// The folder starts with a copy of the source.
    pub fn new(
        source: &'a Source,
        call: Call<'a>,
        folder: &'a Path,
        allowance: Allowance,
        purpose: Purpose,
    ) -> Result<Self> {
        let (remarks, tools, hasher) = (String::new(), Vec::new(), blake3::Hasher::new());
        let mut build = Self { source, call, folder, allowance, purpose, remarks, tools, hasher };
        build.write(source.language.copy, &source.text)?;
        Ok(build)
    }

    pub(super) fn write(&mut self, name: &str, text: &str) -> Result<()> {
        self.hasher.update(format!("{name} {}\n{text}", text.len()).as_bytes());
        let path = self.folder.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(self.folder))
            .and_then(|()| fs::write(&path, text));
        written.with_context(|| tr!("cannot write {}", path.display()))
    }

    pub(super) fn find(&mut self, tool: &Tool) -> Result<Vec<OsString>> {
        let words = tool.find(self.source.folder())?;
        self.tools.push((words.clone(), tool.starts_slowly));
        Ok(words)
    }

    /// Fills the folder `built`, from the cache if the same files have met the same tools and flags
    /// before, and otherwise by `compile`, which returns records of remarks.
    pub(super) fn compile_once(
        &mut self,
        flags: &[OsString],
        compile: impl FnOnce(&Self) -> Result<Vec<String>>,
    ) -> Result<()> {
        let identity = |(words, starts_slowly): &(Vec<OsString>, bool)| {
            let file = fs::metadata(&words[0]).ok().map(|file| (file.len(), file.modified().ok()));
            (words.clone(), file, (!starts_slowly).then(|| version_of(words, self.folder)))
        };
        // Includes are looked for beside the file, so another folder may give another program.
        let beside = self.source.text.contains("include \"").then(|| self.source.folder());
        let searched = ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"].map(std::env::var_os);
        let how = (
            env!("CARGO_PKG_VERSION"),
            self.purpose == Purpose::Sanitized,
            self.call.sample().is_some(),
            flags,
            beside,
            searched,
        );
        let tools = Vec::from_iter(self.tools.iter().map(identity));
        let entry =
            Entry::new(self.hasher.update(format!("{how:?}{tools:?}").as_bytes()).finalize());

        let built = self.folder.join("built");
        if entry.as_ref().is_none_or(|entry| entry.restore(&built).is_err()) {
            let _ = fs::remove_dir_all(&built);
            fs::create_dir(&built)?;
            fs::write(
                built.join("remarks"),
                String::from_iter(compile(self)?.into_iter().map(|line| line + "\n")),
            )?;
            let _ = entry.map(|entry| entry.store(&built));
        }
        self.remarks += &fs::read_to_string(built.join("remarks"))?;
        Ok(())
    }

    /// For a language whose programs have no driver to say what runs them.
    pub(super) fn name_toolchain(&mut self, compiler: &[OsString]) {
        self.remarks += &format!("version {}\n", version_of(compiler, self.folder));
    }

    pub(super) fn compile_error(&self, compiler: &[OsString], message: &str) -> anyhow::Error {
        let (name, version) = (&self.source.name, version_of(compiler, self.folder));
        let message = message.replace(&format!("{}/", self.folder.display()), "");
        anyhow!(tr!(
            "{name} does not compile with {version}:\n{}",
            self.source.renamed(&message),
            name,
            version
        ))
    }
}
