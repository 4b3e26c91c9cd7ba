//! Turns a solver's panic into a message.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static CONTAINING: Cell<bool> = const { Cell::new(false) };
    static LOCATION: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `work`, and returns the message and location of its panic if it has one.
///
/// Our hook wraps the one that was there and skips it only for panics in here. That keeps
/// thousands of messages out of a minimization, and gets past libFuzzer's hook, which aborts.
#[inline]
pub(super) fn contain<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| match CONTAINING.get() {
            true => {
                LOCATION.set(info.location().map(|at| format!(" at {}:{}", at.file(), at.line())))
            }
            false => previous(info),
        }));
    });
    let outer = CONTAINING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CONTAINING.set(outer);
    result.map_err(|payload| {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let message = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        format!("panicked{}: {message}", LOCATION.take().unwrap_or_default())
    })
}
