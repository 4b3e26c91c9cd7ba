//! A run opens with cases as `gridcheck verify` makes them, enough for its whole survey.
//!
//! Coverage cannot lead a fuzzer to a fault that takes no new branch, such as a bound that is one too
//! low at the largest side. Those cases go through every side and row, and are too slow to repeat.

use std::cell::{Cell, RefCell};

use arbitrary::{Arbitrary, Unstructured};
use gridcheck::internal::Seeded;
use gridcheck::{AnyCase, Suite};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzzer_mutate};

/// The opening comes after this many of the fuzzer's own small inputs, which catch a gross fault sooner.
const HEAD_START: u64 = 300;
/// Short inputs make more cases a second. libFuzzer keeps them short only without a mutator of ours,
/// so here they begin with this many bytes, and grow by one in so many runs.
const FIRST_BYTES: usize = 4;
const RUNS_PER_BYTE: u64 = 10_000;

#[derive(Debug)]
pub enum Input<C> {
    Opening(C),
    Mutated(C),
}

impl<'a, C: Arbitrary<'a>> Arbitrary<'a> for Input<C> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let is_opening = bytes.peek_bytes(bytes.len()).and_then(Seeded::from_bytes).is_some();
        C::arbitrary(bytes).map(if is_opening { Self::Opening } else { Self::Mutated })
    }
}

impl<C: AnyCase> Input<C> {
    pub fn try_on(self, suite: &Suite<C>) -> Corpus {
        match self {
            // Its bytes are only a number, so mutating them would lead nowhere.
            Self::Opening(case) => {
                suite.fuzz_closely(case);
                Corpus::Reject
            }
            Self::Mutated(case) => {
                suite.fuzz(case);
                Corpus::Keep
            }
        }
    }
}

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    thread_local! {
        static RUNS: Cell<u64> = const { Cell::new(0) };
        /// The cases that are still to come, last first.
        static OPENING: RefCell<Vec<Seeded>> = const { RefCell::new(Vec::new()) };
    }
    if RUNS.replace(RUNS.get() + 1) == HEAD_START {
        OPENING.set(Seeded::opening(seed.into()).rev().collect());
    }
    let longest = FIRST_BYTES + (RUNS.get() / RUNS_PER_BYTE) as usize;
    match OPENING.with_borrow_mut(Vec::pop).filter(|_| max_size >= Seeded::BYTES) {
        Some(case) => {
            data[..Seeded::BYTES].copy_from_slice(&case.to_bytes());
            Seeded::BYTES
        }
        None => fuzzer_mutate(data, size, max_size.min(size.max(longest))),
    }
});
