//! A pass for the numbers in an `Arbitrary` value. Its text says what they are, so their bytes can be
//! found on the tape, and each is lowered as one number and not byte by byte.

use super::{Edit, SHORT, Shrinker, with_values};
use crate::draws::{Draw, Role};
use crate::engine::Halt;

/// Of the places that hold a number's bytes, no more than this are lowered one by one.
const MOST_PLACES: usize = 4;

/// How `arbitrary` reads a number: from so many bytes, lowest first.
#[derive(Clone, Copy)]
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
    /// Lowers all places that hold the same number together, which keeps them equal, and then each.
    pub(super) fn lower_spelled_numbers(&mut self) -> Result<(), Halt> {
        let text = self.bench.spelling().unwrap_or_default().to_owned();
        let words = text.split(|it: char| !it.is_ascii_alphanumeric() && !"-.".contains(it));
        for number in words.take(SHORT).flat_map(readings).filter(|it| it.magnitude > 0) {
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

    fn lower_number(
        &mut self,
        tape: &[Draw],
        places: &[usize],
        &Number { encoding, is_negative, magnitude, .. }: &Number,
    ) -> Result<bool, Halt> {
        let with = |is_negative: bool, magnitude: u128| {
            let bytes = encoding.bytes_of(is_negative, magnitude);
            let at = |&place: &usize| {
                (place..bytes_end(tape, place)).zip(bytes.iter().map(|&byte| byte.into()))
            };
            Edit::by_site(with_values(tape, places.iter().flat_map(at)))
        };
        // A float may only need to lose its fraction, and any number its sign.
        Ok(self.least(magnitude, |it| with(is_negative, it))?
            || self.any([with(false, magnitude), with(is_negative, magnitude)])?)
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
        let fits = |&bytes: &usize| magnitude.unbounded_shr(8 * bytes as u32) == 0;
        let reading = |bytes: usize| {
            let encoding = Encoding::Integer { bytes };
            Number {
                encoding,
                bytes: encoding.bytes_of(is_negative, magnitude),
                is_negative,
                magnitude,
            }
        };
        return [16, 8, 4, 2].into_iter().filter(fits).map(reading).collect();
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
