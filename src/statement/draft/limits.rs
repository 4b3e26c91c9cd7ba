//! The constraints that hold in every sample. Each is written down, and then put to the evaluator.

use std::collections::BTreeSet;

use super::{Id, Tightness};
use crate::format::{Format, Observed, number};
use crate::statement::spelling::{bound, quoted};

/// A string with more letters of a class than this is taken to have them all.
const FEW_LETTERS: usize = 4;
const CLASSES: [[char; 2]; 3] = [['a', 'z'], ['A', 'Z'], ['0', '9']];
/// Words that come from no more than this many, and come again, are a choice.
const FEW_WORDS: usize = 6;
/// Digits are a string if there are this many or more, and an earlier value says how many.
const LEAST_DIGITS: usize = 3;

pub(super) struct Study<'a> {
    pub layout: &'a str,
    pub samples: &'a [String],
    pub values: &'a [Observed],
    pub names: &'a [String],
    pub limits: Tightness,
    /// The bounds and alphabets, without which there is no format.
    pub needed: Vec<String>,
    pub relations: Vec<String>,
}

impl Study<'_> {
    /// `None` if a value is a real number whose digits the samples do not fix.
    pub fn run(&mut self) -> Option<()> {
        let ids = Vec::from_iter(0..self.values.len());
        for row in ids.chunk_by(|&a, &b| self.values[a].line == self.values[b].line) {
            let ends = self.graph(row);
            row.iter().filter(|id| !ends.contains(id)).try_for_each(|&id| self.value(id))?;
            if ends.is_empty() && self.limits == Tightness::Shown {
                self.pairs(row);
            }
        }
        Some(())
    }

    /// Whether every sample meets these lines.
    fn holds(&self, lines: &str) -> bool {
        // All that is no number must be declared, or no sample could be read.
        let words = (0..self.values.len()).filter(|&id| self.values[id].numbers().is_none());
        let declared =
            String::from_iter(words.map(|id| format!("{} matches \".*\"\n", self.names[id])));
        Format::admits(&format!("{}\n{lines}\n{declared}", self.layout), self.samples) == Some(true)
    }

    fn first_that_holds(&self, options: impl IntoIterator<Item = String>) -> Option<String> {
        options.into_iter().find(|line| self.holds(line))
    }

    fn value(&mut self, id: Id) -> Option<()> {
        let (value, name) = (&self.values[id], &self.names[id]);
        let numbers = value.numbers();
        let has_digits = value.words.iter().any(|it| it.len() >= LEAST_DIGITS)
            && value.words.iter().all(|it| !it.starts_with('-'));
        let lengths = value
            .earlier
            .iter()
            .rev()
            .filter(|_| numbers.is_none() || has_digits && !value.is_count);
        let mut lengths = lengths.map(|&it| format!("len({name}) = {}", self.names[it]));
        let length = lengths.find(|line| self.holds(&format!("{line}\n{name} matches \".*\"")));
        let is_real =
            |word: &String| word.contains('.') && word.parse::<f64>().is_ok_and(f64::is_finite);
        match numbers.filter(|_| length.is_none()) {
            Some(numbers) => {
                self.bounds(id, &numbers);
                if value.has_neighbours && !value.is_in_option && !value.is_count {
                    self.order(name);
                }
            }
            None if value.words.iter().any(is_real) => self.decimals(id)?,
            None => self.text(id, length),
        }
        Some(())
    }

    /// A number that never passes an earlier count is taken for an index, and bounded by that.
    fn bounds(&mut self, id: Id, numbers: &[i128]) {
        let (value, name) = (&self.values[id], &self.names[id]);
        let least = numbers.iter().copied().min().unwrap_or(1);
        let most = numbers.iter().copied().max().unwrap_or(1);
        let counts = value
            .earlier
            .iter()
            .filter(|&&it| self.values[it].is_count && least >= 0 && !value.is_count);
        let index =
            self.first_that_holds(counts.map(|&count| format!("{name} <= {}", self.names[count])));
        let least = match self.limits {
            Tightness::Shown => least,
            Tightness::Loose => least.min(i128::from(value.is_count || index.is_some())),
        };
        match index {
            Some(index) if self.limits == Tightness::Shown => {
                self.needed.push(format!("{} <= {index}", bound(least)))
            }
            _ => {
                self.needed.push(format!("{} <= {name} <= {}", bound(least), bound(most)));
                self.relations.extend(index);
            }
        }
    }

    fn decimals(&mut self, id: Id) -> Option<()> {
        let (words, name) = (&self.values[id].words, &self.names[id]);
        let digits = BTreeSet::from_iter(
            words.iter().map(|it| it.split_once('.').map_or(0, |it| it.1.len())),
        );
        let mut sorted = words
            .iter()
            .map(|it| Some((it.parse::<f64>().ok()?, it)))
            .collect::<Option<Vec<_>>>()?;
        sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
        let [least, most] =
            [sorted.first()?.1, sorted.last()?.1].map(|it| number(it).map_or(it.clone(), bound));
        self.needed.push(format!("{least} <= {name} <= {most}"));
        self.needed.push(format!(
            "decimals({name}) {} {}",
            if digits.len() == 1 { "=" } else { "<=" },
            digits.last()?
        ));
        Some(())
    }

    fn text(&mut self, id: Id, length: Option<String>) {
        let (words, name) = (&self.values[id].words, &self.names[id]);
        let different = BTreeSet::from_iter(words);
        let is_choice = (2..=FEW_WORDS).contains(&different.len())
            && words.len() >= 2 * different.len()
            && words.iter().any(|it| it.len() > 1)
            && words.iter().all(|it| it.chars().all(char::is_alphabetic));
        if is_choice && length.is_none() {
            let words = Vec::from_iter(different.into_iter().map(|word| quoted(word)));
            return self.needed.push(format!("{name} in {{{}}}", words.join(", ")));
        }
        self.needed.push(format!("{name} in {}", alphabet(words)));
        let lengths = || words.iter().map(|word| word.chars().count() as i128);
        let least = lengths().min().filter(|_| self.limits == Tightness::Shown).unwrap_or(1);
        let most = lengths().max().unwrap_or(1);
        self.needed.push(
            length.unwrap_or_else(|| format!("{} <= len({name}) <= {}", bound(least), bound(most))),
        );
    }

    fn order(&mut self, name: &str) {
        let line = |word: &str| format!("{word}({name})");
        let variety = self.first_that_holds(["permutation", "distinct"].map(line));
        // Removing elements keeps the others anyway, and the validator knows whether they matter.
        if self.limits == Tightness::Shown || variety == Some(line("permutation")) {
            self.relations
                .extend(variety.into_iter().chain(self.first_that_holds([line("sorted")])));
        }
    }

    /// Relations between neighbours in a row, such as `l < r`.
    fn pairs(&mut self, row: &[Id]) {
        let is_single_number =
            |&id: &Id| !self.values[id].is_array && self.values[id].numbers().is_some();
        for pair in row.windows(2).filter(|pair| pair.iter().all(is_single_number)) {
            let (value, [first, second]) =
                (&self.values[pair[0]], [0, 1].map(|it| &self.names[pair[it]]));
            let signs = ["<", "<=", "!="].into_iter().take(if value.is_in_repeat { 3 } else { 2 });
            let relation =
                self.first_that_holds(signs.map(|sign| format!("{first} {sign} {second}")));
            let is_said = |name: &String| self.relations.contains(&format!("distinct({name})"));
            let is_open = row.len() == 2
                && value.has_neighbours
                && !value.is_in_option
                && !is_said(first)
                && !is_said(second);
            let rows =
                self.first_that_holds(is_open.then(|| format!("distinct({first}, {second})")));
            self.relations.extend(relation.into_iter().chain(rows));
        }
    }

    /// Returns the two values of the row that are the ends of edges, if its first two are.
    fn graph(&mut self, row: &[Id]) -> Vec<Id> {
        let &[from, to, ..] = row else { return Vec::new() };
        let is_end = |it: &Observed| {
            it.is_in_repeat && !it.is_array && !it.is_in_option && !it.words.is_empty()
        };
        let ends = format!("{}, {}", self.names[from], self.names[to]);
        let counts_edges = |name: &String| {
            self.layout
                .lines()
                .nth(self.values[from].line - 2)
                .is_some_and(|it| it.trim() == format!("repeat {name}:"))
        };
        let earlier = self.values[from]
            .earlier
            .iter()
            .filter(|_| [from, to].iter().all(|&it| is_end(&self.values[it])));
        let mut graphs = earlier
            .map(|&it| &self.names[it])
            .filter(|it| !counts_edges(it))
            .map(|it| format!("({it}, {ends})"));
        let Some(graph) = graphs.find(|it| self.holds(&format!("graph{it}"))) else {
            return Vec::new();
        };
        let order = (self.limits == Tightness::Shown)
            .then(|| format!("{} < {}", self.names[from], self.names[to]));
        let order = self.first_that_holds(order);
        let kinds = ["simple", "connected", "acyclic"]
            .into_iter()
            .take(if order.is_none() && self.limits == Tightness::Shown { 3 } else { 2 });
        let kinds =
            Vec::from_iter(kinds.filter(|kind| self.holds(&format!("graph{graph}: {kind}"))));
        let has_own_count = !self
            .layout
            .lines()
            .nth(self.values[from].line - 2)
            .is_some_and(|it| it.ends_with(" - 1:"));
        let tree = self.first_that_holds((!has_own_count).then(|| format!("tree{graph}")));
        let Some(line) =
            tree.or((!kinds.is_empty()).then(|| format!("graph{graph}: {}", kinds.join(", "))))
        else {
            return Vec::new();
        };
        self.needed.push(line);
        self.relations.extend(order);
        vec![from, to]
    }
}

/// The letters of these words, in quotation marks.
pub(crate) fn alphabet(words: &[String]) -> String {
    let mut letters = BTreeSet::from_iter(words.iter().flat_map(|it| it.chars()));
    let mut classes = String::new();
    for [first, last] in CLASSES {
        if letters.range(first..=last).count() > FEW_LETTERS || words.is_empty() && first == 'a' {
            letters.retain(|it| !(first..=last).contains(it));
            classes.extend([first, '-', last]);
        }
    }
    // A dash in front stands for itself.
    let dash = if letters.remove(&'-') { "-" } else { "" };
    quoted(&format!("{dash}{classes}{}", String::from_iter(letters)))
}
