//! Splits a format into lines of tokens. Constraints get pasted, so signs and numbers are taken as
//! statements have them: in Unicode, in TeX, or as code.

use super::{FormatError, Parsed};
use crate::format::expression::LARGEST;
use crate::format::layout::Place;
use crate::pasted::closing_quote;

/// These keep the parser's recursion, the analysis and the messages short.
const MOST_TOKENS: usize = 200;
const MOST_LINES: usize = 500;
const LONGEST_NAME: usize = 60;
/// With more digits after the point, a number up to 10^12 would pass [`LARGEST`].
pub(super) const MOST_DECIMALS: u32 = 18;
const TAB_WIDTH: usize = 4;
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// Each spelling, and the sign that it stands for. An empty one is passed over. Longer ones are first.
#[rustfmt::skip]
const SPELLINGS: &[(&str, &str)] = &[
    ("\\leqslant", "<="), ("\\geqslant", ">="), ("\\left", ""), ("\\right", ""), ("\\leqq", "<="),
    ("\\geqq", ">="), ("\\leq", "<="), ("\\geq", ">="), ("\\neq", "!="), ("\\le", "<="), ("\\ge", ">="),
    ("\\ne", "!="), ("\\lt", "<"), ("\\gt", ">"), ("\\cdot", "*"), ("\\times", "*"), ("\\bmod", "%"),
    ("\\%", "%"), ("\\lvert", "|"), ("\\rvert", "|"), ("\\vert", "|"), ("\\{", "{"), ("\\}", "}"),
    ("\\lbrace", "{"), ("\\rbrace", "}"), ("\\displaystyle", ""), ("\\quad", ""), ("\\_", "_"),
    ("\\(", ""), ("\\)", ""), ("\\,", ""), ("\\;", ""), ("\\!", ""), ("\\ ", ""), ("\\", ""),
    ("&lt;", "<"), ("&gt;", ">"), ("$", ""), ("`", ""), ("•", ""), ("\u{200b}", ""), ("\u{feff}", ""),
    ("<=", "<="), ("≤", "<="), ("≦", "<="), ("⩽", "<="), (">=", ">="), ("≥", ">="), ("≧", ">="),
    ("⩾", ">="), ("!=", "!="), ("≠", "!="), ("==", "="), ("=", "="), ("<", "<"), (">", ">"),
    ("**", "^"), ("^", "^"), ("*", "*"), ("·", "*"), ("⋅", "*"), ("×", "*"), ("∗", "*"),
    ("//", "/"), ("/", "/"), ("÷", "/"), ("%", "%"), ("+", "+"), ("-", "-"), ("−", "-"), ("–", "-"),
    ("(", "("), (")", ")"), ("[", "["), ("]", "]"), ("{", "{"), ("}", "}"), ("|", "|"), ("∣", "|"),
    (",", ","), ("、", ","), (";", ";"), (":", ":"), ("..", ".."), (".", "."), ("。", "."),
    ("∑", "∑"), ("Σ", "∑"), ("∈", "∈"),
];
const DOTS: [&str; 6] = ["...", "…", "⋯", "\\cdots", "\\ldots", "\\dots"];
const ARROWS: [&str; 4] = ["=>", "⇒", "\\Rightarrow", "\\implies"];
/// What may stand between groups of three digits.
const THOUSANDS: [&str; 8] = [",", "{,}", "\\, ", "\\,", "_", "'", "\u{2009}", "\u{202f}"];
/// In a constraint a space may, too. In the layout it parts two numbers.
const SPACES: [&str; 2] = [" ", "\u{a0}"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    /// With a short subscript, as `a_i`. A longer one follows in square brackets.
    Name(String),
    Number(Numeral),
    /// As it stands between its quotation marks.
    Quoted(String),
    Sign(&'static str),
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Numeral {
    /// Without its point.
    pub value: i128,
    pub decimals: u32,
    pub grouping: Grouping,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Grouping {
    /// Nothing but digits.
    None,
    /// As in `100,000`, which may also be two numbers.
    Commas,
    /// As in `100.0`, without an exponent.
    Point,
    Other,
}

pub(super) struct Line {
    pub indent: usize,
    /// The last is [`Token::End`]. A line with a fault has those before it.
    pub tokens: Vec<(Token, Place)>,
    pub fault: Option<FormatError>,
    /// Whether it is below the first blank line.
    pub is_constraint: bool,
}

/// What a `{` has begun.
#[derive(PartialEq)]
enum Brace {
    Group,
    Subscript,
    Set,
    /// As in `\min\{a, b\}`.
    Call,
}

struct Lexer<'a> {
    /// The whole line, and what is left of it.
    start: &'a str,
    rest: &'a str,
    place: Place,
    is_constraint: bool,
    braces: Vec<Brace>,
    tokens: Vec<(Token, Place)>,
}

/// The lines that are neither blank nor only a comment.
pub(super) fn lines(text: &str) -> Parsed<Vec<Line>> {
    let (mut lines, mut is_constraint) = (Vec::new(), false);
    for (line, text) in (1..).zip(text.lines()) {
        let (place, text) = (Place { line, column: 1 }, with_plain_width(text));
        let mut lexer = Lexer {
            start: &text,
            rest: &text,
            place,
            is_constraint,
            braces: Vec::new(),
            tokens: Vec::new(),
        };
        let fault = lexer.run().err();
        let mut tokens = lexer.tokens;
        is_constraint |= text.trim().is_empty() && !lines.is_empty();
        if tokens.is_empty() && fault.is_none() {
            continue;
        } else if lines.len() == MOST_LINES {
            return Err(too_long(place));
        }
        tokens.push((Token::End, lexer.place));
        let blanks = text.chars().take_while(|c| c.is_whitespace());
        let indent = blanks.map(|c| if c == '\t' { TAB_WIDTH } else { 1 }).sum();
        lines.push(Line { indent, tokens, fault, is_constraint });
    }
    Ok(lines)
}

/// Full-width letters and signs become ASCII, but for those in quotation marks.
fn with_plain_width(line: &str) -> String {
    const WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let (mut closing, mut is_escaped) = (None, false);
    let plain = |letter: char| {
        let is_wide = closing.is_none() && ('！'..='～').contains(&letter) || letter == '＂';
        let letter =
            if is_wide { char::from((letter as u32 - WIDTH_OFFSET) as u8) } else { letter };
        closing = match closing {
            None => closing_quote(letter).filter(|_| letter != '\''),
            Some(mark) => Some(mark).filter(|&mark| mark != letter || is_escaped),
        };
        is_escaped = letter == '\\' && !is_escaped;
        letter
    };
    line.chars().map(plain).collect()
}

impl<'a> Lexer<'a> {
    fn run(&mut self) -> Parsed<()> {
        while let Some(first) = self.rest.chars().next().filter(|&first| first != '#') {
            if self.tokens.len() > MOST_TOKENS {
                return Err(too_long(self.place));
            }
            let before = self.rest;
            self.token(first).map_err(|message| self.place.error(message))?;
            self.place.column += before[..before.len() - self.rest.len()].chars().count();
        }
        Ok(())
    }

    fn token(&mut self, first: char) -> Result<(), String> {
        if first.is_whitespace() {
            self.take_while(char::is_whitespace);
        } else if self.is_constraint
            && self.tokens.is_empty()
            && let Some(after) = self.after_bullet()?
        {
            self.rest = after;
        } else if DOTS.iter().any(|it| self.rest.starts_with(it)) {
            return Err(tr!(
                "a format has no dots: write what holds at each position, as in `1 <= a_i < a_{}`",
                "{i+1}"
            ));
        } else if ARROWS.iter().any(|it| self.rest.starts_with(it)) {
            return Err(tr!("a condition comes last, as in `a_i != a_j if i != j`"));
        } else if first.is_ascii_digit() {
            let numeral = self.numeral()?;
            self.push(Token::Number(numeral));
        } else if SUPERSCRIPTS.contains(first) {
            let digit = |c: char| SUPERSCRIPTS.chars().position(|other| other == c).unwrap_or(0);
            let digits = self.take_while(|c| SUPERSCRIPTS.contains(c)).chars().map(digit);
            let value = digits.fold(0, |value, digit| LARGEST.min(10 * value + digit as i128));
            self.push(Token::Sign("^"));
            self.push(Token::Number(Numeral { value, decimals: 0, grouping: Grouping::Other }));
        } else if let Some(closing) = closing_quote(first) {
            self.rest = &self.rest[first.len_utf8()..];
            let text =
                self.quoted(closing).ok_or_else(|| tr!("this quotation mark is never closed"))?;
            self.push(Token::Quoted(text));
        } else if let Some((spelling, sign)) =
            SPELLINGS.iter().find(|it| self.rest.starts_with(it.0))
        {
            self.rest = &self.rest[spelling.len()..];
            self.sign(sign);
        } else if first.is_alphabetic() || first == '_' {
            self.name()?;
        } else {
            return Err(tr!("{} has no meaning in a format", format!("{first:?}")));
        }
        Ok(())
    }

    /// Markdown begins each line of a list with a dash, which must not become a minus.
    fn after_bullet(&self) -> Result<Option<&'a str>, String> {
        let is_at_start = self.start.trim_start().len() == self.rest.len();
        match self
            .rest
            .split_once([' ', '\t'])
            .filter(|_| is_at_start)
            .map(|(mark, after)| (mark, after.trim_start()))
        {
            Some(("*", after)) => Ok(Some(after)),
            Some(("-", after)) if after.starts_with(['$', '`', '-', '\\']) => Ok(Some(after)),
            Some(("-", _)) => Err(tr!(
                "this dash could begin an item of a list, or be a minus: delete it, or the space after it"
            )),
            _ => Ok(None),
        }
    }

    fn push(&mut self, token: Token) {
        self.tokens.push((token, self.place));
    }

    fn sign(&mut self, sign: &'static str) {
        match sign {
            "" => return,
            "{" if self.tokens.last().is_some_and(|(it, _)| is_membership(it)) => {
                self.braces.push(Brace::Set);
            }
            "{" if matches!(self.tokens.last(), Some((Token::Name(it), _)) if it == "min" || it == "max") =>
            {
                self.braces.push(Brace::Call);
                return self.push(Token::Sign("("));
            }
            "{" => self.braces.push(Brace::Group),
            "}" => match self.braces.pop() {
                Some(Brace::Subscript) => return self.push(Token::Sign("]")),
                Some(Brace::Call) => return self.push(Token::Sign(")")),
                _ => {}
            },
            _ => {}
        }
        self.push(Token::Sign(sign));
    }

    /// Its subscript may be written as in `a_i`, `a _ i`, `a_{i}`, `aᵢ` or `a_{i+1}`.
    fn name(&mut self) -> Result<(), String> {
        let is_letter = |c: char| (c.is_alphanumeric() || c == '_') && !SUPERSCRIPTS.contains(c);
        let mut name = self.take_while(is_letter).replace('ᵢ', "_i").replace('ⱼ', "_j");
        let apart = [" _ ", " _{", "\\_"].into_iter().find(|it| self.rest.starts_with(it));
        if apart.is_some() {
            self.rest = self.rest.split_once('_').unwrap_or_default().1.trim_start();
            name = format!("{name}_{}", self.take_while(is_letter));
        }
        let braced = self.rest.trim_start().strip_prefix('{').filter(|_| name.ends_with('_'));
        let is_short = |it: &str| it.chars().all(char::is_alphabetic) || it.parse::<u32>().is_ok();
        let short = braced.and_then(|it| it.split_once('}')).filter(|(it, _)| is_short(it.trim()));
        if let Some((subscript, after)) = short {
            (name, self.rest) = (name + subscript.trim(), after);
        } else if let Some(after) = braced {
            self.rest = after;
            self.braces.push(Brace::Subscript);
            name.pop();
        }
        if name.chars().count() > LONGEST_NAME {
            return Err(tr!("a name has at most {LONGEST_NAME} letters", LONGEST_NAME));
        }
        self.push(Token::Name(name));
        if braced.is_some() && short.is_none() {
            self.push(Token::Sign("["));
        }
        Ok(())
    }

    fn numeral(&mut self) -> Result<Numeral, String> {
        let start = self.rest;
        let mut digits = self.take_while(|c| c.is_ascii_digit()).to_owned();
        let plain_length = digits.len();
        let is_listed = matches!(self.braces.last(), Some(Brace::Subscript | Brace::Set));
        if is_listed && digits.len() > 1 && digits.starts_with('0') {
            return Err(tr!(
                "in braces every comma separates: write each number without commas, and without zeros in front"
            ));
        }
        let spaces = SPACES.into_iter().filter(|_| self.is_constraint);
        let separators = Vec::from_iter(THOUSANDS.into_iter().skip(is_listed.into()).chain(spaces));
        while let Some(group) = separators.iter().find_map(|it| self.digits_after(it, Some(3))) {
            digits += group;
        }
        let grouping =
            if start[plain_length..].starts_with(',') { Grouping::Commas } else { Grouping::Other };
        let fraction = self.digits_after(".", None);
        let exponent = [("e", 1), ("E", 1), ("e+", 1), ("E+", 1), ("e-", -1), ("E-", -1)]
            .into_iter()
            .find_map(|(mark, sign)| {
                Some(sign * self.digits_after(mark, None)?.parse().unwrap_or(i64::from(i32::MAX)))
            });
        let grouping =
            if fraction.is_some() && exponent.is_none() { Grouping::Point } else { grouping };
        let fraction = fraction.unwrap_or_default().trim_end_matches('0');
        let zeros = exponent.unwrap_or(0).saturating_sub(fraction.len() as i64);
        let decimals =
            u32::try_from(zeros.min(0).unsigned_abs()).ok().filter(|&it| it <= MOST_DECIMALS);
        let scale = u32::try_from(zeros.max(0)).ok().and_then(|zeros| 10_i128.checked_pow(zeros));
        let value = (digits + fraction).parse::<i128>().ok().zip(scale);
        let value = value.and_then(|(digits, scale)| digits.checked_mul(scale));
        Ok(Numeral {
            value: value.filter(|&value| value <= LARGEST).ok_or_else(too_large)?,
            decimals: decimals.ok_or_else(too_fine)?,
            grouping: if start.len() - self.rest.len() == plain_length {
                Grouping::None
            } else {
                grouping
            },
        })
    }

    /// Takes a mark and the digits after it, if there are any, and as many as are wanted.
    fn digits_after(&mut self, mark: &str, wanted: Option<usize>) -> Option<&'a str> {
        let after = self.rest.strip_prefix(mark)?;
        let length = after.bytes().take_while(u8::is_ascii_digit).count();
        (length > 0 && wanted.is_none_or(|wanted| wanted == length)).then(|| {
            self.rest = &after[length..];
            &after[..length]
        })
    }

    fn quoted(&mut self, closing: char) -> Option<String> {
        let mut is_escaped = false;
        let length = self.rest.find(|letter: char| {
            let is_end = letter == closing && !is_escaped;
            is_escaped = letter == '\\' && !is_escaped;
            is_end
        })?;
        let text = self.rest[..length].to_owned();
        self.rest = &self.rest[length + closing.len_utf8()..];
        Some(text)
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let taken;
        let length = self.rest.find(|c| !is_wanted(c)).unwrap_or(self.rest.len());
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }
}

/// In a quoted word, a backslash makes the next character stand for itself.
pub(super) fn unescaped(quoted: &str) -> String {
    let mut letters = quoted.chars();
    std::iter::from_fn(|| {
        letters.next().and_then(|it| if it == '\\' { letters.next() } else { Some(it) })
    })
    .collect()
}

pub(super) fn is_membership(token: &Token) -> bool {
    *token == Token::Sign("∈") || matches!(token, Token::Name(word) if word == "in")
}

fn too_long(place: Place) -> FormatError {
    place.error(tr!(
        "a format has at most {MOST_LINES} lines of {MOST_TOKENS} signs and words",
        MOST_LINES,
        MOST_TOKENS
    ))
}

pub(super) fn too_large() -> String {
    tr!("a number is at most 10^30: make a longer one a string, as with `s in \"0-9\"`")
}

pub(super) fn too_fine() -> String {
    tr!("a number has at most {MOST_DECIMALS} digits after its point", MOST_DECIMALS)
}
