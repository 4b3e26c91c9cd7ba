//! The layout of a function's arguments or of a class's calls. The examples give the names and the
//! shapes, and the constraints say which lengths are one.

use serde_json::Value;

use super::{Layout, Role, Span, Variable};
use crate::pasted::arguments::values_in;
use crate::statement::formula::Formula;
use crate::statement::page::{Page, Sample};
use crate::statement::spelling::{INDENT, Style};
use crate::text::pattern;

/// Rows of a fixed length up to this have a name for each part.
const MOST_PARTS: i128 = 6;
const COUNT_NAMES: [&str; 6] = ["n", "m", "p", "q", "r", "c"];

/// A function, a constructor or a method, with all values that the examples give it.
pub(in crate::statement) struct Callable {
    name: String,
    parameters: Vec<Parameter>,
}

struct Parameter {
    name: String,
    values: Vec<Value>,
    /// As the statement declares it. It may be empty.
    declared: String,
}

/// What the examples call, with the constructor first, and each example as a format reads it.
pub(in crate::statement) struct Examples {
    callables: Vec<Callable>,
    is_class: bool,
    pub cases: Vec<String>,
}

impl Examples {
    pub fn of(page: &Page) -> Option<Self> {
        let read = |sample: &Sample| values_in(&sample.input).ok();
        let examples = page.samples.iter().map(read).collect::<Option<Vec<_>>>()?;
        let values = Vec::from_iter(
            examples.iter().map(|all| Value::from_iter(all.iter().map(|it| it.value.clone()))),
        );
        let names: Option<Vec<String>> =
            examples.first()?.iter().map(|it| it.name.clone()).collect();
        let is_class = names.is_none();
        let callables = match names {
            Some(names) => {
                let parameter = |(at, name)| Parameter {
                    name,
                    values: values.iter().map(|it| it[at].clone()).collect(),
                    declared: String::new(),
                };
                vec![Callable {
                    name: "solution".to_owned(),
                    parameters: names.into_iter().enumerate().map(parameter).collect(),
                }]
            }
            None => members(page, &values)?,
        };
        Some(Self { callables, is_class, cases: values.iter().map(Value::to_string).collect() })
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.callables
            .iter()
            .flat_map(|it| it.parameters.iter().map(|it| &it.name).chain([&it.name]))
    }

    /// `facts` are all that the page states.
    pub fn layout(&self, facts: &[Formula]) -> Option<Layout> {
        let layout = Layout { style: Style::Function, ..Layout::default() };
        let mut builder = Builder { layout, facts, examples: self, is_in_call: false };
        let mut calls = Vec::new();
        for callable in &self.callables {
            let fields = callable
                .parameters
                .iter()
                .map(|it| builder.field(it))
                .collect::<Option<Vec<_>>>()?;
            calls.push(format!("{}({})\n", callable.name, fields.join(", ")));
            builder.is_in_call = true;
        }
        let mut layout = builder.layout;
        layout.text = calls.remove(0);
        if self.is_class {
            layout.text += &format!("repeat calls:\n{INDENT}either call:\n");
            layout.text.extend(calls.iter().map(|call| INDENT.repeat(2) + call));
            layout.selector = Some("call".to_owned());
            let counts = self
                .cases
                .iter()
                .filter_map(|it| Some(it.parse::<Value>().ok()?[0].as_array()?.len() - 1));
            layout.variables.push(Variable {
                name: "calls".to_owned(),
                role: Role::Calls,
                shown: counts.map(|it| it.to_string()).collect(),
                ..Variable::default()
            });
            layout.variables.push(Variable {
                name: "call".to_owned(),
                is_in_case: true,
                ..Variable::default()
            });
        }
        Some(layout)
    }
}

/// The methods that the story declares, as in `void push(int val)`. It must have all that are called.
fn members(page: &Page, examples: &[Value]) -> Option<Vec<Callable>> {
    let class = examples[0][0][0].as_str()?;
    let declaration = pattern(r"^`?(?:public )?([\w<>\[\], ]+[ \]>])?\s*(\w+)\(([^()]*)\)");
    let mut members = vec![Callable { name: class.to_owned(), parameters: Vec::new() }];
    for found in page.story.iter().filter_map(|line| declaration.captures(line)) {
        let is_constructor = found[2] == *class;
        let parameter = |text: regex_lite::Match| {
            let name = text
                .as_str()
                .rsplit(|it: char| !it.is_alphanumeric() && it != '_')
                .find(|it| !it.is_empty());
            Parameter {
                name: name.unwrap_or_default().to_owned(),
                values: Vec::new(),
                declared: text.as_str().trim().to_owned(),
            }
        };
        let parameters = pattern(r"[^,]*\w[^,]*").find_iter(&found[3]).map(parameter).collect();
        if is_constructor {
            members[0].parameters = parameters;
        } else if found.get(1).is_none_or(|it| it.as_str().split_whitespace().count() <= 2)
            && members.iter().all(|it| it.name != found[2])
        {
            members.push(Callable { name: found[2].to_owned(), parameters });
        }
    }
    for example in examples {
        for (name, arguments) in example[0].as_array()?.iter().zip(example[1].as_array()?) {
            let member = members.iter_mut().find(|it| *name == it.name)?;
            let arguments =
                arguments.as_array().filter(|it| it.len() == member.parameters.len())?;
            member
                .parameters
                .iter_mut()
                .zip(arguments)
                .for_each(|(parameter, value)| parameter.values.push(value.clone()));
        }
    }
    Some(members).filter(|it| it.len() > 1)
}

struct Builder<'a> {
    layout: Layout,
    facts: &'a [Formula],
    examples: &'a Examples,
    /// Whether this is a method, which may be called many times.
    is_in_call: bool,
}

impl Builder<'_> {
    fn field(&mut self, Parameter { name, values, declared }: &Parameter) -> Option<String> {
        let mut variable = Variable {
            name: name.clone(),
            is_in_case: self.is_in_call,
            row: self.layout.variables.len(),
            ..Variable::default()
        };
        let (mut text, mut values) = (name.clone(), Vec::from_iter(values));
        let declared_depth = declared.matches(['[', '<']).count();
        while values.iter().any(|it| it.is_array())
            || values.is_empty()
                && variable.spans.len() < declared_depth.max(self.subscripts_of(name))
        {
            let rows = values.iter().map(|it| it.as_array()).collect::<Option<Vec<_>>>()?;
            let stated = self.stated_length(name, variable.spans.len());
            let parts =
                self.part_names(name, stated.as_ref()).filter(|_| variable.spans.len() == 1);
            if let Some(parts) = parts.filter(|parts| {
                rows.iter().all(|row| row.len() == parts.len() && !row.iter().any(Value::is_array))
            }) {
                for (at, part) in parts.iter().enumerate() {
                    self.add(
                        Variable { name: part.clone(), ..variable.clone() },
                        &Vec::from_iter(rows.iter().map(|row| &row[at])),
                        "",
                    );
                }
                text += &format!("[{}]", parts.join(", "));
                self.layout.variables.push(Variable { role: Role::Table(parts), ..variable });
                return Some(text);
            }
            let lengths = Vec::from_iter(
                rows.iter().map(|row| row.iter().filter(|it| !it.is_null()).count().to_string()),
            );
            let is_jagged = variable.spans.len() == 1 && self.is_jagged(name, stated.as_ref());
            let count = match stated {
                _ if is_jagged => Formula::call(
                    "len",
                    [Formula::new(Formula::name(name).head, [Formula::name("i")])],
                ),
                stated => stated.unwrap_or_else(|| Formula::name(&self.new_count_name())),
            };
            self.add_counts(&count, &lengths);
            text += &format!(
                "[{}]",
                if is_jagged { String::new() } else { Style::Function.spelled(&count)? }
            );
            variable.spans.push(Span { first: Formula::number(0), last: count.plus(-1) });
            values = rows.into_iter().flatten().collect();
        }
        variable.role = self.role_of(&variable, values.iter().any(|it| it.is_null()));
        self.layout
            .implied
            .extend((variable.role == Role::TreeNodes).then(|| format!("binary_tree({name})")));
        values.retain(|it| !it.is_null());
        self.add(variable, &values, declared);
        Some(text)
    }

    fn add(&mut self, mut variable: Variable, values: &[&Value], declared: &str) {
        let declared = declared.to_lowercase();
        variable.is_text = values.iter().any(|it| it.is_string())
            || declared.contains("string")
            || declared.starts_with("char");
        variable.shown =
            values.iter().map(|it| it.as_str().map_or(it.to_string(), str::to_owned)).collect();
        let has_length = self.everything().any(|it| {
            it.called() == "len"
                && it.parts[0].stem() == Some(&variable.name)
                && it.parts[0].parts.len() > 1
        });
        if variable.is_text
            && variable.spans.len() == 2
            && !has_length
            && variable.shown.iter().all(|it| it.len() == 1)
        {
            self.layout.implied.push(format!("len({}[i][j]) = 1", variable.name));
        }
        if values.iter().any(|it| it.is_boolean()) || declared.starts_with("bool") {
            self.layout.implied.push(format!("{} in {{true, false}}", variable.name));
        }
        match self.layout.variables.iter_mut().find(|it| it.name == variable.name) {
            Some(known) => known.shown.extend(variable.shown),
            None => self.layout.variables.push(variable),
        }
    }

    fn add_counts(&mut self, count: &Formula, lengths: &[String]) {
        for name in count
            .all()
            .into_iter()
            .filter_map(Formula::bare_name)
            .filter(|_| count.called() != "len")
        {
            let shown = if count.bare_name().is_some() { lengths.to_vec() } else { Vec::new() };
            if self.layout.variable(name).is_none() {
                self.layout.variables.push(Variable {
                    name: name.to_owned(),
                    shown,
                    is_in_case: self.is_in_call,
                    row: usize::MAX,
                    ..Variable::default()
                });
            }
        }
    }

    fn everything(&self) -> impl Iterator<Item = &Formula> {
        self.facts.iter().flat_map(Formula::all)
    }

    /// For an argument that is empty in all examples.
    fn subscripts_of(&self, name: &str) -> usize {
        self.everything()
            .filter(|it| it.stem() == Some(name))
            .map(|it| it.parts.len())
            .max()
            .unwrap_or(0)
    }

    /// What a length is said to be equal to, if the layout can have that in its place.
    fn stated_length(&self, name: &str, depth: usize) -> Option<Formula> {
        let is_it = |it: &Formula| {
            it.called() == "len"
                && it.parts[0].stem() == Some(name)
                && it.parts[0].parts.len() == depth
        };
        let mut equal: Vec<&Formula> = Vec::new();
        // Equalities may be chained in any order, so they are followed as far as they lead.
        for _ in 0..self.facts.len().min(MOST_PARTS as usize) {
            for (left, _, right) in
                self.facts.iter().flat_map(Formula::links).filter(|it| it.1 == "=")
            {
                for (known, new) in [(left, right), (right, left)] {
                    let leads_on =
                        is_it(known) || known.called() == "len" && equal.contains(&known);
                    equal.extend((leads_on && !equal.contains(&new)).then_some(new));
                }
            }
        }
        let is_single =
            |it: &str| self.layout.variable(it).is_none_or(|it| it.spans.is_empty() && !it.is_text);
        let is_array = |it: &str| {
            self.examples
                .callables
                .iter()
                .flat_map(|it| &it.parameters)
                .any(|own| own.name == it && !own.values.iter().all(Value::is_number))
        };
        let is_plain = |it: &&&Formula| {
            let is_usable = |it: &Formula| {
                it.bare_name().is_some_and(|it| is_single(it) && !is_array(it))
                    || it.constant().is_some()
                    || ["+", "-", "*"].contains(&it.called())
            };
            it.all().into_iter().all(is_usable)
                && it
                    .all()
                    .iter()
                    .filter(|it| {
                        it.stem().is_some()
                            && it.stem().is_none_or(|it| self.layout.variable(it).is_none())
                    })
                    .count()
                    < 2
        };
        let known = |it: &&Formula| {
            let measured = it.parts.first().filter(|_| it.called() == "len")?;
            Some(self.layout.variable(measured.stem()?)?.spans.get(measured.parts.len())?.count())
                .filter(|it| it.called() != "len")
        };
        equal.iter().find(is_plain).map(|it| (*it).clone()).or_else(|| equal.iter().find_map(known))
    }

    fn is_jagged(&self, name: &str, stated: Option<&Formula>) -> bool {
        let parameters = self.examples.callables.iter().flat_map(|it| &it.parameters);
        let mut tables = parameters
            .filter(|it| it.name == name)
            .flat_map(|it| &it.values)
            .filter_map(Value::as_array);
        let length = |row: &Value| row.as_array().map(Vec::len);
        stated.is_none()
            && tables.any(|rows| rows.iter().any(|row| length(row) != length(&rows[0])))
    }

    /// From `points[i] = [x_i, y_i]`, or else numbered.
    fn part_names(&self, name: &str, length: Option<&Formula>) -> Option<Vec<String>> {
        let links = self.facts.iter().flat_map(Formula::links);
        let mut rows = links.filter(|(left, sign, right)| {
            left.stem() == Some(name) && *sign == "=" && right.called() == "list"
        });
        let stem = |part: &Formula| {
            let stem = part.stem()?;
            let glued =
                stem.strip_suffix(['i', 'j']).filter(|it| part.parts.is_empty() && !it.is_empty());
            Some(glued.unwrap_or(stem).trim_end_matches('_').to_owned())
        };
        let named =
            rows.find_map(|(_, _, row)| row.parts.iter().map(stem).collect::<Option<Vec<_>>>());
        let length = length
            .and_then(Formula::constant)
            .or(named.as_ref().map(|it| it.len() as i128))
            .filter(|it| (2..=MOST_PARTS).contains(it))?;
        let is_free = |part: &String| {
            self.layout.variable(part).is_none() && self.examples.names().all(|it| it != part)
        };
        let named = named.filter(|all| {
            (0..all.len()).all(|at| is_free(&all[at]) && !all[..at].contains(&all[at]))
        });
        let has_fixed_rows = self.stated_length(name, 0).is_some_and(|it| it.constant().is_some());
        named.or((!has_fixed_rows).then(|| (0..length).map(|at| format!("{name}{at}")).collect()))
    }

    fn new_count_name(&self) -> String {
        let numbered = (1..).map(|number| format!("n{number}"));
        let is_free = |name: &String| {
            self.layout.variable(name).is_none()
                && self.examples.names().all(|it| it != name)
                && !self.facts.iter().any(|it| it.mentions(name))
        };
        COUNT_NAMES.map(str::to_owned).into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }

    /// An array holds nodes if the page speaks of nodes, and never of this array's elements.
    fn role_of(&self, Variable { name, spans, .. }: &Variable, has_gaps: bool) -> Role {
        let says = |call: &str| self.everything().any(|it| it.called() == call);
        let is_spoken_of =
            self.everything().any(|it| it.stem() == Some(name) && !it.parts.is_empty());
        let is_root = has_gaps || name.to_lowercase().contains("root");
        match spans.len() {
            1 if is_root || says("node_value") && says("tree_nodes") && !is_spoken_of => {
                Role::TreeNodes
            }
            1 if (says("node_value") || says("list_nodes")) && !is_spoken_of => Role::ListNodes,
            _ => Role::Value,
        }
    }
}
