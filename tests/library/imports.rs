//! Imports run one way, as `docs/architecture.md` says.

use std::path::Path;

/// Each folder of `src`, and the modules of the crate that it may name.
const LAYERS: &[(&str, &[&str])] = &[
    ("engine", &[]),
    ("draws", &["engine"]),
    ("report", &["engine"]),
    ("puzzles", &["engine", "report"]),
    ("format", &["draws", "report"]),
    ("runner", &["report", "text"]),
    ("problem", &["engine", "draws", "format", "report", "puzzles", "runner", "text"]),
    ("check", &["engine", "report", "runner", "problem"]),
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
