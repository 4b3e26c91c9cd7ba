//! What the benchmarks share.

/// Whether the command line asks for this row: `cargo bench --bench NAME -- WORD` keeps the rows
/// whose name starts with the word.
pub fn is_wanted(name: &str) -> bool {
    let mut words = std::env::args().skip(1).filter(|word| !word.starts_with('-')).peekable();
    words.peek().is_none() || words.any(|word| name.starts_with(&word))
}

/// The middle value.
pub fn median<T: Copy + PartialOrd>(mut values: Vec<T>) -> T {
    values.sort_by(|a, b| a.partial_cmp(b).expect("measurements are ordered"));
    values[values.len() / 2]
}
