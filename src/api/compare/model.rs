//! A structure against its model, one operation at a time.

use std::fmt::Debug;
use std::sync::Arc;

use super::Comparison;
use super::subject::{Subject, is_equal, panic_of_reference};
use crate::draws::{Draws, Length};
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
    Model { start: Box::new(|_| ()), side: Side::new(move |()| new(), apply) }
}

/// [`model`] for structures that are made from an argument, such as a capacity. `start` draws it,
/// and both sides' `new` take it. A case is that argument and the operations.
///
/// ```
/// // Each says how many values it holds. With a capacity of 3, the second holds one too many.
/// let keep = |most: fn(usize) -> usize| {
///     move |(capacity, count): &mut (usize, usize), _: &u8| {
///         *count = most(*capacity).min(*count + 1);
///         *count
///     }
/// };
/// let found = gridcheck::model_from(|d| d.int(1..=64), |&capacity| (capacity, 0), keep(|it| it))
///     .against(|&capacity| (capacity, 0), keep(|it| if it == 3 { 4 } else { it }))
///     .operations(0..=100, |d, _| d.int(..))
///     .run()
///     .unwrap_err();
/// assert_eq!(found.case(), &(3, vec![0; 4]));
/// ```
pub fn model_from<'a, C, M, O, A>(
    start: impl Fn(&mut Draws) -> C + Send + Sync + 'a,
    new: impl Fn(&C) -> M + Send + Sync + 'a,
    apply: impl Fn(&mut M, &O) -> A + Send + Sync + 'a,
) -> Model<'a, M, O, A, C, true> {
    Model { start: Box::new(start), side: Side::new(new, apply) }
}

type Apply<'a, S, O, A> = Box<dyn Fn(&mut S, &O) -> A + Send + Sync + 'a>;

/// The model or the structure: how it is made from a start, and how it does an operation.
struct Side<'a, C, S, O, A> {
    new: Box<dyn Fn(&C) -> S + Send + Sync + 'a>,
    apply: Apply<'a, S, O, A>,
}

impl<'a, C, S, O, A> Side<'a, C, S, O, A> {
    fn new(
        new: impl Fn(&C) -> S + Send + Sync + 'a,
        apply: impl Fn(&mut S, &O) -> A + Send + Sync + 'a,
    ) -> Self {
        Self { new: Box::new(new), apply: Box::new(apply) }
    }
}

/// A model that still needs the structure under test. [`model`] makes one, and [`model_from`] one
/// whose start, a `C`, is drawn.
#[must_use]
pub struct Model<'a, M, O, A, C = (), const IS_DRAWN: bool = false> {
    start: Box<dyn Fn(&mut Draws) -> C + Send + Sync + 'a>,
    side: Side<'a, C, M, O, A>,
}

/// A model and a structure that still need their operations.
#[must_use]
pub struct Steps<'a, M, S, O, A, C = (), const IS_DRAWN: bool = false> {
    model: Model<'a, M, O, A, C, IS_DRAWN>,
    candidate: Side<'a, C, S, O, A>,
}

impl<'a, M, O, A> Model<'a, M, O, A> {
    /// Gives the structure under test in the same way.
    pub fn against<S>(
        self,
        new: impl Fn() -> S + Send + Sync + 'a,
        apply: impl Fn(&mut S, &O) -> A + Send + Sync + 'a,
    ) -> Steps<'a, M, S, O, A> {
        Steps { model: self, candidate: Side::new(move |()| new(), apply) }
    }
}

impl<'a, M, O, A, C> Model<'a, M, O, A, C, true> {
    /// Gives the structure under test, which is made from the same start.
    pub fn against<S>(
        self,
        new: impl Fn(&C) -> S + Send + Sync + 'a,
        apply: impl Fn(&mut S, &O) -> A + Send + Sync + 'a,
    ) -> Steps<'a, M, S, O, A, C, true> {
        Steps { model: self, candidate: Side::new(new, apply) }
    }
}

impl<'a, M: 'a, S: 'a, O: 'a, A: 'a> Steps<'a, M, S, O, A> {
    /// Runs this many operations on both, up to the first whose results differ. `next` draws each,
    /// and sees the model as the earlier ones have left it.
    pub fn operations(
        self,
        count: impl Length,
        next: impl Fn(&mut Draws, &M) -> O + Send + Sync + 'a,
    ) -> Comparison<'a, Vec<O>, A>
    where
        O: Debug + Send + Sync,
        A: PartialEq + Debug + Send,
    {
        let (steps, count) = (Arc::new(self), crate::draws::ends_of(count));
        let drawing = Arc::clone(&steps);
        Comparison::new(Subject {
            generate: Box::new(move |draws| drawing.model.draw(draws, count, &next).1),
            run_both: Box::new(move |operations| Ok(steps.run_both(&(), operations))),
            is_repeated: is_equal,
            has_own_equality: false,
            lines_of: |operations| numbered(operations),
        })
    }
}

impl<'a, M: 'a, S: 'a, O: 'a, A: 'a, C: 'a> Steps<'a, M, S, O, A, C, true> {
    /// The same after a drawn start.
    pub fn operations(
        self,
        count: impl Length,
        next: impl Fn(&mut Draws, &M) -> O + Send + Sync + 'a,
    ) -> Comparison<'a, (C, Vec<O>), A>
    where
        C: Debug + Send + Sync,
        O: Debug + Send + Sync,
        A: PartialEq + Debug + Send,
    {
        let (steps, count) = (Arc::new(self), crate::draws::ends_of(count));
        let drawing = Arc::clone(&steps);
        Comparison::new(Subject {
            generate: Box::new(move |draws| drawing.model.draw(draws, count, &next)),
            run_both: Box::new(move |(start, operations)| Ok(steps.run_both(start, operations))),
            is_repeated: is_equal,
            has_own_equality: false,
            lines_of: |(start, operations)| {
                [vec![format!("start: {}", shown(start))], numbered(operations)].concat()
            },
        })
    }
}

impl<M, O, A, C, const IS_DRAWN: bool> Model<'_, M, O, A, C, IS_DRAWN> {
    /// A start and its operations. A panic of the model's is left for the comparison, which meets
    /// it again and can shrink it.
    fn draw(
        &self,
        draws: &mut Draws,
        (least, most): (usize, usize),
        next: &impl Fn(&mut Draws, &M) -> O,
    ) -> (C, Vec<O>) {
        let start = (self.start)(draws);
        let Ok(mut state) = contain(|| (self.side.new)(&start)) else { return (start, Vec::new()) };
        let operations = draws.vec(least..=most, |draws| {
            let operation = next(draws, &state);
            let _ = contain(|| (self.side.apply)(&mut state, &operation));
            operation
        });
        (start, operations)
    }
}

impl<M, S, O, A: PartialEq + Debug, C, const IS_DRAWN: bool> Steps<'_, M, S, O, A, C, IS_DRAWN> {
    fn run_both(&self, start: &C, operations: &[O]) -> Outcome<A> {
        let (reference, candidate) = (&self.model.side, &self.candidate);
        let mut model = match contain(|| (reference.new)(start)) {
            Ok(model) => model,
            Err(panic) => return panic_of_reference(&panic),
        };
        let mut state = match contain(|| (candidate.new)(start)) {
            Ok(state) => state,
            Err(panic) if panic.is_unmet_assumption() => return Outcome::Rejected,
            Err(panic) => return Outcome::Failed(Failure::panicked("", &panic)),
        };
        for (number, operation) in (1..).zip(operations) {
            let expected = match contain(|| (reference.apply)(&mut model, operation)) {
                Ok(expected) => expected,
                Err(panic) => return panic_of_reference(&panic),
            };
            let mut failure = match contain(|| (candidate.apply)(&mut state, operation)) {
                Ok(actual) if is_equal(&expected, &actual) => continue,
                Ok(actual) => Failure::wrong(actual, ""),
                Err(panic) if panic.is_unmet_assumption() => return Outcome::Rejected,
                Err(panic) => Failure::panicked("", &panic),
            };
            failure.detail =
                format!("{}\nat step {number}", failure.detail).trim_start().to_owned();
            return Outcome::Failed(Failure { expected: Some(expected), ..failure });
        }
        Outcome::Agreed { with_reference: true }
    }
}

fn numbered<O: Debug>(operations: &[O]) -> Vec<String> {
    let width = operations.len().to_string().len();
    let line = |(number, operation): (usize, &O)| format!("{number:>width$}. {}", shown(operation));
    (1..).zip(operations).map(line).collect()
}

fn shown(value: &dyn Debug) -> String {
    shortened(&format!("{value:?}"), MOST_SHOWN)
}
