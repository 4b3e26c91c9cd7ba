//! Declarations by which a C++ compiler picks the function that the judge would call, and tells
//! its parameters' types, also among overloads and with default arguments.

use std::collections::BTreeSet;

use super::declarations::Declaration;
use crate::runner::{Callee, Function, Source};
use crate::text::pattern;

const LIST_NODE: &str = "struct ListNode { int val; ListNode* next; \
    ListNode(int x = 0, ListNode* next = nullptr) : val(x), next(next) {} };\n";
const TREE_NODE: &str = "struct TreeNode { int val; TreeNode *left, *right; \
    TreeNode(int x = 0, TreeNode* left = nullptr, TreeNode* right = nullptr) \
    : val(x), left(left), right(right) {} };\n";

/// All that LeetCode puts above a file with a class.
pub(super) fn provided(callee: &Callee, source: &Source) -> String {
    if callee.functions()[0].class.is_none() {
        return String::new();
    }
    let is_defined = |class: &str| {
        pattern(&format!(r"\b(?:struct|class)\s+{class}\s*\{{")).is_match(&source.code)
    };
    let nodes = [("ListNode", LIST_NODE), ("TreeNode", TREE_NODE)].into_iter();
    let nodes = nodes.filter(|(class, _)| !is_defined(class)).map(|(_, definition)| definition);
    format!("#include <bits/stdc++.h>\nusing namespace std;\n{}", String::from_iter(nodes))
}

/// Defines `GRIDCHECK_EACH`, which lists the functions to call as `entry.cpp` describes.
pub(super) fn calls(callee: &Callee, declarations: &[Declaration]) -> String {
    let (mut text, mut each) = (String::new(), String::new());
    if callee.is_class() {
        text += &format!("static {}* gridcheck_object;\n#define GRIDCHECK_CLASS\n", callee.name());
    }
    for function in callee.functions() {
        let Function { name, number, class, .. } = function;
        let class = class.as_deref().unwrap_or_default();
        let (mut named, arguments) = (format!("&{class}::{name}"), "(GRIDCHECK_ARGUMENTS)");
        let called = match callee {
            // A constructor has no address, so its parameters are declared once more.
            Callee::Class(_) if function.is_constructor() => {
                let list = declarations.get(*number).map_or("", |it| &it.list);
                text += &format!(
                    "struct gridcheck_{number} : {class} {{ static void make({list}); }};\n"
                );
                named = format!("&gridcheck_{number}::make");
                format!("void(gridcheck_object = new {class}{arguments})")
            }
            Callee::Class(_) => format!("gridcheck_object->{name}{arguments}"),
            Callee::Function(_) if class.is_empty() => format!("::{name}{arguments}"),
            Callee::Function(_) => format!("(new {class}())->{name}{arguments}"),
        };
        each += &format!(" each({number}, {}, {named}, {called})", function.parameters.len());
    }
    format!("{text}#define GRIDCHECK_EACH(each){each}\n")
}

/// The overloads of `gridcheck_parameters_of`. `are_lists` is needed only to tell overloads apart.
pub(super) fn pickers(callee: &Callee, are_lists: Option<&[bool]>) -> String {
    let arities = BTreeSet::from_iter(callee.functions().iter().map(|it| it.parameters.len()));
    let of_arity = |arity: usize| for_arguments(are_lists.unwrap_or(&vec![false; arity]));
    arities.into_iter().map(of_arity).collect()
}

/// Best first: one whose lists stand where the arguments' do, one with just as many parameters, and
/// one with more.
fn for_arguments(are_lists: &[bool]) -> String {
    let (mut text, arity) = (String::new(), are_lists.len());
    let mut declare = |names: Vec<String>, types: Vec<String>, more: &str, rank: u8| {
        let names = names.iter().map(|name| format!(", {name}"));
        let types = types.join(", ");
        let (extra, rest) =
            if more.is_empty() { ("", "") } else { (", class Next, class... Rest", more) };
        let names = String::from_iter(names);
        for (owner, pointer) in [("", "*"), (", class Owner", "Owner::*")] {
            text += &format!(
                "template <class Result{owner}{names}{extra}> types<{types}> gridcheck_parameters_of(\
                 Result ({pointer})({types}{rest}), arity<{arity}>, rank<{rank}>);\n"
            );
        }
    };
    let each = |form: &dyn Fn(usize, bool) -> String| {
        Vec::from_iter(are_lists.iter().enumerate().map(|(index, &is_list)| form(index, is_list)))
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
        if are_lists.contains(&true) {
            declare(each(&name), each(&shaped), "", 3);
        }
    }
    let names = each(&|index, _| name(index, false));
    let types = each(&|index, _| format!("Type{index}"));
    declare(names.clone(), types.clone(), "", 2);
    declare(
        names,
        types,
        if are_lists.is_empty() { "Next, Rest..." } else { ", Next, Rest..." },
        1,
    );
    text
}
