//! A clock that runs only while a thread works, or a program works for it. Other load on the machine
//! slows it down, so a search that it measures does the same work there.

use std::cell::Cell;
use std::time::Duration;

use nix::time::ClockId;

thread_local! {
    static CHARGED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// The processor time of this thread, and all that it has been charged.
pub fn work_of_thread() -> Duration {
    CHARGED.get() + ClockId::CLOCK_THREAD_CPUTIME_ID.now().map_or(Duration::ZERO, Duration::from)
}

/// For a run, or for a result that was kept. So each of several solutions gets the search that it
/// would have had alone.
pub fn charge(cost: Duration) {
    CHARGED.set(CHARGED.get() + cost);
}
