//! A page in its parts: the story, the constraints, the input, the output and the samples.

mod copied;
mod markup;

use copied::Renderer;
use unicode_normalization::UnicodeNormalization;

use crate::text::pattern;

/// The longest real statements have a quarter as many lines, and as many bytes outside their samples.
pub const MOST_LINES: usize = 10_000;
pub const MOST_PROSE: usize = 100_000;

/// Each part's headings, without a number or a colon after them. Any other ends the statement's
/// present part only where the page marks it as a heading.
const HEADINGS: [(Part, &str); 9] = [
    (
        Part::Story,
        "problem statement|problem|statement|description|legend|story|notes?|문제|문제 설명",
    ),
    (Part::Constraints, "(?:additional )?constraints?|limits|제한|제한 ?사항"),
    (Part::Input, "input|input format|input specification|입력"),
    (Part::Output, "output|output format|output specification|출력"),
    (Part::Interaction, "interaction|interaction protocol|input and output|인터랙션"),
    (Part::Examples, "examples?|samples?"),
    (Part::SampleInput, "sample input|example input|예제 입력"),
    (Part::SampleOutput, "sample output|example output|예제 출력"),
    (
        Part::Other,
        r"follow[ -]?up.*|solutions?|editorial|hints?|explanation|scoring|partial scores?|seen this question.*|accepted|힌트|출처|노트|서브태스크",
    ),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Story,
    Constraints,
    Input,
    Output,
    Interaction,
    Examples,
    SampleInput,
    SampleOutput,
    /// Below the samples.
    Note,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Prose,
    Heading,
    /// A whole block, with its line breaks.
    Preformatted,
}

#[derive(Clone)]
struct Line {
    text: String,
    look: Look,
}

/// An example of the statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// A program's input, or a function's arguments as the page writes them.
    pub input: String,
    /// `None` if the page does not show where it ends.
    pub answer: Option<String>,
}

/// Each part is lines of text, with formulas between `$` and code between backticks where the page
/// tells them from prose.
#[derive(Default)]
pub(super) struct Page {
    pub story: Vec<String>,
    pub constraints: Vec<String>,
    pub input: Vec<String>,
    pub output: Vec<String>,
    pub notes: Vec<String>,
    pub samples: Vec<Sample>,
    /// All of its text, since the limits may stand outside the statement.
    pub whole: String,
    pub has_interaction: bool,
    /// Whether its examples are a function's arguments.
    pub is_function: bool,
    /// Whether it is plain text in which no superscript is left, so that 10⁵ may have become 105.
    pub has_lost_powers: bool,
    /// Whether it was copied from KaTeX, and then lost the spaces that tell how its lines join.
    pub has_lost_spaces: bool,
}

impl Page {
    /// `None` if it is longer than any statement.
    pub fn of(text: &str) -> Option<Self> {
        let text = &with_plain_letters(text);
        let is_markdown =
            pattern(r"(?m)^(?:#{1,4} \S.*[a-z가-힣]|```|\*\*(?:Input|Constraints))").is_match(text);
        let is_html = pattern(r"(?is)</(?:p|li|h\d)>.*</(?:pre|div|html|ul)>").is_match(text);
        let mut page = Self::default();
        let lines = if is_markdown || is_html {
            let is_document = is_html && (!is_markdown || text.trim_start().starts_with('<'));
            let rendered =
                if is_document { markup::of_html(text) } else { markup::of_markdown(text) };
            page.whole = joined(&rendered.all);
            rendered.statement
        } else {
            page.whole.clone_from(text);
            Vec::from_iter(text.lines().map(|it| Line { text: it.to_owned(), look: Look::Prose }))
        };
        if lines.len() > MOST_LINES {
            return None;
        }
        let renderer = (!is_markdown && !is_html).then(|| Renderer::of(text));
        page.has_lost_spaces =
            renderer.is_some() && text.contains("\n\u{200b}\n") && !text.contains(" \n");
        let mut answers = Vec::new();
        for (part, lines) in parts(lines) {
            page.add(part, &lines, renderer, &mut answers);
        }
        if answers.len() == page.samples.len() && !page.is_function {
            page.samples
                .iter_mut()
                .zip(answers)
                .for_each(|(sample, answer)| sample.answer = answer);
        }
        let mut seen = std::collections::HashSet::new();
        page.samples.retain(|it| !it.input.trim().is_empty() && seen.insert(it.input.clone()));
        let prose = [&page.story, &page.constraints, &page.input, &page.output, &page.notes];
        if prose.into_iter().flatten().map(String::len).sum::<usize>() > MOST_PROSE {
            return None;
        }
        let formulas = [&page.constraints[..], &page.input].concat().concat();
        page.has_lost_powers = renderer.is_some_and(|it| it != Renderer::Katex)
            && !formulas.contains(['^', '$'])
            && !formulas.contains("**");
        if renderer.is_some() && !page.is_function && !formulas.contains(['_', '$']) {
            let lines = page.story.iter_mut().chain(&mut page.constraints).chain(&mut page.input);
            lines.for_each(|line| *line = copied::with_subscripts(line));
        }
        Some(page)
    }

    /// `renderer` is `None` unless the page is plain text.
    fn add(
        &mut self,
        part: Part,
        lines: &[Line],
        renderer: Option<Renderer>,
        answers: &mut Vec<Option<String>>,
    ) {
        let prose = || {
            let text = renderer.map_or_else(|| joined(lines), |it| it.repair(&joined(lines)));
            let bullet = pattern(r"^(?:[-*•·]|>+)\s+(\D|\d+\s*[<≤])|^>$");
            let lines = text.lines().map(|it| bullet.replace(it.trim(), "$1").into_owned());
            Vec::from_iter(lines.filter(|it| !it.is_empty()))
        };
        match part {
            Part::Story => self.story.extend(prose()),
            Part::Constraints => self.constraints.extend(prose()),
            // Some pages have these parts twice.
            Part::Input => self.input = prose(),
            Part::Output => self.output = prose(),
            Part::Interaction => self.has_interaction = true,
            Part::Examples => {
                let example = call_in(&joined(lines));
                self.is_function |= example.is_some();
                self.samples.extend(example);
            }
            Part::SampleInput => {
                let input = preformatted(lines).unwrap_or_else(|| joined(lines));
                self.samples.push(Sample { input: as_file(&input), answer: None });
            }
            // An explanation may have a block that looks like one more.
            Part::SampleOutput if answers.len() == self.samples.len() => {}
            Part::SampleOutput => answers
                .push(preformatted(lines).or_else(|| answer_in(lines)).map(|it| as_file(&it))),
            Part::Note => self.notes.extend(prose()),
            Part::Other => {}
        }
    }
}

/// With `^{5}` for `⁵`, and `n` for `𝑛`.
fn with_plain_letters(text: &str) -> String {
    let raised = pattern("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ]+").replace_all(text, "^{$0}");
    let lowered = pattern("[₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₘ₊₋]+").replace_all(&raised, "_{$0}");
    lowered.nfkc().collect()
}

fn joined(lines: &[Line]) -> String {
    Vec::from_iter(lines.iter().map(|it| it.text.as_str())).join("\n")
}

fn parts(lines: Vec<Line>) -> Vec<(Part, Vec<Line>)> {
    let headings = HEADINGS.map(|(part, names)| {
        (part, pattern(&format!(r"(?i)^(?:{names})\s*#?\d*\s*:?\s*(?:copy|복사)?$")))
    });
    let mut parts = vec![(Part::Story, Vec::new())];
    let mut has_samples = false;
    for line in lines {
        let text = line.text.trim_matches(|it: char| it.is_whitespace() || it == '\u{200b}');
        let present = parts[parts.len() - 1].0;
        let named =
            headings.iter().find(|it| line.look != Look::Preformatted && it.1.is_match(text));
        let is_call = present == Part::Examples && parts.iter().all(|it| it.0 != Part::Input);
        let next = match named.map(|it| it.0) {
            // These are the labels of a function's example.
            Some(Part::Input | Part::Output | Part::Other)
                if is_call && line.look == Look::Prose =>
            {
                None
            }
            Some(Part::Input) if has_samples => Some(Part::SampleInput),
            Some(Part::Output) if has_samples => Some(Part::SampleOutput),
            Some(Part::Story) if matches!(present, Part::SampleInput | Part::SampleOutput) => {
                Some(Part::Note)
            }
            None if line.look == Look::Heading && parts.len() > 1 && present != Part::Story => {
                Some(Part::Other)
            }
            None if ["Copy", "복사"].contains(&text) => continue,
            named => named,
        };
        has_samples |= next == Some(Part::Examples);
        match next {
            Some(part) => parts.push((part, Vec::new())),
            None => parts.last_mut().into_iter().for_each(|it| it.1.push(line.clone())),
        }
    }
    parts
}

fn preformatted(lines: &[Line]) -> Option<String> {
    lines.iter().find(|it| it.look == Look::Preformatted).map(|it| it.text.clone())
}

/// In plain text an explanation may follow the answer, and only a blank line parts them surely.
fn answer_in(lines: &[Line]) -> Option<String> {
    let text = joined(lines);
    let (first, rest) = text.trim().split_once("\n\n").unwrap_or((text.trim(), ""));
    let prose = pattern(r"(?m)[a-z]{2}[ ,]+[a-z]{2}|[가-힣]|\w[.:]$|\u{200b}");
    (!prose.is_match(first) && (rest.is_empty() || prose.is_match(rest.split("\n\n").next()?)))
        .then(|| first.to_owned())
}

fn as_file(text: &str) -> String {
    text.replace('\u{a0}', " ")
        .trim_matches('\n')
        .trim_end()
        .lines()
        .map(|it| format!("{}\n", it.trim_end()))
        .collect()
}

/// The arguments and the answer of an example such as `Input: n = 2`, `Output: 3`.
fn call_in(example: &str) -> Option<Sample> {
    let example = example.replace(['`', '\u{200b}'], "").replace('\u{a0}', " ");
    let call = pattern(
        r"(?s)Input\s*:?(.*?)\bOutput\s*:?\s*(.*?)\s*(?:\n\s*(?:[A-Z][a-z]+[\s:,]|\n)|Explanation|$)",
    );
    let found = call.captures(&example)?;
    Some(Sample {
        input: format!("{}\n", found[1].trim()),
        answer: Some(format!("{}\n", &found[2])),
    })
}
