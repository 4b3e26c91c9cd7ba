//! Passes that make values simpler.

use std::collections::{HashMap, HashSet};

use super::{Edit, SHORT, Shrinker, halvings, sites, with_values};
use crate::draws::Draw;
use crate::engine::Halt;

/// A draw is paired with this many after it that are not simplest,
const PARTNERS: usize = 12;
/// and with this many that follow it directly.
const NEIGHBOURS: usize = 3;
/// This many of the simplest values are tried in the place of each draw,
const SMALL_VALUES: usize = 8;
/// or this many,
const SMALL_FOR_LARGE: usize = 64;
/// if it is so large that bisection has probably jumped over some that fail.
const LARGE_VALUE: u128 = 1 << 12;

impl Shrinker<'_> {
    /// Makes all of a site's draws simplest, then halves of them, and so on down to pairs.
    pub(super) fn simplify_runs(&mut self) -> Result<(), Halt> {
        for (site, _) in sites(&self.tape()) {
            let complex = |tape: &[Draw]| -> Vec<usize> {
                (0..tape.len())
                    .filter(|&at| tape[at].site == site && !tape[at].is_simplest())
                    .collect()
            };
            for run in halvings(complex(&self.tape()).len()).filter(|&run| run > 1) {
                self.exhaust(|tape| {
                    let complex = complex(&tape);
                    (0..complex.len()).step_by(run).map(move |start| {
                        let run = complex[start..].iter().take(run);
                        Edit::by_site(with_values(&tape, run.map(|&at| (at, tape[at].simplest()))))
                    })
                })?;
            }
        }
        Ok(())
    }

    /// Lowers each draw alone, as far as it will go.
    pub(super) fn lower_each(&mut self) -> Result<(), Halt> {
        self.for_each_complex(|shrinker, tape, index| {
            let draw = tape[index];
            let with = |value: i128| with_values(tape, [(index, value)]);
            // Another kind of element may take the same draws at other sites.
            let first =
                [Edit::by_site(with(draw.simplest())), Edit::in_order(with(draw.simplest()))];
            let next = simplest_values(draw).skip(1).take(2).map(with).map(Edit::by_site);
            if shrinker.any(first.into_iter().chain(next))? {
                return Ok(());
            }
            let positive = draw.value.checked_neg().filter(|value| (1..=draw.high).contains(value));
            let is_turned = shrinker.any(positive.map(|value| Edit::by_site(with(value))))?;
            let draw = Draw { value: positive.filter(|_| is_turned).unwrap_or(draw.value), ..draw };
            let now = draw.distance();
            let at = |distance: u128| Edit::by_site(with(draw.lowered(now - distance)));
            // One less may pass by chance, as where values must differ or be even.
            let lower = [now / 2, now - 1, now.saturating_sub(2)];
            match shrinker.first(lower.map(at))? {
                Some(position) if lower[position] > 0 => shrinker.bisect(0, lower[position], at),
                _ => Ok(()),
            }
        })
    }

    /// Lowers all values from some magnitude up together, which keeps their ties and differences.
    pub(super) fn lower_large_values(&mut self) -> Result<(), Halt> {
        let mut magnitude = u128::MAX;
        for _ in 0..SHORT {
            let tape = self.tape();
            let complex = || (0..tape.len()).filter(|&at| !tape[at].is_simplest());
            let magnitudes = complex().map(|at| tape[at].value.unsigned_abs());
            let Some(next) = magnitudes.filter(|&it| it < magnitude).max() else { break };
            magnitude = next;
            let is_large = |&at: &usize| {
                tape[at].value.unsigned_abs() >= magnitude && !self.bench.is_count(tape[at].site)
            };
            // A draw may be at its simplest only because an earlier one bounds it, as in `l <= r`.
            let is_movable = |&at: &usize| tape[at].low < tape[at].high;
            let later = (0..tape.len()).filter(is_large).skip_while(|&at| tape[at].is_simplest());
            let group = Vec::from_iter(later.filter(is_movable));
            if group.len() > 1 {
                self.lower_together(&tape, &group)?;
            }
        }
        Ok(())
    }

    /// Divides all values by one number, which keeps their ratios: by a common divisor, or by 2 or 10.
    pub(super) fn scale_down(&mut self) -> Result<(), Halt> {
        let tape = self.tape();
        let is_value = |&at: &usize| !tape[at].is_simplest() && !self.bench.is_count(tape[at].site);
        let values = Vec::from_iter((0..tape.len()).filter(is_value));
        let common = values.iter().map(|&at| tape[at].value.saturating_abs()).fold(0, divisor_of);
        let divided = |by: i128| {
            Edit::by_site(with_values(&tape, values.iter().map(|&at| (at, tape[at].value / by))))
        };
        let is_worth_it = values.len() > 1 && values.iter().any(|&at| tape[at].distance() > 9);
        self.first([common, 10, 2].into_iter().filter(|&by| is_worth_it && by > 1).map(divided))
            .map(drop)
    }

    /// Gives the different values of a range the simplest names: as they first appear, which keeps
    /// which are equal, or else from the least up, which keeps their order too.
    pub(super) fn rename_values(&mut self) -> Result<(), Halt> {
        for (site, _) in sites(&self.tape()) {
            let tape = self.tape();
            let is_value = |draw: &Draw| !self.bench.is_count(draw.site);
            let Some(&first) = tape.iter().find(|draw| draw.site == site && is_value(draw)) else {
                continue;
            };
            let is_kin =
                |draw: &Draw| (draw.low, draw.high) == (first.low, first.high) && is_value(draw);
            let kin = Vec::from_iter((0..tape.len()).filter(|&at| is_kin(&tape[at])));
            let mut seen = HashSet::new();
            let mut values = Vec::from_iter(kin.iter().map(|&at| tape[at].value));
            values.retain(|&value| seen.insert(value));
            if values.len() < 2 {
                continue;
            }
            let renamed = |values: &[i128], names: &mut dyn Iterator<Item = i128>| {
                let names: HashMap<i128, i128> = values.iter().copied().zip(names).collect();
                let name_of = |at: usize| Some((at, *names.get(&tape[at].value)?));
                Edit::by_site(with_values(&tape, kin.iter().copied().filter_map(name_of)))
            };
            let by_appearance = renamed(&values, &mut in_order_of_simplicity(first));
            values.sort_unstable();
            let by_rank = renamed(&values, &mut (first.simplest()..=first.high));
            self.any([by_appearance, by_rank])?;
        }
        Ok(())
    }

    /// Lowers a draw at the cost of a later one, which keeps a sum, or goes to the end of its range
    /// and so keeps a product large. Between two counts, that moves elements from list to list.
    pub(super) fn trade_pairs(&mut self) -> Result<(), Halt> {
        self.for_each_pair(|shrinker, tape, first, second| {
            let (giver, taker) = (tape[first], tape[second]);
            let trade = |given: u128, taken: i128| {
                Edit::by_site(with_values(tape, [(first, giver.lowered(given)), (second, taken)]))
            };
            let (end, sign) = if giver.value < 0 { (taker.low, -1) } else { (taker.high, 1) };
            let most = giver.distance().min(taker.value.abs_diff(end)).min(i128::MAX as u128);
            let keeping_sum =
                |left: u128| trade(most - left, taker.value + sign * (most - left) as i128);
            if most > 0 && shrinker.least(most, keeping_sum)? {
                return Ok(true);
            }
            let wrapped = wrapped_sum(giver, taker).map(|sum| trade(giver.distance(), sum));
            let end = if taker.value < 0 { taker.low } else { taker.high };
            let at_end = |left: u128| trade(giver.distance() - left, end);
            Ok(shrinker.any(wrapped)?
                || taker.value != end && shrinker.least(giver.distance(), at_end)?)
        })
    }

    /// Tries the simplest values one by one, for failures that come and go as a value rises.
    pub(super) fn try_small_values(&mut self) -> Result<(), Halt> {
        if self.tape().len() > SHORT {
            return Ok(());
        }
        self.for_each_complex(|shrinker, tape, index| {
            let draw = tape[index];
            let count = if draw.distance() > LARGE_VALUE { SMALL_FOR_LARGE } else { SMALL_VALUES };
            let negative =
                draw.lowered(1).checked_neg().filter(|value| (draw.low..0).contains(value));
            let values = simplest_values(draw).take(count).chain(negative);
            let changed = values.map(|value| with_values(tape, [(index, value)]));
            shrinker.first(
                changed.flat_map(|draws| [Edit::by_site(draws.clone()), Edit::in_order(draws)]),
            )?;
            Ok(())
        })
    }

    fn lower_together(&mut self, tape: &[Draw], group: &[usize]) -> Result<(), Halt> {
        let magnitudes = group.iter().map(|&at| tape[at].value.unsigned_abs());
        let most = magnitudes.fold(tape[group[0]].distance(), u128::min);
        let with = |left: u128| {
            let lowered = group.iter().map(|&at| (at, unbounded(tape[at]).lowered(most - left)));
            Edit::by_site(with_values(tape, lowered))
        };
        if self.least(most, with)? || most <= LARGE_VALUE {
            return Ok(());
        }
        // One less may pass by chance, as where a float rounds.
        let lower = [most / 2, most / 2 + 1, most - 2];
        self.first(lower.map(with))?
            .map_or(Ok(()), |position| self.bisect(0, lower[position], with))
    }

    /// Visits each draw that is not simplest, on the tape as it then is.
    fn for_each_complex(
        &mut self,
        visit: impl Fn(&mut Self, &[Draw], usize) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let mut from = 0;
        while let tape = self.tape()
            && let Some(index) = (from..tape.len()).find(|&at| !tape[at].is_simplest())
        {
            visit(self, &tape, index)?;
            from = index + 1;
        }
        Ok(())
    }

    /// Visits each such draw with its partners, until a visit helps. They are the draws just after
    /// it, the next that are not simplest, and the next and the last of its site.
    fn for_each_pair(
        &mut self,
        visit: impl Fn(&mut Self, &[Draw], usize, usize) -> Result<bool, Halt>,
    ) -> Result<(), Halt> {
        self.for_each_complex(|shrinker, tape, first| {
            let later = || (first + 1..tape.len()).filter(|&at| tape[at].low < tape[at].high);
            let kin = || later().filter(|&at| tape[at].site == tape[first].site);
            let count = if tape.len() <= SHORT { PARTNERS } else { 1 };
            let complex = later().filter(|&at| !tape[at].is_simplest()).take(count);
            let mut partners = Vec::from_iter(later().take(count.min(NEIGHBOURS)).chain(complex));
            partners.extend(kin().next().into_iter().chain(kin().next_back()));
            partners.sort_unstable();
            partners.dedup();
            for second in partners {
                if visit(shrinker, tape, first, second)? {
                    break;
                }
            }
            Ok(())
        })
    }
}

fn unbounded(draw: Draw) -> Draw {
    Draw { low: i128::MIN, high: i128::MAX, ..draw }
}

/// The greatest that both have.
fn divisor_of(first: i128, second: i128) -> i128 {
    if second == 0 { first } else { divisor_of(second, first % second) }
}

/// All values of a draw's range, simplest first.
fn in_order_of_simplicity(draw: Draw) -> impl Iterator<Item = i128> {
    let simplest = Draw { value: draw.simplest(), ..draw };
    std::iter::successors(Some(simplest), Draw::raised).map(|draw| draw.value)
}

/// Those of them that are simpler than its own.
fn simplest_values(draw: Draw) -> impl Iterator<Item = i128> {
    in_order_of_simplicity(draw).take_while(move |&value| value != draw.value)
}

/// What the taker holds if it takes all of the giver, and wraps around as fixed-width sums do.
fn wrapped_sum(giver: Draw, taker: Draw) -> Option<i128> {
    let sum = taker.value.checked_add(giver.value - giver.simplest())?;
    let count = taker.high.checked_sub(taker.low)?.checked_add(1)?;
    let is_whole_type = count >= 256 && count.count_ones() == 1;
    is_whole_type.then_some(taker.low + sum.checked_sub(taker.low)?.rem_euclid(count))
}
