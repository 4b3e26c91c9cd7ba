//! The report as text.

use std::fmt::Write;

use super::{Exhibit, Paint, Picture, Report, Tone, counted, printable};
use crate::engine::Minimality;

const OUTPUT_LINES: usize = 20;

impl Report {
    /// `passed` describes a pass, which each way in does in its own terms.
    pub fn to_text(&self, paint: Paint, passed: &str) -> String {
        let notes: String =
            self.notes.iter().map(|note| format!("Note: {}\n", printable(note))).collect();
        let Some(exhibit) = &self.exhibit else { return format!("{passed}{notes}") };
        let mut text = format!(
            "{}{}{} after {}\n\n{}",
            printable(&self.problem),
            if self.problem.is_empty() { "" } else { ": " },
            paint(Tone::Bad, &exhibit.verdict.to_string()),
            counted(self.tally.compared, "case"),
            exhibit.to_text(paint)
        );
        let remarks = exhibit.hint().map(|hint| hint + "\n").unwrap_or_default() + &notes;
        if !remarks.is_empty() {
            let _ = write!(text, "\n{remarks}");
        }
        format!("{text}\nReplay: {}\n", printable(&exhibit.replay))
    }
}

impl Exhibit {
    fn to_text(&self, paint: Paint) -> String {
        let certainty = match self.minimality {
            Minimality::Proved => "every smaller case was tried",
            Minimality::Local => "no shrinking step helps",
            Minimality::Budget => "time ran out",
        };
        let (minimality, calls) = (self.minimality, counted(self.calls, "call"));
        let mut text = format!("Smallest failing case ({minimality}: {certainty}; {calls}):\n\n");
        let _ = writeln!(text, "{}", self.case.form.to_text(paint));
        for (tone, line) in self.answers() {
            let _ = writeln!(text, "  {}", paint(tone, &line));
        }
        let form = self.form.iter().map(|(name, value)| format!("{name:<10}  {value}"));
        let listings = [
            ("What it printed on this case", self.printed()),
            ("For the judge's test form", form.collect()),
        ];
        let listings = listings.into_iter().filter(|(_, lines)| !lines.is_empty());
        let listings =
            listings.map(|(heading, lines)| (heading.to_owned(), Picture::of_lines(lines)));
        for (heading, picture) in self.sections.iter().cloned().chain(listings) {
            let _ = write!(text, "\n{heading}:\n\n{}", picture.to_text(paint));
        }
        text
    }

    fn printed(&self) -> Vec<String> {
        let cut = self.output.lines().nth(OUTPUT_LINES).map(|_| "[the rest is cut off]");
        self.output.lines().take(OUTPUT_LINES).chain(cut).map(str::to_owned).collect()
    }
}
