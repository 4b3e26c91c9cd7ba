//! Floats, from a few integer draws.

use std::fmt::Debug;
use std::ops::{Bound, RangeBounds};

use super::random::{Words, mix};
use super::ranges::empty;
use super::steering::Range;
use super::values::site;
use super::{Draws, Role, Site};

/// A float's first draw is its number of decimal places, up to this many,
const MOST_PLACES: i128 = 9;
/// or says that it has any bits, or that it is a special one.
const ANY_BITS: i128 = MOST_PLACES + 1;
const SPECIAL: i128 = ANY_BITS + 1;
/// Every whole number up to this is an `f64`.
const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
/// Where a case may invent values, one float in this many has few bits.
const FEW_BITS_ONE_IN: usize = 2;
/// It has up to this many, which is past the precision of an `f32`, and this exponent at most.
const MOST_BITS: usize = 26;
const MOST_EXPONENT: usize = 24;
/// Left to itself, [`Draws::or_nan`] gives NaN once in this many times.
const NAN_ONE_IN: u8 = 8;

/// What tells `f32` from `f64`. Both are worked out as the second.
struct Kind {
    most: f64,
    special: [f64; 7],
    to_bits: fn(f64) -> u64,
    from_bits: fn(u64) -> f64,
}

macro_rules! kind {
    ($type:ident) => {
        Kind {
            most: $type::MAX as f64,
            special: [
                -0.0,
                f64::INFINITY,
                f64::NEG_INFINITY,
                $type::EPSILON as f64,
                $type::MIN_POSITIVE as f64,
                $type::MAX as f64,
                $type::MIN as f64,
            ],
            to_bits: |float| (float as $type).to_bits().into(),
            from_bits: |bits| $type::from_bits(bits as _).into(),
        }
    };
}

impl Draws {
    /// An `f64`. Whole numbers are simplest, then those with few decimal places. It can be −0.0 or
    /// infinite if the range has those, and is never NaN.
    #[track_caller]
    pub fn float(&mut self, range: impl RangeBounds<f64>) -> f64 {
        self.float_of(&kind!(f64), site(), ends(&range, f64::next_up, f64::next_down))
    }

    /// The same for an `f32`.
    #[track_caller]
    pub fn float32(&mut self, range: impl RangeBounds<f32>) -> f32 {
        self.float_of(&kind!(f32), site(), ends(&range, f32::next_up, f32::next_down)) as f32
    }

    /// That float, or now and then NaN: `d.or_nan(|d| d.float(..))`.
    #[track_caller]
    pub fn or_nan<T: From<f32>>(&mut self, float: impl FnOnce(&mut Self) -> T) -> T {
        // It is drawn in any case, or NaN would be the simpler for its fewer draws.
        let float = float(self);
        if self.int(1..=NAN_ONE_IN) == NAN_ONE_IN { f32::NAN.into() } else { float }
    }

    fn float_of(&mut self, kind: &Kind, site: Site, (low, high): (f64, f64)) -> f64 {
        let is_inside =
            |float: &f64| low.total_cmp(float).is_le() && float.total_cmp(&high).is_le();
        let invented = self.invention().and_then(with_few_bits).filter(|it| is_inside(&it.float));
        let kinds = Range { low: 0, high: SPECIAL };
        let places = self.draw_unless(invented.map(|_| ANY_BITS), mix(site, 0), kinds, Role::Value);
        if places == SPECIAL {
            let special =
                Vec::from_iter(kind.special.into_iter().filter(is_inside).chain([low, high]));
            let float = special
                [self.draw(mix(site, 2), 0, special.len() as i128 - 1, Role::Value) as usize];
            // With this on the tape, it keeps its size when shrinking gives it decimal places instead.
            let whole = float.clamp(-EXACT, EXACT) as i128;
            self.draw(site, whole, whole, Role::Value);
            return float;
        }
        let low = low.clamp(-kind.most, kind.most);
        let high = high.clamp(-kind.most, kind.most);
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
        // It takes one draw less than a decimal, and is less simple.
        self.ballast += 2;
        // Floats of one sign are ordered as their bits are.
        let ordinal = |float: f64| i128::from((kind.to_bits)(float.abs())) * float.signum() as i128;
        let ordinals = Range { low: ordinal(low), high: ordinal(high) };
        let ordinal = self.draw_unless(
            invented.map(|it| ordinal(it.float) + it.nudge),
            site,
            ordinals,
            Role::Value,
        );
        (kind.from_bits)(ordinal.unsigned_abs() as u64).copysign(ordinal as f64)
    }
}

#[derive(Clone, Copy)]
struct Invented {
    float: f64,
    /// How many floats further it is.
    nudge: i128,
}

/// A power of two or its neighbour, or else a float that is exact where decimals are not, and lies
/// halfway between two of a narrower type.
fn with_few_bits(words: &mut Words) -> Option<Invented> {
    words.one_in(FEW_BITS_ONE_IN).then(|| {
        let exponent = words.below(2 * MOST_EXPONENT + 1) as i32 - MOST_EXPONENT as i32;
        let sign = words.pick(&[1.0, 1.0, -1.0]);
        if words.one_in(2) {
            let power = 2_f64.powi(words.pick(&[-1, 0, exponent]));
            return Invented { float: sign * power, nudge: words.pick(&[-1, 0, 1]) };
        }
        let steps = 1 << words.below(MOST_BITS);
        let mantissa = 1.0 + (words.below(steps) | 1) as f64 / steps as f64;
        Invented { float: sign * mantissa * 2_f64.powi(exponent), nudge: 0 }
    })
}

/// The least and the most value of a range.
#[track_caller]
fn ends<T: Copy + Debug + Into<f64>>(
    range: &impl RangeBounds<T>,
    after: fn(T) -> T,
    before: fn(T) -> T,
) -> (f64, f64) {
    let start = range.start_bound().cloned();
    let end = range.end_bound().cloned();
    let inside = |bound: Bound<T>, next: fn(T) -> T, open: f64| match bound {
        Bound::Included(value) => value.into(),
        Bound::Excluded(value) => next(value).into(),
        Bound::Unbounded => open,
    };
    let low = inside(start, after, f64::NEG_INFINITY);
    let high = inside(end, before, f64::INFINITY);
    if low <= high { (low, high) } else { empty(start, end) }
}
