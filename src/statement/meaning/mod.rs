//! From what a sentence says to a format's lines. Whatever does not fit the layout gives `None`.
//!
//! `names` ties a fact's names to the layout, `positions` drops the conditions that go without
//! saying, and `properties` hands each call that a phrase means to the file that writes it.

mod choices;
mod comparisons;
mod graphs;
mod names;
mod positions;
mod properties;

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::formula::{Formula, Head};
use super::layout::Layout;
use super::tokens::is_among;
use crate::format::lost_power;

pub(super) use names::mark_strings;

/// These are far more often meant as they stand than as powers of two.
const ROUND: [i128; 4] = [240, 250, 255, 256];

pub(super) struct Meaning<'a> {
    pub layout: &'a Layout,
    /// All that the page states.
    pub facts: &'a [Formula],
    pub is_directed: bool,
    pub has_lost_powers: bool,
    /// Each number that was taken for a power.
    pub restored: RefCell<BTreeSet<i128>>,
}

/// What stands around a fact.
#[derive(Clone, Default)]
struct Setting {
    conditions: Vec<Formula>,
    /// Whether a sum is over all test cases.
    is_overall: bool,
}

impl Meaning<'_> {
    pub fn lines(&self, fact: &Formula) -> Option<Vec<String>> {
        let lines = self.within(fact, &Setting::default())?;
        lines.iter().all(|it| !it.contains(char::is_control)).then_some(lines)
    }

    fn within(&self, fact: &Formula, setting: &Setting) -> Option<Vec<String>> {
        let each = |facts: &[Formula], setting: &Setting| {
            Some(
                facts
                    .iter()
                    .map(|it| self.within(it, setting))
                    .collect::<Option<Vec<_>>>()?
                    .concat(),
            )
        };
        match (fact.called(), &fact.parts[..]) {
            ("list", facts) => each(facts, setting),
            ("overall", facts) => each(facts, &Setting { is_overall: true, ..setting.clone() }),
            // A remark in brackets is a condition on positions, or else one more fact.
            ("remark", [fact, remarks]) => {
                let is_condition = |it: &&Formula| {
                    it.parts.iter().any(|it| it.items().iter().any(|it| self.is_index(it)))
                };
                let (conditions, more): (Vec<_>, Vec<_>) =
                    remarks.items().iter().partition(is_condition);
                let facts =
                    Formula::call("list", [fact].into_iter().chain(more.iter().copied()).cloned());
                let is_clear = more.iter().all(|it| it.links().all(|(_, sign, _)| sign != "="));
                self.within(
                    &Formula::call(
                        "if",
                        [facts, Formula::call("list", conditions.into_iter().cloned())],
                    ),
                    setting,
                )
                .filter(|_| is_clear)
            }
            ("if", [fact, more]) => self.within(
                fact,
                &Setting {
                    conditions: [&setting.conditions, more.items()].concat(),
                    ..setting.clone()
                },
            ),
            ("", parts) if parts.iter().any(|it| it.head == Head::Dots) => {
                each(&without_dots(fact)?, setting)
            }
            _ if setting.conditions.iter().any(|it| self.narrows_a_sum(it, fact)) => None,
            _ => {
                let whole = Formula::call(
                    "if",
                    [fact.clone(), Formula::call("list", setting.conditions.clone())],
                );
                let variants = self.resolved(&self.with_powers(&whole, false)?)?;
                Some(
                    variants
                        .iter()
                        .map(|it| {
                            self.written(&it.parts[0], &it.parts[1].parts, setting.is_overall)
                        })
                        .collect::<Option<Vec<_>>>()?
                        .concat(),
                )
            }
        }
    }

    /// As in "the sum of a_i is at most 9 for i ≤ 2". A format's sum is over all positions.
    fn narrows_a_sum(&self, condition: &Formula, fact: &Formula) -> bool {
        let mut indexes = condition.all().into_iter().filter(|it| self.is_index(it));
        let sums = Vec::from_iter(fact.all().into_iter().filter(|it| it.called() == "sum"));
        indexes.any(|index| sums.iter().any(|sum| sum.all().contains(&index)))
    }

    /// The fact's names are the layout's by now.
    fn written(
        &self,
        fact: &Formula,
        conditions: &[Formula],
        is_overall: bool,
    ) -> Option<Vec<String>> {
        let conditions = self.telling(fact, conditions)?;
        let is_over_many = fact
            .all()
            .iter()
            .any(|it| is_among("sum count distinct permutation sorted tree graph", it.called()));
        if !self.has_only_indexes_free(fact, &conditions) || is_over_many && !conditions.is_empty()
        {
            return None;
        }
        let ending = match conditions.is_empty() {
            true => self.reach(fact, is_overall)?,
            false => format!(" if {}", self.spelled(&Formula::call("list", conditions.clone()))?),
        };
        let lines = match self.as_distinct(fact, &conditions) {
            Some(distinct) => return self.property(&distinct),
            None => self.property(fact)?,
        };
        Some(lines.into_iter().map(|line| line + &ending).collect())
    }

    fn spelled(&self, formula: &Formula) -> Option<String> {
        self.layout.style.spelled(formula)
    }

    /// How far a sum or a count reaches, where there are test cases.
    fn reach(&self, fact: &Formula, is_overall: bool) -> Option<String> {
        let is_aggregate = |it: &&Formula| {
            is_among("sum count", it.called())
                || is_among("min max", it.called()) && it.parts.len() == 1
        };
        let Some(aggregate) = fact.all().into_iter().find(is_aggregate) else {
            return Some(String::new());
        };
        let variable =
            aggregate.all().into_iter().find_map(|it| self.layout.variable(it.stem()?))?;
        let is_single =
            variable.spans.is_empty() && !(variable.is_text && aggregate.called() == "count");
        let is_nested = variable.spans.len() + usize::from(variable.is_text) > 1;
        Some(match self.layout.variables.iter().find(|it| it.is_in_case && it.spans.is_empty()) {
            Some(first) if variable.is_in_case && !is_single && !is_overall => {
                format!(" for each {}", first.name)
            }
            _ if variable.is_in_case && !is_single || is_nested => " in all".to_owned(),
            _ => String::new(),
        })
    }

    /// With `10^5` for the 105 of a page that has lost its superscripts. `None` where that is open.
    fn with_powers(&self, formula: &Formula, is_bound: bool) -> Option<Formula> {
        match (&formula.head, formula.constant()) {
            _ if !self.has_lost_powers => Some(formula.clone()),
            (Head::Number(_), Some(value)) => match lost_power(value) {
                Some(power) if is_bound => {
                    self.restored.borrow_mut().insert(value);
                    let (base, exponent) = power.split_once('^')?;
                    Some(Formula::call(
                        "^",
                        [base.parse().ok()?, exponent.parse().ok()?].map(Formula::number),
                    ))
                }
                other => (other.is_none() && !may_be_a_power(value)).then(|| formula.clone()),
            },
            _ => {
                let is_bound = is_bound
                    || formula.called() == "within"
                    || formula.links().any(|(_, sign, _)| sign.contains(['<', '>']));
                // Beside a bound of its own size, as in `100 <= n <= 105`, it may be meant as it stands.
                let sizes = formula
                    .parts
                    .iter()
                    .filter(|it| it.parts.is_empty())
                    .filter_map(Formula::constant)
                    .filter(|it| *it > 50 && lost_power(*it).is_none());
                let is_alone = formula.links().next().is_none() || sizes.count() == 0;
                // A round number is seldom a bound that is not reached.
                if formula.links().any(|(_, sign, most)| {
                    sign == "<" && most.constant().is_some_and(|it| ROUND.contains(&it))
                }) {
                    return None;
                }
                let parts =
                    formula.parts.iter().map(|it| self.with_powers(it, is_bound && is_alone));
                Some(Formula::new(formula.head.clone(), parts.collect::<Option<Vec<_>>>()?))
            }
        }
    }
}

/// Such as 2³⁰ and 10¹⁰⁰, which are too like plain numbers to be restored.
fn may_be_a_power(value: i128) -> bool {
    let digits = value.to_string();
    (210..=264).contains(&value) && !ROUND.contains(&value)
        || [1019, 1020, 1030, 1050].contains(&value)
        || digits.len() > 4 && digits.starts_with("10") && digits.as_bytes()[2] != b'0'
}

/// `0 < a_1 < … < a_n ≤ m` is `0 < a_i < a_{i+1} ≤ m`.
fn without_dots(chain: &Formula) -> Option<Vec<Formula>> {
    let Head::Chain(signs) = &chain.head else { return None };
    let parts = Formula::with_runs(&chain.parts)?;
    let at = parts.iter().position(|it| matches!(it.head, Head::Run(_)))?;
    let (Head::Run(letter), [each, first, last]) = (&parts[at].head, &parts[at].parts[..]) else {
        return None;
    };
    let (before, rest) = signs.split_at(at);
    let (within, after) = rest.split_at(rest.len() - (parts.len() - at - 1));
    let index = Formula::name(letter);
    let up_to = |last: Formula, fact: Formula| {
        let range = Formula::rising([first.clone(), index.clone(), last]);
        Formula::call("if", [fact, range])
    };
    let sign = within.first().filter(|sign| within.iter().all(|it| it == *sign))?;
    let mut facts = vec![up_to(
        last.clone().plus(-1),
        Formula::compare(each.clone(), sign, each.with(letter, &index.clone().plus(1))),
    )];
    let direction = sign.chars().next().filter(|it| "<>=".contains(*it))?;
    // An equality holds only at its end.
    let loose = |it: &String| {
        if it == "=" { format!("{direction}=").replace("==", "=") } else { it.clone() }
    };
    let bounds = Formula::new(
        Head::Chain(before.iter().chain(after).map(loose).collect()),
        [&parts[..at], std::slice::from_ref(each), &parts[at + 1..]].concat(),
    );
    facts.extend((parts.len() > 1).then(|| up_to(last.clone(), bounds)));
    facts.extend(
        before
            .last()
            .filter(|it| *it == "=")
            .map(|_| Formula::compare(each.with(letter, first), "=", parts[at - 1].clone())),
    );
    facts.extend(
        after
            .first()
            .filter(|it| *it == "=")
            .map(|_| Formula::compare(each.with(letter, last), "=", parts[at + 1].clone())),
    );
    let is_one_way = signs.iter().all(|it| it == "=" || it.starts_with(direction));
    is_one_way.then_some(facts)
}
