//! `gridcheck init`: a starter generator and reference beside a solution.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use super::as_argument;
use super::helpers::beside;
use crate::cli::Status;
use crate::cli::terminal::{command_line, print};
use crate::problem::Role;
use crate::program::Source;
use crate::report::printable;

/// Names that Python keeps for itself, but other languages allow.
const KEYWORDS: [&str; 14] = [
    "and", "as", "def", "del", "from", "global", "in", "is", "lambda", "not", "or", "pass", "with",
    "random",
];

const PROGRAM_INPUT: [&str; 3] = [
    "n = random.randint(1, 100_000)",
    "print(n)",
    "print(*(random.randint(1, 10**9) for _ in range(n)))",
];

pub fn init(file: &Path, json: bool) -> Result<Status> {
    let source = Source::read(file, &[])?;
    let names = source.declarations().into_iter().next().filter(|_| source.is_only_a_function());
    let safe = |name: String| if KEYWORDS.contains(&name.as_str()) { name + "_" } else { name };
    let names = names.map(|names| Vec::from_iter(names.into_iter().map(safe)));
    let (mut lines, mut written) = (Vec::new(), Vec::new());
    for (role, text) in [
        (Role::Generator, generator(names.as_deref())),
        (Role::Reference, reference(names.as_deref())),
    ] {
        if let Some(path) = beside(file, role)? {
            lines.push(tr!("Kept {}, which is there already", path.display()));
            continue;
        }
        let path = file.with_file_name(role.stem().to_owned() + ".py");
        let created = File::create_new(&path).and_then(|mut new| new.write_all(text.as_bytes()));
        created.with_context(|| tr!("cannot write {}", path.display()))?;
        lines.push(tr!("Wrote {}", path.display()));
        written.push(path.to_string_lossy().into_owned());
    }
    let next = command_line(&["gridcheck".to_owned(), "check".to_owned(), as_argument(file)]);
    lines.push(tr!("Fill them in, then run: {next}", next));
    print(&match json {
        true => format!("{}\n", serde_json::json!({ "written": written, "next": next })),
        false => lines.iter().map(|line| printable(line) + "\n").collect(),
    })?;
    Ok(Status::Agreement)
}

fn unfinished(what: &str) -> String {
    let text = tr!("this is a starter: {what}, then delete this line", what);
    ["raise NotImplementedError(\"", &text, "\")"].concat()
}

fn generator(names: Option<&[String]>) -> String {
    let advice =
        tr!("Use the full limits. gridcheck makes small cases first, and shrinks what fails.");
    let mut body = vec![unfinished(&tr!("write the statement's limits below"))];
    match names {
        Some(names) => {
            body.push(tr!(
                "# A list: {}",
                "[random.randint(1, 10**9) for _ in range(random.randint(1, 100_000))]"
            ));
            body.extend(names.iter().map(|name| format!("{name} = random.randint(1, 100_000)")));
            body.push(format!(
                "return ({}{})",
                names.join(", "),
                if names.len() == 1 { "," } else { "" }
            ));
        }
        None => body.extend(PROGRAM_INPUT.map(str::to_owned)),
    }
    format!("import random\n\n\n# {advice}\ndef generate():\n    {}\n", body.join("\n    "))
}

fn reference(names: Option<&[String]>) -> String {
    let advice = tr!("It may be slow: the cases that it cannot afford are skipped.");
    let stop = unfinished(&tr!("write the simplest solution that is surely right"));
    match names {
        Some(names) => format!("# {advice}\ndef solution({}):\n    {stop}\n", names.join(", ")),
        None => format!("# {advice}\n{stop}\nn = int(input())\n"),
    }
}
