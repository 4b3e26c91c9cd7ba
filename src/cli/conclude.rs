//! The end of a command that tests something: save what was asked for, and print the report.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Status;
use super::arguments::KeepArgs;
use super::terminal::{paint, print_verdict};
use crate::report::{Report, save};

/// A report, and the file that `--save` makes of its counterexample.
pub struct Conclusion {
    pub report: Report,
    pub saved: Option<Saved>,
}

pub struct Saved {
    pub stem: String,
    pub text: String,
}

impl Conclusion {
    /// `passed` describes a pass.
    pub fn finish(mut self, keep: &KeepArgs, json: bool, passed: &str) -> Result<Status> {
        // A file that cannot be written must not cost the user the report.
        let saving = self.save(keep);
        print_verdict(&match json {
            true => format!("{}\n", self.report.to_json()),
            false => self.report.to_text(paint, passed),
        })?;
        saving?;
        Ok(if self.report.exhibit.is_some() { Status::Disagreement } else { Status::Agreement })
    }

    fn save(&mut self, keep: &KeepArgs) -> Result<()> {
        let Report { problem, notes, exhibit, .. } = &mut self.report;
        if let (Some(folder), Some(Saved { stem, text })) = (&keep.save, &self.saved) {
            notes.push(format!("Saved as {}", save::as_new(folder, stem, "json", text)?.display()));
        }
        if let (Some(path), Some(exhibit)) = (&keep.svg, exhibit) {
            save_svg(path, &exhibit.to_svg(problem))?;
            notes.push(format!("The picture is in {}", path.display()));
        }
        Ok(())
    }
}

/// Replaces an earlier picture, but no other file: a slip of the hand could name the solution.
pub fn save_svg(path: &Path, picture: &str) -> Result<()> {
    let is_picture =
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    let is_precious =
        !is_picture && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    ensure!(
        !is_precious,
        "{} exists and is not an .svg file, so it was left alone",
        path.display()
    );
    std::fs::write(path, picture).with_context(|| format!("cannot write {}", path.display()))
}
