//! C#, on Mono: one runtime, and a new copy of the solution's assembly for each case.

use std::ffi::OsString;

use anyhow::Result;

use super::{Build, Language, words};
use crate::program::toolchain::{Tool, compile};

const MCS: Tool = Tool {
    variable: "MCS",
    names: &["mcs"],
    package: "Mono (apt: mono-mcs, Homebrew: mono)",
    starts_slowly: true,
    ..Tool::PLAIN
};
const MONO: Tool = Tool { variable: "MONO", names: &["mono"], ..MCS };

pub(super) const LANGUAGE: Language = Language {
    extensions: &["cs"],
    copy: "__solution__.cs",
    overhead_mb: 160,
    takes_json: false,
    build,
    ..Language::DRIVEN
};

fn build(build: &mut Build) -> Result<Vec<OsString>> {
    let (mcs, mono) = (build.find(&MCS)?, build.find(&MONO)?);
    build.write("Driver.cs", include_str!("Driver.cs"))?;
    // The real one would take the runtime with it.
    build.write(
        LANGUAGE.copy,
        &build
            .source
            .text
            .replace("System.Environment.Exit(", "Environment.Exit(")
            .replace("Environment.Exit(", "GridcheckDriver.Exit("),
    )?;
    build.compile_once(&[], |build| {
        let solution = "-target:library -debug -optimize+ -warn:0 -codepage:utf8 -d:ONLINE_JUDGE -r:System.Numerics -r:built/Driver.exe -out:built/Solution.dll";
        for arguments in [vec!["-out:built/Driver.exe", "Driver.cs"], solution.split(' ').chain([LANGUAGE.copy]).collect()] {
            let compiled = compile(&mcs, &Vec::from_iter(arguments.into_iter().map(Into::into)), build.folder)?;
            compiled.map_err(|message| build.compile_error(&mcs, &message))?;
        }
        Ok(Vec::new())
    })?;
    let numbers = [
        Some(build.allowance.stack_mb.unwrap_or(crate::program::STACK_MB)),
        build.call.sample().map(|sample| sample.len() as u64),
    ];
    let numbers = numbers.into_iter().flatten().map(|number| number.to_string().into()).collect();
    Ok([mono, words(["--debug", "built/Driver.exe", "built/Solution.dll"]), numbers].concat())
}
