//! Cases that the user brings: sample tests, saved cases and pasted ones.
//!
//! Each becomes an input like any that a generator makes, with the answer that came with it. For a
//! function, `arguments` reads the values.

mod arguments;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;

use super::Content;
use super::generators::{Input, Origin};
use crate::report::save::files_in;
use crate::text::{self, pattern};

/// Format 1 is that of the three puzzles.
pub const FORMAT: u64 = 2;

/// Reads cases of one problem.
pub struct CaseReader<'a> {
    /// A function's parameters. `None` for a program.
    pub names: Option<&'a [String]>,
}

/// A case, and the answer that its own text states.
struct Stated {
    content: Content,
    answer: Option<String>,
}

impl CaseReader<'_> {
    /// The cases that an argument stands for: a file, a folder of them, `-`, or the case itself.
    pub fn read_given(&self, argument: &str) -> Result<Vec<Input>> {
        let path = Path::new(argument);
        if argument == "-" {
            return Ok(vec![self.input(
                tr!("standard input"),
                text::read_all(io::stdin().lock()),
                None,
            )?]);
        } else if !path.exists() && !is_like_a_path(argument) {
            return Ok(vec![self.input(tr!("the command line"), Ok(argument.to_owned()), None)?]);
        }
        let files = files_in(path)?;
        let answers = Vec::from_iter(files.iter().filter_map(|file| answer_beside(file)));
        let cases = Vec::from_iter(files.iter().filter(|file| !answers.contains(file)));
        ensure!(!cases.is_empty(), tr!("{argument} holds no case", argument));
        cases.into_iter().map(|file| self.read_file(file)).collect()
    }

    pub fn read_samples(&self, folder: &Path) -> Result<Vec<Input>> {
        inputs_in(folder)?.iter().map(|file| self.read_file(file)).collect()
    }

    /// One case that is no file's.
    pub fn read_text(&self, text: &str) -> Result<Content> {
        Ok(self.parse(text)?.content)
    }

    fn read_file(&self, path: &Path) -> Result<Input> {
        let read = |path: PathBuf| {
            text::read(&path).with_context(|| tr!("cannot read {}", path.display()))
        };
        let name = path.strip_prefix(".").unwrap_or(path).display().to_string();
        self.input(name, text::read(path), answer_beside(path).map(read).transpose()?)
    }

    fn input(
        &self,
        name: String,
        text: io::Result<String>,
        answer: Option<String>,
    ) -> Result<Input> {
        let stated = text.map_err(anyhow::Error::from).and_then(|text| self.parse(&text));
        let stated = stated.with_context(|| tr!("cannot read the case in {name}", name))?;
        let answer = match (answer, self.names) {
            (Some(answer), Some(_)) => Some(arguments::answer(&answer)),
            (answer, _) => answer.map(|text| without_odd_spaces(&text)).or(stated.answer),
        };
        Ok(Input {
            content: stated.content,
            origin: Origin::Given { name, answer: answer.map(Into::into) },
        })
    }

    fn parse(&self, text: &str) -> Result<Stated> {
        let object = text.trim_start().starts_with('{').then(|| text.parse::<Value>());
        let unanswered = |content| Stated { content, answer: None };
        match (object, self.names) {
            (Some(Ok(file)), _) if file.get("format").or(file.get("counterexample")).is_some() => {
                self.saved(&file)
            }
            (Some(Ok(object)), names) if names.is_some() || object.get("input").is_some() => {
                self.by_name(&object).map(unanswered)
            }
            (Some(Err(error)), _) if text.contains("\":") => {
                bail!(tr!("it is not valid JSON: {error}", error))
            }
            (_, Some(names)) => arguments::case(text, names),
            _ if text.trim().is_empty() => bail!(tr!("it is empty")),
            _ => Ok(unanswered(Content::Text(
                format!("{}\n", without_odd_spaces(text).trim_end_matches('\n')).into(),
            ))),
        }
    }

    /// A saved case, or a line of `--json`.
    fn saved(&self, file: &Value) -> Result<Stated> {
        ensure!(
            file.get("format").is_none_or(|format| format == FORMAT),
            tr!(
                "its format is {}, and this gridcheck reads format {FORMAT}",
                file["format"],
                FORMAT
            )
        );
        let record = file.get("counterexample").unwrap_or(file);
        // A saved case is in the parameters' order, so it outlives their renaming.
        let fields = record["case"]
            .as_object()
            .filter(|it| self.names.is_some_and(|names| names.len() == it.len()));
        let in_order =
            fields.map(|fields| Content::of_arguments(fields.values().cloned().collect()));
        let content = self.by_name(&record["case"]).or_else(|missing| in_order.ok_or(missing))?;
        let answer = match (&record["expected"], self.names) {
            (Value::String(text), None) => Some(text.clone()),
            (Value::Null, _) | (_, None) => None,
            // What JSON cannot hold was saved as text, which cannot be told from a string.
            (value, Some(_)) => Some(value.to_string()).filter(|json| {
                !pattern(r#""(-?\d{19,}|[{(<].*|-?inf|nan|NaN|-?Infinity)""#).is_match(json)
            }),
        };
        Ok(Stated { content, answer })
    }

    fn by_name(&self, object: &Value) -> Result<Content> {
        let Some(names) = self.names else {
            let input = object["input"]
                .as_str()
                .with_context(|| tr!("it has no `input`, so it is not a case of a program"))?;
            return Ok(Content::Text(input.into()));
        };
        let argument = |name: &String| {
            object.get(name).cloned().ok_or_else(|| anyhow!(tr!("it has no `{name}`", name)))
        };
        Ok(Content::of_arguments(names.iter().map(argument).collect::<Result<_>>()?))
    }
}

/// Such an argument is taken for a file that is missing, and not for a case.
pub fn is_like_a_path(argument: &str) -> bool {
    pattern(r"^[^\s,\[\x22]*[\w-]\.[A-Za-z]{1,5}$").is_match(argument)
}

/// The files named `NAME.in` in a folder of tests, with `2` before `10`.
pub fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut inputs =
        Vec::from_iter(files_in(folder)?.into_iter().filter(|path| name_of_test(path).is_some()));
    inputs.sort_by_key(|path| path.as_os_str().len());
    Ok(inputs)
}

/// The name of a test, given its input's path. Windows hides a `.txt` that its editors add.
fn name_of_test(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy();
    Some(pattern(r"(?i)^(.*)\.in(?:\.txt)?$").captures(&name)?[1].to_owned())
}

fn answer_beside(input: &Path) -> Option<PathBuf> {
    let name = name_of_test(input)?;
    let extensions = ["out", "ans", "OUT", "ANS", "Out"]
        .into_iter()
        .flat_map(|it| ["", ".txt", ".TXT"].map(|txt| it.to_owned() + txt));
    extensions
        .map(|extension| input.with_file_name(format!("{name}.{extension}")))
        .find(|it| it.is_file())
}

/// A judge's page may have no-break spaces, which no real test has.
fn without_odd_spaces(text: &str) -> String {
    text.replace('\u{a0}', " ")
}
