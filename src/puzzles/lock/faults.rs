//! Wrong lock solvers. Each is the usual search over turns and offsets with one thing amiss.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::{Case, GROOVE};
use crate::puzzles::kit::grid::Grid;
use crate::puzzles::kit::{Answer, Fault, Puzzle, Size};

pub(super) const FAULTS: &[Fault<Case>] = &[
    Fault {
        name: "mirror-image",
        description: "also tries the key's mirror image",
        solve: |case| FaultySearch { symmetries: 8, ..FaultySearch::of(case) }.finds(fits),
    },
    Fault {
        name: "three-rotations",
        description: "tries only three of the key's four rotations",
        solve: |case| FaultySearch { symmetries: 3, ..FaultySearch::of(case) }.finds(fits),
    },
    Fault {
        name: "groove-rows-only",
        description: "misses a collision in a lock row that has no groove",
        solve: |case| {
            FaultySearch::of(case).finds(|overlay| {
                overlay.rows().all(|(teeth, grooves)| grooves == 0 || teeth == grooves)
            })
        },
    },
    Fault {
        name: "ignores-collisions",
        description: "fills the grooves but never notices two teeth meeting",
        solve: |case| {
            FaultySearch::of(case)
                .finds(|overlay| overlay.rows().all(|(teeth, grooves)| grooves & !teeth == 0))
        },
    },
    Fault {
        name: "unfilled-grooves",
        description: "checks only the cells under the key, so grooves elsewhere go unnoticed",
        solve: |case| {
            FaultySearch::within(case, |m, n| 1 - m..=n - 1).finds(|overlay| {
                let side = overlay.key.rows() as isize;
                let window = overlay.shifted(u64::MAX >> (64 - overlay.key.rows()));
                let mut covered = overlay
                    .rows()
                    .skip(overlay.down.max(0) as usize)
                    .take((side + overlay.down.min(0)) as usize);
                covered.all(|(teeth, grooves)| teeth == grooves & window)
            })
        },
    },
    Fault {
        name: "offsets-end-early",
        description: "stops sliding the key one step before the bottom and right edges",
        solve: |case| FaultySearch::within(case, |m, n| -m..=n - 2).finds(fits),
    },
    Fault {
        name: "offsets-start-late",
        description: "starts sliding the key one step after the top and left edges",
        solve: |case| FaultySearch::within(case, |m, n| 2 - m..=n).finds(fits),
    },
    Fault {
        name: "no-negative-offsets",
        description: "never moves the key above or to the left of the lock",
        solve: |case| FaultySearch::within(case, |_, n| 0..=n).finds(fits),
    },
    Fault {
        name: "fixed-padding",
        description: "pads the lock by 10 cells, too few for a large key",
        solve: |case| {
            FaultySearch::within(case, |m, n| -m.min(10)..=n).finds(|overlay| {
                let beyond = overlay.down.max(overlay.right) + overlay.key.rows() as isize
                    - case.lock().rows() as isize;
                beyond <= 10 && fits(overlay)
            })
        },
    },
    Fault {
        name: "no-groove-false",
        description: "says false when the lock has no groove",
        solve: |case| {
            FaultySearch::of(case)
                .finds(|overlay| !overlay.grooves.iter().all(|&row| row == 0) && fits(overlay))
        },
    },
    Fault {
        name: "no-groove-crash",
        description: "crashes when the lock has no groove",
        solve: |case| {
            let search = FaultySearch::of(case);
            search.grooves.iter().position(|&row| row != 0).expect("the first groove");
            search.finds(fits)
        },
    },
    Fault {
        name: "overlay-not-undone",
        description: "leaves the key's teeth on the lock between placements",
        solve: overlay_not_undone,
    },
    Fault {
        name: "joined-digits",
        description: "names a cell by joining its row and column digits, so that (1,10) is (11,0)",
        solve: joined_digits,
    },
    Fault {
        name: "32-bit-rows",
        description: "keeps a lock row in 32 bits and loses the grooves after them",
        solve: |case| {
            FaultySearch::of(case).finds(|overlay| {
                overlay.rows().all(|(teeth, grooves)| teeth == grooves & 0xffff_ffff)
            })
        },
    },
];

struct FaultySearch<'a> {
    case: &'a Case,
    grooves: Vec<u64>,
    symmetries: u8,
    offsets: RangeInclusive<isize>,
}

/// A turned key lying on the lock.
struct Overlay<'a> {
    key: &'a Grid,
    grooves: &'a [u64],
    down: isize,
    right: isize,
}

impl<'a> FaultySearch<'a> {
    fn of(case: &'a Case) -> Self {
        Self::within(case, |m, n| -m..=n)
    }

    fn within(case: &'a Case, offsets: fn(isize, isize) -> RangeInclusive<isize>) -> Self {
        let Size(m, n) = case.size();
        let grooves =
            case.lock().words().iter().map(|row| !row.low & u64::MAX >> (64 - n)).collect();
        Self { case, grooves, symmetries: 4, offsets: offsets(m as isize, n as isize) }
    }

    fn finds(&self, mut accepts: impl FnMut(&Overlay) -> bool) -> Option<Answer> {
        let mut key = self.case.key().clone();
        let found = (0..self.symmetries).any(|symmetry| {
            match symmetry {
                0 => {}
                4 => key = key.upside_down(),
                _ => key = key.turned(1),
            }
            let key = &key;
            self.offsets.clone().any(|down| {
                self.offsets
                    .clone()
                    .any(|right| accepts(&Overlay { key, grooves: &self.grooves, down, right }))
            })
        });
        Some(found.into())
    }
}

impl Overlay<'_> {
    fn shifted(&self, teeth: u64) -> u64 {
        let moved = teeth
            .unbounded_shl(self.right.max(0) as u32)
            .unbounded_shr((-self.right).max(0) as u32);
        moved & u64::MAX >> (64 - self.grooves.len())
    }

    /// For each lock row, the key's teeth on it and its grooves.
    fn rows(&self) -> impl Iterator<Item = (u64, u64)> {
        (0..).zip(self.grooves).map(|(row, &grooves): (isize, _)| {
            let key_row =
                usize::try_from(row - self.down).ok().and_then(|row| self.key.words().get(row));
            (key_row.map_or(0, |teeth| self.shifted(teeth.low)), grooves)
        })
    }
}

/// The right test.
fn fits(overlay: &Overlay) -> bool {
    overlay.rows().all(|(teeth, grooves)| teeth == grooves)
}

fn overlay_not_undone(case: &Case) -> Option<Answer> {
    let mut left_behind = vec![0; case.lock().rows()];
    let mut overfull = false;
    FaultySearch::of(case).finds(|overlay| {
        let mut complete = true;
        for ((teeth, grooves), laid) in overlay.rows().zip(&mut left_behind) {
            overfull |= teeth & (*laid | !grooves) != 0;
            *laid |= teeth;
            complete &= *laid == grooves;
        }
        complete && !overfull
    })
}

/// Keeps the grooves' names in a set, and wants as many teeth in grooves as the set has names.
fn joined_digits(case: &Case) -> Option<Answer> {
    let lock = case.lock();
    let grooves = lock.positions().filter(|&(row, column)| lock.get(row, column) == GROOVE);
    let names: HashSet<String> = grooves.map(|(row, column)| format!("{row}{column}")).collect();
    FaultySearch::of(case).finds(|overlay| {
        let filled = overlay.rows().try_fold(0, |filled, (teeth, grooves)| {
            (teeth & !grooves == 0).then(|| filled + teeth.count_ones() as usize)
        });
        filled == Some(names.len())
    })
}
