//! What a language builds with.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde_json::{Value, json};

use super::Call;
use super::brackets::bodies_of;
use crate::runner::cache::Entry;
use crate::runner::records::Records;
use crate::runner::toolchain::{Tool, compile, header_paths, version_of};
use crate::runner::{Allowance, Callee, Function, Purpose, Source, Wish, entry};
use crate::text::pattern;

pub(super) const REMARKS: &str = "built/remarks";

pub(in crate::runner) struct Build<'a> {
    pub source: &'a Source,
    pub call: Call<'a>,
    /// Temporary. The program runs in it, and what is compiled goes into its folder `built`.
    pub folder: &'a Path,
    pub allowance: Allowance,
    pub purpose: Purpose,
    /// Records of what the user should know.
    pub records: String,
    /// What is called, once that has been chosen.
    pub callee: Option<Callee>,
    tools: Vec<FoundTool>,
    /// Of every file that was written.
    hasher: blake3::Hasher,
}

struct FoundTool {
    words: Vec<OsString>,
    /// Whether it is too slow to ask for its version.
    starts_slowly: bool,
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
        let records = String::new();
        let tools = Vec::new();
        let hasher = blake3::Hasher::new();
        let mut build =
            Self { source, call, folder, allowance, purpose, records, callee: None, tools, hasher };
        build.write(&source.copy, &source.text)?;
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
        self.tools.push(FoundTool { words: words.clone(), starts_slowly: tool.starts_slowly });
        Ok(words)
    }

    /// Stands for the files that were written, and the tools and flags that compile them.
    fn digest(&mut self, flags: &[OsString]) -> blake3::Hash {
        let identity = |FoundTool { words, starts_slowly }: &FoundTool| {
            let file = fs::metadata(&words[0]).ok().map(|file| (file.len(), file.modified().ok()));
            (words.clone(), file, (!starts_slowly).then(|| version_of(words, self.folder)))
        };
        // Includes are looked for beside the file, so another folder may give another program.
        let includes = pattern(r#"include\s*["<]([^">]+)"#);
        let mut included = includes.captures_iter(&self.source.text);
        let folder = self.source.folder();
        let beside = included.any(|name| folder.join(&name[1]).is_file()).then_some(folder);
        let how = (
            env!("CARGO_PKG_VERSION"),
            self.purpose == Purpose::Sanitized,
            self.call.wish().is_some(),
            flags,
            beside,
            header_paths(),
        );
        let tools = Vec::from_iter(self.tools.iter().map(identity));
        self.hasher.update(format!("{how:?}{tools:?}").as_bytes()).finalize()
    }

    /// Fills the folder `built`, from the cache if the same files have met the same tools and flags
    /// before, and otherwise by `compile`, which may leave records in [`REMARKS`].
    pub(super) fn compile_once(
        &mut self,
        flags: &[OsString],
        compile: impl FnOnce(&Self) -> Result<()>,
    ) -> Result<()> {
        let entry = Entry::new(self.digest(flags));
        let built = self.folder.join("built");
        if entry.as_ref().is_none_or(|entry| entry.restore(&built).is_err()) {
            let _ = fs::remove_dir_all(&built);
            fs::create_dir(&built)?;
            compile(self)?;
            let _ = entry.map(|entry| entry.store(&built));
        }
        self.records += &fs::read_to_string(self.folder.join(REMARKS)).unwrap_or_default();
        Ok(())
    }

    /// Chooses among the file's functions, and keeps the choice.
    pub(super) fn choose(&mut self, declared: &[Function], wish: Wish) -> Result<Callee> {
        Ok(self.callee.insert(entry::choose(declared, wish, self.source)?).clone())
    }

    /// The functions that a tool has listed in this file. Reflection does not tell what one uses.
    pub(super) fn outline(&self, file: &str) -> Result<Vec<Function>> {
        let mut functions = Records::parse(&fs::read_to_string(self.folder.join(file))?).functions;
        for function in functions.iter_mut().filter(|it| it.body.is_empty()) {
            function.body = bodies_of(&function.name, &self.source.code);
        }
        Ok(functions)
    }

    /// What the driver of a language without types needs to know of the callee.
    pub(super) fn callee_as_json(&self) -> Value {
        let Some(callee) = &self.callee else { return json!({}) };
        let types = |function: &Function| {
            let parameters = function.parameters.iter().map(|it| it.kind.to_string());
            let types = json!({
                "number": function.number,
                "parameters": Value::from_iter(parameters),
                "result": function.result.to_string(),
            });
            (function.name.clone(), types)
        };
        json!({
            "name": callee.name(),
            "class": callee.functions()[0].class,
            "is_class": callee.is_class(),
            "functions": Value::from_iter(callee.functions().iter().map(types)),
        })
    }

    /// For a language whose programs have no driver to say what runs them.
    pub(super) fn name_toolchain(&mut self, compiler: &[OsString]) {
        self.records += &format!("version {}\n", version_of(compiler, self.folder));
    }

    /// Runs a compiler or the like. What it prints is shown only if it fails.
    pub(super) fn run(&self, tool: &[OsString], arguments: &[OsString]) -> Result<()> {
        let printed = compile(tool, arguments, self.folder)?;
        printed.map(drop).map_err(|message| self.compile_error(tool, &message))
    }

    pub(super) fn compile_error(&self, compiler: &[OsString], message: &str) -> anyhow::Error {
        let name = &self.source.name;
        let version = version_of(compiler, self.folder);
        let message = message.replace(&format!("{}/", self.folder.display()), "");
        anyhow!(tr!(
            "{name} does not compile with {version}:\n{}",
            self.source.renamed(&message),
            name,
            version
        ))
    }
}
