//! Pictures of cases and solutions, described once and rendered as text or SVG.

#[cfg(feature = "cli")]
pub(crate) mod svg;
mod text;

pub(crate) use text::{Paint, plain, printable};

use crate::grid::Grid;

/// What a cell or a word means. Colour only repeats what the text already shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Blank,
    Filled,
    /// Part of the right solution.
    Good,
    /// Part of what is wrong or impossible.
    Bad,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub glyph: char,
    pub tone: Tone,
}

/// One titled grid.
#[derive(Clone, Debug)]
pub(crate) struct Panel {
    pub title: String,
    pub cells: Vec<Vec<Cell>>,
}

/// Grids side by side, and sentences that explain them.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub(crate) panels: Vec<Panel>,
    pub(crate) caption: Vec<String>,
}

impl Cell {
    pub fn new(glyph: char, tone: Tone) -> Self {
        Self { glyph, tone }
    }

    /// A digit in the given tone, unless it is 0.
    pub fn digit(value: u8, tone: Tone) -> Self {
        Self::new(char::from(b'0' + value), if value == 0 { Tone::Blank } else { tone })
    }
}

impl Panel {
    pub fn new(
        title: impl Into<String>,
        (rows, columns): (usize, usize),
        cell: impl Fn(usize, usize) -> Cell,
    ) -> Self {
        let row = |row: usize| (0..columns).map(|column| cell(row, column)).collect();
        Self { title: title.into(), cells: (0..rows).map(row).collect() }
    }

    pub fn digits(title: impl Into<String>, grid: &Grid, tone: Tone) -> Self {
        Self::new(title, (grid.rows(), grid.columns()), |row, column| {
            Cell::digit(grid.get(row, column), tone)
        })
    }

    fn columns(&self) -> usize {
        self.cells.first().map_or(0, Vec::len)
    }
}

impl Picture {
    /// The grids of a case under the judge's names for them.
    pub(crate) fn of_grids(names: &[&str], grids: &[Grid]) -> Self {
        let panel = |(name, grid): (&&str, &Grid)| Panel::digits(*name, grid, Tone::Filled);
        Self { panels: names.iter().zip(grids).map(panel).collect(), caption: Vec::new() }
    }
}

/// "1 move", "2 moves".
pub(crate) fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", with_commas(count), if count == 1 { "" } else { "s" })
}

/// 1234567 as "1,234,567".
pub(crate) fn with_commas(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}
