//! Clock hands (Programmers problem 131702).
//!
//! Each clock of an n×n board points 0 to 3 quarter turns clockwise from twelve. A move turns one
//! clock and its edge neighbours a quarter clockwise. The answer is the fewest moves that bring
//! every hand to twelve, or −1.
//!
//! ```
//! use gridcheck::clocks;
//!
//! let case: clocks::Case = "0330/3223/0320/0333".parse()?;
//! assert_eq!(clocks::solve(&case)?.moves(), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod algebra;
mod draw;
mod equations;
mod evidence;
mod faults;
pub mod first_row;
mod forward;
mod generate;
mod laws;
mod plain;
pub mod reference;
mod shrink;
mod sides;
mod survey;

pub use algebra::solve;
use serde_json::{Value, json};

use crate::puzzles::kit::grid::Grid;
use crate::puzzles::kit::{
    Answer, AnswerKind, CaseError, Cases, Choices, Domain, Family, Fault, Forward, GridParameter,
    HOPELESS_LOG2, Law, Puzzle, SURVEY_KINDS, Size, Solver, Spec, Support, SurveyKind, ValidGrids,
};
use crate::report::Picture;

/// A square board of clocks, with a side from 1 to 64.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Case {
    grids: [Grid; 1],
}

/// Which clocks to turn, or why no moves will do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// The number of moves at each clock, the fewest in total.
    Turns(Grid),
    /// A weight for each clock. Modulo 4, no move changes the weighted sum of the hands, and that
    /// sum is not 0.
    Weights(Grid),
}

impl Solution {
    /// The fewest moves, or `None` if the board is unsolvable.
    #[inline]
    pub fn moves(&self) -> Option<u32> {
        let Self::Turns(turns) = self else { return None };
        Some(turns.sum())
    }
}

impl Case {
    /// Builds a case from rows of values from 0 to 3.
    pub fn new<R: AsRef<[u8]>>(hands: &[R]) -> Result<Self, CaseError> {
        Self::SPEC.validate(&[hands]).map(Self::from_grids)
    }

    /// The board.
    pub fn hands(&self) -> &Grid {
        &self.grids[0]
    }

    /// Whether the judge could set this case: 2 ≤ n ≤ 8, and the board is solvable.
    pub fn is_legal(&self) -> bool {
        self.is_in(Domain::Legal)
    }

    fn of(hands: Grid) -> Self {
        Self { grids: [hands] }
    }

    fn side(&self) -> usize {
        self.hands().rows()
    }
}

impl Puzzle for Case {
    type Solution = Solution;

    const SPEC: &'static Spec = &Spec {
        name: "clocks",
        problem: "131702",
        title: "고고학 최고의 발견",
        parameters: &[GridParameter { name: "clockHands", blank: 0, shape: |Size(n, _)| (n, n) }],
        max_value: 3,
        answer: AnswerKind::Integer,
        size_separator: None,
        size_of: |grids| Size(grids[0].rows(), grids[0].rows()),
        is_legal_size: |Size(n, _)| (2..=8).contains(&n),
        limits: "a side from 2 to 8, and a solvable board",
        examples: &["0330/3223/0320/0333"],
        traps: &["02/22", "12/10"],
    };
    const SOLVERS: &'static [Solver<Self>] = &[
        Solver {
            name: "algebra",
            solve: algebra::solve,
            takes: |Size(n, _)| sides::is_solved(n),
            cost: |Size(n, _)| (3 * n as u64) << sides::solutions_log2(n).min(HOPELESS_LOG2),
        },
        Solver {
            name: "first-row",
            solve: first_row::solve,
            takes: |Size(n, _)| n <= 12,
            cost: |Size(n, _)| {
                ((n * n) as u64) << (2 * n).saturating_sub(6).clamp(4, HOPELESS_LOG2)
            },
        },
    ];
    const PLAIN: Option<Solver<Self>> = Some(Solver {
        name: "plain",
        solve: plain::solve,
        takes: |Size(n, _)| sides::is_solved(n),
        cost: |Size(n, _)| {
            4 * n.pow(3) as u64
                + 2_000
                + (((n * n / 8 + 16) as u64) << sides::solutions_log2(n).min(HOPELESS_LOG2))
        },
    });
    const REFERENCE: Solver<Self> = Solver {
        name: "reference",
        solve: reference::solve,
        takes: |Size(n, _)| n <= 8,
        cost: |Size(n, _)| (32 * (n * n) as u64) << (2 * n).min(HOPELESS_LOG2),
    };
    const FAMILIES: &'static [Family<Self>] = generate::FAMILIES;
    const SURVEY: [SurveyKind<Self>; SURVEY_KINDS] = survey::KINDS;
    const FAULTS: &'static [Fault<Self>] = faults::FAULTS;
    const LAWS: &'static [Law<Self>] = laws::LAWS;
    const FORWARD: Forward<Self> = forward::FORWARD;

    fn from_grids(grids: ValidGrids) -> Self {
        Self { grids: grids.into_array() }
    }

    fn grids(&self) -> &[Grid] {
        &self.grids
    }

    fn answer(solution: &Solution) -> Answer {
        solution.moves().into()
    }

    fn evidence(solution: &Solution) -> Value {
        match solution {
            Solution::Turns(turns) => json!({ "turns": turns.to_rows::<u8>() }),
            Solution::Weights(weights) => json!({ "weights": weights.to_rows::<u8>() }),
        }
    }

    fn check_evidence(&self, solution: &Solution) -> Result<Support, String> {
        let may_have_rivals = solution.moves().is_some() && sides::solutions_log2(self.side()) > 0;
        evidence::check(self, solution)
            .map(|()| if may_have_rivals { Support::Bound } else { Support::Proof })
    }

    fn pick_size(choices: &mut Choices, domain: Domain) -> Size {
        let side = generate::pick_side(choices, domain);
        Size(side, side)
    }

    fn simplifications(&self) -> Cases<Self> {
        shrink::simplifications(self)
    }

    fn draw_solution(&self, solution: &Solution) -> Picture {
        draw::solution(self, solution)
    }

    fn keeps_promises(&self) -> bool {
        sides::is_legal_board_solvable(self)
    }
}
