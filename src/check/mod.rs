//! The one pipeline: a problem and a solution go in, and a report comes out.
//!
//! A `solution` runs cases. The `examiner` holds its runs against the problem, and is the engine's
//! judge. Drivers make that fast, but decide nothing: the examiner confirms each failure by plain
//! runs, and `audit`s a pass by them. `failure`, `remarks` and `growth` then explain what happened.
//! How each kind of `problem` is searched and shown is in `puzzle` and `own`, with a `log` of both.

mod audit;
mod confirmation;
mod examiner;
mod export;
mod failure;
mod growth;
mod log;
mod own;
mod patience;
mod problem;
mod puzzle;
mod remarks;
mod sanitizers;
mod solution;

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use examiner::Examiner;
pub use export::Export;
use log::Log;
use problem::Occasion;
pub use problem::Presentation;
pub use solution::{Candidate, Solution};

use crate::engine::{Budget, Event, Excused, Limits, Plan, Verdict, run};
use crate::report::save::Conclusion;
use crate::report::{Report, counted, verdict_name};
use crate::runner::{defer_signals, resume_after_signal, was_signalled};

/// What is the same for all solutions of one check.
pub struct Settings<'a> {
    /// With neither cases nor time, the problem decides.
    pub limits: Limits,
    pub minimize_time: Option<Duration>,
    pub save_folder: Option<&'a Path>,
    pub shows_all_output: bool,
    /// The flags that a replay must repeat.
    pub flags: Vec<String>,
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

pub fn check<P: Presentation>(
    problem: &P,
    solution: &Solution,
    settings: &Settings,
    watch: &(dyn Fn(Progress) + Sync),
) -> Result<Checked<P::Case>> {
    let space = problem.space();
    let examiner = Examiner::new(problem, solution);
    let watch = |event: Event<P::Case>| examiner.follow(event, watch);
    let budget = |case: &P::Case, verdict: Verdict| {
        settings.minimize_time.map_or_else(|| examiner.default_budget(case, verdict), Budget::of)
    };
    let plan =
        Plan { budget: &budget, watch: &watch, ..Plan::new(problem.name(), settings.limits) };
    let mut ending = run(&space, &examiner, plan, |searcher| examiner.search_and_audit(searcher))?;
    let was_cut_short = was_signalled();
    if was_cut_short && let Some(finding) = &mut ending.finding {
        finding.trouble = None;
    }
    P::vouch(&examiner, ending.finding.as_ref())?;

    let (mut notes, mut saved) = (Vec::new(), None);
    let mut report = Report::new(problem.name(), &ending, |finding| {
        let occasion = Occasion {
            space: &space,
            judge: &examiner,
            solution_words: &solution.words,
            flags: &settings.flags,
            save_folder: settings.save_folder,
            jobs: settings.limits.jobs,
            time: settings.minimize_time.or(was_cut_short.then_some(Duration::ZERO)),
        };
        let evidence = problem.evidence(finding, occasion);
        (notes, saved) = (evidence.notes, Some(evidence.saved));
        evidence.exhibit
    });
    if was_cut_short {
        report.notes.push(tr!("Minimizing was interrupted, so this is the best case so far."));
    }
    notes.extend(P::notes(&examiner, report.exhibit.as_ref().map(|it| it.verdict)));
    report.notes.extend(notes);
    report.notes.extend(ending.tally.excused.map(|Excused { count, why }| {
        tr!("{} It did so on {}; --strict fails it.", tr!(why), counted(count, "case"))
    }));
    let failing = ending.finding.map(|finding| finding.case);
    report.shows_all_output = settings.shows_all_output;
    examiner.complete(&mut report, failing.as_ref());
    report.coverage.iter_mut().for_each(|it| it.was_count_chosen = settings.limits.cases.is_some());
    Ok(Checked { conclusion: Conclusion { report, saved }, failing })
}

impl<P: Presentation> Examiner<'_, P> {
    /// Acts on the engine's news, and passes it on.
    fn follow(&self, event: Event<P::Case>, watch: &dyn Fn(Progress)) {
        match event {
            Event::Searching(tally) => {
                watch(Progress::Searching { cases: tally.compared + tally.skipped });
            }
            Event::Found(case, verdict) => {
                defer_signals(true);
                let _ = self.hunted.set(verdict);
                watch(Progress::Found { verdict, case: self.problem.in_brief(case) });
            }
            Event::Minimizing(best, calls) => {
                let size = self.problem.size_in_words(self.problem.trial(best).size);
                watch(Progress::Minimizing { size, calls });
            }
            Event::Minimized => resume_after_signal(),
        }
    }
}

/// Refuses a solution that fails one of these cases, for it may be one of another problem.
pub fn require_passing<P: Presentation>(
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
