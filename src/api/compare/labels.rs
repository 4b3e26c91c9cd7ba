//! Counts the kinds of case that a pass covered.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use crate::report::printable;

thread_local! {
    static LABELS: RefCell<Option<Labels>> = const { RefCell::new(None) };
    /// Whether the current case has any. It is asked for every case, and is quicker to reach.
    static IS_LABELLED: Cell<bool> = const { Cell::new(false) };
}

#[derive(Default)]
struct Labels {
    of_this_case: BTreeSet<String>,
    counts: BTreeMap<String, u64>,
    /// How many saved cases were compared before the counting began.
    saved: u64,
}

/// Says that the current case is of this kind. Call it from a generator, a property or either side
/// of a comparison, on the thread that runs those.
///
/// ```
/// let shares = gridcheck::property(|list: &[u8]| {
///     gridcheck::label(if list.is_sorted() { "sorted" } else { "unsorted" });
/// })
/// .inputs(|d| d.vec(0..=100, |d| d.int(..)))
/// .shares();
/// assert!(shares["sorted"] > 0.1 && shares["unsorted"] > 0.1);
/// ```
pub fn label(kind: impl Display) {
    if LABELS.with_borrow(Option::is_some) {
        let kind = kind.to_string();
        with_labels(|labels| _ = labels.of_this_case.insert(kind));
        IS_LABELLED.set(true);
    }
}

/// While it lives, the labels of this thread belong to one run.
pub(super) struct Counter {
    /// Those of a comparison that runs this one.
    outer: Option<Labels>,
}

impl Counter {
    pub fn start(is_counting: bool) -> Self {
        Self { outer: LABELS.replace(is_counting.then(Labels::default)) }
    }

    pub fn shares_of(&self, cases: u64) -> BTreeMap<String, f64> {
        let Labels { counts, saved, .. } = LABELS.take().unwrap_or_default();
        counts
            .into_iter()
            .map(|(kind, count)| (kind, count as f64 / (cases - saved) as f64))
            .collect()
    }
}

impl Drop for Counter {
    fn drop(&mut self) {
        IS_LABELLED.set(self.outer.is_some());
        LABELS.set(self.outer.take());
    }
}

/// Saved cases are left out, since they say nothing about what a search covers.
pub(super) fn begin_search(saved: u64) {
    with_labels(|labels| *labels = Labels { saved, ..Labels::default() });
}

/// Forgets the labels of a case that was made and never tried.
#[inline]
pub(super) fn begin_case() {
    end_case(false);
}

#[inline]
pub(super) fn end_case(was_compared: bool) {
    if !IS_LABELLED.replace(false) {
        return;
    }
    with_labels(|Labels { of_this_case, counts, .. }| {
        while let Some(kind) = of_this_case.pop_first() {
            if was_compared {
                *counts.entry(kind).or_default() += 1;
            }
        }
    });
}

fn with_labels(change: impl FnOnce(&mut Labels)) {
    LABELS.with_borrow_mut(|labels| labels.as_mut().map(change));
}

/// The commonest first.
pub(super) fn print(shares: &BTreeMap<String, f64>) {
    let mut shares = Vec::from_iter(shares);
    shares.sort_by(|first, second| second.1.total_cmp(first.1));
    for (kind, share) in shares {
        eprintln!("gridcheck: {:6.2}% {}", 100.0 * share, printable(kind));
    }
}
