//! The report as text.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::{Exhibit, Paint, Report, Section, Tone, counted, padded, printable, verdict_name};
use crate::engine::Minimality;

/// How many lines are shown of each end of what was printed.
const OUTPUT_LINES: usize = 10;

impl Report {
    /// `passed` describes a pass, for a way in that has its own terms for that.
    pub fn to_text(&self, paint: Paint, passed: &str) -> String {
        let notes: String = self
            .notes
            .iter()
            .map(|note| {
                tr!(
                    "Note: {}",
                    Vec::from_iter(note.lines().map(printable))
                        .join("\n  ")
                        .replace("\n  \n", "\n\n")
                ) + "\n"
            })
            .collect();
        #[cfg(feature = "cli")]
        if let (Some(coverage), None, "") = (&self.coverage, &self.exhibit, passed) {
            return self.pass_text(coverage, paint) + &notes;
        }
        let Some(exhibit) = &self.exhibit else { return format!("{passed}{notes}") };
        let verdict = paint(Tone::Bad, &verdict_name(exhibit.verdict));
        let mut text = format!(
            "{}{}{}{}{}\n\n{}",
            printable(&self.problem),
            if self.problem.is_empty() { "" } else { ": " },
            tr!("{verdict} after {}", counted(self.tally.compared, "case"), verdict),
            self.toolchain.as_ref().map(|name| tr!(", run with {name}", name)).unwrap_or_default(),
            exhibit.question().map(|it| tr!(", but {}", it)).unwrap_or_default(),
            exhibit.to_text(paint, self.shows_all_output)
        );
        let remarks = exhibit.hint().map(|hint| hint + "\n").unwrap_or_default() + &notes;
        if !remarks.is_empty() {
            let _ = write!(text, "\n{remarks}");
        }
        format!("{text}\n{}\n", tr!("Replay: {}", printable(&exhibit.replay)))
    }
}

impl Exhibit {
    fn to_text(&self, paint: Paint, shows_all_output: bool) -> String {
        let certainty = match self.minimality {
            _ if self.is_unshrunk => tr!("it could not be shrunk"),
            Minimality::Proved => tr!("proved: every smaller case was tried"),
            Minimality::Local => tr!("local: no shrinking step helps"),
            Minimality::Budget => tr!("budget: stopped with steps untried"),
        };
        let calls = counted(self.calls, "call");
        let heading = match self.is_unshrunk && self.calls == 0 {
            true => tr!("Failing case ({certainty}):", certainty),
            false => tr!("Smallest failing case ({certainty}; {calls}):", certainty, calls),
        };
        let mut text = heading + "\n\n";
        let _ = writeln!(text, "{}", self.case.form.to_text(paint));
        for (tone, line) in self.answers() {
            let _ = writeln!(text, "  {}", paint(tone, &line));
        }
        let widest = self.form.iter().map(|field| field.name.width()).fold(10, usize::max);
        let form = self.form.iter().map(|it| format!("{}  {}", padded(&it.name, widest), it.value));
        let listings = [
            (
                tr!("The dialogue (< it read, > it wrote)"),
                excerpt(self.dialogue.as_deref().unwrap_or_default(), shows_all_output),
            ),
            (tr!("What it printed on this case"), excerpt(&self.output, shows_all_output)),
            (tr!("For the judge's test form"), form.collect()),
        ];
        let listings = listings.into_iter().filter(|(_, lines)| !lines.is_empty());
        let listings = listings.map(|(heading, lines)| Section::of_lines(heading, lines));
        for Section { heading, picture } in self.sections.iter().cloned().chain(listings) {
            let _ = write!(text, "\n{heading}:\n\n{}", picture.to_text(paint));
        }
        text
    }
}

fn excerpt(text: &str, shows_all: bool) -> Vec<String> {
    let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
    if !shows_all && lines.len() > 2 * OUTPUT_LINES + 1 {
        let middle = OUTPUT_LINES..lines.len() - OUTPUT_LINES;
        lines.splice(middle, [tr!("[--full-output shows the lines between]")]);
    }
    lines
}
