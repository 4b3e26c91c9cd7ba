//! The values of a range at which code tends to go wrong: its limits, zero, the powers of two and
//! of ten of either sign, and the neighbours of them all.

use super::Range;

/// All boundaries come first, then what is just below each, then what is just above.
const NUDGES: [i128; 3] = [0, -1, 1];

pub(super) struct Boundary {
    pub value: i128,
    /// Whether it is the boundary itself, and no earlier turn has had it.
    pub is_first_exact: bool,
}

/// The powers of one base and one sign that lie in a range.
#[derive(Clone, Copy)]
struct Powers {
    base: u128,
    sign: i128,
    first_exponent: u32,
    count: u64,
}

impl Powers {
    fn within(Range { low, high }: Range, base: u128, sign: i128) -> Self {
        let (near, far) = if sign > 0 { (low, high) } else { (high, low) };
        let magnitude = |end: i128| if end.signum() == sign { end.unsigned_abs() } else { 0 };
        let exponent = |magnitude: u128| match base {
            2 => magnitude.checked_ilog2(),
            _ => magnitude.checked_ilog10(),
        };
        // 1 and −1 are the neighbours of 0.
        let first_exponent =
            exponent(magnitude(near).saturating_sub(1)).map_or(1, |below| below + 1);
        let end = exponent(magnitude(far).min(i128::MAX as u128)).map_or(0, |last| last + 1);
        Self { base, sign, first_exponent, count: end.saturating_sub(first_exponent).into() }
    }
}

/// Turn after turn meets each boundary of the range, and then begins again.
pub(super) fn nth(range: Range, turn: u64) -> Boundary {
    let ends = [range.high, range.low, range.simplest()];
    let powers =
        [(2, 1), (10, 1), (2, -1), (10, -1)].map(|(base, sign)| Powers::within(range, base, sign));
    let count = ends.len() as u64 + powers.iter().map(|powers| powers.count).sum::<u64>();
    let (lap, mut index) = (turn / count, turn % count);
    let mut exact = None;
    for Powers { base, sign, first_exponent, count } in powers {
        if index < count {
            exact = Some(sign * base.pow(first_exponent + index as u32) as i128);
            break;
        }
        index -= count;
    }
    let exact = exact.unwrap_or_else(|| ends[index as usize]);
    let nudge = NUDGES[(lap % NUDGES.len() as u64) as usize];
    Boundary { value: range.clamp(exact.saturating_add(nudge)), is_first_exact: lap == 0 }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_boundary_and_neighbour_comes_up_and_nothing_else() {
        let met = |low, high| {
            Vec::from_iter(BTreeSet::from_iter(
                (0..99).map(|turn| nth(Range { low, high }, turn).value),
            ))
        };
        assert_eq!(met(8, 40), [8, 9, 10, 11, 15, 16, 17, 31, 32, 33, 39, 40]);
        assert_eq!(met(-13, -6), [-13, -12, -11, -10, -9, -8, -7, -6]);
        assert_eq!(met(-3, 6), [-3, -2, -1, 0, 1, 2, 3, 4, 5, 6]);
        assert_eq!(met(7, 7), [7]);
    }
}
