//! What can be known of the test that `cargo test` is running, and asked of its harness.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::report::save::digest;

/// Cargo sets this for whatever it runs.
const PACKAGE_VARIABLE: &str = "CARGO_MANIFEST_DIR";
/// Cargo ends the name of a test program with a dash and this many hexadecimal digits.
const HASH_DIGITS: usize = 16;
/// With a digest of a test's name, this names the variable that holds the report of its hang.
const HANG_VARIABLE: &str = "GRIDCHECK_HUNG_";
/// The tests start again for no more hangs than this.
const MOST_HANGS: usize = 20;

/// The folder of the package whose program cargo is running.
pub(super) fn package() -> Option<PathBuf> {
    std::env::var_os(PACKAGE_VARIABLE).map(PathBuf::from)
}

/// The harness gives each test a thread of its name.
pub(super) fn test_name() -> Option<String> {
    std::thread::current().name().filter(|&name| name != "main").map(str::to_owned)
}

/// This program, if it is a test program that cargo has started.
fn test_program() -> Option<Command> {
    let program = package().and(std::env::current_exe().ok())?;
    let (_, hash) = program.file_stem()?.to_str()?.rsplit_once('-')?;
    let is_hash = hash.len() == HASH_DIGITS && hash.bytes().all(|it| it.is_ascii_hexdigit());
    is_hash.then(|| Command::new(&program))
}

/// Whether the test is marked `#[should_panic]`. Only the harness knows, and it says so when it is
/// asked for benchmarks, where it names each test and runs none.
pub(super) fn expects_panic() -> bool {
    let (Some(mut program), Some(test)) = (test_program(), test_name()) else { return false };
    program.args(["--bench", "--include-ignored", "--exact", &test]);
    let said = program.env_remove(PACKAGE_VARIABLE).stdin(Stdio::null()).output();
    said.is_ok_and(|said| String::from_utf8_lossy(&said.stdout).contains(" - should panic"))
}

/// The report of this test's hang, if the tests have been started again because of one.
pub(super) fn earlier_hang() -> Option<String> {
    std::env::var(hang_variable(&test_name()?)).ok()
}

/// The command that runs the same tests again, where this one fails at once with its report.
/// The harness prints all reports at its end, which it never reaches while a test hangs.
pub(super) fn rerun(test: &str, report: &str) -> Option<Command> {
    let is_hang = |name: &str| name.starts_with(HANG_VARIABLE);
    let hangs = std::env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_hang)).count();
    let mut program = test_program().filter(|_| hangs < MOST_HANGS)?;
    program.args(std::env::args_os().skip(1)).env(hang_variable(test), report);
    program.envs(crate::api::settings::fresh_seed_as_variable());
    Some(program)
}

fn hang_variable(test: &str) -> String {
    format!("{HANG_VARIABLE}{}", digest(test))
}
