//! The one pipeline: a problem and a solution go in, and a report comes out.
//!
//! A `solution` runs cases. The `examiner` holds its runs against the problem, and is the engine's
//! judge. Drivers make that fast, but decide nothing: the examiner confirms each failure by plain
//! runs, and `audit`s a pass by them. `failure`, `remarks` and `growth` then explain what happened.

mod audit;
mod examiner;
mod export;
mod failure;
mod growth;
mod remarks;
mod solution;

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use examiner::Examiner;
pub use export::Export;
pub use solution::{Candidate, Rules, Solution};

use crate::engine::{Budget, Event, Limits, Plan, Verdict, run};
use crate::problem::{Evidence, Occasion, Problem};
use crate::report::save::Conclusion;
use crate::report::{Report, counted, verdict_name};
use crate::runner::{defer_signals, resume_after_signal, was_signalled};

/// A timeout that is larger than this is left as it is, since each step would take the whole limit.
const LARGE: usize = 500;
/// Each failing step of a smaller one does too, so it gets twice the limit, or at least this.
const LEAST_TIMEOUT_BUDGET: Duration = Duration::from_secs(4);

/// What is the same for all solutions of one check.
pub struct Settings<'a> {
    /// With neither cases nor time, the problem decides.
    pub limits: Limits,
    pub minimize_time: Option<Duration>,
    pub save_folder: Option<&'a Path>,
    /// The flags that a replay must repeat.
    pub flags: Vec<String>,
    pub watch: &'a (dyn Fn(Progress) + Sync),
}

/// News of a check.
pub enum Progress {
    Searching {
        cases: u64,
    },
    /// The first failing case, before any time goes into minimizing it.
    Found {
        verdict: Verdict,
        case: String,
    },
    Minimizing {
        size: String,
        calls: u64,
    },
}

/// The end of one solution's check.
pub struct Checked<C> {
    pub conclusion: Conclusion,
    pub failing: Option<C>,
}

pub fn check<P: Problem>(
    problem: &P,
    solution: &Solution,
    settings: &Settings,
) -> Result<Checked<P::Case>> {
    let (space, examiner) = (problem.space(), Examiner::new(problem, solution));
    let size = |case: &P::Case| problem.trial(case).size;
    let watch = |event: Event<P::Case>| match event {
        Event::Searching(tally) => {
            (settings.watch)(Progress::Searching { cases: tally.compared + tally.skipped })
        }
        Event::Found(case, verdict) => {
            defer_signals(true);
            examiner.hunt(verdict);
            (settings.watch)(Progress::Found { verdict, case: problem.in_brief(case) });
        }
        Event::Minimizing(best, calls) => (settings.watch)(Progress::Minimizing {
            size: problem.size_in_words(size(best)),
            calls,
        }),
        Event::Minimized => resume_after_signal(),
    };
    let budget = |case: &P::Case, verdict: Verdict| match (settings.minimize_time, verdict) {
        (Some(time), _) => Budget::of(time),
        (None, Verdict::Timeout)
            if size(case) > LARGE && !examiner.suspects_endless_loop(size(case)) =>
        {
            Budget::of(Duration::ZERO)
        }
        (None, Verdict::Timeout) => Budget {
            time: (2 * solution.rules.allowance.time).max(LEAST_TIMEOUT_BUDGET),
            ..Budget::DEFAULT
        },
        _ => Budget::DEFAULT,
    };
    let plan =
        Plan { budget: &budget, watch: &watch, ..Plan::new(problem.name(), settings.limits) };
    let mut ending = run(&space, &examiner, plan, |searcher| examiner.search_and_audit(searcher))?;
    let was_cut_short = was_signalled();
    ending.finding.iter_mut().filter(|_| was_cut_short).for_each(|finding| finding.trouble = None);
    problem.vouch(ending.finding.as_ref())?;

    let mut rest = None;
    let mut report = Report::new(problem.name(), &ending, |finding| {
        let (jobs, time) = (
            settings.limits.jobs,
            settings.minimize_time.or(was_cut_short.then_some(Duration::ZERO)),
        );
        let Settings { flags, save_folder, .. } = settings;
        let occasion = Occasion {
            space: &space,
            judge: &examiner,
            solution_words: &solution.words,
            flags,
            save_folder: *save_folder,
            jobs,
            time,
        };
        let Evidence { exhibit, notes, saved } = problem.evidence(finding, occasion);
        rest = Some((notes, saved));
        exhibit
    });
    let (notes, saved) = rest.unzip();
    report.notes.extend(
        was_cut_short.then(|| tr!("Minimizing was interrupted, so this is the best case so far.")),
    );
    report.notes.extend(notes.into_iter().flatten().chain(problem.notes(solution.source())));
    report.notes.extend(ending.tally.excused.map(|(count, why)| {
        tr!("{} It did so on {}; --strict fails it.", tr!(why), counted(count, "case"))
    }));
    let failing = ending.finding.map(|finding| finding.case);
    examiner.complete(&mut report, failing.as_ref());
    report.coverage.iter_mut().for_each(|it| it.was_count_chosen = settings.limits.cases.is_some());
    Ok(Checked { conclusion: Conclusion { report, saved }, failing })
}

/// Refuses a solution that fails one of these cases, for it may be one of another problem.
pub fn require_passing<P: Problem>(
    problem: &P,
    solution: &Solution,
    examples: &[P::Case],
) -> Result<()>
where
    P::Answer: std::fmt::Display,
{
    let examiner = Examiner::new(problem, solution);
    for case in examples {
        if let Some(failure) = examiner.plain_failure(case)? {
            let result = failure.actual.map_or(failure.detail, |answer| answer.to_string());
            bail!(tr!(
                "{} on the judge's own example: {}",
                verdict_name(failure.verdict),
                result.lines().next().unwrap_or_default()
            ));
        }
    }
    Ok(())
}
