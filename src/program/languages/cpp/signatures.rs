//! Declarations by which a C++ compiler picks the `solution` that the judge would call, and tells
//! its parameters' types, also among overloads and with default arguments.

use serde_json::Value;

/// Best first: one whose lists stand where the arguments' do, one with just as many parameters, and
/// one with more.
pub(super) fn for_arguments(sample: &[Value]) -> String {
    let mut text = String::new();
    let mut declare = |names: Vec<String>, types: Vec<String>, more: &str, rank: u8| {
        let (names, types) = (names.iter().map(|name| format!(", {name}")), types.join(", "));
        let (extra, rest) =
            if more.is_empty() { ("", "") } else { (", class Next, class... Rest", more) };
        text += &format!(
            "template <class Result{}{extra}> types<{types}> gridcheck_parameters_of(Result (*)({types}{rest}), rank<{rank}>);\n",
            String::from_iter(names)
        );
    };
    let each = |form: &dyn Fn(usize, bool) -> String| {
        Vec::from_iter(
            sample.iter().enumerate().map(|(index, value)| form(index, value.is_array())),
        )
    };
    let name = |index: usize, is_list: bool| match is_list {
        true => format!("template <class...> class List{index}, class... Of{index}"),
        false => format!("class Type{index}"),
    };
    for (before, after) in [("", ""), ("", "&"), ("const ", "&")] {
        let shaped = |index: usize, is_list: bool| match is_list {
            true => format!("{before}List{index}<Of{index}...>{after}"),
            false => format!("Type{index}"),
        };
        if sample.iter().any(Value::is_array) {
            declare(each(&name), each(&shaped), "", 3);
        }
    }
    let (names, types) =
        (each(&|index, _| name(index, false)), each(&|index, _| format!("Type{index}")));
    declare(names.clone(), types.clone(), "", 2);
    declare(names, types, if sample.is_empty() { "Next, Rest..." } else { ", Next, Rest..." }, 1);
    text
}
