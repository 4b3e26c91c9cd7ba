//! How a puzzle's counterexample is shown.

use serde_json::{Value, json};

use super::agreement::right_solution;
use super::{Answer, Puzzle, Solver};
use crate::engine::{Finding, contain};
use crate::report::{Exhibit, Section, Shown};

/// A solver that takes longer than this many nanoseconds is left out of a report.
const MOST_COST: u64 = 1 << 24;

/// The case, the right answer and a picture of the right solution. The judges leave the right
/// answer open, since the solver that would give it may be the broken one.
pub fn exhibit<P: Puzzle>(finding: &Finding<P, Answer>) -> (Exhibit, Option<Answer>) {
    let case = &finding.case;
    let grids = P::SPEC.parameter_names().into_iter().zip(case.grids());
    let json: Value = grids.map(|(name, grid)| (name, json!(grid.to_rows::<u8>()))).collect();
    let show = |answer: &Answer| Shown { form: answer.to_string(), json: answer.to_json() };
    let mut exhibit = Exhibit::new(finding, Shown { form: case.draw(), json })
        .with_answers(&finding.failure, show);
    let Some(right) = right_solution(case) else { return (exhibit, None) };
    let expected = P::answer(&right);
    let heading = if expected.is_solvable() {
        tr!("The right solution")
    } else {
        tr!("Why it cannot be solved")
    };
    exhibit.expected = Some(show(&expected));
    exhibit.sections.push(Section { heading, picture: case.draw_solution(&right) });
    (exhibit, Some(expected))
}

/// The file that `--save` makes of a case.
pub fn saved<P: Puzzle>(case: &P, expected: Option<Answer>) -> crate::report::save::Saved {
    let stem = format!("{}-{:08x}", P::SPEC.name, super::fingerprint(case) as u32);
    crate::report::save::Saved { stem, text: super::notation::to_pretty_json(case, expected) }
}

/// Each of the puzzle's own solvers with its answer and its evidence.
pub fn solvers_section<P: Puzzle>(case: &P) -> Section {
    let line = |solver: Solver<P>| {
        let result = match contain(|| (solver.solve)(case)) {
            Ok(Ok(solution)) => {
                let flaw = case.check_evidence(&solution).err();
                let flaw = flaw.map(|flaw| format!(", which is false: {flaw}")).unwrap_or_default();
                format!("{}, with evidence {}{flaw}", P::answer(&solution), P::evidence(&solution))
            }
            Ok(Err(refusal)) => refusal.to_string(),
            Err(panic) => panic.to_string(),
        };
        format!("{:<12}{result}", solver.name)
    };
    let is_affordable = |solver: &Solver<P>| (solver.cost)(case.size()) <= MOST_COST;
    let lines = P::solvers().filter(is_affordable).map(line).collect();
    Section::of_lines("What each solver gives", lines)
}
