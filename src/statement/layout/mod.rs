//! Where each value of the input stands: by the statement's `block`, by its `prose`, or by the
//! examples of a `function`.

pub(super) mod block;
pub(super) mod function;
pub(super) mod prose;

use super::formula::Formula;
use super::spelling::{INDENT, Style};
use crate::format::{LooseLayout, number};

/// What the lines of an `either` are told apart by, in a program's input and in a class's calls.
const SELECTOR: &str = "type";

/// A format's layout, with what the constraints need to know of it.
#[derive(Clone, Default)]
pub(super) struct Layout {
    pub text: String,
    pub style: Style,
    pub variables: Vec<Variable>,
    /// Constraints that the layout itself states.
    pub implied: Vec<String>,
    /// The name for which of several kinds a line or a call is.
    pub selector: Option<String>,
}

#[derive(Clone, Default)]
pub(super) struct Variable {
    pub name: String,
    /// The positions that each of its subscripts runs over.
    pub spans: Vec<Span>,
    /// For a string that the statement shows letter by letter.
    pub letters: Option<Span>,
    /// Whether it comes again in each test case or query, for which it has no subscript.
    pub is_in_case: bool,
    /// The same for all that stand on one line, or in one row.
    pub row: usize,
    /// The words that begin the lines of an `either` that it stands on.
    pub kinds: Vec<String>,
    pub role: Role,
    pub is_text: bool,
    /// Its values in the samples.
    pub shown: Vec<String>,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Value,
    /// An argument whose rows have these parts, each of which is a variable too.
    Table(Vec<String>),
    ListNodes,
    TreeNodes,
    /// The number of calls.
    Calls,
}

/// Both ends are included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub first: Formula,
    pub last: Formula,
}

/// A piece of a program's input.
#[derive(Clone, Debug)]
pub(super) enum Part {
    Line(Vec<Field>),
    Rows(Span, Vec<Self>),
    /// Like rows, but the names in them have no subscript for it.
    Cases(Span, Vec<Self>),
    Either(Vec<Vec<Field>>),
}

#[derive(Clone, Debug)]
pub(super) enum Field {
    Literal(String),
    Single(String),
    Array(String, Span),
    /// The same with no spaces, which makes it a string.
    Letters(String, Span),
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

impl Span {
    pub fn of_count(count: Formula) -> Self {
        Self { first: Formula::number(1), last: count }
    }

    pub fn count(&self) -> Formula {
        match self.first.constant() {
            Some(first) => self.last.clone().plus(1 - first),
            None => Formula::call("-", [self.last.clone(), self.first.clone().plus(-1)]),
        }
    }

    fn spelled(&self) -> Option<String> {
        let [first, last] = [&self.first, &self.last].map(|it| Style::Program.spelled(it));
        Some(if self.first.constant() == Some(1) {
            last?
        } else {
            format!("{}..{}", first?, last?)
        })
    }
}

impl Layout {
    pub fn variable(&self, name: &str) -> Option<&Variable> {
        self.variables.iter().find(|it| it.name == name)
    }

    /// The layout of these parts, if it reads all samples. A statement may show a string as it shows
    /// an array, so the samples decide that.
    pub fn of_parts(parts: &[Part], samples: &[String]) -> Option<Self> {
        /// More arrays than this that could each be a string would be a new kind of problem.
        const MOST_OPEN: usize = 4;
        let mut names = Vec::new();
        lone_arrays(parts, &mut names);
        names.truncate(MOST_OPEN);
        let mut choices = Vec::from_iter(0..1_u32 << names.len());
        choices.sort_by_key(|it| it.count_ones());
        choices.into_iter().find_map(|choice| {
            let strings = Vec::from_iter(
                names.iter().enumerate().filter(|it| choice >> it.0 & 1 == 1).map(|it| *it.1),
            );
            let mut layout = Self::default();
            layout.add(parts, &Place { strings: &strings, ..Place::default() })?;
            layout.observe(samples)
        })
    }

    fn observe(mut self, samples: &[String]) -> Option<Self> {
        for observed in LooseLayout::parse(&self.text)?.observe(samples)? {
            let is_word = |word: &String| {
                number(word).is_none() && !(word.contains('.') && word.parse::<f64>().is_ok())
            };
            let variable = self.variables.iter_mut().find(|it| it.name == observed.name)?;
            variable.is_text |= observed.words.iter().any(is_word);
            variable.shown.extend(observed.words);
        }
        Some(self)
    }

    fn add(&mut self, parts: &[Part], place: &Place) -> Option<()> {
        let indent = INDENT.repeat(place.depth);
        let inner = Place { depth: place.depth + 1, ..place.clone() };
        for part in parts {
            match part {
                Part::Line(fields) => self.add_line(fields, place)?,
                Part::Rows(span, body) => {
                    let has_counter = span.first.constant() != Some(1) || uses_counter(body);
                    let head = match has_counter {
                        true => format!(
                            "i in {}..{}",
                            Style::Program.spelled(&span.first)?,
                            Style::Program.spelled(&span.last)?
                        ),
                        false => span.spelled()?,
                    };
                    self.text += &format!("{indent}repeat {head}:\n");
                    self.add(
                        body,
                        &Place {
                            spans: [&place.spans[..], std::slice::from_ref(span)].concat(),
                            ..inner.clone()
                        },
                    )?;
                }
                Part::Cases(span, body) => {
                    self.text +=
                        &format!("{indent}repeat {}:\n", Style::Program.spelled(&span.count())?);
                    self.add(body, &Place { is_in_case: true, ..inner.clone() })?;
                }
                Part::Either(lines) => {
                    self.text += &format!("{indent}either {SELECTOR}:\n");
                    self.selector = Some(SELECTOR.to_owned());
                    self.variables.push(Variable {
                        name: SELECTOR.to_owned(),
                        is_in_case: true,
                        ..Variable::default()
                    });
                    lines.iter().try_for_each(|fields| self.add_line(fields, &inner))?;
                }
            }
        }
        Some(())
    }

    fn add_line(&mut self, fields: &[Field], place: &Place) -> Option<()> {
        let (mut words, row) = (Vec::new(), self.text.len());
        for field in fields {
            let name = field.name();
            let (spans, is_in_case) = (place.spans.clone(), place.is_in_case);
            let mut variable =
                Variable { name: name.to_owned(), spans, is_in_case, row, ..Variable::default() };
            words.push(name.to_owned());
            match field {
                Field::Literal(_) => continue,
                Field::Single(_) => {}
                Field::Array(_, span) if !place.strings.contains(&name) => {
                    *words.last_mut()? += &format!("[{}]", span.spelled()?);
                    variable.spans.push(span.clone());
                }
                Field::Array(_, span) | Field::Letters(_, span) => {
                    self.implied
                        .push(format!("len({name}) = {}", Style::Program.spelled(&span.count())?));
                    (variable.letters, variable.is_text) = (Some(span.clone()), true);
                }
            }
            if let Field::Literal(kind) = &fields[0] {
                variable.kinds.push(kind.clone());
            }
            match self.variables.iter_mut().find(|it| it.name == name) {
                Some(known) => known.kinds.extend(variable.kinds),
                None => self.variables.push(variable),
            }
        }
        self.text += &format!("{}{}\n", INDENT.repeat(place.depth), words.join(" "));
        Some(())
    }
}

/// What is around a part.
#[derive(Clone, Default)]
struct Place<'a> {
    depth: usize,
    spans: Vec<Span>,
    is_in_case: bool,
    /// The arrays that are taken for strings.
    strings: &'a [&'a str],
}

fn lone_arrays<'a>(parts: &'a [Part], names: &mut Vec<&'a str>) {
    for part in parts {
        match part {
            Part::Line(fields) => {
                if let [Field::Array(name, _)] = &fields[..] {
                    names.push(name);
                }
            }
            Part::Rows(_, body) | Part::Cases(_, body) => lone_arrays(body, names),
            Part::Either(_) => {}
        }
    }
}

/// Whether a row's length depends on its number.
fn uses_counter(body: &[Part]) -> bool {
    let is_moving = |field: &Field| matches!(field, Field::Array(_, span) if span.first.mentions("i") || span.last.mentions("i"));
    body.iter().any(|part| matches!(part, Part::Line(fields) if fields.iter().any(is_moving)))
}
