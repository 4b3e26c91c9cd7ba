//! What a comparison compares, and how its types are hidden from the engine.
//!
//! Generic code is compiled in the user's crate, once for each type, after every edit. So each input
//! becomes an [`AnyInput`], which can try and show itself, and the engine meets only that one type.

use std::fmt::{self, Debug};
use std::sync::Mutex;

use super::debug_text::is_same;
use crate::api::counterexample::{Counterexample, Judged};
use crate::draws::Draws;
use crate::engine::{Failure, Outcome, Panic, Stopped, lock};

/// How the origin of a panic begins if it is the reference's.
pub(super) const OF_REFERENCE: &str = "reference";

/// What comes of running both sides on one input.
pub(super) type Tried<A> = Result<Outcome<A>, Stopped>;

type RunBoth<'a, I, A> = Box<dyn Fn(&I) -> Tried<A> + Send + Sync + 'a>;
/// What comes of a run, with its case and its answers left out.
pub(super) type Untyped = Result<Judged<(), ()>, Stopped>;

pub(super) struct Subject<'a, I, A> {
    pub generate: Box<dyn Fn(&mut Draws) -> I + Send + Sync + 'a>,
    pub run_both: RunBoth<'a, I, A>,
    /// Whether a candidate has answered as it did before, as far as that can be told.
    pub is_repeated: fn(&A, &A) -> bool,
    /// Whether answers are compared in another way than by `==`.
    pub has_own_equality: bool,
    /// The lines that show an input.
    pub lines_of: fn(&I) -> Vec<String>,
}

/// An input of any type. It keeps the answers of its first failure.
pub(super) trait AnyInput: Debug + Send + Sync {
    fn run(&self) -> Tried<Answer>;

    fn lines(&self) -> Vec<String>;

    fn has_own_equality(&self) -> bool;

    /// The `Debug` texts of the answers that it keeps.
    fn answers(&self) -> Answers<String>;

    /// Gives the input and those answers back to the code that knows their types.
    fn hand_over(self: Box<Self>);
}

pub(super) type Input<'r> = Box<dyn AnyInput + 'r>;
pub(super) type Generate<'r> = &'r (dyn Fn(&mut Draws) -> Input<'r> + Send + Sync);

/// All that the engine asks of an answer is whether it comes again.
#[derive(PartialEq)]
pub(super) enum Answer {
    AsAtFirst,
    Other,
}

pub(super) struct Answers<A> {
    pub expected: Option<A>,
    pub actual: Option<A>,
}

/// What the inputs of one run share.
struct Run<'r, 'a, I, A> {
    subject: &'r Subject<'a, I, A>,
    handed_over: Mutex<Option<(I, Answers<A>)>>,
}

struct Typed<'r, 'a, I, A> {
    input: I,
    run: &'r Run<'r, 'a, I, A>,
    first_answers: Mutex<Option<Answers<A>>>,
}

impl<I: Debug + Send + Sync, A: Debug + Send> Subject<'_, I, A> {
    /// `search` must hand over the input of its counterexample.
    pub fn judged(&self, search: &dyn Fn(Generate) -> Untyped) -> Result<Judged<I, A>, Stopped> {
        let run = Run { subject: self, handed_over: Mutex::new(None) };
        let judged = search(&|draws| {
            let input = (self.generate)(draws);
            Box::new(Typed { input, run: &run, first_answers: Mutex::new(None) })
        });
        Ok(match judged? {
            Ok(compared) => Ok(compared),
            Err(found) => {
                let (case, Answers { expected, actual }) =
                    lock(&run.handed_over).take().expect("the input is handed over");
                Err(Box::new(Counterexample { case, expected, actual, facts: found.facts }))
            }
        })
    }
}

impl<I: Debug + Send + Sync, A: Debug + Send> AnyInput for Typed<'_, '_, I, A> {
    fn run(&self) -> Tried<Answer> {
        Ok(match (self.run.subject.run_both)(&self.input)? {
            Outcome::Failed(failure) => Outcome::Failed(self.keep_answers(failure)),
            Outcome::Agreed { with_reference } => Outcome::Agreed { with_reference },
            Outcome::Skipped => Outcome::Skipped,
            Outcome::Rejected => Outcome::Rejected,
            Outcome::Excused(why) => Outcome::Excused(why),
        })
    }

    fn lines(&self) -> Vec<String> {
        (self.run.subject.lines_of)(&self.input)
    }

    fn has_own_equality(&self) -> bool {
        self.run.subject.has_own_equality
    }

    fn answers(&self) -> Answers<String> {
        let text = |answer: &Option<A>| answer.as_ref().map(|it| format!("{it:?}"));
        let kept = lock(&self.first_answers);
        let Answers { expected, actual } = kept.as_ref().expect("it has failed");
        Answers { expected: text(expected), actual: text(actual) }
    }

    fn hand_over(self: Box<Self>) {
        let answers = lock(&self.first_answers).take().expect("it has failed");
        *lock(&self.run.handed_over) = Some((self.input, answers));
    }
}

impl<I, A> Typed<'_, '_, I, A> {
    #[cold]
    fn keep_answers(&self, failure: Failure<A>) -> Failure<Answer> {
        let Failure { verdict, origin, expected, actual, detail, output } = failure;
        let (mut kept, is_repeated) = (lock(&self.first_answers), self.run.subject.is_repeated);
        let answer = match (kept.as_ref().and_then(|first| first.actual.as_ref()), &actual) {
            (_, None) => None,
            (Some(first), Some(again)) if !is_repeated(first, again) => Some(Answer::Other),
            _ => Some(Answer::AsAtFirst),
        };
        kept.get_or_insert(Answers { expected, actual });
        Failure { verdict, origin, expected: None, actual: answer, detail, output }
    }
}

impl<I: Debug, A> Debug for Typed<'_, '_, I, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.input.fmt(f)
    }
}

/// A failure of its own kind, so that it is shrunk and saved like any other.
pub(super) fn panic_of_reference<A>(panic: &Panic) -> Outcome<A> {
    if panic.is_unmet_assumption() {
        return Outcome::Rejected;
    }
    Outcome::Failed(Failure {
        origin: format!("{OF_REFERENCE}{}", panic.place),
        ..Failure::panicked("the reference ", panic)
    })
}

/// Two answers that hold NaN equal nothing, not even themselves, so their text decides.
#[inline]
pub(super) fn is_equal<A: PartialEq + Debug>(expected: &A, actual: &A) -> bool {
    expected == actual
        || expected.ne(expected) && is_same(&format!("{expected:?}"), &format!("{actual:?}"))
}
