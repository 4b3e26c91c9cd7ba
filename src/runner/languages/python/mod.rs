//! Python: the driver loads or compiles the file once, and forks for each case.

use anyhow::Result;

use super::{Build, Call, Commands, HASH_COMMENTS, Language, Passing, words};
use crate::runner::Purpose;
use crate::runner::toolchain::Tool;

const PYTHON: Tool = Tool {
    variable: "PYTHON",
    names: &["python3", "python", "pypy3"],
    package: "Python 3 (python3)",
    own_path: &["-S", "-c", "import sys; print(sys.executable)"],
    ..Tool::PLAIN
};

/// Python runs this at its start. It lets a plain run import the file's neighbours, though after
/// the library: a `heapq.py` of the user's own is not at the judge.
const NEIGHBOURS: &str = "import os, sys\nsys.path.append(os.environ['GRIDCHECK_NEIGHBOURS'])\n";

const READING: &str = r"\b(?:stdin|fileinput|os\.read|input\s*\(|open\(0)|=\s*input\b";
/// A line at the top level that does more than to define.
const DOING: &str = r"(?m)^(?:(?:if|for|while|try|with)\b|[\w.\[(*]+\s*\(|[\w\[(*][^#\n:]*=.*\(|(?:import|from) .*;)";

pub(super) const LANGUAGE: Language = Language {
    extensions: &["py"],
    comments: HASH_COMMENTS,
    overhead_mb: 96,
    passing: Passing::Json,
    signs_of_reading: &[READING, DOING],
    build,
    ..Language::USUAL
};

fn build(build: &mut Build) -> Result<Commands> {
    let driver =
        if let Call::Through { driver } = build.call { driver } else { include_str!("driver.py") };
    build.write("_gridcheck.py", include_str!("_gridcheck.py"))?;
    build.write("_gridcheck_methods.py", include_str!("_gridcheck_methods.py"))?;
    build.write("_gridcheck_driver.py", driver)?;
    build.write("start/sitecustomize.py", NEIGHBOURS)?;

    let (copy, folder) = (&build.source.copy, build.source.folder());
    let is_helping = build.purpose == Purpose::Helping;
    let python = [build.find(&PYTHON)?, words(["-B", "-W", "ignore", "-X", "utf8"])].concat();
    if let Some(wish) = build.call.wish() {
        build.write("_gridcheck_outline.py", include_str!("outline.py"))?;
        let listing = words(["-I", "-S", "_gridcheck_outline.py", copy, "_gridcheck_outline"]);
        build.run(&python, &listing)?;
        build.choose(&build.outline("_gridcheck_outline")?, wish)?;
    }
    let driver = |isolation: &str| {
        let start = words(["-S", "_gridcheck_driver.py", copy]);
        let call = build.callee_as_json();
        [python.clone(), start, vec![folder.into()], words([isolation, &call.to_string()])].concat()
    };
    let plain = match build.call {
        Call::Program | Call::Helper => [python.clone(), words([copy])].concat(),
        Call::Function(_) => driver("fork"),
        Call::Through { .. } => driver("reload"),
    };
    let searched = std::env::var_os("PYTHONPATH").unwrap_or_default();
    let searched = std::env::split_paths(&searched).filter_map(|it| std::path::absolute(it).ok());
    let searched = std::env::join_paths([build.folder.join("start")].into_iter().chain(searched))?;
    let mut variables = vec![("PYTHONPATH", searched), ("GRIDCHECK_NEIGHBOURS", folder.into())];
    // An empty value turns these off. One would hide a missing flush, and the other skip each `assert`.
    variables.extend(["PYTHONUNBUFFERED", "PYTHONOPTIMIZE"].map(|name| (name, "".into())));
    // A solution keeps the interpreter's limit on the digits of a number, as it does at the judge.
    variables.extend(is_helping.then(|| ("PYTHONINTMAXSTRDIGITS", "0".into())));
    let driver = Some(driver(if is_helping { "reload" } else { "fork" }));
    Ok(Commands { plain, driver, shallow: None, variables })
}
