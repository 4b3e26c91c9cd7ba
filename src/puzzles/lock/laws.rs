//! What holds for keys and locks of any size.

use super::{Case, generate};
use crate::puzzles::kit::{Answer, Law, Puzzle};

pub(super) const LAWS: &[Law<Case>] = &[
    Law {
        name: "turning the key changes nothing",
        holds: |case, choices, solve| {
            let key = case.key().turned(choices.between(1, 3) as u8);
            Some(solve(case)? == solve(&Case::of(key, case.lock().clone()))?)
        },
    },
    Law {
        name: "turning the lock changes nothing",
        holds: |case, choices, solve| {
            let lock = case.lock().turned(choices.between(1, 3) as u8);
            Some(solve(case)? == solve(&Case::of(case.key().clone(), lock))?)
        },
    },
    Law {
        name: "mirroring both grids changes nothing",
        holds: |case, _, solve| {
            let mirrored = Case::of(case.key().upside_down(), case.lock().upside_down());
            Some(solve(case)? == solve(&mirrored)?)
        },
    },
    Law {
        name: "a lock cut from a key is opened by it",
        holds: |case, choices, solve| {
            Some(solve(&generate::planted(choices, case.size()))? == Answer::Boolean(true))
        },
    },
];
