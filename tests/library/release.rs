//! The Rust API of release 0.1.0. Most of this is checked by compiling, and none of it may change.

#![allow(dead_code, reason = "most of it only has to compile")]

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use gridcheck::{
    Answer, AnyCase, CaseError, Check, Counterexample, Grid, Legal, MAX_SIDE, Minimality,
    ParseError, TooCostly, Verdict, assert_correct, clocks, coins, lock,
};

macro_rules! implements {
    ($($type:ty),+: $($bounds:tt)+) => {{
        fn has<T: $($bounds)+ + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
        $(has::<$type>();)+
    }};
}

fn what_any_case_implies<C: AnyCase>() {
    fn has<T: Clone + Eq + Hash + Debug + Display + Send + Sync + 'static>() {}
    fn is_generated<T: quickcheck::Arbitrary + for<'a> arbitrary::Arbitrary<'a>>() {}
    fn is_error<T: Error>() {}
    has::<C>();
    is_generated::<Legal<C>>();
    is_error::<Counterexample<C>>();
}

const _TRAITS: fn() = || {
    implements!(lock::Case, coins::Case, clocks::Case: AnyCase + FromStr<Err = ParseError>);
    implements!(lock::Case, coins::Case, clocks::Case: quickcheck::Arbitrary);
    implements!(lock::Case, coins::Case, clocks::Case: for<'a> arbitrary::Arbitrary<'a>);
    implements!(Grid: Clone + Eq + Hash + Display);
    implements!(Answer: Copy + Eq + Hash + Display + From<bool>);
    implements!(Answer: From<i8> + From<i16> + From<i32> + From<i64> + From<isize>);
    implements!(Answer: From<u8> + From<u16> + From<u32> + From<u64> + From<usize>);
    implements!(Answer: From<Option<i8>> + From<Option<i32>> + From<Option<usize>>);
    implements!(Verdict, Minimality: Copy + Eq + Display);
    implements!(CaseError, ParseError, TooCostly: Clone + Eq + Error);
    implements!(Check: Clone + Default);
    implements!(Counterexample<lock::Case>: Error);
    implements!(Legal<lock::Case>: Clone + Eq + std::ops::Deref<Target = lock::Case>);
    implements!(lock::Placement, coins::Solution: Copy + Eq);
    implements!(clocks::Solution: Clone + Eq);
    what_any_case_implies::<lock::Case>();
};

type Rows<'a> = &'a [Vec<u8>];
type Found = Counterexample<coins::Case>;

const _FUNCTIONS: fn() = || {
    let _: fn(Rows, Rows) -> Result<lock::Case, CaseError> = lock::Case::new;
    let _: fn(Rows, Rows) -> Result<coins::Case, CaseError> = coins::Case::new;
    let _: fn(Rows) -> Result<clocks::Case, CaseError> = clocks::Case::new;
    let _: [fn(&lock::Case) -> &Grid; 2] = [lock::Case::key, lock::Case::lock];
    let _: [fn(&lock::Case) -> bool; 2] = [lock::Case::is_legal, lock::Case::is_disputed];
    let _: [fn(&coins::Case) -> &Grid; 2] = [coins::Case::beginning, coins::Case::target];
    let _: fn(&clocks::Case) -> &Grid = clocks::Case::hands;
    let _: fn(&coins::Case) -> bool = coins::Case::is_legal;
    let _: fn(&clocks::Case) -> bool = clocks::Case::is_legal;

    type LockSolver = fn(&lock::Case) -> Option<lock::Placement>;
    type ClockSolver = fn(&clocks::Case) -> Result<clocks::Solution, TooCostly>;
    let _: [LockSolver; 2] = [lock::solve, lock::reference::solve];
    let _: fn(&coins::Case) -> coins::Solution = coins::solve;
    let _: fn(&coins::Case) -> Result<coins::Solution, TooCostly> = coins::reference::solve;
    let _: [ClockSolver; 3] = [clocks::solve, clocks::first_row::solve, clocks::reference::solve];
    let _: fn(&coins::Solution) -> Option<u32> = coins::Solution::moves;
    let _: fn(&clocks::Solution) -> Option<u32> = clocks::Solution::moves;

    let _: [fn(&Grid) -> usize; 2] = [Grid::rows, Grid::columns];
    let _: fn(&Grid, usize, usize) -> u8 = Grid::get;
    let _: fn(&Grid) -> Vec<Vec<i32>> = Grid::to_rows::<i32>;
    let _: fn(Answer) -> bool = Answer::is_solvable;
    let _: fn(&ParseError) -> usize = ParseError::line;

    let _: [fn(Check, u64) -> Check; 2] = [Check::cases, Check::seed];
    let _: [fn(Check) -> Check; 2] = [Check::all_sizes, Check::strict];
    let _: Result<u64, Box<Found>> = Check::new().run::<coins::Case, u8>(|_| 0);
    assert_correct::<lock::Case, bool>(|_| true);
    let _: fn(&Found) -> &coins::Case = Found::case;
    let _: fn(&Found) -> Verdict = Found::verdict;
    let _: [fn(&Found) -> Option<Answer>; 2] = [Found::expected, Found::actual];
    let _: fn(&Found) -> &str = Found::detail;
    let _: fn(&Found) -> Minimality = Found::minimality;
    let _: fn(&Found) -> u64 = Found::calls;
};

const _PATTERNS: fn(Answer, coins::Solution, clocks::Solution, CaseError, TooCostly) =
    |answer, flips, turns, error, refusal| {
        let (Answer::Boolean(true | false) | Answer::Integer(i64::MIN..)) = answer;
        let (coins::Solution::Flips { rows: 0_u64.., columns: 0_u64.. }
        | coins::Solution::OddRectangle { rows: [(0_usize..), _], columns: [(0_usize..), _] }) =
            flips;
        let (clocks::Solution::Turns(_) | clocks::Solution::Weights(_)) = turns;
        let _ = lock::Placement { quarter_turns: 0_u8, row: 0_isize, column: 0_isize };
        let _ = matches!(
            error,
            CaseError::Side { grid: _, rows: _, columns: _ }
                | CaseError::Ragged { grid: _, row: _, found: _, expected: _ }
                | CaseError::Value { grid: _, row: _, column: _, value: _, max: _ }
                | CaseError::Shape { grid: _, found: _, expected: _, reason: _ }
        );
        let TooCostly { solver, unit, needed_log2, limit_log2, .. } = refusal;
        let _: (&str, &str, usize, usize) = (solver, unit, needed_log2, limit_log2);
    };

#[test]
fn names_and_limits_stay() {
    let verdicts = [Verdict::WrongAnswer, Verdict::Crash, Verdict::Timeout, Verdict::OutOfMemory];
    assert_eq!(
        verdicts.map(|verdict| verdict.to_string()),
        ["wrong-answer", "crash", "timeout", "out-of-memory"]
    );
    let certainties = [Minimality::Proved, Minimality::Local, Minimality::Budget];
    assert_eq!(certainties.map(|minimal| minimal.to_string()), ["proved", "local", "budget"]);
    assert_eq!(MAX_SIDE, 64_usize);
}

#[test]
fn a_solver_may_change_what_it_captures() {
    let mut calls = std::cell::Cell::new(0);
    let counter = &mut calls;
    let solver = move |case: &coins::Case| {
        *counter.get_mut() += 1;
        coins::solve(case).moves()
    };
    assert_eq!((Check::new().cases(7).run(solver).unwrap(), calls.get()), (7, 7));
}
