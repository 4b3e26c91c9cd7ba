//! Pictures of cases and solutions. They are drawn in ASCII, which lines up in every terminal.

use unicode_width::UnicodeWidthStr;

use super::printable;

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

    pub(super) fn columns(&self) -> usize {
        self.cells.first().map_or(0, Vec::len)
    }
}

/// Wraps text in whatever shows its tone.
pub(crate) type Paint = fn(Tone, &str) -> String;

const INDENT: &str = "  ";
const GAP: usize = 4;
const PAGE_WIDTH: usize = 100;

pub(crate) fn plain(_: Tone, text: &str) -> String {
    text.to_owned()
}

impl Panel {
    fn width(&self) -> usize {
        self.title.width().max(2 * self.columns() - 1)
    }

    /// The title for line 0, then the rows, padded to the panel's width.
    fn line(&self, line: usize, paint: Paint) -> String {
        let (text, used) = match line.checked_sub(1).map(|row| self.cells.get(row)) {
            None => (self.title.clone(), self.title.width()),
            Some(None) => (String::new(), 0),
            Some(Some(cells)) => {
                let glyphs = cells.iter().map(|cell| paint(cell.tone, &cell.glyph.to_string()));
                (glyphs.collect::<Vec<_>>().join(" "), 2 * cells.len() - 1)
            }
        };
        text + &" ".repeat(self.width() - used + GAP)
    }
}

impl Picture {
    /// Lines of text alone.
    pub(crate) fn of_lines(caption: Vec<String>) -> Self {
        Self { panels: Vec::new(), caption }
    }

    /// Panels stand side by side if they fit on the page, and one below the other if not.
    pub(crate) fn to_text(&self, paint: Paint) -> String {
        let width: usize = self.panels.iter().map(|panel| panel.width() + GAP).sum();
        let abreast = if width <= PAGE_WIDTH { self.panels.len().max(1) } else { 1 };
        let mut blocks: Vec<Vec<String>> = Vec::new();
        for panels in self.panels.chunks(abreast) {
            let height = panels.iter().map(|panel| panel.cells.len()).max().unwrap_or(0);
            let line = |line: usize| panels.iter().map(|panel| panel.line(line, paint)).collect();
            blocks.push((0..=height).map(line).collect());
        }
        let caption = self.caption.iter().map(|line| printable(line));
        blocks.extend((!self.caption.is_empty()).then(|| caption.collect()));
        let indented = |block: &Vec<String>| -> String {
            block.iter().map(|line| format!("{INDENT}{}\n", line.trim_end())).collect()
        };
        blocks.iter().map(indented).collect::<Vec<_>>().join("\n")
    }
}
