//! Writes one fact, whose names are the layout's. These are the calls that a phrase may mean.

use super::Meaning;
use super::names::{as_text, name_in};
use crate::format::is_predicate;
use crate::statement::formula::{Formula, Head};
use crate::statement::layout::{Role, Variable};
use crate::statement::spelling::quoted;

impl Meaning<'_> {
    pub(super) fn property(&self, fact: &Formula) -> Option<Vec<String>> {
        let one = |formula: &Formula| Some(vec![self.spelled(formula)?]);
        match (fact.called(), &fact.parts[..]) {
            ("known" | "string", [subject]) => {
                subject.all().iter().any(|it| self.layout.of_name(it).is_some()).then(Vec::new)
            }
            ("positive", []) => self.all_numbers("1"),
            ("letters" | "among", [_, options]) if options.items().is_empty() => Some(Vec::new()),
            ("letters", [subject, options]) => self.letters(subject, options.items()),
            ("among", [subject, options]) => self.among(subject, options.items()),
            ("within", [subject, ends]) => match &ends.parts[..] {
                [least, most] if ends.called() == "list" => self.comparison(&Formula::rising([
                    least.clone(),
                    subject.clone(),
                    most.clone(),
                ])),
                _ => None,
            },
            ("matches", [subject, _]) if !self.whole(subject)?.is_text => Some(Vec::new()),
            ("matches", [subject, expression]) => Some(vec![format!(
                "{} matches \"{}\"",
                self.whole(subject)?.name,
                expression.spelling()?
            )]),
            ("starts", [subject, text]) => Some(vec![format!(
                "{} matches {}",
                self.whole(subject)?.name,
                quoted(&format!("{}.*", regex_lite::escape(text.spelling()?)))
            )]),
            ("ends", [subject, text]) => Some(vec![format!(
                "{} matches {}",
                self.whole(subject)?.name,
                quoted(&format!(".*{}", regex_lite::escape(text.spelling()?)))
            )]),
            ("distinct", [subjects]) => self.distinct(subjects.items()),
            ("distinct_rows", row) => self.distinct_rows(row),
            ("ordered", [subject, sign]) => self.ordered(subject, sign.spelling()?),
            ("permutation", [subject, first, last]) => self.permutation(subject, first, last),
            ("permutation", [subject, values]) => {
                match values.all().into_iter().find(|it| matches!(it.head, Head::Run(_))) {
                    Some(run) => self.permutation(subject, &run.parts[1], &run.parts[2]),
                    None if values.called() == "list" && values.parts.len() == 2 => {
                        self.permutation(subject, &values.parts[0], &values.parts[1])
                    }
                    None => self.rearranged(subject, values.spelling()?),
                }
            }
            ("permutation" | "balanced", [subject]) => {
                one(&Formula::call(fact.called(), [Formula::name(&self.whole(subject)?.name)]))
            }
            ("search_tree", []) => {
                self.of_trees(|name| format!("sorted({name}); distinct({name})"))
            }
            ("in_tree", [subject]) => self
                .spelled(subject)
                .and_then(|node| self.of_trees(|name| format!("count({name}, {node}) >= 1"))),
            ("tree" | "graph" | "no_loops" | "no_twins", _) => self.graph(fact),
            ("or", options) => self.either(options).or_else(|| self.one_of_ranges(fact)),
            (name, subjects) if is_predicate(name) => {
                one(&Formula::call(name, subjects.iter().flat_map(Formula::items).cloned()))
            }
            ("", _) => self.comparison(fact),
            _ => None,
        }
    }

    /// The variable, if a subject stands for all of its values or letters.
    pub(super) fn whole(&self, subject: &Formula) -> Option<&Variable> {
        let name = name_in(subject);
        self.layout.of_name(name).filter(|_| self.is_everywhere(name))
    }

    /// All of these values differ, across the arrays too.
    fn distinct(&self, subjects: &[Formula]) -> Option<Vec<String>> {
        if let [row] = subjects
            && (row.called() == "tuple" || row.called() == "list")
        {
            return self.distinct_rows(&row.parts);
        }
        let mut lines = Vec::new();
        for (at, subject) in subjects.iter().enumerate() {
            let name = name_in(subject);
            let variable = self.layout.of_name(name)?;
            let is_many =
                self.is_everywhere(name) && (!variable.spans.is_empty() || subjects.len() == 1);
            match &variable.role {
                Role::Table(parts) if subjects.len() == 1 && subject.called() != "in_row" => {
                    lines.push(format!("distinct({})", parts.join(", ")))
                }
                _ if subject.called() == "in_row" && variable.is_text
                    || name.parts.len() == 1 && variable.spans.len() > 1 =>
                {
                    return None;
                }
                _ if subject.called() == "in_row" => lines.push(format!(
                    "distinct({}) for each {}",
                    self.spelled(name)?,
                    name.parts[0].bare_name()?
                )),
                _ => lines.extend(is_many.then(|| format!("distinct({})", variable.name))),
            }
            for earlier in &subjects[..at] {
                let sides = [(earlier, "i"), (subject, "j")].map(|(name, letter)| {
                    match self.layout.of_name(name).map(|it| it.spans.len()) {
                        Some(1) if self.is_everywhere(name) => {
                            Formula::new(name.head.clone(), [Formula::name(letter)])
                        }
                        _ => name.clone(),
                    }
                });
                let [first, second] = sides;
                lines.push(self.spelled(&Formula::compare(first, "!=", second))?);
            }
        }
        Some(lines)
    }

    fn distinct_rows(&self, row: &[Formula]) -> Option<Vec<String>> {
        let variables = row.iter().map(|it| self.whole(it)).collect::<Option<Vec<_>>>()?;
        let names = Vec::from_iter(variables.iter().map(|it| it.name.as_str()));
        if variables.iter().all(|it| it.row == variables[0].row) {
            let parts = if let [Variable { role: Role::Table(parts), .. }] = variables[..] {
                parts.join(", ")
            } else {
                names.join(", ")
            };
            return Some(vec![format!("distinct({parts})")]);
        }
        let [ours, theirs] = ["i", "j"].map(|letter| {
            Formula::call(
                "tuple",
                names
                    .iter()
                    .map(|it| Formula::new(Head::Name((*it).to_owned()), [Formula::name(letter)])),
            )
        });
        Some(vec![format!("{} if i != j", self.spelled(&Formula::compare(ours, "!=", theirs))?)])
    }

    fn ordered(&self, subject: &Formula, sign: &str) -> Option<Vec<String>> {
        let variable = self
            .whole(subject)
            .filter(|it| !matches!(it.role, Role::Table(_) | Role::TreeNodes))?;
        let depth = variable.spans.len().max(usize::from(variable.is_in_case || variable.is_text));
        let is_each_row = depth == 2 && !subject.parts.is_empty();
        let [here, next] = [0, 1].map(|step| {
            let subscripts = if is_each_row {
                vec![Formula::name("i"), Formula::name("j").plus(step)]
            } else {
                vec![Formula::name("i").plus(step)]
            };
            Formula::new(Head::Name(variable.name.clone()), subscripts)
        });
        match (depth, sign) {
            (1, "<=") => Some(vec![format!("sorted({})", variable.name)]),
            (1, "<") => Some(vec![format!("sorted({0}); distinct({0})", variable.name)]),
            _ => (depth == 1 || is_each_row)
                .then(|| Some(vec![self.spelled(&Formula::compare(here, sign, next))?]))?,
        }
    }

    fn permutation(
        &self,
        subject: &Formula,
        first: &Formula,
        last: &Formula,
    ) -> Option<Vec<String>> {
        let variable = self.whole(subject)?;
        if variable.is_text {
            let [first, last] =
                [first, last].map(|it| as_text(it)?.spelling()?.parse::<char>().ok());
            return self.rearranged(subject, &String::from_iter(first?..=last?));
        }
        let [span] = &variable.spans[..] else { return None };
        let (name, values) =
            (&variable.name, Formula::call("-", [last.clone(), first.clone()]).plus(1));
        let bounds = format!("{} <= {name} <= {}", self.spelled(first)?, self.spelled(last)?);
        let count = (values.excess_over(&span.count()) != Some(0))
            .then(|| self.spelled(&Formula::compare(span.count(), "=", values)));
        let property =
            if matches!(first.constant(), Some(0 | 1)) { "permutation" } else { "distinct" };
        [Some(format!("{property}({name})")), Some(bounds)].into_iter().chain(count).collect()
    }

    fn rearranged(&self, subject: &Formula, letters: &str) -> Option<Vec<String>> {
        let name = &self.whole(subject).filter(|it| it.spans.is_empty() && !it.is_in_case)?.name;
        let mut lines = self.letters(
            subject,
            &Vec::from_iter(letters.chars().map(|it| Formula::text(&it.to_string()))),
        )?;
        lines.push(format!("len({name}) = {}; distinct({name})", letters.chars().count()));
        Some(lines)
    }

    fn of_trees(&self, line: impl Fn(&str) -> String) -> Option<Vec<String>> {
        let trees = self.layout.variables.iter().filter(|it| it.role == Role::TreeNodes);
        Some(Vec::from_iter(trees.map(|it| line(&it.name)))).filter(|it| !it.is_empty())
    }

    fn all_numbers(&self, least: &str) -> Option<Vec<String>> {
        Some(
            self.layout
                .variables
                .iter()
                .filter(|it| !it.is_text)
                .map(|it| format!("{least} <= {}", it.name))
                .collect(),
        )
    }
}
