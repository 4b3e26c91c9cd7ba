//! Declarations by which a C++ compiler picks the `solution` that the judge would call, and tells
//! its parameters' types, also among overloads and with default arguments.

use crate::runner::languages::{Build, Callee};
use crate::text::pattern;

const LIST_NODE: &str = "struct ListNode { int val; ListNode* next; \
    ListNode(int x = 0, ListNode* next = nullptr) : val(x), next(next) {} };\n";
const TREE_NODE: &str = "struct TreeNode { int val; TreeNode *left, *right; \
    TreeNode(int x = 0, TreeNode* left = nullptr, TreeNode* right = nullptr) \
    : val(x), left(left), right(right) {} };\n";

/// What to call, and for a method all that its judge puts above the file.
pub(super) fn for_call(build: &Build, function: Callee) -> String {
    let name = function.name;
    if !build.is_method() {
        return format!("#define GRIDCHECK_NAMED ::{name}\n#define GRIDCHECK_CALLED ::{name}\n");
    }
    let is_defined = |class: &str| {
        pattern(&format!(r"\b(?:struct|class)\s+{class}\s*\{{")).is_match(&build.source.code)
    };
    let nodes = [("ListNode", LIST_NODE), ("TreeNode", TREE_NODE)].into_iter();
    let nodes = nodes.filter(|(class, _)| !is_defined(class)).map(|(_, definition)| definition);
    format!(
        "#include <bits/stdc++.h>\nusing namespace std;\n{}\
         #define GRIDCHECK_NAMED &Solution::{name}\n#define GRIDCHECK_CALLED (new Solution())->{name}\n",
        String::from_iter(nodes)
    )
}

/// Best first: one whose lists stand where the arguments' do, one with just as many parameters, and
/// one with more.
pub(super) fn for_arguments(are_lists: &[bool]) -> String {
    let mut text = String::new();
    let mut declare = |names: Vec<String>, types: Vec<String>, more: &str, rank: u8| {
        let names = names.iter().map(|name| format!(", {name}"));
        let types = types.join(", ");
        let (extra, rest) =
            if more.is_empty() { ("", "") } else { (", class Next, class... Rest", more) };
        let names = String::from_iter(names);
        for (owner, pointer) in [("", "*"), (", class Owner", "Owner::*")] {
            text += &format!(
                "template <class Result{owner}{names}{extra}> types<{types}> \
                 gridcheck_parameters_of(Result ({pointer})({types}{rest}), rank<{rank}>);\n"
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
