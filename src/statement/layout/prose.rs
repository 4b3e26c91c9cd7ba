//! The layout that an input section tells in words: "The first line contains two integers n and m".
//!
//! The rule `piece` of the phrases finds what matters in each sentence. A piece that announces a
//! line opens it, and the new names that follow are its values. The samples must then agree.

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

/// A line, or many that are alike.
#[derive(Default)]
struct Announced {
    rows: Option<Formula>,
    /// Whether it is called the first, which a second line is only in a test case.
    is_first: bool,
    fields: Vec<Field>,
    /// "n integers", until the array has a name.
    open_count: Option<Formula>,
    /// "a string", until it has a name.
    is_open_text: bool,
    /// Whether the count is of a string's letters.
    is_spelled: bool,
    /// If its one value has no name in the statement yet, the count that went into that.
    made_up: Option<Option<Formula>>,
    /// Whether a value is written as `a_i`.
    is_subscripted: bool,
    /// Its kinds, as in "1 l r", if it has several.
    kinds: Vec<Vec<Field>>,
}

/// What a sentence of the section has said.
#[derive(Default)]
pub(in crate::statement) struct Told {
    pub facts: Vec<Formula>,
    /// Whether it has told some of the layout, or what a value stands for.
    pub is_layout: bool,
}

impl Field {
    fn name(&self) -> &str {
        let (Self::Literal(name)
        | Self::Single(name)
        | Self::Array(name, _)
        | Self::Letters(name, _)) = self;
        name
    }
}

impl Prose {
    /// `bounded` has the names that some constraint on the page mentions, in order.
    pub fn hear(&mut self, pieces: &[Formula], bounded: &[Formula]) -> Told {
        let mut told = Told::default();
        self.has_subscripts =
            bounded.iter().any(|it| it.parts.iter().any(|it| it.mentions("i") || it.mentions("j")))
                || !bounded.iter().any(|it| it.stem() == Some("j"));
        let starts =
            |_: &Formula, next: &Formula| !is_among("line first_line lines", next.called());
        for clause in pieces.chunk_by(starts) {
            told.is_layout |= self.announce(clause);
            self.forget_made_up_name(clause, bounded);
            let known = self.lines.last().map_or(0, |it| it.fields.len());
            let speaks_of_line =
                clause.iter().any(|it| is_among("line first_line lines row", it.called()));
            let end = clause.iter().position(|it| it.called() == "aside").unwrap_or(clause.len());
            if speaks_of_line || known == 0 {
                self.declare(clause, end, bounded);
            }
            let names = self.latest_names();
            let is_new = names.len() > known;
            told.is_layout |= is_new || clause.iter().any(|it| it.called() == "explains");
            for (at, piece) in clause.iter().enumerate() {
                match piece.called() {
                    "said" => told
                        .facts
                        .extend(piece.parts[0].items().iter().flat_map(|it| self.with_latest(it))),
                    "trait" if at < end && is_new => told
                        .facts
                        .extend(about(&self.subjects_of(clause, at), piece.parts[0].items())),
                    "trait" => told.facts.extend(
                        piece.parts[0].items().iter().flat_map(|it| in_passing(it, &names)),
                    ),
                    "stated" if at < end && is_new => {
                        told.facts.extend(piece.parts[0].items().iter().cloned())
                    }
                    "stated"
                        if piece.parts[0]
                            .items()
                            .iter()
                            .flat_map(Formula::links)
                            .any(|(left, sign, _)| sign != "=" || is_one_element(left))
                            || !is_new =>
                    {
                        told.facts.push(Formula::call("doubt", []));
                    }
                    "wary" if at < end || !is_new => told.facts.push(Formula::call("doubt", [])),
                    "doubt" | "hint" => told.facts.push(piece.clone()),
                    _ => {}
                }
            }
        }
        told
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
            true if self.latest_names().is_empty() => vec![Formula::call("doubt", [])],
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
            let stems =
                piece.parts.iter().filter(|_| piece.called() == "names").flat_map(Formula::all);
            let stems = Vec::from_iter(stems.filter_map(Formula::stem));
            let is_named = |it: &&Formula| {
                it.stem().is_some_and(|name| {
                    stems.contains(&name) || stems.contains(&name.split('_').next().unwrap_or(name))
                })
            };
            Some(Vec::from_iter(latest.iter().filter(is_named).cloned()))
                .filter(|it| !it.is_empty())
        };
        let before =
            clause[..at].iter().rev().take_while(|it| it.called() != "several").find_map(own);
        before.or_else(|| clause[at..].iter().find_map(own)).unwrap_or(latest)
    }

    /// Opens a line, if the clause begins with one. Returns whether it tells any of the layout.
    fn announce(&mut self, clause: &[Formula]) -> bool {
        let has = |call: &str| clause.iter().any(|it| it.called() == call);
        let is_waiting = self.lines.last().is_some_and(|it| it.fields.is_empty());
        let rows = clause[0]
            .parts
            .first()
            .filter(|it| clause[0].called() == "lines" && it.constant() != Some(1))
            .cloned();
        let is_same_rows = rows.is_some() && self.lines.last().is_some_and(|it| it.rows == rows);
        let has_values = has("several") || has("spelled") || clause.iter().any(is_of_text);
        let opens = match clause[0].called() {
            "line" | "first_line" | "lines" => !is_waiting || !is_same_rows,
            "row" if self.lines.len() > 1 => false,
            // "Each test case consists of two integers"
            _ => {
                has_values
                    && (self.lines.is_empty()
                        || self.lines.len() == 1 && (has("tests") || has("row")))
            }
        };
        if opens {
            self.lines.pop_if(|it| it.fields.is_empty());
            self.lines.push(Announced {
                rows,
                is_first: clause[0].called() == "first_line",
                ..Announced::default()
            });
        }
        self.has_tests |= has("tests") || self.lines.len() == 2 && self.lines[1].is_first;
        opens || has("tests") || is_waiting && has("row")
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
            if is_empty(self) && (at < end || piece.called() != "names") {
                self.take(piece, |_| true);
            } else if at < end || (is_empty(self) || is_short) && piece.called() == "names" {
                self.take(piece, |name| is_bounded(name) || at < end && is_short);
            }
        }
        if is_empty(self) {
            let facts = clause
                .iter()
                .filter(|it| is_among("said stated", it.called()))
                .flat_map(Formula::all);
            let names = Formula::call("list", facts.filter(|it| it.stem().is_some()).cloned());
            self.take(&Formula::call("names", [names]), |_| true);
        }
        let Some(line) = self.lines.last().filter(|it| it.fields.is_empty()) else { return };
        let is_array = line.open_count.as_ref().is_some_and(|it| it.constant().is_none());
        let is_text = line.is_open_text || line.is_spelled;
        if is_text || is_array {
            let usual = if is_text { ["s", "t", "word"] } else { ["a", "b", "values"] };
            let next_bounded = bounded.iter().find(|it| self.is_new(it));
            let name = next_bounded
                .filter(|it| !it.parts.is_empty())
                .cloned()
                .or(usual.map(Formula::name).into_iter().find(|it| self.is_new(it)));
            let is_made_up = name.as_ref().is_some_and(|it| it.parts.is_empty());
            let count = line.open_count.clone().filter(|_| is_made_up);
            self.take(&Formula::call("names", name), |_| true);
            self.lines
                .last_mut()
                .into_iter()
                .for_each(|line| line.made_up = is_made_up.then(|| count.clone()));
        }
    }

    /// "n lines contain strings. The i-th line contains a string t_i"
    fn forget_made_up_name(&mut self, clause: &[Formula], bounded: &[Formula]) {
        let names = clause.iter().filter(|it| it.called() == "names").flat_map(Formula::all);
        let has_name = { names }
            .any(|name| self.is_new(name) && bounded.iter().any(|it| it.stem() == name.stem()));
        if let Some(line) = self.lines.last_mut().filter(|_| has_name)
            && let Some(count) = line.made_up.take()
        {
            (line.fields, line.open_count) = (Vec::new(), count);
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
            match piece.called() {
                "several" if line.open_count.is_none() || item.constant() != Some(1) => {
                    line.open_count = Some(item.with_products())
                }
                "spelled" => {
                    (line.open_count, line.is_spelled) = (Some(item.with_products()), true)
                }
                "names" if is_new => line.add(item, name),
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

impl Announced {
    fn add(&mut self, item: &Formula, name: &Formula) {
        let stem = name.stem().unwrap_or_default().to_owned();
        self.is_subscripted |=
            name.parts.iter().any(|it| it.mentions("i")) && !matches!(item.head, Head::Run(_));
        let named = |it: &Formula| it.stem().map(|_| Formula::name(&single_name(it)));
        let is_spelled = self.is_spelled;
        let count = self
            .open_count
            .take_if(|it| it.constant().is_none() || is_spelled && it.constant() > Some(1))
            .map(|it| Span::of_count(it.replaced(&named)));
        let span = match &item.head {
            Head::Run(_) => Some(Span {
                first: item.parts[1].replaced(&named),
                last: item.parts[2].replaced(&named).with_products(),
            }),
            _ => count,
        };
        self.fields.push(match span {
            Some(span)
                if is_spelled && self.fields.is_empty() && !matches!(item.head, Head::Run(_)) =>
            {
                Field::Letters(stem, span)
            }
            Some(span)
                if self.rows.as_ref() == Some(&span.last)
                    && name.parts.len() == 1
                    && matches!(item.head, Head::Run(_)) =>
            {
                Field::Single(stem)
            }
            Some(span) => Field::Array(stem, span),
            None => Field::Single(single_name(name)),
        });
    }

    fn parts(&self, usual_count: Option<&Formula>) -> Vec<Part> {
        let named = |it: &Formula| it.stem().map(|_| Formula::name(&single_name(it)));
        // "four integers a_i" is an array too.
        let count = self
            .open_count
            .as_ref()
            .filter(|it| it.constant() > Some(1))
            .or(usual_count.filter(|_| self.is_subscripted && self.rows.is_none()));
        let fields = match (&self.fields[..], count) {
            ([Field::Single(name)], Some(count)) => {
                vec![Field::Array(name.clone(), Span::of_count(count.clone()))]
            }
            (fields, _) => fields.to_vec(),
        };
        match self.rows.as_ref().map(|count| Span::of_count(count.replaced(&named))) {
            Some(span) if self.kinds.len() > 1 => {
                vec![Part::Cases(span, vec![Part::Either(self.kinds.clone())])]
            }
            _ if fields.is_empty() => Vec::new(),
            // "The next two lines contain the strings a and b"
            Some(span)
                if span.last.constant() == Some(fields.len() as i128) && !self.is_subscripted =>
            {
                fields.into_iter().map(|it| Part::Line(vec![it])).collect()
            }
            Some(span) => vec![Part::Rows(span, vec![Part::Line(fields)])],
            None => vec![Part::Line(fields)],
        }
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
    let is_of_order = is_among("distinct permutation", fact.called());
    let is_of_text = fact.all().iter().any(|it| is_among("letters len", it.called()));
    let guess = Formula::call("maybe", about(names, std::slice::from_ref(fact)));
    let guess =
        (names.len() == 1 && (fact.called() == "permutation" || is_of_text)).then_some(guess);
    guess
        .into_iter()
        .chain(is_of_order.then(|| Formula::call("hint", [Formula::text("distinct")])))
        .collect()
}

/// A subscript stays in the name, as in `x_1` or `s_x`, unless it counts rows.
fn single_name(name: &Formula) -> String {
    let counts_rows = |it: &&Formula| it.bare_name().is_some_and(|it| is_among("i j k p q ij", it));
    let kept = name.parts.iter().filter(|it| !counts_rows(it)).filter_map(Formula::flat);
    let (stem, kept) = (name.stem().unwrap_or_default(), String::from_iter(kept));
    if kept.is_empty() { stem.to_owned() } else { format!("{stem}_{kept}") }
}
