//! A solution file, decoded from whatever encoding it was saved in.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::languages::{self, Language, MAIN};
use crate::report::printable;
use crate::text::{self, pattern};

const MOST_BYTES: u64 = 4 << 20;

#[derive(Clone)]
pub struct Source {
    /// The path as the user gave it, safe to print.
    pub name: String,
    pub absolute_path: PathBuf,
    /// With `\n` for every line break.
    pub text: String,
    /// The same, with blanks in place of comments and of what is inside strings.
    pub code: String,
    pub language: Language,
    /// The name of our copy. Paths that users choose never reach a tool.
    pub(super) copy: String,
}

impl Source {
    pub fn read(path: &Path, rows: &[Language]) -> Result<Self> {
        let name = printable(&path.to_string_lossy());
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        read.with_context(|| tr!("cannot read {name}", name))?;
        let language = languages::for_path(path, rows)
            .with_context(|| tr!("cannot tell the language of {name}", name))?;
        ensure!(
            bytes.len() as u64 <= MOST_BYTES,
            tr!("{name} is larger than the limit of 4 MiB", name)
        );
        let text = text::with_plain_line_ends(&text::decode_all(&bytes)?);
        ensure!(!text.contains('\0'), tr!("{name} is not a text file", name));
        let text = if text.ends_with('\n') { text } else { text + "\n" };
        let absolute_path = std::path::absolute(path)?;
        let code = blanked(&text, &language);
        let copy = (language.copy)(&code, language.extensions[0]);
        Ok(Self { name, absolute_path, text, code, language, copy })
    }

    /// Whether a file of this name is in a language that needs no row from the user.
    pub fn knows(path: &Path) -> bool {
        languages::for_path(path, &[]).is_ok()
    }

    pub fn is_python(&self) -> bool {
        self.language.extensions == ["py"] && self.language.has_functions
    }

    pub fn is_javascript(&self) -> bool {
        self.language.extensions.contains(&"mjs")
    }

    /// Whether its text has one of the usual ways to read standard input. That only decides how a
    /// file is tried when nothing else does: it must still load and run in that way.
    pub fn seems_to_read_input(&self) -> bool {
        let is_there = |sign: &&str| pattern(sign).is_match(&self.code);
        self.language.signs_of_reading.iter().all(is_there)
    }

    pub fn has_main(&self) -> bool {
        self.language.signs_of_reading.contains(&MAIN) && pattern(MAIN).is_match(&self.code)
    }

    /// Counted from 1.
    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?)
    }

    pub(super) fn mentions(&self, word: &str) -> bool {
        has_word(&self.code, word)
    }

    /// Puts the user's name for their file where a tool has printed the name of our copy.
    pub(super) fn renamed(&self, text: &str) -> String {
        let mut pieces = Vec::from_iter(text.split(&self.copy));
        let last = pieces.pop().unwrap_or_default();
        let without_folder = |piece: &str| match piece.ends_with('/') {
            true => piece
                .trim_end_matches(|c: char| !c.is_whitespace() && !"(\"'".contains(c))
                .to_owned(),
            false => piece.to_owned(),
        };
        pieces.into_iter().map(|piece| without_folder(piece) + &self.name).collect::<String>()
            + last
    }

    /// Where the solution's own helper files would be.
    pub(super) fn folder(&self) -> &Path {
        self.absolute_path.parent().unwrap_or(Path::new("/"))
    }

    /// A hint, to follow a load error, about invisible characters that a web page put in.
    pub(super) fn paste_damage(&self) -> Option<String> {
        let is_odd = |c: &char| (c.is_whitespace() && !c.is_ascii()) || *c == '\u{200b}';
        let (line, odd) = (1..)
            .zip(self.text.lines())
            .find_map(|(line, text): (usize, _)| Some((line, text.chars().find(is_odd)?)))?;
        Some(tr!(
            "\n{}:{line} has a no-break or other invisible space (U+{}), as code copied from a web page often does. \
             Replace each with a plain space.",
            self.name,
            format!("{:04X}", odd as u32),
            line
        ))
    }
}

pub(super) fn has_word(text: &str, word: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    !word.is_empty() && words.any(|other| other == word)
}

/// Every byte keeps its place, and every line its number.
fn blanked(text: &str, language: &Language) -> String {
    let quoted = r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"#;
    let blank = |found: &regex_lite::Captures| {
        let mut blanks =
            Vec::from_iter(found[0].bytes().map(|it| if it == b'\n' { '\n' } else { ' ' }));
        // A string is still a value, as after a `return`.
        if found[0].starts_with(['"', '\'', '`']) {
            blanks[0] = '"';
        }
        String::from_iter(blanks)
    };
    pattern(&format!("{}|{quoted}", language.comments)).replace_all(text, blank).into_owned()
}
