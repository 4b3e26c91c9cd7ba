//! Lock and key (Programmers problem 60059).
//!
//! The key is M×M and the lock N×N; 1 is a tooth and 0 a groove. The key may be turned by
//! quarter turns and moved anywhere, also partly or wholly off the lock. It opens the lock when,
//! inside the lock, its teeth cover exactly the grooves.
//!
//! ```
//! use gridcheck::lock;
//!
//! let case: lock::Case = "000/100/011 111/110/101".parse()?;
//! let placement = lock::solve(&case).expect("the key opens the lock");
//! assert_eq!((placement.quarter_turns, placement.row, placement.column), (1, 1, 1));
//! # Ok::<(), gridcheck::ParseError>(())
//! ```

mod draw;
mod evidence;
mod faults;
mod forward;
mod generate;
mod laws;
mod overlay;
mod plain;
pub mod reference;
mod shrink;
mod survey;

pub use overlay::solve;
use serde_json::{Value, json};

use crate::puzzles::kit::grid::Grid;
use crate::puzzles::kit::{
    Answer, AnswerKind, CaseError, Cases, Choices, Domain, Family, Fault, Forward, GridParameter,
    Law, Puzzle, SURVEY_KINDS, Size, Solver, Spec, Support, SurveyKind, ValidGrids,
};
use crate::report::Picture;

const TOOTH: u8 = 1;
const GROOVE: u8 = 0;

/// A square key and a square lock, each with a side from 1 to 64.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Case {
    grids: [Grid; 2],
}

/// Where a key opens a lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// Clockwise turns of the key, from 0 to 3.
    pub quarter_turns: u8,
    /// The lock row under the turned key's top-left corner. It may be outside the lock.
    pub row: isize,
    /// The lock column under that corner.
    pub column: isize,
}

impl Case {
    /// Builds a case from rows of 0 and 1.
    pub fn new<R: AsRef<[u8]>>(key: &[R], lock: &[R]) -> Result<Self, CaseError> {
        Self::SPEC.validate(&[key, lock]).map(Self::from_grids)
    }

    /// The key.
    pub fn key(&self) -> &Grid {
        &self.grids[0]
    }

    /// The lock.
    pub fn lock(&self) -> &Grid {
        &self.grids[1]
    }

    /// Whether the judge could set this case: 3 ≤ M ≤ N ≤ 20.
    pub fn is_legal(&self) -> bool {
        self.is_in(Domain::Legal)
    }

    /// Whether the key fits only wholly off the lock: the lock has no groove, and the key has a
    /// tooth in each corner. The answer is true, but the judge has accepted false as well.
    pub fn is_disputed(&self) -> bool {
        let last = self.key().rows() - 1;
        let corners = [(0, 0), (0, last), (last, 0), (last, last)];
        corners.iter().all(|&(row, column)| self.key().get(row, column) == TOOTH)
            && self.lock().positions().all(|(row, column)| self.lock().get(row, column) != GROOVE)
    }

    fn of(key: Grid, lock: Grid) -> Self {
        Self { grids: [key, lock] }
    }
}

impl Puzzle for Case {
    type Solution = Option<Placement>;

    const SPEC: &'static Spec = &Spec {
        name: "lock",
        problem: "60059",
        title: "자물쇠와 열쇠",
        parameters: &[
            GridParameter { name: "key", blank: GROOVE, shape: |Size(m, _)| (m, m) },
            GridParameter { name: "lock", blank: TOOTH, shape: |Size(_, n)| (n, n) },
        ],
        max_value: 1,
        answer: AnswerKind::Boolean,
        size_separator: Some(','),
        size_of: |grids| Size(grids[0].rows(), grids[1].rows()),
        is_legal_size: |Size(m, n)| 3 <= m && m <= n && n <= 20,
        limits: "key side M and lock side N with 3 <= M <= N <= 20",
        examples: &["000/100/011 111/110/101"],
        traps: &[
            "000/001/100 011/110/111",
            "000/010/100 111/101/111",
            "010/000/010 011/111/111",
            "000/011/010 111/011/111",
            "000/000/000 111/111/111",
            "101/000/101 111/111/111",
            "100/000/000 111111111111/111111111101/111111111111/111111111111/111111111111/\
             111111111111/111111111111/111111111111/111111111111/111111111111/111111111111/\
             011111111111",
        ],
    };
    const SOLVERS: &'static [Solver<Self>] = &[Solver {
        name: "overlay",
        solve: |case| Ok(overlay::solve(case)),
        takes: |_| true,
        cost: |Size(m, _)| 20 * m as u64,
    }];
    const PLAIN: Option<Solver<Self>> = Some(Solver {
        name: "plain",
        solve: |case| Ok(plain::placements(case).next()),
        takes: |_| true,
        cost: |Size(m, n)| (400 + 3 * m * m + 20 * n) as u64,
    });
    const REFERENCE: Solver<Self> = Solver {
        name: "reference",
        solve: |case| Ok(reference::solve(case)),
        takes: |_| true,
        cost: |Size(m, n)| (4 * (m + n + 1).pow(2) * (n * n).div_ceil(2)) as u64,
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

    fn answer(solution: &Option<Placement>) -> Answer {
        solution.is_some().into()
    }

    fn evidence(solution: &Option<Placement>) -> Value {
        solution.map_or(Value::Null, |Placement { quarter_turns, row, column }| {
            json!({ "quarter_turns": quarter_turns, "row": row, "column": column })
        })
    }

    fn check_evidence(&self, solution: &Option<Placement>) -> Result<Support, String> {
        match solution {
            Some(placement) => evidence::check(self, placement).map(|()| Support::Proof),
            None => Ok(Support::Absent),
        }
    }

    fn pick_size(choices: &mut Choices, domain: Domain) -> Size {
        generate::pick_size(choices, domain)
    }

    fn simplifications(&self) -> Cases<Self> {
        shrink::simplifications(self)
    }

    fn draw_solution(&self, solution: &Option<Placement>) -> Picture {
        draw::solution(self, *solution)
    }

    fn dispute(&self, wrong: Answer) -> Option<&'static str> {
        (wrong == Answer::Boolean(false) && self.is_disputed()).then_some(
            "It answers false when the lock has no groove and the key has a tooth in each corner. \
             Such a key fits wholly off the lock, so the answer is true, but the judge accepts both.",
        )
    }
}
