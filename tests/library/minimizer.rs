//! The minimizer on faults that are not planted ones, and what it promises about itself.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Duration;

use gridcheck::internal::*;
use gridcheck::{Answer, Legal, Minimality, Verdict, clocks, coins, lock};
use quickcheck::{Gen, QuickCheck};

use crate::support::{By, for_each_puzzle, holds, parse, sample, shrink};

for_each_puzzle!(it_stays_legal_and_never_asks_twice);

/// Minimizes from several failing cases, and returns the distinct results.
fn minima<P: Puzzle>(fails: impl Fn(&P) -> bool + Sync, breadth: Breadth) -> Vec<P> {
    let candidate = By(|case: &P| holds("it passes", Some(!fails(case))));
    let starts = sample(20_000, Domain::Legal).filter(&fails).take(4);
    let results: HashSet<P> =
        starts.map(|start| shrink(&candidate, start, Domain::Legal, breadth).case).collect();
    results.into_iter().collect()
}

fn shape<P: Puzzle>(cases: &[P]) -> Vec<(Size, usize)> {
    cases.iter().map(|case| (case.size(), rank(case).marks)).collect()
}

fn moves<P: Puzzle>(case: &P) -> i64 {
    let Some(Answer::Integer(moves)) = case.fast_answer() else { panic!("{case}") };
    moves
}

#[test]
fn a_fault_that_needs_a_large_side() {
    let found = minima(
        |case: &lock::Case| case.size().1 >= 17 && lock::solve(case).is_none(),
        Breadth::OUTSIDE,
    );
    assert_eq!(shape(&found), [(Size(3, 17), 1)]);
    let found =
        minima(|case: &clocks::Case| case.size().0 >= 7 && moves(case) > 0, Breadth::OUTSIDE);
    assert_eq!(shape(&found), [(Size(7, 7), 1)]);
}

#[test]
fn a_fault_that_needs_a_large_key() {
    let grooves = |case: &lock::Case| {
        case.lock().to_rows::<u8>().concat().iter().filter(|&&cell| cell == 0).count()
    };
    let found = minima(
        |case: &lock::Case| {
            case.size().0 >= 13 && grooves(case) >= 3 && lock::solve(case).is_some()
        },
        Breadth::OUTSIDE,
    );
    assert_eq!(shape(&found), [(Size(13, 13), 6)]);
}

#[test]
fn a_fault_that_needs_a_large_answer() {
    let found = minima(|case: &coins::Case| moves(case) >= 7, Breadth::OUTSIDE);
    // Seven of 14 lines leave the fewest marks as two of 4 rows and five of 10 columns.
    assert_eq!(shape(&found), [(Size(4, 10), 20)], "{found:?}");
    // A 5×5 board never needs more than 75 moves.
    let found = minima(|case: &clocks::Case| moves(case) > 75, Breadth::OUTSIDE);
    assert_eq!(found.iter().map(Puzzle::size).collect::<Vec<_>>(), [Size(6, 6)], "{found:?}");
}

fn it_stays_legal_and_never_asks_twice<P: Puzzle>() {
    let asked = Mutex::new(Vec::new());
    let fails = |case: &P| rank(case).marks >= 3 && rank(case).cells >= 16;
    let candidate = By(|case: &P| {
        asked.lock().unwrap().push(case.clone());
        holds("it passes", Some(!fails(case)))
    });
    let start = sample(1_000, Domain::Legal).filter(fails).max_by_key(rank).unwrap();
    let calls = shrink(&candidate, start, Domain::Legal, Breadth::OUTSIDE).calls;
    let mut asked = asked.into_inner().unwrap();
    // The result is repeated four times, to tell whether it is flaky.
    asked.truncate(asked.len() - 4);
    assert_eq!(asked.len() as u64, 1 + calls);
    assert_eq!(asked.iter().collect::<HashSet<_>>().len(), asked.len());
    assert!(asked.iter().all(|case| case.is_in(Domain::Legal)));
}

#[test]
fn it_keeps_the_kind_of_failure() {
    let solve = |case: &coins::Case| {
        if case.size().0 >= 3 { panic!("tall") } else { Some(Answer::Integer(99)) }
    };
    let start: coins::Case = parse("010/101/110/011 111/000/100/001");
    let smallest =
        shrink(&Function { solve, strict: true }, start, Domain::Legal, Breadth::IN_PROCESS);
    assert_eq!((smallest.failure.verdict, &smallest.case), (Verdict::Crash, &parse("0/0/0 0/0/0")));
}

#[test]
fn it_says_how_sure_it_is() {
    let fault = find_fault::<coins::Case>("two-greedy-passes").unwrap();
    let start: coins::Case = parse("00000/00000/00000/00000/00000 01110/10001/10001/10001/10001");
    let minimality = |breadth: Breadth, budget: Budget| {
        let saved = vec![start.clone()];
        let plan = Plan { saved, budget: &|_, _| budget, ..Plan::new("", Limits::NONE) };
        let ending = run(&GridSpace::new(Domain::Legal, breadth), fault, plan, |_| Ok(()));
        ending.unwrap().finding.unwrap().minimality
    };
    let (wide, long) = (Breadth::OUTSIDE, Budget::DEFAULT);
    assert_eq!(minimality(wide, long), Minimality::Proved);
    assert_eq!(minimality(Breadth { proof_cases: 10, ..wide }, long), Minimality::Local);
    assert_eq!(minimality(wide, Budget { search_time: Duration::ZERO, ..long }), Minimality::Local);
    assert_eq!(minimality(wide, Budget { time: Duration::ZERO, ..long }), Minimality::Budget);
}

#[test]
fn a_skipped_case_never_counts_towards_a_proof() {
    let start: coins::Case = parse("00/00 11/00");
    let minimality = |skipped: &str, verdict: Verdict| {
        let skipped: coins::Case = parse(skipped);
        let judge = By(|case: &coins::Case| match case {
            _ if *case == skipped => Outcome::Skipped,
            _ if rank(case) >= rank(&start) => Outcome::Failed(Failure::new(verdict, "")),
            _ => holds("it passes", Some(true)),
        });
        shrink(&judge, parse("000/000 111/000"), Domain::Legal, Breadth::OUTSIDE).minimality
    };
    for verdict in [Verdict::WrongAnswer, Verdict::Timeout] {
        // A step meets the first of these, and only the listing meets the second.
        assert_eq!(minimality("00/00 00/00", verdict), Minimality::Local);
        assert_eq!(minimality("beginning=101 target=011", verdict), Minimality::Local);
        assert_eq!(minimality("000/000 110/000", verdict), Minimality::Proved);
    }
}

#[test]
fn one_crash_does_not_shrink_into_another() {
    let solve = |case: &coins::Case| {
        assert!(case.size().0 < 3, "tall");
        panic!("any other case")
    };
    let start: coins::Case = parse("010/101/110/011 111/000/100/001");
    let smallest =
        shrink(&Function { solve, strict: true }, start, Domain::Legal, Breadth::OUTSIDE);
    assert!(smallest.case == parse("0/0/0 0/0/0") && smallest.failure.detail.ends_with("tall"));
}

#[test]
fn proved_means_that_every_smaller_case_was_asked() {
    let (asked, start) = (Mutex::new(HashSet::new()), parse::<coins::Case>("11/11 11/11"));
    let candidate = By(|case: &coins::Case| {
        asked.lock().unwrap().insert(case.clone());
        holds("it passes", Some(*case != start))
    });
    assert_eq!(
        shrink(&candidate, start.clone(), Domain::Legal, Breadth::OUTSIDE).minimality,
        Minimality::Proved
    );
    // 1×1, then 1×2 and 2×1, then 1×3 and 3×1, then 1×4 and 2×2, and 4×1 but for its last case.
    assert_eq!(asked.into_inner().unwrap().len(), 4 + 2 * 16 + 2 * 64 + 3 * 256 - 1);
}

/// A candidate that takes a second per call can afford only the first few dozen.
#[test]
fn few_calls_make_most_of_the_progress() {
    fn cells_after_40_calls<P: Puzzle>(name: &str, size: Size) -> usize {
        let fault = find_fault::<P>(name).unwrap();
        let large = (0..).map(|index| {
            generate_at::<P>(&mut Choices::seeded(5, index), Domain::Legal, None, size)
        });
        let failing = large.filter(|case| matches!(fault.judge(case), Ok(Outcome::Failed(_))));
        let cells = Mutex::new(usize::MAX);
        let watch = |event: Event<P>| {
            if let Event::Minimizing(case, ..=40) = event {
                *cells.lock().unwrap() = rank(case).cells;
            }
        };
        let plan =
            Plan { saved: failing.take(1).collect(), watch: &watch, ..Plan::new("", Limits::NONE) };
        run(&GridSpace::new(Domain::Legal, Breadth::OUTSIDE), fault, plan, |_| Ok(())).unwrap();
        cells.into_inner().unwrap()
    }
    assert!(cells_after_40_calls::<lock::Case>("three-rotations", Size(20, 20)) <= 32);
    assert!(cells_after_40_calls::<coins::Case>("no-complement", Size(10, 10)) <= 4);
    assert!(cells_after_40_calls::<coins::Case>("byte-mask", Size(10, 10)) <= 20);
    assert!(cells_after_40_calls::<clocks::Case>("first-row-twice", Size(8, 8)) <= 4);
}

#[test]
fn plain_quickcheck_shrinks_to_the_same_case() {
    fn is_right(Legal(case): Legal<lock::Case>) -> bool {
        (find_fault("mirror-image").unwrap().solve)(&case) == case.fast_answer()
    }
    for seed in 0..3 {
        let mut runner = QuickCheck::new().rng(Gen::from_size_and_seed(64, seed)).tests(5_000);
        let failure = format!("{:?}", runner.quicktest(is_right as fn(_) -> bool).unwrap_err());
        assert!(failure.contains("key=100/001/000 lock=011/111/101"), "{failure}");
    }
}
