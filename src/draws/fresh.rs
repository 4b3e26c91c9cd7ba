//! New draws for a generator in this process. A search spends most of its time here, so the usual
//! draw, which has the site and the range of the one before it, takes two multiplications.

use super::random::{Words, below, between};
use super::steering::{Anchor, Guide, Interval, Range, Reached, Recipe, Steering};
use super::{Role, Site};

/// One of a guide's intervals, worked out for a range as offsets from its low end.
#[derive(Clone, Copy, Default)]
struct Part {
    start: u64,
    /// How many values it has, or 0 if it has not been worked out or cannot be.
    width: u64,
}

/// An interval around the last value, as the least step from it and the number of steps.
#[derive(Clone, Copy, Default)]
struct Steps {
    least: i16,
    /// 0 unless the interval is of this kind, and has been worked out.
    count: u16,
}

/// The state of one site.
#[derive(Clone, Copy)]
struct Track {
    site: Site,
    guide: Guide,
    range: Range,
    parts: [Part; 4],
    near_last: [Steps; 4],
    last: Option<i128>,
    /// How many of its draws have been rising or falling.
    steps: u64,
}

/// The draws of one new case.
pub(super) struct Fresh {
    steering: Steering,
    words: Words,
    /// The site of the last value.
    current: Option<Track>,
    others: Vec<Track>,
}

impl Fresh {
    #[inline]
    pub fn new(recipe: Recipe) -> Self {
        let words = Words(recipe.seed);
        Self { steering: Steering::new(recipe), words, current: None, others: Vec::new() }
    }

    pub fn parts(&mut self) -> (&Recipe, &mut Words) {
        (&self.steering.recipe, &mut self.words)
    }

    #[inline]
    pub fn into_reached(self) -> Vec<Reached> {
        self.steering.reached
    }

    /// Makes each site ask for its guide again, if the case has gone on too long.
    pub fn note_progress(&mut self, used: usize) {
        if used >= self.steering.restless_from() {
            (self.current, self.others) = (None, Vec::new());
        }
    }

    /// The value of draw number `used`.
    #[inline(always)]
    pub fn draw(&mut self, site: Site, range: Range, role: Role, used: usize) -> i128 {
        let word = self.words.next();
        if role != Role::Count
            && let Some(track) = &mut self.current
            && (track.site, track.range) == (site, range)
            && let Part { start, width: width @ 1.. } = track.parts[word as usize % 4]
        {
            let value = range.low + i128::from(start + below(word, width));
            track.last = Some(value);
            return value;
        }
        if role != Role::Count
            && let Some(track) = &mut self.current
            && (track.site, track.range) == (site, range)
            && let (Steps { least, count: count @ 1.. }, Some(last)) =
                (track.near_last[word as usize % 4], &mut track.last)
        {
            let step = i128::from(least) + i128::from(below(word, count.into()));
            *last = range.clamp(last.saturating_add(step));
            return *last;
        }
        match role {
            _ if range.low == range.high && role == Role::Count => range.low,
            Role::Count => self.draw_count(site, range, used, word),
            _ => self.draw_slowly(site, range, role, used, word),
        }
    }

    #[inline(never)]
    fn draw_count(&mut self, site: Site, range: Range, used: usize, word: u64) -> i128 {
        let guide = self.steering.guide(site, range, Role::Count, used);
        Track::new(site, guide, range).draw(word, None)
    }

    #[inline(never)]
    fn draw_slowly(
        &mut self,
        site: Site,
        range: Range,
        role: Role,
        used: usize,
        word: u64,
    ) -> i128 {
        let latest = self.current.as_ref().and_then(|track| track.last);
        let track = match &mut self.current {
            Some(track) if track.site == site => track,
            Some(track) => match self.others.iter_mut().find(|other| other.site == site) {
                Some(other) => {
                    std::mem::swap(track, other);
                    track
                }
                None => {
                    let new = Track::new(site, self.steering.guide(site, range, role, used), range);
                    self.others.push(std::mem::replace(track, new));
                    track
                }
            },
            none => {
                none.insert(Track::new(site, self.steering.guide(site, range, role, used), range))
            }
        };
        if track.range != range {
            (track.parts, track.near_last) = Default::default();
            track.range = range;
        }
        track.draw(word, latest)
    }
}

impl Track {
    #[inline]
    fn new(site: Site, guide: Guide, range: Range) -> Self {
        Self {
            site,
            guide,
            range,
            parts: Default::default(),
            near_last: Default::default(),
            last: None,
            steps: 0,
        }
    }

    #[inline]
    fn draw(&mut self, word: u64, latest: Option<i128>) -> i128 {
        let (index, range) = (word as usize % 4, self.range);
        let value = match self.parts[index] {
            Part { start, width: width @ 1.. } => {
                range.low + i128::from(start + below(word, width))
            }
            _ => {
                let Interval { from, least, to, most } = self.guide.interval(index, range);
                if matches!(from, Anchor::Last | Anchor::Latest) {
                    self.near_last[index] =
                        Steps { least: least as i16, count: (most - least + 1) as u16 };
                }
                let start = self.place_of(from, latest);
                let end = if to == from { start } else { self.place_of(to, latest) };
                let (least, most) = (start.saturating_add(least), end.saturating_add(most));
                if matches!(from, Anchor::Low | Anchor::High | Anchor::Simplest) {
                    self.remember(index, least, most);
                }
                range.clamp(between(word, least, most))
            }
        };
        *self.last.insert(value)
    }

    #[inline]
    fn place_of(&mut self, anchor: Anchor, latest: Option<i128>) -> i128 {
        let range = self.range;
        let is_inside = |value: &i128| (range.low..=range.high).contains(value);
        match anchor {
            Anchor::Low => range.low,
            Anchor::High => range.high,
            Anchor::Simplest => range.simplest(),
            Anchor::Last => self.last.filter(is_inside).unwrap_or_else(|| self.guide.first(range)),
            Anchor::Latest => latest.filter(is_inside).unwrap_or_else(|| self.guide.first(range)),
            Anchor::Rising => range.low.wrapping_add_unsigned(self.next_step()),
            Anchor::Falling => range.high.wrapping_sub_unsigned(self.next_step()),
        }
    }

    fn next_step(&mut self) -> u128 {
        let (step, last_step) = (self.steps % self.guide.period, self.guide.period - 1);
        self.steps += 1;
        self.range.span().saturating_mul(step.into()) / u128::from(last_step)
    }

    #[inline]
    fn remember(&mut self, index: usize, least: i128, most: i128) {
        if self.range.span() > u64::MAX.into() {
            return;
        }
        // Of all 2^64 values, this leaves out the last, which the styles and boundaries have.
        let width = (most.abs_diff(least) as u64).saturating_add(1);
        let part = Part { start: least.abs_diff(self.range.low) as u64, width };
        match self.guide.is_single() {
            true => self.parts = [part; 4],
            false => self.parts[index] = part,
        }
    }
}
