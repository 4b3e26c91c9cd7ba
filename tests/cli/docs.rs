//! Keeps the manual true.
//!
//! A `console` block is run, and must print what it shows. After `<!-- figures vary -->` the
//! numbers may differ. The `transcript` blocks are run one after another in the walk-through's folder.
//! In an `sh` block, each gridcheck command must at least parse.

use std::path::{Path, PathBuf};

use crate::support::{Folder, ROOT, can_run, run};

fn pages() -> Vec<(PathBuf, String)> {
    let docs =
        std::fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let read = |path: PathBuf| {
        (path.clone(), std::fs::read_to_string(path).unwrap().replace("\r\n", "\n"))
    };
    paths.chain([Path::new(ROOT).join("README.md")]).map(read).collect()
}

/// Each block of this language, and whether its figures vary.
fn blocks(language: &str) -> Vec<(String, bool)> {
    let mut found = Vec::new();
    for (_, text) in pages() {
        for pair in text.split("```").collect::<Vec<_>>().chunks_exact(2) {
            let body = pair[1].strip_prefix(language).and_then(|body| body.strip_prefix('\n'));
            found.extend(
                body.map(|body| (body.to_owned(), pair[0].ends_with("<!-- figures vary -->\n"))),
            );
        }
    }
    assert!(!found.is_empty(), "no {language} block");
    found
}

fn arguments(line: &str) -> Option<&str> {
    line.strip_prefix("gridcheck ").or(line.strip_prefix("cargo run --release -- "))
}

fn without_figures(text: &str) -> Vec<&str> {
    text.split_whitespace().filter(|word| !word.starts_with(|c: char| c.is_ascii_digit())).collect()
}

#[test]
fn console_blocks_show_real_output() {
    for (block, figures_vary) in blocks("console") {
        let (line, shown) =
            block.strip_prefix("$ ").and_then(|block| block.split_once('\n')).unwrap();
        if line.split(' ').all(can_run) {
            let printed = run(arguments(line).unwrap()).stdout;
            assert!(
                printed == shown
                    || figures_vary && without_figures(&printed) == without_figures(shown),
                "{line}\n{printed}"
            );
        }
    }
}

#[test]
fn the_walkthrough_is_a_true_transcript() {
    let folder = Folder::new();
    for name in ["solution.py", "friend.py", "statement.txt"] {
        folder.write(
            name,
            std::fs::read(format!("{ROOT}/tests/problems/walkthrough/{name}")).unwrap(),
        );
    }
    let transcript = String::from_iter(blocks("transcript").into_iter().map(|(block, _)| block));
    for step in format!("\n{transcript}").split("\n$ ").skip(1).filter(|_| can_run("a.py")) {
        let (line, shown) = step.split_once('\n').unwrap();
        if let Some(name) = line.strip_prefix("cat > ") {
            folder.write(name, shown);
            continue;
        }
        let printed = line
            .strip_prefix("cat ")
            .map_or_else(|| folder.run(arguments(line).unwrap()).stdout, |name| folder.read(name));
        // The folder's name, the version of Python and the counts of cases may differ.
        let body = |text: &str| {
            Vec::from_iter(
                text.trim()
                    .lines()
                    .filter(|it| !it.contains(", run with ") && !it.ends_with(" calls):")),
            )
            .join("\n")
        };
        assert_eq!(body(&printed), body(shown), "{line}");
    }
}

#[test]
fn shell_blocks_use_real_commands_and_flags() {
    for (block, _) in blocks("sh") {
        for arguments in block.lines().filter_map(arguments) {
            let arguments = arguments.split(['#', '>', '|']).next().unwrap();
            let run = run(&format!("{arguments} --help"));
            assert_eq!(run.status, 0, "{arguments}: {}", run.stderr);
        }
    }
}

#[test]
fn every_flag_is_in_the_reference() {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|c: char| !c.is_ascii_lowercase() && c != '-')
    }
    let reference = std::fs::read_to_string(Path::new(ROOT).join("docs/command-line.md")).unwrap();
    for command in ["check", "verify", "minimize", "solve", "generate", "sweep"] {
        let help = run(&format!("{command} --help")).stdout;
        let flags = words(&help).filter(|word| word.starts_with("--"));
        flags.for_each(|flag| {
            assert!(words(&reference).any(|word| word == flag), "{command} {flag}")
        });
    }
}

#[test]
fn the_walkthrough_breaks_a_line_that_exists() {
    for (block, _) in blocks("diff") {
        let mut removed = block.lines().filter_map(|line| line.strip_prefix('-'));
        let source = std::fs::read_to_string(
            Path::new(ROOT).join(removed.next().unwrap().trim_start_matches(['-', ' '])),
        )
        .unwrap();
        assert!(source.contains(removed.next().unwrap()), "{block}");
    }
}

#[test]
fn links_lead_somewhere() {
    for (path, text) in pages() {
        let targets = text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(path.parent().unwrap().join(target).exists(), "{target} in {}", path.display());
        }
    }
}

#[test]
fn the_picture_is_what_the_command_draws() {
    let folder = Folder::new();
    assert_eq!(folder.run("verify --fault three-rotations --svg drawn.svg").status, 1);
    assert_eq!(
        folder.read("drawn.svg"),
        include_str!("../../docs/counterexample.svg").replace("\r\n", "\n")
    );
}
