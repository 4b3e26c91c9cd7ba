//! Which of the user's files are a problem's helpers and samples. Any that looks like one, and is
//! not used, gets a note.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::given::samples::{Sample, Sorted};
use super::helper::HelperRole;
use super::home::Home;
use super::starters::is_untouched_starter;
use crate::format::Format;
use crate::report::as_argument;

/// The file in which `init` keeps a statement's terms.
pub(super) const TERMS: &str = "terms.txt";
/// A note names no more files.
const MOST_NAMED: usize = 3;

#[derive(Clone, Default)]
pub struct Files {
    pub format: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    /// The generator's command line, if it is not just a seed.
    pub generator_arguments: Option<String>,
    pub reference: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    /// The page that stands in for the format, the samples and the terms, where those are not named.
    pub statement: Option<PathBuf>,
    /// Whether its format is used even if it is a draft.
    pub accepts_draft: bool,
    /// The `terms.txt` beside the solution.
    pub terms: Option<PathBuf>,
    /// Where the samples are, if the user has said.
    pub tests: Option<PathBuf>,
    pub samples: Vec<Sample>,
    /// Files that were passed over, and why.
    pub notes: Vec<String>,
}

impl Files {
    /// Looks for the helpers that were not named: beside the solutions, then beside those that were.
    pub fn completed(mut self, solutions: &[PathBuf]) -> Result<Self> {
        let named = Vec::from_iter(self.helpers().map(|(_, path)| path.to_owned()));
        let homes = Home::all_of(solutions, &named)?;
        // A solution that is checked alone is not its own helper.
        let taken = if solutions.len() == 1 { [solutions, &named].concat() } else { named };
        // A format that is named makes the cases, and one that is found only reads a generator's.
        let is_format_named = self.format.is_some() || self.statement.is_some();
        let makes_cases =
            |role: &HelperRole| matches!(role, HelperRole::Generator | HelperRole::Format);
        for role in HelperRole::ALL.into_iter().filter(|it| !makes_cases(it) || !is_format_named) {
            for home in &homes {
                if self.slot(role).is_none() {
                    *self.slot(role) = self.usable(home, role, &taken)?;
                }
            }
        }
        let is_draft =
            |path: &PathBuf| crate::text::read(path).is_ok_and(|text| Format::is_draft(&text));
        if let Some(draft) =
            self.format.take_if(|it| !is_format_named && self.generator.is_some() && is_draft(it))
        {
            self.notes.push(tr!("{} is still a draft, so it was not used.", draft.display()));
        }
        ensure!(
            self.generator.is_some() || self.generator_arguments.is_none(),
            tr!("--generator-args needs a generator")
        );
        self.find_samples(&homes)?;
        self.find_statements(&homes);
        homes.iter().for_each(|home| self.mention_lookalikes(home, solutions));
        let mut seen = std::collections::HashSet::new();
        self.notes.retain(|note| seen.insert(note.clone()));
        Ok(self)
    }

    fn usable(
        &mut self,
        home: &Home,
        role: HelperRole,
        taken: &[PathBuf],
    ) -> Result<Option<PathBuf>> {
        let free =
            home.of_role(role).into_iter().filter(|path| !taken.iter().any(|it| is_same(it, path)));
        let (starters, mut found): (Vec<_>, Vec<_>) =
            free.partition(|path| is_untouched_starter(path));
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
        self.notes.extend(
            unused.map(|path| tr!("{} is still a starter, so it was not used.", path.display())),
        );
        Ok(found.pop())
    }

    fn mention_lookalikes(&mut self, home: &Home, solutions: &[PathBuf]) {
        for role in HelperRole::ALL {
            let is_idle = |path: &PathBuf| {
                let mut used =
                    solutions.iter().map(PathBuf::as_path).chain(self.helpers().map(|it| it.1));
                let is_noted = self.notes.iter().any(|it| it.starts_with(&*path.to_string_lossy()));
                !is_noted && !used.any(|it| is_same(it, path))
            };
            let idle = Vec::from_iter(home.like_role(role).into_iter().filter(is_idle));
            if self.slot(role).is_none() {
                self.notes.extend(idle.iter().take(MOST_NAMED).map(|path| {
                    tr!(
                        "{path} was not used. If it is the {role}, pass --{} {path}",
                        role.stem(),
                        path = as_argument(path),
                        role
                    )
                }));
            }
        }
    }

    /// A statement is used only if it is named, and then the samples beside the solution are not.
    fn find_statements(&mut self, homes: &[Home]) {
        if self.statement.is_none() {
            self.terms = homes.iter().map(|home| home.path_of(TERMS)).find(|it| it.is_file());
            let found = homes
                .iter()
                .find_map(Home::statement)
                .filter(|_| self.format.is_none() && self.generator.is_none());
            self.notes.extend(found.map(|path| {
                tr!(
                    "{path} was not used. To make the cases from it, pass --statement {path}",
                    path = as_argument(path)
                )
            }));
        } else if self.tests.is_none()
            && let Some(first) = std::mem::take(&mut self.samples).first()
        {
            self.notes.push(tr!(
                "The samples were the statement's, and not those such as {}. --tests adds any.",
                first.path().display()
            ));
        }
    }

    fn find_samples(&mut self, homes: &[Home]) -> Result<()> {
        let mut found = self.tests.as_deref().map(Sorted::named).transpose()?;
        for home in homes {
            if found.as_ref().is_none_or(|it| it.samples.is_empty()) {
                let sorted = found.insert(home.samples()?);
                if let Some(first) = sorted.samples.first().filter(|it| home.may_be_anothers(it)) {
                    self.notes.push(tr!(
                        "This folder has several problems, and {} was taken for a sample of this one. Each can have its own, as in test/B/.",
                        first.path().display()
                    ));
                }
            }
        }
        let found = found.unwrap_or_default();
        let strays = Vec::from_iter(found.strays().take(MOST_NAMED).map(|it| as_argument(it)));
        if !strays.is_empty() {
            self.notes.push(tr!(
                "Some files were not run as samples, such as {}. --tests and --case run any.",
                strays.join(", ")
            ));
        }
        self.samples = found.samples;
        Ok(())
    }

    pub fn makes_cases(&self) -> bool {
        self.format.is_some() || self.generator.is_some() || self.statement.is_some()
    }

    /// Whether this file helps in some other way than as the reference, and so is no solution.
    pub fn is_other_helper(&self, file: &Path) -> bool {
        self.helpers().any(|(role, path)| role != HelperRole::Reference && is_same(path, file))
    }

    /// A line for each helper that `named` lacks.
    pub fn found_beyond(&self, named: &Self) -> Vec<String> {
        let found =
            self.helpers().filter(|(role, _)| named.helpers().all(|(other, _)| other != *role));
        let terms = self.terms.iter().map(|path| tr!("Using the terms in {}", path.display()));
        found
            .map(|(role, path)| tr!("Using the {role} {}", path.display(), role))
            .chain(terms)
            .collect()
    }

    pub fn replay_words(&self) -> Vec<String> {
        let mut helpers = Vec::from_iter(self.helpers());
        helpers.sort_by_key(|(role, _)| *role != HelperRole::Reference);
        let flags = helpers
            .into_iter()
            .flat_map(|(role, path)| [format!("--{}", role.stem()), as_argument(path)]);
        // Standard input cannot be read again, and a replay needs no format.
        let statement = self.statement.iter().filter(|_| !self.is_statement_piped());
        flags
            .chain(statement.flat_map(|it| ["--statement".to_owned(), as_argument(it)]))
            .chain(
                (self.accepts_draft && !self.is_statement_piped())
                    .then(|| "--accept-draft".to_owned()),
            )
            .chain(self.tests.iter().flat_map(|it| ["--tests".to_owned(), as_argument(it)]))
            .chain(self.generator_arguments.iter().map(|it| format!("--generator-args={it}")))
            .collect()
    }

    pub fn is_statement_piped(&self) -> bool {
        self.statement.as_deref() == Some(Path::new("-"))
    }

    pub fn helpers(&self) -> impl Iterator<Item = (HelperRole, &Path)> {
        let all = [
            &self.format,
            &self.generator,
            &self.reference,
            &self.checker,
            &self.validator,
            &self.interactor,
        ];
        HelperRole::ALL
            .into_iter()
            .zip(all)
            .filter_map(|(role, path)| Some((role, path.as_deref()?)))
    }

    fn slot(&mut self, role: HelperRole) -> &mut Option<PathBuf> {
        match role {
            HelperRole::Format => &mut self.format,
            HelperRole::Generator => &mut self.generator,
            HelperRole::Reference => &mut self.reference,
            HelperRole::Checker => &mut self.checker,
            HelperRole::Validator => &mut self.validator,
            HelperRole::Interactor => &mut self.interactor,
        }
    }
}

fn is_same(first: &Path, second: &Path) -> bool {
    first.canonicalize().is_ok_and(|first| second.canonicalize().is_ok_and(|it| it == first))
}
