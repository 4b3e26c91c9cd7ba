//! Python: the driver loads or compiles the file once, and forks for each case.

use std::ffi::OsString;

use anyhow::Result;

use super::{Build, Call, Language, words};
use crate::program::toolchain::Tool;

const PYTHON: Tool = Tool {
    variable: "PYTHON",
    names: &["python3", "python", "pypy3"],
    package: "Python 3 (python3)",
    own_path: &["-S", "-c", "import sys; print(sys.executable)"],
    ..Tool::PLAIN
};

pub(super) const LANGUAGE: Language = Language {
    extensions: &["py"],
    copy: "__solution__.py",
    overhead_mb: 96,
    later_features: &[
        ("'removeprefix'", [3, 9]),
        ("'removesuffix'", [3, 9]),
        ("'math' has no attribute 'lcm'", [3, 9]),
        ("'functools' has no attribute 'cache'", [3, 9]),
        ("'bit_count'", [3, 10]),
        ("'pairwise'", [3, 10]),
        ("'Counter' object has no attribute 'total'", [3, 10]),
        ("zip() takes no keyword", [3, 10]),
        ("argument 'strict'", [3, 10]),
        ("argument for bisect", [3, 10]),
        ("() got an unexpected keyword argument 'key'", [3, 10]),
        ("'cbrt'", [3, 11]),
        ("'exp2'", [3, 11]),
        ("'batched'", [3, 12]),
        ("'sumprod'", [3, 12]),
    ],
    build,
    ..Language::DRIVEN
};

fn build(build: &mut Build) -> Result<Vec<OsString>> {
    let (driver, call) = match build.call {
        Call::Function { name, sample } => {
            (include_str!("driver.py"), vec![sample.len().to_string(), name.to_owned()])
        }
        Call::Program | Call::Seeded => (include_str!("driver.py"), Vec::new()),
        Call::Through { driver } => (driver, Vec::new()),
    };
    build.write("_gridcheck.py", include_str!("_gridcheck.py"))?;
    build.write("_gridcheck_driver.py", driver)?;
    let arguments =
        words(["-B", "-S", "-W", "ignore", "-X", "utf8", "_gridcheck_driver.py", LANGUAGE.copy]);
    let purpose = format!("{:?}", build.purpose);
    let rest = [build.source.folder().into(), purpose.into()]
        .into_iter()
        .chain(call.into_iter().map(Into::into));
    Ok([build.find(&PYTHON)?, arguments, rest.collect()].concat())
}
