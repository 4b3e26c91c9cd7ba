//! Which files are sample tests, in the layouts of the judges and of the tools that download them.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::report::save::{entries, files_in};
use crate::runner::Source;
use crate::text::{self, pattern};

/// For each layout, the name of an input and those of its answer, best first. Group 1 ties them.
/// Windows hides a `.txt` that its editors add.
const LAYOUTS: [(&str, &[&str]); 3] = [
    (r"(.*)\.in(?:\.txt)?", &[r"(.*)\.out(?:\.txt)?", r"(.*)\.ans(?:\.txt)?"]),
    (r"in(?:put)?([_-]?\d+)\.txt", &[r"ans(?:wer)?([_-]?\d+)\.txt", r"out(?:put)?([_-]?\d+)\.txt"]),
    (r"((?:example\.)?\d+)", &[r"((?:example\.)?\d+)\.a"]),
];
/// The answers that cf-tool and atcoder-tools put beside the solution. Others may be its own output.
const DOWNLOADED_ANSWER: &str = r"(ans\d+|out_\d+)\.txt";
/// What packages of tests hold beside them.
const DESCRIPTIONS: &str = r"(?i)\.(?:ya?ml|md|desc|hint|interaction|png|jpe?g|svg|toml)$";

#[derive(Clone, PartialEq)]
pub enum Sample {
    Files {
        input: PathBuf,
        answer: Option<PathBuf>,
    },
    /// The JSON of Competitive Companion or CPH, which has several.
    Bundle(PathBuf),
}

/// Some files, sorted out.
#[derive(Default)]
pub struct Sorted {
    /// With `2` before `10`.
    pub samples: Vec<Sample>,
    pub others: Vec<PathBuf>,
}

impl Sample {
    pub fn path(&self) -> &Path {
        let (Self::Files { input: path, .. } | Self::Bundle(path)) = self;
        path
    }

    /// Whether it is one of those that count even where they stand among the solutions.
    pub fn is_downloaded(&self) -> bool {
        matches!(self, Self::Files { answer: Some(answer), .. } if key(&whole(DOWNLOADED_ANSWER), answer).is_some())
    }
}

impl Sorted {
    pub fn in_folder(folder: &Path) -> Result<Self> {
        Ok(Self::of(files_in(folder)?))
    }

    /// A folder that the user has named must have some.
    pub fn named(folder: &Path) -> Result<Self> {
        let sorted = Self::in_folder(folder)?;
        ensure!(
            !sorted.samples.is_empty(),
            tr!(
                "{} holds no tests. They are named like 1.in and 1.out, in1.txt and ans1.txt, or 01 and 01.a",
                folder.display()
            )
        );
        Ok(sorted)
    }

    pub fn of(mut others: Vec<PathBuf>) -> Self {
        let mut samples = Vec::new();
        for (input, answers) in LAYOUTS {
            let mut by_key = BTreeMap::new();
            for answer in answers.iter().map(|it| whole(it)) {
                for file in &others {
                    key(&answer, file).map(|key| by_key.entry(key).or_insert_with(|| file.clone()));
                }
            }
            let (input, first) = (whole(input), samples.len());
            others.retain(|file| {
                let Some(key) = key(&input, file) else { return true };
                samples
                    .push(Sample::Files { input: file.clone(), answer: by_key.get(&key).cloned() });
                false
            });
            let used = samples[first..].iter().filter_map(|it| match it {
                Sample::Files { answer, .. } => answer.as_ref(),
                Sample::Bundle(_) => None,
            });
            let used = HashSet::<&PathBuf>::from_iter(used);
            others.retain(|file| !used.contains(file));
        }
        samples.extend(
            others.extract_if(.., |file| tests_in_bundle(file).is_some()).map(Sample::Bundle),
        );
        samples.sort_by_key(|sample| sample.path().as_os_str().len());
        Self { samples, others }
    }

    /// The files that may have been meant as tests.
    pub fn strays(&self) -> impl Iterator<Item = &PathBuf> {
        let description = pattern(DESCRIPTIONS);
        self.others
            .iter()
            .filter(move |it| !Source::knows(it) && !description.is_match(&it.to_string_lossy()))
    }
}

/// The numbers that no file in a folder has, so that new tests under them spoil none.
pub fn free_numbers(folder: &Path) -> impl Iterator<Item = u64> + use<> {
    let number =
        |file: &PathBuf| file.file_name()?.to_str()?.split('.').next()?.parse::<u64>().ok();
    let taken = HashSet::<u64>::from_iter(entries(folder).iter().filter_map(number));
    (1..).filter(move |number| !taken.contains(number))
}

fn whole(name: &str) -> regex_lite::Regex {
    pattern(&format!("^(?:{name})$"))
}

/// What an input and its answer have in common.
fn key(name: &regex_lite::Regex, file: &Path) -> Option<PathBuf> {
    let lower = file.file_name()?.to_string_lossy().to_lowercase();
    Some(file.with_file_name(&name.captures(&lower)?[1]))
}

/// Each has an `input` and an `output`.
pub(super) fn tests_in_bundle(file: &Path) -> Option<Vec<Value>> {
    file.extension().filter(|it| *it == "json" || *it == "prob")?;
    let mut bundle: Value = text::read(file).ok()?.parse().ok()?;
    let Value::Array(tests) = bundle.get_mut("tests")?.take() else { return None };
    tests.iter().all(|test| test["input"].is_string()).then_some(tests)
}
