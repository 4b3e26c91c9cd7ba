//! New draws for a generator in this process.
//!
//! A search spends most of its time here, and mostly in lists: one site, asking for one range again
//! and again. So when a draw repeats the one before it, a whole block is drawn [`Ahead`].

use super::ahead::{Ahead, BLOCK, Stretch};
use super::random::{Words, below, between};
use super::steering::{Anchor, Guide, Interval, Range, Reached, Recipe, Steering};
use super::{Role, Site};

/// A site's first block is short, since it may be all that a case needs.
const FIRST_BLOCK: usize = 12;
/// A block that is used up is followed by one this many times longer.
const BLOCK_GROWTH: usize = 6;

/// What a generator asks for.
#[derive(Clone, Copy)]
pub(super) struct Ask {
    pub site: Site,
    pub range: Range,
    pub role: Role,
}

/// The state of one site.
struct Track {
    site: Site,
    guide: Guide,
    range: Range,
    stretches: [Stretch; 4],
    last: Option<i128>,
    /// How many of its draws have been rising or falling.
    steps: u64,
    /// How many values its next block gets.
    block: usize,
}

/// The draws of one new case.
pub(super) struct Fresh {
    steering: Steering,
    words: Words,
    tracks: Vec<Track>,
    /// The track of the latest value.
    current: usize,
}

impl Fresh {
    #[inline(always)]
    pub fn new(recipe: Recipe) -> Self {
        let (words, tracks) = (Words(recipe.seed), Vec::with_capacity(2));
        Self { steering: Steering::new(recipe), words, tracks, current: 0 }
    }

    pub fn recipe_and_words(&mut self) -> (&Recipe, &mut Words) {
        (&self.steering.recipe, &mut self.words)
    }

    #[inline]
    pub fn take_reached(&mut self) -> Vec<Reached> {
        std::mem::take(&mut self.steering.reached)
    }

    /// Makes each site ask for its guide again, if the case has gone on too long.
    pub fn note_progress(&mut self, used: usize, ahead: &mut Ahead) {
        if used >= self.steering.restless_from() {
            self.tracks.clear();
            ahead.end = 0;
        }
    }

    /// The value of draw number `used`.
    #[inline]
    pub fn draw(&mut self, request: Ask, used: usize, ahead: &mut Ahead) -> i128 {
        let Ask { site, range, role } = request;
        if used < ahead.end && ahead.is_for(site, range) {
            ahead.value(range, used)
        } else if role != Role::Count {
            self.draw_value(request, used, ahead)
        } else if range.low == range.high {
            range.low
        } else {
            let guide = self.steering.guide(site, range, role, used);
            Track::new(site, guide, range).draw(self.words.next(), None)
        }
    }

    #[inline]
    fn draw_value(&mut self, request: Ask, used: usize, ahead: &mut Ahead) -> i128 {
        let (Ask { site, range, role }, mut latest) = (request, None);
        if let Some(track) = self.tracks.get_mut(self.current) {
            track.end_block(ahead, used);
            if track.site == site && track.range == range && track.work_out_all() {
                let last = track.last.map_or(0, |last| last.abs_diff(range.low) as u64);
                let numbers = used..used + track.block;
                ahead.fill(site, range, numbers, &track.stretches, last, &mut self.words);
                return ahead.value(range, used);
            }
            latest = track.last;
        }
        self.current =
            self.tracks.iter().position(|track| track.site == site).unwrap_or_else(|| {
                self.tracks.push(Track::new(
                    site,
                    self.steering.guide(site, range, role, used),
                    range,
                ));
                self.tracks.len() - 1
            });
        let track = &mut self.tracks[self.current];
        if track.range != range {
            (track.range, track.stretches) = (range, Default::default());
        }
        track.draw(self.words.next(), latest)
    }
}

impl Track {
    #[inline]
    fn new(site: Site, guide: Guide, range: Range) -> Self {
        let stretches = Default::default();
        Self { site, guide, range, stretches, last: None, steps: 0, block: FIRST_BLOCK }
    }

    /// One value. `latest` is the last one of any site.
    #[inline(always)]
    fn draw(&mut self, word: u64, latest: Option<i128>) -> i128 {
        let index = word as usize % self.stretches.len();
        if !self.stretches[index].is_known() {
            self.work_out(index);
        }
        let value = match self.stretches[index] {
            Stretch { follows_last: 0, above, width: width @ 1.., .. } => {
                self.range.low + i128::from(above + below(word, width))
            }
            _ => self.draw_by_anchors(index, word, latest),
        };
        *self.last.insert(value)
    }

    fn draw_by_anchors(&mut self, index: usize, word: u64, latest: Option<i128>) -> i128 {
        let Interval { from, least, to, most } = self.guide.interval(index, self.range);
        let start = self.place_of(from, latest);
        let end = if to == from { start } else { self.place_of(to, latest) };
        self.range.clamp(between(word, start.saturating_add(least), end.saturating_add(most)))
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
        let step = self.steps % self.guide.period;
        let last_step = self.guide.period - 1;
        self.steps += 1;
        self.range.span().saturating_mul(step.into()) / u128::from(last_step)
    }

    /// Ends its block, if it has one, before draw number `used`. If that was not used up, the next
    /// is only as long as the part that was.
    #[inline]
    fn end_block(&mut self, ahead: &mut Ahead, used: usize) {
        let end @ 1.. = std::mem::take(&mut ahead.end) else { return };
        self.last = Some(ahead.value(self.range, used.min(end) - 1));
        self.block = match end.saturating_sub(used) {
            0 => BLOCK.min(BLOCK_GROWTH * self.block),
            unused => self.block - unused,
        };
    }

    /// Says whether that could be done.
    #[inline]
    fn work_out_all(&mut self) -> bool {
        (0..self.stretches.len())
            .all(|index| self.stretches[index].is_known() || self.work_out(index))
    }

    /// Says whether that could be done.
    fn work_out(&mut self, index: usize) -> bool {
        let Some(stretch) = Stretch::of(self.guide.interval(index, self.range), self.range) else {
            return false;
        };
        match self.guide.is_single() {
            true => self.stretches = [stretch; 4],
            false => self.stretches[index] = stretch,
        }
        true
    }
}
