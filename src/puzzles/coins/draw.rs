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
                caption: vec!["The grids are equal already.".to_owned()],
            };
        }
        Solution::Flips { rows, columns } => {
            let arrow = |glyph: char, flips: u64, line: usize| match flips >> line & 1 {
                1 => Cell::new(glyph, Tone::Good),
                _ => Cell::new(' ', Tone::Blank),
            };
            let mut panel =
                Panel::new("flips", (height + 1, width + 1), |row, column| match (row, column) {
                    (0, 0) => Cell::new(' ', Tone::Blank),
                    (0, _) => arrow('v', columns, column - 1),
                    (_, 0) => arrow('>', rows, row - 1),
                    _ => coin(row - 1, column - 1),
                });
            if columns == 0 {
                panel.cells.remove(0);
            }
            let named =
                [("row", rows), ("column", columns)].into_iter().filter(|(_, flips)| *flips != 0);
            let named: Vec<String> =
                named.map(|(noun, flips)| listed(noun, &lines(flips))).collect();
            (panel, vec![format!("Flip {}. An x is a coin that differs.", named.join(" and "))])
        }
        Solution::OddRectangle { rows, columns } => {
            let panel = Panel::new("differences", (height, width), |row, column| {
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
                format!(
                    "Where {} cross {}, an odd number of coins differ (X differs, O does not).",
                    listed("row", &rows),
                    listed("column", &columns)
                ),
                "A flip changes two of these four or none, so that number never becomes 0."
                    .to_owned(),
            ];
            (panel, caption)
        }
    };
    Picture { panels: vec![panel], caption }
}

/// "row 1", "rows 1, 3".
fn listed(noun: &str, lines: &[usize]) -> String {
    let numbers: Vec<String> = lines.iter().map(usize::to_string).collect();
    format!("{noun}{} {}", if lines.len() == 1 { "" } else { "s" }, numbers.join(", "))
}
