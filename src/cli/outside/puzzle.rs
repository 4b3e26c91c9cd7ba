//! A solution of one of the three puzzles.

use std::collections::BTreeSet;
use std::marker::PhantomData;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::{NO_PROOF, Outside, pass_line, recognize};
use crate::cli::conclude::Conclusion;
use crate::cli::investigate::{Candidate, Explain};
use crate::cli::terminal::spinner;
use crate::cli::{Status, check};
use crate::engine::{Judge, Stopped, Verdict};
use crate::program::{Call, Request, lock};
use crate::puzzles::kit::notation::to_json;
use crate::puzzles::kit::{
    Answer, AnswerKind, Domain, Failure, Outcome, Puzzle, Reply, Size, difference, examples,
    from_marks, neighbours, search_small_to_large,
};
use crate::report::{Report, counted, shortened, with_commas};
use crate::solution::{Solution, Trial, first_passing};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// A pass on fewer cases, or on less than a quarter of the sizes, has covered little.
const FEW_CASES: u64 = 100;

/// Holds a solution to the puzzle's fastest solver.
struct Held<P> {
    solution: Solution,
    /// The cases that the sanitized build always gets, beside those of this size. `None` is all.
    special: Option<(Vec<P>, Size)>,
    sizes: Mutex<BTreeSet<Size>>,
    puzzle: PhantomData<P>,
}

pub(super) fn check<P: Puzzle>(
    outside: &Outside,
    args: &check::Args,
    is_sure: bool,
    json: bool,
) -> Result<Status> {
    let limits = args.search.limits(DEFAULT_TIME);
    let mut held = outside.start::<P>(limits.jobs);
    if let Some((_, source)) = outside.file.as_ref().filter(|_| !is_sure) {
        held =
            held.and_then(Held::pass_examples).with_context(|| recognize::doubt(source, P::SPEC));
    }
    let held = Held { special: Some((examples(), P::SPEC.full_size())), ..held? };
    let progress = spinner(&format!("checking {}:", P::SPEC.name));
    let mut conclusion = outside.candidate(&held).investigate(
        limits,
        &args.keep,
        progress,
        search_small_to_large,
    )?;

    let Report { tally, seconds, seed, .. } = conclusion.report;
    let (legal, seen) = (P::SPEC.sizes(Domain::Legal), lock(&held.sizes));
    let sizes = Vec::from_iter(legal.iter().filter(|size| seen.contains(size)));
    let little = (tally.compared < FEW_CASES || 4 * sizes.len() < legal.len()).then(|| {
        format!(
            "on only {} at {} of the {} sizes",
            counted(tally.compared, "case"),
            sizes.len(),
            legal.len()
        )
    });
    if let Some(little) =
        little.as_ref().filter(|_| json && limits.cases.is_none() && conclusion.saved.is_none())
    {
        conclusion.report.notes.push(format!("It passed {little}."));
    }
    let [least, most] = [sizes.first(), sizes.last()]
        .map(|size| size.map(|size| P::SPEC.format_size(**size)).unwrap_or_default());
    let of_cells = |cells: usize| {
        sizes
            .iter()
            .find(|size| P::SPEC.cells(***size) == cells)
            .map(|size| P::SPEC.format_size(**size))
    };
    let passed = format!(
        "{}  cases    {} in {seconds:.1} s, from seed {seed}\n  sizes    {} of the judge's {}, from {least} to {most}\n{}{NO_PROOF}",
        pass_line(P::SPEC.name, little.as_deref()),
        with_commas(tally.compared),
        sizes.len(),
        legal.len(),
        held.solution.pass_rows(|cells| of_cells(cells).unwrap_or_default()),
    );
    conclusion.finish(&args.keep, json, &passed)
}

impl Outside<'_> {
    /// Starts it, and lends it to `work`.
    pub fn investigate<P: Puzzle>(
        &self,
        jobs: usize,
        work: impl FnOnce(&Candidate<P>) -> Result<Conclusion>,
    ) -> Result<Conclusion> {
        work(&self.candidate(&self.start(jobs)?))
    }

    fn start<P: Puzzle>(&self, jobs: usize) -> Result<Held<P>> {
        let (rules, _progress) = (self.rules(jobs), spinner("compiling,"));
        let sample = arguments::<P>(&from_marks(Size(1, 1), &[]));
        let solution = match &self.file {
            Some((_, source)) => Solution::of_file(
                source,
                Call::Function { name: "solution", sample: &sample },
                rules,
            )?,
            None => {
                Solution::of_line_command(self.args.command.as_deref().unwrap_or_default(), rules)?
            }
        };
        Ok(Held { solution, special: None, sizes: Mutex::default(), puzzle: PhantomData })
    }

    fn candidate<'a, P: Puzzle>(&self, held: &'a Held<P>) -> Candidate<'a, P> {
        Candidate {
            judge: held,
            replay_words: self.replay_words(Some("--against")),
            outside: Some(held),
        }
    }
}

impl<P: Puzzle> Held<P> {
    /// A solution that has been submitted passes these, so one that does not may be of another problem.
    fn pass_examples(self) -> Result<Self> {
        for case in examples::<P>() {
            if let Outcome::Failed(Failure { verdict, actual, detail, .. }) = self.judge(&case)? {
                let result = actual.map_or(detail, |answer| answer.to_string());
                anyhow::bail!(
                    "{verdict} on the judge's own example: {}",
                    result.lines().next().unwrap_or_default()
                );
            }
        }
        Ok(self)
    }

    fn with_trial<T>(&self, case: &P, work: impl FnOnce(Trial) -> T) -> T {
        let is_special = self
            .special
            .as_ref()
            .is_none_or(|(cases, size)| case.size() == *size || cases.contains(case));
        let trial = |request| Trial { request, size: P::SPEC.cells(case.size()), is_special };
        match self.solution.source() {
            Some(_) => work(trial(Request::Arguments(&arguments(case)))),
            None => work(Trial {
                request: Request::Input(&to_json(case, None)),
                ..trial(Request::Input(""))
            }),
        }
    }

    fn read_answer(&self, text: &str) -> Result<Answer, Failure> {
        let (kind, source) = (P::SPEC.answer, self.solution.source());
        let value = source.and_then(|_| text.parse::<Value>().ok());
        let number = value.as_ref().and_then(|value| {
            value.as_f64().or(value.as_bool().map(|truth| u8::from(truth).into()))
        });
        let converted = number
            .filter(|_| source.is_some_and(|source| source.language.is_native))
            .map(|number| match kind {
                AnswerKind::Boolean => Answer::Boolean(number != 0.0),
                AnswerKind::Integer => Answer::Integer(number as i64),
            });
        let whole = number
            .filter(|number| number.fract() == 0.0 && number.abs() < 1e15)
            .map(|number| Answer::Integer(number as i64));
        let text = match &value {
            Some(Value::Object(tagged)) => tagged.values().find_map(Value::as_str).unwrap_or(text),
            _ => text,
        };
        let (exact, wrong_type) =
            (Answer::parse(text), format!("which is not {}", kind.describe()));
        match exact.filter(|answer| answer.kind() == kind).or(converted).or(exact).or(whole) {
            Some(answer) if answer.kind() == kind => Ok(answer),
            Some(answer) => {
                Err(Failure::wrong(answer, format!("It returned {answer}, {wrong_type}.")))
            }
            None if matches!(text, "inf" | "Infinity") => {
                Err(Failure::new(Verdict::WrongAnswer, Answer::INFINITY))
            }
            None => {
                let is_python = source.is_some_and(crate::program::Source::is_python);
                let text = if is_python {
                    text.replace("null", "None").replace('"', "'")
                } else {
                    text.to_owned()
                };
                Err(Failure::new(
                    Verdict::WrongAnswer,
                    format!("{}, {wrong_type}", shortened(&text, 200)),
                ))
            }
        }
    }
}

impl<P: Puzzle> Judge<P> for Held<P> {
    type Answer = Answer;

    fn judge(&self, case: &P) -> Result<Outcome, Stopped> {
        lock(&self.sizes).insert(case.size());
        let appraise = |text: &str| {
            Ok(Reply { answer: self.read_answer(text), strict: self.solution.rules.strict }
                .judge(case))
        };
        Ok(self.with_trial(case, |trial| self.solution.judge(trial, &appraise))?.0)
    }
}

impl<P: Puzzle> Explain<P> for Held<P> {
    fn timeout(&self) -> Duration {
        self.solution.rules.allowance.time
    }

    fn focus_on(&self, verdict: Verdict) {
        self.solution.focus_on(verdict);
    }

    fn complete(&self, report: &mut Report, failing: Option<&P>) {
        report.notes.extend(
            self.solution
                .source()
                .and_then(|source| recognize::swapped_parameters(source, P::SPEC)),
        );
        let Some((case, exhibit)) = failing.zip(report.exhibit.as_mut()) else {
            return self.solution.complete(report, None);
        };
        if exhibit.verdict == Verdict::WrongAnswer {
            let passing = first_passing(self, neighbours(case).map(|near| Ok(Some(near))));
            exhibit.sections.extend(
                passing.map(|near| {
                    ("The nearest case that passes".to_owned(), difference(&near, case))
                }),
            );
        }
        self.with_trial(case, |trial| self.solution.complete(report, Some(trial)));
    }
}

fn arguments<P: Puzzle>(case: &P) -> Vec<Value> {
    case.grids().iter().map(|grid| json!(grid.to_rows::<u8>())).collect()
}
