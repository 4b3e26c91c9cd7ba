//! Cases that differ a little from a known one. Most small changes keep what made it legal or
//! interesting, even where few random cases have that.

use super::random::{Words, below};
use super::steering::{Counts, Recipe};
use super::tape::sites;
use super::{Case, Draw, Generator, Role, Script, TapeSpace};
use crate::engine::Proposal;

/// Beyond nearly any range, so that a replay takes the end of it, and yet no sum of it overflows.
const FAR: i128 = 1 << 100;

/// A larger reach is not doubled.
const MOST_DOUBLED: u64 = 80;

/// The draws of one site.
type Column = Vec<Draw>;

impl<G: Generator> TapeSpace<G> {
    /// A new case in the styles of this one, and up to twice as large.
    pub fn alike(&self, recipe: &Recipe, seed: u64) -> Proposal<Case<G::Input>> {
        let counts = match recipe.counts {
            Counts::Within(reach @ ..MOST_DOUBLED) => Counts::Within(reach << (seed % 2)),
            same => same,
        };
        let Recipe { style_seed, value_reach, .. } = *recipe;
        let like = self.habits()?.recipe(seed, counts, recipe.values.clone());
        self.fresh(Recipe { style_seed, value_reach, ..like }, false)
    }

    /// The case of these draws, changed in one or two ways.
    pub fn changed(&self, tape: &[Draw], seed: u64) -> Proposal<Case<G::Input>> {
        self.play_changed(columns_of(tape), &mut Words(seed), 1)
    }

    /// The same after its lists have been made equal, which random ones never are.
    pub fn twinned(&self, tape: &[Draw], seed: u64) -> Proposal<Case<G::Input>> {
        let mut columns = columns_of(tape);
        make_twins(&mut columns);
        self.play_changed(columns, &mut Words(seed), 0)
    }

    fn play_changed(
        &self,
        mut columns: Vec<Column>,
        words: &mut Words,
        least_changes: usize,
    ) -> Proposal<Case<G::Input>> {
        let changes =
            if columns.is_empty() { 0 } else { least_changes + words.below(3 - least_changes) };
        (0..changes).for_each(|_| change(&mut columns, words));
        self.play(Script::BySite(columns.concat().into()))
    }
}

fn columns_of(tape: &[Draw]) -> Vec<Column> {
    let bounded = |at: usize| Draw { value: tape[at].value.clamp(-FAR, FAR), ..tape[at] };
    sites(tape).into_iter().map(|(_, places)| places.into_iter().map(bounded).collect()).collect()
}

#[derive(Clone, Copy)]
enum Change {
    /// One value, by a little.
    Nudge,
    /// One value becomes another of its column.
    Repeat,
    /// One value becomes one of any column, the sum of two, a multiple, or its own place.
    Relate,
    /// One value goes to 0, or near it.
    Small,
    /// Or to an end of its range.
    ToAnEnd,
    Swap,
    /// The values between two places.
    Reverse,
    /// One value gives to another, which keeps their sum.
    Transfer,
    /// All values of the column, or those from some place on.
    Shift,
    /// All values of the case.
    Scale,
    SwapRows,
    JoinDigits,
}

/// Each stands here as often as it is wanted.
const CHANGES: [Change; 20] = {
    use Change::*;
    [
        Nudge, Nudge, Nudge, Repeat, Relate, Relate, Small, Small, ToAnEnd, Swap, Swap, Reverse,
        Transfer, Shift, Shift, Scale, SwapRows, SwapRows, JoinDigits, JoinDigits,
    ]
};

fn change(columns: &mut [Column], words: &mut Words) {
    let chosen = words.below(columns.len());
    let (digit, power) = (1 + words.below(9) as i128, 1 << words.below(32));
    let amount = words.pick(&[-1, 1]) * words.pick(&[1, 1, 1, digit, digit, power]);
    if is_count(&columns[chosen]) {
        return add_or_remove_row(columns, chosen, amount, words);
    }
    let any = Vec::from_iter(columns.iter().map(|it| it[words.below(it.len())].value));
    let (first, second) = (words.pick(&any), words.pick(&any));
    let column = &mut columns[chosen];
    let [any_place, other] = [(); 2].map(|()| words.below(column.len()));
    // Code treats the first and the last value apart.
    let at = words.pick(&[0, column.len() - 1, any_place, any_place, any_place, any_place]);
    let other = words.pick(&[other, (at + 1) % column.len()]);
    let times = |value: i128, factor: i128| value.saturating_mul(factor).clamp(-FAR, FAR);
    match words.pick(&CHANGES) {
        Change::Nudge => column[at].value += amount,
        Change::Repeat => column[at].value = column[other].value,
        Change::Relate => {
            let multiple = times(first, words.pick(&[-1, 2, 10]));
            column[at].value = words.pick(&[first, first + second, multiple, at as i128 + 1]);
        }
        Change::Small => column[at].value = words.pick(&[-1, 0, 1, 1, 2]),
        Change::ToAnEnd => column[at].value = words.pick(&[-FAR, FAR]),
        Change::Swap => column.swap(at, other),
        Change::Reverse => column[at.min(other)..=at.max(other)].reverse(),
        Change::Transfer => {
            column[at].value += amount;
            column[other].value -= amount;
        }
        Change::Shift => {
            column[words.pick(&[0, at])..].iter_mut().for_each(|it| it.value += amount)
        }
        Change::Scale => {
            let factor = words.pick(&[2, 3, 10, 1_000]);
            let values = columns.iter_mut().filter(|it| !is_count(it)).flatten();
            values.for_each(|it| it.value = times(it.value, factor));
        }
        Change::SwapRows => swap_rows(columns, chosen, words),
        Change::JoinDigits => join_digits(columns, chosen, words),
    }
}

/// Each column becomes an earlier one that has its range, if there is one.
fn make_twins(columns: &mut [Column]) {
    let kind = |column: &Column| (is_count(column), column[0].low, column[0].high);
    for later in 1..columns.len() {
        if let Some(earlier) = columns[..later].iter().find(|it| kind(it) == kind(&columns[later]))
        {
            let site = columns[later][0].site;
            columns[later] = earlier.iter().map(|&draw| Draw { site, ..draw }).collect();
        }
    }
}

fn is_count(column: &Column) -> bool {
    Role::is_count(column[0].site)
}

/// A new row is like the one before it.
fn add_or_remove_row(columns: &mut [Column], count: usize, amount: i128, words: &mut Words) {
    let (share, is_longer) = (words.next(), !words.one_in(3));
    let at = words.below(columns[count].len());
    columns[count][at].value += if is_longer { 1 } else { -1 };
    for column in columns.iter_mut().filter(|it| !is_count(it) && it.len() > 1) {
        let place = below(share, column.len() as u64) as usize;
        if is_longer {
            let value = column[place].value + words.pick(&[0, 0, amount]);
            column.insert(place + 1, Draw { value, ..column[place] });
        } else {
            column.remove(place);
        }
    }
}

/// Writes two neighbours as one number, or parts their digits elsewhere.
fn join_digits(columns: &mut [Column], chosen: usize, words: &mut Words) {
    let (length, column) = (columns[chosen].len(), &mut columns[chosen]);
    let at = words.below(length - 1);
    let digits = String::from_iter(column[at..].iter().take(2).map(|it| it.value.to_string()));
    let (head, tail) = digits.split_at(words.below(digits.len()));
    // With an empty head, the tail has all digits.
    let [head, tail] = [head, tail].map(|it| it.parse().ok().filter(|it| (-FAR..FAR).contains(it)));
    match (head, tail, &mut column[at..]) {
        (Some(head), Some(tail), [first, second, ..]) => (first.value, second.value) = (head, tail),
        (None, Some(whole), [first, _, ..]) => {
            first.value = whole;
            column.remove(at + 1);
            let is_its_count = |it: &&mut Column| is_count(it) && it[0].value == length as i128;
            let mut counts = Vec::from_iter(columns.iter_mut().filter(is_its_count));
            let place = words.below(counts.len());
            counts.get_mut(place).into_iter().for_each(|it| it[0].value -= 1);
        }
        _ => {}
    }
}

/// In all columns of the chosen one's length. A row of a grid has as many draws as some count says,
/// or the grid is square.
fn swap_rows(columns: &mut [Column], chosen: usize, words: &mut Words) {
    let length = columns[chosen].len();
    let counts = columns.iter().filter(|it| is_count(it)).map(|it| it[0].value as usize);
    let widths =
        counts.chain([1, length.isqrt()]).filter(|&it| it > 0 && length.is_multiple_of(it));
    let width = words.pick(&Vec::from_iter(widths.filter(|&it| it < length.max(2))));
    let [first, second] = [(); 2].map(|()| width * words.below(length / width));
    for column in columns.iter_mut().filter(|it| it.len() == length) {
        (0..width).for_each(|at| column.swap(first + at, second + at));
    }
}
