//! Matches sentences against the phrases in `phrases.txt`, whose head explains how they are written.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::LazyLock;

use super::formula::{Formula, Head};
use super::parser::{Found, Parser};
use super::tokens::{Kind, LONGEST_SENTENCE, Lexer, Token, is_among};

/// These may stand anywhere in a phrase, and change nothing.
const FILLERS: [&str; 14] = [
    "the",
    "a",
    "an",
    "given",
    "provided",
    "also",
    "always",
    "only",
    "respectively",
    "both",
    "itself",
    "pairwise",
    "mutually",
    "항상",
];

/// So many may stand in a row. Each is another way to match what follows.
const MOST_FILLERS: usize = 3;

static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| Grammar::parse(include_str!("phrases.txt")));

struct Grammar {
    rules: HashMap<&'static str, Vec<Phrase>>,
}

struct Phrase {
    pattern: Element,
    meaning: Vec<Formula>,
    #[cfg(test)]
    example: &'static str,
}

enum Element {
    /// One of these. One that ends with `*` is the start of a word.
    Word(Vec<&'static str>),
    Slot {
        rule: &'static str,
        name: &'static str,
    },
    /// One of these, of which the last is empty if the group is optional.
    Group(Vec<Vec<Element>>),
}

/// A pattern that has been matched up to some token.
#[derive(Clone)]
struct Progress {
    at: usize,
    slots: Vec<(&'static str, Rc<[Found]>, usize)>,
}

/// One sentence, with what each rule has found at each place.
pub(super) struct Matcher<'a> {
    tokens: &'a [Token],
    lowercase: Vec<String>,
    known: HashMap<(&'static str, usize), Rc<[Found]>>,
}

impl Grammar {
    fn parse(text: &'static str) -> Self {
        let (mut rules, mut rule) = (HashMap::<_, Vec<_>>::new(), "");
        let lexer = Lexer { is_code: true, ..Lexer::default() };
        for line in text.lines().filter(|it| !it.is_empty() && !it.starts_with('#')) {
            if let Some(name) = line.strip_prefix("== ") {
                rule = name;
                continue;
            }
            let (phrase, _example) = line.split_once(" // ").expect("each phrase has an example");
            let (pattern, meaning) = phrase.split_once(" => ").unwrap_or((phrase, ""));
            let meaning = Parser::meaning(&lexer.line(&format!("`{}`", meaning.trim())));
            rules.entry(rule).or_default().push(Phrase {
                pattern: Element::Group(alternatives(
                    &mut pattern.split_whitespace().flat_map(with_brackets_apart),
                )),
                meaning: meaning.unwrap_or_else(|| panic!("the meaning is a formula: {line}")),
                #[cfg(test)]
                example: _example,
            });
        }
        Self { rules }
    }
}

fn with_brackets_apart(word: &'static str) -> impl Iterator<Item = &'static str> {
    let (opening, rest) = word.split_at(usize::from(word.starts_with('[')));
    let (inside, closing) = rest.split_at(rest.trim_end_matches(']').len());
    [opening, inside].into_iter().filter(|it| !it.is_empty()).chain(closing.matches(']'))
}

/// Up to the bracket that closes a group.
fn alternatives(words: &mut impl Iterator<Item = &'static str>) -> Vec<Vec<Element>> {
    let mut all = vec![Vec::new()];
    while let Some(word) = words.next().filter(|it| !["]", "}"].contains(it)) {
        let element = match word {
            "|" => {
                all.push(Vec::new());
                continue;
            }
            "{" => Element::Group(alternatives(words)),
            "[" => Element::Group(alternatives(words).into_iter().chain([Vec::new()]).collect()),
            _ => match word.strip_prefix('<').and_then(|it| it.strip_suffix('>')) {
                Some(slot) => {
                    let (rule, name) = slot.split_once(':').unwrap_or((slot, slot));
                    Element::Slot { rule, name }
                }
                None => Element::Word(word.split('/').collect()),
            },
        };
        if let Some(last) = all.last_mut() {
            last.push(element);
        }
    }
    all
}

impl<'a> Matcher<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        let lowercase = tokens.iter().map(|it| it.text.to_lowercase()).collect();
        Self { tokens, lowercase, known: HashMap::new() }
    }

    /// What all of the sentence means by this rule.
    pub fn whole(&mut self, rule: &'static str) -> Option<Vec<Formula>> {
        let length = Some(self.tokens.len()).filter(|it| *it <= LONGEST_SENTENCE)?;
        self.found(rule, 0)
            .iter()
            .find(|it| it.end == length)
            .map(|it| it.formulas.iter().map(with_chains).collect())
    }

    /// The longest phrase of this rule that begins here.
    pub fn longest(&mut self, rule: &'static str, at: usize) -> Option<Found> {
        self.found(rule, at).iter().rev().filter(|it| it.end > at).max_by_key(|it| it.end).cloned()
    }

    /// What the phrases of this rule mean, from left to right. Other words are passed over.
    pub fn scan(&mut self, rule: &'static str) -> Vec<Formula> {
        let (mut at, mut formulas) = (0, Vec::new());
        while at < self.tokens.len() {
            let found =
                self.longest(rule, at).unwrap_or(Found { end: at + 1, formulas: Vec::new() });
            formulas.extend(found.formulas.iter().map(with_chains));
            at = found.end;
        }
        formulas
    }

    /// One meaning for each place at which the rule can end: that of its first phrase to do so.
    fn found(&mut self, rule: &'static str, at: usize) -> Rc<[Found]> {
        if let Some(known) = self.known.get(&(rule, at)) {
            return known.clone();
        }
        let mut found = self.built_in(rule, at).unwrap_or_default();
        for phrase in GRAMMAR.rules.get(rule).into_iter().flatten() {
            for new in self.phrase(phrase, at) {
                if found.iter().all(|it| it.end != new.end) {
                    found.push(new);
                }
            }
        }
        self.known.entry((rule, at)).or_insert(found.into()).clone()
    }

    fn built_in(&mut self, rule: &str, at: usize) -> Option<Vec<Found>> {
        // A phrase sees no further than a sentence may be long.
        let tokens: &'a [Token] = &self.tokens[..self.tokens.len().min(at + LONGEST_SENTENCE)];
        let (mut parser, token) = (Parser::new(tokens, at), tokens.get(at)?);
        let one = |formula: Formula, end: usize| vec![Found { end, formulas: vec![formula] }];
        Some(match rule {
            "term" => one(parser.term()?, parser.at),
            "number" => one(parser.term().filter(|it| it.constant().is_some())?, parser.at),
            "name" => one(parser.operand().filter(|it| it.stem().is_some())?, parser.at),
            "terms" => parser.lists(true),
            "relation" => {
                let mut found = parser.relations();
                found.retain(|it| !is_cut_short(tokens, it.end));
                found
            }
            "quoted" if token.kind == Kind::Quoted => one(Formula::text(&token.text), at + 1),
            // Copied text has lost the type face that set a literal apart.
            "bare" if is_bare_literal(tokens, at) => one(Formula::text(&token.text), at + 1),
            "anything" => vec![Found { end: tokens.len(), formulas: Vec::new() }],
            "words" | "plain" => (at..tokens.len())
                .take_while(|&at| !tokens[at].is_comparison())
                .take_while(|&at| rule == "words" || !self.is_narrowing(at))
                .map(|last| Found { end: last + 1, formulas: Vec::new() })
                .collect(),
            _ => return None,
        })
    }

    fn phrase(&mut self, phrase: &Phrase, at: usize) -> Vec<Found> {
        let mut ends = self.element(&phrase.pattern, Progress { at, slots: Vec::new() });
        ends.sort_by_key(|it| std::cmp::Reverse(it.at));
        ends.dedup_by_key(|it| it.at);
        let meant = |Progress { at, slots }: Progress| {
            let facts = phrase.meaning.iter().map(|it| filled(it, &phrase.pattern, &slots));
            Some(Found { end: at, formulas: facts.collect::<Option<Vec<_>>>()?.concat() })
        };
        ends.into_iter().filter_map(meant).collect()
    }

    fn sequence(&mut self, pattern: &[Element], mut states: Vec<Progress>) -> Vec<Progress> {
        for element in pattern {
            let mut next: Vec<Progress> = Vec::new();
            for state in states {
                for new in self.element(element, state) {
                    if next.iter().all(|it| it.at != new.at) {
                        next.push(new);
                    }
                }
            }
            states = next;
        }
        states
    }

    fn element(&mut self, element: &Element, state: Progress) -> Vec<Progress> {
        let ahead = (state.at..self.tokens.len()).take(MOST_FILLERS);
        let fillers = ahead.take_while(|&at| self.is_filler(at)).count();
        let starts = state.at..=state.at + fillers;
        match element {
            Element::Word(words) => {
                let matching = starts.filter(|&at| self.is_word(words, at));
                matching.map(|at| Progress { at: at + 1, ..state.clone() }).collect()
            }
            Element::Slot { rule, name } => {
                let mut states = Vec::new();
                for found in Vec::from_iter(starts.map(|at| self.found(rule, at))) {
                    states.extend((0..found.len()).map(|choice| Progress {
                        at: found[choice].end,
                        slots: [&state.slots[..], &[(*name, found.clone(), choice)]].concat(),
                    }));
                }
                states
            }
            Element::Group(group) => {
                group.iter().flat_map(|it| self.sequence(it, vec![state.clone()])).collect()
            }
        }
    }

    fn is_narrowing(&mut self, at: usize) -> bool {
        self.found("narrowing", at).iter().any(|it| it.end == at + 1)
    }

    fn is_filler(&self, at: usize) -> bool {
        self.is_word(&FILLERS, at)
    }

    fn is_word(&self, words: &[&str], at: usize) -> bool {
        let Some(text) = self.lowercase.get(at).filter(|_| self.tokens[at].is_prose()) else {
            return false;
        };
        // The name `a` is no article, and `words[i]` no noun.
        let has_subscript = self
            .tokens
            .get(at + 1)
            .is_some_and(|it| !it.has_space_before && (it.is("[") || it.is("_")));
        let is_name = self.tokens[at].kind == Kind::Name && (text == "a" || has_subscript);
        !is_name
            && words.iter().any(|word| {
                word.strip_suffix('*')
                    .filter(|it| !it.is_empty())
                    .map_or(word == text, |start| text.starts_with(start))
            })
    }
}

/// Whether a formula goes on here in a way that was not read, as `n(n−1)2` does after its bracket.
fn is_cut_short(tokens: &[Token], end: usize) -> bool {
    tokens.get(end).is_some_and(|next| {
        let is_value = matches!(next.kind, Kind::Number | Kind::Name) && next.text.is_ascii();
        !next.has_space_before && (is_value || is_among("! ^ _ / * + % √ \\sqrt", &next.text))
    })
}

fn is_bare_literal(tokens: &[Token], at: usize) -> bool {
    let token = &tokens[at];
    let is_listed = tokens[..at].last().is_some_and(|it| is_among("and or ,", &it.text));
    let is_literal = match token.kind {
        Kind::Sign => {
            token.text.chars().count() == 1
                && (!token.is(".") || at + 1 < tokens.len() || is_listed)
        }
        _ => token.text.starts_with(char::is_uppercase),
    };
    is_literal && tokens.iter().all(|it| it.formula.is_none() && it.kind != Kind::Quoted)
}

/// With `a = b = c` for `equal([a, b, c])`.
fn with_chains(fact: &Formula) -> Formula {
    fact.replaced(&|it| {
        let values = it.parts.first().filter(|_| it.called() == "equal")?.items();
        (values.len() > 1).then(|| {
            Formula::new(Head::Chain(vec!["=".to_owned(); values.len() - 1]), values.to_vec())
        })
    })
}

fn has_slot(pattern: &Element, wanted: &str) -> bool {
    match pattern {
        Element::Word(_) => false,
        Element::Slot { name, .. } => *name == wanted,
        Element::Group(group) => group.iter().flatten().any(|it| has_slot(it, wanted)),
    }
}

/// A meaning once for each value of its slots. A list takes all the values at once.
fn filled(
    meaning: &Formula,
    pattern: &Element,
    slots: &[(&str, Rc<[Found]>, usize)],
) -> Option<Vec<Formula>> {
    if let Some(name) = meaning.stem().filter(|it| has_slot(pattern, it)) {
        let taken = slots
            .iter()
            .filter(|it| it.0 == name)
            .flat_map(|(_, found, choice)| &found[*choice].formulas);
        let with_subscripts =
            |it: &Formula| Formula::new(it.head.clone(), [&it.parts[..], &meaning.parts].concat());
        return Some(taken.map(with_subscripts).collect());
    }
    let parts =
        meaning.parts.iter().map(|it| filled(it, pattern, slots)).collect::<Option<Vec<_>>>()?;
    match (meaning.called(), &parts[..]) {
        ("list", _) => Some(vec![Formula::call("list", parts.concat())]),
        ("or", _) => Some(vec![Formula::call(
            "or",
            parts.concat().into_iter().filter(|it| !it.items().is_empty()),
        )]),
        ("about", [subjects, traits]) => Some(about(subjects, traits)),
        _ => Formula::variants(&meaning.head, parts),
    }
}

/// Says what traits say of `it` of each subject, and what they say of `them` of all together.
pub(super) fn about(subjects: &[Formula], traits: &[Formula]) -> Vec<Formula> {
    let said = |fact: &Formula| match fact.mentions("it") {
        true => subjects.iter().map(|subject| fact.with("it", subject)).collect(),
        false => vec![fact.with("them", &Formula::call("list", subjects.to_vec()))],
    };
    traits.iter().flat_map(said).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_phrase_is_the_first_of_its_rule_to_read_its_example() {
        let mut faults = Vec::new();
        for (rule, phrases) in &GRAMMAR.rules {
            for (number, phrase) in phrases.iter().enumerate() {
                let tokens = Lexer::default().line(phrase.example);
                let mut matcher = Matcher::new(&tokens);
                let first = phrases
                    .iter()
                    .position(|it| matcher.phrase(it, 0).iter().any(|it| it.end == tokens.len()));
                faults.extend(
                    (first != Some(number))
                        .then(|| format!("{rule}: {} is read by {first:?}", phrase.example)),
                );
            }
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
