//! Whether solutions are called or read their input, and how the answer of a call is taken.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::format::CALLS;
use crate::problem::content::{spaced, value_of};
use crate::problem::input::{Input, Origin};
use crate::problem::{AnswerForm, Workshop};
use crate::report::shortened;
use crate::runner::{
    Call, Callee, Function, NothingToCall, Parameter, Program, Purpose, Source, Type, Wish,
};

const MOST_SHOWN: usize = 80;

/// What a case would call in this file, as its language describes that once it is built.
pub fn callee_of(source: &Source, wish: Wish, workshop: &Workshop) -> Result<Callee> {
    let program =
        Program::build(source, Call::Function(wish), workshop.allowance, Purpose::Tested)?;
    Ok(program.callee.clone().expect("a function is built with its callee"))
}

/// The same where no format or generator says that it is called at all. `None` for a program.
pub fn callee_if_any(source: &Source, wish: Wish, workshop: &Workshop) -> Result<Option<Callee>> {
    let is_named = wish.name.is_some();
    if !source.language.has_functions || !is_named && source.seems_to_read_input() {
        return Ok(None);
    }
    // Many programs have a function named `solution` too, but none that takes arguments is idle.
    let is_called = |callee: &Callee| {
        let takes_arguments = callee.is_class() || !callee.functions()[0].parameters.is_empty();
        is_named || takes_arguments && (!callee.is_leetcodes() || !source.has_main())
    };
    match callee_of(source, wish, workshop) {
        Err(error) if !is_named && (error.is::<NothingToCall>() || source.has_main()) => Ok(None),
        built => Ok(Some(built?).filter(is_called)),
    }
}

/// What the arguments of a case are.
pub fn parameters_of(callee: &Callee) -> Vec<Parameter> {
    match callee {
        Callee::Function(function) => function.parameters.clone(),
        Callee::Class(_) => {
            CALLS.map(|name| Parameter { name: name.to_owned(), ..Parameter::default() }).to_vec()
        }
    }
}

/// `has_kept_part` is whether the user or an example says so.
pub fn answer_form(callee: &Callee, has_kept_part: bool) -> AnswerForm {
    match callee {
        Callee::Class(_) => AnswerForm::Results,
        _ if has_kept_part => AnswerForm::KeptPart,
        Callee::Function(Function { result: Type::Nothing, .. }) => AnswerForm::Arguments,
        Callee::Function(function) if function.result.is_node() => AnswerForm::Node,
        Callee::Function(_) => AnswerForm::Result,
    }
}

/// Those that a class declares so, or leaves undeclared while its examples have only `null` for them.
pub fn void_methods(callee: &Callee, inputs: &[Input]) -> Vec<String> {
    let mut is_always_null = HashMap::new();
    for input in inputs.iter().filter(|_| callee.is_class()) {
        let Some(Value::Array(results)) = input.stated_answer().map(value_of) else { continue };
        let names = input.content.arguments().into_iter().next().unwrap_or_default();
        for (at, result) in results.iter().enumerate() {
            let name = names[at].as_str().unwrap_or_default().to_owned();
            *is_always_null.entry(name).or_insert(true) &= result.is_null();
        }
    }
    let is_void = |it: &&Function| match it.result {
        Type::Unknown => is_always_null.get(&it.name) == Some(&true),
        _ => it.result == Type::Nothing,
    };
    callee.functions().iter().filter(is_void).map(|it| it.name.clone()).collect()
}

/// An answer that the function could never give has not been understood, so it can blame nobody.
pub fn refuse_unfit_answer(input: &Input, callee: &Callee, form: AnswerForm) -> Result<()> {
    let Origin::Given { name, answer: Some(answer) } = &input.origin else { return Ok(()) };
    let (answer, result) = (value_of(answer), &callee.functions()[0].result);
    let length = |value: &Value| value.as_array().map(Vec::len);
    let fits = match (form, result) {
        (AnswerForm::Results, _) => {
            length(&answer) == input.content.arguments().first().and_then(length)
        }
        (AnswerForm::Arguments, _) => answer.is_array(),
        (AnswerForm::KeptPart, _) => answer.is_number() || answer.is_object(),
        _ if !callee.is_leetcodes() || answer.is_null() => true,
        (AnswerForm::Node, _) => !answer.is_string(),
        (_, Type::Unknown) => true,
        (_, Type::Text | Type::Character) => answer.is_string(),
        _ => !answer.is_string() && answer.is_array() == result.is_list(),
    };
    ensure!(
        fits,
        tr!(
            "the answer in {name} is no value that `{}` could give: {}",
            callee.name(),
            shortened(&spaced(&answer), MOST_SHOWN),
            name
        )
    );
    Ok(())
}
