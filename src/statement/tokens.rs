//! Splits a statement's lines into sentences of words, names, numbers and signs.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::text::pattern;

/// A sentence with more tokens is not read.
pub(super) const LONGEST_SENTENCE: usize = 300;

/// Each sign, and the other ways in which pages write it.
const SIGNS: [(&str, &str); 24] = [
    ("<=", r"≤ ≦ ⩽ \le \leq \leqq \leqslant"),
    (">=", r"≥ ≧ ⩾ \ge \geq \geqq \geqslant"),
    ("!=", r"≠ \ne \neq \not= =\not"),
    ("<", r"\lt"),
    (">", r"\gt"),
    ("=", "=="),
    ("*", r"× · ⋅ ∗ \cdot \times \ast"),
    ("^", "**"),
    ("-", "− – ‐ ‑"),
    ("%", r"\% \bmod \mod"),
    ("…", r"... .. ⋯ ··· \dots \ldots \cdots \dotsc \dotsb"),
    ("⋮", r"︙ \vdots"),
    ("|", r"∣ \| \vert \lvert \rvert \mid"),
    ("∈", r"\in"),
    ("⇒", r"⟹ \Rightarrow \implies \Longrightarrow"),
    ("∑", r"Σ \sum \Sigma"),
    ("⌊", r"\lfloor"),
    ("⌋", r"\rfloor"),
    ("[", r"\lbrack"),
    ("]", r"\rbrack"),
    ("\\{", r"\lbrace"),
    ("\\}", r"\rbrace"),
    ("\\frac", r"\dfrac \tfrac \cfrac"),
    ("~", r"∼ \sim"),
];
/// These only change how a formula looks.
const LOOKS: &str = r"\big \bigl \bigr \Big \Bigl \Bigr \displaystyle \limits \quad \qquad \space \rm \it \bf \, \; \: \!";
/// These stand before a name or words in braces.
const FONTS: &str = r"\\(?:math(?:rm|it|bf)|text(?:rm|it|bf)?|operatorname|bm|boldsymbol)\s*\{([^{}]*)\}|\{\s*\\(?:rm|it|bf)\s([^{}]*)\}";
/// Short English words that would pass for a name with a subscript, or for one beside a sign.
const NO_NAMES: &str =
    "an am in on hi pi ok if for and or is are of to that then when where the with i.e th";
/// After `a`, these show that it is a name and no article.
const AFTER_A_NAME: &str =
    "and or is are of has have consist consists consisting contains denotes will does can from";
pub(super) const COMPARISONS: [&str; 7] = ["<", "<=", "=", "!=", ">=", ">", "∈"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    /// A word that may be a name.
    Name,
    Number,
    Quoted,
    Sign,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub text: String,
    /// The number of the formula that it stands in, where the page marks them.
    pub formula: Option<usize>,
    pub has_space_before: bool,
    /// Where it stands in its line.
    start: usize,
}

pub(super) struct Sentence {
    /// As the page has it.
    pub text: String,
    pub tokens: Vec<Token>,
}

#[derive(Default)]
pub(super) struct Lexer {
    /// Whether formulas are code, as for a function. Otherwise they are TeX, and code is a literal.
    pub is_code: bool,
    /// The words that are known to be names on this page.
    pub names: HashSet<String>,
}

impl Token {
    pub fn is(&self, sign: &str) -> bool {
        self.kind == Kind::Sign && self.text == sign
    }

    pub fn is_comparison(&self) -> bool {
        self.kind == Kind::Sign && COMPARISONS.contains(&self.text.as_str())
    }

    /// Whether it can be a word of a phrase. A formula's single letter cannot.
    pub fn is_prose(&self) -> bool {
        self.kind != Kind::Quoted
            && !(self.kind == Kind::Name && self.formula.is_some() && self.text.len() == 1)
    }
}

pub(super) fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|it| it == word)
}

impl Lexer {
    /// Remembers the names that these lines show, for where they stand alone in prose.
    pub fn learn(&mut self, lines: &[String]) {
        let tokens = Vec::from_iter(lines.iter().flat_map(|line| self.tokens(&tidied(line))));
        let names = tokens.into_iter().filter(|it| it.kind == Kind::Name && it.text.len() > 1);
        self.names.extend(names.map(|it| it.text).filter(|it| !is_among(NO_NAMES, it)));
    }

    pub fn line(&self, line: &str) -> Vec<Token> {
        self.tokens(&tidied(line))
    }

    pub fn sentences(&self, line: &str) -> Vec<Sentence> {
        let line = tidied(line);
        let tokens = self.tokens(&line);
        let (mut ends, mut open) = (Vec::new(), 0);
        for (at, pair) in tokens.windows(2).enumerate() {
            let [token, next] = pair else { continue };
            open = (open + i32::from(token.is("(")) - i32::from(token.is(")"))).max(0);
            let is_stop = (token.is(".") || token.is("?")) && token.formula.is_none() && open == 0;
            let is_start = next.kind != Kind::Sign
                && (next.formula.is_some() || !next.text.starts_with(char::is_lowercase));
            ends.extend((is_stop && is_start && next.has_space_before).then_some(at + 1));
        }
        let starts = Vec::from_iter([0].into_iter().chain(ends));
        let place = |at: usize| {
            tokens
                .get(at)
                .map_or(line.len(), |it| line[..it.start].trim_end_matches(['$', '`']).len())
        };
        let sentence = |(number, &start): (usize, &usize)| {
            let end = starts.get(number + 1).copied().unwrap_or(tokens.len());
            let text = &line[if start == 0 { 0 } else { place(start) }..place(end)];
            Sentence { text: text.trim().to_owned(), tokens: tokens[start..end].to_vec() }
        };
        starts.iter().enumerate().map(sentence).filter(|it| !it.tokens.is_empty()).collect()
    }

    fn tokens(&self, line: &str) -> Vec<Token> {
        let mark = if self.is_code { '`' } else { '$' };
        let mut tokens: Vec<Token> = Vec::new();
        let (mut start, mut formula, mut has_space_before) = (0, None, false);
        while let Some(first) = line[start..].chars().next() {
            let rest = &line[start..];
            let is_script =
                tokens.last().is_some_and(|it| it.is("_") || it.is("^")) && formula.is_some();
            let (length, found) = match first {
                _ if first == mark && (formula.is_some() || rest[1..].contains(mark)) => {
                    formula = formula.xor(Some(start));
                    (1, None)
                }
                'a'..='z' | 'A'..='Z' if is_script && !self.is_code => {
                    (1, Some((Kind::Word, first.to_string())))
                }
                _ => self.token(
                    rest,
                    line[..start].ends_with(char::is_alphanumeric),
                    formula.is_some(),
                ),
            };
            match found {
                Some((kind, text)) => tokens.push(Token {
                    kind,
                    text,
                    formula,
                    has_space_before: std::mem::take(&mut has_space_before),
                    start,
                }),
                None => has_space_before |= first != mark,
            }
            start += length;
        }
        for at in 0..tokens.len() {
            if tokens[at].kind == Kind::Word && self.is_name(&tokens, at) {
                tokens[at].kind = Kind::Name;
            }
        }
        without_hyphens(tokens)
    }

    /// The length of what the text begins with, and the token unless that is blank.
    fn token(
        &self,
        text: &str,
        follows_word: bool,
        is_in_formula: bool,
    ) -> (usize, Option<(Kind, String)>) {
        static PIECES: LazyLock<[Regex; 6]> = LazyLock::new(|| {
            [
                r#"^(?:["'“‘«]`([^`]+)`["'”’»]|`([^`]+)`|"([^"]{0,80})"|“([^”]{0,80})”|['‘]([^'’]{1,30})['’]|«([^»]{1,30})»|\\(?:texttt|mathtt|tt)\s*\{([^{}]*)\})"#,
                r"^(?:\d{1,3}(?:(?:,|\{,\}|\\[, ;]|\\? |\x{2009})\d{3})+\b|\d+(?:\.\d+)?(?:e\d+)?)",
                r"^(?:[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*|[가-힣]+)",
                r"^(?:i\.\s?e\.|e\.\s?g\.|[A-Za-z]+(?:\d+\b)?|[가-힣]+)",
                r"^(?:\\not=|\\[lcv]?dots[cb]\b|\\[lcv]?dots|\\[A-Za-z]+|\\.|\.\.\.|\.\.|···|[<>!=]=|\*\*|.)",
                r"^(?:\s|\x{a0}|[\x{2000}-\x{200d}\x{2061}-\x{2063}\x{feff}]|\\ |\\(?:hspace|phantom)\s*\{[^}]*\})",
            ]
            .map(pattern)
        });
        let [quoted, number, identifier, word, sign, blank] = &*PIECES;
        let found = |piece: &Regex| piece.find(text).map(|it| it.as_str());
        if let Some(blank) = found(blank) {
            return (blank.len(), None);
        } else if let Some(quoted) =
            quoted.captures(text).filter(|it| !follows_word || it[0].starts_with(['`', '\\']))
        {
            let inside = quoted.iter().skip(1).flatten().next().map_or("", |it| it.as_str());
            let inside = if inside.len() > 2 { inside.trim_matches('`') } else { inside };
            let inside = if quoted[0].starts_with('\\') {
                inside.replace('\\', "")
            } else {
                inside.to_owned()
            };
            return (quoted[0].len(), Some((Kind::Quoted, inside)));
        } else if let Some(digits) = found(number) {
            return (
                digits.len(),
                Some((
                    Kind::Number,
                    digits.replace(|it: char| !it.is_ascii_alphanumeric() && it != '.', ""),
                )),
            );
        } else if let Some(word) =
            found(if self.is_code && !text.starts_with("i.e.") { identifier } else { word })
        {
            return (word.len(), Some((Kind::Word, word.trim_end_matches('.').replace(' ', ""))));
        }
        let written = found(sign).unwrap_or(text);
        let usual =
            SIGNS.iter().find(|(_, others)| is_among(others, written)).map_or(written, |it| it.0);
        match written {
            // A sentence may end with the letter `.`.
            ".." if text.len() == 2 => (1, Some((Kind::Sign, ".".to_owned()))),
            "\\min" | "\\max" | "\\gcd" => {
                (written.len(), Some((Kind::Word, written[1..].to_owned())))
            }
            _ if is_among(LOOKS, written) || written == "~" && is_in_formula => {
                (written.len(), None)
            }
            _ => (written.len(), Some((Kind::Sign, usual.to_owned()))),
        }
    }

    fn is_name(&self, tokens: &[Token], at: usize) -> bool {
        let (token, next) = (&tokens[at], tokens.get(at + 1));
        let (text, earlier) = (token.text.as_str(), &tokens[..at]);
        let is_operator = |it: &Token| {
            it.is_comparison() || ["*", "+", "_", "^", "|", "…"].iter().any(|sign| it.is(sign))
        };
        let is_subscripted = |it: &Token| {
            !it.has_space_before
                && (it.is("[")
                    || it.is(".") && tokens.get(at + 2).is_some_and(|it| !it.has_space_before))
        };
        let is_in_brackets = earlier
            .iter()
            .rev()
            .take(LONGEST_SENTENCE)
            .find(|it| it.is("[") || it.is("]") || it.is("{") || it.is("}"))
            .is_some_and(|it| it.is("[") || it.is("{"));
        let is_beside_formula = earlier.last().is_some_and(is_operator)
            || next.is_some_and(|it| is_operator(it) || is_subscripted(it));
        let rest = text.trim_start_matches(|it: char| it.is_ascii_alphabetic());
        match text {
            _ if !text.is_ascii() => false,
            "an" | "am" | "in" | "pi" | "hi"
                if earlier.iter().rev().take(2).any(|it| it.is("…"))
                    || next.is_some_and(Token::is_comparison) =>
            {
                true
            }
            "pi" | "hi" => true,
            _ if text.len() > 1
                && is_among(NO_NAMES, &text.to_lowercase())
                && (token.formula.is_none() || is_among("if for and or", text)) =>
            {
                false
            }
            _ if token.formula.is_some() => true,
            "a" | "A" | "I" => next.is_none_or(|it| {
                it.kind == Kind::Sign && it.formula.is_none() && !it.is("|")
                    || !it.text.is_ascii()
                    || is_among(AFTER_A_NAME, &it.text)
                    || it.text.len() == 1 && it.formula.is_none() && it.kind == Kind::Word
            }),
            _ if text.len() - rest.len() == 1 || self.names.contains(text) => true,
            _ => {
                is_beside_formula
                    || is_in_brackets
                    || text.len() == 2 && text.ends_with(['i', 'j', 'N', 'M', 'n'])
            }
        }
    }
}

/// With one spelling for what has several, so that the rest need not know them.
fn tidied(line: &str) -> String {
    static REWRITINGS: LazyLock<[(Regex, &str); 15]> = LazyLock::new(|| {
        [
            (r"\x{200b}|\^\{\s*\}|_\{\s*\}", ""),
            (r"\$\$\$|^\$\$|\$\$$|\\[()]", "$$"),
            (r"\$\$|\\(?:left|right)\b", ""),
            (r"(\d)\$ \$(\d{3})", "$1$2"),
            (r"(\d)만( ?(?:이[하상]|미만|보다|을|개))", "${1}0000$2"),
            (r"(\d)억", "${1}00000000"),
            (FONTS, "$1$2"),
            (r"\^\{(?:st|nd|rd|th)\}", "-th"),
            (r"\b([Ii]t|[Tt]here)['’]s\b", "$1 is"),
            (r"\bwon['’]t\b", "will not"),
            (r"\bcan['’]?t\b|\bcannot\b", "can not"),
            (r"n['’]t\b", " not"),
            ("and/or", "and"),
            (r"([A-Za-z]{2}|[$`])['’]s([\s,.])", "$1$2"),
            (r"\b([ijk])th\b", "$1-th"),
        ]
        .map(|(written, usual)| (pattern(written), usual))
    });
    REWRITINGS.iter().fold(line.to_owned(), |line, (written, usual)| {
        written.replace_all(&line, *usual).into_owned()
    })
}

/// `non-empty` is two words, and `n-1` a formula.
fn without_hyphens(tokens: Vec<Token>) -> Vec<Token> {
    let is_hyphen = |at: usize| {
        let is_word = |it: &Token| {
            it.formula.is_none() && it.text.len() > 1 && it.text.chars().all(char::is_alphabetic)
        };
        let (Some(before), Some(after)) = (tokens[..at].last(), tokens.get(at + 1)) else {
            return false;
        };
        let is_tight = !tokens[at].has_space_before && !after.has_space_before;
        tokens[at].is("-")
            && is_tight
            && (after.kind == Kind::Word || is_word(before) && before.kind == Kind::Word)
    };
    (0..tokens.len()).filter(|&at| !is_hyphen(at)).map(|at| tokens[at].clone()).collect()
}
