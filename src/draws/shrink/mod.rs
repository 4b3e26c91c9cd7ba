//! Shrinks a tape, knowing only each draw's site and range.
//!
//! No pass knows what a list or a tree is. They learn which draws are counts by lowering them and
//! seeing what the generator no longer asks for. So a generator may be written in any way.
//!
//! The contract of a pass: it proposes edits of the best tape, lazily and in a fixed order. An edit
//! may be nonsense, since the generator makes a valid case of any tape and the engine takes only
//! smaller ones. After a success the pass must look at the tape anew. And it must earn its place:
//! `tests` has a failure for each pass that is not shrunk as well without it.

mod count;
mod guess;
mod lower;
mod narrow;
mod neighbours;
mod remove;
mod reorder;
mod spell;
#[cfg(test)]
mod tests;

use super::tape::sites;
use super::{Case, Draw, Generator, Role, Script, Site, Tape, TapeSpace};
use crate::engine::{Halt, Proposal, Walker};

/// Passes whose cost grows faster than the tape are left out above this many draws.
const SHORT: usize = 80;
/// A round that takes less than one part in this many off the values has hardly helped.
const SLIVER: u128 = 64;

/// One way to edit a tape.
struct Pass {
    #[cfg_attr(not(test), expect(dead_code, reason = "tests leave out passes by name"))]
    name: &'static str,
    run: fn(&mut Shrinker) -> Result<(), Halt>,
}

macro_rules! passes {
    ($($name:ident),* $(,)?) => {
        &[$(Pass { name: stringify!($name), run: |shrinker| shrinker.$name() }),*]
    };
}

/// A later tier costs more calls for each success, so it runs only in a round in which the earlier
/// ones have hardly helped. Removing comes first, since it makes everything after it cheaper.
const TIERS: [&[Pass]; 3] = [
    passes![
        remove_elements,
        simplify_runs,
        cut_blocks,
        rename_values,
        move_forward,
        lower_spelled_numbers,
        lower_large_values,
        lower_each,
        spell_spaces,
    ],
    passes![remove_and_raise, scale_down, trade_pairs, trade_spelled_numbers],
    passes![
        remove_periods,
        remove_and_renumber,
        remove_pairs,
        remove_neighbours,
        swap_blocks,
        try_small_values
    ],
];

pub(super) fn step<G: Generator>(
    space: &TapeSpace<G>,
    walker: &mut dyn Walker<Case<G::Input>>,
) -> Result<(), Halt> {
    narrow::narrow(space, walker)?;
    Shrinker { bench: &mut TypedBench { space, walker }, improvements: 0 }.round(&|_| true)
}

/// A changed tape, and how to play it.
struct Edit {
    draws: Vec<Draw>,
    script: fn(Tape) -> Script,
    /// Whether it is worth a call only if the generator takes just these draws.
    must_fit: bool,
}

impl Edit {
    fn by_site(draws: Vec<Draw>) -> Self {
        Self { draws, script: Script::BySite, must_fit: false }
    }

    fn in_order(draws: Vec<Draw>) -> Self {
        Self { draws, script: Script::InOrder, must_fit: false }
    }

    /// Most cuts and swaps tear the generator's structure apart. This keeps only the others.
    fn fitting(draws: Vec<Draw>) -> Self {
        Self { must_fit: true, ..Self::in_order(draws) }
    }

    fn play<G: Generator>(self, space: &TapeSpace<G>) -> Proposal<Case<G::Input>> {
        let Self { draws, script, must_fit } = self;
        let length = draws.len();
        let fits = |case: &Case<G::Input>| !must_fit || case.made.draws == length;
        Ok(space.attempt(script(draws.into()), true)?.filter(fits))
    }
}

/// What the passes work with. It hides the type of the input, so that they are compiled only once.
trait Bench {
    fn best_tape(&self) -> Tape;

    /// Whether small cases have shown this site to be a count.
    fn is_count(&self, site: Site) -> bool;

    /// The best case's text, if that orders the cases. Then a tape that is not simpler can still
    /// make a smaller one.
    fn spelling(&self) -> Option<&str>;

    /// The tape that the generator makes of an edit. The candidate is not called.
    fn probe(&self, edit: Edit) -> Result<Option<Tape>, Halt>;

    /// The position of the first edit that helps.
    fn first(&mut self, edits: &mut dyn Iterator<Item = Edit>) -> Result<Option<usize>, Halt>;
}

struct TypedBench<'a, G: Generator> {
    space: &'a TapeSpace<G>,
    walker: &'a mut dyn Walker<Case<G::Input>>,
}

impl<G: Generator> Bench for TypedBench<'_, G> {
    fn best_tape(&self) -> Tape {
        self.walker.best().tape()
    }

    fn is_count(&self, site: Site) -> bool {
        Role::is_count(site)
            || self.space.habits().is_ok_and(|habits| habits.counts.contains(&site))
    }

    fn spelling(&self) -> Option<&str> {
        self.walker.best().made.spelling.as_deref()
    }

    fn probe(&self, edit: Edit) -> Result<Option<Tape>, Halt> {
        Ok(edit.play(self.space)?.map(|case| case.tape()))
    }

    fn first(&mut self, edits: &mut dyn Iterator<Item = Edit>) -> Result<Option<usize>, Halt> {
        self.walker.walk(&mut edits.map(|edit| edit.play(self.space)))
    }
}

struct Shrinker<'a> {
    bench: &'a mut dyn Bench,
    improvements: usize,
}

impl Shrinker<'_> {
    fn round(&mut self, is_used: &dyn Fn(&Pass) -> bool) -> Result<(), Halt> {
        let before = self.tape();
        for tier in TIERS {
            for pass in tier.iter().filter(|pass| is_used(pass)) {
                // With no draw to lower, only a guess can find less.
                if self.tape().iter().all(Draw::is_simplest) {
                    return Ok(());
                }
                (pass.run)(self)?;
            }
            if self.improvements > 0 && !has_crept(&before, &self.tape()) {
                break;
            }
        }
        Ok(())
    }

    fn tape(&self) -> Tape {
        self.bench.best_tape()
    }

    fn first(&mut self, edits: impl IntoIterator<Item = Edit>) -> Result<Option<usize>, Halt> {
        let position = self.bench.first(&mut edits.into_iter())?;
        self.improvements += usize::from(position.is_some());
        Ok(position)
    }

    fn any(&mut self, edits: impl IntoIterator<Item = Edit>) -> Result<bool, Halt> {
        Ok(self.first(edits)?.is_some())
    }

    /// Takes the edits of the best tape until none helps, going on each time from where one did.
    fn exhaust<I: Iterator<Item = Edit>>(&mut self, edits: impl Fn(Tape) -> I) -> Result<(), Halt> {
        let mut position = 0;
        while let Some(further) = self.first(edits(self.tape()).skip(position))? {
            position += further;
        }
        Ok(())
    }

    /// Lowers something from `now` as far towards 0 as still fails. If neither 0 nor one less will
    /// do, it looks no further, so that confirming a minimum is cheap.
    fn least(&mut self, now: u128, edit: impl Fn(u128) -> Edit) -> Result<bool, Halt> {
        match self.first([0, now - 1].into_iter().take(now.min(2) as usize).map(&edit))? {
            Some(1) => self.bisect(0, now - 1, edit).map(|()| true),
            position => Ok(position.is_some()),
        }
    }

    /// Finds the boundary between a number that passes and a greater one that fails. The number of
    /// digits is found first, so a small value in a range of 10^18 takes few calls.
    fn bisect(
        &mut self,
        mut passing: u128,
        mut failing: u128,
        edit: impl Fn(u128) -> Edit,
    ) -> Result<(), Halt> {
        loop {
            let between = |&low: &u128| match (low.max(1).ilog2(), failing.ilog2()) {
                _ if failing - low < 2 => None,
                (least, most) if most > least + 2 => Some(1 << ((least + most) / 2)),
                _ => Some(low + (failing - low) / 2),
            };
            let points = Vec::from_iter(std::iter::successors(Some(passing), between));
            match self.first(points[1..].iter().map(|&point| edit(point)))? {
                Some(position) => (passing, failing) = (points[position], points[position + 1]),
                None => return Ok(()),
            }
        }
    }
}

/// Whether values have only fallen by a sliver, as two do that hold each other back in turn.
fn has_crept(before: &[Draw], after: &[Draw]) -> bool {
    let total = |tape: &[Draw]| tape.iter().map(Draw::distance).fold(0, u128::saturating_add);
    let gain = total(before).saturating_sub(total(after));
    before.len() == after.len() && (1..total(before) / SLIVER).contains(&gain)
}

/// The tape with these values in place of its own.
fn with_values(tape: &[Draw], values: impl IntoIterator<Item = (usize, i128)>) -> Vec<Draw> {
    let mut draws = tape.to_vec();
    values.into_iter().for_each(|(index, value)| draws[index].value = value);
    draws
}

/// `largest`, half of it rounded up, and so on down to 1.
fn halvings(largest: usize) -> impl Iterator<Item = usize> {
    std::iter::successors((largest > 0).then_some(largest), |&run| {
        (run > 1).then(|| run.div_ceil(2))
    })
}
