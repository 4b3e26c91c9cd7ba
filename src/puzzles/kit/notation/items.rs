//! Finds the grids and answers in a text, and the names that they are given.
//!
//! An unknown word is an error, so a typo is never read around, unless its line is a title: one
//! with no grid, above a line that names what follows.

use std::collections::VecDeque;
use std::io::BufRead;

use super::grids::{RawGrid, integer};
use super::identify::{Field, RawCase, Vocabulary};
use super::lines::Lines;
use super::{ParseError, fail};
use crate::pasted::{self, Lexer, Nested, Token, Value};
use crate::puzzles::kit::Answer;

/// Words of the code that declares or passes a grid.
const CODE: &str = "array assert auto bool boolean console.log const cout endl final int let new \
    np.array print private public static std System.out.println var vector";

pub(super) enum Item {
    Grid(Option<&'static str>, RawGrid),
    Answer(Answer, usize),
    /// A whole case in braces.
    Object(RawCase),
    /// Unnamed grids on either side belong to different cases.
    Boundary,
}

/// What has been seen on the current line.
#[derive(Default)]
struct LineSoFar {
    /// Names that no value has followed yet.
    names: Vec<Field>,
    grids: usize,
    has_punctuation: bool,
    is_title: bool,
    /// As in `key, lock = A, B`.
    is_unpacking: bool,
    /// Brackets here would be the dimensions of a declaration.
    after_word: bool,
}

pub(super) struct Items<R> {
    pub lexer: Lexer<Lines<R>>,
    pub vocabulary: Vocabulary,
    ready: VecDeque<Item>,
    line: LineSoFar,
    /// A name from an earlier line, and that line.
    label: Option<(Field, usize)>,
    /// What is wrong with an unknown word, unless its line turns out to be a title.
    title: Option<ParseError>,
    /// The grid columns of a table, the next one first.
    header: VecDeque<Field>,
    after_list: bool,
    /// The line of a `[` that holds objects, which are streamed.
    open_array: Option<usize>,
}

impl<R: BufRead> Items<R> {
    pub fn new(input: R, vocabulary: Vocabulary) -> Self {
        let lexer = Lexer::from_line(Lines::new(input, vocabulary.clone()), 1);
        Self {
            lexer,
            vocabulary,
            ready: VecDeque::new(),
            line: LineSoFar::default(),
            label: None,
            title: None,
            header: VecDeque::new(),
            after_list: false,
            open_array: None,
        }
    }

    pub fn next(&mut self) -> Result<Option<Item>, ParseError> {
        let item = self.find();
        self.title.take().map_or(item, Err)
    }

    fn find(&mut self) -> Result<Option<Item>, ParseError> {
        while self.ready.is_empty() {
            let token = self.lexer.take()?;
            let after_word = std::mem::take(&mut self.line.after_word);
            match token {
                Token::End => return self.end_text().map(|()| None),
                Token::Newline => self.end_line()?,
                Token::Assign => {
                    self.line.is_unpacking |= self.line.names.len() > 1;
                    self.line.is_title = false;
                }
                Token::Comma => {}
                Token::Number(text) if self.line.is_title && !text.contains('/') => {}
                Token::Punctuation(mark) => {
                    self.line.has_punctuation = true;
                    // In `solution(key, lock)` the names are arguments, not labels.
                    self.line.names.retain(|_| mark != ')');
                }
                Token::Word(word) | Token::Text(word) => self.word(word)?,
                Token::Number(_) => self.number(token)?,
                Token::Close(']') if self.open_array.is_some() => self.open_array = None,
                Token::Close(_) => return Err(self.lexer.error(format!("{token} closes nothing"))),
                Token::Open(_) | Token::OpenObject => self.bracket(token, after_word)?,
            }
        }
        Ok(self.ready.pop_front())
    }

    fn word(&mut self, word: String) -> Result<(), ParseError> {
        self.line.after_word = true;
        let is_call = word == "입력값"
            || word.rsplit('.').next().is_some_and(|name| name.eq_ignore_ascii_case("solution"));
        if let Some(field) = self.vocabulary.field(&word) {
            self.title.take_if(|_| field != Field::Answer && !self.line.is_title);
            self.line.names.push(field);
        } else if let Some(answer @ Answer::Boolean(_)) = Answer::parse(&word) {
            self.answer(answer)?;
        } else if is_call {
            self.title.take_if(|_| !self.line.is_title);
            self.line.names.clear();
            self.ready.push_back(Item::Boundary);
        } else if word.starts_with("[[") {
            self.quoted_grid(&word)?;
        } else if word == "실행" {
            // The judge's remark on its run, to the end of the line.
            self.lexer.skip_line()?;
        } else if !CODE.split(' ').any(|known| known == word) {
            let error = self.lexer.error(self.vocabulary.unknown(&word));
            let is_amid = self.line.grids + self.line.names.len() > 0 || self.label.is_some();
            if is_amid || self.vocabulary.is_typo(&word) {
                return Err(error);
            }
            self.title.get_or_insert(error);
            self.line.is_title = true;
        }
        Ok(())
    }

    /// A spreadsheet puts quotation marks around a cell that has commas.
    fn quoted_grid(&mut self, text: &str) -> Result<(), ParseError> {
        let mut inner = Lexer::from_line(text.chars(), self.lexer.line);
        let first = inner.take()?;
        let grid = pasted::read(&mut inner, first, 0)?.into_grid()?;
        match inner.take()? {
            Token::End => self.grid(grid, true),
            more => Err(inner.unexpected(&more, "the closing quotation mark")),
        }
    }

    fn bracket(&mut self, token: Token, after_word: bool) -> Result<(), ParseError> {
        let line = self.lexer.line;
        if token == Token::Open('[')
            && self.open_array.is_none()
            && *self.lexer.skip_newlines()?.peek()? == Token::OpenObject
        {
            self.open_array = Some(line);
            return Ok(());
        }
        self.lexer.line = line;
        let nested = pasted::read(&mut self.lexer, token, 0)?;
        let depth = nested.depth();
        match nested.value {
            Value::Object(fields) => {
                let draft = self.object(fields, line)?;
                self.line.names.clear();
                self.ready.push_back(Item::Object(draft));
            }
            Value::List(ref length) if after_word && depth == 1 && length.len() <= 1 => {
                self.line.after_word = true
            }
            Value::List(grids) if depth == 3 && self.line.names.is_empty() => {
                self.ready.push_back(Item::Boundary);
                grids.into_iter().try_for_each(|grid| self.grid(grid.into_grid()?, true))?;
            }
            _ => self.grid(nested.into_grid()?, true)?,
        }
        Ok(())
    }

    fn object(&self, fields: Vec<(String, Nested)>, line: usize) -> Result<RawCase, ParseError> {
        let mut draft = RawCase { line, ..RawCase::default() };
        let mut seen = Vec::new();
        let mut fields = VecDeque::from(fields);
        while let Some((name, nested)) = fields.pop_front() {
            let Some(field) = self.vocabulary.field(&name) else {
                // Our own report holds its case two levels down.
                if let ("counterexample" | "case", Value::Object(inner)) = (&*name, nested.value) {
                    fields.extend(inner);
                }
                draft.unknown_fields.push(name);
                continue;
            };
            if seen.contains(&field) {
                return fail(nested.line, format!("{} is given twice", Token::Word(name)));
            }
            seen.push(field);
            match (field, &nested.value) {
                (Field::Grid(name), _) => draft.grids.push((Some(name), nested.into_grid()?)),
                (Field::Answer, Value::Scalar(Token::Word(word) | Token::Text(word)))
                    if word == "null" => {}
                (Field::Answer, _) => draft.answer = Some((nested.answer()?, nested.line)),
            }
        }
        Ok(draft)
    }

    /// An answer, a grid with `/` between its rows, or the start of rows of digits.
    fn number(&mut self, first: Token) -> Result<(), ParseError> {
        let line = self.lexer.line;
        if let Token::Number(text) = &first
            && text.contains('/')
        {
            let rows: Vec<_> =
                text.split('/').map(|row| digits(row, line)).collect::<Result<_, _>>()?;
            return self.grid(RawGrid { line, row_lines: vec![line; rows.len()], rows }, false);
        }
        let is_answer =
            match self.line.names.first().or(self.label.as_ref().map(|(field, _)| field)) {
                Some(field) => *field == Field::Answer,
                None => self.line.grids > 0 || self.after_list,
            };
        if is_answer {
            return self.answer(Answer::Integer(integer(&first, line)?));
        }
        if self.line.has_punctuation {
            return Err(self.lexer.unexpected(&first, "a grid in [ ] or { }"));
        }
        let grid = self.rows_of_digits(first)?;
        self.grid(grid, false)?;
        // The rows have taken the ends of their lines with them.
        self.line = LineSoFar::default();
        Ok(())
    }

    /// Reads up to a blank line or a word.
    fn rows_of_digits(&mut self, first: Token) -> Result<RawGrid, ParseError> {
        let mut grid = RawGrid { line: self.lexer.line, ..RawGrid::default() };
        let mut row = vec![first];
        loop {
            while matches!(self.lexer.peek()?, Token::Number(_) | Token::Comma) {
                let token = self.lexer.take()?;
                if token == Token::Comma && row.last() == Some(&token) {
                    return Err(self.lexer.unexpected(&token, "a number"));
                }
                row.push(token);
            }
            row.retain(|token| *token != Token::Comma);
            let line = self.lexer.line;
            grid.row_lines.push(line);
            grid.rows.push(match row.as_slice() {
                [Token::Number(unspaced)] => digits(unspaced, line)?,
                spaced => {
                    spaced.iter().map(|cell| integer(cell, line)).collect::<Result<_, _>>()?
                }
            });
            match self.lexer.peek()?.clone() {
                Token::Word(_) | Token::Text(_) | Token::End => return Ok(grid),
                Token::Newline => self.lexer.take()?,
                other => return Err(self.lexer.unexpected(&other, "only digits in this row")),
            };
            if !matches!(self.lexer.peek()?, Token::Number(_)) {
                return Ok(grid);
            }
            row = vec![self.lexer.take()?];
        }
    }

    /// The name that the next value takes.
    fn take_name(&mut self) -> Result<Option<Field>, ParseError> {
        match (!self.line.names.is_empty()).then(|| self.line.names.remove(0)) {
            Some(_)
                if self.label.is_some()
                    || !self.line.names.is_empty() && !self.line.is_unpacking =>
            {
                Err(self.lexer.error("a name before this one has no value"))
            }
            Some(field) => Ok(Some(field)),
            None => Ok(self.label.take().map(|(field, _)| field)),
        }
    }

    fn grid(&mut self, grid: RawGrid, is_bracketed: bool) -> Result<(), ParseError> {
        let name = match self.take_name()? {
            Some(Field::Grid(name)) => Some(name),
            Some(Field::Answer) => return fail(grid.line, "expected an answer, but found a grid"),
            None => {
                self.header.pop_front().inspect(|&it| self.header.push_back(it)).map(Field::name)
            }
        };
        self.after_list = is_bracketed;
        self.line.grids += 1;
        self.ready.push_back(Item::Grid(name, grid));
        Ok(())
    }

    fn answer(&mut self, answer: Answer) -> Result<(), ParseError> {
        if let Some(Field::Grid(name)) = self.take_name()? {
            return fail(
                self.lexer.line,
                format!("expected a grid as {name}, but found `{answer}`"),
            );
        }
        self.after_list = false;
        self.ready.push_back(Item::Answer(answer, self.lexer.line));
        Ok(())
    }

    fn end_line(&mut self) -> Result<(), ParseError> {
        let line = std::mem::take(&mut self.line);
        if line.grids > 1 {
            self.ready.push_back(Item::Boundary);
        }
        match line.names.as_slice() {
            [] => {}
            [_] if self.label.is_some() => return self.end_text(),
            &[field] => self.label = Some((field, self.lexer.line)),
            names => {
                self.header = names.iter().copied().filter(|it| *it != Field::Answer).collect()
            }
        }
        Ok(())
    }

    fn end_text(&mut self) -> Result<(), ParseError> {
        if !self.line.names.is_empty() {
            self.end_line()?;
        }
        match (self.label, self.open_array) {
            (Some((field, line)), _) => {
                Err(ParseError::new(line, format!("{} has no value", field.name())))
            }
            (_, Some(line)) => Err(ParseError::new(line, "this `[` is never closed")),
            _ => Ok(()),
        }
    }
}

fn digits(row: &str, line: usize) -> Result<Vec<i64>, ParseError> {
    let cells = Option::from_iter(row.chars().map(|digit| digit.to_digit(10).map(i64::from)));
    let found = || Token::Number(row.to_owned());
    cells.map_or_else(|| fail(line, format!("expected a row of digits, but found {}", found())), Ok)
}
