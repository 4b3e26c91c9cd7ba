//! What one solution's cases have shown so far. It guides the search, and tells what a pass covered.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use crate::draws::Site;
use crate::draws::steering::Reached;
use crate::engine::lock;
use crate::problem::Trial;
use crate::problem::content::{LARGE, fingerprint};
use crate::report::coverage::WorstCase;
use crate::runner::{End, Run};

/// No more cases and answers than these are told apart, so that a long search stays small.
const MOST_CASES: usize = 50_000;
const MOST_ANSWERS: usize = 5_000;
/// The first this many cases are kept for the audit.
const EARLY: usize = 24;
const SPECIMENS_OF_A_SIZE: usize = 4;

/// A few small cases of each size. Those of the latest generation stay, so that cases can be changed
/// step by step, and of those the least fingerprints, so that threads make no difference.
pub struct Specimens<C>(BTreeMap<usize, BTreeMap<(Reverse<u64>, u64), C>>);

impl<C: Clone> Specimens<C> {
    fn add(&mut self, case: &C, trial: &Trial, generation: u64) {
        if trial.size < LARGE {
            let kept = self.0.entry(trial.size).or_default();
            kept.entry((Reverse(generation), trial.content.fingerprint()))
                .or_insert_with(|| case.clone());
            if kept.len() > SPECIMENS_OF_A_SIZE {
                kept.pop_last();
            }
        }
    }

    pub fn smallest_first(&self) -> impl Iterator<Item = &C> {
        self.0.values().flat_map(BTreeMap::values)
    }
}

pub struct Log<C>(Mutex<Entries<C>>);

pub struct Entries<C> {
    /// The longest that an answer took, at each size.
    pub times: BTreeMap<usize, Duration>,
    /// By the case's fingerprint.
    pub runs: HashMap<u64, FirstRun>,
    pub peak_mb: u64,
    /// Whether any run has taken some of its input, and whether any has had an answer that is not blank.
    pub has_read: bool,
    pub has_said_anything: bool,
    pub has_answered_in_file: bool,
    /// Whether any answer was right in its words, but not in the space between them.
    pub has_other_layout: bool,
    pub largest_compared: usize,
    pub slowest_time: Duration,
    /// The same for any run that was not stopped, such as one that crashed.
    pub slowest_end: Duration,
    /// The large case that took longest.
    pub slowest_large: Option<C>,
    pub early: Vec<C>,
    /// The largest case of each class of sizes, with its size.
    pub by_size_class: BTreeMap<usize, (usize, C)>,
    /// How far each count went in the cases that were run, and in those that were judged right.
    pub counts_run: BTreeMap<Site, Reached>,
    pub counts_compared: BTreeMap<Site, Reached>,
    pub legal: Specimens<C>,
    /// It rises with each round of the search.
    pub generation: u64,
    /// By the answer's fingerprint.
    pub answers: HashMap<u64, AnswerCount<C>>,
    pub answered: u64,
    /// `None` unless a search of new cases has run to its end.
    pub worst_case: Option<WorstCase>,
}

#[derive(Clone, Copy)]
pub struct FirstRun {
    pub cost: Duration,
    /// The magnitude of the number that its answer begins with, or 0.
    pub answer_size: f64,
    pub generation: u64,
}

/// One answer, and the cases that had it.
pub struct AnswerCount<C> {
    pub start: String,
    pub count: u64,
    pub examples: Specimens<C>,
}

impl<C> Default for Log<C> {
    fn default() -> Self {
        Self(Mutex::new(Entries {
            times: BTreeMap::new(),
            runs: HashMap::new(),
            peak_mb: 0,
            has_read: false,
            has_said_anything: false,
            has_answered_in_file: false,
            has_other_layout: false,
            largest_compared: 0,
            slowest_time: Duration::ZERO,
            slowest_end: Duration::ZERO,
            slowest_large: None,
            early: Vec::new(),
            by_size_class: BTreeMap::new(),
            counts_run: BTreeMap::new(),
            counts_compared: BTreeMap::new(),
            legal: Specimens(BTreeMap::new()),
            generation: 0,
            answers: HashMap::new(),
            answered: 0,
            worst_case: None,
        }))
    }
}

impl<C: Clone> Log<C> {
    pub fn entries(&self) -> MutexGuard<'_, Entries<C>> {
        lock(&self.0)
    }

    /// Notes what any run shows of how the solution takes its input, and how it ends.
    pub fn note_manner(&self, run: &Run) {
        let entries = &mut *self.entries();
        entries.has_read |= run.has_read;
        if run.end != End::OutOfTime {
            entries.slowest_end = entries.slowest_end.max(run.time);
        }
        entries.has_said_anything |=
            matches!(&run.end, End::Answer(answer) if !answer.trim().is_empty());
        entries.has_answered_in_file |= run.has_answered_in_file;
    }

    /// Notes a run that ended with an answer.
    pub fn note_run(&self, case: &C, trial: &Trial, run: &Run) {
        let fingerprint = trial.content.fingerprint();
        let entries = &mut *self.entries();
        let longest = entries.times.entry(trial.size).or_default();
        *longest = run.time.max(*longest);
        if run.time > entries.slowest_time {
            entries.slowest_time = run.time;
            entries.slowest_large =
                (trial.size >= LARGE).then(|| case.clone()).or(entries.slowest_large.take());
        }
        entries.peak_mb = entries.peak_mb.max(run.peak_mb);
        note_counts(&mut entries.counts_run, trial);
        let has_room = entries.runs.len() < MOST_CASES || trial.size >= LARGE;
        let is_new = has_room && !entries.runs.contains_key(&fingerprint);
        if is_new {
            entries.runs.insert(
                fingerprint,
                FirstRun {
                    cost: run.cost(),
                    answer_size: size_of_answer(run).unwrap_or(0.0),
                    generation: entries.generation,
                },
            );
        }
        if is_new && entries.early.len() < EARLY && trial.size < LARGE {
            entries.early.push(case.clone());
        }
        if entries.by_size_class.get(&trial.size_class).is_none_or(|(size, _)| *size < trial.size) {
            entries.by_size_class.insert(trial.size_class, (trial.size, case.clone()));
        }
    }

    /// Notes a case that was judged right, with its answer if it has one.
    pub fn note_answer(
        &self,
        case: &C,
        trial: &Trial,
        answer: Option<&str>,
        shown: impl Fn(&str) -> String,
    ) {
        /// Enough of an answer to know it by.
        const KEPT: usize = 40;
        let entries = &mut *self.entries();
        entries.largest_compared = entries.largest_compared.max(trial.size);
        note_counts(&mut entries.counts_compared, trial);
        entries.legal.add(case, trial, entries.generation);
        let Some(answer) = answer else { return };
        let key = fingerprint(answer.trim());
        entries.answered += 1;
        if entries.answers.len() >= MOST_ANSWERS && !entries.answers.contains_key(&key) {
            return;
        }
        let start = || shown(answer).trim().chars().take(KEPT).collect();
        let answered = entries.answers.entry(key).or_insert_with(|| AnswerCount {
            start: start(),
            count: 0,
            examples: Specimens(BTreeMap::new()),
        });
        answered.count += 1;
        answered.examples.add(case, trial, entries.generation);
    }
}

fn size_of_answer(run: &Run) -> Option<f64> {
    let End::Answer(answer) = &run.end else { return None };
    let first = answer.split_ascii_whitespace().next()?.parse::<f64>().ok()?;
    first.is_finite().then_some(first.abs())
}

fn note_counts(counts: &mut BTreeMap<Site, Reached>, trial: &Trial) {
    for count in &trial.reached {
        counts.entry(count.site).or_insert(*count).raise_to(*count);
    }
}

impl<C> Entries<C> {
    /// The commonest first.
    pub fn answers_by_count(&self) -> Vec<&AnswerCount<C>> {
        let mut answers = Vec::from_iter(&self.answers);
        answers.sort_by_key(|(key, answered)| (Reverse(answered.count), **key));
        answers.into_iter().map(|(_, answered)| answered).collect()
    }

    pub fn share_of(&self, answer: &AnswerCount<C>) -> f64 {
        answer.count as f64 / self.answered as f64
    }

    /// The size and the time of the slowest answer.
    pub fn slowest(&self) -> Option<(usize, Duration)> {
        self.times.iter().map(|(&size, &time)| (size, time)).max_by_key(|&(_, time)| time)
    }
}
