//! Cases that are like a given one: its nearest neighbours, and variations of it.

use super::guess::jiggled;
use super::{SHORT, sites, with_values};
use crate::draws::random::{Words, below};
use crate::draws::steering::{Counts, Recipe};
use crate::draws::{Case, Draw, Generator, Role, Script, Site, TapeSpace};
use crate::engine::{Proposal, Proposals, Space};

/// How a neighbour's draw differs.
#[derive(Clone, Copy)]
enum Nudge {
    Lower,
    Raise(i128),
}

/// No more of a tape is nudged, and a longer one is varied only by its recipe.
const LONGEST: usize = 4 * SHORT;

impl<G: Generator> TapeSpace<G> {
    /// Cases that differ from this one in a single draw, by as little as can be. Those of the
    /// same size come first.
    pub fn neighbours<'a>(&'a self, case: &Case<G::Input>) -> Proposals<'a, Case<G::Input>> {
        let (tape, size, key) = (case.tape(), case.made.size, self.key(case));
        let places = 0..tape.len().min(LONGEST);
        let of_same_size = [Nudge::Lower, Nudge::Raise(1), Nudge::Raise(2)].map(|it| (it, true));
        let changes = of_same_size.into_iter().chain([(Nudge::Lower, false)]);
        let changes = changes.flat_map(move |it| places.clone().rev().map(move |at| (at, it)));
        Box::new(changes.map(move |(at, (nudge, keeps_size))| {
            let value = match nudge {
                Nudge::Lower => tape[at].lowered(1),
                Nudge::Raise(amount) => tape[at].value.saturating_add(amount),
            };
            let draws = with_values(&tape, [(at, value)]);
            let near = self.play(Script::BySite(draws.into()))?;
            Ok(near.filter(|near| (near.made.size == size) == keeps_size && self.key(near) != key))
        }))
    }

    /// A new case of the same kind as this one: by its styles, or with a few draws changed.
    pub fn varied(&self, case: &Case<G::Input>, seed: u64) -> Proposal<Case<G::Input>> {
        let mut words = Words(seed);
        if let Script::Fresh(recipe) = &case.script
            && (words.one_in(2) || case.made.draws > LONGEST)
        {
            let counts = match recipe.counts {
                Counts::Within(reach) if reach < SHORT as u64 => {
                    Counts::Within(reach * words.pick(&[1, 2]))
                }
                same => same,
            };
            let like = self.habits()?.recipe(seed, counts, recipe.values.clone());
            return self.fresh(Recipe { style_seed: recipe.style_seed, ..like }, false);
        }
        let recorded = match &case.made.tape {
            Some(tape) => Some(tape.clone()),
            None => self.play(case.script.clone())?.map(|recorded| recorded.tape()),
        };
        let tape = recorded.unwrap_or_default();
        if tape.is_empty() {
            return Ok(None);
        }
        self.play(Script::BySite(jiggled(&tape, &mut words).into()))
    }

    /// A case that differs in one way from the one that these draws make. Most such changes keep
    /// what made it legal, even where few random cases are.
    pub fn grown(&self, tape: &[Draw], seed: u64) -> Proposal<Case<G::Input>> {
        let mut words = Words(seed);
        let column =
            |(_, places): (Site, Vec<usize>)| Vec::from_iter(places.into_iter().map(|at| tape[at]));
        let mut columns = Vec::from_iter(sites(tape).into_iter().map(column));
        if columns.is_empty() {
            return Ok(None);
        }
        for _ in 0..=words.below(2) {
            change(&mut columns, &mut words);
        }
        self.play(Script::BySite(columns.concat().into()))
    }
}

/// Changes the draws of one site, or adds or removes a row of all sites.
fn change(columns: &mut [Vec<Draw>], words: &mut Words) {
    let chosen = words.below(columns.len());
    let [at, other] = [(); 2].map(|()| words.below(columns[chosen].len()));
    let (site, length) = (columns[chosen][at].site, columns[chosen].len());
    let amount = words.pick(&[-1, 1]) << (words.below(4) / 3 * words.below(32));
    if Role::is_count(site) {
        let (share, is_longer) = (words.next(), !words.one_in(3));
        columns[chosen][at].value += if is_longer { 1 } else { -1 };
        for column in columns.iter_mut().filter(|it| !Role::is_count(it[0].site) && it.len() > 1) {
            let place = below(share, column.len() as u64) as usize;
            match is_longer {
                true => column.insert(
                    place + 1,
                    Draw {
                        value: column[place].value + words.pick(&[0, 0, amount]),
                        ..column[place]
                    },
                ),
                false => _ = column.remove(place),
            }
        }
        return;
    }
    let column = &mut columns[chosen];
    match words.below(7) {
        0 | 1 => column[at].value += amount,
        2 => column[at].value = column[other].value,
        3 => column.swap(at, other),
        4 => {
            column[at].value += amount;
            column[other].value -= amount;
        }
        5 => column[words.pick(&[0, at])..length].iter_mut().for_each(|it| it.value += amount),
        _ => {
            let values = columns.iter_mut().flatten().filter(|it| !Role::is_count(it.site));
            values.for_each(|it| it.value = it.value.saturating_mul(2 + amount.abs() % 3));
        }
    }
}
