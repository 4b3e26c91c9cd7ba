//! Which files are a problem's generator, reference and checker.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::as_argument;
use crate::cli::check;
use crate::cli::terminal::tell;
use crate::problem::Role;
use crate::program::Source;

pub(super) struct Files {
    pub generator: PathBuf,
    pub reference: Option<PathBuf>,
    pub checker: Option<PathBuf>,
}

/// The one file named `ROLE.EXTENSION` beside the solution, if there is one.
pub(super) fn beside(solution: &Path, role: Role) -> Result<Option<PathBuf>> {
    let folder = solution.parent().unwrap_or(Path::new(""));
    let entries = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let paths = entries.map(|entry| folder.join(entry.file_name())).filter(|path| path != solution);
    let mut found = Vec::from_iter(paths.filter(|path| {
        path.file_stem().is_some_and(|stem| stem == role.stem()) && Source::knows(path)
    }));
    found.sort();
    ensure!(
        found.len() < 2,
        tr!(
            "both {} and {} could be the {role}: name one with --{}",
            found[0].display(),
            found[1].display(),
            role.stem(),
            role
        )
    );
    Ok(found.pop())
}

impl Files {
    /// Without `--generator`, whatever is not named is looked for beside the solution.
    pub fn of(args: &check::Args) -> Result<Self> {
        let check::ProblemArgs { generator, reference, checker, .. } = &args.problem;
        let find = |role: Role, named: &Option<PathBuf>| -> Result<Option<PathBuf>> {
            match args.file.as_ref().filter(|_| named.is_none() && generator.is_none()) {
                Some(solution) => Ok(beside(solution, role)?
                    .inspect(|path| tell(&tr!("Using the {role} {}", path.display(), role)))),
                None => Ok(named.clone()),
            }
        };
        let generator = find(Role::Generator, generator)?.with_context(|| {
            tr!("this needs --generator FILE; `gridcheck init` writes a starter")
        })?;
        Ok(Self {
            generator,
            reference: find(Role::Reference, reference)?,
            checker: find(Role::Checker, checker)?,
        })
    }

    pub fn replay_words(&self) -> Vec<String> {
        let named = [
            ("--reference", self.reference.as_ref()),
            ("--generator", Some(&self.generator)),
            ("--checker", self.checker.as_ref()),
        ];
        named
            .into_iter()
            .filter_map(|(flag, path)| Some([flag.to_owned(), as_argument(path?)]))
            .flatten()
            .collect()
    }
}
