//! Keeps a search from stalling on one huge case. A reference in this process cannot be stopped, so
//! a size is tried only after smaller ones have shown that it can be afforded.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::FULL_REACH;
use crate::draws::{Case, Generator, Sizes, TapeSpace};
use crate::engine::Proposal;

/// A case with no more draws than this is always tried.
const SMALL: usize = 1_000;
/// A size may be this many times one that took less than [`AFFORDABLE`].
const STEP: usize = 5;
const AFFORDABLE: Duration = Duration::from_millis(40);

pub(super) struct Ramp {
    /// Cases up to this many draws are tried.
    most_draws: AtomicUsize,
    has_ended: AtomicBool,
    /// After this only small cases are made, so that they get their share of a limited time.
    large_until: Option<Instant>,
}

impl Ramp {
    pub fn new(time: Option<Duration>) -> Self {
        Self {
            most_draws: SMALL.into(),
            has_ended: false.into(),
            large_until: time.map(|time| Instant::now() + time / 4),
        }
    }

    /// Case `number`, or a small one in its place. `rehearse` runs both sides on a case.
    #[inline]
    pub fn next<G: Generator>(
        &self,
        space: &TapeSpace<G>,
        seed: u64,
        number: u64,
        rehearse: &dyn Fn(&Case<G::Input>),
    ) -> Proposal<Case<G::Input>> {
        let is_late = self.large_until.is_some_and(|until| Instant::now() > until);
        match space.numbered(
            seed,
            number,
            if is_late { Sizes::Small } else { Sizes::UpTo(FULL_REACH) },
        ) {
            Ok(Some(case))
                if case.made.draws > self.most_draws.load(Relaxed)
                    && !self.climb(space, &case, rehearse) =>
            {
                space.numbered(seed, number, Sizes::Small)
            }
            proposal => proposal,
        }
    }

    /// Says whether the case turned out to be affordable.
    #[cold]
    fn climb<G: Generator>(
        &self,
        space: &TapeSpace<G>,
        case: &Case<G::Input>,
        rehearse: &dyn Fn(&Case<G::Input>),
    ) -> bool {
        let likes = space.smaller_likes(case).take_while(|_| !self.has_ended.load(Relaxed));
        for like in likes
            .flatten()
            .flatten()
            .filter(|like| STEP * like.made.draws > self.most_draws.load(Relaxed))
        {
            // Twice, since one slow run may be the machine's doing.
            let is_slow = |_| {
                let start = Instant::now();
                rehearse(&like);
                start.elapsed() > AFFORDABLE + Duration::from_micros(like.made.draws as u64)
            };
            match (0..2).all(is_slow) {
                true => self.has_ended.store(true, Relaxed),
                false => self.most_draws.store(STEP * like.made.draws, Relaxed),
            }
        }
        // A generator that has no smaller cases is taken as it is.
        let is_affordable = !self.has_ended.load(Relaxed);
        self.most_draws.fetch_max(if is_affordable { case.made.draws } else { 0 }, Relaxed);
        is_affordable
    }
}
