//! A function that needs no reference.

use std::fmt::Debug;

use super::pair::Pair;
use crate::engine::Panic;

/// Finds the smallest input on which a function panics, or returns `false` or an `Err`.
///
/// ```
/// let found = gridcheck::property(|s: &str| assert_eq!(s.to_lowercase().len(), s.len()))
///     .inputs(|d| d.text(0..=20))
///     .run()
///     .unwrap_err();
/// assert_eq!(found.case().chars().count(), 1);
/// ```
pub fn property<'a, I: ?Sized, R: Holds>(
    test: impl Fn(&I) -> R + Send + Sync + 'a,
) -> Pair<'a, I, bool> {
    Pair::new(|_: &I| true, move |input: &I| test(input).holds())
}

/// Discards the current case unless the condition holds. Another takes its place, and a run that
/// discards nearly every case is an error.
///
/// ```
/// gridcheck::property(|&(a, b): &(u8, u8)| {
///     gridcheck::assume(b != 0);
///     a / b * b + a % b == a
/// })
/// .inputs(|d| (d.int(..), d.int(..)))
/// .assert();
/// ```
///
/// # Panics
///
/// If the condition does not hold outside a comparison, or on another thread than its own.
#[track_caller]
pub fn assume(condition: bool) {
    if !condition {
        std::panic::panic_any(Panic::UNMET_ASSUMPTION);
    }
}

/// What a [`property`] may return: `()`, a `bool`, or a `Result` of either.
#[diagnostic::on_unimplemented(
    message = "a property cannot return `{Self}`",
    note = "return `()`, a `bool`, or a `Result` of either"
)]
pub trait Holds {
    /// Whether the property holds, or the text of its error.
    fn holds(self) -> Result<bool, String>;
}

impl Holds for () {
    fn holds(self) -> Result<bool, String> {
        Ok(true)
    }
}

impl Holds for bool {
    fn holds(self) -> Result<bool, String> {
        Ok(self)
    }
}

impl<T: Holds, E: Debug> Holds for Result<T, E> {
    fn holds(self) -> Result<bool, String> {
        self.map_err(|error| format!("Err({error:?})"))?.holds()
    }
}

/// A way to name `!`, which a function that only panics returns.
pub trait Function {
    type Output;
}

impl<T> Function for fn() -> T {
    type Output = T;
}

impl Holds for <fn() -> ! as Function>::Output {
    fn holds(self) -> Result<bool, String> {
        self
    }
}
