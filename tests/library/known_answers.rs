//! Answers that come from outside this project: the judge, and two independent solvers.

use gridcheck::internal::*;
use gridcheck::{Answer, Record, TooCostly, clocks, coins, lock};

use crate::support::parse;

fn assert_all_solvers_give<P: Puzzle>(case: &P, answer: impl Into<Answer>) {
    let answer = answer.into();
    for solver in P::solvers() {
        let solution = (solver.solve)(case).unwrap();
        assert_eq!(P::answer(&solution), answer, "{} on {case}", solver.name);
        case.check_evidence(&solution).unwrap();
    }
}

#[test]
fn the_judges_examples() {
    assert_all_solvers_give(&parse::<lock::Case>(lock::Case::SPEC.examples[0]), true);
    assert_all_solvers_give(&parse::<coins::Case>(coins::Case::SPEC.examples[0]), 5);
    assert_all_solvers_give(&parse::<coins::Case>(coins::Case::SPEC.examples[1]), -1);
    assert_all_solvers_give(&parse::<clocks::Case>(clocks::Case::SPEC.examples[0]), 3);
    assert_all_solvers_give(&parse::<clocks::Case>("1000/0000/0000/0000"), -1);
}

fn assert_traps<P: Puzzle, A: Into<Answer> + Copy>(expected: &[(A, &str)]) {
    assert_eq!(P::SPEC.traps.len(), expected.len());
    for (text, &(answer, fault)) in P::SPEC.traps.iter().zip(expected) {
        let case: P = parse(text);
        assert!(case.is_in(Domain::Legal), "{case}");
        assert_all_solvers_give(&case, answer);
        assert!(
            matches!(find_fault(fault).unwrap().judge(&case), Ok(Outcome::Failed(_))),
            "{fault} on {case}"
        );
    }
}

#[test]
fn cases_on_which_published_solutions_failed() {
    assert_traps::<lock::Case, _>(&[
        (false, "mirror-image"),
        (false, "groove-rows-only"),
        (true, "offsets-start-late"),
        (true, "offsets-start-late"),
        (true, "no-groove-false"),
        (true, "no-groove-false"),
        (false, "joined-digits"),
    ]);
    assert_traps::<coins::Case, _>(&[
        (1, "no-complement"),
        (1, "square-complement"),
        (1, "counts-cells"),
        (-1, "last-row-unchecked"),
        (2, "two-greedy-passes"),
        (3, "two-greedy-passes"),
    ]);
    assert_traps::<clocks::Case, _>(&[(2, "greedy-pass"), (4, "whole-plus-only")]);
}

fn assert_file<P: Puzzle>(text: &str, count: usize) {
    let records: Vec<Record> =
        Reader::new(text.as_bytes(), PUZZLES, None).map(Result::unwrap).collect();
    assert_eq!(records.len(), count);
    for record in records {
        let (answer, case) = (record.answer.unwrap(), record.into_case::<P>());
        let reply = Reply { answer: Ok(answer), strict: true };
        let outcome =
            agreement(&case, &P::solvers().collect::<Vec<_>>(), Effort::SAMPLED, Some(reply));
        assert!(
            matches!(outcome, Outcome::Agreed { .. }),
            "{case} should give {answer}: {outcome:?}"
        );
    }
}

#[test]
fn independently_solved_cases() {
    assert_file::<lock::Case>(include_str!("../data/lock.jsonl"), 134);
    assert_file::<coins::Case>(include_str!("../data/coins.jsonl"), 200);
    assert_file::<clocks::Case>(include_str!("../data/clocks.jsonl"), 150);
}

fn blank<P: Puzzle>(rows: usize, columns: usize) -> P {
    let grid = format!("{:?}", vec![vec![0; columns]; rows]);
    parse(&vec![grid; P::SPEC.parameters.len()].join(" "))
}

#[test]
fn solvers_refuse_exactly_beyond_their_limits() {
    let limit = |error: TooCostly| (error.solver, error.needed_log2, error.limit_log2);
    assert!(coins::reference::solve(&blank(10, 10)).is_ok());
    assert_eq!(coins::reference::solve(&blank(10, 11)).map_err(limit), Err(("reference", 21, 20)));
    assert_eq!(clocks::reference::solve(&blank(9, 9)).map_err(limit), Err(("reference", 18, 16)));
    assert_eq!(clocks::first_row::solve(&blank(12, 12)).unwrap().moves(), Some(0));
    assert_eq!(clocks::first_row::solve(&blank(13, 13)).map_err(limit), Err(("first-row", 26, 24)));
    let refusal = clocks::solve(&blank(23, 23)).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "the algebra solver cannot afford 2^28 solutions: its limit is 2^24"
    );
    // A board of side 19 or 33 has 2^24 solutions to visit, which is too slow here.
    let quick_sides = (1..=64).filter(|side| ![19, 33].contains(side));
    let refused = quick_sides.filter(|&side| clocks::solve(&blank(side, side)).is_err());
    assert_eq!(Vec::from_iter(refused), [23, 30, 32, 39, 47, 59, 61, 62, 64]);
}
