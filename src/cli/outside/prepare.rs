//! `init` and `generate`, which prepare a problem and judge no solution.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::Result;

use crate::cli::Status;
use crate::cli::arguments::DEFAULT_MEMORY_MB;
use crate::cli::terminal::print;
use crate::problem::init::Material;
use crate::problem::own::example_cases;
use crate::problem::{Files, Workshop, statement};
use crate::report::printable;
use crate::runner::{self, Allowance, Source};

pub fn init(
    file: &Path,
    function: Option<&str>,
    page: Option<&Path>,
    json: bool,
) -> Result<Status> {
    let material = match page {
        Some(path) => Material::Statement(statement::read(path)?),
        None => Material::Piped(piped_input()?),
    };
    let started = crate::problem::init::start(file, function, &material, &plain_workshop())?;
    let story = started.story.iter().cloned().chain([match started.is_ready {
        true => tr!("Now run: {next}", next = started.next),
        false => tr!("Edit what is needed, then run: {next}", next = started.next),
    }]);
    let written = Vec::from_iter(started.written.iter().map(|path| path.to_string_lossy()));
    print(&match json {
        true => format!("{}\n", serde_json::json!({ "written": written, "next": started.next })),
        false => story.map(|line| printable(&line) + "\n").collect(),
    })?;
    Ok(Status::Agreement)
}

/// For a command that builds files, and times none.
fn plain_workshop() -> Workshop {
    let allowance =
        Allowance { time: std::time::Duration::ZERO, memory_mb: DEFAULT_MEMORY_MB, stack_mb: None };
    Workshop { rows: Vec::new(), allowance, sanitizes: false, is_strict: false, jobs: 1 }
}

/// Empty at a terminal, and if a script has only left its own input open.
fn piped_input() -> io::Result<String> {
    if io::stdin().is_terminal() || !runner::has_input_waiting() {
        Ok(String::new())
    } else {
        crate::text::read_all(io::stdin().lock())
    }
}

/// Prints the cases of a format or a generator.
pub fn generate(
    file: &Path,
    arguments: Option<&str>,
    seed: u64,
    count: u64,
    json: bool,
) -> Result<()> {
    let is_format = !Source::knows(file);
    let named = Files {
        format: is_format.then(|| file.to_owned()),
        generator: (!is_format).then(|| file.to_owned()),
        generator_arguments: arguments.map(str::to_owned),
        ..Files::default()
    };
    let mut separator = "";
    example_cases(&named.completed(&[])?, &plain_workshop(), seed, count, |case| match json {
        true => print(&format!("{}\n", case.to_json())),
        false => print(&(std::mem::replace(&mut separator, "\n").to_owned() + &case.to_file())),
    })
}
