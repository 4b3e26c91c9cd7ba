//! C#, on Mono: one runtime, and a new copy of the solution's assembly for each case.

use std::ffi::OsString;

use anyhow::{Result, bail};

use super::{Build, Commands, Language, words};
use crate::runner::toolchain::Tool;
use crate::runner::{Callee, split};
use crate::text::pattern;

const MCS: Tool = Tool {
    variable: "MCS",
    names: &["mcs"],
    package: "Mono (apt: mono-mcs, Homebrew: mono)",
    starts_slowly: true,
    ..Tool::PLAIN
};
const MONO: Tool = Tool { variable: "MONO", names: &["mono"], ..MCS };
const OPTIONS: &str =
    "-debug -optimize+ -unsafe -warn:0 -codepage:utf8 -d:ONLINE_JUDGE -r:System.Numerics";

pub(super) const LANGUAGE: Language =
    Language { extensions: &["cs"], overhead_mb: 160, build, ..Language::USUAL };

fn build(build: &mut Build) -> Result<Commands> {
    let (mcs, mono) = (build.find(&MCS)?, build.find(&MONO)?);
    let (wish, source) = (build.call.wish(), build.source);
    build.write("Driver.cs", include_str!("Driver.cs"))?;
    // The driver runs a copy whose exit leaves the runtime alive. The lines keep their numbers.
    let exit = pattern(r"\b(?:global::)?(?:System\.)?Environment\.Exit\(");
    let caught = format!("caught/{}", source.copy);
    let has_exit = wish.is_none() && exit.is_match(&source.code);
    build.write(&caught, &exit.replace_all(&source.text, "GridcheckDriver.Exit("))?;
    build.compile_once(&[], |build| {
        let run = |tool: &[OsString], line: &str| build.run(tool, &split(line)?);
        let target = if wish.is_some() { "library" } else { "exe" };
        let options = format!("{OPTIONS} -target:{target}");
        run(&mcs, "-out:built/Driver.exe Driver.cs")?;
        run(&mcs, &format!("{options} -out:built/Solution.exe {}", source.copy))?;
        if has_exit {
            run(&mcs, &format!("{options} -r:built/Driver.exe -out:built/Caught.exe {caught}"))?;
        } else if wish.is_some() {
            run(&mono, "built/Driver.exe built/Solution.exe 1 outline")?;
        }
        Ok(())
    })?;
    let stack = build.allowance.granted_stack_mb().to_string();
    let driven = if has_exit { "built/Caught.exe" } else { "built/Solution.exe" };
    let mut driver =
        [mono.clone(), words(["--debug", "built/Driver.exe", driven, &stack])].concat();
    let plain = match wish {
        Some(wish) => {
            let Callee::Function(function) =
                build.choose(&build.outline("built/outline")?, wish)?
            else {
                bail!(tr!(
                    "a class with a sequence of calls runs only in Python, C++, Java and JavaScript"
                ));
            };
            driver.push(function.number.to_string().into());
            driver.clone()
        }
        None => [mono, words(["--debug", "built/Solution.exe"])].concat(),
    };
    Ok(Commands { plain, driver: Some(driver), ..Commands::default() })
}
