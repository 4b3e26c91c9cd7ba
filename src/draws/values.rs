//! What a generator can ask for. All of it is built from integer draws.

use std::convert::Infallible;
use std::ops::{Bound, RangeBounds};
use std::panic::Location;

use arbitrary::{Arbitrary, Unstructured};

use super::bytes::TEXT_PIECES;
use super::random::mix;
use super::ranges::{empty, ends};
use super::source::Abandoned;
use super::steering::Range;
use super::{Draws, Integer, Length, Role, Site};

/// [`Draws::filter`] rejects the whole case after this many values in a row.
const FILTER_TRIES: usize = 16;
/// A float's first draw is its number of decimal places, up to this many,
const MOST_PLACES: i128 = 9;
/// or says that it is one of the [`SPECIAL_FLOATS`]. The value between them is any bit pattern.
const SPECIAL: i128 = MOST_PLACES + 2;
const SPECIAL_FLOATS: [f64; 7] =
    [-0.0, f64::INFINITY, f64::NEG_INFINITY, f64::EPSILON, f64::MIN_POSITIVE, f64::MAX, f64::MIN];
/// Fewer bytes than this cannot make a recursive type deep enough to overflow a stack.
const SHALLOW_BYTES: usize = 512;
/// Enough for the deepest value that the most bytes can make, in a debug build.
const DEEP_STACK_BYTES: usize = 1 << 29;
/// `rand` asks for everything from one site. Sizes tend to come first, so these get own styles.
const STYLED_WORDS: usize = 3;

/// The caller's line and column. Its file is left out, since hashing it would cost every draw.
#[track_caller]
#[inline]
fn site() -> Site {
    let caller = Location::caller();
    u64::from(caller.line()) << 32 | u64::from(caller.column())
}

impl Draws {
    /// An integer of any type, in any kind of range. The ends may depend on earlier draws.
    ///
    /// # Panics
    ///
    /// If the range is empty, as do all methods that take one.
    #[track_caller]
    #[inline(always)]
    pub fn int<T: Integer>(&mut self, range: impl RangeBounds<T>) -> T {
        let (site, (low, high)) = (site(), ends(&range));
        T::narrow(match (low.widen(), high.widen()) {
            (Ok(low), Ok(high)) => self.draw(site, low, high, Role::Value),
            // A `u128` can be too large for one draw, so first comes which half it is in.
            (Ok(low), _) if self.draw(mix(site, 0), 0, 1, Role::Value) == 0 => {
                self.draw(site, low, i128::MAX, Role::Value)
            }
            (low, Ok(high) | Err(high)) => {
                self.draw(site, low.err().unwrap_or(0), high, Role::Value) ^ i128::MIN
            }
        })
    }

    /// A float. Whole numbers are simplest, then those with few decimal places. It can be −0.0 or
    /// infinite if the range has those, and is never NaN.
    #[track_caller]
    pub fn float(&mut self, range: impl RangeBounds<f64>) -> f64 {
        const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
        let (site, (low, high)) = (site(), float_ends(&range));
        let places = self.draw(mix(site, 0), 0, SPECIAL, Role::Value);
        let is_inside =
            |float: &f64| low.total_cmp(float).is_le() && float.total_cmp(&high).is_le();
        if places == SPECIAL {
            let special =
                Vec::from_iter(SPECIAL_FLOATS.into_iter().filter(is_inside).chain([low, high]));
            let float = special
                [self.draw(mix(site, 2), 0, special.len() as i128 - 1, Role::Value) as usize];
            // With this on the tape, it keeps its size when shrinking gives it decimal places instead.
            let whole = float.clamp(-EXACT, EXACT) as i128;
            self.draw(site, whole, whole, Role::Value);
            return float;
        }
        let low = low.clamp(f64::MIN, f64::MAX);
        let high = high.clamp(f64::MIN, f64::MAX);
        if places <= MOST_PLACES && high - low >= 1e-3 && low <= EXACT && high >= -EXACT {
            let top = if high > 0.0 { high.ceil() - 1.0 } else { high.floor() };
            let (least, most) = (low.floor().max(-EXACT), top.min(EXACT));
            let whole = self.draw(site, least as i128, most as i128, Role::Value) as f64;
            // The fraction keeps its meaning when places go, and is rounded up, since shrinking
            // tends to end just above some threshold.
            let units = |end: f64| ((end - whole).clamp(0.0, 1.0) * 1e9) as i128;
            let fraction = self.draw(mix(site, 1), units(low), units(high), Role::Value) as u64;
            let scale = 10_u64.pow(places as u32) as f64;
            let dropped = 10_u64.pow(9 - places as u32);
            return ((whole * scale + fraction.div_ceil(dropped) as f64) / scale).clamp(low, high);
        }
        // It takes one draw less than a decimal, and is no simpler.
        self.ballast += 1;
        // Floats of one sign are ordered as their bits are.
        let ordinal = |float: f64| i128::from(float.abs().to_bits()) * float.signum() as i128;
        let ordinal = self.draw(site, ordinal(low), ordinal(high), Role::Value);
        f64::from_bits(ordinal.unsigned_abs() as u64).copysign(ordinal as f64)
    }

    /// `false` is simpler.
    #[track_caller]
    #[inline]
    pub fn boolean(&mut self) -> bool {
        self.int(0..=1) == 1
    }

    /// One of the options. Earlier ones are simpler.
    ///
    /// # Panics
    ///
    /// If there is none.
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        assert!(!options.is_empty(), "there is nothing to pick from");
        options[self.int(0..=options.len() - 1)].clone()
    }

    /// One of the options, each as often as its weight says. Earlier ones are simpler.
    ///
    /// # Panics
    ///
    /// If no weight is above 0.
    #[track_caller]
    pub fn weighted<T: Clone>(&mut self, options: &[(u32, T)]) -> T {
        let total: u64 = options.iter().map(|(weight, _)| u64::from(*weight)).sum();
        assert!(total > 0, "there is nothing to pick from");
        let (drawn, mut passed) = (self.int(0..total), 0);
        let chosen = options.iter().find(|(weight, _)| {
            passed += u64::from(*weight);
            drawn < passed
        });
        chosen.expect("the draw is below the total").1.clone()
    }

    /// A list whose length is in the range.
    #[track_caller]
    #[inline]
    pub fn vec<T>(&mut self, length: impl Length, element: impl FnMut(&mut Self) -> T) -> Vec<T> {
        self.list(site(), length.ends(), element)
    }

    /// A string of characters from the alphabet. Earlier ones are simpler.
    #[track_caller]
    pub fn string(&mut self, length: impl Length, alphabet: &str) -> String {
        let (site, letters) = (site(), Vec::from_iter(alphabet.chars()));
        let last = letters.len().checked_sub(1).expect("the alphabet is empty") as i128;
        let letter = |draws: &mut Self| letters[draws.draw(site, 0, last, Role::Value) as usize];
        String::from_iter(self.list(site, length.ends(), letter))
    }

    /// A string of any characters, with this many of them. Those of every width, line ends of every
    /// kind and the like are common.
    #[track_caller]
    pub fn text(&mut self, length: impl Length) -> String {
        let (site, pieces) = (site(), TEXT_PIECES.len() as i128);
        let piece = |draws: &mut Self| match draws.draw(site, 0, pieces + 5, Role::Value) {
            index if index < pieces => TEXT_PIECES[index as usize].to_owned(),
            other => {
                let last = if other < pieces + 4 { '~' } else { char::MAX };
                let code = draws.draw(mix(site, 0), 0x20, u32::from(last).into(), Role::Value);
                char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER).to_string()
            }
        };
        let pieces = self.list(site, length.ends(), piece);
        pieces.concat().chars().take(pieces.len()).collect()
    }

    /// Rows that all have the same length.
    #[track_caller]
    pub fn grid<T>(
        &mut self,
        rows: impl Length,
        columns: impl Length,
        mut cell: impl FnMut(&mut Self) -> T,
    ) -> Vec<Vec<T>> {
        let (site, rows, columns) = (site(), rows.ends(), columns.ends());
        let rows = self.count(site, rows.0, rows.1);
        let columns = self.count(mix(site, 0), columns.0, columns.1);
        (0..rows).map(|_| (0..columns).map(|_| cell(self)).collect()).collect()
    }

    /// The numbers below `length`, in any order. Ascending is simplest.
    #[track_caller]
    pub fn permutation(&mut self, length: usize) -> Vec<usize> {
        let mut numbers = Vec::from_iter(0..length);
        for place in 0..length {
            numbers.swap(place, place + self.int(0..=length - 1 - place));
        }
        numbers
    }

    /// A tree, with at most `depth` branches above any leaf. `branch` gets a function that draws a
    /// subtree.
    ///
    /// ```
    /// use gridcheck::Draws;
    ///
    /// fn expression(d: &mut Draws) -> String {
    ///     d.recursive(8, &|d| d.int(0..=9).to_string(), &|d, subtree| {
    ///         format!("({} {} {})", subtree(d), d.pick(&['+', '*']), subtree(d))
    ///     })
    /// }
    /// ```
    #[track_caller]
    pub fn recursive<T>(
        &mut self,
        depth: usize,
        leaf: &dyn Fn(&mut Self) -> T,
        branch: Branch<T>,
    ) -> T {
        self.subtree(site(), depth, leaf, branch)
    }

    /// Draws until a value is accepted, and rejects the case if none soon is.
    pub fn filter<T>(
        &mut self,
        mut value: impl FnMut(&mut Self) -> T,
        accept: impl FnMut(&T) -> bool,
    ) -> T {
        let accepted = (0..FILTER_TRIES).map(|_| value(self)).find(accept);
        accepted.unwrap_or_else(|| self.reject())
    }

    /// Gives up this case. A run that rejects nearly every case is an error.
    pub fn reject(&mut self) -> ! {
        Abandoned::Rejected.unwind()
    }

    /// A value by its [`Arbitrary`], from bytes that are drawn. An error rejects the case.
    #[track_caller]
    pub fn arbitrary<T: for<'a> Arbitrary<'a>>(&mut self) -> T {
        self.arbitrary_if(|_| true)
    }

    /// Many bytes can make a recursive type so deep that it overflows the stack. So they are first
    /// tried on a huge one, where `is_shallow` can look at the value.
    #[track_caller]
    pub(crate) fn arbitrary_if<T: for<'a> Arbitrary<'a>>(
        &mut self,
        is_shallow: fn(&T) -> bool,
    ) -> T {
        let bytes = self.bytes(site());
        let make = || T::arbitrary_take_rest(Unstructured::new(&bytes));
        let is_safe = bytes.len() < SHALLOW_BYTES
            || std::thread::scope(|scope| {
                let deep = std::thread::Builder::new().stack_size(DEEP_STACK_BYTES);
                let trial =
                    deep.spawn_scoped(scope, || make().is_ok_and(|value| is_shallow(&value)));
                trial.is_ok_and(|trial| trial.join().unwrap_or(true))
            });
        is_safe.then(make).and_then(Result::ok).unwrap_or_else(|| self.reject())
    }

    fn subtree<T>(
        &mut self,
        site: Site,
        depth: usize,
        leaf: &dyn Fn(&mut Self) -> T,
        branch: Branch<T>,
    ) -> T {
        match self.count(site, 0, depth.min(1)) {
            0 => leaf(self),
            _ => branch(self, &|draws| draws.subtree(site, depth - 1, leaf, branch)),
        }
    }

    fn word(&mut self, most: u64) -> u64 {
        let styled = mix(most, self.used().min(STYLED_WORDS) as u64);
        self.draw_styled(most, styled, Range { low: 0, high: most.into() }, Role::Word) as u64
    }
}

#[track_caller]
fn float_ends(range: &impl RangeBounds<f64>) -> (f64, f64) {
    let start = range.start_bound().cloned();
    let end = range.end_bound().cloned();
    let inside = |bound: Bound<f64>, next: fn(f64) -> f64, open: f64| match bound {
        Bound::Included(value) => value,
        Bound::Excluded(value) => next(value),
        Bound::Unbounded => open,
    };
    let low = inside(start, f64::next_up, f64::NEG_INFINITY);
    let high = inside(end, f64::next_down, f64::INFINITY);
    if low <= high { (low, high) } else { empty(start, end) }
}

/// Makes a branch of a tree, given a way to draw its subtrees.
type Branch<'a, T> = &'a dyn Fn(&mut Draws, &dyn Fn(&mut Draws) -> T) -> T;

/// `rand` makes low values of low words, so what it draws shrinks too.
impl rand::TryRng for Draws {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.word(u32::MAX.into()) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.word(u64::MAX))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.fill_with(|| self.int(0..=u8::MAX));
        Ok(())
    }
}
