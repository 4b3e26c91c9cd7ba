//! Cleans up when a signal ends gridcheck, and then ends as Unix expects.
//!
//! Once a failure is known, the first signal only stops the programs that are running, so that the
//! best case so far can still be reported. A second one ends gridcheck at once.

use std::process::Command;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};
use std::time::Duration;

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// How long a report may put off a signal.
const GRACE: Duration = Duration::from_secs(30);
/// A shell shows a death by signal as this plus the signal's number.
const SIGNAL_STATUS: i32 = 128;

static CLEAN_UP: OnceLock<fn()> = OnceLock::new();
static IS_DEFERRING: AtomicBool = AtomicBool::new(false);
/// The signal that has been put off, or 0.
static DEFERRED: AtomicI32 = AtomicI32::new(0);
static STOPS_PROGRAMS: AtomicBool = AtomicBool::new(false);

/// Says whether there is something that a signal must not lose.
pub fn defer_signals(is_deferring: bool) {
    IS_DEFERRING.store(is_deferring, SeqCst);
}

pub fn was_signalled() -> bool {
    DEFERRED.load(SeqCst) != 0
}

/// Lets programs run again, for the last look at the case that is reported.
pub fn resume_after_signal() {
    STOPS_PROGRAMS.store(false, SeqCst);
}

/// Obeys a signal that was put off.
pub fn end_if_signalled() {
    defer_signals(false);
    if was_signalled() {
        end_by(DEFERRED.load(SeqCst));
    }
}

pub(super) fn stops_programs() -> bool {
    STOPS_PROGRAMS.load(SeqCst)
}

/// Without a handler the check still works, and cleans up on every other path.
pub(super) fn handle(clean_up: fn()) {
    let _ = CLEAN_UP.set(clean_up);
    let Ok(mut signals) = Signals::new(not_ignored()) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            if !IS_DEFERRING.load(SeqCst) || was_signalled() {
                end_by(signal);
            }
            DEFERRED.store(signal, SeqCst);
            STOPS_PROGRAMS.store(true, SeqCst);
            std::thread::spawn(move || {
                std::thread::sleep(GRACE);
                end_by(signal)
            });
        }
    });
}

/// A shell stops its own loop only if its command died of the signal.
fn end_by(signal: i32) -> ! {
    CLEAN_UP.get().inspect(|clean_up| clean_up());
    let _ = emulate_default_handler(signal);
    std::process::exit(SIGNAL_STATUS + signal)
}

/// `nohup` and `&` ask that some signals be ignored. Safe Rust cannot ask which, but a shell can
/// trap only those that were not.
fn not_ignored() -> Vec<i32> {
    let all = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
    let script = r#"for s; do trap "echo $s" "$s"; kill -"$s" $$; done"#;
    let mut shell = Command::new("/bin/sh");
    match shell.args(["-c", script, "sh"]).args(all.map(|signal| signal.to_string())).output() {
        Ok(output) if output.status.success() => {
            let trapped = String::from_utf8_lossy(&output.stdout);
            trapped.lines().filter_map(|line| line.parse().ok()).collect()
        }
        _ => all.into(),
    }
}
