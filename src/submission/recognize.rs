//! Tells from a solution's parameters, path and comments which puzzle it solves.

use anyhow::{Result, bail};
use regex_lite::Regex;
use unicode_normalization::UnicodeNormalization;

use super::Source;
use crate::puzzles::kit::Spec;
use crate::puzzles::kit::notation::simplified;

/// The one puzzle that the file points to.
///
/// The parameter names and a problem number or title in the path are strong signs, and must not
/// contradict each other. Without those, the file's name and then its text may tell.
pub fn recognize_puzzle(source: &Source, puzzles: &[&'static Spec]) -> Result<&'static Spec> {
    let matching = |test: &dyn Fn(&Spec) -> bool| -> Vec<&'static Spec> {
        puzzles.iter().copied().filter(|spec| test(spec)).collect()
    };
    let components: Vec<String> =
        source.absolute_path.iter().rev().map(|part| part.to_string_lossy().into_owned()).collect();
    let parameters = parameter_words(source);

    let mut titled = components.iter().map(|component| matching(&|spec| cites(component, spec)));
    let by_path = titled.find(|found| !found.is_empty()).unwrap_or_default();
    let by_parameters = matching(&|spec| {
        spec.parameters.iter().any(|parameter| parameters.contains(&simplified(parameter.name)))
    });
    let is_allowed = |signs: &[&Spec], spec: &Spec| {
        signs.is_empty() || signs.iter().any(|sign| sign.name == spec.name)
    };
    let found = if by_path.is_empty() && by_parameters.is_empty() {
        let text = words(&source.text);
        let weaker = [
            matching(&|spec| cites(&source.text, spec)),
            matching(&|spec| {
                components
                    .iter()
                    .take(2)
                    .any(|part| words(&part.replace('_', " ")).iter().any(|word| word == spec.name))
            }),
            matching(&|spec| {
                spec.parameters.iter().all(|parameter| text.contains(&simplified(parameter.name)))
            }),
        ];
        weaker.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
    } else {
        matching(&|spec| is_allowed(&by_path, spec) && is_allowed(&by_parameters, spec))
    };
    match found[..] {
        [only] => Ok(only),
        _ if !mentions_solution(source) => {
            bail!("{} has no function named `solution`", source.name)
        }
        _ => {
            let names: Vec<&str> = puzzles.iter().map(|spec| spec.name).collect();
            bail!(
                "cannot tell which puzzle {} solves: pass --puzzle with one of {}",
                source.name,
                names.join(", ")
            )
        }
    }
}

/// Whether the text has the judge's number or title for the puzzle. macOS decomposes file names.
fn cites(text: &str, spec: &Spec) -> bool {
    let mut numbers = text.split(|c: char| !c.is_ascii_digit());
    numbers.any(|number| number == spec.problem)
        || simplified(&text.nfc().collect::<String>()).contains(&simplified(spec.title))
}

fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn words(text: &str) -> Vec<String> {
    identifiers(text).map(simplified).collect()
}

/// The words of the parameter list where `solution` is declared, types included.
fn parameter_words(source: &Source) -> Vec<String> {
    let declaration = r"\b(?:def|function|bool|boolean|int|long|auto|ll)\s+solution\s*\(([^)]*)\)|\bsolution\s*=\s*(?:function\s*\w*|lambda)?\s*\(?([\w\s,]*)";
    let found = Regex::new(declaration).expect("the pattern is valid").captures(&source.text);
    found
        .and_then(|found| found.get(1).or(found.get(2)))
        .map(|list| words(list.as_str()))
        .unwrap_or_default()
}

pub(super) fn mentions_solution(source: &Source) -> bool {
    identifiers(&source.text).any(|word| word == "solution")
}

pub(super) fn wanted_signature(spec: &Spec) -> String {
    format!("the judge calls solution({})", spec.parameter_names().join(", "))
}

/// A note if the solution names the judge's parameters in another order.
pub(super) fn swapped_parameters(source: &Source, spec: &Spec) -> Option<String> {
    let declared = parameter_words(source);
    let place = |name: &&str| declared.iter().position(|word| *word == simplified(name));
    let places: Vec<usize> = spec.parameter_names().iter().map(place).collect::<Option<_>>()?;
    (!places.is_sorted()).then(|| {
        format!(
            "The parameters of `solution` are swapped: {}, by position.",
            wanted_signature(spec)
        )
    })
}
