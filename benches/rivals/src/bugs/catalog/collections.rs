//! Bit sets, range maps and other collections, against naive models.

use std::collections::{BTreeMap, BTreeSet};

use super::{Bug, LONG, test};
use crate::bugs::inputs::{Between, Bool, List};

const LAST_KEY: usize = 100;
const KEY: Between = Between(0, LAST_KEY);
/// The two ends of a range, in either order, and the value that it gets.
const INSERTIONS: List<(Between, Between, Bool)> = List(LONG, (KEY, KEY, Bool));
/// A heap in which the last entry is greater than the parent of the least.
const LOPSIDED_HEAP: [usize; 15] = [20, 7, 19, 5, 6, 15, 18, 1, 2, 3, 4, 13, 14, 16, 17];

pub fn all() -> Vec<Bug> {
    vec![
        Bug {
            name: "count_ones",
            release: "fixedbitset 0.1.5",
            fixed_in: "0.1.6",
            description: "counting up to the end of a full last block panics",
            test: test((List(LONG, Bool), KEY, KEY), (vec![true; 32], 0, 32), counts_ones),
        },
        Bug {
            name: "insert",
            release: "rangemap 0.1.8",
            fixed_in: "0.1.9",
            description: "touching ranges with one value can stay apart",
            test: test(
                INSERTIONS,
                vec![(1, 3, false), (3, 5, true), (3, 5, false)],
                ranges_are_runs,
            ),
        },
        Bug {
            name: "gaps",
            release: "rangemap 1.0.0",
            fixed_in: "1.0.1 and 1.0.2",
            description: "touching inclusive ranges give gaps that are empty or wrong",
            test: test(INSERTIONS, vec![(1, 2, false), (3, 4, true)], gaps_are_runs_of_free_keys),
        },
        Bug {
            name: "range",
            release: "im-rc 15.0.0",
            fixed_in: "15.1.0",
            description: "a range whose end is not in the set takes in a key beyond it",
            test: test((List(LONG, KEY), KEY, KEY), (vec![1, 5, 7], 0, 6), |(keys, a, b)| {
                let (set, range) = (old_im::OrdSet::<usize>::from(&keys), a.min(b)..=a.max(b));
                set.range(range.clone()).eq(BTreeSet::from_iter(keys).range(range))
            }),
        },
        Bug {
            name: "remove",
            release: "priority-queue 1.0.4",
            fixed_in: "1.0.5",
            description: "the entry that fills a removed one's place does not rise",
            test: test(
                List(LONG, (Bool, KEY, KEY)),
                LOPSIDED_HEAP.iter().map(|&key| (true, key, key)).chain([(false, 1, 0)]).collect(),
                queue_empties_in_order,
            ),
        },
        Bug {
            name: "from_iter",
            release: "slab 0.4.3",
            fixed_in: "0.4.4",
            description: "a slab collected from keys with holes can panic on a later insertion",
            test: test((List(LONG, KEY), Between(0, LONG)), (vec![1], 3), |(keys, insertions)| {
                let mut slab = old_slab::Slab::from_iter(keys.iter().map(|&key| (key, ())));
                let mut used = BTreeSet::from_iter(keys);
                (0..insertions).all(|_| used.insert(slab.insert(()))) && slab.len() == used.len()
            }),
        },
    ]
}

fn counts_ones((bits, a, b): (Vec<bool>, usize, usize)) -> bool {
    let mut set = old_fixedbitset::FixedBitSet::with_capacity(bits.len());
    bits.iter().enumerate().for_each(|(index, &bit)| set.set(index, bit));
    let [a, b] = [a, b].map(|end| end % (bits.len() + 1));
    let range = a.min(b)..a.max(b);
    set.count_ones(range.clone()) == bits[range].iter().filter(|&&bit| bit).count()
}

/// The first key, the last key and the value of each run of equal values.
fn runs(values: &[Option<bool>]) -> impl Iterator<Item = (usize, usize, Option<bool>)> {
    values.chunk_by(|a, b| a == b).scan(0, |end, run| {
        *end += run.len();
        Some((*end - run.len(), *end - 1, run[0]))
    })
}

fn ranges_are_runs(insertions: Vec<(usize, usize, bool)>) -> bool {
    let (mut map, mut model) = (old_rangemap_0::RangeMap::new(), [None; LAST_KEY + 1]);
    // The map does not allow empty ranges.
    for (a, b, value) in insertions.into_iter().filter(|(a, b, _)| a != b) {
        map.insert(a.min(b)..a.max(b), value);
        model[a.min(b)..a.max(b)].fill(Some(value));
    }
    let ranges = map.iter().map(|(range, &value)| (range.start, range.end - 1, Some(value)));
    ranges.eq(runs(&model).filter(|(_, _, value)| value.is_some()))
}

fn gaps_are_runs_of_free_keys(insertions: Vec<(usize, usize, bool)>) -> bool {
    let (mut map, mut model) = (old_rangemap_1::RangeInclusiveMap::new(), [None; LAST_KEY + 1]);
    for (a, b, value) in insertions {
        map.insert(a.min(b)..=a.max(b), value);
        model[a.min(b)..=a.max(b)].fill(Some(value));
    }
    let free = runs(&model).filter(|(_, _, value)| value.is_none());
    map.gaps(&(0..=LAST_KEY)).eq(free.map(|(first, last, _)| first..=last))
}

/// Each step pushes an item with a priority, or removes the item.
fn queue_empties_in_order(steps: Vec<(bool, usize, usize)>) -> bool {
    let (mut queue, mut model) = (old_priority_queue::PriorityQueue::new(), BTreeMap::new());
    let steps_agree = steps.into_iter().all(|(is_push, item, priority)| match is_push {
        true => queue.push(item, priority) == model.insert(item, priority),
        false => queue.remove(&item) == model.remove_entry(&item),
    });
    let mut priorities = Vec::from_iter(model.into_values());
    priorities.sort_unstable();
    let popped = std::iter::from_fn(|| queue.pop()).map(|(_, priority)| priority);
    steps_agree && popped.eq(priorities.into_iter().rev())
}
