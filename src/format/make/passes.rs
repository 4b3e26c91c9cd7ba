//! The order in which values are made, which need not be that of the input.
//!
//! A *pass* goes once along an axis. Arrays in step that a constraint ties together are made in one
//! pass, row by row, so that each row can be made whole or made again.

use crate::format::constraint::{Constraint, Relation, Test};
use crate::format::expression::{Expression, Operator, RepeatId, Var};
use crate::format::layout::{Kind, Layout, Place, WHOLE_INPUT};

/// A pass has the number of the first repeat in it.
pub(super) type PassId = RepeatId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Value(Var),
    Pass(PassId),
}

#[derive(Debug)]
pub(super) struct Passes {
    /// For each repeat, the pass that makes it.
    of_repeat: Vec<PassId>,
    /// For each pass, what one of its turns makes.
    pub steps: Vec<Vec<Step>>,
    /// All variables, in the order of their making.
    order: Vec<Var>,
}

/// What comes earlier in a turn.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    /// It follows from the rows before.
    Tally,
    /// It says which line of an `either` there is.
    Selector,
    Count,
    /// Few of its values are legal, as of a prime. Others can follow it more easily than it them.
    Sparse,
    Usual,
    /// It follows from others, as in `c = a * b`.
    Derived,
}

impl Passes {
    pub fn new(layout: &Layout, constraints: &[Constraint], is_count: &[bool]) -> Self {
        let mut of_repeat = Vec::from_iter(0..layout.repeats.len());
        for vars in constraints.iter().map(Constraint::vars) {
            let paths =
                Vec::from_iter(vars.iter().map(|&it| layout.path_to(layout.variables[it].repeat)));
            let pairs = paths
                .iter()
                .flat_map(|own| paths.iter().flat_map(move |other| own.iter().zip(other)));
            for (&own, &other) in
                pairs.filter(|&(&a, &b)| layout.repeats[a].axis == layout.repeats[b].axis)
            {
                let (kept, gone) =
                    (of_repeat[own].min(of_repeat[other]), of_repeat[own].max(of_repeat[other]));
                of_repeat.iter_mut().filter(|pass| **pass == gone).for_each(|pass| *pass = kept);
            }
        }
        let mut steps: Vec<Vec<(Urgency, Place, Step)>> =
            layout.repeats.iter().map(|_| Vec::new()).collect();
        let is_shape = |var: Var| {
            layout
                .variables
                .iter()
                .any(|it| matches!(it.kind, Kind::TreeNode { children, .. } if children == var))
        };
        for (var, variable) in
            layout.variables.iter().enumerate().filter(|&(var, _)| !is_shape(var))
        {
            let urgency = urgency(layout, constraints, var, is_count[var]);
            steps[of_repeat[variable.repeat]].push((urgency, variable.place, Step::Value(var)));
        }
        for (id, repeat) in
            layout.repeats.iter().enumerate().skip(1).filter(|&(id, _)| of_repeat[id] == id)
        {
            steps[of_repeat[repeat.parent]].push((Urgency::Usual, repeat.place, Step::Pass(id)));
        }
        let in_order = |mut steps: Vec<(Urgency, Place, Step)>| {
            steps.sort_by(|a, b| (&a.0, a.1).cmp(&(&b.0, b.1)));
            steps.into_iter().map(|(.., step)| step).collect()
        };
        let mut passes =
            Self { of_repeat, steps: steps.into_iter().map(in_order).collect(), order: Vec::new() };
        passes.order = passes.vars_in(WHOLE_INPUT);
        passes
    }

    fn vars_in(&self, pass: PassId) -> Vec<Var> {
        let of_step = |step: &Step| match *step {
            Step::Value(var) => vec![var],
            Step::Pass(inner) => self.vars_in(inner),
        };
        self.steps[pass].iter().flat_map(of_step).collect()
    }

    pub fn of(&self, layout: &Layout, var: Var) -> PassId {
        self.of_repeat[layout.variables[var].repeat]
    }

    /// The passes from the whole input down to that of a variable.
    pub fn path_to(&self, layout: &Layout, var: Var) -> Vec<PassId> {
        let repeats = layout.path_to(layout.variables[var].repeat).into_iter();
        [WHOLE_INPUT].into_iter().chain(repeats.map(|it| self.of_repeat[it])).collect()
    }

    /// The same, from the pass along `reach` on.
    pub fn path_within(&self, layout: &Layout, var: Var, reach: RepeatId) -> Vec<PassId> {
        self.path_to(layout, var).split_off(layout.axes_of(reach).len())
    }

    /// Its place in the order of making.
    pub fn rank(&self, var: Var) -> usize {
        self.order.iter().position(|&known| known == var).unwrap_or(0)
    }
}

fn urgency(layout: &Layout, constraints: &[Constraint], var: Var, is_count: bool) -> Urgency {
    let branches = layout
        .variables
        .iter()
        .map(|it| &it.only_in)
        .chain(layout.repeats.iter().map(|it| &it.only_in));
    let is_own = |it: &Expression| layout.plain(it) == Some(var);
    let of_test = |test: &Test| match test {
        Test::Among(value, _) if is_own(value) => Some(Urgency::Sparse),
        Test::Meets(_, arguments) if arguments.iter().all(is_own) => Some(Urgency::Sparse),
        Test::Compare(left, Relation::Equal, right) => {
            [[left, right], [right, left]].into_iter().find_map(|sides| match sides {
                [Expression::Binary(value, Operator::Remainder, by), _] if is_own(value) => {
                    Some(if by.mentions().next().is_none() {
                        Urgency::Sparse
                    } else {
                        Urgency::Derived
                    })
                }
                [own, other] if is_own(own) && other.mentions().count() > 1 => {
                    Some(Urgency::Derived)
                }
                _ => None,
            })
        }
        _ => None,
    };
    match () {
        () if layout.variables[var].tally_of.is_some() => Urgency::Tally,
        () if branches.flatten().any(|it| it.selector == var) => Urgency::Selector,
        () if is_count => Urgency::Count,
        () => constraints
            .iter()
            .flat_map(Constraint::tests)
            .filter_map(of_test)
            .min()
            .unwrap_or(Urgency::Usual),
    }
}
