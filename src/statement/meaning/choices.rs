//! Writes which letters a string has, and which values a name may take.

use super::Meaning;
use super::names::{as_text, name_in};
use crate::statement::formula::{Formula, Head};
use crate::statement::spelling::{Style, quoted};

impl Meaning<'_> {
    pub(super) fn letters(&self, subject: &Formula, options: &[Formula]) -> Option<Vec<String>> {
        let variable = self.whole(subject)?;
        if !variable.is_text {
            return self.among(&Formula::name(&variable.name), options);
        }
        let (mut dash, mut letters) = ("", String::new());
        for option in options {
            let ends = if option.called() == "range" {
                &option.parts[..]
            } else {
                std::slice::from_ref(option)
            };
            let ends = ends.iter().map(|it| {
                Some(as_text(it)?.spelling()?.to_owned()).filter(|it| it.chars().count() == 1)
            });
            match &ends.collect::<Option<Vec<_>>>()?[..] {
                // A dash in front stands for itself.
                [only] if only == "-" => dash = "-",
                // Cases shrink towards the first letter, and an empty cell is the simplest.
                [only] if only == "." => letters.insert(0, '.'),
                [first, last] if !(first.clone() + last).chars().all(char::is_alphanumeric) => {
                    letters.extend((first.chars().next()?..=last.chars().next()?).filter(|&it| {
                        it != '-' || {
                            dash = "-";
                            false
                        }
                    }))
                }
                ends => letters += &ends.join("-"),
            }
        }
        Some(vec![format!("{} in {}", variable.name, quoted(&format!("{dash}{letters}")))])
    }

    pub(super) fn among(&self, subject: &Formula, options: &[Formula]) -> Option<Vec<String>> {
        let name = name_in(subject);
        let variable = self.layout.of_name(name);
        let is_text = variable.is_some_and(|it| it.is_text);
        if is_text && let Some(mut lines) = self.letters(subject, options) {
            lines.extend(
                (!self.is_letter(subject))
                    .then(|| {
                        self.spelled(&Formula::compare(
                            Formula::call(
                                "len",
                                [if self.layout.style == Style::Program {
                                    self.without_subscripts(name)
                                } else {
                                    name.clone()
                                }],
                            ),
                            "=",
                            Formula::number(1),
                        ))
                    })
                    .flatten(),
            );
            return Some(lines);
        } else if let [range] = options
            && range.called() == "range"
            && !is_text
        {
            let [least, most] = [0, 1].map(|end| as_number(&range.parts[end]));
            return self.comparison(&Formula::rising([least?, name.clone(), most?]));
        }
        let is_flag = |it: &Formula| {
            it.bare_name().or(it.spelling()).is_some_and(|it| it == "true" || it == "false")
        };
        if !is_text && options.iter().all(is_flag) {
            return (options.len() == 2).then(Vec::new);
        }
        let options = options
            .iter()
            .map(if is_text { as_text } else { as_number })
            .collect::<Option<Vec<_>>>()?;
        let is_open = |it: &Formula| {
            it.all()
                .iter()
                .any(|it| it.stem().is_some() && !is_text && self.layout.of_name(it).is_none())
        };
        let equal = |option: &Formula| Formula::compare(name.clone(), "=", option.clone());
        let is_listed = self.whole(subject).is_some()
            && !self.is_letter(subject)
            && (is_text || options.len() > 1 && options.iter().all(|it| it.constant().is_some()));
        let fact = match is_listed {
            true => Formula::compare(
                self.without_subscripts(name),
                "∈",
                Formula::call("set", options.clone()),
            ),
            false => Formula::call("or", options.iter().map(equal)),
        };
        (!options.iter().any(is_open)
            && name.all().iter().any(|it| self.layout.of_name(it).is_some()))
        .then(|| Some(vec![self.spelled(&fact)?]))?
    }

    /// Whether it is one letter of a string.
    fn is_letter(&self, subject: &Formula) -> bool {
        let name = name_in(subject);
        self.layout.of_name(name).is_some_and(|it| it.is_text && name.parts.len() > it.spans.len())
    }
}

/// Some pages set a number in the type face of a literal.
fn as_number(option: &Formula) -> Option<Formula> {
    if let Head::Text(digits) = &option.head {
        digits.parse().ok().map(Formula::number)
    } else {
        Some(option.clone())
    }
}
