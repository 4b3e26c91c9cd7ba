//! Numbers that have been used, and the nearest that has not.

use std::collections::HashMap;

use super::expression::Bounds;

/// Each taken number points past its run in both directions, so finding a free one takes no loop
/// that grows with the run.
#[derive(Default)]
pub(super) struct Taken {
    upwards: HashMap<i128, i128>,
    downwards: HashMap<i128, i128>,
}

impl Taken {
    pub fn insert(&mut self, value: i128) {
        self.upwards.insert(value, value + 1);
        self.downwards.insert(value, value - 1);
    }

    /// The value itself if it is free, or else the next free one above it, or else below.
    pub fn nearest_free(&mut self, value: i128, range: Bounds) -> Option<i128> {
        let above = Some(free(&mut self.upwards, value)).filter(|&it| range.contains(it));
        above.or_else(|| Some(free(&mut self.downwards, value)).filter(|&it| range.contains(it)))
    }
}

fn free(links: &mut HashMap<i128, i128>, mut value: i128) -> i128 {
    while let Some(&next) = links.get(&value) {
        let further = links.get(&next).copied().unwrap_or(next);
        links.insert(value, further);
        value = further;
    }
    value
}
