//! The thirteen problems of the public shrinking challenge (jlink/shrinking-challenge), with plain
//! generators over the full ranges. The benchmark in `benches/rivals` uses this file too.

use std::collections::HashSet;
use std::fmt::Debug;

use gridcheck::Draws;

/// The longest list of any challenge that sets no limit of its own.
pub const LONGEST: usize = 100;

pub struct Challenge<T> {
    pub name: &'static str,
    pub generate: fn(&mut Draws) -> T,
    /// Whether the input is one that the challenge allows, for libraries that must filter.
    pub is_valid: fn(&T) -> bool,
    pub fails: fn(&T) -> bool,
    pub is_smallest: fn(&T) -> bool,
}

impl<T: Debug + Send + Sync> Challenge<T> {
    /// The failing input that gridcheck ends at, and the calls from the first failure on.
    pub fn run(&self, seed: u64) -> Option<(bool, String, u64)> {
        let calls = std::sync::atomic::AtomicU64::new(0);
        let holds = |input: &T| {
            assert!((self.is_valid)(input), "the generator cannot make {input:?}");
            let (fails, order) = ((self.fails)(input), std::sync::atomic::Ordering::Relaxed);
            calls.fetch_add(u64::from(fails || calls.load(order) > 0), order);
            !fails
        };
        let comparison = gridcheck::compare(|_| true, holds).inputs(self.generate);
        let found = comparison.seed(seed).cases(5_000).unsaved().run().err()?;
        Some(((self.is_smallest)(found.case()), format!("{:?}", found.case()), calls.into_inner()))
    }
}

fn integers(d: &mut Draws) -> Vec<i32> {
    d.vec(0..=LONGEST, |d| d.int(i32::MIN..=i32::MAX))
}

fn lists(d: &mut Draws) -> Vec<Vec<i32>> {
    d.vec(0..=LONGEST, integers)
}

fn positives(d: &mut Draws) -> (i32, i32) {
    let first = d.int(1..=i32::MAX);
    (first, d.int(1..=i32::MAX))
}

fn distinct(values: &[i32]) -> usize {
    HashSet::<&i32>::from_iter(values).len()
}

fn wrapping_sum(values: &[i16]) -> i16 {
    values.iter().fold(0, |sum, &value| sum.wrapping_add(value))
}

pub const REVERSE: Challenge<Vec<i32>> = Challenge {
    name: "reverse",
    generate: integers,
    is_valid: |_| true,
    fails: |list| !list.iter().eq(list.iter().rev()),
    is_smallest: |list| *list == [0, 1],
};

pub const BOUND5: Challenge<[Vec<i16>; 5]> = Challenge {
    name: "bound5",
    generate: |d| {
        let list = |d: &mut Draws| d.vec(0..=LONGEST, |d| d.int(i16::MIN..=i16::MAX));
        std::array::from_fn(|_| d.filter(list, |list| wrapping_sum(list) < 256))
    },
    is_valid: |lists| lists.iter().all(|list| wrapping_sum(list) < 256),
    fails: |lists| wrapping_sum(&lists.concat()) >= 1280,
    is_smallest: |lists| [[-1, i16::MIN], [i16::MIN, -1]].iter().any(|pair| lists.concat() == pair),
};

pub const LARGE_UNION: Challenge<Vec<Vec<i32>>> = Challenge {
    name: "large union",
    generate: lists,
    is_valid: |_| true,
    fails: |lists| distinct(&lists.concat()) >= 5,
    is_smallest: |lists| *lists == [[0, 1, -1, 2, -2]],
};

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(i32),
    Sum(Box<Expression>, Box<Expression>),
    Quotient(Box<Expression>, Box<Expression>),
}

impl Expression {
    fn value(&self) -> Option<i32> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Sum(left, right) => Some(left.value()?.wrapping_add(right.value()?)),
            Self::Quotient(left, right) => {
                Some(left.value()?.wrapping_div(right.value().filter(|&divisor| divisor != 0)?))
            }
        }
    }

    fn has_no_literal_zero_divisor(&self) -> bool {
        match self {
            Self::Number(_) => true,
            Self::Quotient(_, right) if **right == Self::Number(0) => false,
            Self::Sum(left, right) | Self::Quotient(left, right) => {
                left.has_no_literal_zero_divisor() && right.has_no_literal_zero_divisor()
            }
        }
    }
}

/// Recursion as anybody would write it, with no help from `Draws::recursive`.
fn expression(d: &mut Draws) -> Expression {
    match d.int(0..=2) {
        0 => Expression::Number(d.int(i32::MIN..=i32::MAX)),
        1 => Expression::Sum(expression(d).into(), expression(d).into()),
        _ => Expression::Quotient(expression(d).into(), expression(d).into()),
    }
}

pub const CALCULATOR: Challenge<Expression> = Challenge {
    name: "calculator",
    generate: |d| d.filter(expression, Expression::has_no_literal_zero_divisor),
    is_valid: Expression::has_no_literal_zero_divisor,
    fails: |expression| expression.value().is_none(),
    is_smallest: |expression| {
        format!("{expression:?}") == "Quotient(Number(0), Sum(Number(0), Number(0)))"
    },
};

pub const LENGTH_LIST: Challenge<Vec<i32>> = Challenge {
    name: "length list",
    generate: |d| (0..d.int(1..=100)).map(|_| d.int(0..=1000)).collect(),
    is_valid: |list| (1..=100).contains(&list.len()) && list.iter().all(|x| (0..=1000).contains(x)),
    fails: |list| list.iter().any(|&value| value >= 900),
    is_smallest: |list| *list == [900],
};

pub const DIFFERENCE_ZERO: Challenge<(i32, i32)> = Challenge {
    name: "difference zero",
    generate: positives,
    is_valid: |&(a, b)| a > 0 && b > 0,
    fails: |&(a, b)| a >= 10 && a == b,
    is_smallest: |&pair| pair == (10, 10),
};

pub const DIFFERENCE_SMALL: Challenge<(i32, i32)> = Challenge {
    name: "difference small",
    fails: |&(a, b)| a >= 10 && (1..=4).contains(&a.abs_diff(b)),
    is_smallest: |&pair| pair == (10, 6),
    ..DIFFERENCE_ZERO
};

pub const DIFFERENCE_ONE: Challenge<(i32, i32)> = Challenge {
    name: "difference one",
    fails: |&(a, b)| a >= 10 && a.abs_diff(b) == 1,
    is_smallest: |&pair| pair == (10, 9),
    ..DIFFERENCE_ZERO
};

#[derive(Clone, Debug)]
pub struct Node(pub i32, pub Heap, pub Heap);
pub type Heap = Option<Box<Node>>;

fn heap(d: &mut Draws, least: i32) -> Heap {
    d.boolean().then(|| {
        let key = d.int(least..=i32::MAX);
        Box::new(Node(key, heap(d, key), heap(d, key)))
    })
}

fn is_heap(heap: &Heap, least: i32) -> bool {
    heap.as_deref().is_none_or(|Node(key, left, right)| {
        *key >= least && is_heap(left, *key) && is_heap(right, *key)
    })
}

fn merged(first: Heap, second: Heap) -> Heap {
    match (first, second) {
        (None, only) | (only, None) => only,
        (Some(first), Some(second)) => {
            let (low, high) = if first.0 <= second.0 { (first, second) } else { (second, first) };
            Some(Box::new(Node(low.0, merged(low.2, Some(high)), low.1)))
        }
    }
}

/// The keys as a stack meets them, right side first.
fn walked(heap: &Heap) -> Vec<i32> {
    let (mut keys, mut stack) = (Vec::new(), vec![heap]);
    while let Some(top) = stack.pop() {
        if let Some(Node(key, left, right)) = top.as_deref() {
            keys.push(*key);
            stack.extend([left, right]);
        }
    }
    keys
}

pub const BINHEAP: Challenge<Heap> = Challenge {
    name: "binheap",
    generate: |d| heap(d, i32::MIN),
    is_valid: |heap| is_heap(heap, i32::MIN),
    fails: |heap| {
        let Some(Node(root, left, right)) = heap.as_deref().cloned() else { return false };
        ![vec![root], walked(&merged(left, right))].concat().is_sorted()
    },
    is_smallest: |heap| {
        let mut keys = walked(heap);
        keys.sort_unstable();
        keys == [0, 0, 0, 1]
    },
};

pub const COUPLING: Challenge<Vec<usize>> = Challenge {
    name: "coupling",
    generate: |d| d.filter(|d| d.vec(0..=LONGEST, |d| d.int(0..=10)), COUPLING.is_valid),
    is_valid: |list| list.iter().all(|&value| value <= 10 && value < list.len()),
    fails: |list| list.iter().enumerate().any(|(i, &j)| i != j && list[j] == i),
    is_smallest: |list| *list == [1, 0],
};

pub const DELETION: Challenge<(Vec<i32>, i32)> = Challenge {
    name: "deletion",
    generate: |d| {
        let list = d.filter(integers, |list| !list.is_empty());
        let element = d.pick(&list);
        (list, element)
    },
    is_valid: |(list, element)| list.contains(element),
    fails: |(list, element)| list.iter().filter(|value| *value == element).count() > 1,
    is_smallest: |input| *input == (vec![0, 0], 0),
};

pub const DISTINCT: Challenge<Vec<i32>> = Challenge {
    name: "distinct",
    fails: |list| distinct(list) >= 3,
    is_smallest: |list| *list == [0, 1, -1],
    ..REVERSE
};

pub const NESTED_LISTS: Challenge<Vec<Vec<i32>>> = Challenge {
    name: "nested lists",
    fails: |lists| lists.concat().len() > 10,
    is_smallest: |lists| *lists == [[0; 11]],
    ..LARGE_UNION
};
