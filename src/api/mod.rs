//! The ways in from Rust. Each is a thin layer over the engine's one `run`.
//!
//! `compare` takes any two functions, `check` a user's solver of a puzzle, and `suite` our own
//! solvers. Each makes a space and a judge, runs them within the `settings`, and returns a failure
//! as a `counterexample`.

#[cfg(feature = "puzzles")]
mod check;
mod compare;
mod counterexample;
mod settings;
#[cfg(feature = "puzzles")]
mod suite;

#[cfg(feature = "puzzles")]
pub use check::{Check, assert_correct};
pub use compare::{
    Comparison, Holds, Model, Pair, Steps, assume, compare, label, model, model_from, property,
};
pub use counterexample::Counterexample;
pub use settings::assert_property;
#[cfg(feature = "puzzles")]
pub use suite::{Suite, assert_saved_cases, read_cases};

use crate::engine::Stopped;

#[track_caller]
fn or_panic<T>(result: Result<T, Stopped>) -> T {
    match result {
        Ok(value) => value,
        Err(stopped) => panic!("{stopped}"),
    }
}

/// A saved file's text. Only the command line has the decoder for encodings other than UTF-8.
fn read_text(path: &std::path::Path) -> std::io::Result<String> {
    #[cfg(feature = "cli")]
    return crate::text::read(path);
    #[cfg(not(feature = "cli"))]
    std::fs::read_to_string(path).map(|text| text.trim_start_matches('\u{feff}').to_owned())
}
