//! Java: one JVM, and a new class loader for each case.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::{Build, Commands, Language, words};
use crate::runner::Call;
use crate::runner::toolchain::{Tool, compile};
use crate::text::pattern;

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
/// A JVM takes no more stack than this.
const MOST_STACK_MB: u64 = 1024;
/// They make the compiler start quickly. Performance data would be left in /tmp if it were killed.
const COMPILER_OPTIONS: &str = "-J-XX:-UsePerfData -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 \
    -J-Duser.language=en -XDstringConcat=inline -encoding UTF-8 -nowarn -parameters -proc:none -cp built -d built";
const OUTLINE: &str = "built/outline";
const DRIVER: [(&str, &str); 7] = [
    ("gridcheck/Driver.java", include_str!("Driver.java")),
    ("gridcheck/Classes.java", include_str!("Classes.java")),
    ("gridcheck/Outline.java", include_str!("Outline.java")),
    ("gridcheck/Values.java", include_str!("Values.java")),
    ("gridcheck/Nodes.java", include_str!("Nodes.java")),
    ("gridcheck/Provided.java", include_str!("provided/Provided.java")),
    ("gridcheck/Pair.java", include_str!("provided/Pair.java")),
];
/// What LeetCode puts above a file. It stays on the first line, so that the others keep their numbers.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.util.regex.*; \
    import java.math.*; import javafx.util.*; import gridcheck.Provided.*; ";

pub(super) const LANGUAGE: Language =
    Language { extensions: &["java"], copy: file_name, overhead_mb: 384, build, ..Language::USUAL };

/// A public type must be in a file of its own name.
fn file_name(code: &str, _: &str) -> String {
    let public_type =
        pattern(r"\bpublic\s+(?:[\w-]+\s+)*?(?:class|interface|enum|record)\s+([^\s{<(/]+)");
    let is_top_level =
        |at: usize| code[..at].matches('{').count() == code[..at].matches('}').count();
    let mut types = public_type.captures_iter(code).filter_map(|found| found.get(1));
    let name = types.find(|name| is_top_level(name.start()));
    format!("{}.java", name.map_or("__solution__", |name| name.as_str()))
}

fn build(build: &mut Build) -> Result<Commands> {
    let source = build.source;
    // Programmers, whose method is named `solution`, provides nothing.
    if build.call.wish().is_some()
        && !pattern(r"\bpackage\s|\bsolution\s*\(").is_match(&source.code)
    {
        build.write(&source.copy, &[IMPORTS, &source.text].concat())?;
    }
    build_on_jvm(build, &[&source.copy], "", |_| Ok(()))
}

/// Compiles the driver together with these files, after `first` has run, and returns the commands.
pub(super) fn build_on_jvm(
    build: &mut Build,
    files: &[&str],
    library: &str,
    first: impl FnOnce(&Build) -> Result<()>,
) -> Result<Commands> {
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
        let sources = files.iter().copied().chain(DRIVER.map(|(name, _)| name));
        let arguments = COMPILER_OPTIONS.split_whitespace().chain(sources);
        let compiled = compile(&javac, &Vec::from_iter(arguments.map(Into::into)), build.folder)?;
        compiled.map_err(|message| build.compile_error(&javac, &message.replace(IMPORTS, "")))?;
        if build.call.wish().is_some() {
            let path = format!("built:{library}");
            let listing = ["-XX:-UsePerfData", "-cp", &path, "gridcheck.Outline", "built", OUTLINE];
            build.run(&java, &words(listing))?;
        }
        Ok(())
    })?;
    if let Some(wish) = build.call.wish() {
        build.choose(&build.outline(OUTLINE)?, wish)?;
    }
    Ok(commands(build, java, library))
}

fn commands(build: &Build, java: Vec<OsString>, library: &str) -> Commands {
    // The old generation alone has the whole limit, since one array cannot span two generations.
    let memory_mb = build.allowance.memory_mb;
    let young_mb = (memory_mb / 8).clamp(8, 128);
    let options = format!(
        "-XX:-UsePerfData -XX:+UseSerialGC -XX:-OmitStackTraceInFastThrow -Djava.io.tmpdir=. \
         -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -Xmn{young_mb}m -Xmx{}m",
        memory_mb + young_mb + DRIVER_HEAP_MB
    );
    // A helper may reject by `assert`. A solution's are off, as at the judges.
    let assertions = matches!(build.call, Call::Helper).then_some("-ea");
    let options = options.split_whitespace().chain(assertions).map(Into::into).collect();
    let on_own_stack = [java, options, words(["-cp", &format!("built:{library}")])].concat();
    let stack = format!("-Xss{}m", build.allowance.granted_stack_mb().min(MOST_STACK_MB));
    let on_our_stack = [on_own_stack.clone(), words([&stack])].concat();
    let mut driver = words(["gridcheck.Driver", "built", &build.source.copy]);
    // A program's main class follows once the driver has found it.
    let mut plain = Vec::new();
    if let Some(callee) = &build.callee {
        let number = callee.functions()[0].number.to_string();
        driver.extend(words([if callee.is_class() { "calls" } else { &number }]));
        plain = [driver.clone(), words(["plain"])].concat();
    }
    Commands {
        plain: [on_our_stack.clone(), plain.clone()].concat(),
        driver: Some([on_our_stack, driver].concat()),
        shallow: Some([on_own_stack, plain].concat()),
        variables: Vec::new(),
    }
}
