//! Constraints that parse, but that could be meant otherwise, or would have no effect.

use super::Parsed;
use super::lexer::{Grouping, Numeral, Token};
use super::scope::Scope;
use super::tokens::Tokens;
use crate::format::constraint::{Constraint, Relation, Rule, Test};
use crate::format::expression::{Expression, Var};
use crate::format::layout::{Layout, Place};

/// What shows in the tokens of one constraint, which go from `start` to `end`.
pub(super) fn in_spelling(layout: &Layout, start: Tokens, end: Tokens) -> Parsed<()> {
    let length = start.up_to(end).count();
    let is_order = |it: &Token| matches!(it, Token::Sign("<" | "<=" | ">" | ">="));
    let is_bound = start.up_to(end).any(is_order);
    let mut before = &Token::End;
    for tokens in start.onwards().take(length) {
        let place = tokens.place();
        match tokens.peek() {
            &Token::Number(Numeral { value, grouping: Grouping::None, .. }) if is_bound => {
                if let Some(power) = lost_power(value) {
                    let plain = format!("{} + {}", value - value % 100, value % 100);
                    return Err(place.error(tr!(
                        "{value} could be a power that lost its superscript: write `{power}` for that, or `{plain}` for the number",
                        value,
                        power,
                        plain
                    )));
                }
            }
            Token::Number(Numeral { grouping: Grouping::Commas, .. })
                if is_order(before) && is_order(tokens.ahead(1)) =>
            {
                return Err(place.error(tr!(
                    "a comma between digits could group them or part them: write `1100` for one number, or `1, 100` for two"
                )));
            }
            Token::Name(name)
                if may_lose_braces(layout, tokens)
                    && start.up_to(end).filter(|it| *it == tokens.peek()).count() > 1 =>
            {
                let (stem, subscripts) = layout.split_name(name).unwrap_or_default();
                return Err(place.error(tr!(
                    "what follows `{name}` could belong to its subscript: write `{stem}[{letter}+1]` for that, or `{stem}[{letter}] + 1`",
                    name,
                    stem,
                    letter = subscripts.join(",")
                )));
            }
            _ => {}
        }
        before = tokens.peek();
    }
    Ok(())
}

/// What a page's 10⁵ or 2³¹ was, before copying made it 105 or 231.
pub fn lost_power(value: i128) -> Option<String> {
    match value {
        103..=109 => Some(format!("10^{}", value - 100)),
        1010..=1018 => Some(format!("10^{}", value - 1000)),
        231 | 263 => Some(format!("2^{}", value - 200)),
        _ => None,
    }
}

/// As in `A_i+1` or `Ai+1`, with nothing between the parts.
fn may_lose_braces(layout: &Layout, mut tokens: Tokens) -> bool {
    let Ok((name, place)) = tokens.name() else { return false };
    layout.split_name(name).is_some_and(|(_, subscripts)| !subscripts.is_empty())
        && tokens.place().column == place.column + name.chars().count()
        && matches!((tokens.peek(), tokens.ahead(1)), (Token::Sign("+" | "-"), Token::Number(_)))
}

/// What shows in one finished constraint.
pub(super) fn in_meaning(scope: &Scope, constraint: &Constraint) -> Parsed<()> {
    let (layout, place) = (scope.layout, constraint.place);
    let operands = Vec::from_iter(constraint.tests().into_iter().flat_map(Test::operands));
    let mentions = Vec::from_iter(operands.iter().flat_map(Expression::mentions));
    for (first, second) in mentions.iter().flat_map(|a| mentions.iter().map(move |b| (a, b))) {
        let [ours, theirs] = [first, second].map(|it| &layout.variables[it.var]);
        let names = [&ours.name, &theirs.name];
        if let Some((own, other)) = ours.only_in.as_ref().zip(theirs.only_in.as_ref())
            && first.subscripts == second.subscripts
            && own.selector == other.selector
            && !own.codes.iter().any(|code| other.codes.contains(code))
        {
            return Err(place.error(tr!(
                "`{0}` and `{1}` are never on one line: write `{0}_i` and `{1}_j` to compare each with each",
                names[0],
                names[1]
            )));
        }
        let [own, other] = [ours, theirs].map(|it| &layout.repeats[it.axis()]);
        let are_plain = [first, second].iter().all(|it| ***it == layout.here(it.var));
        let is_string = ours.spelling().is_some() || theirs.spelling().is_some();
        if are_plain
            && !is_string
            && own.parent == other.parent
            && own.first != other.first
            && !ours.axes.is_empty()
            && !theirs.axes.is_empty()
            && own.times.excess_over(&other.times) == Some(0)
        {
            return Err(place.error(tr!(
                "`{0}` and `{1}` begin at different positions: say which go together, as in `{0}_i` and `{1}_i`, or `{0}_i` and `{1}_j` for all pairs",
                names[0],
                names[1]
            )));
        }
    }
    if let Rule::Holds {
        test: Test::Compare(Expression::Value(left), relation, Expression::Value(right)),
        only_if: None,
    } = &constraint.rule
        && matches!(relation, Relation::Unequal | Relation::Less)
        && left.var == right.var
        && left
            .subscripts
            .iter()
            .chain(&right.subscripts)
            .all(|it| matches!(it, Expression::Index(_)))
    {
        return Err(place.error(tr!(
            "this fails where both are the same position: add `if i != j` or `if i < j`"
        )));
    }
    Ok(())
}

/// In `l <= r <= n, x <= 5`, the comma may join `n, x`, or end a constraint. It joins them if `n`
/// would be left without an upper bound otherwise.
pub(super) fn in_comma(
    layout: &Layout,
    head: Var,
    comma: Place,
    constraints: &[Constraint],
) -> Parsed<()> {
    let is_ceiling = |constraint: &Constraint| match &constraint.rule {
        Rule::Between { var, high, .. } => *var == head && *high < i128::MAX,
        Rule::Holds { test: Test::Compare(less, relation, more), only_if: None } => {
            let is_head = |it: &Expression| layout.plain(it) == Some(head);
            *relation != Relation::Unequal && is_head(less)
                || *relation == Relation::Equal && is_head(more)
        }
        _ => false,
    };
    match constraints.iter().any(|it| it.place.line != comma.line && is_ceiling(it)) {
        true => Err(comma.error(tr!(
            "this comma could end a constraint, or join `{}` and the next name: write `;` to end it, or give each of the two a line",
            layout.variables[head].name
        ))),
        false => Ok(()),
    }
}
