//! Locking that goes on after a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A candidate's panic is only a verdict, and no panic may keep processes from being cleaned up.
#[inline]
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
