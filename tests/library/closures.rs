//! The public way to check a Rust solver.

use gridcheck::{Answer, Check, Minimality, Verdict, clocks, coins, lock};

#[test]
fn a_right_solver_passes_and_sees_the_example_first_and_full_size_last() {
    let mut seen = Vec::new();
    let solver = |case: &clocks::Case| {
        seen.push(case.clone());
        clocks::solve(case).unwrap().moves()
    };
    assert_eq!(Check::new().cases(20).run(solver).unwrap(), 20);
    assert_eq!(seen[0].hands().to_string(), "0330/3223/0320/0333");
    assert!(seen[1..].is_sorted_by_key(|case| case.hands().rows()) && seen[19].hands().rows() == 8);
    assert!(seen.iter().all(clocks::Case::is_legal));
}

#[test]
fn a_panic_is_minimized_and_reported() {
    let found = Check::new()
        .run(|case: &coins::Case| coins::solve(case).moves().expect("solvable"))
        .unwrap_err();
    assert_eq!(found.case().to_string(), "beginning=00/00 target=10/00");
    assert_eq!((found.verdict(), found.minimality()), (Verdict::Crash, Minimality::Proved));
    assert_eq!((found.expected(), found.actual()), (Some(Answer::Integer(-1)), None));
    assert!(
        found.detail().contains("closures.rs") && found.to_string().contains("solvable"),
        "{found}"
    );
}

#[test]
fn a_disputed_answer_fails_only_when_strict() {
    let solver = |case: &lock::Case| lock::solve(case).is_some() && !case.is_disputed();
    gridcheck::assert_correct(solver);
    let found = Check::new().strict().run(solver).unwrap_err();
    assert_eq!(found.case().to_string(), "key=101/000/101 lock=111/111/111");
}

#[test]
fn all_sizes_goes_beyond_the_judge() {
    let solver =
        |case: &coins::Case| coins::solve(case).moves().filter(|_| case.target().rows() <= 32);
    gridcheck::assert_correct(solver);
    let found = Check::new().all_sizes().run(solver).unwrap_err();
    assert_eq!((found.case().target().rows(), found.case().target().columns()), (33, 1));
}

#[test]
#[should_panic(expected = "no lock case was compared")]
fn no_cases_is_no_pass() {
    let _ = Check::new().cases(0).run(|_: &lock::Case| true);
}
