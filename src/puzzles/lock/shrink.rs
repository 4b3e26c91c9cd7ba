//! Steps that keep a key and its lock related, where changing one cell would part them.

use std::iter::once_with;

use super::{Case, GROOVE, TOOTH};
use crate::puzzles::kit::grid::Grid;
use crate::puzzles::kit::{Cases, Puzzle, Size, halving_runs, halving_steps};

pub(super) fn simplifications(case: &Case) -> Cases<Case> {
    let fitted = case.clone();
    Box::new(
        crops(case.clone())
            .chain(once_with(move || without_fitted_teeth(fitted)).flatten())
            .chain(deletions(case.clone()))
            .chain(symmetries(case.clone())),
    )
}

/// Cuts the key, the lock or both down to a corner.
fn crops(case: Case) -> impl Iterator<Item = Case> {
    let Size(m, n) = case.size();
    let amounts = halving_steps(m.max(n) - 1).flat_map(|by| [(by, by), (0, by), (by, 0)]);
    let corners = |by: usize| {
        let far = by as isize;
        [(0, 0), (0, far), (far, 0), (far, far)].into_iter().take(if by == 0 { 1 } else { 4 })
    };
    amounts.filter(move |&(key_by, lock_by)| key_by < m && lock_by < n).flat_map(
        move |(key_by, lock_by)| {
            let case = case.clone();
            let pairs =
                corners(key_by).flat_map(move |key| corners(lock_by).map(move |lock| (key, lock)));
            pairs.map(move |(key_corner, lock_corner)| {
                Case::of(
                    case.key().window(key_corner, (m - key_by, m - key_by), GROOVE),
                    case.lock().window(lock_corner, (n - lock_by, n - lock_by), TOOTH),
                )
            })
        },
    )
}

/// Takes one row and the column of the same number out of the key, the lock or both.
fn deletions(case: Case) -> impl Iterator<Item = Case> {
    let Size(m, n) = case.size();
    let lines = (0..m.max(n))
        .flat_map(|line| [(line, true, true), (line, false, true), (line, true, false)]);
    lines.filter_map(move |(line, from_key, from_lock)| {
        let shorten = |grid: &Grid, wanted: bool| match wanted {
            true => (line < grid.rows() && grid.rows() > 1)
                .then(|| grid.without(Some(line), Some(line))),
            false => Some(grid.clone()),
        };
        Some(Case::of(shorten(case.key(), from_key)?, shorten(case.lock(), from_lock)?))
    })
}

fn symmetries(case: Case) -> impl Iterator<Item = Case> {
    (1..64).map(move |pair| Case::of(case.key().symmetry(pair % 8), case.lock().symmetry(pair / 8)))
}

/// Lays the key where it fits best, and removes teeth together with the grooves that they fill.
fn without_fitted_teeth(case: Case) -> impl Iterator<Item = Case> {
    let (symmetry, down, right) = closest_fit(&case);
    let key = case.key().symmetry(symmetry);
    // A mirror image undoes itself; a turn is undone by the remaining turns.
    let undo = if symmetry < 4 { (4 - symmetry) % 4 } else { symmetry };
    let teeth: Vec<(usize, usize)> =
        key.positions().filter(|&(row, column)| key.get(row, column) == TOOTH).collect();
    halving_runs(teeth.len()).map(move |run| {
        let (mut key, mut lock) = (key.clone(), case.lock().clone());
        for &(row, column) in &teeth[run] {
            key.set(row, column, GROOVE);
            let (row, column) = (row as isize + down, column as isize + right);
            if lock.at(row, column).is_some() {
                lock.set(row as usize, column as usize, TOOTH);
            }
        }
        Case::of(key.symmetry(undo), lock)
    })
}

/// The symmetry and offset of the key with the most teeth in grooves, less those that collide.
fn closest_fit(case: &Case) -> (u8, isize, isize) {
    let (m, n) = (case.key().rows() as isize, case.lock().rows() as isize);
    let inside = u64::MAX >> (64 - n);
    let mut best = (i32::MIN, (0, 0, 0));
    for symmetry in 0..8 {
        let key = case.key().symmetry(symmetry);
        for (down, right) in (1 - m..n).flat_map(|down| (1 - m..n).map(move |right| (down, right)))
        {
            let fit = |row: isize| {
                let teeth =
                    key.words()[(row - down) as usize].low << right.max(0) >> (-right).max(0);
                let solid = case.lock().words()[row as usize].low;
                (teeth & inside & !solid).count_ones() as i32 - (teeth & solid).count_ones() as i32
            };
            let score = (down.max(0)..n.min(down + m)).map(fit).sum();
            if score > best.0 {
                best = (score, (symmetry, down, right));
            }
        }
    }
    best.1
}
