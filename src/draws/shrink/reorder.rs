//! Passes that move simple draws to the front.

use super::{Edit, SHORT, Shrinker, sites, with_values};
use crate::draws::Draw;
use crate::engine::Halt;

type SortKey = fn(&Draw) -> (u128, bool);

impl Shrinker<'_> {
    /// Puts each site's values in order of simplicity, and failing that its simplest ones first.
    pub(super) fn sort_sites(&mut self) -> Result<(), Halt> {
        let orders: [SortKey; 2] = [Draw::complexity, |draw| (0, !draw.is_simplest())];
        self.exhaust(|tape| {
            let sites = sites(&tape).into_iter().map(|(_, positions)| positions);
            let attempts =
                sites.flat_map(move |positions| orders.map(|order| (positions.clone(), order)));
            attempts.filter_map(move |(positions, order)| {
                let mut draws = Vec::from_iter(positions.iter().map(|&at| tape[at]));
                (!draws.is_sorted_by_key(order)).then(|| {
                    draws.sort_by_key(order);
                    let values = positions.into_iter().zip(draws.iter().map(|draw| draw.value));
                    Edit::by_site(with_values(&tape, values))
                })
            })
        })
    }

    /// Exchanges two values wherever they stand in one range, as the names of vertices or letters.
    pub(super) fn relabel(&mut self) -> Result<(), Halt> {
        self.exhaust(|tape| {
            pairs_within(tape.len()).filter_map(move |(first, second)| {
                let (early, late) = (tape[first], tape[second]);
                let is_kin = |draw: &Draw| (draw.low, draw.high) == (early.low, early.high);
                let exchanged = tape
                    .iter()
                    .enumerate()
                    .filter(|(_, draw)| is_kin(draw))
                    .filter_map(|(at, draw)| {
                        let other = if draw.value == early.value { late } else { early };
                        [early.value, late.value].contains(&draw.value).then_some((at, other.value))
                    });
                (is_kin(&late) && late.complexity() < early.complexity())
                    .then(|| Edit::by_site(with_values(&tape, exchanged)))
            })
        })
    }

    /// For bytes that spell a number, lowest first: borrows from a high one to fill those below it,
    /// moves a byte down, alone or with an equal one, or fills a stretch, which spells −1.
    pub(super) fn borrow(&mut self) -> Result<(), Halt> {
        // As a character, the lowest byte that is spelled without an escape is the space.
        self.exhaust(|tape| {
            let length = if tape.len() <= 4 * SHORT { tape.len() } else { 0 };
            (1..length).map(move |at| Edit::by_site(with_values(&tape, [(at, b' '.into())])))
        })?;
        self.exhaust(|tape| {
            let length = if tape.len() <= 4 * SHORT { tape.len() } else { 0 };
            let stretches =
                (2..length).flat_map(|at| (1..at.min(16)).map(move |width| (width, at)));
            stretches.flat_map(move |(width, at)| {
                let filled = |end: usize| (at - width..end).map(|index| (index, tape[index].high));
                let moved =
                    |at: usize| [(at - width, tape[at].value), (at, tape[at - width].value)];
                let equals = (at + 1..length).filter(|&other| tape[other].value == tape[at].value);
                let changes = (!tape[at].is_simplest()).then(|| {
                    let mut changes = vec![
                        with_values(&tape, filled(at).chain([(at, tape[at].lowered(1))])),
                        with_values(&tape, moved(at)),
                        with_values(&tape, filled(at + 1)),
                    ];
                    let both =
                        |other: usize| with_values(&tape, [moved(at), moved(other)].concat());
                    changes.extend(equals.take(4).map(both));
                    changes
                });
                changes.into_iter().flatten().map(Edit::by_site)
            })
        })
    }

    /// Swaps two values of a site, then two neighbouring blocks, such as elements or subtrees.
    pub(super) fn swap_blocks(&mut self) -> Result<(), Halt> {
        self.exhaust(|tape| {
            pairs_within(tape.len()).filter_map(move |(first, second)| {
                let (early, late) = (tape[first], tape[second]);
                let swapped = [(first, late.value), (second, early.value)];
                (early.site == late.site && late.complexity() < early.complexity())
                    .then(|| Edit::by_site(with_values(&tape, swapped)))
            })
        })?;
        self.exhaust(|tape| {
            let length = if tape.len() <= SHORT / 2 { tape.len() } else { 0 };
            let cuts = (0..length).flat_map(move |start| {
                (start + 1..length).flat_map(move |middle| {
                    (middle + 1..=length).map(move |end| (start, middle, end))
                })
            });
            cuts.filter_map(move |(start, middle, end)| {
                // Siblings begin alike, though they may be drawn at different sites.
                let are_alike =
                    |other: &Draw| (other.low, other.high) == (tape[start].low, tape[start].high);
                let is_whole = tape.get(end).is_none_or(|next| {
                    are_alike(next) || tape[start..end].iter().all(|draw| draw.site != next.site)
                });
                let mut draws = (are_alike(&tape[middle]) && is_whole).then(|| tape.to_vec())?;
                draws[start..end].rotate_left(middle - start);
                let is_simpler =
                    draws.iter().map(Draw::complexity).lt(tape.iter().map(Draw::complexity));
                is_simpler.then(|| Edit::fitting(draws))
            })
        })
    }
}

/// Every two positions of a short tape, in order. A long one has too many.
fn pairs_within(length: usize) -> impl Iterator<Item = (usize, usize)> {
    let length = if length <= SHORT { length } else { 0 };
    (0..length).flat_map(move |first| (first + 1..length).map(move |second| (first, second)))
}
