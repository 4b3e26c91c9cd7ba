//! A variable as a constraint names it, with a subscript for each of its axes.

use super::arithmetic::Names;
use super::indexes::{Letter, Sighting, Survey, Written};
use super::lexer::Token;
use super::scope::{Position, Scope};
use super::tokens::Tokens;
use super::{FormatError, Parsed};
use crate::format::expression::{Expression, Mention, RepeatId, Var};
use crate::format::layout::{MOST_LETTERS, Place, Table};

/// A variable with a subscript for each of its axes.
pub(super) struct Reference {
    pub mention: Mention,
    /// How many subscripts were written, and up to which axis they go.
    pub written: usize,
    pub end: usize,
}

pub(super) struct Subscript {
    expression: Expression,
    written: Written,
}

impl<'a> Scope<'a> {
    /// A variable with whatever subscripts follow.
    pub fn reference(&mut self, tokens: &mut Tokens) -> Parsed<Reference> {
        let (name, place) = tokens.name()?;
        let (stem, subscripts) = self.subscripted(name, place, tokens)?;
        self.refer(stem, subscripts, place)
    }

    pub fn subscripted<'n>(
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
    pub fn letter_as_number(&mut self, name: &str, place: Place) -> Parsed<Option<Expression>> {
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
    pub fn refer(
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
            self.findings.unclear_strings.push(mention.clone().without_letter());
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

    pub fn table(&self, name: &str) -> Option<&'a Table> {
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
}

fn too_many_letters(place: Place) -> FormatError {
    place.error(tr!(
        "a constraint has at most {MOST_LETTERS} letters beside those of its arrays",
        MOST_LETTERS
    ))
}
