//! What a driver or a build says, a line each: a key, a space and a text.

use super::{Frame, Function};

/// The records of one loading or one case. `docs/architecture.md` lists them.
#[derive(Clone, Debug, Default)]
pub(super) struct Records {
    pub version: Option<String>,
    pub functions: Vec<Function>,
    pub types: Vec<String>,
    pub main_class: Option<String>,
    pub is_unfit: bool,
    pub can_trace: bool,
    pub unfinished: Option<String>,
    pub warnings: Vec<String>,
    pub second_choice: Option<SecondChoice>,
    pub answer: Option<String>,
    pub crash: Option<String>,
    pub error: Option<String>,
    pub lacks_memory: bool,
    pub frames: Vec<Frame>,
    pub addresses: Vec<u64>,
    pub undefined: Vec<Undefined>,
    pub is_spent: bool,
}

/// Undefined behaviour that a sanitizer saw.
#[derive(Clone, Debug)]
pub struct Undefined {
    /// `None` inside a library.
    pub line: Option<usize>,
    pub text: String,
}

/// The compiler that refused a file, and the one that then took it.
#[derive(Clone, Debug)]
pub struct SecondChoice {
    pub first: String,
    pub used: String,
}

/// What building and loading a file have shown of it.
#[derive(Default)]
pub struct Remarks {
    /// The compiler or runtime, with its version.
    pub toolchain: Option<String>,
    pub second_choice: Option<SecondChoice>,
    /// Sentences for every report.
    pub notes: Vec<String>,
    /// The sentence for a program that turns out to write its answer to a file.
    pub file_output: Option<String>,
    /// Sentences that may explain a failure.
    pub warnings: Vec<String>,
    /// The top-level lines that were cut short as test calls.
    pub unfinished: Option<String>,
    pub(super) can_trace: bool,
}

impl Records {
    pub fn parse(text: &str) -> Self {
        let mut records = Self::default();
        for line in text.split_terminator('\n') {
            let (key, text) = line.split_once(' ').unwrap_or((line, ""));
            records.add(key, text);
        }
        records
    }

    fn add(&mut self, key: &str, text: &str) {
        let first = |slot: &mut Option<String>| _ = slot.get_or_insert_with(|| text.to_owned());
        let numbered = || {
            let (line, rest) = text.split_once(' ').unwrap_or((text, ""));
            line.parse::<usize>().ok().map(|line| (line, rest))
        };
        match key {
            "version" => first(&mut self.version),
            "function" => self.functions.extend(Function::parse(text)),
            "types" => self.types.push(text.to_owned()),
            "main" => first(&mut self.main_class),
            "unfit" => self.is_unfit = true,
            "traces" => self.can_trace = true,
            "unfinished" => first(&mut self.unfinished),
            "warning" => self.warnings.push(text.to_owned()),
            "second-choice" => {
                let names = text.split_once('/');
                self.second_choice = names
                    .map(|(first, used)| SecondChoice { first: first.into(), used: used.into() });
            }
            "answer" => first(&mut self.answer),
            "crash" => first(&mut self.crash),
            "error" => first(&mut self.error),
            "memory" => self.lacks_memory = true,
            "frame" => self.frames.extend(numbered().map(|(line, name)| Frame::new(line, name))),
            "address" => self.addresses.extend(text.parse::<u64>()),
            "undefined" => self.undefined.extend(numbered().map(|(line, text)| Undefined {
                line: (line > 0).then_some(line),
                text: in_lower_case_at_first(text),
            })),
            "spent" => self.is_spent = true,
            _ => {}
        }
    }
}

impl Undefined {
    /// `FILE:LINE: TEXT`, as far as the line is known.
    pub fn located(&self, file: &str) -> String {
        match self.line {
            Some(line) => format!("{file}:{line}: {}", self.text),
            None => tr!("{file}, inside a library: {}", self.text, file),
        }
    }
}

impl Remarks {
    pub(super) fn absorb(&mut self, records: &Records) {
        self.toolchain = self.toolchain.take().or(records.version.clone());
        self.second_choice = self.second_choice.take().or(records.second_choice.clone());
        self.unfinished.clone_from(&records.unfinished);
        self.warnings.extend_from_slice(&records.warnings);
        self.can_trace = records.can_trace;
    }
}

fn in_lower_case_at_first(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
