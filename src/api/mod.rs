//! The ways in from Rust. Each is a thin layer over the engine's one `run`.

mod check;
mod compare;
mod counterexample;
mod settings;
mod suite;

pub use check::{Check, assert_correct};
pub use compare::{Comparison, Model, Pair, Steps, compare, model, property};
pub use counterexample::Counterexample;
pub use settings::assert_property;
pub use suite::{Suite, assert_saved_cases, read_cases};
