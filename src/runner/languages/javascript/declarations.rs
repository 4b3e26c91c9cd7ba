//! What only the text of JavaScript tells: its top-level functions and classes, and the types in
//! the comments above them.

use crate::runner::languages::brackets::{inside, outermost, split_list};
use crate::runner::{Function, Parameter, Source, Type};
use crate::text::pattern;

/// Each ends where the parameters begin. Group 1 is a class, and group 2 the function's name.
const TOP_LEVEL: [&str; 2] = [
    r"(?m)(?:^|[;}/]|\bexport|\bdefault|\basync)\s*()function\s*\*?\s*([\w$]+)\s*\(",
    r"(?:([\w$]+)\.prototype\.)?([\w$]+)\s*=\s*(?:async\s+)?(?:function\s*[\w$]*\s*\(|\(|\b)",
];
const IN_A_CLASS: [&str; 2] = [r"()(#?[\w$]+)\s*\(", TOP_LEVEL[1]];

pub(super) fn read(Source { code, text, .. }: &Source) -> Vec<Function> {
    let mut found = declared_in(code, text, TOP_LEVEL);
    let classes = pattern(r"(?:([\w$]+)\s*=\s*class\b|\bclass\s+([\w$]+))[^{]*\{");
    for head in classes.captures_iter(&outermost(code)) {
        let class = head.get(1).or(head.get(2)).map(|it| it.as_str().to_owned());
        let body = inside(code, head.get(0).map_or(0, |it| it.end()));
        for method in declared_in(&code[body.clone()], &text[body], IN_A_CLASS) {
            let name = class.clone().filter(|_| method.name == "constructor");
            found.push(Function {
                class: class.clone(),
                name: name.unwrap_or(method.name),
                ..method
            });
        }
    }
    let classes = Vec::from_iter(found.iter().filter_map(|it| it.class.clone()));
    for (number, function) in found.iter_mut().enumerate() {
        function.number = number;
        if classes.contains(&function.name) || ["ListNode", "TreeNode"].contains(&&*function.name) {
            function.class = Some(function.name.clone());
        }
    }
    found
}

fn declared_in(code: &str, text: &str, heads: [&str; 2]) -> Vec<Function> {
    let outer = outermost(code);
    let (only_parameter, before_body) =
        (pattern(r"^([\w$]+)\s*=>"), pattern(r"^\)?\s*(=>\s*\{?|\{)"));
    let mut found = Vec::new();
    for head in heads.map(pattern).iter().flat_map(|head| head.captures_iter(&outer)) {
        let (Some(whole), Some(name)) = (head.get(0), head.get(2)) else { continue };
        let start = whole.end();
        let list = match only_parameter.captures(&outer[start..]) {
            _ if whole.as_str().ends_with('(') => inside(&outer, start),
            Some(only) => start..start + only[1].len(),
            None => continue,
        };
        let Some(opening) = before_body.find(&outer[list.end..]) else { continue };
        let after = list.end + opening.end();
        let body = match opening.as_str().ends_with('{') {
            true => &code[inside(code, after)],
            false => code[after..]
                .split(';')
                .next()
                .and_then(|it| it.split("\n\n").next())
                .unwrap_or_default(),
        };
        let mut function = Function {
            class: head.get(1).map(|it| it.as_str().to_owned()).filter(|it| !it.is_empty()),
            name: name.as_str().to_owned(),
            parameters: split_list(&code[list]).flat_map(parameters).collect(),
            is_exposed: !name.as_str().starts_with(['#', '_']),
            body: body.to_owned(),
            ..Function::default()
        };
        let line = code[..name.start()].rfind('\n').unwrap_or(0);
        read_comment(&text[code[..line].trim_end().len()..name.start()], &mut function);
        found.push(function);
    }
    found
}

fn parameters(text: &str) -> Vec<Parameter> {
    if text.starts_with("...") {
        return Parameter::for_the_rest();
    }
    let name = pattern(r"^[\w$]*").find(text).map_or("", |it| it.as_str()).to_owned();
    vec![Parameter { name, has_default: text.contains('='), ..Parameter::default() }]
}

/// The parameters of a comment go by their names, or in order if those have been changed.
fn read_comment(above: &str, function: &mut Function) {
    let comment = above.rsplit("/**").next().unwrap_or_default();
    let tags = pattern(r"@param\s*\{([^}]*)\}[ \t]*([\w$]*)");
    let (tags, names) = (Vec::from_iter(tags.captures_iter(comment)), function.names());
    for (place, parameter) in function.parameters.iter_mut().enumerate() {
        let renamed = tags.get(place).filter(|tag| !names.iter().any(|name| *name == tag[2]));
        let tag = tags.iter().find(|tag| tag[2] == parameter.name).or(renamed);
        parameter.kind = tag.map_or(Type::Unknown, |tag| type_of(&tag[1]));
    }
    let result = pattern(r"@returns?\s*\{([^}]*)\}").captures(comment);
    function.result = result.map_or(Type::Unknown, |tag| type_of(&tag[1]));
}

fn type_of(spelling: &str) -> Type {
    let spelling = pattern(r"\s|\?|\|\s*(?:null|undefined)\b").replace_all(spelling, "");
    let element = spelling.strip_suffix("[]");
    match element.or(spelling.strip_prefix("Array<").and_then(|it| it.strip_suffix('>'))) {
        Some(element) => Type::List(type_of(element).into()),
        None => match &*spelling {
            "number" | "integer" => Type::Number,
            "string" => Type::Text,
            "ListNode" => Type::LinkedList,
            "TreeNode" => Type::Tree,
            "void" | "boolean" | "character" => Type::parse(&spelling),
            "function" | "Function" | "_Node" => Type::Other(spelling.into()),
            name if crate::runner::leetcode::is_a_judges_name(name) => Type::Other(name.into()),
            _ => Type::Unknown,
        },
    }
}
