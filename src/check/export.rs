//! A small set of tests that fails every wrong solution.

use std::cell::OnceCell;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use super::Solution;
use super::examiner::Examiner;
use super::problem::{Presentation, Test};
use crate::problem::given::samples::free_numbers;
use crate::report::counted;
use crate::runner::{End, Way};

/// One solution that has passed may still be wrong on a case that nothing could judge.
const LEAST_WITNESSES: usize = 2;

pub struct Export<'a, P: Presentation> {
    problem: &'a P,
    folder: &'a Path,
    cases: Vec<P::Case>,
    /// The solutions that have passed. They answer the cases that the reference cannot afford.
    witnesses: Vec<Solution>,
}

/// What the witnesses say of one case.
enum Testimony<'a> {
    Agreed { answer: String, names: Vec<&'a str> },
    Disputed([&'a str; 2]),
    TooFew,
}

impl<'a, P: Presentation> Export<'a, P> {
    /// Fails at once if the folder cannot be written, and not after the search.
    pub fn new(problem: &'a P, folder: &'a Path) -> Result<Self> {
        let probe = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
        probe.with_context(|| tr!("cannot write {}", folder.display()))?;
        Ok(Self { problem, folder, cases: Vec::new(), witnesses: Vec::new() })
    }

    /// A failing case is added only if none of those so far fails this solution.
    pub fn add(&mut self, solution: Solution, failing: Option<P::Case>) {
        let Some(case) = failing else {
            self.witnesses.push(solution);
            return;
        };
        let examiner = Examiner::new(self.problem, &solution);
        if !self.cases.iter().any(|earlier| matches!(examiner.plain_failure(earlier), Ok(Some(_))))
        {
            self.cases.push(case);
        }
    }

    /// Writes `N.in` and `N.out` under numbers that no file has, and returns what there is to say.
    pub fn write(mut self) -> Result<Vec<String>> {
        let folder = self.folder;
        let cannot_write = || tr!("cannot write {}", folder.display());
        self.cases.sort_by_key(|case| self.problem.trial(case).size);
        let mut story =
            vec![tr!("Wrote {} to {}", counted(self.cases.len() as u64, "test"), folder.display())];
        for (case, number) in self.cases.iter().zip(free_numbers(folder)) {
            let testimony = OnceCell::new();
            let stand_in = || match testimony.get_or_init(|| self.testimony(case)) {
                Testimony::Agreed { answer, .. } => Some(answer.clone()),
                Testimony::Disputed(_) | Testimony::TooFew => None,
            };
            let Test { input, answer } = self.problem.as_test(case, &stand_in);
            for (extension, text) in [("in", Some(input)), ("out", answer)] {
                let path = folder.join(format!("{number}.{extension}"));
                let write = |text: String| File::create_new(path)?.write_all(text.as_bytes());
                text.map(write).transpose().with_context(cannot_write)?;
            }
            story.extend(testimony.get().map(|it| it.in_words(number)));
        }
        Ok(story)
    }

    fn testimony(&self, case: &P::Case) -> Testimony<'_> {
        let trial = self.problem.trial(case);
        let request = trial.request(self.problem.interface());
        let mut answers = Vec::new();
        for solution in &self.witnesses {
            let run = solution.run_alone(request, Way::Plain, solution.allowance().time);
            if let Ok(End::Answer(answer)) = run.map(|it| it.end) {
                answers.push((solution.name(), answer));
            }
        }
        let [(first, answer), others @ ..] = &answers[..] else { return Testimony::TooFew };
        match others.iter().find(|(_, other)| !self.problem.are_alike(case, answer, other)) {
            Some((other, _)) => Testimony::Disputed([first, other]),
            None if answers.len() < LEAST_WITNESSES => Testimony::TooFew,
            None => Testimony::Agreed {
                answer: answer.clone(),
                names: answers.iter().map(|it| it.0).collect(),
            },
        }
    }
}

impl Testimony<'_> {
    fn in_words(&self, number: u64) -> String {
        match self {
            Self::Agreed { names, .. } => {
                tr!(
                    "The answer in {number}.out is not the reference's. It is that of {}",
                    names.join(", "),
                    number
                )
            }
            Self::Disputed([first, other]) => tr!(
                "{number}.in has no answer: the reference gave none, and {first} and {other}, which both passed, disagree on it",
                number,
                first,
                other
            ),
            Self::TooFew => tr!(
                "{number}.in has no answer: the reference gave none, and fewer than two solutions that passed gave one",
                number
            ),
        }
    }
}
