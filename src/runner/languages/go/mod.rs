//! Go: a new process for each case, since a compiled one starts in a millisecond.

use anyhow::Result;
use nix::sys::signal::Signal;

use super::brackets::{inside, split_list};
use super::{Build, Commands, Language, Passing, words};
use crate::runner::toolchain::Tool;
use crate::runner::{Function, Parameter};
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
    passing: Passing::TypedJson,
    stop_signal: Signal::SIGQUIT,
    build,
    ..Language::USUAL
};

/// Reflection tells the types, but not the names.
fn declarations(code: &str) -> Vec<Function> {
    let function = |head: regex_lite::Captures| {
        let list = &code[inside(code, head.get(0).map_or(0, |it| it.end()))];
        let names = split_list(list).filter_map(|text| text.split_whitespace().next());
        let parameters = names.map(|name| Parameter { name: name.into(), ..Parameter::default() });
        Function { name: head[1].into(), parameters: parameters.collect(), ..Function::default() }
    };
    pattern(r"(?m)^\s*func\s+(\w+)\s*\(").captures_iter(code).map(function).collect()
}

fn build(build: &mut Build) -> Result<Commands> {
    let (go, source) = (build.find(&GO)?, build.source);
    let mut files = words([&source.copy]);
    if let Some(wish) = build.call.wish() {
        let callee = build.choose(&declarations(&source.code), wish)?;
        // The judge takes a function with or without its package line. The lines keep their numbers.
        let text = pattern(r"(?m)^package\s+\w+;?").replace(&source.text, "");
        let text = pattern(r"(?m)^func\s+main\s*\(").replace(&text, "func leftoverMain(");
        build.write(&source.copy, &format!("package main; {text}"))?;
        let called = format!("ValueOf({})", callee.name());
        build
            .write("driver.go", &include_str!("driver.go").replace("ValueOf(solution)", &called))?;
        files.push("driver.go".into());
    }
    build.name_toolchain(&go);
    let arguments = [words(["build", "-o", "built/program"]), files].concat();
    build.compile_once(&[], |build| build.run(&go, &arguments))?;
    let plain = vec![build.folder.join("built/program").into()];
    Ok(Commands { driver: build.call.wish().map(|_| plain.clone()), plain, ..Commands::default() })
}
