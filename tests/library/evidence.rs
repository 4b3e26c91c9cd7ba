//! The evidence checkers must accept what is true and reject everything else.

use gridcheck::internal::*;
use gridcheck::{Grid, clocks, coins, lock};

use crate::support::{parse, sample};

/// Whether the placement opens the lock: teeth and lock add up to 1 everywhere.
fn opens(case: &lock::Case, placement: lock::Placement) -> bool {
    let mut key: Vec<Vec<u8>> = case.key().to_rows();
    for _ in 0..placement.quarter_turns {
        key = (0..key.len())
            .map(|column| key.iter().rev().map(|row| row[column]).collect())
            .collect();
    }
    let cell = |row: usize, column: usize| {
        let key_row = key.get((row as isize - placement.row) as usize);
        let tooth =
            key_row.and_then(|cells| cells.get((column as isize - placement.column) as usize));
        case.lock().get(row, column) + tooth.unwrap_or(&0)
    };
    let side = case.lock().rows();
    (0..side).all(|row| (0..side).all(|column| cell(row, column) == 1))
}

#[test]
fn a_placement_is_accepted_exactly_when_it_opens_the_lock() {
    let mut accepted = 0;
    for case in sample::<lock::Case>(300, Domain::Library)
        .filter(|case| case.size() <= Size(5, 5) && case.size().1 <= 6)
    {
        for (quarter_turns, place) in
            (0..4).flat_map(|turns| (0..144).map(move |place| (turns, place)))
        {
            let placement =
                lock::Placement { quarter_turns, row: place / 12 - 5, column: place % 12 - 5 };
            let is_accepted = case.check_evidence(&Some(placement)).is_ok();
            assert_eq!(is_accepted, opens(&case, placement), "{case} {placement:?}");
            accepted += u32::from(is_accepted);
        }
    }
    assert!(accepted > 100);
}

#[test]
fn absurd_placements_are_rejected() {
    let case: lock::Case = parse("000/100/011 111/110/101");
    for (quarter_turns, row) in [(5, 1), (1, isize::MAX), (1, isize::MIN)] {
        assert!(
            case.check_evidence(&Some(lock::Placement { quarter_turns, row, column: 1 })).is_err()
        );
    }
    assert_eq!(case.check_evidence(&None), Ok(Support::Absent));
}

#[test]
fn corrupted_flips_are_rejected() {
    for case in sample::<coins::Case>(500, Domain::Legal) {
        let solution @ coins::Solution::Flips { rows, columns } = coins::solve(&case) else {
            continue;
        };
        let Size(height, width) = case.size();
        // One line more or less, up to the first one that is outside the grid.
        let by_row =
            (0..=height).map(|row| coins::Solution::Flips { rows: rows ^ 1 << row, columns });
        let by_column = (0..=width)
            .map(|column| coins::Solution::Flips { rows, columns: columns ^ 1 << column });
        for corrupted in by_row.chain(by_column) {
            assert!(case.check_evidence(&corrupted).is_err(), "{case} {corrupted:?}");
        }
        let complement = coins::Solution::Flips {
            rows: rows ^ ((1 << height) - 1),
            columns: columns ^ ((1 << width) - 1),
        };
        assert_eq!(
            case.check_evidence(&complement).is_ok(),
            complement.moves() == solution.moves(),
            "{case}"
        );
    }
}

#[test]
fn a_rectangle_is_accepted_exactly_when_it_is_odd_and_inside() {
    for case in sample::<coins::Case>(200, Domain::Legal)
        .filter(|case| case.size().0.max(case.size().1) < 5)
    {
        let Size(height, width) = case.size();
        for number in 0..625 {
            let (rows, columns) = ([number % 5, number / 5 % 5], [number / 25 % 5, number / 125]);
            let corners =
                [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, column)| (rows[row], columns[column]));
            let ones = |grid: &Grid| {
                corners.iter().map(|&(row, column)| grid.get(row, column)).sum::<u8>()
            };
            let is_inside = corners.iter().all(|&(row, column)| row < height && column < width);
            let is_proof = is_inside && (ones(case.beginning()) + ones(case.target())) % 2 == 1;
            let rectangle = coins::Solution::OddRectangle { rows, columns };
            assert_eq!(case.check_evidence(&rectangle).is_ok(), is_proof, "{case} {rectangle:?}");
        }
    }
}

fn grid(rows: &[Vec<u8>]) -> Grid {
    clocks::Case::new(rows).unwrap().hands().clone()
}

#[test]
fn corrupted_turns_and_weights_are_rejected() {
    let mut kinds = [0, 0];
    for case in sample::<clocks::Case>(300, Domain::Library).filter(|case| case.size().0 <= 9) {
        let (kind, evidence, wrap): (usize, _, fn(Grid) -> clocks::Solution) =
            match clocks::solve(&case).unwrap() {
                clocks::Solution::Turns(turns) => (0, turns, clocks::Solution::Turns),
                clocks::Solution::Weights(weights) => (1, weights, clocks::Solution::Weights),
            };
        assert_eq!(case.check_evidence(&wrap(evidence.clone())).map(drop), Ok(()), "{case}");
        kinds[kind] += 1;
        let side = evidence.rows();
        for (clock, change) in
            (0..side * side).flat_map(|clock| (1..4).map(move |change| (clock, change)))
        {
            let mut cells: Vec<Vec<u8>> = evidence.to_rows();
            cells[clock / side][clock % side] = (cells[clock / side][clock % side] + change) % 4;
            assert!(case.check_evidence(&wrap(grid(&cells))).is_err(), "{case} {cells:?}");
        }
        assert!(case.check_evidence(&wrap(grid(&vec![vec![0; side + 1]; side + 1]))).is_err());
    }
    assert!(kinds.iter().all(|&count| count > 30), "{kinds:?}");
}

#[test]
fn true_weights_refute_no_solvable_board() {
    let cases: Vec<clocks::Case> =
        sample(300, Domain::Library).filter(|case: &clocks::Case| case.size().0 == 4).collect();
    let (solvable, unsolvable): (Vec<_>, Vec<_>) = cases.iter().partition(|case| case.is_legal());
    assert!(solvable.len() > 20 && unsolvable.len() > 20);
    for weights in unsolvable.iter().map(|case| clocks::solve(case).unwrap()) {
        assert!(solvable.iter().all(|case| case.check_evidence(&weights).is_err()), "{weights:?}");
    }
}
