//! Builds a problem's helpers, and learns from a first case how solutions are to be called.

mod calling;
mod making;

use std::path::{Path, PathBuf};
use std::thread::ScopedJoinHandle;

use anyhow::{Result, bail, ensure};
use calling::{are_lists, named};
pub use making::example_cases;
use making::{generator_of, no_legal_case, read_format};

use super::callee::parameters_of;
use super::{Case, Cases, Judges, OwnProblem};
use crate::draws::{Made, Script, Tape};
use crate::format::Format;
use crate::problem::checkers::Checker;
use crate::problem::generators::Generator;
use crate::problem::given;
use crate::problem::input::{Input, Origin};
use crate::problem::interactor::Interactor;
use crate::problem::reference::Reference;
use crate::problem::validator::Validator;
use crate::problem::{Calling, Content, Files, Interface, Matching, Workshop, statement};
use crate::report::printable;
use crate::runner::{Callee, Source};
use crate::statement::{Statement, Terms};

/// What the user has said of their problem.
pub struct Setup<'a> {
    pub files: Files,
    pub workshop: Workshop,
    /// What the page of [`Files::statement`] says.
    pub statement: Option<Statement>,
    /// Those that no flag has overruled.
    pub terms: Terms,
    pub matching: Matching,
    /// The function to call, if the user has named it.
    pub function: Option<&'a str>,
    /// Whether the function returns how much of its first list it has kept.
    pub returns_length: bool,
    /// What follows each `--case`.
    pub cases: &'a [String],
    /// Empty for a command.
    pub solutions: &'a [Source],
}

impl Setup<'_> {
    pub(crate) fn build(mut self) -> Result<OwnProblem> {
        ensure!(
            !self.terms.is_interactive || self.files.interactor.is_some(),
            tr!("the statement says that the problem is interactive, so it needs an --interactor")
        );
        if let Some((page, path)) = self.statement.as_ref().zip(self.files.statement.as_deref()) {
            let notes = statement::notes(
                page,
                path,
                &self.terms,
                self.files.format.is_none() && self.is_format_usable(),
            );
            self.files.notes.extend(notes);
        }
        let Self { files, workshop, .. } = &self;
        let page = self.statement.as_ref().zip(files.statement.as_deref());
        let format = match (&files.format, page) {
            (Some(path), _) => Some(read_format(path)?),
            (None, Some((page, path))) if self.is_format_usable() => {
                let solution = self.solutions.first().map(|it| it.name.as_str());
                Some(statement::format(page, path, files.accepts_draft, solution)?.into())
            }
            _ => None,
        };
        let mut texts = Vec::new();
        for argument in self.cases {
            texts.extend(given::of_argument(argument)?);
        }
        let mut samples = page.map_or(Vec::new(), |(page, path)| statement::samples(page, path));
        samples.extend(given::of_samples(&files.samples)?);
        let sample_count = samples.len();
        texts.extend(samples);

        let mut generator = generator_of(files, format.as_ref(), workshop)?;
        let first_made = generator.as_ref().map(Generator::first_case).transpose()?.flatten();
        let (callee, first_made) =
            self.callee(format.as_deref(), generator.as_mut(), first_made, &texts)?;
        let parameters = callee.as_ref().map(|it| named(parameters_of(it), format.as_deref()));
        let inputs = texts.iter().map(|text| text.read(parameters.as_deref()));
        let inputs = inputs.collect::<Result<Vec<_>>>().map_err(|error| match &callee {
            Some(class @ Callee::Class(_)) => error.context(tr!(
                "`{}` is a class, and gridcheck runs one only on a sequence of calls",
                class.name()
            )),
            _ => error,
        })?;
        self.hold_to_format(&inputs, format.as_deref())?;
        self.refuse_other_order(format.as_deref(), parameters.as_deref())?;
        let Some(first_case) = first_made.or(inputs.first().map(|it| it.content.clone())) else {
            bail!(if generator.is_some() { no_legal_case() } else { self.advice() });
        };
        generator.iter_mut().filter(|_| self.solutions.len() > 1).for_each(Generator::keep_cases);

        let (mut judges, validator) = self.helpers(callee.as_ref(), &first_case)?;
        let mut parameters = parameters.unwrap_or_default();
        parameters.truncate(first_case.arguments().len());
        if let Some(callee) = &callee {
            self.settle_answers(&mut judges, callee, &inputs)?;
        }
        let cases = Cases {
            given: inputs.into_iter().map(without_draws).collect(),
            samples: sample_count,
            ..Cases::new(generator, format, validator)
        };
        Ok(OwnProblem { name: self.name(), files: self.files, parameters, cases, judges })
    }

    /// A generator needs no format, so a statement's draft is then left aside.
    fn is_format_usable(&self) -> bool {
        self.files.generator.is_none()
            || self.files.accepts_draft
            || self.statement.as_ref().is_some_and(|it| it.is_whole)
    }

    fn hold_to_format(&self, inputs: &[Input], format: Option<&Format>) -> Result<()> {
        let Some(format) = format else { return Ok(()) };
        for Input { content, origin, .. } in inputs {
            if let (Err(it), Origin::Given { name, .. }) = (format.check(content.as_str()), origin)
            {
                let case = format!("{name}:{}", it.input_line);
                let format = match &self.files.format {
                    Some(path) => format!("{}:{}", path.display(), it.format_line),
                    None => tr!("the statement's format"),
                };
                bail!(tr!("{case} does not fit {format}: {}", it.message, case, format));
            }
        }
        Ok(())
    }

    /// They are built at the same time.
    fn helpers(
        &self,
        callee: Option<&Callee>,
        first_case: &Content,
    ) -> Result<(Judges, Option<Validator>)> {
        let Self { files, workshop, .. } = self;
        let read = |path: &Option<PathBuf>| path.as_deref().map(|it| workshop.read(it)).transpose();
        let [reference, checker, validator, interactor] =
            [&files.reference, &files.checker, &files.validator, &files.interactor].map(read);
        std::thread::scope(|scope| {
            let checker =
                scope.spawn(|| checker?.map(|it| Checker::start(&it, workshop)).transpose());
            let validator =
                scope.spawn(|| validator?.map(|it| Validator::start(&it, workshop)).transpose());
            let interface = match (callee, interactor?) {
                (Some(callee), _) => Interface::Function(Calling {
                    name: callee.is_class().then(|| callee.name().to_owned()),
                    likely_name: Some(callee.name().to_owned()),
                    are_lists: are_lists(first_case),
                    is_leetcodes: callee.is_leetcodes(),
                    ..Calling::default()
                }),
                (None, Some(source)) => {
                    Interface::Dialogue(Interactor::start(&source, workshop)?.into())
                }
                (None, None) => Interface::Input,
            };
            let judges = Judges {
                reference: reference?
                    .map(|it| Reference::start(&it, &interface, workshop))
                    .transpose()?,
                interface,
                checker: joined(checker)?,
                matching: self.matching,
                terms: self.terms.clone(),
                allowance: workshop.allowance,
                learned: Default::default(),
            };
            Ok((judges, joined(validator)?))
        })
    }

    /// People keep a problem's files in a folder of its name.
    fn name(&self) -> String {
        let helper = self.files.generator.as_ref().or(self.files.format.as_ref());
        let file = self.solutions.first().map(|it| &it.absolute_path).or(helper);
        let file =
            std::path::absolute(file.map_or(Path::new("command"), |it| it)).unwrap_or_default();
        let folder = file
            .parent()
            .and_then(Path::file_name)
            .filter(|name| !name.as_encoded_bytes().starts_with(b"."));
        printable(&folder.or(file.file_stem()).unwrap_or_default().to_string_lossy())
    }

    fn advice(&self) -> String {
        let advice = match self.solutions.first() {
            Some(source) => crate::problem::puzzle::advice(source),
            None => tr!("--command needs --puzzle, or else --format, --generator or --tests"),
        };
        self.files.notes.iter().fold(advice, |text, note| text + "\n" + note)
    }
}

fn joined<T>(building: ScopedJoinHandle<T>) -> T {
    building.join().expect("building does not panic")
}

fn without_draws(input: Input) -> Case {
    let size = input.content.size();
    Case { made: Made::undrawn(input, size), script: Script::InOrder(Tape::default()) }
}
