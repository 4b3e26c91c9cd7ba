//! Lets one run have the machine to itself, as far as gridcheck is concerned.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{PoisonError, RwLock};

static TURN: RwLock<()> = RwLock::new(());
static BEGUN: AtomicU64 = AtomicU64::new(0);
static ENDED: AtomicU64 = AtomicU64::new(0);

/// Does work that may overlap with other such work, and says whether any did.
pub fn beside_others<T>(work: impl FnOnce() -> T) -> (T, bool) {
    let _turn = TURN.read().unwrap_or_else(PoisonError::into_inner);
    let (ended, begun) = (ENDED.load(SeqCst), BEGUN.fetch_add(1, SeqCst));
    let result = work();
    let had_company = ended != begun || BEGUN.load(SeqCst) != begun + 1;
    ENDED.fetch_add(1, SeqCst);
    (result, had_company)
}

/// Waits until no other work is going on, and lets none begin meanwhile.
pub fn alone<T>(work: impl FnOnce() -> T) -> T {
    let _turn = TURN.write().unwrap_or_else(PoisonError::into_inner);
    work()
}
