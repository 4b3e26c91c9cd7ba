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
        assert!(share(&|case| case.size().0.max(case.size().1) <= 6) > 0.6, "most cases are small");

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
