//! Java: one JVM, and a new class loader for each case.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use regex_lite::Regex;

use super::{Build, Language, words};
use crate::submission::toolchain::{Tool, compile};

const PACKAGE: &str = "a JDK (default-jdk, or openjdk in Homebrew)";
const JAVAC: Tool =
    Tool { variable: "JAVAC", home: Some("JAVA_HOME"), names: &["javac"], package: PACKAGE };
const JAVA: Tool =
    Tool { variable: "JAVA", home: Some("JAVA_HOME"), names: &["java"], package: PACKAGE };
/// Heap for the driver and for classes that are not unloaded yet.
const DRIVER_HEAP_MB: u64 = 16;

pub(super) const LANGUAGE: Language =
    Language { extensions: &["java"], copy: "__solution__.java", overhead_mb: 256, build };

fn build(build: &Build) -> Result<Vec<OsString>> {
    let javac = JAVAC.find()?;
    // The JVM beside the compiler is sure to take its classes. The one on PATH may be older.
    let beside = Path::new(&javac[0]).canonicalize().map(|javac| javac.with_file_name("java"));
    let java = match beside {
        Ok(java) if java.is_file() && std::env::var_os(JAVA.variable).is_none() => {
            vec![java.into()]
        }
        _ => JAVA.find()?,
    };
    // A public class would have to be in a file of its own name. Spaces keep the columns right.
    let public_type = Regex::new(
        r"\bpublic(\s+(?:(?:final|abstract|strictfp)\s+)*(?:class|interface|enum|record)\b)",
    )?;
    build.write(LANGUAGE.copy, &public_type.replace_all(&build.source.text, "      $1"))?;
    build.write("Driver.java", include_str!("Driver.java"))?;
    std::fs::create_dir(build.folder.join("classes"))?;

    // Performance data would be left in /tmp by a JVM that is killed.
    let quick_start = words([
        "-J-XX:-UsePerfData",
        "-J-XX:+UseSerialGC",
        "-J-XX:TieredStopAtLevel=1",
        "-J-Duser.language=en",
    ]);
    let arguments = words([
        "-encoding",
        "UTF-8",
        "-nowarn",
        "-proc:none",
        "-cp",
        "classes",
        "-d",
        "classes",
        LANGUAGE.copy,
        "Driver.java",
    ]);
    compile(&javac, &[quick_start, arguments].concat(), build.folder)?
        .map_err(|message| build.compile_error(&message))?;

    let heap = format!("-Xmx{}m", build.memory_mb + DRIVER_HEAP_MB);
    let options = [
        "-XX:-UsePerfData",
        "-XX:+UseSerialGC",
        "-XX:-OmitStackTraceInFastThrow",
        "-Djava.io.tmpdir=.",
        &heap,
    ];
    Ok([
        java,
        words(options),
        words(["-cp", "classes", "gridcheck.Driver", "classes", LANGUAGE.copy]),
    ]
    .concat())
}
