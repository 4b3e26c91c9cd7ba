//! A solution file, decoded from whatever encoding it was saved in.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;

use super::languages::{self, Language, Row};
use crate::report::printable;

const MOST_BYTES: u64 = 4 << 20;

#[derive(Clone)]
pub struct Source {
    /// The path as the user gave it, safe to print.
    pub name: String,
    pub absolute_path: PathBuf,
    /// With `\n` for every line break.
    pub text: String,
    pub language: &'static Language,
}

impl Source {
    pub fn read(path: &Path, rows: &[Row]) -> Result<Self> {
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
        let text = std::io::read_to_string(crate::text::decode(bytes.as_slice())?)?;
        let text = crate::text::with_plain_line_ends(&text);
        ensure!(!text.contains('\0'), tr!("{name} is not a text file", name));
        let text = if text.ends_with('\n') { text } else { text + "\n" };
        Ok(Self { name, absolute_path: std::path::absolute(path)?, text, language })
    }

    /// Whether a file of this name is in a language that needs no row from the user.
    pub fn knows(path: &Path) -> bool {
        languages::for_path(path, &[]).is_ok()
    }

    pub fn is_python(&self) -> bool {
        self.language.extensions == ["py"] && self.language.has_functions
    }

    /// Whether `solution` takes arguments and nothing reads standard input. Many programs have a
    /// function of that name too.
    pub fn is_only_a_function(&self) -> bool {
        let reading = r"\b(?:stdin|STDIN|input|cin|f?scanf|getchar|f?gets|[Rr]ead[Ll]ine|readln|readFileSync|Stdin|Scanf?|Console)\b|System\.`?in|open\(0";
        let reads = Regex::new(reading).is_ok_and(|reading| reading.is_match(&self.text));
        !reads && self.declarations().iter().any(|names| !names.is_empty())
    }

    /// Counted from 1.
    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?)
    }

    pub fn mentions(&self, word: &str) -> bool {
        identifiers(&self.text).any(|identifier| identifier == word)
    }

    /// The parameters' names in each declaration of `solution`, as far as the text tells.
    pub fn declarations(&self) -> Vec<Vec<String>> {
        let declaration = r"(?:\b(\w+)|[\]>&*])\s+solution\s*\(([^)]*)\)|\bsolution\s*=\s*(?:function\s*\w*|lambda)?\s*\(?([\w\s,]*)(?:\)|:|=>)";
        let (declaration, nested) = (Regex::new(declaration), Regex::new(r"<[^<>]*>|\[[^\[\]]*\]"));
        let (Ok(declaration), Ok(nested)) = (declaration, nested) else {
            unreachable!("the patterns are valid")
        };
        let name = |parameter: &str| {
            let mut words = identifiers(parameter.split(['=', ':']).next()?);
            if self.language.extensions == ["go"] { words.next() } else { words.last() }
                .map(str::to_owned)
        };
        let found = declaration.captures_iter(&self.text);
        let declared = found.filter(|found| {
            found.get(1).is_none_or(|word| !["return", "assert", "in"].contains(&word.as_str()))
        });
        let lists = declared.filter_map(|found| found.get(2).or(found.get(3)));
        let flat = |list: &str| {
            (0..4).fold(list.to_owned(), |list, _| nested.replace_all(&list, " ").into_owned())
        };
        lists.map(|list| flat(list.as_str()).split(',').filter_map(name).collect()).collect()
    }

    /// The names under which `solution` takes this many arguments.
    pub fn parameters(&self, count: usize) -> Option<Vec<String>> {
        let fitting = self.declarations().into_iter().filter(|names| names.len() >= count);
        fitting.min_by_key(Vec::len).map(|names| names[..count].to_vec())
    }

    /// Puts the user's name for their file where a tool has printed the name of our copy.
    pub(super) fn renamed(&self, text: &str) -> String {
        let copy = self.language.copy;
        let mut pieces = Vec::from_iter(text.split(copy));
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

fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
