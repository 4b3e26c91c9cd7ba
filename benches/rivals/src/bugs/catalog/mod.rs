//! The bugs. They were chosen from the crates' release notes and fixing commits before any search
//! was run, and none may be dropped or given other inputs for its result.
//!
//! Each shows in a release build, without overflow checks. A panic counts as a failure.

mod collections;
mod encodings;
mod floats;
mod numbers;
mod text;
mod time;

use std::fmt;

use super::inputs::Input;
use super::search::{Search, Test};

/// The longest word, number or other short string.
const SHORT: usize = 20;
/// The longest list or paragraph.
const LONG: usize = 100;

pub struct Bug {
    pub name: &'static str,
    /// The crate and its faulty version.
    pub release: &'static str,
    pub fixed_in: &'static str,
    pub description: &'static str,
    pub test: Box<dyn Search>,
}

impl Bug {
    pub fn label(&self) -> String {
        format!("{} {}", self.release, self.name)
    }
}

impl fmt::Display for Bug {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}, fixed in {}: {}", self.release, self.fixed_in, self.description)
    }
}

pub fn all() -> Vec<Bug> {
    let kinds = [numbers::all, floats::all, time::all, text::all, collections::all, encodings::all];
    kinds.iter().flat_map(|kind| kind()).collect()
}

/// The inputs to search, one that is known to fail, and the property.
fn test<I: Input>(inputs: I, known: I::Value, holds: fn(I::Value) -> bool) -> Box<dyn Search> {
    Box::new(Test { inputs, known, holds })
}

/// The property that a call does not panic.
fn returns<T>(result: T) -> bool {
    std::hint::black_box(result);
    true
}
