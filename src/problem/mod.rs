//! Any problem, as a user's files give it: a generator, and perhaps a reference and a checker.

mod answers;
mod checker;
mod describe;
mod exhibit;
mod generator;
mod given;
mod helper;
mod input;
mod judge;
mod reference;
mod worst;

use std::time::Duration;

use anyhow::Result;
pub use checker::Checker;
pub use exhibit::saved_text;
pub use generator::Generator;
pub use given::{read_given, samples_beside};
pub use helper::Role;
pub use input::{Content, Input};
pub use judge::Problem;
pub use reference::Reference;
use serde_json::Value;

use crate::draws::TapeSpace;
use crate::engine::Stopped;

pub type Case = crate::draws::Case<Input>;
pub type Space = TapeSpace<Generator>;
pub type Searcher<'a> = crate::engine::Searcher<'a, Case, Value>;

/// The reach of the search's own cases. Larger ones are too slow to make by the thousand, and are
/// left to the search for the worst case.
const MOST_REACH: u64 = 2_000;
/// The reach of the cases that are not steered.
const PLAIN_REACH: u64 = 32;
/// What the search for the worst case takes, unless it is on the way to a timeout.
const WORST_CASE_TIME: Duration = Duration::from_millis(3_500);

impl Problem {
    /// Small cases first. Then, unless only a number of cases was asked for, the worst ones.
    pub fn search(&self, space: &Space, searcher: &mut Searcher) -> Result<(), Stopped> {
        let seed = searcher.limits.seed;
        // There is time for few cases, and some faults need counts in the generator's own
        // proportions. Even numbers are never the rare large cases.
        searcher.try_enough(1, &|number| match number >= 64 && [0, 2].contains(&(number % 6)) {
            true => space.plain(seed, number, PLAIN_REACH),
            false => space.numbered(seed, number, MOST_REACH),
        })?;
        if searcher.failing.is_some() || searcher.deadline.take().is_none() {
            return Ok(());
        }
        self.reference.iter().for_each(|reference| reference.grant(WORST_CASE_TIME / 2));
        worst::search(space, searcher, WORST_CASE_TIME, self.solution.rules.allowance.time)
    }
}
