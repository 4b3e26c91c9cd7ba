//! The generators' mix. A suite is only as good as the cases that it meets.

use std::collections::HashSet;

use arbitrary::Unstructured;
use gridcheck::internal::*;
use gridcheck::{AnyCase, Legal};
use quickcheck::Gen;

use crate::support::{for_each_puzzle, sample};

for_each_puzzle!(
    every_source_gives_a_good_mix,
    every_family_appears,
    legal_cases_are_legal,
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

/// A generated case is credited to a family if that one alone builds it from the same choices.
fn every_family_appears<P: Puzzle>() {
    let size = Size(4, 4);
    let mut seen = HashSet::new();
    for index in 0..200 {
        let case: P = generate_at(&mut Choices::seeded(0, index), Domain::Library, None, size);
        let rebuilt = |family: &&Family<P>| {
            let choices = &mut Choices::seeded(0, index);
            pick_family::<P>(choices);
            (family.build)(choices, size) == case
        };
        let makers: Vec<&Family<P>> = P::FAMILIES.iter().filter(rebuilt).collect();
        if let [only] = makers[..] {
            seen.insert(only.name);
        }
    }
    assert_eq!(seen.len(), P::FAMILIES.len(), "{seen:?}");
}

fn legal_cases_are_legal<P: AnyCase>() {
    assert!(sample::<P>(3_000, Domain::Legal).all(|case| case.is_in(Domain::Legal)));
    assert!(byte_strings(1_000).all(|bytes| decode::<Legal<P>>(&bytes).is_in(Domain::Legal)));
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

fn quickcheck_shrinks_only_downwards<P: AnyCase>() {
    for case in sample::<P>(20, Domain::Legal) {
        for Legal(smaller) in quickcheck::Arbitrary::shrink(&Legal(case.clone())).take(300) {
            assert!(
                rank(&smaller) < rank(&case) && smaller.is_in(Domain::Legal),
                "{case} to {smaller}"
            );
        }
    }
}
