//! JavaScript: the driver compiles the file once, and runs it in a new context for each case.

mod declarations;

use anyhow::Result;

use super::{Build, Commands, Language, Passing, words};
use crate::runner::toolchain::{Tool, compile, version_of};
use crate::text::pattern;

const NODE: Tool = Tool {
    variable: "NODE",
    names: &["node", "nodejs"],
    package: "Node.js (nodejs)",
    own_path: &["-p", "process.execPath"],
    ..Tool::PLAIN
};
/// Heap for the driver and for contexts that are not collected yet.
const DRIVER_HEAP_MB: u64 = 32;

/// V8 must stop short of the end of the real stack, so it is told this many KB for each MB.
const USABLE_STACK_KB: u64 = 960;
const DRIVER: [(&str, &str); 3] = [
    ("driver.cjs", include_str!("driver.cjs")),
    ("loading.cjs", include_str!("loading.cjs")),
    ("values.cjs", include_str!("values.cjs")),
];

pub(super) const LANGUAGE: Language = Language {
    extensions: &["js", "mjs", "cjs"],
    copy: |_, _| "__solution__.js".to_owned(),
    overhead_mb: 160,
    passing: Passing::JsonOfDoubles,
    signs_of_reading: &[r"\b(?:stdin|readline|readFileSync|readSync)\b"],
    build,
    ..Language::USUAL
};

fn build(build: &mut Build) -> Result<Commands> {
    let (node, source) = (build.find(&NODE)?, build.source);
    DRIVER.iter().try_for_each(|(name, text)| build.write(name, text))?;
    let is_module = is_module(build, &node)?;
    set_type(build, is_module)?;

    let heap = format!("--max-old-space-size={}", build.allowance.memory_mb + DRIVER_HEAP_MB);
    let stack = format!("--stack-size={}", build.allowance.granted_stack_mb() * USABLE_STACK_KB);
    let on_own_stack = [node.clone(), words([&heap, "--no-warnings"])].concat();
    let on_our_stack = [on_own_stack.clone(), words([&stack])].concat();
    if let Some(wish) = build.call.wish() {
        build.choose(&declarations::read(source), wish)?;
    }
    let mut call = build.callee_as_json();
    call["is_module"] = is_module.into();
    let original = vec![source.absolute_path.clone().into()];
    let driver =
        [words(["driver.cjs", &source.copy]), original, words([&call.to_string()])].concat();
    let is_function = build.call.wish().is_some();
    let plain = if is_function {
        [driver.clone(), words(["plain"])].concat()
    } else {
        words([&source.copy])
    };
    // A program that is a module can be run by Node.js alone.
    let has_driver = is_function || !is_module;
    if !has_driver {
        let version = version_of(&node, build.folder);
        build.records += &format!("version Node.js {}\n", version.trim_start_matches('v'));
        build.run(&node, &words(["--check", &source.copy]))?;
    }
    let libraries = source.folder().ancestors().map(|folder| folder.join("node_modules"));
    let libraries = std::env::join_paths(libraries.filter(|folder| folder.is_dir()))?;
    Ok(Commands {
        plain: [on_our_stack.clone(), plain.clone()].concat(),
        driver: has_driver.then(|| [on_our_stack, driver].concat()),
        shallow: Some([on_own_stack, plain].concat()),
        variables: Vec::from_iter((!libraries.is_empty()).then_some(("NODE_PATH", libraries))),
    })
}

/// Node.js itself decides, unless nothing in the file could make it a module.
fn is_module(build: &mut Build, node: &[std::ffi::OsString]) -> Result<bool> {
    let source = build.source;
    if source.absolute_path.extension().is_some_and(|extension| extension == "mjs") {
        return Ok(true);
    } else if !pattern(r"\b(?:import|export|await)\b").is_match(&source.code) {
        return Ok(false);
    }
    let mut parses = |as_module: bool| -> Result<bool> {
        set_type(build, as_module)?;
        Ok(compile(node, &words(["--check", &source.copy]), build.folder)?.is_ok())
    };
    Ok(!parses(false)? && parses(true)?)
}

fn set_type(build: &mut Build, is_module: bool) -> Result<()> {
    let kind = if is_module { "module" } else { "commonjs" };
    build.write("package.json", &serde_json::json!({ "type": kind }).to_string())
}
