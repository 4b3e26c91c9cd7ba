//! Rust's integer types and ranges, as the ends of a draw.

use std::ops::{
    Bound, Range, RangeBounds, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive,
};

/// A length with no upper end goes up to this much above its lower one.
const OPEN_LENGTHS: usize = 1_000;

/// A primitive integer type. Other crates cannot implement it.
pub trait Integer: sealed::Integer {}

/// A length: any range of `usize`, or a plain number. A range with no upper end goes up to 1,000
/// above its lower one. Other crates cannot implement it.
pub trait Length: sealed::Length {}

pub(super) mod sealed {
    pub trait Integer: Copy + PartialOrd + std::fmt::Debug {
        const MIN: Self;
        const MAX: Self;
        fn after(self) -> Option<Self>;
        fn before(self) -> Option<Self>;
        /// `Err` holds how far the value is above `i128::MAX + 1`.
        fn widen(self) -> Result<i128, i128>;
        fn narrow(wide: i128) -> Self;
    }

    pub trait Length {
        /// The least and the most.
        fn ends(self) -> (usize, usize);
    }
}

/// The least and the most of a length.
#[track_caller]
pub(crate) fn ends_of(length: impl Length) -> (usize, usize) {
    length.ends()
}

/// The least and the most value of a range.
#[track_caller]
#[inline]
pub(super) fn ends<T: sealed::Integer>(range: &impl RangeBounds<T>) -> (T, T) {
    let start = range.start_bound().cloned();
    let end = range.end_bound().cloned();
    let inside = |bound: Bound<T>, next: fn(T) -> Option<T>, open: T| match bound {
        Bound::Included(value) => Some(value),
        Bound::Excluded(value) => next(value),
        Bound::Unbounded => Some(open),
    };
    match inside(start, T::after, T::MIN).zip(inside(end, T::before, T::MAX)) {
        Some((least, most)) if least <= most => (least, most),
        _ => empty(start, end),
    }
}

#[track_caller]
#[cold]
pub(super) fn empty<T: std::fmt::Debug>(start: Bound<T>, end: Bound<T>) -> ! {
    let shown = |bound: &Bound<T>| match bound {
        Bound::Included(value) | Bound::Excluded(value) => format!("{value:?}"),
        Bound::Unbounded => String::new(),
    };
    let dots = if matches!(end, Bound::Included(_)) { "..=" } else { ".." };
    panic!("the range {}{dots}{} is empty", shown(&start), shown(&end))
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Integer for $type {}

        impl sealed::Integer for $type {
            const MIN: Self = Self::MIN;
            const MAX: Self = Self::MAX;

            #[inline]
            fn after(self) -> Option<Self> {
                self.checked_add(1)
            }

            #[inline]
            fn before(self) -> Option<Self> {
                self.checked_sub(1)
            }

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

macro_rules! lengths {
    ($($type:ty),*) => {$(
        impl Length for $type {}

        impl sealed::Length for $type {
            #[track_caller]
            #[inline]
            fn ends(self) -> (usize, usize) {
                let (least, most) = ends::<usize>(&self);
                let is_open = RangeBounds::<usize>::end_bound(&self) == Bound::Unbounded;
                (least, if is_open { least.saturating_add(OPEN_LENGTHS) } else { most })
            }
        }
    )*};
}

lengths!(
    Range<usize>,
    RangeInclusive<usize>,
    RangeFrom<usize>,
    RangeTo<usize>,
    RangeToInclusive<usize>,
    RangeFull
);

impl Length for usize {}

impl sealed::Length for usize {
    #[inline]
    fn ends(self) -> (usize, usize) {
        (self, self)
    }
}
