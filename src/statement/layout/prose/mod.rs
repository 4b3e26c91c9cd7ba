//! The layout that an input section tells in words: "The first line contains two integers n and m".
//!
//! The rule `piece` of the phrases finds what matters in each sentence. A piece that announces a
//! line opens it, and the new names that follow are its values. The samples must then agree.

mod line;
mod piece;

use line::{Announced, single_name};
pub(in crate::statement) use piece::Piece;

use super::{Field, Part, Span};
use crate::statement::formula::{Formula, Head};
use crate::statement::grammar::about;
use crate::statement::spelling::quoted;
use crate::statement::tokens::is_among;

/// The letters that count rows and positions.
const INDEXES: &str = "i j";

#[derive(Default)]
pub(in crate::statement) struct Prose {
    lines: Vec<Announced>,
    /// Whether anything has spoken of test cases.
    has_tests: bool,
    /// If not, `i` and `j` may be values too.
    has_subscripts: bool,
}

/// Where a piece stands in its clause.
#[derive(Clone, Copy)]
enum Context {
    /// Among the names that the clause gives to a line.
    Declaration,
    /// After those.
    Explanation,
    /// In a clause that gives no names.
    Elsewhere,
}

/// What a sentence of the section has said.
#[derive(Default)]
pub(in crate::statement) struct Told {
    pub facts: Vec<Formula>,
    /// Whether it has told some of the layout, or what a value stands for.
    pub is_layout: bool,
}

impl Prose {
    /// `bounded` has the names that some constraint on the page mentions, in order.
    pub fn hear(&mut self, pieces: &[Formula], bounded: &[Formula]) -> Told {
        let mut told = Told::default();
        self.has_subscripts =
            bounded.iter().any(|it| it.parts.iter().any(|it| it.mentions("i") || it.mentions("j")))
                || !bounded.iter().any(|it| it.stem() == Some("j"));
        for clause in pieces.chunk_by(|_, next| !Piece::of(next).opens_a_line()) {
            told.is_layout |= self.announce(clause);
            self.forget_made_up_names(clause, bounded);
            let known = self.lines.last().map_or(0, |it| it.fields.len());
            let aside = clause.iter().position(|it| Piece::of(it) == Piece::Aside);
            let end = aside.unwrap_or(clause.len());
            if Piece::of(&clause[0]).opens_a_line() || Piece::Row.is_in(clause) || known == 0 {
                self.declare(clause, end, bounded);
            }
            let has_declared = self.latest_names().len() > known;
            told.is_layout |= has_declared || Piece::Explains.is_in(clause);
            for at in 0..clause.len() {
                told.facts.extend(match has_declared {
                    true if at < end => self.facts_at(clause, at, Context::Declaration),
                    true => self.facts_at(clause, at, Context::Explanation),
                    false => self.facts_at(clause, at, Context::Elsewhere),
                });
            }
        }
        told
    }

    fn facts_at(&self, clause: &[Formula], at: usize, context: Context) -> Vec<Formula> {
        let items = clause[at].parts.first().map_or(&[][..], Formula::items);
        let only_explains = || {
            let mut links = items.iter().flat_map(Formula::links);
            links.all(|(left, sign, _)| sign == "=" && !is_one_element(left))
        };
        match (Piece::of(&clause[at]), context) {
            (Piece::Said, _) => items.iter().flat_map(|it| self.with_latest(it)).collect(),
            (Piece::Trait, Context::Declaration) => about(&self.subjects_of(clause, at), items),
            (Piece::Trait, _) => {
                items.iter().flat_map(|it| in_passing(it, &self.latest_names())).collect()
            }
            (Piece::Stated, Context::Declaration) => items.to_vec(),
            (Piece::Stated, Context::Explanation) if only_explains() => Vec::new(),
            (Piece::Wary, Context::Explanation) => Vec::new(),
            (Piece::Stated | Piece::Wary, _) => vec![Formula::doubt()],
            (Piece::Other, _) => vec![clause[at].clone()],
            _ => Vec::new(),
        }
    }

    /// Takes a kind of query, such as `1 l r`, for the lines that were announced last.
    pub fn add_kind(&mut self, items: &[Formula]) -> bool {
        let field = |item: &Formula| match &item.head {
            Head::Name(_) => Some(Field::Single(single_name(item))),
            Head::Number(digits) => Some(Field::Literal(digits.clone())),
            _ => item.spelling().map(|word| Field::Literal(quoted(word))),
        };
        let fields = items
            .iter()
            .map(field)
            .collect::<Option<Vec<_>>>()
            .filter(|it| matches!(it.first(), Some(Field::Literal(_))));
        let line = self.lines.last_mut().filter(|it| it.rows.is_some() && it.fields.len() < 2);
        line.zip(fields).map(|(line, fields)| line.kinds.push(fields)).is_some()
    }

    /// A fact about "them" or "the string", said of the names that came last.
    pub fn with_latest(&self, fact: &Formula) -> Vec<Formula> {
        match fact.mentions("latest") {
            true if self.latest_names().is_empty() => vec![Formula::doubt()],
            true if fact.called() == "distinct" => {
                vec![Formula::call("distinct_rows", self.latest_names())]
            }
            true => self.latest_names().iter().map(|name| fact.with("latest", name)).collect(),
            false => vec![fact.clone()],
        }
    }

    fn latest_names(&self) -> Vec<Formula> {
        self.lines
            .last()
            .iter()
            .flat_map(|it| &it.fields)
            .map(|it| Formula::name(it.name()))
            .collect()
    }

    /// The names that a trait stands beside: those after it in a row, or else the last before it.
    fn subjects_of(&self, clause: &[Formula], at: usize) -> Vec<Formula> {
        let latest = self.latest_names();
        let own = |piece: &Formula| {
            let stems = piece
                .parts
                .iter()
                .filter(|_| Piece::of(piece) == Piece::Names)
                .flat_map(Formula::all);
            let stems = Vec::from_iter(stems.filter_map(Formula::stem));
            let is_named = |it: &&Formula| {
                it.stem().is_some_and(|name| {
                    stems.contains(&name) || stems.contains(&name.split('_').next().unwrap_or(name))
                })
            };
            Some(Vec::from_iter(latest.iter().filter(is_named).cloned()))
                .filter(|it| !it.is_empty())
        };
        let before = clause[..at]
            .iter()
            .rev()
            .take_while(|it| Piece::of(it) != Piece::Several)
            .find_map(own);
        before.or_else(|| clause[at..].iter().find_map(own)).unwrap_or(latest)
    }

    /// Opens a line, if the clause begins with one. Returns whether it tells any of the layout.
    fn announce(&mut self, clause: &[Formula]) -> bool {
        let (first, has) = (Piece::of(&clause[0]), |piece: Piece| piece.is_in(clause));
        let is_waiting = self.lines.last().is_some_and(|it| it.fields.is_empty());
        let rows = clause[0]
            .parts
            .first()
            .filter(|it| first == Piece::Lines && it.constant() != Some(1))
            .cloned();
        let is_same_rows = rows.is_some() && self.lines.last().is_some_and(|it| it.rows == rows);
        let has_values =
            has(Piece::Several) || has(Piece::Spelled) || clause.iter().any(is_of_text);
        let opens = match first {
            _ if first.opens_a_line() => !is_waiting || !is_same_rows,
            Piece::Row if self.lines.len() > 1 => false,
            // "Each test case consists of two integers"
            _ => {
                has_values
                    && (self.lines.is_empty()
                        || self.lines.len() == 1 && (has(Piece::Tests) || has(Piece::Row)))
            }
        };
        if opens {
            self.lines.pop_if(|it| it.fields.is_empty());
            self.lines.push(Announced {
                rows,
                is_first: first == Piece::FirstLine,
                ..Announced::default()
            });
        }
        self.has_tests |= has(Piece::Tests) || self.lines.len() == 2 && self.lines[1].is_first;
        opens || has(Piece::Tests) || is_waiting && has(Piece::Row)
    }

    fn declare(&mut self, clause: &[Formula], end: usize, bounded: &[Formula]) {
        if self.lines.last().is_none_or(|it| !it.fields.is_empty() || !it.kinds.is_empty()) {
            return;
        }
        let is_bounded = |name: &Formula| bounded.iter().any(|it| it.stem() == name.stem());
        let is_empty = |prose: &Self| prose.lines.last().is_some_and(|it| it.fields.is_empty());
        for (at, piece) in clause.iter().enumerate() {
            // An explanation has other names too, but a value that it lacks may still follow.
            let is_short = self.lines.last().is_some_and(|it| {
                it.open_count.as_ref().and_then(Formula::constant) > Some(it.fields.len() as i128)
            });
            if is_empty(self) && (at < end || Piece::of(piece) != Piece::Names) {
                self.take(piece, |_| true);
            } else if at < end || (is_empty(self) || is_short) && Piece::of(piece) == Piece::Names {
                self.take(piece, |name| is_bounded(name) || at < end && is_short);
            }
        }
        if is_empty(self) {
            let facts = clause.iter().filter(|it| Piece::of(it).has_facts()).flat_map(Formula::all);
            let names = Formula::call("list", facts.filter(|it| it.stem().is_some()).cloned());
            self.take(&Formula::call("names", [names]), |_| true);
        }
        self.make_up_names(bounded);
    }

    /// For "n integers" or "a string", if the line has no name yet.
    fn make_up_names(&mut self, bounded: &[Formula]) {
        let Some(line) = self.lines.last().filter(|it| it.fields.is_empty()) else { return };
        let count = line.open_count.as_ref().map(Formula::constant);
        let (usual, count) = match count {
            _ if line.is_open_text || line.is_spelled => ("s t word", 1),
            Some(None) => ("a b values", 1),
            Some(Some(count @ 1..=3)) if line.rows.is_some() => ("x y z u v w", count as usize),
            _ => return,
        };
        let stated = bounded.iter().find(|it| self.is_new(it));
        let stated = stated.filter(|it| !it.parts.is_empty() && count == 1);
        let usual = usual.split(' ').map(Formula::name).filter(|it| self.is_new(it));
        let names = Formula::call("list", stated.cloned().into_iter().chain(usual).take(count));
        self.take(&Formula::call("names", [names]), |_| true);
        if let Some(line) = self.lines.last_mut() {
            line.has_made_up_names = stated.is_none();
        }
    }

    /// "n lines contain strings. The i-th line contains a string t_i"
    fn forget_made_up_names(&mut self, clause: &[Formula], bounded: &[Formula]) {
        let names = clause.iter().filter(|it| Piece::of(it) == Piece::Names).flat_map(Formula::all);
        let is_bounded = |name: &Formula| bounded.iter().any(|it| it.stem() == name.stem());
        let is_made_up =
            |name: &Formula| self.latest_names().iter().any(|it| it.stem() == name.stem());
        let has_name =
            { names }.any(|name| (self.is_new(name) || is_made_up(name)) && is_bounded(name));
        if let Some(line) = self.lines.last_mut().filter(|it| has_name && it.has_made_up_names) {
            line.forget_names();
        }
    }

    fn is_new(&self, name: &Formula) -> bool {
        let Some(stem) = name.stem() else { return false };
        let own = single_name(name);
        let mut known = self.lines.iter().flat_map(|it| &it.fields).map(Field::name);
        let is_index = is_among(INDEXES, stem) && name.parts.is_empty() && self.has_subscripts;
        !(is_index || is_among("it them latest", stem) || known.any(|it| it == stem || it == own))
    }

    fn take(&mut self, piece: &Formula, is_wanted: impl Fn(&Formula) -> bool) {
        let items = piece.parts.iter().flat_map(Formula::items).map(|it| match &it.parts[..] {
            [run] if matches!(run.head, Head::Run(_)) => run,
            _ => it,
        });
        for item in Vec::from_iter(items.flat_map(|it| {
            if it.called() == "tuple" { &it.parts[..] } else { std::slice::from_ref(it) }
        })) {
            let name = if matches!(item.head, Head::Run(_)) { &item.parts[0] } else { item };
            let is_new = self.is_new(name) && is_wanted(name);
            let Some(line) = self.lines.last_mut() else { return };
            match Piece::of(piece) {
                Piece::Several if line.open_count.is_none() || item.constant() != Some(1) => {
                    line.open_count = Some(item.with_products())
                }
                Piece::Spelled => {
                    (line.open_count, line.is_spelled) = (Some(item.with_products()), true)
                }
                Piece::Names if is_new => line.add(item, name),
                _ => {}
            }
        }
        if let Some(line) = self.lines.last_mut().filter(|_| is_of_text(piece)) {
            line.is_open_text = true;
        }
    }

    /// Each layout that the words allow, the likeliest first.
    pub fn layouts(&self) -> impl Iterator<Item = Vec<Part>> {
        let singles = self
            .lines
            .iter()
            .filter(|it| it.rows.is_none())
            .flat_map(|it| &it.fields)
            .filter(|it| matches!(it, Field::Single(_)));
        let counts = singles.map(|it| Some(Formula::name(it.name())));
        [None].into_iter().chain(counts).map(|count| self.parts(count.as_ref()))
    }

    /// `usual_count` is that of the arrays whose own the words leave out.
    fn parts(&self, usual_count: Option<&Formula>) -> Vec<Part> {
        let mut parts = Vec::from_iter(self.lines.iter().flat_map(|line| line.parts(usual_count)));
        if let [Part::Line(first), second, rest @ ..] = &parts[..]
            && let [Field::Single(count)] = &first[..]
            && self.has_tests
        {
            let span = Span::of_count(Formula::name(count));
            let body = match second {
                Part::Rows(own, body) | Part::Cases(own, body) if *own == span => {
                    [&body[..], rest].concat()
                }
                _ => parts[1..].to_vec(),
            };
            parts.splice(1.., [Part::Cases(span, body)]);
        }
        parts
    }
}

/// `a_1 = 1` is a constraint, where `a_i = 1` explains what a value means.
fn is_one_element(name: &Formula) -> bool {
    name.stem().is_some() && name.parts.iter().any(|it| it.constant().is_some())
}

fn is_of_text(piece: &Formula) -> bool {
    piece.all().iter().any(|it| it.called() == "string")
}

/// A trait in the explanation of a value may be about something else, as in "the number of odd ones".
fn in_passing(fact: &Formula, names: &[Formula]) -> Vec<Formula> {
    let has = |calls: &str| fact.all().iter().any(|it| is_among(calls, it.called()));
    let of_each = about(names, std::slice::from_ref(fact));
    let mut facts = Vec::new();
    if names.len() == 1 && has("permutation letters len") {
        facts.push(Formula::call("maybe", of_each));
    } else if has("% prime ordered") {
        facts.push(Formula::call("suspect", of_each));
    }
    if has("distinct permutation") {
        facts.push(Formula::call("hint", [Formula::text("distinct")]));
    }
    facts
}
