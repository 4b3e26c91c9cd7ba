//! Imports run one way, as `docs/architecture.md` says.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// A folder of `src` may name only those before it,
const LAYERS: &str =
    "text engine draws report pasted puzzles api format statement runner problem check cli";
/// and none of these.
const FORBIDDEN: [(&str, &str); 6] = [
    ("report pasted puzzles statement", "draws"),
    ("pasted statement", "engine"),
    ("format", "puzzles api"),
    ("statement", "puzzles api"),
    ("runner", "draws puzzles api format statement"),
    ("problem check cli", "api"),
];

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    let entries =
        walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder));
    let paths = entries.into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|it| it == "rs"))
}

/// Each `a` of `root::a…`, and each `a` and `b` of `root::{a…, b…}`.
fn named_after(root: &str, code: TokenStream) -> Vec<String> {
    let tokens = Vec::from_iter(code);
    let mut names = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        match (token, tokens.get(at + 1..at + 4)) {
            (TokenTree::Group(group), _) => names.extend(named_after(root, group.stream())),
            (TokenTree::Ident(word), Some([TokenTree::Punct(colon), _, next]))
                if word == root && colon.as_char() == ':' =>
            {
                let list = match next {
                    TokenTree::Group(list) if list.delimiter() == Delimiter::Brace => {
                        list.stream().to_string()
                    }
                    single => single.to_string(),
                };
                names.extend(
                    list.split(',')
                        .filter_map(|path| path.split_whitespace().next())
                        .map(str::to_owned),
                );
            }
            _ => {}
        }
    }
    names
}

fn named_by(file: &Path, root: &str) -> Vec<String> {
    let text = std::fs::read_to_string(file).unwrap();
    named_after(root, text.split("#[cfg(test)]\nmod tests {").next().unwrap().parse().unwrap())
}

#[test]
fn braced_imports_are_seen() {
    let code = "use crate::{a::B, c}; fn f() { crate::d::e(); }".parse().unwrap();
    assert_eq!(named_after("crate", code), ["a", "c", "d"]);
}

#[test]
fn no_layer_names_a_later_one() {
    let layers = Vec::from_iter(LAYERS.split(' '));
    for (place, layer) in layers.iter().enumerate() {
        let forbidden =
            FORBIDDEN.iter().filter(|(users, _)| users.split(' ').any(|it| it == *layer));
        let mut forbidden = Vec::from_iter(forbidden.flat_map(|(_, used)| used.split(' ')));
        forbidden.extend(&layers[place + 1..]);
        for file in files_in(layer) {
            let wrong = named_by(&file, "crate")
                .into_iter()
                .find(|name| forbidden.contains(&name.as_str()));
            assert_eq!(wrong, None, "{}", file.display());
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let siblings = |file: &Path| {
        let named = named_by(file, "super")
            .into_iter()
            .map(|name| file.with_file_name(format!("{name}.rs")));
        Vec::from_iter(named.filter(|it| it.is_file()))
    };
    for file in files_in("").filter(|it| !it.ends_with("mod.rs")) {
        let (mut reached, mut waiting) = (HashSet::new(), siblings(&file));
        while let Some(next) = waiting.pop() {
            if reached.insert(next.clone()) {
                waiting.extend(siblings(&next));
            }
        }
        assert!(!reached.contains(&file), "{} imports itself through others", file.display());
    }
}
