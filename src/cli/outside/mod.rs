//! Somebody's solutions: builds and checks each, and brings its report to the screen.

mod check;
mod prepare;

use std::path::PathBuf;

use anyhow::{Context, Result};
pub use check::check;
use indicatif::ProgressBar;
pub use prepare::{generate, init};

use super::arguments::{DEFAULT_MEMORY_MB, DEFAULT_TIMEOUT, KeepArgs, SolutionArgs};
use super::conclude::finish;
use super::input::{CaseFile, case_of, each_in};
use super::table::{TableRow, print_table};
use super::terminal::{print_verdict, spinner, tell, tell_first_failure};
use super::{Status, check as flags, locale};
use crate::check::{
    Candidate, Checked, Export, Presentation, Progress, Settings, Solution, check as check_one,
    require_passing,
};
use crate::engine::Limits;
use crate::problem::Workshop;
use crate::problem::given::samples::Sorted;
use crate::problem::puzzle::{PuzzleProblem, doubt, recognize};
use crate::puzzles::kit::{Puzzle, Spec, examples};
use crate::report::printable;
use crate::report::save::Conclusion;
use crate::runner::{self, Allowance, Source, end_if_signalled, keep_all_output};

/// Solutions that have been read, and how they are to be run.
pub struct Outside<'a> {
    /// Each with what the user calls it.
    candidates: Vec<(String, Result<Candidate>)>,
    args: &'a SolutionArgs,
    keep: &'a KeepArgs,
    workshop: Workshop,
}

impl<'a> Outside<'a> {
    /// Takes the files if there are any, and `--command` otherwise.
    pub fn open(
        paths: &[PathBuf],
        args: &'a SolutionArgs,
        keep: &'a KeepArgs,
        jobs: usize,
    ) -> Result<Self> {
        if args.full_output {
            keep_all_output();
        }
        let row = |words: &[String]| runner::Language::of_user(&words[0], &words[1], &words[2]);
        let allowance = Allowance {
            time: args.timeout.unwrap_or(DEFAULT_TIMEOUT),
            memory_mb: args.memory.unwrap_or(DEFAULT_MEMORY_MB),
            stack_mb: args.stack,
        };
        let workshop = Workshop {
            rows: args.language.chunks_exact(3).map(row).collect(),
            allowance,
            sanitizes: !args.no_sanitizers,
            is_strict: args.strict,
            jobs,
        };
        let file = |path: &PathBuf| {
            let candidate = workshop
                .read(path)
                .map(|source| Candidate::File { path: path.clone(), source: source.into() });
            (path.to_string_lossy().into_owned(), candidate)
        };
        let command =
            args.command.iter().map(|text| (text.clone(), Ok(Candidate::Command(text.clone()))));
        let mut candidates = Vec::from_iter(paths.iter().map(file).chain(command));
        if candidates.iter().all(|(_, candidate)| candidate.is_err()) {
            let (_, first) = candidates
                .drain(..)
                .next()
                .with_context(|| tr!("all of these files are helpers, and none is a solution"))?;
            first?;
        }
        Ok(Self { candidates, args, keep, workshop })
    }

    /// The puzzle that the file points to, however weakly.
    pub fn puzzle(&self) -> Option<&'static Spec> {
        Some(recognize(self.sources().next()?)?.spec)
    }

    /// Tries these cases, and minimizes the first that fails.
    pub fn minimize<P: Puzzle>(&self, cases: Vec<P>) -> Result<Conclusion> {
        let problem = self.puzzle_problem(cases)?;
        let solution = self.build(&self.candidates[0].1, &problem)?;
        let limits = Limits { cases: Some(0), jobs: self.workshop.jobs, ..Limits::NONE };
        let mut conclusion =
            check_with_bar(&problem, &solution, &self.settings(limits))?.conclusion;
        conclusion.report.coverage = None;
        Ok(conclusion)
    }

    fn sources(&self) -> impl Iterator<Item = &Source> {
        self.candidates.iter().filter_map(|(_, it)| {
            if let Ok(Candidate::File { source, .. }) = it { Some(&**source) } else { None }
        })
    }

    fn puzzle_problem<P: Puzzle>(&self, given: Vec<P>) -> Result<PuzzleProblem<P>> {
        PuzzleProblem::new(given, self.args.command.is_some(), self.args.strict)
    }

    fn check_puzzle<P: Puzzle>(
        &self,
        args: &flags::Args,
        is_sure: bool,
        json: bool,
    ) -> Result<Status> {
        let samples =
            args.tests.as_deref().map(Sorted::named).transpose()?.unwrap_or_default().samples;
        let mut paths = Vec::from_iter(samples.iter().map(|it| it.path().to_owned()));
        for argument in &args.case {
            paths.extend(each_in(argument.as_ref())?);
        }
        let mut given = Vec::new();
        for path in paths {
            given.extend(CaseFile::open(&path)?.records(Some(P::SPEC))?.map(case_of));
        }
        let problem = self.puzzle_problem::<P>(given.into_iter().collect::<Result<_>>()?)?;
        let Some(source) = self.sources().next().filter(|_| !is_sure) else {
            return self.check_all(&problem, args, json);
        };
        let vetted = self
            .build(&self.candidates[0].1, &problem)
            .and_then(|it| require_passing(&problem, &it, &examples()));
        vetted.with_context(|| doubt(source, P::SPEC))?;
        self.check_all(&problem, args, json)
    }

    fn check_all<P: Presentation>(
        &self,
        problem: &P,
        args: &flags::Args,
        json: bool,
    ) -> Result<Status> {
        let (is_one_of_many, mut rows) = (args.files.len() > 1, Vec::new());
        let settings = self.settings(args.search.asked());
        let has_table = is_one_of_many && !json;
        let mut export =
            args.export.as_deref().map(|folder| Export::new(problem, folder)).transpose()?;
        for (name, candidate) in &self.candidates {
            if has_table {
                tell(&tr!("Checking {name}", name));
            }
            let checked = self.build(candidate, problem).and_then(|solution| {
                Ok((check_with_bar(problem, &solution, &settings)?, solution))
            });
            let (Checked { conclusion, failing }, solution) = match checked {
                Ok(checked) => checked,
                Err(error) if is_one_of_many => {
                    end_if_signalled();
                    rows.push(TableRow::of_error(name, &locale::explain(&error), json)?);
                    continue;
                }
                Err(error) => return Err(error),
            };
            let case = failing.as_ref().map(|case| problem.in_brief(case));
            rows.push(TableRow::of(name, &conclusion.report, case));
            // A pass needs no more than its row.
            if !has_table || failing.is_some() {
                let heading = has_table.then(|| format!("\n== {}\n", printable(name)));
                print_verdict(&heading.unwrap_or_default())?;
                finish(conclusion, self.keep, json, "")?;
            } else {
                conclusion.report.notes.iter().for_each(|note| tell(&tr!("Note: {}", note)));
            }
            end_if_signalled();
            if let Some(export) = &mut export {
                export.add(solution, failing);
            }
        }
        if has_table {
            print_table(&rows)?;
        }
        if let Some(export) = export {
            export.write()?.iter().for_each(|line| tell(line));
        }
        Ok(rows.iter().map(|row| row.status).max().unwrap_or(Status::Agreement))
    }

    fn build<P: Presentation>(
        &self,
        candidate: &Result<Candidate>,
        problem: &P,
    ) -> Result<Solution> {
        let _progress = spinner(&tr!("compiling,"));
        let candidate =
            candidate.as_ref().map_err(|error| anyhow::anyhow!(locale::explain(error)))?;
        Solution::build(
            candidate,
            problem.interface(),
            self.args.function.as_deref(),
            &self.workshop,
        )
    }

    fn settings(&self, limits: Limits) -> Settings<'a> {
        Settings {
            limits,
            minimize_time: self.keep.minimize_time,
            save_folder: self.keep.save.as_deref(),
            shows_all_output: self.args.full_output,
            flags: self.args.replay_words(),
        }
    }
}

fn check_with_bar<P: Presentation>(
    problem: &P,
    solution: &Solution,
    settings: &Settings,
) -> Result<Checked<P::Case>> {
    let bar = spinner(&tr!("checking {name}:", name = problem.name()));
    check_one(problem, solution, settings, &|progress| show(&bar, progress))
}

fn show(bar: &ProgressBar, progress: Progress) {
    match progress {
        Progress::Searching { cases } => bar.set_position(cases),
        Progress::Found { verdict, case } => bar.suspend(|| tell_first_failure(verdict, &case)),
        Progress::Minimizing { size, calls } => {
            bar.set_message(tr!("minimizing: size {size} after {calls} calls,", size, calls))
        }
    }
}
