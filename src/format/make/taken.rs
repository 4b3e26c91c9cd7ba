//! Numbers that have been used, and the nearest that has not.

use std::collections::HashMap;

/// Which way a search goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Up,
    Down,
}

/// Each taken number points past its run in both directions, so finding a free one takes no loop
/// that grows with the run. Each group of numbers is apart from the others.
#[derive(Default)]
pub(super) struct Taken(HashMap<(usize, i128), [i128; 2]>);

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Up, Self::Down];

    pub fn step(self) -> i128 {
        if self == Self::Up { 1 } else { -1 }
    }
}

impl Taken {
    pub fn insert(&mut self, group: usize, value: i128) {
        self.0.insert((group, value), Direction::BOTH.map(|direction| value + direction.step()));
    }

    /// The value itself if it is free, or else the next free one.
    pub fn next_free(&mut self, group: usize, mut value: i128, direction: Direction) -> i128 {
        let side = direction as usize;
        while let Some(next) = self.0.get(&(group, value)).map(|links| links[side]) {
            let further = self.0.get(&(group, next)).map_or(next, |links| links[side]);
            self.0.entry((group, value)).and_modify(|links| links[side] = further);
            value = further;
        }
        value
    }
}
