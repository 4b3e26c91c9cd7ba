//! Elimination on plain bytes. It confirms at any side that an answer is the fewest moves.
//!
//! A first row forces all other moves, and leaves some hands of the last row off twelve. An *attempt*
//! is those hands followed by that first row. Attempts add up modulo 4, so they can be brought into
//! echelon form. Those that then leave no hand off are the moves that change nothing, and adding
//! them in every way to one solution gives all the others.

use std::sync::OnceLock;

use super::{Case, Solution};
use crate::puzzles::kit::TooCostly;
use crate::puzzles::kit::grid::{Grid, MAX_SIDE};

const MOST_SOLUTIONS_LOG2: usize = 24;

pub(super) fn solve(case: &Case) -> Result<Solution, TooCostly> {
    let (n, hands) = (case.side(), case.hands().to_rows::<u8>().concat());
    let grid = |cells: &[u8]| Grid::from_fn(n, n, |row, column| cells[row * n + column]);
    let Echelon { mending, idle } = ECHELONS[n - 1].get_or_init(|| echelon(n));
    let log2 = idle.iter().map(|it| it.multiples.ilog2() as usize).sum();
    TooCostly::check("plain", "solutions", log2, MOST_SOLUTIONS_LOG2)?;

    let mut attempt = [chase(&hands, &vec![0; n]).last_row, vec![0; n]].concat();
    for Pivot { column, attempt: pivot } in mending {
        clear(&mut attempt, pivot, *column);
    }
    if attempt[..n].iter().any(|&hand| hand != 0) {
        // Being neighbours is mutual, so moves that change no hand are weights that no move changes.
        let weighs =
            |moves: &[u8]| moves.iter().zip(&hands).fold(0, |sum, (m, h)| (sum + m * h) % 4) != 0;
        let weights = idle.iter().find(|it| weighs(&it.moves));
        return Ok(Solution::Weights(grid(
            &weights.expect("an unsolvable board has a weighting").moves,
        )));
    }
    let mut fewest = Fewest { total: u32::MAX, moves: Vec::new() };
    try_all(&mut chase(&hands, &attempt[n..]).moves, idle, &mut fewest);
    Ok(Solution::Turns(grid(&fewest.moves)))
}

struct Chase {
    /// The moves that a first row forces.
    moves: Vec<u8>,
    /// The hands of the last row after them.
    last_row: Vec<u8>,
}

fn chase(hands: &[u8], first_row: &[u8]) -> Chase {
    let n = first_row.len();
    let (mut moves, mut row) = (first_row.to_vec(), Vec::new());
    for (index, hands) in hands.chunks(n).enumerate() {
        let here = &moves[index * n..];
        row = hands.to_vec();
        add(&mut row, here);
        add(&mut row[1..], here);
        add(&mut row, &here[1..]);
        if index > 0 {
            add(&mut row, &moves[(index - 1) * n..]);
        }
        moves.extend(row.iter().map(|hand| (4 - hand) % 4));
    }
    moves.truncate(n * n);
    Chase { moves, last_row: row }
}

struct Echelon {
    mending: Vec<Pivot>,
    idle: Vec<Idle>,
}

/// An attempt that mends the hand in this column of the last row.
struct Pivot {
    column: usize,
    attempt: Vec<u8>,
}

/// Moves that change no hand, and how many multiples of them are needed.
struct Idle {
    moves: Vec<u8>,
    multiples: u8,
}

struct Fewest {
    total: u32,
    moves: Vec<u8>,
}

/// It depends only on the side.
static ECHELONS: [OnceLock<Echelon>; MAX_SIDE] = [const { OnceLock::new() }; MAX_SIDE];

fn echelon(n: usize) -> Echelon {
    let blank = vec![0; n * n];
    let single = |column: usize| Vec::from_iter((0..n).map(|other| u8::from(other == column)));
    let mut rest =
        Vec::from_iter((0..n).map(|at| [chase(&blank, &single(at)).last_row, single(at)].concat()));
    let (mut mending, mut idle) = (Vec::new(), Vec::new());
    for column in 0..2 * n {
        let with = |value: u8| rest.iter().position(|attempt| attempt[column] == value);
        let Some(chosen) = [1, 3, 2].into_iter().find_map(with) else { continue };
        let pivot = rest.swap_remove(chosen);
        rest.iter_mut().for_each(|attempt| clear(attempt, &pivot, column));
        let is_even = pivot[column] == 2;
        if is_even {
            // Twice this attempt has a 0 here, and may be needed further on.
            rest.push(pivot.iter().map(|entry| 2 * entry % 4).collect());
        }
        match column < n {
            true => mending.push(Pivot { column, attempt: pivot }),
            false => idle.push(Idle {
                moves: chase(&blank, &pivot[n..]).moves,
                multiples: if is_even { 2 } else { 4 },
            }),
        }
    }
    Echelon { mending, idle }
}

/// Adds the pivot until the entry in this column is 0, if it ever is.
fn clear(attempt: &mut [u8], pivot: &[u8], column: usize) {
    for _ in 0..3 {
        if attempt[column] != 0 {
            add(attempt, pivot);
        }
    }
}

fn try_all(moves: &mut [u8], idle: &[Idle], fewest: &mut Fewest) {
    let Some((change, rest)) = idle.split_first() else {
        let total =
            u32::from(moves.iter().fold(0_u16, |sum, &turns| sum.wrapping_add(turns.into())));
        if total < fewest.total {
            *fewest = Fewest { total, moves: moves.to_vec() };
        }
        return;
    };
    // Where this leaves off is as good a start for the next round as where it began.
    for _ in 0..change.multiples {
        try_all(moves, rest, fewest);
        add(moves, &change.moves);
    }
}

fn add(sums: &mut [u8], terms: &[u8]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum = sum.wrapping_add(*term) % 4);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_idle_moves_are_as_many_as_the_table_of_sides_says() {
        for side in 1..=MAX_SIDE {
            let log2: u32 = echelon(side).idle.iter().map(|it| it.multiples.ilog2()).sum();
            assert_eq!(log2 as usize, super::super::sides::solutions_log2(side));
        }
    }
}
