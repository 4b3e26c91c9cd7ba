//! Splits a format into lines of tokens. Constraints get pasted, so signs and numbers are taken as
//! statements have them: in Unicode, in TeX, or as code.

use super::FormatError;
use super::model::Place;
use crate::pasted::closing_quote;

/// No number in a format is further from 0.
const LARGEST: i128 = 10_i128.pow(30);
/// These keep the parser's recursion and the analysis short.
const MOST_TOKENS: usize = 200;
const MOST_LINES: usize = 500;
const TAB_WIDTH: usize = 4;
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// Each spelling, and the sign that it stands for. An empty one is passed over. Longer ones are first.
#[rustfmt::skip]
const SPELLINGS: &[(&str, &str)] = &[
    ("\\leqslant", "<="), ("\\geqslant", ">="), ("\\left", ""), ("\\right", ""), ("\\leqq", "<="),
    ("\\leq", "<="), ("\\geq", ">="), ("\\neq", "!="), ("\\le", "<="), ("\\ge", ">="), ("\\ne", "!="),
    ("\\lt", "<"), ("\\gt", ">"), ("\\cdot", "*"), ("\\times", "*"), ("\\bmod", "%"), ("\\%", "%"),
    ("\\lvert", "|"), ("\\rvert", "|"), ("\\vert", "|"), ("\\{", "{"), ("\\}", "}"),
    ("\\(", ""), ("\\)", ""), ("\\,", ""), ("\\;", ""), ("\\!", ""), ("\\ ", ""), ("\\", ""),
    ("$", ""), ("`", ""), ("•", ""), ("\u{200b}", ""), ("\u{feff}", ""),
    ("<=", "<="), ("≤", "<="), ("≦", "<="), ("⩽", "<="), (">=", ">="), ("≥", ">="), ("≧", ">="),
    ("⩾", ">="), ("!=", "!="), ("≠", "!="), ("==", "="), ("=", "="), ("<", "<"), ("＜", "<"),
    (">", ">"), ("＞", ">"), ("**", "^"), ("^", "^"), ("*", "*"), ("·", "*"), ("⋅", "*"), ("×", "*"),
    ("∗", "*"), ("//", "/"), ("/", "/"), ("÷", "/"), ("%", "%"), ("+", "+"), ("-", "-"), ("−", "-"),
    ("–", "-"), ("(", "("), (")", ")"), ("[", "["), ("]", "]"), ("{", "{"), ("}", "}"), ("|", "|"),
    ("∣", "|"), (",", ","), (";", ";"), (":", ":"), (".", "."), ("∑", "∑"), ("Σ", "∑"), ("∈", "∈"),
];
/// What may stand between groups of three digits.
const THOUSANDS: [&str; 7] = [",", "{,}", "\\,", "_", "'", "\u{2009}", "\u{202f}"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Name(String),
    Number(i128),
    Quoted(String),
    Sign(&'static str),
    End,
}

pub(super) struct Line {
    pub indent: usize,
    /// The last is [`Token::End`].
    pub tokens: Vec<(Token, Place)>,
    /// Whether there is a blank line above it.
    pub follows_gap: bool,
}

/// The lines that are neither blank nor only a comment.
pub(super) fn lines(text: &str) -> Result<Vec<Line>, FormatError> {
    let (mut lines, mut follows_gap) = (Vec::new(), false);
    for (number, text) in (1..).zip(text.lines()) {
        let tokens =
            tokens(number, text, follows_gap || lines.iter().any(|it: &Line| it.follows_gap))?;
        if tokens.len() == 1 {
            follows_gap |= text.trim().is_empty() && !lines.is_empty();
            continue;
        }
        if tokens.len() > MOST_TOKENS || lines.len() == MOST_LINES {
            return Err(tokens[0].1.error(tr!(
                "a format has at most {MOST_LINES} lines of {MOST_TOKENS} signs and words",
                MOST_LINES,
                MOST_TOKENS
            )));
        }
        let blanks = text.chars().take_while(|c| c.is_whitespace());
        let indent = blanks.map(|c| if c == '\t' { TAB_WIDTH } else { 1 }).sum();
        lines.push(Line { indent, tokens, follows_gap: std::mem::take(&mut follows_gap) });
    }
    Ok(lines)
}

/// In a constraint, a space may group digits. In the layout it parts them.
fn tokens(
    line: usize,
    text: &str,
    is_constraint: bool,
) -> Result<Vec<(Token, Place)>, FormatError> {
    let (mut tokens, mut rest, mut column) = (Vec::new(), text, 1);
    while let Some(first) =
        rest.chars().next().filter(|&first| first != '#' && tokens.len() <= MOST_TOKENS)
    {
        let (place, before) = (Place { line, column }, rest);
        let mut push = |token: Token| tokens.push((token, place));
        if first.is_whitespace() {
            rest = &rest[first.len_utf8()..];
        } else if first.is_ascii_digit() {
            push(Token::Number(number(&mut rest, is_constraint).map_err(|it| place.error(it))?));
        } else if SUPERSCRIPTS.contains(first) {
            let digits = take_while(&mut rest, |c| SUPERSCRIPTS.contains(c));
            let digit = |c: char| SUPERSCRIPTS.chars().position(|other| other == c).unwrap_or(0);
            push(Token::Sign("^"));
            push(Token::Number(digits.chars().take(3).fold(0, |it, c| 10 * it + digit(c) as i128)));
        } else if let Some(closing) = closing_quote(first) {
            rest = &rest[first.len_utf8()..];
            push(Token::Quoted(
                quoted(&mut rest, closing)
                    .ok_or_else(|| place.error(tr!("this quotation mark is never closed")))?,
            ));
        } else if let Some((spelling, sign)) = SPELLINGS.iter().find(|(it, _)| rest.starts_with(it))
        {
            rest = &rest[spelling.len()..];
            if !sign.is_empty() {
                push(Token::Sign(sign));
            }
        } else if first.is_alphabetic() || first == '_' {
            push(Token::Name(name(&mut rest)));
        } else {
            return Err(place.error(tr!("{} has no meaning in a format", format!("{first:?}"))));
        }
        column += before[..before.len() - rest.len()].chars().count();
    }
    tokens.push((Token::End, Place { line, column }));
    Ok(tokens)
}

/// With its subscript, as in `a_i`, `a_{i,j}` or `aᵢ`.
fn name(rest: &mut &str) -> String {
    let is_letter = |c: char| (c.is_alphanumeric() || c == '_') && !SUPERSCRIPTS.contains(c);
    let mut name = take_while(rest, is_letter).replace('ᵢ', "_i").replace('ⱼ', "_j");
    if name.ends_with('_')
        && let Some((subscript, after)) = rest.strip_prefix('{').and_then(|it| it.split_once('}'))
    {
        name.extend(subscript.chars().filter(|&c| c != ',' && c != ' '));
        *rest = after;
    }
    name
}

fn number(rest: &mut &str, may_have_spaces: bool) -> Result<i128, String> {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut digits = take_while(rest, is_digit).to_owned();
    let separators =
        || THOUSANDS.into_iter().chain([" ", "\u{a0}"].into_iter().filter(|_| may_have_spaces));
    while let Some(mut after) = separators().find_map(|separator| rest.strip_prefix(separator))
        && let group = take_while(&mut after, is_digit)
        && group.len() == 3
    {
        digits += group;
        *rest = after;
    }
    let mut part = |marks: &[char]| {
        let mut after = rest.strip_prefix(marks).filter(|after| after.starts_with(is_digit))?;
        let part = take_while(&mut after, is_digit);
        *rest = after;
        Some(part)
    };
    let fraction = part(&['.']).unwrap_or_default().trim_end_matches('0');
    let exponent = part(&['e', 'E']).map_or(Ok(0), str::parse::<u32>).unwrap_or(u32::MAX);
    let zeros = exponent.checked_sub(fraction.len() as u32).ok_or_else(|| {
        tr!("a format has only whole numbers: write 2.5·10^5 as 250000, and leave fractions to a generator")
    })?;
    let value = (digits + fraction).parse::<i128>().ok().zip(10_i128.checked_pow(zeros));
    let value = value.and_then(|(digits, scale)| digits.checked_mul(scale));
    value.filter(|&value| value <= LARGEST).ok_or_else(too_large)
}

pub(super) fn too_large() -> String {
    tr!("a number is at most 10^30: make a longer one a string, as with `s in \"0-9\"`")
}

pub(super) fn is_too_large(value: i128) -> bool {
    value.abs() > LARGEST
}

fn quoted(rest: &mut &str, closing: char) -> Option<String> {
    let (mut text, mut letters) = (String::new(), rest.chars());
    loop {
        match letters.next()? {
            letter if letter == closing => break,
            '\\' => text.push(letters.next()?),
            letter => text.push(letter),
        }
    }
    *rest = letters.as_str();
    Some(text)
}

fn take_while<'a>(rest: &mut &'a str, is_wanted: impl Fn(char) -> bool) -> &'a str {
    let taken;
    (taken, *rest) = rest.split_at(rest.find(|c| !is_wanted(c)).unwrap_or(rest.len()));
    taken
}
