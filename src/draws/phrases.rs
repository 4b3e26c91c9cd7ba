//! Strings that are made up as a whole: numbers that spell a limit, clusters of characters that
//! belong together, runs and repeats. Drawn letter by letter, they would never come.

use super::alphabet::Alphabet;
use super::random::{Words, mix};

/// Characters of every width, and those that code tends to forget. Saved failures hold their places
/// here, so none may be added, moved or removed.
pub(super) const TEXT_PIECES: [&str; 28] = [
    "a",
    "b",
    "0",
    " ",
    "\n",
    "\r\n",
    "\t",
    "\r",
    "A",
    "9",
    "-",
    ".",
    ",",
    "\"",
    "\\",
    "/",
    "\0",
    "\u{7f}",
    "\u{a0}",
    "é",
    "ß",
    "İ",
    "\u{301}",
    "한",
    "\u{2028}",
    "\u{feff}",
    "😀",
    "\u{10ffff}",
];

/// Sequences that are shown as one, change what follows, or change their length with their case.
const CLUSTERS: [&str; 28] = [
    // Combining marks, in either order, and enclosing ones.
    "e\u{301}",
    "a\u{323}\u{302}",
    "o\u{308}\u{323}",
    "1\u{fe0f}\u{20e3}",
    // Emoji: joined, with a skin tone, with a variation selector, flags and half of one.
    "👩\u{200d}👩\u{200d}👧",
    "👍\u{1f3fd}",
    "🧑\u{1f3ff}\u{200d}🚀",
    "❤\u{fe0f}",
    "🇰🇷",
    "🇺",
    // Hangul from its parts, a conjunct, a spacing mark and a sign that comes before its base.
    "\u{1112}\u{1161}\u{11ab}",
    "क\u{94d}षि",
    "กำ",
    "\u{600}١",
    // Joiners, and characters with no width.
    "\u{200d}",
    "\u{200c}",
    "\u{200b}",
    "\u{ad}",
    // Right to left.
    "\u{202e}אב\u{202c}",
    "\u{2067}ع\u{2069}",
    // A terminal's colours, and ends of lines.
    "\u{1b}[1m",
    "\r\n",
    "\u{85}",
    // Wide, and unusual in their cases.
    "\u{3000}",
    "中Ａ",
    "ΑΣ",
    "ǅﬁ",
    "\u{212a}ſ",
];
/// What escapes, quotes, comments or climbs in the common notations.
const SYNTAX: [&str; 20] = [
    r"\n", r"\n", r"\\", r#"\""#, r"\u0041", r"\x41", "%20", "%25", "&amp;", "&#65;", "<a>", "../",
    "//", "/*", "*/", "--", "\"\"", "''", "{}", "${a}",
];
/// What stands between the terms of a text.
const SEPARATORS: [&str; 12] = ["", "", "", " ", " ", "\n", "-", ".", ",", "_", ":", "/"];
/// The bits of the limits that are spelled, the commoner types' more often.
const LIMIT_BITS: [u32; 16] = [7, 8, 15, 16, 31, 31, 32, 32, 32, 53, 63, 63, 64, 64, 127, 128];
/// As many digits as those limits have, and the widths of blocks.
const RUN_LENGTHS: [usize; 12] = [2, 2, 3, 3, 4, 5, 8, 10, 16, 19, 20, 32];
const SHARED_WORDS: usize = 3;
const TERMS: [usize; 12] = [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 6];

#[derive(Clone, Copy)]
enum Term {
    Limit,
    /// Any number with as many digits as a limit.
    LongNumber,
    SmallNumber,
    Cluster,
    Syntax,
    Word,
    /// One of a few words that all phrases of a case have, so that they differ as versions do.
    Shared,
    /// One letter, many times.
    Run,
    /// The term before it.
    Again,
}

/// A phrase takes its terms from one of these.
const THEMES: [&[Term]; 5] = {
    use Term::*;
    [
        &[Limit, Limit, Limit, Limit, LongNumber, LongNumber, SmallNumber, SmallNumber],
        &[Cluster, Cluster, Cluster, Word, Again],
        &[Limit, SmallNumber, Cluster, Word, Word, Run, Run, Again],
        &[Shared, Shared, Shared, Word],
        &[Syntax, Syntax, Syntax, Word],
    ]
};

/// A few terms with separators between them. Without an alphabet it is any text.
pub(super) fn invent(alphabet: Option<&Alphabet>, case_seed: u64, words: &mut Words) -> Vec<char> {
    let mut author = Author { alphabet, case_seed, words };
    let [numbers, clusters, mixed, versions, syntax] = THEMES;
    let themes = match (author.can_spell("0123456789"), author.can_spell("\u{200d}")) {
        (true, true) => [numbers, clusters, clusters, mixed, versions, syntax],
        (true, false) => [numbers, numbers, numbers, numbers, numbers, mixed],
        (false, _) => [clusters, mixed, syntax, versions, versions, versions],
    };
    let theme = Words(case_seed).pick(&themes);
    let (mut phrase, mut term) = (String::new(), String::new());
    for number in 0..author.words.pick(&TERMS) {
        if number > 0 || author.words.one_in(4) {
            phrase += &author.separator();
        }
        let kind = author.words.pick(theme);
        term = Some(author.term(kind, term))
            .filter(|it| author.can_spell(it))
            .unwrap_or_else(|| author.word());
        phrase += &term;
    }
    if author.words.one_in(4) {
        phrase += &author.separator();
    }
    phrase.chars().collect()
}

/// A character of the pieces or the clusters.
pub(super) fn notable_letter(words: &mut Words) -> char {
    let text = if words.one_in(2) { words.pick(&TEXT_PIECES) } else { words.pick(&CLUSTERS) };
    words.pick(&Vec::from_iter(text.chars()))
}

struct Author<'a> {
    alphabet: Option<&'a Alphabet>,
    case_seed: u64,
    words: &'a mut Words,
}

impl Author<'_> {
    fn can_spell(&self, text: &str) -> bool {
        self.alphabet.is_none_or(|it| text.chars().all(|letter| it.number_of(letter).is_some()))
    }

    fn term(&mut self, kind: Term, last: String) -> String {
        match kind {
            Term::Limit => self
                .limit()
                .saturating_add_signed(self.words.pick(&[0, 0, 0, 1, 1, -1]))
                .to_string(),
            Term::LongNumber => {
                (0..=self.limit().ilog10()).map(|_| self.words.below(10).to_string()).collect()
            }
            Term::SmallNumber => {
                let digits = self.words.pick(&[1, 1, 1, 2, 2, 4]);
                format!("{:0digits$}", self.words.below(10_usize.pow(digits as u32)))
            }
            Term::Cluster => self.words.pick(&CLUSTERS).to_owned(),
            Term::Syntax => self.words.pick(&SYNTAX).to_owned(),
            Term::Word => self.word(),
            Term::Shared => {
                let words = &mut Words(mix(self.case_seed, self.words.below(SHARED_WORDS) as u64));
                Author { words, ..*self }.word()
            }
            Term::Run => self.letter().to_string().repeat(self.words.pick(&RUN_LENGTHS)),
            Term::Again => last,
        }
    }

    fn limit(&mut self) -> u128 {
        u128::MAX >> (u128::BITS - self.words.pick(&LIMIT_BITS))
    }

    fn word(&mut self) -> String {
        (0..=self.words.below(3)).map(|_| self.letter()).collect()
    }

    fn letter(&mut self) -> char {
        match self.alphabet {
            Some(alphabet) => alphabet.letter(self.words.below(alphabet.size)),
            None if self.words.one_in(3) => notable_letter(self.words),
            None => self.words.pick(&['a', 'a', 'b', 'z', 'A', 'Z', '0', '9']),
        }
    }

    /// In an alphabet, it is one or two letters that are no digits, such as `.` or `e-`.
    fn separator(&mut self) -> String {
        const TRIES: usize = 32;
        if self.alphabet.is_none() {
            return self.words.pick(&SEPARATORS).to_owned();
        }
        let count = self.words.pick(&[1, 1, 1, 1, 2]);
        (0..TRIES).map(|_| self.letter()).filter(|it| !it.is_ascii_digit()).take(count).collect()
    }
}
