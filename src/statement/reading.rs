//! Reads each sentence of a page for its facts, and finds the layout.

use super::formula::Formula;
use super::grammar::Matcher;
use super::layout::function::Examples;
use super::layout::prose::{Piece, Prose};
use super::layout::{Layout, block};
use super::page::Page;
use super::parser::Parser;
use super::tokens::{Kind, LONGEST_SENTENCE, Lexer, Sentence, Token, is_among};
use crate::text::pattern;

/// Without superscripts, the bound `2n` may be 2ⁿ.
const TWICE_OR_POWER: &str = r"[≤<]=?\s*2[A-Za-z]\b";

/// A sentence, and what has been made of it.
pub(super) struct Said {
    pub text: String,
    /// Among them, `doubt()` says that some of it is not understood, and `hint(kind)` and
    /// `suspect(…)` that this depends on the samples. `maybe(…)` counts only if they agree.
    pub facts: Vec<Formula>,
    /// Whether it is a formula alone, which its line of the format shows as well.
    pub is_formula: bool,
}

pub(super) struct Reading {
    pub sentences: Vec<Said>,
    /// `None` if none was found that reads the samples.
    pub layout: Option<Layout>,
    /// The samples, as a format reads them.
    pub cases: Vec<String>,
}

impl Reading {
    pub fn of(page: &Page) -> Self {
        let examples = page.is_function.then(|| Examples::of(page)).flatten();
        let mut lexer = Lexer {
            is_code: page.is_function,
            names: examples.iter().flat_map(Examples::names).cloned().collect(),
        };
        lexer.learn(&page.constraints);
        lexer.learn(&page.input);
        let cases = examples
            .as_ref()
            .map_or(Vec::from_iter(page.samples.iter().map(|it| it.input.clone())), |it| {
                it.cases.clone()
            });
        let mut reading = Self { sentences: Vec::new(), layout: None, cases };
        reading.sentences.extend(
            page.constraints
                .iter()
                .flat_map(|line| lexer.sentences(line))
                .map(|it| constraint(&it)),
        );
        let sentences =
            |lines: &[String]| Vec::from_iter(lines.iter().flat_map(|it| lexer.sentences(it)));
        let story = of_story(&sentences(&page.story));
        if let Some(examples) = examples {
            let stated = reading.sentences.iter().chain(&story).flat_map(|it| &it.facts);
            reading.layout = examples.layout(&Vec::from_iter(stated.flat_map(unwrapped)));
        } else if !page.is_function {
            reading.read_input(page, &lexer);
        }
        reading.sentences.extend(story.into_iter().filter(|it| !it.facts.is_empty()));
        let about_output = sentences(&page.output).into_iter();
        let promises = sentences(&page.notes).into_iter().filter(is_promise);
        let guarantees = about_output.chain(promises).filter(is_guarantee);
        reading.sentences.extend(guarantees.map(|it| constraint(&it)));
        if page.has_lost_powers {
            let doubtful = pattern(TWICE_OR_POWER);
            for sentence in reading.sentences.iter_mut().filter(|it| doubtful.is_match(&it.text)) {
                sentence.facts.push(Formula::doubt());
            }
        }
        reading
    }

    /// What the page states surely.
    pub fn sure_facts(&self) -> Vec<Formula> {
        self.sentences
            .iter()
            .flat_map(|it| &it.facts)
            .filter(|it| it.called() != "maybe")
            .cloned()
            .collect()
    }

    /// All that the page states or may state.
    pub fn facts(&self) -> Vec<Formula> {
        self.sentences.iter().flat_map(|it| &it.facts).flat_map(unwrapped).collect()
    }

    fn read_input(&mut self, page: &Page, lexer: &Lexer) {
        let rows =
            Vec::from_iter(page.input.iter().map(|line| (line, block::row(&lexer.line(line)))));
        let sentences = Vec::from_iter(
            rows.iter().filter(|it| it.1.is_none()).flat_map(|it| lexer.sentences(it.0)),
        );
        let blocks = rows.split(|it| it.1.is_none()).filter(|it| !it.is_empty());
        let blocks = Vec::from_iter(
            blocks.map(|lines| Vec::from_iter(lines.iter().filter_map(|it| it.1.clone()))),
        );
        if !blocks.is_empty() && !page.constraints.is_empty() {
            let facts = self.facts();
            let lines = Vec::from_iter(page.constraints.iter().map(|line| lexer.line(line)));
            let is_indexed = |name: &str| {
                lines.iter().any(|it| has_index(it, name))
                    || facts.iter().any(|it| it.all().iter().any(|it| it.bare_name() == Some(name)))
            };
            self.layout = block::parts(&blocks, &is_indexed)
                .and_then(|parts| Layout::of_parts(&parts, &self.cases));
            self.sentences
                .extend(sentences.iter().map(beside_block).filter(|it| !it.facts.is_empty()));
            return;
        }
        let sentences = Vec::from_iter(page.input.iter().flat_map(|line| lexer.sentences(line)));
        let pieces =
            Vec::from_iter(sentences.iter().map(|it| Matcher::new(&it.tokens).scan("piece")));
        let stated = pieces.iter().flatten().filter(|it| Piece::of(it).has_facts()).cloned();
        let stated = Vec::from_iter(stated.chain(self.facts()));
        let bounded = Vec::from_iter(
            stated.iter().flat_map(Formula::all).filter(|it| it.stem().is_some()).cloned(),
        );
        let mut prose = Prose::default();
        for (sentence, pieces) in sentences.iter().zip(pieces) {
            let facts = heard(&mut prose, sentence, pieces, &bounded, lexer);
            self.sentences.push(Said { text: sentence.text.clone(), facts, is_formula: false });
        }
        self.layout = prose.layouts().find_map(|parts| Layout::of_parts(&parts, &self.cases));
    }
}

/// The facts of one sentence of an input section in prose.
fn heard(
    prose: &mut Prose,
    sentence: &Sentence,
    mut pieces: Vec<Formula>,
    bounded: &[Formula],
    lexer: &Lexer,
) -> Vec<Formula> {
    if !pieces.iter().any(|it| Piece::of(it).opens_a_line())
        && let Some(facts) = Matcher::new(&sentence.tokens).whole("constraint")
    {
        pieces.retain(|it| Piece::of(it) == Piece::Tests && facts.is_empty());
        prose.hear(&pieces, bounded);
        return facts.iter().flat_map(|it| prose.with_latest(it)).collect();
    }
    let is_kind = kind_of_query(sentence, lexer).is_some_and(|items| prose.add_kind(&items));
    if is_kind {
        pieces.insert(0, Formula::call("aside", []));
    }
    let mut told = prose.hear(&pieces, bounded);
    if !told.is_layout && !is_kind {
        told.facts.push(Formula::doubt());
    }
    told.facts
}

/// What a sentence such as "1 l r: print the sum" begins with.
fn kind_of_query(sentence: &Sentence, lexer: &Lexer) -> Option<Vec<Formula>> {
    let first = sentence.tokens.first()?;
    let mut tokens = if first.kind == Kind::Quoted && first.text.contains(' ') {
        lexer.line(&first.text)
    } else {
        sentence.tokens.clone()
    };
    if tokens.first()?.kind != Kind::Number {
        tokens.first_mut().filter(|_| first.kind == Kind::Quoted)?.kind = Kind::Quoted;
    }
    let mut parser = Parser::new(&tokens, 0);
    let mut items = Vec::new();
    while parser.peek().is_some_and(|it| items.is_empty() || it.kind == Kind::Name) {
        items.push(parser.operand()?);
    }
    Some(items)
}

fn unwrapped(fact: &Formula) -> Vec<Formula> {
    match fact.called() {
        "maybe" | "list" => fact.parts.iter().flat_map(unwrapped).collect(),
        _ => vec![fact.clone()],
    }
}

/// Whether a line has the name with a letter as its subscript.
fn has_index(tokens: &[Token], name: &str) -> bool {
    tokens.windows(3).enumerate().any(|(at, three)| {
        let index = if three[2].is("{") { tokens.get(at + 3) } else { Some(&three[2]) };
        three[0].text == name
            && three[1].is("_")
            && index.is_some_and(|it| it.text.starts_with(['i', 'j', 'k']))
    })
}

/// Each word of a constraint is accounted for, or none is.
pub(super) fn constraint(sentence: &Sentence) -> Said {
    let facts =
        Matcher::new(&sentence.tokens).whole("constraint").unwrap_or(vec![Formula::doubt()]);
    let is_formula = sentence.tokens.iter().all(|it| it.kind != Kind::Word || it.text == "length");
    Said { text: sentence.text.clone(), facts, is_formula }
}

/// Prose around an input block mostly explains the block, but it may hold a guarantee.
fn beside_block(sentence: &Sentence) -> Said {
    let mut said = constraint(sentence);
    let explains = said.facts == [Formula::doubt()] || sentence.text.ends_with(':');
    if explains && !is_guarantee(sentence) {
        said.facts = Matcher::new(&sentence.tokens).scan("given");
        said.facts.retain(|it| it.called() == "hint");
    }
    said
}

/// A note mostly speaks of the samples, so only a sentence that begins as a promise counts there.
fn is_promise(sentence: &Sentence) -> bool {
    Matcher::new(&sentence.tokens).longest("promise", 0).is_some()
}

fn is_guarantee(sentence: &Sentence) -> bool {
    let tokens = &sentence.tokens[..sentence.tokens.len().min(LONGEST_SENTENCE)];
    !Matcher::new(tokens).scan("guarantee").is_empty()
}

/// The story is no list of constraints. It counts where it guarantees something, where it tells what
/// is given, and where it sets the scene before any task is named.
fn of_story(sentences: &[Sentence]) -> Vec<Said> {
    let mut is_scene = true;
    let read = |sentence: &Sentence| {
        let tokens = &sentence.tokens[..sentence.tokens.len().min(LONGEST_SENTENCE)];
        let mut matcher = Matcher::new(tokens);
        let task = (0..tokens.len()).find(|&at| matcher.longest("task", at).is_some());
        is_scene &= task.is_none() && !sentence.text.ends_with(':');
        if is_guarantee(sentence) {
            return constraint(sentence);
        }
        let mut facts = given(&tokens[..task.unwrap_or(tokens.len())]);
        if is_scene {
            facts.extend(matcher.whole("scene").unwrap_or_default());
        }
        Said { text: sentence.text.clone(), facts, is_formula: false }
    };
    sentences.iter().map(read).collect()
}

fn given(tokens: &[Token]) -> Vec<Formula> {
    let mut matcher = Matcher::new(tokens);
    let is_giving = !matcher.scan("giving").is_empty();
    let found = matcher.scan("given").into_iter().filter(|it| is_giving || it.called() == "alias");
    let found = found.filter_map(|it| match it.called() {
        "alias" => Some(it.parts[0].clone())
            .filter(|it| it.parts.iter().any(|it| is_among("list len", it.called()))),
        _ => Some(it),
    });
    let facts = found.map(|it| {
        if is_among("hint doubt", it.called()) { it } else { Formula::call("maybe", [it]) }
    });
    facts.collect()
}
