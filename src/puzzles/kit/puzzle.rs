//! What a puzzle must provide. The rest of the kit is generic over it.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use super::grid::Grid;
use super::{
    Answer, Cases, Choices, Domain, Family, Fault, Forward, Law, SURVEY_KINDS, Size, Solver, Spec,
    Support, SurveyKind, ValidGrids,
};
use crate::report::{Picture, Tone};

/// A puzzle, implemented by its `Case` type.
pub trait Puzzle: Clone + Eq + Hash + Debug + Display + Send + Sync + 'static {
    /// An answer together with its evidence.
    type Solution: Clone + Debug + Send;

    /// Names, shapes and limits.
    const SPEC: &'static Spec;
    /// The optimized solvers, fastest first.
    const SOLVERS: &'static [Solver<Self>];
    /// A plain solver that can afford any size, for answers that their evidence does not prove.
    const PLAIN: Option<Solver<Self>> = None;
    /// The exhaustive solver.
    const REFERENCE: Solver<Self>;
    /// The ways to build a case.
    const FAMILIES: &'static [Family<Self>];
    /// Cases on which the optimized solvers must get one row, column or side exactly right. Chance
    /// would meet each of the 64 lines too seldom, so each of these kinds takes them in turn.
    const SURVEY: [SurveyKind<Self>; SURVEY_KINDS];
    /// Wrong solvers that the suite must catch.
    const FAULTS: &'static [Fault<Self>];
    /// What holds for the answers at any size.
    const LAWS: &'static [Law<Self>];
    /// How a sweep learns the truth.
    const FORWARD: Forward<Self>;

    /// Wraps grids that have passed validation.
    fn from_grids(grids: ValidGrids) -> Self;

    /// The grids, in the order of the judge's parameters.
    fn grids(&self) -> &[Grid];

    /// What the judge wants returned.
    fn answer(solution: &Self::Solution) -> Answer;

    /// The evidence, as `solve --json` prints it.
    fn evidence(solution: &Self::Solution) -> serde_json::Value;

    /// Validates the evidence without solving the case.
    fn check_evidence(&self, solution: &Self::Solution) -> Result<Support, String>;

    /// A size of the domain: mostly a small one, and any legal one now and then.
    fn pick_size(choices: &mut Choices, domain: Domain) -> Size;

    /// Cases that differ by one step of the puzzle's own structure, boldest first. They need
    /// not be smaller or legal: the minimizer discards those that are not.
    fn simplifications(&self) -> Cases<Self>;

    /// How the case is solved, or why it cannot be.
    fn draw_solution(&self, solution: &Self::Solution) -> Picture;

    /// Whether the judge promises anything beyond the size, and this case keeps that promise.
    fn keeps_promises(&self) -> bool {
        true
    }

    /// Why the judge would accept this wrong answer too, if it would.
    fn dispute(&self, _wrong: Answer) -> Option<&'static str> {
        None
    }

    /// The case alone.
    fn draw(&self) -> Picture {
        let grids = Self::SPEC.parameters.iter().zip(self.grids());
        let panels = grids.map(|(parameter, grid)| grid.panel(parameter.name, Tone::Filled));
        Picture { panels: panels.collect(), caption: Vec::new() }
    }

    /// The two numbers that fix the shapes of the grids.
    fn size(&self) -> Size {
        (Self::SPEC.size_of)(self.grids())
    }

    /// Whether the case belongs to the domain.
    fn is_in(&self, domain: Domain) -> bool {
        domain == Domain::Library
            || (Self::SPEC.is_legal_size)(self.size()) && self.keeps_promises()
    }

    /// The fastest solver's answer, if it can afford the case.
    fn fast_answer(&self) -> Option<Answer> {
        (Self::SOLVERS[0].solve)(self).ok().map(|solution| Self::answer(&solution))
    }

    /// The optimized solvers, the plain one, then the reference.
    fn solvers() -> impl Iterator<Item = Solver<Self>> {
        Self::SOLVERS.iter().copied().chain(Self::PLAIN).chain([Self::REFERENCE])
    }
}
