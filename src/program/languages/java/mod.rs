//! Java: one JVM, and a new class loader for each case.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use regex_lite::Regex;

use super::{Build, Language, words};
use crate::program::toolchain::{Tool, compile};

const JAVAC: Tool = Tool {
    variable: "JAVAC",
    home: Some("JAVA_HOME"),
    names: &["javac"],
    package: "JDK (apt: default-jdk, Homebrew: openjdk)",
    own_path: &["-J-XshowSettings:properties", "-version"],
    starts_slowly: true,
};
const JAVA: Tool = Tool { variable: "JAVA", names: &["java"], own_path: &[], ..JAVAC };
/// Heap for the driver and for classes that are not unloaded yet.
const DRIVER_HEAP_MB: u64 = 16;
/// Java's own on 64-bit Linux, and what a case gets that overflows it.
const STACKS_MB: [u64; 2] = [1, 256];
const DRIVER: [(&str, &str); 3] = [
    ("Driver.java", include_str!("Driver.java")),
    ("Classes.java", include_str!("Classes.java")),
    ("Values.java", include_str!("Values.java")),
];

pub(super) const LANGUAGE: Language = Language {
    extensions: &["java"],
    copy: "__solution__.java",
    overhead_mb: 384,
    takes_json: false,
    build,
    ..Language::DRIVEN
};

fn build(build: &mut Build) -> Result<Vec<OsString>> {
    // A public class would have to be in a file of its own name. Spaces keep the columns right.
    let public_type = Regex::new(
        r"(?m)^((?:[^\n\x22]*[;}])?\s*)public(\s+(?:(?:final|abstract|strictfp)\s+)*(?:class|interface|enum|record)\b)",
    )?;
    build.write(LANGUAGE.copy, &public_type.replace_all(&build.source.text, "$1      $2"))?;
    build_on_jvm(build, &[LANGUAGE.copy], "", |_| Ok(()))
}

/// Compiles the driver together with these files, after `first` has run, and returns the command.
pub(super) fn build_on_jvm(
    build: &mut Build,
    files: &[&str],
    library: &str,
    first: impl FnOnce(&Build) -> Result<()>,
) -> Result<Vec<OsString>> {
    let javac = build.find(&JAVAC)?;
    // The JVM beside the compiler is sure to take its classes. The one on PATH may be older.
    let beside = Path::new(&javac[0]).canonicalize().map(|javac| javac.with_file_name("java"));
    let java = match beside {
        Ok(java) if java.is_file() && std::env::var_os(JAVA.variable).is_none() => {
            vec![java.into()]
        }
        _ => build.find(&JAVA)?,
    };
    DRIVER.iter().try_for_each(|(name, text)| build.write(name, text))?;
    build.compile_once(&[], |build| {
        first(build)?;
        // Performance data would be left in /tmp by a JVM that is killed.
        let options = "-J-XX:-UsePerfData -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-Duser.language=en \
            -XDstringConcat=inline -encoding UTF-8 -nowarn -proc:none -cp built -d built";
        let arguments = options.split_whitespace().chain(files.iter().copied()).chain(DRIVER.map(|(name, _)| name));
        let compiled = compile(&javac, &Vec::from_iter(arguments.map(Into::into)), build.folder)?;
        compiled.map(|_| Vec::new()).map_err(|message| build.compile_error(&javac, &message))
    })?;

    // The old generation alone has the whole limit, since one array cannot span two generations.
    let (memory_mb, stack_mb) = (build.allowance.memory_mb, build.allowance.stack_mb);
    let young_mb = (memory_mb / 8).clamp(8, 128);
    let options = format!(
        "-XX:-UsePerfData -XX:+UseSerialGC -XX:-OmitStackTraceInFastThrow -Djava.io.tmpdir=. \
         -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -Xmn{young_mb}m -Xmx{}m",
        memory_mb + young_mb + DRIVER_HEAP_MB
    );
    let driver = words([
        "-cp",
        &format!("built:{library}"),
        "gridcheck.Driver",
        "built",
        build.source.language.copy,
    ]);
    let numbers = stack_mb.map_or(STACKS_MB, |stack| [stack; 2]).into_iter();
    let numbers = numbers.chain(build.call.sample().map(|sample| sample.len() as u64));
    let numbers = numbers.map(|number| number.to_string().into());
    Ok([java, options.split_whitespace().map(Into::into).collect(), driver, numbers.collect()]
        .concat())
}
