//! `gridcheck init`: a starter generator and reference beside a solution.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use super::as_argument;
use super::problem::beside;
use crate::cli::Status;
use crate::cli::terminal::{command_line, print};
use crate::program::Source;
use crate::report::printable;

/// Names that Python keeps for itself, but other languages allow.
const KEYWORDS: [&str; 14] = [
    "and", "as", "def", "del", "from", "global", "in", "is", "lambda", "not", "or", "pass", "with",
    "random",
];

pub fn init(file: &Path, json: bool) -> Result<Status> {
    let source = Source::read(file, &[])?;
    let names = source.declarations().into_iter().next().filter(|_| source.is_only_a_function());
    let safe = |name: String| if KEYWORDS.contains(&name.as_str()) { name + "_" } else { name };
    let names = names.map(|names| Vec::from_iter(names.into_iter().map(safe)));
    let (mut lines, mut written) = (String::new(), Vec::new());
    for (role, text) in
        [("generator", generator(names.as_deref())), ("reference", reference(names.as_deref()))]
    {
        if let Some(path) = beside(file, role)? {
            lines +=
                &format!("Kept {}, which is there already\n", printable(&path.to_string_lossy()));
            continue;
        }
        let path = file.with_file_name(format!("{role}.py"));
        let created = File::create_new(&path).and_then(|mut new| new.write_all(text.as_bytes()));
        created.with_context(|| format!("cannot write {}", path.display()))?;
        lines += &format!("Wrote {}\n", printable(&path.to_string_lossy()));
        written.push(path.to_string_lossy().into_owned());
    }
    let next = command_line(&["gridcheck".to_owned(), "check".to_owned(), as_argument(file)]);
    print(&match json {
        true => format!("{}\n", serde_json::json!({ "written": written, "next": next })),
        false => format!("{lines}Fill them in, then run: {}\n", printable(&next)),
    })?;
    Ok(Status::Agreement)
}

fn unfinished(what: &str) -> String {
    format!("raise NotImplementedError(\"this is a starter: {what}, then delete this line\")")
}

fn generator(names: Option<&[String]>) -> String {
    let body = match names {
        Some(names) => {
            let draws = String::from_iter(names.iter().map(|name| format!("    {name} = random.randint(1, 100_000)\n")));
            let list = "    # A list: [random.randint(1, 10**9) for _ in range(random.randint(1, 100_000))]\n";
            format!("{list}{draws}    return ({}{})\n", names.join(", "), if names.len() == 1 { "," } else { "" })
        }
        None => "    n = random.randint(1, 100_000)\n    print(n)\n    print(*(random.randint(1, 10**9) for _ in range(n)))\n".to_owned(),
    };
    let stop = unfinished("write the statement's limits below");
    format!(
        "import random\n\n\n# Use the full limits. gridcheck makes small cases first, and shrinks what fails.\ndef generate():\n    {stop}\n{body}"
    )
}

fn reference(names: Option<&[String]>) -> String {
    let stop = unfinished("write the simplest solution that is surely right");
    let body = match names {
        Some(names) => format!("def solution({}):\n    {stop}\n", names.join(", ")),
        None => format!("{stop}\nn = int(input())\n"),
    };
    format!("# It may be slow: the cases that it cannot afford are skipped.\n{body}")
}
