//! Where a problem keeps its files in a folder. That may hold several, as in a contest: then
//! `B.py` has `B.format.txt`, `B.reference.py` and `test/B/`, and none of the plain names.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::given::samples::{Sample, Sorted};
use super::helper::HelperRole;
use crate::report::save::{entries, files_in};
use crate::runner::Source;
use crate::text::{self, pattern};

/// Where people and their tools put samples. `init` takes the first.
const SAMPLE_FOLDERS: [&str; 5] = ["test", "tests", "sample", "samples", "data/sample"];
/// How `init` says in a format which solution it was drafted for.
pub const OWNER_MARK: &str = "# Drafted for ";

pub struct Home {
    folder: PathBuf,
    entries: Vec<PathBuf>,
    /// The names of the solutions whose problem it is.
    solutions: Vec<PathBuf>,
    /// Whether the plain names, such as `format.txt`, are this problem's.
    pub has_plain_names: bool,
}

impl Home {
    /// The folders of the solutions, of the helpers that the user has named, and of their packages.
    pub fn all_of(solutions: &[PathBuf], helpers: &[PathBuf]) -> Result<Vec<Self>> {
        let mut homes: Vec<Self> = Vec::new();
        let packages = solutions.iter().filter_map(|it| cargo_package_of(it));
        for folder in solutions.iter().chain(helpers).map(|it| folder_of(it)).chain(packages) {
            if homes.iter().all(|home| home.folder != folder) {
                homes.push(Self::new(folder, solutions));
            }
        }
        for home in &homes {
            let problem = |file: &Path| stem(file).split('.').next().map(str::to_owned);
            if let Some(first) = home.solutions.iter().find(|it| home.has_own_cases(it))
                && let Some(second) = home.solutions.iter().find(|it| problem(it) != problem(first))
            {
                bail!(tr!(
                    "{} and {} each have a problem of their own: check one at a time",
                    first.display(),
                    second.display()
                ));
            }
        }
        Ok(homes)
    }

    pub fn of(solution: &Path) -> Self {
        Self::new(folder_of(solution), &[solution.to_owned()])
    }

    fn new(folder: &Path, solutions: &[PathBuf]) -> Self {
        let solutions =
            solutions.iter().filter_map(|it| it.file_name()).map(PathBuf::from).collect();
        let mut home = Self {
            folder: folder.to_owned(),
            entries: entries(folder),
            solutions,
            has_plain_names: true,
        };
        let has_own = home.solutions.iter().any(|it| home.has_own_cases(it));
        home.has_plain_names = match home.owner() {
            _ if home.owns_plain_format() => true,
            Some(owner) if home.solutions.iter().any(|it| are_other_letters(it, &owner)) => false,
            _ => !has_own,
        };
        home
    }

    /// The solution that `format.txt` was drafted for, if it says so and that is still there.
    fn owner(&self) -> Option<PathBuf> {
        let text = text::read(&self.folder.join("format.txt")).ok()?;
        let name =
            PathBuf::from(text.lines().find_map(|line| line.strip_prefix(OWNER_MARK))?.trim());
        self.folder.join(&name).is_file().then_some(name)
    }

    pub fn owns_plain_format(&self) -> bool {
        self.owner().is_some_and(|owner| self.solutions.iter().any(|it| stem(it) == stem(&owner)))
    }

    fn has_own_cases(&self, solution: &Path) -> bool {
        let has = |role: HelperRole| {
            !self.named(&format!("{}.{}", stem(solution), role.stem()), role).is_empty()
        };
        has(HelperRole::Format)
            || has(HelperRole::Generator)
            || !self.own_sample_folders(solution).is_empty()
    }

    /// The programs here that are neither a helper nor one of these solutions in another language.
    pub fn other_solutions(&self) -> impl Iterator<Item = &PathBuf> {
        let helpers =
            Vec::from_iter(HelperRole::ALL.into_iter().flat_map(|role| self.like_role(role)));
        self.entries.iter().filter(move |path| {
            let is_ours = self.solutions.iter().any(|it| stem(it) == stem(path));
            Source::knows(path) && !is_ours && !helpers.contains(path) && !stem(path).contains('.')
        })
    }

    /// Whether the solutions here are named by the letters of a contest's problems.
    pub fn is_contest(&self) -> bool {
        self.other_solutions()
            .any(|other| self.solutions.iter().any(|it| are_other_letters(it, other)))
    }

    /// Whether nothing ties a sample to this one of a contest's problems.
    pub fn may_be_anothers(&self, sample: &Sample) -> bool {
        let is_plain = self.sample_folders().any(|it| sample.path().parent() == Some(&it));
        is_plain && self.is_contest() && !self.owns_plain_format()
    }

    /// The path for a new file with this plain name.
    pub fn path_of(&self, name: &str) -> PathBuf {
        match self.solutions.first().filter(|_| !self.has_plain_names) {
            Some(solution) => self.folder.join(format!("{}.{name}", stem(solution))),
            None => self.folder.join(name),
        }
    }

    pub fn folder_for_samples(&self) -> PathBuf {
        let own = self.solutions.first().filter(|_| !self.has_plain_names);
        self.folder.join(SAMPLE_FOLDERS[0]).join(own.map(|it| stem(it)).unwrap_or_default())
    }

    pub fn statement(&self) -> Option<&PathBuf> {
        self.entries.iter().find(|it| stem(it).eq_ignore_ascii_case("statement") && it.is_file())
    }

    /// The files that have a role by their names. A solution's own come before the plain ones.
    pub fn of_role(&self, role: HelperRole) -> Vec<PathBuf> {
        let own = self
            .solutions
            .iter()
            .map(|it| self.named(&format!("{}.{}", stem(it), role.stem()), role));
        let plain = self.has_plain_names.then(|| self.named(role.stem(), role));
        own.chain(plain).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The files that people would give such a role.
    pub fn like_role(&self, role: HelperRole) -> Vec<PathBuf> {
        let usual =
            pattern(&format!(r"(?i)^(?:{}|{})(?:[\d_-].*)?$", role.stem(), role.other_stems()));
        let is_like = |path: &&PathBuf| usual.is_match(&stem(path)) && is_fit(path, role);
        self.entries.iter().filter(is_like).cloned().collect()
    }

    fn named(&self, name: &str, role: HelperRole) -> Vec<PathBuf> {
        let is_it = |path: &&PathBuf| stem(path).eq_ignore_ascii_case(name) && is_fit(path, role);
        self.entries.iter().filter(is_it).cloned().collect()
    }

    fn sample_folders(&self) -> impl Iterator<Item = PathBuf> {
        let folders = SAMPLE_FOLDERS.iter().flat_map(|name| {
            let (first, rest) = name.split_once('/').unwrap_or((name, ""));
            let is_it = move |path: &&PathBuf| {
                path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(first))
            };
            self.entries.iter().filter(is_it).map(move |path| path.join(rest))
        });
        folders.filter(|folder| folder.is_dir())
    }

    fn own_sample_folders(&self, solution: &Path) -> Vec<PathBuf> {
        let inner = self.sample_folders().flat_map(|folder| entries(&folder));
        inner
            .filter(|it| {
                it.is_dir()
                    && it.file_name().is_some_and(|it| it.eq_ignore_ascii_case(stem(solution)))
            })
            .collect()
    }

    /// The other files are those that may be tests too.
    pub fn samples(&self) -> Result<Sorted> {
        let mut files = Vec::new();
        for folder in self.solutions.iter().flat_map(|it| self.own_sample_folders(it)) {
            files.extend(files_in(&folder)?);
        }
        let theirs =
            Vec::from_iter(self.other_solutions().flat_map(|it| self.own_sample_folders(it)));
        for folder in self.sample_folders().filter(|_| self.has_plain_names) {
            let is_free = |file: &PathBuf| !theirs.iter().any(|it| file.starts_with(it));
            files.extend(files_in(&folder)?.into_iter().filter(is_free));
        }
        // CPH names its file after the solution.
        let is_for = |file: &PathBuf, solution: &PathBuf| {
            file.file_name().is_some_and(|it| {
                it.to_string_lossy().starts_with(&format!(".{}_", solution.display()))
            })
        };
        files.extend(
            entries(&self.folder.join(".cph"))
                .into_iter()
                .filter(|file| self.solutions.iter().any(|it| is_for(file, it))),
        );
        files.sort();
        files.dedup();
        let mut sorted = Sorted::of(files);
        let beside =
            Sorted::of(self.entries.iter().filter(|it| it.is_file()).cloned().collect()).samples;
        let bundles = beside.iter().filter(|it| matches!(it, Sample::Bundle(_))).count();
        for sample in beside {
            let is_own =
                self.solutions.iter().any(|it| stem(it).eq_ignore_ascii_case(&stem(sample.path())));
            let is_shared = self.has_plain_names && !self.is_contest();
            match sample {
                Sample::Bundle(_) if is_own || is_shared && bundles == 1 => {
                    sorted.samples.push(sample)
                }
                _ if sample.is_downloaded() && is_shared => sorted.samples.push(sample),
                // A solution may have written the answer itself.
                Sample::Files { input: path, answer: Some(_) } | Sample::Bundle(path) => {
                    sorted.others.push(path)
                }
                Sample::Files { .. } => {}
            }
        }
        Ok(sorted)
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// The tools for Rust keep the samples of `src/bin/a.rs` at the top, as in `tests/a`.
fn cargo_package_of(file: &Path) -> Option<&Path> {
    let source = file.ancestors().find(|it| it.ends_with("src"))?;
    source.parent().filter(|it| it.join("Cargo.toml").is_file())
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_fit(path: &Path, role: HelperRole) -> bool {
    match role {
        HelperRole::Format => path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt")),
        _ => Source::knows(path),
    }
}

/// As `A` and `B`, or `A` and `C1`.
fn are_other_letters(first: &Path, second: &Path) -> bool {
    let letter = |file: &Path| match stem(file).to_lowercase().as_bytes() {
        [letter @ b'a'..=b'z'] | [letter @ b'a'..=b'z', b'0'..=b'9'] => Some(*letter),
        _ => None,
    };
    letter(first).zip(letter(second)).is_some_and(|(first, second)| first != second)
}
