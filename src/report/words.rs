//! Numbers and users' text as they stand in sentences.

use unicode_width::UnicodeWidthStr;

use crate::engine::Verdict;

/// "1 move", "2 moves".
pub(crate) fn counted(count: impl Into<u64>, noun: &str) -> String {
    let (count, one, many) = (count.into(), format!("{{}} {noun}"), format!("{{}} {noun}s"));
    let (one, many) = (one.as_str(), many.as_str());
    tr!(one | many % count, with_commas(count))
}

/// With spaces after it up to this many columns of a terminal, where a Korean letter takes two.
pub(crate) fn padded(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(text.width()))
}

pub(crate) fn verdict_name(verdict: Verdict) -> String {
    match verdict {
        Verdict::WrongAnswer => tr!("wrong-answer"),
        Verdict::Crash => tr!("crash"),
        Verdict::Timeout => tr!("timeout"),
        Verdict::OutOfMemory => tr!("out-of-memory"),
    }
}

/// 1234567 as "1,234,567".
pub(crate) fn with_commas(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// Escapes everything that a terminal would obey instead of showing, line breaks included.
pub(crate) fn printable(text: &str) -> String {
    let reorders = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            '\t' => shown.push(c),
            _ if c.is_control() || reorders(c) => shown.extend(c.escape_default()),
            _ => shown.push(c),
        }
    }
    shown
}

/// At most this many characters, with the middle left out of a longer text.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    let count = text.chars().count();
    if count <= most {
        return text.to_owned();
    }
    let (start, end) = (text.chars().take(most - most / 4), text.chars().skip(count - most / 4));
    let gap = format!(" ... {} ... ", tr!("{} more", counted((count - most) as u64, "character")));
    start.chain(gap.chars()).chain(end).collect()
}
