//! What follows `in` or `matches`: letters, words, or a regular expression.

use super::Parsed;
use super::lexer::{Line, Token, is_membership, unescaped};
use super::tokens::Tokens;
use crate::format::constraint::Pattern;
use crate::format::layout::{Literal, Place};

/// An alphabet has no more characters.
const LARGEST_ALPHABET: usize = 1 << 16;
/// Pages and word processors turn the hyphen of a range into any of these.
const DASHES: [char; 5] = ['-', '–', '—', '−', '‐'];

/// Letters with a dash that someone could read the other way, as in `"o-x"` or `"!-~"`.
#[derive(Debug)]
pub struct DoubtfulAlphabet {
    pub line: usize,
    pub written: String,
    pub letters: String,
    /// The three characters, and whether they were read as a range.
    pub dashed: [char; 3],
    pub is_range: bool,
}

/// A dash between two letters or two digits stands for all from one to the other.
fn is_range([first, dash, last]: [char; 3]) -> bool {
    DASHES.contains(&dash) && first.is_alphanumeric() && last.is_alphanumeric() && first < last
}

pub(super) fn alphabet(quoted: &str, place: Place) -> Parsed<Vec<char>> {
    let is_class = quoted.starts_with('[')
        && quoted.ends_with(']')
        && quoted.contains('-')
        && quoted.len() > 4;
    if is_class || quoted.matches(", ").count() > 1 {
        return Err(place.error(tr!(
            "these brackets or commas would be characters too: leave them out, or write each of them once, at the end"
        )));
    }
    let mut letters = Vec::new();
    let mut rest = &Vec::from_iter(unescaped(quoted).chars())[..];
    while let [first, after @ ..] = rest
        && letters.len() <= LARGEST_ALPHABET
    {
        rest = match after {
            [dash, last, after @ ..] if is_range([*first, *dash, *last]) => {
                letters.extend(*first..=*last);
                after
            }
            _ => {
                letters.push(*first);
                after
            }
        };
    }
    letters.retain(|&letter| letter == ' ' || !letter.is_whitespace());
    // A space is never the simplest, since no line may begin or end with one.
    letters.sort_by_key(|&letter| letter == ' ');
    match letters.first().is_some_and(|&first| first != ' ') && letters.len() <= LARGEST_ALPHABET {
        true => Ok(letters),
        false => Err(place.error(tr!(
            "this needs from 1 to 65,536 characters beside the space, such as \"a-z\""
        ))),
    }
}

pub(super) fn doubtful_alphabets(lines: &[Line]) -> Vec<DoubtfulAlphabet> {
    let doubt = |tokens: Tokens| {
        let Token::Quoted(quoted) = tokens.ahead(1) else { return None };
        let written = Vec::from_iter(unescaped(quoted).chars());
        let is_doubtful = |&[first, dash, last]: &[char; 3]| {
            let is_usual = first.is_alphanumeric() && !first.is_ascii()
                || matches!(first, 'a' | 'A' | '0'..='9');
            DASHES.contains(&dash) && first < last && !(is_usual && is_range([first, dash, last]))
        };
        let dashed = written.windows(3).filter_map(|it| it.try_into().ok()).find(is_doubtful)?;
        let letters = alphabet(quoted, tokens.place()).ok()?.into_iter().collect();
        let (line, written) = (tokens.place().line, quoted.clone());
        Some(DoubtfulAlphabet { line, written, letters, dashed, is_range: is_range(dashed) })
    };
    let all = lines.iter().flat_map(|line| Tokens::of(line).onwards());
    all.filter(|tokens| is_membership(tokens.peek())).filter_map(doubt).collect()
}

/// `{"left", "right"}`, whose opening brace has been taken.
pub(super) fn words(tokens: &mut Tokens) -> Parsed<Vec<Literal>> {
    let mut words = Vec::new();
    while words.is_empty() || tokens.skip(",") {
        let start = *tokens;
        let is_one =
            |word: &Literal| !word.text.is_empty() && !word.text.contains(char::is_whitespace);
        let word = tokens.word().filter(is_one);
        words.push(word.ok_or_else(|| start.expected(&tr!("a number or one quoted word")))?);
    }
    tokens.expect("}").map(|()| words)
}

pub(super) fn pattern(quoted: &str, place: Place) -> Parsed<Pattern> {
    let refusal = |cause: String| place.error(tr!("this is no regular expression: {cause}", cause));
    // It is tried alone first, so that a stray bracket cannot pair up with those around it.
    regex_lite::Regex::new(quoted).map_err(|cause| refusal(cause.to_string()))?;
    let regex = regex_lite::Regex::new(&format!("^(?:{quoted})$"));
    let syntax = regex_syntax::parse(quoted).map_err(|cause| {
        refusal(cause.to_string().lines().last().unwrap_or_default().replace("error: ", ""))
    })?;
    Ok(Pattern { regex: regex.map_err(|cause| refusal(cause.to_string()))?, syntax: syntax.into() })
}
