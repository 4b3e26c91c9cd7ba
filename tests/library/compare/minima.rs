//! Exact minima: of the public challenges, and of faults of other shapes.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Debug;

use gridcheck::{Draws, Minimality, compare};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::challenges::*;

/// The mean number of calls, if every seed ends at the smallest case.
fn mean_calls<T: Debug + Send + Sync>(challenge: Challenge<T>) -> f64 {
    let calls = (0..100).map(|seed| {
        let (is_smallest, case, calls) =
            challenge.run(seed).unwrap_or_else(|| panic!("{}: seed {seed}", challenge.name));
        assert!(is_smallest, "{} ends at {case} from seed {seed}", challenge.name);
        calls as f64
    });
    let mean = calls.sum::<f64>() / 100.0;
    println!("{:<20}{mean:>8.1}", challenge.name);
    mean
}

#[test]
fn every_challenge_ends_at_its_smallest_case_in_few_calls() {
    let means = [
        mean_calls(REVERSE),
        mean_calls(BOUND5),
        mean_calls(LARGE_UNION),
        mean_calls(CALCULATOR),
        mean_calls(LENGTH_LIST),
        mean_calls(DIFFERENCE_ZERO),
        mean_calls(DIFFERENCE_SMALL),
        mean_calls(DIFFERENCE_ONE),
        mean_calls(BINHEAP),
        mean_calls(COUPLING),
        mean_calls(DELETION),
        mean_calls(DISTINCT),
        mean_calls(NESTED_LISTS),
    ];
    let geometric_mean = (means.iter().map(|mean| mean.ln()).sum::<f64>() / 13.0).exp();
    println!("{geometric_mean}");
    assert!(geometric_mean < 72.0, "{geometric_mean}");
}

/// Every seed must end at an input with this text.
#[track_caller]
fn assert_minimum<T: Debug + Send + Sync>(
    generate: impl Fn(&mut Draws) -> T + Send + Sync,
    fails: impl Fn(&T) -> bool + Send + Sync,
    smallest: &str,
) {
    let mut ends: BTreeMap<String, usize> = BTreeMap::new();
    for seed in 0..20 {
        let comparison = compare(|_| false, &fails).inputs(&generate).seed(seed).cases(20_000);
        let end = comparison.unsaved().run().map_err(|found| format!("{:?}", found.case()));
        *ends.entry(end.err().unwrap_or("not found".to_owned())).or_default() += 1;
    }
    assert_eq!(ends, BTreeMap::from([(smallest.to_owned(), 20)]));
}

#[test]
fn a_size_that_is_drawn_first_and_shared() {
    let two_lists = |d: &mut Draws| {
        let n = d.int(1..=100_000_usize);
        let weights = d.vec(n..=n, |d| d.int(1..=1_000_000));
        (weights, Vec::from_iter((0..n).map(|_| d.int(1..=1_000_000))))
    };
    let crosses = |(a, b): &(Vec<i32>, Vec<i32>)| a.iter().zip(b).any(|(a, b)| *a > 500 && b > a);
    assert_minimum(two_lists, crosses, "([501], [502])");
}

#[test]
fn a_sorted_list_and_a_key() {
    let sorted = |d: &mut Draws| {
        let mut list = d.vec(0..=10_000, |d| d.int(-1_000_000_000..=1_000_000_000_i64));
        list.sort_unstable();
        (list, d.int(-1_000_000_000..=1_000_000_000))
    };
    let is_not_first = |(list, key): &(Vec<i64>, i64)| {
        *key > 7 && list.iter().filter(|value| *value == key).count() >= 2 && list[0] < *key
    };
    assert_minimum(sorted, is_not_first, "([0, 8, 8], 8)");
}

#[test]
fn sums_and_products_that_overflow() {
    let list = |d: &mut Draws| d.vec(1..=1000, |d| d.int(0..=500_000_000_i64));
    assert_minimum(
        list,
        |list| list.iter().sum::<i64>() > i32::MAX.into(),
        "[147483648, 500000000, 500000000, 500000000, 500000000]",
    );
    let pair = |d: &mut Draws| (d.int(1..=1_000_000_000_i64), d.int(1..=1_000_000_000_i64));
    assert_minimum(pair, |(a, b)| a * b > i32::MAX.into(), "(3, 715827883)");
}

#[test]
fn thresholds_in_the_widest_ranges() {
    let huge = 10_u64.pow(18);
    assert_minimum(|d| d.int(0..=huge), |&x| x > 123_456_789_012_345, "123456789012346");
    assert_minimum(|d| d.int(i128::MIN..=i128::MAX), |&x| x < -77, "-78");
    assert_minimum(|d| d.int(0..=u128::MAX), |&x| x >= 1 << 127, &(1_u128 << 127).to_string());
    assert_minimum(|d| d.int(-900..=-5), |x| x % 7 == -3, "-10");
}

#[derive(Debug)]
enum Operation {
    Pop,
    Push(u8),
    Swap(usize, usize),
}

#[test]
fn a_list_of_operations() {
    let operations = |d: &mut Draws| {
        d.vec(0..=1000, |d| match d.int(0..=2) {
            0 => Operation::Pop,
            1 => Operation::Push(d.int(0..=255)),
            _ => Operation::Swap(d.int(0..=50), d.int(0..=50)),
        })
    };
    // The fault shows when a value that was swapped upwards is popped.
    let fails = |operations: &Vec<Operation>| {
        let (mut right, mut wrong) = (Vec::new(), Vec::new());
        operations.iter().any(|operation| match *operation {
            Operation::Pop => right.pop() != wrong.pop(),
            Operation::Push(value) => {
                right.push(value);
                wrong.push(value);
                false
            }
            Operation::Swap(i, j) => {
                if i.max(j) < right.len() {
                    right.swap(i, j);
                }
                false
            }
        })
    };
    assert_minimum(operations, fails, "[Push(0), Push(1), Swap(0, 1), Pop]");
}

#[test]
fn a_list_that_a_flag_continues() {
    let list = |d: &mut Draws| {
        Vec::from_iter(std::iter::from_fn(|| (d.int(0..=9) > 0).then(|| d.int(0..=1000))))
    };
    assert_minimum(list, |list| list.windows(2).any(|pair| pair[0] > pair[1] + 5), "[6, 0]");
}

#[test]
fn brackets_that_must_stay_balanced() {
    let has_two_groups_in_one = |text: &String| {
        let depths = Vec::from_iter(text.chars().scan(0, |depth, bracket| {
            *depth += if bracket == '(' { 1 } else { -1 };
            Some(*depth)
        }));
        let is_balanced = depths.last() == Some(&0) && depths.iter().all(|&depth| depth >= 0);
        is_balanced && depths.windows(3).any(|run| run == [2, 1, 2])
    };
    let brackets = |d: &mut Draws| String::from_iter(d.vec(1..=1000, |d| ['(', ')'][d.int(0..=1)]));
    assert_minimum(brackets, has_two_groups_in_one, "\"(()())\"");
}

#[test]
fn a_tree_by_its_parents() {
    let parents =
        |d: &mut Draws| Vec::from_iter((1..d.int(1..=1000)).map(|node| d.int(0..=node - 1)));
    let has_deep_fork = |parents: &Vec<usize>| {
        let depth = |mut node: usize| {
            std::iter::from_fn(|| (node > 0).then(|| node = parents[node - 1])).count()
        };
        parents
            .iter()
            .any(|&node| depth(node) >= 2 && parents.iter().filter(|&&p| p == node).count() >= 2)
    };
    assert_minimum(parents, has_deep_fork, "[0, 1, 2, 2]");
}

#[test]
fn a_recursive_tree() {
    let tree = |d: &mut Draws| {
        d.recursive(12, &|d| d.int(0..=99).to_string(), &|d, subtree| {
            format!("({})", d.vec(1..=5, subtree).join(" "))
        })
    };
    assert_minimum(tree, |text| text.contains(" (7"), "\"(0 (7))\"");
}

#[test]
fn a_graph() {
    let graph = |d: &mut Draws| {
        let n = d.int(1..=1000);
        (n, d.vec(0..=5000, |d| (d.int(1..=n), d.int(1..=n))))
    };
    let has_triangle = |(_, edges): &(i32, Vec<(i32, i32)>)| {
        let edges: HashSet<_> = edges.iter().filter(|(from, to)| from != to).collect();
        edges
            .iter()
            .any(|&&(a, b)| edges.iter().any(|&&(from, c)| from == b && edges.contains(&(c, a))))
    };
    assert_minimum(graph, has_triangle, "(3, [(1, 2), (2, 3), (3, 1)])");
}

#[test]
fn grids_strings_permutations_and_floats() {
    let has_stack = |grid: &Vec<Vec<u8>>| {
        grid.windows(2).any(|rows| rows[0].iter().zip(&rows[1]).any(|(a, b)| (*a, *b) == (3, 5)))
    };
    assert_minimum(|d| d.grid(1..=50, 1..=50, |d| d.int(0..=9)), has_stack, "[[3], [5]]");
    let has_run =
        |text: &String| text.as_bytes().windows(10).any(|run| run.iter().all(|c| *c == run[0]));
    assert_minimum(|d| d.string(1..=1000, "abcdefghijklmnopqrstuvwxyz"), has_run, "\"aaaaaaaaaa\"");
    let shuffled = |d: &mut Draws| {
        let length = d.int(0..=500);
        d.permutation(length)
    };
    assert_minimum(
        shuffled,
        |list| list.windows(3).any(|w| w[0] > w[1] && w[1] > w[2]),
        "[2, 1, 0]",
    );
    assert_minimum(|d| d.float(-1e9..=1e9), |&x| x > 1000.5, "1001.0");
    assert_minimum(|d| d.float(0.0..=1.0), |&x| x > 0.31 && x < 0.45, "0.4");
}

#[test]
fn code_that_takes_a_rand_generator() {
    let list = |rng: &mut Draws| {
        let length = rng.random_range(1..=200);
        Vec::from_iter((0..length).map(|_| rng.random_range(0..=1000)))
    };
    assert_minimum(list, |list| list.iter().any(|&value| value >= 900), "[900]");
    let shuffled = |rng: &mut Draws| {
        let mut list = Vec::from_iter(0..rng.random_range(1..=20));
        list.shuffle(rng);
        list
    };
    assert_minimum(shuffled, |list| list.len() >= 2 && list[0] == 0, "[0, 1]");
}

#[test]
fn types_with_arbitrary() {
    fn minima<T: for<'a> arbitrary::Arbitrary<'a> + Debug + Send + Sync>(
        fails: fn(&T) -> bool,
    ) -> Vec<String> {
        let end = |seed| {
            let found = compare(|_| false, fails).arbitrary_inputs().seed(seed).unsaved().run();
            format!("{:?}", found.unwrap_err().case())
        };
        Vec::from_iter(std::collections::BTreeSet::from_iter((0..20).map(end)))
    }
    assert_eq!(minima(|list: &Vec<i32>| list.iter().any(|&x| x >= 900)), ["[900]"]);
    assert_eq!(
        minima(|list: &Vec<u64>| list.len() > 2 && list[0] == list[2] && list[0] > 0),
        ["[1, 0, 1]"]
    );
    assert_eq!(minima(|list: &Vec<i16>| !list.is_sorted()), ["[1, 0]"]);
    assert_eq!(minima(|&(a, b): &(i32, u8)| a < 0 && b > 3), ["(-1, 4)"]);
    assert_eq!(minima(|text: &String| text.len() > 2 && text.contains('x')), ["\"  x\""]);
}

#[test]
fn a_hundred_thousand_draws() {
    let list = |d: &mut Draws| d.vec(100_000..=100_000, |d| d.int(0..=1_000_000));
    let found = compare(|_| true, |list: &Vec<i32>| list.iter().all(|&x| x < 900_000)).inputs(list);
    let found = found.unsaved().run().unwrap_err();
    let (last, rest) = found.case().split_last().unwrap();
    assert_eq!((*last, rest.iter().sum(), found.minimality()), (900_000, 0, Minimality::Local));

    let list = |d: &mut Draws| d.vec(1..=100_000, |d| d.int(0..=1_000_000));
    let found =
        compare(|_| true, |list: &Vec<i32>| list.len() <= 65_536).inputs(list).unsaved().run();
    assert!(*found.unwrap_err().case() == vec![0; 65_537]);
}
