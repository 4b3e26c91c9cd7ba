//! What a generator can ask for. All of it is built from integer draws.

use std::convert::Infallible;
use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::panic::Location;

use arbitrary::{Arbitrary, Unstructured};

use super::fresh::Role;
use super::recipe::mix;
use super::source::Abandoned;
use super::{Draws, Site};

/// [`Draws::filter`] rejects the whole case after this many values in a row.
const FILTER_TRIES: usize = 16;
/// A float has at most this many decimal places, or else is any bit pattern in its range.
const MOST_PLACES: i128 = 9;
/// `rand` asks for everything from one site. Sizes tend to come first, so these get own styles.
const STYLED_WORDS: usize = 3;

/// A primitive integer type. Other crates cannot implement it.
pub trait Integer: sealed::Integer {}

mod sealed {
    pub trait Integer: Copy + PartialOrd + std::fmt::Debug {
        /// `Err` holds how far the value is above `i128::MAX + 1`.
        fn widen(self) -> Result<i128, i128>;
        fn narrow(wide: i128) -> Self;
    }
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Integer for $type {}

        impl sealed::Integer for $type {
            #[inline]
            fn widen(self) -> Result<i128, i128> {
                i128::try_from(self).map_err(|_| self as i128 ^ i128::MIN)
            }

            #[inline]
            fn narrow(wide: i128) -> Self {
                wide as Self
            }
        }
    )*};
}

integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

/// The caller's line and column. Its file is left out, since hashing it would cost every draw.
#[track_caller]
#[inline]
fn site() -> Site {
    let caller = Location::caller();
    u64::from(caller.line()) << 32 | u64::from(caller.column())
}

#[track_caller]
#[inline]
fn ends<T: Copy + PartialOrd + Debug>(range: &RangeInclusive<T>) -> (T, T) {
    assert!(range.start() <= range.end(), "the range {range:?} is empty");
    (*range.start(), *range.end())
}

impl Draws {
    /// An integer of any type. The ends may depend on earlier draws.
    ///
    /// # Panics
    ///
    /// If the range is empty, as do all methods that take one.
    #[track_caller]
    #[inline(always)]
    pub fn int<T: Integer>(&mut self, range: RangeInclusive<T>) -> T {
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

    /// A finite float. Whole numbers are simplest, then those with few decimal places.
    #[track_caller]
    pub fn float(&mut self, range: RangeInclusive<f64>) -> f64 {
        const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
        let (site, (low, high)) = (site(), ends(&range));
        let (low, high) = (low.clamp(f64::MIN, f64::MAX), high.clamp(f64::MIN, f64::MAX));
        let places = self.draw(mix(site, 0), 0, MOST_PLACES + 1, Role::Value);
        if places <= MOST_PLACES && high - low >= 1e-3 && low <= EXACT && high >= -EXACT {
            let top = if high > 0.0 { high.ceil() - 1.0 } else { high.floor() };
            let (least, most) = (low.floor().max(-EXACT), top.min(EXACT));
            let whole = self.draw(site, least as i128, most as i128, Role::Value) as f64;
            // The fraction keeps its meaning when places go, and is rounded up, since shrinking
            // tends to end just above some threshold.
            let units = |end: f64| ((end - whole).clamp(0.0, 1.0) * 1e9) as i128;
            let fraction = self.draw(mix(site, 1), units(low), units(high), Role::Value) as u64;
            let (scale, dropped) =
                (10_u64.pow(places as u32) as f64, 10_u64.pow(9 - places as u32));
            return ((whole * scale + fraction.div_ceil(dropped) as f64) / scale).clamp(low, high);
        }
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

    /// A list whose length is in the range.
    #[track_caller]
    #[inline]
    pub fn vec<T>(
        &mut self,
        length: RangeInclusive<usize>,
        mut element: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let length = self.count(site(), &length);
        (0..length).map(|_| element(self)).collect()
    }

    /// A string of characters from the alphabet. Earlier ones are simpler.
    #[track_caller]
    pub fn string(&mut self, length: RangeInclusive<usize>, alphabet: &str) -> String {
        let (site, letters) = (site(), Vec::from_iter(alphabet.chars()));
        let last = letters.len().checked_sub(1).expect("the alphabet is empty") as i128;
        let length = self.count(mix(site, 0), &length);
        (0..length).map(|_| letters[self.draw(site, 0, last, Role::Value) as usize]).collect()
    }

    /// Rows that all have the same length.
    #[track_caller]
    pub fn grid<T>(
        &mut self,
        rows: RangeInclusive<usize>,
        columns: RangeInclusive<usize>,
        mut cell: impl FnMut(&mut Self) -> T,
    ) -> Vec<Vec<T>> {
        let (rows, columns) = (self.count(site(), &rows), self.count(mix(site(), 0), &columns));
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
        let bytes = self.bytes(site());
        T::arbitrary_take_rest(Unstructured::new(&bytes)).unwrap_or_else(|_| self.reject())
    }

    #[track_caller]
    #[inline]
    fn count(&mut self, site: Site, range: &RangeInclusive<usize>) -> usize {
        let (low, high) = ends(range);
        self.draw(site, low as i128, high as i128, Role::Count) as usize
    }

    fn subtree<T>(
        &mut self,
        site: Site,
        depth: usize,
        leaf: &dyn Fn(&mut Self) -> T,
        branch: Branch<T>,
    ) -> T {
        match self.count(site, &(0..=depth.min(1))) {
            0 => leaf(self),
            _ => branch(self, &|draws| draws.subtree(site, depth - 1, leaf, branch)),
        }
    }

    fn word(&mut self, most: u64) -> u64 {
        let styled = mix(most, self.used().min(STYLED_WORDS) as u64);
        self.draw_styled(most, styled, 0, most.into(), Role::Word) as u64
    }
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
