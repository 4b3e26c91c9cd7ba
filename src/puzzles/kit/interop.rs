//! Lets quickcheck and fuzzers generate and shrink the case types.

use std::ops::Deref;

use arbitrary::Unstructured;

use super::space::smaller_cases;
use super::{Cases, Choices, Domain, Puzzle, generate, generate_at};
use crate::engine::seed_from;

/// After this many cases that are too large for quickcheck's size, the smallest size is taken.
const SIZE_ATTEMPTS: u64 = 64;

/// One of [`lock::Case`](crate::lock::Case), [`coins::Case`](crate::coins::Case) and
/// [`clocks::Case`](crate::clocks::Case). Other crates cannot implement it.
pub trait AnyCase: Puzzle {}

/// A case that the judge could set.
///
/// A bare `Case` is generated with any side from 1 to 64, solvable or not. Wrap it in `Legal` to
/// test code that relies on the judge's limits. Shrinking then stays legal too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legal<C>(pub C);

impl<C> Deref for Legal<C> {
    type Target = C;

    fn deref(&self) -> &C {
        &self.0
    }
}

impl<'a, C: AnyCase> arbitrary::Arbitrary<'a> for Legal<C> {
    fn arbitrary(input: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        from_unstructured(input, Domain::Legal).map(Self)
    }
}

impl<C: AnyCase> quickcheck::Arbitrary for Legal<C> {
    fn arbitrary(source: &mut quickcheck::Gen) -> Self {
        Self(from_quickcheck(source, Domain::Legal))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(smaller_cases(&self.0, Domain::Legal).map(Self))
    }
}

/// The case that a fuzz target makes of these bytes.
pub fn from_bytes<P: Puzzle>(bytes: &[u8]) -> P {
    generate(&mut Choices::from_bytes(bytes), Domain::Library, None)
}

/// Reads the raw bytes, so a new release of `arbitrary` cannot change what an input means.
pub(crate) fn from_unstructured<P: Puzzle>(
    input: &mut Unstructured,
    domain: Domain,
) -> arbitrary::Result<P> {
    let bytes = input.peek_bytes(input.len()).unwrap_or_default();
    let mut choices = Choices::from_bytes(bytes);
    let case = generate(&mut choices, domain, None);
    input.bytes(bytes.len() - choices.bytes_left())?;
    Ok(case)
}

/// No side is above quickcheck's size, if the domain has such cases. Its default of 100 allows all.
pub(crate) fn from_quickcheck<P: Puzzle>(source: &mut quickcheck::Gen, domain: Domain) -> P {
    let seed = seed_from(source);
    let mut cases =
        (0..SIZE_ATTEMPTS).map(|index| generate(&mut Choices::seeded(seed, index), domain, None));
    cases.find(|case: &P| case.size().0.max(case.size().1) <= source.size()).unwrap_or_else(|| {
        generate_at(&mut Choices::seeded(seed, 0), domain, None, P::SPEC.sizes(domain)[0])
    })
}

pub(crate) fn shrink<P: Puzzle>(case: &P) -> Cases<P> {
    smaller_cases(case, Domain::Library)
}

/// The traits that every `Case` has. They are foreign, so no blanket implementation can give them.
macro_rules! case_traits {
    ($case:ty) => {
        impl crate::AnyCase for $case {}

        /// Reads one case in any notation that `gridcheck solve` takes.
        impl std::str::FromStr for $case {
            type Err = crate::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                crate::puzzles::kit::notation::parse_one(text)
            }
        }

        /// Each grid's name and its rows with `/` between them, which parses back.
        impl std::fmt::Display for $case {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                crate::puzzles::kit::notation::write_compact(self, f)
            }
        }

        impl std::fmt::Debug for $case {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                crate::puzzles::kit::notation::write_compact(self, f)
            }
        }

        impl<'a> arbitrary::Arbitrary<'a> for $case {
            fn arbitrary(input: &mut arbitrary::Unstructured<'a>) -> arbitrary::Result<Self> {
                crate::puzzles::kit::interop::from_unstructured(
                    input,
                    crate::puzzles::kit::Domain::Library,
                )
            }
        }

        impl quickcheck::Arbitrary for $case {
            fn arbitrary(source: &mut quickcheck::Gen) -> Self {
                crate::puzzles::kit::interop::from_quickcheck(
                    source,
                    crate::puzzles::kit::Domain::Library,
                )
            }

            fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
                crate::puzzles::kit::interop::shrink(self)
            }
        }
    };
}

pub(crate) use case_traits;
