//! The comparison and the laws must be able to fail, and must blame the right solver.

use gridcheck::internal::*;
use gridcheck::{Answer, TooCostly, Verdict, clocks, coins, lock};

use crate::support::{By, for_each_puzzle, limits, parse, sample, verify};

for_each_puzzle!(
    solvers_agree_at_every_side,
    each_law_catches_some_wrong_solver,
    the_threads_change_no_result,
    a_size_that_is_not_taken_is_refused
);

fn with_first_solver<P: Puzzle>(
    solve: fn(&P) -> Result<P::Solution, TooCostly>,
    case: &str,
) -> Outcome {
    agreement(
        &parse(case),
        &[Solver { name: "broken", solve, takes: |_| true, cost: |_| 0 }, P::REFERENCE],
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
    assert!(detail.contains("agreement.rs:") && detail.ends_with("oh no"), "{detail}");
}

#[test]
fn a_refusal_of_a_size_that_the_solver_takes_is_a_failure() {
    let too_large = |_: &clocks::Case| {
        clocks::first_row::solve(&parse(&["0".repeat(13).as_str(); 13].join("/")))
    };
    let (_, detail) = failure(with_first_solver(too_large, "00/00"));
    assert!(detail.ends_with("but it must take this size"), "{detail}");
}

#[test]
fn a_lone_answer_without_evidence_is_skipped() {
    let judge =
        |text: &str| agreement(&parse::<lock::Case>(text), lock::Case::SOLVERS, Effort::FULL, None);
    assert_eq!(judge("000/000/000 111/101/111"), Outcome::Skipped);
    assert_eq!(judge("000/010/000 111/101/111"), Outcome::Agreed { with_reference: false });
}

#[test]
fn a_search_that_compares_nothing_fails() {
    let skips = By(|_: &coins::Case| Outcome::Skipped);
    let error = verify(&skips, limits(10, 0), Breadth::OUTSIDE).unwrap_err();
    assert!(error.to_string().starts_with("no coins case was compared"), "{error}");
}

/// The solvers here are plausible: planted faults, and mistakes at one edge of the grid.
fn each_law_catches_some_wrong_solver<P: Puzzle>() {
    let off_at_the_corner = |case: &P| {
        let is_marked = case.grids()[0].get(0, 0) > 0;
        Some(match case.fast_answer()? {
            Answer::Integer(moves @ 1..) if is_marked => Answer::Integer(moves + 1),
            Answer::Boolean(true) if is_marked => Answer::Boolean(false),
            answer => answer,
        })
    };
    let faults = P::FAULTS.iter().filter(|fault| !fault.name.ends_with("crash"));
    let mut solvers = vec![&off_at_the_corner as &dyn Fn(&P) -> Option<Answer>];
    solvers.extend(faults.map(|fault| &fault.solve as &dyn Fn(&P) -> Option<Answer>));
    for law in P::LAWS {
        let is_caught =
            |solver| sample(300, Domain::Legal).any(|case| law.check(&case, solver) == Some(false));
        assert!(solvers.iter().copied().any(is_caught), "{}", law.name);
    }
}

fn the_threads_change_no_result<P: Puzzle>() {
    let fault = &P::FAULTS[P::FAULTS.len() - 1];
    let run = |jobs: usize| {
        let ending = verify(fault, Limits { jobs, ..limits(5_000, 3) }, Breadth::OUTSIDE).unwrap();
        let smallest = ending.finding.unwrap();
        (ending.tally.compared, smallest.calls, smallest.case)
    };
    assert_eq!(run(1), run(3));
}

fn a_size_that_is_not_taken_is_refused<P: Puzzle>() {
    for size in (1..=gridcheck::MAX_SIDE).map(|side| Size(side, side)) {
        let case: P = generate_at(&mut Choices::seeded(0, 0), Domain::Library, None, size);
        for solver in P::solvers().filter(|solver| !(solver.takes)(size)) {
            assert!((solver.solve)(&case).is_err(), "{} at {size:?}", solver.name);
        }
    }
}

/// Chance reaches some sides rarely, so each gets every family. Legal ones get the reference too.
fn solvers_agree_at_every_side<P: Puzzle>() {
    for size in (1..=gridcheck::MAX_SIDE).map(|side| Size(side, side)) {
        if (P::SOLVERS[0].cost)(size) > 1 << 24 {
            continue;
        }
        for (index, family) in (0..).zip(P::FAMILIES) {
            let choices = &mut Choices::seeded(size.0 as u64, index);
            let case: P = generate_at(choices, Domain::Library, Some(family), size);
            let is_thorough = index == 0 && (P::SPEC.is_legal_size)(size);
            let effort = if is_thorough { Effort::FULL } else { Effort::SAMPLED };
            let outcome = Solvers::all(effort).judge(&case).unwrap();
            assert!(!matches!(outcome, Outcome::Failed(_)), "{case}: {outcome:?}");
            assert!(!is_thorough || outcome == Outcome::Agreed { with_reference: true }, "{case}");
        }
    }
}

#[test]
fn no_case_of_a_search_is_skipped() {
    fn skipped<P: Puzzle>() -> u64 {
        let solvers = Solvers::<P>::all(Effort::SAMPLED);
        verify(&solvers, limits(2_000, 0), Breadth::OUTSIDE).unwrap().tally.skipped
    }
    assert_eq!(
        [skipped::<lock::Case>(), skipped::<coins::Case>(), skipped::<clocks::Case>()],
        [0; 3]
    );
}

#[test]
fn a_false_that_no_reference_can_afford_is_still_confirmed() {
    let choices = &mut Choices::seeded(0, 0);
    let planted = &lock::Case::FAMILIES[0];
    let case = generate_at(choices, Domain::Library, Some(planted), Size(64, 64));
    let blind =
        Solver { name: "blind", solve: |_: &lock::Case| Ok(None), takes: |_| true, cost: |_| 0 };
    let solvers = [blind, lock::Case::PLAIN.unwrap(), lock::Case::REFERENCE];
    let (_, detail) = failure(agreement(&case, &solvers, Effort::SAMPLED, None));
    assert_eq!(detail, "the blind solver disagrees with the plain solver");
}

/// A board of these sides has 2^24 solutions, and takes each solver about a second.
fn assert_agreement_on_many_solutions(families: &[Family<clocks::Case>]) {
    for (family, side) in families.iter().flat_map(|family| [(family, 19), (family, 33)]) {
        let choices = &mut Choices::seeded(0, side as u64);
        let case = generate_at(choices, Domain::Library, Some(family), Size(side, side));
        let solvers = [clocks::Case::SOLVERS[0], clocks::Case::PLAIN.unwrap()];
        let [fast, plain] = solvers.map(|solver| (solver.solve)(&case).unwrap());
        assert_eq!(fast.moves(), plain.moves(), "{case}");
        assert!(
            case.check_evidence(&fast).is_ok() && case.check_evidence(&plain).is_ok(),
            "{case}"
        );
    }
}

#[test]
fn clock_sides_19_and_33() {
    assert_agreement_on_many_solutions(&clocks::Case::FAMILIES[..1]);
}

#[test]
#[ignore = "a second for each board: .ci/run runs it"]
fn clock_sides_19_and_33_in_the_other_families() {
    assert_agreement_on_many_solutions(&clocks::Case::FAMILIES[1..]);
}
