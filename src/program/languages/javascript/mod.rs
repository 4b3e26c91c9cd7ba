//! JavaScript: the driver compiles the file once, and runs it in a new context for each case.

use std::ffi::OsString;

use anyhow::Result;

use super::{Build, Language, words};
use crate::program::toolchain::Tool;

const NODE: Tool = Tool {
    variable: "NODE",
    names: &["node", "nodejs"],
    package: "Node.js (nodejs)",
    own_path: &["-p", "process.execPath"],
    ..Tool::PLAIN
};
/// Heap for the driver and for contexts that are not collected yet.
const DRIVER_HEAP_MB: u64 = 32;

pub(super) const LANGUAGE: Language = Language {
    extensions: &["js", "mjs", "cjs"],
    copy: "__solution__.js",
    overhead_mb: 160,
    later_features: &[
        (".toSorted is not a function", [20, 0]),
        (".toReversed is not a function", [20, 0]),
        (".toSpliced is not a function", [20, 0]),
        (".with is not a function", [20, 0]),
        (".groupBy is not a function", [21, 0]),
        (".union is not a function", [22, 0]),
        (".intersection is not a function", [22, 0]),
        ("ifference is not a function", [22, 0]),
        ("setOf is not a function", [22, 0]),
        (".isDisjointFrom is not a function", [22, 0]),
        (".toArray is not a function", [22, 0]),
        ("keys(...).", [22, 0]),
        ("values(...).", [22, 0]),
        ("entries(...).", [22, 0]),
        ("Iterator is not defined", [22, 0]),
    ],
    build,
    ..Language::DRIVEN
};

fn build(build: &mut Build) -> Result<Vec<OsString>> {
    build.write("driver.cjs", include_str!("driver.cjs"))?;
    build.write("loading.cjs", include_str!("loading.cjs"))?;
    let heap = format!("--max-old-space-size={}", build.allowance.memory_mb + DRIVER_HEAP_MB);
    // V8 must stop short of the end of the real stack.
    let stack =
        build.allowance.stack_mb.map(|stack| format!("--stack-size={}", stack * 960).into());
    let file =
        [words(["driver.cjs", LANGUAGE.copy]), vec![build.source.absolute_path.clone().into()]];
    let count = build.call.sample().map(|sample| sample.len().to_string().into());
    let options = words([&heap, "--no-warnings"]).into_iter().chain(stack).collect();
    Ok([build.find(&NODE)?, options, file.concat(), count.into_iter().collect()].concat())
}
