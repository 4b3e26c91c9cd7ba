//! Pictures as lines of ASCII, which line up in every terminal.

use super::{Panel, Picture, Tone};

/// Wraps text in whatever shows its tone.
pub(crate) type Paint = fn(Tone, &str) -> String;

const INDENT: &str = "  ";
const GAP: usize = 4;
const PAGE_WIDTH: usize = 100;

pub(crate) fn plain(_: Tone, text: &str) -> String {
    text.to_owned()
}

/// Escapes everything that a terminal would obey instead of showing, line breaks included.
pub(crate) fn printable(text: &str) -> String {
    let reorders = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            '\t' => shown.push(c),
            _ if c.is_control() || reorders(c) => shown.extend(c.escape_default()),
            _ => shown.push(c),
        }
    }
    shown
}

impl Panel {
    fn width(&self) -> usize {
        self.title.len().max(2 * self.columns() - 1)
    }

    /// The title for line 0, then the rows, padded to the panel's width.
    fn line(&self, line: usize, paint: Paint) -> String {
        let (text, used) = match line.checked_sub(1).map(|row| self.cells.get(row)) {
            None => (self.title.clone(), self.title.len()),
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
        blocks.extend((!self.caption.is_empty()).then(|| self.caption.clone()));
        let indented = |block: &Vec<String>| -> String {
            block.iter().map(|line| format!("{INDENT}{}\n", line.trim_end())).collect()
        };
        blocks.iter().map(indented).collect::<Vec<_>>().join("\n")
    }
}
