//! Comparing Rust code with a reference.
//!
//! `pair` and `model` each make a [`Comparison`] of their two sides and a generator. It hands them
//! to the engine, with a `guard` against calls that never return, and `show`s and saves a failure.

mod guard;
mod model;
mod pair;
mod saved_tapes;
mod show;

use std::fmt::Debug;
use std::io::Write;
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use guard::Guard;
pub use model::{Model, Steps, model};
pub use pair::{Pair, compare, property};
use quickcheck::{Gen, TestResult, Testable};

use super::counterexample::{Counterexample, Judged};
use super::settings::{FUZZING_BUDGET, default_limits};
use crate::draws::{Account, Case, Closure, Generated, Generator, Script, Sizes, TapeSpace};
use crate::engine::{
    Attempt, Budget, Ending, Event, Failure, Finding, Judge, Limits, Outcome, Panic, Plan,
    Searcher, Stopped, run, with_backtraces,
};
use crate::puzzles::kit::interop::seed_from;
use crate::report::{Report, save, with_commas};

/// Without a limit on time, the clock need not be read between cases.
const BATCH: u64 = 256;
/// How far a steered count may go.
const FULL_REACH: u64 = 1 << 21;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(20);
/// How the origin of a panic begins if it is the reference's.
const OF_REFERENCE: &str = "reference";

/// Runs both sides on one input.
type RunBoth<'a, I, A> =
    Box<dyn Fn(&I) -> Result<Outcome<Comparable<A>>, Stopped> + Send + Sync + 'a>;

/// An answer, with its `==` if it has one. The engine asks whether a failure repeats.
struct Comparable<A> {
    value: A,
    equals: fn(&A, &A) -> bool,
}

impl<A> PartialEq for Comparable<A> {
    fn eq(&self, other: &Self) -> bool {
        (self.equals)(&self.value, &other.value)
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
    trial: RunBoth<'a, I, A>,
    space: TapeSpace<Closure<'a, I>>,
    /// The lines that show an input.
    lines_of: fn(&I) -> Vec<String>,
    /// `None` spares a fuzz target, which needs none, from reading the environment on every input.
    limits: Option<Limits>,
    timeout: Duration,
    folder: OnceLock<Option<PathBuf>>,
    /// How many cases quickcheck has asked for.
    quickchecked: AtomicU64,
}

/// One run of a comparison.
struct Round<'r, 'a, I, A> {
    comparison: &'r Comparison<'a, I, A>,
    guard: Option<&'r Guard>,
    replays_saved: bool,
    limits: Limits,
    budget: Budget,
}

impl<'a, I: Debug + Send + Sync, A> Comparison<'a, I, A> {
    fn new(
        trial: RunBoth<'a, I, A>,
        generator: Closure<'a, I>,
        lines_of: fn(&I) -> Vec<String>,
    ) -> Self {
        Self {
            trial,
            space: TapeSpace::new(generator),
            lines_of,
            limits: None,
            timeout: DEFAULT_TIMEOUT,
            folder: OnceLock::new(),
            quickchecked: AtomicU64::new(0),
        }
    }
}

impl<'a, I: Debug + Send + Sync, A: Debug + Send> Comparison<'a, I, A> {
    /// Compares this many cases, however long they take.
    pub fn cases(self, cases: u64) -> Self {
        Self { limits: Some(Limits { cases: Some(cases), time: None, ..self.limits() }), ..self }
    }

    /// Tries other cases.
    pub fn seed(self, seed: u64) -> Self {
        Self { limits: Some(Limits { seed, ..self.limits() }), ..self }
    }

    /// Takes one case that lasts longer than this for a hang, in place of 20 seconds. A thread
    /// cannot be stopped, so the input is then shown and saved, and the process ends with status 101.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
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
        let (limits, caller) = (self.limits(), Location::caller());
        self.name_folder(caller.file());
        let judged = Guard::around(self.timeout, self.folder(), limits, |guard| {
            let round = Round { guard: Some(guard), replays_saved: true, ..self.round(limits) };
            round.run(|searcher| {
                let (least_draws, start) = (self.space.habits()?.least_draws, Instant::now());
                let account = Account::new(least_draws, limits, || start.elapsed());
                let batch = if limits.time.is_some() { 1 } else { BATCH };
                searcher.try_enough(batch, &|number, attempt| {
                    let make = |sizes: Sizes| {
                        Some(self.space.numbered(limits.seed, number, sizes.up_to(FULL_REACH)))
                    };
                    account.turn(make, attempt)
                })
            })
        });
        if let (Ok(Ok(compared)), Some(wanted)) = (&judged, limits.cases)
            && *compared < wanted
        {
            // Past the test harness, which shows nothing that a passing test has printed.
            let [compared, wanted] = [*compared, wanted].map(with_commas);
            let _ = writeln!(
                std::io::stderr(),
                "gridcheck: {caller}: time ran out after only {compared} of {wanted} cases"
            );
        }
        or_panic(judged)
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
        // One input that is skipped is no error here, since the fuzzer brings more.
        let Outcome::Failed(failure) = or_panic((self.trial)(&made.input)) else { return };
        let judged = Round { budget: FUZZING_BUDGET, ..self.round(Limits::NONE) }.run(|searcher| {
            searcher.failed(Case { made, script }, failure);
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
        or_panic(Guard::around(self.timeout, self.folder(), Limits::NONE, |guard| {
            Round { guard: Some(guard), ..self.round(Limits::NONE) }.run(|searcher| {
                save::files_in(path.as_ref())?.iter().try_for_each(|file| {
                    let bytes = std::fs::read(file).map_err(|error| {
                        Stopped(format!("cannot read {}: {error}", file.display()))
                    })?;
                    let case = self.space.play(Script::Bytes(bytes.into()))?;
                    case.map_or(Ok(()), |case| searcher.try_case(case))
                })
            })
        }))
    }

    fn round(&self, limits: Limits) -> Round<'_, 'a, I, A> {
        Round {
            comparison: self,
            guard: None,
            replays_saved: false,
            limits,
            budget: Budget::DEFAULT,
        }
    }

    fn limits(&self) -> Limits {
        self.limits.unwrap_or_else(default_limits)
    }

    fn name_folder(&self, file: &str) {
        self.folder.get_or_init(|| saved_tapes::default_folder(file));
    }

    fn folder(&self) -> Option<&Path> {
        self.folder.get()?.as_deref()
    }
}

impl<I: Debug + Send + Sync, A: Send> Judge<Case<I>> for Round<'_, '_, I, A> {
    type Answer = Comparable<A>;

    #[inline]
    fn judge(&self, case: &Case<I>) -> Result<Outcome<Comparable<A>>, Stopped> {
        let Some(guard) = self.guard else { return (self.comparison.trial)(&case.made.input) };
        guard.call(
            || saved_tapes::SavedTape::of(&self.comparison.space, case),
            || (self.comparison.trial)(&case.made.input),
        )
    }
}

impl<I: Debug + Send + Sync, A: Debug + Send> Round<'_, '_, I, A> {
    fn run(
        &self,
        search: impl FnOnce(&mut Searcher<Case<I>, Comparable<A>>) -> Result<(), Stopped>,
    ) -> Result<Judged<I, A>, Stopped> {
        let space = &self.comparison.space;
        let folder = self.comparison.folder();
        let saved =
            folder.filter(|_| self.replays_saved).map(|folder| saved_tapes::load(space, folder));
        let watch = |event: Event<Case<I>>| {
            if let (Event::Found(case, _), Some(guard)) = (event, self.guard) {
                guard.note_failure(&format!("{:?}", case.made.input));
            }
        };
        let saved = saved.transpose()?.unwrap_or_default();
        let budget = self.budget;
        let plan =
            Plan { saved, budget: &|_, _| budget, watch: &watch, ..Plan::new("", self.limits) };
        let ending = run(space, self, plan, search)?;
        let mut report =
            Report::new("", &ending, |finding| show::exhibit(finding, self.comparison.lines_of));
        let Ending { tally, finding, .. } = ending;
        let Some(finding) = finding else { return Ok(Ok(tally.compared)) };
        report.notes.extend(self.notes_on(&finding.case));
        let replay = self.save(&finding.case);
        report.exhibit.iter_mut().for_each(|exhibit| exhibit.replay.clone_from(&replay));
        let failure = &finding.failure;
        let blamed = failure.origin.starts_with(OF_REFERENCE).then(|| failure.detail.clone());
        let counterexample = Counterexample::new(unwrapped(finding), report);
        match blamed {
            Some(cause) => Err(Stopped(format!(
                "{cause}\nThat is no fault of the candidate. The reference's {counterexample}"
            ))),
            None => Ok(Err(counterexample)),
        }
    }

    /// In a test, the case runs once more for this, so that its output and backtrace come last.
    fn notes_on(&self, case: &Case<I>) -> Vec<String> {
        let trouble = self.comparison.space.failure_while_shrinking();
        let mut notes = Vec::from_iter(
            trouble.map(|it| format!("Some smaller cases could not be tried: {it}")),
        );
        if self.guard.is_some() {
            eprintln!(
                "gridcheck: whatever is printed below this line is from the smallest failing case"
            );
            let backtrace = with_backtraces(|| _ = self.judge(case));
            notes.extend(backtrace.map(|it| format!("The backtrace of this case:\n{it}")));
        }
        notes
    }

    /// Saves the case if there is a folder for it, and says how to replay it.
    fn save(&self, case: &Case<I>) -> String {
        let Some(folder) = self.comparison.folder() else {
            return "run it again from the same seed or input; `saved_in` would keep the case"
                .into();
        };
        match saved_tapes::save(&saved_tapes::SavedTape::of(&self.comparison.space, case), folder) {
            Ok(path) => format!("run it again; the case is saved as {}", path.display()),
            Err(error) => format!("run it again from the same seed ({error})"),
        }
    }
}

fn unwrapped<I, A>(finding: Finding<Case<I>, Comparable<A>>) -> Finding<I, A> {
    let Finding { case, failure, minimality, calls, is_flaky, trouble } = finding;
    let Failure { verdict, origin, expected, actual, detail, output } = failure;
    let expected = expected.map(|it| it.value);
    let actual = actual.map(|it| it.value);
    let failure = Failure { verdict, origin, expected, actual, detail, output };
    Finding { case: case.made.input, failure, minimality, calls, is_flaky, trouble }
}

/// A failure of its own kind, so that it is shrunk and saved like any other.
fn of_reference<A>(panic: &Panic) -> Outcome<A> {
    Outcome::Failed(Failure {
        origin: format!("{OF_REFERENCE}{}", panic.place),
        ..Failure::panicked("the reference ", panic)
    })
}

/// Each of quickcheck's tests is one compared case, from a seed that its `Gen` gives.
impl<I: Debug + Send + Sync + 'static, A: Debug + Send + 'static> Testable
    for Comparison<'static, I, A>
{
    fn result(&self, source: &mut Gen) -> TestResult {
        let seed = seed_from(source);
        let first = self.quickchecked.fetch_add(1, Relaxed);
        self.name_folder("quickcheck");
        let round = Round {
            replays_saved: first == 0,
            ..self.round(Limits { cases: Some(1), seed, ..Limits::NONE })
        };
        let sizes = Sizes::ANY.up_to(FULL_REACH);
        let turn = |number: u64, attempt: Attempt<_>| {
            attempt(self.space.numbered(seed, first + number, sizes)?).map(drop)
        };
        match round.run(|searcher| searcher.try_enough(1, &turn)) {
            Ok(Ok(_)) => TestResult::passed(),
            Ok(Err(counterexample)) => TestResult::error(counterexample.to_string()),
            Err(stopped) => TestResult::error(stopped.0),
        }
    }
}

#[track_caller]
pub(super) fn or_panic<T>(result: Result<T, Stopped>) -> T {
    match result {
        Ok(value) => value,
        Err(stopped) => panic!("{stopped}"),
    }
}
