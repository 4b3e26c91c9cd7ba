//! Every case of the sizes that take seconds.

use std::collections::HashSet;
use std::sync::Mutex;

use gridcheck::internal::*;
use gridcheck::{Answer, Verdict, clocks, coins, lock};

use crate::support::{By, for_each_puzzle, search_only};

for_each_puzzle!(shards_split_the_cases_exactly);

fn sweep<P: Puzzle>(
    sweep: &Sweep,
    solver: impl Fn(&P) -> Option<Answer> + Sync,
) -> Ending<P, Answer> {
    search_only(&By(|_: &P| Outcome::Skipped), Limits { jobs: 2, ..Limits::NONE }, |searcher| {
        let answer = Box::new(solver);
        sweep.run(&[Contender { name: "the solver", must_answer: true, answer }], searcher);
        Ok(())
    })
}

fn assert_sweep<P: Puzzle>(size: Size, shard: Shard, solvers: &[Solver<P>], cases: u64) {
    for solver in solvers {
        let answer = |case: &P| (solver.solve)(case).ok().map(|solution| P::answer(&solution));
        let search = sweep(&Sweep::plan::<P>(size, shard).unwrap(), answer);
        assert!(search.finding.is_none(), "{:?}", search.finding);
        assert_eq!(search.tally.compared, cases);
    }
}

#[test]
fn every_lock_up_to_3_3() {
    for (m, n) in (1..=3).flat_map(|m| (1..=3).map(move |n| (m, n))).chain([(4, 1), (4, 2)]) {
        let solvers = [lock::Case::SOLVERS[0], lock::Case::PLAIN.unwrap()];
        assert_sweep(Size(m, n), Shard::WHOLE, &solvers, 1 << (m * m + n * n));
    }
}

#[test]
fn every_coin_difference_up_to_16_cells() {
    for (rows, columns) in
        (1..=16).flat_map(|rows| (1..=16 / rows).map(move |columns| (rows, columns)))
    {
        assert_sweep(
            Size(rows, columns),
            Shard::WHOLE,
            coins::Case::SOLVERS,
            1 << (rows * columns),
        );
    }
}

#[test]
fn every_clock_board_up_to_3x3() {
    for n in 1..=3 {
        assert_sweep(Size(n, n), Shard::WHOLE, clocks::Case::SOLVERS, 1 << (2 * n * n));
    }
}

#[test]
fn a_shard_of_the_4x4_clock_boards() {
    assert_sweep(Size(4, 4), "12345/40000".parse().unwrap(), &clocks::Case::SOLVERS[..1], 107_374);
}

#[test]
fn every_solvable_coin_difference_at_every_legal_size() {
    for Size(height, width) in coins::Case::SPEC.sizes(Domain::Legal) {
        let blank = [[0; 10]; 10];
        let blank: Vec<&[u8]> = blank[..height].iter().map(|row| &row[..width]).collect();
        // A set of flips and its complement make the same board, so the last row stays unflipped.
        for flips in 0..1_u32 << (height + width - 1) {
            let coin =
                |row: usize, column: usize| (flips >> (width + row) ^ flips >> column) as u8 & 1;
            let target: [[u8; 10]; 10] =
                std::array::from_fn(|row| std::array::from_fn(|column| coin(row, column)));
            let target: Vec<&[u8]> = target[..height].iter().map(|row| &row[..width]).collect();
            let case = coins::Case::new(&blank, &target).unwrap();
            let fewest = flips.count_ones().min((height + width) as u32 - flips.count_ones());
            assert_eq!(coins::solve(&case).moves(), Some(fewest), "{case}");
        }
    }
}

fn shards_split_the_cases_exactly<P: Puzzle>() {
    let seen = Mutex::new(HashSet::new());
    let record = |case: &P| {
        assert!(seen.lock().unwrap().insert(case.clone()), "{case} is in two shards");
        case.fast_answer()
    };
    for index in 1..=7 {
        let shard = Sweep::plan::<P>(Size(2, 2), format!("{index}/7").parse().unwrap()).unwrap();
        assert!(sweep(&shard, record).finding.is_none());
    }
    let whole = Sweep::plan::<P>(Size(2, 2), Shard::WHOLE).unwrap();
    assert_eq!(seen.into_inner().unwrap().len() as u64, whole.cases());
}

#[test]
fn a_sweep_notices_one_wrong_answer_one_panic_and_one_refusal() {
    let rare: lock::Case = "101/011/000 110/011/101".parse().unwrap();
    let wrong = |case: &lock::Case| Some((lock::solve(case).is_some() != (*case == rare)).into());
    let panics =
        |case: &lock::Case| if *case == rare { panic!("rare") } else { case.fast_answer() };
    let whole = Sweep::plan::<lock::Case>(Size(3, 3), Shard::WHOLE).unwrap();
    let found = |ending: Ending<lock::Case, Answer>| {
        ending.finding.map(|finding| (finding.case, finding.failure.verdict))
    };
    assert_eq!(found(sweep(&whole, wrong)), Some((rare.clone(), Verdict::WrongAnswer)));
    assert_eq!(found(sweep(&whole, panics)), Some((rare.clone(), Verdict::Crash)));
    let refuses = |case: &lock::Case| case.fast_answer().filter(|_| *case != rare);
    assert_eq!(found(sweep(&whole, refuses)), Some((rare.clone(), Verdict::WrongAnswer)));
}
