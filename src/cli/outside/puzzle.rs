//! A solution of one of the three puzzles.

use std::collections::{BTreeSet, HashSet};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::{Outside, pass_text, recognize};
use crate::cli::conclude::Conclusion;
use crate::cli::input::{Input, case_of, each_in};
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
use crate::report::{Report, counted, shortened, verdict_name, with_commas};
use crate::solution::{Solution, Trial, first_passing};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// A pass on fewer cases, or on less than a quarter of the sizes, has covered little.
const FEW_CASES: u64 = 100;
/// The sanitized build gets this many full-size cases. They are too common for it to get all.
const SANITIZED_FULL_SIZE: usize = 100;

/// Holds a solution to the puzzle's fastest solver.
struct Held<P> {
    solution: Solution,
    /// `None` if the sanitized build gets every case.
    special: Option<Mutex<Special<P>>>,
    sizes: Mutex<BTreeSet<Size>>,
}

/// The cases that the sanitized build always gets: those given, and the first of full size.
struct Special<P> {
    cases: HashSet<P>,
    room: usize,
}

impl<P: Puzzle> Special<P> {
    fn admits(&mut self, case: &P) -> bool {
        if self.room > 0 && case.size() == P::SPEC.full_size() && self.cases.insert(case.clone()) {
            self.room -= 1;
        }
        self.cases.contains(case)
    }
}

pub(super) fn check<P: Puzzle>(
    outside: &Outside,
    args: &check::Args,
    is_sure: bool,
    json: bool,
) -> Result<Status> {
    let (limits, given) = (args.search.limits(DEFAULT_TIME), given_cases::<P>(&args.case)?);
    let mut held = outside.start::<P>(limits.jobs);
    if let Some((_, source)) = outside.file.as_ref().filter(|_| !is_sure) {
        held =
            held.and_then(Held::pass_examples).with_context(|| recognize::doubt(source, P::SPEC));
    }
    let cases = examples().into_iter().chain(given.clone()).collect();
    let special = Some(Mutex::new(Special { cases, room: SANITIZED_FULL_SIZE }));
    let held = Held { special, ..held? };
    let progress = spinner(&tr!("checking {name}:", name = P::SPEC.name));
    let candidate = outside.candidate(&held);
    let mut conclusion = candidate.investigate(limits, &args.keep, progress, |searcher| {
        candidate.try_given(searcher, given.into_iter().map(Ok))?;
        if searcher.failing.is_some() { Ok(()) } else { search_small_to_large(searcher) }
    })?;

    let Report { tally, seconds, seed, .. } = conclusion.report;
    let (legal, seen) = (P::SPEC.sizes(Domain::Legal), lock(&held.sizes));
    let sizes = Vec::from_iter(legal.iter().filter(|size| seen.contains(size)));
    let little = (tally.compared < FEW_CASES || 4 * sizes.len() < legal.len()).then(|| {
        tr!(
            "on only {} at {} of the {} sizes",
            counted(tally.compared, "case"),
            sizes.len(),
            legal.len()
        )
    });
    if let Some(little) =
        little.as_ref().filter(|_| json && limits.cases.is_none() && conclusion.saved.is_none())
    {
        conclusion.report.notes.push(tr!("It passed {little}.", little));
    }
    let [least, most] = [sizes.first(), sizes.last()]
        .map(|size| size.map(|size| P::SPEC.format_size(**size)).unwrap_or_default());
    let of_cells = |cells: usize| {
        sizes
            .iter()
            .find(|size| P::SPEC.cells(***size) == cells)
            .map(|size| P::SPEC.format_size(**size))
    };
    let cases = tr!(
        "{} in {seconds} s, from seed {seed}",
        with_commas(tally.compared),
        seconds = format!("{seconds:.1}"),
        seed
    );
    let covered =
        tr!("{} of the judge's {}, from {least} to {most}", sizes.len(), legal.len(), least, most);
    let mut rows = vec![(tr!("cases"), cases), (tr!("sizes"), covered)];
    rows.extend(held.solution.pass_rows(|cells| of_cells(cells).unwrap_or_default()));
    let passed = pass_text(P::SPEC.name, little.as_deref(), rows);
    conclusion.finish(&args.keep, json, &passed)
}

fn given_cases<P: Puzzle>(arguments: &[String]) -> Result<Vec<P>> {
    let mut cases = Vec::new();
    for argument in arguments {
        for path in each_in(argument.as_ref())? {
            cases.extend(Input::open(&path)?.records(Some(P::SPEC))?.map(case_of));
        }
    }
    cases.into_iter().collect()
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
        let (rules, _progress) = (self.rules(jobs), spinner(&tr!("compiling,")));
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
        Ok(Held { solution, special: None, sizes: Mutex::default() })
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
                anyhow::bail!(tr!(
                    "{} on the judge's own example: {}",
                    verdict_name(verdict),
                    result.lines().next().unwrap_or_default()
                ));
            }
        }
        Ok(self)
    }

    fn with_trial<T>(&self, case: &P, work: impl FnOnce(Trial) -> T) -> T {
        let is_special = self.special.as_ref().is_none_or(|special| lock(special).admits(case));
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
        let (exact, wanted) = (Answer::parse(text), kind.describe());
        match exact.filter(|answer| answer.kind() == kind).or(converted).or(exact).or(whole) {
            Some(answer) if answer.kind() == kind => Ok(answer),
            Some(answer) => Err(Failure::wrong(
                answer,
                tr!("It returned {answer}, which is not {wanted}.", answer, wanted),
            )),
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
                    tr!("{}, which is not {wanted}", shortened(&text, 200), wanted),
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
                passing.map(|near| (tr!("The nearest case that passes"), difference(&near, case))),
            );
        }
        self.with_trial(case, |trial| self.solution.complete(report, Some(trial)));
    }
}

fn arguments<P: Puzzle>(case: &P) -> Vec<Value> {
    case.grids().iter().map(|grid| json!(grid.to_rows::<u8>())).collect()
}
