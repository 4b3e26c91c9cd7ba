//! Holds one solution to one problem.
//!
//! Why its verdicts are sound: a quick run only ever nominates a failure. [`Judge::confirm`] then
//! asks the unchanged reference and the unchanged solution, each in a fresh process with nothing
//! beside it, and only what they show is minimized and reported. If they show something else, the
//! driver that misled is not used again.

use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::confirmation::{Ruling, SecondLook, Seen};
use super::patience::{Experience, Patience};
use super::sanitizers::Sanitizers;
use super::{Log, Solution};
use crate::engine::{Budget, Failure, Judge, Outcome, Stopped, Verdict, lock};
use crate::problem::{Care, Expected, Oracle, Submission, Trial};
use crate::runner::{End, Request, Run, Way};

/// A failure that a plain run does not show gets this many more of them, within this long.
const PLAIN_TRIES: usize = 4;
const TRYING_TIME: Duration = Duration::from_secs(1);

pub struct Examiner<'a, P: Oracle> {
    pub problem: &'a P,
    pub solution: &'a Solution,
    pub log: Log<P::Case>,
    patience: Patience<'a>,
    pub(super) sanitizers: Sanitizers<'a>,
    /// The kind of failure that is being minimized.
    pub(super) hunted: OnceLock<Verdict>,
    /// The fingerprints of the cases that have failed in a plain run, with nothing beside it.
    failed_plainly: Mutex<HashSet<u64>>,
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
            patience: Patience::with(solution),
            sanitizers: Sanitizers::of(solution),
            hunted: OnceLock::new(),
            failed_plainly: Mutex::default(),
        }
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

    pub(super) fn request<'t>(&'t self, trial: &'t Trial) -> Request<'t> {
        trial.request(self.problem.interface())
    }

    pub fn time_limit(&self) -> Duration {
        self.solution.allowance().time
    }

    fn time_limit_on(&self, trial: &Trial) -> Result<Option<Duration>, Stopped> {
        self.problem.time_limit(&trial.content, self.time_limit())
    }

    pub(super) fn default_budget(&self, case: &P::Case, verdict: Verdict) -> Budget {
        self.patience.budget(self.problem.trial(case).size, verdict, self.experience())
    }

    fn experience(&self) -> Experience {
        let entries = self.log.entries();
        Experience {
            hunted: self.hunted.get().copied(),
            largest_answered: entries.times.keys().next_back().copied().unwrap_or(0),
            slowest_answer: entries.slowest_time,
            slowest_end: entries.slowest_end,
        }
    }

    fn sanitized_crash(
        &self,
        task: &Task<P>,
        way: Way,
    ) -> Result<Option<Outcome<P::Answer>>, Stopped> {
        let crash = self.sanitizers.crash(self.request(&task.trial), way)?;
        Ok(crash.map(|it| Outcome::Failed(Failure { expected: task.expected.answer(), ..it })))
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
        let (trial, seen) = (&task.trial, self.experience());
        let has_limit = || Ok(self.time_limit_on(trial)?.is_some());
        let Some(run) = self.patience.run(trial, self.request(trial), seen, has_limit)? else {
            return Ok(Outcome::Skipped);
        };
        let time = run.time;
        let outcome = self.appraise(&task, run, Way::Quick)?;
        let deserves_second_look = match &outcome {
            _ if hunted.is_some() => false,
            // Undefined behaviour can also end in an endless loop or recursion.
            Outcome::Failed(failure) => failure.verdict != Verdict::WrongAnswer,
            _ => self.sanitizers.want(trial, time),
        };
        Ok(if deserves_second_look {
            self.sanitized_crash(&task, Way::Quick)?.unwrap_or(outcome)
        } else {
            outcome
        })
    }

    /// `way` is how the helpers that judge it are run.
    fn appraise(&self, task: &Task<P>, mut run: Run, way: Way) -> Appraised<P> {
        let Task { case, trial, expected } = task;
        let mut allowance = self.solution.allowance();
        if run.end == End::OutOfTime
            && let Some(longer) = self.time_limit_on(trial)?.filter(|it| *it > allowance.time)
        {
            allowance.time = longer;
            run = self.solution.run_alone(self.request(trial), Way::Plain, longer)?;
        }
        self.log.note_manner(&run);
        let submission = Submission { run: &run, source: self.solution.source(), way };
        let mut outcome = match self.problem.appraise(case, submission, expected)? {
            Some(appraisal) => {
                self.log.entries().has_other_layout |= appraisal.has_other_layout;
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
            if run.is_as_a_judge_runs_it() {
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
        let run = self.solution.run_in_company(request, Way::Plain, self.time_limit())?;
        self.appraise(task, run, Way::Plain)
    }

    /// The outcome that counts.
    fn plainly_alone(&self, task: &Task<P>, suspected: Verdict) -> Appraised<P> {
        if suspected == Verdict::Crash
            && let Some(crash) = self.sanitized_crash(task, Way::Plain)?
        {
            return Ok(crash);
        }
        let request = self.request(&task.trial);
        let run = self.solution.run_alone(request, Way::Plain, self.time_limit())?;
        self.appraise(task, run, Way::Plain)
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

    /// A failure was not confirmed, so whatever made its run unlike a plain one is given up.
    fn learn_from_false_alarm(&self, suspected: Verdict) {
        match suspected {
            Verdict::Timeout => self.patience.suspect_no_more(),
            _ if self.solution.program.has_driver() => self.solution.drop_driver(),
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
        let had_driver = self.solution.program.has_driver();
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
            was_first_run_plain: was_plain && (self.solution.workshop.jobs == 1 || !had_driver),
        };
        let ruling = seen.ruling();
        match ruling {
            Ruling::FailsOtherwise => self.solution.drop_driver(),
            // Another thread may have learned from a false alarm of the same cause meanwhile.
            Ruling::FalseAlarm if had_driver == self.solution.program.has_driver() => {
                self.learn_from_false_alarm(suspected.verdict);
            }
            _ => {}
        }
        Ok(match (ruling, outcome) {
            (Ruling::Confirmed, Outcome::Failed(plain)) => {
                Outcome::Failed(merged(plain, suspected))
            }
            (Ruling::Intermittent, _) => Outcome::Failed(suspected),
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
