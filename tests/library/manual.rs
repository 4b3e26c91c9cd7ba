//! The manual's Rust, word for word. `tests/cli/docs.rs` checks that none of it is missing here.

use std::collections::VecDeque;
use std::num::ParseIntError as DecodeError;

use gridcheck::Comparison;

use crate::support::panic_of;

#[test]
fn the_readme_shows_what_its_test_prints() {
    let test = || {
        let slow = |list: &[u32]| std::collections::BTreeSet::from_iter(list).len();
        let fast = |list: &[u32]| list.chunk_by(|a, b| a == b).count(); // forgets to sort
        gridcheck::compare(slow, fast)
            .inputs(|d| d.vec(1..=100_000, |d| d.int(0..=500_000_000)))
            .assert();
    };
    // A thread with no name is no test, so nothing is saved.
    let printed = std::thread::spawn(move || panic_of(test)).join().unwrap();
    let readme = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/README.md"));
    let readme = readme.unwrap().replace("\r\n", "\n");
    let (shown, _) = readme.split_once("```panic\n").unwrap().1.split_once('…').unwrap();
    assert!(printed.starts_with(shown), "{printed}");
}

fn slow(list: &[u32]) -> u64 {
    list.iter().map(|&value| u64::from(value)).sum()
}

fn fast(list: &[u32]) -> u64 {
    list.chunks(8).map(slow).sum()
}

use gridcheck::{Draws, compare};

#[test]
fn fast_agrees_with_slow() {
    compare(slow, fast)
        .inputs(|d: &mut Draws| d.vec(1..=100_000, |d| d.int(0..=500_000_000)))
        .assert();
}

fn comparison() -> Comparison<'static, Vec<u32>, u64> {
    compare(slow, fast).inputs(|d| d.vec(0..=100, |d| d.int(..)))
}

#[test]
fn one_definition_runs_in_three_ways() {
    comparison().assert();
    gridcheck::assert_property(1000, comparison());
    comparison().fuzz(b"any bytes");
}

#[test]
fn a_property_needs_no_reference() {
    let encode = |text: &str| Vec::from_iter(text.encode_utf16());
    let decode = |units: &[u16]| String::from_utf16_lossy(units);
    gridcheck::property(|s: &str| decode(&encode(s)) == s).inputs(|d| d.text(..100)).assert();
}

#[test]
fn labels_say_what_a_pass_covered() {
    let pack = |list: &[u8]| Vec::from_iter(list.iter().map(|byte| !byte));
    let unpack = pack;
    let shares = gridcheck::property(|list: &[u8]| {
        gridcheck::label(if list.is_sorted() { "sorted" } else { "unsorted" });
        assert_eq!(unpack(&pack(list)), list);
    })
    .inputs(|d| d.vec(0..=100, |d| d.int(..)))
    .shares();
    assert!(shares["unsorted"] > 0.1);
}

type Rope = VecDeque<u8>;

#[derive(Debug)]
enum Step {
    Insert(usize, u8),
    Remove(usize),
}

impl Step {
    fn on_vec(&self, list: &mut Vec<u8>) -> Option<u8> {
        match *self {
            Self::Insert(at, value) => list.insert(at, value),
            Self::Remove(at) => return Some(list.remove(at)),
        }
        None
    }

    fn on_rope(&self, rope: &mut Rope) -> Option<u8> {
        match *self {
            Self::Insert(at, value) => rope.insert(at, value),
            Self::Remove(at) => return rope.remove(at),
        }
        None
    }
}

#[test]
fn a_structure_follows_its_model() {
    gridcheck::model(Vec::new, |list, step: &Step| step.on_vec(list))
        .against(Rope::new, |rope, step| step.on_rope(rope))
        .operations(0..=200, |d, list| match list.len() {
            length if length > 0 && d.boolean() => Step::Remove(d.int(0..length)),
            length => Step::Insert(d.int(0..=length), d.int(..)),
        })
        .assert();
}

/// The keys that were last used come first.
struct Lru {
    capacity: usize,
    keys: Vec<u8>,
}

type Model = Lru;

impl Lru {
    fn new(capacity: usize) -> Self {
        Self { capacity, keys: Vec::new() }
    }

    fn apply(&mut self, &(is_put, key): &(bool, u8)) -> bool {
        let was_there = self.keys.contains(&key);
        if is_put || was_there {
            self.keys.retain(|&it| it != key);
            self.keys.insert(0, key);
            self.keys.truncate(self.capacity);
        }
        was_there
    }
}

#[test]
fn both_sides_start_from_a_drawn_argument() {
    gridcheck::model_from(|d| d.int(1..=64), |&capacity| Model::new(capacity), Model::apply)
        .against(|&capacity| Lru::new(capacity), Lru::apply)
        .operations(0..=200, |d, _| (d.boolean(), d.int(0..100)))
        .assert();
}

#[test]
fn a_generator_is_a_closure() {
    gridcheck::property(|list: &[(u8, char)]| list.iter().all(|&(digit, _)| digit < 10))
        .inputs(|d: &mut Draws| d.vec(1..=1_000, |d| (d.int(0..10), d.pick(&['a', 'b']))))
        .assert();
}

fn encode(list: &[u32], name: &str) -> String {
    list.iter().fold(name.to_owned(), |text, value| format!("{text} {value}"))
}

fn decode(text: &str) -> Result<(Vec<u32>, String), DecodeError> {
    let (name, values) = text.split_once(' ').unwrap();
    Ok((values.split(' ').map(str::parse).collect::<Result<_, _>>()?, name.to_owned()))
}

#[test]
fn round_trip() {
    gridcheck::property(|(list, name): &(Vec<u32>, String)| -> Result<(), DecodeError> {
        gridcheck::assume(!list.is_empty());
        assert_eq!(decode(&encode(list, name))?, (list.clone(), name.clone()));
        Ok(())
    })
    .inputs(|d| (d.vec(0..100, |d| d.int(..)), d.matching("[a-z]{1,8}")))
    .assert();
}
