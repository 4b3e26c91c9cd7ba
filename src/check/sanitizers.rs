//! A second build of C or C++ finds undefined behaviour. It never decides time or memory.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::Solution;
use crate::engine::{Failure, Stopped, lock};
use crate::problem::{Standing, Trial};
use crate::runner::{Crash, End, Frame, Request, Run, Undefined, Way};

/// That build forks ten times more slowly, so it gets one usual case in this many,
const SHARE: u64 = 24;
/// this many of the largest,
const MOST_LARGEST: usize = 100;
/// and none that took the usual build longer than this.
const UP_TO: Duration = Duration::from_millis(150);
/// The sanitizers' words for undefined behaviour that is never harmless.
const FATAL: [&str; 3] = ["without returning", "out of bounds", "null pointer"];

pub(super) struct Sanitizers<'a> {
    solution: &'a Solution,
    /// What left the answer right, by line.
    pub undefined: Mutex<BTreeMap<Option<usize>, Undefined>>,
    largest_cases: AtomicUsize,
}

impl<'a> Sanitizers<'a> {
    pub fn of(solution: &'a Solution) -> Self {
        Self { solution, undefined: Mutex::default(), largest_cases: AtomicUsize::new(0) }
    }

    /// The case itself decides, so that a seed gives the same result on any number of cores.
    pub fn want(&self, trial: &Trial, usual_time: Duration) -> bool {
        match trial.standing {
            _ if self.solution.sanitized.is_none() || usual_time >= UP_TO => false,
            Standing::Example | Standing::Sample => true,
            Standing::Largest if self.largest_cases.fetch_add(1, Relaxed) < MOST_LARGEST => true,
            Standing::Largest | Standing::Usual => {
                trial.content.fingerprint().is_multiple_of(SHARE)
            }
        }
    }

    pub fn crash<A>(&self, request: Request, way: Way) -> Result<Option<Failure<A>>, Stopped> {
        let Some(run) = self.solution.run_sanitized(request, way)? else { return Ok(None) };
        for undefined in &run.undefined {
            lock(&self.undefined).entry(undefined.line).or_insert_with(|| undefined.clone());
        }
        Ok(self.solution.sanitized_failure(run))
    }
}

impl Solution {
    fn sanitized_failure<A>(&self, mut run: Run) -> Option<Failure<A>> {
        let is_fatal = |it: &&Undefined| {
            self.workshop.is_strict || FATAL.iter().any(|words| it.text.contains(words))
        };
        let crash = match (&run.end, run.undefined.iter().find(is_fatal).cloned()) {
            (_, Some(Undefined { line, text })) => {
                if let Some(line) =
                    line.filter(|&line| run.frames.first().is_none_or(|frame| frame.line != line))
                {
                    run.frames.insert(0, Frame::new(line, ""));
                }
                Crash::Thrown(text)
            }
            // In a dialogue, a crash may only be the interactor's leaving.
            (End::Crash(crash @ Crash::Thrown(_)), _) if run.dialogue.is_some() => crash.clone(),
            (End::Crash(crash), _) if !crash.is_stack_overflow() && run.dialogue.is_none() => {
                crash.clone()
            }
            _ => return None,
        };
        // The library's assertions speak only on standard error.
        let assertion =
            run.output.lines().last().filter(|line| line.contains("/c++/")).unwrap_or_default();
        let report = if let Crash::Thrown(text) = &crash { text.as_str() } else { "" };
        let cause = match meaning(&format!("{report}\n{assertion}")) {
            Some(meaning) if report.starts_with("index ") => format!("{meaning}: {report}"),
            meaning => meaning.unwrap_or(crash.to_string()),
        };
        Some(Failure {
            output: own_part(&run.output).to_owned(),
            ..self.crash(&run, &crash, &cause)
        })
    }

    /// What the sanitized build sees on a failing case, beyond what is said already.
    pub(super) fn causes(&self, request: Request, said: &str) -> Vec<String> {
        let Ok(Some(run)) = self.run_sanitized(request, Way::Quick) else { return Vec::new() };
        let mut undefined = run.undefined.clone();
        let crash: Option<Failure<()>> = self.sanitized_failure(run);
        let crash = crash.as_ref().and_then(|failure| failure.detail.lines().next());
        let is_at_crash = |line: usize| {
            crash.is_some_and(|crash| crash.starts_with(&format!("{}:{line}: ", self.name())))
        };
        undefined.retain(|it| !it.line.is_some_and(is_at_crash));
        let causes = undefined.iter().map(|it| it.located(self.name()));
        let causes =
            causes.chain(crash.filter(|crash| !said.starts_with(crash)).map(str::to_owned));
        causes.map(|cause| tr!("On this case, {cause}", cause)).collect()
    }
}

/// What a report of the sanitizers or of the library means, in plain words.
fn meaning(report: &str) -> Option<String> {
    let has = |words: &str| report.contains(words);
    Some(match () {
        () if has("without returning a value") => tr!("this function ends without a `return`"),
        () if has("heap-buffer-overflow") => {
            tr!("an access past the end of a vector or an allocation")
        }
        () if has("global-buffer-overflow") => tr!("an access past the end of a global array"),
        () if has("stack-buffer-") => tr!("an access outside a local array"),
        () if has("use-after-") => tr!("an access to memory that is gone"),
        () if has("empty()' failed") => tr!("an element of an empty container"),
        () if has("size()' failed") || has("out of bounds") => tr!("an index out of range"),
        () => return None,
    })
}

/// What the solution printed, without the report of a sanitizer or of the library after it.
fn own_part(output: &str) -> &str {
    let line_of = |at: usize| output[..at].rfind('\n').unwrap_or(0);
    let reports = ["runtime error:", "/c++/"].map(|words| output.find(words).map(line_of));
    &output[..reports
        .into_iter()
        .chain([output.find("=======")])
        .flatten()
        .min()
        .unwrap_or(output.len())]
}
