//! Comparing Rust code with a reference.
//!
//! `pair` and `model` each make a [`Comparison`] of their two sides and a generator. Its `subject`
//! hides their types, so that a user's crate compiles none of the engine. The `runner` hands the
//! inputs to that, with a `guard` against calls that never return, and `show`s and saves a failure.

mod debug_text;
mod difference;
mod guard;
mod harness;
mod labels;
mod model;
mod pair;
mod property;
mod runner;
mod saved_tapes;
mod show;
mod subject;

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use labels::label;
pub use model::{Model, Steps, model, model_from};
pub use pair::{Pair, compare};
pub use property::{Holds, assume, property};
use quickcheck::{Gen, TestResult, Testable};
use runner::{Settings, Supply};
use subject::Subject;

use super::counterexample::{Counterexample, Judged};
use super::or_panic;
use crate::engine::{Limits, Stopped, seed_from};

/// A reference, a candidate and their inputs. The one definition runs as a test ([`Self::assert`]),
/// as a fuzz target ([`Self::fuzz`]) and as a property, since it is [`quickcheck::Testable`].
///
/// By default it compares 2,000 cases from seed 0, and begins none after 20 seconds.
/// `GRIDCHECK_CASES` and `GRIDCHECK_SEED` in the environment change the defaults, and the seed may
/// be `random`.
///
/// In a test, a failure is saved under `tests/failures/`, and runs first from then on.
#[must_use]
pub struct Comparison<'a, I, A> {
    subject: Subject<'a, I, A>,
    settings: Settings,
}

impl<'a, I, A> Comparison<'a, I, A> {
    fn new(subject: Subject<'a, I, A>) -> Self {
        Self { subject, settings: Settings::new() }
    }

    /// Compares this many cases, however long they take.
    pub fn cases(mut self, cases: u64) -> Self {
        let limits = Limits { cases: Some(cases), time: None, ..self.settings.limits() };
        self.settings.limits = Some(limits);
        self
    }

    /// Tries other cases.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.limits = Some(Limits { seed, ..self.settings.limits() });
        self
    }

    /// Takes one case that lasts longer than this for a hang, in place of 20 seconds. Its input is
    /// shown and saved. A thread cannot be stopped, so under `cargo test` on Unix the tests then
    /// start again, and this one fails at once. Any other process ends with status 101.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.settings.timeout = timeout;
        self
    }

    /// Saves failures in this folder and replays them from it, wherever the comparison runs.
    pub fn saved_in(mut self, folder: impl Into<PathBuf>) -> Self {
        self.settings.choose_folder(Some(folder.into()));
        self
    }

    /// Neither saves nor replays failures.
    pub fn unsaved(mut self) -> Self {
        self.settings.choose_folder(None);
        self
    }
}

impl<I: Debug + Send + Sync, A: Debug + Send> Comparison<'_, I, A> {
    /// Returns the number of cases that passed, or the smallest one that fails.
    ///
    /// # Panics
    ///
    /// If the reference or the generator does, if next to nothing was compared, or if a saved
    /// failure no longer means the same input.
    #[track_caller]
    pub fn run(&self) -> Result<u64, Box<Counterexample<I, A>>> {
        or_panic(self.judged(Supply::Search { caller: Location::caller(), is_assertion: false }))
    }

    /// For a `#[test]`: [`Self::run`], with a panic that holds the report if a case fails. After a
    /// pass it prints the share of each [`label`].
    #[track_caller]
    pub fn assert(&self) {
        labels::print(&self.shares());
    }

    /// Runs as [`Self::assert`] does, and returns the share of the new cases that had each
    /// [`label`], from 0 to 1. A label that no case had is not in the map.
    #[track_caller]
    pub fn shares(&self) -> BTreeMap<String, f64> {
        let supply = Supply::Search { caller: Location::caller(), is_assertion: true };
        let counter = labels::Counter::start(true);
        counter.shares_of(or_report(self.judged(supply)))
    }

    /// For a fuzz target: `fuzz_target!(|bytes: &[u8]| comparison().fuzz(bytes));`
    ///
    /// # Panics
    ///
    /// If the bytes make a failing case, which is first minimized for up to a second.
    #[track_caller]
    pub fn fuzz(&self, bytes: &[u8]) {
        or_report(self.judged(Supply::Fuzz { bytes }));
    }

    /// Runs a fuzzer's artifact, or all files in a folder of them, and minimizes the first failure
    /// for as long as it takes.
    ///
    /// # Panics
    ///
    /// As [`Self::run`] does, and if a file cannot be read.
    #[track_caller]
    pub fn run_artifacts(&self, path: impl AsRef<Path>) -> Result<u64, Box<Counterexample<I, A>>> {
        or_panic(self.judged(Supply::Artifacts { caller: Location::caller(), path: path.as_ref() }))
    }

    fn judged(&self, supply: Supply) -> Result<Judged<I, A>, Stopped> {
        self.subject.judged(&|generate| runner::run_on(&self.settings, supply, generate))
    }
}

/// Each of quickcheck's tests is one compared case, from a seed that its `Gen` gives.
impl<I: Debug + Send + Sync + 'static, A: Debug + Send + 'static> Testable
    for Comparison<'static, I, A>
{
    fn result(&self, source: &mut Gen) -> TestResult {
        match self.judged(Supply::Quickcheck { seed: seed_from(source) }) {
            Ok(Ok(_)) => TestResult::passed(),
            Ok(Err(counterexample)) => TestResult::error(counterexample.to_string()),
            Err(stopped) => TestResult::error(stopped.0),
        }
    }
}

#[track_caller]
fn or_report<I, A>(judged: Result<Judged<I, A>, Stopped>) -> u64 {
    match or_panic(judged) {
        Ok(compared) => compared,
        Err(counterexample) => panic!("{counterexample}"),
    }
}
