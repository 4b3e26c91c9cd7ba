//! What `gridcheck init` writes beside a solution: the format, the samples, and starters.
//!
//! The format is a statement's. Without one, a program's is drafted from its samples, and a
//! function's comes from `of_signature`. What cannot be drafted gets a starter.

mod of_signature;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::files::TERMS;
use super::given::{self, Given};
use super::helper::HelperRole;
use super::home::{Home, OWNER_MARK};
use super::own::callee::{callee_if_any, parameters_of};
use super::starters::{self, is_untouched_starter};
use super::{Content, Workshop};
use crate::format::Format;
use crate::report::{as_argument, command_line, printable};
use crate::runner::{Callee, Wish};
use crate::statement::draft::{self, Tightness};
use crate::statement::{Sample, Statement, Terms};

/// What has been done, and what the user is to do.
#[derive(Default)]
pub struct Started {
    pub written: Vec<PathBuf>,
    /// Sentences.
    pub story: Vec<String>,
    /// The command to run next.
    pub next: String,
    /// Whether nothing has to be edited first.
    pub is_ready: bool,
}

/// What the user has brought beside the solution.
pub enum Material {
    Statement(Statement),
    /// A sample, or nothing.
    Piped(String),
}

/// Nothing is overwritten.
pub fn start(
    file: &Path,
    function: Option<&str>,
    material: &Material,
    workshop: &Workshop,
) -> Result<Started> {
    let source = workshop.read(file)?;
    let mut started = Started::default();
    let mut words = vec!["gridcheck".to_owned(), "check".to_owned(), as_argument(file)];
    words.extend(function.map(|name| format!("--function={name}")));
    started.next = command_line(&words);

    let (statement, brought) = match material {
        Material::Statement(statement) => (Some(statement), statement.samples.clone()),
        Material::Piped(text) => (None, vec![Sample { input: text.clone(), answer: None }]),
    };
    let new_to = |given: &[Given]| {
        let is_new = |sample: &&Sample| {
            let words = || sample.input.split_whitespace();
            words().next().is_some()
                && given.iter().all(|it| it.text().split_whitespace().ne(words()))
        };
        Vec::from_iter(brought.iter().filter(is_new))
    };
    let mut home = Home::of(file);
    let mut given = given::of_samples(&home.samples()?.samples)?;
    if home.has_plain_names
        && is_another_problem(&home, !given.is_empty(), new_to(&given).len() == brought.len())
    {
        home.has_plain_names = false;
        given = given::of_samples(&home.samples()?.samples)?;
    }
    let new = new_to(&given);
    given.extend(new.iter().map(|it| Given::of_sample(tr!("the new sample"), it)));
    let class = given.first().and_then(|it| given::class_called(it.text()));
    let wish = Wish { name: function, likely_name: class.as_deref(), are_lists: None };
    let callee = callee_if_any(&source, wish, workshop)?;
    let parameters = callee.as_ref().map(parameters_of);
    let samples = given.iter().map(|it| Ok(it.read(parameters.as_deref())?.content));
    let samples = samples.collect::<Result<Vec<_>>>()?;
    new.iter().try_for_each(|sample| started.add_sample(&home, sample))?;

    let (starters, kept): (Vec<_>, Vec<_>) =
        makers(&home).partition(|path| is_untouched_starter(path));
    match statement.and_then(|it| it.format.as_ref()) {
        _ if !kept.is_empty() => {}
        Some(format) => {
            started.translation(file, &home, format, statement.is_some_and(|it| it.is_whole))?
        }
        None => started.draft(file, &home, callee.as_ref(), &samples, starters.is_empty())?,
    }
    statement.map(|it| started.terms(&home, it)).transpose()?;
    let references = home.of_role(HelperRole::Reference);
    if references.is_empty() && home.of_role(HelperRole::Interactor).is_empty() {
        match &callee {
            _ if statement.is_some() => {}
            Some(Callee::Class(_)) => {}
            _ => started.write(
                home.path_of("reference.py"),
                &starters::reference(callee.as_ref().map(|it| &it.functions()[0])),
            )?,
        }
        started.story.push(tr!(
            "Any accepted solution can be the reference, in any language: pass --reference FILE. \
             Without one, a check still finds crashes and timeouts."
        ));
    }
    let kept = kept
        .iter()
        .chain(&references)
        .map(|path| tr!("Kept {}, which is there already", path.display()));
    started.story.splice(..0, kept);
    Ok(started)
}

fn owner_line(solution: &Path) -> String {
    format!(
        "{OWNER_MARK}{}\n",
        printable(&solution.file_name().unwrap_or_default().to_string_lossy())
    )
}

fn makers(home: &Home) -> impl Iterator<Item = PathBuf> {
    [HelperRole::Format, HelperRole::Generator].into_iter().flat_map(|role| home.of_role(role))
}

/// Whether the solution needs files of its own, since the plain names are or may become another's.
fn is_another_problem(home: &Home, has_samples: bool, brings_new_sample: bool) -> bool {
    if has_samples || makers(home).next().is_some() {
        brings_new_sample && !home.owns_plain_format() && home.other_solutions().next().is_some()
    } else {
        home.is_contest()
    }
}

impl Started {
    fn add_sample(&mut self, home: &Home, sample: &Sample) -> Result<()> {
        let folder = home.folder_for_samples();
        std::fs::create_dir_all(&folder)
            .with_context(|| tr!("cannot write {}", folder.display()))?;
        let number = given::samples::free_numbers(&folder).next().unwrap_or_default();
        self.write(folder.join(format!("{number}.in")), &sample.input)?;
        sample
            .answer
            .iter()
            .try_for_each(|answer| self.write(folder.join(format!("{number}.out")), answer))
    }

    fn translation(
        &mut self,
        file: &Path,
        home: &Home,
        format: &str,
        is_whole: bool,
    ) -> Result<()> {
        let advice =
            tr!("Say what each `unread` line says, or leave it, and then delete this line.");
        let head =
            if is_whole { String::new() } else { format!("{}  # {advice}\n\n", Format::DRAFT) };
        self.write(home.path_of("format.txt"), &format!("{head}{format}\n{}", owner_line(file)))?;
        self.is_ready = is_whole;
        if !is_whole {
            self.story.push(tr!(
                "It is a draft. Look at these lines of it, and then delete its first line:"
            ));
            self.story.extend(
                format.lines().filter(|it| it.starts_with("unread ")).map(|it| format!("  {it}")),
            );
        }
        Ok(())
    }

    fn terms(&mut self, home: &Home, statement: &Statement) -> Result<()> {
        self.story.extend(statement.notes.iter().cloned());
        match home.path_of(TERMS) {
            _ if statement.terms == Terms::default() => {}
            path if path.exists() => {
                self.story.push(tr!("Kept {}, which is there already", path.display()))
            }
            path => self.write(path, &statement.terms.to_string())?,
        }
        Ok(())
    }

    fn draft(
        &mut self,
        file: &Path,
        home: &Home,
        callee: Option<&Callee>,
        samples: &[Content],
        wants_starter: bool,
    ) -> Result<()> {
        let texts = Vec::from_iter(samples.iter().map(Content::as_str));
        let format = match callee {
            Some(callee) => of_signature::draft(callee, samples),
            None => draft::from_samples(&texts, Tightness::Shown),
        };
        if let Some(format) = format {
            let advice =
                tr!("Check the layout, put in the statement's limits, and then delete this line.");
            let text = format!("{}  # {advice}\n\n{format}\n{}", Format::DRAFT, owner_line(file));
            self.write(home.path_of("format.txt"), &text)?;
            self.story.push(tr!(
                "It is a draft: put in the statement's limits, and delete its first line."
            ));
            return Ok(());
        }
        self.story.push(match samples {
            [] if callee.is_none() => tr!(
                "There is no sample to draft a format from. Save the statement's sample input as {} and run this again, \
                 or pipe it in. Until then, here is a generator to fill in.",
                home.folder_for_samples().join("1.in").display()
            ),
            _ => tr!("No layout that a format can say fits this input, so here is a generator to fill in."),
        });
        if wants_starter {
            self.write(home.path_of("generator.py"), &starters::generator(callee))?;
        }
        Ok(())
    }

    fn write(&mut self, path: PathBuf, text: &str) -> Result<()> {
        let created = File::create_new(&path).and_then(|mut new| new.write_all(text.as_bytes()));
        created.with_context(|| tr!("cannot write {}", path.display()))?;
        self.story.push(tr!("Wrote {}", path.display()));
        self.written.push(path);
        Ok(())
    }
}
