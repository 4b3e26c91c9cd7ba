//! Families of clock boards: some played backwards from twelve, some set hand by hand.

use super::{Case, sides};
use crate::puzzles::kit::grid::{Grid, Row};
use crate::puzzles::kit::{Choices, Domain, Family, Size};

pub(super) const FAMILIES: &[Family<Case>] = &[
    Family { name: "planted", build: |choices, Size(n, _)| solved_by(&any_grid(choices, n)) },
    Family { name: "few-moves", build: |choices, Size(n, _)| solved_by(&scattered(choices, n, 0)) },
    Family { name: "extreme", build: extreme },
    Family { name: "border", build: border },
    Family { name: "near-miss", build: near_miss },
    Family { name: "sparse", build: |choices, Size(n, _)| Case::of(scattered(choices, n, 1)) },
    Family { name: "half-turns", build: half_turns },
    Family { name: "uniform", build: |choices, Size(n, _)| Case::of(any_grid(choices, n)) },
];

/// Favours 4 and 5: no other legal side has unsolvable boards or several solutions.
pub(super) fn pick_side(choices: &mut Choices, domain: Domain) -> usize {
    let library = domain == Domain::Library;
    let side = match choices.below(32) {
        0..11 => 4,
        11..18 => 5,
        18 if library => 1,
        18..25 => choices.between(2, 3),
        29 | 30 if library => choices.between(9, 17),
        31 if library => choices.wide_side(),
        _ => choices.between(6, 8),
    };
    sides::quick_at_or_below(side)
}

/// The board that these moves solve.
pub(super) fn solved_by(turns: &Grid) -> Case {
    let n = turns.rows();
    let mut hands = Grid::filled(n, n, 0);
    // Turns hands of a row back: once for each bit of `once`, and twice for each of `twice`.
    let mut take_back = |row: usize, once: u64, twice: u64| {
        let Some(hand) = hands.words_mut().get_mut(row) else { return };
        let inside = Row::filled(n, 1).low;
        hand.high ^= (twice ^ (once & !hand.low)) & inside;
        hand.low ^= once & inside;
    };
    for (row, &Row { low, high }) in turns.words().iter().enumerate() {
        for touched in [row.wrapping_sub(1), row, row + 1] {
            take_back(touched, low, high);
        }
        take_back(row, low << 1, high << 1);
        take_back(row, low >> 1, high >> 1);
    }
    Case::of(hands)
}

/// Makes `times` moves at one clock.
pub(super) fn turn(hands: &mut Grid, row: usize, column: usize, times: u8) {
    let last = hands.rows() - 1;
    let vertical = (row.saturating_sub(1)..=last.min(row + 1)).map(|row| (row, column));
    let sideways =
        [column.wrapping_sub(1), column + 1].into_iter().filter(|&column| column <= last);
    for (row, column) in vertical.chain(sideways.map(|column| (row, column))) {
        hands.set(row, column, hands.get(row, column) + times);
    }
}

pub(super) fn any_grid(choices: &mut Choices, n: usize) -> Grid {
    Grid::from_words(
        n,
        (0..n).map(|_| Row { low: choices.bits(n), high: choices.bits(n) }).collect(),
    )
}

/// Blank, but for `least` to four cells.
pub(super) fn scattered(choices: &mut Choices, n: usize, least: usize) -> Grid {
    let mut grid = Grid::filled(n, n, 0);
    for _ in 0..choices.between(least, 4) {
        let (row, column) = choices.cell(&grid);
        grid.set(row, column, choices.between(1, 3) as u8);
    }
    grid
}

/// Three moves at nearly every clock, for the largest answers.
fn extreme(choices: &mut Choices, Size(n, _): Size) -> Case {
    solved_by(&scattered(choices, n, 0).map(|_, _, fewer| 3 - fewer))
}

/// Moves along one side of the board only.
fn border(choices: &mut Choices, Size(n, _): Size) -> Case {
    let mut turns = Grid::filled(n, n, 0);
    turns.words_mut()[0] = Row { low: choices.bits(n), high: choices.bits(n) };
    solved_by(&turns.turned(choices.below(4) as u8))
}

/// Planted, then one hand moved alone.
fn near_miss(choices: &mut Choices, Size(n, _): Size) -> Case {
    let [mut hands] = solved_by(&any_grid(choices, n)).grids;
    let (row, column) = choices.cell(&hands);
    hands.set(row, column, hands.get(row, column) + choices.between(1, 3) as u8);
    Case::of(hands)
}

/// Hands at twelve and six only, where arithmetic modulo 4 is least like a field's.
fn half_turns(choices: &mut Choices, Size(n, _): Size) -> Case {
    Case::of(choices.bit_grid(n, n, 4).map(|_, _, bit| 2 * bit))
}
