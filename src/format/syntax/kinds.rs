//! Finds out from the constraints which names are strings, words, decimals or trees. That decides
//! what `|s|` or `s_1` means, so it comes before they are parsed.

use super::lexer::{Line, MOST_DECIMALS, Numeral, Token, too_fine};
use super::tokens::Tokens;
use super::{Faults, Parsed, sets};
use crate::format::case::code_of;
use crate::format::constraint::{Constraint, Relation, Rule, Test};
use crate::format::expression::{Expression, Var};
use crate::format::layout::{Ending, Kind, Layout, Literal, Node, Place, Spelling};
use crate::format::text::number;

/// What the way of writing says about arrays of strings.
#[derive(Default)]
pub(super) struct StringArrays {
    /// Those whose letters are given as in `grid[i][j] in "01"`. Each element is one letter, unless
    /// its length is stated.
    pub of_letters: Vec<Var>,
    /// Those of them whose `len(grid)` is the array's length, and not each element's.
    pub measured_whole: Vec<Var>,
}

/// A name in a constraint, before anything is known about it.
#[derive(Clone, Copy)]
struct Named<'a> {
    stem: &'a str,
    subscripts: usize,
}

pub(super) fn declare(layout: &mut Layout, lines: &[Line], faults: &mut Faults) -> StringArrays {
    let mut arrays = StringArrays::default();
    for line in lines {
        let mut is_start = true;
        for tokens in Tokens::of(line).onwards() {
            if is_start && let Err(fault) = declare_at(layout, tokens, &mut arrays) {
                faults.add(line, fault);
                break;
            }
            is_start = [",", ";", "(", "if", "and", "or"].iter().any(|it| tokens.is_at(it));
        }
    }
    for tokens in lines.iter().flat_map(|line| Tokens::of(line).onwards()) {
        let sorted = argument_of("sorted", layout, tokens);
        for var in sorted.map_or(Vec::new(), |(it, _)| layout.homes(it.stem).collect()) {
            if let Kind::TreeNode { is_search_tree, .. } = &mut layout.variables[var].kind {
                *is_search_tree = true;
            }
        }
    }
    let whole =
        arrays.of_letters.iter().copied().filter(|&var| is_measured_whole(layout, var, lines));
    StringArrays { measured_whole: whole.collect(), ..arrays }
}

fn declare_at(layout: &mut Layout, tokens: Tokens, arrays: &mut StringArrays) -> Parsed<()> {
    let place = tokens.place();
    let homes = |layout: &Layout, named: Named| Vec::from_iter(layout.homes(named.stem));
    if let Some((named, _)) = argument_of("balanced", layout, tokens) {
        return homes(layout, named)
            .into_iter()
            .try_for_each(|it| as_string(layout, it, false, place));
    } else if let Some((named, _)) = argument_of("binary_tree", layout, tokens) {
        return homes(layout, named).into_iter().try_for_each(|var| as_tree(layout, var, place));
    } else if let Some((named, mut after)) = argument_of("decimals", layout, tokens) {
        let kind = decimals(&mut after)?;
        return homes(layout, named)
            .into_iter()
            .try_for_each(|it| change(layout, it, kind.clone(), place));
    }
    let mut after = tokens;
    let Some(named) = named(layout, &mut after) else { return Ok(()) };
    while after.skip(",") && self::named(layout, &mut after).is_some() {}
    if !after.is_at_membership() {
        return Ok(());
    }
    let is_pattern = after.is_at("matches");
    after.take();
    for var in homes(layout, named) {
        let variable = &layout.variables[var];
        let letters = usize::from(variable.spelling().is_some());
        let dimensions = variable.dimensions - letters;
        let mut set = after;
        match set.take() {
            Token::Quoted(text) => {
                if !is_pattern && dimensions > 0 && named.subscripts == dimensions {
                    arrays.of_letters.push(var);
                }
                as_string(
                    layout,
                    var,
                    text.contains(' ') || is_pattern && text.contains("\\s"),
                    place,
                )?;
            }
            Token::Sign("{") if named.subscripts + letters > variable.axes.len() => {
                as_string(layout, var, false, place)?;
            }
            Token::Sign("{") => {
                let Ok(words) = sets::words(&mut set) else { continue };
                let is_number = |it: &Literal| {
                    number(&it.text).is_some() && !(it.is_quoted && layout.is_function())
                };
                let mut all =
                    if let Kind::Word(known) = &variable.kind { known.clone() } else { Vec::new() };
                if !all.is_empty() || !words.iter().all(is_number) {
                    words.iter().for_each(|word| _ = layout.intern(&word.text));
                    all.extend(words);
                    change(layout, var, Kind::Word(all), place)?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// The `= 2` or `<= 2` after `decimals(x)`.
pub(super) fn decimals(tokens: &mut Tokens) -> Parsed<Kind> {
    let (start, is_padded) = (*tokens, tokens.skip("="));
    match (is_padded || tokens.skip("<="), tokens.take()) {
        (true, &Token::Number(Numeral { value, decimals: 0, .. })) => {
            let digits = u32::try_from(value).ok().filter(|&digits| digits <= MOST_DECIMALS);
            Ok(Kind::Decimal {
                digits: digits.ok_or_else(|| start.place().error(too_fine()))?,
                is_padded,
            })
        }
        _ => Err(start.expected(&tr!("the number of digits, as in `= 2` or `<= 2`"))),
    }
}

fn change(layout: &mut Layout, var: Var, kind: Kind, place: Place) -> Parsed<()> {
    let is_count = layout.is_count(var);
    let variable = &mut layout.variables[var];
    let is_more_words = matches!((&variable.kind, &kind), (Kind::Word(_), Kind::Word(_)));
    if is_count || variable.kind != Kind::Number && variable.kind != kind && !is_more_words {
        return Err(place.error(tr!("`{}` is a count, or has its values already", variable.name)));
    }
    variable.kind = kind;
    Ok(())
}

fn as_string(layout: &mut Layout, var: Var, has_spaces: bool, place: Place) -> Parsed<()> {
    if layout.variables[var].spelling().is_none() {
        change(layout, var, Kind::Number, place)?;
        make_string(layout, var);
    }
    let is_in_array = !layout.is_function() && layout.variables[var].dimensions > 1;
    if has_spaces && is_in_array {
        return Err(place.error(tr!(
            "strings with spaces cannot be told apart on one line: write them under `repeat`"
        )));
    } else if let Kind::Letter(spelling) = &mut layout.variables[var].kind {
        spelling.has_spaces |= has_spaces;
    }
    Ok(())
}

pub(super) fn make_string(layout: &mut Layout, var: Var) {
    let length = add_beside(layout, var, &format!("len({})", layout.variables[var].name));
    layout.variables[var].kind =
        Kind::Letter(Spelling { length, has_spaces: false, may_be_empty: false });
    layout.add_letters(var, length);
}

fn as_tree(layout: &mut Layout, var: Var, place: Place) -> Parsed<()> {
    if !layout.is_function() || layout.variables[var].dimensions == 0 {
        return Err(place.error(tr!(
            "a binary tree is an array that a function takes, as in `solution(root[n])`"
        )));
    } else if let Kind::TreeNode { .. } = layout.variables[var].kind {
        return Ok(());
    }
    change(
        layout,
        var,
        Kind::TreeNode { children: layout.variables.len(), is_search_tree: false },
        place,
    )?;
    add_beside(layout, var, "(children)");
    Ok(())
}

/// A number that the input does not show, with one value for each of `var`.
fn add_beside(layout: &mut Layout, var: Var, name: &str) -> Var {
    let mut beside = layout.variables[var].clone();
    (beside.name, beside.kind) = (name.to_owned(), Kind::Number);
    layout.variables.push(beside);
    layout.variables.len() - 1
}

/// Takes a name with its subscripts.
fn named<'a>(layout: &Layout, tokens: &mut Tokens<'a>) -> Option<Named<'a>> {
    let (stem, attached) = layout.split_name(tokens.name().ok()?.0)?;
    let mut subscripts = attached.len();
    while tokens.is_at("[") {
        subscripts += 1 + tokens.in_bracket().filter(|it| **it == Token::Sign(",")).count();
        let mut depth = 0;
        while let token = tokens.take()
            && *token != Token::End
        {
            depth += i32::from(*token == Token::Sign("[")) - i32::from(*token == Token::Sign("]"));
            if depth == 0 {
                break;
            }
        }
    }
    Some(Named { stem, subscripts })
}

/// The name in `function(name)`, and what follows that.
fn argument_of<'a>(
    function: &str,
    layout: &Layout,
    mut tokens: Tokens<'a>,
) -> Option<(Named<'a>, Tokens<'a>)> {
    let named = tokens.skip_all(&[function, "("]).then(|| named(layout, &mut tokens))??;
    tokens.skip(")").then_some((named, tokens))
}

/// `len(grid)` is the array's if the other reading makes no sense: `len(grid[i])` is written too,
/// the array's count would have no bounds, or a table's cells would be as long as that count.
fn is_measured_whole(layout: &Layout, var: Var, lines: &[Line]) -> bool {
    let variable = &layout.variables[var];
    let outermost = variable.axes[variable.axes.len() - variable.dimensions];
    let counts = Vec::from_iter(
        layout.repeats[outermost].times.mentions().map(|it| &layout.variables[it.var].name),
    );
    let has_count =
        |line: &Line| Tokens::of(line).onwards().any(|it| counts.iter().any(|name| it.is_at(name)));
    let measures = |line: &Line, is_subscripted: bool| {
        let mut lengths =
            Tokens::of(line).onwards().filter_map(|it| argument_of("len", layout, it));
        lengths.any(|(it, _)| it.stem == variable.name && (it.subscripts > 0) == is_subscripted)
    };
    let has_dot_length = |line: &Line| {
        Tokens::of(line)
            .onwards()
            .any(|mut it| it.skip_all(&[&variable.name, "."]) && !it.is_at_end())
    };
    let is_table = variable.dimensions > 2;
    !counts.is_empty() && !lines.iter().any(|line| has_count(line) || has_dot_length(line))
        || lines
            .iter()
            .any(|it| measures(it, true) || is_table && measures(it, false) && has_count(it))
}

/// Adds what goes without saying.
pub(super) fn with_implied(
    layout: &Layout,
    arrays: &StringArrays,
    stated: Vec<Constraint>,
) -> Vec<Constraint> {
    let mut implied = Implied { layout, arrays, stated: &stated, constraints: Vec::new() };
    implied.nodes(&layout.nodes, false);
    for (var, _) in layout.tallies() {
        let rule = Rule::Between { var, low: 0, high: crate::draws::Script::MOST_DRAWS as i128 };
        implied.constraints.push(Constraint {
            place: layout.variables[var].place,
            over: Vec::new(),
            rule,
        });
    }
    // They come last, so that a case that breaks both is shown the line that was written.
    let implied = implied.constraints;
    stated.into_iter().chain(implied).collect()
}

struct Implied<'a> {
    layout: &'a Layout,
    arrays: &'a StringArrays,
    stated: &'a [Constraint],
    constraints: Vec<Constraint>,
}

impl Implied<'_> {
    fn nodes(&mut self, nodes: &[Node], is_whole_line: bool) {
        let layout = self.layout;
        for node in nodes {
            match node {
                Node::Literal(_) => {}
                Node::Value(var) => self.string(*var, is_whole_line && nodes.len() == 1),
                Node::Line(_, fields) => self.nodes(fields, true),
                Node::Repeat(id, body) => {
                    let repeat = &layout.repeats[*id];
                    if layout.is_function() && repeat.ending == Ending::Counted {
                        let rule = Rule::Length(*id);
                        self.constraints.push(Constraint::in_each_turn(
                            layout,
                            repeat.place,
                            repeat.parent,
                            rule,
                        ));
                    }
                    self.nodes(body, false);
                }
                Node::Either(selector, branches) => {
                    self.add(
                        *selector,
                        Test::Among(
                            layout.value(*selector),
                            branches.iter().map(|it| it.code).collect(),
                        ),
                    );
                    branches
                        .iter()
                        .for_each(|it| self.nodes(std::slice::from_ref(&it.line), false));
                }
            }
        }
    }

    fn string(&mut self, var: Var, is_whole_line: bool) {
        let layout = self.layout;
        let Some(Spelling { length, .. }) = layout.variables[var].spelling() else { return };
        let is_length = |it: &Expression| layout.plain(it) == Some(length);
        let has_floor = self.stated.iter().any(|constraint| match &constraint.rule {
            Rule::Between { var, low, .. } => *var == length && *low > i128::MIN,
            Rule::Holds { test: Test::Compare(left, relation, right), only_if: None } => {
                *relation != Relation::Unequal && is_length(right)
                    || *relation == Relation::Equal && is_length(left)
            }
            _ => false,
        });
        // Beside other words, an empty one could not be seen.
        let least = !(has_floor && (is_whole_line || layout.is_function()));
        let at_most =
            |less: Expression, more: Expression| Test::Compare(less, Relation::AtMost, more);
        self.add(var, at_most(Expression::Number(least.into()), layout.value(length)));
        let is_about_length = |constraint: &Constraint| match &constraint.rule {
            Rule::Between { var, .. } => *var == length,
            _ => constraint.vars().contains(&length),
        };
        if self.arrays.of_letters.contains(&var) && !self.stated.iter().any(is_about_length) {
            self.add(var, at_most(layout.value(length), Expression::Number(1)));
        }
        let has_letters = |test: &Test| match test {
            Test::Among(Expression::Value(it), _) | Test::Matches(it, _) => it.var == var,
            _ => false,
        };
        if !self.stated.iter().flat_map(Constraint::tests).any(has_letters) {
            self.add(var, Test::Among(layout.value(var), "()".chars().map(code_of).collect()));
        }
    }

    fn add(&mut self, var: Var, test: Test) {
        self.constraints.push(Constraint::holds(
            self.layout,
            self.layout.variables[var].place,
            test,
            None,
        ));
    }
}
