//! How a case reaches a program, and which part of a call is its answer.

use std::sync::Arc;

use serde_json::{Value, json};

use super::Content;
use super::content::{spaced, value_of};
use super::interactor::Interactor;
use crate::runner::{Call, Request, Wish};

pub enum Interface {
    /// On standard input.
    Input,
    Function(Calling),
    /// As one line among many, to a command that answers each with a line.
    Lines,
    Dialogue(Box<Interactor>),
}

#[derive(Default)]
pub struct Calling {
    /// The name that each file must have for what is called, or else the one that it likely has.
    pub name: Option<String>,
    pub likely_name: Option<String>,
    /// For each argument, whether it is a list.
    pub are_lists: Vec<bool>,
    pub answer: AnswerForm,
    /// The methods of a class whose results the judge throws away.
    pub void_methods: Vec<String>,
    /// Whether it is called as on LeetCode, and not as on Programmers.
    pub is_leetcodes: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum AnswerForm {
    /// What it returns.
    #[default]
    Result,
    /// The same, though an example may give only the value of the node.
    Node,
    /// Its arguments afterwards, since it returns nothing.
    Arguments,
    /// The length that it returns, and that much of its first list afterwards.
    KeptPart,
    /// What each of a sequence of calls returns.
    Results,
}

impl Interface {
    /// How a file is to be built. `name` is the function's, if the user has given it for this file.
    pub fn call<'a>(&'a self, name: Option<&'a str>) -> Call<'a> {
        let Self::Function(calling) = self else { return Call::Program };
        Call::Function(Wish {
            name: name.or(calling.name.as_deref()),
            likely_name: calling.likely_name.as_deref(),
            are_lists: Some(&calling.are_lists),
        })
    }

    /// `stated` is the answer that came with the case, which only an interactor gets to see.
    pub fn request<'a>(&'a self, content: &'a Content, stated: Option<&'a str>) -> Request<'a> {
        let text = content.as_str();
        match self {
            Self::Input | Self::Lines => Request::Input(text),
            Self::Function(calling) if calling.needs_arguments() => {
                Request::ArgumentsToChange(text)
            }
            Self::Function(_) => Request::Arguments(text),
            Self::Dialogue(interactor) => interactor.request(text, stated),
        }
    }

    pub fn calling(&self) -> Option<&Calling> {
        if let Self::Function(calling) = self { Some(calling) } else { None }
    }

    /// The parts of two runs' answers that are compared.
    pub fn compared_parts(&self, case: &Content, expected: &str, actual: &str) -> [Arc<str>; 2] {
        let is_partial = |it: &&Calling| match it.answer {
            AnswerForm::Result => false,
            AnswerForm::Results => expected != actual,
            AnswerForm::Node | AnswerForm::Arguments | AnswerForm::KeptPart => true,
        };
        match self.calling().filter(is_partial) {
            Some(calling) => (calling.compared_parts(case, value_of(expected), value_of(actual)))
                .map(|part| part.to_string().into()),
            None => [expected.into(), actual.into()],
        }
    }

    /// A test's answer as a run would give it. A test has only the part that is compared.
    pub fn as_answered(&self, case: &Content, stated: &str) -> Arc<str> {
        let Some(calling) = self.calling().filter(|it| it.needs_arguments()) else {
            return stated.into();
        };
        let (mut afterwards, stated) = (case.arguments(), value_of(stated));
        let [result, list] = match calling.answer {
            AnswerForm::KeptPart if stated.is_object() => {
                [stated["length"].clone(), stated["kept"].clone()]
            }
            AnswerForm::KeptPart => [stated, Value::Null],
            _ => [Value::Null, stated],
        };
        afterwards.get_mut(calling.first_list()).into_iter().for_each(|it| *it = list.clone());
        afterwards.push(result);
        Value::from(afterwards).to_string().into()
    }

    /// A run's answer as a test's file states it.
    pub fn as_stated(&self, case: &Content, answer: &str) -> String {
        match self.calling() {
            None => answer.to_owned(),
            Some(calling) if calling.answer == AnswerForm::Arguments => {
                format!("{}\n", value_of(answer)[calling.first_list()])
            }
            Some(calling) if calling.answer == AnswerForm::KeptPart => {
                self.shown(&self.compared_parts(case, answer, answer)[0]) + "\n"
            }
            Some(_) => format!("{}\n", value_of(answer)),
        }
    }

    /// Enough of a run's answer to know it by. A long one is not worth parsing.
    pub fn in_brief(&self, case: &Content, answer: &str) -> String {
        const LONG: usize = 200;
        match self.calling().is_some_and(Calling::needs_arguments) && answer.len() < LONG {
            true => self.shown(&self.compared_parts(case, answer, answer)[0]),
            false => answer.chars().take(LONG).collect(),
        }
    }

    /// A compared part, for people.
    pub fn shown(&self, part: &str) -> String {
        match (self.calling().map(|calling| calling.answer), part.trim()) {
            (None, "") => tr!("(no output)"),
            (None, _) => part.trim_end().to_owned(),
            (Some(AnswerForm::KeptPart), _) => match value_of(part) {
                Value::Array(pair) => format!("{}, kept = {}", spaced(&pair[0]), spaced(&pair[1])),
                length => spaced(&length),
            },
            (Some(_), _) => spaced(&value_of(part)),
        }
    }
}

impl Calling {
    /// Whether a run must tell its arguments afterwards. The result then comes last.
    pub fn needs_arguments(&self) -> bool {
        matches!(self.answer, AnswerForm::Arguments | AnswerForm::KeptPart)
    }

    /// The argument that a function which works in place is meant to change.
    pub fn first_list(&self) -> usize {
        self.are_lists.iter().position(|&is_list| is_list).unwrap_or(0)
    }

    fn compared_parts(&self, case: &Content, expected: Value, actual: Value) -> [Value; 2] {
        let (list, result) = (self.first_list(), self.are_lists.len());
        match self.answer {
            AnswerForm::Node if !expected.is_array() && actual.is_array() => {
                [expected, actual[0].clone()]
            }
            AnswerForm::KeptPart if expected[list].is_null() => {
                [expected, actual].map(|it| it[result].clone())
            }
            AnswerForm::KeptPart => [expected, actual].map(|it| {
                let length = it[result].as_u64().map_or(0, |length| length as usize);
                let kept = it[list].as_array().into_iter().flatten().take(length).cloned();
                json!([it[result], Value::from_iter(kept)])
            }),
            AnswerForm::Results => {
                let names = &case.arguments()[0];
                let is_void = |at: usize| self.void_methods.iter().any(|it| names[at] == **it);
                [expected, actual].map(|results| {
                    let results = results.as_array().into_iter().flatten().enumerate();
                    results
                        .map(|(at, it)| if is_void(at) { Value::Null } else { it.clone() })
                        .collect()
                })
            }
            // LeetCode looks at one list only, so a solution may use up the others. Elsewhere all
            // count that the reference has changed.
            AnswerForm::Arguments => {
                let before = case.arguments();
                let is_changed = |at: usize| {
                    super::Matching::default().between_values(&before[at], &expected[at]).is_some()
                };
                let counts = |&at: &usize| at == list || !self.is_leetcodes && is_changed(at);
                let places = Vec::from_iter((0..before.len()).filter(counts));
                [&expected, &actual].map(|afterwards| match places[..] {
                    [only] => afterwards[only].clone(),
                    _ => places.iter().map(|&at| afterwards[at].clone()).collect(),
                })
            }
            _ => [expected, actual],
        }
    }
}
