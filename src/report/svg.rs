//! Pictures as SVG, for sharing.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::{Exhibit, Panel, Picture, Section, Tone, printable, verdict_name};

const MARGIN: usize = 24;
const CELL: usize = 30;
const LINE: usize = 22;
const PANEL_GAP: usize = 36;
/// Generous for a 14-pixel monospace font, so that no font overflows the page.
const CHARACTER_WIDTH: usize = 9;

/// A part of the page. They stand one below the other.
pub(crate) enum PagePart<'a> {
    Heading(String),
    Line(Tone, String),
    Picture(&'a Picture),
}

impl Exhibit {
    pub fn to_svg(&self, problem: &str) -> String {
        let heading = PagePart::Heading(format!("{problem}: {}", verdict_name(self.verdict)));
        let mut blocks = vec![heading, PagePart::Picture(&self.case.form)];
        blocks.extend(self.answers().into_iter().map(|(tone, line)| PagePart::Line(tone, line)));
        for Section { heading, picture } in &self.sections {
            blocks.extend([PagePart::Heading(heading.clone()), PagePart::Picture(picture)]);
        }
        blocks.extend(self.hint().map(|hint| PagePart::Line(Tone::Filled, hint)));
        to_svg(&blocks)
    }
}

pub(crate) fn to_svg(blocks: &[PagePart]) -> String {
    let mut page = Page { body: String::new(), top: MARGIN / 2, right: 0 };
    for block in blocks {
        match block {
            PagePart::Heading(text) => {
                page.top += LINE / 2;
                page.line(Tone::Filled, r#" font-weight="bold""#, text);
            }
            PagePart::Line(tone, text) => page.line(*tone, "", text),
            PagePart::Picture(picture) => page.picture(picture),
        }
    }
    let (width, height) = (page.right + MARGIN, page.top + MARGIN);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"ui-monospace, Menlo, Consolas, monospace\" font-size=\"14\">\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"#ffffff\"/>\n{}</svg>\n",
        page.body
    )
}

struct Page {
    body: String,
    top: usize,
    right: usize,
}

impl Page {
    fn line(&mut self, tone: Tone, attributes: &str, text: &str) {
        self.text(MARGIN, self.top, tone, attributes, text);
        self.top += LINE;
    }

    fn text(&mut self, left: usize, top: usize, tone: Tone, attributes: &str, text: &str) {
        let (baseline, colour) = (top + LINE - 6, colour(tone));
        let _ = writeln!(
            self.body,
            r#"<text x="{left}" y="{baseline}" fill="{colour}" xml:space="preserve"{attributes}>{}</text>"#,
            escaped(text)
        );
        self.right = self.right.max(left + CHARACTER_WIDTH * text.width());
    }

    fn picture(&mut self, picture: &Picture) {
        let mut left = MARGIN;
        for panel in &picture.panels {
            self.panel(panel, left);
            left += (CELL * panel.columns()).max(CHARACTER_WIDTH * panel.title.width()) + PANEL_GAP;
        }
        let heights = picture.panels.iter().map(|panel| LINE + CELL * panel.cells.len() + LINE / 2);
        self.top += heights.max().unwrap_or(0);
        picture.caption.iter().for_each(|sentence| self.line(Tone::Filled, "", sentence));
    }

    fn panel(&mut self, panel: &Panel, left: usize) {
        self.text(left, self.top, Tone::Blank, "", &panel.title);
        self.right = self.right.max(left + CELL * panel.columns());
        for (row, cells) in panel.cells.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| cell.glyph != ' ') {
                let x = left + CELL * column;
                let y = self.top + LINE + CELL * row;
                let side = CELL - 2;
                let (fill, ink) = if cell.tone == Tone::Blank {
                    ("#e9edf2", colour(Tone::Blank))
                } else {
                    (colour(cell.tone), "#ffffff")
                };
                let middle = x + side / 2;
                let baseline = y + side / 2 + 5;
                let glyph = escaped(&cell.glyph.to_string());
                let _ = write!(
                    self.body,
                    r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="4" fill="{fill}"/>"#
                );
                let _ = writeln!(
                    self.body,
                    r#"<text x="{middle}" y="{baseline}" fill="{ink}" text-anchor="middle">{glyph}</text>"#
                );
            }
        }
    }
}

fn colour(tone: Tone) -> &'static str {
    match tone {
        Tone::Blank => "#5f6b7a",
        Tone::Filled => "#27313f",
        Tone::Good => "#187a3c",
        Tone::Bad => "#c5282f",
    }
}

/// Beyond control characters, XML forbids these two non-characters.
fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
