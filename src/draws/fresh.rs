//! New draws for a generator in this process.

use smallvec::SmallVec;

use super::groove::{Groove, Stretch};
use super::random::{below, between};
use super::steering::{Anchor, Guide, Interval, Range, Reached, Recipe, Steering};
use super::{Role, Site};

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
}

/// The draws of one new case.
pub(super) struct Fresh {
    steering: Steering,
    tracks: SmallVec<[Track; 2]>,
    /// The track of the latest value, and of the groove.
    current: usize,
    /// While there is one, values are uniform in it, as distances from their simplest.
    wish: Option<Range>,
}

impl Fresh {
    #[inline(always)]
    pub fn new(recipe: Recipe) -> Self {
        Self { steering: Steering::new(recipe), tracks: SmallVec::new(), current: 0, wish: None }
    }

    #[inline]
    pub fn recipe(&self) -> &Recipe {
        &self.steering.recipe
    }

    pub fn has_wish(&self) -> bool {
        self.wish.is_some()
    }

    /// Returns the one that it had.
    pub fn replace_wish(&mut self, wish: Option<Range>, groove: &mut Groove) -> Option<Range> {
        if wish != self.wish {
            self.leave(groove);
        }
        std::mem::replace(&mut self.wish, wish)
    }

    #[inline]
    pub fn take_reached(&mut self) -> Vec<Reached> {
        std::mem::take(&mut self.steering.reached)
    }

    /// Makes each site ask for its guide again, if the case has gone on too long.
    pub fn note_progress(&mut self, used: usize, groove: &mut Groove) {
        if used >= self.steering.restless_from() {
            self.leave(groove);
            self.tracks.clear();
        }
    }

    /// The value of draw number `used`.
    #[inline]
    pub fn draw(&mut self, request: Ask, used: usize, groove: &mut Groove) -> i128 {
        let Ask { site, range, role } = request;
        if groove.is_for(site, range) {
            groove.next(range)
        } else if role == Role::Count {
            if range.low == range.high {
                return range.low;
            }
            let guide = self.steering.guide(site, range, role, used);
            Track::new(site, guide, range).draw(groove.words.next(), None)
        } else if let Some(Range { low, high }) = self.wish {
            let at = |distance: i128| range.clamp(range.simplest().saturating_add(distance));
            let part = Range { low: at(low), high: at(high) };
            if let Some(stretch) = Stretch::of_part(part, range) {
                groove.enter(site, range, [stretch; 4], range.low);
            }
            between(groove.words.next(), part.low, part.high)
        } else {
            self.draw_value(request, used, groove)
        }
    }

    #[inline]
    fn leave(&mut self, groove: &mut Groove) {
        // The groove of a wish belongs to no track.
        let track = self.tracks.get_mut(self.current).filter(|_| self.wish.is_none());
        if let (Some(offset), Some(track)) = (groove.leave(), track) {
            track.last = Some(track.range.low.wrapping_add(offset.into()));
        }
    }

    #[inline]
    fn draw_value(&mut self, request: Ask, used: usize, groove: &mut Groove) -> i128 {
        let (Ask { site, range, role }, mut latest) = (request, None);
        self.leave(groove);
        if let Some(track) = self.tracks.get_mut(self.current) {
            latest = track.last;
            if track.site == site && track.range == range && track.work_out_all() {
                groove.enter(site, range, track.stretches, latest.unwrap_or(range.low));
                return groove.next(range);
            }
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
        track.draw(groove.words.next(), latest)
    }
}

impl Track {
    #[inline]
    fn new(site: Site, guide: Guide, range: Range) -> Self {
        let stretches = Default::default();
        Self { site, guide, range, stretches, last: None, steps: 0 }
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
