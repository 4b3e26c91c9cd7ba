//! Pasted values as grids and answers.

use crate::pasted::{Nested, ParseError, Token, Value, fail};
use crate::puzzles::kit::Answer;

/// Rows of numbers that are not validated yet.
#[derive(Default)]
pub(super) struct RawGrid {
    pub line: usize,
    pub rows: Vec<Vec<i64>>,
    pub row_lines: Vec<usize>,
}

impl Nested {
    pub(super) fn into_grid(self) -> Result<RawGrid, ParseError> {
        let mut grid = RawGrid { line: self.line, ..RawGrid::default() };
        for row in self.into_list("a grid, such as [[0, 1], [1, 0]]")? {
            grid.row_lines.push(row.line);
            let cells = row.into_list("a row of the grid, such as [0, 1]")?;
            let cell = |cell: Self| match &cell.value {
                Value::Scalar(token) => integer(token, cell.line),
                _ => Err(cell.unexpected("a number")),
            };
            grid.rows.push(cells.into_iter().map(cell).collect::<Result<_, _>>()?);
        }
        Ok(grid)
    }

    pub(super) fn answer(&self) -> Result<Answer, ParseError> {
        let answer = match &self.value {
            Value::Scalar(Token::Word(text) | Token::Text(text) | Token::Number(text)) => {
                Answer::parse(text)
            }
            _ => None,
        };
        answer.ok_or_else(|| self.unexpected("true, false or an integer as the answer"))
    }
}

/// A plain integer. `01` is refused, because it may be two cells that have lost their comma.
pub(super) fn integer(token: &Token, line: usize) -> Result<i64, ParseError> {
    match token {
        Token::Number(text) if text.len() == 1 || !text.starts_with('0') => text.parse().ok(),
        Token::Word(_) | Token::Text(_) => {
            fail(line, format!("expected a number, but found the text {token}"))?
        }
        _ => None,
    }
    .map_or_else(|| fail(line, format!("expected a plain whole number, but found {token}")), Ok)
}
