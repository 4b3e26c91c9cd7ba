//! What a search can afford. `check` and `compare` both keep this account.
//!
//! Cost may lie in the size of a case or in its values, so each case belongs to a *lane*: one class
//! of sizes, and one [`Magnitude`]. A quick case costs its lane nothing, so quick code gets just the
//! cases of the schedule. Slow lanes divide a share of the work evenly, and a lane that has had its
//! part waits. The least lane never does, so nothing can starve the small cases.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use super::steering::Magnitude;
use super::{Case, Sizes};
use crate::engine::{Attempt, Limits, Proposal, Stopped, lock};

/// The least class of sizes goes up to this, or to twice the generator's least case.
const LEAST_SIZE: usize = 16;
/// Each class goes this many times further than the one before. The last has all that is left.
const SIZE_STEP: usize = 4;
const CLASSES: usize = 11;
/// A class that has had no case is taken to be this many times slower than the one before, which
/// lies between linear and quadratic time.
const COST_STEP: u32 = 8;
/// No more steps than this are taken, or a generator that leaves out some sizes could never go on.
const MOST_STEPS: usize = 2;
/// Any case may take this many times the quickest one, and this much for each of its values.
const USUAL_FACTOR: u32 = 3;
const PER_VALUE: Duration = Duration::from_micros(1);
/// It is slow if it takes this much longer still. No forecast from less exceeds the head start.
const SLOW: Duration = Duration::from_micros(1_500);
/// Slow lanes get this share of the work, and each has this much from the start.
const SLOW_SHARE: f64 = 0.5;
const HEAD_START: Duration = Duration::from_millis(100);
/// Unless only time limits a search, a turn that is not refused counts for at least this much work. So
/// large cases get their turn even where the small ones take no time.
const LEAST_TURN: Duration = Duration::from_micros(875);

pub(crate) struct Account<Clock> {
    /// The work that this thread has done so far.
    clock: Clock,
    least_size: usize,
    least_turn: Duration,
    books: Mutex<Books>,
}

#[derive(Default)]
struct Books {
    work: Duration,
    quickest: Option<Duration>,
    /// By class of sizes, and then by magnitude.
    lanes: [[Lane; Magnitude::ALL.len()]; CLASSES],
    has_slow_case: bool,
    /// Those that have used up their head start.
    slow_lanes: u32,
    /// The least that has had a case.
    least_lane: Option<Place>,
}

#[derive(Clone, Copy, Default)]
struct Lane {
    /// The most by which a case took longer than usual. `None` before the first.
    worst: Option<Duration>,
    spent_on_slow: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    class: usize,
    magnitude: Magnitude,
}

impl<Clock: Fn() -> Duration> Account<Clock> {
    pub fn new(least_draws: usize, limits: Limits, clock: Clock) -> Self {
        let is_timed = limits.time.is_some() && limits.cases.is_none();
        Self {
            clock,
            least_size: LEAST_SIZE.max(2 * least_draws),
            least_turn: if is_timed { Duration::ZERO } else { LEAST_TURN },
            books: Mutex::default(),
        }
    }

    /// Makes a case within the sizes that can be afforded, and tries it if it turns out to be so.
    /// `make` gives `None` to pass the turn.
    #[inline]
    pub fn turn<I>(
        &self,
        make: impl FnOnce(Sizes) -> Option<Proposal<Case<I>>>,
        attempt: Attempt<Case<I>>,
    ) -> Result<(), Stopped> {
        let start = (self.clock)();
        let ran = match make(self.sizes()).transpose()? {
            None => None,
            Some(None) => attempt(None).map(|_| None)?,
            Some(Some(case)) => {
                let (place, bulk) = (self.place_of(&case), case.made.bulk());
                let mut books = self.books();
                if !books.is_open(place) {
                    books.work += (self.clock)().saturating_sub(start);
                    return Ok(());
                }
                drop(books);
                attempt(Some(case))?.then_some((place, bulk))
            }
        };
        let (cost, mut books) = ((self.clock)().saturating_sub(start), self.books());
        books.work += cost.max(self.least_turn);
        if let Some((place, bulk)) = ran {
            books.enter(place, bulk, cost);
        }
        Ok(())
    }

    /// Whether no lane is slow, and none is waiting.
    pub fn holds_nothing_back(&self) -> bool {
        let books = self.books();
        let is_open = |class| {
            Magnitude::ALL.iter().all(|&magnitude| books.is_open(Place { class, magnitude }))
        };
        books.slow_lanes == 0 && (0..CLASSES).all(is_open)
    }

    /// The work of all turns so far.
    pub fn work(&self) -> Duration {
        self.books().work
    }

    /// By how much this case may be slower than usual.
    pub fn forecast<I>(&self, case: &Case<I>) -> Duration {
        self.books().forecast(self.place_of(case))
    }

    #[inline]
    fn sizes(&self) -> Sizes {
        let books = self.books();
        if !books.has_slow_case {
            return Sizes::ANY;
        }
        Sizes::of(Magnitude::ALL.map(|magnitude| {
            let class = (0..CLASSES).rfind(|&class| books.is_open(Place { class, magnitude }));
            class.map_or(0, |class| self.least_size.saturating_mul(SIZE_STEP.pow(class as u32)))
        }))
    }

    #[inline]
    fn place_of<I>(&self, case: &Case<I>) -> Place {
        let times = case.made.bulk().saturating_sub(1) / self.least_size;
        let class = times.checked_ilog(SIZE_STEP).map_or(0, |it| it as usize + 1);
        Place { class: class.min(CLASSES - 1), magnitude: case.magnitude() }
    }

    #[inline]
    fn books(&self) -> MutexGuard<'_, Books> {
        lock(&self.books)
    }
}

impl Books {
    #[inline]
    fn enter(&mut self, place: Place, bulk: usize, cost: Duration) {
        let quickest = *self.quickest.insert(self.quickest.map_or(cost, |it| it.min(cost)));
        self.least_lane = Some(self.least_lane.map_or(place, |it| it.min(place)));
        let excess = cost.saturating_sub(USUAL_FACTOR * quickest + PER_VALUE * bulk as u32);
        let lane = &mut self.lanes[place.class][place.magnitude as usize];
        lane.worst = lane.worst.max(Some(excess));
        if excess > SLOW {
            let had_time_left = lane.spent_on_slow < HEAD_START;
            lane.spent_on_slow += cost;
            self.slow_lanes += u32::from(had_time_left && lane.spent_on_slow >= HEAD_START);
            self.has_slow_case = true;
        }
    }

    #[inline]
    fn is_open(&self, place: Place) -> bool {
        let Lane { spent_on_slow, .. } = self.lanes[place.class][place.magnitude as usize];
        let needed = spent_on_slow + self.forecast(place);
        let part = || self.work.mul_f64(SLOW_SHARE) / self.slow_lanes.max(1);
        needed < HEAD_START || needed < HEAD_START + part() || Some(place) == self.least_lane
    }

    /// A lane that has had no case is judged by those with smaller cases or smaller values. Larger
    /// values may be slow by themselves, so they count only against a leap over untimed sizes.
    fn forecast(&self, Place { class, magnitude }: Place) -> Duration {
        let by = |known: usize, most: Magnitude| {
            let lanes = self.lanes[known][..=most as usize].iter();
            let worst = lanes.filter_map(|lane| lane.worst).max()?;
            Some(worst * COST_STEP.pow(MOST_STEPS.min(class - known) as u32))
        };
        let most_at = |known: usize| if class - known > 1 { Magnitude::Any } else { magnitude };
        let by_nearest = || (0..=class).rev().find_map(|known| by(known, most_at(known)));
        self.lanes[class][magnitude as usize].worst.or_else(by_nearest).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::draws::{Closure, TapeSpace};

    fn space() -> TapeSpace<Closure<'static, Vec<u64>>> {
        TapeSpace::new(Closure::new(|d| d.vec(1..=100_000, |d| d.int(1..=1_000_000))))
    }

    /// The lists that are tried in ten seconds, by code that takes so many microseconds for one.
    fn tried(micros: fn(&[u64]) -> u64) -> Vec<Vec<u64>> {
        let (space, now, mut lists) = (space(), Cell::new(Duration::ZERO), Vec::new());
        let account = Account::new(2, Limits::NONE, || now.get());
        for number in (0..).take_while(|_| now.get() < Duration::from_secs(10)) {
            let mut attempt = |case: Option<Case<Vec<u64>>>| {
                let list = case.unwrap().made.input;
                now.set(now.get() + Duration::from_micros(1_000 + micros(&list)));
                lists.push(list);
                Ok(true)
            };
            account.turn(|sizes| Some(space.numbered(0, number, sizes)), &mut attempt).unwrap();
        }
        assert!(now.get() < Duration::from_secs(11), "{:?}", now.get());
        lists
    }

    #[test]
    fn quick_code_gets_every_case() {
        let lists = tried(|list| list.len() as u64 / 10);
        let space = space();
        let scheduled = (0..500).map(|it| space.numbered(0, it, Sizes::ANY).unwrap().unwrap());
        assert!(scheduled.map(|it| it.made.input).eq(lists[..500].iter().cloned()));
        assert!(lists.iter().any(|list| list.len() == 100_000));
    }

    #[test]
    fn a_gap_in_the_sizes_shuts_out_none() {
        let mut books = Books { work: Duration::from_secs(1), ..Books::default() };
        let [small, large] = [0, 8].map(|class| Place { class, magnitude: Magnitude::Any });
        books.enter(small, 1, Duration::from_millis(1));
        books.enter(small, 1, Duration::from_millis(9));
        assert!(books.is_open(large));
    }

    #[test]
    fn small_values_do_not_leap_over_sizes_that_were_slow_with_large_ones() {
        let mut books = Books::default();
        let place = |class, magnitude| Place { class, magnitude };
        books.enter(place(0, Magnitude::Small), 1, Duration::from_micros(1));
        books.enter(place(5, Magnitude::Any), 1, Duration::from_millis(200));
        assert!(books.is_open(place(1, Magnitude::Small)));
        assert!(!books.is_open(place(7, Magnitude::Small)));
    }

    #[test]
    fn cost_in_a_length_starves_neither_short_lists_nor_long_ones() {
        let lists = tried(|list| (list.len() as u64).pow(2));
        assert!(lists.iter().filter(|list| list.len() < 16).count() > 2_000);
        assert!(lists.iter().any(|list| list.len() > 200));
    }

    #[test]
    fn cost_in_a_value_starves_neither_small_values_nor_large_ones() {
        let lists = tried(|list| list[0] / 10);
        assert!(lists.iter().filter(|list| list[0] <= 100).count() > 2_000);
        let on_large = lists.iter().map(|list| list[0] / 10).filter(|&micros| micros > 10_000);
        assert!(on_large.sum::<u64>() < 6_500_000);
        assert!(lists.iter().filter(|list| list[0] > 100_000).count() > 5);
    }
}
