//! A small set of tests that fails every wrong solution.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use super::Solution;
use super::examiner::Examiner;
use crate::problem::{Problem, Test};
use crate::runner::{End, Way};

pub struct Export<'a, P: Problem> {
    problem: &'a P,
    cases: Vec<P::Case>,
    /// A solution that has passed. It answers the cases that the reference cannot afford.
    stand_in: Option<Solution>,
}

impl<'a, P: Problem> Export<'a, P> {
    pub fn new(problem: &'a P) -> Self {
        Self { problem, cases: Vec::new(), stand_in: None }
    }

    /// A failing case is added only if none of those so far fails this solution.
    pub fn add(&mut self, solution: Solution, failing: Option<P::Case>) {
        let Some(case) = failing else {
            self.stand_in.get_or_insert(solution);
            return;
        };
        let examiner = Examiner::new(self.problem, &solution);
        if !self.cases.iter().any(|earlier| matches!(examiner.plain_failure(earlier), Ok(Some(_))))
        {
            self.cases.push(case);
        }
    }

    /// Writes `N.in` and `N.out` under numbers that are free, and returns how many tests there are.
    pub fn write(mut self, folder: &Path) -> Result<usize> {
        let cannot_write = || tr!("cannot write {}", folder.display());
        fs::create_dir_all(folder).with_context(cannot_write)?;
        self.cases.sort_by_key(|case| self.problem.trial(case).size);
        let path = |number: u64, extension: &str| folder.join(format!("{number}.{extension}"));
        let is_free = |number: &u64| {
            ["in", "out", "ans"].iter().all(|it| path(*number, it).symlink_metadata().is_err())
        };
        for (case, number) in self.cases.iter().zip((1..).filter(is_free)) {
            let Test { input, answer } =
                self.problem.as_test(case, &|| self.answer_of_stand_in(case));
            for (extension, text) in [("in", Some(input)), ("out", answer)] {
                let write = |text: String| {
                    File::create_new(path(number, extension))?.write_all(text.as_bytes())
                };
                text.map(write).transpose().with_context(cannot_write)?;
            }
        }
        Ok(self.cases.len())
    }

    fn answer_of_stand_in(&self, case: &P::Case) -> Option<String> {
        let solution = self.stand_in.as_ref()?;
        let trial = self.problem.trial(case);
        let witnessed = solution.run_alone(
            self.problem.interface().request(&trial.content),
            Way::Plain,
            solution.rules.allowance.time,
        );
        if let End::Answer(answer) = witnessed.ok()?.run.end { Some(answer) } else { None }
    }
}
