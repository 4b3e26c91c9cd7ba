//! What only the text of C++ tells: which functions there are, and their parameters' names. The
//! compiler then tells the types.

use crate::runner::languages::brackets::{inside, outermost, split_list};
use crate::runner::{Function, Parameter};
use crate::text::pattern;

/// A function, and its list of parameters as it is written.
pub(super) struct Declaration {
    pub function: Function,
    pub list: String,
}

/// The functions that are defined at the top level, or in a class there.
pub(super) fn read(code: &str) -> Vec<Declaration> {
    let directive = pattern(r"(?m)^[ \t]*#(?:.*\\\n)*.*");
    let code = directive.replace_all(code, "");
    let mut found = defined_in(&code, None, true);
    let classes = pattern(r"\b(class|struct)\s+(\w+)\s*(?:final\s*)?(?::[^;{]*)?\{");
    for head in classes.captures_iter(&outermost(&code)) {
        let body = &code[inside(&code, head.get(0).map_or(0, |it| it.end()))];
        found.extend(defined_in(body, Some(&head[2]), &head[1] == "struct"));
    }
    (0..).zip(&mut found).for_each(|(number, it)| it.function.number = number);
    found
}

fn defined_in(code: &str, class: Option<&str>, mut is_public: bool) -> Vec<Declaration> {
    let outer = outermost(code);
    let marks = pattern(r"\b(public|private|protected)\s*:|(?:(\w+)::)?(~?\w+)\s*\(");
    let before_body = pattern(r"^\)\s*(?:(?:const|noexcept|override)\s*)*(?:(?:->|:)[^;{]*)?\{");
    let (mut found, mut from) = (Vec::new(), 0);
    while let Some(mark) = marks.captures_at(&outer, from) {
        let head = mark.get(0).map_or(0..0, |it| it.range());
        from = head.end;
        if let Some(label) = mark.get(1) {
            is_public = label.as_str() == "public";
            continue;
        }
        let list = inside(&outer, head.end);
        let Some(opening) = before_body.find(&outer[list.end..]) else { continue };
        let body = inside(code, list.end + opening.end());
        let before = outer[..head.start].rsplit([';', '}']).next().unwrap_or_default();
        let class = mark.get(2).map(|it| it.as_str()).or(class);
        // Neither a destructor, an operator nor a template is for a judge to call.
        let is_plain = !mark[3].starts_with('~')
            && !pattern(r"\b(?:operator|template|friend)\b").is_match(before)
            && &mark[3] != "operator";
        let function = Function {
            class: class.map(str::to_owned),
            name: mark[3].to_owned(),
            parameters: split_list(&code[list.clone()]).filter_map(parameter).collect(),
            is_exposed: class.is_some() && is_public && is_plain,
            body: code[list.end..body.end].to_owned(),
            ..Function::default()
        };
        found.push(Declaration { function, list: code[list].to_owned() });
        from = body.end;
    }
    found
}

fn parameter(text: &str) -> Option<Parameter> {
    let declared = text.split('=').next().filter(|it| *it != "void")?;
    let name = pattern(r"[\s&*>](\w+)\s*$").captures(declared).map(|it| it[1].to_owned());
    let has_default = text.contains('=');
    Some(Parameter { name: name.unwrap_or_default(), has_default, ..Parameter::default() })
}
