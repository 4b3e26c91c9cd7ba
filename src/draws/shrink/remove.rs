//! Passes that make a tape shorter.

use std::collections::HashMap;
use std::ops::Range;

use super::count::CountDraw;
use super::{Edit, SHORT, Shrinker, halvings, sites, with_values};
use crate::draws::{Draw, Role, Site};
use crate::engine::Halt;

/// On a long tape, a site is left alone after this many of its draws were no counts,
const MOST_MISSES: usize = 4;
/// and a length of run after this many different runs could not be removed.
const MOST_RUNS: usize = 8;
/// A tape is long if it has more draws than this.
const LONG: usize = 4 * SHORT;
/// Beyond [`SHORT`] draws, a block that is cut has at most this many,
const SMALL_BLOCK: usize = 4;
/// and beyond this many, none is cut.
const TOO_LONG_TO_CUT: usize = 16 * SHORT;

/// In a list with no more elements than this, other passes meet every pair of neighbours.
const MANY_ELEMENTS: u128 = 6;
/// Two of them are taken to have at most this many draws.
const TWO_ELEMENTS: usize = 10;
/// A list with fewer elements than this has no periods that halving does not meet.
const LEAST_PERIODIC: u128 = 24;
/// A list may have so many periods that no halving removes a whole number of them.
const ODD_PERIODS: [u128; 3] = [3, 5, 7];

/// What a value may have to gain for each place that it moves forward.
const SHIFTS: [i128; 4] = [1, -1, 2, -2];

impl Edit {
    /// The same edit with the draws of one site raised, from that at `start` on.
    fn shifted(&self, start: usize, by: i128) -> Self {
        let mut draws = self.draws.clone();
        let site = draws.get(start).map(|draw| draw.site);
        let later = draws.iter_mut().skip(start).filter(|draw| Some(draw.site) == site);
        later.for_each(|draw| draw.value = draw.value.saturating_add(by));
        Self { draws, ..*self }
    }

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
    /// place, counted from 0 or from 1, those above its value, or all those of one site. Values that
    /// are tied to their places are shifted instead.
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
                let is_last = place + 1 == count.elements(&tape);
                let shifts = SHIFTS.into_iter().filter(|_| count.is_flat() && !is_last);
                edits.extend(shifts.map(|by| Some(removal.shifted(count.heads()[place], by))));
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

    /// Removes elements, and makes the others as large as they can be. Fewer values are better than
    /// smaller ones, and a sum or a product may need no more.
    pub(super) fn remove_and_raise(&mut self) -> Result<(), Halt> {
        let tape = self.tape();
        for index in self.first_of_each_count(&tape) {
            let far = |draw: &Draw| match draw.value {
                _ if self.bench.is_count(draw.site) || draw.is_simplest() => *draw,
                ..0 => Draw { value: draw.low, ..*draw },
                _ => Draw { value: draw.high, ..*draw },
            };
            let raised = Vec::from_iter(tape.iter().map(far));
            let (count, most) = (tape[index], tape[index].distance());
            let with = |left: u128| {
                Edit::by_site(with_values(&raised, [(index, count.lowered(most - left))]))
            };
            if most > 0 && raised != *tape && self.any([with(most - 1)])? {
                return self.bisect(0, most - 1, with);
            }
        }
        Ok(())
    }

    /// Shortens a list by whole periods, for a failure that comes at the end of every block or page.
    pub(super) fn remove_periods(&mut self) -> Result<(), Halt> {
        let tape = self.tape();
        for index in self.first_of_each_count(&tape) {
            let (count, length) = (tape[index], tape[index].value.unsigned_abs());
            let all_but_one = ODD_PERIODS.map(|periods| length - length / periods);
            let powers = (0..u128::BITS).rev().map(|exponent| 1 << exponent);
            let amounts = all_but_one.into_iter().chain(powers).filter(|&it| it < count.distance());
            let shorter =
                |by: u128| Edit::by_site(with_values(&tape, [(index, count.lowered(by))]));
            if length >= LEAST_PERIODIC && self.any(amounts.map(shorter))? {
                break;
            }
        }
        Ok(())
    }

    /// Removes two elements that lie apart, such as a bracket and its partner.
    pub(super) fn remove_pairs(&mut self) -> Result<(), Halt> {
        let tape = self.tape();
        let counts = if tape.len() <= SHORT / 2 { self.counts(&tape)? } else { Vec::new() };
        let is_fit =
            |count: &&CountDraw| count.has_one_draw_each() && count.most_removable(&tape) >= 2;
        for count in counts.iter().filter(is_fit) {
            let heads = &count.heads()[..count.elements(&tape)];
            let pairs = (2..heads.len())
                .flat_map(|last| heads[..last - 1].iter().map(move |&first| [first, heads[last]]));
            if self.any(pairs.map(|pair| Edit::by_site(count.without(&tape, 2, pair))))? {
                break;
            }
        }
        Ok(())
    }

    /// Removes two elements in a row that take unequal draws, such as a step and one that undoes it.
    /// Whatever follows them begins as they do.
    pub(super) fn remove_neighbours(&mut self) -> Result<(), Halt> {
        let tape = self.tape();
        let is_long_list =
            |draw: &Draw| Role::is_count(draw.site) && draw.distance() > MANY_ELEMENTS;
        let Some(index) = tape.iter().position(is_long_list).filter(|_| tape.len() <= LONG) else {
            return Ok(());
        };
        self.exhaust(|tape| {
            let mut pairs = blocks(&tape, TWO_ELEMENTS);
            pairs.retain(|pair| pair.start > index && sites(&tape[pair.clone()]).len() > 1);
            pairs.into_iter().map(move |pair| {
                let mut draws = with_values(&tape, [(index, tape[index].lowered(2))]);
                draws.drain(pair);
                Edit::fitting(draws)
            })
        })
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

    /// Where each site that is a count draws first.
    fn first_of_each_count(&self, tape: &[Draw]) -> Vec<usize> {
        let counts = sites(tape).into_iter().filter(|(site, _)| self.bench.is_count(*site));
        counts.map(|(_, places)| places[0]).collect()
    }

    fn remove_from(&mut self, mut count: CountDraw) -> Result<(), Halt> {
        let mut tape = self.tape();
        for run in halvings(count.most_removable(&tape)) {
            // From the end, so that what is left to try stays where it was.
            let mut end = count.elements(&tape);
            let mut tries = 0;
            let mut last_tried = Vec::new();
            while run <= end.min(count.most_removable(&tape))
                && (tape.len() <= LONG || tries < MOST_RUNS)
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
        Ok(())
    }

    /// Cuts from one draw to a later one of its site. That drops rejected attempts and the elements
    /// of a list that a flag continues, and puts a subtree in the place of its parent.
    pub(super) fn cut_blocks(&mut self) -> Result<(), Halt> {
        self.exhaust(|tape| {
            let longest = if tape.len() <= SHORT { usize::MAX } else { SMALL_BLOCK };
            let blocks = (tape.len() <= TOO_LONG_TO_CUT).then(|| blocks(&tape, longest));
            blocks.into_iter().flatten().map(move |block| {
                // What follows a subtree that becomes the root is simply never asked for.
                let edit = if block.start == 0 { Edit::in_order } else { Edit::fitting };
                edit([&tape[..block.start], &tape[block.end..]].concat())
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
