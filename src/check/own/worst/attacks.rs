//! Lists that contestants' code is known to be slow on, though it is quick on all usual ones.

use crate::draws::steering::Range;
use crate::runner::Source;

/// The numbers of buckets that a table of GCC's library grows through, each about twice the last.
const GCC_BUCKETS: [i128; 6] = [5_087, 10_273, 20_753, 42_043, 85_229, 172_933];
/// A `dict` or a `set` of CPython has this many slots when it has this many keys.
const PYTHON_SLOTS: i128 = 1 << 17;
const PYTHON_KEYS: usize = 44_000;
/// A `set` looks at this many neighbouring slots before it jumps.
const SET_RUN: i128 = 10;

#[derive(Clone, Copy)]
pub(super) enum Attack {
    GccTable,
    PythonDict,
    PythonSet,
    /// The pivot is the middle element, and the parts keep their order.
    MiddlePivot,
    /// The same, with elements swapped in place.
    MiddlePivotInPlace,
    MedianOfThree,
}

impl Attack {
    pub fn all_on(source: Option<&Source>) -> Vec<Self> {
        let tables: &[Self] = match source {
            Some(source) if source.language.is_native => &[Self::GccTable],
            Some(source) if source.is_python() => &[Self::PythonDict, Self::PythonSet],
            _ => &[],
        };
        [tables, &[Self::MiddlePivot, Self::MiddlePivotInPlace, Self::MedianOfThree]].concat()
    }

    /// It completes "made to attack".
    pub fn target(self) -> String {
        match self {
            Self::GccTable => {
                tr!("the hash tables of GCC's library, such as unordered_map: its keys collide")
            }
            Self::PythonDict | Self::PythonSet => tr!("Python's dict and set: its keys collide"),
            _ => tr!("a quicksort that takes its pivots from fixed places"),
        }
    }

    /// `None` if the range or the length is too small for it.
    pub fn list(self, length: usize, range: Range) -> Option<Vec<i128>> {
        let of_ranks =
            |ranks: Vec<usize>| ranks.into_iter().map(|it| range.low + it as i128).collect();
        let list: Vec<i128> = match self {
            Self::GccTable => multiples(length, range.high)?,
            Self::PythonDict => on_one_path(length, 1)?,
            Self::PythonSet => on_one_path(length, SET_RUN)?,
            Self::MiddlePivot => {
                of_ranks((0..length).step_by(2).chain((1..length).step_by(2).rev()).collect())
            }
            Self::MiddlePivotInPlace => {
                let mut ranks = Vec::from_iter(0..length);
                (2..length).for_each(|last| ranks.swap(last, last / 2));
                of_ranks(ranks)
            }
            Self::MedianOfThree => of_ranks(against_medians(length)),
        };
        list.iter().all(|it| (range.low..=range.high).contains(it)).then_some(list)
    }
}

/// Just enough multiples of a number of buckets for the table to have that many, over and over.
fn multiples(length: usize, most: i128) -> Option<Vec<i128>> {
    let keys = |buckets: i128| buckets / 2 + 1;
    let fits = |&buckets: &i128| buckets <= length as i128 && buckets * keys(buckets) <= most;
    let buckets = GCC_BUCKETS.into_iter().rfind(fits)?;
    Some((1..=keys(buckets)).map(|times| times * buckets).cycle().take(length).collect())
}

/// Keys that fill each slot in which the key 1 is looked for, and then that key again and again.
fn on_one_path(length: usize, run: i128) -> Option<Vec<i128>> {
    let jumps = std::iter::successors(Some(1), |slot| Some((5 * slot + 1) % PYTHON_SLOTS));
    let slots =
        jumps.flat_map(|slot| slot..slot + if slot + run <= PYTHON_SLOTS { run } else { 1 });
    let mut taken = std::collections::HashSet::from([1]);
    let others = slots.filter(|&slot| taken.insert(slot)).take(PYTHON_KEYS);
    let keys = [PYTHON_SLOTS + 1].into_iter().chain(others).chain(std::iter::repeat(1));
    (length > 2 * PYTHON_KEYS).then(|| keys.take(length).collect())
}

/// Musser's order, in which the median of the first, middle and last is always the second least.
fn against_medians(length: usize) -> Vec<usize> {
    let half = length / 4 * 2;
    let first_half = (0..half).map(|at| if at % 2 == 0 { at } else { half + at - 1 });
    first_half.chain((0..half).map(|at| 2 * at + 1)).chain(2 * half..length).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIDE: Range = Range { low: 1, high: 1_000_000_000 };

    /// How deep a quicksort goes, if `parted` gives the two sides of a list's pivot.
    fn depth(list: Vec<i128>, parted: fn(Vec<i128>) -> [Vec<i128>; 2]) -> usize {
        let longer = |list: &Vec<i128>| {
            (list.len() > 2).then(|| parted(list.clone()).into_iter().max_by_key(Vec::len))?
        };
        std::iter::successors(Some(list), longer).count()
    }

    fn in_place(mut list: Vec<i128>, pivot: i128) -> [Vec<i128>; 2] {
        let (mut left, mut right) = (0, list.len() - 1);
        loop {
            left += list[left..].iter().position(|it| *it >= pivot).unwrap();
            right = list[..=right].iter().rposition(|it| *it <= pivot).unwrap();
            if left >= right {
                return [list.split_off(left.max(1)), list];
            }
            list.swap(left, right);
            (left, right) = (left + 1, right - 1);
        }
    }

    #[test]
    fn each_quicksort_goes_as_deep_as_a_share_of_the_length() {
        let deep = |attack: Attack, parted| depth(attack.list(1_000, WIDE).unwrap(), parted) > 200;
        assert!(deep(Attack::MiddlePivot, |list| {
            let pivot = list[list.len() / 2];
            let side = |is_less: bool| {
                list.iter().filter(move |it| **it != pivot && (**it < pivot) == is_less)
            };
            [true, false].map(|it| side(it).copied().collect())
        }));
        assert!(deep(Attack::MiddlePivotInPlace, |list| in_place(
            list.clone(),
            list[(list.len() - 1) / 2]
        )));
        assert!(deep(Attack::MedianOfThree, |list| {
            let mut three = [0, list.len() / 2, list.len() - 1].map(|at| list[at]);
            three.sort_unstable();
            in_place(list, three[1])
        }));
    }

    #[test]
    fn colliding_keys_stay_within_the_range_or_are_not_made() {
        let keys = Attack::GccTable.list(200_000, WIDE).unwrap();
        assert!(
            keys.iter().all(|key| key % 42_043 == 0)
                && keys.iter().max() > Some(&(20_753 * 42_043))
        );
        assert_eq!(Attack::PythonDict.list(200_000, Range { low: 1, high: 100_000 }), None);
    }
}
