//! What the three puzzles share: grids, their order and notation, and the space and the judges
//! that put a puzzle on the engine. Nothing here names a particular puzzle.

mod agreement;
mod answer;
mod choices;
mod diagnose;
mod exhibit;
mod generate;
pub mod grid;
pub mod interop;
mod judges;
pub(crate) mod names;
mod neighbours;
pub mod notation;
mod order;
mod parts;
mod puzzle;
mod schedule;
mod space;
mod spec;
mod sweep;

pub use agreement::{Effort, Reply, agreement};
pub use answer::{Answer, AnswerKind};
pub use choices::{Choices, Seeded};
pub use diagnose::diagnose;
pub(crate) use exhibit::saved;
pub(crate) use exhibit::{exhibit, solvers_section};
pub use generate::{generate, generate_at};
pub use judges::{Function, Laws, PuzzleJudge, Solvers, find_fault};
pub(crate) use neighbours::{difference, neighbours};
pub(crate) use order::{Mark, fingerprint, from_marks, marks};
pub use order::{Rank, rank};
pub use parts::{
    Cases, Family, Fault, Forward, Law, SURVEY_KINDS, Solver, Support, SurveyKind, TooCostly,
};
pub(crate) use parts::{HOPELESS_LOG2, OnSolved, halving_runs, halving_steps};
pub use puzzle::Puzzle;
pub(crate) use schedule::examples;
pub use schedule::{search_at_random, search_small_to_large};
pub use space::{Breadth, GridSpace};
pub use spec::{CaseError, Domain, GridParameter, Size, Spec, ValidGrids};
pub use sweep::{Contender, Shard, Sweep};

/// A failure of a puzzle's solver.
pub type Failure = crate::engine::Failure<Answer>;
/// The result of one case of a puzzle.
pub type Outcome = crate::engine::Outcome<Answer>;
/// A search among the cases of a puzzle.
pub type Searcher<'a, P> = crate::engine::Searcher<'a, P, Answer>;
