//! Characters and strings. On the tape a string is its length and its letters, even if it was
//! invented as a whole.

use std::ops::{Bound, RangeBounds};

use super::alphabet::Alphabet;
use super::phrases::{self, TEXT_PIECES};
use super::random::mix;
use super::ranges::empty;
use super::steering::Range;
use super::values::site;
use super::{Draws, Length, Role, Site};

/// Where a case may invent strings, one in this many is drawn all the same.
const DRAWN_ONE_IN: usize = 4;

// A character of a text is one of the pieces, or else one of these says where its code lies.
// Saved failures hold these numbers, so a new one goes at the end.
const PRINTABLE: i128 = TEXT_PIECES.len() as i128;
const ANY: i128 = PRINTABLE + 4;
const CONTROL: i128 = ANY + 2;

impl Draws {
    /// A character. Lower-case letters are simplest, then digits, then the rest of ASCII.
    #[track_caller]
    pub fn char(&mut self, range: impl RangeBounds<char>) -> char {
        let (start, end) = (range.start_bound().cloned(), range.end_bound().cloned());
        let first = match start {
            Bound::Included(first) => Some(first),
            Bound::Excluded(before) => (before..=char::MAX).nth(1),
            Bound::Unbounded => Some('\0'),
        };
        let last = match end {
            Bound::Included(last) => Some(last),
            Bound::Excluded(after) => ('\0'..after).next_back(),
            Bound::Unbounded => Some(char::MAX),
        };
        match first.zip(last).and_then(|(first, last)| Alphabet::of_ranges(&[first..=last])) {
            Some(alphabet) => self.letter(site(), &alphabet),
            None => empty(start, end),
        }
    }

    /// A string of characters from the alphabet. Earlier ones are simpler. With all ten digits, it
    /// often spells the limit of an integer type.
    #[track_caller]
    pub fn string(&mut self, length: impl Length, alphabet: &str) -> String {
        let alphabet = Alphabet::of_letters(alphabet).expect("the alphabet is empty");
        self.letters(site(), length.ends(), &alphabet)
    }

    /// A string of any characters, with this many of them. Those of every width, line ends of every
    /// kind, combining marks, joined emoji and the like are common.
    #[track_caller]
    pub fn text(&mut self, length: impl Length) -> String {
        let site = site();
        let pieces = self.spell(site, length.ends(), None, &|draws, it| draws.piece(site, it));
        pieces.concat().chars().take(pieces.len()).collect()
    }

    pub(super) fn letter(&mut self, site: Site, alphabet: &Alphabet) -> char {
        let words = self.invention().filter(|_| alphabet.size > u8::MAX.into());
        let notable = words.and_then(|it| it.one_in(2).then(|| phrases::notable_letter(it)));
        self.letter_unless(notable, site, alphabet)
    }

    pub(super) fn letters(
        &mut self,
        site: Site,
        ends: (usize, usize),
        alphabet: &Alphabet,
    ) -> String {
        let letter = |draws: &mut Self, invented| draws.letter_unless(invented, site, alphabet);
        String::from_iter(self.spell(site, ends, Some(alphabet), &letter))
    }

    /// `letter` gets what has been invented for its place, if anything.
    fn spell<T>(
        &mut self,
        site: Site,
        (least, most): (usize, usize),
        alphabet: Option<&Alphabet>,
        letter: &dyn Fn(&mut Self, Option<char>) -> T,
    ) -> Vec<T> {
        let case_seed = self.case_seed();
        let phrase = self.invention().and_then(|words| {
            (!words.one_in(DRAWN_ONE_IN)).then(|| phrases::invent(alphabet, case_seed, words))
        });
        let Some(phrase) = phrase else {
            return self.list(site, (least, most), |draws| letter(draws, None));
        };
        let lengths = Range { low: least as i128, high: most as i128 };
        let length = self.draw_unless(Some(phrase.len() as i128), site, lengths, Role::Count);
        (0..length as usize).map(|place| letter(self, phrase.get(place).copied())).collect()
    }

    fn letter_unless(&mut self, invented: Option<char>, site: Site, alphabet: &Alphabet) -> char {
        let number = invented.and_then(|it| alphabet.number_of(it)).map(|it| it as i128);
        let numbers = Range { low: 0, high: alphabet.size as i128 - 1 };
        alphabet.letter(self.draw_unless(number, site, numbers, Role::Value) as usize)
    }

    fn piece(&mut self, site: Site, invented: Option<char>) -> String {
        let kinds = Range { low: 0, high: CONTROL };
        let (low, high) = match self.draw_unless(invented.map(kind_of), site, kinds, Role::Value) {
            piece @ ..PRINTABLE => return TEXT_PIECES[piece as usize].to_owned(),
            PRINTABLE..ANY => (' ', '~'),
            ANY..CONTROL => (' ', char::MAX),
            CONTROL.. => ('\0', '\x1f'),
        };
        let code_of = |letter: char| i128::from(u32::from(letter));
        let codes = Range { low: code_of(low), high: code_of(high) };
        let code = self.draw_unless(invented.map(code_of), mix(site, 0), codes, Role::Value);
        char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER).to_string()
    }
}

/// The first draw that spells this character in a text.
fn kind_of(letter: char) -> i128 {
    match TEXT_PIECES.iter().position(|piece| piece.chars().eq([letter])) {
        Some(piece) => piece as i128,
        None if letter < ' ' => CONTROL,
        None if letter <= '~' => PRINTABLE,
        None => ANY,
    }
}
