//! Comparing any two Rust functions.

use std::fmt::Debug;
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use arbitrary::Arbitrary;
use quickcheck::{Gen, TestResult, Testable};
use serde_json::Value;

use super::counterexample::{Counterexample, Judged};
use super::saved_tapes;
use super::settings::{FUZZING_BUDGET, default_limits};
use crate::draws::{Case, Closure, Draws, Generated, Generator, Script, TapeSpace};
use crate::engine::{
    Budget, Ending, Failure, Finding, Judge, Limits, Outcome, Plan, Searcher, Stopped, contain, run,
};
use crate::puzzles::kit::interop::seed_from;
use crate::report::{Exhibit, Picture, Report, Shown, save, shortened};

const BATCH: u64 = 32;
/// How far a count may go. No list is longer.
const FULL_REACH: u64 = 1 << 21;
/// An input whose text is longer than this is shown on several lines.
const LINE: usize = 100;
/// The most characters that are shown of an input or an answer.
const MOST_SHOWN: usize = 4_000;

type Function<'a, I, T> = Box<dyn Fn(&I) -> T + Send + Sync + 'a>;
type Equality<'a, I, A> = Box<dyn Fn(&I, &A, &A) -> bool + Send + Sync + 'a>;

/// Compares a candidate with a reference, and finds the smallest input on which they differ.
///
/// ```
/// use gridcheck::{Draws, compare};
///
/// let slow = |v: &Vec<i32>| v.iter().copied().max();
/// let fast = |v: &Vec<i32>| Some(v.iter().fold(0, |best, &x| x.max(best)));
/// let found = compare(slow, fast)
///     .inputs(|d: &mut Draws| d.vec(1..=100_000, |d| d.int(-1_000_000..=1_000_000)))
///     .run()
///     .unwrap_err();
/// assert_eq!(found.case(), &[-1]);
/// ```
///
/// A panic in the candidate is a counterexample. One in the reference or the generator is reported
/// as theirs, by a panic.
pub fn compare<'a, I, A: PartialEq + Debug>(
    reference: impl Fn(&I) -> A + Send + Sync + 'a,
    candidate: impl Fn(&I) -> A + Send + Sync + 'a,
) -> Pair<'a, I, A> {
    // Two answers that hold NaN equal nothing, not even themselves, so their text decides.
    let is_equal = |_: &I, expected: &A, actual: &A| {
        expected == actual
            || expected.ne(expected) && format!("{expected:?}") == format!("{actual:?}")
    };
    let (reference, candidate) = (Box::new(reference), Box::new(candidate));
    Pair { reference, candidate, is_affordable: None, is_equal: Box::new(is_equal) }
}

/// A reference and a candidate that still need inputs. [`compare`] makes one.
#[must_use]
pub struct Pair<'a, I, A> {
    reference: Function<'a, I, A>,
    candidate: Function<'a, I, A>,
    is_affordable: Option<Function<'a, I, bool>>,
    is_equal: Equality<'a, I, A>,
}

impl<'a, I: Debug + Send + Sync, A> Pair<'a, I, A> {
    /// Takes inputs from a generator, written at the problem's full limits. It must get all of its
    /// randomness from the [`Draws`].
    pub fn inputs(
        self,
        generate: impl Fn(&mut Draws) -> I + Send + Sync + 'a,
    ) -> Comparison<'a, I, A> {
        self.with(Closure { generate: Box::new(generate), is_ordered_by_text: false })
    }

    /// Takes inputs from their type's [`Arbitrary`]. The smallest is the one with the shortest text.
    pub fn arbitrary_inputs(self) -> Comparison<'a, I, A>
    where
        I: for<'bytes> Arbitrary<'bytes>,
    {
        let generate = Box::new(|draws: &mut Draws| draws.arbitrary());
        self.with(Closure { generate, is_ordered_by_text: true })
    }

    /// Lets the reference decline the inputs that it cannot afford. They count as skipped.
    pub fn affordable_if(self, is_affordable: impl Fn(&I) -> bool + Send + Sync + 'a) -> Self {
        Self { is_affordable: Some(Box::new(is_affordable)), ..self }
    }

    /// Replaces `==` with `is_right(input, expected, actual)`, for a tolerance or for a problem with
    /// several right answers.
    pub fn equal_if(self, is_right: impl Fn(&I, &A, &A) -> bool + Send + Sync + 'a) -> Self {
        Self { is_equal: Box::new(is_right), ..self }
    }

    fn with(self, generator: Closure<'a, I>) -> Comparison<'a, I, A> {
        Comparison {
            pair: self,
            space: TapeSpace::new(generator),
            limits: None,
            folder: OnceLock::new(),
            quickchecked: AtomicU64::new(0),
        }
    }
}

impl<I: Debug, A: PartialEq + Send> Judge<Case<I>> for Pair<'_, I, A> {
    type Answer = A;

    fn judge(&self, case: &Case<I>) -> Result<Outcome<A>, Stopped> {
        let input = &case.made.input;
        let blame = |who: &str, panic| {
            let input = shortened(&format!("{input:?}"), MOST_SHOWN);
            Stopped(format!("the {who} {panic}\nThe input was {input}"))
        };
        let is_affordable = || self.is_affordable.as_ref().is_none_or(|test| test(input));
        let expected = contain(|| is_affordable().then(|| (self.reference)(input)));
        let Some(expected) = expected.map_err(|panic| blame("reference", panic))? else {
            return Ok(Outcome::Skipped);
        };
        let failure = match contain(|| (self.candidate)(input)) {
            Err(panic) => Failure::panicked("", &panic),
            Ok(actual) => match contain(|| (self.is_equal)(input, &expected, &actual)) {
                Ok(true) => return Ok(Outcome::Agreed { with_reference: true }),
                Ok(false) => Failure::wrong(actual, ""),
                Err(panic) => return Err(blame("equality", panic)),
            },
        };
        Ok(Outcome::Failed(Failure { expected: Some(expected), ..failure }))
    }
}

/// A reference, a candidate and their inputs. The one definition runs as a test ([`Self::assert`]),
/// as a fuzz target ([`Self::fuzz`]) and as a property, since it is [`quickcheck::Testable`].
///
/// By default it compares 2,000 cases from seed 0, and begins none after 20 seconds.
/// `GRIDCHECK_CASES` and `GRIDCHECK_SEED` in the environment change the defaults.
///
/// In a test, a failure is saved under `tests/failures/`, and runs first from then on.
#[must_use]
pub struct Comparison<'a, I, A> {
    pair: Pair<'a, I, A>,
    space: TapeSpace<Closure<'a, I>>,
    /// `None` spares a fuzz target, which needs none, from reading the environment on every input.
    limits: Option<Limits>,
    folder: OnceLock<Option<PathBuf>>,
    /// How many cases quickcheck has asked for.
    quickchecked: AtomicU64,
}

impl<I: Debug + Send + Sync, A: PartialEq + Debug + Send> Comparison<'_, I, A> {
    /// Compares this many cases, however long they take.
    pub fn cases(self, cases: u64) -> Self {
        Self { limits: Some(Limits { cases: Some(cases), time: None, ..self.limits() }), ..self }
    }

    /// Tries other cases.
    pub fn seed(self, seed: u64) -> Self {
        Self { limits: Some(Limits { seed, ..self.limits() }), ..self }
    }

    /// Saves failures in this folder and replays them from it, wherever the comparison runs.
    pub fn saved_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()).into(), ..self }
    }

    /// Neither saves nor replays failures.
    pub fn unsaved(self) -> Self {
        Self { folder: None.into(), ..self }
    }

    /// Returns the number of cases that passed, or the smallest one that fails.
    ///
    /// # Panics
    ///
    /// If the reference or the generator does, if next to nothing was compared, or if a saved
    /// failure no longer means the same input.
    #[track_caller]
    pub fn run(&self) -> Result<u64, Box<Counterexample<I, A>>> {
        let Limits { seed, .. } = self.limits();
        self.name_folder(Location::caller().file());
        or_panic(self.judge(true, self.limits(), Budget::DEFAULT, |searcher| {
            searcher.try_enough(BATCH, &|number| self.space.numbered(seed, number, FULL_REACH))
        }))
    }

    /// For a `#[test]`: [`Self::run`], with a panic that holds the report if a case fails.
    #[track_caller]
    pub fn assert(&self) {
        if let Err(counterexample) = self.run() {
            panic!("{counterexample}");
        }
    }

    /// For a fuzz target: `fuzz_target!(|bytes: &[u8]| comparison().fuzz(bytes));`
    ///
    /// # Panics
    ///
    /// If the bytes make a failing case, which is first minimized for up to a second.
    #[track_caller]
    pub fn fuzz(&self, bytes: &[u8]) {
        let script = Script::Bytes(bytes.into());
        let Generated::Made(made) = or_panic(self.space.generator.generate(&script, false)) else {
            return;
        };
        let case = Case { made, script };
        // One input that is skipped is no error here, since the fuzzer brings more.
        let Outcome::Failed(failure) = or_panic(self.pair.judge(&case)) else { return };
        let judged = self.judge(false, Limits::NONE, FUZZING_BUDGET, |searcher| {
            searcher.failed(case, failure);
            Ok(())
        });
        if let Err(counterexample) = or_panic(judged) {
            panic!("{counterexample}");
        }
    }

    /// Runs a fuzzer's artifact, or all files in a folder of them, and minimizes the first failure
    /// for as long as it takes.
    ///
    /// # Panics
    ///
    /// As [`Self::run`] does, and if a file cannot be read.
    #[track_caller]
    pub fn run_artifacts(&self, path: impl AsRef<Path>) -> Result<u64, Box<Counterexample<I, A>>> {
        self.name_folder(Location::caller().file());
        or_panic(self.judge(false, Limits::NONE, Budget::DEFAULT, |searcher| {
            save::files_in(path.as_ref())?.iter().try_for_each(|file| {
                let bytes = std::fs::read(file)
                    .map_err(|error| Stopped(format!("cannot read {}: {error}", file.display())))?;
                let case = self.space.play(Script::Bytes(bytes.into()))?;
                case.map_or(Ok(()), |case| searcher.try_case(case))
            })
        }))
    }

    fn limits(&self) -> Limits {
        self.limits.unwrap_or_else(default_limits)
    }

    fn name_folder(&self, file: &str) {
        self.folder.get_or_init(|| saved_tapes::default_folder(file));
    }

    fn judge(
        &self,
        replays: bool,
        limits: Limits,
        budget: Budget,
        search: impl FnOnce(&mut Searcher<Case<I>, A>) -> Result<(), Stopped>,
    ) -> Result<Judged<I, A>, Stopped> {
        let folder = self.folder.get().and_then(Option::as_deref);
        let saved = folder.filter(|_| replays).map(|folder| saved_tapes::load(&self.space, folder));
        let saved = saved.transpose()?.unwrap_or_default();
        let plan = Plan { saved, budget: &|_| budget, ..Plan::new("", limits) };
        let ending = run(&self.space, &self.pair, plan, search)?;
        let mut report = Report::new("", &ending, exhibit);
        let Ending { tally, finding, .. } = ending;
        let Some(Finding { case, failure, minimality, calls, is_flaky }) = finding else {
            return Ok(Ok(tally.compared));
        };
        let replay = match folder.map(|folder| saved_tapes::save(&self.space, &case, folder)) {
            Some(Ok(path)) => format!("run it again; the case is saved as {}", path.display()),
            Some(Err(error)) => format!("run it again from the same seed ({error})"),
            None => "run it again from the same seed or input; `saved_in` would keep the case"
                .to_owned(),
        };
        report.exhibit.iter_mut().for_each(|exhibit| exhibit.replay.clone_from(&replay));
        let finding = Finding { case: case.made.input, failure, minimality, calls, is_flaky };
        Ok(Err(Counterexample::new(finding, report)))
    }
}

/// Each of quickcheck's tests is one compared case, from a seed that its `Gen` gives.
impl<I, A> Testable for Comparison<'static, I, A>
where
    I: Debug + Send + Sync + 'static,
    A: PartialEq + Debug + Send + 'static,
{
    fn result(&self, source: &mut Gen) -> TestResult {
        let (seed, first) = (seed_from(source), self.quickchecked.fetch_add(1, Relaxed));
        self.name_folder("quickcheck");
        let limits = Limits { cases: Some(1), seed, ..Limits::NONE };
        let judged = self.judge(first == 0, limits, Budget::DEFAULT, |searcher| {
            searcher.try_enough(1, &|number| self.space.numbered(seed, first + number, FULL_REACH))
        });
        match judged {
            Ok(Ok(_)) => TestResult::passed(),
            Ok(Err(counterexample)) => TestResult::error(counterexample.to_string()),
            Err(stopped) => TestResult::error(stopped.0),
        }
    }
}

fn exhibit<I: Debug, A: Debug>(finding: &Finding<Case<I>, A>) -> Exhibit {
    let input = &finding.case.made.input;
    let (line, lines) = (format!("{input:?}"), format!("{input:#?}"));
    let text = if line.len() <= LINE || lines.len() > MOST_SHOWN / 2 { line } else { lines };
    let form = Picture::of_lines(shortened(&text, MOST_SHOWN).lines().map(str::to_owned).collect());
    let show = |answer: &A| Shown {
        form: shortened(&format!("{answer:?}"), MOST_SHOWN),
        json: Value::Null,
    };
    Exhibit::new(finding, Shown { form, json: Value::Null }, show)
}

#[track_caller]
pub(super) fn or_panic<T>(result: Result<T, Stopped>) -> T {
    match result {
        Ok(value) => value,
        Err(stopped) => panic!("{stopped}"),
    }
}
