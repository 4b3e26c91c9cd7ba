//! A statement as a source of the format, the samples and the terms, and `terms.txt`, in which
//! `init` keeps those.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::given::Given;
use crate::format::Format;
use crate::report::{as_argument, command_line, printable};
use crate::statement::{MOST_BYTES, MOST_LINES, MOST_PROSE, Statement, Terms};
use crate::text;

/// The page at a path, or on standard input for `-`. It has a sample, unless it is interactive.
pub fn read(path: &Path) -> Result<Statement> {
    let name = name_of(path);
    let source: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(io::stdin().lock()),
        false => Box::new(File::open(path).with_context(|| tr!("cannot read {name}", name))?),
    };
    let page =
        text::read_up_to(source, MOST_BYTES).with_context(|| tr!("cannot read {name}", name))?;
    ensure!(
        !page.starts_with("%PDF") && !page.contains('\0'),
        tr!("{name} is no text. Save the page as HTML, or copy its text into a file", name)
    );
    let statement = Statement::read(&page).with_context(|| {
        tr!(
            "{name} is longer than the limit of {} lines and {} bytes of prose. Save one problem's statement alone",
            MOST_LINES,
            MOST_PROSE,
            name
        )
    })?;
    ensure!(
        !statement.samples.is_empty() || statement.terms.is_interactive,
        tr!(
            "no example was found in {name}. gridcheck needs the whole statement, in English or Korean, with its headings and its samples. If a saved page lacks them, copy its text from the browser",
            name
        )
    );
    Ok(statement)
}

pub(super) fn name_of(path: &Path) -> String {
    if path == Path::new("-") { tr!("standard input") } else { printable(&path.to_string_lossy()) }
}

pub fn read_terms(path: &Path) -> Result<Terms> {
    let text = text::read(path).with_context(|| tr!("cannot read {}", path.display()))?;
    Terms::parse(&text).map_err(|line| {
        anyhow!(tr!(
            "{}:{line}: expected one of `time-limit SECONDS`, `memory-limit MB`, `tolerance ERROR`, `ignore-case`, `any-order`, `several-answers` and `interactive`",
            path.display(),
            line
        ))
    })
}

pub(super) fn samples(statement: &Statement, path: &Path) -> Vec<Given> {
    let given = |(number, sample)| {
        Given::of_sample(tr!("example {number} of {}", name_of(path), number), sample)
    };
    (1..).zip(&statement.samples).map(given).collect()
}

/// Its format, unless that is a draft which the user has not accepted.
pub(super) fn format(
    statement: &Statement,
    path: &Path,
    accepts_draft: bool,
    solution: Option<&str>,
) -> Result<Format> {
    let name = name_of(path);
    let init = command_line(
        &["gridcheck", "init", solution.unwrap_or("FILE"), "--statement", &as_argument(path)]
            .map(str::to_owned),
    );
    let Some((text, Ok(format))) = statement.format.as_ref().map(|it| (it, Format::parse(it)))
    else {
        bail!(tr!(
            "the layout of the input in {name} was not understood. This keeps its samples and starts a format or a generator:\n  {init}",
            name,
            init
        ));
    };
    let next_step = match statement.is_guessed {
        true => tr!("Its limits are not the statement's. To put those in, run:"),
        false => tr!(
            "If the `unread` lines do not matter, add --accept-draft. To edit the format first, run:"
        ),
    };
    ensure!(
        statement.is_whole || accepts_draft,
        tr!(
            "{name} was not understood whole, so a case could be illegal. This is what was made of it:\n\n{}\n\n{next_step}\n  {init}",
            indented(text),
            name,
            next_step,
            init
        )
    );
    Ok(format)
}

/// What a report says of the statement.
pub(super) fn notes(
    statement: &Statement,
    path: &Path,
    terms: &Terms,
    is_format_used: bool,
) -> Vec<String> {
    let format = statement.format.iter().filter(|_| is_format_used);
    let without_comments =
        |text: &String| Vec::from_iter(text.lines().filter(|it| !it.starts_with('#'))).join("\n");
    let format = format.map(|text| {
        tr!("This format was read from {}:\n{}", name_of(path), without_comments(text).trim_end())
    });
    let terms = Some(terms.to_string()).filter(|it| !it.is_empty());
    let terms = terms.map(|it| tr!("Its terms: {}.", Vec::from_iter(it.lines()).join(", ")));
    statement.notes.iter().cloned().chain(format).chain(terms).collect()
}

fn indented(text: &str) -> String {
    Vec::from_iter(text.lines().map(|line| format!("  {line}").trim_end().to_owned())).join("\n")
}
