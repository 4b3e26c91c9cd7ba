//! Writes the format, and holds each of its lines to the format's own parser and to the samples. A
//! line that fails either is taken out, and its sentence is then not understood.

use super::hints::{Draft, Hint};
use super::layout::{Layout, Role, Variable};
use super::meaning::Meaning;
use super::reading::Said;
use super::spelling::{bound, quoted};
use crate::format::{Format, FormatError, number};
use crate::report::{printable, shortened};

/// A format gets no more of a sentence.
const LONGEST_QUOTED: usize = 400;
/// Each round takes out a line or adds one. No real statement needs as many.
const MOST_ROUNDS: usize = 40;

/// A sentence with its lines.
struct Entry {
    sentence: String,
    lines: Vec<Line>,
    is_unread: bool,
    /// Whether the sentence stands above its lines.
    is_shown: bool,
    hints: Vec<Hint>,
}

struct Line {
    text: String,
    /// Whether it may go without loss, since its sentence only seemed to say it.
    is_guess: bool,
}

pub(super) struct Writer<'a> {
    meaning: &'a Meaning<'a>,
    cases: &'a [String],
    entries: Vec<Entry>,
}

/// A format's text, and for each of its lines the entry and the line that it is.
struct Written {
    text: String,
    origins: Vec<Option<[usize; 2]>>,
}

impl Entry {
    fn of(said: &Said, meaning: &Meaning) -> Self {
        let mut entry = Self::new(&said.text);
        entry.is_shown = !said.is_formula;
        for fact in &said.facts {
            let is_guess = fact.called() == "maybe";
            let lines = match fact.called() {
                "hint" | "suspect" => {
                    entry.hints.push(Hint::of(fact));
                    continue;
                }
                "maybe" => {
                    Some(fact.parts.iter().filter_map(|it| meaning.lines(it)).flatten().collect())
                }
                _ => meaning.lines(fact),
            };
            entry.is_unread |= lines.is_none();
            entry.lines.extend(lines.into_iter().flatten().map(|text| Line { text, is_guess }));
        }
        entry.is_shown &= !entry.lines.is_empty()
            || said.facts.iter().all(|it| !["maybe", "hint", "suspect"].contains(&it.called()));
        entry
    }

    fn new(sentence: &str) -> Self {
        let plain = Vec::from_iter(sentence.replace('$', "").split_whitespace()).join(" ");
        Self {
            sentence: printable(&shortened(&plain, LONGEST_QUOTED)),
            lines: Vec::new(),
            is_unread: false,
            is_shown: false,
            hints: Vec::new(),
        }
    }
}

/// The line that states a sentence which is not understood.
pub(super) fn unread_line(sentence: &str) -> String {
    format!("unread {}\n", quoted(&Entry::new(sentence).sentence))
}

impl<'a> Writer<'a> {
    pub fn new(meaning: &'a Meaning<'a>, sentences: &[Said], cases: &'a [String]) -> Self {
        let implied =
            meaning.layout.implied.iter().map(|text| Line { text: text.clone(), is_guess: false });
        let mut entries = vec![Entry { lines: implied.collect(), ..Entry::new("") }];
        entries.extend(sentences.iter().map(|it| Entry::of(it, meaning)));
        Self { meaning, cases, entries }
    }

    fn layout(&self) -> &'a Layout {
        self.meaning.layout
    }

    /// `None` if the layout itself is at fault.
    pub fn finish(mut self) -> Option<String> {
        for _ in 0..MOST_ROUNDS {
            self.add_missing_letters();
            let written = self.written();
            let faulty_lines = match Format::parse(&written.text) {
                Ok(format) => Vec::from_iter(
                    self.cases
                        .iter()
                        .find_map(|it| format.check(it).err())
                        .map(|it| it.format_line),
                ),
                Err(errors) if errors.iter().all(|it| written.origins[it.line - 1].is_none()) => {
                    self.add_missing_bounds(&written.text, &errors[0])?;
                    continue;
                }
                Err(errors) => errors
                    .iter()
                    .map(|it| it.line)
                    .filter(|line| written.origins[line - 1].is_some())
                    .collect(),
            };
            if faulty_lines.is_empty() {
                self.weigh_hints(&written.text);
                return Some(self.written().text);
            }
            let mut places = faulty_lines
                .iter()
                .map(|line| *written.origins.get(line.checked_sub(1)?)?)
                .collect::<Option<Vec<_>>>()?;
            places.dedup();
            for [entry, line] in places.into_iter().rev() {
                let entry = self.entries.get_mut(entry).filter(|it| !it.sentence.is_empty())?;
                let text = entry.lines[line].text.clone();
                for entry in &mut self.entries {
                    for gone in entry.lines.iter_mut().filter(|it| it.text == text) {
                        entry.is_unread |= !gone.is_guess;
                        gone.text.clear();
                    }
                }
            }
        }
        None
    }

    fn written(&self) -> Written {
        let mut text = format!("{}\n", self.layout().text);
        let mut origins = vec![None; text.lines().count()];
        let mut seen = std::collections::HashSet::new();
        for (number, entry) in self.entries.iter().enumerate() {
            let lines = Vec::from_iter(
                entry
                    .lines
                    .iter()
                    .enumerate()
                    .filter(|it| !it.1.text.is_empty() && seen.insert(&it.1.text)),
            );
            if entry.is_unread {
                // A page may say the same in its story and in its constraints.
                if seen.insert(&entry.sentence) {
                    text += &unread_line(&entry.sentence);
                    origins.push(None);
                }
            } else if entry.is_shown
                && (!lines.is_empty() || entry.lines.iter().all(|it| !it.is_guess))
            {
                text += &format!("# {}\n", entry.sentence);
                origins.push(None);
            }
            for (place, line) in lines {
                text += &format!("{}\n", line.text);
                origins.push(Some([number, place]));
            }
        }
        Written { text, origins }
    }

    fn has_line(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.entries.iter().flat_map(|it| &it.lines).any(|it| is_wanted(&it.text))
    }

    /// Lines that only the samples vouch for.
    fn add_stopgap(&mut self, name: &str, text: String) {
        let sentence =
            tr!("Not all limits of {name} were found. This is what the samples show.", name);
        let line = Line { text, is_guess: false };
        match self.entries.iter_mut().find(|it| it.sentence == sentence) {
            Some(entry) => entry.lines.push(line),
            None => self.entries.push(Entry {
                lines: vec![line],
                is_unread: true,
                ..Entry::new(&sentence)
            }),
        }
    }

    fn add_missing_letters(&mut self) {
        for Variable { name, shown, is_text, .. } in &self.layout().variables {
            let is_declared = |start: &str| self.has_line(|line| line.starts_with(start));
            let digits = shown.iter().filter_map(|it| Some(it.split_once('.')?.1.len())).max();
            if *is_text
                && !is_declared(&format!("{name} in "))
                && Some(name) != self.layout().selector.as_ref()
            {
                self.add_stopgap(name, format!("{name} in {}", super::draft::alphabet(shown)));
            } else if let Some(digits) =
                digits.filter(|_| !is_text && !is_declared(&format!("decimals({name})")))
            {
                self.add_stopgap(name, format!("decimals({name}) <= {digits}"));
            }
        }
    }

    /// The error is at a name in the layout. It gets the one bound that it lacks, or both.
    fn add_missing_bounds(&mut self, text: &str, error: &FormatError) -> Option<()> {
        let line = text.lines().nth(error.line - 1)?.chars().skip(error.column - 1);
        let word = String::from_iter(line.take_while(|it| it.is_alphanumeric() || *it == '_'));
        let variable = self.layout().variable(&word).or(self
            .layout()
            .variables
            .iter()
            .find(|it| it.role == Role::Calls))?;
        let measure = |word: &String| {
            if variable.is_text {
                Some(word.chars().count() as i128)
            } else {
                number(word).or(word.parse::<f64>().ok().map(|it| it as i128))
            }
        };
        let values = variable.shown.iter().filter_map(measure);
        let is_rough = variable.shown.iter().any(|it| !variable.is_text && it.contains('.'));
        let [least, most] = [
            values.clone().min().unwrap_or(1) - i128::from(is_rough),
            values.max().unwrap_or(1) + i128::from(is_rough),
        ]
        .map(bound);
        let name = if variable.is_text {
            format!("len({})", variable.name)
        } else {
            variable.name.clone()
        };
        let options = [
            format!("{least} <= {name}"),
            format!("{name} <= {most}"),
            format!("{least} <= {name} <= {most}"),
        ];
        let is_enough = |line: &String| {
            Format::parse(&format!("{text}{line}\n")).err().is_none_or(|errors| {
                errors.iter().all(|it| (it.line, it.column) != (error.line, error.column))
            })
        };
        let counts = self
            .layout()
            .variables
            .iter()
            .filter(|it| variable.is_text && !it.is_text && it.spans.is_empty());
        let lengths = counts.map(|count| format!("{name} = {}", count.name));
        let lengths = lengths
            .filter(|line| Format::admits(&format!("{text}{line}\n"), self.cases) == Some(true));
        let line = lengths.chain(options).find(is_enough)?;
        self.add_stopgap(&variable.name, line);
        Some(())
    }

    /// A sentence that speaks of a property is not understood if the samples have that property and
    /// the format does not.
    fn weigh_hints(&mut self, text: &str) {
        let draft = Draft { meaning: self.meaning, text, cases: self.cases };
        for entry in &mut self.entries {
            entry.is_unread |= entry.hints.iter().any(|it| draft.lacks(it, &entry.sentence));
        }
        if self.entries.iter().all(|it| !it.is_unread) && draft.lacks_a_tree() {
            let sentence = tr!("The samples have trees, and no sentence was found that says so.");
            self.entries.push(Entry { is_unread: true, ..Entry::new(&sentence) });
        }
    }
}
