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

use super::Solution;
use crate::engine::{Failure, Judge, Outcome, Stopped, Verdict};
use crate::problem::{Attempt, Care, Expected, Log, Problem, Standing, Trial};
use crate::runner::{End, Run, Undefined, Way, alone, lock};

/// The sanitized build forks ten times more slowly, so it gets one usual case in this many,
const SANITIZED_SHARE: u64 = 24;
/// this many of the largest,
const SANITIZED_LARGEST: usize = 100;
/// and none that took the usual build longer than this.
const SANITIZED_UP_TO: Duration = Duration::from_millis(150);
/// A quick run gets one part in this many of the time limit, since a timeout is run again anyway.
const PATIENCE_SHARE: u32 = 4;
const LEAST_PATIENCE: Duration = Duration::from_millis(300);
/// A failure that a plain run does not show gets this many more of them, within this long.
const PLAIN_TRIES: usize = 4;
const TRYING_TIME: Duration = Duration::from_secs(1);

pub(super) struct Examiner<'a, P: Problem> {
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
pub(super) struct Task<'c, P: Problem> {
    case: &'c P::Case,
    pub trial: Trial,
    pub expected: Expected<P::Answer>,
}

type Judged<P> = Result<Outcome<<P as Problem>::Answer>, Stopped>;

impl<'a, P: Problem> Examiner<'a, P> {
    pub fn new(problem: &'a P, solution: &'a Solution) -> Self {
        let (
            log,
            undefined,
            has_other_layout,
            hunted,
            was_too_impatient,
            has_timed_out,
            failed_plainly,
            sanitized_largest,
        ) = Default::default();
        Self {
            problem,
            solution,
            log,
            undefined,
            has_other_layout,
            hunted,
            was_too_impatient,
            has_timed_out,
            failed_plainly,
            sanitized_largest,
        }
    }

    /// Tells it which kind of failure is about to be minimized.
    pub fn hunt(&self, verdict: Verdict) {
        let _ = self.hunted.set(verdict);
    }

    pub fn task<'c>(&self, case: &'c P::Case, care: Care) -> Result<Task<'c, P>, Stopped> {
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
        let is_instant = entries.slowest().is_none_or(|(_, time)| time < LEAST_PATIENCE / 10);
        is_instant
            && (has_answered_as_large || size <= super::LARGE)
            && !self.was_too_impatient.load(Relaxed)
    }

    fn outcome(&self, case: &P::Case, care: Care) -> Judged<P> {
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
        let Some((run, was_alone)) = self.run_patiently(&task.trial, hunted)? else {
            return Ok(Outcome::Skipped);
        };
        let (time, outcome) = (run.time, self.appraise(&task, run, was_alone, Way::Quick)?);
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

    /// The run, and whether it had the machine to itself. `None` if it is slow, and that is beside the point.
    fn run_patiently(
        &self,
        trial: &Trial,
        hunted: Option<Verdict>,
    ) -> Result<Option<(Run, bool)>, Stopped> {
        let (request, limit) =
            (self.problem.interface().request(&trial.content), self.solution.rules.allowance.time);
        let slowest = self.log.entries().slowest_time;
        let is_endless = hunted == Some(Verdict::Timeout) && self.suspects_endless_loop(trial.size);
        let patience = if is_endless {
            LEAST_PATIENCE
        } else {
            (limit / PATIENCE_SHARE).max(LEAST_PATIENCE).max(2 * slowest)
        }
        .min(limit);
        let way = if trial.standing == Standing::Sample { Way::Plain } else { Way::Quick };
        let (run, had_company) = self.solution.run_in_company(request, way, patience)?;
        let is_stuck = run.dialogue.as_ref().is_some_and(|dialogue| dialogue.is_standstill);
        match hunted {
            _ if run.end != End::OutOfTime || is_stuck => Ok(Some((run, !had_company))),
            _ if patience == limit && run.way == Way::Plain && !had_company => {
                Ok(Some((run, true)))
            }
            Some(Verdict::Timeout) if is_endless => Ok(Some((run, false))),
            Some(other) if other != Verdict::Timeout => Ok(None),
            _ => alone(|| {
                if hunted.is_none() && self.has_timed_out.load(Relaxed) {
                    return Ok(None);
                }
                let plain = self.solution.run(request, Way::Plain, limit)?;
                self.has_timed_out.fetch_or(plain.end == End::OutOfTime, Relaxed);
                // Far quicker alone, so it was the driver that hung.
                if run.way == Way::Quick && plain.time < patience / PATIENCE_SHARE {
                    self.solution.drop_driver();
                }
                Ok(Some((plain, true)))
            }),
        }
    }

    /// `way` is how the helpers that judge it are run.
    fn appraise(&self, task: &Task<P>, run: Run, was_alone: bool, way: Way) -> Judged<P> {
        let Task { case, trial, expected } = task;
        let attempt = Attempt { run: &run, source: self.solution.source(), way };
        let mut outcome = match self.problem.appraise(case, attempt, expected)? {
            Some(appraisal) => {
                self.has_other_layout.fetch_or(appraisal.has_other_layout, Relaxed);
                appraisal.outcome
            }
            None => {
                let (request, has_answered) = (
                    self.problem.interface().request(&trial.content),
                    !self.log.entries().times.is_empty(),
                );
                let failure = self.solution.failure_of(&run, request, has_answered)?;
                Outcome::Failed(Failure {
                    expected: self.problem.shown_answer(case, expected),
                    ..failure
                })
            }
        };
        // A fresh process spends its time on starting, which says nothing of a driver's cases.
        if let End::Answer(answer) = &run.end
            && way == Way::Quick
        {
            self.log.note_run(case, trial, &run);
            if matches!(outcome, Outcome::Agreed { .. }) {
                self.log.note_answer(
                    case,
                    trial,
                    Some(answer.as_str()).filter(|_| run.dialogue.is_none()),
                );
            }
        }
        if let Outcome::Failed(failure) = &mut outcome {
            lock(&self.failed_plainly)
                .extend((run.way == Way::Plain && was_alone).then(|| trial.content.fingerprint()));
            failure.output = run.output;
        }
        Ok(outcome)
    }

    /// The outcome of a plain run beside others, which is enough for a pass.
    pub fn plainly(&self, task: &Task<P>) -> Judged<P> {
        let (request, limit) = (
            self.problem.interface().request(&task.trial.content),
            self.solution.rules.allowance.time,
        );
        let (run, had_company) = self.solution.run_in_company(request, Way::Plain, limit)?;
        self.appraise(task, run, !had_company, Way::Plain)
    }

    /// The outcome that counts.
    fn plainly_alone(&self, task: &Task<P>, suspected: Verdict) -> Judged<P> {
        let (request, limit) = (
            self.problem.interface().request(&task.trial.content),
            self.solution.rules.allowance.time,
        );
        if suspected == Verdict::Crash
            && let Some(crash) = self.sanitized_crash(task, Way::Plain)?
        {
            return Ok(crash);
        }
        self.appraise(task, self.solution.run_alone(request, Way::Plain, limit)?, true, Way::Plain)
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
        let request = self.problem.interface().request(&task.trial.content);
        let Some(run) = self.solution.run_sanitized(request, way)? else { return Ok(None) };
        for undefined in &run.undefined {
            lock(&self.undefined).entry(undefined.line).or_insert_with(|| undefined.clone());
        }
        let expected = || self.problem.shown_answer(task.case, &task.expected);
        Ok(self
            .solution
            .sanitized_failure(run)
            .map(|failure| Outcome::Failed(Failure { expected: expected(), ..failure })))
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

impl<P: Problem> Judge<P::Case> for Examiner<'_, P> {
    type Answer = P::Answer;

    fn judge(&self, case: &P::Case) -> Judged<P> {
        self.outcome(case, Care::Searching)
    }

    fn judge_closely(&self, case: &P::Case) -> Judged<P> {
        self.outcome(case, Care::Shrinking)
    }

    fn confirm(&self, case: &P::Case, suspected: Failure<P::Answer>) -> Judged<P> {
        // Only a wrong answer rests on the reference, which may take very long on a slow case.
        let is_answered = suspected.verdict == Verdict::WrongAnswer;
        let (drivers_before, had_driver) =
            (self.problem.dropped_drivers(), self.solution.has_driver());
        let task = self.task(case, if is_answered { Care::Confirming } else { Care::Searching })?;
        let was_plain = lock(&self.failed_plainly).contains(&task.trial.content.fingerprint());
        if task.expected == Expected::Illegal {
            return Ok(Outcome::Rejected);
        } else if was_plain && suspected.verdict.is_slow() {
            return Ok(Outcome::Failed(suspected));
        }
        let (start, mut outcome) = (Instant::now(), self.plainly_alone(&task, suspected.verdict)?);
        for _ in 1..PLAIN_TRIES {
            if !matches!(outcome, Outcome::Failed(_)) && start.elapsed() < TRYING_TIME {
                outcome = self.plainly_alone(&task, suspected.verdict)?;
            }
        }
        let was_a_helper_wrong = self.problem.dropped_drivers() > drivers_before
            || is_answered && task.expected == Expected::Unaffordable;
        Ok(match outcome {
            // A runtime words a crash in its own way, and the cases that follow are run as the first was.
            Outcome::Failed(plain)
                if plain.verdict == suspected.verdict && plain.actual == suspected.actual =>
            {
                let is_plain_fuller =
                    plain.detail.lines().count() > suspected.detail.lines().count() || is_answered;
                let detail = if is_plain_fuller { plain.detail } else { suspected.detail };
                let output =
                    if plain.verdict == Verdict::Crash { suspected.output } else { plain.output };
                Outcome::Failed(Failure { origin: suspected.origin, detail, output, ..plain })
            }
            Outcome::Failed(plain) => {
                self.solution.drop_driver();
                Outcome::Failed(plain)
            }
            _ if was_a_helper_wrong => outcome,
            // It failed just as a judge would have seen it, so it only fails now and then.
            _ if was_plain && (self.solution.rules.jobs == 1 || !had_driver) => {
                Outcome::Failed(suspected)
            }
            _ => {
                if had_driver == self.solution.has_driver() {
                    self.learn_from_false_alarm(suspected.verdict);
                }
                outcome
            }
        })
    }
}
