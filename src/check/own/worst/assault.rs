//! Tries each attack in the place of one list of a large case.

use std::time::Duration;

use super::attacks::Attack;
use super::{Design, Experiment, Measured, PROBES, Stage};
use crate::draws::steering::{Focus, Range, Shape};
use crate::draws::{Script, Site, Tape, sites};
use crate::engine::Stopped;
use crate::problem::input::{Origin, Worth};
use crate::problem::{Care, Expected, Oracle};

/// A shorter list is quick even in quadratic time, and no attack needs a longer one than the second.
const LEAST_LENGTH: usize = 20_000;
const REACH: u64 = 200_000;
/// No attack begins after this much work on them.
const MOST_WORK: Duration = Duration::from_secs(3);

/// The list of a case that is replaced.
struct Target {
    tape: Tape,
    places: Vec<usize>,
    range: Range,
}

impl Experiment<'_, '_> {
    pub(super) fn attack(&mut self, largest: &Measured) -> Result<(), Stopped> {
        let Some(target) = self.target(largest)? else { return Ok(()) };
        let (problem, space) = (self.examiner.problem, self.space);
        let attacks = Attack::all_on(self.examiner.solution.source());
        let worth = self.pace.worth(target.tape.len());
        let make = |number: usize| {
            let played = target.with(attacks[number]).map(|script| space.play(script));
            let Some(mut case) = played.transpose()?.flatten() else { return Ok(None) };
            case.made.input.origin = Origin::Shaped { attack: Some(attacks[number].target()) };
            case.made.input.worth = worth;
            // If only this slows the reference down, the judge has no such test.
            let is_fair = worth == Worth::Timing
                || problem.expect(&case, Care::Searching)? != Expected::Unaffordable;
            Ok(is_fair.then_some(case))
        };
        self.try_each(attacks.len(), MOST_WORK, make).map(drop)
    }

    /// Of the long lists of a random case, the first with the widest range.
    fn target(&self, largest: &Measured) -> Result<Option<Target>, Stopped> {
        if self.searcher.failing.is_some() || largest.bulk < LEAST_LENGTH {
            return Ok(None);
        }
        let design = match self.count_of_tests()? {
            Some(tests) => {
                Design { focus: Focus::AllBut(tests), ..Design::plain(REACH, Shape::Random) }
            }
            None => Design::plain(largest.design.reach.min(REACH), Shape::Random),
        };
        let tape = self.recorded(&design, Stage::Full)?;
        let lists = sites(&tape).into_iter().filter(|(_, places)| places.len() >= LEAST_LENGTH);
        let targets = lists.map(|(_, places)| {
            let range = Range { low: tape[places[0]].low, high: tape[places[0]].high };
            Target { tape: tape.clone(), places, range }
        });
        Ok(targets.min_by_key(|it| std::cmp::Reverse(it.range.span())))
    }

    /// The first count, if the second is drawn again for each of it.
    fn count_of_tests(&self) -> Result<Option<Site>, Stopped> {
        let [first, second, ..] = self.space.habits()?.counts[..] else { return Ok(None) };
        let tape = self.recorded(&Design::plain(PROBES[0], Shape::Random), Stage::Timing)?;
        Ok((tape.iter().filter(|draw| draw.site == second).count() > 1).then_some(first))
    }

    fn recorded(&self, design: &Design, stage: Stage) -> Result<Tape, Stopped> {
        let script = design.script(self.space, self.searcher.limits.seed, stage)?;
        Ok(self.space.play(script)?.map(|case| case.tape()).unwrap_or_default())
    }
}

impl Target {
    fn with(&self, attack: Attack) -> Option<Script> {
        let mut draws = self.tape.to_vec();
        let list = attack.list(self.places.len(), self.range)?;
        self.places.iter().zip(list).for_each(|(&at, value)| draws[at].value = value);
        Some(Script::BySite(draws.into()))
    }
}
