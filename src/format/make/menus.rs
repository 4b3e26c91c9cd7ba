//! The few values that a variable chooses from, and the patterns that spell a string of them.

use super::pattern::{Automaton, likely_letters};
use crate::format::FormatError;
use crate::format::constraint::{Constraint, Rule, Set, Test, Text};
use crate::format::expression::{Expression, Var};
use crate::format::layout::{Kind, Layout};

pub(super) fn automata(
    layout: &Layout,
    constraints: &[Constraint],
    errors: &mut Vec<FormatError>,
) -> Vec<(Var, Automaton)> {
    let mut automata = Vec::new();
    for Constraint { place, rule, .. } in constraints {
        if let Rule::Holds { test: Test::Matches(string, pattern), only_if: None } = rule
            && layout.here(string.var).subscripts.starts_with(&string.subscripts)
        {
            match Automaton::new(&pattern.syntax) {
                Ok(automaton) => automata.push((string.var, automaton)),
                Err(_) => errors.push(place.error(tr!(
                    "this pattern counts too far: write `*` or `+`, and bound `len({})`",
                    layout.variables[string.var].name
                ))),
            }
        }
    }
    automata
}

/// A string's are those that some line names for it.
pub(super) fn menu(layout: &Layout, constraints: &[Constraint], var: Var) -> Option<Vec<i128>> {
    let always = constraints.iter().find_map(|constraint| match &constraint.rule {
        Rule::Holds { test: Test::Among(value, set), only_if: None }
            if layout.plain(value) == Some(var) =>
        {
            Some(set.listed.to_vec())
        }
        _ => None,
    });
    let named = |has_spaces: bool| {
        let letters = |test: &Test| match test {
            Test::Among(Expression::Value(letter), set) if letter.var == var => set.listed.to_vec(),
            Test::Matches(string, pattern) if string.var == var => {
                let automaton = Automaton::new(&pattern.syntax).ok();
                let letters = likely_letters(pattern.regex.as_str(), has_spaces);
                letters
                    .filter(|&it| automaton.as_ref().is_none_or(|known| known.can_read(it)))
                    .collect()
            }
            Test::CompareStrings(Text::Named(string), _, Text::Quoted(letters))
            | Test::CompareStrings(Text::Quoted(letters), _, Text::Named(string))
                if string.var == var =>
            {
                letters.clone()
            }
            &Test::Compare(Expression::Value(ref letter), _, Expression::Number(code))
            | &Test::Compare(Expression::Number(code), _, Expression::Value(ref letter))
                if letter.var == var =>
            {
                vec![code]
            }
            _ => Vec::new(),
        };
        constraints.iter().flat_map(Constraint::tests).flat_map(letters).collect()
    };
    let listed: Set = match &layout.variables[var].kind {
        _ if always.is_some() => return always,
        Kind::Letter(spelling) => named(spelling.has_spaces),
        Kind::Word(choices) => {
            choices.iter().filter_map(|word| layout.code_of_word(&word.text)).collect()
        }
        Kind::Number | Kind::Decimal { .. } | Kind::TreeNode { .. } => return None,
    };
    Some(listed.listed.to_vec())
}
