//! Writing cases.

use std::fmt;

use crate::puzzles::kit::grid::Grid;
use crate::puzzles::kit::{Answer, Puzzle};

/// One line of JSON under the judge's parameter names, with the answer if one is given.
pub fn to_json<P: Puzzle>(case: &P, answer: Option<Answer>) -> String {
    let grids =
        named(case).map(|(name, grid)| format!("\"{name}\":[{}]", rows(grid, ",").join(",")));
    let answer = answer.map(|answer| format!("\"answer\":{answer}"));
    format!("{{{}}}", grids.chain(answer).collect::<Vec<_>>().join(","))
}

/// The same JSON with each row of a grid on its own line, so that the file shows the case.
pub fn to_pretty_json<P: Puzzle>(case: &P, answer: Option<Answer>) -> String {
    let field = |(name, grid): (&str, &Grid)| {
        format!("  \"{name}\": [\n    {}\n  ]", rows(grid, ", ").join(",\n    "))
    };
    let answer = answer.map(|answer| format!("  \"answer\": {answer}"));
    format!("{{\n{}\n}}\n", named(case).map(field).chain(answer).collect::<Vec<_>>().join(",\n"))
}

/// Each parameter's name and value, as the judge's test form takes them.
pub(crate) fn arguments<P: Puzzle>(case: &P) -> Vec<(&'static str, String)> {
    named(case).map(|(name, grid)| (name, format!("[{}]", rows(grid, ", ").join(", ")))).collect()
}

/// `key=000/100/011 lock=111/110/101`.
pub(crate) fn write_compact<P: Puzzle>(case: &P, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let fields: Vec<String> = named(case).map(|(name, grid)| format!("{name}={grid}")).collect();
    f.write_str(&fields.join(" "))
}

fn named<P: Puzzle>(case: &P) -> impl Iterator<Item = (&'static str, &Grid)> {
    P::SPEC.parameters.iter().map(|parameter| parameter.name).zip(case.grids())
}

fn rows(grid: &Grid, separator: &str) -> Vec<String> {
    let row = |row: usize| {
        let mut text = String::from('[');
        for column in 0..grid.columns() {
            text.push_str(if column == 0 { "" } else { separator });
            text.push(char::from(b'0' + grid.get(row, column)));
        }
        text + "]"
    };
    (0..grid.rows()).map(row).collect()
}
