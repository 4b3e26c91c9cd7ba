//! A solution file, decoded from whatever encoding it was saved in.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::languages::{self, Language};
use crate::report::printable;

const MOST_BYTES: u64 = 4 << 20;

pub struct Source {
    /// The path as the user gave it, safe to print.
    pub(super) name: String,
    pub(super) absolute_path: PathBuf,
    /// With `\n` for every line break.
    pub(super) text: String,
    pub(super) language: &'static Language,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        let name = printable(&path.to_string_lossy());
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        read.with_context(|| format!("cannot read {name}"))?;
        let language = languages::for_path(path)
            .with_context(|| format!("cannot tell the language of {name}"))?;
        ensure!(bytes.len() as u64 <= MOST_BYTES, "{name} is larger than the limit of 4 MiB");
        let text = std::io::read_to_string(crate::text::decode(bytes.as_slice())?)?
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        ensure!(!text.contains('\0'), "{name} is not a text file");
        Ok(Self { name, absolute_path: std::path::absolute(path)?, text, language })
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
        Some(format!(
            "\n{}:{line} has a no-break or other invisible space (U+{:04X}), as code copied from a web page often does. \
             Replace each with a plain space.",
            self.name, odd as u32
        ))
    }
}

/// Puts the user's name for their file where a tool has printed the name of our copy.
pub(super) fn renamed(text: &str, copy: &str, name: &str) -> String {
    text.replace(&format!("./{copy}"), copy).replace(copy, name)
}
