//! Which of a file's functions or classes a case calls. If that is not clear, it is refused.

use std::fmt;

use anyhow::{Result, bail, ensure};

use super::{Callee, Function, Parameter, Source};
use crate::report::counted;

/// An error names no more of a file's functions.
const MOST_NAMED: usize = 12;

/// What is known beforehand of the function or the class to call.
#[derive(Clone, Copy, Default)]
pub struct Wish<'a> {
    /// It has this name.
    pub name: Option<&'a str>,
    /// It has this one, if the file has any such.
    pub likely_name: Option<&'a str>,
    /// For each argument, whether it is a list. That tells overloads apart.
    pub are_lists: Option<&'a [bool]>,
}

/// The error for a file that has nothing to call, and so may be a program.
#[derive(Debug)]
pub struct NothingToCall(String);

impl fmt::Display for NothingToCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for NothingToCall {}

struct Choice<'a> {
    declared: &'a [Function],
    wish: Wish<'a>,
    source: &'a Source,
}

pub(super) fn choose(declared: &[Function], wish: Wish, source: &Source) -> Result<Callee> {
    let choice = Choice { declared, wish, source };
    let name = choice.name()?;
    if choice.is_class(name) {
        return Ok(Callee::Class(choice.members(name)));
    }
    Ok(Callee::Function(choice.overload(name)?))
}

/// The error for a function that cannot take the arguments.
pub(super) fn unfit(file: &str, function: &str, arity: usize) -> String {
    tr!(
        "{file} needs a function named `{function}` where the judge looks for it, and it must take {}",
        counted(arity as u64, "argument"),
        file,
        function
    )
}

impl<'a> Choice<'a> {
    fn name(&self) -> Result<&'a str> {
        let Wish { name, likely_name, .. } = self.wish;
        let is_declared =
            |name: &&str| self.is_class(name) || self.declared.iter().any(|it| it.name == *name);
        let wanted = name.unwrap_or("solution");
        let known = [Some(wanted), likely_name.filter(|_| name.is_none())];
        let is_meant = |known: &&str| name.is_some() || !self.is_helper_of_entry(known);
        if let Some(name) = known.into_iter().flatten().filter(is_declared).find(is_meant) {
            return Ok(name);
        }
        let mut candidates = if name.is_some() { Vec::new() } else { self.entries() };
        // It may be made in a way that no declaration shows, which its driver will find out.
        if candidates.is_empty() && self.source.mentions(wanted) && self.wish.are_lists.is_some() {
            return Ok(wanted);
        } else if candidates.is_empty() && name.is_none() {
            candidates = self.unused_classes();
        }
        let file = &self.source.name;
        match candidates[..] {
            [only] => Ok(only),
            [] => Err(NothingToCall(self.lacks(wanted)).into()),
            _ => bail!(tr!(
                "{file} has several functions that the judge could call: {}. Choose one with --function NAME",
                candidates.join(", "),
                file
            )),
        }
    }

    /// Whether `solution` is only what the one method that LeetCode could call has named its helper.
    fn is_helper_of_entry(&self, name: &str) -> bool {
        let is_method = |it: &Function| it.class.as_deref() == Some("Solution");
        let entries = self.entries();
        let is_caller = |it: &Function| {
            is_method(it) && !it.parameters.is_empty() && entries == [&it.name] && it.name != name
        };
        name == "solution" && self.is_used(name, is_caller)
    }

    fn lacks(&self, function: &str) -> String {
        let file = &self.source.name;
        let all = self.declared.iter().map(|it| format!("`{}`", it.name)).take(MOST_NAMED);
        match Vec::from_iter(all).join(", ") {
            seen if seen.is_empty() => {
                tr!("{file} has no function named `{function}`", file, function)
            }
            seen => tr!(
                "{file} has no function named `{function}`. It has {}: --function NAME chooses one",
                seen,
                file,
                function
            ),
        }
    }

    /// What LeetCode could call: a public method of `class Solution`, or a top-level function of
    /// JavaScript. One that another function uses is only its helper.
    fn entries(&self) -> Vec<&'a str> {
        let needs_arguments = |it: &Function| it.is_constructor() && it.least_arity() > 0;
        if self.declared.iter().any(|it| it.name == "Solution" && needs_arguments(it)) {
            return vec!["Solution"];
        }
        let is_entry = |it: &&Function| {
            is_callable(it) && it.class.as_deref().is_none_or(|class| class == "Solution")
        };
        let mut entries = Vec::from_iter(self.declared.iter().filter(is_entry));
        let fits = |it: &&Function| self.wish.are_lists.is_none_or(|all| it.can_take(all.len()));
        if entries.iter().any(fits) {
            entries.retain(fits);
        }
        let is_helper = |it: &Function| self.is_used(&it.name, |other| other.name != it.name);
        // Methods that all use each other are still more likely than another class.
        if entries.iter().any(|it| it.class.is_none() || !is_helper(it)) {
            entries.retain(|it| !is_helper(it));
        }
        distinct(entries.iter().map(|it| it.name.as_str()))
    }

    fn unused_classes(&self) -> Vec<&'a str> {
        let methods = self.declared.iter().filter(|it| is_callable(it));
        let mut classes = distinct(methods.filter_map(|it| it.class.as_deref()));
        classes.retain(|class| !self.is_used(class, |user| user.class.as_deref() != Some(class)));
        classes
    }

    fn is_used(&self, name: &str, may_use: impl Fn(&Function) -> bool) -> bool {
        let mut users = self.declared.iter().filter(|it| it.name != "main" && may_use(it));
        users.any(|user| user.uses(name))
    }

    fn is_class(&self, name: &str) -> bool {
        self.declared.iter().any(|it| it.class.as_deref() == Some(name) && is_callable(it))
    }

    /// The constructor, and then each method that can be called.
    fn members(&self, class: &str) -> Vec<Function> {
        let all = self.declared.iter().filter(|it| it.class.as_deref() == Some(class));
        let (mut members, methods): (Vec<_>, Vec<_>) =
            all.filter(|it| it.is_exposed).cloned().partition(Function::is_constructor);
        if members.is_empty() {
            let (name, number) = (class.to_owned(), self.declared.len());
            members.push(Function {
                class: Some(name.clone()),
                name,
                number,
                ..Default::default()
            });
        }
        members.extend(methods.into_iter().filter(is_callable));
        members
    }

    /// Of the functions with this name, the one that the judge would call.
    fn overload(&self, name: &str) -> Result<Function> {
        let are_lists = self.wish.are_lists;
        let merit = |it: &&Function| {
            let shapes = it.parameters.iter().zip(are_lists.unwrap_or_default());
            (
                are_lists.is_none_or(|all| it.can_take(all.len())),
                it.class.as_deref() == Some("Solution"),
                it.class.is_none(),
                shapes.filter(|(parameter, is_list)| parameter.kind.is_list() == **is_list).count(),
                it.is_exposed,
                std::cmp::Reverse(it.parameters.len()),
            )
        };
        let overloads = Vec::from_iter(self.declared.iter().filter(|it| it.name == name));
        let Some(best) = overloads.iter().copied().max_by_key(merit) else {
            let parameters = vec![Parameter::default(); are_lists.map_or(0, <[_]>::len)];
            return Ok(Function { name: name.to_owned(), parameters, ..Function::default() });
        };
        let rivals = overloads.iter().filter(|it| merit(it) == merit(&best));
        let classes = distinct(rivals.filter_map(|it| it.class.as_deref()));
        let file = &self.source.name;
        ensure!(
            classes.len() < 2,
            tr!("in {file}, each of {} has a method `{name}`", classes.join(", "), file, name)
        );
        let mut function = best.clone();
        if let Some(arity) = are_lists.map(<[_]>::len) {
            ensure!(function.can_take(arity), unfit(file, name, arity));
            function.parameters.truncate(arity);
        }
        Ok(function)
    }
}

fn is_callable(function: &Function) -> bool {
    function.is_exposed && !function.is_constructor() && function.name != "main"
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = std::collections::HashSet::new();
    names.filter(|name| seen.insert(*name)).collect()
}
