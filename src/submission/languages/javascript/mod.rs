//! JavaScript: the driver compiles the file once, and runs it in a new context for each case.

use super::{Language, words};
use crate::submission::toolchain::Tool;

const NODE: Tool =
    Tool { variable: "NODE", home: None, names: &["node", "nodejs"], package: "Node.js (nodejs)" };
/// Heap for the driver and for contexts that are not collected yet.
const DRIVER_HEAP_MB: u64 = 32;

pub(super) const LANGUAGE: Language = Language {
    extensions: &["js", "mjs", "cjs"],
    copy: "__solution__.js",
    overhead_mb: 96,
    build: |build| {
        let node = NODE.find()?;
        build.write(LANGUAGE.copy, &build.source.text)?;
        build.write("driver.cjs", include_str!("driver.cjs"))?;
        let heap = format!("--max-old-space-size={}", build.memory_mb + DRIVER_HEAP_MB);
        let arguments = words([&heap, "--no-warnings", "driver.cjs", LANGUAGE.copy]);
        Ok([node, arguments, vec![build.source.absolute_path.clone().into()]].concat())
    },
};
