//! Each pass earns its place: without it, some failure ends at a larger case, or takes twice
//! the calls to get there.

use std::collections::HashSet;

use super::{Descended, Example, in_bytes, in_list, in_pair};
use crate::draws::shrink::{TIERS, has_crept};
use crate::draws::{Draw, Draws};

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
        assert!(
            include_str!("passes.rs").contains(&format!("fn {}()", pass.name)),
            "{}",
            pass.name
        );
    }
}
