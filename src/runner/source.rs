//! A solution file, decoded from whatever encoding it was saved in.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::languages::{self, Language, LanguageRow};
use super::signature::{self, Signature};
use crate::report::printable;
use crate::text::{self, pattern};

const MOST_BYTES: u64 = 4 << 20;
/// An error names no more of a file's functions.
const MOST_NAMED: usize = 12;

#[derive(Clone)]
pub struct Source {
    /// The path as the user gave it, safe to print.
    pub name: String,
    pub absolute_path: PathBuf,
    /// With `\n` for every line break.
    pub text: String,
    /// The same, with blanks in place of comments and of what is inside strings.
    pub code: String,
    pub language: &'static Language,
    /// The name of our copy. Paths that users choose never reach a tool.
    pub(super) copy: String,
    declared: Vec<Signature>,
    /// The function that is called, once that has been chosen.
    entry: Option<String>,
}

impl Source {
    pub fn read(path: &Path, rows: &[LanguageRow]) -> Result<Self> {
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
        let code = blanked(&text, language);
        let copy = (language.copy)(&code, language.extensions[0]);
        let mut source = Self {
            name,
            absolute_path,
            text,
            code,
            language,
            copy,
            declared: Vec::new(),
            entry: None,
        };
        source.declared = signature::declared_in(&source);
        Ok(source)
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

    /// Whether a type stands before each name, as in C.
    pub(super) fn has_typed_declarations(&self) -> bool {
        ["cpp", "c", "java", "cs"].contains(&self.language.extensions[0])
    }

    /// Whether it has a function that takes arguments, and nothing reads standard input. Many
    /// programs have a function named `solution` too.
    pub fn is_only_a_function(&self) -> bool {
        let reading = pattern(
            r"\b(?:stdin|STDIN|cin|f?scanf|getchar|f?gets|[Rr]ead[Ll]ine|readln|readFileSync|Stdin|Scanf?|Console\.(?:Read|In|Open))|\binput\s*\(|=\s*input\b|System\.`?in|open\(0",
        );
        let candidates = self.candidates(self.entry.as_deref());
        let has_main = self.has_typed_declarations() && self.declares("main");
        let is_called =
            |it: &&Signature| !it.parameters.is_empty() && (it.name == "solution" || !has_main);
        !reading.is_match(&self.code) && candidates.iter().any(is_called)
    }

    /// Decides which function is called: the `wanted` one, `solution`, or the one that a judge
    /// like LeetCode would call.
    pub fn choose_entry(&mut self, wanted: Option<&str>) -> Result<()> {
        let mut names = Vec::from_iter(self.candidates(wanted).iter().map(|it| it.name.clone()));
        names.dedup();
        let (file, function) = (&self.name, wanted.unwrap_or("solution"));
        let seen = || {
            let all = self.declared.iter().map(|it| format!("`{}`", it.name));
            Vec::from_iter(all.take(MOST_NAMED)).join(", ")
        };
        self.entry = Some(match &names[..] {
            [only] if wanted.is_none_or(|wanted| wanted == only) => only.clone(),
            // It may be made in a way that the text does not show, which its driver will find out.
            _ if (names.is_empty() || wanted.is_some()) && self.mentions(function) => {
                function.to_owned()
            }
            [_, _, ..] if wanted.is_none() => bail!(tr!(
                "{file} has several functions that the judge could call: {}. Choose one with --function NAME",
                names.join(", "),
                file
            )),
            _ if self.declared.is_empty() => {
                bail!(tr!("{file} has no function named `{function}`", file, function))
            }
            _ => bail!(tr!(
                "{file} has no function named `{function}`. It has {}: --function NAME chooses one",
                seen(),
                file,
                function
            )),
        });
        Ok(())
    }

    /// The name of the function that is called.
    pub fn entry(&self) -> &str {
        self.entry.as_deref().unwrap_or("solution")
    }

    pub fn declares(&self, name: &str) -> bool {
        self.declared.iter().any(|function| function.name == name)
    }

    fn candidates(&self, wanted: Option<&str>) -> Vec<&Signature> {
        let named = |name: &str| Vec::from_iter(self.declared.iter().filter(|it| it.name == name));
        let by_name = wanted.into_iter().chain(["solution"]).map(named).find(|it| !it.is_empty());
        by_name.unwrap_or_else(|| signature::entries(self, &self.declared))
    }

    /// Counted from 1.
    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?)
    }

    fn mentions(&self, word: &str) -> bool {
        self.code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|other| other == word)
    }

    /// The declaration of the function that is called, among overloads the first that can take
    /// this many arguments with the fewest left over.
    pub fn signature(&self, arguments: usize) -> Option<&Signature> {
        let overloads = self.declared.iter().filter(|it| it.name == self.entry());
        overloads.filter(|it| it.parameters.len() >= arguments).min_by_key(|it| it.parameters.len())
    }

    /// The names under which it takes this many arguments.
    pub fn parameters(&self, count: usize) -> Option<Vec<String>> {
        self.signature(count).map(|signature| signature.names()[..count].to_vec())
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

/// Every byte keeps its place, and every line its number.
fn blanked(text: &str, language: &Language) -> String {
    let quoted = r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"#;
    let others = match language.extensions[0] {
        "py" | "rb" => r#"#.*|"{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}"#,
        _ => r"//.*|/\*[\s\S]*?\*/|`[^`]*`",
    };
    let blank = |found: &regex_lite::Captures| {
        let mut blanks =
            Vec::from_iter(found[0].bytes().map(|it| if it == b'\n' { '\n' } else { ' ' }));
        // A string is still a value, as after a `return`.
        if found[0].starts_with(['"', '\'', '`']) {
            blanks[0] = '"';
        }
        String::from_iter(blanks)
    };
    pattern(&format!("{others}|{quoted}")).replace_all(text, blank).into_owned()
}
