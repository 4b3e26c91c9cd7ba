//! Ruby: the interpreter starts once, and forks for each case.

use super::{Commands, HASH_COMMENTS, Language, words};
use crate::runner::toolchain::Tool;

const RUBY: Tool = Tool {
    variable: "RUBY",
    names: &["ruby"],
    package: "Ruby (ruby)",
    own_path: &["-e", "puts RbConfig.ruby"],
    ..Tool::PLAIN
};

pub(super) const LANGUAGE: Language = Language {
    extensions: &["rb"],
    comments: HASH_COMMENTS,
    has_functions: false,
    build: |build| {
        build.write("driver.rb", include_str!("driver.rb"))?;
        let (ruby, copy) = (build.find(&RUBY)?, &build.source.copy);
        let plain = [ruby.clone(), words(["-W0", copy])].concat();
        let driver = Some([ruby, words(["-W0", "driver.rb", copy])].concat());
        Ok(Commands { plain, driver, ..Commands::default() })
    },
    ..Language::USUAL
};
