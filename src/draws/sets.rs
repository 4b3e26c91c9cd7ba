//! Sets and maps whose size is the one that was drawn.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, Hash};

use super::steering::Range;
use super::values::site;
use super::{Draws, Length, Site};

/// A key is drawn this often as any other value is. After that it comes from ever wider parts of
/// its range, since the case's style may have no new one.
const PLAIN_TRIES: usize = 2;
/// Each of those parts is 2 to this power times wider.
const WIDENING_BITS: usize = 4;
/// The keys are taken to have run out after this many tries in a row,
const TRIES: usize = 24;
/// and this many more for each that there is, since the last one of a range is seldom met.
const TRIES_PER_KEY: usize = 4;

/// A set or a map of the standard library. A set's values are `()`.
#[diagnostic::on_unimplemented(message = "`{Self}` is no set or map of `{K}` from `std`")]
pub trait Keyed<K, V>: Default {
    fn has(&self, key: &K) -> bool;
    fn add(&mut self, key: K, value: V);
}

macro_rules! keyed {
    ($set:ty, $map:ty, $($bounds:tt)+) => {
        impl<$($bounds)+> Keyed<K, ()> for $set {
            fn has(&self, key: &K) -> bool {
                self.contains(key)
            }

            fn add(&mut self, key: K, (): ()) {
                self.insert(key);
            }
        }

        impl<V, $($bounds)+> Keyed<K, V> for $map {
            fn has(&self, key: &K) -> bool {
                self.contains_key(key)
            }

            fn add(&mut self, key: K, value: V) {
                self.insert(key, value);
            }
        }
    };
}

keyed!(BTreeSet<K>, BTreeMap<K, V>, K: Ord);
keyed!(HashSet<K, S>, HashMap<K, V, S>, K: Eq + Hash, S: BuildHasher + Default);

impl Draws {
    /// A `HashSet` or a `BTreeSet` whose size is in the range. If there are too few different
    /// elements even for the least size, the case is rejected.
    #[track_caller]
    pub fn set<T, Set: Keyed<T, ()>>(
        &mut self,
        size: impl Length,
        element: impl FnMut(&mut Self) -> T,
    ) -> Set {
        self.keyed(site(), size.ends(), element, |_| ())
    }

    /// The same for a `HashMap` or a `BTreeMap`.
    #[track_caller]
    pub fn map<K, V, Map: Keyed<K, V>>(
        &mut self,
        size: impl Length,
        key: impl FnMut(&mut Self) -> K,
        value: impl FnMut(&mut Self) -> V,
    ) -> Map {
        self.keyed(site(), size.ends(), key, value)
    }

    fn keyed<K, V, C: Keyed<K, V>>(
        &mut self,
        site: Site,
        (least, most): (usize, usize),
        mut key: impl FnMut(&mut Self) -> K,
        mut value: impl FnMut(&mut Self) -> V,
    ) -> C {
        let mut collection = C::default();
        for size in 0..self.count(site, least, most) {
            let attempt = |number: usize| match number.checked_sub(PLAIN_TRIES) {
                None => key(self),
                Some(widenings) => self.wishing(widened(size, widenings), &mut key),
            };
            match (0..TRIES + TRIES_PER_KEY * size).map(attempt).find(|it| !collection.has(it)) {
                Some(new) => collection.add(new, value(self)),
                None if size < least => self.reject(),
                None => break,
            }
        }
        collection
    }
}

fn widened(size: usize, times: usize) -> Range {
    let factor = 2_i128.saturating_pow((WIDENING_BITS * times) as u32);
    let high = factor.saturating_mul(size as i128 + 1);
    Range { low: -high, high }
}
