//! Passes that move simple draws to the front.

use super::{Edit, SHORT, Shrinker, sites, with_values};
use crate::draws::Draw;
use crate::engine::Halt;

impl Shrinker<'_> {
    /// Moves a value that is simpler than the one before it at its site as far forward as it will go.
    pub(super) fn move_forward(&mut self) -> Result<(), Halt> {
        for (site, _) in sites(&self.tape()) {
            let mut from = 1;
            loop {
                let tape = self.tape();
                let kin = Vec::from_iter((0..tape.len()).filter(|&at| tape[at].site == site));
                let complexity = |place: usize| tape[kin[place]].complexity();
                let is_drop = |&place: &usize| complexity(place) < complexity(place - 1);
                let Some(place) = (from..kin.len()).find(is_drop) else { break };
                let as_simple = (0..place).rfind(|&before| complexity(before) <= complexity(place));
                let earliest = as_simple.map_or(0, |before| before + 1);
                self.least((place - earliest) as u128, |after_earliest| {
                    let moved = &kin[earliest + after_earliest as usize..=place];
                    let mut values = Vec::from_iter(moved.iter().map(|&at| tape[at].value));
                    values.rotate_right(1);
                    Edit::by_site(with_values(&tape, moved.iter().copied().zip(values)))
                })?;
                from = place + 1;
            }
        }
        Ok(())
    }

    /// Swaps two neighbouring blocks, such as elements or subtrees.
    pub(super) fn swap_blocks(&mut self) -> Result<(), Halt> {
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
