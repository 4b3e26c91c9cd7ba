//! Imports run one way, as `docs/architecture.md` says.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Each folder of `src`, and the modules of the crate that it may name.
const LAYERS: &[(&str, &[&str])] = &[
    ("engine", &[]),
    ("draws", &["engine"]),
    ("report", &["engine"]),
    ("pasted", &["report"]),
    ("puzzles", &["engine", "report", "pasted"]),
    ("format", &["engine", "draws", "report", "pasted", "text"]),
    ("statement", &["format", "report", "pasted", "text"]),
    ("runner", &["report", "text"]),
    (
        "problem",
        &[
            "engine",
            "draws",
            "format",
            "report",
            "pasted",
            "puzzles",
            "runner",
            "statement",
            "text",
        ],
    ),
    (
        "check",
        &[
            "engine",
            "draws",
            "format",
            "statement",
            "report",
            "puzzles",
            "runner",
            "problem",
            "text",
        ],
    ),
    ("api", &["engine", "draws", "report", "puzzles", "text"]),
];

#[test]
fn no_layer_names_one_above_or_beside_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let is_module =
        |name: &str| source.join(name).is_dir() || source.join(format!("{name}.rs")).is_file();
    for (layer, allowed) in LAYERS.iter().filter(|(layer, _)| is_module(layer)) {
        for entry in walkdir::WalkDir::new(source.join(layer)).into_iter().map(Result::unwrap) {
            let text = std::fs::read_to_string(entry.path()).unwrap_or_default();
            let paths = text.split("crate::").skip(1);
            let names =
                paths.filter_map(|path| path.split(|c: char| !c.is_ascii_lowercase()).next());
            for name in names.filter(|name| !name.is_empty() && is_module(name)) {
                assert!(
                    name == *layer || allowed.contains(&name),
                    "{} names {name}",
                    entry.path().display()
                );
            }
        }
    }
}

/// The files beside this one that it names after `super::`.
fn siblings_named_by(file: &Path) -> Vec<PathBuf> {
    let text = std::fs::read_to_string(file).unwrap();
    let paths = text.split("#[cfg(test)]").next().unwrap().split("super::").skip(1);
    let names =
        paths.filter_map(|path| path.split(|c: char| !c.is_ascii_lowercase() && c != '_').next());
    names.map(|name| file.with_file_name(format!("{name}.rs"))).filter(|it| it.is_file()).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).into_iter();
    let files = files.map(|entry| entry.unwrap().into_path());
    for file in
        files.filter(|it| it.extension().is_some_and(|it| it == "rs") && !it.ends_with("mod.rs"))
    {
        let (mut reached, mut waiting) = (HashSet::new(), siblings_named_by(&file));
        while let Some(next) = waiting.pop() {
            if reached.insert(next.clone()) {
                waiting.extend(siblings_named_by(&next));
            }
        }
        assert!(!reached.contains(&file), "{} imports itself through others", file.display());
    }
}
