//! Keeps the manual true.
//!
//! A `console` block is run, and must print what it shows. After `<!-- figures vary -->` the
//! numbers may differ, and a last line `…` stands for the rest. A page's `transcript` blocks are run
//! one after another in the walk-through's folder. In an `sh` block, each gridcheck command must at
//! least parse. `tests/library/manual.rs` runs the Rust.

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

struct Block {
    body: String,
    figures_vary: bool,
}

fn blocks_of(page: &str, language: &str) -> Vec<Block> {
    let pieces = Vec::from_iter(page.split("```"));
    let block = |pair: &[&str]| {
        let body = pair[1].strip_prefix(language)?.strip_prefix('\n')?.to_owned();
        Some(Block { body, figures_vary: pair[0].ends_with("<!-- figures vary -->\n") })
    };
    pieces.chunks_exact(2).filter_map(block).collect()
}

fn blocks(language: &str) -> Vec<Block> {
    let found = Vec::from_iter(pages().iter().flat_map(|(_, page)| blocks_of(page, language)));
    assert!(!found.is_empty(), "no {language} block");
    found
}

fn is_shown(printed: &str, shown: &str) -> bool {
    let (printed, shown) = (printed.trim(), shown.trim());
    shown.strip_suffix('…').map_or(printed == shown, |start| printed.starts_with(start))
}

fn arguments(line: &str) -> Option<&str> {
    line.strip_prefix("gridcheck ").or(line.strip_prefix("cargo run --release -- "))
}

fn without_figures(text: &str) -> Vec<&str> {
    text.split_whitespace().filter(|word| !word.starts_with(|c: char| c.is_ascii_digit())).collect()
}

#[test]
fn console_blocks_show_real_output() {
    for Block { body, figures_vary } in blocks("console") {
        let (line, shown) = body.strip_prefix("$ ").and_then(|body| body.split_once('\n')).unwrap();
        if line.split(' ').all(can_run) {
            let printed = run(arguments(line).unwrap()).stdout;
            assert!(
                is_shown(&printed, shown)
                    || figures_vary && without_figures(&printed) == without_figures(shown),
                "{line}\n{printed}"
            );
        }
    }
}

/// A report's heading has the folder's name, the version of Python and counts, which may differ.
fn steady_part(report: &str) -> String {
    let (heading, body) = report.split_once(':').unwrap().1.split_once(":\n").unwrap();
    heading.replace(|c: char| c.is_ascii_digit() || ".,".contains(c), "") + body
}

#[test]
fn transcripts_are_true() {
    for (_, page) in pages().into_iter().filter(|_| can_run("a.py")) {
        let folder = Folder::new();
        for name in ["solution.py", "friend.py", "statement.txt"] {
            let path = format!("{ROOT}/tests/problems/walkthrough/{name}");
            folder.write(name, std::fs::read(path).unwrap());
        }
        let blocks = blocks_of(&page, "transcript").into_iter().map(|block| block.body);
        for step in format!("\n{}", String::from_iter(blocks)).split("\n$ ").skip(1) {
            let (line, shown) = step.split_once('\n').unwrap();
            let printed = match line.strip_prefix("cat ") {
                Some(name) => folder.read(name),
                None => folder.run(arguments(line).unwrap()).stdout,
            };
            let is_true = match line.starts_with("gridcheck check") {
                true => is_shown(&steady_part(&printed), &steady_part(shown)),
                false => is_shown(&printed, shown),
            };
            assert!(is_true, "{line}\n{printed}");
        }
    }
}

#[test]
fn rust_blocks_stand_in_a_test() {
    let squeezed = |code: &str| String::from_iter(code.split_whitespace());
    let tests = squeezed(include_str!("../library/manual.rs"));
    for Block { body, .. } in blocks("rust") {
        assert!(tests.contains(&squeezed(&body)), "{body}");
    }
}

/// A Python block of the manual, and a right and a wrong solution of a problem that it helps with.
struct Helper {
    sign: &'static str,
    file: &'static str,
    right: &'static str,
    wrong: &'static str,
}

const HELPERS: [Helper; 3] = [
    Helper {
        sign: "def generate",
        file: "generator.py",
        right: "def solution(n, a): return max(a)",
        wrong: "def solution(n, a): return a[0]",
    },
    Helper {
        sign: "def check",
        file: "checker.py",
        right: "print(*{int(input()), 0})",
        wrong: "print(input(), 1)",
    },
    Helper {
        sign: "secret",
        file: "interactor.py",
        right: "n = 1\nwhile print(n, flush=True) or input() != '=': n += 1",
        wrong: "while print(1, flush=True) or input() != '=': pass",
    },
];

#[test]
fn python_blocks_tell_right_from_wrong() {
    for Block { body, .. } in blocks("python").into_iter().filter(|_| can_run("a.py")) {
        let helper = HELPERS.iter().find(|it| body.contains(it.sign)).expect(&body);
        let folder = Folder::with(helper.file, &body);
        if helper.file != "generator.py" {
            folder.write("format.txt", "n\n\n1 <= n <= 9");
        }
        folder.write("reference.py", helper.right);
        for (solution, status) in [(helper.right, 0), (helper.wrong, 1)] {
            folder.write("a.py", solution);
            folder.run("check a.py --cases 20 --minimize-time 0.1 --json").json(status);
        }
    }
}

#[test]
fn shell_blocks_use_real_commands_and_flags() {
    for block in blocks("sh") {
        for arguments in block.body.lines().filter_map(arguments) {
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
    for Block { body: block, .. } in blocks("diff") {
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
