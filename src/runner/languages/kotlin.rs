//! Kotlin: compiled to classes, which Java's driver then runs.

use std::path::Path;

use anyhow::{Context, Result};

use super::{Build, Commands, Language, java};
use crate::runner::split;
use crate::runner::toolchain::Tool;

const KOTLINC: Tool = Tool {
    variable: "KOTLINC",
    names: &["kotlinc"],
    package: "Kotlin (Homebrew, conda-forge: kotlin)",
    starts_slowly: true,
    ..Tool::PLAIN
};
const COMPILER_OPTIONS: &str =
    "-J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -nowarn -java-parameters -d built";

pub(super) const LANGUAGE: Language =
    Language { extensions: &["kt"], copy: Language::USUAL.copy, build, ..java::LANGUAGE };

fn build(build: &mut Build) -> Result<Commands> {
    let kotlinc = build.find(&KOTLINC)?;
    let launcher = Path::new(&kotlinc[0]).canonicalize()?;
    let prefix = launcher.ancestors().nth(2).unwrap_or(&launcher);
    let homes = ["", "libexec", "libexec/kotlin", "share/kotlin"].map(|below| prefix.join(below));
    let home = homes.iter().find(|home| home.join("lib/kotlin-stdlib.jar").is_file());
    let home =
        home.with_context(|| tr!("cannot find kotlin-stdlib.jar near {}", launcher.display()))?;
    // conda-forge's launcher works only inside its environment, so the real one is taken.
    let real = Some(home.join("bin/kotlinc")).filter(|real| real.is_file());
    let compiler = real.map_or(kotlinc, |real| vec![real.into()]);
    java::build_on_jvm(build, &[], &home.join("lib/kotlin-stdlib.jar").to_string_lossy(), |build| {
        let arguments = format!("{COMPILER_OPTIONS} {}", build.source.copy);
        build.run(&compiler, &split(&arguments)?)
    })
}
