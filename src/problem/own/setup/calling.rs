//! Settles whether solutions are called or read their input, and what the answer of a call is.

use anyhow::{Result, ensure};

use super::Setup;
use crate::format::Format;
use crate::problem::content::value_of;
use crate::problem::generators::Generator;
use crate::problem::given::{self, Given};
use crate::problem::input::Input;
use crate::problem::own::Judges;
use crate::problem::own::callee::{
    answer_form, callee_if_any, callee_of, refuse_unfit_answer, void_methods,
};
use crate::problem::{Content, Interface};
use crate::runner::{Callee, Parameter, Type, Wish};

impl Setup<'_> {
    /// What the solutions have for a case to call, or `None` if they are programs. What makes the
    /// cases decides that, where it can. The first case is returned as the solutions will get it.
    pub(super) fn callee(
        &self,
        format: Option<&Format>,
        generator: Option<&mut Generator>,
        first: Option<Content>,
        given: &[Given],
    ) -> Result<(Option<Callee>, Option<Content>)> {
        let class = format.and_then(Format::class).map(str::to_owned);
        let class = class.or_else(|| {
            given::class_called(
                first.as_ref().map(Content::as_str).or(given.first().map(Given::text))?,
            )
        });
        let wish = Wish { name: self.function, likely_name: class.as_deref(), are_lists: None };
        let are_lists = match (&first, format.map(Format::arguments)) {
            (Some(case @ Content::Arguments(_)), _) => are_lists(case),
            (None, Some(Some(names))) => vec![false; names.len()],
            (_, Some(None)) => return Ok((None, first)),
            _ if self.files.interactor.is_some() => return Ok((None, first)),
            _ => {
                let callee = self.callee_of_most(wish, given)?;
                // A generator that prints may be printing a function's arguments.
                return Ok(match generator.filter(|_| callee.is_some()) {
                    Some(generator) => (callee, generator.print_arguments().first_case()?),
                    None => (callee, first),
                });
            }
        };
        ensure!(
            !self.solutions.is_empty() && self.files.interactor.is_none(),
            tr!(
                "a --command or an interactive solution reads standard input, so its cases must be text"
            )
        );
        let wish = Wish { are_lists: Some(&are_lists), ..wish };
        let mut built = self.solutions.iter().map(|source| callee_of(source, wish, &self.workshop));
        let first_built = built.next().expect("there is a solution");
        Ok((Some(first_built.or_else(|error| built.find_map(Result::ok).ok_or(error))?), first))
    }

    /// Among many programs, one that is unfinished may look like a function.
    fn callee_of_most(&self, wish: Wish, given: &[Given]) -> Result<Option<Callee>> {
        let readers = self.solutions.iter().filter(|it| it.seems_to_read_input()).count();
        if 2 * readers > self.solutions.len() && wish.name.is_none() {
            return Ok(None);
        }
        let mut first_error = None;
        for source in self.solutions {
            let built = match given.iter().any(Given::is_labelled) && !source.seems_to_read_input()
            {
                true => callee_of(source, wish, &self.workshop).map(Some),
                false => callee_if_any(source, wish, &self.workshop),
            };
            match built {
                Ok(None) => {}
                Ok(callee) => return Ok(callee),
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        first_error.filter(|_| readers == 0 || self.solutions.len() == 1).map_or(Ok(None), Err)
    }

    /// A statement's format has the arguments in the order of its examples.
    pub(super) fn refuse_other_order(
        &self,
        format: Option<&Format>,
        parameters: Option<&[Parameter]>,
    ) -> Result<()> {
        let names = format.and_then(Format::arguments).filter(|_| self.files.format.is_none());
        let Some((names, parameters)) = names.zip(parameters) else { return Ok(()) };
        let is_moved = |(name, parameter): (&String, &Parameter)| {
            *name != parameter.name && names.contains(&parameter.name)
        };
        ensure!(
            !names.iter().zip(parameters).any(is_moved),
            tr!(
                "the statement has the arguments in another order than the solution: {}",
                names.join(", ")
            )
        );
        Ok(())
    }

    /// The reference says what an answer is, since a solution may be wrong about that too.
    pub(super) fn settle_answers(
        &self,
        judges: &mut Judges,
        solutions: &Callee,
        inputs: &[Input],
    ) -> Result<()> {
        let Interface::Function(calling) = &mut judges.interface else { return Ok(()) };
        let reference = judges.reference.as_ref().and_then(|it| it.helper.program.callee.as_ref());
        let callee = reference.unwrap_or(solutions);
        let mut stated = inputs.iter().filter_map(Input::stated_answer);
        let has_kept_part =
            self.returns_length || stated.any(|it| value_of(it).get("kept").is_some());
        ensure!(
            !has_kept_part || calling.are_lists.contains(&true),
            tr!("`{}` takes no list of which it could keep a part", callee.name())
        );
        calling.answer = answer_form(callee, has_kept_part);
        calling.is_leetcodes |= callee.is_leetcodes();
        calling.void_methods = void_methods(callee, inputs);
        let results = [callee, solutions].map(|it| it.functions()[0].result.innermost());
        let declared = results.into_iter().find(|it| **it != Type::Unknown);
        let returns_floats = !callee.is_class() && matches!(declared, Some(Type::Float { .. }));
        if calling.is_leetcodes {
            judges.matching = judges.matching.with_five_decimals(returns_floats);
        }
        inputs.iter().try_for_each(|input| refuse_unfit_answer(input, callee, calling.answer))
    }
}

pub(super) fn are_lists(case: &Content) -> Vec<bool> {
    case.arguments().iter().map(|it| it.is_array()).collect()
}

/// With the format's names, or numbers, if the solution does not tell each apart.
pub(super) fn named(mut parameters: Vec<Parameter>, format: Option<&Format>) -> Vec<Parameter> {
    let is_usable = |names: &[String]| {
        (0..names.len()).all(|at| !names[at].is_empty() && !names[..at].contains(&names[at]))
    };
    if !is_usable(&Vec::from_iter(parameters.iter().map(|it| it.name.clone()))) {
        let names =
            format.and_then(Format::arguments).filter(|it| is_usable(it)).unwrap_or_default();
        for (at, parameter) in parameters.iter_mut().enumerate() {
            parameter.name =
                names.get(at).cloned().unwrap_or_else(|| format!("argument{}", at + 1));
        }
    }
    parameters
}
