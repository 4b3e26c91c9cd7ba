//! The characters of a text, with each row under a CSV header turned into `name=cell` pairs.

use std::io::BufRead;

use super::MOST_BYTES;
use super::identify::{Field, Vocabulary};
use crate::pasted::Characters;

pub(super) struct Lines<R> {
    bytes: std::io::Bytes<R>,
    vocabulary: Vocabulary,
    delimiter: Option<u8>,
    columns: Vec<Option<Field>>,
    after_return: bool,
    rest: std::vec::IntoIter<char>,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R, vocabulary: Vocabulary) -> Self {
        Self {
            bytes: input.bytes(),
            vocabulary,
            delimiter: None,
            columns: Vec::new(),
            after_return: false,
            rest: Vec::new().into_iter(),
        }
    }
}

impl<R: BufRead> Characters for Lines<R> {
    const MOST_MEBIBYTES: usize = MOST_BYTES >> 20;

    fn next_char(&mut self) -> Result<Option<char>, String> {
        if self.rest.len() == 0 {
            let line = self.read_line()?;
            self.rest = Vec::from_iter(self.labelled(&line).unwrap_or(line).chars()).into_iter();
        }
        Ok(self.rest.next())
    }
}

impl<R: BufRead> Lines<R> {
    /// A quoted cell may hold line breaks. A very long line comes in pieces.
    fn read_line(&mut self) -> Result<String, String> {
        let (mut line, mut is_quoted) = (Vec::new(), false);
        for byte in self.bytes.by_ref().take(2 * MOST_BYTES) {
            let byte = byte.map_err(|error| format!("cannot read: {error}"))?;
            if std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n' {
                continue;
            }
            line.push(if byte == b'\r' { b'\n' } else { byte });
            is_quoted ^= byte == b'"' && !self.columns.is_empty();
            if line.ends_with(b"\n") && !is_quoted || line.len() > MOST_BYTES && byte.is_ascii() {
                break;
            }
        }
        String::from_utf8(line).map_err(|_| "this is not UTF-8 text".to_owned())
    }

    fn labelled(&mut self, line: &str) -> Option<String> {
        let may_be_header = !line.contains(['[', '{', '(', '=', '#', '/']);
        let first = line.bytes().find(|byte| b",;\t".contains(byte));
        let delimiter = self.delimiter.or(first.filter(|_| may_be_header))?;
        let mut csv = csv::ReaderBuilder::new();
        csv.delimiter(delimiter).trim(csv::Trim::All);
        let cells = csv.from_reader(line.as_bytes()).headers().ok()?.clone();
        let fields = Vec::from_iter(cells.iter().map(|cell| self.vocabulary.field(cell)));
        let is_header = may_be_header && fields.iter().flatten().any(|it| *it != Field::Answer);
        if is_header && fields.len() > 1 {
            (self.delimiter, self.columns) = (Some(delimiter), fields);
        }
        let known = self.columns.iter().zip(&cells).filter_map(|(field, it)| Some(((*field)?, it)));
        let mut known = Vec::from_iter(known.filter(|(_, cell)| !cell.is_empty()));
        known.sort_by_key(|(field, _)| *field == Field::Answer);
        let pair = |(field, cell): (Field, &str)| match is_header {
            true => format!("{} ", field.name()),
            false => format!("{}={cell} ", field.name()),
        };
        let pairs = String::from_iter(known.into_iter().map(pair));
        let breaks = "\n".repeat(line.matches('\n').count() - pairs.matches('\n').count());
        (cells.len() == self.columns.len()).then(|| pairs + &breaks)
    }
}
