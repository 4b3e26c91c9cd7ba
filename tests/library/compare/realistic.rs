//! Faults of the kinds that real code has. The benchmark of rivals runs the same ones.

use gridcheck::{Draws, property};

/// A name, and whether the fault shows on an input.
pub type Fault<T> = (&'static str, fn(&T) -> bool);

pub const LONGEST: usize = 1_000;
pub const KEYS: u16 = 300;

pub const INTEGERS: &[Fault<i32>] = &[
    ("abs of the least", |x| x.checked_abs().is_none()),
    ("one past the greatest", |x| x.checked_add(1).is_none()),
    ("zero", |x| *x == 0),
    ("exactly 2^16", |x| *x == 65_536),
    ("a varint's last byte", |x| *x == (1 << 21) - 1),
    ("digits of a million", |x| *x == 1_000_000),
    ("a byte's sign", |x| (128..256).contains(x)),
    ("doubling overflows", |x| x.checked_mul(2).is_none()),
];

pub const FLOATS: &[Fault<f64>] = &[
    ("negative zero", |x| *x == 0.0 && x.is_sign_negative()),
    ("infinity", |x| x.is_infinite()),
    ("not a number", |x| x.is_nan()),
    ("subnormal", |x| x.is_subnormal()),
    ("adding one is lost", |x| x.is_finite() && *x + 1.0 == *x),
];

pub const TEXTS: &[Fault<String>] = &[
    ("four bytes wide", |s| s.chars().any(|c| c.len_utf8() == 4)),
    ("a cut inside a character", |s| s.len() > 3 && !s.is_char_boundary(3)),
    ("CRLF", |s| s.contains("\r\n")),
    ("a zero byte", |s| s.contains('\0')),
    ("upper case is longer", |s| s.to_uppercase().chars().count() > s.chars().count()),
];

/// On lists of up to [`LONGEST`] bytes.
pub const BYTES: &[Fault<Vec<u8>>] = &[
    ("a whole block", |v| v.len() == 256),
    ("a count in one byte", |v| v.len() > 255),
    ("a sum in two bytes", |v| v.iter().map(|&x| u32::from(x)).sum::<u32>() > 65_535),
    ("a run of eight", |v| v.chunk_by(|a, b| a == b).any(|run| run.len() >= 8)),
];

/// On lists of up to [`LONGEST`] insertions (true) and removals of keys up to [`KEYS`].
pub const STEPS: &[Fault<Vec<(bool, u16)>>] = &[
    ("a table's third growth", |steps| sizes(steps).any(|size| size > 96)),
    ("empty again after three", |steps| {
        sizes(steps).skip_while(|&size| size < 3).any(|size| size == 0)
    }),
];

fn sizes(steps: &[(bool, u16)]) -> impl Iterator<Item = usize> {
    steps.iter().scan(std::collections::HashSet::new(), |keys, &(is_insertion, key)| {
        let _ = if is_insertion { keys.insert(key) } else { keys.remove(&key) };
        Some(keys.len())
    })
}

/// Whether gridcheck finds the fault from this seed, with its default number of cases.
pub fn finds<T: std::fmt::Debug + Send + Sync>(
    fault: fn(&T) -> bool,
    inputs: fn(&mut Draws) -> T,
    seed: u64,
) -> bool {
    property(|input: &T| !fault(input)).inputs(inputs).seed(seed).unsaved().run().is_err()
}

pub fn integer(d: &mut Draws) -> i32 {
    d.int(..)
}

pub fn float(d: &mut Draws) -> f64 {
    d.arbitrary()
}

pub fn text(d: &mut Draws) -> String {
    d.text(0..=32)
}

pub fn bytes(d: &mut Draws) -> Vec<u8> {
    d.vec(0..=LONGEST, |d| d.int(..))
}

pub fn steps(d: &mut Draws) -> Vec<(bool, u16)> {
    d.vec(0..=LONGEST, |d| (d.boolean(), d.int(0..=KEYS)))
}
