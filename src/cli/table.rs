//! A row for each of many solutions.

use anyhow::Result;
use unicode_width::UnicodeWidthStr;

use super::Status;
use super::terminal::{paint, print_verdict, tell};
use crate::report::{Report, Tone, padded, printable, shortened, verdict_name, with_commas};

/// The last column has at most this many characters.
const MOST_SHOWN: usize = 60;

pub struct TableRow {
    pub status: Status,
    /// The file, its verdict, its cases and a remark.
    cells: [String; 4],
}

impl TableRow {
    /// `failing` is the counterexample as text.
    pub fn of(file: &str, report: &Report, failing: Option<String>) -> Self {
        let (status, verdict) = match &report.exhibit {
            Some(exhibit) => (Status::Disagreement, verdict_name(exhibit.verdict)),
            None => (Status::Agreement, tr!("pass")),
        };
        let remark = failing.map(|case| shortened(&case.replace('\n', " / "), MOST_SHOWN));
        let question = report.exhibit.as_ref().and_then(|it| it.question());
        let remark =
            remark.map(|case| question.into_iter().fold(case, |it, more| it + "; " + &more));
        let remark = remark.unwrap_or_else(|| report.caveats().join("; "));
        Self {
            status,
            cells: [file.to_owned(), verdict, with_commas(report.tally.compared), remark],
        }
    }

    /// Also prints the error, and its line of JSON.
    pub fn of_error(file: &str, error: &str, json: bool) -> Result<Self> {
        tell(&tr!("error: {}", error));
        if json {
            print_verdict(&format!(
                "{}\n",
                serde_json::json!({ "file": file, "verdict": "error", "error": error })
            ))?;
        }
        let remark = shortened(error.lines().next().unwrap_or_default(), MOST_SHOWN);
        Ok(Self {
            status: Status::Error,
            cells: [file.to_owned(), tr!("error"), String::new(), remark],
        })
    }
}

pub fn print_table(rows: &[TableRow]) -> Result<()> {
    let heading = [tr!("file"), tr!("verdict"), tr!("cases"), tr!("failing case")];
    let widest = |column: usize| {
        rows.iter()
            .map(|row| &row.cells)
            .chain([&heading])
            .map(|it| printable(&it[column]).width())
            .max()
    };
    let line = |cells: &[String; 4], tone: Tone| {
        let [file, verdict, cases, remark] =
            [0, 1, 2, 3].map(|at| padded(&printable(&cells[at]), widest(at).unwrap_or(0)));
        format!("{file}  {}  {cases}  {remark}", paint(tone, &verdict)).trim_end().to_owned() + "\n"
    };
    let lines = rows.iter().map(|row| {
        line(&row.cells, if row.status == Status::Agreement { Tone::Good } else { Tone::Bad })
    });
    print_verdict(&format!("\n{}{}", line(&heading, Tone::Filled), String::from_iter(lines)))
}
