//! C and C++: the solution is compiled alone, and linked with a fork server.

mod declarations;
mod signatures;

use std::ffi::OsString;
use std::thread;

use anyhow::{Result, anyhow};

use super::build::REMARKS;
use super::{Build, Commands, Language, words};
use crate::runner::toolchain::{Tool, compile, flags_from};
use crate::runner::{Callee, Purpose, Wish};

const CXX: Tool = Tool {
    variable: "CXX",
    names: &["g++", "clang++", "c++"],
    package: "g++ / clang++",
    ..Tool::PLAIN
};
const CC: Tool =
    Tool { variable: "CC", names: &["gcc", "clang", "cc"], package: "gcc / clang", ..Tool::PLAIN };

pub(super) const CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++"],
    overhead_mb: 8,
    is_native: true,
    build,
    ..Language::USUAL
};

pub(super) const C: Language = Language { extensions: &["c"], has_functions: false, ..CPP };

/// Some code compiles only under one of them. `2b` is what GCC 12 and clang 14 both call C++23.
const CPP_STANDARDS: [&str; 3] = ["gnu++20", "gnu++2b", "gnu++17"];
/// The first versions that have all of C++23 that solutions use.
const NEWER: [(&str, u32); 2] = [("clang++", 19), ("g++", 14)];
const LATER_VERSIONS: u32 = 12;
const WARNINGS: [&str; 3] = ["-Wreturn-type", "-Wuninitialized", "-Wno-unused-result"];
const SANITIZERS: [&str; 8] = [
    "-O0",
    "-fsanitize=address,undefined",
    "-fno-sanitize=alignment,vptr",
    "-fno-sanitize-recover=bounds,null",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_ENABLE_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
    "-DGRIDCHECK_SANITIZED",
];

fn build(build: &mut Build) -> Result<Commands> {
    let is_c = build.source.language.extensions == C.extensions;
    let (tool, variable) = if is_c { (&CC, "CFLAGS") } else { (&CXX, "CXXFLAGS") };
    let compilers = compilers(build, tool)?;
    build.write(if is_c { "driver.c" } else { "driver.cpp" }, include_str!("driver.c"))?;
    build.write("fallback/bits/stdc++.h", include_str!("stdc++.h"))?;
    if let Some(wish) = build.call.wish() {
        write_entry(build, wish)?;
    }
    let flags = flags_from(variable)?;
    build.compile_once(&flags, |build| {
        let mut complaint = None;
        let standards = if is_c { ["gnu17"].as_slice() } else { &CPP_STANDARDS[..] };
        // Each compiler and each standard rejects some code that another takes.
        for (index, compiler) in compilers.iter().enumerate() {
            for standard in standards {
                match compile_with(build, compiler, standard, &flags)? {
                    Ok(mut remarks) => {
                        let [first, used] =
                            [&compilers[0], compiler].map(|words| super::stem(&words[0]));
                        remarks
                            .extend((index > 0).then(|| format!("second-choice {first}/{used}")));
                        return Ok(std::fs::write(
                            build.folder.join(REMARKS),
                            remarks.join("\n") + "\n",
                        )?);
                    }
                    Err(message) => _ = complaint.get_or_insert(message),
                }
            }
        }
        Err(explain(build, &compilers[0], &complaint.unwrap_or_default()))
    })?;
    // One binary is both: it forks for each case only when it is started as a driver. It cannot be
    // given new words for its command line that way, and a helper starts quickly enough without.
    let plain = vec![build.folder.join("built/program").into()];
    let driver = (!matches!(build.call, super::Call::Helper)).then(|| plain.clone());
    Ok(Commands { plain, driver, ..Commands::default() })
}

fn write_entry(build: &mut Build, wish: Wish) -> Result<()> {
    let declarations = declarations::read(&build.source.code);
    let declared = Vec::from_iter(declarations.iter().map(|it| it.function.clone()));
    let mut callee = build.choose(&declared, wish)?;
    let namesakes = declared.iter().filter(|it| it.name == callee.name()).count();
    let are_lists = wish.are_lists.filter(|_| namesakes > 1 && !callee.is_class());
    if let (Callee::Function(function), None) = (&mut callee, wish.are_lists) {
        function.parameters.retain(|parameter| !parameter.has_default);
    }
    build.write("entry.cpp", include_str!("entry.cpp"))?;
    build.write("nodes.hpp", include_str!("nodes.hpp"))?;
    build.write("pickers.hpp", &signatures::pickers(&callee, are_lists))?;
    build.write("provided.hpp", &signatures::provided(&callee, build.source))?;
    build.write("calls.hpp", &signatures::calls(&callee, &declarations))
}

/// The ones to try, in order. The Programmers judge compiles its functions with clang++, and other
/// judges use GCC.
fn compilers(build: &mut Build, tool: &Tool) -> Result<Vec<Vec<OsString>>> {
    let (gcc, clang) = (&tool.names[0..1], &tool.names[1..2]);
    let order = if build.call.wish().is_some() { [clang, gcc] } else { [gcc, clang] };
    // A newer one may be installed under its version's name.
    let versions = NEWER.map(|(name, least)| {
        Vec::from_iter((least..least + LATER_VERSIONS).rev().map(|it| format!("{name}-{it}")))
    });
    let versions =
        versions.each_ref().map(|names| Vec::from_iter(names.iter().map(String::as_str)));
    let newer = versions.iter().map(Vec::as_slice).filter(|_| tool.variable == CXX.variable);
    let found = order.into_iter().chain(newer);
    let found = found.filter_map(|names| build.find(&Tool { names, ..*tool }).ok());
    let mut compilers = Vec::from_iter(found);
    compilers.dedup();
    if compilers.is_empty() {
        compilers.push(build.find(tool)?);
    }
    Ok(compilers)
}

/// The warnings that are worth showing, or else the errors.
fn compile_with(
    build: &Build,
    compiler: &[OsString],
    standard: &str,
    flags: &[OsString],
) -> Result<Result<Vec<String>, String>> {
    let copy = &*build.source.copy;
    let is_function = build.call.wish().is_some();
    let common = common_flags(build, standard, flags);
    let run = |arguments: Vec<OsString>| {
        compile(compiler, &[&common[..], &arguments].concat(), build.folder)
    };

    let driver =
        if build.source.language.extensions == C.extensions { "driver.c" } else { "driver.cpp" };
    let own = words(["-c", if is_function { "entry.cpp" } else { copy }, "-o", "solution.o"]);
    let search = [
        words(["-MD", "-MF", "built/inputs", "-idirafter", "fallback"]),
        vec!["-iquote".into(), build.source.folder().into()],
        vec!["-idirafter".into(), build.source.folder().into()],
    ];
    let (driver, solution) = thread::scope(|scope| {
        let driver = scope.spawn(|| run(words(["-w", "-g0", "-c", driver, "-o", "driver.o"])));
        let solution = run([own, words(WARNINGS), search.concat()].concat());
        (driver.join().expect("compiling does not panic"), solution)
    });
    let warnings = match (solution?, driver?) {
        (Ok(warnings), Ok(_)) => warnings,
        (Err(message), _) | (_, Err(message)) => return Ok(Err(message)),
    };
    hide_globals(build)?;
    let linked = link(build, compiler, &common)?;
    let is_telling = |line: &&str| {
        line.contains(copy)
            && ["return-type]", "uninitialized]"].iter().any(|end| line.ends_with(end))
    };
    // Renaming a leftover `main` is what takes its implied `return` away.
    let theirs =
        warnings.lines().filter(is_telling).filter(|line| !is_function || !build.is_in_main(line));
    Ok(linked.map(|_| theirs.map(|line| format!("warning {line}")).collect()))
}

fn common_flags(build: &Build, standard: &str, of_user: &[OsString]) -> Vec<OsString> {
    let mut flags =
        words([&format!("-std={standard}"), "-O2", "-gdwarf-4", "-g1", "-DONLINE_JUDGE"]);
    if build.call.wish().is_some() {
        flags.push("-DGRIDCHECK_FUNCTION".into());
    }
    flags.extend_from_slice(of_user);
    if build.purpose == Purpose::Sanitized {
        flags.extend(words(SANITIZERS));
    }
    flags
}

/// A global named like a library function would take its place, for us and for the library.
fn hide_globals(build: &Build) -> Result<()> {
    if let Ok(objcopy) = which::which("objcopy") {
        let hidden =
            words(["-w", "-L", "!main", "-L", "!gridcheck_*", "-L", "[a-z]*", "solution.o"]);
        let _ = compile(&[objcopy.into()], &hidden, build.folder)?;
    }
    Ok(())
}

/// Fixed addresses can be turned into lines. A static program also forks about twice as fast, but
/// not every system can link one, and the sanitizers never can.
fn link(
    build: &Build,
    compiler: &[OsString],
    flags: &[OsString],
) -> Result<Result<String, String>> {
    let with = |how: &str| {
        // Apple's linker runs initializers in the order of the files, and the driver's is first.
        let files =
            words(["driver.o", "solution.o", "-lm", "-pthread", "-o", "built/program", how]);
        compile(compiler, &[flags, &files].concat(), build.folder)
    };
    let is_sanitized = build.purpose == Purpose::Sanitized;
    for how in if is_sanitized { ["-no-pie"].as_slice() } else { &["-static", "-no-pie"] } {
        if let Ok(warnings) = with(how)? {
            return Ok(Ok(warnings));
        }
    }
    with("-w")
}

impl Build<'_> {
    /// Whether the line that a warning names is at or after the start of a `main` that comes last.
    fn is_in_main(&self, warning: &str) -> bool {
        let line = warning.split(':').nth(1).and_then(|line| line.parse().ok()).unwrap_or(0);
        let before = Vec::from_iter(self.source.text.lines().take(line));
        let starts = before
            .iter()
            .rev()
            .find(|text| text.starts_with(char::is_alphabetic) && text.contains('('));
        starts.is_some_and(|text| text.split(['(', ' ']).any(|word| word == "main"))
    }
}

/// Shows the user only the errors in their own file. An error in ours means a wrong signature.
fn explain(build: &Build, compiler: &[OsString], message: &str) -> anyhow::Error {
    let theirs =
        message.lines().filter(|line| !line.contains("from entry.cpp:") && !line.contains(".hpp:"));
    let theirs = Vec::from_iter(theirs.take_while(|line| !line.starts_with("entry.cpp:")));
    let Some(callee) =
        build.callee.as_ref().filter(|_| !theirs.iter().any(|line| line.contains("error")))
    else {
        return build.compile_error(compiler, &theirs.join("\n"));
    };
    let error = message
        .lines()
        .find_map(|line| line.split_once("error: "))
        .map_or(message, |(_, error)| error);
    anyhow!(tr!(
        "{} needs one function named `{function}`, which takes {} and uses only numbers, bool, \
         char, string, vector, ListNode* and TreeNode* ({error})",
        build.source.name,
        crate::report::counted(callee.functions()[0].parameters.len() as u64, "argument"),
        function = callee.name(),
        error
    ))
}
