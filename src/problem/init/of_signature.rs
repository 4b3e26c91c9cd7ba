//! Drafts a function's format from its declared types, and from samples where there are any.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::format::Format;
use crate::problem::Content;
use crate::runner::{Callee, Function, Type};
use crate::statement::bound;

/// The limits that a draft has where no sample shows any.
const USUAL_LENGTHS: [i64; 2] = [1, 100];
const USUAL_VALUES: [i64; 2] = [0, 100];
/// What LeetCode calls a node that it gives by its value.
const NODES_BY_VALUE: [&str; 4] = ["p", "q", "u", "target"];

#[derive(Default)]
struct FormatSoFar {
    constraints: Vec<String>,
    /// The names that are taken, and those of them that the layout has so far.
    names: Vec<String>,
    written: Vec<String>,
}

/// `None` if an argument is of a kind that no format makes.
pub(super) fn draft(callee: &Callee, samples: &[Content]) -> Option<String> {
    let arguments = Vec::from_iter(samples.iter().map(Content::arguments));
    let names = callee.functions().iter().flat_map(Function::names).collect();
    let mut draft = FormatSoFar { names, ..FormatSoFar::default() };
    let layout = match callee {
        Callee::Function(function) => format!("solution({})", draft.fields(function, &arguments)?),
        Callee::Class(functions) => draft.calls(functions, &arguments)?,
    };
    let text = format!("{layout}\n\n{}\n", draft.constraints.join("\n"));
    let format = Format::parse(&text).ok()?;
    samples.iter().all(|sample| format.check(sample.as_str()).is_ok()).then_some(text)
}

impl FormatSoFar {
    /// A method that another one uses may be a helper, or may be the judge's too.
    fn calls(&mut self, functions: &[Function], samples: &[Vec<Value>]) -> Option<String> {
        let mut lines = Vec::new();
        for function in functions {
            let calls = samples
                .iter()
                .filter_map(|it| Some(it.first()?.as_array()?.iter().zip(it.get(1)?.as_array()?)));
            let own = calls.flatten().filter(|(name, _)| **name == function.name);
            let arguments = Vec::from_iter(own.filter_map(|(_, it)| it.as_array().cloned()));
            if function.parameters.iter().any(|it| matches!(it.kind.innermost(), Type::Other(_))) {
                continue;
            }
            let mut line = format!("{}({})", function.name, self.fields(function, &arguments)?);
            let is_used =
                functions.iter().any(|it| it.uses(&function.name) && it.name != function.name);
            if is_used && arguments.is_empty() && !lines.is_empty() {
                line += &format!("  # {}", tr!("Delete this line if it is only a helper."));
            }
            lines.push(line);
        }
        let lengths =
            samples.iter().filter_map(|it| Some(it.first()?.as_array()?.len() as i64 - 1));
        let (count, [_, most]) = (self.new_name(), range_of(lengths, USUAL_LENGTHS));
        self.constraints.insert(0, format!("1 <= {count} <= {most}"));
        let methods = lines[1..].join("\n        ");
        Some(format!("{}\nrepeat {count}:\n    either call:\n        {methods}", lines[0]))
    }

    fn fields(&mut self, function: &Function, calls: &[Vec<Value>]) -> Option<String> {
        let arity = calls.first().map_or(function.least_arity(), Vec::len);
        let field = |(at, parameter): (usize, &crate::runner::Parameter)| {
            // Each name has one range, so another method's parameter gets another name.
            let numbered = (2..).map(|number| format!("{}{number}", parameter.name));
            let name = [parameter.name.clone()]
                .into_iter()
                .chain(numbered)
                .find(|it| !self.written.contains(it))?;
            self.written.push(name.clone());
            let first = &function.parameters[0];
            let values = Vec::from_iter(calls.iter().filter_map(|it| it.get(at)));
            let is_by_value =
                values.first().map_or(NODES_BY_VALUE.contains(&&*name), |it| it.is_number());
            if at > 0 && first.kind.is_node() && parameter.kind.is_node() && is_by_value {
                let nodes = &first.name;
                self.constraints.push(format!("distinct({nodes}); count({nodes}, {name}) = 1"));
                return self.field(&name, &Type::Number, values);
            }
            self.field(&name, &parameter.kind, values)
        };
        let fields = function.parameters.iter().take(arity).enumerate().map(field);
        Some(fields.collect::<Option<Vec<_>>>()?.join(", "))
    }

    fn field(&mut self, name: &str, declared: &Type, mut values: Vec<&Value>) -> Option<String> {
        let (mut argument, mut kind) = (name.to_owned(), declared);
        while kind.is_list() || values.iter().any(|it| it.is_array()) {
            let lists = values.iter().map(|it| it.as_array()).collect::<Option<Vec<_>>>()?;
            let lengths =
                lists.iter().map(|list| list.iter().filter(|it| !it.is_null()).count() as i64);
            let [least, most] = range_of(lengths, USUAL_LENGTHS);
            let count = self.new_name();
            self.constraints.push(format!("{least} <= {count} <= {most}"));
            self.constraints.extend((*kind == Type::Tree).then(|| format!("binary_tree({name})")));
            argument += &format!("[{count}]");
            values = lists.into_iter().flatten().filter(|it| !it.is_null()).collect();
            kind = if let Type::List(element) = kind { element } else { &Type::Unknown };
        }
        if *kind == Type::Boolean || values.iter().any(|it| it.is_boolean()) {
            self.constraints.push(format!("{name} in {{true, false}}"));
        } else if matches!(kind, Type::Text | Type::Character)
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
        Some(argument)
    }

    fn add_text(&mut self, name: &str, kind: &Type, texts: &[&str]) {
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
        let usual = if *kind == Type::Character { [1, 1] } else { USUAL_LENGTHS };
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
