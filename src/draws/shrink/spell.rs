//! Passes for the bytes of an `Arbitrary` type. Its values are ordered by their text, so a byte
//! that rises can make a smaller case.

use super::{Edit, SHORT, Shrinker, with_values};
use crate::draws::Draw;
use crate::engine::Halt;

/// More bytes than this are left to the other passes.
const MOST_BYTES: usize = 4 * SHORT;
/// The bytes of the widest integer.
const WIDEST: usize = size_of::<u128>();

impl Shrinker<'_> {
    /// For bytes that spell text: the space is the lowest that is spelled without an escape.
    pub(super) fn spell_spaces(&mut self) -> Result<(), Halt> {
        if self.bench.spelling().is_none() {
            return Ok(());
        }
        self.exhaust(|tape| {
            let length = if tape.len() <= MOST_BYTES { tape.len() } else { 0 };
            (1..length).map(move |at| Edit::by_site(with_values(&tape, [(at, b' '.into())])))
        })
    }

    /// For bytes that spell a number, lowest first: trades a high byte for lower ones.
    pub(super) fn borrow(&mut self) -> Result<(), Halt> {
        if self.bench.spelling().is_none() {
            return Ok(());
        }
        self.exhaust(|tape| {
            let length = if tape.len() <= MOST_BYTES { tape.len() } else { 0 };
            let stretches =
                (2..length).flat_map(|at| (1..at.min(WIDEST)).map(move |width| (at, width)));
            stretches.flat_map(move |(at, width)| borrowings(&tape, at, width)).map(Edit::by_site)
        })
    }
}

/// The byte at `at` lends to the `width` bytes below it, or moves down past them. Or they are all
/// filled, which spells −1.
fn borrowings(tape: &[Draw], at: usize, width: usize) -> Vec<Vec<Draw>> {
    if tape[at].is_simplest() {
        return Vec::new();
    }
    let filled = |end: usize| (at - width..end).map(|index| (index, tape[index].high));
    vec![
        with_values(tape, filled(at).chain([(at, tape[at].lowered(1))])),
        with_values(tape, [(at - width, tape[at].value), (at, tape[at - width].value)]),
        with_values(tape, filled(at + 1)),
    ]
}
