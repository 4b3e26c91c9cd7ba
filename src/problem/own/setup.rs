//! Builds a problem's helpers, and learns from a first case how solutions are to be called.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::ScopedJoinHandle;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::callee::{
    answer_form, callee_if_any, callee_of, parameters_of, refuse_unfit_answer, void_methods,
};
use super::{Case, Cases, Judges, MOST_REACH, OwnProblem};
use crate::draws::{Made, Script, Sizes, Tape, TapeSpace};
use crate::format::{Format, FormatError};
use crate::problem::checkers::Checker;
use crate::problem::content::value_of;
use crate::problem::generators::{Generator, Input, Origin};
use crate::problem::given::{self, Given};
use crate::problem::interactor::Interactor;
use crate::problem::reference::Reference;
use crate::problem::validator::Validator;
use crate::problem::{Calling, Content, Files, Interface, Matching, Workshop, statement};
use crate::report::printable;
use crate::runner::{Callee, Parameter, Source, Type, Way, Wish};
use crate::statement::{Statement, Terms, translation};

/// `generate` gives up after this many attempts in a row that made no legal case.
const MOST_REJECTED: u64 = 2_000;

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
            generator: generator.map(TapeSpace::new),
            format,
            validator,
            first_objection: Default::default(),
        };
        Ok(OwnProblem { name: self.name(), files: self.files, parameters, cases, judges })
    }

    /// A generator needs no format, so a statement's draft is then left aside.
    fn is_format_usable(&self) -> bool {
        self.files.generator.is_none()
            || self.files.accepts_draft
            || self.statement.as_ref().is_some_and(|it| it.is_whole)
    }

    /// What the solutions have for a case to call, or `None` if they are programs. What makes the
    /// cases decides that, where it can. The first case is returned as the solutions will get it.
    fn callee(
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

    /// A statement's format has the arguments in the order of its examples.
    fn refuse_other_order(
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

    /// The reference says what an answer is, since a solution may be wrong about that too.
    fn settle_answers(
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

/// Legal cases of a format or a generator, as the first that a check would try.
pub fn example_cases(
    files: &Files,
    workshop: &Workshop,
    seed: u64,
    count: u64,
    mut take: impl FnMut(&Content) -> Result<()>,
) -> Result<()> {
    let format = files.format.as_deref().map(read_format).transpose()?;
    let generator = generator_of(files, format.as_ref(), workshop)?
        .context("there is neither a format nor a generator")?;
    generator.first_case()?.with_context(no_legal_case)?;
    let start = |path: &Path| Validator::start(&workshop.read(path)?, workshop);
    let validator = files.validator.as_deref().map(start).transpose()?;
    let space = TapeSpace::new(generator);
    let (mut numbers, sizes) = (0.., Sizes::ANY.up_to(MOST_REACH));
    'cases: for _ in 0..count {
        for number in numbers.by_ref().take(MOST_REJECTED as usize) {
            let Some(case) = space.numbered(seed, number, sizes)? else { continue };
            let content = &case.made.input.content;
            let objection = validator.as_ref().map(|it| it.objection(content, Way::Quick));
            let fits = files.generator.is_none()
                || format.as_ref().is_none_or(|it| it.check(content.as_str()).is_ok());
            if fits && objection.transpose()?.flatten().is_none() {
                take(content)?;
                continue 'cases;
            }
        }
        bail!(no_legal_case());
    }
    Ok(())
}

fn no_legal_case() -> String {
    tr!("no case was found that meets all of the format's constraints")
}

fn joined<T>(building: ScopedJoinHandle<T>) -> T {
    building.join().expect("building does not panic")
}

fn generator_of(
    files: &Files,
    format: Option<&Arc<Format>>,
    workshop: &Workshop,
) -> Result<Option<Generator>> {
    Ok(match &files.generator {
        Some(path) => Some(Generator::of_file(
            &workshop.read(path)?,
            workshop,
            files.generator_arguments.as_deref(),
        )?),
        None => format.map(|format| Generator::of_format(format.clone(), Origin::Drawn)),
    })
}

fn read_format(path: &Path) -> Result<Arc<Format>> {
    let name = path.display();
    let text = crate::text::read(path).with_context(|| tr!("cannot read {name}", name))?;
    ensure!(
        !Format::is_draft(&text),
        tr!(
            "{name} is still a draft. Put in the statement's limits, and then delete the line `{}`",
            Format::DRAFT,
            name
        )
    );
    let format = Format::parse(&text).map_err(|errors| {
        let shown = errors.iter().map(|error| {
            let message = match translation(&text, error.line).as_deref() {
                Some([]) => {
                    tr!("a format has no sentences, and this one goes without saying: delete it")
                }
                Some(lines) => tr!("a format has no sentences: write `{}`", lines.join("; ")),
                None => error.message.clone(),
            };
            format!("{name}:{}", FormatError { message, ..*error }.with_excerpt(&text))
        });
        anyhow!(Vec::from_iter(shown).join("\n"))
    });
    Ok(format?.into())
}

fn without_draws(input: Input) -> Case {
    let size = input.content.size();
    let made = Made { size, input, draws: 0, spelling: None, tape: None, reached: Vec::new() };
    Case { made, script: Script::InOrder(Tape::default()) }
}

fn are_lists(case: &Content) -> Vec<bool> {
    case.arguments().iter().map(|it| it.is_array()).collect()
}

/// With the format's names, or numbers, if the solution does not tell each apart.
fn named(mut parameters: Vec<Parameter>, format: Option<&Format>) -> Vec<Parameter> {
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
