//! Splits UTF-8 text into tokens, dropping blank space and comments.

use std::fmt;
use std::io::{BufRead, Bytes};

use super::{MOST_BYTES, ParseError};
use crate::report::printable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// `[`, or a `{` that begins a list as in C++ and Java.
    Open(char),
    /// A `{` that is followed by a name.
    OpenObject,
    Close(char),
    Comma,
    /// `=` or `:`.
    Assign,
    /// Starts with a digit or a minus sign. Rows joined by `/` are one token.
    Number(String),
    /// A name, quoted or not.
    Word(String),
    /// What source code and tables put around a case.
    Punctuation(char),
    Newline,
    End,
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open(c) | Self::Close(c) | Self::Punctuation(c) => write!(f, "`{c}`"),
            Self::OpenObject => f.write_str("`{`"),
            Self::Comma => f.write_str("`,`"),
            Self::Assign => f.write_str("`=` or `:`"),
            Self::Number(text) | Self::Word(text) => {
                write!(f, "`{}`", printable(&text.chars().take(40).collect::<String>()))
            }
            Self::Newline => f.write_str("the end of the line"),
            Self::End => f.write_str("the end of the text"),
        }
    }
}

pub(super) struct Lexer<R> {
    bytes: Bytes<R>,
    next_char: Option<Option<char>>,
    next_token: Option<(Token, usize)>,
    after_return: bool,
    char_line: usize,
    bytes_of_case: usize,
    /// The line of the token that was last taken.
    pub line: usize,
}

impl<R: BufRead> Lexer<R> {
    pub fn from_line(input: R, line: usize) -> Self {
        let bytes = input.bytes();
        Self {
            bytes,
            next_char: None,
            next_token: None,
            after_return: false,
            char_line: line,
            bytes_of_case: 0,
            line,
        }
    }

    pub fn start_case(&mut self) {
        self.bytes_of_case = 0;
    }

    pub fn error(&self, cause: impl Into<String>) -> ParseError {
        ParseError::new(self.line, cause)
    }

    pub fn unexpected(&self, token: &Token, wanted: &str) -> ParseError {
        self.error(format!("expected {wanted}, but found {token}"))
    }

    pub fn peek(&mut self) -> Result<&Token, ParseError> {
        let next = match self.next_token.take() {
            Some(next) => next,
            None => self.scan()?,
        };
        Ok(&self.next_token.insert(next).0)
    }

    pub fn take(&mut self) -> Result<Token, ParseError> {
        let (token, line) = self.next_token.take().map_or_else(|| self.scan(), Ok)?;
        // An unfinished case is blamed on its last line, not on the empty one after it.
        if token != Token::End {
            self.line = line;
        }
        Ok(token)
    }

    /// Inside brackets, line breaks mean nothing.
    pub fn skip_newlines(&mut self) -> Result<&mut Self, ParseError> {
        while *self.peek()? == Token::Newline {
            self.take()?;
        }
        Ok(self)
    }

    fn scan(&mut self) -> Result<(Token, usize), ParseError> {
        loop {
            let line = self.char_line;
            let Some(first) = self.take_if(|_| true)? else { return Ok((Token::End, line)) };
            if let Some(token) = self.token_from(first)? {
                return Ok((token, line));
            }
        }
    }

    fn token_from(&mut self, first: char) -> Result<Option<Token>, ParseError> {
        let is_word = |c: char| c.is_alphanumeric() || "_.\u{fffd}".contains(c);
        Ok(Some(match first {
            '\n' => Token::Newline,
            _ if is_blank(first) => return Ok(None),
            '#' => return self.skip_line(),
            '/' if self.take_if(|c| c == '/')?.is_some() => return self.skip_line(),
            '/' if self.take_if(|c| c == '*')?.is_some() => return self.skip_block_comment(),
            // Markdown: a code fence with its language, inline code, and the rule of a table.
            '`' if self.take_if(|c| c == '`')?.is_some() => return self.skip_line(),
            '`' => return Ok(None),
            '-' if self.take_if(|c| c == '-')?.is_some() => {
                return self.take_while(first, |c| c == '-').map(|_| None);
            }
            '[' => Token::Open(first),
            '{' => {
                self.take_while(first, is_blank)?;
                let is_named = self
                    .peek_char()?
                    .is_some_and(|c| c.is_alphabetic() || closing_quote(c).is_some());
                if is_named { Token::OpenObject } else { Token::Open(first) }
            }
            ']' | '}' => Token::Close(first),
            ',' => Token::Comma,
            '=' | ':' => Token::Assign,
            '(' | ')' | '<' | '>' | ';' | '|' => Token::Punctuation(first),
            '0'..='9' | '-' | '−' => {
                let first = if first == '−' { '-' } else { first };
                let number = self.take_while(first, |c| is_word(c) || "/+-".contains(c))?;
                let Some((number, _)) = number.split_once("//") else {
                    return Ok(Some(Token::Number(number)));
                };
                self.skip_line()?;
                Token::Number(number.to_owned())
            }
            _ if is_word(first) => Token::Word(self.take_while(first, is_word)?),
            _ => match closing_quote(first) {
                Some(quote) => Token::Word(self.quoted(quote)?),
                None => return Err(self.char_error(format!("unexpected character {first:?}"))),
            },
        }))
    }

    fn quoted(&mut self, quote: char) -> Result<String, ParseError> {
        let mut text = String::new();
        loop {
            match self.take_if(|c| c != '\n')? {
                None => return Err(self.char_error("a quotation mark is never closed")),
                Some(c) if c == quote => return Ok(text),
                Some('\\') => text.extend(self.take_if(|c| c != '\n')?),
                Some(c) => text.push(c),
            }
        }
    }

    fn skip_line(&mut self) -> Result<Option<Token>, ParseError> {
        while self.take_if(|c| c != '\n')?.is_some() {}
        Ok(None)
    }

    fn skip_block_comment(&mut self) -> Result<Option<Token>, ParseError> {
        let line = self.char_line;
        while let Some(c) = self.take_if(|_| true)? {
            if c == '*' && self.take_if(|c| c == '/')?.is_some() {
                return Ok(None);
            }
        }
        Err(ParseError::new(line, "a comment is never closed"))
    }

    fn take_while(
        &mut self,
        first: char,
        wanted: impl Fn(char) -> bool,
    ) -> Result<String, ParseError> {
        let mut text = String::from(first);
        while let Some(c) = self.take_if(&wanted)? {
            text.push(c);
        }
        Ok(text)
    }

    fn take_if(&mut self, wanted: impl Fn(char) -> bool) -> Result<Option<char>, ParseError> {
        let taken = self.peek_char()?.filter(|&c| wanted(c));
        if let Some(c) = taken {
            self.next_char = None;
            self.char_line += usize::from(c == '\n');
        }
        Ok(taken)
    }

    /// The next character, with each of CRLF, CR and LF as one `\n`.
    fn peek_char(&mut self) -> Result<Option<char>, ParseError> {
        loop {
            if let Some(next) = self.next_char {
                return Ok(next);
            }
            let next = self.decode()?;
            if !(self.after_return && next == Some('\n')) {
                self.next_char = Some(next.map(|c| if c == '\r' { '\n' } else { c }));
            }
            self.after_return = next == Some('\r');
        }
    }

    fn decode(&mut self) -> Result<Option<char>, ParseError> {
        let Some(lead) = self.byte()? else { return Ok(None) };
        if lead.is_ascii() {
            return Ok(Some(lead.into()));
        }
        let mut encoded = vec![lead];
        for _ in 1..lead.leading_ones().min(4) {
            encoded.extend(self.byte()?);
        }
        match str::from_utf8(&encoded) {
            Ok(text) => Ok(text.chars().next()),
            Err(_) => Err(self.char_error("this is not UTF-8 text")),
        }
    }

    fn byte(&mut self) -> Result<Option<u8>, ParseError> {
        self.bytes_of_case += 1;
        if self.bytes_of_case > MOST_BYTES {
            return Err(self.char_error("this case is longer than the limit of 1 MiB"));
        }
        self.bytes
            .next()
            .transpose()
            .map_err(|error| self.char_error(format!("cannot read: {error}")))
    }

    fn char_error(&self, cause: impl Into<String>) -> ParseError {
        ParseError::new(self.char_line, cause)
    }
}

/// Includes no-break spaces, zero-width spaces and byte-order marks.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

fn closing_quote(opening: char) -> Option<char> {
    match opening {
        '"' | '\'' => Some(opening),
        '“' => Some('”'),
        '‘' => Some('’'),
        _ => None,
    }
}
