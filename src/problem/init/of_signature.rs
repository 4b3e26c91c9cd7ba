//! Drafts a function's format from its declared types, and from samples where there are any.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::format::Format;
use crate::format::draft::bound;
use crate::problem::Content;
use crate::runner::{Kind, Signature};

/// The limits that a draft has where no sample shows any.
const USUAL_LENGTHS: [i64; 2] = [1, 100];
const USUAL_VALUES: [i64; 2] = [0, 100];

#[derive(Default)]
struct FormatSoFar {
    arguments: Vec<String>,
    constraints: Vec<String>,
    /// The names that are taken.
    names: Vec<String>,
}

/// `None` if an argument is of a kind that no format makes.
pub(super) fn draft(signature: &Signature, samples: &[Content]) -> Option<String> {
    let arguments = Vec::from_iter(samples.iter().map(Content::arguments));
    let mut draft = FormatSoFar { names: signature.names(), ..FormatSoFar::default() };
    for (at, parameter) in signature.parameters.iter().enumerate() {
        draft.add(
            &parameter.name,
            &parameter.kind,
            arguments.iter().filter_map(|it| it.get(at)).collect(),
        )?;
    }
    let text =
        format!("solution({})\n\n{}\n", draft.arguments.join(", "), draft.constraints.join("\n"));
    let format = Format::parse(&text).ok()?;
    samples.iter().all(|sample| format.check(sample.as_str()).is_ok()).then_some(text)
}

impl FormatSoFar {
    fn add(&mut self, name: &str, declared: &Kind, mut values: Vec<&Value>) -> Option<()> {
        let (mut argument, mut kind) = (name.to_owned(), declared);
        while matches!(kind, Kind::List(_) | Kind::LinkedList | Kind::Tree)
            || values.iter().any(|it| it.is_array())
        {
            let lists = values.iter().map(|it| it.as_array()).collect::<Option<Vec<_>>>()?;
            let lengths =
                lists.iter().map(|list| list.iter().filter(|it| !it.is_null()).count() as i64);
            let [least, most] = range_of(lengths, USUAL_LENGTHS);
            let count = self.new_name();
            self.constraints.push(format!("{least} <= {count} <= {most}"));
            self.constraints.extend((*kind == Kind::Tree).then(|| format!("binary_tree({name})")));
            argument += &format!("[{count}]");
            values = lists.into_iter().flatten().filter(|it| !it.is_null()).collect();
            kind = if let Kind::List(element) = kind { element } else { &Kind::Unknown };
        }
        self.arguments.push(argument);
        if *kind == Kind::Boolean || values.iter().any(|it| it.is_boolean()) {
            self.constraints.push(format!("{name} in {{true, false}}"));
        } else if matches!(kind, Kind::Text | Kind::Character)
            || values.iter().any(|it| it.is_string())
        {
            self.add_text(
                name,
                kind,
                &values.iter().map(|it| it.as_str()).collect::<Option<Vec<_>>>()?,
            );
        } else {
            let [least, most] = range_of(
                values.iter().map(|it| it.as_i64()).collect::<Option<Vec<_>>>()?.into_iter(),
                USUAL_VALUES,
            );
            self.constraints.push(format!("{least} <= {name} <= {most}"));
        }
        Some(())
    }

    fn add_text(&mut self, name: &str, kind: &Kind, texts: &[&str]) {
        let mut letters = BTreeSet::from_iter(texts.iter().flat_map(|text| text.chars()));
        let class = if letters.is_empty() || letters.iter().any(char::is_ascii_lowercase) {
            "a-z"
        } else {
            ""
        };
        letters.retain(|letter| !letter.is_ascii_lowercase());
        // A dash in front stands for itself.
        let dash = if letters.remove(&'-') { "-" } else { "" };
        self.constraints.push(format!(
            "{name} in {}",
            Value::from(format!("{dash}{class}{}", String::from_iter(letters)))
        ));
        let usual = if *kind == Kind::Character { [1, 1] } else { USUAL_LENGTHS };
        self.constraints.push(
            match range_of(texts.iter().map(|text| text.chars().count() as i64), usual) {
                [least, most] if least == "1" && most == "1" => format!("len({name}) = 1"),
                [least, most] => format!("{least} <= len({name}) <= {most}"),
            },
        );
    }

    fn new_name(&mut self) -> String {
        let usual = ["n", "m", "p", "q"]
            .map(str::to_owned)
            .into_iter()
            .chain((1..).map(|number| format!("n{number}")));
        let name = { usual }.find(|name| !self.names.contains(name)).unwrap_or_default();
        self.names.push(name.clone());
        name
    }
}

fn range_of(numbers: impl Iterator<Item = i64>, usual: [i64; 2]) -> [String; 2] {
    numbers
        .map(|number| [number; 2])
        .reduce(|[least, most], [number, _]| [least.min(number), most.max(number)])
        .unwrap_or(usual)
        .map(|number| bound(number.into()))
}
