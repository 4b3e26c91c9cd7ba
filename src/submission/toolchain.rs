//! Finds the user's compilers and interpreters, and runs a compiler.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::capture::Capture;
use super::processes::Family;

const COMPILE_TIME: Duration = Duration::from_secs(120);
const MESSAGE_BYTES: usize = 4000;

/// A program that a language needs.
pub(super) struct Tool {
    /// The environment variable that overrides the search.
    pub variable: &'static str,
    /// A variable that names a folder whose `bin` is searched before PATH.
    pub home: Option<&'static str>,
    pub names: &'static [&'static str],
    /// What to install.
    pub package: &'static str,
}

impl Tool {
    /// The program's absolute path, and any arguments that the variable has, as in `ccache g++`.
    pub fn find(&self) -> Result<Vec<OsString>> {
        let Self { variable, names, package, .. } = self;
        let locate = |name: &Path| {
            which::which(name)
                .ok()
                .and_then(|path| std::path::absolute(path).ok())
                .map(OsString::from)
        };
        let set = |variable: &str| env::var_os(variable).filter(|value| !value.is_empty());
        if let Some(value) = set(variable) {
            let split = || {
                let words = shlex::split(value.to_str()?)?;
                let (program, arguments) = words.split_first()?;
                Some(
                    [locate(program.as_ref())?]
                        .into_iter()
                        .chain(arguments.iter().map(Into::into))
                        .collect(),
                )
            };
            let words = locate(value.as_ref()).map(|program| vec![program]).or_else(split);
            return words.with_context(|| format!("{variable} is {value:?}, which is not a program: correct it, or install {package}"));
        }
        let at_home = self
            .home
            .and_then(set)
            .and_then(|home| locate(&Path::new(&home).join("bin").join(names[0])));
        match at_home.or_else(|| names.iter().find_map(|name| locate(name.as_ref()))) {
            Some(program) => Ok(vec![program]),
            None => bail!(
                "cannot find {} on PATH: install {package}, or set {variable} to its path",
                names.join(" or ")
            ),
        }
    }
}

/// Keeps whatever the command writes inside `folder`, and makes it speak UTF-8 and act the same
/// in every run.
pub(super) fn work_in<'a>(command: &'a mut Command, folder: &Path) -> &'a mut Command {
    let locale = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };
    command
        .current_dir(folder)
        .env("TMPDIR", folder)
        .env("LC_ALL", locale)
        .env("PYTHONHASHSEED", "0")
}

/// Runs a compiler in `folder`. The inner error is what it printed when it failed.
pub(super) fn compile(
    tool: &[OsString],
    arguments: &[OsString],
    folder: &Path,
) -> Result<Result<(), String>> {
    let log = tempfile::NamedTempFile::new_in(folder)?;
    let mut command = Command::new(&tool[0]);
    work_in(&mut command, folder).args(&tool[1..]).args(arguments);
    command
        .stdin(Stdio::null())
        .stdout(log.as_file().try_clone()?)
        .stderr(log.as_file().try_clone()?);
    let mut family = Family::spawn(command).with_context(|| format!("cannot run {:?}", tool[0]))?;
    let start = Instant::now();
    let status = loop {
        match family.exit_status() {
            Some(status) => break status,
            None if start.elapsed() > COMPILE_TIME => {
                bail!("compiling took more than {} s", COMPILE_TIME.as_secs())
            }
            None => std::thread::sleep(Duration::from_millis(5)),
        }
    };
    if status.success() {
        return Ok(Ok(()));
    }
    let (mut bytes, mut message) = (Vec::new(), Capture::new(MESSAGE_BYTES));
    File::open(log.path())?.take(MESSAGE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    message.push(&bytes);
    Ok(Err(message.text()))
}
