//! Passes that make a tape shorter.

use std::collections::HashMap;
use std::ops::Range;

use super::{Edit, SHORT, Shrinker, halvings, sites, with_values};
use crate::draws::{Draw, Site, Tape};
use crate::engine::Halt;

/// On a long tape, a site is left alone after this many of its draws were no counts,
const MOST_MISSES: usize = 4;
/// and a length of run after this many different runs could not be removed.
const MOST_RUNS: usize = 8;
/// A run that is cut twice over has at most this many draws.
const SMALL_CUT: usize = 4;

/// A draw that says how many others there are.
struct Count {
    index: usize,
    /// The nearest simpler value that makes the tape shorter.
    one_less: i128,
    /// Each site that then has fewer draws: how many fewer, and where its draws after the count are.
    governed: Vec<(usize, Vec<usize>)>,
}

impl Count {
    /// How many elements can go at once. A word that is scaled to a count has no known steps.
    fn most_removable(&self, tape: &[Draw]) -> usize {
        let draw = tape[self.index];
        let is_plain = draw.lowered(1) == self.one_less;
        if is_plain { draw.distance().min(tape.len() as u128) as usize } else { 1 }
    }

    /// Whether each element is one draw, with nothing between them.
    fn is_flat(&self) -> bool {
        matches!(&self.governed[..], [(1, positions)] if positions.windows(2).take(SHORT).all(|pair| pair[1] == pair[0] + 1))
    }

    /// Where the elements begin, if they follow one another.
    fn heads(&self) -> &[usize] {
        let earliest = self.governed.iter().min_by_key(|(_, positions)| positions.first());
        earliest.map_or(&[], |(_, positions)| positions)
    }

    /// No more elements than this belong to the count.
    fn elements(&self, tape: &[Draw]) -> usize {
        let draw = tape[self.index];
        let counted = draw.value.unsigned_abs().max(draw.distance() + 1);
        counted.min(self.heads().len() as u128) as usize
    }

    /// The tape with the count lowered by `less`, and without the draws that are `gone`.
    fn without(
        &self,
        tape: &[Draw],
        less: usize,
        gone: impl IntoIterator<Item = usize>,
    ) -> Vec<Draw> {
        let mut is_kept = vec![true; tape.len()];
        gone.into_iter().for_each(|index| is_kept[index] = false);
        let value = if less == 1 { self.one_less } else { tape[self.index].lowered(less as u128) };
        let (mut draws, mut is_kept) = (with_values(tape, [(self.index, value)]), is_kept.iter());
        draws.retain(|_| is_kept.next() == Some(&true));
        draws
    }

    /// The ways to remove a run of elements, whichever way they lie on the tape.
    fn removals(&self, tape: &[Draw], run: Range<usize>) -> Vec<Edit> {
        let less = run.len();
        // The same elements of every list that shares the count, or whole rows of a grid.
        let rows = |each: usize, index: usize| run.contains(&(index / each));
        let columns = |each: usize, index: usize| {
            let side = tape[self.index].value.max(1) as usize;
            let is_square = each == 2 * side - 1;
            let is_inside = index / side < if is_square { side } else { each };
            is_inside && (run.contains(&(index % side)) || is_square && rows(side, index))
        };
        let across = |is_gone: &dyn Fn(usize, usize) -> bool| {
            let gone = self.governed.iter().flat_map(|(each, positions)| {
                (0..positions.len())
                    .filter(|&index| is_gone(*each, index))
                    .map(|index| positions[index])
            });
            self.without(tape, less, gone)
        };
        let mut edits = Vec::new();
        if let Some(&end) = self.heads().get(run.end).filter(|_| !self.is_flat()) {
            edits.push(Edit::fitting(self.without(tape, less, self.heads()[run.start]..end)));
        }
        edits.push(Edit::by_site(across(&rows)));
        if self.governed.iter().any(|&(each, _)| each > 1) {
            edits.push(Edit::by_site(across(&columns)));
        }
        edits
    }
}

impl Edit {
    /// The same edit with the chosen draws after `index` one simpler, if that changes any.
    fn lowering(&self, index: usize, is_chosen: impl Fn(&Draw) -> bool) -> Option<Self> {
        let mut draws = self.draws.clone();
        let chosen =
            draws.iter_mut().skip(index + 1).filter(|draw| is_chosen(draw) && !draw.is_simplest());
        let changed = chosen.map(|draw| draw.value = draw.lowered(1)).count();
        (changed > 0).then_some(Self { draws, ..*self })
    }
}

impl Shrinker<'_> {
    /// Removes one element, and lowers later values that may have pointed past it: those above its
    /// place, counted from 0 or from 1, those above its value, or all those of one site.
    pub(super) fn remove_and_renumber(&mut self) -> Result<(), Halt> {
        let tape = self.tape();
        let counts = self.counts(&tape)?;
        let is_value = |draw: &Draw| counts.iter().all(|count| tape[count.index].site != draw.site);
        for count in &counts {
            let index = count.index;
            let renumbered = |place: usize, removal: Edit| {
                let above = |least: i128| {
                    removal.lowering(index, |draw| draw.value > least && is_value(draw))
                };
                let bounds = [place as i128, place as i128 + 1, tape[count.heads()[place]].value];
                let mut edits = Vec::from_iter(bounds.map(above));
                let at_site = |(site, _)| removal.lowering(index, |draw| draw.site == site);
                edits.extend(sites(&tape[index + 1..]).into_iter().map(at_site));
                edits.into_iter().flatten()
            };
            let removals = (0..count.elements(&tape)).rev().flat_map(|place| {
                count
                    .removals(&tape, place..place + 1)
                    .into_iter()
                    .take(1)
                    .map(move |edit| (place, edit))
            });
            if self.any(removals.flat_map(|(place, removal)| renumbered(place, removal)))? {
                return Ok(());
            }
        }
        // With nothing removed, the numbering may still have room to start lower.
        self.first(Edit::by_site(tape.to_vec()).lowering(0, is_value)).map(drop)
    }

    /// Removes two elements that lie apart, such as a bracket and its partner.
    pub(super) fn remove_pairs(&mut self) -> Result<(), Halt> {
        let tape = self.tape();
        let counts = if tape.len() <= SHORT / 2 { self.counts(&tape)? } else { Vec::new() };
        let is_flat = |count: &&Count| matches!(count.governed[..], [(1, _)]);
        for count in counts.iter().filter(is_flat).filter(|it| it.most_removable(&tape) >= 2) {
            let heads = &count.heads()[..count.elements(&tape)];
            let pairs = (2..heads.len())
                .flat_map(|last| heads[..last - 1].iter().map(move |&first| [first, heads[last]]));
            if self.any(pairs.map(|pair| Edit::by_site(count.without(&tape, 2, pair))))? {
                break;
            }
        }
        Ok(())
    }

    /// Lowers each count while removing the elements that it no longer asks for, anywhere.
    pub(super) fn remove_elements(&mut self) -> Result<(), Halt> {
        let mut misses: HashMap<Site, usize> = HashMap::new();
        let mut index = 0;
        while let tape = self.tape()
            && let Some(draw) = tape.get(index)
        {
            let misses = misses.entry(draw.site).or_default();
            if !draw.is_simplest() && (tape.len() <= SHORT || *misses < MOST_MISSES) {
                match self.as_count(&tape, index)? {
                    Some(count) => self.remove_from(count)?,
                    None => *misses += 1,
                }
            }
            index += 1;
        }
        Ok(())
    }

    fn remove_from(&mut self, mut count: Count) -> Result<(), Halt> {
        let mut tape = self.tape();
        for run in halvings(count.most_removable(&tape)) {
            // From the end, so that what is left to try stays where it was.
            let (mut end, mut tries, mut last_tried) = (count.elements(&tape), 0, Vec::new());
            while run <= end.min(count.most_removable(&tape))
                && (tape.len() <= 4 * SHORT || tries < MOST_RUNS)
            {
                let values =
                    Vec::from_iter(count.heads()[end - run..end].iter().map(|&at| tape[at].value));
                let is_repeat = count.is_flat() && values == last_tried;
                (tries, last_tried) = (tries + usize::from(!is_repeat), values);
                end -= run;
                if !is_repeat && self.any(count.removals(&tape, end..end + run))? {
                    tape = self.tape();
                    let Some(shorter) = self.as_count(&tape, count.index)? else { return Ok(()) };
                    (end, tries, last_tried) = (end.min(shorter.elements(&tape)), 0, Vec::new());
                    count = shorter;
                }
            }
        }
        self.remove_uneven(&tape, &count)
    }

    /// Where elements differ in length or hold others, any block after the count may be one.
    fn remove_uneven(&mut self, tape: &Tape, count: &Count) -> Result<(), Halt> {
        if tape.len() > SHORT || matches!(count.governed[..], [(1, _)]) {
            return Ok(());
        }
        let next = count.index + 1;
        let starts =
            std::iter::once(next).chain(count.heads().iter().copied().filter(|&at| at != next));
        let blocks = starts.flat_map(|start| (start + 1..=tape.len()).map(move |end| start..end));
        // An element ends where the next begins, or where its list gives way to something else.
        let is_inner =
            |at: usize| count.governed.iter().any(|(_, positions)| positions.contains(&at));
        let blocks = blocks.filter(|block| {
            block.start == next || count.heads().contains(&block.end) || !is_inner(block.end)
        });
        self.first(blocks.map(|block| Edit::fitting(count.without(tape, 1, block)))).map(drop)
    }

    /// All the counts of a short tape.
    fn counts(&self, tape: &Tape) -> Result<Vec<Count>, Halt> {
        let indexes = (0..tape.len()).filter(|_| tape.len() <= SHORT);
        indexes.filter_map(|index| self.as_count(tape, index).transpose()).collect()
    }

    /// Asks the generator, and not the candidate, whether lowering this draw spares others.
    fn as_count(&self, tape: &Tape, index: usize) -> Result<Option<Count>, Halt> {
        let Some(draw) = tape.get(index).filter(|draw| !draw.is_simplest()) else {
            return Ok(None);
        };
        let lowered = |amount: u128| -> Result<Option<Tape>, Halt> {
            let edit = Edit::by_site(with_values(tape, [(index, draw.lowered(amount))]));
            Ok(self.bench.probe(edit)?.filter(|played| played.len() < tape.len()))
        };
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
        let governed = sites(tape).into_iter().filter_map(|(site, mut positions)| {
            let lost = positions.len().saturating_sub(left.get(&site).map_or(0, Vec::len));
            positions.retain(|&position| position > index);
            (lost > 0 && !positions.is_empty()).then_some((lost, positions))
        });
        Ok(Some(Count { index, one_less: draw.lowered(amount), governed: governed.collect() }))
    }

    /// Cuts from one draw to a later one of its site. That drops rejected attempts and the elements
    /// of a list that a flag continues, and puts a subtree in the place of its parent.
    pub(super) fn cut_blocks(&mut self) -> Result<(), Halt> {
        self.exhaust(|tape| {
            let longest = if tape.len() <= SHORT { usize::MAX } else { SMALL_CUT };
            let blocks = (tape.len() <= 16 * SHORT).then(|| blocks(&tape, longest));
            blocks.into_iter().flatten().map(move |block| {
                // What follows a subtree that becomes the root is simply never asked for.
                let edit = if block.start == 0 { Edit::in_order } else { Edit::fitting };
                edit([&tape[..block.start], &tape[block.end..]].concat())
            })
        })
    }

    /// Two small cuts at once: a parent, and the sibling of the subtree that takes its place.
    pub(super) fn cut_twice(&mut self) -> Result<(), Halt> {
        self.exhaust(|tape| {
            let small = if tape.len() <= SHORT / 2 { blocks(&tape, SMALL_CUT) } else { Vec::new() };
            let ends =
                (1..=SMALL_CUT.min(tape.len())).map(|length| tape.len() - length..tape.len());
            let seconds = Vec::from_iter(small.iter().cloned().chain(ends));
            let pairs = small.into_iter().flat_map(move |first| {
                let later =
                    seconds.clone().into_iter().filter(move |second| second.start > first.end);
                later.map(move |second| (first.start..first.end, second))
            });
            pairs.map(move |(first, second)| {
                let parts =
                    [&tape[..first.start], &tape[first.end..second.start], &tape[second.end..]];
                Edit::fitting(parts.concat())
            })
        })
    }
}

/// From each draw to later ones of its site, longest first.
fn blocks(tape: &[Draw], longest: usize) -> Vec<Range<usize>> {
    let from = |start: usize| {
        let ends = start + 1..tape.len().min(start.saturating_add(longest).saturating_add(1));
        ends.rev().filter(move |&end| tape[end].site == tape[start].site).map(move |end| start..end)
    };
    (0..tape.len()).flat_map(from).collect()
}
