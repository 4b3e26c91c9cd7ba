//! Finds the user's compilers and interpreters, and runs a compiler.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::group::Group;
use super::split;

const COMPILE_TIME: Duration = Duration::from_secs(120);
/// Of a compiler's complaints, the first are the ones that matter.
const MESSAGE_BYTES: u64 = 6000;

/// A program that a language needs.
#[derive(Clone, Copy)]
pub(super) struct Tool<'a> {
    /// The environment variable that overrides the search, or empty.
    pub variable: &'a str,
    /// A variable that names a folder whose `bin` is searched before PATH.
    pub home: Option<&'a str>,
    pub names: &'a [&'a str],
    /// What to install.
    pub package: &'a str,
    /// Arguments that make it print its own path, or its `home`.
    pub own_path: &'a [&'a str],
    pub starts_slowly: bool,
}

impl Tool<'_> {
    pub const PLAIN: Self = Self {
        variable: "",
        home: None,
        names: &[],
        package: "",
        own_path: &[],
        starts_slowly: false,
    };

    /// The program's absolute path, and any arguments that the variable has, as in `ccache g++`.
    /// `beside` is the folder whose pinned version counts.
    pub fn find(&self, beside: &Path) -> Result<Vec<OsString>> {
        let Self { variable, names, package, .. } = self;
        let locate =
            |name: &Path| which::which(name).ok().and_then(|path| std::path::absolute(path).ok());
        let set = |variable: &str| env::var_os(variable).filter(|value| !value.is_empty());
        if let Some(value) = set(variable) {
            let with_arguments = || {
                let mut words = split(value.to_str()?).ok()?;
                words[0] = locate(words.first()?.as_ref())?.into();
                Some(words)
            };
            let words =
                locate(value.as_ref()).map(|program| vec![program.into()]).or_else(with_arguments);
            return words.with_context(|| tr!("{variable} is {value}, which is not a program: correct it, or install {package}", variable, value = format!("{value:?}"), package));
        }
        let at_home = self
            .home
            .and_then(set)
            .and_then(|home| locate(&Path::new(&home).join("bin").join(names[0])));
        let Some(program) = at_home.or_else(|| names.iter().find_map(|name| locate(name.as_ref())))
        else {
            let setting = if variable.is_empty() {
                String::new()
            } else {
                tr!(", or set {variable} to its path", variable)
            };
            bail!(tr!(
                "cannot find {} on PATH: install {package}{setting}",
                names.join(" / "),
                package,
                setting
            ));
        };
        Ok(vec![self.behind_shim(program, beside)?.into()])
    }

    /// A version manager's stand-in picks the real program by the folder that it is started in.
    fn behind_shim(&self, program: PathBuf, beside: &Path) -> Result<PathBuf> {
        let mut start = [0; 2];
        let name = program.file_name().unwrap_or_default().to_string_lossy();
        let is_script =
            File::open(&program).and_then(|mut file| file.read_exact(&mut start)).is_ok()
                && start == *b"#!";
        let real_name =
            program.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if self.own_path.is_empty()
            || !is_script && real_name.starts_with(&name[..name.len().min(2)])
        {
            return Ok(program);
        }
        let mut command = Command::new(&program);
        command.args(self.own_path).current_dir(beside);
        let asked = run_tool(command)?;
        let (Ok(said) | Err(said)) = &asked;
        let home =
            |line: &str| Some(Path::new(line.split_once(".home = ")?.1).join("bin").join(&*name));
        let mut paths =
            said.lines().flat_map(|line| [Some(PathBuf::from(line)), home(line)]).flatten();
        match paths.find(|path| path.is_absolute() && path.is_file()) {
            Some(real) => Ok(real),
            None if asked.is_ok() => Ok(program),
            None => bail!(tr!(
                "{} does not start in {}:\n{said}",
                program.display(),
                beside.display(),
                said
            )),
        }
    }
}

/// The words of a variable such as `CXXFLAGS`. The compiler runs in another folder than the user
/// does, so the paths among them are made absolute.
pub(super) fn flags_from(variable: &str) -> Result<Vec<OsString>> {
    const BEFORE_A_PATH: [&str; 6] = ["-I", "-L", "-isystem", "-iquote", "-idirafter", "-include"];
    let words = split(&env::var(variable).unwrap_or_default())
        .with_context(|| tr!("cannot read {variable}", variable))?;
    let (mut flags, mut follows_flag) = (Vec::new(), false);
    for word in words.iter().map(|word| word.to_string_lossy()) {
        let flag = BEFORE_A_PATH.into_iter().find(|flag| word.starts_with(flag)).unwrap_or("");
        let path = Path::new(&word[flag.len()..]);
        if (follows_flag || !flag.is_empty()) && path.exists() {
            flags.push(format!("{flag}{}", std::path::absolute(path)?.display()).into());
        } else {
            flags.push(OsString::from(&*word));
        }
        follows_flag = word == flag;
    }
    Ok(flags)
}

/// The variables that tell a C or C++ compiler where headers are, with absolute paths.
pub(super) fn header_paths() -> Vec<(&'static str, OsString)> {
    let absolute = |variable: &'static str| {
        let paths = env::var_os(variable)?;
        let paths = env::split_paths(&paths).filter_map(|path| std::path::absolute(path).ok());
        Some((variable, env::join_paths(paths).ok()?))
    };
    ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"].into_iter().filter_map(absolute).collect()
}

/// Keeps whatever the command writes inside `folder`, and makes it speak UTF-8 and act the same
/// in every run.
pub(super) fn work_in<'a>(command: &'a mut Command, folder: &Path) -> &'a mut Command {
    let locale = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };
    // An abort goes to the driver's handler, whose addresses are turned into lines only when needed.
    let sanitizing = "abort_on_error=1:symbolize=0:detect_leaks=0:handle_segv=0:handle_sigbus=0:\
        handle_sigfpe=0:allocator_may_return_null=1:log_path=stderr:print_legend=0:malloc_context_size=0";
    for variable in ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"] {
        command.env_remove(variable);
    }
    command.envs([
        ("LC_ALL", locale),
        // A Rust solution may ask for it while it compiles.
        ("ONLINE_JUDGE", "true"),
        ("PYTHONHASHSEED", "0"),
        ("RUST_BACKTRACE", "0"),
        ("ASAN_OPTIONS", sanitizing),
        ("UBSAN_OPTIONS", sanitizing),
    ]);
    command.current_dir(folder).env("TMPDIR", folder)
}

/// The first line in which a tool names its version, or else its name.
pub(super) fn version_of(tool: &[OsString], folder: &Path) -> String {
    let ask = |flag: &&str| {
        compile(tool, &[flag.into()], folder).ok()?.ok()?.lines().next().map(str::to_owned)
    };
    ["--version", "-version", "version"]
        .iter()
        .find_map(ask)
        .unwrap_or_else(|| tool[0].to_string_lossy().into_owned())
}

/// Runs a compiler in `folder`, and returns what it printed: as the inner error if it failed.
pub(super) fn compile(
    tool: &[OsString],
    arguments: &[OsString],
    folder: &Path,
) -> Result<Result<String, String>> {
    let mut command = Command::new(&tool[0]);
    work_in(&mut command, folder).envs(header_paths()).args(&tool[1..]).args(arguments);
    run_tool(command)
}

pub(super) fn run_tool(mut command: Command) -> Result<Result<String, String>> {
    let mut log = tempfile::tempfile()?;
    let name = command.get_program().to_owned();
    command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);
    let mut group = Group::spawn(command)
        .with_context(|| tr!("cannot run {name}", name = format!("{name:?}")))?;
    let start = Instant::now();
    let status = loop {
        match group.exit_status() {
            Some(status) => break status,
            None if start.elapsed() > COMPILE_TIME => {
                bail!(tr!("compiling took more than {} s", COMPILE_TIME.as_secs()))
            }
            None => std::thread::sleep(Duration::from_millis(2)),
        }
    };
    let mut bytes = Vec::new();
    log.rewind()?;
    log.take(MESSAGE_BYTES).read_to_end(&mut bytes)?;
    let message = String::from_utf8_lossy(&bytes).trim_end().to_owned();
    Ok(if status.success() { Ok(message) } else { Err(message) })
}
