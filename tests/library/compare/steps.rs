//! Shrinking takes the same steps on every machine, and they change only on purpose.
//!
//! Most slips in a pass still end at the least case, by a longer way. So each of these failures has
//! a line in `tests/data/steps.txt`: the calls of the property and of the generator, a digest of all
//! inputs that were made, and the result. After a change that is meant, paste in the new lines, and
//! look at what has grown.

use std::fmt::Debug;
use std::path::Path;
use std::sync::Mutex;

use gridcheck::{Draws, property};
use rand::{Rng, RngExt, SeedableRng};

use super::challenges::*;

/// A fuzzer's inputs are the starts, since a search would depend on the clock.
fn write_starts(folder: &Path) {
    let mut stream = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(0);
    for number in 0..200 {
        let mut bytes = vec![0; 40 + 20 * number];
        stream.fill_bytes(&mut bytes);
        std::fs::write(folder.join(format!("{number:03}")), bytes).unwrap();
    }
}

fn line<T: Debug + Send + Sync>(
    starts: &Path,
    generate: impl Fn(&mut Draws) -> T + Send + Sync,
    fails: impl Fn(&T) -> bool + Send + Sync,
) -> String {
    let made = Mutex::new((0_u32, 0_u32));
    let noted = |d: &mut Draws| {
        let (input, (count, digest)) = (generate(d), &mut *made.lock().unwrap());
        let step = |digest: u32, byte: u8| digest.wrapping_mul(31).wrapping_add(byte.into());
        (*count, *digest) = (*count + 1, format!("{input:?}").bytes().fold(*digest, step));
        input
    };
    let comparison = property(|input: &T| !fails(input)).inputs(noted).unsaved();
    let found = comparison.run_artifacts(starts).unwrap_err();
    let (count, digest) = *made.lock().unwrap();
    let least = String::from_iter(format!("{:?}", found.case()).chars().take(60));
    format!("{:>5} {count:>6} {digest:08x} {}\n", found.calls(), least.trim_end())
}

#[test]
fn shrinking_takes_the_recorded_steps() {
    let folder = tempfile::tempdir().unwrap();
    let starts = folder.path();
    write_starts(starts);
    let list = |d: &mut Draws| d.vec(0..=60, |d| d.int(-99_999..=99_999));
    let long = |d: &mut Draws| d.vec(0..=500, |d| (d.int(0..=9), d.int(0..=999)));
    let even = |d: &mut Draws| {
        let length = d.filter(|d| d.int(0..=40), |it| it % 2 == 0);
        d.vec(length, |d| d.int(0..=99))
    };
    let by_rand =
        |d: &mut Draws| Vec::from_iter((0..d.random_range(1..30)).map(|_| d.random::<u32>()));
    let pair = |d: &mut Draws| [d.int(1..=1_i64 << 40), d.int(1..=1_i64 << 41)];
    let grid = |d: &mut Draws| d.grid(1..=9, 1..=9, |d| d.int(0..=9));
    let edges = |d: &mut Draws| {
        let nodes = d.int(2..=12);
        (nodes, d.vec(0..=12, |d| (d.int(1..=nodes), d.int(1..=nodes))))
    };
    let keyed = |d: &mut Draws| (d.vec(0..=60, |d| (d.int(0..=5), d.int(0..=3))), d.int(0..=99));
    let sum = |list: &[i32]| list.iter().sum::<i32>();
    let lines = [
        line(starts, BOUND5.generate, BOUND5.fails),
        line(starts, LARGE_UNION.generate, LARGE_UNION.fails),
        line(starts, BINHEAP.generate, BINHEAP.fails),
        line(starts, NESTED_LISTS.generate, NESTED_LISTS.fails),
        line(starts, list, |it| sum(it) > 250_000),
        line(starts, list, |it| it.len() > 30 && it[3] > 500 && it[20] < -it[3]),
        line(starts, list, |it| it.len() > 8 && sum(it) % 97 == 23),
        line(starts, list, |it| it.len() % 25 == 0 && !it.is_empty()),
        line(starts, list, |it| it.len() >= 40 && it[5] > 9 && it[30] > 0),
        line(starts, keyed, |(list, key)| list.contains(&(5, 2)) && list.contains(&(3, *key + 1))),
        line(starts, |d| d.arbitrary(), |&it: &u32| it >= 70_000),
        line(starts, long, |it| it.len() > 200 && it.iter().any(|it| it.0 == 7 && it.1 > 900)),
        line(starts, long, |it| it.len() > 45 && it[9].1 + it[40].1 > 1_200),
        line(starts, even, |it: &Vec<u8>| {
            it.len() > 4 && it.iter().rev().skip(2).any(|&it| it > 90)
        }),
        line(starts, by_rand, |it| it.iter().filter(|&&it| it > 1 << 31).count() > 2),
        line(starts, pair, |&[a, b]| a > 70_000 && b > a && (b - a) % 2 == 1 && a % 3 == 0),
        line(starts, pair, |&[a, b]| i128::from(a) * i128::from(b) > 1 << 60),
        line(starts, grid, |it: &Vec<Vec<u8>>| {
            it.len() > 2 && it[2].iter().skip(2).any(|&it| it > 6)
        }),
        line(starts, edges, |(_, it)| {
            it.iter().any(|&(a, b)| a > b && it.iter().any(|it| it.0 == b && it.1 > a))
        }),
        line(
            starts,
            |d| d.arbitrary(),
            |&(a, b, c): &(i32, i32, f32)| a.checked_add(b).is_none() && c < -9.5,
        ),
        line(
            starts,
            |d| d.arbitrary(),
            |it: &(i8, Vec<u16>)| it.0 < -9 && it.1.iter().any(|&it| it > 999),
        ),
    ];
    let (lines, recorded) = (lines.concat(), include_str!("../../data/steps.txt"));
    assert!(lines.lines().eq(recorded.lines()), "the steps are now\n{lines}");
}
