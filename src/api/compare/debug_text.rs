//! The shape of a value, as far as its `Debug` text shows it.

/// Values are taken apart only so deep, since each level reads its text again.
pub(super) const MOST_LEVELS: usize = 12;

/// A text that ends in brackets, such as `Some(1)` or `Point { x: 1, y: 2 }`.
pub(super) struct Bracketed<'t> {
    /// Up to the opening bracket, with it.
    pub opening: &'t str,
    pub items: Vec<&'t str>,
    /// From the closing bracket on.
    pub closing: &'t str,
}

impl<'t> Bracketed<'t> {
    pub fn of(text: &'t str) -> Option<Self> {
        let marks = Vec::from_iter(structure(text).filter(|mark| mark.depth == 1));
        let [first, .., last] = &marks[..] else { return None };
        let items = marks.windows(2).map(|pair| text[pair[0].at + 1..pair[1].at].trim());
        Some(Self {
            opening: &text[..=first.at],
            items: items.filter(|item| !item.is_empty()).collect(),
            closing: &text[last.at..],
        })
    }
}

/// What stands before the colon in an entry of a map or a field of a struct, and what after it.
pub(super) fn split_entry(item: &str) -> Option<(&str, &str)> {
    let mut colons = outside_quotes(item).scan(0, |depth, (at, letter)| {
        *depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
        Some((*depth == 0 && item[at..].starts_with(": ")).then_some(at))
    });
    colons.find_map(|at| at).map(|at| (&item[..at], &item[at + ": ".len()..]))
}

/// The most brackets that are open at once.
pub(super) fn depth_of(text: &str) -> usize {
    structure(text).map(|mark| mark.depth).max().unwrap_or(0)
}

/// A bracket or a comma outside quotation marks.
struct Punctuation {
    at: usize,
    /// The brackets that are open there, its own included.
    depth: usize,
}

fn structure(text: &str) -> impl Iterator<Item = Punctuation> {
    let mut depth = 0_usize;
    outside_quotes(text).filter_map(move |(at, letter)| {
        depth += usize::from("([{".contains(letter));
        let mark = "([{,}])".contains(letter).then_some(Punctuation { at, depth });
        depth = depth.saturating_sub(usize::from(")]}".contains(letter)));
        mark
    })
}

fn outside_quotes(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut quote, mut is_escaped) = (None, false);
    text.char_indices().filter(move |&(_, letter)| {
        let was_escaped = std::mem::take(&mut is_escaped);
        match (quote, letter) {
            _ if was_escaped => {}
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) => quote = (letter != open).then_some(open),
            (None, '"' | '\'') => quote = Some(letter),
            (None, _) => return true,
        }
        false
    })
}

/// The lines of a string, still escaped. `None` for the text of anything else.
pub(super) fn lines_of_string(text: &str) -> Option<Vec<&str>> {
    let inside = text.strip_prefix('"')?.strip_suffix('"')?;
    let (mut lines, mut start, mut letters) = (Vec::new(), 0, inside.char_indices());
    while let Some((at, letter)) = letters.next() {
        if letter == '\\' && letters.next().is_some_and(|(_, escaped)| escaped == 'n') {
            lines.push(&inside[start..at]);
            start = at + r"\n".len();
        }
    }
    lines.push(&inside[start..]);
    Some(lines)
}

/// Whether two texts show equal values, whatever the order of their maps and the signs of their zeros.
pub(super) fn is_same(one: &str, other: &str) -> bool {
    one == other || canonical(one) == canonical(other)
}

/// The one text of all that are the same.
pub(super) fn canonical(text: &str) -> String {
    canonical_within(text, MOST_LEVELS)
}

fn canonical_within(text: &str, levels: usize) -> String {
    const NEGATIVE_ZERO: &str = "-0.0";
    let inner = |text: &str| canonical_within(text, levels - 1);
    if text == NEGATIVE_ZERO {
        return "0.0".to_owned();
    } else if levels == 0 || !text.contains('{') && !text.contains(NEGATIVE_ZERO) {
        return text.to_owned();
    } else if let Some((key, value)) = split_entry(text) {
        return format!("{}: {}", inner(key), inner(value));
    }
    let Some(Bracketed { opening, items, closing }) = Bracketed::of(text) else {
        return text.to_owned();
    };
    let mut items = Vec::from_iter(items.into_iter().map(inner));
    if opening == "{" {
        items.sort();
    }
    format!("{opening}{}{closing}", items.join(", "))
}
