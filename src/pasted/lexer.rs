//! Splits text into tokens, dropping blank space and comments.

use std::fmt;

use super::ParseError;
use crate::report::printable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    /// `[`, or a `{` that begins a list as in C++ and Java.
    Open(char),
    /// A `{` that is followed by a name.
    OpenObject,
    Close(char),
    Comma,
    /// `=`, `:`, or the angle bracket of the judge's run output.
    Assign,
    /// Starts with a digit or a minus sign. Rows joined by `/` are one token.
    Number(String),
    Word(String),
    /// What stands between quotation marks.
    Text(String),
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
            Self::Number(text) | Self::Word(text) | Self::Text(text) => {
                write!(f, "`{}`", printable(&text.chars().take(40).collect::<String>()))
            }
            Self::Newline => f.write_str("the end of the line"),
            Self::End => f.write_str("the end of the text"),
        }
    }
}

/// Where a lexer's characters come from, with `\n` for every line break.
pub(crate) trait Characters {
    /// The most that one case may take, with the blank space and comments before it.
    const MOST_MEBIBYTES: usize;

    fn next_char(&mut self) -> Result<Option<char>, String>;
}

impl Characters for std::str::Chars<'_> {
    const MOST_MEBIBYTES: usize = 64;

    fn next_char(&mut self) -> Result<Option<char>, String> {
        Ok(self.next())
    }
}

pub(crate) struct Lexer<R> {
    chars: R,
    next_char: Option<char>,
    next_token: Option<(Token, usize)>,
    char_line: usize,
    bytes_of_case: usize,
    /// The line of the token that was last taken.
    pub line: usize,
}

impl<R: Characters> Lexer<R> {
    pub fn from_line(chars: R, line: usize) -> Self {
        Self { chars, next_char: None, next_token: None, char_line: line, bytes_of_case: 0, line }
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
            '=' | ':' | '\u{3009}' | '\u{232a}' => Token::Assign,
            '(' | ')' | '<' | '>' | ';' | '|' => Token::Punctuation(first),
            '0'..='9' | '-' | '−' => {
                let first = if first == '−' { '-' } else { first };
                let number = self.take_while(first, |c| is_word(c) || "/+-".contains(c))?;
                match number.split_once("//") {
                    // `0//2` has lost a row, and is no comment.
                    Some((before, after)) if !after.starts_with(|c: char| c.is_ascii_digit()) => {
                        self.skip_line().map(|_| Token::Number(before.to_owned()))?
                    }
                    _ => Token::Number(number),
                }
            }
            _ if is_word(first) => Token::Word(self.take_while(first, is_word)?),
            _ => match closing_quote(first) {
                Some(quote) => Token::Text(self.quoted(quote)?),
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
                Some('\\') => text += &self.escaped()?,
                Some(c) => text.push(c),
            }
        }
    }

    /// What a backslash stands for, with the characters after it. JSON's escapes are known.
    fn escaped(&mut self) -> Result<String, ParseError> {
        let Some(first) = self.take_if(|c| c != '\n')? else { return Ok(String::new()) };
        let mut escape = format!("\\{first}");
        // The second half of a surrogate pair is an escape of its own.
        let length = |escape: &str| if begins_a_pair(escape) { 12 } else { 6 };
        while first == 'u'
            && escape.len() < length(&escape)
            && let Some(next) = self.take_if(|c| c.is_ascii_hexdigit() || "\\u".contains(c))?
        {
            escape.push(next);
        }
        Ok(serde_json::from_str(&format!("\"{escape}\""))
            .unwrap_or_else(|_| escape[1..].to_owned()))
    }

    pub fn skip_line(&mut self) -> Result<Option<Token>, ParseError> {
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

    fn peek_char(&mut self) -> Result<Option<char>, ParseError> {
        if self.next_char.is_none() {
            self.next_char = self.chars.next_char().map_err(|cause| self.char_error(cause))?;
            self.bytes_of_case += self.next_char.map_or(0, char::len_utf8);
        }
        match self.bytes_of_case > R::MOST_MEBIBYTES << 20 {
            true => Err(self.char_error(format!(
                "this case is longer than the limit of {} MiB",
                R::MOST_MEBIBYTES
            ))),
            false => Ok(self.next_char),
        }
    }

    fn char_error(&self, cause: impl Into<String>) -> ParseError {
        ParseError::new(self.char_line, cause)
    }
}

/// Includes no-break spaces, zero-width spaces and byte-order marks.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

fn begins_a_pair(escape: &str) -> bool {
    escape.get(2..4).is_some_and(|high| ("d8"..="db").contains(&high.to_lowercase().as_str()))
}

/// Word processors and web pages turn straight quotation marks into curved ones.
pub(crate) fn closing_quote(opening: char) -> Option<char> {
    match opening {
        '"' | '\'' => Some(opening),
        '“' => Some('”'),
        '‘' => Some('’'),
        _ => None,
    }
}
