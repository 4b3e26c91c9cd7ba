//! Makes sure that no process and no temporary folder outlives a check, also after Ctrl-C.
//!
//! Each child leads a process group. On Linux we also adopt orphans, so that even a descendant
//! that has left its group can be found.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, waitpid};
use nix::unistd::{Pid, getpgid};
use sysinfo::{ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};
use tempfile::TempDir;

use super::Allowance;
use crate::engine::lock;

/// A process can fork while it is being killed, so killing is repeated, but not forever.
const MOST_KILL_ROUNDS: usize = 200;
/// After a process that ended by itself, strays are looked for at most this often.
const SWEEP_INTERVAL: Duration = Duration::from_millis(200);

struct Registry {
    leaders: HashSet<Pid>,
    folders: HashSet<PathBuf>,
    /// Children that we had from the start, such as a shell's `>(tee log)`.
    inherited: HashSet<Pid>,
    last_sweep: Instant,
}

static REGISTRY: LazyLock<Mutex<Registry>> = LazyLock::new(|| {
    // Without this the check still works, and cleans up on every other path.
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
    super::signals::handle(|| std::mem::forget(clean_up()));
    sysinfo::set_open_files_limit(0);
    let inherited = snapshot()
        .iter()
        .filter(|entry| entry.parent == Some(Pid::this()))
        .map(|entry| entry.pid)
        .collect();
    Mutex::new(Registry {
        leaders: HashSet::new(),
        folders: HashSet::new(),
        inherited,
        last_sweep: Instant::now(),
    })
});

/// The registry stays held until the exit, so no thread starts a process or reports these deaths.
fn clean_up() -> MutexGuard<'static, Registry> {
    let mut registry = lock(&REGISTRY);
    for leader in std::mem::take(&mut registry.leaders) {
        registry.kill_group(Some(leader));
    }
    for folder in &registry.folders {
        let _ = std::fs::remove_dir_all(folder);
    }
    registry
}

struct StackLimits {
    inherited_mb: u64,
    most_mb: u64,
}

/// Our soft and hard limits on the stack. The soft one is raised to the usual stack once,
/// so that most children simply inherit it. macOS lets any thread raise it, but not lower it.
static STACK_LIMITS: LazyLock<StackLimits> = LazyLock::new(|| {
    let (soft, hard) = getrlimit(Resource::RLIMIT_STACK).unwrap_or_default();
    let usual = hard.min(Allowance::USUAL_STACK_MB << 20);
    let is_raised = soft < usual && setrlimit(Resource::RLIMIT_STACK, usual, hard).is_ok();
    let inherited = if is_raised { usual } else { soft };
    StackLimits { inherited_mb: inherited >> 20, most_mb: hard >> 20 }
});

pub(super) fn most_stack_mb() -> u64 {
    STACK_LIMITS.most_mb
}

/// The command of these words. A shell sets its stack, if that is not the one it would inherit.
pub(super) fn command_with_stack(words: &[OsString], stack_mb: u64) -> Command {
    let stack_mb = stack_mb.min(STACK_LIMITS.most_mb);
    let needs_shell = stack_mb != STACK_LIMITS.inherited_mb;
    let mut command = Command::new(if needs_shell { "/bin/sh".as_ref() } else { &*words[0] });
    if needs_shell {
        let script = format!("ulimit -S -s {}; exec \"$0\" \"$@\"", stack_mb << 10);
        command.args(["-c", &script]).arg(&words[0]);
    }
    command.args(&words[1..]);
    command
}

/// Does the work while no process is being started.
pub(super) fn without_spawning<T>(work: impl FnOnce() -> T) -> T {
    let _registry = lock(&REGISTRY);
    work()
}

/// A temporary folder.
pub struct Scratch {
    /// Taken to delete it while the registry is held.
    folder: Option<TempDir>,
    path: PathBuf,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let mut registry = lock(&REGISTRY);
        let folder = TempDir::with_prefix("gridcheck-")
            .with_context(|| tr!("cannot make a temporary folder"))?;
        let path = std::path::absolute(folder.path())?;
        registry.folders.insert(path.clone());
        Ok(Self { folder: Some(folder), path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut registry = lock(&REGISTRY);
        registry.kill_group(None);
        self.folder = None;
        registry.folders.remove(&self.path);
    }
}

/// A child and all that it starts. Dropping it kills them.
pub(super) struct Group {
    child: Child,
    pub leader: Pid,
    pub started: Instant,
}

impl Group {
    /// Takes the command whole, so that our copies of the child's pipe ends are closed.
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let mut registry = lock(&REGISTRY);
        let child = command.process_group(0).spawn()?;
        let leader = Pid::from_raw(child.id() as i32);
        registry.leaders.insert(leader);
        Ok(Self { child, leader, started: Instant::now() })
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    pub fn signal(&self, signal: Signal) {
        let _ = killpg(self.leader, signal);
    }

    /// The living processes of the group, and their descendants.
    pub fn members(&self) -> Vec<Pid> {
        let entries = snapshot();
        with_descendants(&entries, |entry| entry.group == Some(self.leader))
            .iter()
            .map(|entry| entry.pid)
            .collect()
    }

    /// Kills the orphans that belong to no group any more.
    pub fn kill_strays() {
        lock(&REGISTRY).kill_group(None);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let mut registry = lock(&REGISTRY);
        // Reading the process table takes longer than a small program does.
        let is_gone = self.child.try_wait().is_ok_and(|status| status.is_some())
            && killpg(self.leader, None).is_err();
        if !is_gone || registry.last_sweep.elapsed() >= SWEEP_INTERVAL {
            registry.kill_group(Some(self.leader));
            registry.last_sweep = Instant::now();
        }
        let _ = self.child.wait();
        registry.leaders.remove(&self.leader);
    }
}

impl Registry {
    /// Kills a leader's group, if one is given, and every stray.
    fn kill_group(&self, leader: Option<Pid>) {
        let is_adopted = |entry: &ListedProcess| {
            entry.parent == Some(Pid::this())
                && !self.inherited.contains(&entry.pid)
                && !self.leaders.contains(&entry.pid)
        };
        for _ in 0..MOST_KILL_ROUNDS {
            let entries = snapshot();
            let doomed = with_descendants(&entries, |entry| {
                let is_stray = is_adopted(entry)
                    && entry.group.is_none_or(|group| !self.leaders.contains(&group));
                is_stray
                    || leader
                        .is_some_and(|leader| entry.pid == leader || entry.group == Some(leader))
            });
            for entry in &doomed {
                let _ = kill(entry.pid, Signal::SIGKILL);
            }
            if let Some(leader) = leader {
                let _ = killpg(leader, Signal::SIGKILL);
            }
            for entry in entries.iter().filter(|entry| entry.is_zombie && is_adopted(entry)) {
                let _ = waitpid(entry.pid, Some(WaitPidFlag::WNOHANG));
            }
            if doomed.is_empty() {
                return;
            }
            std::thread::sleep(Duration::from_micros(500));
        }
    }
}

struct ListedProcess {
    pid: Pid,
    parent: Option<Pid>,
    group: Option<Pid>,
    is_zombie: bool,
}

fn snapshot() -> Vec<ListedProcess> {
    let mut system = System::new();
    let wanted = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    let convert = |pid: sysinfo::Pid| Pid::from_raw(pid.as_u32() as i32);
    let entry = |process: &sysinfo::Process| ListedProcess {
        pid: convert(process.pid()),
        parent: process.parent().map(convert),
        group: getpgid(Some(convert(process.pid()))).ok(),
        is_zombie: process.status() == ProcessStatus::Zombie,
    };
    system.processes().values().map(entry).collect()
}

/// The living processes that are chosen, or descend from one that is.
fn with_descendants(
    entries: &[ListedProcess],
    is_chosen: impl Fn(&ListedProcess) -> bool,
) -> Vec<&ListedProcess> {
    let mut pids: HashSet<Pid> =
        entries.iter().filter(|entry| is_chosen(entry)).map(|entry| entry.pid).collect();
    loop {
        let children = entries
            .iter()
            .filter(|entry| entry.parent.is_some_and(|parent| pids.contains(&parent)));
        let new: Vec<Pid> =
            children.map(|entry| entry.pid).filter(|pid| !pids.contains(pid)).collect();
        if new.is_empty() {
            return entries
                .iter()
                .filter(|entry| !entry.is_zombie && pids.contains(&entry.pid))
                .collect();
        }
        pids.extend(new);
    }
}
