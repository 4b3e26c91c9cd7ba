//! Names as people type them.

/// A name without its letter case and word breaks, so that `clock_hands` is `clockHands`.
pub(crate) fn simplified(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Says that a puzzle has no solver, family or fault of this name, and which it has.
pub(crate) fn unknown_name(puzzle: &str, what: &str, typed: &str, names: &[&str]) -> String {
    let guess =
        closest(typed, names.iter().copied()).map(|meant| format!(" Did you mean {meant:?}?"));
    format!(
        "{puzzle} has no {what} named {typed:?}.{} It has: {}",
        guess.unwrap_or_default(),
        names.join(", ")
    )
}

/// The name that a mistyped one most likely means.
pub(super) fn closest<'a>(
    typed: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let likeness = |name: &'a str| (strsim::jaro(&typed, &name.to_lowercase()), name);
    let likely = names.into_iter().map(likeness).filter(|(likeness, _)| *likeness > 0.7);
    likely.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}
