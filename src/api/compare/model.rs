//! A structure against its model, one operation at a time.

use std::fmt::Debug;
use std::sync::Arc;

use super::pair::is_equal;
use super::{Comparable, Comparison, of_reference};
use crate::draws::{Closure, Draws, Length};
use crate::engine::{Failure, Outcome, contain};
use crate::report::shortened;

/// An operation's line has at most this many characters.
const MOST_SHOWN: usize = 400;

/// Begins to compare a structure with a simple model of it. `new` makes an empty model, and `apply`
/// does one operation on it and returns what can be observed.
///
/// ```
/// use std::collections::{BinaryHeap, VecDeque};
///
/// // `Some` pushes, and `None` pops.
/// let found = gridcheck::model(VecDeque::new, |queue, step: &Option<u8>| match step {
///     Some(value) => { queue.push_back(*value); None }
///     None => queue.pop_front(),
/// })
/// .against(BinaryHeap::new, |heap, step| match step {
///     Some(value) => { heap.push(*value); None }
///     None => heap.pop(),
/// })
/// .operations(0..=100, |d, queue| (queue.is_empty() || d.boolean()).then(|| d.int(..)))
/// .run()
/// .unwrap_err();
/// assert_eq!(found.case(), &[Some(0), Some(1), None]);
/// ```
pub fn model<'a, M, O, A>(
    new: impl Fn() -> M + Send + Sync + 'a,
    apply: impl Fn(&mut M, &O) -> A + Send + Sync + 'a,
) -> Model<'a, M, O, A> {
    Model { new: Box::new(new), apply: Box::new(apply) }
}

type Apply<'a, M, O, A> = Box<dyn Fn(&mut M, &O) -> A + Send + Sync + 'a>;

/// A model that still needs the structure under test. [`model`] makes one.
#[must_use]
pub struct Model<'a, M, O, A> {
    new: Box<dyn Fn() -> M + Send + Sync + 'a>,
    apply: Apply<'a, M, O, A>,
}

/// A model and a structure that still need their operations.
#[must_use]
pub struct Steps<'a, M, S, O, A> {
    model: Model<'a, M, O, A>,
    candidate: Model<'a, S, O, A>,
}

impl<'a, M, O, A> Model<'a, M, O, A> {
    /// Gives the structure under test in the same way.
    pub fn against<S>(
        self,
        new: impl Fn() -> S + Send + Sync + 'a,
        apply: impl Fn(&mut S, &O) -> A + Send + Sync + 'a,
    ) -> Steps<'a, M, S, O, A> {
        Steps { model: self, candidate: model(new, apply) }
    }
}

impl<'a, M: 'a, S: 'a, O: Debug + Send + Sync + 'a, A: PartialEq + Debug + 'a>
    Steps<'a, M, S, O, A>
{
    /// Runs this many operations on both, up to the first whose results differ. `next` draws each,
    /// and sees the model as the earlier ones have left it.
    pub fn operations(
        self,
        count: impl Length,
        next: impl Fn(&mut Draws, &M) -> O + Send + Sync + 'a,
    ) -> Comparison<'a, Vec<O>, A> {
        let steps = Arc::new(self);
        let (least, most) = crate::draws::ends_of(count);
        let for_generator = Arc::clone(&steps);
        let generate = move |draws: &mut Draws| {
            let model = &for_generator.model;
            let mut state = (for_generator.model.new)();
            draws.vec(least..=most, |draws| {
                let operation = next(draws, &state);
                // The comparison meets the same panic, and can shrink it.
                let _ = contain(|| (model.apply)(&mut state, &operation));
                operation
            })
        };
        let generator = Closure { generate: Box::new(generate), is_ordered_by_text: false };
        Comparison::new(
            Box::new(move |operations: &Vec<O>| Ok(steps.trial(operations))),
            generator,
            |it| numbered(it),
        )
    }

    fn trial(&self, operations: &[O]) -> Outcome<Comparable<A>> {
        let answered = |value: A| Comparable { value, equals: A::eq };
        let (mut model, mut state) = match (contain(&self.model.new), contain(&self.candidate.new))
        {
            (Ok(model), Ok(state)) => (model, state),
            (Err(panic), _) => return of_reference(&panic),
            (_, Err(panic)) => return Outcome::Failed(Failure::panicked("", &panic)),
        };
        for (number, operation) in (1..).zip(operations) {
            let expected = match contain(|| (self.model.apply)(&mut model, operation)) {
                Ok(expected) => expected,
                Err(panic) => return of_reference(&panic),
            };
            let mut failure = match contain(|| (self.candidate.apply)(&mut state, operation)) {
                Ok(actual) if is_equal(&expected, &actual) => continue,
                Ok(actual) => Failure::wrong(answered(actual), ""),
                Err(panic) => Failure::panicked("", &panic),
            };
            failure.detail =
                format!("{}\nat step {number}", failure.detail).trim_start().to_owned();
            return Outcome::Failed(Failure { expected: Some(answered(expected)), ..failure });
        }
        Outcome::Agreed { with_reference: true }
    }
}

fn numbered<O: Debug>(operations: &[O]) -> Vec<String> {
    let width = operations.len().to_string().len();
    let line = |(number, operation): (usize, &O)| {
        format!("{number:>width$}. {}", shortened(&format!("{operation:?}"), MOST_SHOWN))
    };
    (1..).zip(operations).map(line).collect()
}
