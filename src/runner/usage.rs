//! The time and the memory that are a running program's own.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use nix::unistd::Pid;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::group::Group;

/// Finding a group's members means reading the whole process table, so it is done this seldom.
const SEARCH_INTERVAL: Duration = Duration::from_millis(500);

/// Watches one case. Most cases end before it has looked at anything.
pub(super) struct UsageWatch {
    start: Instant,
    members: Vec<Pid>,
    last_search: Option<Instant>,
    threads: HashMap<String, Thread>,
    excused: Duration,
    stopped_at: Option<Duration>,
    pub peak_mb: u64,
}

/// What the scheduler has counted for one thread: when the case began, and now.
struct Thread {
    first: Scheduled,
    now: Scheduled,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Scheduled {
    running: Duration,
    waiting_for_a_core: Duration,
}

impl UsageWatch {
    pub fn start() -> Self {
        Self {
            start: Instant::now(),
            members: Vec::new(),
            last_search: None,
            threads: HashMap::new(),
            excused: Duration::ZERO,
            stopped_at: None,
            peak_mb: 0,
        }
    }

    /// The time since the start, less what the busiest thread spent waiting for a core. Sleeping
    /// and blocking count. Only Linux tells the wait.
    pub fn own_time(&self) -> Duration {
        let not_its_own = self.busiest().waiting_for_a_core + self.excused;
        self.stopped_at.unwrap_or_else(|| self.start.elapsed().saturating_sub(not_its_own))
    }

    /// This much of its time has been another's.
    pub fn excuse(&mut self, time: Duration) {
        self.excused += time;
    }

    pub fn stop(&mut self) {
        self.stopped_at = Some(self.own_time());
    }

    /// Whether some thread is running, or sleeping for a set time. Only Linux tells.
    pub fn is_busy(&self) -> bool {
        self.places().any(|place| place == "0" || place.contains("sleep"))
    }

    /// Whether some thread is blocked on a pipe, and none is busy. Only Linux tells.
    pub fn is_reading_a_pipe(&self) -> bool {
        self.places().any(|place| place.contains("pipe_read")) && !self.is_busy()
    }

    /// Where in the kernel each thread waits.
    fn places(&self) -> impl Iterator<Item = String> {
        self.members
            .iter()
            .flat_map(|&member| thread_files(member, "wchan"))
            .map(|(_, place)| place)
    }

    fn busiest(&self) -> Scheduled {
        let since_start = |Thread { first, now }: &Thread| Scheduled {
            running: now.running.saturating_sub(first.running),
            waiting_for_a_core: now.waiting_for_a_core.saturating_sub(first.waiting_for_a_core),
        };
        self.threads.values().map(since_start).max().unwrap_or_default()
    }

    pub fn measure(&mut self, group: &Group) {
        // A driver's fork may not have existed yet at the first look.
        let is_early = self.members.len() < 2 && self.start.elapsed() < SEARCH_INTERVAL / 4;
        if is_early || self.last_search.is_none_or(|last| last.elapsed() >= SEARCH_INTERVAL) {
            (self.members, self.last_search) = (group.members(), Some(Instant::now()));
        }
        for &member in &self.members {
            for (thread, now) in scheduling(member) {
                let is_older = member == group.leader && group.started < self.start;
                let first = if is_older { now } else { Scheduled::default() };
                self.threads.entry(thread).or_insert(Thread { first, now }).now = now;
            }
        }
        self.peak_mb = self.peak_mb.max(memory(&self.members, group.leader) >> 20);
    }
}

fn scheduling(process: Pid) -> impl Iterator<Item = (String, Scheduled)> {
    thread_files(process, "schedstat").filter_map(|(thread, text)| {
        let mut times = text.split(' ').map_while(|it| it.parse().ok().map(Duration::from_nanos));
        Some((thread, Scheduled { running: times.next()?, waiting_for_a_core: times.next()? }))
    })
}

/// Each thread of a process, with the text of its file of this name.
fn thread_files(process: Pid, name: &'static str) -> impl Iterator<Item = (String, String)> {
    let threads = std::fs::read_dir(format!("/proc/{process}/task"));
    threads.into_iter().flatten().flatten().filter_map(move |thread| {
        let text = std::fs::read_to_string(thread.path().join(name)).ok()?;
        Some((thread.file_name().into_string().ok()?, text))
    })
}

/// Counts each page once: all of the largest process, and of the others what they share with none.
/// A driver that has a fork holds only what that fork started with, so it adds nothing.
fn memory(members: &[Pid], leader: Pid) -> u64 {
    let pids =
        Vec::from_iter(members.iter().map(|pid| sysinfo::Pid::from_u32(pid.as_raw() as u32)));
    let mut system = System::new();
    let wanted = ProcessRefreshKind::nothing().with_memory().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&pids), true, wanted);
    let resident = |pid: &sysinfo::Pid| system.process(*pid).map_or(0, sysinfo::Process::memory);
    let Some((most, largest)) = pids.iter().map(resident).zip(members).max() else { return 0 };
    let is_fork_of_leader = members.len() == 2;
    let others =
        members.iter().filter(|&pid| pid != largest && *pid != leader && !is_fork_of_leader);
    most + others.map(|&pid| private_memory(pid)).sum::<u64>()
}

fn private_memory(process: Pid) -> u64 {
    let text = std::fs::read_to_string(format!("/proc/{process}/smaps_rollup")).unwrap_or_default();
    let kilobytes = text.split_whitespace().skip_while(|word| *word != "Private_Dirty:").nth(1);
    kilobytes.and_then(|number| number.parse().ok()).map_or(0, |number: u64| number << 10)
}
