//! Ties the names of a fact to the layout's.

use super::Meaning;
use crate::statement::formula::{Formula, Head};
use crate::statement::layout::{Layout, Role, Variable};
use crate::statement::spelling::Style;
use crate::statement::tokens::is_among;

/// A string of digits looks like a number in the samples, so the facts must tell.
pub(in crate::statement) fn mark_strings(layout: &mut Layout, facts: &[Formula]) {
    let mut strings = Vec::new();
    for fact in facts.iter().flat_map(Formula::all).filter(|_| layout.style == Style::Program) {
        let Some(subject) =
            fact.parts.first().and_then(|it| it.all().into_iter().find_map(|it| layout.found(it)))
        else {
            continue;
        };
        let Some(variable) = subject.stem().and_then(|it| layout.variable(it)) else { continue };
        let is_one_value = subject.parts.len() >= variable.spans.len();
        let is_long = variable.shown.is_empty() || variable.shown.iter().any(|it| it.len() > 1);
        let is_string = match fact.called() {
            "string" => is_one_value || is_long,
            "letters" => is_long || variable.spans.is_empty(),
            "len" => is_one_value && !fact.all().iter().any(|it| matches!(it.head, Head::Run(_))),
            "size" => {
                variable.spans.is_empty()
                    && facts.iter().flat_map(Formula::all).any(|it| it.called() == "element")
            }
            _ => {
                fact.stem() == subject.stem()
                    && fact.parts.len() > variable.spans.len()
                    && is_long
                    && !variable.is_in_case
            }
        };
        strings.extend(is_string.then(|| variable.name.clone()));
    }
    let huge = facts.iter().flat_map(Formula::links).filter(|it| digits_of_huge(it.2).is_some());
    strings.extend(huge.filter_map(|it| it.0.stem().map(str::to_owned)));
    layout.variables.iter_mut().for_each(|it| it.is_text |= strings.contains(&it.name));
}

/// The k of a 10^k that no number of a format can reach.
pub(super) fn digits_of_huge(power: &Formula) -> Option<i128> {
    const MOST_DIGITS: i128 = 30;
    let is_of_ten = power.called() == "^" && power.parts[0].constant() == Some(10);
    power.parts.get(1)?.constant().filter(|it| is_of_ten && *it > MOST_DIGITS)
}

impl Layout {
    /// The same name as the layout has it, with its subscripts set apart.
    pub(in crate::statement) fn found(&self, name: &Formula) -> Option<Formula> {
        let stem = name.stem()?;
        let named = |stem: &str, subscripts: &[Formula]| {
            Formula::new(Head::Name(stem.to_owned()), subscripts.to_vec())
        };
        let is_index = |it: &&Formula| it.bare_name().is_some_and(|it| is_among("i j k", it));
        let (indexes, fixed): (Vec<_>, Vec<_>) = name.parts.iter().partition(is_index);
        if let Some(suffix) = fixed
            .into_iter()
            .map(Formula::flat)
            .collect::<Option<String>>()
            .filter(|it| !it.is_empty())
            && let Some(own) = self
                .variable(&format!("{stem}_{suffix}"))
                .or(self.variable(&format!("{stem}{suffix}")))
        {
            return Some(named(&own.name, &Vec::from_iter(indexes.into_iter().cloned())));
        } else if let Some(variable) = self.variable(stem) {
            let depth =
                variable.spans.len() + usize::from(variable.letters.is_some() || variable.is_text);
            let is_glued = |it: &Formula| {
                variable.spans.len() + usize::from(variable.letters.is_some()) > 1
                    || it.bare_name() == Some("ij")
            };
            return Some(match &name.parts[..] {
                [only]
                    if depth > 1
                        && is_glued(only)
                        && self.variable(&only.flat().unwrap_or_default()).is_none() =>
                {
                    only.split_in_two().map_or(name.clone(), |two| named(stem, &two))
                }
                _ => name.clone(),
            });
        }
        // Copying glues a subscript to its name, as in `starti` or `A1`.
        let mut splits = (1..stem.len()).rev().filter_map(|at| stem.split_at_checked(at));
        splits.find_map(|(stem, rest)| {
            let (stem, rest) = (stem.trim_end_matches('_'), rest.trim_start_matches('_'));
            let subscript = rest.parse().map_or(Formula::name(rest), Formula::number);
            let is_subscript = is_among("i j k ij", rest)
                || subscript.constant().is_some()
                || self.variable(rest).is_some();
            let has_subscripts = self.variable(stem).is_some_and(|it| {
                !it.spans.is_empty() || it.is_text || it.is_in_case && is_among("i j", rest)
            });
            let glued = named(stem, &[&[subscript], &name.parts[..]].concat());
            (is_subscript && (has_subscripts || self.variable(&format!("{stem}_{rest}")).is_some()))
                .then(|| self.found(&glued))?
        })
    }

    pub(super) fn of_name(&self, name: &Formula) -> Option<&Variable> {
        self.variable(name.stem()?)
    }
}

impl Meaning<'_> {
    /// `whole` is a fact and its conditions. A name that stands for several gives it once for each.
    pub(super) fn resolved(&self, whole: &Formula) -> Option<Vec<Formula>> {
        let mut variants = self.enumerated(whole);
        if let Some(first) = variants
            .first()
            .filter(|it| {
                it.all().iter().any(|it| is_among("node_value tree_nodes list_nodes", it.called()))
            })
            .cloned()
        {
            let nodes = self
                .layout
                .variables
                .iter()
                .filter(|it| matches!(it.role, Role::ListNodes | Role::TreeNodes));
            variants =
                Vec::from_iter(nodes.map(|variable| first.replaced(&|it| of_nodes(it, variable))));
        }
        let resolve = |variant: &Formula| {
            let mut ranges = Vec::new();
            let mut whole = self.resolve(variant, &mut ranges)?;
            whole.parts[1].parts.extend(ranges);
            Some(whole)
        };
        variants.iter().map(resolve).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())
    }

    /// `x_i` is `x_1` and `x_2` where those are single values, and `points[i][j]` is each part.
    fn enumerated(&self, whole: &Formula) -> Vec<Formula> {
        let values_of = |name: &Formula| {
            let (stem, letter) = (
                name.stem()?,
                name.parts.last()?.bare_name().filter(|it| self.layout.variable(it).is_none())?,
            );
            let values = match self.layout.variable(stem).map(|it| &it.role) {
                Some(Role::Table(parts)) if name.parts.len() == 2 => {
                    Vec::from_iter(0..parts.len() as i128)
                }
                Some(_) => return None,
                None => Vec::from_iter(
                    (0..10).filter(|it| self.layout.variable(&format!("{stem}_{it}")).is_some()),
                ),
            };
            Some(Vec::from_iter(
                values.into_iter().map(|it| whole.with(letter, &Formula::number(it))),
            ))
            .filter(|it| !it.is_empty())
        };
        whole.all().into_iter().find_map(values_of).unwrap_or(vec![whole.clone()])
    }

    /// `ranges` gets the positions that each run is over.
    fn resolve(&self, formula: &Formula, ranges: &mut Vec<Formula>) -> Option<Formula> {
        if formula.stem().is_some() {
            return self.name(formula, ranges);
        }
        if formula.called() == "count"
            || is_among("sum min max", formula.called()) && formula.parts.len() == 1
        {
            return self.aggregate(formula, ranges);
        }
        let mut parts =
            formula.parts.iter().map(|it| self.resolve(it, ranges)).collect::<Option<Vec<_>>>()?;
        let variable = parts.first().and_then(|it| self.layout.of_name(it));
        Some(match (&formula.head, formula.called(), variable) {
            (Head::Run(letter), ..) if parts[0].bare_name() != Some(letter) => {
                ranges.push(Formula::rising([
                    parts[1].clone(),
                    Formula::name(letter),
                    parts[2].clone(),
                ]));
                parts.swap_remove(0)
            }
            (_, "tuple" | "set", Some(_)) if parts.len() == 1 => parts.swap_remove(0),
            (_, "calls", _) => {
                Formula::name(&self.layout.variables.iter().find(|it| it.role == Role::Calls)?.name)
            }
            (_, "kind", _) => Formula::name(self.layout.selector.as_ref()?),
            (_, "first", Some(variable)) => {
                let first = variable
                    .spans
                    .get(parts[0].parts.len())
                    .map_or(Formula::number(self.layout.style.first_position()), |it| {
                        it.first.clone()
                    });
                Formula::new(parts[0].head.clone(), parts[0].parts.iter().cloned().chain([first]))
            }
            (_, "element", Some(variable)) => self.element(&parts[0], variable)?,
            (_, "len" | "size", Some(variable)) if parts.len() == 1 => {
                length(&parts[0], variable, formula.called())?
            }
            (_, "size", None) => Formula::call("abs", parts),
            _ => Formula::new(formula.head.clone(), parts),
        })
    }

    /// `None` unless it is over all of its array's positions at once.
    fn aggregate(&self, call: &Formula, ranges: &mut Vec<Formula>) -> Option<Formula> {
        let mut own_ranges = Vec::new();
        let each = self.resolve(call.parts.first()?, &mut own_ranges)?;
        let mut names = each.all().into_iter().filter(|it| self.layout.of_name(it).is_some());
        (names.all(|it| self.is_everywhere(it)) && self.telling(&each, &own_ranges)?.is_empty())
            .then_some(())?;
        let variable = self.layout.of_name(&each);
        let is_text = variable.is_some_and(|it| it.is_text);
        // "S_i contains an x" is said of each row, and not of all together.
        let depth = variable.map_or(0, |it| it.spans.len() + usize::from(is_text));
        if (1..depth).contains(&each.parts.len()) {
            return None;
        }
        let counted = call.parts[1..]
            .iter()
            .map(|it| if is_text { as_text(it) } else { self.resolve(it, ranges) });
        let parts: Option<Vec<_>> =
            [Some(self.without_subscripts(&each))].into_iter().chain(counted).collect();
        Some(Formula::new(call.head.clone(), parts?))
    }

    fn name(&self, name: &Formula, ranges: &mut Vec<Formula>) -> Option<Formula> {
        let Some(found) = self.layout.found(name) else {
            let factors = name
                .split_in_two()
                .filter(|it| it.iter().all(|it| self.layout.of_name(it).is_some()));
            // It may yet be an index or a literal.
            return self
                .definition(name)
                .or(factors.map(|it| Formula::call("*", it)))
                .or(name.bare_name().map(|_| name.clone()));
        };
        let variable = self.layout.of_name(&found)?;
        let mut subscripts =
            found.parts.iter().map(|it| self.resolve(it, ranges)).collect::<Option<Vec<_>>>()?;
        let depth = variable.spans.len()
            + usize::from(variable.is_text && !variable.is_in_case || variable.letters.is_some());
        let is_short_text = variable.is_text && variable.shown.iter().all(|it| it.len() == 1);
        if variable.is_in_case
            && subscripts.len() > depth
            && (!variable.is_text || is_short_text)
            && self.is_index(&subscripts[0])
        {
            subscripts.remove(0);
        }
        match (&variable.role, &subscripts[..]) {
            (Role::Table(parts), [row, part]) => {
                let name = parts.get(usize::try_from(part.constant()?).ok()?)?;
                Some(Formula::new(Head::Name(name.clone()), [row.clone()]))
            }
            _ => (subscripts.len() <= variable.spans.len() + usize::from(variable.is_text))
                .then(|| Formula::new(found.head, subscripts)),
        }
    }

    /// The value of a name that is only short for a length, as in `n == s.length`.
    fn definition(&self, name: &Formula) -> Option<Formula> {
        let links = self.facts.iter().flat_map(Formula::links).filter(|it| it.1 == "=");
        let mut values = links
            .flat_map(|(left, _, right)| [(left, right), (right, left)])
            .filter(|it| it.0 == name)
            .map(|it| it.1);
        let is_length = |it: &&Formula| {
            it.called() == "len"
                && it
                    .parts
                    .first()
                    .and_then(Formula::bare_name)
                    .is_some_and(|it| self.layout.variable(it).is_some())
        };
        self.resolve(values.find(is_length)?, &mut Vec::new())
    }

    pub(super) fn is_index(&self, formula: &Formula) -> bool {
        formula.bare_name().is_some_and(|it| it.len() == 1 && self.layout.variable(it).is_none())
    }

    /// Whether a name's subscripts are only different letters, so that it stands for all of its values.
    pub(super) fn is_everywhere(&self, name: &Formula) -> bool {
        (0..name.parts.len())
            .all(|at| self.is_index(&name.parts[at]) && !name.parts[..at].contains(&name.parts[at]))
    }

    pub(super) fn without_subscripts(&self, formula: &Formula) -> Formula {
        formula.replaced(&|it| self.layout.of_name(it).map(|it| Formula::name(&it.name)))
    }

    /// One of an array's values, or of a string's letters.
    fn element(&self, name: &Formula, variable: &Variable) -> Option<Formula> {
        let is_array = name.parts.len() < variable.spans.len();
        let depth = variable.spans.len() + usize::from(!is_array && variable.is_text);
        let letters = ["i", "j", "k", "l"]
            .into_iter()
            .filter(|it| !name.mentions(it) && self.layout.variable(it).is_none());
        let subscripts = name
            .parts
            .iter()
            .cloned()
            .chain(letters.map(Formula::name))
            .take(depth.max(name.parts.len()));
        let element = Formula::new(name.head.clone(), subscripts);
        Some(if name.parts.is_empty() || element == *name {
            element
        } else {
            Formula::call("in_row", [element])
        })
    }

    /// Whether each name that the layout lacks is a subscript somewhere.
    pub(super) fn has_only_indexes_free(&self, fact: &Formula, conditions: &[Formula]) -> bool {
        let all = Vec::from_iter(conditions.iter().chain([fact]).flat_map(Formula::all));
        let is_subscript = |letter: &str| {
            all.iter()
                .any(|it| it.stem().is_some() && it.parts.iter().any(|it| it.mentions(letter)))
        };
        let takes_literals = is_among("letters among matches permutation or", fact.called());
        takes_literals
            || all
                .iter()
                .filter_map(|it| it.stem())
                .all(|name| self.layout.variable(name).is_some() || is_subscript(name))
    }
}

/// `in_row(a[i][j])` is each value of one row, where `a[i][j]` alone is each of the whole table.
pub(super) fn name_in(subject: &Formula) -> &Formula {
    if subject.called() == "in_row" { &subject.parts[0] } else { subject }
}

fn of_nodes(formula: &Formula, nodes: &Variable) -> Option<Formula> {
    match formula.called() {
        "node_value" => Some(Formula::name(&nodes.name)),
        "tree_nodes" | "list_nodes" => Some(nodes.spans[0].count()),
        _ => None,
    }
}

/// `|x|` is a length only if `x` is no number.
fn length(name: &Formula, variable: &Variable, call: &str) -> Option<Formula> {
    Some(match (&variable.role, variable.spans.get(name.parts.len())) {
        (_, Some(span)) if span.count().called() == "len" => {
            Formula::call("length", [name.clone()])
        }
        (_, Some(_)) if name.parts.is_empty() && call == "size" && !variable.is_text => {
            Formula::call("abs", [name.clone()])
        }
        (_, Some(span)) => span.count(),
        (Role::Table(parts), None) => Formula::number(parts.len() as i128),
        _ if variable.is_text => Formula::call("len", [name.clone()]),
        _ => (call == "size").then(|| Formula::call("abs", [name.clone()]))?,
    })
}

/// A digit or a letter that stands for itself, however the page has marked it.
pub(super) fn as_text(literal: &Formula) -> Option<Formula> {
    Some(Formula::text(literal.spelling().or(literal.bare_name())?))
}
