//! Bracketed values: lists of lists, and objects.

use std::io::BufRead;

use super::lexer::{Lexer, Token};
use super::{MOST_DEPTH, ParseError, fail};
use crate::puzzles::kit::Answer;

/// A value and the line on which it starts.
pub(super) struct Nested {
    pub line: usize,
    pub value: Value,
}

pub(super) enum Value {
    /// A number or a word.
    Scalar(Token),
    List(Vec<Nested>),
    Object(Vec<(String, Nested)>),
}

/// Rows of numbers that are not validated yet.
#[derive(Default)]
pub(super) struct RawGrid {
    pub line: usize,
    pub rows: Vec<Vec<i64>>,
    pub row_lines: Vec<usize>,
}

/// Reads the value that begins with `first`, which has been taken already.
pub(super) fn read<R: BufRead>(
    lexer: &mut Lexer<R>,
    first: Token,
    depth: usize,
) -> Result<Nested, ParseError> {
    let line = lexer.line;
    let value = match first {
        Token::Number(_) | Token::Word(_) => Value::Scalar(first),
        Token::Open(_) | Token::OpenObject if depth == MOST_DEPTH => {
            return Err(lexer.error(format!("brackets nest deeper than the limit of {MOST_DEPTH}")));
        }
        Token::Open(bracket) => {
            let closing = if bracket == '[' { ']' } else { '}' };
            Value::List(until(lexer, closing, |lexer, token| read(lexer, token, depth + 1))?)
        }
        Token::OpenObject => {
            Value::Object(until(lexer, '}', |lexer, token| field(lexer, token, depth + 1))?)
        }
        _ => return Err(lexer.unexpected(&first, "a value")),
    };
    Ok(Nested { line, value })
}

fn field<R: BufRead>(
    lexer: &mut Lexer<R>,
    first: Token,
    depth: usize,
) -> Result<(String, Nested), ParseError> {
    let Token::Word(name) = first else { return Err(lexer.unexpected(&first, "a field name")) };
    match lexer.skip_newlines()?.take()? {
        Token::Assign => {}
        other => return Err(lexer.unexpected(&other, "`:`")),
    }
    let first = lexer.skip_newlines()?.take()?;
    Ok((name, read(lexer, first, depth)?))
}

/// Elements up to a closing bracket. Each may be followed by one comma.
fn until<R: BufRead, T>(
    lexer: &mut Lexer<R>,
    closing: char,
    element: impl Fn(&mut Lexer<R>, Token) -> Result<T, ParseError>,
) -> Result<Vec<T>, ParseError> {
    let (opened, mut elements) = (lexer.line, Vec::new());
    loop {
        match lexer.skip_newlines()?.take()? {
            Token::Close(bracket) if bracket == closing => return Ok(elements),
            token @ (Token::Close(_) | Token::End) => {
                let wanted = format!("`{closing}` to close the bracket of line {opened}");
                return Err(lexer.unexpected(&token, &wanted));
            }
            token => elements.push(element(lexer, token)?),
        }
        if *lexer.skip_newlines()?.peek()? == Token::Comma {
            lexer.take()?;
        }
    }
}

impl Nested {
    /// How many lists deep the first number lies.
    pub fn depth(&self) -> usize {
        match &self.value {
            Value::List(elements) => 1 + elements.first().map_or(0, Self::depth),
            _ => 0,
        }
    }

    pub fn into_grid(self) -> Result<RawGrid, ParseError> {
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

    pub fn answer(&self) -> Result<Answer, ParseError> {
        let answer = match &self.value {
            Value::Scalar(Token::Word(text) | Token::Number(text)) => Answer::parse(text),
            _ => None,
        };
        answer.ok_or_else(|| self.unexpected("true, false or an integer as the answer"))
    }

    fn into_list(self, wanted: &str) -> Result<Vec<Self>, ParseError> {
        match self.value {
            Value::List(elements) => Ok(elements),
            _ => Err(self.unexpected(wanted)),
        }
    }

    pub fn unexpected(&self, wanted: &str) -> ParseError {
        let found = match &self.value {
            Value::Scalar(token) => token.to_string(),
            Value::List(_) => "a list".to_owned(),
            Value::Object(_) => "an object".to_owned(),
        };
        ParseError::new(self.line, format!("expected {wanted}, but found {found}"))
    }
}

/// A plain integer. `01` is refused, because it may be two cells that have lost their comma.
pub(super) fn integer(token: &Token, line: usize) -> Result<i64, ParseError> {
    match token {
        Token::Number(text) if text.len() == 1 || !text.starts_with('0') => text.parse().ok(),
        Token::Word(_) => fail(line, format!("expected a number, but found the text {token}"))?,
        _ => None,
    }
    .map_or_else(|| fail(line, format!("expected a plain whole number, but found {token}")), Ok)
}
