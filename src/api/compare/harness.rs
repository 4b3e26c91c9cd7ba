//! What can be known of the test that `cargo test` is running, and asked of its harness.

use std::backtrace::Backtrace;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::report::save::digest;

/// Cargo sets this for whatever it runs.
const PACKAGE_VARIABLE: &str = "CARGO_MANIFEST_DIR";
/// The harness of the standard library calls each test through this function.
const HARNESS_FRAME: &str = "test::__rust_begin_short_backtrace";
/// With a digest of a comparison's test and place, this names the variable that holds the report of its hang.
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

/// The thread of a comparison, which may be that of a test.
pub(super) struct Test {
    name: Option<String>,
    /// Cheap until it is read. Only this tells a test from another thread with a name.
    callers: Backtrace,
}

impl Test {
    pub fn current() -> Self {
        Self { name: test_name(), callers: Backtrace::force_capture() }
    }

    /// Whether it is marked `#[should_panic]`. Only the harness knows, and it says so when it is
    /// asked for benchmarks, where it names each test and runs none.
    pub fn expects_panic(&self) -> bool {
        let (Some(mut program), Some(name)) = (self.program(), &self.name) else { return false };
        program.args(["--bench", "--include-ignored", "--exact", name]);
        let said = program.stdin(Stdio::null()).output();
        said.is_ok_and(|said| String::from_utf8_lossy(&said.stdout).contains(" - should panic"))
    }

    /// The report of a hang at this place, if the tests have been started again because of one.
    pub fn earlier_hang(&self, place: &str) -> Option<String> {
        std::env::var(self.hang_variable(place)).ok()
    }

    /// The command that runs the same tests again, where this one panics at once with its report.
    /// The harness prints all reports at its end, which it never reaches while a test hangs.
    pub fn rerun(&self, place: &str, report: &str) -> Option<Command> {
        let names = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
        let hangs = names.filter(|name| name.starts_with(HANG_VARIABLE)).count();
        let mut program = self.program().filter(|_| hangs < MOST_HANGS && !self.expects_panic())?;
        program.args(std::env::args_os().skip(1)).env(self.hang_variable(place), report);
        program.envs(crate::api::settings::fresh_seed_as_variable());
        Some(program)
    }

    /// This program, if the harness runs this thread.
    fn program(&self) -> Option<Command> {
        let is_test = self.name.is_some() && self.callers.to_string().contains(HARNESS_FRAME);
        std::env::current_exe().ok().filter(|_| is_test).map(Command::new)
    }

    fn hang_variable(&self, place: &str) -> String {
        format!("{HANG_VARIABLE}{}", digest(&format!("{:?} {place}", self.name)))
    }
}
