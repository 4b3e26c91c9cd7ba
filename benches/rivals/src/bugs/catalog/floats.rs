//! Floating-point conversions and functions.

use old_half_1::f16;
use old_half_2::bf16;

use super::{Bug, LONG, test};
use crate::bugs::inputs::{F32, F64, List};

pub fn all() -> Vec<Bug> {
    vec![
        Bug {
            name: "from_f32",
            release: "half 1.3.1",
            fixed_in: "1.4.0",
            description: "a tie rounds away from zero, not to the even neighbour",
            test: test(F32, 2049.0, |x| f16::from_f32(x).to_f64() == nearest_half(x.into())),
        },
        Bug {
            name: "sum",
            release: "half 2.2.1",
            fixed_in: "2.3.0",
            description: "the sum of borrowed bf16 values is their product",
            test: test(List(LONG, F32), vec![2.0, 3.0], |list| {
                let list = Vec::from_iter(list.into_iter().map(bf16::from_f32));
                let expected = bf16::from_f32(list.iter().map(|x| x.to_f32()).sum());
                is_same(list.iter().sum::<bf16>().into(), expected.into())
            }),
        },
        Bug {
            name: "fma",
            release: "libm 0.2.1",
            fixed_in: "0.2.2",
            description: "a borrow is added where it should be subtracted",
            test: test((F64, F64, F64), (-0.992, -0.992, -0.992), |(x, y, z)| {
                is_same(old_libm_2::fma(x, y, z), x.mul_add(y, z))
            }),
        },
        Bug {
            name: "sincosf",
            release: "libm 0.1.4",
            fixed_in: "0.2.1",
            description: "the two are negated near a half turn, and swapped near a whole one",
            test: test(F32, 6.0, |x| {
                let (sine, cosine) = old_libm_1::sincosf(x);
                x.is_infinite() || (sine - x.sin()).abs() < 1e-5 && (cosine - x.cos()).abs() < 1e-5
            }),
        },
    ]
}

fn is_same(a: f64, b: f64) -> bool {
    a == b || a.is_nan() && b.is_nan()
}

/// Rounds to eleven significant bits, within the exponents that `f16` has.
fn nearest_half(x: f64) -> f64 {
    let exponent = (-14..=15).rfind(|&exponent| 2_f64.powi(exponent) <= x.abs()).unwrap_or(-14);
    let step = 2_f64.powi(exponent - 10);
    let rounded = (x / step).round_ties_even() * step;
    if rounded.abs() > 65_504.0 { f64::INFINITY.copysign(x) } else { rounded }
}
