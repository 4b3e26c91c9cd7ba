//! The time and the memory that are a running program's own.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use nix::unistd::Pid;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::group::Group;

/// Finding a group's members means reading the whole process table, so it is done this seldom.
const SEARCH_INTERVAL: Duration = Duration::from_millis(500);

/// Watches one case. Most cases end before it has looked at anything.
pub(super) struct Meter {
    start: Instant,
    members: Vec<Pid>,
    last_search: Option<Instant>,
    /// For each thread, the nanoseconds that it has run and waited: when first seen, and now.
    threads: HashMap<String, [[u64; 2]; 2]>,
    pub peak_mb: u64,
}

impl Meter {
    pub fn start() -> Self {
        Self {
            start: Instant::now(),
            members: Vec::new(),
            last_search: None,
            threads: HashMap::new(),
            peak_mb: 0,
        }
    }

    /// The time since the start, less what the busiest thread spent waiting for a core. Sleeping
    /// and blocking count. Only Linux tells the wait.
    pub fn own_time(&self) -> Duration {
        let spent = self
            .threads
            .values()
            .map(|[first, now]| [0, 1].map(|at| now[at].saturating_sub(first[at])));
        let [_, waited] = spent.max().unwrap_or_default();
        self.start.elapsed().saturating_sub(Duration::from_nanos(waited))
    }

    pub fn measure(&mut self, group: &Group) {
        // A driver's fork may not have existed yet at the first look.
        let is_early = self.members.len() < 2 && self.start.elapsed() < SEARCH_INTERVAL / 4;
        if is_early || self.last_search.is_none_or(|last| last.elapsed() >= SEARCH_INTERVAL) {
            (self.members, self.last_search) = (group.members(), Some(Instant::now()));
        }
        for &member in &self.members {
            for (thread, now) in scheduling(member) {
                // Only the leader can be older than the case.
                let first = if member == group.leader { now } else { [0, 0] };
                self.threads.entry(thread).or_insert([first, now])[1] = now;
            }
        }
        self.peak_mb = self.peak_mb.max(memory(&self.members, group.leader) >> 20);
    }
}

fn scheduling(process: Pid) -> impl Iterator<Item = (String, [u64; 2])> {
    let threads =
        std::fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    threads.filter_map(|thread| {
        let text = std::fs::read_to_string(thread.path().join("schedstat")).ok()?;
        let mut numbers = text.split(' ').map_while(|number| number.parse().ok());
        Some((thread.file_name().into_string().ok()?, [numbers.next()?, numbers.next()?]))
    })
}

/// Counts each page once: all of the largest process, and of the others what they share with none.
/// A driver that has a fork holds only what that fork started with, so it adds nothing.
fn memory(members: &[Pid], leader: Pid) -> u64 {
    let pids =
        Vec::from_iter(members.iter().map(|pid| sysinfo::Pid::from_u32(pid.as_raw() as u32)));
    let (mut system, wanted) =
        (System::new(), ProcessRefreshKind::nothing().with_memory().without_tasks());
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
