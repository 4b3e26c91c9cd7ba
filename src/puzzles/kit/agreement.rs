//! Holds a puzzle's solvers to their evidence and to each other.

use smallvec::SmallVec;

use super::{Answer, Failure, Outcome, Puzzle, Solver, Support, fingerprint};
use crate::engine::{Verdict, contain};

/// No solver but the fastest is given a case that costs more than 2 to this power nanoseconds.
const MOST_COST_LOG2: u32 = 28;
/// Nanoseconds.
const EVIDENCE_COST_PER_CELL: u64 = 32;

/// How often a solver gets a case that is costly for it.
///
/// A solver gets every case up to some cost, half of those that cost twice as much, and so on. So
/// each size is reached, and the mean cost stays flat. The case itself decides the draw, so it has
/// the same outcome whenever it is replayed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// Every case that costs at most 2 to this power nanoseconds,
    always_log2: u32,
    /// and none that costs more than 2 to this one.
    most_log2: u32,
    /// Without the fastest solver there is nothing to compare, so it may cost 2 to this power times more.
    fastest_extra_log2: u32,
}

impl Effort {
    /// For fuzzing, where instrumented code is slow and cases per second count most.
    pub const FUZZING: Self = Self { always_log2: 9, most_log2: 18, fastest_extra_log2: 6 };
    /// For minimizing inside a fuzz target.
    pub const FUZZING_CLOSELY: Self =
        Self { always_log2: 20, most_log2: 20, fastest_extra_log2: 3 };
    /// For `verify` and the properties.
    pub const SAMPLED: Self = Self { always_log2: 17, ..Self::FULL };
    /// For minimizing and replaying: every solver that any other effort might run.
    pub const FULL: Self =
        Self { always_log2: MOST_COST_LOG2, most_log2: MOST_COST_LOG2, fastest_extra_log2: 7 };

    /// Whether one of the puzzle's own solvers is within this effort on the case.
    pub(crate) fn affords<P: Puzzle>(self, solver: &Solver<P>, case: &P) -> bool {
        let is_fastest = solver.name == P::SOLVERS[0].name;
        cost(solver, case) <= self.allowance(case) << self.extra_log2(is_fastest)
    }

    fn allowance<P: Puzzle>(self, case: &P) -> u64 {
        1 << (self.always_log2 + fingerprint(case).trailing_zeros()).min(self.most_log2)
    }

    fn extra_log2(self, is_fastest: bool) -> u32 {
        if is_fastest { self.fastest_extra_log2 } else { 0 }
    }
}

fn cost<P: Puzzle>(solver: &Solver<P>, case: &P) -> u64 {
    (solver.cost)(case.size()) + EVIDENCE_COST_PER_CELL * P::SPEC.cells(case.size()) as u64
}

/// What a solver under test made of a case.
pub struct Reply {
    /// Its answer, or how it failed to give one.
    pub answer: Result<Answer, Failure>,
    /// Whether a disputed answer is a failure.
    pub strict: bool,
}

impl Reply {
    /// Compares it with the fastest solver, whose evidence is checked.
    pub fn judge<P: Puzzle>(self, case: &P) -> Outcome {
        agreement(case, &P::SOLVERS[..1], Effort::FULL, Some(self))
    }
}

/// Runs every solver that can afford the case, checks the evidence of each, and requires them and
/// the reply, if there is one, to give the same answer.
pub fn agreement<P: Puzzle>(
    case: &P,
    solvers: &[Solver<P>],
    effort: Effort,
    reply: Option<Reply>,
) -> Outcome {
    let (sound, failure) = run(case, solvers, effort);
    if let Some(failure) = failure {
        return Outcome::Failed(failure);
    }
    let Some(best) = most_convincing(&sound) else { return Outcome::Skipped };
    if let Some(odd) = sound.iter().find(|run| run.answer != best.answer) {
        let detail = format!("the {} solver disagrees with the {} solver", odd.solver, best.solver);
        return Outcome::Failed(Failure::wrong(odd.answer, detail));
    }
    let agreed =
        Outcome::Agreed { with_reference: sound.iter().any(|run| run.solver == P::REFERENCE.name) };
    match reply {
        None if sound.len() == 1 && best.support == Support::Absent => Outcome::Skipped,
        None => agreed,
        Some(Reply { answer: Err(failure), .. }) => Outcome::Failed(failure),
        Some(Reply { answer: Ok(answer), .. }) if answer == best.answer => agreed,
        Some(Reply { answer: Ok(answer), strict }) => match case.dispute(answer) {
            Some(why) if !strict => Outcome::Excused(why),
            why => {
                Outcome::Failed(Failure::wrong(answer, why.map(|why| tr!(why)).unwrap_or_default()))
            }
        },
    }
}

/// The right solution, even while one of the puzzle's solvers is broken.
pub(super) fn right_solution<P: Puzzle>(case: &P) -> Option<P::Solution> {
    let (sound, _) = run(case, &P::solvers().collect::<Vec<_>>(), Effort::FULL);
    most_convincing(&sound).map(|run| run.solution.clone())
}

/// A solver's answer whose evidence was not refuted.
struct Solved<P: Puzzle> {
    solver: &'static str,
    solution: P::Solution,
    answer: Answer,
    support: Support,
}

type Runs<P> = SmallVec<[Solved<P>; 4]>;

/// The answers that hold up, and the first failure of any solver. The fastest solver comes first.
fn run<P: Puzzle>(case: &P, solvers: &[Solver<P>], effort: Effort) -> (Runs<P>, Option<Failure>) {
    let (mut sound, mut first_failure) = (Runs::new(), None);
    let allowance = effort.allowance(case);
    for (index, solver) in solvers.iter().enumerate() {
        // An answer that stands alone and unproved is where a missed solution would hide.
        let must_confirm = matches!(&sound[..], [only] if only.support != Support::Proof)
            && P::PLAIN.is_some_and(|plain| plain.name == solver.name);
        let is_affordable = cost(solver, case) <= allowance << effort.extra_log2(index == 0);
        if (is_affordable || must_confirm) && (solver.takes)(case.size()) {
            match run_one(case, solver) {
                Ok(run) => sound.push(run),
                Err(failure) => first_failure = first_failure.or(Some(*failure)),
            }
        }
    }
    (sound, first_failure)
}

fn run_one<P: Puzzle>(case: &P, solver: &Solver<P>) -> Result<Solved<P>, Box<Failure>> {
    let name = solver.name;
    let solution = contain(|| (solver.solve)(case))
        .map_err(|panic| Failure::panicked(&format!("the {name} solver "), &panic))?
        .map_err(|refusal| {
            Failure::new(Verdict::WrongAnswer, format!("{refusal}, but it must take this size"))
        })?;
    let answer = P::answer(&solution);
    let support = case.check_evidence(&solution).map_err(|flaw| {
        Failure::wrong(answer, format!("the {name} solver's evidence is false: {flaw}"))
    })?;
    Ok(Solved { solver: name, solution, answer, support })
}

/// Evidence beats none, and fewer moves beat more. So the reference can be the one that is blamed.
fn most_convincing<P: Puzzle>(runs: &[Solved<P>]) -> Option<&Solved<P>> {
    runs.iter().min_by_key(|run| match run.answer {
        Answer::Integer(moves) => (run.support == Support::Absent, moves),
        Answer::Boolean(_) => (run.support == Support::Absent, 0),
    })
}
