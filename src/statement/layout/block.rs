//! The layout that an input block shows by example, as in `A_1 A_2 … A_N`.
//!
//! Dots within a line make an array. Dots between lines make rows of the lines around them, from the
//! innermost outwards.

use super::{Field, Part, Span};
use crate::statement::formula::{Formula, Head};
use crate::statement::parser::Parser;
use crate::statement::tokens::{Kind, Token, is_among};

/// What a block calls a line that stands for a whole test case or query.
const PLACEHOLDERS: &str = "case test testcase query op operation event";
/// The lines that repeat together are no more than this many.
const LONGEST_PERIOD: usize = 4;

/// A line of a block.
#[derive(Clone)]
pub(in crate::statement) enum Row {
    /// Names with their subscripts, literals, and runs.
    Items(Vec<Formula>),
    Dots,
    /// Rows from the first to the last, and the last of them.
    Folded(Span, Vec<Self>),
}

/// `None` if the line is prose.
pub(in crate::statement) fn row(tokens: &[Token]) -> Option<Row> {
    if !tokens.is_empty()
        && tokens.iter().all(|it| ["⋮", "…", ":", "."].iter().any(|sign| it.is(sign)))
    {
        return Some(Row::Dots);
    }
    let is_placeholder = |it: &Token| is_among(PLACEHOLDERS, &it.text.to_lowercase());
    if tokens.first().is_some_and(is_placeholder) && tokens.len() <= 8 {
        let subscript = Parser::new(tokens, 1 + usize::from(tokens.get(1)?.is("_"))).term()?;
        return Some(Row::Items(vec![Formula::new(Head::Name("case".to_owned()), [subscript])]));
    }
    let (mut parser, mut items) = (Parser::new(tokens, 0), Vec::new());
    while let Some(token) = parser.peek() {
        items.push(match token.kind {
            Kind::Sign if token.is("…") => Formula::new(Head::Dots, []),
            Kind::Sign if ["+", "-", "?"].contains(&&*token.text) && items.is_empty() => {
                Formula::text(&token.text)
            }
            Kind::Word if token.text.len() == 1 && token.text.is_ascii() => {
                Formula::name(&token.text)
            }
            Kind::Sign | Kind::Word => return None,
            _ => {
                items.push(parser.operand()?);
                continue;
            }
        });
        parser.at += 1;
    }
    (!items.is_empty()).then_some(Row::Items(items))
}

/// `blocks` are the runs of such lines between the prose. `is_indexed` tells whether the statement
/// speaks of a name with a letter as its subscript.
pub(in crate::statement) fn parts(
    blocks: &[Vec<Row>],
    is_indexed: &impl Fn(&str) -> bool,
) -> Option<Vec<Part>> {
    let (first, others) = blocks.split_first()?;
    let mut rows = first.clone();
    // The last line of the first block names the last case, even where the next block follows at once.
    let is_placeholder =
        |row: &Row| matches!(row, Row::Items(items) if items[0].stem() == Some("case"));
    let end = rows.iter().rposition(is_placeholder).filter(|_| others.is_empty());
    let case = [end.map_or(Vec::new(), |end| rows.split_off(end + 1)), others.concat()].concat();
    let case =
        Reader { is_indexed, case: None, rows: Vec::new() }.parts(&folded(&case, is_indexed)?)?;
    let lines = case.iter().map(|part| match part {
        Part::Line(fields) if matches!(fields[0], Field::Literal(_)) => Some(fields.clone()),
        _ => None,
    });
    let case = match lines.collect::<Option<Vec<_>>>() {
        Some(lines) if !lines.is_empty() => vec![Part::Either(lines)],
        _ => case,
    };
    Reader { is_indexed, case: Some(case), rows: Vec::new() }.parts(&folded(&rows, is_indexed)?)
}

fn folded(rows: &[Row], is_indexed: &impl Fn(&str) -> bool) -> Option<Vec<Row>> {
    let glued = glued_stems(rows);
    let in_line = |row: &Row| match row {
        Row::Items(items) => {
            let items = Vec::from_iter(items.iter().map(|it| unglued(it, &glued)));
            Some(Row::Items(with_short_runs(&Formula::with_runs(&items)?, is_indexed)))
        }
        other => Some(other.clone()),
    };
    let mut rows = rows.iter().map(in_line).collect::<Option<Vec<_>>>()?;
    rows.dedup_by(|first, second| matches!((first, second), (Row::Dots, Row::Dots)));
    while let Some(shorter) =
        (1..=LONGEST_PERIOD).find_map(|period| fold_once(&rows, period, is_indexed))
    {
        rows = shorter;
    }
    Some(rows)
}

/// The names that begin at `11`, and so have two subscripts with no comma between them.
fn glued_stems(rows: &[Row]) -> Vec<String> {
    let items =
        rows.iter().flat_map(|row| if let Row::Items(items) = row { &items[..] } else { &[] });
    let starts_at = |item: &Formula, first: &[&str]| matches!(&item.parts[..], [only] if only.spelling().is_some_and(|it| first.contains(&it)));
    let single = Vec::from_iter(
        items.clone().filter(|it| starts_at(it, &["0", "1"])).filter_map(Formula::stem),
    );
    let glued = items.filter(|it| starts_at(it, &["00", "11"])).filter_map(Formula::stem);
    glued.filter(|it| !single.contains(it)).map(str::to_owned).collect()
}

fn unglued(item: &Formula, stems: &[String]) -> Formula {
    match &item.parts[..] {
        [only] if stems.iter().any(|it| item.stem() == Some(it)) => Formula::new(
            item.head.clone(),
            only.split_in_two().map_or(vec![only.clone()], Vec::from),
        ),
        _ => item.clone(),
    }
}

/// `A_1 A_2 A_3` is an array if the statement speaks of `A_i`.
fn with_short_runs(items: &[Formula], is_indexed: &impl Fn(&str) -> bool) -> Vec<Formula> {
    let follows = |first: &Formula, second: &Formula| {
        first.stem().is_some_and(is_indexed)
            && Formula::run(first, second)
                .is_some_and(|it| it.parts[2].excess_over(&it.parts[1]) == Some(1))
    };
    let run = |chunk: &[Formula]| {
        Formula::run(&chunk[0], &chunk[chunk.len() - 1]).unwrap_or(chunk[0].clone())
    };
    items.chunk_by(follows).map(run).collect()
}

impl Row {
    /// Its first name with subscripts. An array's own is left out.
    fn leader(&self) -> Option<Formula> {
        match self {
            Self::Items(items) => items.iter().map(first_of).find(|it| !it.parts.is_empty()),
            Self::Folded(_, body) => body.first()?.leader(),
            Self::Dots => None,
        }
    }

    fn stems(&self) -> Vec<String> {
        match self {
            Self::Items(items) => {
                items.iter().filter_map(|it| first_of(it).stem().map(str::to_owned)).collect()
            }
            Self::Folded(_, body) => body.iter().flat_map(Self::stems).collect(),
            Self::Dots => Vec::new(),
        }
    }
}

fn first_of(item: &Formula) -> Formula {
    if let Head::Run(letter) = &item.head {
        item.parts[0].with(letter, &item.parts[1])
    } else {
        item.clone()
    }
}

/// Folds the first stretch in which so many lines repeat.
fn fold_once(rows: &[Row], period: usize, is_indexed: &impl Fn(&str) -> bool) -> Option<Vec<Row>> {
    (0..rows.len()).find_map(|start| {
        let first = rows.get(start..start + period)?;
        let (mut end, mut last, mut has_dots, mut axis) = (start + period, first, false, None);
        loop {
            let is_dots = matches!(rows.get(end), Some(Row::Dots));
            let from = end + usize::from(is_dots);
            let Some(next) = rows.get(from..from + period) else { break };
            let Some(differing) = step(last, next).filter(|it| axis.is_none_or(|axis| axis == *it))
            else {
                break;
            };
            (end, last, axis) = (from + period, next, Some(differing));
            has_dots |= is_dots;
        }
        let ends = [first, last].map(|block| block[0].leader()?.parts.get(axis?).cloned());
        let [Some(from), Some(to)] = ends else { return None };
        let is_list = period == 1 && first[0].stems().iter().any(|it| is_indexed(it));
        let body = first.iter().zip(last).map(|(first, last)| with_moving_ends(first, last, &from));
        let row = Row::Folded(Span { first: from.clone(), last: to }, body.collect());
        (has_dots || is_list).then(|| [&rows[..start], &[row], &rows[end..]].concat())
    })
}

/// The first subscript in which a block differs from one that is otherwise alike.
fn step(first: &[Row], second: &[Row]) -> Option<usize> {
    let is_alike = |(ours, theirs): (&Row, &Row)| {
        !matches!(ours, Row::Dots)
            && std::mem::discriminant(ours) == std::mem::discriminant(theirs)
            && ours.stems() == theirs.stems()
    };
    let (ours, theirs) = (first[0].leader()?, second[0].leader()?);
    let is_open = |row: &Row| matches!(row, Row::Items(items) if items.iter().all(|it| !matches!(it.head, Head::Run(_)) && it.parts.len() > 1));
    let differing = Vec::from_iter(
        (0..ours.parts.len()).filter(|&at| ours.parts.get(at) != theirs.parts.get(at)),
    );
    // Where both differ, one block has ended and the next begins.
    let is_next_block = differing.len() > 1 && is_open(&first[0]) && is_open(&second[0]);
    differing.first().copied().filter(|_| !is_next_block && first.iter().zip(second).all(is_alike))
}

/// The first row, in which an array's ends depend on the row's number if the last row has others.
fn with_moving_ends(first: &Row, last: &Row, number: &Formula) -> Row {
    let (Row::Items(ours), Row::Items(theirs)) = (first, last) else { return first.clone() };
    let item = |(ours, theirs): (&Formula, &Formula)| {
        let mut item = ours.clone();
        for end in (1..=2).filter(|_| matches!(ours.head, Head::Run(_))) {
            let other = if matches!(theirs.head, Head::Run(_)) {
                theirs.parts.get(end)
            } else {
                theirs.parts.last()
            };
            if let Some(offset) =
                ours.parts[end].excess_over(number).filter(|_| other != Some(&ours.parts[end]))
            {
                item.parts[end] = Formula::name("i").plus(offset);
            }
        }
        item
    };
    Row::Items(ours.iter().zip(theirs).map(item).collect())
}

struct Reader<'a, F> {
    is_indexed: &'a F,
    /// What a placeholder stands for. `None` within that.
    case: Option<Vec<Part>>,
    /// The names in the rows around, whose subscripts are those of the rows.
    rows: Vec<String>,
}

impl<F: Fn(&str) -> bool> Reader<'_, F> {
    fn parts(&self, rows: &[Row]) -> Option<Vec<Part>> {
        rows.iter().map(|row| self.part(row)).collect()
    }

    fn part(&self, row: &Row) -> Option<Part> {
        Some(match row {
            Row::Dots => return None,
            Row::Items(items) => {
                Part::Line(items.iter().map(|it| self.field(it)).collect::<Option<_>>()?)
            }
            Row::Folded(span, _) if row.stems() == ["case"] => Part::Cases(
                self.span(&span.first, &span.last),
                self.case.clone().filter(|it| !it.is_empty())?,
            ),
            Row::Folded(span, body) => {
                let inner = Reader {
                    rows: [self.rows.clone(), row.stems()].concat(),
                    case: None,
                    is_indexed: self.is_indexed,
                };
                Part::Rows(self.span(&span.first, &span.last), inner.parts(body)?)
            }
        })
    }

    fn field(&self, item: &Formula) -> Option<Field> {
        Some(match &item.head {
            Head::Number(digits) => Field::Literal(digits.clone()),
            Head::Text(word) => Field::Literal(crate::statement::spelling::quoted(word)),
            Head::Run(_) => Field::Array(
                item.parts[0].stem()?.to_owned(),
                self.span(&item.parts[1], &item.parts[2]),
            ),
            _ => Field::Single(self.name(item)?),
        })
    }

    /// A single value keeps its subscript in its name, unless that only counts the cases.
    fn name(&self, item: &Formula) -> Option<String> {
        let stem = item.stem()?;
        let counts_cases = self.case.is_none()
            && matches!(&item.parts[..], [only] if only.bare_name().is_some_and(|it| is_among("i j q", it)));
        if item.parts.is_empty() || counts_cases || self.rows.iter().any(|it| it == stem) {
            return Some(stem.to_owned());
        }
        Some(format!(
            "{stem}_{}",
            item.parts.iter().map(Formula::flat).collect::<Option<String>>()?
        ))
    }

    fn span(&self, first: &Formula, last: &Formula) -> Span {
        let named = |it: &Formula| Some(Formula::name(&self.name(it)?));
        Span { first: first.replaced(&named), last: last.replaced(&named).with_products() }
    }
}
