//! What the names of one constraint stand for, with their subscripts and their lengths.
//!
//! A constraint is read twice. The first reading only takes a [`Survey`], since what a letter means
//! depends on all of it. The second has the [`Indexes`].

use std::cell::Cell;

use super::arithmetic::{Names, Operand, Scaled};
use super::indexes::{AggregateAt, Indexes, Letter, Sighting, Survey, Written};
use super::kinds::StringArrays;
use super::lexer::Token;
use super::tokens::Tokens;
use super::{FormatError, Parsed};
use crate::format::expression::{Expression, Mention, Operator, RepeatId, Var};
use crate::format::layout::{Ending, Kind, Layout, MOST_LETTERS, Place, Table};
use crate::report::{nearest, shortened};

const LONGEST_LIST: usize = 120;

pub(super) struct Scope<'a> {
    pub layout: &'a Layout,
    pub arrays: &'a StringArrays,
    /// How many the format has had so far.
    pub aggregates: &'a Cell<usize>,
    /// The variable that is meant by each name that stands in several repeats.
    pub homes: Vec<Var>,
    pub survey: Survey,
    /// `None` in the first reading.
    pub indexes: Option<Indexes>,
    pub aggregate: Option<AggregateAt>,
    pub position: Position,
    /// Whether the line has an `or`.
    pub has_options: bool,
    pub findings: Findings,
}

/// Where in a constraint the parser is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    Test,
    Subscript,
    Condition,
    Remark,
}

/// What is noted on the way, for checks on the whole constraint.
#[derive(Clone, Default)]
pub(super) struct Findings {
    pub open_aggregates: Vec<OpenAggregate>,
    /// Strings under a repeat, whose one subscript could be a row or a letter.
    pub unclear_strings: Vec<Mention>,
    /// Arrays in a row, whose one subscript is that row's counter.
    pub whole_rows: Vec<(Var, Letter)>,
    /// Names before a comma that may also have ended a constraint.
    pub list_heads: Vec<(Var, Place)>,
    /// Axes whose positions a remark numbers otherwise than the layout does.
    pub shifted: Vec<RepeatId>,
}

/// An aggregate that could start anew in each turn of a repeat, and has no words that say so.
#[derive(Clone)]
pub(super) struct OpenAggregate {
    pub id: usize,
    pub place: Place,
    /// A name that is read in each of those turns.
    pub name: String,
}

/// A variable with a subscript for each of its axes.
pub(super) struct Reference {
    pub mention: Mention,
    /// How many subscripts were written, and up to which axis they go.
    pub written: usize,
    pub end: usize,
}

struct Subscript {
    expression: Expression,
    written: Written,
}

impl<'a> Scope<'a> {
    pub fn new(
        layout: &'a Layout,
        arrays: &'a StringArrays,
        aggregates: &'a Cell<usize>,
        homes: Vec<Var>,
        survey: Option<Survey>,
    ) -> Self {
        Self {
            layout,
            arrays,
            aggregates,
            homes,
            survey: Survey::default(),
            indexes: survey.map(|survey| Indexes::new(layout, survey)),
            aggregate: None,
            position: Position::Test,
            has_options: false,
            findings: Findings::default(),
        }
    }

    pub fn next_id(&self) -> usize {
        self.aggregates.replace(self.aggregates.get() + 1)
    }

    pub fn find(&self, name: &str) -> Option<Var> {
        let homes = || self.layout.homes(name);
        homes().find(|var| self.homes.contains(var)).or_else(|| homes().next())
    }

    /// A variable with whatever subscripts follow.
    pub fn reference(&mut self, tokens: &mut Tokens) -> Parsed<Reference> {
        let (name, place) = tokens.name()?;
        let (stem, subscripts) = self.subscripted(name, place, tokens)?;
        self.refer(stem, subscripts, place)
    }

    fn subscripted<'n>(
        &mut self,
        name: &'n str,
        place: Place,
        tokens: &mut Tokens,
    ) -> Parsed<(&'n str, Vec<Subscript>)> {
        let (stem, attached) =
            self.layout.split_name(name).ok_or_else(|| self.unknown(name, place))?;
        let outer = std::mem::replace(&mut self.position, Position::Subscript);
        let subscripts = self.subscripts(&attached, place, tokens);
        self.position = outer;
        Ok((stem, subscripts?))
    }

    fn subscripts(
        &mut self,
        attached: &[&str],
        place: Place,
        tokens: &mut Tokens,
    ) -> Parsed<Vec<Subscript>> {
        let mut subscripts = Vec::new();
        for &piece in attached {
            subscripts.push(match (piece.parse(), self.find(piece)) {
                (Ok(number), _) => {
                    Subscript { expression: Expression::Number(number), written: Written::Other }
                }
                _ if self.is_letter(piece) => self.plain_letter(piece, place)?,
                (_, Some(_)) => {
                    let Reference { mention, .. } = self.refer(piece, Vec::new(), place)?;
                    let expression =
                        self.as_number(self.operand_of(mention, false), place)?.whole(place)?;
                    Subscript { expression, written: Written::Other }
                }
                (_, None) => return Err(self.unknown(piece, place)),
            });
        }
        while tokens.skip("[") {
            let mut has_more = true;
            while has_more {
                subscripts.push(match (tokens.peek(), tokens.ahead(1)) {
                    (Token::Name(name), Token::Sign("]" | ",")) if self.is_letter(name) => {
                        self.plain_letter(tokens.name()?.0, place)?
                    }
                    _ => Subscript {
                        expression: tokens.whole_number(self)?,
                        written: Written::Other,
                    },
                });
                has_more = tokens.skip(",");
            }
            tokens.expect("]")?;
        }
        Ok(subscripts)
    }

    /// Whether a name in a subscript runs over positions.
    fn is_letter(&self, name: &str) -> bool {
        let is_single = name.chars().count() == 1 && name.chars().all(char::is_alphabetic);
        ["i", "j"].contains(&name)
            || self.find(name).is_none() && (is_single || self.is_counter(name))
    }

    pub fn is_counter(&self, name: &str) -> bool {
        self.layout.repeats.iter().any(|repeat| repeat.counter.as_deref() == Some(name))
    }

    fn plain_letter(&mut self, name: &str, place: Place) -> Parsed<Subscript> {
        let letter = Letter { name: name.to_owned(), aggregate: self.aggregate };
        self.survey.subscripts.push(letter.clone());
        Ok(Subscript {
            expression: self.index(&letter, place)?,
            written: Written::Letter(letter.name),
        })
    }

    fn index(&self, letter: &Letter, place: Place) -> Parsed<Expression> {
        let Some(indexes) = &self.indexes else {
            return Ok(Expression::Index(self.layout.repeats.len()));
        };
        indexes.of(letter).map(Expression::Index).ok_or_else(|| {
            match indexes.survey.subscripts.contains(letter) {
                true => too_many_letters(place),
                false => self.unknown(&letter.name, place),
            }
        })
    }

    /// A letter that stands for its number, if the name is one.
    fn letter_as_number(&mut self, name: &str, place: Place) -> Parsed<Option<Expression>> {
        let letter = Letter { name: name.to_owned(), aggregate: self.aggregate };
        let is_value = self.position != Position::Subscript && self.find(name).is_some();
        if is_value && self.indexes.as_ref().is_some_and(|it| it.of(&letter).is_some()) {
            return Err(place.error(tr!(
                "`{name}` could be the position, or the value of that name: use another letter for the position",
                name
            )));
        } else if is_value || !self.is_letter(name) {
            return Ok(None);
        }
        let Survey { subscripts, numbers, ranged, .. } = &mut self.survey;
        subscripts.extend((self.position == Position::Subscript).then(|| letter.clone()));
        numbers.extend((self.position != Position::Remark).then(|| letter.clone()));
        let is_ranged = matches!(self.position, Position::Condition | Position::Remark)
            && ["i", "j"].contains(&name);
        ranged.extend(is_ranged.then(|| letter.clone()));
        self.index(&letter, place).map(Some)
    }

    /// Subscripts count from a variable's own dimensions, or from the repeat that it stands in.
    /// More than that are a string's letter, and then the repeats further out.
    fn refer(
        &mut self,
        stem: &str,
        mut written: Vec<Subscript>,
        place: Place,
    ) -> Parsed<Reference> {
        let layout = self.layout;
        let var =
            self.find(stem).map_or_else(|| self.part_of_row(stem, &mut written, place), Ok)?;
        let variable = &layout.variables[var];
        let (axes, letters) = (&variable.axes, usize::from(variable.spelling().is_some()));
        let own = (variable.dimensions - letters).max(1) + letters;
        if let [Subscript { expression: Expression::Number(both @ 10..=99), .. }] = written[..]
            && own > letters + 1
        {
            return Err(place.error(tr!(
                "{both} could be a row, or a row and a column: write `{stem}[{both}][j]` for the row, or `{stem}[{}][{}]`",
                both / 10,
                both % 10,
                both,
                stem
            )));
        }
        let Some(start) = axes.len().checked_sub(own.min(axes.len()).max(written.len())) else {
            return Err(place.error(tr!(
                "`{stem}` has too many subscripts: it takes {}",
                axes.len(),
                stem
            )));
        };
        if let [Subscript { expression: Expression::Index(index), written: Written::Letter(name) }] =
            &written[..]
            && axes[..start].contains(index)
        {
            let letter = Letter { name: name.clone(), aggregate: self.aggregate };
            self.findings.whole_rows.extend(self.is_counter(name).then_some((var, letter)));
            written.clear();
        }
        let (count, end) = (written.len(), start + written.len());
        let mut mention = layout.here(var);
        let mut sighting = vec![Written::Nothing; start];
        for (depth, Subscript { expression, written }) in (start..).zip(written) {
            self.refuse_missing(&expression, axes[depth], place)?;
            mention.subscripts[depth] = expression;
            sighting.push(written);
        }
        self.survey.sightings.push(Sighting {
            var,
            subscripts: sighting,
            aggregate: self.aggregate,
        });
        for depth in end..axes.len() - letters {
            mention.subscripts[depth] = self.every_position(&mention, depth, place)?;
        }
        let is_counted =
            || layout.repeats[layout.repeats[variable.repeat].parent].counter.is_some();
        if letters == 1
            && variable.dimensions == 1
            && count == 1
            && end < axes.len()
            && !is_counted()
        {
            self.findings.unclear_strings.push(without_letter(mention.clone()));
        }
        Ok(Reference { mention, written: count, end })
    }

    /// The index that runs over one axis of a mention, within the subscripts before it.
    pub fn every_position(
        &mut self,
        mention: &Mention,
        depth: usize,
        place: Place,
    ) -> Parsed<Expression> {
        let here = self.layout.here(mention.var).subscripts;
        match &mut self.indexes {
            Some(indexes) if mention.subscripts[..depth] != here[..depth] => {
                indexes.fresh().map(Expression::Index).ok_or_else(|| too_many_letters(place))
            }
            _ => Ok(here[depth].clone()),
        }
    }

    /// A constraint on a position that is never there would be dropped in silence.
    fn refuse_missing(&self, subscript: &Expression, axis: RepeatId, place: Place) -> Parsed<()> {
        let repeat = &self.layout.repeats[axis];
        let at = |position: Expression| {
            subscript.substituted(&|it| (it == axis).then(|| position.clone()))
        };
        let [least, most] =
            match at(repeat.first.clone().plus(1)).excess_over(&at(repeat.first.clone())) {
                Some(0..) => [repeat.first.clone(), repeat.last()].map(at),
                _ => [subscript.clone(), subscript.clone()],
            };
        let is_missing = repeat.first.excess_over(&most) > Some(0)
            || least.excess_over(&repeat.last()) > Some(0);
        match is_missing {
            true => Err(place.error(tr!(
                "there is never such a position: they count from 1 in a program's input, from 0 in a function's arguments, or as in `a[0..n-1]`"
            ))),
            false => Ok(()),
        }
    }

    fn table(&self, name: &str) -> Option<&'a Table> {
        self.layout.tables.iter().find(|table| table.name == name && self.find(name).is_none())
    }

    /// The `y` that `points[i][1]` is. The last subscript is taken away.
    fn part_of_row(&self, name: &str, written: &mut Vec<Subscript>, place: Place) -> Parsed<Var> {
        let table = self.table(name).ok_or_else(|| self.unknown(name, place))?;
        let part = match written.pop().map(|it| it.expression) {
            Some(Expression::Number(part)) if !written.is_empty() => usize::try_from(part).ok(),
            _ => None,
        };
        part.and_then(|part| *table.parts.get(part)?).ok_or_else(|| {
            let names = Vec::from_iter(
                table.parts.iter().flatten().map(|&it| &*self.layout.variables[it].name),
            );
            place.error(tr!(
                "`{name}` has rows: name one of their parts, {}",
                names.join(", "),
                name
            ))
        })
    }

    pub fn operand_of(&self, mention: Mention, is_letter: bool) -> Operand {
        match self.layout.variables[mention.var].kind {
            Kind::Number | Kind::TreeNode { .. } => Expression::Value(mention).into(),
            Kind::Decimal { digits, .. } => Operand::Number(Scaled {
                expression: Expression::Value(mention),
                denominator: 10_i128.pow(digits),
            }),
            Kind::Word(_) => Operand::Word(mention),
            Kind::Letter(_) if is_letter => Operand::Letter(Expression::Value(mention)),
            Kind::Letter(_) => Operand::String(without_letter(mention)),
        }
    }

    /// Of a string, of an array, or of the repeat that a number stands under. `len(words)` is each
    /// string's, like any other use of an array's name, and `words.length` is the array's.
    fn length(
        &mut self,
        stem: &str,
        written: Vec<Subscript>,
        is_len: bool,
        place: Place,
    ) -> Parsed<Expression> {
        let layout = self.layout;
        if let Some(table) = self.table(stem) {
            let times = layout
                .path_to(table.repeat)
                .get(written.len())
                .map(|&it| layout.repeats[it].times.clone());
            return Ok(times.unwrap_or(Expression::Number(table.parts.len() as i128)));
        }
        let Reference { mention, written, mut end } = self.refer(stem, written, place)?;
        let (var, variable) = (mention.var, &layout.variables[mention.var]);
        let is_each_string = written == 0
            && (variable.dimensions == 1 || is_len && !self.arrays.measured_whole.contains(&var));
        if variable.spelling().is_some() && (is_each_string || end == variable.axes.len()) {
            end = variable.axes.len() - 1;
        }
        let repeat = layout.path_to(variable.repeat).get(end).map(|&it| &layout.repeats[it]);
        let repeat = repeat.filter(|it| variable.dimensions > 0 || it.ending != Ending::Counted);
        let subscript = |index| {
            Some(mention.subscripts[variable.axes.iter().position(|&it| it == index)?].clone())
        };
        repeat.map(|repeat| repeat.times.substituted(&subscript)).ok_or_else(|| {
            place.error(tr!("`{0}` has no length: if it is a string, give its characters, as in `{0} in \"a-z\"`", stem))
        })
    }

    /// As in `HW` or `nm`, where each letter is a name.
    fn product_of_letters(&mut self, name: &str, place: Place) -> Parsed<Operand> {
        let mut product = Expression::Number(1);
        for factor in name.split_inclusive(|_| true) {
            self.find(factor).ok_or_else(|| self.unknown(name, place))?;
            let Reference { mention, .. } = self.refer(factor, Vec::new(), place)?;
            let factor = self.as_number(self.operand_of(mention, false), place)?.whole(place)?;
            product = factor.with(Operator::Multiply, product);
        }
        Ok(product.into())
    }

    pub fn unknown(&self, name: &str, place: Place) -> FormatError {
        let names = self.layout.variables.iter().filter(|it| it.is_written());
        let mut names = Vec::from_iter(names.map(|it| &*it.name));
        names.dedup();
        place.error(match nearest(name, &names) {
            Some(near) => tr!("the layout has no `{name}`: did you mean `{near}`?", name, near),
            None => tr!(
                "the layout has no `{name}`: it has {}",
                shortened(&names.join(", "), LONGEST_LIST),
                name
            ),
        })
    }
}

impl Names for Scope<'_> {
    fn named(&mut self, name: &str, place: Place, tokens: &mut Tokens) -> Parsed<Operand> {
        let is_call = tokens.is_at("(") && !tokens.is_at_bracketed_test();
        let is_known = self.layout.split_name(name).is_some();
        if ["sum", "count", "max", "min"].contains(&name) && (is_call || name == "sum" && !is_known)
        {
            return self.aggregate(name, place, tokens);
        } else if name == "len" && tokens.skip("(") {
            let (name, place) = tokens.name()?;
            let (stem, written) = self.subscripted(name, place, tokens)?;
            return tokens
                .expect(")")
                .and_then(|()| self.length(stem, written, true, place))
                .map(Operand::from);
        } else if let Some(index) = self.letter_as_number(name, place)? {
            return Ok(index.into());
        } else if !is_known && ["true", "false"].contains(&name) {
            return Ok(Operand::Quoted(name.to_owned()));
        } else if !is_known
            && is_call
            && !name.chars().all(|it| self.find(&it.to_string()).is_some())
        {
            return Err(place.error(tr!(
                "a format has no `{name}(…)`: leave that to a validator, or write `unread \"…\"`",
                name
            )));
        } else if !is_known {
            return self.product_of_letters(name, place);
        }
        let (stem, written) = self.subscripted(name, place, tokens)?;
        if tokens.skip_all(&[".", "length"]) || tokens.skip_all(&[".", "size"]) {
            tokens.skip_all(&["(", ")"]);
            return self.length(stem, written, false, place).map(Operand::from);
        }
        let Reference { mention, written, end } = self.refer(stem, written, place)?;
        let is_letter = written > 0 && end == mention.subscripts.len();
        Ok(self.operand_of(mention, is_letter))
    }

    /// The length of a string.
    fn in_bars(&self, inner: Operand, place: Place) -> Parsed<Scaled> {
        let Operand::String(Mention { var, subscripts }) = inner else {
            return self.as_number(inner, place);
        };
        let length = self.layout.length_var(var);
        Ok(Scaled {
            expression: Expression::Value(Mention { var: length, subscripts }),
            denominator: 1,
        })
    }

    fn name_of(&self, mention: &Mention) -> &str {
        &self.layout.variables[mention.var].name
    }
}

fn without_letter(mut string: Mention) -> Mention {
    string.subscripts.pop();
    string
}

fn too_many_letters(place: Place) -> FormatError {
    place.error(tr!(
        "a constraint has at most {MOST_LETTERS} letters beside those of its arrays",
        MOST_LETTERS
    ))
}
