//! Gives a generator in this process its integers, by whichever script, and records them.

use std::collections::HashMap;

use super::bytes::{self, FuzzerBytes, MOST_BYTES};
use super::fresh::{Ask, Fresh};
use super::groove::Groove;
use super::patches::{Piece, pieces};
use super::random::{Words, mix};
use super::steering::{Range, Reached, Recipe};
use super::{Draw, Role, Script, Site, Tape};

/// A generator that recurses this deep is abandoned, long before the stack would overflow.
const MOST_STACK_BYTES: usize = 1 << 17;
/// The limits are checked once in this many draws.
const CHECK_INTERVAL: usize = 128;
/// When a fuzzer's bytes are used up, the case may still take about this many draws.
const DRAWS_AFTER_BYTES: usize = 256;

/// The source of every random decision of a generator. See [`compare`](crate::compare).
///
/// Write the generator at the problem's full limits. The search makes small cases first, and makes
/// ties, runs, boundaries and huge values common. Draws are recorded, and a failure is shrunk by
/// giving the generator fewer and simpler ones. The simplest value of a range is the nearest to 0.
///
/// It is also a [`rand::Rng`], for code that takes one.
pub struct Draws {
    feed: Feed,
    tape: Option<Vec<Draw>>,
    used: usize,
    groove: Groove,
    /// Up to this draw, one in the groove needs neither a check nor a record.
    quick_until: usize,
    /// What counts towards the size of the case beside its draws.
    pub(super) ballast: usize,
    /// Whether it has made bytes for an `Arbitrary` type.
    pub(super) has_made_bytes: bool,
    next_check: usize,
    most_draws: usize,
    stack_start: usize,
}

#[expect(
    clippy::large_enum_variant,
    reason = "nearly every case is fresh, and a box would slow each"
)]
enum Feed {
    Fresh(Fresh),
    InOrder(Tape),
    /// Each site's values, last first.
    BySite(Vec<(Site, Vec<i128>)>),
    Bytes(FuzzerBytes),
}

/// Why a generator is unwound without a panic.
pub(super) enum Abandoned {
    Rejected,
    Overran,
}

impl Abandoned {
    #[cold]
    pub fn unwind(self) -> ! {
        std::panic::resume_unwind(Box::new(self))
    }
}

impl Draws {
    #[inline(always)]
    pub(super) fn new(script: &Script, records: bool) -> Self {
        let (feed, expected) = match script {
            Script::Fresh(recipe) => (Feed::Fresh(Fresh::new(recipe.clone())), 0),
            Script::InOrder(tape) => (Feed::InOrder(tape.clone()), tape.len()),
            Script::BySite(tape) => (Feed::BySite(queues(tape)), tape.len()),
            Script::Bytes(bytes) => (Feed::Bytes(FuzzerBytes::new(bytes.clone())), 0),
        };
        let seed = if let Script::Fresh(recipe) = script { recipe.seed } else { 0 };
        let tape = records.then(|| Vec::with_capacity(expected));
        let most_draws = script.most_draws();
        let next_check = CHECK_INTERVAL.min(most_draws / 2 + 1);
        Self {
            feed,
            tape,
            used: 0,
            groove: Groove::new(seed),
            quick_until: 0,
            ballast: 0,
            has_made_bytes: false,
            next_check,
            most_draws,
            stack_start: stack_address(),
        }
    }

    /// The record of the draws if one was kept, and how far the counts went.
    #[inline]
    pub(super) fn finish(&mut self) -> (Option<Tape>, Vec<Reached>) {
        let reached =
            if let Feed::Fresh(fresh) = &mut self.feed { fresh.take_reached() } else { Vec::new() };
        (self.tape.take().map(Tape::from), reached)
    }

    #[inline]
    pub(super) fn used(&self) -> usize {
        self.used
    }

    /// A seed for choices that go on no tape. A replay has none.
    pub(crate) fn luck(&mut self) -> Option<u64> {
        match &mut self.feed {
            Feed::Fresh(fresh) => Some(!fresh.recipe().seed),
            Feed::Bytes(bytes) => Some(bytes.left() as u64),
            Feed::InOrder(_) | Feed::BySite(_) => None,
        }
    }

    pub(crate) fn most_draws(&self) -> usize {
        self.most_draws
    }

    /// Gives up a case that would be too long.
    pub(crate) fn overrun(&self) -> ! {
        Abandoned::Overran.unwind()
    }

    #[inline(always)]
    pub(crate) fn draw(&mut self, site: Site, low: i128, high: i128, role: Role) -> i128 {
        self.draw_styled(site, site, Range { low, high }, role)
    }

    /// Draws that share a site may still each have a style of their own, under another name.
    #[inline(always)]
    pub(super) fn draw_styled(
        &mut self,
        site: Site,
        styled: Site,
        range: Range,
        role: Role,
    ) -> i128 {
        let site = role.mark(site);
        let styled = role.mark(styled);
        let used = self.used;
        if used < self.quick_until && self.groove.is_for(styled, range) {
            self.used = used + 1;
            return self.groove.next(range);
        }
        self.draw_slowly(site, Ask { site: styled, range, role })
    }

    /// The request has the site that decides the style, and `site` is the one on the tape.
    #[inline(never)]
    fn draw_slowly(&mut self, site: Site, request: Ask) -> i128 {
        let Ask { range, role, .. } = request;
        if matches!(&self.feed, Feed::Bytes(bytes) if bytes.left() == 0) {
            // Going on after the bytes makes a short input a useful case and not a blank one.
            let most_draws = self.most_draws.min(2 * self.used + DRAWS_AFTER_BYTES);
            self.feed = Feed::Fresh(Fresh::new(Recipe::calm(0, most_draws)));
        }
        let value = match &mut self.feed {
            Feed::Fresh(fresh) => Some(fresh.draw(request, self.used, &mut self.groove)),
            Feed::InOrder(tape) => tape.get(self.used).map(|draw| draw.value),
            Feed::BySite(queues) => {
                queues.iter_mut().find(|(known, _)| *known == site).and_then(|(_, rest)| rest.pop())
            }
            Feed::Bytes(bytes) => Some(bytes.draw(range, role)),
        };
        let value = range.clamp(value.unwrap_or(0));
        self.record(Draw { site, low: range.low, high: range.high, value });
        self.quick_until = if self.tape.is_none() { self.next_check } else { 0 };
        value
    }

    /// Random words for making up a value as a whole, in the cases that are meant for that.
    pub(super) fn invention(&mut self) -> Option<&mut Words> {
        let Feed::Fresh(fresh) = &self.feed else { return None };
        (fresh.recipe().is_inventive() && !fresh.has_wish()).then_some(&mut self.groove.words)
    }

    /// For what all inventions of a case have in common.
    pub(super) fn case_seed(&self) -> u64 {
        if let Feed::Fresh(fresh) = &self.feed { mix(fresh.recipe().seed, 0) } else { 0 }
    }

    /// A draw, unless its value has been invented. Then the tape is as if that had been drawn.
    pub(super) fn draw_unless(
        &mut self,
        invented: Option<i128>,
        site: Site,
        Range { low, high }: Range,
        role: Role,
    ) -> i128 {
        let Some(value) = invented else { return self.draw(site, low, high, role) };
        let value = value.clamp(low, high);
        self.record(Draw { site: role.mark(site), low, high, value });
        value
    }

    /// In a new case, the values that `draw` gets are at these distances from their simplest.
    pub(super) fn wishing<T>(&mut self, wish: Range, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.replace_wish(Some(wish));
        let value = draw(self);
        self.replace_wish(outer);
        value
    }

    fn replace_wish(&mut self, wish: Option<Range>) -> Option<Range> {
        let Feed::Fresh(fresh) = &mut self.feed else { return None };
        fresh.replace_wish(wish, &mut self.groove)
    }

    /// A count, which is refused before anything is allocated if no case could be so long.
    #[inline]
    pub(crate) fn count(&mut self, site: Site, least: usize, most: usize) -> usize {
        let count = self.draw(site, least as i128, most as i128, Role::Count) as usize;
        if count > Script::MOST_DRAWS {
            self.overrun();
        }
        count
    }

    /// A list: its length, and then its elements.
    #[inline]
    pub(super) fn list<T>(
        &mut self,
        site: Site,
        (least, most): (usize, usize),
        mut element: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        if let Feed::Bytes(bytes) = &mut self.feed
            && bytes.is_list_open_ended()
        {
            return self.open_ended_list(site, (least, most), &mut element);
        }
        let length = self.count(site, least, most);
        let mut list = Vec::with_capacity(length);
        let mut extend = |draws: &mut Self, count: usize| {
            list.extend((0..count).map(|_| element(draws)));
        };
        self.in_pieces(length, &mut extend);
        list
    }

    /// Asks for all elements of a list: at once, or else patch by patch.
    fn in_pieces(&mut self, length: usize, extend: &mut dyn FnMut(&mut Self, usize)) {
        let seed = match &self.feed {
            Feed::Fresh(fresh) if fresh.recipe().is_patched && !fresh.has_wish() => {
                fresh.recipe().seed
            }
            _ => return extend(self, length),
        };
        let mut words = Words(self.groove.words.next());
        for Piece { length, seed, wish } in pieces(length, seed, &mut words) {
            self.groove.words = Words(seed);
            self.replace_wish(wish);
            extend(self, length);
        }
        self.groove.words = words;
        self.replace_wish(None);
    }

    /// Its length is known only at its end, and then put where any other list has it on the tape.
    #[cold]
    fn open_ended_list<T>(
        &mut self,
        site: Site,
        (least, most): (usize, usize),
        element: &mut dyn FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let (position, mut list) = (self.used, Vec::new());
        self.record(Draw {
            site: Role::Count.mark(site),
            low: least as i128,
            high: most as i128,
            value: 0,
        });
        let left =
            |draws: &Self| if let Feed::Bytes(bytes) = &draws.feed { bytes.left() } else { 0 };
        // An element may take no byte at all.
        let most = most.min(left(self));
        while list.len() < least || list.len() < most && left(self) > 0 {
            list.push(element(self));
        }
        if let Some(tape) = &mut self.tape {
            tape[position].value = list.len() as i128;
        }
        list
    }

    /// Bytes for an `Arbitrary` type. A fuzzer's are passed on as they are.
    pub(super) fn bytes(&mut self, site: Site) -> Vec<u8> {
        self.has_made_bytes = true;
        let bytes = match &mut self.feed {
            Feed::Fresh(fresh) => bytes::for_arbitrary(fresh.recipe(), &mut self.groove.words),
            Feed::Bytes(bytes) => bytes.take_rest(),
            _ => {
                return self
                    .list(site, (0, MOST_BYTES), |it| it.draw(site, 0, 255, Role::Value) as u8);
            }
        };
        let (length, most) = (bytes.len() as i128, MOST_BYTES as i128);
        self.record(Draw { site: Role::Count.mark(site), low: 0, high: most, value: length });
        for &byte in &bytes {
            self.record(Draw {
                site: Role::Value.mark(site),
                low: 0,
                high: 255,
                value: byte.into(),
            });
        }
        bytes
    }

    #[inline]
    fn record(&mut self, draw: Draw) {
        if self.used == self.next_check {
            self.check_limits();
        }
        self.used += 1;
        if let Some(tape) = &mut self.tape {
            tape.push(draw);
        }
    }

    #[inline(never)]
    fn check_limits(&mut self) {
        let depth = stack_address().abs_diff(self.stack_start);
        if self.used == self.most_draws || depth > MOST_STACK_BYTES {
            Abandoned::Overran.unwind();
        }
        if let Feed::Fresh(fresh) = &mut self.feed {
            fresh.note_progress(self.used, &mut self.groove);
        }
        self.next_check = (self.used + CHECK_INTERVAL).min(self.most_draws);
        self.quick_until = 0;
    }
}

fn queues(tape: &[Draw]) -> Vec<(Site, Vec<i128>)> {
    let mut queues: HashMap<Site, Vec<i128>> = HashMap::new();
    for run in tape.chunk_by(|first, second| first.site == second.site).rev() {
        queues.entry(run[0].site).or_default().extend(run.iter().rev().map(|draw| draw.value));
    }
    queues.into_iter().collect()
}

#[inline]
fn stack_address() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}
