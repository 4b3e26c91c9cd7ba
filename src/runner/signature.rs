//! What a file's text says of its functions: which one the judge calls, its parameters and their types.
//!
//! This reads declarations, not programs. Drivers check what they can against the real types.

use std::ops::Range;

use super::Source;
use crate::text::pattern;

/// Words before a name and a bracket that make it a call, and no declaration.
const NO_TYPES: [&str; 12] =
    ["return", "assert", "in", "new", "else", "and", "or", "not", "if", "await", "yield", "print"];
/// The judge's own classes, which a file may define again.
const NODE_CLASSES: [&str; 2] = ["ListNode", "TreeNode"];

/// The type of a parameter or of a result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The file does not say.
    Unknown,
    Nothing,
    Number,
    Boolean,
    Character,
    Text,
    LinkedList,
    Tree,
    List(Box<Kind>),
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub result: Kind,
    /// Whether it is a method of `class Solution`.
    pub is_method: bool,
    is_public: bool,
    /// How many blocks it stands in.
    depth: usize,
    /// Where it is in the text, with its body.
    span: Range<usize>,
}

impl Kind {
    /// A type as any of the languages spells it.
    fn of(spelling: &str) -> Self {
        let lists = pattern(r"(?i)\b(?:vector|list|arraylist|array|sequence)\s*[<\[]|\[\s*\]");
        let element = lists.replace_all(spelling, " ").to_lowercase();
        let mut words = element.split(|c: char| !c.is_alphanumeric()).rev();
        let base = words.find_map(|word| {
            Some(match word {
                "void" | "unit" => Self::Nothing,
                "none" if element.trim() == "none" => Self::Nothing,
                "int" | "integer" | "long" | "number" | "double" | "float" | "short" => {
                    Self::Number
                }
                "bool" | "boolean" => Self::Boolean,
                "char" | "character" => Self::Character,
                "str" | "string" => Self::Text,
                "listnode" => Self::LinkedList,
                "treenode" => Self::Tree,
                _ => return None,
            })
        });
        let base = base.unwrap_or(Self::Unknown);
        lists.find_iter(spelling).fold(base, |element, _| Self::List(element.into()))
    }

    /// How a driver of an untyped language is told which values are nodes: `[` for each level of
    /// list, and then `list`, `tree` or `plain`.
    pub(super) fn for_driver(&self) -> String {
        match self {
            Self::List(element) => format!("[{}", element.for_driver()),
            Self::LinkedList => "list".to_owned(),
            Self::Tree => "tree".to_owned(),
            _ => "plain".to_owned(),
        }
    }
}

impl Signature {
    pub fn names(&self) -> Vec<String> {
        self.parameters.iter().map(|parameter| parameter.name.clone()).collect()
    }
}

/// Every function that the file declares.
pub(super) fn declared_in(source: &Source) -> Vec<Signature> {
    let code = &source.code;
    let named = pattern(r"(\w+|[\]>&*])[\s&*]*\b(\w+)\s*\(");
    let assigned =
        pattern(r"\b(\w+)\s*=\s*(?:async\s+)?(?:function\s*\w*\s*\(|\(|lambda\b|(\w+)\s*=>)");
    let class = class_span(source);
    let mut found = Vec::new();
    let mut add = |name: &str, start: usize, list: Range<usize>| {
        let span = start..body_end(source, start, list.end);
        let is_method = class.as_ref().is_some_and(|class| class.contains(&start));
        found.push(signature(source, name, span, list, is_method));
    };
    for head in named.captures_iter(code) {
        let before = &head[1];
        let name = &head[2];
        let opening = head.get(0).map_or(0, |it| it.end());
        let closing = closing_bracket(code, opening);
        let is_declared = match source.has_typed_declarations() {
            true => !NO_TYPES.contains(&before) && is_followed_by_body(code, closing),
            false => ["def", "function", "fun", "func"].contains(&before),
        };
        if is_declared && !["if", "for", "while", "switch", "catch"].contains(&name) {
            add(name, head.get(2).map_or(0, |it| it.start()), opening..closing);
        }
    }
    for head in assigned.captures_iter(code).filter(|_| !source.has_typed_declarations()) {
        let Some(whole) = head.get(0) else { continue };
        let (start, end) = (whole.start(), whole.end());
        let list = match head.get(2) {
            Some(only) => only.range(),
            None if code[..end].ends_with('(') => end..closing_bracket(code, end),
            None => end..code[end..].find(':').map_or(end, |colon| end + colon),
        };
        let is_arrow = code[list.end..].trim_start_matches([')', ' ']).starts_with("=>");
        if is_arrow || whole.as_str().contains("function") || whole.as_str().ends_with("lambda") {
            add(&head[1], start, list);
        }
    }
    found
}

/// The functions that a judge like LeetCode could call: the public methods of `class Solution`, or
/// the top-level functions of JavaScript. One that another of them calls is only its helper.
pub(super) fn entries<'a>(source: &Source, declared: &'a [Signature]) -> Vec<&'a Signature> {
    let is_entry = |function: &&Signature| match source.is_javascript() {
        true => function.depth == 0 && !NODE_CLASSES.contains(&&*function.name),
        false => {
            let is_special = ["main", "Solution"].contains(&&*function.name);
            function.is_method && function.is_public && function.depth == 1 && !is_special
        }
    };
    let all = Vec::from_iter(declared.iter().filter(is_entry));
    let is_helper = |function: &Signature| {
        let mention = pattern(&format!(r"\b{}\b", function.name));
        let mut others = all.iter().filter(|other| other.name != function.name);
        others.any(|other| mention.is_match(&source.code[other.span.clone()]))
    };
    let uncalled = Vec::from_iter(all.iter().copied().filter(|function| !is_helper(function)));
    if uncalled.is_empty() { all } else { uncalled }
}

fn signature(
    source: &Source,
    name: &str,
    span: Range<usize>,
    list: Range<usize>,
    is_method: bool,
) -> Signature {
    let (code, start) = (&source.code, span.start);
    let before = &code[code[..start].rfind([';', '{', '}', '\n']).map_or(0, |at| at + 1)..start];
    let mut parameters =
        Vec::from_iter(split_list(&code[list.clone()]).filter_map(|text| parameter(source, text)));
    if is_method && source.is_python() && parameters.first().is_some_and(|it| it.name == "self") {
        parameters.remove(0);
    }
    let after = code[list.end..].split([':', '\n']).next().unwrap_or_default();
    let mut result = Kind::of(if source.has_typed_declarations() { before } else { after });
    if source.is_javascript() {
        result = read_jsdoc(&source.text[..start], &code[..start], &mut parameters);
    }
    if result == Kind::Unknown && !returns_a_value(source, span.clone()) {
        result = Kind::Nothing;
    }
    let is_public = if source.is_python() {
        !name.starts_with('_')
    } else if source.language.is_native {
        let labels = pattern(r"\b(public|private|protected)\s*:|\b(class|struct)\s+Solution\b");
        let last = labels.find_iter(&code[..start]).last().map_or("", |label| label.as_str());
        last.starts_with("public") || last.starts_with("struct")
    } else {
        !before.contains("private") && !before.contains("protected")
    };
    let (name, depth) = (name.to_owned(), depth_at(source, start));
    Signature { name, parameters, result, is_method, is_public, depth, span }
}

fn parameter(source: &Source, text: &str) -> Option<Parameter> {
    let declared = text.split('=').next()?;
    let (naming, spelling) = match declared.split_once(':') {
        Some(parts) if !source.language.is_native => parts,
        _ => (declared, if source.has_typed_declarations() { declared } else { "" }),
    };
    let mut words =
        naming.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty());
    let name = if source.language.extensions == ["go"] { words.next() } else { words.next_back() }?;
    let spelling = spelling.rfind(name).filter(|_| spelling == declared).map_or_else(
        || spelling.to_owned(),
        |at| [&spelling[..at], &spelling[at + name.len()..]].concat(),
    );
    Some(Parameter { name: name.to_owned(), kind: Kind::of(&spelling) })
}

/// Sets the parameters' types from the comment just above a function, and returns its result's.
fn read_jsdoc(text: &str, code: &str, parameters: &mut [Parameter]) -> Kind {
    let line = code.rfind('\n').unwrap_or(0);
    let comment = &text[code[..line].trim_end().len()..];
    let comment = comment.rsplit("/**").next().unwrap_or_default();
    let mut result = Kind::Unknown;
    for tag in pattern(r"@(param|returns?)\s*\{([^}]*)\}[ \t]*(\w*)").captures_iter(comment) {
        match parameters.iter_mut().find(|it| &tag[1] == "param" && it.name == tag[3]) {
            Some(parameter) => parameter.kind = Kind::of(&tag[2]),
            None if &tag[1] != "param" => result = Kind::of(&tag[2]),
            None => {}
        }
    }
    result
}

/// Whether the body, without the functions inside it, has a `return` with a value or is only one.
fn returns_a_value(source: &Source, span: Range<usize>) -> bool {
    let mut body = source.code[span.clone()].to_owned();
    let inner = pattern(r"\b(?:def|function)\b|=>");
    let own_head = body.find(if source.is_python() { ':' } else { '{' }).unwrap_or(body.len());
    let is_expression = source.is_python() && body[..own_head].contains("lambda");
    if is_expression || own_head == body.len() {
        return true;
    }
    while let Some(start) = inner.find_at(&body, own_head).map(|found| found.start()) {
        let end =
            body_end(source, span.start + start, span.start + start).min(span.end) - span.start;
        let end = end.max(start + 2);
        body.replace_range(start..end, &" ".repeat(end - start));
    }
    let returns = pattern(r"\b(?:return|yield)\b[ \t]*([^\s;}]*)");
    returns.captures_iter(&body).any(|found| !["", "None", "undefined"].contains(&&found[1]))
}

/// Where the block ends that begins on the line of `start`, after `from`.
fn body_end(source: &Source, start: usize, from: usize) -> usize {
    let code = &source.code;
    if source.is_python() {
        let (own, mut end) = (indent_at(code, start), from);
        for (index, line) in code[from..].split_inclusive('\n').enumerate() {
            if index > 0 && !line.trim().is_empty() && indent_at(code, end) <= own {
                break;
            }
            end += line.len();
        }
        return end;
    }
    match code[from..].find(['{', ';']).map(|at| from + at) {
        Some(at) if code[at..].starts_with('{') => closing_bracket(code, at + 1),
        other => other.unwrap_or(code.len()),
    }
}

fn class_span(source: &Source) -> Option<Range<usize>> {
    let head = pattern(r"\b(?:class|struct)\s+Solution\b").find(&source.code)?;
    Some(head.start()..body_end(source, head.start(), head.end()))
}

fn depth_at(source: &Source, at: usize) -> usize {
    let before = &source.code[..at];
    if !source.is_python() {
        return before.matches('{').count().saturating_sub(before.matches('}').count());
    }
    let (mut indent, mut depth) = (indent_at(&source.code, at), 0);
    for line in before.lines().rev().filter(|line| !line.trim().is_empty()) {
        let outer = line.len() - line.trim_start().len();
        if outer < indent {
            (indent, depth) = (outer, depth + 1);
        }
    }
    depth
}

fn indent_at(code: &str, at: usize) -> usize {
    let line = &code[code[..at].rfind('\n').map_or(0, |end| end + 1)..];
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

fn is_followed_by_body(code: &str, closing: usize) -> bool {
    let after = code.get(closing + 1..).unwrap_or_default().trim_start();
    ["{", "=>", "->", "const", "noexcept", "throws"].iter().any(|next| after.starts_with(next))
}

/// The position of the bracket that closes the one just before `start`.
fn closing_bracket(code: &str, start: usize) -> usize {
    let mut open = 1;
    let closing = code[start..].bytes().position(|byte| {
        open += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
        open == 0
    });
    closing.map_or(code.len(), |length| start + length)
}

/// Splits at the commas that are in no brackets.
fn split_list(list: &str) -> impl Iterator<Item = &str> {
    let mut open = 0;
    list.split(move |c: char| {
        open += i32::from("([{<".contains(c)) - i32::from(")]}>".contains(c));
        c == ',' && open == 0
    })
}
