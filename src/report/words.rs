//! Numbers and users' text as they stand in sentences.

use unicode_width::UnicodeWidthStr;

use crate::engine::Verdict;

/// "1 move", "2 moves".
pub(crate) fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    let one = format!("{{}} {noun}");
    let many = format!("{{}} {noun}s");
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

/// As "2.5 ms" or "1.25 s".
#[cfg(feature = "cli")]
pub(crate) fn duration(time: std::time::Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..1.0 => format!("{:.1} ms", 1e3 * seconds),
        seconds => format!("{seconds:.2} s"),
    }
}

/// Words as a shell takes them. No argument can hold the one character that cannot be quoted.
#[cfg(feature = "cli")]
pub(crate) fn command_line(words: &[String]) -> String {
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}

/// A path that starts with a dash would be taken for a flag.
#[cfg(feature = "cli")]
pub(crate) fn as_argument(path: &std::path::Path) -> String {
    let path = path.to_string_lossy();
    if path.starts_with('-') { format!("./{path}") } else { path.into_owned() }
}

/// The name that a mistyped one most likely means.
#[cfg(any(feature = "puzzles", feature = "format"))]
pub(crate) fn nearest<'a>(typed: &str, names: &[&'a str]) -> Option<&'a str> {
    const LIKELY: f64 = 0.7;
    let typed = typed.to_lowercase();
    let likeness = |name: &&'a str| (strsim::jaro(&typed, &name.to_lowercase()), *name);
    let likely = names.iter().map(likeness).filter(|(likeness, _)| *likeness > LIKELY);
    likely.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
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
    let start = text.chars().take(most - most / 4);
    let end = text.chars().skip(count - most / 4);
    let gap = format!(" ... {} ... ", tr!("{} more", counted((count - most) as u64, "character")));
    start.chain(gap.chars()).chain(end).collect()
}
