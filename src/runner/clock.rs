//! A clock that runs only while gridcheck's own processes work.

use std::time::{Duration, Instant};

use nix::unistd::Pid;

use super::group;

/// Linux counts processor time in hundredths of a second, whatever its timer's real rate.
const TICK: Duration = Duration::from_millis(10);
/// In `/proc/PID/stat`, this many fields after the name come before the four times: the process's
/// own and its finished children's, in user and in system mode.
const FIELDS_BEFORE_TIMES: usize = 11;

/// The processor time of gridcheck and of all that it has started. Other load on the machine
/// slows it down, so a search that it measures does the same work there. Only Linux tells it.
pub struct WorkClock {
    start: Instant,
    used_before: Option<Duration>,
    jobs: u32,
}

impl WorkClock {
    /// Elsewhere, this many cores are taken to be working all the time.
    pub fn start(jobs: usize) -> Self {
        Self { start: Instant::now(), used_before: used(), jobs: jobs as u32 }
    }

    pub fn elapsed(&self) -> Duration {
        match self.used_before.zip(used()) {
            Some((before, now)) => now.saturating_sub(before),
            None => self.start.elapsed() * self.jobs,
        }
    }
}

fn used() -> Option<Duration> {
    let drivers: Duration = group::leaders().into_iter().filter_map(used_by).sum();
    Some(used_by(Pid::this())? + drivers)
}

fn used_by(process: Pid) -> Option<Duration> {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let times = stat.rsplit_once(") ")?.1.split(' ').skip(FIELDS_BEFORE_TIMES).take(4);
    Some(TICK * times.filter_map(|ticks| ticks.parse::<u32>().ok()).sum())
}
