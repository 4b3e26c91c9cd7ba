//! The one report: what a run found, as data, and as text, JSON and SVG.
//!
//! The engine's ending becomes a [`Report`], and a failure in it an [`Exhibit`], to which each way
//! in adds its own `picture`s. A pass of somebody's solution gets a `coverage` instead. `text`,
//! `json` and `svg` only lay these out, and `save` keeps a case as a file.

#[cfg(feature = "cli")]
pub(crate) mod coverage;
#[cfg(feature = "cli")]
mod json;
mod picture;
pub(crate) mod save;
#[cfg(feature = "cli")]
pub(crate) mod svg;
mod text;
mod words;

pub use picture::Picture;
pub(crate) use picture::{Cell, Paint, Panel, Tone, plain};
#[cfg(any(feature = "puzzles", feature = "format"))]
pub(crate) use words::nearest;
#[cfg(feature = "cli")]
pub(crate) use words::{as_argument, command_line, duration};
pub(crate) use words::{counted, padded, printable, shortened, verdict_name, with_commas};

use crate::engine::{Ending, Failure, Finding, Minimality, Tally, Verdict};

/// The result of one run.
#[derive(Clone, Debug)]
pub(crate) struct Report {
    /// The problem's name. May be empty.
    pub problem: String,
    pub tally: Tally,
    pub seconds: f64,
    pub seed: u64,
    pub notes: Vec<String>,
    /// The compiler or runtime of somebody's solution.
    pub toolchain: Option<String>,
    pub shows_all_output: bool,
    /// The solution's path, as the user gave it.
    pub file: Option<String>,
    /// What a check of somebody's solution has covered.
    #[cfg(feature = "cli")]
    pub coverage: Option<coverage::Coverage>,
    /// `None` is a pass.
    pub exhibit: Option<Exhibit>,
}

/// A picture or some lines, under a heading.
#[derive(Clone, Debug)]
pub(crate) struct Section {
    pub heading: String,
    pub picture: Picture,
}

impl Section {
    pub fn of_lines(heading: impl Into<String>, lines: Vec<String>) -> Self {
        Self { heading: heading.into(), picture: Picture::of_lines(lines) }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct FormField {
    pub name: String,
    pub value: String,
}

/// A known mistake that a solution behaves like.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Diagnosis {
    pub name: &'static str,
    /// What completes "a solver that".
    pub mistake: &'static str,
}

/// A counterexample, with all that is shown of it.
#[derive(Clone, Debug)]
pub(crate) struct Exhibit {
    pub verdict: Verdict,
    pub minimality: Minimality,
    /// Whether no step could even be tried on it.
    pub is_unshrunk: bool,
    pub calls: u64,
    pub case: Shown<Picture>,
    pub expected: Option<Shown<String>>,
    pub actual: Option<Shown<String>>,
    pub detail: String,
    pub output: String,
    /// What a solution read and wrote in an interactive problem, a line each.
    pub dialogue: Option<String>,
    /// Whatever explains the failure.
    pub sections: Vec<Section>,
    /// What to put into the judge's test form.
    pub form: Vec<FormField>,
    pub diagnosis: Option<Diagnosis>,
    /// Conditions that the case may break, since nothing has checked them.
    pub unread: Vec<String>,
    /// How to try the case again.
    pub replay: String,
}

/// A value for people, and the same for programs.
#[derive(Clone, Debug)]
pub(crate) struct Shown<T> {
    pub form: T,
    #[cfg(any(feature = "puzzles", feature = "format"))]
    pub json: serde_json::Value,
}

impl<T> Shown<T> {
    /// For a way in that writes no JSON.
    pub fn only(form: T) -> Self {
        Self {
            form,
            #[cfg(any(feature = "puzzles", feature = "format"))]
            json: serde_json::Value::Null,
        }
    }
}

impl Report {
    /// `exhibit` shows the finding, if there is one.
    pub fn new<C, A>(
        problem: &str,
        Ending { tally, seconds, seed, finding }: &Ending<C, A>,
        exhibit: impl FnOnce(&Finding<C, A>) -> Exhibit,
    ) -> Self {
        let flaky = finding.iter().filter(|finding| finding.is_flaky).map(|_| {
            tr!("The failure is flaky: the same case did not fail in the same way when it was run again. \
                 Look for randomness, the clock, state that is kept or memory that is not initialized.")
        });
        let troubled = finding.iter().filter_map(|finding| finding.trouble.as_ref());
        let troubled = troubled
            .map(|trouble| tr!("Some smaller cases could not be tried: {trouble}", trouble));
        Self {
            file: None,
            #[cfg(feature = "cli")]
            coverage: None,
            problem: problem.to_owned(),
            tally: *tally,
            seconds: *seconds,
            seed: *seed,
            toolchain: None,
            shows_all_output: false,
            notes: flaky.chain(troubled).collect(),
            exhibit: finding.as_ref().map(exhibit),
        }
    }
}

fn quoted_sentences(sentences: &[String]) -> String {
    const LONGEST: usize = 200;
    let quoted = sentences.iter().map(|it| format!("\"{}\"", printable(&shortened(it, LONGEST))));
    Vec::from_iter(quoted).join(", ")
}

impl Exhibit {
    /// The case, and how it failed.
    pub fn new<C, A>(
        Finding { failure, minimality, calls, .. }: &Finding<C, A>,
        case: Shown<Picture>,
    ) -> Self {
        Self {
            verdict: failure.verdict,
            minimality: *minimality,
            is_unshrunk: false,
            calls: *calls,
            case,
            expected: None,
            actual: None,
            detail: failure.detail.clone(),
            output: failure.output.clone(),
            dialogue: None,
            sections: Vec::new(),
            form: Vec::new(),
            diagnosis: None,
            unread: Vec::new(),
            replay: String::new(),
        }
    }

    pub fn with_answers<A>(self, failure: &Failure<A>, show: impl Fn(&A) -> Shown<String>) -> Self {
        let [expected, actual] =
            [&failure.expected, &failure.actual].map(|it| it.as_ref().map(&show));
        Self { expected, actual, ..self }
    }

    /// The expected and the actual result, a line each, then any explanation.
    fn answers(&self) -> Vec<(Tone, String)> {
        let mut detail = self.detail.lines();
        let expected = self.expected.as_ref().map_or(tr!("unknown"), |answer| answer.form.clone());
        let actual = self.actual.as_ref().map(|answer| &*answer.form).or_else(|| detail.next());
        let labelled = |tone: Tone, label: &str, text: &str| {
            let labels = std::iter::once(label).chain(std::iter::repeat(""));
            let line = |(label, line)| (tone, padded(label, 10) + &printable(line));
            Vec::from_iter(labels.zip(text.split('\n')).map(line))
        };
        let is_expected_long = expected.lines().count() > 1;
        let expected = labelled(Tone::Good, &tr!("expected"), &expected);
        let mut lines = labelled(Tone::Bad, &tr!("actual"), actual.unwrap_or_default());
        lines.extend(detail.flat_map(|line| labelled(Tone::Filled, "", line)));
        // Without an answer to hold it against, a long one would only bury the cause.
        match self.actual.is_none() && is_expected_long {
            true => [lines, expected].concat(),
            false => [expected, lines].concat(),
        }
    }

    /// What the user must check before trusting it, as the end of its first line.
    pub fn question(&self) -> Option<String> {
        (!self.unread.is_empty())
            .then(|| tr!("does the case meet {}?", quoted_sentences(&self.unread)))
    }

    fn hint(&self) -> Option<String> {
        self.diagnosis
            .map(|Diagnosis { mistake, .. }| tr!("It behaves like a solver that {}.", tr!(mistake)))
    }
}
