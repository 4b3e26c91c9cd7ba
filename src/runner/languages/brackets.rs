//! Brackets in code, for what only the text of a file holds. Comments and strings are blank by now.

use std::ops::Range;

use crate::text::pattern;

/// What stands between the bracket just before `start` and the one that closes it.
pub(super) fn inside(code: &str, start: usize) -> Range<usize> {
    let mut open = 1;
    let length = code[start..].bytes().position(|byte| {
        open += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
        open == 0
    });
    start..length.map_or(code.len(), |length| start + length)
}

/// The code with blanks for all that is inside braces. Every byte keeps its place.
pub(super) fn outermost(code: &str) -> String {
    let (mut outer, mut from) = (code.to_owned(), 0);
    while let Some(brace) = code[from..].find('{') {
        let block = inside(code, from + brace + 1);
        outer.replace_range(block.clone(), &" ".repeat(block.len()));
        from = block.end;
    }
    outer
}

/// Splits at the commas that are in no brackets.
pub(super) fn split_list(list: &str) -> impl Iterator<Item = &str> {
    let mut open = 0;
    let parts = list.split(move |c: char| {
        open = (open + i32::from("([{<".contains(c)) - i32::from(")]}>".contains(c))).max(0);
        c == ',' && open == 0
    });
    parts.map(str::trim).filter(|part| !part.is_empty())
}

/// The bodies of all functions with this name.
pub(super) fn bodies_of(name: &str, code: &str) -> String {
    let head = pattern(r"([^\s(.<>\[\]!=,;{}]+)\s*\([^(){};]*\)[^(){};]*\{");
    let heads = head.captures_iter(code).filter(|head| &head[1] == name);
    heads.filter_map(|head| Some(&code[inside(code, head.get(0)?.end())])).collect()
}
