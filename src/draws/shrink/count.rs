//! Finds the draws that are counts, and which other draws belong to their elements.

use std::collections::HashMap;
use std::ops::Range;

use super::{Edit, SHORT, Shrinker, sites, with_values};
use crate::draws::{Draw, Role, Site, Tape};
use crate::engine::Halt;

/// A draw that says how many others there are.
pub(super) struct CountDraw {
    pub index: usize,
    /// The nearest simpler value that makes the tape shorter.
    one_less: i128,
    governed: Vec<Governed>,
}

/// A site that has fewer draws when the count is one less.
struct Governed {
    /// How many fewer.
    per_element: usize,
    /// Where its draws after the count are.
    positions: Vec<usize>,
}

impl Governed {
    /// Where the draws of these elements are, if they are those of a list or the rows of a grid.
    fn rows(&self, run: Range<usize>) -> impl Iterator<Item = usize> {
        self.positions.chunks(self.per_element).take(run.end).skip(run.start).flatten().copied()
    }

    /// The same if they are the columns of a grid that is `side` wide. A square loses its rows too.
    fn columns(&self, run: Range<usize>, side: usize) -> impl Iterator<Item = usize> {
        let is_square = self.per_element == 2 * side - 1;
        let height = if is_square { side } else { self.per_element };
        let cells = self.positions.iter().enumerate().take(height.saturating_mul(side));
        let is_gone = move |cell: usize| {
            run.contains(&(cell % side)) || is_square && run.contains(&(cell / side))
        };
        cells.filter(move |&(cell, _)| is_gone(cell)).map(|(_, &position)| position)
    }
}

impl CountDraw {
    /// How many elements can go at once. A word that is scaled to a count has no known steps.
    pub fn most_removable(&self, tape: &[Draw]) -> usize {
        let draw = tape[self.index];
        let is_plain = draw.lowered(1) == self.one_less || Role::is_count(draw.site);
        if is_plain { draw.distance().min(tape.len() as u128) as usize } else { 1 }
    }

    pub fn has_one_draw_each(&self) -> bool {
        matches!(self.governed[..], [Governed { per_element: 1, .. }])
    }

    /// Whether each element is one draw, with nothing between them.
    pub fn is_flat(&self) -> bool {
        let mut pairs = self.heads().windows(2).take(SHORT);
        self.has_one_draw_each() && pairs.all(|pair| pair[1] == pair[0] + 1)
    }

    /// Where the elements begin, if they follow one another.
    pub fn heads(&self) -> &[usize] {
        let earliest = self.governed.iter().min_by_key(|site| site.positions.first());
        earliest.map_or(&[], |site| &site.positions)
    }

    /// No more elements than this belong to the count.
    pub fn elements(&self, tape: &[Draw]) -> usize {
        let draw = tape[self.index];
        let counted = draw.value.unsigned_abs().max(draw.distance() + 1);
        counted.min(self.heads().len() as u128) as usize
    }

    /// The tape with the count lowered by `less`, and without the draws that are `gone`.
    pub fn without(
        &self,
        tape: &[Draw],
        less: usize,
        gone: impl IntoIterator<Item = usize>,
    ) -> Vec<Draw> {
        let mut is_kept = vec![true; tape.len()];
        gone.into_iter().for_each(|index| is_kept[index] = false);
        let value = if less == 1 { self.one_less } else { tape[self.index].lowered(less as u128) };
        let mut draws = with_values(tape, [(self.index, value)]);
        let mut is_kept = is_kept.iter();
        draws.retain(|_| is_kept.next() == Some(&true));
        draws
    }

    /// The ways to remove a run of elements, whichever way they lie on the tape.
    pub fn removals(&self, tape: &[Draw], run: Range<usize>) -> Vec<Edit> {
        let less = run.len();
        let side = tape[self.index].value.max(1) as usize;
        let rows = self.governed.iter().flat_map(|site| site.rows(run.clone()));
        let columns = self.governed.iter().flat_map(|site| site.columns(run.clone(), side));
        let mut edits = Vec::new();
        if let Some(&end) = self.heads().get(run.end).filter(|_| !self.is_flat()) {
            edits.push(Edit::fitting(self.without(tape, less, self.heads()[run.start]..end)));
        }
        edits.push(Edit::by_site(self.without(tape, less, rows)));
        if self.governed.iter().any(|site| site.per_element > 1) {
            edits.push(Edit::by_site(self.without(tape, less, columns)));
        }
        edits
    }
}

impl Shrinker<'_> {
    /// All the counts of a short tape.
    pub(super) fn counts(&self, tape: &Tape) -> Result<Vec<CountDraw>, Halt> {
        let indexes = (0..tape.len()).filter(|_| tape.len() <= SHORT);
        indexes.filter_map(|index| self.as_count(tape, index).transpose()).collect()
    }

    /// Asks the generator, and not the candidate, whether lowering this draw spares others.
    pub(super) fn as_count(&self, tape: &Tape, index: usize) -> Result<Option<CountDraw>, Halt> {
        let Some(draw) = tape.get(index).filter(|draw| !draw.is_simplest()) else {
            return Ok(None);
        };
        let lowered = |amount: u128| self.shortened(tape, index, draw.lowered(amount));
        let (mut same, mut amount, mut shorter) = (1, 1, lowered(1)?);
        if shorter.is_none() && draw.distance() > 1 {
            (amount, shorter) = (draw.distance(), lowered(draw.distance())?);
            while shorter.is_some() && amount - same > 1 {
                let middle = same + (amount - same) / 2;
                match lowered(middle)? {
                    None => same = middle,
                    nearer => (amount, shorter) = (middle, nearer),
                }
            }
        }
        let Some(shorter) = shorter else { return Ok(None) };
        let left: HashMap<Site, Vec<usize>> = sites(&shorter).into_iter().collect();
        // A count that must be even, say, has lost several elements at once.
        let stride = if Role::is_count(draw.site) { amount as usize } else { 1 };
        let governed = sites(tape).into_iter().filter_map(|(site, mut positions)| {
            let fewer = positions.len().saturating_sub(left.get(&site).map_or(0, Vec::len));
            let per_element = fewer.div_ceil(stride);
            positions.retain(|&position| position > index);
            (per_element > 0 && !positions.is_empty())
                .then_some(Governed { per_element, positions })
        });
        Ok(Some(CountDraw { index, one_less: draw.lowered(amount), governed: governed.collect() }))
    }

    /// The tape that the generator makes with this value at `index`, if that is shorter.
    fn shortened(&self, tape: &Tape, index: usize, value: i128) -> Result<Option<Tape>, Halt> {
        let if_shorter = |draws: Vec<Draw>| -> Result<Option<Tape>, Halt> {
            Ok(self.bench.probe(Edit::by_site(draws))?.filter(|played| played.len() < tape.len()))
        };
        let is_count = |at: usize| self.bench.is_count(tape[at].site);
        match if_shorter(with_values(tape, [(index, value)]))? {
            // A filter may have refused what was left, and is likelier to take simple values.
            None if is_count(index) => {
                let later = (index + 1..tape.len()).filter(|&at| !is_count(at));
                let simplest = later.map(|at| (at, tape[at].simplest()));
                if_shorter(with_values(tape, simplest.chain([(index, value)])))
            }
            played => Ok(played),
        }
    }
}
