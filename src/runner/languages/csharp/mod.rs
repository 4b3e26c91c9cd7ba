//! C#, on Mono: one runtime, and a new copy of the solution's assembly for each case.

use anyhow::Result;

use super::{Build, Commands, Language, words};
use crate::runner::toolchain::{Tool, compile};

const MCS: Tool = Tool {
    variable: "MCS",
    names: &["mcs"],
    package: "Mono (apt: mono-mcs, Homebrew: mono)",
    starts_slowly: true,
    ..Tool::PLAIN
};
const MONO: Tool = Tool { variable: "MONO", names: &["mono"], ..MCS };

pub(super) const LANGUAGE: Language =
    Language { extensions: &["cs"], overhead_mb: 160, takes_json: false, build, ..Language::USUAL };

fn build(build: &mut Build) -> Result<Commands> {
    let (mcs, mono) = (build.find(&MCS)?, build.find(&MONO)?);
    let function = build.call.function();
    build.write("Driver.cs", include_str!("Driver.cs"))?;
    build.compile_once(&[], |build| {
        let target = if function.is_some() { "-target:library" } else { "-target:exe" };
        let options = "-debug -optimize+ -unsafe -warn:0 -codepage:utf8 -d:ONLINE_JUDGE \
            -r:System.Numerics -out:built/Solution.exe";
        let solution = options.split(' ').chain([target, &build.source.copy]).map(Into::into);
        for arguments in [words(["-out:built/Driver.exe", "Driver.cs"]), solution.collect()] {
            let compiled = compile(&mcs, &arguments, build.folder)?;
            compiled.map_err(|message| build.compile_error(&mcs, &message))?;
        }
        Ok(Vec::new())
    })?;
    let stack = build.allowance.granted_stack_mb().to_string();
    let mut driver =
        [mono.clone(), words(["--debug", "built/Driver.exe", "built/Solution.exe", &stack])]
            .concat();
    let plain = match function {
        Some(function) => {
            driver.extend(words([&function.arity().to_string(), function.name]));
            driver.clone()
        }
        None => [mono, words(["--debug", "built/Solution.exe"])].concat(),
    };
    Ok(Commands { plain, driver: Some(driver), ..Commands::default() })
}
