//! A word such as "sorted" may or may not be about the input. It leaves its sentence unread if the
//! format has no such line and the samples allow one.

use super::formula::Formula;
use super::layout::{Role, Variable};
use super::meaning::Meaning;
use crate::format::Format;

/// What a sentence may be saying.
pub(super) enum Hint {
    Sorted,
    Distinct,
    SearchTree,
    Tree,
    Simple,
    Connected,
    Acyclic,
    /// Any one of these.
    Facts(Vec<Formula>),
}

/// A format that reads its samples.
pub(super) struct Draft<'a> {
    pub meaning: &'a Meaning<'a>,
    pub text: &'a str,
    pub cases: &'a [String],
}

impl Hint {
    /// Of `hint(kind)` or `suspect(facts…)`.
    pub fn of(fact: &Formula) -> Self {
        match fact.parts.first().and_then(Formula::spelling) {
            Some("sorted") => Self::Sorted,
            Some("distinct") => Self::Distinct,
            Some("search tree") => Self::SearchTree,
            Some("tree") => Self::Tree,
            Some("simple") => Self::Simple,
            Some("connected") => Self::Connected,
            Some("acyclic") => Self::Acyclic,
            _ => Self::Facts(fact.parts.clone()),
        }
    }

    /// A line of the format with one of these is taken to be what the word meant.
    fn marks(&self) -> &'static [&'static str] {
        match self {
            Self::Sorted => &["sorted(", "+1", "+ 1]"],
            Self::Distinct => {
                &["distinct(", "permutation(", "!=", "+1}", "+ 1]", "tree(", "simple"]
            }
            Self::SearchTree => &["sorted("],
            Self::Tree => &["tree("],
            Self::Simple => &["tree(", "simple", "distinct(", "!= ("],
            Self::Connected => &["tree(", "connected"],
            Self::Acyclic => &["tree(", "acyclic"],
            Self::Facts(_) => &[],
        }
    }
}

impl Draft<'_> {
    pub fn lacks(&self, hint: &Hint, sentence: &str) -> bool {
        if self.constraints().any(|line| hint.marks().iter().any(|mark| line.contains(mark))) {
            return false;
        }
        let arrays = self.arrays_for(sentence);
        let names = arrays.iter().map(|it| Formula::name(&it.name));
        match hint {
            Hint::Sorted => {
                let either_way = |name: Formula| {
                    ["<=", ">="]
                        .map(|sign| Formula::call("ordered", [name.clone(), Formula::text(sign)]))
                };
                arrays.iter().any(|it| matches!(it.role, Role::Table(_)) || it.spans.len() > 1)
                    || names.flat_map(either_way).any(|it| self.could_add(&it))
            }
            Hint::Distinct => {
                let rows = arrays.chunk_by(|first, second| first.row == second.row).map(|row| {
                    Formula::call("distinct_rows", row.iter().map(|it| Formula::name(&it.name)))
                });
                names
                    .map(|it| Formula::call("distinct", [it]))
                    .chain(rows)
                    .any(|it| self.could_add(&it))
            }
            Hint::SearchTree => {
                self.meaning.layout.variables.iter().any(|it| it.role == Role::TreeNodes)
            }
            // A tree that needs no line is one by its layout.
            Hint::Tree => {
                !arrays.is_empty() && self.meaning.lines(&tree()).is_none_or(|it| !it.is_empty())
            }
            Hint::Simple | Hint::Connected | Hint::Acyclic => !self.meaning.edges().is_empty(),
            Hint::Facts(facts) => facts.iter().any(|it| self.could_add(it)),
        }
    }

    /// Whether the samples have n − 1 edges that make a tree, and the format does not ask for one.
    pub fn lacks_a_tree(&self) -> bool {
        self.meaning.edges().iter().any(|it| it.could_be_a_tree()) && self.could_add(&tree())
    }

    fn constraints(&self) -> impl Iterator<Item = &str> {
        let lines = self.text.lines().skip(self.meaning.layout.text.lines().count());
        lines.filter(|it| !it.starts_with('#') && !it.starts_with("unread "))
    }

    /// Whether the samples have a fact that the format does not state.
    fn could_add(&self, fact: &Formula) -> bool {
        let holds = |line: &String| {
            Format::admits(&format!("{}{line}\n", self.text), self.cases) == Some(true)
        };
        self.meaning.lines(fact).is_some_and(|lines| {
            lines.iter().any(|line| self.constraints().all(|it| it != line))
                && lines.iter().all(holds)
        })
    }

    /// Those that the sentence names, or else all. A single letter is too often a word.
    fn arrays_for(&self, sentence: &str) -> Vec<&Variable> {
        let is_named = |variable: &Variable| {
            sentence.split(|it: char| !it.is_alphanumeric()).any(|word| word == variable.name)
        };
        let is_surely_named = |it: &Variable| it.name.len() > 1 && is_named(it);
        let has_many = |it: &&Variable| match it.spans.len() {
            0 => it.is_text && is_surely_named(it),
            1 => true,
            _ => !it.is_text,
        };
        let variables = &self.meaning.layout.variables;
        let names_one = variables.iter().any(|it| is_surely_named(it) && !it.spans.is_empty());
        variables.iter().filter(has_many).filter(|it| !names_one || is_named(it)).collect()
    }
}

fn tree() -> Formula {
    Formula::call("tree", [])
}
