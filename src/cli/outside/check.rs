//! From the flags of `check` to a problem.

use std::path::PathBuf;

use anyhow::Result;

use super::Outside;
use crate::cli::terminal::{spinner, tell};
use crate::cli::{Status, check as flags};
use crate::problem::own::{OwnProblem, Setup};
use crate::problem::puzzle::{Recognized, recognize};
use crate::problem::{Files, Matching, Order, Spacing, statement};
use crate::statement::{Statement, Terms};
use crate::with_puzzle;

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

impl flags::ProblemArgs {
    fn is_given(&self) -> bool {
        self.statement.is_some()
            || self.files(None).helpers().next().is_some()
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
