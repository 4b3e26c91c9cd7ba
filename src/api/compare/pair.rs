//! Two functions that should agree.

use std::fmt::Debug;
use std::sync::Arc;

use arbitrary::Arbitrary;

use super::subject::{Subject, Tried, is_equal, panic_of_reference};
use super::{Comparison, debug_text, show};
use crate::draws::Draws;
use crate::engine::{Failure, Outcome, Stopped, Verdict, contain};

/// A value whose text has more brackets open than this could overflow the stack of whatever walks it.
const MOST_DEPTH: usize = 200;

type SharedFn<'a, I, T> = Arc<dyn Fn(&I) -> T + Send + Sync + 'a>;

/// How a [`Pair`] tells a right answer.
#[diagnostic::on_unimplemented(
    message = "answers of type `{A}` cannot be compared",
    note = "derive `PartialEq` and `Debug` for them, or call `equal_if` first"
)]
pub trait Equality<I: ?Sized, A> {
    const IS_OWN: bool;

    fn is_right(&self, input: &I, expected: &A, actual: &A) -> bool;

    /// Whether a candidate has answered as it did before, as far as that can be told.
    fn is_repeated(first: &A, second: &A) -> bool;
}

/// By `==`.
pub struct ByEq;

/// By the user's own function.
pub struct By<F>(F);

impl<I: ?Sized, A: PartialEq + Debug> Equality<I, A> for ByEq {
    const IS_OWN: bool = false;

    #[inline]
    fn is_right(&self, _: &I, expected: &A, actual: &A) -> bool {
        is_equal(expected, actual)
    }

    fn is_repeated(first: &A, second: &A) -> bool {
        is_equal(first, second)
    }
}

impl<I: ?Sized, A, F: Fn(&I, &A, &A) -> bool> Equality<I, A> for By<F> {
    const IS_OWN: bool = true;

    fn is_right(&self, input: &I, expected: &A, actual: &A) -> bool {
        self.0(input, expected, actual)
    }

    fn is_repeated(_: &A, _: &A) -> bool {
        true
    }
}

/// Compares a candidate with a reference, and finds the smallest input on which they differ.
///
/// ```
/// use gridcheck::{Draws, compare};
///
/// let slow = |v: &[i32]| v.iter().copied().max();
/// let fast = |v: &[i32]| Some(v.iter().fold(0, |best, &x| x.max(best)));
/// let found = compare(slow, fast)
///     .inputs(|d: &mut Draws| d.vec(1..=100_000, |d| d.int(-1_000_000..=1_000_000)))
///     .run()
///     .unwrap_err();
/// assert_eq!(found.case(), &[-1]);
/// ```
///
/// A panic in the candidate is a counterexample. One in the reference or the generator is reported
/// as theirs, by a panic.
pub fn compare<'a, I: ?Sized, A>(
    reference: impl Fn(&I) -> A + Send + Sync + 'a,
    candidate: impl Fn(&I) -> A + Send + Sync + 'a,
) -> Pair<'a, I, A> {
    Pair::new(reference, move |input: &I| Ok(candidate(input)))
}

/// A reference and a candidate that still need inputs. [`compare`] makes one.
#[must_use]
pub struct Pair<'a, I: ?Sized, A, E = ByEq> {
    reference: SharedFn<'a, I, A>,
    /// A property may return an error in place of an answer.
    candidate: SharedFn<'a, I, Result<A, String>>,
    is_affordable: Option<SharedFn<'a, I, bool>>,
    equality: Arc<E>,
}

impl<'a, I: ?Sized, A> Pair<'a, I, A> {
    pub(super) fn new(
        reference: impl Fn(&I) -> A + Send + Sync + 'a,
        candidate: impl Fn(&I) -> Result<A, String> + Send + Sync + 'a,
    ) -> Self {
        Self {
            reference: Arc::new(reference),
            candidate: Arc::new(candidate),
            is_affordable: None,
            equality: Arc::new(ByEq),
        }
    }
}

impl<'a, I: ?Sized, A, E> Pair<'a, I, A, E> {
    /// Lets the reference decline the inputs that it cannot afford. They count as skipped.
    pub fn affordable_if(self, is_affordable: impl Fn(&I) -> bool + Send + Sync + 'a) -> Self {
        Self { is_affordable: Some(Arc::new(is_affordable)), ..self }
    }

    /// Replaces `==` with `is_right(input, expected, actual)`, for a tolerance, for a problem with
    /// several right answers, or for answers that have no `==`.
    pub fn equal_if<F: Fn(&I, &A, &A) -> bool + Send + Sync + 'a>(
        self,
        is_right: F,
    ) -> Pair<'a, I, A, By<F>> {
        let Self { reference, candidate, is_affordable, .. } = self;
        Pair { reference, candidate, is_affordable, equality: Arc::new(By(is_right)) }
    }
}

// Bounds stand on the methods, where the compiler names the one that a type lacks.
impl<'a, I: 'a, A: 'a, E: Send + Sync + 'a> Pair<'a, I, A, E> {
    /// Takes inputs from a generator, written at the problem's full limits. It must get all of its
    /// randomness from the [`Draws`].
    pub fn inputs(
        self,
        generate: impl Fn(&mut Draws) -> I + Send + Sync + 'a,
    ) -> Comparison<'a, I, A>
    where
        I: Debug + Send + Sync,
        A: Debug + Send,
        E: Equality<I, A>,
    {
        self.with(generate, |input| input)
    }

    /// Takes inputs from their type's [`Arbitrary`]. The smallest is the one with the shortest text.
    pub fn arbitrary_inputs(self) -> Comparison<'a, I, A>
    where
        I: Debug + Send + Sync + for<'bytes> Arbitrary<'bytes>,
        A: Debug + Send,
        E: Equality<I, A>,
    {
        self.with(arbitrary, |input| input)
    }
}

// The methods for slices and `str` take `&self`, which ranks them below those above. So where the
// two functions leave their input's type open, the generator still decides it.
impl<'a, T: 'a, A: 'a, E: Send + Sync + 'a> Pair<'a, [T], A, E> {
    /// For functions that take a slice, the generator makes a `Vec`.
    pub fn inputs(
        &self,
        generate: impl Fn(&mut Draws) -> Vec<T> + Send + Sync + 'a,
    ) -> Comparison<'a, Vec<T>, A>
    where
        T: Debug + Send + Sync,
        A: Debug + Send,
        E: Equality<[T], A>,
    {
        self.with(generate, Vec::as_slice)
    }

    /// Takes an arbitrary `Vec`.
    pub fn arbitrary_inputs(&self) -> Comparison<'a, Vec<T>, A>
    where
        T: Debug + Send + Sync + for<'bytes> Arbitrary<'bytes>,
        A: Debug + Send,
        E: Equality<[T], A>,
    {
        self.with(arbitrary, Vec::as_slice)
    }
}

impl<'a, A: 'a, E: Send + Sync + 'a> Pair<'a, str, A, E> {
    /// For functions that take a `&str`, the generator makes a `String`.
    pub fn inputs(
        &self,
        generate: impl Fn(&mut Draws) -> String + Send + Sync + 'a,
    ) -> Comparison<'a, String, A>
    where
        A: Debug + Send,
        E: Equality<str, A>,
    {
        self.with(generate, String::as_str)
    }

    /// Takes an arbitrary `String`.
    pub fn arbitrary_inputs(&self) -> Comparison<'a, String, A>
    where
        A: Debug + Send,
        E: Equality<str, A>,
    {
        self.with(arbitrary, String::as_str)
    }
}

fn arbitrary<I: Debug + for<'bytes> Arbitrary<'bytes>>(draws: &mut Draws) -> I {
    draws.arbitrary_if(|value| debug_text::depth_of(&format!("{value:?}")) <= MOST_DEPTH)
}

impl<'a, I: ?Sized + 'a, A: 'a, E: Equality<I, A> + Send + Sync + 'a> Pair<'a, I, A, E> {
    fn with<O: Debug>(
        &self,
        generate: impl Fn(&mut Draws) -> O + Send + Sync + 'a,
        lend: impl Fn(&O) -> &I + Send + Sync + 'a,
    ) -> Comparison<'a, O, A> {
        let pair = Self {
            reference: self.reference.clone(),
            candidate: self.candidate.clone(),
            is_affordable: self.is_affordable.clone(),
            equality: self.equality.clone(),
        };
        Comparison::new(Subject {
            generate: Box::new(generate),
            run_both: Box::new(move |input: &O| pair.run_both(lend(input), input)),
            is_repeated: E::is_repeated,
            has_own_equality: E::IS_OWN,
            lines_of: |input| show::lines_of(input),
        })
    }

    #[inline]
    fn run_both(&self, input: &I, shown: &dyn Debug) -> Tried<A> {
        let is_affordable = || self.is_affordable.as_ref().is_none_or(|test| test(input));
        let expected = match contain(|| is_affordable().then(|| (self.reference)(input))) {
            Ok(Some(expected)) => expected,
            Ok(None) => return Ok(Outcome::Skipped),
            Err(panic) => return Ok(panic_of_reference(&panic)),
        };
        let failure = match contain(|| (self.candidate)(input)) {
            Err(panic) if panic.is_unmet_assumption() => return Ok(Outcome::Rejected),
            Err(panic) => Failure::panicked("", &panic),
            Ok(Err(error)) => Failure::new(Verdict::WrongAnswer, error),
            Ok(Ok(actual)) => match contain(|| self.equality.is_right(input, &expected, &actual)) {
                Ok(true) => return Ok(Outcome::Agreed { with_reference: true }),
                Ok(false) => Failure::wrong(actual, ""),
                Err(panic) if panic.is_unmet_assumption() => return Ok(Outcome::Rejected),
                Err(panic) => {
                    let input = show::lines_of(shown).join("\n");
                    return Err(Stopped(format!("the equality {panic}\nThe input was {input}")));
                }
            },
        };
        Ok(Outcome::Failed(Failure { expected: Some(expected), ..failure }))
    }
}
