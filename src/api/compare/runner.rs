//! Runs a comparison through the engine, and reports and saves its failure.

use std::io::Write;
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::guard::Guard;
use super::harness::Test;
use super::saved_tapes::{self, SavedTape};
use super::subject::{Answer, Generate, Input, OF_REFERENCE, Tried, Untyped};
use super::{labels, show};
use crate::api::counterexample::{Counterexample, Facts};
use crate::api::settings::{DEFAULT_CASES, FUZZING_BUDGET, default_limits};
use crate::draws::{
    Account, Case, Closure, Generated, Generator, Memory, Script, Sizes, TapeSpace,
};
use crate::engine::{
    Attempt, Budget, Event, Judge, Limits, Outcome, Plan, Searcher, Stopped, run, with_backtraces,
};
use crate::report::{Report, save, with_commas};

/// Without a limit on time, the clock need not be read between cases.
const BATCH: u64 = 256;
/// How far a steered count may go.
const FULL_REACH: u64 = 1 << 21;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(20);

/// All of a comparison that does not depend on its types.
pub(super) struct Settings {
    /// `None` spares a fuzz target, which needs none, from reading the environment on every input.
    pub limits: Option<Limits>,
    pub timeout: Duration,
    folder: OnceLock<Option<PathBuf>>,
    is_folder_chosen: bool,
    memory: Memory,
    /// How many cases quickcheck has asked for.
    quickchecked: AtomicU64,
}

impl Settings {
    pub fn new() -> Self {
        Self {
            limits: None,
            timeout: DEFAULT_TIMEOUT,
            folder: OnceLock::new(),
            is_folder_chosen: false,
            memory: Memory::default(),
            quickchecked: AtomicU64::new(0),
        }
    }

    pub fn limits(&self) -> Limits {
        self.limits.unwrap_or_else(default_limits)
    }

    pub fn choose_folder(&mut self, folder: Option<PathBuf>) {
        (self.folder, self.is_folder_chosen) = (folder.into(), true);
    }

    fn name_folder(&self, file: &str) {
        self.folder.get_or_init(|| saved_tapes::default_folder(file));
    }

    fn folder(&self) -> Option<&Path> {
        self.folder.get()?.as_deref()
    }
}

/// Where the cases of a run come from.
#[derive(Clone, Copy)]
pub(super) enum Supply<'w> {
    Search { caller: &'static Location<'static>, is_assertion: bool },
    Quickcheck { seed: u64 },
    Fuzz { bytes: &'w [u8] },
    Artifacts { caller: &'static Location<'static>, path: &'w Path },
}

type Space<'r> = TapeSpace<Closure<'r, Input<'r>>>;
type Search<'s, 'r> = Searcher<'s, Case<Input<'r>>, Answer>;

/// One run of a comparison.
#[derive(Clone, Copy)]
struct Runner<'s, 'r> {
    settings: &'s Settings,
    supply: Supply<'s>,
    space: &'s Space<'r>,
    guard: Option<&'s Guard>,
    limits: Limits,
    replays_saved: bool,
    budget: Budget,
}

pub(super) fn run_on(settings: &Settings, supply: Supply, generate: Generate) -> Untyped {
    let is_counted = matches!(supply, Supply::Search { is_assertion: true, .. });
    let _outer_labels_wait = (!is_counted).then(|| labels::Counter::start(false));
    let generator = Closure::new(|draws| {
        labels::begin_case();
        generate(draws)
    });
    let space = &Space::remembering(generator, settings.memory.clone());
    let runner = Runner {
        settings,
        supply,
        space,
        guard: None,
        limits: Limits::NONE,
        replays_saved: false,
        budget: Budget::DEFAULT,
    };
    match supply {
        Supply::Search { caller, .. } => runner.search(caller),
        Supply::Quickcheck { seed } => runner.quickcheck(seed),
        Supply::Fuzz { bytes } => runner.fuzz(bytes),
        Supply::Artifacts { caller, path } => {
            runner.guarded(caller, &|searcher| runner.try_artifacts(searcher, path))
        }
    }
}

impl<'r> Runner<'_, 'r> {
    fn search(self, caller: &Location) -> Untyped {
        let runner = Self { limits: self.settings.limits(), replays_saved: true, ..self };
        let judged = runner.guarded(caller, &|searcher| runner.try_new_cases(searcher))?;
        if let (Ok(compared), Some(wanted)) = (&judged, runner.limits.cases)
            && *compared < wanted
        {
            // Past the test harness, which shows nothing that a passing test has printed.
            let [compared, wanted] = [*compared, wanted].map(with_commas);
            let _ = writeln!(
                std::io::stderr(),
                "gridcheck: {caller}: time ran out after only {compared} of {wanted} cases"
            );
        }
        Ok(judged)
    }

    fn try_new_cases(&self, searcher: &mut Search<'_, 'r>) -> Result<(), Stopped> {
        let (limits, start) = (self.limits, Instant::now());
        let account = Account::new(self.space.habits()?.least_draws, limits, || start.elapsed());
        // Timing a quick case takes longer than the case. A run of the usual length meets every size.
        let is_all_quick = AtomicBool::new(false);
        labels::begin_search(searcher.tally.compared);
        let batch = if limits.time.is_some() { 1 } else { BATCH };
        searcher.try_enough(batch, &|number, attempt| {
            let make =
                |sizes: Sizes| self.space.numbered(limits.seed, number, sizes.up_to(FULL_REACH));
            if is_all_quick.load(Relaxed) {
                return attempt(make(Sizes::ANY)?).map(drop);
            }
            if (number + 1).is_multiple_of(DEFAULT_CASES) {
                is_all_quick.store(account.holds_nothing_back(), Relaxed);
            }
            // A case that `assume` discards has been run, and may have been slow.
            account.turn(|sizes| Some(make(sizes)), &mut |case| {
                let is_run = case.is_some();
                attempt(case).map(|_| is_run)
            })
        })
    }

    fn quickcheck(self, seed: u64) -> Untyped {
        let first = self.settings.quickchecked.fetch_add(1, Relaxed);
        self.settings.name_folder("quickcheck");
        let turn = |number: u64, attempt: Attempt<_>| {
            let sizes = Sizes::ANY.up_to(FULL_REACH);
            attempt(self.space.numbered(seed, first + number, sizes)?).map(drop)
        };
        let limits = Limits { cases: Some(1), seed, ..Limits::NONE };
        Self { limits, replays_saved: first == 0, ..self }
            .run(|searcher| searcher.try_enough(1, &turn))
    }

    /// One input that is skipped is no error here, since the fuzzer brings more.
    fn fuzz(self, bytes: &[u8]) -> Untyped {
        let script = Script::Bytes(bytes.into());
        let Generated::Made(made) = self.space.generator.generate(&script, false)? else {
            return Ok(Ok(0));
        };
        let Outcome::Failed(failure) = made.input.run()? else { return Ok(Ok(1)) };
        Self { budget: FUZZING_BUDGET, ..self }.run(|searcher| {
            searcher.failed(Case { made, script }, failure);
            Ok(())
        })
    }

    fn try_artifacts(&self, searcher: &mut Search<'_, 'r>, path: &Path) -> Result<(), Stopped> {
        save::files_in(path)?.iter().try_for_each(|file| {
            let bytes = std::fs::read(file)
                .map_err(|error| Stopped(format!("cannot read {}: {error}", file.display())))?;
            let case = self.space.play(Script::Bytes(bytes.into()))?;
            case.map_or(Ok(()), |case| searcher.try_case(case))
        })
    }

    fn guarded(
        self,
        caller: &Location,
        search: &dyn Fn(&mut Search<'_, 'r>) -> Result<(), Stopped>,
    ) -> Untyped {
        self.settings.name_folder(caller.file());
        let Settings { timeout, .. } = *self.settings;
        Guard::around(caller, timeout, self.settings.folder(), self.limits, |guard| {
            Runner { guard: Some(guard), ..self }.run(search)
        })
    }

    fn run(&self, search: impl FnOnce(&mut Search<'_, 'r>) -> Result<(), Stopped>) -> Untyped {
        let saved = match self.settings.folder().filter(|_| self.replays_saved) {
            Some(folder) => saved_tapes::load(self.space, folder)?,
            None => Vec::new(),
        };
        let saved_count = saved.len() as u64;
        let watch = |event: Event<Case<Input>>| {
            if let (Event::Found(case, _), Some(guard)) = (event, self.guard) {
                guard.note_failure(&format!("{:?}", case.made.input));
            }
        };
        let plan = Plan {
            saved,
            budget: &|_, _| self.budget,
            watch: &watch,
            ..Plan::new("", self.limits)
        };
        let ending = run(self.space, self, plan, search)?;
        let mut report = Report::new("", &ending, show::exhibit);
        let Some(finding) = ending.finding else { return Ok(Ok(ending.tally.compared)) };
        if ending.tally.attempted() <= saved_count {
            report.notes.push("This is a saved failure, which still fails.".to_owned());
        }
        report.notes.extend(self.notes_on(&finding.case));
        let replay = self.save(&finding.case);
        report.exhibit.iter_mut().for_each(|exhibit| exhibit.replay.clone_from(&replay));
        let facts = Facts::new(&finding, report);
        let counterexample = Counterexample { case: (), expected: None, actual: None, facts };
        if finding.failure.origin.starts_with(OF_REFERENCE) {
            let cause = finding.failure.detail;
            return Err(Stopped(format!(
                "{cause}\nThat is no fault of the candidate. The reference's {counterexample}"
            )));
        }
        finding.case.made.input.hand_over();
        Ok(Err(Box::new(counterexample)))
    }

    /// In a test, the case runs once more for this, so that its output and backtrace come last.
    fn notes_on(&self, case: &Case<Input<'r>>) -> Vec<String> {
        let trouble = self.space.failure_while_shrinking();
        let mut notes = Vec::from_iter(
            trouble.map(|it| format!("Some smaller cases could not be tried: {it}")),
        );
        if let Supply::Search { is_assertion: true, .. } = self.supply {
            eprintln!(
                "gridcheck: whatever is printed below this line is from the smallest failing case"
            );
        }
        if self.guard.is_some() {
            let backtrace = with_backtraces(|| _ = self.judge(case));
            notes.extend(backtrace.map(|it| format!("The backtrace of this case:\n{it}")));
        }
        notes
    }

    /// Saves the case if there is a folder for it, and says how to replay it.
    fn save(&self, case: &Case<Input<'r>>) -> String {
        let again = match self.supply {
            Supply::Search { .. } => format!("run it again from seed {}", self.limits.seed),
            Supply::Quickcheck { .. } => "run it again".to_owned(),
            Supply::Fuzz { .. } | Supply::Artifacts { .. } => {
                "run it again on the same input".to_owned()
            }
        };
        let is_wanted =
            |_: &&Path| self.settings.is_folder_chosen || !Test::current().expects_panic();
        let Some(folder) = self.settings.folder().filter(is_wanted) else {
            return format!("{again}; `saved_in` would keep the case");
        };
        match saved_tapes::save(&SavedTape::of(self.space, case), folder) {
            Ok(path) => format!("{again}; the case is saved as {}", path.display()),
            Err(error) => format!("{again} ({error})"),
        }
    }
}

impl<'r> Judge<Case<Input<'r>>> for Runner<'_, 'r> {
    type Answer = Answer;

    #[inline]
    fn judge(&self, case: &Case<Input<'r>>) -> Tried<Answer> {
        let run = || case.made.input.run();
        let tried = match self.guard {
            // Replaying a case for the journal gives it the same labels again.
            Some(guard) => guard.call(|| SavedTape::of(self.space, case), run),
            None => run(),
        };
        labels::end_case(matches!(tried, Ok(Outcome::Agreed { .. })));
        tried
    }
}
