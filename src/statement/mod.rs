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
mod hints;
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

use formula::Formula;
use layout::Layout;
use meaning::Meaning;
use page::Page;
pub use page::Sample;
pub use page::{MOST_LINES, MOST_PROSE};
pub use pasted::translation;
use reading::Reading;
pub use spelling::bound;
pub use terms::Terms;
use tokens::is_among;
use writer::Writer;

use crate::format::lost_power;
use crate::text::pattern;

/// A larger page is refused. A saved one with its scripts is seldom a quarter as large.
pub const MOST_BYTES: u64 = 4 << 20;

const DIRECTED: &str = r"(?i)(?:^|[^\w-])(?:directed|DAG|one-way|unidirectional|in one direction)\b|단방향|[^무양]방향 그래프";
const UNDIRECTED: &str = r"(?i)\b(?:undirected|bi-?directional|two-way|both directions)|[무양]방향";

/// What a page says.
#[derive(Debug)]
pub struct Statement {
    /// A format's text. `None` if no layout was found.
    pub format: Option<String>,
    /// Whether the format is more than a draft.
    pub is_whole: bool,
    /// Whether even its layout is only guessed from the samples.
    pub is_guessed: bool,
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
    /// Reads HTML, Markdown or plain text. `None` if it has more lines or prose than any statement.
    pub fn read(text: &str) -> Option<Self> {
        let page = Page::of(text)?;
        let (mut reading, mut notes) = (Reading::of(&page), Vec::new());
        let translated = reading
            .layout
            .take()
            .and_then(|layout| translated(&page, &reading, layout, &mut notes));
        let has_unread = |format: &String| format.lines().any(|line| line.starts_with("unread \""));
        let is_whole =
            !page.samples.is_empty() && translated.as_ref().is_some_and(|it| !has_unread(it));
        let is_guessed = translated.is_none();
        let mut format =
            translated.or_else(|| of_samples_alone(&reading).filter(|_| !page.is_function));
        if let Some(draft) = format.as_mut().filter(|_| page.has_lost_spaces && !is_whole) {
            *draft += &writer::unread_line(&tr!(
                "The copied formulas have lost the spaces at the ends of their lines. Save the page as HTML, or copy it again."
            ));
        }
        Some(Self {
            format,
            is_whole,
            is_guessed,
            terms: Terms::of(&page),
            samples: page.samples,
            is_function: page.is_function,
            notes,
        })
    }
}

/// `notes` gets one for each power that was restored.
fn translated(
    page: &Page,
    reading: &Reading,
    mut layout: Layout,
    notes: &mut Vec<String>,
) -> Option<String> {
    meaning::mark_strings(&mut layout, &reading.sure_facts());
    let meaning = Meaning {
        layout: &layout,
        facts: &reading.facts(),
        is_directed: has_only_directed_edges(page),
        has_lost_powers: page.has_lost_powers,
        restored: Default::default(),
    };
    let format = Writer::new(&meaning, &reading.sentences, &reading.cases).finish()?;
    for number in meaning.restored.take() {
        let power = lost_power(number)?;
        notes.push(tr!(
            "The page has lost its superscripts, so {number} was read as {power}.",
            number,
            power
        ));
    }
    Some(format)
}

/// Where a page speaks of both kinds, edges count as undirected: fewer graphs are simple then.
fn has_only_directed_edges(page: &Page) -> bool {
    let prose = [&page.story[..], &page.constraints, &page.input].concat().join("\n");
    pattern(DIRECTED).is_match(&prose) && !pattern(UNDIRECTED).is_match(&prose)
}

/// Its names are not the statement's, so no constraint is understood.
fn of_samples_alone(reading: &Reading) -> Option<String> {
    let samples = Vec::from_iter(reading.cases.iter().map(String::as_str));
    let mut format = draft::from_samples(&samples, draft::Tightness::Loose)?;
    format += &writer::unread_line(&tr!(
        "The statement's layout was not understood. This one and its limits are guessed from the samples."
    ));
    let is_stated = |fact: &Formula| !is_among("maybe hint suspect known", fact.called());
    let stating = reading.sentences.iter().filter(|it| it.facts.iter().any(is_stated));
    format.extend(stating.map(|it| writer::unread_line(&it.text)));
    Some(format)
}
