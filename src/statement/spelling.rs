//! Writes a formula as a format has it.

use super::formula::{Formula, Head};
use crate::format::{is_predicate, lost_power};

pub(super) const INDENT: &str = "    ";
/// The calls that a format has beside its predicates.
const CALLS: [&str; 11] = [
    "min",
    "max",
    "abs",
    "sum",
    "len",
    "count",
    "distinct",
    "sorted",
    "permutation",
    "decimals",
    "balanced",
];

/// How subscripts are written.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Style {
    #[default]
    Program,
    Function,
}

/// How tightly an operator holds its operands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grip {
    Or,
    And,
    Sum,
    Product,
    Power,
    Whole,
}

impl Style {
    pub fn first_position(self) -> i128 {
        i128::from(self == Self::Program)
    }

    /// `None` if a format has no way to say it.
    pub fn spelled(self, formula: &Formula) -> Option<String> {
        self.within(formula, Grip::Or)
    }

    fn within(self, formula: &Formula, outer: Grip) -> Option<String> {
        let part = |at: usize, grip: Grip| self.within(formula.parts.get(at)?, grip);
        let all = |grip: Grip| {
            formula.parts.iter().map(|it| self.within(it, grip)).collect::<Option<Vec<_>>>()
        };
        let (text, grip) = match (&formula.head, formula.called()) {
            (Head::Number(digits), _) => match digits.parse().map(bound) {
                Ok(text) if text.contains(' ') => (text, Grip::Sum),
                _ => (digits.clone(), Grip::Whole),
            },
            (Head::Text(text), _) => (quoted(text), Grip::Whole),
            (Head::Name(name), _) => (self.subscripted(name, &all(Grip::Sum)?), Grip::Whole),
            (Head::Chain(signs), _) => {
                let sides = all(Grip::Sum)?;
                let signs = signs.iter().map(|sign| if sign == "∈" { "in" } else { sign });
                (
                    sides[0].clone()
                        + &String::from_iter(
                            signs.zip(&sides[1..]).map(|(sign, side)| format!(" {sign} {side}")),
                        ),
                    Grip::And,
                )
            }
            (_, "or") => (all(Grip::And)?.join(" or "), Grip::Or),
            (_, "list") => (all(Grip::And)?.join(" and "), Grip::And),
            (_, sign @ ("+" | "-")) => {
                (format!("{} {sign} {}", part(0, Grip::Sum)?, part(1, Grip::Product)?), Grip::Sum)
            }
            (_, sign @ ("*" | "%")) => (
                format!("{} {sign} {}", part(0, Grip::Product)?, part(1, Grip::Power)?),
                Grip::Product,
            ),
            (_, "negative") => (format!("-{}", part(0, Grip::Product)?), Grip::Product),
            (_, "^") => {
                (format!("{}^{}", part(0, Grip::Whole)?, part(1, Grip::Whole)?), Grip::Power)
            }
            // A format's `/` rounds down, and a statement's does not.
            (_, "/") => (
                format!("\\frac{{{}}}{{{}}}", part(0, Grip::Sum)?, part(1, Grip::Sum)?),
                Grip::Power,
            ),
            (_, "floor") => match &formula.parts[..] {
                [ratio] if ratio.called() == "/" => (
                    format!(
                        "{} / {}",
                        self.within(&ratio.parts[0], Grip::Product)?,
                        self.within(&ratio.parts[1], Grip::Power)?
                    ),
                    Grip::Sum,
                ),
                _ => return None,
            },
            (_, "tuple") => (format!("({})", all(Grip::Sum)?.join(", ")), Grip::Whole),
            (_, "set") => (format!("{{{}}}", all(Grip::Sum)?.join(", ")), Grip::Whole),
            (_, "length") => (format!("{}.length", part(0, Grip::Whole)?), Grip::Whole),
            (_, name) if CALLS.contains(&name) || is_predicate(name) => {
                (format!("{name}({})", all(Grip::Sum)?.join(", ")), Grip::Whole)
            }
            _ => return None,
        };
        Some(if grip < outer { format!("({text})") } else { text })
    }

    fn subscripted(self, name: &str, subscripts: &[String]) -> String {
        match (self, subscripts) {
            (_, []) => name.to_owned(),
            (Self::Function, _) => format!("{name}[{}]", subscripts.join("][")),
            (Self::Program, [only]) if only.len() == 1 => format!("{name}_{only}"),
            (Self::Program, _) => format!("{name}_{{{}}}", subscripts.join(",").replace(' ', "")),
        }
    }
}

pub(super) fn quoted(word: &str) -> String {
    format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
}

/// A number as a bound, in a way that cannot be taken for a power that lost its superscript.
pub fn bound(value: i128) -> String {
    match lost_power(value.abs()) {
        None => value.to_string(),
        Some(_) => format!(
            "{} {} {}",
            value - value % 100,
            if value < 0 { '-' } else { '+' },
            value.abs() % 100
        ),
    }
}
