//! Translates a problem's statement. A page goes in, and out come a format, the samples, and the
//! terms of judging.
//!
//! `page` finds its parts, `tokens` splits those into sentences, and `reading` matches each against
//! the `grammar` of `phrases.txt`. That gives `formula`s, and with the samples a `layout`. `meaning`
//! turns formulas into a format's lines, and `writer` holds those to the samples.
//!
//! Why it can be trusted: a constraint counts only if phrases account for all of its words, its names
//! are the layout's, the format's own parser takes its lines, and every sample meets them. Any other
//! becomes an `unread` line, and makes the format a draft. `draft` guesses one from samples alone.

pub mod draft;
mod formula;
mod grammar;
mod layout;
mod meaning;
mod page;
mod parser;
mod pasted;
mod reading;
mod spelling;
mod terms;
mod tokens;
mod writer;

use meaning::Meaning;
use page::Page;
pub use page::Sample;
pub use pasted::translation;
use reading::Reading;
#[cfg(all(feature = "cli", unix))]
pub use spelling::bound;
pub use terms::Terms;
use writer::Writer;

use crate::format::lost_power;
use crate::text::pattern;

/// A larger page is refused. A saved one with its scripts is seldom a quarter as large.
#[cfg(all(feature = "cli", unix))]
pub const MOST_BYTES: u64 = 4 << 20;

/// What a page says.
#[derive(Debug)]
pub struct Statement {
    /// A format's text. `None` if no layout was found.
    pub format: Option<String>,
    /// Whether the format is more than a draft.
    pub is_whole: bool,
    /// A program's inputs, or a function's arguments.
    pub samples: Vec<Sample>,
    /// Whether the samples are a function's arguments.
    pub is_function: bool,
    /// How answers are judged.
    pub terms: Terms,
    /// Sentences about what was restored.
    pub notes: Vec<String>,
}

impl Statement {
    /// Reads HTML, Markdown or plain text.
    pub fn read(text: &str) -> Self {
        let page = Page::of(text);
        let mut reading = Reading::of(&page);
        let (facts, mut notes) = (reading.facts(), Vec::new());
        let translated = reading.layout.take().and_then(|mut layout| {
            meaning::mark_strings(&mut layout, &reading.sure_facts());
            let prose = [&page.story, &page.constraints, &page.input].map(|it| it.join("\n")).join("\n");
            let is_directed = pattern(r"(?i)(?:^|[^\w-])(?:directed|DAG|one-way|unidirectional)\b|단방향|[^무양]방향 그래프").is_match(&prose);
            let meaning = Meaning { layout: &layout, facts: &facts, is_directed, has_lost_powers: page.has_lost_powers, restored: Default::default() };
            let format = Writer::new(&meaning, &reading.sentences, &reading.cases).finish()?;
            let mut restored = meaning.restored.take();
            restored.sort_unstable();
            restored.dedup();
            let note = |number: i128, power: String| tr!("The page has lost its superscripts, so {number} was read as {power}.", number, power);
            notes.extend(restored.iter().filter_map(|&it| Some(note(it, lost_power(it)?))));
            Some(format)
        });
        let has_unread = |format: &String| format.lines().any(|line| line.starts_with("unread \""));
        let is_whole =
            !page.samples.is_empty() && translated.as_ref().is_some_and(|it| !has_unread(it));
        let format =
            translated.or_else(|| of_samples_alone(&reading).filter(|_| !page.is_function));
        Self {
            format,
            is_whole,
            terms: Terms::of(&page),
            samples: page.samples,
            is_function: page.is_function,
            notes,
        }
    }
}

/// Its names are not the statement's, so no constraint is understood.
fn of_samples_alone(reading: &Reading) -> Option<String> {
    let samples = Vec::from_iter(reading.cases.iter().map(String::as_str));
    let mut format = draft::from_samples(&samples, draft::Tightness::Loose)?;
    format += &writer::unread_line(&tr!(
        "The statement's layout was not understood. This one and its limits are guessed from the samples."
    ));
    let stating = reading
        .sentences
        .iter()
        .filter(|it| it.facts.iter().any(|it| !["maybe", "hint", "known"].contains(&it.called())));
    format.extend(stating.map(|it| writer::unread_line(&it.text)));
    Some(format)
}
