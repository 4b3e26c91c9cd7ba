//! Pictures of where two coin grids differ, and of the flips or the rectangle that explain it.

use super::{Case, Solution, lines};
use crate::puzzles::kit::grid::Grid;
use crate::report::{Cell, Panel, Picture, Tone};

pub(super) fn solution(case: &Case, solution: Solution) -> Picture {
    match solution {
        Solution::Flips { rows: 0, columns: 0 } => {
            Picture::of_lines(vec![tr!("The grids are equal already.")])
        }
        Solution::Flips { rows, columns } => flips(&case.difference(), rows, columns),
        Solution::OddRectangle { rows, columns } => {
            odd_rectangle(&case.difference(), rows, columns)
        }
    }
}

/// The differences, with an arrow at each line to flip. `rows` and `columns` have a bit for each.
fn flips(difference: &Grid, rows: u64, columns: u64) -> Picture {
    let arrow = |glyph: char, flips: u64, line: usize| match flips >> line & 1 {
        1 => Cell::new(glyph, Tone::Good),
        _ => Cell::new(' ', Tone::Blank),
    };
    let cell = |row: usize, column: usize| match (row, column) {
        (0, 0) => Cell::new(' ', Tone::Blank),
        (0, _) => arrow('v', columns, column - 1),
        (_, 0) => arrow('>', rows, row - 1),
        _ => coin(difference, row - 1, column - 1),
    };
    let mut panel =
        Panel::new(tr!("flips"), (difference.rows() + 1, difference.columns() + 1), cell);
    if columns == 0 {
        panel.cells.remove(0);
    }
    let (rows, columns) = (lines(rows), lines(columns));
    let named = match (rows.is_empty(), columns.is_empty()) {
        (_, true) => named_rows(&rows),
        (true, _) => named_columns(&columns),
        _ => tr!("{} and {}", named_rows(&rows), named_columns(&columns)),
    };
    let caption = vec![tr!("Flip {named}. An x is a coin that differs.", named)];
    Picture { panels: vec![panel], caption }
}

fn odd_rectangle(difference: &Grid, rows: [usize; 2], columns: [usize; 2]) -> Picture {
    let cell = |row: usize, column: usize| {
        let is_corner = rows.contains(&row) && columns.contains(&column);
        match (is_corner, difference.get(row, column)) {
            (true, 0) => Cell::new('O', Tone::Bad),
            (true, _) => Cell::new('X', Tone::Bad),
            (false, _) => coin(difference, row, column),
        }
    };
    let panel = Panel::new(tr!("differences"), (difference.rows(), difference.columns()), cell);
    let caption = vec![
        tr!(
            "Where {} cross {}, an odd number of coins differ (X differs, O does not).",
            named_rows(&rows),
            named_columns(&columns)
        ),
        tr!("A flip changes two of these four or none, so that number never becomes 0."),
    ];
    Picture { panels: vec![panel], caption }
}

fn coin(difference: &Grid, row: usize, column: usize) -> Cell {
    match difference.get(row, column) {
        0 => Cell::new('.', Tone::Blank),
        _ => Cell::new('x', Tone::Filled),
    }
}

fn named_rows(rows: &[usize]) -> String {
    tr!("row {}" | "rows {}" % rows.len(), listed(rows))
}

fn named_columns(columns: &[usize]) -> String {
    tr!("column {}" | "columns {}" % columns.len(), listed(columns))
}

fn listed(lines: &[usize]) -> String {
    Vec::from_iter(lines.iter().map(usize::to_string)).join(", ")
}
