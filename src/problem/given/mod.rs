//! Cases that the user brings: `samples`, saved cases and pasted ones.
//!
//! Each becomes an input like any that a generator makes, with the answer that came with it. For a
//! function, `arguments` reads the values.

mod arguments;
pub mod samples;

use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use samples::{Sample, Sorted, tests_in_bundle};
use serde_json::Value;

use super::Content;
use super::input::{Input, Origin};
use crate::runner::Parameter;
use crate::text::{self, pattern};

/// Format 1 is that of the three puzzles.
pub const FORMAT: u64 = 2;

/// A case as it was written, before it is known what takes it.
pub struct Given {
    name: String,
    text: String,
    /// From a file of its own.
    answer: Option<String>,
}

/// A case, and the answer that its own text states.
struct Stated {
    content: Content,
    answer: Option<String>,
}

/// The cases that an argument stands for: a file, a folder of them, `-`, or the case itself.
pub fn of_argument(argument: &str) -> Result<Vec<Given>> {
    let path = Path::new(argument);
    if argument == "-" {
        return Ok(vec![Given::new(tr!("standard input"), text::read_all(io::stdin().lock()))?]);
    } else if !path.exists() && !is_like_a_path(argument) {
        return Ok(vec![Given::new(tr!("the command line"), Ok(argument.to_owned()))?]);
    }
    let Sorted { mut samples, others } = match path.parent().filter(|_| path.is_file()) {
        // Its answer is beside it.
        Some(folder) => {
            let beside = Sorted::of(crate::report::save::entries(folder)).samples.into_iter();
            let samples = Vec::from_iter(beside.filter(|it| it.path() == path));
            Sorted { others: Vec::from_iter(samples.is_empty().then(|| path.to_owned())), samples }
        }
        None => Sorted::in_folder(path)?,
    };
    samples.extend(others.into_iter().map(|input| Sample::Files { input, answer: None }));
    ensure!(!samples.is_empty(), tr!("{argument} holds no case", argument));
    of_samples(&samples)
}

pub fn of_samples(samples: &[Sample]) -> Result<Vec<Given>> {
    let mut given = Vec::new();
    for sample in samples {
        let path = sample.path();
        let name = path.strip_prefix(".").unwrap_or(path).display().to_string();
        match sample {
            Sample::Files { answer, .. } => {
                let read = |path: &Path| {
                    text::read(path).with_context(|| tr!("cannot read {}", path.display()))
                };
                let answer = answer.as_deref().map(read).transpose()?;
                given.push(Given { answer, ..Given::new(name, text::read(path))? });
            }
            Sample::Bundle(_) => {
                for (number, test) in (1..).zip(tests_in_bundle(path).unwrap_or_default()) {
                    let [text, answer] = ["input", "output"]
                        .map(|it| test[it].as_str().map(text::with_plain_line_ends));
                    // CPH keeps a test that has no answer with an empty one.
                    let answer = answer.filter(|it| !it.is_empty());
                    given.push(Given {
                        name: format!("{name}#{number}"),
                        text: text.unwrap_or_default(),
                        answer,
                    });
                }
            }
        }
    }
    Ok(given)
}

/// The class that a text begins with, if it looks like a sequence of calls.
pub fn class_called(text: &str) -> Option<String> {
    let calls = pattern(r#"\[\s*"([A-Z]\w*)"[\s\w",]*\][^\[\]]{0,40}\[\s*\["#);
    Some(calls.captures(text)?[1].to_owned())
}

impl Given {
    pub fn new(name: String, text: io::Result<String>) -> Result<Self> {
        let text = text.with_context(|| tr!("cannot read {name}", name))?;
        Ok(Self { name, text, answer: None })
    }

    pub fn of_sample(name: String, sample: &crate::statement::Sample) -> Self {
        Self { name, text: sample.input.clone(), answer: sample.answer.clone() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it has the labels of a judge that calls functions.
    pub fn is_labelled(&self) -> bool {
        arguments::is_labelled(&self.text)
    }

    /// `parameters` is `None` for a program.
    pub fn read(&self, parameters: Option<&[Parameter]>) -> Result<Input> {
        let read = || -> Result<Input> {
            let Stated { content, answer } = parse(&self.text, parameters)?;
            let answer = match (&self.answer, parameters) {
                (Some(text), Some(_)) => Some(arguments::answer(text)?),
                (text, _) => text.as_deref().map(without_odd_spaces).or(answer),
            };
            let origin = Origin::Given { name: self.name.clone(), answer: answer.map(Into::into) };
            Ok(Input::new(content, origin))
        };
        read().with_context(|| tr!("cannot read the case in {name}", name = self.name))
    }
}

fn parse(text: &str, parameters: Option<&[Parameter]>) -> Result<Stated> {
    let object = text.trim_start().starts_with('{').then(|| text.parse::<Value>());
    match (object, parameters) {
        (Some(Ok(file)), _) if file.get("format").or(file.get("counterexample")).is_some() => {
            saved(&file, parameters)
        }
        (Some(Ok(object)), _) if parameters.is_some() || object.get("input").is_some() => {
            by_name(&object, parameters)
        }
        (Some(Err(error)), _) if text.contains("\":") => {
            bail!(tr!("it is not valid JSON: {error}", error))
        }
        (_, Some(parameters)) => arguments::case(text, parameters),
        _ if text.trim().is_empty() => bail!(tr!("it is empty")),
        _ => {
            let text = format!("{}\n", without_odd_spaces(text).trim_end_matches('\n'));
            Ok(Stated { content: Content::Text(text.into()), answer: None })
        }
    }
}

/// A saved case, or a line of `--json`.
fn saved(file: &Value, parameters: Option<&[Parameter]>) -> Result<Stated> {
    ensure!(
        file.get("format").is_none_or(|format| format == FORMAT),
        tr!("its format is {}, and this gridcheck reads format {FORMAT}", file["format"], FORMAT)
    );
    let record = file.get("counterexample").unwrap_or(file);
    // A saved case is in the parameters' order, so it outlives their renaming.
    let fields =
        record["case"].as_object().filter(|it| parameters.is_some_and(|all| all.len() == it.len()));
    let in_order = fields.map(|fields| Content::of_arguments(fields.values().cloned().collect()));
    let content = by_name(&record["case"], parameters).map(|it| it.content);
    let answer = match (&record["expected"], parameters) {
        (Value::String(text), None) => Some(text.clone()),
        (Value::Null, _) | (_, None) => None,
        // What JSON cannot hold was saved as text, which cannot be told from a string.
        (value, Some(_)) => Some(value.to_string()).filter(|json| {
            !pattern(r#""(-?\d{19,}|[{(<].*|-?inf|nan|NaN|-?Infinity)""#).is_match(json)
        }),
    };
    Ok(Stated { content: content.or_else(|missing| in_order.ok_or(missing))?, answer })
}

fn by_name(object: &Value, parameters: Option<&[Parameter]>) -> Result<Stated> {
    let Some(parameters) = parameters else {
        let input = object["input"].as_str();
        let input =
            input.with_context(|| tr!("it has no `input`, so it is not a case of a program"))?;
        let answer =
            ["output", "expected"].iter().find_map(|it| object[it].as_str()).map(str::to_owned);
        return Ok(Stated { content: Content::Text(input.into()), answer });
    };
    arguments::of_object(object, parameters)
}

/// Such an argument is taken for a file that is missing, and not for a case.
pub fn is_like_a_path(argument: &str) -> bool {
    pattern(r"^[^\s,\[\x22]*[\w-]\.[A-Za-z]{1,5}$").is_match(argument)
}

/// A judge's page may have no-break spaces, which no real test has.
fn without_odd_spaces(text: &str) -> String {
    text.replace('\u{a0}', " ")
}
