//! Cleans up when a signal ends gridcheck, and then ends as Unix expects.

use std::process::Command;

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// The released exit status of an interrupted check. A shell shows the same for Ctrl-C.
const INTERRUPTED: i32 = 130;

/// `clean_up` returns a guard that is held to the end. Without a handler the check still works, and
/// cleans up on every other path.
pub(super) fn on_ending<T>(clean_up: impl FnOnce() -> T + Send + 'static) {
    let Ok(mut signals) = Signals::new(not_ignored()) else { return };
    std::thread::spawn(move || {
        let signal = signals.forever().next();
        let _guard = clean_up();
        // A shell stops its own loop only if its command died of the keyboard's signal.
        if let Some(keyboard @ (SIGINT | SIGQUIT)) = signal {
            let _ = emulate_default_handler(keyboard);
        }
        std::process::exit(INTERRUPTED);
    });
}

/// `nohup` and `&` ask that some signals be ignored. Safe Rust cannot ask which, but a shell can
/// trap only those that were not.
fn not_ignored() -> Vec<i32> {
    let all = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
    let script = r#"for s; do trap "echo $s" "$s"; kill -"$s" $$; done"#;
    match Command::new("/bin/sh")
        .args(["-c", script, "sh"])
        .args(all.map(|it| it.to_string()))
        .output()
    {
        Ok(output) if output.status.success() => String::from_utf8_lossy(&output.stdout)
            .lines()
            .filter_map(|line| line.parse().ok())
            .collect(),
        _ => all.into(),
    }
}
