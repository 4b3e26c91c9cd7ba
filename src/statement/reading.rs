//! Reads each sentence of a page for its facts, and finds the layout.

use super::formula::Formula;
use super::grammar::Matcher;
use super::layout::function::Examples;
use super::layout::prose::Prose;
use super::layout::{Layout, block};
use super::page::Page;
use super::parser::Parser;
use super::tokens::{Kind, LONGEST_SENTENCE, Lexer, Sentence, Token, is_among};

/// A sentence, and what has been made of it.
pub(super) struct Said {
    pub text: String,
    /// Among them, `doubt()` says that some of it is not understood, `hint(kind)` that this depends
    /// on the rest of the format, and `maybe(…)` holds facts that count only if the samples agree.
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
        let story = Vec::from_iter(
            page.story.iter().flat_map(|line| lexer.sentences(line)).map(|it| of_story(&it)),
        );
        if let Some(examples) = examples {
            let stated = reading.sentences.iter().chain(&story).flat_map(|it| &it.facts);
            reading.layout = examples.layout(&Vec::from_iter(stated.flat_map(unwrapped)));
        } else if !page.is_function {
            reading.read_input(page, &lexer);
        }
        reading.sentences.extend(story.into_iter().filter(|it| !it.facts.is_empty()));
        let about_output = page.output.iter().flat_map(|line| lexer.sentences(line));
        reading.sentences.extend(about_output.filter(is_guarantee).map(|it| constraint(&it)));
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
        let stated =
            pieces.iter().flatten().filter(|it| is_among("said stated", it.called())).cloned();
        let stated = Vec::from_iter(stated.chain(self.facts()));
        let bounded = Vec::from_iter(
            stated.iter().flat_map(Formula::all).filter(|it| it.stem().is_some()).cloned(),
        );
        let mut prose = Prose::default();
        for (sentence, pieces) in sentences.iter().zip(&pieces) {
            let announces = pieces.iter().any(|it| is_among("line first_line lines", it.called()));
            let facts =
                match Matcher::new(&sentence.tokens).whole("constraint").filter(|_| !announces) {
                    Some(facts) => {
                        prose.hear(
                            &Vec::from_iter(
                                pieces
                                    .iter()
                                    .filter(|it| it.called() == "tests" && facts.is_empty())
                                    .cloned(),
                            ),
                            &bounded,
                        );
                        facts.iter().flat_map(|it| prose.with_latest(it)).collect()
                    }
                    None => {
                        let is_kind = kind_of_query(sentence, lexer)
                            .is_some_and(|items| prose.add_kind(&items));
                        let aside = is_kind.then(|| Formula::call("aside", []));
                        let mut told = prose.hear(
                            &Vec::from_iter(aside.into_iter().chain(pieces.iter().cloned())),
                            &bounded,
                        );
                        told.facts.extend((!told.is_layout && !is_kind).then(doubt));
                        told.facts
                    }
                };
            self.sentences.push(Said { text: sentence.text.clone(), facts, is_formula: false });
        }
        self.layout = prose.layouts().find_map(|parts| Layout::of_parts(&parts, &self.cases));
    }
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

fn doubt() -> Formula {
    Formula::call("doubt", [])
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
    let facts = Matcher::new(&sentence.tokens).whole("constraint").unwrap_or(vec![doubt()]);
    let is_formula = sentence.tokens.iter().all(|it| it.kind != Kind::Word || it.text == "length");
    Said { text: sentence.text.clone(), facts, is_formula }
}

/// Prose around an input block mostly explains the block, but it may hold a guarantee.
fn beside_block(sentence: &Sentence) -> Said {
    let mut said = constraint(sentence);
    let explains = said.facts == [doubt()] || sentence.text.ends_with(':');
    if explains && !is_guarantee(sentence) {
        said.facts = Matcher::new(&sentence.tokens).scan("given");
        said.facts.retain(|it| it.called() == "hint");
    }
    said
}

fn is_guarantee(sentence: &Sentence) -> bool {
    let tokens = &sentence.tokens[..sentence.tokens.len().min(LONGEST_SENTENCE)];
    !Matcher::new(tokens).scan("guarantee").is_empty()
}

/// The story is no list of constraints. It counts where it guarantees something, and where it tells
/// what is given.
fn of_story(sentence: &Sentence) -> Said {
    if is_guarantee(sentence) {
        return constraint(sentence);
    }
    let tokens = &sentence.tokens[..sentence.tokens.len().min(LONGEST_SENTENCE)];
    let mut matcher = Matcher::new(tokens);
    let task = (0..tokens.len()).find(|&at| matcher.longest("task", at).is_some());
    let mut matcher = Matcher::new(&tokens[..task.unwrap_or(tokens.len())]);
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
    Said { text: sentence.text.clone(), facts: facts.collect(), is_formula: false }
}
