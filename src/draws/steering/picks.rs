//! The parts of a range that a draw can be taken from.

use super::{bits, boundaries};
use crate::draws::Role;
use crate::draws::random::{below, between, mix};

/// A range with fewer values than this ties often enough by itself, and styles leave it few orders.
/// So it is uniform in half of the cases.
const NARROW: u128 = 16;
/// A word that is near its simplest has lost up to this many of its high bits.
const MOST_LOST_BITS: u64 = 24;

/// The values that a draw may have, with both ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Range {
    pub low: i128,
    pub high: i128,
}

/// A part of a range. A number in a pick tells apart several choices that one case makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pick {
    Any,
    /// Within this of the simplest value.
    Near(u64),
    /// Just this far from it.
    Away(u64),
    /// This value, if the range has it.
    At(i64),
    /// Within this of the low end.
    Low(u8),
    High(u8),
    Middle,
    /// Within some power of two of the simplest value.
    Magnitude(u8),
    /// One value, anywhere.
    Fixed(u8),
    /// One boundary, or a neighbour of it.
    SomeBoundary(u8),
    NthBoundary(u64),
    /// One pattern of bits.
    Bits(u8),
    /// From this far above the site's last value to this far.
    Step(i8, i8),
    /// The same from the last value of any site, which makes near-equal pairs.
    Echo(i8, i8),
    Rising,
    Falling,
}

/// A place in a range. An interval that is told by anchors suits any range of about the same size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    Low,
    High,
    Simplest,
    /// The site's last value.
    Last,
    /// The last value of any site.
    Latest,
    /// From the low end to the high one in even steps, over a guide's period.
    Rising,
    Falling,
}

/// From `from + least` to `to + most`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub from: Anchor,
    pub least: i128,
    pub to: Anchor,
    pub most: i128,
}

/// How one site draws in one case.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guide {
    pub(super) picks: [Pick; 4],
    /// The draws after which a rising or falling run begins again. At least 2.
    pub period: u64,
    /// What the case chooses for this site comes from this word.
    salt: u64,
    /// `None` unless the picks are a style's.
    styled_as: Option<Role>,
    /// The picks are of that part of a range which is within this of its simplest value.
    reach: Option<u64>,
}

impl Range {
    /// The value that is nearest to 0.
    #[inline]
    pub fn simplest(self) -> i128 {
        self.clamp(0)
    }

    #[inline]
    pub fn clamp(self, value: i128) -> i128 {
        value.max(self.low).min(self.high)
    }

    #[inline]
    pub fn span(self) -> u128 {
        self.high.abs_diff(self.low)
    }

    #[inline]
    pub(super) fn within(self, reach: Option<u64>) -> Self {
        reach.map_or(self, |reach| Self {
            low: self.clamp(self.simplest().saturating_sub(reach.into())),
            high: self.at_distance(reach),
        })
    }

    #[inline]
    pub(super) fn at_distance(self, distance: u64) -> i128 {
        self.clamp(self.simplest().saturating_add(distance.into()))
    }
}

impl Interval {
    const WHOLE: Self = Self { from: Anchor::Low, least: 0, to: Anchor::High, most: 0 };

    #[inline]
    fn around(anchor: Anchor, least: i128, most: i128) -> Self {
        Self { from: anchor, least, to: anchor, most }
    }

    #[inline]
    fn at(value: i128, range: Range) -> Self {
        let offset = value - range.simplest();
        match value == range.high {
            true => Self::around(Anchor::High, 0, 0),
            false => Self::around(Anchor::Simplest, offset, offset),
        }
    }

    #[inline]
    fn near(width: u128, range: Range) -> Self {
        let mut near = Self::WHOLE;
        if width < range.simplest().abs_diff(range.low) {
            (near.from, near.least) = (Anchor::Simplest, -(width as i128));
        }
        if width < range.simplest().abs_diff(range.high) {
            (near.to, near.most) = (Anchor::Simplest, width as i128);
        }
        near
    }
}

impl Guide {
    #[inline]
    pub(super) fn only(pick: Pick, salt: u64) -> Self {
        Self { picks: [pick; 4], period: 2, salt, styled_as: None, reach: None }
    }

    #[inline]
    pub(super) fn styled(picks: &[Pick; 4], role: Role, salt: u64) -> Self {
        Self { picks: *picks, period: 2, salt, styled_as: Some(role), reach: None }
    }

    pub(super) fn over(self, period: u64) -> Self {
        Self { period: period.max(2), ..self }
    }

    #[inline]
    pub(super) fn within(self, reach: Option<u64>) -> Self {
        Self { reach, ..self }
    }

    /// Whether its four picks are all the same.
    #[inline]
    pub fn is_single(&self) -> bool {
        self.picks[1..].iter().all(|pick| *pick == self.picks[0])
    }

    /// What stands for the last value before there is one: the simplest, or else any.
    pub fn first(&self, range: Range) -> i128 {
        let range = range.within(self.reach);
        match self.choice(Choice::First).is_multiple_of(2) {
            true => range.simplest(),
            false => between(self.choice(Choice::First), range.low, range.high),
        }
    }

    /// The interval of one of the four picks.
    #[inline]
    pub fn interval(&self, index: usize, range: Range) -> Interval {
        let part = range.within(self.reach);
        let Interval { from, least, to, most } = self.interval_in(index, part);
        let in_range = |anchor: Anchor, offset: i128| match anchor {
            Anchor::Low if part.low > range.low => {
                (Anchor::Simplest, part.low - part.simplest() + offset)
            }
            Anchor::High if part.high < range.high => {
                (Anchor::Simplest, part.high - part.simplest() + offset)
            }
            _ => (anchor, offset),
        };
        let ((from, least), (to, most)) = (in_range(from, least), in_range(to, most));
        Interval { from, least, to, most }
    }

    #[inline]
    fn interval_in(&self, index: usize, range: Range) -> Interval {
        let span = range.span();
        let is_narrow = self.styled_as.is_some() && span < NARROW;
        match self.picks[index] {
            _ if is_narrow && self.choice(Choice::Narrow).is_multiple_of(2) => Interval::WHOLE,
            Pick::Any => Interval::WHOLE,
            // Only the high bits of a word matter, since it is scaled to some range.
            Pick::Near(_) if self.styled_as == Some(Role::Word) => {
                Interval::near(span >> below(self.choice(Choice::LostBits), MOST_LOST_BITS), range)
            }
            Pick::Near(width) => Interval::near(width.into(), range),
            Pick::Away(distance) => Interval::at(range.at_distance(distance), range),
            Pick::At(value) => Interval::at(range.clamp(value.into()), range),
            Pick::Low(width) => Interval::around(Anchor::Low, 0, span.min(width.into()) as i128),
            Pick::High(width) => {
                Interval::around(Anchor::High, -(span.min(width.into()) as i128), 0)
            }
            Pick::Middle => Interval::at(range.low.midpoint(range.high), range),
            Pick::Magnitude(number) => {
                let bits = below(self.numbered(number), (u128::BITS - span.leading_zeros()).into());
                Interval::near(u128::MAX >> (u128::BITS - 1 - bits as u32), range)
            }
            Pick::Fixed(number) => {
                Interval::at(between(self.numbered(number), range.low, range.high), range)
            }
            Pick::SomeBoundary(number) => {
                Interval::at(boundaries::nth(range, self.numbered(number)).value, range)
            }
            Pick::NthBoundary(turn) => Interval::at(boundaries::nth(range, turn).value, range),
            Pick::Bits(number) => Interval::at(bits::pattern(range, self.numbered(number)), range),
            Pick::Step(least, most) => Interval::around(Anchor::Last, least.into(), most.into()),
            Pick::Echo(least, most) => Interval::around(Anchor::Latest, least.into(), most.into()),
            Pick::Rising => Interval::around(Anchor::Rising, 0, 0),
            Pick::Falling => Interval::around(Anchor::Falling, 0, 0),
        }
    }

    #[inline]
    fn choice(&self, choice: Choice) -> u64 {
        mix(self.salt, choice as u64)
    }

    #[inline]
    fn numbered(&self, number: u8) -> u64 {
        mix(self.salt, Choice::Numbered as u64 + u64::from(number))
    }
}

/// The independent choices that come from a guide's salt.
#[derive(Clone, Copy)]
enum Choice {
    First,
    Narrow,
    LostBits,
    Numbered,
}
