//! Builds a problem's helpers, and learns from a first case how solutions are to be called.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::ScopedJoinHandle;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{Case, Cases, Judges, MOST_REACH, OwnProblem};
use crate::draws::{Made, Script, Sizes, Tape, TapeSpace};
use crate::format::{Format, draft};
use crate::problem::checkers::Checker;
use crate::problem::generators::{Generator, Input, Origin};
use crate::problem::given::CaseReader;
use crate::problem::helper::HelperRole;
use crate::problem::reference::Reference;
use crate::problem::validator::Validator;
use crate::problem::{Content, Files, Interface, Matching, Workshop};
use crate::report::printable;
use crate::runner::{Call, Kind, Parameter, Signature, Source, Way};

/// `generate` gives up after this many attempts in a row that made no legal case.
const MOST_REJECTED: u64 = 2_000;

/// What the user has said of their problem.
pub struct Setup<'a> {
    pub files: Files,
    pub workshop: Workshop,
    pub matching: Matching,
    /// The function to call, if the user has named it.
    pub function: Option<&'a str>,
    /// What follows each `--case`.
    pub cases: &'a [String],
    /// The solutions, of which only the signatures are read. Empty for a command.
    pub solutions: &'a [Source],
}

impl Setup<'_> {
    pub(crate) fn build(self) -> Result<OwnProblem> {
        let Self { files, workshop, .. } = &self;
        let read = |path: &Option<PathBuf>| path.as_deref().map(|it| workshop.read(it)).transpose();
        let mut reference = read(&files.reference)?;
        let checker = read(&files.checker)?;
        let validator = read(&files.validator)?;
        let interactor = read(&files.interactor)?;
        let format = files.format.as_deref().map(read_format).transpose()?;
        let solution = self.model_solution()?;
        let is_function = solution.as_ref().is_some_and(Source::is_only_a_function);
        let mut generator = generator_of(files, format.as_ref(), workshop, is_function)?;
        let first_case = generator.as_ref().map(Generator::first_case).transpose()?.flatten();
        let arity = match generator.as_ref().and_then(Generator::format) {
            Some(format) => format.arguments().map(<[_]>::len),
            None => arity_of(first_case.as_ref(), solution.as_ref()),
        };
        ensure!(
            arity.is_none() || solution.is_some() && interactor.is_none(),
            tr!(
                "a --command or an interactive solution reads standard input, so its cases must be text"
            )
        );
        let signatures = match arity {
            Some(arity) => signatures(arity, solution.as_ref(), reference.as_mut())?,
            None => Vec::new(),
        };
        let parameters = parameters(arity.unwrap_or(0), &signatures, format.as_deref());
        let names = Vec::from_iter(parameters.iter().map(|it| it.name.clone()));
        let (given, samples) =
            self.read_cases(&CaseReader { names: arity.map(|_| &names[..]) }, format.as_deref())?;
        let Some(first_case) =
            first_case.or(given.first().map(|case| case.made.input.content.clone()))
        else {
            bail!(if generator.is_some() { no_legal_case() } else { self.advice() });
        };
        let interface = match (arity, &interactor) {
            (Some(_), _) => Interface::Function {
                are_lists: first_case.arguments().iter().map(|it| it.is_array()).collect(),
                works_in_place: signatures.last().is_some_and(|it| it.result == Kind::Nothing),
            },
            (None, Some(source)) => Interface::Dialogue(
                workshop.build(HelperRole::Interactor, source, Call::Helper)?.program.into(),
            ),
            (None, None) => Interface::Input,
        };
        let helpers = Helpers::start(reference, checker, validator, &interface, workshop)?;
        generator.iter_mut().filter(|_| self.solutions.len() > 1).for_each(Generator::keep_cases);
        let cases = Cases {
            given,
            samples,
            generator: generator.map(TapeSpace::new),
            format,
            validator: helpers.validator,
            first_objection: Default::default(),
        };
        let judges = Judges {
            interface,
            is_method: signatures.iter().any(|it| it.is_method && it.name != "solution"),
            reference: helpers.reference,
            checker: helpers.checker,
            matching: self.matching,
            has_reference_spoken: Default::default(),
            is_spacing_idle: Default::default(),
        };
        Ok(OwnProblem { name: self.name(), files: self.files, parameters, cases, judges })
    }

    /// The solution whose signature stands for all: the first function that can be called, if any is.
    fn model_solution(&self) -> Result<Option<Source>> {
        let chosen = |source: &Source| {
            let mut source = source.clone();
            source.choose_entry(self.function).map(|()| source)
        };
        let functions =
            self.solutions.iter().filter(|source| source.is_only_a_function()).map(chosen);
        let (callable, refused): (Vec<_>, Vec<_>) = functions.partition(Result::is_ok);
        // Among many programs, one that is unfinished may look like a function.
        let are_most_functions = 2 * (callable.len() + refused.len()) >= self.solutions.len();
        match callable.into_iter().chain(refused).next().filter(|_| are_most_functions) {
            Some(function) => function.map(Some),
            None => {
                let program = self.solutions.iter().find(|source| !source.is_only_a_function());
                Ok(program.map(|source| chosen(source).unwrap_or_else(|_| source.clone())))
            }
        }
    }

    /// The given cases and then the samples, with the number of those.
    fn read_cases(
        &self,
        reader: &CaseReader,
        format: Option<&Format>,
    ) -> Result<(Vec<Case>, usize)> {
        let mut inputs = Vec::new();
        for argument in self.cases {
            inputs.extend(reader.read_given(argument)?);
        }
        let samples = self
            .files
            .tests
            .as_deref()
            .map(|folder| reader.read_samples(folder))
            .transpose()?
            .unwrap_or_default();
        let count = samples.len();
        inputs.extend(samples);
        for Input { content, origin } in &inputs {
            if let (Some((format, path)), Origin::Given { name, .. }) =
                (format.zip(self.files.format.as_deref()), origin)
            {
                format.check(content.as_str()).map_err(|it| {
                    let case = format!("{name}:{}", it.input_line);
                    let format = format!("{}:{}", path.display(), it.format_line);
                    anyhow!(tr!("{case} does not fit {format}: {}", it.message, case, format))
                })?;
            }
        }
        Ok((inputs.into_iter().map(without_draws).collect(), count))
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

/// The helpers that decide whether a case and an answer are right.
struct Helpers {
    reference: Option<Reference>,
    checker: Option<Checker>,
    validator: Option<Validator>,
}

impl Helpers {
    /// They are built at the same time.
    fn start(
        reference: Option<Source>,
        checker: Option<Source>,
        validator: Option<Source>,
        interface: &Interface,
        workshop: &Workshop,
    ) -> Result<Self> {
        std::thread::scope(|scope| {
            let checker = scope.spawn(|| checker.map(|it| Checker::start(&it, workshop)));
            let validator = scope.spawn(|| validator.map(|it| Validator::start(&it, workshop)));
            let reference = reference.map(|it| Reference::start(&it, interface, workshop));
            Ok(Self {
                reference: reference.transpose()?,
                checker: joined(checker).transpose()?,
                validator: joined(validator).transpose()?,
            })
        })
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
    let generator = generator_of(files, format.as_ref(), workshop, false)?
        .context("there is neither a format nor a generator")?;
    generator.first_case()?.with_context(no_legal_case)?;
    let start = |path: &Path| Validator::start(&workshop.read(path)?, workshop);
    let validator = files.validator.as_deref().map(start).transpose()?;
    let space = TapeSpace::new(generator);
    let (mut numbers, sizes) = (0.., Sizes::UpTo(MOST_REACH));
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

/// How many arguments a function takes, or `None` for a program that reads its input.
fn arity_of(first_case: Option<&Content>, solution: Option<&Source>) -> Option<usize> {
    match first_case {
        Some(case @ Content::Arguments(_)) => Some(case.arguments().len()),
        Some(Content::Text(_)) => None,
        None => {
            let function = solution.filter(|source| source.is_only_a_function())?;
            Some(function.signature(1)?.parameters.len())
        }
    }
}

/// What the solution and the reference declare. The reference's function is chosen on the way: the
/// one of the solution's name, if it has that.
fn signatures(
    arity: usize,
    solution: Option<&Source>,
    mut reference: Option<&mut Source>,
) -> Result<Vec<Signature>> {
    if let Some(reference) = &mut reference {
        let entry = solution.map(Source::entry).filter(|entry| reference.declares(entry));
        reference
            .choose_entry(entry)
            .with_context(|| tr!("the {role} cannot be used", role = HelperRole::Reference))?;
    }
    let sources = solution.into_iter().chain(reference.as_deref());
    Ok(sources.filter_map(|source| source.signature(arity)).cloned().collect())
}

fn joined<T>(building: ScopedJoinHandle<T>) -> T {
    building.join().expect("building does not panic")
}

fn generator_of(
    files: &Files,
    format: Option<&Arc<Format>>,
    workshop: &Workshop,
    is_function: bool,
) -> Result<Option<Generator>> {
    Ok(match &files.generator {
        Some(path) => Some(Generator::of_file(&workshop.read(path)?, workshop, is_function)?),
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
            draft::MARK,
            name
        )
    );
    let format = Format::parse(&text).map_err(|errors| {
        let shown = errors.iter().map(|error| format!("{name}:{}", error.with_excerpt(&text)));
        anyhow!(Vec::from_iter(shown).join("\n"))
    });
    Ok(format?.into())
}

/// The names are the solution's, or else the reference's, or else the format's.
fn parameters(arity: usize, signatures: &[Signature], format: Option<&Format>) -> Vec<Parameter> {
    let is_usable = |names: &Vec<String>| {
        names.len() == arity && (1..arity).all(|at| !names[..at].contains(&names[at]))
    };
    let declared = signatures.iter().map(|it| it.names()[..arity].to_vec());
    let names =
        declared.chain(format.and_then(Format::arguments).map(<[_]>::to_vec)).find(is_usable);
    let names =
        names.unwrap_or_else(|| (1..=arity).map(|number| format!("argument{number}")).collect());
    let kind = |at: usize| {
        signatures.iter().map(|it| it.parameters[at].kind.clone()).find(|it| *it != Kind::Unknown)
    };
    names
        .into_iter()
        .enumerate()
        .map(|(at, name)| Parameter { name, kind: kind(at).unwrap_or(Kind::Unknown) })
        .collect()
}

fn without_draws(input: Input) -> Case {
    let size = input.content.measure().size;
    let made = Made { size, input, draws: 0, spelling: None, tape: None, reached: Vec::new() };
    Case { made, script: Script::InOrder(Tape::default()) }
}
