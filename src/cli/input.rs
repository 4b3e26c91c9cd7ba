//! Where cases come from: a file, standard input, or the argument itself.

use std::fs::File;
use std::io::{self, BufReader, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::terminal::tell;
use crate::puzzles::PUZZLES;
use crate::puzzles::kit::notation::{Reader, Record};
use crate::puzzles::kit::{Puzzle, Spec};
use crate::report::save::files_in;

/// An open source of bytes, and what to call it in messages.
pub struct CaseFile {
    pub name: String,
    pub bytes: Box<dyn Read>,
}

impl CaseFile {
    /// `-` is standard input. An argument that is no file but looks like a case is that case.
    pub fn open(argument: &Path) -> Result<Self> {
        let text = argument.to_string_lossy().into_owned();
        if text == "-" {
            if io::stdin().is_terminal() {
                tell(&tr!("Paste a case, then press Enter and Ctrl-D."));
            }
            return Ok(Self { name: tr!("standard input"), bytes: Box::new(io::stdin()) });
        }
        let is_digits = text.chars().all(|c| c.is_ascii_digit() || c == '/' || c.is_whitespace());
        let has_extension = argument.extension().is_some_and(|extension| {
            extension.to_string_lossy().chars().all(char::is_alphanumeric)
        });
        match File::open(argument) {
            Ok(file) if !argument.is_dir() => Ok(Self { name: text, bytes: Box::new(file) }),
            Ok(_) => Err(anyhow!(tr!("cannot read {text}: it is a folder", text))),
            Err(_) if (is_digits || text.contains(['[', '{', '='])) && !has_extension => Ok(Self {
                name: tr!("the case on the command line"),
                bytes: Box::new(Cursor::new(text)),
            }),
            Err(error) => Err(error).with_context(|| tr!("cannot read {text}", text)),
        }
    }

    /// The cases, one at a time. A text without any is an error.
    pub fn records(
        self,
        puzzle: Option<&'static Spec>,
    ) -> Result<impl Iterator<Item = Result<Record>>> {
        let Self { name, bytes } = self;
        let text = crate::text::decode(BufReader::new(bytes))
            .with_context(|| tr!("cannot read {name}", name))?;
        let mut records = Reader::new(BufReader::new(text), PUZZLES, puzzle).peekable();
        records.peek().with_context(|| tr!("{name} holds no case", name))?;
        Ok(records.map(move |record| record.map_err(|error| anyhow!("{name}, {error}"))))
    }
}

/// The files of a folder, or else the argument itself.
pub fn each_in(argument: &Path) -> Result<Vec<PathBuf>> {
    let files = if argument.is_dir() { files_in(argument)? } else { vec![argument.to_owned()] };
    ensure!(!files.is_empty(), tr!("{} holds no file", argument.display()));
    Ok(files)
}

pub fn case_of<P: Puzzle>(record: Result<Record>) -> Result<P> {
    let record = record?;
    let is_foreign = record.spec.name != P::SPEC.name;
    ensure!(!is_foreign, tr!("line {}: the cases must all be of one puzzle", record.line));
    Ok(record.into_case())
}
