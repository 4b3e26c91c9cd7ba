//! C++: the solution is compiled alone behind a thin entry point, and linked with a fork server.

use std::ffi::OsString;
use std::thread;

use anyhow::{Result, anyhow, bail};

use super::{Build, Language, words};
use crate::puzzles::kit::AnswerKind;
use crate::submission::recognize::wanted_signature;
use crate::submission::toolchain::{Tool, compile};

const COMPILER: Tool = Tool {
    variable: "CXX",
    home: None,
    names: &["g++", "clang++", "c++"],
    package: "g++ or clang++",
};

pub(super) const LANGUAGE: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++"],
    copy: "__solution__.cpp",
    overhead_mb: 8,
    build,
};

fn build(build: &Build) -> Result<Vec<OsString>> {
    let compiler = COMPILER.find()?;
    build.write(LANGUAGE.copy, &format!("{}\n", build.source.text))?;
    build.write("entry.hpp", include_str!("entry.hpp"))?;
    build.write("entry.cpp", include_str!("entry.cpp"))?;
    build.write("driver.cpp", include_str!("driver.cpp"))?;
    build.write("fallback/bits/stdc++.h", include_str!("stdc++.h"))?;
    let run = |arguments: Vec<OsString>| compile(&compiler, &arguments, build.folder);
    let solution_as = |standard: &str| {
        let flags =
            words([standard, "-O2", "-w", "-idirafter", "fallback", "-c", "entry.cpp", "-iquote"]);
        run([flags, vec![build.source.folder().into()]].concat())
    };

    let (driver, solution) = thread::scope(|scope| {
        let driver = scope.spawn(|| run(words(["-std=c++17", "-O1", "-c", "driver.cpp"])));
        let solution = solution_as("-std=gnu++17");
        (driver.join().expect("compiling does not panic"), solution)
    });
    driver?.map_err(|message| anyhow!("the C++ compiler does not work:\n{message}"))?;
    // Each standard rejects some code that the other takes.
    if let Err(message) = solution?
        && solution_as("-std=gnu++20")?.is_err()
    {
        return Err(explain(build, &message));
    }
    // A static program forks about twice as fast, but not every system can link one.
    let link = words(["entry.o", "driver.o", "-pthread", "-o", "driver"]);
    if run([link.clone(), words(["-static"])].concat())?.is_err()
        && let Err(message) = run(link)?
    {
        bail!(build.compile_error(&message.replace("entry.cpp", LANGUAGE.copy)));
    }
    let answer = if build.spec.answer == AnswerKind::Boolean { "boolean" } else { "integer" };
    Ok(vec![build.folder.join("driver").into(), answer.into()])
}

/// Shows the user only the errors in their own file. An error in ours means a wrong signature.
fn explain(build: &Build, message: &str) -> anyhow::Error {
    let theirs = message.lines().filter(|line| !line.contains("from entry.cpp:"));
    let theirs: Vec<&str> = theirs.take_while(|line| !line.starts_with("entry.cpp:")).collect();
    if theirs.iter().any(|line| line.contains("error")) {
        return build.compile_error(&theirs.join("\n"));
    }
    let error = message
        .lines()
        .find_map(|line| line.split_once("error: "))
        .map_or(message, |(_, error)| error);
    anyhow!(
        "{} needs one function named `solution` outside any class: {} with vector<vector<int>> arguments ({error})",
        build.source.name,
        wanted_signature(build.spec)
    )
}
