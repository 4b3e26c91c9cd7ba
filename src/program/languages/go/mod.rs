//! Go: a new process for each case, since a compiled one starts in a millisecond.

use std::ffi::OsString;

use anyhow::Result;
use nix::sys::signal::Signal;
use regex_lite::Regex;

use super::{Build, Language, words};
use crate::program::toolchain::{Tool, compile};

const GO: Tool = Tool {
    variable: "GO",
    names: &["go"],
    package: "Go (apt: golang-go, Homebrew: go)",
    ..Tool::PLAIN
};

pub(super) const LANGUAGE: Language = Language {
    extensions: &["go"],
    copy: "solution__.go",
    overhead_mb: 64,
    is_driven: false,
    stop_signal: Signal::SIGQUIT,
    build,
    ..Language::DRIVEN
};

fn build(build: &mut Build) -> Result<Vec<OsString>> {
    let (go, mut files) = (build.find(&GO)?, words([LANGUAGE.copy]));
    // The judge takes a function with or without its package line. The lines keep their numbers.
    let text = Regex::new(r"(?m)^package\s+\w+;?")?.replace(&build.source.text, "");
    let mut text = format!("package main; {text}");
    if build.call.sample().is_some() {
        text =
            Regex::new(r"(?m)^func\s+main\s*\(")?.replace(&text, "func leftoverMain(").into_owned();
        build.write("driver.go", include_str!("driver.go"))?;
        files.push("driver.go".into());
    }
    build.write(LANGUAGE.copy, &text)?;
    build.name_toolchain(&go);
    build.compile_once(&[], |build| {
        let compiled =
            compile(&go, &[words(["build", "-o", "built/program"]), files].concat(), build.folder)?;
        compiled.map(|_| Vec::new()).map_err(|message| build.compile_error(&go, &message))
    })?;
    Ok(vec![build.folder.join("built/program").into()])
}
