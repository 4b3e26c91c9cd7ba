//! The generators' mix. A suite is only as good as the cases that it meets.

use std::collections::HashSet;

use arbitrary::Unstructured;
use gridcheck::internal::*;
use gridcheck::{AnyCase, Legal, clocks, coins, lock};
use quickcheck::Gen;

use crate::support::{for_each_puzzle, sample};

for_each_puzzle!(
    every_source_gives_a_good_mix,
    short_inputs_decode_to_varied_cases,
    quickcheck_shrinks_only_downwards,
);

/// Bytes that look like a fuzzer's: any length up to 64.
fn byte_strings(count: u64) -> impl Iterator<Item = Vec<u8>> {
    use rand::{Rng, SeedableRng};
    let mut stream = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(0);
    (0..count).map(move |index| (0..index % 64 + 2).map(|_| stream.next_u32() as u8).collect())
}

fn decode<P: for<'a> arbitrary::Arbitrary<'a>>(bytes: &[u8]) -> P {
    P::arbitrary_take_rest(Unstructured::new(bytes)).unwrap()
}

fn every_source_gives_a_good_mix<
    P: Puzzle + quickcheck::Arbitrary + for<'a> arbitrary::Arbitrary<'a>,
>() {
    const COUNT: u64 = 20_000;
    let source = &mut Gen::from_size_and_seed(64, 0);
    let sources: [Vec<P>; 3] = [
        sample(COUNT, Domain::Library).collect(),
        (0..COUNT).map(|_| quickcheck::Arbitrary::arbitrary(source)).collect(),
        byte_strings(COUNT).map(|bytes| decode(&bytes)).collect(),
    ];
    for cases in sources {
        let share = |wanted: &dyn Fn(&P) -> bool| {
            cases.iter().filter(|case| wanted(case)).count() as f64 / COUNT as f64
        };
        let solvable = share(&|case| case.fast_answer().unwrap().is_solvable());
        assert!((0.2..=0.8).contains(&solvable), "{solvable} are solvable");
        assert!(share(&|case| case.size().0.max(case.size().1) <= 6) > 0.4, "many cases are small");

        let sizes: HashSet<Size> = cases.iter().map(P::size).collect();
        let missing: Vec<Size> =
            P::SPEC.sizes(Domain::Legal).into_iter().filter(|size| !sizes.contains(size)).collect();
        assert_eq!(missing, []);
        assert!(
            sizes.contains(&Size(1, 1)) && sizes.iter().any(|size| size.0 >= 63 && size.1 >= 63)
        );
    }
}

/// The limits are written out here, as the judge's statements give them.
#[test]
fn legal_cases_keep_the_judges_limits() {
    fn legal<P: AnyCase>() -> impl Iterator<Item = P> {
        sample(2_000, Domain::Legal)
            .chain(byte_strings(1_000).map(|bytes| decode::<Legal<P>>(&bytes).0))
    }
    for case in legal::<lock::Case>() {
        assert!(
            3 <= case.key().rows()
                && case.key().rows() <= case.lock().rows()
                && case.lock().rows() <= 20
        );
    }
    assert!(
        legal::<coins::Case>().all(|case| case.target().rows().max(case.target().columns()) <= 10)
    );
    for case in legal::<clocks::Case>() {
        assert!((2..=8).contains(&case.hands().rows()));
        assert!(clocks::first_row::solve(&case).unwrap().moves().is_some(), "{case}");
    }
}

fn short_inputs_decode_to_varied_cases<P: Puzzle + for<'a> arbitrary::Arbitrary<'a>>() {
    let inputs: Vec<Vec<u8>> = (0..=255).map(|byte| vec![byte]).chain(byte_strings(744)).collect();
    let cases: HashSet<P> = inputs.iter().map(|bytes| decode(bytes)).collect();
    assert!(cases.len() > 800, "{} distinct cases", cases.len());
    assert!(
        inputs.iter().all(|bytes| decode::<P>(bytes) == from_bytes(bytes)),
        "`minimize` decodes as a target does"
    );
}

/// Cells are counted here without the minimizer's order, and a case must never come round again.
fn quickcheck_shrinks_only_downwards<P: AnyCase>() {
    let cells = |case: &P| {
        case.grids().iter().map(|grid| grid.to_rows::<u8>().concat().len()).sum::<usize>()
    };
    for start in sample::<P>(20, Domain::Legal) {
        let (mut case, mut seen) = (Legal(start), HashSet::new());
        // The fourth proposal, so that the way down is not one leap.
        while let Some(next) = quickcheck::Arbitrary::shrink(&case).take(4).last() {
            assert!(
                cells(&next) <= cells(&case) && seen.insert(next.0.clone()),
                "{case:?} to {next:?}"
            );
            case = next;
        }
        assert_eq!(
            case.size(),
            P::SPEC.sizes(Domain::Legal)[0],
            "it ends at the smallest legal size"
        );
    }
}

#[test]
fn quickchecks_size_bounds_the_sides() {
    let longest = |size: usize| {
        let source = &mut Gen::from_size_and_seed(size, 0);
        let sides = |(case, Legal(legal)): (coins::Case, Legal<lock::Case>)| {
            (case.size().0.max(case.size().1), legal.size().1)
        };
        let sides =
            Vec::from_iter((0..500).map(|_| sides(quickcheck::Arbitrary::arbitrary(source))));
        (
            sides.iter().map(|both| both.0).max().unwrap(),
            sides.iter().map(|both| both.1).max().unwrap(),
        )
    };
    assert_eq!([1, 5, 100].map(longest), [(1, 3), (5, 5), (64, 20)]);
}

/// Any 2,000 cases in a row, as `verify` meets them.
fn runs<P: Puzzle>() -> impl Iterator<Item = Vec<P>> {
    let case = |seed, index| generate(&mut Choices::seeded(seed, index), Domain::Library, None);
    (0..3).map(move |seed| (0..2_000).map(|index| case(seed, index)).collect())
}

#[track_caller]
fn assert_has_all(seen: impl IntoIterator<Item = usize>, wanted: impl IntoIterator<Item = usize>) {
    let seen = HashSet::<usize>::from_iter(seen);
    assert_eq!(Vec::from_iter(wanted.into_iter().filter(|line| !seen.contains(line))), [0; 0]);
}

/// Each way in which a lock opens in exactly one place: the key's cell on the first groove, and
/// whether the key overhangs on the left and on the right. Placements are counted here afresh.
fn only_fit(case: &lock::Case) -> Option<((usize, usize), [bool; 2])> {
    let lock::Placement { row: top, column: left, .. } = lock::solve(case)?;
    let (mut key, lock) = (case.key().to_rows::<u8>(), case.lock().to_rows::<u8>());
    let (m, n) = (key.len() as isize, lock.len() as isize);
    let cells = |side: isize| (0..side * side).map(move |cell| (cell / side, cell % side));
    let grooves =
        Vec::from_iter(cells(n).filter(|&(row, column)| lock[row as usize][column as usize] == 0));
    let (first, mut places) = (*grooves.first()?, 0);
    for _ in 0..4 {
        let is_tooth = |row: isize, column: isize| {
            key.get(row as usize).and_then(|cells| cells.get(column as usize)) == Some(&1)
        };
        let opens = |&(row, column): &(isize, isize)| {
            let covers = |(r, c): (isize, isize)| is_tooth(r - first.0 + row, c - first.1 + column);
            grooves.iter().copied().all(covers)
                && cells(n).filter(|&cell| covers(cell)).count() == grooves.len()
        };
        places += cells(m).filter(opens).take(2).count();
        key = (0..key.len())
            .map(|column| key.iter().rev().map(|row| row[column]).collect())
            .collect();
    }
    let in_key = ((first.0 - top) as usize, (first.1 - left) as usize);
    (places == 1).then_some((in_key, [left < 0, left + m > n]))
}

#[test]
fn locks_open_in_exactly_one_place_at_every_extreme() {
    for cases in runs::<lock::Case>() {
        let fits =
            Vec::from_iter(cases.iter().filter_map(|case| Some((case.size(), only_fit(case)?))));
        assert_has_all(fits.iter().map(|(_, ((row, _), _))| *row), 0..64);
        assert_has_all(fits.iter().map(|(_, ((_, column), _))| *column), 0..64);
        assert_has_all(
            fits.iter().map(|(size, _)| size.0),
            [2, 4, 5, 8, 9, 16, 17, 32, 33, 63, 64],
        );
        for overhang in [[true, true], [true, false], [false, true]] {
            let with_it = fits.iter().filter(|(_, (_, seen))| *seen == overhang);
            let columns = HashSet::<usize>::from_iter(with_it.map(|(_, ((_, column), _))| *column));
            assert!(columns.len() >= 58, "{overhang:?} on {} columns", columns.len());
        }
    }
}

#[test]
fn the_largest_lock_has_a_groove_just_out_of_reach_and_one_for_the_smallest_key() {
    for cases in runs::<lock::Case>() {
        let mut largest = cases.iter().filter(|case| case.size().1 == 64);
        assert!(largest.clone().any(|case| case.size().0 == 1 && case.lock().get(63, 63) == 0));
        assert!(largest.any(|case| {
            let mut rows = case.lock().to_rows::<u8>();
            let last = std::mem::replace(&mut rows[63], vec![1; 64]);
            let mended = lock::Case::new(&case.key().to_rows::<u8>(), &rows).unwrap();
            last.iter().sum::<u8>() == 63
                && lock::solve(case).is_none()
                && lock::solve(&mended).is_some_and(|placement| placement.row == -1)
        }));
    }
}

#[test]
fn coin_boards_are_one_coin_or_one_flip_from_another_answer_on_every_line() {
    for cases in runs::<coins::Case>() {
        let odd = Vec::from_iter(cases.iter().filter_map(|case| match coins::solve(case) {
            coins::Solution::OddRectangle { rows, columns } => Some((rows[1], columns[1])),
            coins::Solution::Flips { .. } => None,
        }));
        assert_has_all(odd.iter().map(|cell| cell.0), 1..64);
        assert_has_all(odd.iter().map(|cell| cell.1), 1..64);
        let is_close = |case: &&coins::Case| {
            coins::solve(case).moves() == Some((case.size().0 + case.size().1 - 1) as u32 / 2)
        };
        assert_has_all(cases.iter().filter(is_close).map(|case| case.size().0), 1..=64);
        assert_has_all(cases.iter().filter(is_close).map(|case| case.size().1), 1..=64);
        let largest = cases.iter().filter(is_close).filter(|case| case.size() == Size(64, 64));
        let flipped_rows = largest.filter_map(|case| match coins::solve(case) {
            coins::Solution::Flips { rows, .. } => Some(rows.count_ones() as usize),
            coins::Solution::OddRectangle { .. } => None,
        });
        assert_has_all(flipped_rows, 1..64);
    }
}

#[test]
fn clock_boards_have_every_quick_side_and_every_start_of_a_solution() {
    let is_quick = |&side: &usize| (clocks::Case::SOLVERS[0].cost)(Size(side, side)) < 1 << 24;
    for cases in runs::<clocks::Case>() {
        let solved =
            Vec::from_iter(cases.iter().filter_map(|case| match clocks::solve(case).unwrap() {
                clocks::Solution::Turns(turns) => Some(turns),
                clocks::Solution::Weights(_) => None,
            }));
        assert_has_all(solved.iter().map(gridcheck::Grid::rows), (1..=64).filter(is_quick));
        let start = |turns: &gridcheck::Grid| {
            (0..4).map(|at| usize::from(turns.get(0, at)) << (2 * at)).sum()
        };
        // At side 9 the first-row solver finds several solutions at once, and must lose none.
        assert_has_all(solved.iter().filter(|turns| turns.rows() == 9).map(start), 0..64);
        assert_has_all(solved.iter().filter(|turns| turns.rows() == 6).map(start), 64..256);
    }
}
