//! What a pass of somebody's solution has covered, and how that is worded.

use std::time::Duration;

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::{
    Paint, Report, Tone, counted, duration, padded, printable, quoted_sentences, with_commas,
};

/// A pass on fewer different cases than this has covered little.
const FEW_CASES: u64 = 50;
/// So has one in which a count stayed below this, though it may go further.
const LOW_COUNT: u64 = 10;
/// An answer that comes less often than this is not named.
const NOTABLE_SHARE: f64 = 0.1;
/// From this share of rejected cases on, those that are left may all be of one kind.
const MANY_REJECTED_PERCENT: u64 = 50;

#[derive(Clone, Debug, Default)]
pub(crate) struct Coverage {
    /// The reference, the checker and so on, by their names. Empty if nothing judged the answers.
    pub compared_with: Vec<String>,
    pub samples: u64,
    pub has_only_given_cases: bool,
    /// Whether the user has said how many cases to try.
    pub was_count_chosen: bool,
    /// Whether there is a format or a generator.
    pub can_make_cases: bool,
    /// Counted only up to some thousands.
    pub different_cases: u64,
    pub sizes: SizesMet,
    /// The commonest, each with its share of the cases.
    pub answers: Vec<(String, f64)>,
    pub different_answers: u64,
    pub worst_case: Option<WorstCase>,
    pub slowest: Option<Slowest>,
    /// `None` if it is not worth saying.
    pub memory: Option<MemoryUsed>,
    /// The lines of the format, under `either`, that no case had.
    pub missing_lines: Vec<usize>,
    /// The cases that were not large, and yet too slow for the reference.
    pub small_unanswered: u64,
    /// Conditions that the cases may break, since nothing has checked them.
    pub unread: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct MemoryUsed {
    pub peak_mb: u64,
    pub limit_mb: u64,
}

#[derive(Clone, Debug)]
pub(crate) enum SizesMet {
    /// A puzzle has a known list of them.
    Listed { tried: usize, all: usize, least: String, most: String },
    Open {
        largest: u64,
        /// The largest that the reference answered, if it skipped any.
        largest_compared: Option<u64>,
        counts: Vec<CountReached>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct CountReached {
    pub name: String,
    /// In the cases that were compared, and in all that were run.
    pub reached: u64,
    pub run: u64,
    pub limit: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WorstCase {
    AtLimits,
    /// The generator's limits are beyond the largest case that gridcheck makes.
    BelowLimits,
    /// The largest cases that were made were not legal.
    Rejected,
    /// Only a number of cases was asked for.
    NotAsked,
    /// The generator's draws cannot be seen, or there is none.
    Impossible,
}

#[derive(Clone, Debug)]
pub(crate) struct Slowest {
    pub time: Duration,
    pub limit: Duration,
    pub size: String,
}

impl Default for SizesMet {
    fn default() -> Self {
        Self::Open { largest: 0, largest_compared: None, counts: Vec::new() }
    }
}

impl Report {
    /// Each way in which a pass has covered little, as the end of "it passed, but".
    pub fn caveats(&self) -> Vec<String> {
        let Some(coverage) = self.coverage.as_ref().filter(|_| self.exhibit.is_none()) else {
            return Vec::new();
        };
        let compared = self.tally.compared;
        let few = match coverage.sizes {
            _ if coverage.has_only_given_cases => {
                Some(tr!("only the {} that it was given ran", counted(compared, "case")))
            }
            SizesMet::Listed { tried, all, .. } => (compared < 2 * FEW_CASES || 4 * tried < all)
                .then(|| {
                    tr!(
                        "on only {} at {tried} of the {all} sizes",
                        counted(compared, "case"),
                        tried,
                        all
                    )
                }),
            _ if coverage.different_cases < FEW_CASES => {
                Some(tr!("on only {}", counted(coverage.different_cases, "different case")))
            }
            _ => (compared < FEW_CASES)
                .then(|| tr!("the reference answered only {}", counted(compared, "case"))),
        };
        let is_unjudged = coverage.compared_with.is_empty() && self.tally.with_reference < compared;
        let unjudged =
            is_unjudged.then(|| tr!("with no reference only crashes and limits were checked"));
        let is_constant = coverage.different_answers == 1
            && coverage.different_cases >= FEW_CASES
            && !is_unjudged;
        let constant = is_constant.then(|| tr!("every answer was the same"));
        // Where it answered only up to some size, the counts say how far that went.
        let is_slow_by_value =
            matches!(coverage.sizes, SizesMet::Open { largest_compared: None, .. });
        let unanswered = (coverage.small_unanswered > 0 && is_slow_by_value && few.is_none())
            .then(|| tr!("the reference was too slow on some small cases"));
        let percent = self.percent_rejected();
        let choosy = (percent >= MANY_REJECTED_PERCENT)
            .then(|| tr!("{percent}% of the cases were rejected", percent));
        let unread = (!coverage.unread.is_empty())
            .then(|| tr!("nothing held its cases to {}", quoted_sentences(&coverage.unread)));
        let short =
            matches!(coverage.worst_case, Some(WorstCase::BelowLimits | WorstCase::Rejected))
                .then(|| tr!("the largest cases were not reached"));
        let low = match &coverage.sizes {
            SizesMet::Open { counts, .. } if few.is_none() => {
                counts.iter().find(|it| it.reached < LOW_COUNT && it.limit > LOW_COUNT)
            }
            _ => None,
        };
        let low = low.map(|it| tr!("{} reached only {}", it.name, it.reached));
        let missing = coverage
            .missing_lines
            .iter()
            .map(|line| tr!("no case had line {} of the format", line));
        [unjudged, few, unanswered, constant, choosy, low, short, unread]
            .into_iter()
            .flatten()
            .chain(missing)
            .collect()
    }

    /// Rounded down, so that 100% means all.
    fn percent_rejected(&self) -> u64 {
        100 * self.tally.rejected / self.tally.attempted().max(1)
    }

    pub(super) fn pass_text(&self, coverage: &Coverage, paint: Paint) -> String {
        let caveats = self.caveats();
        let but = if caveats.is_empty() {
            String::new()
        } else {
            tr!(", but {}", caveats.join(&tr!(", and ")))
        };
        let rows = self.pass_rows(coverage);
        let widest = rows.iter().map(|(label, _)| label.width()).fold(8, usize::max);
        let rows = rows
            .iter()
            .map(|(label, text)| format!("  {} {}\n", padded(label, widest), printable(text)));
        let advice = match coverage.has_only_given_cases {
            true if coverage.can_make_cases => tr!("No other case was tried, since --cases is 0."),
            true => tr!(
                "No other case was tried. `gridcheck init` drafts a format, from which gridcheck makes its own."
            ),
            false => {
                tr!("No failing case was found. That is not a proof: --time searches for longer.")
            }
        };
        let problem = printable(&self.problem);
        let pass = paint(Tone::Good, &tr!("pass"));
        format!("{problem}: {pass}{but}\n\n{}\n{advice}\n", String::from_iter(rows))
    }

    fn pass_rows(&self, coverage: &Coverage) -> Vec<(String, String)> {
        let cases = with_commas(self.tally.compared);
        let seconds = format!("{:.1}", self.seconds);
        let samples = counted(coverage.samples, "sample");
        let against = match &coverage.compared_with[..] {
            [] if self.tally.with_reference > 0 => tr!("the stated answers alone"),
            [] => tr!("nothing"),
            names => names.join(", "),
        };
        let skipped = match coverage.sizes {
            SizesMet::Open { largest_compared: Some(largest), .. } if self.tally.skipped > 0 => {
                Some(tr!(
                    "{}, which ran without the reference: it answered up to size {}",
                    with_commas(self.tally.skipped),
                    with_commas(largest)
                ))
            }
            _ => (coverage.small_unanswered > 0).then(|| {
                tr!("{}, which ran without the reference", with_commas(self.tally.skipped))
            }),
        };
        let rejected = (self.percent_rejected() > 0)
            .then(|| tr!("{}% of those that were tried, as not legal", self.percent_rejected()));
        let slowest = coverage.slowest.as_ref().map(|Slowest { time, limit, size }| {
            tr!(
                "{} of the {} s allowed, at size {size}",
                duration(*time),
                limit.as_secs_f64(),
                size
            )
        });
        let memory = coverage.memory.map(|MemoryUsed { peak_mb: peak, limit_mb: limit }| {
            tr!("{peak} MB with the runtime, of the {limit} MB allowed", peak, limit)
        });
        let rows = [
            (
                tr!("cases"),
                Some(tr!(
                    "{cases} in {seconds} s, from seed {}, with {samples}",
                    self.seed,
                    cases,
                    seconds,
                    samples
                )),
            ),
            (tr!("against"), Some(against)),
            (tr!("sizes"), Some(coverage.sizes.in_words())),
            (tr!("skipped"), skipped),
            (tr!("rejected"), rejected),
            (tr!("answers"), coverage.answers_in_words()),
            (tr!("worst case"), coverage.worst_case.map(WorstCase::in_words)),
            (tr!("slowest"), slowest),
            (tr!("memory"), memory),
            (tr!("run with"), self.toolchain.clone()),
        ];
        rows.into_iter().filter_map(|(label, text)| Some((label, text?))).collect()
    }
}

impl Coverage {
    fn answers_in_words(&self) -> Option<String> {
        let notable = self.answers.iter().filter(|(_, share)| *share >= NOTABLE_SHARE);
        // Rounded down, so that 100% means all.
        let shares = notable
            .map(|(answer, share)| tr!("{}% were {answer}", (100.0 * share).floor(), answer));
        let different = (self.different_answers > 0)
            .then(|| tr!("{} different", with_commas(self.different_answers)));
        Some(Vec::from_iter(different.into_iter().chain(shares)).join("; "))
            .filter(|it| !it.is_empty())
    }

    pub(super) fn to_json(&self) -> Value {
        let sizes = match &self.sizes {
            SizesMet::Listed { tried, all, .. } => json!({ "tried": tried, "all": all }),
            SizesMet::Open { largest, largest_compared, counts } => {
                let count = |it: &CountReached| {
                    let mut count =
                        json!({ "name": it.name, "reached": it.reached, "limit": it.limit });
                    if it.run > it.reached {
                        count["run"] = json!(it.run);
                    }
                    count
                };
                let compared = largest_compared.unwrap_or(*largest);
                json!({ "largest": largest, "largest_compared": compared, "counts": Value::from_iter(counts.iter().map(count)) })
            }
        };
        let answer = |(answer, share): &(String, f64)| json!({ "answer": answer, "share": share });
        json!({
            "compared_with": self.compared_with,
            "samples": self.samples,
            "sizes": sizes,
            "answers": Value::from_iter(self.answers.iter().map(answer)),
            "unread": self.unread,
            "different_answers": self.different_answers,
            "worst_case": self.worst_case.map(|worst| match worst {
                WorstCase::AtLimits => "at-limits",
                WorstCase::BelowLimits | WorstCase::Rejected => "below-limits",
                WorstCase::NotAsked | WorstCase::Impossible => "not-searched",
            }),
        })
    }
}

impl SizesMet {
    fn in_words(&self) -> String {
        match self {
            Self::Listed { tried, all, least, most } => {
                tr!("{tried} of the judge's {all}, from {least} to {most}", tried, all, least, most)
            }
            Self::Open { largest, counts, .. } => {
                let count = |it: &CountReached| {
                    let [reached, run, limit] = [it.reached, it.run, it.limit].map(with_commas);
                    let further = (it.run > it.reached)
                        .then(|| tr!(", and {run} without the reference", run));
                    tr!("{} reached {} of {}", it.name, reached, limit)
                        + &further.unwrap_or_default()
                };
                let largest = tr!("up to {}", with_commas(*largest));
                Vec::from_iter([largest].into_iter().chain(counts.iter().map(count))).join("; ")
            }
        }
    }
}

impl WorstCase {
    fn in_words(self) -> String {
        match self {
            Self::AtLimits => tr!("searched for, at the limits"),
            Self::BelowLimits => {
                tr!("searched for, but a case at the limits is too large or too slow to make")
            }
            Self::Rejected => tr!("searched for, but the largest cases were rejected"),
            Self::NotAsked => tr!("not searched for, since --cases was given alone"),
            Self::Impossible => {
                tr!("not searched for: that needs a format or a generator in Python")
            }
        }
    }
}
