//! How long a reference gets for one case. It is normal for a brute force to be too slow on some, and
//! those are then not compared.

use std::time::Duration;

/// Any case gets this long,
const LEAST: Duration = Duration::from_millis(200);
/// and this much for each of its numbers,
const PER_ELEMENT: Duration = Duration::from_micros(4);
/// and this many times what a case like it has taken.
const LEEWAY: u32 = 4;

#[derive(Clone, Copy, Default)]
pub struct Patience {
    /// `None` until it has answered.
    pub quickest: Option<Duration>,
    /// The cases that it has not answered.
    pub misses: u32,
    /// Those of them that were not large.
    pub small_misses: u64,
    /// The most that it took on a sample, or on a case that a solution failed.
    pub on_failing: Duration,
}

impl Patience {
    /// Before its first answer it gets the `full` limit, and then less and less.
    pub fn for_searching(self, size: usize, extra: Duration, full: Duration) -> Duration {
        match self.quickest {
            Some(quickest) => full.min(like(quickest, size) + extra),
            None => LEAST.max(full / (1 + LEEWAY * self.misses)),
        }
    }

    pub fn for_shrinking(self, size: usize) -> Duration {
        like(self.on_failing.max(self.quickest.unwrap_or_default()), size)
    }
}

fn like(known: Duration, size: usize) -> Duration {
    LEAST + PER_ELEMENT * size as u32 + LEEWAY * known
}
