//! The judges of Rust code: the puzzle's own solvers, its laws, a function, a planted fault.

use super::names::unknown_name;
use super::{Answer, Effort, Failure, Fault, Outcome, Puzzle, Reply, Solver, agreement};
use crate::engine::{Judge, Stopped, Verdict, contain};

/// Any judge of a puzzle's cases.
pub type PuzzleJudge<'a, P> = dyn Judge<P, Answer = Answer> + 'a;

/// A puzzle's own solvers, held against each other.
pub struct Solvers<P: Puzzle> {
    solvers: Vec<Solver<P>>,
    searching: Effort,
    closely: Effort,
}

impl<P: Puzzle> Solvers<P> {
    /// All of them. A search runs the slow ones with this effort.
    pub fn all(searching: Effort) -> Self {
        let is_fuzzing = searching == Effort::FUZZING;
        let closely = if is_fuzzing { Effort::FUZZING_CLOSELY } else { Effort::FULL };
        Self { solvers: P::solvers().collect(), searching, closely }
    }
}

impl<P: Puzzle> Judge<P> for Solvers<P> {
    type Answer = Answer;

    fn judge(&self, case: &P) -> Result<Outcome, Stopped> {
        Ok(agreement(case, &self.solvers, self.searching, None))
    }

    fn judge_closely(&self, case: &P) -> Result<Outcome, Stopped> {
        Ok(agreement(case, &self.solvers, self.closely, None))
    }
}

/// The fastest solver, held to the puzzle's laws.
pub struct Laws;

impl<P: Puzzle> Judge<P> for Laws {
    type Answer = Answer;

    fn judge(&self, case: &P) -> Result<Outcome, Stopped> {
        for law in P::LAWS {
            match contain(|| law.check(case, &P::fast_answer)) {
                Ok(Some(true)) => {}
                Ok(None) => return Ok(Outcome::Skipped),
                Ok(Some(false)) => {
                    let detail = format!("breaks the rule that {}", law.name);
                    let failure = Failure::new(Verdict::WrongAnswer, detail);
                    return Ok(Outcome::Failed(Failure { origin: law.name.to_owned(), ..failure }));
                }
                Err(panic) => return Ok(Outcome::Failed(Failure::panicked("", &panic))),
            }
        }
        Ok(Outcome::Agreed { with_reference: false })
    }
}

/// A Rust function that returns an answer, or `None` to refuse a case. It may panic.
pub struct Function<F> {
    /// The function.
    pub solve: F,
    /// Whether a disputed answer is a failure.
    pub strict: bool,
}

impl<P: Puzzle, F: Fn(&P) -> Option<Answer> + Sync> Judge<P> for Function<F> {
    type Answer = Answer;

    fn judge(&self, case: &P) -> Result<Outcome, Stopped> {
        let answer = match contain(|| (self.solve)(case)) {
            Ok(None) => return Ok(Outcome::Skipped),
            Ok(Some(answer)) => Ok(answer),
            Err(panic) => Err(Failure::panicked("", &panic)),
        };
        Ok(Reply { answer, strict: self.strict }.judge(case))
    }
}

impl<P: Puzzle> Judge<P> for Fault<P> {
    type Answer = Answer;

    fn judge(&self, case: &P) -> Result<Outcome, Stopped> {
        Function { solve: self.solve, strict: true }.judge(case)
    }
}

/// The puzzle's planted fault of this name, or a message that lists the right names.
pub fn find_fault<P: Puzzle>(name: &str) -> Result<&'static Fault<P>, Stopped> {
    P::FAULTS.iter().find(|fault| fault.name == name).ok_or_else(|| {
        let names: Vec<&str> = P::FAULTS.iter().map(|fault| fault.name).collect();
        Stopped(unknown_name(P::SPEC.name, "fault", name, &names))
    })
}
