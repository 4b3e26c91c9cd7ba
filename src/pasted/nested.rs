//! Bracketed values: lists of lists, and objects.

use super::lexer::{Characters, Lexer, Token};
use super::{MOST_DEPTH, ParseError};

/// A value and the line on which it starts.
pub(crate) struct Nested {
    pub line: usize,
    pub value: Value,
}

pub(crate) enum Value {
    /// A number, a word or a string.
    Scalar(Token),
    List(Vec<Nested>),
    Object(Vec<(String, Nested)>),
}

/// Reads the value that begins with `first`, which has been taken already.
pub(crate) fn read<R: Characters>(
    lexer: &mut Lexer<R>,
    first: Token,
    depth: usize,
) -> Result<Nested, ParseError> {
    let line = lexer.line;
    let value = match first {
        Token::Number(_) | Token::Word(_) | Token::Text(_) => Value::Scalar(first),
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

fn field<R: Characters>(
    lexer: &mut Lexer<R>,
    first: Token,
    depth: usize,
) -> Result<(String, Nested), ParseError> {
    let (Token::Word(name) | Token::Text(name)) = first else {
        return Err(lexer.unexpected(&first, "a field name"));
    };
    match lexer.skip_newlines()?.take()? {
        Token::Assign => {}
        other => return Err(lexer.unexpected(&other, "`:`")),
    }
    let first = lexer.skip_newlines()?.take()?;
    Ok((name, read(lexer, first, depth)?))
}

/// Elements up to a closing bracket. Each may be followed by one comma.
fn until<R: Characters, T>(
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

    pub fn into_list(self, wanted: &str) -> Result<Vec<Self>, ParseError> {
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
