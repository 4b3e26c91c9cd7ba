//! How a counterexample of any problem is shown and saved.

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::describe::in_words;
use super::given::FORMAT;
use super::input::{Origin, spaced};
use super::judge::shown;
use super::{Case, Content, Problem, Space};
use crate::draws::neighbours;
use crate::engine::{Finding, Verdict};
use crate::report::{Exhibit, Picture, Shown, shortened};
use crate::solution::first_passing;

/// A case with more characters or lines than this is described, and written to a file.
const MOST_PRINTED: [usize; 2] = [2_000, 60];
const MOST_ANSWER: usize = 400;

impl Content {
    pub fn is_printable(&self) -> bool {
        let text = || self.to_text();
        self.size() <= MOST_PRINTED[0]
            && text().len() <= MOST_PRINTED[0]
            && text().lines().count() <= MOST_PRINTED[1]
    }
}

impl Problem {
    /// The parameters' names: the solution's, or else the reference's.
    pub fn names(&self, case: &Content) -> Vec<String> {
        let Content::Arguments(arguments) = case else { return Vec::new() };
        let sources = self
            .solution
            .source()
            .into_iter()
            .chain(self.reference.iter().flat_map(|it| &it.program.source));
        let is_distinct = |names: &Vec<String>| {
            (1..names.len()).all(|index| !names[..index].contains(&names[index]))
        };
        let declared =
            sources.filter_map(|source| source.parameters(arguments.len())).find(is_distinct);
        declared.unwrap_or_else(|| {
            (1..=arguments.len()).map(|number| format!("argument{number}")).collect()
        })
    }

    /// Also returns why the case was not shrunk, if it was not.
    pub fn exhibit(
        &self,
        space: &Space,
        finding: &Finding<Case, Value>,
    ) -> (Exhibit, Option<String>) {
        let input = &finding.case.made.input;
        let (case, names) = (&input.content, self.names(&input.content));
        let lines = if case.is_printable() { drawn(case, &names) } else { in_words(case, &names) };
        let form = Shown { form: Picture::of_lines(lines), json: to_json(case, &names) };
        let show = |answer: &Value| Shown {
            form: shortened(&shown(answer, case), MOST_ANSWER),
            json: untagged(answer),
        };
        let mut exhibit = Exhibit::new(finding, form, show);
        if let (Content::Arguments(arguments), true) = (case, case.is_printable()) {
            let answer =
                exhibit.expected.iter().map(|answer| ("Return".to_owned(), answer.form.clone()));
            exhibit.form =
                names.iter().cloned().zip(arguments.iter().map(spaced)).chain(answer).collect();
        }
        if finding.failure.verdict == Verdict::WrongAnswer && case.is_printable() {
            let passing = first_passing(self, neighbours(space, &finding.case));
            let marked = passing
                .map(|near| marked(&flat(&near.made.input.content, &names), &flat(case, &names)));
            exhibit.sections.extend(
                marked.map(|lines| (tr!("The nearest case that passes"), Picture::of_lines(lines))),
            );
        }
        let unshrunk = match (&input.origin, space.generator.opaqueness()) {
            (Origin::Given { name, .. }, _) => Some(tr!(
                "The case is from {name}. It was not shrunk, since the generator did not make it.",
                name
            )),
            (_, Some(why)) => Some(tr!(
                "The case was not shrunk, since {why}. It is the smallest that failed among many.",
                why
            )),
            _ => None,
        };
        exhibit.is_unshrunk = unshrunk.is_some() || finding.calls == 0 && !case.is_printable();
        (exhibit, unshrunk)
    }
}

/// The text of a saved case.
pub fn saved_text(problem: &str, exhibit: &Exhibit) -> String {
    let (problem, case) = (json!(problem), &exhibit.case.json);
    let expected = exhibit
        .expected
        .as_ref()
        .map(|answer| format!(",\n  \"expected\": {}", answer.json))
        .unwrap_or_default();
    format!(
        "{{\n  \"format\": {FORMAT},\n  \"problem\": {problem},\n  \"case\": {case}{expected}\n}}\n"
    )
}

fn to_json(case: &Content, names: &[String]) -> Value {
    match case {
        Content::Arguments(arguments) => {
            names.iter().cloned().zip(arguments.iter().cloned()).collect()
        }
        Content::Text(text) => json!({ "input": text }),
    }
}

/// What JSON cannot hold, such as a huge integer or NaN, stands in a report as text.
fn untagged(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(untagged).collect(),
        Value::Object(_) => spaced(value).into(),
        _ => value.clone(),
    }
}

fn flat(case: &Content, names: &[String]) -> Vec<String> {
    match case {
        Content::Arguments(values) => names
            .iter()
            .zip(values)
            .map(|(name, value)| format!("{name} = {}", spaced(value)))
            .collect(),
        Content::Text(text) => text.lines().map(str::to_owned).collect(),
    }
}

/// As `flat`, but with each grid as a grid.
fn drawn(case: &Content, names: &[String]) -> Vec<String> {
    let Content::Arguments(values) = case else { return flat(case, names) };
    let lines = names.iter().zip(values).zip(flat(case, names)).flat_map(
        |((name, value), line)| match rows(value) {
            Some(rows) => [format!("{name} =")]
                .into_iter()
                .chain(rows.into_iter().map(|row| format!("  {row}")))
                .collect(),
            None => vec![line],
        },
    );
    lines.collect()
}

/// The rows of a table of values, or of strings that all have one length.
fn rows(value: &Value) -> Option<Vec<String>> {
    let cells = |row: &Value| match row {
        Value::Array(cells) if !cells.iter().any(Value::is_array) => {
            Some(Vec::from_iter(cells.iter().map(spaced)))
        }
        Value::String(text) => Some(text.chars().map(String::from).collect()),
        _ => None,
    };
    let table: Vec<Vec<String>> = value.as_array()?.iter().map(cells).collect::<Option<_>>()?;
    let widest = table.iter().flatten().map(|cell| cell.width()).max()?;
    let row = |row: &Vec<String>| {
        Vec::from_iter(row.iter().map(|cell| " ".repeat(widest - cell.width()) + cell)).join(" ")
    };
    (table.len() > 1 && table.iter().all(|row| row.len() == table[0].len()))
        .then(|| table.iter().map(row).collect())
}

/// The passing case, with a line of `^` under what differs from the failing one.
fn marked(passing: &[String], failing: &[String]) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, line) in passing.iter().enumerate() {
        lines.push(line.clone());
        let other = failing.get(index).map_or("", String::as_str);
        if line != other {
            let [ours, theirs] = [line, other].map(|text: &str| Vec::from_iter(text.chars()));
            let start = ours.iter().zip(&theirs).take_while(|(a, b)| a == b).count();
            let end = ours[start..]
                .iter()
                .rev()
                .zip(theirs[start..].iter().rev())
                .take_while(|(a, b)| a == b)
                .count();
            let width = |letters: &[char]| String::from_iter(letters).width();
            lines.push(
                " ".repeat(width(&ours[..start]))
                    + &"^".repeat(width(&ours[start..ours.len() - end]).max(1)),
            );
        }
    }
    lines.extend((failing.len() > passing.len()).then(|| tr!("^ and nothing after it")));
    lines
}
