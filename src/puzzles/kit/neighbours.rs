//! The legal cases next to a counterexample, and a picture of how one differs from it.

use super::{Domain, Puzzle, ValidGrids};
use crate::report::{Cell, Panel, Picture, Tone};

/// Those with one cell changed, then those that one of the puzzle's own steps leads to.
pub fn neighbours<P: Puzzle>(case: &P) -> impl Iterator<Item = P> {
    let grids = (0..case.grids().len()).rev();
    let cells = grids.flat_map(|grid| case.grids()[grid].positions().map(move |cell| (grid, cell)));
    let changes = cells.flat_map(|cell| (1..=P::SPEC.max_value).map(move |change| (cell, change)));
    let changed = changes.map(|((grid, (row, column)), change)| {
        let mut grids = case.grids().to_vec();
        let value = grids[grid].get(row, column) ^ change;
        grids[grid].set(row, column, value);
        P::from_grids(ValidGrids(grids))
    });
    let stepped = case.simplifications().filter(|near| near.size() == case.size());
    changed.chain(stepped).filter(|near| near.is_in(Domain::Legal))
}

/// The passing case, beside a map of the cells in which the failing one of its size differs.
pub fn difference<P: Puzzle>(passing: &P, failing: &P) -> Picture {
    let mut picture = passing.draw();
    for (ours, theirs) in
        passing.grids().iter().zip(failing.grids()).filter(|(ours, theirs)| ours != theirs)
    {
        picture.panels.push(Panel::new(
            tr!("changed"),
            (ours.rows(), ours.columns()),
            |row, column| match ours.get(row, column) == theirs.get(row, column) {
                true => Cell::new('.', Tone::Blank),
                false => Cell::new('^', Tone::Bad),
            },
        ));
    }
    picture.caption.extend(
        passing.fast_answer().map(|answer| tr!("Here it rightly answers {answer}.", answer)),
    );
    picture
}
