//! Writes chains of comparisons, and choices between them.

use super::Meaning;
use super::names::{as_text, digits_of_huge};
use crate::statement::formula::{Formula, Head};
use crate::statement::layout::Role;
use crate::statement::spelling::Style;

impl Meaning<'_> {
    pub(super) fn comparison(&self, chain: &Formula) -> Option<Vec<String>> {
        let Head::Chain(signs) = &chain.head else { return None };
        let parts =
            Vec::from_iter(chain.parts.iter().map(|it| {
                it.replaced(&|it| (it.called() == "in_row").then(|| it.parts[0].clone()))
            }));
        match (&parts[..], &Vec::from_iter(signs.iter().map(String::as_str))[..]) {
            ([subject, options], ["∈"]) if options.called() == "set" => {
                return self.among(subject, &options.parts);
            }
            ([subject, ends], ["∈"]) => {
                return self.property(&Formula::call("within", [subject.clone(), ends.clone()]));
            }
            ([row, names], ["="]) if names.called() == "list" => {
                return self.is_alias(row, names).then(Vec::new);
            }
            ([first, second], ["!="]) if first.called() == "set" && second.called() == "set" => {
                let [ours, theirs] =
                    [first, second].map(|it| Formula::call("tuple", it.parts.clone()));
                let reversed = Formula::call("tuple", theirs.parts.iter().rev().cloned());
                let unequal =
                    |other: Formula| self.spelled(&Formula::compare(ours.clone(), "!=", other));
                return [theirs.clone(), reversed]
                    .map(unequal)
                    .into_iter()
                    .collect::<Option<_>>()
                    .filter(|_| ours.parts.len() == 2);
            }
            ([least, subject, most], ["<=", sign @ ("<" | "<=")])
                if digits_of_huge(most).is_some() =>
            {
                return self.digits(
                    &self.whole(subject)?.name,
                    least.constant()?,
                    sign,
                    digits_of_huge(most)?,
                );
            }
            ([least, subject, most], ["<=", "<="])
                if self.layout.of_name(subject).is_some_and(|it| it.is_text)
                    && self.whole(subject).is_some() =>
            {
                return self
                    .among(subject, &[Formula::call("range", [least.clone(), most.clone()])]);
            }
            _ => {}
        }
        // `a_i < a_i + 1` has lost the braces of a subscript.
        if chain.links().any(|(left, _, right)| {
            [[left, right], [right, left]].iter().any(|[name, sum]| {
                !name.parts.is_empty()
                    && ["+", "-"].contains(&sum.called())
                    && sum.parts[0] == **name
            })
        }) {
            return None;
        }
        // What is left of `n == nums.length` once the layout has `nums[n]`.
        let (mut kept, mut kept_signs) = (vec![parts[0].clone()], Vec::new());
        for (sign, part) in signs.iter().zip(&parts[1..]) {
            let equal = kept
                .iter()
                .rev()
                .take(1 + kept_signs.iter().rev().take_while(|it| *it == "=").count());
            let is_same = |known: &Formula| {
                known == part
                    || known.excess_over(part) == Some(0)
                        && [known, part]
                            .iter()
                            .flat_map(|it| it.all())
                            .all(|it| it.stem().is_none() || it.parts.is_empty())
            };
            if sign != "=" || !{ equal }.any(is_same) {
                kept.push(part.clone());
                kept_signs.push(sign.clone());
            }
        }
        // An upper bound on whole numbers may as well be rounded down.
        if let Some(last) = kept
            .last_mut()
            .filter(|it| it.called() == "/" && signs.last().is_some_and(|it| it == "<="))
        {
            *last = Formula::call("floor", [last.clone()]);
        }
        if kept_signs.is_empty() {
            Some(Vec::new())
        } else {
            Some(vec![
                self.spelled(&self.with_texts(&Formula::new(Head::Chain(kept_signs), kept))?)?,
            ])
        }
    }

    /// With quotation marks for a digit that a string is compared with, and with no row for a length
    /// that all rows have.
    fn with_texts(&self, fact: &Formula) -> Option<Formula> {
        if fact.links().next().is_none() {
            return Some(Formula::new(
                fact.head.clone(),
                fact.parts.iter().map(|it| self.with_texts(it)).collect::<Option<Vec<_>>>()?,
            ));
        }
        let has_text =
            fact.parts.iter().any(|it| self.layout.of_name(it).is_some_and(|it| it.is_text));
        let indexed = Vec::from_iter(
            fact.all()
                .into_iter()
                .filter(|it| self.layout.of_name(it).is_some() && !it.parts.is_empty()),
        );
        let is_of_all =
            indexed.iter().all(|it| self.is_everywhere(it) && it.parts == indexed[0].parts)
                && !fact.parts.iter().any(|it| self.is_index(it));
        let side = |it: &Formula| match it.called() {
            _ if has_text && it.constant().is_some() => as_text(it),
            "" if is_of_all
                && self
                    .layout
                    .of_name(it)
                    .is_some_and(|own| own.is_text && own.spans.len() == it.parts.len())
                && indexed
                    .iter()
                    .all(|it| self.layout.of_name(it).is_some_and(|it| it.is_text)) =>
            {
                Some(self.without_subscripts(it))
            }
            "len" if is_of_all && self.layout.style == Style::Program => {
                Some(self.without_subscripts(it))
            }
            _ => Some(it.clone()),
        };
        Some(Formula::new(
            fact.head.clone(),
            fact.parts.iter().map(side).collect::<Option<Vec<_>>>()?,
        ))
    }

    /// Whether `points[i] = [x_i, y_i]` only says what the layout does.
    fn is_alias(&self, row: &Formula, names: &Formula) -> bool {
        let stems = names.parts.iter().map(|it| it.stem().unwrap_or_default());
        matches!(self.layout.of_name(row).map(|it| &it.role), Some(Role::Table(parts)) if stems.eq(parts))
    }

    /// `x = 1 or x = 2` lists the values of `x`.
    pub(super) fn either(&self, options: &[Formula]) -> Option<Vec<String>> {
        let equalities = options
            .iter()
            .flat_map(
                |it| if it.called() == "or" { &it.parts[..] } else { std::slice::from_ref(it) },
            )
            .map(|option| match option.items() {
                [only] => only.links().next().filter(|it| it.1 == "=" && only.parts.len() == 2),
                _ => None,
            });
        let equalities = equalities.collect::<Option<Vec<_>>>()?;
        let subject = equalities.first()?.0;
        equalities.iter().all(|it| it.0 == subject).then(|| {
            self.among(subject, &Vec::from_iter(equalities.iter().map(|it| it.2.clone())))
        })?
    }

    /// `a = -1 or 1 <= a <= n` needs bounds around both.
    pub(super) fn one_of_ranges(&self, fact: &Formula) -> Option<Vec<String>> {
        let telling = |option: &Formula| {
            Formula::call(
                "list",
                option.items().iter().filter(|it| it.called() != "known").cloned(),
            )
        };
        let options = Vec::from_iter(fact.parts.iter().map(telling));
        let mut lines =
            vec![self.spelled(&self.with_texts(&Formula::call("or", options.clone()))?)?];
        let chains = Vec::from_iter(options.iter().flat_map(Formula::items));
        if let [single, range] = chains[..]
            && let Some([single, range]) =
                [[single, range], [range, single]].into_iter().find(|it| it[1].parts.len() == 3)
            && let (Some((subject, "=", value)), [least, same, _]) =
                (single.links().next(), &range.parts[..])
            && subject == same
            && least.excess_over(value) > Some(0)
        {
            let signs = vec!["<=".to_owned(), range.links().last()?.1.to_owned()];
            lines.push(self.spelled(&Formula::new(
                Head::Chain(signs),
                [value.clone(), subject.clone(), range.parts[2].clone()],
            ))?);
        }
        Some(lines)
    }

    /// A number that is too large for a format is a string of digits.
    fn digits(&self, name: &str, least: i128, sign: &str, digits: i128) -> Option<Vec<String>> {
        let shape = ["0|[^0].*", "[^0].*"].get(usize::try_from(least).ok()?)?;
        let length = if sign == "<" {
            format!("len({name}) <= {digits}")
        } else {
            format!(
                "len({name}) <= {}; len({name}) <= {digits} or {name} matches \"10*\"",
                digits + 1
            )
        };
        Some(vec![format!("{name} in \"0-9\""), format!("{name} matches \"{shape}\""), length])
    }
}
