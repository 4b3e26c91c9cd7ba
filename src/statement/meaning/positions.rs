//! Conditions on positions. A format's index runs over all that exist, so most go without saying.

use super::Meaning;
use crate::statement::formula::{Formula, Head};

impl Meaning<'_> {
    /// The conditions that leave some positions out. `None` if one can never hold.
    pub(super) fn telling(&self, fact: &Formula, conditions: &[Formula]) -> Option<Vec<Formula>> {
        let mut telling = Vec::new();
        for condition in conditions.iter().map(as_range) {
            if condition.links().next().is_none() {
                telling.push(condition);
                continue;
            }
            for (left, sign, right) in condition.links() {
                let link = Formula::compare(left.clone(), sign, right.clone());
                let is_idle = match (sign, left.constant().zip(right.constant())) {
                    ("<=", Some((left, right))) => (left <= right).then_some(true)?,
                    ("<" | "<=", _) => self.always_holds(fact, left, right, sign == "<"),
                    (">" | ">=", _) => self.always_holds(fact, right, left, sign == ">"),
                    ("=", _) => self.is_only_in(fact, left, right),
                    _ => false,
                };
                telling.extend((!is_idle && !telling.contains(&link)).then_some(link));
            }
        }
        Some(telling)
    }

    /// Whether the fact is about a name that only this kind of query has.
    fn is_only_in(&self, fact: &Formula, selector: &Formula, kind: &Formula) -> bool {
        let mut variables = fact.all().into_iter().filter_map(|it| self.layout.of_name(it));
        selector.stem() == self.layout.selector.as_deref()
            && variables
                .any(|it| matches!(&it.kinds[..], [only] if Some(&**only) == kind.spelling()))
    }

    /// Whether `less ≤ more` holds wherever the fact's subscripts exist.
    fn always_holds(
        &self,
        fact: &Formula,
        less: &Formula,
        more: &Formula,
        is_strict: bool,
    ) -> bool {
        let is_unused =
            |it: &Formula| self.is_index(it) && !it.bare_name().is_some_and(|it| fact.mentions(it));
        let is_a_count = |it: &Formula| it.all().iter().all(|it| !self.is_index(it));
        // The range of a letter that only counts test cases, or that another fact of the line has.
        if is_unused(less) && is_a_count(more) || is_unused(more) && is_a_count(less) {
            return true;
        }
        let gap = i128::from(is_strict);
        let mut ends =
            self.ends_of(fact, more).into_iter().map(|[first, _]| first.excess_over(less));
        let mut others =
            self.ends_of(fact, less).into_iter().map(|[_, last]| more.excess_over(&last));
        ends.any(|it| it >= Some(gap)) || others.any(|it| it >= Some(gap))
    }

    /// For each subscript that an index is, the first and the last value that the index can have.
    fn ends_of(&self, fact: &Formula, index: &Formula) -> Vec<[Formula; 2]> {
        let mut ends = Vec::new();
        for name in fact.all().into_iter().filter(|_| self.is_index(index)) {
            let Some(variable) = self.layout.of_name(name) else { continue };
            for (at, subscript) in name.parts.iter().enumerate() {
                let Some(offset) = subscript.excess_over(index) else { continue };
                match variable.spans.get(at).or(variable.letters.as_ref()) {
                    Some(span) => ends
                        .push([span.first.clone().plus(-offset), span.last.clone().plus(-offset)]),
                    None => ends.extend(self.lengths_of(&variable.name).map(|length| {
                        let first = self.layout.style.first_position() - offset;
                        [Formula::number(first), length.plus(first - 1)]
                    })),
                }
            }
        }
        ends
    }

    /// What a string's length is said to be.
    fn lengths_of(&self, name: &str) -> impl Iterator<Item = Formula> {
        let links = self.facts.iter().flat_map(Formula::all).flat_map(Formula::links);
        let stated = links.filter(move |(left, sign, _)| {
            *sign == "=" && left.parts.len() == 1 && left.parts[0].stem() == Some(name)
        });
        stated.map(|(_, _, length)| length.clone())
    }

    /// `distinct(s)` for `s_i ≠ s_j if i ≠ j`, and the same for rows.
    pub(super) fn as_distinct(&self, fact: &Formula, conditions: &[Formula]) -> Option<Formula> {
        let [condition] = conditions else { return None };
        let (first, _, second) = condition.links().next().filter(|it| {
            ["!=", "<"].contains(&it.1) && self.is_index(it.0) && self.is_index(it.2)
        })?;
        let comparisons = if fact.called() == "or" {
            fact.parts.iter().flat_map(Formula::items).collect()
        } else {
            vec![fact]
        };
        let mut row = Vec::new();
        for comparison in comparisons {
            let (left, _, right) = comparison
                .links()
                .next()
                .filter(|it| it.1 == "!=" && comparison.parts.len() == 2)?;
            let names =
                if left.called() == "tuple" { &left.parts[..] } else { std::slice::from_ref(left) };
            let is_mirrored = left.with(first.bare_name()?, second) == *right;
            (is_mirrored && names.iter().all(|it| it.parts == [first.clone()]))
                .then(|| row.extend(names.iter().cloned()))?;
        }
        Some(Formula::call("distinct_rows", row))
    }
}

/// `i = 1, …, n` as `1 ≤ i ≤ n`.
fn as_range(condition: &Formula) -> Formula {
    match (condition.links().next(), &condition.parts[..]) {
        (Some((index, "∈", _)), [_, set])
            if set.parts.len() == 1 && matches!(set.parts[0].head, Head::Run(_)) =>
        {
            let [first, last] = [1, 2].map(|end| set.parts[0].parts[end].clone());
            Formula::rising([first, index.clone(), last])
        }
        _ => condition.clone(),
    }
}
