//! Holds one solution to one problem.
//!
//! Why its verdicts are sound: a quick run only ever nominates a failure. [`Judge::confirm`] then
//! asks the unchanged reference and the unchanged solution, each in a fresh process with nothing
//! beside it, and only what they show is minimized and reported. If they show something else, the
//! driver that misled is not used again.

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::confirmation::{Conclusion, SecondLook, Seen};
use super::solution::Witnessed;
use super::{Log, Solution};
use crate::engine::{Failure, Judge, Outcome, Stopped, Verdict};
use crate::problem::{Attempt, Care, Expected, Oracle, Standing, Trial};
use crate::runner::{End, Request, Undefined, Way, alone, lock};

/// The sanitized build forks ten times more slowly, so it gets one usual case in this many,
const SANITIZED_SHARE: u64 = 24;
/// this many of the largest,
const SANITIZED_LARGEST: usize = 100;
/// and none that took the usual build longer than this.
const SANITIZED_UP_TO: Duration = Duration::from_millis(150);
/// A quick run gets one part in this many of the time limit, since a timeout is run again anyway.
const PATIENCE_SHARE: u32 = 4;
const LEAST_PATIENCE: Duration = Duration::from_millis(300);
/// A solution that has always answered this soon is not slow: if it is silent, it is stuck.
const INSTANT: Duration = Duration::from_millis(30);
/// A failure that a plain run does not show gets this many more of them, within this long.
const PLAIN_TRIES: usize = 4;
const TRYING_TIME: Duration = Duration::from_secs(1);

pub struct Examiner<'a, P: Oracle> {
    pub problem: &'a P,
    pub solution: &'a Solution,
    pub log: Log<P::Case>,
    /// Undefined behaviour that left the answer right, by line.
    pub undefined: Mutex<BTreeMap<Option<usize>, Undefined>>,
    pub has_other_layout: AtomicBool,
    /// The kind of failure that is being minimized.
    hunted: OnceLock<Verdict>,
    /// Whether a case that is merely slow has been taken for one that never ends.
    was_too_impatient: AtomicBool,
    has_timed_out: AtomicBool,
    /// The fingerprints of the cases that have failed in a plain run, with nothing beside it.
    failed_plainly: Mutex<HashSet<u64>>,
    sanitized_largest: AtomicUsize,
}

/// One case, with what is known before the solution runs.
pub(super) struct Task<'c, P: Oracle> {
    case: &'c P::Case,
    pub trial: Trial,
    pub expected: Expected<P::Answer>,
}

type Appraised<P> = Result<Outcome<<P as Oracle>::Answer>, Stopped>;

impl<'a, P: Oracle> Examiner<'a, P> {
    pub fn new(problem: &'a P, solution: &'a Solution) -> Self {
        Self {
            problem,
            solution,
            log: Log::default(),
            undefined: Mutex::default(),
            has_other_layout: AtomicBool::new(false),
            hunted: OnceLock::new(),
            was_too_impatient: AtomicBool::new(false),
            has_timed_out: AtomicBool::new(false),
            failed_plainly: Mutex::default(),
            sanitized_largest: AtomicUsize::new(0),
        }
    }

    /// Tells it which kind of failure is about to be minimized.
    pub fn hunt(&self, verdict: Verdict) {
        let _ = self.hunted.set(verdict);
    }

    pub(super) fn task<'c>(&self, case: &'c P::Case, care: Care) -> Result<Task<'c, P>, Stopped> {
        Ok(Task {
            case,
            trial: self.problem.trial(case),
            expected: self.problem.expect(case, care)?,
        })
    }

    /// How a plain run fails on the case, if it does.
    pub fn plain_failure(&self, case: &P::Case) -> Result<Option<Failure<P::Answer>>, Stopped> {
        let outcome = self.plainly(&self.task(case, Care::Auditing)?)?;
        Ok(if let Outcome::Failed(failure) = outcome { Some(failure) } else { None })
    }

    /// Whether every answer so far came at once, on cases as large as this too.
    pub fn suspects_endless_loop(&self, size: usize) -> bool {
        let entries = self.log.entries();
        let has_answered_as_large =
            entries.times.keys().next_back().is_some_and(|largest| *largest >= size);
        entries.slowest_time < INSTANT
            && (has_answered_as_large || size <= super::LARGE)
            && !self.was_too_impatient.load(Relaxed)
    }

    fn request<'t>(&'t self, trial: &'t Trial) -> Request<'t> {
        trial.request(self.problem.interface())
    }

    pub fn time_limit(&self) -> Duration {
        self.solution.rules.allowance.time
    }

    fn time_limit_on(&self, trial: &Trial) -> Result<Option<Duration>, Stopped> {
        self.problem.time_limit(&trial.content, self.time_limit())
    }

    fn outcome(&self, case: &P::Case, care: Care) -> Appraised<P> {
        let task = self.task(case, care)?;
        if task.expected == Expected::Illegal {
            return Ok(Outcome::Rejected);
        }
        let hunted = self.hunted.get().copied();
        if hunted == Some(Verdict::Crash)
            && let Some(crash) = self.sanitized_crash(&task, Way::Quick)?
        {
            return Ok(crash);
        }
        let Some(witnessed) = self.run_patiently(&task.trial, hunted)? else {
            return Ok(Outcome::Skipped);
        };
        let time = witnessed.run.time;
        let outcome = self.appraise(&task, witnessed, Way::Quick)?;
        let deserves_second_look = match &outcome {
            _ if hunted.is_some() => false,
            // Undefined behaviour can also end in an endless loop or recursion.
            Outcome::Failed(failure) => failure.verdict != Verdict::WrongAnswer,
            _ => time < SANITIZED_UP_TO && self.is_for_sanitizers(&task.trial),
        };
        Ok(if deserves_second_look {
            self.sanitized_crash(&task, Way::Quick)?.unwrap_or(outcome)
        } else {
            outcome
        })
    }

    /// `None` if the run is slow, and that is beside the point.
    fn run_patiently(
        &self,
        trial: &Trial,
        hunted: Option<Verdict>,
    ) -> Result<Option<Witnessed>, Stopped> {
        let is_endless = hunted == Some(Verdict::Timeout) && self.suspects_endless_loop(trial.size);
        let patience = if is_endless { LEAST_PATIENCE } else { self.usual_patience() };
        let patience = patience.min(self.time_limit());
        let way = if trial.standing == Standing::Sample { Way::Plain } else { Way::Quick };
        let witnessed = self.solution.run_in_company(self.request(trial), way, patience)?;
        let run = &witnessed.run;
        let is_stuck = run.dialogue.as_ref().is_some_and(|dialogue| dialogue.is_standstill);
        let had_every_chance = patience == self.time_limit() && witnessed.is_as_a_judge_runs_it();
        if run.end != End::OutOfTime || is_stuck || had_every_chance {
            return Ok(Some(witnessed));
        }
        match hunted {
            Some(Verdict::Timeout) if is_endless => {
                Ok(Some(Witnessed { was_alone: false, ..witnessed }))
            }
            Some(other) if !other.is_slow() => Ok(None),
            _ if self.time_limit_on(trial)?.is_none() => Ok(None),
            _ => alone(|| {
                if hunted.is_none() && self.has_timed_out.load(Relaxed) {
                    return Ok(None);
                }
                let plain =
                    self.solution.run(self.request(trial), Way::Plain, self.time_limit())?;
                self.has_timed_out.fetch_or(plain.end == End::OutOfTime, Relaxed);
                // Far quicker alone, so it was the driver that hung.
                if run.way == Way::Quick && plain.time < patience / PATIENCE_SHARE {
                    self.solution.drop_driver();
                }
                Ok(Some(Witnessed { run: plain, was_alone: true }))
            }),
        }
    }

    /// A share of the limit, and well above the slowest run that has ended by itself.
    fn usual_patience(&self) -> Duration {
        let slowest = self.log.entries().slowest_end;
        (self.time_limit() / PATIENCE_SHARE).max(LEAST_PATIENCE).max(2 * slowest)
    }

    /// `way` is how the helpers that judge it are run.
    fn appraise(&self, task: &Task<P>, mut witnessed: Witnessed, way: Way) -> Appraised<P> {
        let Task { case, trial, expected } = task;
        let mut allowance = self.solution.rules.allowance;
        if witnessed.run.end == End::OutOfTime
            && let Some(longer) = self.time_limit_on(trial)?.filter(|it| *it > allowance.time)
        {
            allowance.time = longer;
            witnessed = self.solution.run_alone(self.request(trial), Way::Plain, longer)?;
        }
        let is_as_a_judge_runs_it = witnessed.is_as_a_judge_runs_it();
        let run = witnessed.run;
        self.log.note_manner(&run);
        let attempt = Attempt { run: &run, source: self.solution.source(), way };
        let mut outcome = match self.problem.appraise(case, attempt, expected)? {
            Some(appraisal) => {
                self.has_other_layout.fetch_or(appraisal.has_other_layout, Relaxed);
                appraisal.outcome
            }
            None => {
                let has_answered = !self.log.entries().times.is_empty();
                let failure =
                    self.solution.failure_of(&run, self.request(trial), allowance, has_answered)?;
                Outcome::Failed(Failure { expected: expected.answer(), ..failure })
            }
        };
        // A fresh process spends its time on starting, which says nothing of a driver's cases.
        if let End::Answer(answer) = &run.end
            && way == Way::Quick
        {
            self.log.note_run(case, trial, &run);
            if matches!(outcome, Outcome::Agreed { .. }) {
                let answer = run.dialogue.is_none().then_some(answer.as_str());
                let shown =
                    |answer: &str| self.problem.interface().in_brief(&trial.content, answer);
                self.log.note_answer(case, trial, answer, shown);
            }
        }
        if let Outcome::Failed(failure) = &mut outcome {
            if is_as_a_judge_runs_it {
                lock(&self.failed_plainly).insert(trial.content.fingerprint());
            }
            failure.actual = self.problem.dialogue_in(&run).or(failure.actual.take());
            failure.output = run.output;
        }
        Ok(outcome)
    }

    /// The outcome of a plain run beside others, which is enough for a pass.
    pub(super) fn plainly(&self, task: &Task<P>) -> Appraised<P> {
        let request = self.request(&task.trial);
        let witnessed = self.solution.run_in_company(request, Way::Plain, self.time_limit())?;
        self.appraise(task, witnessed, Way::Plain)
    }

    /// The outcome that counts.
    fn plainly_alone(&self, task: &Task<P>, suspected: Verdict) -> Appraised<P> {
        if suspected == Verdict::Crash
            && let Some(crash) = self.sanitized_crash(task, Way::Plain)?
        {
            return Ok(crash);
        }
        let request = self.request(&task.trial);
        let witnessed = self.solution.run_alone(request, Way::Plain, self.time_limit())?;
        self.appraise(task, witnessed, Way::Plain)
    }

    /// The same, tried a few times, since a solution may fail only now and then.
    fn plainly_until_failed(&self, task: &Task<P>, suspected: Verdict) -> Appraised<P> {
        let start = Instant::now();
        let mut outcome = self.plainly_alone(task, suspected)?;
        for _ in 1..PLAIN_TRIES {
            if !matches!(outcome, Outcome::Failed(_)) && start.elapsed() < TRYING_TIME {
                outcome = self.plainly_alone(task, suspected)?;
            }
        }
        Ok(outcome)
    }

    /// The case itself decides, so that a seed gives the same result on any number of cores.
    fn is_for_sanitizers(&self, trial: &Trial) -> bool {
        match trial.standing {
            _ if self.solution.sanitized.is_none() => false,
            Standing::Example | Standing::Sample => true,
            Standing::Largest
                if self.sanitized_largest.fetch_add(1, Relaxed) < SANITIZED_LARGEST =>
            {
                true
            }
            Standing::Largest | Standing::Usual => {
                trial.content.fingerprint().is_multiple_of(SANITIZED_SHARE)
            }
        }
    }

    /// Only a fault of memory or of the language counts there. Time, memory and stack do not.
    fn sanitized_crash(
        &self,
        task: &Task<P>,
        way: Way,
    ) -> Result<Option<Outcome<P::Answer>>, Stopped> {
        let request = self.request(&task.trial);
        let Some(run) = self.solution.run_sanitized(request, way)? else { return Ok(None) };
        for undefined in &run.undefined {
            lock(&self.undefined).entry(undefined.line).or_insert_with(|| undefined.clone());
        }
        Ok(self.solution.sanitized_failure(run).map(|failure| {
            Outcome::Failed(Failure { expected: task.expected.answer(), ..failure })
        }))
    }

    /// A failure was not confirmed, so whatever made its run unlike a plain one is given up.
    fn learn_from_false_alarm(&self, suspected: Verdict) {
        match suspected {
            Verdict::Timeout => self.was_too_impatient.store(true, Relaxed),
            _ if self.solution.has_driver() => self.solution.drop_driver(),
            _ => self.solution.needs_solitude.store(true, Relaxed),
        }
    }
}

impl<P: Oracle> Judge<P::Case> for Examiner<'_, P> {
    type Answer = P::Answer;

    fn judge(&self, case: &P::Case) -> Appraised<P> {
        self.outcome(case, Care::Searching)
    }

    fn judge_closely(&self, case: &P::Case) -> Appraised<P> {
        self.outcome(case, Care::Shrinking)
    }

    fn confirm(&self, case: &P::Case, suspected: Failure<P::Answer>) -> Appraised<P> {
        // Only a wrong answer rests on the reference, which may take very long on a slow case.
        let is_answered = suspected.verdict == Verdict::WrongAnswer;
        let drivers_before = self.problem.dropped_drivers();
        let had_driver = self.solution.has_driver();
        let task = self.task(case, if is_answered { Care::Confirming } else { Care::Searching })?;
        let was_plain = lock(&self.failed_plainly).contains(&task.trial.content.fingerprint());
        if task.expected == Expected::Illegal {
            return Ok(Outcome::Rejected);
        } else if was_plain && suspected.verdict.is_slow() {
            return Ok(Outcome::Failed(suspected));
        }
        let outcome = self.plainly_until_failed(&task, suspected.verdict)?;
        let seen = Seen {
            second_look: match &outcome {
                Outcome::Failed(plain)
                    if (plain.verdict, &plain.actual) == (suspected.verdict, &suspected.actual) =>
                {
                    SecondLook::FailedAlike
                }
                Outcome::Failed(_) => SecondLook::FailedOtherwise,
                _ => SecondLook::Passed,
            },
            has_helper_changed: self.problem.dropped_drivers() > drivers_before
                || is_answered && task.expected == Expected::Unaffordable,
            was_first_run_plain: was_plain && (self.solution.rules.jobs == 1 || !had_driver),
        };
        let conclusion = seen.conclusion();
        match conclusion {
            Conclusion::FailsOtherwise => self.solution.drop_driver(),
            // Another thread may have learned from a false alarm of the same cause meanwhile.
            Conclusion::FalseAlarm if had_driver == self.solution.has_driver() => {
                self.learn_from_false_alarm(suspected.verdict);
            }
            _ => {}
        }
        Ok(match (conclusion, outcome) {
            (Conclusion::Confirmed, Outcome::Failed(plain)) => {
                Outcome::Failed(merged(plain, suspected))
            }
            (Conclusion::Intermittent, _) => Outcome::Failed(suspected),
            (_, outcome) => outcome,
        })
    }
}

/// One failure as a plain and a quick run saw it. A runtime words a crash in its own way, and the
/// cases that follow are run quickly, so the origin that they must share is the quick run's.
fn merged<A>(plain: Failure<A>, quick: Failure<A>) -> Failure<A> {
    let is_plain_fuller = plain.verdict == Verdict::WrongAnswer
        || plain.detail.lines().count() > quick.detail.lines().count();
    let detail = if is_plain_fuller { plain.detail } else { quick.detail };
    let output = if plain.verdict == Verdict::Crash { quick.output } else { plain.output };
    Failure { origin: quick.origin, detail, output, ..plain }
}
