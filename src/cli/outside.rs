//! From flags to a check of somebody's solutions, and from its reports to the screen.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indicatif::ProgressBar;

use super::arguments::{DEFAULT_MEMORY_MB, DEFAULT_TIMEOUT, KeepArgs, SolutionArgs};
use super::conclude::finish;
use super::input::{CaseFile, case_of, each_in};
use super::table::{TableRow, print_table};
use super::terminal::{print, print_verdict, spinner, tell, tell_first_failure};
use super::{Status, check as flags, locale};
use crate::check::{
    Candidate, Checked, Export, Presentation, Progress, Rules, Settings, Solution,
    check as check_one, require_passing,
};
use crate::engine::Limits;
use crate::problem::given::samples::Sorted;
use crate::problem::init::Material;
use crate::problem::own::{OwnProblem, Setup, example_cases};
use crate::problem::puzzle::{PuzzleProblem, Recognized, doubt, recognize};
use crate::problem::{Files, Matching, Order, Spacing, Workshop, statement};
use crate::puzzles::kit::{Puzzle, Spec, examples};
use crate::report::printable;
use crate::report::save::Conclusion;
use crate::runner::{self, Allowance, Source, end_if_signalled, keep_all_output};
use crate::statement::{Statement, Terms};
use crate::with_puzzle;

/// Solutions that have been read, and how they are to be run.
pub struct Outside<'a> {
    /// Each with what the user calls it.
    candidates: Vec<(String, Result<Candidate>)>,
    args: &'a SolutionArgs,
    keep: &'a KeepArgs,
    workshop: Workshop,
}

pub fn check(args: &flags::Args, json: bool) -> Result<Status> {
    let named = args.problem.files(args.tests.clone());
    let limits = args.search.asked();
    let is_puzzle = args.puzzle.is_some();
    let files = if is_puzzle { named.clone() } else { named.clone().completed(&args.files)? };
    // A pattern such as `*.py` names the helpers too.
    let paths = Vec::from_iter(
        args.files.iter().filter(|it| args.files.len() == 1 || !files.is_other_helper(it)).cloned(),
    );
    let mut outside = Outside::open(&paths, &args.solution, &args.keep, limits.jobs)?;
    let recognized = match args.puzzle {
        Some(spec) => Some(Recognized { spec, is_sure: true }),
        None if args.problem.is_given() || files.makes_cases() => None,
        None => outside
            .sources()
            .next()
            .and_then(recognize)
            .filter(|it| it.is_sure || files.samples.is_empty()),
    };
    if let Some(Recognized { spec, is_sure }) = recognized {
        for (role, path) in files.helpers() {
            tell(&tr!(
                "The {role} {} is not used, since gridcheck knows this puzzle. --{} makes it a problem of your own.",
                path.display(),
                role.stem(),
                role
            ));
        }
        return with_puzzle!(spec, P => outside.check_puzzle::<P>(args, is_sure, json));
    }
    files.found_beyond(&named).iter().for_each(|line| tell(line));
    let statement = files.statement.as_deref().map(statement::read).transpose()?;
    let terms = terms(args, &files, statement.as_ref())?;
    let allowance = &mut outside.workshop.allowance;
    allowance.time = terms.time_limit.unwrap_or(allowance.time);
    allowance.memory_mb = terms.memory_limit_mb.unwrap_or(allowance.memory_mb);
    let problem: OwnProblem = {
        let _progress = spinner(&tr!("compiling,"));
        let solutions = Vec::from_iter(outside.sources().cloned());
        let workshop = outside.workshop.clone();
        let function = args.solution.function.as_deref();
        Setup {
            files,
            workshop,
            statement,
            matching: args.problem.matching(&terms),
            terms,
            function,
            returns_length: args.problem.returns_length,
            cases: &args.case,
            solutions: &solutions,
        }
        .build()?
    };
    outside.check_all(&problem, args, json)
}

/// Those of the statement or of `terms.txt`, without any that a flag overrules. A limit needs a
/// reference that meets it.
fn terms(args: &flags::Args, files: &Files, statement: Option<&Statement>) -> Result<Terms> {
    let kept = files.terms.as_deref().map(statement::read_terms).transpose()?;
    let terms = statement.map(|it| it.terms.clone()).or(kept).unwrap_or_default();
    let (solution, problem) = (&args.solution, &args.problem);
    Ok(Terms {
        time_limit: terms
            .time_limit
            .filter(|_| files.reference.is_some() && solution.timeout.is_none()),
        memory_limit_mb: terms
            .memory_limit_mb
            .filter(|_| files.reference.is_some() && solution.memory.is_none()),
        tolerance: terms.tolerance.filter(|_| problem.tolerance.is_none() && !problem.exact),
        ignores_case: terms.ignores_case && !problem.exact,
        allows_any_order: terms.allows_any_order && problem.any_order.is_none() && !problem.exact,
        has_several_answers: terms.has_several_answers
            && files.checker.is_none()
            && files.interactor.is_none()
            && !problem.exact,
        is_interactive: terms.is_interactive,
    })
}

pub fn init(
    file: &Path,
    function: Option<&str>,
    page: Option<&Path>,
    json: bool,
) -> Result<Status> {
    let material = match page {
        Some(path) => Material::Statement(statement::read(path)?),
        None => Material::Piped(piped_input()?),
    };
    let started = crate::problem::init::start(file, function, &material, &plain_workshop())?;
    let story = started.story.iter().cloned().chain([match started.is_ready {
        true => tr!("Now run: {next}", next = started.next),
        false => tr!("Edit what is needed, then run: {next}", next = started.next),
    }]);
    let written = Vec::from_iter(started.written.iter().map(|path| path.to_string_lossy()));
    print(&match json {
        true => format!("{}\n", serde_json::json!({ "written": written, "next": started.next })),
        false => story.map(|line| printable(&line) + "\n").collect(),
    })?;
    Ok(Status::Agreement)
}

/// For a command that builds files, and times none.
fn plain_workshop() -> Workshop {
    let allowance =
        Allowance { time: std::time::Duration::ZERO, memory_mb: DEFAULT_MEMORY_MB, stack_mb: None };
    Workshop { rows: Vec::new(), allowance, sanitizes: false, jobs: 1 }
}

/// Empty at a terminal, and if a script has only left its own input open.
fn piped_input() -> io::Result<String> {
    if io::stdin().is_terminal() || !runner::has_input_waiting() {
        Ok(String::new())
    } else {
        crate::text::read_all(io::stdin().lock())
    }
}

/// Prints the cases of a format or a generator.
pub fn generate(
    file: &Path,
    arguments: Option<&str>,
    seed: u64,
    count: u64,
    json: bool,
) -> Result<()> {
    let is_format = !Source::knows(file);
    let named = Files {
        format: is_format.then(|| file.to_owned()),
        generator: (!is_format).then(|| file.to_owned()),
        generator_arguments: arguments.map(str::to_owned),
        ..Files::default()
    };
    let mut separator = "";
    example_cases(&named.completed(&[])?, &plain_workshop(), seed, count, |case| match json {
        true => print(&format!("{}\n", case.to_json())),
        false => print(&(std::mem::replace(&mut separator, "\n").to_owned() + &case.to_file())),
    })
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
        let row = |words: &[String]| runner::LanguageRow {
            extension: words[0].clone(),
            compile: words[1].clone(),
            run: words[2].clone(),
        };
        let allowance = Allowance {
            time: args.timeout.unwrap_or(DEFAULT_TIMEOUT),
            memory_mb: args.memory.unwrap_or(DEFAULT_MEMORY_MB),
            stack_mb: args.stack,
        };
        let workshop = Workshop {
            rows: args.language.chunks_exact(3).map(row).collect(),
            allowance,
            sanitizes: !args.no_sanitizers,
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
        let Workshop { allowance, sanitizes, jobs, .. } = self.workshop.clone();
        let _progress = spinner(&tr!("compiling,"));
        let rules = Rules {
            allowance,
            strict: self.args.strict,
            sanitizes,
            shows_all_output: self.args.full_output,
            jobs,
        };
        let candidate =
            candidate.as_ref().map_err(|error| anyhow::anyhow!(locale::explain(error)))?;
        Solution::build(candidate, problem.interface(), self.args.function.as_deref(), rules)
    }

    fn settings(&self, limits: Limits) -> Settings<'a> {
        Settings {
            limits,
            minimize_time: self.keep.minimize_time,
            save_folder: self.keep.save.as_deref(),
            flags: self.args.replay_words(),
            first_course: Default::default(),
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

impl flags::ProblemArgs {
    fn is_given(&self) -> bool {
        let files = [
            &self.statement,
            &self.format,
            &self.generator,
            &self.reference,
            &self.checker,
            &self.validator,
            &self.interactor,
        ];
        files.iter().any(|file| file.is_some())
            || self.tolerance.is_some()
            || self.exact
            || self.words
            || self.ignore_case
            || self.any_order.is_some()
            || self.returns_length
    }

    fn files(&self, tests: Option<PathBuf>) -> Files {
        let Self { format, generator, reference, checker, validator, interactor, .. } =
            self.clone();
        Files {
            format,
            generator,
            reference,
            checker,
            validator,
            interactor,
            statement: self.statement.clone(),
            accepts_draft: self.accept_draft,
            tests,
            generator_arguments: self.generator_args.clone(),
            ..Files::default()
        }
    }

    fn matching(&self, terms: &Terms) -> Matching {
        let spacing = match (self.exact, self.words) {
            (true, _) => Spacing::Always,
            (_, true) => Spacing::Never,
            _ => Spacing::WhereShown,
        };
        Matching {
            tolerance: self.tolerance.or(terms.tolerance),
            spacing,
            ignores_case: self.ignore_case || terms.ignores_case,
            order: match self.any_order {
                None if terms.allows_any_order => Order::OuterFree,
                None => Order::Fixed,
                Some(flags::Depth::Outer) => Order::OuterFree,
                Some(flags::Depth::Deep) => Order::AllFree,
            },
            ..Matching::default()
        }
    }
}
