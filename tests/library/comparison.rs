//! The comparison and the laws must be able to fail, and must blame the right solver.

use gridcheck::internal::*;
use gridcheck::{clocks, coins, lock};

use crate::support::{Judge, for_each_puzzle, parse, sample};

for_each_puzzle!(each_law_catches_some_wrong_solver, the_threads_change_no_result);

fn with_first_solver<P: Puzzle>(
    solve: fn(&P) -> Result<P::Solution, TooCostly>,
    case: &str,
) -> Outcome {
    compare(
        &parse(case),
        &[Solver { name: "broken", solve, cost: |_| 0 }, P::REFERENCE],
        Effort::FULL,
        None,
    )
}

fn failure(outcome: Outcome) -> (Verdict, String) {
    let Outcome::Failed(failure) = outcome else { panic!("{outcome:?}") };
    (failure.verdict, failure.detail)
}

#[test]
fn a_missed_placement_is_a_disagreement() {
    let (verdict, detail) =
        failure(with_first_solver::<lock::Case>(|_| Ok(None), "000/100/011 111/110/101"));
    assert_eq!(
        (verdict, &*detail),
        (Verdict::WrongAnswer, "the broken solver disagrees with the reference solver")
    );
}

#[test]
fn false_evidence_fails_even_beside_the_right_answer() {
    let wrong_row = |_: &coins::Case| Ok(coins::Solution::Flips { rows: 0b10, columns: 0 });
    let (_, detail) = failure(with_first_solver(wrong_row, "00/00 11/00"));
    assert_eq!(
        detail,
        "the broken solver's evidence is false: the flips leave row 0, column 0 wrong"
    );
}

#[test]
fn a_panic_is_a_crash_with_its_location() {
    let (verdict, detail) =
        failure(with_first_solver::<clocks::Case>(|_| panic!("oh no"), "00/00"));
    assert_eq!(verdict, Verdict::Crash);
    assert!(detail.contains("comparison.rs:") && detail.ends_with("oh no"), "{detail}");
}

#[test]
fn a_lone_answer_without_evidence_is_skipped() {
    let judge =
        |text: &str| compare(&parse::<lock::Case>(text), lock::Case::SOLVERS, Effort::FULL, None);
    assert_eq!(judge("000/000/000 111/101/111"), Outcome::Skipped);
    assert_eq!(judge("000/010/000 111/101/111"), Outcome::Agreed { with_reference: false });
}

#[test]
fn a_search_that_compares_nothing_fails() {
    let limits = Limits { cases: Some(10), time: None, seed: 0, jobs: 1 };
    let error =
        search_at_random(&Judge(|_: &coins::Case| Outcome::Skipped), limits, &|_| {}).unwrap_err();
    assert!(error.to_string().starts_with("no coins case was compared"), "{error}");
}

fn each_law_catches_some_wrong_solver<P: Puzzle>() {
    // Absurd when two corners hold certain values, and right otherwise.
    let lopsided = |case: &P| match (
        case.grids()[0].get(0, case.grids()[0].columns() - 1),
        case.grids().last().unwrap().get(0, 0),
    ) {
        (1, 0) => Some(Answer::Integer(9_999)),
        _ => case.fast_answer(),
    };
    for law in P::LAWS {
        assert!(
            sample(300, Domain::Legal).any(|case| law.check(&case, &lopsided) == Some(false)),
            "{}",
            law.name
        );
    }
}

fn the_threads_change_no_result<P: Puzzle>() {
    let fault = &P::FAULTS[P::FAULTS.len() - 1];
    let run = |jobs: usize| {
        let search = search_at_random(
            fault,
            Limits { cases: Some(5_000), time: None, seed: 3, jobs },
            &|_| {},
        )
        .unwrap();
        let budget = Budget { jobs, ..Budget::OUTSIDE };
        let smallest =
            minimize(fault, search.failure.unwrap(), Domain::Library, budget, &|_, _| {}).unwrap();
        (search.tally.compared, smallest.calls(), smallest.case().clone())
    };
    assert_eq!(run(1), run(3));
}
