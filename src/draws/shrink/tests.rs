//! Each pass earns its place: without it, some failure ends at a larger case, or takes twice
//! the calls to get there.

use std::collections::HashSet;
use std::fmt::Debug;

use super::narrow::narrow;
use super::{Pass, Shrinker, TIERS, TypedBench, has_crept};
use crate::draws::steering::{Counts, Recipe};
use crate::draws::{
    Case, Closure, Costs, Draw, Draws, Generated, Generator, Made, Script, Sizes, TapeSpace,
};
use crate::engine::{Halt, Proposal, Space, Stopped, Walker};

/// A failure, with the values of the tape that it is first met at.
struct Example<T> {
    generate: fn(&mut Draws) -> T,
    fails: fn(&T) -> bool,
    start: Vec<i128>,
}

/// The minimizer, without its threads, its budgets and its guesses.
struct Descent<'a, T: Debug + Send + Sync> {
    space: &'a TapeSpace<Closure<'a, T>>,
    fails: fn(&T) -> bool,
    best: Case<T>,
    called_on: HashSet<Vec<u8>>,
    calls_to_best: usize,
}

impl<'a, T: Debug + Send + Sync> Descent<'a, T> {
    fn new(space: &'a TapeSpace<Closure<'a, T>>, fails: fn(&T) -> bool, best: Case<T>) -> Self {
        Self { space, fails, best, called_on: HashSet::new(), calls_to_best: 0 }
    }
}

impl<T: Debug + Send + Sync> Walker<Case<T>> for Descent<'_, T> {
    fn best(&self) -> &Case<T> {
        &self.best
    }

    fn walk(
        &mut self,
        proposals: &mut dyn Iterator<Item = Proposal<Case<T>>>,
    ) -> Result<Option<usize>, Halt> {
        for (position, proposal) in proposals.enumerate() {
            if let Some(case) = proposal?
                && self.space.rank(&case) < self.space.rank(&self.best)
            {
                self.called_on.insert(self.space.key(&case));
                if (self.fails)(&case.made.input) {
                    (self.best, self.calls_to_best) = (case, self.called_on.len());
                    return Ok(Some(position));
                }
            }
        }
        Ok(None)
    }
}

struct Descended {
    case: String,
    calls: usize,
}

impl<T: Debug + Send + Sync> Example<T> {
    fn shrunk(&self, is_used: &dyn Fn(&Pass) -> bool) -> Descended {
        let space = TapeSpace::new(Closure::new(self.generate));
        let draws =
            self.start.iter().map(|&value| Draw { site: 0, low: value, high: value, value });
        let best = space.play(Script::InOrder(Vec::from_iter(draws).into())).unwrap().unwrap();
        assert!((self.fails)(&best.made.input), "{:?} does not fail", best.made.input);
        let mut descent = Descent::new(&space, self.fails, best);
        loop {
            let bench = &mut TypedBench { space: &space, walker: &mut descent };
            let mut shrinker = Shrinker { bench, improvements: 0 };
            if shrinker.round(is_used).is_err() || shrinker.improvements == 0 {
                let case = format!("{:?}", descent.best.made.input);
                return Descended { case, calls: descent.calls_to_best };
            }
        }
    }

    #[track_caller]
    fn needs(self, pass: &str, least: &str) {
        let with = self.shrunk(&|_| true);
        let without = self.shrunk(&|other| other.name != pass);
        assert_eq!(with.case, least);
        assert!(
            without.case != least || without.calls >= 2 * with.calls,
            "{} calls with {pass}, and {} without",
            with.calls,
            without.calls
        );
    }
}

/// A list of numbers that starts as these.
fn in_list(values: &[i128], fails: fn(&Vec<i32>) -> bool) -> Example<Vec<i32>> {
    let generate = |d: &mut Draws| d.vec(0..=1_000, |d| d.int(-1_000_000..=1_000_000));
    Example { generate, fails, start: [&[values.len() as i128], values].concat() }
}

fn in_pair(start: [i128; 2], fails: fn(&[i64; 2]) -> bool) -> Example<[i64; 2]> {
    let generate = |d: &mut Draws| [d.int(-1_000_000..=1_000_000), d.int(-999_999..=999_999)];
    Example { generate, fails, start: start.to_vec() }
}

fn in_bytes<T: for<'a> arbitrary::Arbitrary<'a>>(
    bytes: &[u8],
    fails: fn(&T) -> bool,
) -> Example<T> {
    let start = std::iter::once(bytes.len() as i128).chain(bytes.iter().map(|&byte| byte.into()));
    Example { generate: |d| d.arbitrary(), fails, start: start.collect() }
}

#[test]
fn remove_elements() {
    in_list(&[5, 900, 7, 8], |list| list.contains(&900)).needs("remove_elements", "[900]");

    let generate = |d: &mut Draws| d.grid(1..=9, 1..=9, |d| d.int(0..=9));
    let fails = |grid: &Vec<Vec<u8>>| {
        grid.windows(2).any(|it| it[0].last() == Some(&7) && it[1].last() == Some(&8))
    };
    Example { generate, fails, start: vec![3, 3, 1, 2, 3, 4, 5, 7, 6, 6, 8] }
        .needs("remove_elements", "[[7], [8]]");

    let generate = |d: &mut Draws| {
        let side = d.int(1..=9_usize);
        Vec::from_iter((0..side * side).map(|_| d.int(0..=9)))
    };
    let fails = |square: &Vec<u8>| square.first() == Some(&1) && square.last() == Some(&9);
    Example { generate, fails, start: vec![3, 1, 2, 3, 4, 5, 6, 7, 8, 9] }
        .needs("remove_elements", "[1, 0, 0, 9]");
}

#[test]
fn simplify_runs() {
    let generate = |d: &mut Draws| d.vec(200, |d| d.int(0..=1_000));
    let start = Vec::from_iter(std::iter::once(200).chain((1..=200).rev()));
    let least = format!("{:?}", [[0; 199].as_slice(), &[1]].concat());
    Example { generate, fails: |list: &Vec<i32>| list[199] == 1, start }
        .needs("simplify_runs", &least);
}

#[test]
fn cut_blocks() {
    let generate = |d: &mut Draws| {
        Vec::from_iter(std::iter::from_fn(|| (d.int(0..=1) == 1).then(|| d.int(0..=99))))
    };
    let fails = |list: &Vec<u8>| list.starts_with(&[7]) && list.ends_with(&[9]);
    Example { generate, fails, start: vec![1, 7, 1, 3, 1, 4, 1, 9, 0] }
        .needs("cut_blocks", "[7, 9]");
}

#[test]
fn rename_values() {
    let falls =
        |list: &Vec<i32>| list.len() == 12 && list.is_sorted_by(|a, b| a > b) && list[11] >= 0;
    let start = Vec::from_iter((1..=12).rev().map(|rank| 6_789 * rank * rank));
    let least = format!("{:?}", Vec::from_iter((0..12).rev()));
    in_list(&start, falls).needs("rename_values", &least);

    let differ = |list: &Vec<i32>| HashSet::<&i32>::from_iter(list).len() == 5;
    in_list(&[-70_000, 2_000, -30_000, 987_654, 500], differ)
        .needs("rename_values", "[0, 1, -1, 2, -2]");
}

#[test]
fn move_forward() {
    let has_run = |list: &Vec<i32>| {
        list.len() == 100 && list.iter().filter(|&&value| value != 0).eq(&[9, 8, 7])
    };
    let start = [&[9, 8, 7], [0; 97].as_slice()].concat();
    let least = [[0; 97].as_slice(), &[9, 8, 7]].concat();
    in_list(&start, has_run).needs("move_forward", &format!("{least:?}"));
}

#[test]
fn lower_large_values() {
    in_pair([654_321, 654_321], |&[a, b]| a == b && a >= 10)
        .needs("lower_large_values", "[10, 10]");
    in_pair([654_321, 654_421], |&[a, b]| b - a == 100 && a >= 10)
        .needs("lower_large_values", "[10, 110]");
    in_pair([654_321, 654_321], |&[a, b]| a == b && a >= 9_000 && a % 2 == 1)
        .needs("lower_large_values", "[9001, 9001]");

    let generate = |d: &mut Draws| {
        let start = d.int(1..=1_000_000);
        [start, d.int(start..=1_000_000)]
    };
    Example { generate, fails: |&[a, b]: &[i32; 2]| a == b && a >= 10, start: vec![654_321; 2] }
        .needs("lower_large_values", "[10, 10]");
}

#[test]
fn lower_each() {
    in_pair([654_321, 0], |&[a, b]| a > 12_345 && b == 0).needs("lower_each", "[12346, 0]");
    in_pair([-654_321, 0], |&[a, b]| a.abs() > 100 && b == 0).needs("lower_each", "[101, 0]");
}

#[test]
fn lower_spelled_numbers() {
    let bytes = [70_001_u32.to_le_bytes(); 2].concat();
    in_bytes(&bytes, |&(id, boss): &(u32, u32)| id == boss && id > 1_000)
        .needs("lower_spelled_numbers", "(1001, 1001)");
    in_bytes(&[0, 0, 0, 128], |&number: &i32| number < 0).needs("lower_spelled_numbers", "-1");
    in_bytes(&[200], |&number: &i8| number < -4).needs("lower_spelled_numbers", "-5");
    let far = in_bytes(&(-1234.567_f64).to_le_bytes(), |number: &f64| number.abs() > 99.5);
    assert_eq!(far.shrunk(&|_| true).case, "100.0");
    let low = in_bytes(&(-1234.567_f32).to_le_bytes(), |&number: &f32| number < -99.5);
    assert_eq!(low.shrunk(&|_| true).case, "-100.0");
}

#[test]
fn spell_spaces() {
    in_bytes(b"\0\0x", |text: &String| text.len() == 3 && text.ends_with('x'))
        .needs("spell_spaces", "\"  x\"");
}

#[test]
fn trade_spelled_numbers() {
    let bytes = [1 << 16, i32::MAX - 0xffff].map(i32::to_le_bytes).concat();
    in_bytes(&bytes, |&(a, b): &(i32, i32)| a.checked_add(b).is_none())
        .needs("trade_spelled_numbers", "(1, 2147483647)");
}

#[test]
fn trade_pairs() {
    in_pair([600, 400], |&[a, b]| a + b == 1_000 && a >= 30).needs("trade_pairs", "[30, 970]");
    in_pair([5_000, 5_000], |&[a, b]| a * b >= 25_000_000).needs("trade_pairs", "[26, 961539]");

    let generate = |d: &mut Draws| [d.int(..), d.int(..)];
    let fails = |&[a, b]: &[u8; 2]| a.wrapping_add(b) == 44 && (a == 0 || a > 100);
    Example { generate, fails, start: vec![150, 150] }.needs("trade_pairs", "[0, 44]");
}

#[test]
fn remove_periods() {
    let zeros = |length: usize| format!("{:?}", vec![0; length]);
    in_list(&[0; 768], |list| list.len() % 256 == 0 && !list.is_empty())
        .needs("remove_periods", &zeros(256));
    in_list(&[0; 193], |list| list.len() % 64 == 1 && list.len() > 1)
        .needs("remove_periods", &zeros(65));
    in_list(&[0; 300], |list| list.len() % 100 == 0 && !list.is_empty())
        .needs("remove_periods", &zeros(100));
}

#[test]
fn remove_and_renumber() {
    // The filter refuses a list that has only lost its last element.
    let generate = |d: &mut Draws| {
        let list = |d: &mut Draws| d.vec(0..=9, |d| d.int(0..=9));
        d.filter(list, |list| list.iter().all(|&index| index < list.len()))
    };
    let fails = |list: &Vec<usize>| list.iter().enumerate().any(|(i, &j)| i != j && list[j] == i);
    Example { generate, fails, start: vec![3, 0, 2, 1] }.needs("remove_and_renumber", "[1, 0]");

    let meets = |list: &Vec<i32>| {
        list.first() == Some(&7) && (1..).zip(list).any(|(place, value)| value + 2 * place == -50)
    };
    in_list(&[7, 0, 0, -58], meets).needs("remove_and_renumber", "[7, -54]");

    // Only the indexes beyond the element that goes may change.
    let fails = |list: &Vec<usize>| {
        list.iter().enumerate().filter(|&(i, &j)| i != j && list[j] == i).count() >= 4
    };
    let start = vec![5, 1, 0, 0, 4, 3];
    Example { generate, fails, start }.needs("remove_and_renumber", "[1, 0, 3, 2]");
}

#[test]
fn remove_and_raise() {
    let is_large = |list: &Vec<i32>| {
        list.iter().all(|it| *it == list[0]) && list.iter().sum::<i32>() > 1_000_000
    };
    in_list(&[200_001; 5], is_large).needs("remove_and_raise", "[500001, 500001]");
}

#[test]
fn scale_down() {
    in_pair([5_100, 2_700], |&[a, b]| a > 0 && 9 * a == 17 * b).needs("scale_down", "[17, 9]");
}

#[test]
fn remove_pairs() {
    let fails = |list: &Vec<i32>| {
        list.iter().eq(list.iter().rev()) && list.starts_with(&[7]) && list.contains(&9)
    };
    in_list(&[7, 0, 9, 0, 7], fails).needs("remove_pairs", "[7, 9, 7]");
}

#[test]
fn remove_neighbours() {
    // Each step is the height of a stack after it, and the value that was pushed.
    let generate = |d: &mut Draws| {
        let mut height = 0;
        d.vec(0..=99, |d| {
            let pushed = (height == 0 || !d.boolean()).then(|| d.int(0..=9));
            height += if pushed.is_some() { 1 } else { -1 };
            (height, pushed)
        })
    };
    let fails = |steps: &Vec<(i32, Option<u8>)>| {
        steps.last() == Some(&(30, Some(7))) && steps.iter().all(|it| it.0 <= 30)
    };
    let start = [&[32, 0, 1, 0], [0; 2 * 28].as_slice(), &[0, 7]].concat();
    let least = Vec::from_iter((1..=30).map(|height| (height, Some(7 * u8::from(height == 30)))));
    Example { generate, fails, start }.needs("remove_neighbours", &format!("{least:?}"));
}

#[test]
fn swap_blocks() {
    let generate = |d: &mut Draws| d.vec(0..=9, |d| (d.int(0..=99), d.int(0..=999)));
    let fails = |list: &Vec<(u8, u16)>| list.contains(&(50, 20)) && list.contains(&(30, 40));
    Example { generate, fails, start: vec![2, 50, 20, 30, 40] }
        .needs("swap_blocks", "[(30, 40), (50, 20)]");
}

#[test]
fn try_small_values() {
    in_pair([970_023, 0], |&[a, b]| a % 97 == 23 && b == 0).needs("try_small_values", "[23, 0]");
    in_pair([703, 0], |&[a, b]| a % 100 == 3 && b == 0).needs("try_small_values", "[3, 0]");
}

#[test]
fn a_large_new_case_is_first_made_again_with_smaller_counts() {
    let space = TapeSpace::new(Closure::new(|d| d.vec(0..=100_000, |d| d.int(0..=9_u8))));
    let mut cases = (0..).filter_map(|number| space.numbered(0, number, Sizes::ANY).unwrap());
    let best = cases.find(|case| case.made.draws > 10_000).unwrap();
    let mut descent = Descent::new(&space, |list| list.len() >= 10, best);
    assert!(narrow(&space, &mut descent).is_ok());
    assert_eq!((descent.best.made.input.len(), descent.calls_to_best), (16, 2));
}

#[test]
fn neighbours_of_the_same_size_come_before_smaller_ones() {
    let space = TapeSpace::new(Closure::new(|d| d.vec(0..=9, |d| d.int(0..=5_u8))));
    let draws = [2, 0, 5].map(|value| Draw { site: 0, low: value, high: value, value });
    let case = space.play(Script::InOrder(draws.to_vec().into())).unwrap().unwrap();
    let neighbours = space.neighbours(&case).filter_map(|near| Some(near.unwrap()?.made.input));
    assert_eq!(Vec::from_iter(neighbours), [&[0, 4][..], &[1, 5], &[2, 5], &[0]]);
}

/// Takes only a seed, as a generator in another language does.
struct Opaque;

impl Generator for Opaque {
    type Input = u64;

    fn costs(&self) -> Costs {
        Costs {
            most_guesses: 2,
            guessing_draws: 10_000,
            most_recorded: 2_000,
            least_guesses: 0,
            most_listed: 0,
        }
    }

    fn is_steered(&self) -> bool {
        false
    }

    fn generate(&self, script: &Script, _: bool) -> Result<Generated<u64>, Stopped> {
        let Script::Fresh(Recipe { seed, counts: Counts::Within(reach), .. }) = *script else {
            return Ok(Generated::Rejected);
        };
        let size = reach as usize;
        let made = Made {
            input: seed,
            draws: size,
            size,
            spelling: None,
            tape: None,
            reached: Vec::new(),
        };
        Ok(Generated::Made(made))
    }

    fn identify(&self, input: &u64) -> String {
        input.to_string()
    }
}

fn opaque_case(space: &TapeSpace<Opaque>, size: u64) -> Case<u64> {
    let recipe = Recipe { counts: Counts::Within(size), ..Recipe::calm(0, 0) };
    space.fresh(recipe, false).unwrap().unwrap()
}

#[test]
fn a_case_without_a_tape_is_only_guessed_below() {
    let space = TapeSpace::new(Opaque);
    let guesses = space.guesses(&opaque_case(&space, 20)).filter_map(Result::unwrap);
    let sizes = Vec::from_iter(guesses.map(|case| case.made.size));
    assert_eq!((sizes.len(), sizes.iter().min(), sizes.iter().max()), (200, Some(&1), Some(&8)));
    assert_eq!(space.guesses(&opaque_case(&space, 1_000)).count(), 10);
}

#[test]
fn a_case_that_is_too_long_for_a_tape_is_not_called_a_minimum() {
    struct Stuck(Case<u64>);
    impl Walker<Case<u64>> for Stuck {
        fn best(&self) -> &Case<u64> {
            &self.0
        }

        fn walk(
            &mut self,
            _: &mut dyn Iterator<Item = Proposal<Case<u64>>>,
        ) -> Result<Option<usize>, Halt> {
            Ok(None)
        }
    }
    let space = TapeSpace::new(Opaque);
    let is_spent = |size| narrow(&space, &mut Stuck(opaque_case(&space, size))).is_err();
    assert_eq!([2_000, 2_001].map(is_spent), [false, true]);
}

#[test]
fn values_that_hold_each_other_back_do_not_creep() {
    let fails = |list: &Vec<i32>| {
        list.len() == 4 && (-20_001..=-20_000).contains(&list.iter().sum()) && list[1] < -8_000
    };
    let Descended { case, calls } =
        in_list(&[5_000, -9_000, -7_000, -9_000], fails).shrunk(&|_| true);
    assert!(case == "[0, -8001, 0, -11999]" && calls < 300, "{case} after {calls} calls");
}

#[test]
fn creeping_is_a_gain_of_less_than_one_part_in_64() {
    let tape = |value| [Draw { site: 0, low: 0, high: 640, value }];
    assert_eq!(
        [640, 639, 631, 630].map(|it| has_crept(&tape(640), &tape(it))),
        [false, true, true, false]
    );
}

#[test]
fn every_pass_has_a_test() {
    for pass in TIERS.into_iter().flatten() {
        assert!(include_str!("tests.rs").contains(&format!("fn {}()", pass.name)), "{}", pass.name);
    }
}
