//! Which of the user's files are a problem's helpers.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::helper::HelperRole;
use super::init::is_untouched_starter;
use crate::format::Format;
use crate::report::as_argument;
use crate::runner::Source;

#[derive(Clone, Default)]
pub struct Files {
    pub format: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    /// The folder of sample tests.
    pub tests: Option<PathBuf>,
    /// Files that were passed over, and why.
    pub notes: Vec<String>,
}

impl Files {
    /// Looks for the helpers that were not named: beside the solutions, then beside those that were.
    pub fn completed(mut self, solutions: &[PathBuf]) -> Result<Self> {
        let named = Vec::from_iter(self.helpers().map(|(_, path)| path.to_owned()));
        let folders = Vec::from_iter(solutions.iter().chain(&named).map(|path| folder_of(path)));
        // A solution that is checked alone is not its own helper.
        let taken = if solutions.len() == 1 { [solutions, &named].concat() } else { named.clone() };
        let notes = &mut self.notes;
        let mut fill = |slot: &mut Option<PathBuf>, role: HelperRole| -> Result<()> {
            for folder in &folders {
                if slot.is_none() {
                    *slot = usable(folder, role, &taken, notes)?;
                }
            }
            Ok(())
        };
        if self.format.is_none() {
            fill(&mut self.generator, HelperRole::Generator)?;
            fill(&mut self.format, HelperRole::Format)?;
            let is_draft =
                |path: &PathBuf| crate::text::read(path).is_ok_and(|text| Format::is_draft(&text));
            self.format.take_if(|path| self.generator.is_some() && is_draft(path));
        }
        if self.checker.is_none() {
            fill(&mut self.interactor, HelperRole::Interactor)?;
        }
        if self.interactor.is_none() {
            fill(&mut self.checker, HelperRole::Checker)?;
            fill(&mut self.reference, HelperRole::Reference)?;
        }
        fill(&mut self.validator, HelperRole::Validator)?;
        self.tests =
            self.tests.take().or_else(|| folders.iter().find_map(|folder| tests_in(folder)));
        self.notes.dedup();
        Ok(self)
    }

    pub fn makes_cases(&self) -> bool {
        self.format.is_some() || self.generator.is_some()
    }

    /// Whether this file helps in some other way than as the reference, and so is no solution.
    pub fn is_other_helper(&self, file: &Path) -> bool {
        self.helpers().any(|(role, path)| role != HelperRole::Reference && is_same(path, file))
    }

    /// A line for each helper that `named` lacks.
    pub fn found_beyond(&self, named: &Self) -> Vec<String> {
        let found =
            self.helpers().filter(|(role, _)| named.helpers().all(|(other, _)| other != *role));
        found.map(|(role, path)| tr!("Using the {role} {}", path.display(), role)).collect()
    }

    pub fn replay_words(&self) -> Vec<String> {
        let mut helpers = Vec::from_iter(self.helpers());
        helpers.sort_by_key(|(role, _)| *role != HelperRole::Reference);
        helpers
            .into_iter()
            .flat_map(|(role, path)| [format!("--{}", role.stem()), as_argument(path)])
            .collect()
    }

    pub(super) fn helpers(&self) -> impl Iterator<Item = (HelperRole, &Path)> {
        let all = [
            (HelperRole::Format, &self.format),
            (HelperRole::Generator, &self.generator),
            (HelperRole::Reference, &self.reference),
            (HelperRole::Checker, &self.checker),
            (HelperRole::Validator, &self.validator),
            (HelperRole::Interactor, &self.interactor),
        ];
        all.into_iter().filter_map(|(role, path)| Some((role, path.as_deref()?)))
    }
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

pub(super) fn tests_in(folder: &Path) -> Option<PathBuf> {
    named_in(folder, "test").into_iter().find(|path| path.is_dir())
}

/// The files in a folder that have a role's name.
pub(super) fn of_role(folder: &Path, role: HelperRole) -> Vec<PathBuf> {
    let is_fit = |path: &PathBuf| match role {
        HelperRole::Format => path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt")),
        _ => Source::knows(path),
    };
    named_in(folder, role.stem()).into_iter().filter(is_fit).collect()
}

fn usable(
    folder: &Path,
    role: HelperRole,
    taken: &[PathBuf],
    notes: &mut Vec<String>,
) -> Result<Option<PathBuf>> {
    let free =
        of_role(folder, role).into_iter().filter(|path| !taken.iter().any(|it| is_same(it, path)));
    let (starters, mut found): (Vec<_>, Vec<_>) = free.partition(|path| is_untouched_starter(path));
    if let [first, second, ..] = &found[..] {
        bail!(tr!(
            "both {} and {} could be the {role}: name one with --{}",
            first.display(),
            second.display(),
            role.stem(),
            role
        ));
    }
    let unused = starters.iter().filter(|_| found.is_empty());
    notes.extend(
        unused.map(|path| tr!("{} is still a starter, so it was not used.", path.display())),
    );
    Ok(found.pop())
}

/// Whatever has this stem in any letter case, in order of name.
fn named_in(folder: &Path, stem: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let paths = entries.map(|entry| folder.join(entry.file_name()));
    let mut found = Vec::from_iter(
        paths.filter(|path| path.file_stem().is_some_and(|it| it.eq_ignore_ascii_case(stem))),
    );
    found.sort();
    found
}

fn is_same(first: &Path, second: &Path) -> bool {
    first.canonicalize().is_ok_and(|first| second.canonicalize().is_ok_and(|it| it == first))
}
