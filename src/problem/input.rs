//! A case of a user's problem, and where it comes from.

use std::sync::Arc;
use std::time::Duration;

use super::Content;

#[derive(Clone)]
pub struct Input {
    pub content: Content,
    pub origin: Origin,
    pub worth: Worth,
}

/// What a search wants to know of a case.
#[derive(Clone, Copy, PartialEq)]
pub enum Worth {
    /// Only how the solution ends.
    Timing,
    /// The answer too. The reference gets this long beyond its usual time.
    Comparing(Duration),
}

#[derive(Clone, PartialEq)]
pub enum Origin {
    Drawn,
    /// Made to be large and slow.
    Shaped {
        /// What a report says of it, if it is made to attack some algorithm.
        attack: Option<String>,
    },
    /// The user's own, with the answer that is stated for it.
    Given {
        name: String,
        answer: Option<Arc<str>>,
    },
    /// Shrunk from a case that a format has read.
    Edited,
}

impl Input {
    pub fn new(content: Content, origin: Origin) -> Self {
        Self { content, origin, worth: Worth::Comparing(Duration::ZERO) }
    }

    pub fn stated_answer(&self) -> Option<&str> {
        if let Origin::Given { answer, .. } = &self.origin { answer.as_deref() } else { None }
    }
}
