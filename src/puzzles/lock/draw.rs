//! Pictures of a key lying on its lock.

use super::{Case, GROOVE, Placement, TOOTH};
use crate::report::{Cell, Panel, Picture, Tone, counted};

pub(super) fn solution(case: &Case, placement: Option<Placement>) -> Picture {
    let explained =
        |sentence: &str| Picture { panels: Vec::new(), caption: vec![sentence.to_owned()] };
    let lock = case.lock();
    let Some(Placement { quarter_turns, row, column }) = placement else {
        return explained(
            "However the key is turned and moved, a groove (0) stays empty or two teeth (1) meet.",
        );
    };
    if lock.positions().all(|(row, column)| lock.get(row, column) != GROOVE) {
        return explained("The lock has no groove (0), so it is open with the key wholly off it.");
    }
    let key = case.key().turned(quarter_turns);
    let (m, n) = (key.rows() as isize, lock.rows() as isize);
    let (top, left) = (row.min(0), column.min(0));
    let shape = ((n.max(row + m) - top) as usize, (n.max(column + m) - left) as usize);
    let overlay = Panel::new("key on the lock", shape, |r, c| {
        let (r, c) = (r as isize + top, c as isize + left);
        match (lock.at(r, c), key.at(r - row, c - column)) {
            (Some(GROOVE), _) => Cell::new('K', Tone::Good),
            (Some(_), _) => Cell::new('#', Tone::Filled),
            (None, Some(TOOTH)) => Cell::new('k', Tone::Blank),
            (None, Some(_)) => Cell::new('.', Tone::Blank),
            (None, None) => Cell::new(' ', Tone::Blank),
        }
    });
    let corner = format!("top-left corner at row {row}, column {column}");
    let (panels, instruction) = match quarter_turns {
        0 => (vec![overlay], format!("Put the key's {corner}.")),
        _ => (
            vec![key.panel("turned key", Tone::Filled), overlay],
            format!(
                "Give the key {} clockwise and put its {corner}.",
                counted(quarter_turns, "quarter turn")
            ),
        ),
    };
    let legend = "# is the lock, K a tooth in a groove, k a tooth off the lock.";
    Picture { panels, caption: vec![instruction, legend.to_owned()] }
}
