//! Runs the command and looks at what it did.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex};

use serde_json::Value;
use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The interpreter itself, since `python3` may be a wrapper script that is slow to start.
pub static PYTHON: LazyLock<Option<String>> = LazyLock::new(|| {
    let ask = |python: &str| {
        Command::new(python).args(["-c", "import sys; print(sys.executable)"]).output().ok()
    };
    let output = ask(&std::env::var("PYTHON").unwrap_or("python3".to_owned()))?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
});

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut assert_cmd::Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    pub fn lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The one JSON object of a run that ended with this status.
    #[track_caller]
    pub fn json(&self, status: i32) -> Value {
        assert_eq!((self.status, self.lines().len()), (status, 1), "{self:#?}");
        self.lines().remove(0)
    }

    /// Status 2, nothing on standard output, and all these words on standard error.
    #[track_caller]
    pub fn assert_error(&self, words: &[&str]) {
        assert_eq!((self.status, self.stdout.as_str()), (2, ""), "{self:#?}");
        assert!(
            words.iter().all(|word| self.stderr.contains(word)),
            "{words:?} in {}",
            self.stderr
        );
    }
}

/// The command with these arguments, split as a shell would, in the project's root.
pub fn command(arguments: &str) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_gridcheck"));
    command.current_dir(ROOT).args(shlex::split(arguments).unwrap());
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).env("GRIDCHECK_LANG", "en");
    command.envs(PYTHON.iter().map(|python| ("PYTHON", python)));
    command
}

pub fn run(arguments: &str) -> Run {
    Run::of(&mut command(arguments))
}

/// A temporary folder to work in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, content);
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn entries(&self, name: &str) -> Vec<PathBuf> {
        std::fs::read_dir(self.path().join(name))
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect()
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(command(arguments).current_dir(self.path()))
    }
}

/// Running it matters: macOS has a `javac` that only says that there is no JDK.
fn is_installed(variable: &str, programs: &[&str]) -> bool {
    let works = |program: &&str| {
        // Asking the Kotlin compiler for its version takes seconds.
        let flag = if *program == "go" { "version" } else { "--version" };
        let exists = || Command::new("sh").args(["-c", "command -v kotlinc"]).output();
        let output =
            if *program == "kotlinc" { exists() } else { Command::new(program).arg(flag).output() };
        output.is_ok_and(|output| output.status.success())
    };
    cfg!(unix) && (std::env::var_os(variable).is_some() || programs.iter().any(works))
}

/// Whether the toolchain for a file with this name is installed. In CI it has to be.
pub fn can_run(file: &str) -> bool {
    static KNOWN: Mutex<BTreeMap<&str, bool>> = Mutex::new(BTreeMap::new());
    let (variable, programs): (_, &[&str]) = match file.rsplit('.').next() {
        Some("py") => ("PYTHON", &["python3", "python"]),
        Some("cpp") => ("CXX", &["g++", "clang++"]),
        Some("java") => ("JAVAC", &["javac"]),
        Some("js" | "mjs") => ("NODE", &["node", "nodejs"]),
        Some("c") => ("CC", &["gcc", "clang"]),
        Some("kt") => ("KOTLINC", &["kotlinc"]),
        Some("go") => ("GO", &["go"]),
        Some("cs") => ("MCS", &["mcs"]),
        Some("rb") => ("RUBY", &["ruby"]),
        Some("clang++") => ("CLANG", &["clang++"]),
        _ => return true,
    };
    let is_installed =
        *KNOWN.lock().unwrap().entry(variable).or_insert_with(|| is_installed(variable, programs));
    if !is_installed {
        assert!(std::env::var("CI").as_deref() != Ok("true"), "{} is needed in CI", programs[0]);
        // Written directly, because the test harness hides what `eprintln!` prints in a passing test.
        let notice = format!("SKIPPED {file}: {} is not installed\n", programs[0]);
        std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
    }
    is_installed
}
