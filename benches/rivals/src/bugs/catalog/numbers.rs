//! Integers, fractions, big numbers and decimals.

use num_traits::CheckedDiv;
use old_bigint::BigInt;
use old_decimal::Decimal;
use old_integer::Integer;
use old_rational::Ratio;

use super::{Bug, test};
use crate::bugs::inputs::{Between, I32, I64, U64};

const DENOMINATOR: Between = Between(1, i32::MAX as usize);
const SCALE: Between = Between(0, 28);

pub fn all() -> Vec<Bug> {
    vec![
        Bug {
            name: "is_multiple_of",
            release: "num-integer 0.1.44",
            fixed_in: "0.1.45",
            description: "asking whether a number is a multiple of zero panics",
            test: test((U64, U64), (5, 0), |(a, b)| {
                Integer::is_multiple_of(&a, &b) == a.is_multiple_of(b)
            }),
        },
        Bug {
            name: "next_multiple_of",
            release: "num-integer 0.1.44",
            fixed_in: "0.1.45",
            description: "rounding the least integer to a multiple of -1 panics",
            test: test((I64, I64), (i64::MIN, -1), |(a, b)| {
                if b == 0 {
                    return true;
                }
                let wide = Integer::next_multiple_of(&i128::from(a), &i128::from(b));
                i64::try_from(wide).ok().is_none_or(|fit| Integer::next_multiple_of(&a, &b) == fit)
            }),
        },
        Bug {
            name: "checked_div",
            release: "num-rational 0.2.3",
            fixed_in: "0.2.4",
            description: "checked division fails on 0 / 0 and on the least numerator",
            test: test((I32, DENOMINATOR, I32, DENOMINATOR), (0, 1, 0, 1), quotient_is_exact),
        },
        Bug {
            name: "signed bytes",
            release: "num-bigint 0.2.1",
            fixed_in: "0.2.2",
            description: "a positive number whose bytes are 0x80 and zeros comes back negative",
            test: test(I64, 128, |number| {
                let big = BigInt::from(number);
                BigInt::from_signed_bytes_be(&big.to_signed_bytes_be()) == big
            }),
        },
        Bug {
            name: "+= isize",
            release: "num-bigint 0.2.1",
            fixed_in: "0.2.6",
            description: "an assigning operator takes a negative isize as unsigned",
            test: test((I64, I64), (0, -1), |(a, b)| {
                let mut sum = BigInt::from(a);
                sum += b as isize;
                sum == BigInt::from(a) + BigInt::from(b as isize)
            }),
        },
        Bug {
            name: "is_integer",
            release: "rust_decimal 1.30.0",
            fixed_in: "1.32.0",
            description: "with ten places or more, a fraction can pass for an integer",
            test: test((I64, SCALE), (4_000_000_000, 10), |(digits, scale)| {
                let is_whole = i128::from(digits) % 10_i128.pow(scale as u32) == 0;
                Decimal::new(digits, scale as u32).is_integer() == is_whole
            }),
        },
        Bug {
            name: "trunc_with_scale",
            release: "rust_decimal 1.30.0",
            fixed_in: "1.31.0",
            description: "with ten places or more, too many can be cut off",
            test: test((I64, SCALE, SCALE), (1_234_567_891, 10, 5), |(digits, scale, places)| {
                let (scale, places) = (scale as u32, places.min(scale) as u32);
                let kept = i128::from(digits) / 10_i128.pow(scale - places);
                let cut = Decimal::new(digits, scale).trunc_with_scale(places);
                cut == Decimal::from_i128_with_scale(kept, places)
            }),
        },
    ]
}

/// Checked division may decline, but a quotient that it gives is that of wider integers.
fn quotient_is_exact((a, b, c, d): (i32, usize, i32, usize)) -> bool {
    let quotient = Ratio::new(a, b as i32).checked_div(&Ratio::new(c, d as i32));
    quotient.is_none_or(|quotient| {
        let (above, below) = (i128::from(a) * d as i128, b as i128 * i128::from(c));
        below != 0 && i128::from(*quotient.numer()) * below == i128::from(*quotient.denom()) * above
    })
}
