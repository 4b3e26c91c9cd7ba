//! Turns a panic into a value.

use std::any::Any;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::{Cell, RefCell};
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static CONTAINING: Cell<bool> = const { Cell::new(false) };
    /// Set while backtraces are wanted. They take far too long to capture for every case.
    static BACKTRACE: RefCell<Option<Backtrace>> = const { RefCell::new(None) };
    static PLACE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// A panic that was caught.
pub(crate) struct Panic {
    /// ` at FILE:LINE`, or empty.
    pub place: String,
    pub payload: Box<dyn Any + Send>,
}

impl Panic {
    /// The message of a panic that only discards its case.
    pub const UNMET_ASSUMPTION: &str =
        "an assumption does not hold, on a thread that runs no comparison";

    pub fn is_unmet_assumption(&self) -> bool {
        self.payload.downcast_ref() == Some(&Self::UNMET_ASSUMPTION)
    }
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let owned = self.payload.downcast_ref::<String>().map(String::as_str);
        let message = owned.or(self.payload.downcast_ref::<&str>().copied());
        write!(f, "panicked{}: {}", self.place, message.unwrap_or("no message"))
    }
}

/// The backtrace of the last panic that `work` contained, if `RUST_BACKTRACE` asks for those.
pub(crate) fn with_backtraces(work: impl FnOnce()) -> Option<String> {
    BACKTRACE.set(Some(Backtrace::disabled()));
    work();
    let captured = BACKTRACE.take().filter(|it| it.status() == BacktraceStatus::Captured);
    captured.map(|backtrace| own_frames(&backtrace.to_string()))
}

/// Those between the machinery of panics and this library. A frame is a line with its number, and
/// perhaps one with its place.
fn own_frames(backtrace: &str) -> String {
    let after_hook = backtrace.rsplit("__rust_end_short_backtrace").next().unwrap_or_default();
    let lines = after_hook.lines().skip(1).skip_while(|line| line.trim_start().starts_with("at "));
    Vec::from_iter(lines.take_while(|line| !line.contains("gridcheck::api::"))).join("\n")
}

/// Runs `work`, and returns its panic if it has one.
///
/// Our hook wraps the one that was there and skips it only for panics in here. That keeps
/// thousands of messages out of a minimization, and gets past libFuzzer's hook, which aborts.
#[inline]
pub(crate) fn contain<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| match (CONTAINING.get(), info.location()) {
            (true, Some(at)) => {
                PLACE.set(format!(" at {}:{}", at.file(), at.line()));
                BACKTRACE.with_borrow_mut(|wanted| {
                    wanted.iter_mut().for_each(|it| *it = Backtrace::capture())
                });
            }
            _ => previous(info),
        }));
    });
    let outer = CONTAINING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CONTAINING.set(outer);
    result.map_err(|payload| Panic { place: PLACE.take(), payload })
}
