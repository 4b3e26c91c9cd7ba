//! What LeetCode provides and gridcheck does not. A file that needs it is refused, by name.

use anyhow::{Result, bail};

use super::source::has_word;
use super::{Callee, Function, Source, Type};
use crate::text::pattern;

/// The classes and functions that single problems define for their solutions.
const JUDGES_OWN: &str = "Node NodeCopy NestedInteger Interval Employee MountainArray ArrayReader \
    BinaryMatrix Master Robot Sea CustomFunction HtmlParser ImmutableListNode GridMaster FontInfo \
    PolyNode RopeTreeNode Street InfiniteStream CategoryHandler BigArray VersionControl GuessGame \
    Relation Reader4 SolBase isBadVersion guess knows read4 rand7 commonSetBits commonBits";
/// Their lists have a cycle or a shared tail, or are known only by one node in the middle.
const ON_BUILT_LISTS: &str = "hasCycle detectCycle getIntersectionNode deleteNode";
/// Its Python has these at hand, and ours may be older than they are.
const SINCE_PYTHON_3_12: &str = "batched sumprod";

pub(super) fn is_a_judges_name(name: &str) -> bool {
    has_word(JUDGES_OWN, name)
}

/// The true cause of an exception, if that is a name which only the judge has.
pub(super) fn cause_of(thrown: &str) -> Option<String> {
    let found = pattern(r"^(?:NameError: name '|ReferenceError: )(\w+)").captures(thrown)?;
    match &found[1] {
        name if is_a_judges_name(name) => Some(is_judges_own(name)),
        name if has_word(SINCE_PYTHON_3_12, name) => {
            Some(tr!("`{name}` needs Python 3.12 or later, as the judge has: set PYTHON", name))
        }
        _ => None,
    }
}

/// A line to follow an error in building a file, if the judge would have built it.
pub(super) fn explain(error: &str, source: &Source) -> Option<String> {
    let is_defined = |name: &str| {
        pattern(&format!(r"\b(?:class|struct|interface)\s+{name}\b")).is_match(&source.code)
    };
    let is_missing = |name: &&str| {
        pattern(&format!(r"(?:['‘]|symbol:\s+(?:class|method)?\s*){name}\b")).is_match(error)
            && !is_defined(name)
    };
    let line = match JUDGES_OWN.split_whitespace().find(is_missing) {
        Some(name) => is_judges_own(name),
        None if pattern(r"\(\s*this\s+auto\b").is_match(&source.code) => tr!(
            "`this auto` is C++23. LeetCode compiles with clang 19: install that or GCC 14, or a later one"
        ),
        None if pattern(r"\bimport\s+pandas\b").is_match(&source.code) => {
            tr!("gridcheck does not run problems on pandas tables")
        }
        None => return None,
    };
    Some(format!("\n{line}"))
}

fn is_judges_own(name: &str) -> String {
    tr!("`{name}` is the judge's own, and gridcheck does not run that kind of problem", name)
}

/// Refuses a function whose values no case can hold, or whose nodes would be passed as arrays.
pub(super) fn refuse_other_kinds(callee: &Callee, source: &Source) -> Result<()> {
    // A class may well have public helpers that no case calls.
    let Function { name: function, parameters, result, .. } = &callee.functions()[0];
    let file = &source.name;
    if has_word(ON_BUILT_LISTS, function) && parameters.iter().all(|it| it.kind == Type::LinkedList)
    {
        bail!(tr!(
            "`{function}` gets a list that the judge builds from other values, such as `pos`. gridcheck does not run that kind of problem",
            function
        ));
    }
    for kind in parameters.iter().map(|it| &it.kind).chain([result]) {
        if let Type::Other(name) = kind.innermost() {
            bail!(tr!(
                "`{function}` in {file} uses the type {name}. gridcheck runs only numbers, booleans, characters, strings, lists, ListNode and TreeNode",
                function,
                file,
                name
            ));
        }
    }
    let link = pattern(r"(\w+)\??\.(?:val|left|right|next)\b");
    let followed = Vec::from_iter(link.captures_iter(&source.code));
    let untyped = parameters.iter().filter(|it| it.kind == Type::Unknown).map(|it| &it.name);
    for name in untyped.filter(|_| !followed.is_empty() && callee.is_leetcodes()) {
        if has_word("root head", name) || followed.iter().any(|it| it[1] == *name) {
            bail!(tr!(
                "{file} does not declare whether `{name}` is a ListNode or a TreeNode. Keep the types of the judge's template, or the comment that has them",
                file,
                name
            ));
        }
    }
    Ok(())
}
