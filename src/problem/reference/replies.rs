//! What a reference has replied so far, so that it answers each case once for all solutions.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use crate::problem::{Care, Content, Expected};
use crate::runner::Way;

/// Replies are kept up to this many bytes in all.
const MOST_BYTES: usize = 32 << 20;

#[derive(Clone)]
pub(super) struct Reply {
    pub expected: Expected<Arc<str>>,
    pub way: Way,
    pub cost: Duration,
}

#[derive(Default)]
pub(super) struct Replies {
    by_fingerprint: HashMap<u64, Reply>,
    bytes: usize,
}

impl Reply {
    /// Whether the reference need not be asked again.
    pub fn suffices(&self, care: Care, may_be_illegal: bool) -> bool {
        match (&self.expected, care) {
            (Expected::Illegal, _) => may_be_illegal,
            (_, Care::Searching) => true,
            (_, Care::Confirming) => false,
            (Expected::Answer(_), Care::Shrinking) => true,
            (Expected::Answer(_), Care::Auditing) => self.way == Way::Plain,
            // It had no time, and shrinking gives it more.
            (_, care) => care == Care::Auditing,
        }
    }
}

impl Replies {
    pub fn to(&self, case: &Content) -> Option<Reply> {
        self.by_fingerprint.get(&case.fingerprint()).cloned()
    }

    pub fn keep(&mut self, case: &Content, reply: Reply) {
        // The latest matter most, since a failure is confirmed against them.
        if self.bytes > MOST_BYTES {
            *self = Self::default();
        }
        self.bytes += size_of::<Reply>() + reply.expected.answer().map_or(0, |it| it.len());
        self.by_fingerprint.insert(case.fingerprint(), reply);
    }

    pub fn forget_the_drivers(&mut self) {
        self.by_fingerprint.retain(|_, it| it.way == Way::Plain && it.expected.answer().is_some());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_suffices_up_to_the_care_that_it_was_got_with() {
        let cares = [Care::Searching, Care::Shrinking, Care::Auditing, Care::Confirming];
        let answer = || Expected::Answer("1".into());
        for (expected, way, may_be_illegal, suffices) in [
            (answer(), Way::Quick, false, [true, true, false, false]),
            (answer(), Way::Plain, false, [true, true, true, false]),
            (Expected::Unaffordable, Way::Quick, false, [true, false, true, false]),
            (Expected::Illegal, Way::Quick, true, [true; 4]),
            (Expected::Illegal, Way::Quick, false, [false; 4]),
        ] {
            let reply = Reply { expected, way, cost: Duration::ZERO };
            assert_eq!(cares.map(|care| reply.suffices(care, may_be_illegal)), suffices);
        }
    }
}
