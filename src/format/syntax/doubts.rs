//! Constraints that parse, but that could be meant otherwise, or would have no effect.

use super::Parsed;
use super::arithmetic::KEYWORDS;
use super::lexer::{Grouping, Numeral, Token};
use super::remarks::{begins_elsewhere, has_own_index};
use super::scope::Scope;
use super::tokens::Tokens;
use crate::format::constraint::{Constraint, Relation, Rule, Test};
use crate::format::expression::{Expression, Mention, RepeatId, Var};
use crate::format::layout::{Kind, Layout, Place, WIDEST_MARGIN};

/// What shows in the tokens of one constraint, which go from `start` to `end`.
pub(super) fn in_spelling(layout: &Layout, start: Tokens, end: Tokens) -> Parsed<()> {
    let length = start.up_to(end).count();
    let is_order = |it: &Token| matches!(it, Token::Sign("<" | "<=" | ">" | ">="));
    let is_bound = start.up_to(end).any(is_order);
    let is_decimal = |it: &Token| {
        let homes = if let Token::Name(name) = it {
            layout.split_name(name).map(|it| layout.homes(it.0))
        } else {
            None
        };
        homes
            .into_iter()
            .flatten()
            .any(|var| matches!(layout.variables[var].kind, Kind::Decimal { .. }))
    };
    let has_decimals = start.up_to(end).any(is_decimal) || !layout.tables.is_empty();
    let mut before = &Token::End;
    for tokens in start.onwards().take(length) {
        let place = tokens.place();
        match tokens.peek() {
            &Token::Number(Numeral { value, grouping: Grouping::None, .. })
                if is_bound && lost_power(value).is_some() =>
            {
                let power = lost_power(value).unwrap_or_default();
                let plain = format!("{} + {}", value - value % 100, value % 100);
                return Err(place.error(tr!(
                        "{value} could be a power that lost its superscript: write `{power}` for that, or `{plain}` for the number",
                        value,
                        power,
                        plain
                    )));
            }
            Token::Number(Numeral { grouping: Grouping::Commas, .. })
                if is_order(before) && is_order(tokens.ahead(1)) =>
            {
                return Err(place.error(tr!(
                    "a comma between digits could group them or part them: leave it out for one number, or put a space after it for two"
                )));
            }
            Token::Number(Numeral { grouping: Grouping::Point, .. })
                if !has_decimals
                    && !matches!(tokens.ahead(1), Token::Sign("*" | "(") | Token::Name(_))
                    && *before != Token::Sign("*") =>
            {
                return Err(place.error(tr!(
                    "a bound with a point is for a decimal: add a line such as `decimals(x) = 2`, or write a whole number"
                )));
            }
            Token::Number(_)
                if matches!(before, Token::Sign("/" | "^")) && is_factor(tokens.after_one()) =>
            {
                return Err(place.error(tr!(
                    "what follows this number could belong to it: write brackets, as in `n / (2k)`, or a `*`"
                )));
            }
            Token::Name(name) => in_name(
                layout,
                name,
                tokens,
                start.up_to(end).filter(|it| *it == tokens.peek()).count() > 1,
            )?,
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

/// Whether a product would be implied with what is next.
fn is_factor(tokens: Tokens) -> bool {
    matches!(tokens.peek(), Token::Name(name) if !KEYWORDS.contains(&&**name))
        || tokens.is_at("(") && !tokens.is_at_bracketed_test()
}

/// A subscript that has lost its braces, as in `a_n-1`, `Ai+1` or `a(i+1)`, would become arithmetic.
/// `a_i+1` alone is how TeX writes that arithmetic.
fn in_name(layout: &Layout, name: &str, tokens: Tokens, comes_twice: bool) -> Parsed<()> {
    let (place, after) = (tokens.place(), tokens.after_one());
    let Some((stem, subscripts)) = layout.split_name(name) else { return Ok(()) };
    let is_array = layout.homes(stem).any(|var| layout.variables[var].dimensions > 0);
    let has_letter =
        after.in_bracket().any(|it| matches!(it, Token::Name(it) if it == "i" || it == "j"));
    if after.is_at("(")
        && is_factor(after)
        && subscripts.is_empty()
        && (is_array || has_letter || name != stem)
    {
        return Err(place.error(tr!(
            "the bracket after `{stem}` could be a subscript, or a factor: write `{stem}[…]` or `{stem} * (…)`",
            stem
        )));
    }
    let Some(last) = subscripts.last() else { return Ok(()) };
    let is_count = layout.homes(last).next().is_some() && !["i", "j"].contains(last);
    let amount = match (after.peek(), after.ahead(1)) {
        (Token::Sign(sign @ ("+" | "-")), Token::Number(it)) => format!("{sign}{}", it.value),
        (Token::Sign(sign @ ("+" | "-")), Token::Name(it))
            if is_count && layout.homes(it).next().is_some() =>
        {
            format!("{sign}{it}")
        }
        _ => return Ok(()),
    };
    let is_joined = after.place().column == place.column + name.chars().count();
    match is_joined && (comes_twice || is_count || !name.contains('_')) {
        true => Err(place.error(tr!(
            "what follows `{name}` could belong to its subscript: write `{stem}[{letter}{amount}]` for that, or `{stem}[{letter}]{amount}`",
            name,
            stem,
            letter = subscripts.join(","),
            amount
        ))),
        false => Ok(()),
    }
}

/// If a remark has numbered an array otherwise than the layout, no position of it is clear.
pub(super) fn in_positions(
    layout: &Layout,
    shifted: &[RepeatId],
    constraint: &Constraint,
) -> Parsed<()> {
    let operands = constraint.operands();
    let is_fixed = |it: &Mention| {
        let mut subscripts = it.subscripts.iter().zip(&layout.variables[it.var].axes);
        subscripts.any(|(it, axis)| shifted.contains(axis) && !has_own_index(it))
    };
    let is_numbered =
        |it: &Expression| has_own_index(it) && it.indexes().iter().any(|it| shifted.contains(it));
    match operands.iter().any(|it| is_numbered(it) || it.mentions().any(is_fixed)) {
        true => Err(begins_elsewhere(constraint.place)),
        false => Ok(()),
    }
}

/// What shows in one finished constraint.
pub(super) fn in_meaning(scope: &Scope, constraint: &Constraint) -> Parsed<()> {
    let (layout, place) = (scope.layout, constraint.place);
    let operands = constraint.operands();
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
    let is_far = |it: &&Expression| match it {
        Expression::Number(value) => value.abs() > WIDEST_MARGIN,
        _ => matches!(it, Expression::Value(_)),
    };
    let has_condition = matches!(constraint.rule, Rule::Holds { only_if: Some(_), .. });
    for each in constraint.over.iter().filter(|it| it.margin.is_some() && !has_condition) {
        let mut subscripts = mentions.iter().flat_map(|it| &it.subscripts);
        if subscripts.any(|it| it.indexes().contains(&each.index) && it.parts().iter().any(is_far))
        {
            return Err(place.error(tr!("it is not clear where this subscript's letter begins: add its range, as in `if 1 <= i <= n`")));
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
    [item, comma]: [Place; 2],
    constraints: &[Constraint],
) -> Parsed<()> {
    let is_ceiling = |constraint: &Constraint| match &constraint.rule {
        Rule::Between { var, high, .. } => *var == head && *high < i128::MAX,
        Rule::Holds { test: Test::Compare(less, relation, more), only_if: None } => {
            let is_head = |it: &Expression| layout.plain(it) == Some(head);
            *relation != Relation::Unequal && is_head(less)
                || *relation == Relation::Equal && is_head(more)
        }
        Rule::Holds { test: Test::Among(value, _), only_if: None } => {
            layout.plain(value) == Some(head)
        }
        _ => false,
    };
    match constraints.iter().any(|it| it.place != item && is_ceiling(it)) {
        true => Err(comma.error(tr!(
            "this comma could end a constraint, or join `{}` and the next name: write `;` to end it, or give each of the two a line",
            layout.variables[head].name
        ))),
        false => Ok(()),
    }
}
