//! Cases that the user brings: saved ones, pasted ones, and sample tests.

use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use regex_lite::Regex;
use serde_json::Value;

use super::input::Origin;
use super::{Content, Input};
use crate::program::MOST_BYTES;
use crate::report::save::files_in;

/// Format 1 is that of the three puzzles.
pub(super) const FORMAT: u64 = 2;

/// The cases that an argument stands for: a file, a folder of them, `-`, or the case itself.
/// `like` is any case of the problem, and `names` are its parameters.
pub fn read_given(argument: &str, like: &Content, names: &[String]) -> Result<Vec<Input>> {
    let is_like_a_path = Regex::new(r"^[^\s,\[\x22]*[\w-]\.[A-Za-z]{1,5}$")?.is_match(argument);
    let texts = match Path::new(argument) {
        _ if argument == "-" => vec![(tr!("standard input"), read(io::stdin().lock()))],
        path if path.exists() || is_like_a_path => files_in(path)?
            .iter()
            .map(|file| (file.display().to_string(), read_file(file)))
            .collect(),
        _ => vec![(tr!("the command line"), Ok(argument.to_owned()))],
    };
    ensure!(!texts.is_empty(), tr!("{argument} holds no case", argument));
    let input = |(name, text): (String, Result<String>)| {
        let content = text
            .and_then(|text| parse(&text, like, names))
            .with_context(|| tr!("cannot read the case in {name}", name))?;
        Ok(Input::new(content, Origin::Given { name, answer: None }))
    };
    texts.into_iter().map(input).collect()
}

/// Sample tests as online-judge-tools stores them: `test/NAME.in`, with the answer in `NAME.out`.
pub fn samples_beside(folder: &Path, like: &Content, names: &[String]) -> Result<Vec<Input>> {
    let folder = folder.join("test");
    let files = if folder.is_dir() { files_in(&folder)? } else { Vec::new() };
    let sample = |path: &Path| -> Result<Input> {
        let answer = Some(path.with_extension("out"))
            .filter(|out| out.exists())
            .map(|out| read_file(&out))
            .transpose()?;
        let name = path.strip_prefix(".").unwrap_or(path).display().to_string();
        Ok(Input::new(parse(&read_file(path)?, like, names)?, Origin::Given { name, answer }))
    };
    let inputs =
        files.iter().filter(|path| path.extension().is_some_and(|extension| extension == "in"));
    inputs
        .map(|path| sample(path).with_context(|| tr!("cannot read the sample {}", path.display())))
        .collect()
}

fn read_file(path: &Path) -> Result<String> {
    read(std::fs::File::open(path)?)
}

fn read(source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() <= MOST_BYTES,
        tr!("it is larger than the limit of {} MB", MOST_BYTES >> 20)
    );
    Ok(crate::text::with_plain_line_ends(&io::read_to_string(crate::text::decode(
        bytes.as_slice(),
    )?)?))
}

fn parse(text: &str, like: &Content, names: &[String]) -> Result<Content> {
    let object = text.trim_start().starts_with('{').then(|| text.parse::<Value>());
    match (object, like) {
        (Some(Ok(file)), _)
            if file.get("format").is_some() || file.get("counterexample").is_some() =>
        {
            let format = file.get("format").map_or(Some(FORMAT), Value::as_u64);
            ensure!(
                format == Some(FORMAT),
                tr!(
                    "its format is {}, and this gridcheck reads format {FORMAT}",
                    file["format"],
                    FORMAT
                )
            );
            from_object(
                file.get("case").unwrap_or(&file["counterexample"]["case"]),
                like,
                names,
                true,
            )
        }
        (Some(Ok(object)), Content::Arguments(_)) => from_object(&object, like, names, false),
        (Some(Ok(object)), _) if object.get("input").is_some() => {
            from_object(&object, like, names, false)
        }
        (Some(Err(error)), _) if text.contains("\":") => {
            bail!(tr!("it is not valid JSON: {error}", error))
        }
        (_, Content::Arguments(_)) => from_values(text, names),
        _ if text.trim().is_empty() => bail!(tr!("it is empty")),
        // A judge's page may have no-break spaces, which no real input has.
        _ => Ok(Content::Text(format!("{}\n", text.replace('\u{a0}', " ").trim_end_matches('\n')))),
    }
}

/// A saved case is in the parameters' order, so it outlives their renaming.
fn from_object(
    object: &Value,
    like: &Content,
    names: &[String],
    is_saved: bool,
) -> Result<Content> {
    if let Content::Text(_) = like {
        return Ok(Content::Text(
            object["input"]
                .as_str()
                .with_context(|| tr!("it has no `input`, so it is not a case of a program"))?
                .to_owned(),
        ));
    }
    let by_name = names.iter().map(|name| {
        object.get(name).cloned().ok_or_else(|| anyhow!(tr!("it has no `{name}`", name)))
    });
    let in_order = object.as_object().filter(|fields| is_saved && fields.len() == names.len());
    let arguments = by_name
        .collect::<Result<_>>()
        .or_else(|missing| Ok(in_order.ok_or(missing)?.values().cloned().collect()));
    arguments.map(Content::Arguments)
}

/// Values with commas, tabs or line breaks between them, each perhaps after its name.
fn from_values(text: &str, names: &[String]) -> Result<Content> {
    // The judge's run output has the arguments on one of its lines.
    let run = Regex::new(r"입력값[\s\u{a0}]*[\u{3009}\u{232a}>](.*)")?;
    ensure!(run.find_iter(text).count() < 2, tr!("it holds several tests: give one at a time"));
    let text = run.captures(text).and_then(|found| found.get(1)).map_or(text, |it| it.as_str());
    let label = Regex::new(r"^([A-Za-z_]\w*)\s*[=:\s]")?;
    let python = Regex::new(r#""(?:[^"\\]|\\.)*"|'([^'"\\]*)'|\b(?:True|False)\b|\u{a0}"#)?;
    let text =
        python.replace_all(text, |found: &regex_lite::Captures| match (&found[0], found.get(1)) {
            (_, Some(inner)) => format!("\"{}\"", inner.as_str()),
            ("\u{a0}", _) => " ".to_owned(),
            (word @ ("True" | "False"), _) => word.to_lowercase(),
            (string, _) => string.to_owned(),
        });
    let is_separator = |c: char| c.is_whitespace() || ",;|".contains(c);
    let (mut rest, mut values) = (text.trim_start_matches(is_separator), Vec::new());
    while !rest.is_empty() {
        let name = label.captures(rest).filter(|found| !["true", "false"].contains(&&found[1]));
        rest = rest[name.as_ref().map_or(0, |found| found[0].len())..]
            .trim_start_matches([' ', '\t', '=']);
        // A number or a word ends only at JSON's own separators.
        let end = if rest.starts_with(['[', '"']) { None } else { rest.find(is_separator) };
        let mut stream = serde_json::Deserializer::from_str(&rest[..end.unwrap_or(rest.len())])
            .into_iter::<Value>();
        let value = stream
            .next()
            .with_context(|| tr!("a name has no value"))?
            .with_context(|| tr!("value {} is not valid", values.len() + 1))?;
        values.push((name.map(|found| found[1].to_owned()), value));
        rest = rest[stream.byte_offset()..].trim_start_matches(is_separator);
    }
    if values.iter().all(|(name, _)| name.is_some()) && !values.is_empty() {
        let object =
            values.into_iter().map(|(name, value)| (name.unwrap_or_default(), value)).collect();
        return from_object(&object, &Content::Arguments(Vec::new()), names, false);
    }
    // A row of the judge's table ends with the answer.
    let is_row = values.len() == names.len() + 1 && text.contains(['\t', '|']);
    ensure!(
        values.len() == names.len() || is_row,
        tr!("it has {} value(s), and `solution` takes {}", values.len(), names.join(", "))
    );
    Ok(Content::Arguments(values.into_iter().take(names.len()).map(|(_, value)| value).collect()))
}
