//! Makes the case of one turn of a search.

use std::time::Duration;

use super::quotes::Quotes;
use super::{Case, Examiner, Log, OwnProblem};
use crate::draws::{Script, Sizes, Tape, TapeSpace, mix};
use crate::engine::{Proposal, Stopped};
use crate::problem::Care;
use crate::problem::generators::Generator;
use crate::problem::own::{Cases, MOST_REACH};

/// A case that comes again is run again if it took less than this, since a fault may come and go.
const WORTH_REPEATING: Duration = Duration::from_millis(2);
/// A change is tried this often until it makes a new case.
const TRIES: u64 = 6;

/// How one case is made.
pub(super) enum Turn<'a> {
    /// The schedule's case with this number.
    Scheduled(u64),
    Listed(Option<Box<Case>>),
    /// This one, changed a little.
    Changed(&'a Case),
    /// The same, or a new one in its styles.
    Varied(&'a Case),
    /// This one with its lists made equal, or nearly.
    Twinned(&'a Case),
    /// One with something from the sources, which may be put into this one.
    Quoting(&'a Case),
}

pub(super) struct Supplies<'a> {
    pub space: &'a TapeSpace<Generator>,
    quotes: Quotes,
    log: &'a Log<Case>,
    cases: &'a Cases,
    seed: u64,
}

impl<'a> Supplies<'a> {
    pub fn new(
        examiner: &'a Examiner<OwnProblem>,
        space: &'a TapeSpace<Generator>,
        seed: u64,
    ) -> Self {
        Self {
            space,
            quotes: Quotes::of(examiner),
            log: &examiner.log,
            cases: &examiner.problem.cases,
            seed,
        }
    }

    /// `None` if the turn has nothing that is worth a run.
    pub fn case(
        &self,
        turn: &Turn,
        number: u64,
        sizes: Sizes,
        may_skip_repeats: bool,
    ) -> Option<Proposal<Case>> {
        let seeds = (0..TRIES).map(|it| mix(mix(!self.seed, number), it));
        let new = |make: &dyn Fn(u64) -> Proposal<Case>| {
            seeds.map(|seed| self.if_new_and_legal(make(seed)?)).find(|it| !matches!(it, Ok(None)))
        };
        let proposal = match turn {
            Turn::Scheduled(number) => {
                self.space.numbered(self.seed, *number, sizes.up_to(MOST_REACH))
            }
            Turn::Listed(case) => Ok(Some(*case.clone()?)),
            Turn::Changed(case) => new(&|seed| self.changed(case, seed))?,
            Turn::Varied(case) => new(&|seed| match &case.script {
                Script::Fresh(recipe) if seed.is_multiple_of(3) => {
                    self.space.alike(recipe, mix(seed, 0))
                }
                _ => self.changed(case, seed),
            })?,
            Turn::Twinned(case) => new(&|seed| self.space.twinned(&self.tape_of(case)?, seed))?,
            Turn::Quoting(host) => new(&|seed| self.quotes.case(self.space, host, seed))?,
        };
        let is_dear = |cost: Duration| may_skip_repeats && cost >= WORTH_REPEATING;
        let is_needless =
            matches!(&proposal, Ok(Some(case)) if self.cost_of(case).is_some_and(is_dear));
        (!is_needless).then_some(proposal)
    }

    /// A change that is not legal says nothing of how many new cases are.
    fn if_new_and_legal(&self, case: Option<Case>) -> Proposal<Case> {
        let Some(case) = case.filter(|it| self.cost_of(it).is_none()) else { return Ok(None) };
        Ok(self.cases.is_legal(&case.made.input, Care::Searching)?.then_some(case))
    }

    /// `None` unless an earlier round has run it. What this one has run depends on the threads.
    fn cost_of(&self, case: &Case) -> Option<Duration> {
        let fingerprint = case.made.input.content.fingerprint();
        let entries = self.log.entries();
        entries
            .runs
            .get(&fingerprint)
            .filter(|it| it.generation < entries.generation)
            .map(|it| it.cost)
    }

    fn changed(&self, case: &Case, seed: u64) -> Proposal<Case> {
        self.space.changed(&self.tape_of(case)?, seed)
    }

    /// A format can tell the draws of any case, and a generator only those of its own.
    fn tape_of(&self, case: &Case) -> Result<Tape, Stopped> {
        let read =
            self.space.generator.format().map(|it| it.draws_of(case.made.input.content.as_str()));
        let script = read.and_then(Result::ok).map_or_else(|| case.script.clone(), Script::BySite);
        Ok(self.space.play(script)?.map(|it| it.tape()).unwrap_or_default())
    }
}
