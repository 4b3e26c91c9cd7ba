//! Two-dimensional coin flipping (Programmers problem 131703).
//!
//! Two R×C grids hold 0 and 1. A move flips one whole row or one whole column. The answer is the
//! fewest moves from `beginning` to `target`, or −1.
//!
//! ```
//! use gridcheck::coins;
//!
//! let case = coins::Case::new(&[[0, 0], [0, 0]], &[[1, 1], [0, 0]])?;
//! assert_eq!(coins::solve(&case).moves(), Some(1));
//! # Ok::<(), gridcheck::CaseError>(())
//! ```

mod draw;
mod evidence;
mod faults;
mod forward;
mod generate;
mod laws;
pub mod reference;
mod row_fixing;
mod shrink;
mod survey;

pub use row_fixing::solve;
use serde_json::{Value, json};

use crate::puzzles::kit::grid::Grid;
use crate::puzzles::kit::{
    Answer, AnswerKind, CaseError, Cases, Choices, Domain, Family, Fault, Forward, GridParameter,
    HOPELESS_LOG2, Law, Puzzle, SURVEY_KINDS, Size, Solver, Spec, Support, SurveyKind, ValidGrids,
};
use crate::report::Picture;

/// Two grids of the same shape, with sides from 1 to 64.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Case {
    grids: [Grid; 2],
}

/// What to flip, or why no flips will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solution {
    /// The fewest flips that reach the target.
    Flips {
        /// Bit `r` is set if row `r` is flipped.
        rows: u64,
        /// Bit `c` is set if column `c` is flipped.
        columns: u64,
    },
    /// The grids differ at an odd number of this rectangle's corners, and every flip changes an
    /// even number of them.
    OddRectangle {
        /// Its two rows.
        rows: [usize; 2],
        /// Its two columns.
        columns: [usize; 2],
    },
}

impl Solution {
    /// The fewest moves, or `None` where the judge wants −1.
    #[inline]
    pub fn moves(&self) -> Option<u32> {
        match self {
            Self::Flips { rows, columns } => Some(rows.count_ones() + columns.count_ones()),
            Self::OddRectangle { .. } => None,
        }
    }
}

impl Case {
    /// Builds a case from rows of 0 and 1.
    pub fn new<R: AsRef<[u8]>>(beginning: &[R], target: &[R]) -> Result<Self, CaseError> {
        Self::SPEC.validate(&[beginning, target]).map(Self::from_grids)
    }

    /// The coins before any move.
    pub fn beginning(&self) -> &Grid {
        &self.grids[0]
    }

    /// The coins as they should end up.
    pub fn target(&self) -> &Grid {
        &self.grids[1]
    }

    /// Whether the judge could set this case: at most 10 rows and 10 columns.
    pub fn is_legal(&self) -> bool {
        self.is_in(Domain::Legal)
    }

    fn of(beginning: Grid, target: Grid) -> Self {
        Self { grids: [beginning, target] }
    }

    /// The same change made to both grids.
    fn map(&self, change: impl Fn(&Grid) -> Grid) -> Self {
        Self::of(change(self.beginning()), change(self.target()))
    }

    /// 1 where the grids differ. Not for solvers or the evidence checker, which work it out alone.
    fn difference(&self) -> Grid {
        self.beginning().map(|row, column, coin| coin ^ self.target().get(row, column))
    }
}

/// The numbers of the lines in a set of flips.
fn lines(flips: u64) -> Vec<usize> {
    (0..64).filter(|line| flips >> line & 1 == 1).collect()
}

impl Puzzle for Case {
    type Solution = Solution;

    const SPEC: &'static Spec = &Spec {
        name: "coins",
        problem: "131703",
        title: "2차원 동전 뒤집기",
        parameters: &[
            GridParameter {
                name: "beginning",
                blank: 0,
                shape: |Size(rows, columns)| (rows, columns),
            },
            GridParameter {
                name: "target",
                blank: 0,
                shape: |Size(rows, columns)| (rows, columns),
            },
        ],
        max_value: 1,
        answer: AnswerKind::Integer,
        size_separator: Some('x'),
        size_of: |grids| Size(grids[0].rows(), grids[0].columns()),
        is_legal_size: |Size(rows, columns)| rows <= 10 && columns <= 10,
        limits: "1 to 10 rows and 1 to 10 columns",
        examples: &[
            "01000/10101/01110/10110/01010 00011/00001/00101/00010/00001",
            "000/000/000 101/000/000",
        ],
        traps: &[
            "0/0 1/0",
            "beginning=00 target=10",
            "0/0 1/1",
            "00/00 00/01",
            "0/0/0/0 0/1/1/1",
            "00000/00000/00000/00000/00000 01110/10001/10001/10001/10001",
        ],
    };
    const SOLVERS: &'static [Solver<Self>] = &[Solver {
        name: "row-fixing",
        solve: |case| Ok(row_fixing::solve(case)),
        takes: |_| true,
        cost: |Size(rows, _)| rows as u64,
    }];
    const REFERENCE: Solver<Self> = Solver {
        name: "reference",
        solve: reference::solve,
        takes: |Size(rows, columns)| rows + columns <= 20,
        cost: |Size(rows, columns)| 8 << (rows + columns).min(HOPELESS_LOG2),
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
        match *solution {
            Solution::Flips { rows, columns } => {
                json!({ "rows": lines(rows), "columns": lines(columns) })
            }
            Solution::OddRectangle { rows, columns } => {
                json!({ "odd_rectangle": { "rows": rows, "columns": columns } })
            }
        }
    }

    fn check_evidence(&self, solution: &Solution) -> Result<Support, String> {
        evidence::check(self, solution).map(|()| Support::Proof)
    }

    fn pick_size(choices: &mut Choices, domain: Domain) -> Size {
        generate::pick_size(choices, domain)
    }

    fn simplifications(&self) -> Cases<Self> {
        shrink::simplifications(self)
    }

    fn draw_solution(&self, solution: &Solution) -> Picture {
        draw::solution(self, *solution)
    }
}
