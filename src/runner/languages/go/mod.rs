//! Go: a new process for each case, since a compiled one starts in a millisecond.

use anyhow::Result;
use nix::sys::signal::Signal;

use super::{Build, Commands, Language, words};
use crate::runner::toolchain::{Tool, compile};
use crate::text::pattern;

const GO: Tool = Tool {
    variable: "GO",
    names: &["go"],
    package: "Go (apt: golang-go, Homebrew: go)",
    ..Tool::PLAIN
};

pub(super) const LANGUAGE: Language = Language {
    extensions: &["go"],
    // Go passes over a file whose name begins with an underscore.
    copy: |_, _| "solution__.go".to_owned(),
    stop_signal: Signal::SIGQUIT,
    build,
    ..Language::USUAL
};

fn build(build: &mut Build) -> Result<Commands> {
    let (go, source) = (build.find(&GO)?, build.source);
    let mut files = words([&source.copy]);
    if let Some(function) = build.call.function() {
        // The judge takes a function with or without its package line. The lines keep their numbers.
        let text = pattern(r"(?m)^package\s+\w+;?").replace(&source.text, "");
        let text = pattern(r"(?m)^func\s+main\s*\(").replace(&text, "func leftoverMain(");
        build.write(&source.copy, &format!("package main; {text}"))?;
        let called = format!("ValueOf({})", function.name);
        build
            .write("driver.go", &include_str!("driver.go").replace("ValueOf(solution)", &called))?;
        files.push("driver.go".into());
    }
    build.name_toolchain(&go);
    build.compile_once(&[], |build| {
        let compiled =
            compile(&go, &[words(["build", "-o", "built/program"]), files].concat(), build.folder)?;
        compiled.map(|_| Vec::new()).map_err(|message| build.compile_error(&go, &message))
    })?;
    let plain = vec![build.folder.join("built/program").into()];
    Ok(Commands {
        driver: build.call.function().map(|_| plain.clone()),
        plain,
        ..Commands::default()
    })
}
