//! The facts about a puzzle that need no knowledge of its rules, and validation against them.

use super::AnswerKind;
use crate::puzzles::kit::grid::{Grid, MAX_SIDE};

/// Key side and lock side; rows and columns; or a clock board's side twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(pub usize, pub usize);

/// Which cases may be generated, and which a minimizer may try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    /// What the judge could set.
    Legal,
    /// Every valid case: sides from 1 to 64, solvable or not.
    Library,
}

/// One grid parameter of the judge's `solution` function.
#[derive(Debug)]
pub struct GridParameter {
    /// The judge's name for it.
    pub name: &'static str,
    /// The value of a cell that is not a mark.
    pub blank: u8,
    /// Rows and columns at a given size.
    pub shape: fn(Size) -> (usize, usize),
}

/// A puzzle's names, shapes and limits.
#[derive(Debug)]
pub struct Spec {
    /// The name on the command line.
    pub name: &'static str,
    /// The judge's problem number.
    pub problem: &'static str,
    /// The judge's title.
    pub title: &'static str,
    /// The grids of a case.
    pub parameters: &'static [GridParameter],
    /// The largest value of a cell.
    pub max_value: u8,
    /// The type of the answer.
    pub answer: AnswerKind,
    /// What stands between the two numbers of a size. `None` if they are always equal.
    pub size_separator: Option<char>,
    /// The size that the grids claim to have.
    pub size_of: fn(&[Grid]) -> Size,
    /// Whether the judge sets cases of this size.
    pub is_legal_size: fn(Size) -> bool,
    /// The judge's limits, in words.
    pub limits: &'static str,
    /// The judge's examples, as a case displays.
    pub examples: &'static [&'static str],
    /// Legal cases on which published solutions have failed.
    pub traps: &'static [&'static str],
}

/// Why some grids are not a case. Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum CaseError {
    /// A grid is empty or too large.
    Side { grid: &'static str, rows: usize, columns: usize },
    /// A row's length differs from the first row's.
    Ragged { grid: &'static str, row: usize, found: usize, expected: usize },
    /// A cell holds a value that the puzzle does not have.
    Value { grid: &'static str, row: usize, column: usize, value: i64, max: u8 },
    /// A grid is not square, or does not match the other grid.
    Shape {
        grid: &'static str,
        found: (usize, usize),
        expected: (usize, usize),
        reason: &'static str,
    },
}

impl std::fmt::Display for CaseError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Side { grid, rows, columns } => write!(
                f,
                "{grid} has {rows} rows and {columns} columns, but a side must be 1 to {MAX_SIDE}"
            ),
            Self::Ragged { grid, row, found, expected } => write!(
                f,
                "{grid} is ragged at row {row}, column {}: that row has length {found} and row 0 has \
         length {expected} (counting from 0)",
                found.min(expected)
            ),
            Self::Value { grid, row, column, value, max } => write!(
                f,
                "{grid} has {value} at row {row}, column {column} (counting from 0), but its values are 0 to {max}"
            ),
            Self::Shape { grid, found, expected, reason } => write!(
                f,
                "{grid} is {}x{} (rows x columns), but it must be {}x{} {reason}",
                found.0, found.1, expected.0, expected.1
            ),
        }
    }
}

impl std::error::Error for CaseError {}

/// Grids that make a case. Only this crate can build one, so no invalid case exists.
#[derive(Clone, Debug)]
pub struct ValidGrids(pub(crate) Vec<Grid>);

impl ValidGrids {
    pub(crate) fn into_array<const N: usize>(self) -> [Grid; N] {
        self.0.try_into().expect("there is one grid for each parameter")
    }
}

impl GridParameter {
    fn pack<T: Copy + Into<i64>>(&self, cells: &[&[T]], max: u8) -> Result<Grid, CaseError> {
        let grid = self.name;
        let rows = cells.len();
        let columns = cells.first().map_or(0, |row| row.len());
        if ![rows, columns].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(CaseError::Side { grid, rows, columns });
        }
        for (row, values) in cells.iter().enumerate() {
            if values.len() != columns {
                return Err(CaseError::Ragged {
                    grid,
                    row,
                    found: values.len(),
                    expected: columns,
                });
            }
            for (column, value) in values.iter().map(|&value| value.into()).enumerate() {
                if !(0..=i64::from(max)).contains(&value) {
                    return Err(CaseError::Value { grid, row, column, value, max });
                }
            }
        }
        Ok(Grid::from_fn(rows, columns, |row, column| cells[row][column].into() as u8))
    }
}

impl Spec {
    /// Checks one nested list per parameter.
    pub fn validate<T: Copy + Into<i64>, R: AsRef<[T]>>(
        &self,
        lists: &[&[R]],
    ) -> Result<ValidGrids, CaseError> {
        let pack = |(parameter, list): (&GridParameter, &&[R])| {
            parameter.pack(&list.iter().map(R::as_ref).collect::<Vec<_>>(), self.max_value)
        };
        let grids: Vec<Grid> =
            self.parameters.iter().zip(lists).map(pack).collect::<Result<_, _>>()?;
        let size = (self.size_of)(&grids);
        for (parameter, grid) in self.parameters.iter().zip(&grids) {
            let found = (grid.rows(), grid.columns());
            let expected = (parameter.shape)(size);
            if found != expected {
                let (rows, columns) = (parameter.shape)(Size(1, 2));
                let reason = if rows == columns { "to be square" } else { "like the first grid" };
                return Err(CaseError::Shape { grid: parameter.name, found, expected, reason });
            }
        }
        Ok(ValidGrids(grids))
    }

    /// The cells of a case, over all its grids.
    pub fn cells(&self, size: Size) -> usize {
        let shapes = self.parameters.iter().map(|parameter| (parameter.shape)(size));
        shapes.map(|(rows, columns)| rows * columns).sum()
    }

    /// Every size of the domain, fewest cells first.
    pub fn sizes(&self, domain: Domain) -> Vec<Size> {
        let mut sizes: Vec<Size> = (1..=MAX_SIDE)
            .flat_map(|first| (1..=MAX_SIDE).map(move |second| Size(first, second)))
            .filter(|size| self.size_separator.is_some() || size.0 == size.1)
            .filter(|&size| domain == Domain::Library || (self.is_legal_size)(size))
            .collect();
        sizes.sort_by_cached_key(|&size| self.cells(size));
        sizes
    }

    /// The largest legal size.
    pub fn full_size(&self) -> Size {
        self.sizes(Domain::Legal).pop().expect("the judge sets some size")
    }

    /// A size as `--size` takes it.
    pub fn format_size(&self, size: Size) -> String {
        match self.size_separator {
            Some(separator) => format!("{}{separator}{}", size.0, size.1),
            None => size.0.to_string(),
        }
    }

    /// The inverse of [`Self::format_size`].
    pub fn parse_size(&self, text: &str) -> Option<Size> {
        let text = text.to_lowercase().replace('×', "x");
        let side =
            |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
        let (first, second) = match self.size_separator {
            Some(separator) => text.split_once(separator)?,
            None => text.split_once('x').unwrap_or((&text, &text)),
        };
        let size = Size(side(first)?, side(second)?);
        (self.size_separator.is_some() || size.0 == size.1).then_some(size)
    }

    /// The judge's names for the grids.
    pub fn parameter_names(&self) -> Vec<&'static str> {
        self.parameters.iter().map(|parameter| parameter.name).collect()
    }
}
