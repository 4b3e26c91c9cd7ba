//! The checks of gridcheck's own solvers: as properties, as fuzz targets and on saved cases.

use std::io::BufRead;
use std::path::Path;

use quickcheck::{Arbitrary, Gen, TestResult, Testable};

use super::counterexample::{Judged, judged};
use super::or_panic;
use super::read_text;
use super::settings::FUZZING_BUDGET;
use crate::engine::{Budget, Judge, Limits, Minimality, Outcome, Plan, Stopped, run};
use crate::puzzles::PUZZLES;
use crate::puzzles::kit::interop::AnyCase;
use crate::puzzles::kit::notation::{ParseError, Reader, Record};
use crate::puzzles::kit::{
    Answer, Breadth, Domain, Effort, Fault, GridSpace, Laws, Puzzle, Solvers, find_fault,
    solvers_section,
};
use crate::report::Section;
use crate::report::save::files_in;
use crate::with_puzzle;

/// A claim about a puzzle's own solvers. It is a quickcheck property, for
/// [`assert_property`](crate::assert_property), and the body of a fuzz target:
///
/// ```ignore
/// static SUITE: LazyLock<Suite<lock::Case>> = LazyLock::new(Suite::for_fuzzing);
/// fuzz_target!(|case: lock::Case| SUITE.fuzz(case));
/// ```
///
/// A failing case is minimized where it is found, so the report is about the code under test.
pub struct Suite<C: AnyCase>(Subject<C>);

enum Subject<P: Puzzle> {
    Agreement(Solvers<P>),
    Laws,
    Planted(&'static Fault<P>),
}

impl<C: AnyCase> Suite<C> {
    /// The optimized solvers and the reference give equal answers, and their evidence holds.
    pub fn solvers_agree() -> Self {
        Self(Subject::Agreement(Solvers::all(Effort::SAMPLED)))
    }

    /// The fastest solver keeps the puzzle's laws, such as "turning the key changes nothing".
    pub fn laws_hold() -> Self {
        Self(Subject::Laws)
    }

    /// A planted fault is right, which it is not. This shows that a harness can fail.
    ///
    /// # Panics
    ///
    /// If the puzzle has no fault of this name. `gridcheck list` gives them.
    #[track_caller]
    pub fn fault_is_right(name: &str) -> Self {
        Self(Subject::Planted(or_panic(find_fault(name))))
    }

    /// [`Self::solvers_agree`] with fewer runs of the slow solvers, or else the fault that
    /// `GRIDCHECK_FAULT` names. An unknown name ends the process with status 2, since a panic would
    /// be saved as a crash.
    pub fn for_fuzzing() -> Self {
        let Some(name) = std::env::var_os("GRIDCHECK_FAULT").filter(|name| !name.is_empty()) else {
            return Self(Subject::Agreement(Solvers::all(Effort::FUZZING)));
        };
        Self(Subject::Planted(find_fault(&name.to_string_lossy()).unwrap_or_else(|error| {
            eprintln!("error: GRIDCHECK_FAULT: {error}");
            std::process::exit(2)
        })))
    }

    /// Tries one case.
    ///
    /// # Panics
    ///
    /// If it fails, with the smallest case that a second of minimizing finds.
    #[track_caller]
    pub fn fuzz(&self, case: C) {
        if let Some(Err(counterexample)) = self.try_case(case, FUZZING_BUDGET) {
            panic!("{counterexample}");
        }
    }

    /// [`Self::fuzz`] with the slow solvers as often as in `gridcheck verify`.
    #[doc(hidden)]
    #[track_caller]
    pub fn fuzz_closely(&self, case: C) {
        match self.0 {
            Subject::Agreement(_) => Self::solvers_agree().fuzz(case),
            Subject::Laws | Subject::Planted(_) => self.fuzz(case),
        }
    }

    fn judge(&self) -> &dyn Judge<C, Answer = Answer> {
        match &self.0 {
            Subject::Agreement(solvers) => solvers,
            Subject::Laws => &Laws,
            Subject::Planted(fault) => *fault,
        }
    }

    /// `None` if nothing could be compared.
    fn try_case(&self, case: C, budget: Budget) -> Option<Judged<C, Answer>> {
        let failure = match or_panic(self.judge().judge(&case)) {
            Outcome::Skipped | Outcome::Rejected | Outcome::Excused(_) => return None,
            Outcome::Agreed { .. } => return Some(Ok(1)),
            Outcome::Failed(failure) => failure,
        };
        eprintln!("gridcheck: minimizing the first failing case: {case}");
        let space = GridSpace::new(Domain::Library, Breadth::IN_PROCESS);
        let plan = Plan { budget: &|_, _| budget, ..Plan::new(C::SPEC.name, Limits::NONE) };
        let ending = run(&space, self.judge(), plan, |searcher| {
            searcher.failed(case, failure);
            Ok(())
        });
        Some(judged(or_panic(ending), |case, exhibit| {
            // An installed binary holds other code than this, so the command must build anew.
            let command = format!("cargo run --release -- minimize '{case}'");
            if exhibit.minimality == Minimality::Budget {
                let advice =
                    "Time ran out before it was the smallest. The command below goes on from here.";
                exhibit.sections.push(Section::of_lines("Unfinished", vec![advice.to_owned()]));
            }
            match self.0 {
                Subject::Agreement(_) => {
                    exhibit.sections.push(solvers_section(case));
                    exhibit.replay = format!("{command} --save tests/regressions");
                }
                Subject::Planted(fault) => {
                    exhibit.replay = format!("{command} --fault {}", fault.name)
                }
                Subject::Laws => {}
            }
        }))
    }
}

impl<C: AnyCase + Arbitrary> Testable for Suite<C> {
    fn result(&self, source: &mut Gen) -> TestResult {
        match self.try_case(C::arbitrary(source), Budget::DEFAULT) {
            None => TestResult::discard(),
            Some(Ok(_)) => TestResult::passed(),
            Some(Err(counterexample)) => TestResult::error(counterexample.to_string()),
        }
    }
}

/// Reads the cases of any of the puzzles from UTF-8 text, in any notation that `gridcheck solve`
/// takes. It holds one case at a time, and ends at the first error.
pub fn read_cases(text: impl BufRead) -> impl Iterator<Item = Result<Record, ParseError>> {
    Reader::new(text, PUZZLES, None)
}

/// Runs every solver on every saved case in a folder, and returns how many there are.
///
/// # Panics
///
/// With a report for each file that fails, cannot be read or states a wrong answer, and if there is
/// no case at all.
#[track_caller]
pub fn assert_saved_cases(folder: impl AsRef<Path>) -> usize {
    let (mut count, mut reports) = (0, Vec::new());
    for path in or_panic(files_in(folder.as_ref())) {
        match replay_file(&path) {
            Ok(cases) => count += cases,
            Err(report) => reports.push(format!("{}: {report}", path.display())),
        }
    }
    let failed = crate::report::counted(reports.len() as u64, "saved file");
    assert!(reports.is_empty(), "{failed} failed:\n\n{}", reports.join("\n\n"));
    assert!(count > 0, "{} holds no case", folder.as_ref().display());
    count
}

// Inline, so that the engine is compiled for the three puzzles only in a crate that calls this.
#[inline]
fn replay_file(path: &Path) -> Result<usize, Box<dyn std::error::Error>> {
    let records: Vec<Record> = read_cases(read_text(path)?.as_bytes()).collect::<Result<_, _>>()?;
    if records.is_empty() {
        return Err("it holds no case".into());
    }
    let count = records.len();
    for record in records {
        let stated = record.answer;
        with_puzzle!(record.spec, P => replay_case::<P>(record.into_case(), stated))?;
    }
    Ok(count)
}

fn replay_case<C: AnyCase>(case: C, stated: Option<Answer>) -> Result<(), Stopped> {
    let suite = Suite(Subject::Agreement(Solvers::all(Effort::FULL)));
    match suite.try_case(case.clone(), Budget::DEFAULT) {
        None => Err(Stopped(format!("no two solvers can afford {case}, so nothing is known"))),
        Some(Err(counterexample)) => Err(Stopped(counterexample.to_string())),
        Some(Ok(_)) => match (stated, case.fast_answer()) {
            (Some(stated), Some(agreed)) if stated != agreed => Err(Stopped(format!(
                "its saved answer is {stated}, but the solvers agree on {agreed} for {case}"
            ))),
            _ => Ok(()),
        },
    }
}
