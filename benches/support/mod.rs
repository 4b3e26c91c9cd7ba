//! What the benchmarks share.

#![allow(dead_code, reason = "no benchmark needs all of it")]

/// The interpreter itself, since `python3` may be a wrapper script that is slow to start.
pub fn python() -> &'static str {
    static PATH: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| {
        let asked = std::process::Command::new("python3")
            .args(["-c", "import sys; print(sys.executable)"])
            .output();
        String::from_utf8_lossy(&asked.expect("Python is installed").stdout).trim().to_owned()
    });
    &PATH
}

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
