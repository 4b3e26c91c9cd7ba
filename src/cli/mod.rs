//! The `gridcheck` command, one file per subcommand.
//!
//! A subcommand reads its `arguments` and any case from `input`. It then runs our own solvers
//! through `investigate`, or somebody's solution through `outside`. `conclude` saves the result and
//! prints it on the `terminal`.

mod arguments;
mod check;
mod conclude;
mod generate;
mod input;
mod investigate;
mod list;
mod locale;
mod minimize;
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod outside;
mod solve;
mod sweep;
#[cfg(unix)]
mod table;
mod terminal;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

const EXAMPLES: &str = "\
Examples:
  gridcheck check mine.py --reference friend.cpp --statement problem.html
  gridcheck init solution.cpp      Draft format.txt from the samples in test/
  gridcheck check solution.cpp     Find the smallest case on which your solution fails
  gridcheck solve case.txt         Draw a case of one of the three puzzles, and its solution
  gridcheck verify                 Check gridcheck's own solvers

Exit status: 0 for agreement or an answer, 1 for a disagreement, 2 for an error.";

/// Finds the smallest input on which a solution disagrees with a reference. It works for any problem,
/// and has three built in: lock and key (lock), 2D coin flipping (coins) and clock hands (clocks).
#[derive(Parser)]
#[command(name = "gridcheck", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object per line
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    /// The language of `check`, `init` and `minimize --against` [default: your locale's]
    #[arg(long, global = true, env = "GRIDCHECK_LANG", hide_env = true, display_order = 100)]
    lang: Option<locale::Lang>,
}

#[derive(Subcommand)]
enum Command {
    Check(Box<check::Args>),
    /// Write a solution's input format, from its statement, its samples or its signature
    #[command(
        after_help = "Examples:\n  gridcheck init solution.py --statement problem.html\n  gridcheck init solution.py                Reads test/1.in beside it\n  gridcheck init solution.py < sample.txt"
    )]
    Init {
        /// The solution
        file: std::path::PathBuf,
        /// The function or method to call, if the file has several
        #[arg(long, value_name = "NAME")]
        function: Option<String>,
        /// The problem's page: saved HTML, Markdown, text copied from a browser, or - for standard input
        #[arg(long, value_name = "PAGE")]
        statement: Option<std::path::PathBuf>,
    },
    Verify(verify::Args),
    Minimize(minimize::Args),
    Solve(solve::Args),
    Generate(generate::Args),
    Sweep(sweep::Args),
    /// List the puzzles with their solvers, families and planted faults
    #[command(after_help = "Example:\n  gridcheck list")]
    List,
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  gridcheck completions bash > ~/.local/share/bash-completion/completions/gridcheck"
    )]
    Completions {
        /// The shell
        shell: Shell,
    },
}

/// A command's exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Agreement = 0,
    Disagreement = 1,
    Error = 2,
}

/// Runs the command line.
pub fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) if error.is::<terminal::ClosedPipe>() => ExitCode::SUCCESS,
        Err(error) => {
            terminal::tell(&tr!("error: {}", locale::explain(&error)));
            #[cfg(unix)]
            crate::runner::end_if_signalled();
            ExitCode::from(Status::Error as u8)
        }
    }
}

fn run(Cli { command, json, lang }: Cli) -> Result<Status> {
    let is_translated = match &command {
        Command::Minimize(args) => args.is_outside(),
        Command::Generate(args) => args.is_outside(),
        other => matches!(other, Command::Check(_) | Command::Init { .. }),
    };
    // Programs read JSON, so its sentences are the same everywhere.
    if is_translated && !json {
        locale::speak(lang);
    }
    match &command {
        Command::Check(args) => args.keep.check_paths()?,
        Command::Verify(verify::Args { keep, .. })
        | Command::Minimize(minimize::Args { keep, .. })
        | Command::Sweep(sweep::Args { keep, .. }) => keep.check_paths()?,
        _ => {}
    }
    match command {
        Command::Check(args) => outside::check(&args, json),
        Command::Init { file, function, statement } => {
            outside::init(&file, function.as_deref(), statement.as_deref(), json)
        }
        Command::Verify(args) => verify::run(&args, json),
        Command::Minimize(args) => minimize::run(&args, json),
        Command::Solve(args) => solve::run(&args, json),
        Command::Generate(args) => generate::run(&args, json),
        Command::Sweep(args) => sweep::run(&args, json),
        Command::List => list::run(json),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridcheck", &mut script);
            let script = String::from_utf8(script)?;
            let object = serde_json::json!({ "shell": shell.to_string(), "script": script });
            terminal::print(&if json { format!("{object}\n") } else { script })?;
            Ok(Status::Agreement)
        }
    }
}
