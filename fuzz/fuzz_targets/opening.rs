//! A run opens with cases as `gridcheck verify` makes them, enough for its whole survey.
//!
//! Coverage cannot lead a fuzzer to a fault that takes no new branch, such as a bound that is one too
//! low at the largest side. Those cases go through every side and row, and are too slow to repeat.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use arbitrary::{Arbitrary, Unstructured};
use gridcheck::internal::Seeded;
use gridcheck::{AnyCase, Suite};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzzer_mutate};

/// Enough to hold the whole survey.
const CASES: u64 = 2_000;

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
    static FIRST_SEED: OnceLock<u32> = OnceLock::new();
    static NEXT: AtomicU64 = AtomicU64::new(0);
    let index = NEXT.load(Relaxed);
    if index == CASES || max_size < Seeded::BYTES {
        return fuzzer_mutate(data, size, max_size);
    }
    NEXT.store(index + 1, Relaxed);
    let seed = u64::from(*FIRST_SEED.get_or_init(|| seed));
    data[..Seeded::BYTES].copy_from_slice(&Seeded { seed, index }.to_bytes());
    Seeded::BYTES
});
