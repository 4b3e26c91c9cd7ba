//! Parses the constraints: the lines below the first blank one.

use std::cell::Cell;

use super::indexes::{Reach, Survey};
use super::kinds::StringArrays;
use super::lexer::{Line, Token, unescaped};
use super::properties::{PROPERTIES, count_from_zero, join_graphs};
use super::scope::{Position, Scope};
use super::tokens::Tokens;
use super::{Faults, Parsed, doubts};
use crate::format::constraint::{Constraint, Relation, Test};
use crate::format::expression::{Expression, RepeatId, Var};
use crate::format::layout::{Layout, Place};

/// A constraint whose names stand in several repeats is read for at most this many combinations.
const MOST_COMBINATIONS: usize = 256;

struct ConstraintParser<'a> {
    layout: &'a Layout,
    arrays: &'a StringArrays,
    aggregates: Cell<usize>,
    constraints: Vec<Constraint>,
    unread: Vec<String>,
    /// Each with the places of its constraint and its comma.
    list_heads: Vec<(Var, [Place; 2])>,
    shifted: Vec<RepeatId>,
}

/// One reading of what stands between two commas or semicolons.
struct Item {
    constraints: Vec<Constraint>,
    /// Whether it ends with words such as `if …`, which could be meant for its neighbours too.
    is_qualified: bool,
}

/// Also returns the sentences after `unread`.
pub(super) fn parse(
    layout: &Layout,
    arrays: &StringArrays,
    lines: &[Line],
    faults: &mut Faults,
) -> (Vec<Constraint>, Vec<String>) {
    let mut parser = ConstraintParser {
        layout,
        arrays,
        aggregates: Cell::new(0),
        constraints: Vec::new(),
        unread: Vec::new(),
        list_heads: Vec::new(),
        shifted: Vec::new(),
    };
    let mut list_heads = Vec::new();
    for line in lines {
        let known = parser.constraints.len();
        let is_reported = faults.errors.iter().any(|it| it.line == Tokens::of(line).place().line);
        if let Err(fault) = line.fault.clone().map_or_else(|| parser.line(Tokens::of(line)), Err) {
            parser.constraints.truncate(known);
            parser.list_heads.clear();
            if !is_reported {
                faults.add(line, fault);
            }
        }
        list_heads.extend(parser.list_heads.drain(..).map(|head| (line, head)));
    }
    let doubts = list_heads.into_iter().filter_map(|(line, (head, comma))| {
        Some((line, doubts::in_comma(layout, head, comma, &parser.constraints).err()?))
    });
    doubts.for_each(|(line, fault)| faults.add(line, fault));
    for line in lines {
        let mut own =
            parser.constraints.iter().filter(|it| it.place.line == Tokens::of(line).place().line);
        let fault = own.find_map(|it| doubts::in_positions(layout, &parser.shifted, it).err());
        fault.into_iter().for_each(|fault| faults.add(line, fault));
    }
    join_graphs(&mut parser.constraints);
    count_from_zero(&mut parser.constraints);
    (parser.constraints, parser.unread)
}

impl ConstraintParser<'_> {
    fn line(&mut self, mut tokens: Tokens) -> Parsed<()> {
        let has_options = tokens.onwards().any(|it| it.is_at("or"));
        let mut comma = None;
        loop {
            let is_qualified = self.item(&mut tokens, has_options)?;
            let is_last =
                [".", ",", ";"].iter().any(|it| tokens.is_at(it)) && *tokens.ahead(1) == Token::End;
            let next_comma = (tokens.is_at(",") && !is_last).then(|| tokens.place());
            if let Some(comma) = comma.or(next_comma).filter(|_| is_qualified) {
                return Err(comma.error(tr!(
                    "the condition or the reach on this line could be for both sides of this comma: write `;` if it is for one, or repeat it on a line for each"
                )));
            } else if is_last || !tokens.skip(",") && !tokens.skip(";") {
                return if is_last { Ok(()) } else { tokens.expect_end() };
            }
            comma = next_comma;
        }
    }

    /// Says whether it is qualified. It is read once for each meaning of its names.
    fn item(&mut self, tokens: &mut Tokens, has_options: bool) -> Parsed<bool> {
        let (layout, start) = (self.layout, *tokens);
        if let (true, Token::Quoted(sentence)) = (tokens.is_at("unread"), tokens.ahead(1)) {
            *tokens = tokens.after_one().after_one();
            self.unread.push(unescaped(sentence));
            return Ok(false);
        }
        let scope = |homes: &[Var], survey: Option<Survey>| Scope {
            has_options,
            ..Scope::new(layout, self.arrays, &self.aggregates, homes.to_vec(), survey)
        };
        let mut first = scope(&[], None);
        first.item(tokens)?;
        doubts::in_spelling(layout, start, *tokens)?;
        let mut is_qualified = false;
        for homes in combinations(layout, &first.survey, start.place())? {
            let mut surveying = scope(&homes, None);
            surveying.item(&mut { start })?;
            let mut scope = scope(&homes, Some(surveying.survey));
            let item = scope.item(&mut { start })?;
            for constraint in
                item.constraints.into_iter().filter(|it| is_at_home(layout, it, &homes))
            {
                doubts::in_meaning(&scope, &constraint)?;
                let is_same = |known: &Constraint| {
                    (known.place, &known.rule) == (constraint.place, &constraint.rule)
                };
                if homes.is_empty() || !self.constraints.iter().any(is_same) {
                    self.constraints.push(constraint);
                }
            }
            let heads = scope.findings.list_heads.into_iter();
            self.list_heads.extend(heads.map(|(head, comma)| (head, [start.place(), comma])));
            self.shifted.extend(scope.findings.shifted);
            is_qualified |= item.is_qualified;
        }
        Ok(is_qualified)
    }
}

/// Each way to choose one variable for each name that has several.
fn combinations(layout: &Layout, survey: &Survey, place: Place) -> Parsed<Vec<Vec<Var>>> {
    let outside = survey.sightings.iter().filter(|it| it.aggregate.is_none());
    let mut choices = Vec::from_iter(
        outside.map(|it| Vec::from_iter(layout.homes(&layout.variables[it.var].name))),
    );
    choices.sort();
    choices.dedup();
    choices.iter().filter(|homes| homes.len() > 1).try_fold(vec![Vec::new()], |all, homes| {
        let longer =
            all.iter().flat_map(|chosen| homes.iter().map(|&home| [&chosen[..], &[home]].concat()));
        Some(Vec::from_iter(longer)).filter(|it| it.len() <= MOST_COMBINATIONS).ok_or_else(|| {
            place.error(tr!(
                "the names on this line stand in too many repeats: give each a line of its own"
            ))
        })
    })
}

/// Of the variables that have one name, a constraint means the one nearest to its other variables.
fn is_at_home(layout: &Layout, constraint: &Constraint, homes: &[Var]) -> bool {
    let closeness = |own: Var, other: Var| {
        let [ours, theirs] = [own, other].map(|it| layout.path_to(layout.variables[it].repeat));
        let branches = |var: Var| {
            let repeats = layout.path_to(layout.variables[var].repeat).into_iter();
            let around = repeats.filter_map(|it| layout.repeats[it].only_in.clone());
            Vec::from_iter(around.chain(layout.variables[var].only_in.clone()))
        };
        let shares_line = branches(own).iter().any(|ours| {
            branches(other).iter().any(|it| {
                it.selector == ours.selector
                    && it.codes.iter().any(|code| ours.codes.contains(code))
            })
        });
        (ours.iter().zip(&theirs).take_while(|(a, b)| a == b).count(), shares_line)
    };
    let mut vars = constraint.vars();
    // A length stands for its string.
    let strings = (0..layout.variables.len())
        .filter(|&it| layout.variables[it].spelling().is_some_and(|it| vars.contains(&it.length)));
    vars.extend(Vec::from_iter(strings));
    let is_same_name = |a: Var, b: Var| layout.variables[a].name == layout.variables[b].name;
    vars.iter().filter(|it| homes.contains(it)).all(|&own| {
        let others = || {
            vars.iter().filter(move |&&it| {
                !is_same_name(own, it)
                    && !layout.variables[it]
                        .name
                        .ends_with(&format!("({})", layout.variables[own].name))
            })
        };
        let best = |var: Var| others().map(|&other| closeness(var, other)).max();
        layout.homes(&layout.variables[own].name).all(|rival| best(rival) <= best(own))
    })
}

impl Scope<'_> {
    fn item(&mut self, tokens: &mut Tokens) -> Parsed<Item> {
        let (start, place) = (*tokens, tokens.place());
        let is_property = PROPERTIES.iter().any(|word| tokens.is_at_call(word));
        let (properties, tests) = match is_property {
            true => (self.property(tokens)?, Vec::new()),
            false => (Vec::new(), self.test(tokens, false)?.into_conjuncts()),
        };
        let operands = Vec::from_iter(tests.iter().flat_map(Test::operands));
        let conditions = self.qualifiers(tokens, &operands)?;
        let takes_reach = operands
            .iter()
            .chain(&Vec::from_iter(conditions.iter().flat_map(Test::operands)))
            .any(|it| it.aggregates().next().is_some())
            || PROPERTIES[..3].iter().any(|word| start.is_at_call(word));
        if is_property && !conditions.is_empty() {
            return Err(place.error(tr!("this holds for a whole array, so it takes no condition")));
        } else if self.survey.reach.is_some() && !takes_reach && self.indexes.is_some() {
            self.refuse_idle_reach(place)?;
        }
        self.refuse_whole_rows(
            start.up_to(*tokens).any(|it| matches!(it, Token::Sign("=" | "!="))),
            place,
        )?;
        let is_qualified = !conditions.is_empty() || self.survey.reach.is_some();
        let only_if = match conditions.len() {
            0 | 1 => conditions.into_iter().next(),
            _ => Some(Test::All(conditions)),
        };
        let mut constraints = properties;
        for test in
            tests.iter().cloned().chain(outer_bounds(&tests)).filter(|_| self.indexes.is_some())
        {
            self.refuse_open_reach(&test, false)?;
            only_if.iter().try_for_each(|condition| self.refuse_open_reach(condition, true))?;
            constraints.push(self.constraint(&test, only_if.as_ref(), place));
        }
        Ok(Item { constraints, is_qualified })
    }

    /// Takes `if …`, a remark and a reach, in any order, and returns the conditions.
    fn qualifiers(&mut self, tokens: &mut Tokens, operands: &[Expression]) -> Parsed<Vec<Test>> {
        let mut conditions = Vec::new();
        loop {
            let place = tokens.place();
            if tokens.skip("if") {
                self.position = Position::Condition;
                conditions.extend(self.test(tokens, false)?.into_conjuncts());
            } else if tokens.is_at_bracketed_test()
                || tokens.is_at("for")
                    && !matches!(tokens.ahead(1), Token::Name(it) if it == "each")
            {
                let is_bracketed =
                    !tokens.skip_all(&["for", "all"]) && !tokens.skip("for") && tokens.skip("(");
                self.position = Position::Remark;
                let remark = self.test(tokens, is_bracketed)?;
                if is_bracketed {
                    tokens.expect(")")?;
                }
                conditions.extend(self.narrowing(
                    remark,
                    &Vec::from_iter(operands.iter().flat_map(Expression::mentions)),
                    place,
                )?);
            } else if self.survey.reach.is_none() && tokens.skip_all(&["in", "all"]) {
                self.survey.reach = Some(Reach::InAll);
            } else if self.survey.reach.is_none() && tokens.skip_all(&["for", "each"]) {
                self.survey.reach = Some(Reach::ForEach(tokens.name()?.0.to_owned()));
            } else {
                return Ok(conditions);
            }
        }
    }

    /// `for each i` adds nothing where `i` is a subscript anyway. Any other reach would be dropped.
    fn refuse_idle_reach(&self, place: Place) -> Parsed<()> {
        match &self.survey.reach {
            Some(Reach::ForEach(name)) if self.survey.subscripts.iter().any(|it| it.name == *name) => Ok(()),
            _ => Err(place.error(tr!("`for each` and `in all` belong to a sum, a count, `max`, `min`, `distinct`, `sorted` or `permutation`"))),
        }
    }

    fn refuse_whole_rows(&self, is_equation: bool, place: Place) -> Parsed<()> {
        let mut rows = self.findings.whole_rows.iter();
        match rows.find(|(_, letter)| is_equation || self.survey.numbers.contains(letter)) {
            Some((var, letter)) => Err(place.error(tr!(
                "`{name}_{i}` could be all of row {i}, or one position in it: write `{name}` for the row, or `{name}[{i}][{i}]`",
                name = self.layout.variables[*var].name,
                i = letter.name
            ))),
            None => Ok(()),
        }
    }
}

/// The constant at the end of `1 <= a_i < a_{i+1} <= 9` is meant for all of `a`, and so also for an
/// array of one.
fn outer_bounds(chain: &[Test]) -> Vec<Test> {
    let is_order = |it: &Relation| matches!(it, Relation::Less | Relation::AtMost);
    let bound = |pair: &[Test]| {
        let [Test::Compare(first, own, middle), Test::Compare(again, next, last)] = pair else {
            return None;
        };
        let is_same_array = |a: &Expression, b: &Expression| matches!((a, b), (Expression::Value(a), Expression::Value(b)) if a.var == b.var);
        let relation = match () {
            () if middle != again || !is_order(own) || !is_order(next) => return None,
            () if is_same_array(first, middle) && last.indexes().len() < middle.indexes().len() => {
                *next
            }
            () if is_same_array(middle, last) && first.indexes().len() < middle.indexes().len() => {
                *own
            }
            () => return None,
        };
        Some(Test::Compare(first.clone(), relation, last.clone()))
    };
    chain.windows(2).filter_map(bound).collect()
}
