//! Pictures of a key lying on its lock.

use super::{Case, GROOVE, Placement, TOOTH};
use crate::report::{Cell, Panel, Picture, Tone, counted};

pub(super) fn solution(case: &Case, placement: Option<Placement>) -> Picture {
    let explained = |sentence: String| Picture::of_lines(vec![sentence]);
    let lock = case.lock();
    let Some(Placement { quarter_turns, row, column }) = placement else {
        return explained(tr!(
            "However the key is turned and moved, a groove (0) stays empty or two teeth (1) meet."
        ));
    };
    if lock.positions().all(|(row, column)| lock.get(row, column) != GROOVE) {
        return explained(tr!(
            "The lock has no groove (0), so it is open with the key wholly off it."
        ));
    }
    let key = case.key().turned(quarter_turns);
    let (m, n) = (key.rows() as isize, lock.rows() as isize);
    let (top, left) = (row.min(0), column.min(0));
    let shape = ((n.max(row + m) - top) as usize, (n.max(column + m) - left) as usize);
    let overlay = Panel::new(tr!("key on the lock"), shape, |r, c| {
        let (r, c) = (r as isize + top, c as isize + left);
        match (lock.at(r, c), key.at(r - row, c - column)) {
            (Some(GROOVE), _) => Cell::new('K', Tone::Good),
            (Some(_), _) => Cell::new('#', Tone::Filled),
            (None, Some(TOOTH)) => Cell::new('k', Tone::Blank),
            (None, Some(_)) => Cell::new('.', Tone::Blank),
            (None, None) => Cell::new(' ', Tone::Blank),
        }
    });
    let (panels, instruction) = match quarter_turns {
        0 => (
            vec![overlay],
            tr!("Put the key's top-left corner at row {row}, column {column}.", row, column),
        ),
        _ => (
            vec![key.panel(tr!("turned key"), Tone::Filled), overlay],
            tr!(
                "Give the key {} clockwise and put its top-left corner at row {row}, column {column}.",
                counted(quarter_turns, "quarter turn"),
                row,
                column
            ),
        ),
    };
    let legend = tr!("# is the lock, K a tooth in a groove, k a tooth off the lock.");
    Picture { panels, caption: vec![instruction, legend] }
}
