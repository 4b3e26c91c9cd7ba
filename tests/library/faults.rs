//! Every planted fault must be caught, and must shrink to one exact case however it was found.

use std::time::Duration;

use gridcheck::Minimality;
use gridcheck::internal::*;
use quickcheck::Arbitrary;

use crate::support::{for_each_puzzle, limits, parse, search_only, shrink};

for_each_puzzle!(
    every_engine_and_seed_gives_the_same_case,
    #[ignore = "millions of cases: .ci/run runs it"]
    no_smaller_case_fails,
    a_fault_is_diagnosed_as_itself_or_not_at_all,
);

/// Each fault's smallest case, one a line.
const MINIMA: &str = include_str!("../data/minima.txt");

fn minimum<P: Puzzle>(fault: &Fault<P>) -> P {
    let line = MINIMA.lines().find_map(|line| line.strip_prefix(fault.name)?.strip_prefix(' '));
    parse(line.unwrap_or_else(|| panic!("tests/data/minima.txt lacks {}", fault.name)))
}

fn search<P: Puzzle>(fault: &Fault<P>, seed: u64) -> P {
    let finding = search_only(fault, limits(2_000, seed), search_at_random).finding;
    finding.unwrap_or_else(|| panic!("{} was not found from seed {seed}", fault.name)).case
}

#[test]
fn there_are_enough_faults_with_distinct_names() {
    let faults = all_faults();
    assert_eq!(faults.len(), MINIMA.lines().count());
    assert!(
        faults
            .iter()
            .all(|(name, _)| faults.iter().filter(|(other, _)| other == name).count() == 1)
    );
    assert!(
        PUZZLES.iter().all(|spec| faults
            .iter()
            .filter(|(_, owner)| owner.name == spec.name)
            .count()
            >= 8)
    );
}

fn every_engine_and_seed_gives_the_same_case<P: Puzzle + Arbitrary>() {
    for fault in P::FAULTS {
        let fails = |case: &P| matches!(fault.judge(case), Ok(Outcome::Failed(_)));
        let source = &mut quickcheck::Gen::from_size_and_seed(100, 0);
        let by_quickcheck = (0..2_000).map(|_| P::arbitrary(source)).find(fails);
        let mut by_bytes = (0..2_000_u32)
            .map(|number| from_bytes::<P>(&number.wrapping_mul(0x9e37_79b9).to_le_bytes()));
        let by_bytes = by_bytes.find(fails);
        for start in [Some(search(fault, 0)), Some(search(fault, 1)), by_quickcheck, by_bytes] {
            let start = start.unwrap_or_else(|| panic!("{} was not found", fault.name));
            let smallest = shrink(fault, start.clone(), Domain::Library, Breadth::IN_PROCESS);
            assert_eq!(&smallest.case, &minimum(fault), "{} from {start}", fault.name);
            assert_ne!(smallest.minimality, Minimality::Budget);
        }
    }
}

/// Counts through every value of every cell, which shares nothing with the minimizer's way.
fn all_cases<P: Puzzle>(size: Size) -> impl Iterator<Item = P> {
    let base = u32::from(P::SPEC.max_value) + 1;
    let shapes: Vec<(usize, usize)> =
        P::SPEC.parameters.iter().map(|parameter| (parameter.shape)(size)).collect();
    (0..base.pow(P::SPEC.cells(size) as u32)).map(move |number| {
        let digits =
            (0..P::SPEC.cells(size)).map(|cell| (number / base.pow(cell as u32) % base) as u8);
        let digits: Vec<u8> = digits.collect();
        let mut rest = &digits[..];
        let grids: Vec<Vec<&[u8]>> = shapes
            .iter()
            .map(|&(rows, columns)| {
                rest.split_off(..rows * columns).unwrap().chunks(columns).collect()
            })
            .collect();
        P::from_grids(
            P::SPEC.validate(&grids.iter().map(Vec::as_slice).collect::<Vec<_>>()).unwrap(),
        )
    })
}

/// Establishes the minima among all sizes that have at most 2^18 cases.
fn no_smaller_case_fails<P: Puzzle>() {
    let minima: Vec<Rank> = P::FAULTS.iter().map(|fault| rank(&minimum(fault))).collect();
    let is_affordable = |size: &Size| {
        P::SPEC.cells(*size) * (usize::from(P::SPEC.max_value) + 1).ilog2() as usize <= 18
    };
    for case in
        P::SPEC.sizes(Domain::Library).into_iter().filter(is_affordable).flat_map(all_cases::<P>)
    {
        let (place, right) = (rank(&case), case.fast_answer());
        for (fault, _) in P::FAULTS.iter().zip(&minima).filter(|(_, minimum)| place < **minimum) {
            assert_eq!((fault.solve)(&case), right, "{} fails on the smaller {case}", fault.name);
        }
    }
}

fn a_fault_is_diagnosed_as_itself_or_not_at_all<P: Puzzle>() {
    let mut undiagnosed = Vec::new();
    for fault in P::FAULTS {
        let outside = Function { solve: fault.solve, strict: false };
        let finding = search_only(&outside, limits(1_500, 0), search_small_to_large).finding;
        let diagnosis = finding.and_then(|Finding { case, failure, .. }| {
            diagnose(&outside, (&case, &failure), 1, Duration::from_secs(600)).unwrap()
        });
        match diagnosis {
            Some(named) => assert_eq!(named.name, fault.name),
            None => undiagnosed.push(fault.name),
        }
    }
    // No legal case has more than 32 columns.
    undiagnosed.retain(|&name| name != "32-bit-rows");
    assert_eq!(undiagnosed, [""; 0]);
}

#[test]
fn two_faults_at_once_get_no_diagnosis() {
    let [first, second] = ["no-complement", "last-row-unchecked"]
        .map(|name| find_fault::<gridcheck::coins::Case>(name).unwrap());
    let solve = |case: &gridcheck::coins::Case| {
        (first.solve)(case).filter(|answer| answer.is_solvable()).or((second.solve)(case))
    };
    let (both, case) = (Function { solve, strict: false }, minimum(first));
    let Ok(Outcome::Failed(failure)) = both.judge(&case) else { panic!("{case} passes") };
    assert!(diagnose(&both, (&case, &failure), 1, Duration::from_secs(600)).unwrap().is_none());
}
