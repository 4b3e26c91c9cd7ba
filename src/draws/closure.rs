//! A Rust closure as a generator.

use std::fmt::Debug;

use super::source::Abandoned;
use super::{Draws, Effort, Generated, Generator, Made, Script};
use crate::engine::{Stopped, contain};

pub(crate) struct Closure<'a, I> {
    pub generate: Box<dyn Fn(&mut Draws) -> I + Send + Sync + 'a>,
    /// Whether inputs are ordered by their `Debug` text. That is for bytes, whose own order says
    /// little: 256 is `00 01`, which is simpler than the `01 00` of 1.
    pub is_ordered_by_text: bool,
}

impl<I: Debug + Send + Sync> Generator for Closure<'_, I> {
    type Input = I;

    const EFFORT: Effort = Effort { least_guesses: 8, most_guesses: 3_000, most_work: 25_000_000 };

    #[inline]
    fn generate(&self, script: &Script, records: bool) -> Result<Generated<I>, Stopped> {
        let mut draws = Draws::new(script, records);
        let input = match contain(|| (self.generate)(&mut draws)) {
            Ok(input) => input,
            Err(panic) => {
                return match panic.payload.downcast_ref() {
                    Some(Abandoned::Rejected) => Ok(Generated::Rejected),
                    Some(Abandoned::Overran) => Ok(Generated::Overran),
                    None => Err(Stopped(format!("the generator {panic}"))),
                };
            }
        };
        let (draws, tape) = draws.finish();
        let spelling = (records && self.is_ordered_by_text).then(|| format!("{input:?}"));
        let size = spelling.as_ref().map_or(draws, String::len);
        Ok(Generated::Made(Made { input, draws, size, spelling, tape }))
    }

    fn identify(&self, input: &I) -> String {
        format!("{input:?}")
    }
}
