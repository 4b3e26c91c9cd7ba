//! The styles that a site can draw in, and how often each is used.

use super::picks::Pick::{self, *};
use super::{Guide, Range};
use crate::draws::Site;
use crate::draws::random::below;

/// Each draw takes one of the picks at random.
struct Style {
    /// How many of [`TOTAL_SHARES`] it has.
    share: usize,
    picks: [Pick; 4],
}

const fn style(share: usize, picks: [Pick; 4]) -> Style {
    Style { share, picks }
}

const SAME: Pick = Step(0, 0);

/// Small values, which tie often. These are all that the first cases of a search use.
const CALM: [[Pick; 4]; 6] =
    [[Near(1); 4], [Near(2); 4], [Near(3); 4], [Near(5); 4], [Near(10); 4], [Near(20); 4]];

const EXTREME: [[Pick; 4]; 6] =
    [[Low(0); 4], [Low(9); 4], [High(0); 4], [High(9); 4], [High(99); 4], [Any; 4]];

/// Mostly one end, as in a maze with few walls.
const SPARSE: [[Pick; 4]; 2] = [[Low(0), Low(0), Low(0), Any], [High(0), High(0), High(0), Any]];

/// Arithmetic fails on pairs of these, such as the least integer divided by −1.
const EDGES: [Pick; 5] = [Low(0), High(0), At(0), At(-1), At(1)];
/// So many sites go through all combinations of them.
const COMBINED_SITES: usize = 3;

/// Patterns of bits, alone or among the limbs that carries run through.
const BITS: [[Pick; 4]; 4] = [
    [Bits(0), Bits(1), Bits(2), Bits(3)],
    [Bits(0), Bits(1), Bits(2), Bits(3)],
    [Bits(0), Bits(0), Bits(1), Echo(-1, 1)],
    [Near(0), High(0), Near(1), Bits(0)],
];

const STYLES: &[Style] = &[
    style(1, CALM[0]),
    style(1, CALM[1]),
    style(1, CALM[2]),
    style(1, CALM[3]),
    style(1, CALM[4]),
    style(1, CALM[5]),
    // As the generator has it.
    style(4, [Any; 4]),
    // The ends of the range, and huge values.
    style(1, [Low(0), High(0), Low(2), High(2)]),
    style(1, [High(0), High(0), High(2), High(20)]),
    style(1, SPARSE[0]),
    style(1, SPARSE[1]),
    // One magnitude, or several.
    style(1, [Magnitude(0); 4]),
    style(1, [Magnitude(0), Magnitude(1), Magnitude(2), Magnitude(3)]),
    // Powers of two and of ten, and their neighbours.
    style(1, [SomeBoundary(0), SomeBoundary(1), SomeBoundary(2), SomeBoundary(3)]),
    // One value, two, or mostly three.
    style(1, [Fixed(0); 4]),
    style(1, [Fixed(0), Fixed(1), Fixed(0), Fixed(1)]),
    style(1, [Fixed(0), Fixed(1), Fixed(2), Any]),
    // Small among large.
    style(1, [Near(3), Any, High(1), Magnitude(0)]),
    style(1, [Near(1), Low(1), High(1), Any]),
    style(1, [Near(3), Near(3), SomeBoundary(0), Any]),
    // Runs of one value.
    style(1, [SAME, SAME, SAME, Any]),
    style(1, [SAME, SAME, SAME, Near(3)]),
    // Strictly rising, rising, and falling.
    style(1, [Step(1, 1), Step(1, 2), Step(1, 9), Step(1, 99)]),
    style(1, [Step(0, 1), Step(1, 1), Step(0, 3), Step(1, 9)]),
    style(1, [Step(-1, 0), Step(-1, -1), Step(-3, 0), Step(-9, -1)]),
    // Equal or near to whatever was drawn just before.
    style(2, [Echo(0, 0), Echo(-1, 1), Echo(-4, 4), Any]),
    style(1, [Echo(0, 0), Echo(0, 0), Echo(-1, 1), Near(20)]),
];

const TOTAL_SHARES: usize = 31;

/// Each style as often as its share says.
static BY_SHARE: [[Pick; 4]; TOTAL_SHARES] = {
    let mut table = [[Any; 4]; TOTAL_SHARES];
    let mut filled = 0;
    let mut index = 0;
    while index < STYLES.len() {
        let end = filled + STYLES[index].share;
        while filled < end {
            table[filled] = STYLES[index].picks;
            filled += 1;
        }
        index += 1;
    }
    assert!(filled == TOTAL_SHARES);
    table
};

#[inline]
pub(super) fn any(salt: u64) -> &'static [Pick; 4] {
    &BY_SHARE[below(salt, TOTAL_SHARES as u64) as usize]
}

#[inline]
pub(super) fn calm(salt: u64) -> &'static [Pick; 4] {
    &BY_SHARE[below(salt, CALM.len() as u64) as usize]
}

pub(super) fn bits(salt: u64) -> &'static [Pick; 4] {
    &BITS[below(salt, BITS.len() as u64) as usize]
}

/// The turns that meet every combination of edges, for a case of this many draws.
pub(crate) fn edge_turns(draws: usize) -> u64 {
    EDGES.len().pow(draws.min(COMBINED_SITES) as u32) as u64
}

pub(super) fn edge(turn: u64, ordinal: usize) -> Pick {
    EDGES[(turn / edge_turns(ordinal % COMBINED_SITES)) as usize % EDGES.len()]
}

pub(super) fn sparse(salt: u64) -> &'static [Pick; 4] {
    &SPARSE[below(salt, SPARSE.len() as u64) as usize]
}

pub(super) fn extreme(salt: u64) -> &'static [Pick; 4] {
    &EXTREME[below(salt, EXTREME.len() as u64) as usize]
}

/// The styles of the search for the worst case. A tree that is drawn by its parents becomes a path
/// when they are high, and a star when they are low.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) enum Shape {
    Random,
    High,
    Low,
    Rising,
    Falling,
    /// Rising by one, so that each value is its own place.
    Counting,
    Level,
    Alternating,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct Shapes {
    pub usual: Shape,
    /// The sites that have another shape.
    pub by_site: Vec<(Site, Shape)>,
    /// How long a run is taken to be where no count says so.
    pub least_run: u64,
}

impl Shapes {
    pub(super) fn guide(&self, site: Site, range: Range, longest_count: u64, salt: u64) -> Guide {
        let own = self.by_site.iter().rfind(|(other, _)| *other == site);
        let run = longest_count.max(self.least_run);
        let (pick, period) = match own.map_or(self.usual, |(_, shape)| *shape) {
            Shape::Random => (Any, run),
            Shape::High => (High(0), run),
            Shape::Low => (Low(0), run),
            Shape::Rising => (Rising, run),
            Shape::Falling => (Falling, run),
            Shape::Counting => {
                (Rising, u64::try_from(range.span()).unwrap_or(u64::MAX).saturating_add(1))
            }
            Shape::Level => (Middle, run),
            Shape::Alternating => (Rising, 2),
        };
        Guide::only(pick, salt).over(period)
    }
}
