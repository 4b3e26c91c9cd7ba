//! Gives a Rust generator its integers, by whichever script, and records them.

use std::collections::HashMap;
use std::sync::Arc;

use super::fresh::{Fresh, MOST_BYTES, Role};
use super::recipe::uniform;
use super::{Draw, Recipe, Script, Site, Tape};

/// A generator that recurses this deep is abandoned, long before the stack would overflow.
const MOST_STACK_BYTES: usize = 1 << 17;
/// The limits are checked once in this many draws.
const CHECK_INTERVAL: usize = 128;

/// The source of every random decision of a generator. See [`compare`](crate::compare).
///
/// Write the generator at the problem's full limits. The search makes small cases first, and makes
/// ties, runs, ends of ranges and huge values common. Draws are recorded, and a failure is shrunk by
/// giving the generator fewer and simpler ones. The simplest value of a range is the nearest to 0.
///
/// It is also a [`rand::Rng`], for code that takes one.
pub struct Draws {
    source: Source,
    tape: Option<Vec<Draw>>,
    used: usize,
    next_check: usize,
    most_draws: usize,
    stack_start: usize,
}

#[expect(clippy::large_enum_variant, reason = "the large one is the hot one")]
enum Source {
    Fresh(Fresh),
    InOrder(Tape),
    /// Each site's values, last first.
    BySite(Vec<(Site, Vec<i128>)>),
    /// The bytes, how many of them are used, and the last value.
    Bytes(Arc<[u8]>, usize, i128),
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
    #[inline]
    pub(super) fn new(script: &Script, records: bool) -> Self {
        let source = match script {
            Script::Fresh(recipe) => Source::Fresh(Fresh::new(recipe.clone())),
            Script::InOrder(tape) => Source::InOrder(tape.clone()),
            Script::BySite(tape) => Source::BySite(queues(tape)),
            Script::Own(..) => unreachable!("a closure has no terms of its own"),
            Script::Bytes(bytes) => Source::Bytes(bytes.clone(), 0, 0),
        };
        let expected = match script {
            Script::InOrder(tape) | Script::BySite(tape) => tape.len(),
            _ => 0,
        };
        let (tape, most_draws) =
            (records.then(|| Vec::with_capacity(expected)), script.most_draws());
        let next_check = CHECK_INTERVAL.min(most_draws / 2 + 1);
        Self { source, tape, used: 0, next_check, most_draws, stack_start: stack_address() }
    }

    /// How many draws there were, and their record if one was kept.
    #[inline]
    pub(super) fn finish(self) -> (usize, Option<Tape>) {
        (self.used, self.tape.map(Tape::from))
    }

    pub(super) fn used(&self) -> usize {
        self.used
    }

    #[inline(always)]
    pub(super) fn draw(&mut self, site: Site, low: i128, high: i128, role: Role) -> i128 {
        self.draw_styled(site, site, low, high, role)
    }

    /// Draws that share a site may still each have a style of their own, under another name.
    #[inline(always)]
    pub(super) fn draw_styled(
        &mut self,
        site: Site,
        styled: Site,
        low: i128,
        high: i128,
        role: Role,
    ) -> i128 {
        if self.used < self.next_check
            && self.tape.is_none()
            && let Source::Fresh(fresh) = &mut self.source
            && let Some(value) = fresh.draw_again(styled, low, high)
        {
            self.used += 1;
            return value;
        }
        self.draw_slowly(Draw { site, low, high, value: 0 }, styled, role)
    }

    #[inline(never)]
    fn draw_slowly(&mut self, draw: Draw, styled: Site, role: Role) -> i128 {
        let Draw { site, low, high, .. } = draw;
        let value = match &mut self.source {
            Source::Fresh(fresh) => fresh
                .draw_again(styled, low, high)
                .unwrap_or_else(|| fresh.draw(styled, low, high, role, self.used)),
            _ => self.replay(site, low, high, role),
        };
        self.record(Draw { value, ..draw });
        value
    }

    /// Bytes for an `Arbitrary` type. A fuzzer's are passed on as they are.
    pub(super) fn bytes(&mut self, site: Site) -> Vec<u8> {
        let (each, most) = (!site, MOST_BYTES as i128);
        let bytes = match &mut self.source {
            Source::Fresh(fresh) => fresh.bytes(),
            Source::Bytes(bytes, used, _) => {
                let rest = &bytes[std::mem::replace(used, bytes.len())..];
                rest[..rest.len().min(MOST_BYTES)].to_vec()
            }
            _ => {
                let length = self.draw(site, 0, most, Role::Count);
                return (0..length).map(|_| self.draw(each, 0, 255, Role::Value) as u8).collect();
            }
        };
        self.record(Draw { site, low: 0, high: most, value: bytes.len() as i128 });
        for &byte in &bytes {
            self.record(Draw { site: each, low: 0, high: 255, value: byte.into() });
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
        if self.used == self.most_draws
            || stack_address().abs_diff(self.stack_start) > MOST_STACK_BYTES
        {
            Abandoned::Overran.unwind();
        }
        if let Source::Fresh(fresh) = &mut self.source
            && 2 * self.used > self.most_draws
        {
            fresh.leave_lane();
        }
        self.next_check = (self.used + CHECK_INTERVAL).min(self.most_draws);
    }

    fn replay(&mut self, site: Site, low: i128, high: i128, role: Role) -> i128 {
        let value = match &mut self.source {
            Source::InOrder(tape) => tape.get(self.used).map(|draw| draw.value),
            Source::BySite(queues) => {
                queues.iter_mut().find(|(known, _)| *known == site).and_then(|(_, rest)| rest.pop())
            }
            Source::Bytes(bytes, used, last) if *used < bytes.len() => {
                let mut rest = &bytes[*used..];
                *last = from_bytes(&mut rest, *last, low, high, role);
                *used = bytes.len() - rest.len();
                Some(*last)
            }
            Source::Bytes(..) | Source::Fresh(_) => {
                // Going on after the bytes makes a short input a useful case and not a blank one.
                let mut fresh =
                    Fresh::new(Recipe::calm(0, self.most_draws.min(2 * self.used + 256)));
                let value = fresh.draw(site, low, high, role, self.used);
                self.source = Source::Fresh(fresh);
                Some(value)
            }
        };
        value.unwrap_or(0).clamp(low, high)
    }
}

fn queues(tape: &[Draw]) -> Vec<(Site, Vec<i128>)> {
    let mut queues: HashMap<Site, Vec<i128>> = HashMap::new();
    for run in tape.chunk_by(|first, second| first.site == second.site).rev() {
        queues.entry(run[0].site).or_default().extend(run.iter().rev().map(|draw| draw.value));
    }
    queues.into_iter().collect()
}

/// One byte decides a narrow range. For a wide one it says where to look, so that a fuzzer meets
/// small values, ends and ties as often as a search does.
fn from_bytes(rest: &mut &[u8], last: i128, low: i128, high: i128, role: Role) -> i128 {
    let mut byte = || rest.split_off_first().copied().unwrap_or(0);
    let (first, simplest) = (i128::from(byte()), 0.clamp(low, high));
    match (role, first) {
        (Role::Count, 0..255) => {
            low + first % (high.saturating_sub(low).min(rest.len() as i128) + 1)
        }
        _ if high.abs_diff(low) < 256 => low + first % (high - low + 1),
        (Role::Value, 0..96) if low < 0 => simplest.saturating_add(first / 2 * (1 - first % 2 * 2)),
        (Role::Value, 0..96) => simplest.saturating_add(first),
        (Role::Value, 96..104) => low.saturating_add(first - 96),
        (Role::Value, 104..112) => high.saturating_sub(first - 104),
        (Role::Value, 112..144) => last.saturating_add((first - 128) / 4),
        _ => {
            let count = (128 - high.abs_diff(low).leading_zeros()).div_ceil(8).min(8);
            let word =
                (0..count).fold(0, |word, index| word | u64::from(byte()) << (56 - 8 * index));
            uniform(word, low, high)
        }
    }
}

#[inline]
fn stack_address() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}
