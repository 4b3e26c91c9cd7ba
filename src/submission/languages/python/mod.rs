//! Python: the driver loads the file once, and forks for each case.

use super::{Language, words};
use crate::submission::toolchain::Tool;

const PYTHON: Tool = Tool {
    variable: "PYTHON",
    home: None,
    names: &["python3", "python"],
    package: "Python 3 (python3)",
};

pub(super) const LANGUAGE: Language = Language {
    extensions: &["py"],
    copy: "__solution__.py",
    overhead_mb: 32,
    build: |build| {
        let python = PYTHON.find()?;
        build.write(LANGUAGE.copy, &build.source.text)?;
        build.write("driver.py", include_str!("driver.py"))?;
        let arguments = words(["-B", "-S", "-X", "utf8", "driver.py", LANGUAGE.copy]);
        Ok([python, arguments, vec![build.source.folder().into()]].concat())
    },
};
