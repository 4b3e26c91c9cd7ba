//! What a generator can ask for. All of it is built from integer draws.

use std::convert::Infallible;
use std::ops::RangeBounds;
use std::panic::Location;

use arbitrary::{Arbitrary, Unstructured};

use super::random::mix;
use super::ranges::ends;
use super::source::Abandoned;
use super::steering::Range;
use super::{Draws, Integer, Length, Role, Site};

/// [`Draws::filter`] rejects the whole case after this many values in a row.
const FILTER_TRIES: usize = 16;
/// Fewer bytes than this cannot make a recursive type deep enough to overflow a stack.
const SHALLOW_BYTES: usize = 512;
/// Enough for the deepest value that the most bytes can make, in a debug build.
const DEEP_STACK_BYTES: usize = 1 << 29;
/// `rand` asks for everything from one site. Sizes tend to come first, so these get own styles.
const STYLED_WORDS: usize = 3;

/// The caller's line and column. Its file is left out, since hashing it would cost every draw.
#[track_caller]
#[inline]
pub(super) fn site() -> Site {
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

    /// `false` is simpler.
    #[track_caller]
    #[inline]
    pub fn boolean(&mut self) -> bool {
        self.int(0..=1) == 1
    }

    /// `None` is simpler.
    #[track_caller]
    pub fn option<T>(&mut self, value: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.boolean().then(|| value(self))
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
