//! Files that a solution names. It runs in a temporary folder, so that nothing is written beside it.

use std::path::{Component, Path};

use anyhow::Result;
use regex_lite::Regex;

use super::{Call, MOST_BYTES, Source};

/// Puts into `folder` each file that a string in the source names, and returns records of remarks.
///
/// A function gets a copy. For a program, a leftover `input.txt` is the case and `output.txt` its
/// answer: a copy would feed every case the same input.
pub(super) fn provide(source: &Source, call: Call, folder: &Path) -> Result<String> {
    let strings = Regex::new(r#"["']([^"'\n]{1,200}\.\w{1,5})["']"#)?;
    let mut remarks = String::new();
    for name in strings.captures_iter(&source.text).filter_map(|found| found.get(1)) {
        let name = name.as_str();
        let is_test_data = matches!(call, Call::Program)
            && [".txt", ".in", ".inp", ".out"].iter().any(|end| name.ends_with(end));
        // A name that is joined to the file's own folder starts with a slash.
        let theirs = Path::new(name);
        let is_joined = theirs.has_root() && !theirs.exists();
        let relative = if is_joined { Path::new(name.trim_start_matches('/')) } else { theirs };
        let (original, ours) = (source.folder().join(relative), folder.join(relative));
        if !relative
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        {
            if is_test_data && original.is_file() {
                let text = tr!(
                    "{} names {name}. If it reads that, every case gets the same input.",
                    source.name,
                    name
                );
                remarks += &format!("warning {text}\n");
            }
        } else if ours.symlink_metadata().is_ok() {
            continue;
        } else if is_test_data {
            let stream =
                if name.to_lowercase().contains("out") { "/dev/stdout" } else { "/dev/stdin" };
            std::fs::create_dir_all(ours.parent().unwrap_or(folder))?;
            std::os::unix::fs::symlink(stream, &ours)?;
            let role = if stream == "/dev/stdin" { tr!("the case") } else { tr!("its answer") };
            let text = tr!(
                "{} names {name}, which here stands for {role}. The judge has no such file.",
                source.name,
                name,
                role
            );
            remarks += &format!("note {text}\n");
        } else if original
            .metadata()
            .is_ok_and(|file| file.is_file() && file.len() <= MOST_BYTES as u64)
            && !name.ends_with(source.language.extensions[0])
        {
            std::fs::create_dir_all(ours.parent().unwrap_or(folder))?;
            std::fs::copy(&original, &ours)?;
        }
    }
    Ok(remarks)
}
