//! Times each solver on full-size cases beside its reference, and shows how the fastest one grows.
//! Every answer is checked.

mod support;

use std::hint::black_box;
use std::time::{Duration, Instant};

use gridcheck::internal::{Choices, Domain, PUZZLES, Puzzle, Reader, Size, generate_at};
use gridcheck::{Answer, clocks, coins, lock};
use support::{is_wanted, median};

fn main() {
    println!("{:<8}{:<12}{:>14}{:>16}", "puzzle", "solver", "ns per case", "x reference");
    on_workload(include_str!("workloads/lock.jsonl"), |case| lock::solve(case).is_some().into());
    on_workload(include_str!("workloads/coins.jsonl"), |case| coins::solve(case).moves().into());
    on_workload(include_str!("workloads/clocks.jsonl"), |case| {
        clocks::solve(case).expect("8x8 is affordable").moves().into()
    });

    println!("\n{:<8}{:>6}{:>14}{:>16}", "puzzle", "side", "ns per case", "bytes at peak");
    growth::<lock::Case>(&[4, 8, 16, 32, 64]);
    growth::<coins::Case>(&[4, 8, 16, 32, 64]);
    // 4, 16 and 19 have 2^6, 2^12 and 2^24 solutions, the others one. 32 and 64 are refused.
    growth::<clocks::Case>(&[4, 8, 15, 16, 19, 31, 63]);
}

/// `fastest` is passed apart so that it is called directly, as a user would call it.
fn on_workload<P: Puzzle>(text: &str, fastest: impl Fn(&P) -> Answer) {
    if !is_wanted(P::SPEC.name) {
        return;
    }
    let records = Reader::new(text.as_bytes(), PUZZLES, None).map(Result::unwrap);
    let cases: Vec<(Answer, P)> =
        records.map(|record| (record.answer.unwrap(), record.into_case())).collect();
    let mut times = vec![nanoseconds(&cases, fastest)];
    times.extend(
        P::solvers()
            .skip(1)
            .map(|solver| nanoseconds(&cases, |case| P::answer(&(solver.solve)(case).unwrap()))),
    );
    for (solver, time) in P::solvers().zip(&times) {
        println!(
            "{:<8}{:<12}{time:>14.1}{:>16.0}",
            P::SPEC.name,
            solver.name,
            times[times.len() - 1] / time
        );
    }
}

fn growth<P: Puzzle>(sides: &[usize]) {
    for &side in sides.iter().filter(|_| is_wanted("growth")) {
        let size = Size(side, side);
        let count = if (P::SOLVERS[0].cost)(size) > 1 << 24 { 1 } else { 64 };
        let checked = |index: u64| {
            let case: P = generate_at(
                &mut Choices::seeded(0, index),
                Domain::Library,
                Some(&P::FAMILIES[0]),
                size,
            );
            let solution = (P::SOLVERS[0].solve)(&case).unwrap();
            case.check_evidence(&solution).unwrap();
            (P::answer(&solution), case)
        };
        let cases: Vec<(Answer, P)> = (0..count).map(checked).collect();
        let time = nanoseconds(&cases, |case| case.fast_answer().unwrap());
        ALLOCATOR.reset_peak_usage();
        let before = ALLOCATOR.current_usage();
        black_box(cases[0].1.fast_answer());
        println!("{:<8}{side:>6}{time:>14.1}{:>16}", P::SPEC.name, ALLOCATOR.peak_usage() - before);
    }
}

#[global_allocator]
static ALLOCATOR: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// The median of five samples of at least 50 ms.
fn nanoseconds<P: Puzzle>(cases: &[(Answer, P)], solve: impl Fn(&P) -> Answer) -> f64 {
    let sample = |_| {
        let (start, mut passes) = (Instant::now(), 0);
        while start.elapsed() < Duration::from_millis(50) {
            // The clock is read ever more rarely, so that it does not count.
            for _ in 0..=passes {
                cases.iter().for_each(|(answer, case)| {
                    assert!(solve(black_box(case)) == *answer, "{case}")
                });
            }
            passes = 2 * passes + 1;
        }
        start.elapsed().as_nanos() as f64 / (passes * cases.len()) as f64
    };
    median((0..5).map(sample).collect())
}
