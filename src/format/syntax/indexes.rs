//! Which index each letter of a constraint stands for.
//!
//! A letter that is the plain subscript of an axis becomes that axis's own index. So `a_i <= b`
//! pairs the two arrays up, as `a <= b` does. Only a further letter needs an index of its own.

use crate::format::expression::{Index, Var};
use crate::format::layout::{Layout, MOST_LETTERS};

/// An aggregate, by the column at which it is written.
pub(super) type AggregateAt = usize;

/// A letter that is written only inside an aggregate is that one's own.
#[derive(Clone, PartialEq)]
pub(super) struct Letter {
    pub name: String,
    pub aggregate: Option<AggregateAt>,
}

/// A variable, as one constraint names it.
pub(super) struct Sighting {
    pub var: Var,
    /// For each axis up to the last written subscript.
    pub subscripts: Vec<Written>,
    pub aggregate: Option<AggregateAt>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Written {
    Nothing,
    Letter(String),
    Other,
}

/// What a first reading of a constraint has met.
#[derive(Default)]
pub(super) struct Survey {
    pub sightings: Vec<Sighting>,
    /// The letters in subscripts.
    pub subscripts: Vec<Letter>,
    /// The letters that stand for their number, in a subscript or outside. Not those of remarks.
    pub numbers: Vec<Letter>,
    /// The `i` and `j` of conditions and remarks.
    pub ranged: Vec<Letter>,
    pub reach: Option<Reach>,
}

/// The words that say how far a sum or the like goes.
#[derive(Clone, PartialEq)]
pub(super) enum Reach {
    InAll,
    ForEach(String),
}

pub(super) struct Indexes {
    pub survey: Survey,
    bound: Vec<(Letter, Index)>,
    next_free: Index,
    end: Index,
}

impl Indexes {
    pub fn new(layout: &Layout, survey: Survey) -> Self {
        let (next_free, end) = (layout.repeats.len(), layout.repeats.len() + MOST_LETTERS);
        let mut indexes = Self { survey, bound: Vec::new(), next_free, end };
        let survey = &indexes.survey;
        let written = survey.subscripts.iter().chain(&survey.numbers).chain(&survey.ranged);
        for letter in Vec::from_iter(written.map(|it| indexes.key(it))) {
            let counted = indexes.counted_by(layout, &letter);
            counted.into_iter().for_each(|axis| _ = indexes.claim(&letter, axis));
        }
        indexes.claim_axes(layout);
        for letter in indexes.survey.subscripts.clone() {
            if indexes.of(&letter).is_none()
                && let Some(index) = indexes.fresh()
            {
                indexes.bound.push((indexes.key(&letter), index));
            }
        }
        // A remark may range over an array that is named without a subscript.
        let first = indexes
            .survey
            .sightings
            .iter()
            .map(|it| &layout.variables[it.var])
            .find(|it| !it.axes.is_empty());
        let axes = first.map_or(&[][..], |it| &it.axes[it.axes.len() - it.dimensions.max(1)..]);
        for letter in indexes.survey.ranged.clone() {
            _ = axes.iter().any(|&axis| indexes.claim(&letter, axis));
        }
        indexes
    }

    pub fn of(&self, letter: &Letter) -> Option<Index> {
        let key = self.key(letter);
        self.bound.iter().find(|(known, _)| *known == key).map(|(_, index)| *index)
    }

    pub fn outside(&self, name: &str) -> Option<Index> {
        self.of(&Letter { name: name.to_owned(), aggregate: None })
    }

    /// The indexes of the letters that an aggregate shares with the rest of its constraint.
    pub fn shared_with(&self, aggregate: AggregateAt) -> Vec<Index> {
        let inside = self.survey.subscripts.iter().filter(|it| it.aggregate == Some(aggregate));
        inside.filter(|it| self.key(it).aggregate.is_none()).filter_map(|it| self.of(it)).collect()
    }

    /// `None` if there are too many.
    pub fn fresh(&mut self) -> Option<Index> {
        self.next_free += 1;
        Some(self.next_free - 1).filter(|&index| index < self.end)
    }

    fn key(&self, letter: &Letter) -> Letter {
        let outside = Letter { aggregate: None, ..letter.clone() };
        let Survey { subscripts, numbers, ranged, reach, .. } = &self.survey;
        let is_shared = [subscripts, numbers, ranged].iter().any(|it| it.contains(&outside))
            || matches!(reach, Some(Reach::ForEach(name)) if *name == letter.name);
        if is_shared { outside } else { letter.clone() }
    }

    /// The axis of a `repeat i in …`, first among the repeats around the constraint's variables.
    fn counted_by(&self, layout: &Layout, letter: &Letter) -> Option<Index> {
        let sightings = self.survey.sightings.iter();
        let around = sightings.flat_map(|it| layout.path_to(layout.variables[it.var].repeat));
        let is_subscript = self.survey.subscripts.iter().any(|it| it.name == letter.name);
        let others = (0..layout.repeats.len()).filter(|_| !is_subscript);
        let mut repeats = around.chain(others).map(|it| &layout.repeats[it]);
        repeats.find(|it| it.counter.as_ref() == Some(&letter.name)).map(|it| it.axis)
    }

    /// Outer variables go first, so that the `i` of `a_i <= k_i` is the row that both are in.
    fn claim_axes(&mut self, layout: &Layout) {
        let mut sightings = std::mem::take(&mut self.survey.sightings);
        sightings.sort_by_key(|it| (it.aggregate.is_some(), it.subscripts.len()));
        for Sighting { var, subscripts, aggregate } in &sightings {
            for (written, &axis) in subscripts.iter().zip(&layout.variables[*var].axes) {
                let is_own = match written {
                    Written::Nothing => true,
                    Written::Letter(name) => {
                        let letter = Letter { name: name.clone(), aggregate: *aggregate };
                        self.claim(&letter, axis) || self.of(&letter) == Some(axis)
                    }
                    Written::Other => false,
                };
                if !is_own {
                    break;
                }
            }
        }
        self.survey.sightings = sightings;
    }

    /// Says whether both were still free.
    fn claim(&mut self, letter: &Letter, axis: Index) -> bool {
        let key = self.key(letter);
        let is_beside = |other: &Letter| {
            let inside = Letter { aggregate: key.aggregate, ..other.clone() };
            other.aggregate == key.aggregate
                || other.aggregate.is_none() && self.survey.subscripts.contains(&inside)
        };
        let is_taken = self
            .bound
            .iter()
            .any(|(other, index)| *other == key || *index == axis && is_beside(other));
        self.bound.extend((!is_taken).then_some((key, axis)));
        !is_taken
    }
}
