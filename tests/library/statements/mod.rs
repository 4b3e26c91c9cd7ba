//! The reader of statements, on pages of our own in the forms that sites and browsers give.

mod layouts;
mod pages;
mod sentences;

use gridcheck::internal::Statement;

/// A page with an input block. In each argument a `/` between spaces ends a line.
fn with_block(story: &str, constraints: &str, block: &str, sample: &str) -> String {
    let list = |text: &str, mark: &str| {
        String::from_iter(text.split(" / ").map(|it| format!("{mark}{it}\n\n")))
    };
    format!(
        "## Statement\n{story}\n## Constraints\n{}## Input\n{}## Output\nPrint it.\n```input1\n{}\n```\n",
        list(constraints, "- "),
        list(block, ""),
        sample.replace(" / ", "\n")
    )
}

fn in_prose(input: &str, sample: &str) -> String {
    format!(
        "## Input\n{}\n## Output\nPrint it.\n```input1\n{}\n```\n",
        input.replace(" / ", "\n\n"),
        sample.replace(" / ", "\n")
    )
}

/// A function's page, as a browser copies it.
fn copied(story: &str, example: &str, constraints: &str) -> String {
    let lines = |text: &str| text.replace(" / ", "\n");
    format!(
        "{}\n\nExample 1:\n\nInput: {}\nOutput: 1\n\nConstraints:\n\n{}\n",
        lines(story),
        lines(example),
        lines(constraints)
    )
}

/// The format on one line, without its comments. `?` stands for an `unread` line.
fn in_brief(page: &str) -> String {
    let statement = Statement::read(page).unwrap();
    let format = statement.format.unwrap_or_default();
    assert_eq!(statement.is_whole, !format.contains("unread \"") && !format.is_empty(), "{format}");
    let lines = format.lines().filter(|it| !it.is_empty() && !it.starts_with('#'));
    Vec::from_iter(lines.map(|it| if it.starts_with("unread ") { "?" } else { it.trim() }))
        .join(" / ")
}

/// Each page, and what its format has in a row. It is whole unless that has a `?`.
fn assert_read(rows: &[(String, &str)]) {
    let fault = |(page, lines): &(String, &str)| {
        let format = format!("/ {} /", in_brief(page));
        let is_right = format.contains(&format!("/ {lines} /"))
            && format.contains("/ ? /") == lines.split(" / ").any(|it| it == "?");
        (!is_right).then(|| format!("wanted {lines}\n   got {format}"))
    };
    let faults = Vec::from_iter(rows.iter().filter_map(fault));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
