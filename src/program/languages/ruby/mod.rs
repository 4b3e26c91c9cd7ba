//! Ruby: the interpreter starts once, and forks for each case.

use super::{Language, words};
use crate::program::toolchain::Tool;

const RUBY: Tool = Tool {
    variable: "RUBY",
    names: &["ruby"],
    package: "Ruby (ruby)",
    own_path: &["-e", "puts RbConfig.ruby"],
    ..Tool::PLAIN
};

pub(super) const LANGUAGE: Language = Language {
    extensions: &["rb"],
    copy: "__solution__.rb",
    overhead_mb: 64,
    has_functions: false,
    build: |build| {
        build.write("driver.rb", include_str!("driver.rb"))?;
        Ok([build.find(&RUBY)?, words(["-W0", "driver.rb", LANGUAGE.copy])].concat())
    },
    ..Language::DRIVEN
};
