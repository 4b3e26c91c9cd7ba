//! A Rust closure as a generator.

use std::fmt::Debug;

use super::source::Abandoned;
use super::{Costs, Draws, Generated, Generator, Made, Script};
use crate::engine::{Stopped, contain};

pub(crate) struct Closure<'a, I> {
    generate: Box<dyn Fn(&mut Draws) -> I + Send + Sync + 'a>,
}

impl<'a, I> Closure<'a, I> {
    pub fn new(generate: impl Fn(&mut Draws) -> I + Send + Sync + 'a) -> Self {
        Self { generate: Box::new(generate) }
    }
}

impl<I: Debug + Send + Sync> Generator for Closure<'_, I> {
    type Input = I;

    fn costs(&self) -> Costs {
        Costs {
            least_guesses: 8,
            most_guesses: 3_000,
            guessing_draws: 3_000_000,
            most_listed: 0,
            most_recorded: Script::MOST_DRAWS,
        }
    }

    fn patches_lists(&self) -> bool {
        true
    }

    #[inline]
    fn generate(&self, script: &Script, records: bool) -> Result<Generated<I>, Stopped> {
        let mut has_made_bytes = false;
        let mut generated = with_draws(script, records, |draws| {
            let input = (self.generate)(draws);
            has_made_bytes = draws.has_made_bytes;
            input
        });
        // An input with an `Arbitrary` value in it is ordered by its text. The order of the bytes
        // says little: 256 is `00 01`, which is simpler than the `01 00` of 1.
        if records
            && has_made_bytes
            && let Ok(Generated::Made(made)) = &mut generated
        {
            made.size = made.spelling.insert(format!("{:?}", made.input)).len();
        }
        generated
    }

    fn identify(&self, input: &I) -> String {
        format!("{input:?}")
    }
}

/// Runs a generator in this process. The size of what it makes is the number of its draws.
#[inline]
pub(crate) fn with_draws<I>(
    script: &Script,
    records: bool,
    generate: impl FnOnce(&mut Draws) -> I,
) -> Result<Generated<I>, Stopped> {
    let mut draws = Draws::new(script, records);
    match contain(|| generate(&mut draws)) {
        Ok(input) => {
            let (used, size) = (draws.used(), draws.used() + draws.ballast);
            let (tape, reached) = draws.finish();
            Ok(Generated::Made(Made { input, draws: used, size, spelling: None, tape, reached }))
        }
        Err(panic) => match panic.payload.downcast_ref() {
            Some(Abandoned::Rejected) => Ok(Generated::Rejected),
            Some(Abandoned::Overran) => Ok(Generated::Overran),
            None if panic.is_unmet_assumption() => Ok(Generated::Rejected),
            None => Err(Stopped(format!("the generator {panic}"))),
        },
    }
}
