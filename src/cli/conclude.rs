//! The end of a command that tests something: save what was asked for, and print the report.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Status;
use super::arguments::KeepArgs;
use super::terminal::{paint, print_verdict};
use crate::report::Report;
use crate::report::save::{self, Conclusion, Saved};

/// `passed` describes a pass, or is empty if the report can.
pub fn finish(
    mut conclusion: Conclusion,
    keep: &KeepArgs,
    json: bool,
    passed: &str,
) -> Result<Status> {
    // A file that cannot be written must not cost the user the report.
    let saving = save_files(&mut conclusion, keep);
    let report = &conclusion.report;
    print_verdict(&match json {
        true => format!("{}\n", report.to_json()),
        false => report.to_text(paint, passed),
    })?;
    saving?;
    Ok(if report.exhibit.is_some() { Status::Disagreement } else { Status::Agreement })
}

fn save_files(conclusion: &mut Conclusion, keep: &KeepArgs) -> Result<()> {
    let Report { problem, notes, exhibit, .. } = &mut conclusion.report;
    if let (Some(folder), Some(Saved { stem, text })) = (&keep.save, &conclusion.saved) {
        let path = save::as_new(folder, stem, "json", text)?;
        notes.push(tr!("Saved as {}", path.display()));
    }
    if let (Some(path), Some(exhibit)) = (&keep.svg, exhibit) {
        save_svg(path, &exhibit.to_svg(problem))?;
        notes.push(tr!("The picture is in {}", path.display()));
    }
    Ok(())
}

/// Replaces an earlier picture, but no other file: a slip of the hand could name the solution.
pub fn save_svg(path: &Path, picture: &str) -> Result<()> {
    refuse_precious(path)?;
    std::fs::write(path, picture).with_context(|| tr!("cannot write {}", path.display()))
}

fn refuse_precious(path: &Path) -> Result<()> {
    let is_picture =
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    let is_precious =
        !is_picture && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    ensure!(
        !is_precious,
        tr!("{} exists and is not an .svg file, so it was left alone", path.display())
    );
    Ok(())
}

impl KeepArgs {
    /// Refuses now what could not be written after a long search.
    pub fn check_paths(&self) -> Result<()> {
        let probe = |folder: &Path| tempfile::tempfile_in(Path::new(".").join(folder)).map(drop);
        if let Some(folder) = &self.save {
            let existing = folder.ancestors().find(|path| path.symlink_metadata().is_ok());
            probe(existing.unwrap_or(Path::new("")))
                .with_context(|| tr!("cannot save in {}", folder.display()))?;
        }
        let Some(path) = &self.svg else { return Ok(()) };
        refuse_precious(path)?;
        match path.exists() {
            true => std::fs::File::options().append(true).open(path).map(drop),
            false => probe(path.parent().unwrap_or(path)),
        }
        .with_context(|| tr!("cannot write {}", path.display()))
    }
}
