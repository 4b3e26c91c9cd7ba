//! A copy of the project with every mutant built in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use quote::ToTokens;
use serde_json::Value;
use syn::visit_mut::VisitMut;

use crate::instrument::Instrumenter;

/// The time is the processor's, so that a busy machine cannot make a mutant look as if it hung.
pub const CPU_SECONDS: u32 = 20;
const MEMORY_KILOBYTES: u32 = 4_000_000;

pub struct Copy {
    pub root: PathBuf,
    /// Each site's place and text. A site's number is its position plus 1.
    pub sites: Vec<String>,
}

impl Copy {
    pub fn of_solvers(paths: &[&str]) -> Self {
        Self::new("solvers", paths, Instrumenter { is_solver: true, ..Instrumenter::default() })
    }

    pub fn of_tested(paths: &[&str]) -> Self {
        Self::new("tested", paths, Instrumenter::default())
    }

    fn new(name: &str, paths: &[&str], mut instrumenter: Instrumenter) -> Self {
        let here = Path::new(env!("CARGO_MANIFEST_DIR"));
        let (project, root) = match std::env::var_os("PROJECT") {
            Some(other) => {
                let label = Path::new(&other).file_name().unwrap().display().to_string();
                (other.into(), here.join(format!("target/{name}-of-{label}")))
            }
            None => (here.join("../.."), here.join(format!("target/{name}"))),
        };
        let entries = walkdir::WalkDir::new(&project).sort_by_file_name().into_iter();
        let kept = entries
            .filter_entry(|entry| !matches!(entry.file_name().to_str(), Some("target" | ".git")));
        for entry in kept.map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
            let name = entry.path().strip_prefix(&project).unwrap();
            let mut bytes = fs::read(entry.path()).unwrap();
            if paths.iter().any(|path| name.starts_with(path)) && !name.ends_with("tests.rs") {
                let mut file = syn::parse_file(str::from_utf8(&bytes).unwrap()).unwrap();
                instrumenter.file = name.display().to_string();
                instrumenter.visit_file_mut(&mut file);
                bytes = file.to_token_stream().to_string().into();
            } else if name == Path::new("src/lib.rs") {
                bytes.extend(b"pub mod hook;\n");
            }
            write_if_changed(&root.join(name), &bytes);
        }
        write_if_changed(&root.join("src/hook.rs"), include_bytes!("hook.rs"));
        write_if_changed(&root.join("examples/answers.rs"), include_bytes!("answers.rs"));
        Self { root, sites: instrumenter.sites }
    }

    /// Runs a command of Cargo's that builds one executable, and returns that.
    pub fn build(&self, arguments: &str) -> PathBuf {
        let mut cargo =
            self.cargo(&format!("{arguments} --message-format json-render-diagnostics"));
        let built = cargo.stderr(Stdio::inherit()).output().unwrap();
        assert!(built.status.success(), "the copy must build");
        let executable =
            |line: &str| line.parse::<Value>().unwrap()["executable"].as_str().map(PathBuf::from);
        str::from_utf8(&built.stdout).unwrap().lines().rev().find_map(executable).unwrap()
    }

    pub fn cargo(&self, arguments: &str) -> Command {
        let mut cargo = Command::new("cargo");
        cargo.args(arguments.split(' ')).env("RUSTFLAGS", "-Awarnings").current_dir(&self.root);
        cargo
    }

    /// A run of a program of the copy, which is killed if it hangs.
    pub fn command(&self, program: &Path, arguments: &str, cpu_seconds: u32) -> Command {
        let limits = format!("ulimit -t {cpu_seconds}; ulimit -v {MEMORY_KILOBYTES}; ulimit -c 0");
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{limits}; exec \"$0\" {arguments}")]).arg(program);
        // Without it tests save no failures, which would fail them for the next mutant too.
        command.current_dir(&self.root).env_remove("CARGO_MANIFEST_DIR");
        command.envs([("RUST_BACKTRACE", "0"), ("RUST_TEST_THREADS", "1")]);
        command
    }
}

/// An unchanged file keeps its time, so that a second run need not build again.
fn write_if_changed(path: &Path, bytes: &[u8]) {
    if !fs::read(path).is_ok_and(|old| old == bytes) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}
