//! Files that a solution names. It runs in a temporary folder, so that nothing is written beside it.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Component, Path, PathBuf};

use anyhow::Result;

use super::session::FILE_OUTPUT_DESCRIPTOR;
use super::{Call, MOST_BYTES, Remarks, Source};
use crate::text::pattern;

/// The working folder lies this deep in its temporary one, so that `../lib.js` can be provided.
const DEPTH: usize = 3;
/// What `require` adds to a name.
const MODULE_ENDINGS: [&str; 6] = ["", ".js", ".cjs", ".mjs", ".json", "/index.js"];

/// What a leftover file name of a program stands for. The judge has no such file, and a copy would
/// feed every case the same input.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stream {
    Input,
    Output,
}

pub(super) fn working_folder(scratch: &Path) -> Result<PathBuf> {
    let folder = scratch.join(["work"; DEPTH + 1].join("/"));
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Puts into `folder` each file that a string in the source names.
pub(super) fn provide(
    source: &Source,
    call: Call,
    folder: &Path,
    remarks: &mut Remarks,
) -> Result<()> {
    let strings = pattern(r#"["']([^"'\n]{0,200}\.\w{1,5}|\.\.?/[^"'\n]{1,200})["']"#);
    for found in strings.captures_iter(&source.text).filter_map(|found| found.get(1)) {
        // The code keeps the opening quotation mark of each string, and nothing of a comment.
        if source.code.as_bytes()[found.start() - 1] != b'"' {
            continue;
        }
        let name = found.as_str();
        let stream =
            stream_of(name, found.start(), source).filter(|_| matches!(call, Call::Program));
        // A name that is joined to the file's own folder starts with a slash.
        let is_joined = Path::new(name).has_root() && !Path::new(name).exists();
        let relative = Path::new(if is_joined { name.trim_start_matches('/') } else { name });
        let original = source.folder().join(relative);
        let ours = folder.join(relative);
        if !stays_inside(relative) {
            if stream.is_some() && original.is_file() {
                remarks.warnings.push(tr!(
                    "{} names {name}. If it reads that, every case gets the same input.",
                    source.name,
                    name
                ));
            }
        } else if ours.symlink_metadata().is_ok() {
            continue;
        } else if let Some(stream) = stream {
            fs::create_dir_all(ours.parent().unwrap_or(folder))?;
            // What is written there counts only for a run that prints nothing.
            let descriptor = if stream == Stream::Input { 0 } else { FILE_OUTPUT_DESCRIPTOR };
            symlink(format!("/dev/fd/{descriptor}"), &ours)?;
            match stream {
                Stream::Input => {
                    remarks.notes.push(stands_for(&source.name, name, &tr!("the case")))
                }
                Stream::Output => {
                    remarks.file_output = Some(stands_for(&source.name, name, &tr!("its answer")))
                }
            }
        } else {
            bring(&original, &ours, source)?;
        }
    }
    Ok(())
}

fn stands_for(file: &str, name: &str, role: &str) -> String {
    tr!(
        "{} names {name}, which here stands for {role}. The judge has no such file.",
        file,
        name,
        role
    )
}

/// A module is linked, so that it finds its own neighbours. Data is copied, so that it is safe.
fn bring(original: &Path, ours: &Path, source: &Source) -> Result<()> {
    let with = |path: &Path, ending: &str| PathBuf::from(format!("{}{ending}", path.display()));
    let endings = if source.is_javascript() { &MODULE_ENDINGS[..] } else { &[""] };
    let is_small_file = |path: PathBuf| {
        path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MOST_BYTES as u64)
    };
    let Some(ending) = endings.iter().find(|ending| is_small_file(with(original, ending))) else {
        return Ok(());
    };
    let (original, ours) = (with(original, ending), with(ours, ending));
    fs::create_dir_all(ours.parent().unwrap_or(&ours))?;
    let extension = original.extension().unwrap_or_default().to_string_lossy();
    if !source.language.extensions.contains(&&*extension) {
        fs::copy(original, ours)?;
    } else if source.is_javascript() && !ours.exists() {
        symlink(original, ours)?;
    }
    Ok(())
}

fn stays_inside(relative: &Path) -> bool {
    let ups = relative.components().filter(|part| *part == Component::ParentDir).count();
    relative.is_relative() && ups <= DEPTH
}

/// A file stands for a standard stream if the code opens it as one, or if its name says so.
fn stream_of(name: &str, at: usize, source: &Source) -> Option<Stream> {
    let (stem, extension) = name.rsplit('/').next()?.rsplit_once('.')?;
    let (stem, extension) = (stem.to_lowercase(), extension.to_lowercase());
    if !["txt", "in", "inp", "out", "ans", "dat"].contains(&extension.as_str()) {
        return None;
    }
    // The statement that names it, such as `freopen("a.txt", "r", stdin)`.
    let (before, after) = source.code.split_at(at);
    let parts = [before.rsplit(['\n', ';']).next()?, after.split(['\n', ';']).next()?];
    let statement = parts.concat().to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| statement.contains(word));
    let is_named = |stems: &[&str]| {
        let words = stem.split(|c: char| !c.is_alphabetic());
        { words }.any(|word| stems.contains(&word))
    };
    let has_twin = |other: &str| source.text.to_lowercase().contains(&format!("{stem}.{other}"));
    let is_beside = source.folder().join(name).exists();
    if says(&["stderr", "seterr"]) {
        None
    } else if says(&["stdout", "setout"]) && !says(&["stdin", "setin"]) {
        Some(Stream::Output)
    } else if is_named(&["out", "output"]) || extension == "out" && has_twin("in") {
        (!is_named(&["debug", "log", "err", "error"])).then_some(Stream::Output)
    } else if says(&["stdin", "setin", "stream cin"]) || is_named(&["in", "input", "sample"]) {
        Some(Stream::Input)
    } else {
        let is_test_data = extension.starts_with("in") && (!is_beside || has_twin("out"));
        is_test_data.then_some(Stream::Input)
    }
}
