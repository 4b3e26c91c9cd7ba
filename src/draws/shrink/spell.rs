//! Passes for the bytes of an `Arbitrary` value. Its text says what its numbers are, so their bytes
//! can be found on the tape, and each is changed as one number and not byte by byte. Such values are
//! ordered by that text, so a byte that rises can make a smaller case.

use super::{Edit, SHORT, Shrinker, with_values};
use crate::draws::{Draw, Role};
use crate::engine::Halt;

/// Of the places that hold a number's bytes, no more than this are lowered one by one.
const MOST_PLACES: usize = 4;
/// More bytes than this are not made spaces.
const MOST_BYTES: usize = 4 * SHORT;

/// How `arbitrary` reads a number: from so many bytes, lowest first.
#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Integer { bytes: usize },
    Single,
    Double,
}

/// A number of the text, as one type would hold it.
struct Number {
    encoding: Encoding,
    bytes: Vec<u8>,
    is_negative: bool,
    /// A float's is rounded up.
    magnitude: u128,
}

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

    /// Lowers all places that hold the same number together, which keeps them equal, and then each.
    pub(super) fn lower_spelled_numbers(&mut self) -> Result<(), Halt> {
        for number in self.spelled_numbers().into_iter().flatten() {
            let tape = self.tape();
            let places = places_of(&number.bytes, &tape);
            let together = Some(&places[..]).filter(|it| it.len() > 1);
            for group in together.into_iter().chain(places.chunks(1).take(MOST_PLACES)) {
                if self.lower_number(&tape, group, &number)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Lowers a number at the cost of the next, which keeps their sum.
    pub(super) fn trade_spelled_numbers(&mut self) -> Result<(), Halt> {
        let (numbers, tape) = (self.spelled_numbers(), self.tape());
        for pair in numbers.windows(2) {
            let takers = |giver: &Number| pair[1].iter().find(|it| it.encoding == giver.encoding);
            for (giver, taker) in pair[0].iter().filter_map(|it| Some((it, takers(it)?))) {
                let [from, to] = [giver, taker].map(|it| places_of(&it.bytes, &tape));
                let (Some(&from), Some(&to)) = (from.first(), to.last()) else { continue };
                let sum = giver.magnitude.saturating_add(taker.magnitude);
                let trade = |left: u128| {
                    let given = giver.written(&tape, from, giver.is_negative, left);
                    let taken = taker.written(&tape, to, taker.is_negative, sum - left);
                    Edit::by_site(with_values(&tape, given.chain(taken)))
                };
                if self.least(giver.magnitude, trade)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// The readings of each number in the text that is not 0.
    fn spelled_numbers(&self) -> Vec<Vec<Number>> {
        let text = self.bench.spelling().unwrap_or_default();
        let words = text.split(|it: char| !it.is_ascii_alphanumeric() && !"-.".contains(it));
        let numbers =
            words.map(readings).filter(|it| it.first().is_some_and(|it| it.magnitude > 0));
        numbers.take(SHORT).collect()
    }

    fn lower_number(
        &mut self,
        tape: &[Draw],
        places: &[usize],
        number: &Number,
    ) -> Result<bool, Halt> {
        let with = |is_negative: bool, magnitude: u128| {
            let at = |&place: &usize| number.written(tape, place, is_negative, magnitude);
            Edit::by_site(with_values(tape, places.iter().flat_map(at)))
        };
        let Number { is_negative, magnitude, .. } = *number;
        // A float may only need to lose its fraction, and any number its sign.
        Ok(self.least(magnitude, |it| with(is_negative, it))?
            || self.any([with(false, magnitude), with(is_negative, magnitude)])?)
    }
}

impl Number {
    /// The values that put another number in its place.
    fn written(
        &self,
        tape: &[Draw],
        place: usize,
        is_negative: bool,
        magnitude: u128,
    ) -> impl Iterator<Item = (usize, i128)> + use<> {
        let bytes = self.encoding.bytes_of(is_negative, magnitude);
        (place..bytes_end(tape, place)).zip(bytes.into_iter().map(i128::from))
    }
}

impl Encoding {
    fn bytes_of(self, is_negative: bool, magnitude: u128) -> Vec<u8> {
        let float = if is_negative { -(magnitude as f64) } else { magnitude as f64 };
        let integer = if is_negative { magnitude.wrapping_neg() } else { magnitude };
        match self {
            Self::Integer { bytes } => integer.to_le_bytes()[..bytes].to_vec(),
            Self::Single => (float as f32).to_le_bytes().to_vec(),
            Self::Double => float.to_le_bytes().to_vec(),
        }
    }
}

/// The types that could have printed this word, the widest first.
fn readings(word: &str) -> Vec<Number> {
    let (is_negative, digits) = word.strip_prefix('-').map_or((false, word), |rest| (true, rest));
    if let Ok(magnitude) = digits.parse::<u128>() {
        // A single byte that is not negative is lowered as any draw is.
        let fits = |&bytes: &usize| {
            magnitude.unbounded_shr(8 * bytes as u32) == 0 && (bytes > 1 || is_negative)
        };
        let reading = |bytes: usize| {
            let encoding = Encoding::Integer { bytes };
            Number {
                encoding,
                bytes: encoding.bytes_of(is_negative, magnitude),
                is_negative,
                magnitude,
            }
        };
        return [16, 8, 4, 2, 1].into_iter().filter(fits).map(reading).collect();
    }
    let (Ok(double), Ok(single)) = (word.parse::<f64>(), word.parse::<f32>()) else {
        return Vec::new();
    };
    let magnitude = double.abs().ceil() as u128;
    let reading = |encoding: Encoding, bytes: &[u8]| Number {
        encoding,
        bytes: bytes.to_vec(),
        is_negative,
        magnitude,
    };
    vec![
        reading(Encoding::Double, &double.to_le_bytes()),
        reading(Encoding::Single, &single.to_le_bytes()),
    ]
}

/// Where these bytes begin, with no overlap. Those that are missing at the end are read as 0.
fn places_of(bytes: &[u8], tape: &[Draw]) -> Vec<usize> {
    let (mut places, mut place) = (Vec::new(), 0);
    while place < tape.len() {
        let present = tape[place..bytes_end(tape, place)].iter().map(|draw| draw.value);
        let found = present.chain(std::iter::repeat(0)).take(bytes.len());
        let is_match = found.eq(bytes.iter().map(|&byte| i128::from(byte)));
        places.extend(is_match.then_some(place));
        place += if is_match { bytes.len() } else { 1 };
    }
    places
}

/// The end of the bytes from this place on, as far as any number could reach.
fn bytes_end(tape: &[Draw], place: usize) -> usize {
    let is_byte = |draw: &&Draw| !Role::is_count(draw.site) && draw.high == u8::MAX.into();
    place + tape[place..].iter().take(size_of::<u128>()).take_while(is_byte).count()
}
