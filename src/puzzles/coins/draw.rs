//! Pictures of where two coin grids differ, and of the flips or the rectangle that explain it.

use super::{Case, Solution, lines};
use crate::report::{Cell, Panel, Picture, Tone};

pub(super) fn solution(case: &Case, solution: Solution) -> Picture {
    let difference = case.difference();
    let (height, width) = (difference.rows(), difference.columns());
    let coin = |row: usize, column: usize| match difference.get(row, column) {
        0 => Cell::new('.', Tone::Blank),
        _ => Cell::new('x', Tone::Filled),
    };
    let (panel, caption) = match solution {
        Solution::Flips { rows: 0, columns: 0 } => {
            return Picture {
                panels: Vec::new(),
                caption: vec![tr!("The grids are equal already.")],
            };
        }
        Solution::Flips { rows, columns } => {
            let arrow = |glyph: char, flips: u64, line: usize| match flips >> line & 1 {
                1 => Cell::new(glyph, Tone::Good),
                _ => Cell::new(' ', Tone::Blank),
            };
            let mut panel =
                Panel::new(tr!("flips"), (height + 1, width + 1), |row, column| {
                    match (row, column) {
                        (0, 0) => Cell::new(' ', Tone::Blank),
                        (0, _) => arrow('v', columns, column - 1),
                        (_, 0) => arrow('>', rows, row - 1),
                        _ => coin(row - 1, column - 1),
                    }
                });
            if columns == 0 {
                panel.cells.remove(0);
            }
            let (rows, columns) = (lines(rows), lines(columns));
            let named = match (rows.is_empty(), columns.is_empty()) {
                (_, true) => named_rows(&rows),
                (true, _) => named_columns(&columns),
                _ => tr!("{} and {}", named_rows(&rows), named_columns(&columns)),
            };
            (panel, vec![tr!("Flip {named}. An x is a coin that differs.", named)])
        }
        Solution::OddRectangle { rows, columns } => {
            let panel = Panel::new(tr!("differences"), (height, width), |row, column| {
                match (
                    rows.contains(&row) && columns.contains(&column),
                    difference.get(row, column),
                ) {
                    (true, 0) => Cell::new('O', Tone::Bad),
                    (true, _) => Cell::new('X', Tone::Bad),
                    (false, _) => coin(row, column),
                }
            });
            let caption = vec![
                tr!(
                    "Where {} cross {}, an odd number of coins differ (X differs, O does not).",
                    named_rows(&rows),
                    named_columns(&columns)
                ),
                tr!("A flip changes two of these four or none, so that number never becomes 0."),
            ];
            (panel, caption)
        }
    };
    Picture { panels: vec![panel], caption }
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
