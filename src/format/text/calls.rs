//! A sequence of calls comes as two lists, of names and of arguments. The layout has each name
//! before its own arguments instead: `[["Stack"],["push",1]]`.

use crate::text::json_items as items;

fn list(items: &[impl std::borrow::Borrow<str>]) -> String {
    format!("[{}]", items.join(","))
}

/// `None` if the text is no such pair of lists.
pub(super) fn one_by_one(two_lists: &str) -> Option<String> {
    let [names, arguments] = items(two_lists)?[..] else { return None };
    let (names, arguments) = (items(names)?, items(arguments)?);
    let call = |(name, values): (&&str, &&str)| Some(list(&[vec![*name], items(values)?].concat()));
    let calls: Vec<String> = names.iter().zip(&arguments).map(call).collect::<Option<_>>()?;
    (names.len() == arguments.len()).then(|| list(&calls))
}

pub(super) fn as_two_lists(calls: &str) -> String {
    let calls = items(calls).into_iter().flatten().filter_map(items);
    let (names, arguments): (Vec<_>, Vec<_>) = calls.map(|it| (it[0], list(&it[1..]))).unzip();
    list(&[list(&names), list(&arguments)])
}
