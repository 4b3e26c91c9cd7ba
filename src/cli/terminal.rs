//! Results on standard output; messages and progress on standard error.

use std::io::{self, Write};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::engine::Verdict;
use crate::report::{Tone, printable, verdict_name};

/// Whoever read our output has had enough, as `head` does. That is not an error.
#[derive(Debug)]
pub struct ClosedPipe;

impl std::fmt::Display for ClosedPipe {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("standard output is closed")
    }
}

impl std::error::Error for ClosedPipe {}

pub fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(ClosedPipe.into()),
        result => result.context("cannot write to standard output"),
    }
}

/// Prints a verdict. The exit status must tell it even if nobody is reading any more.
pub fn print_verdict(text: &str) -> Result<()> {
    print(text).or_else(|error| if error.is::<ClosedPipe>() { Ok(()) } else { Err(error) })
}

/// Prints a message, which may quote users' text.
pub fn tell(message: &str) {
    let lines: Vec<String> = message.trim_end().lines().map(printable).collect();
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}

/// Shows a failing case at once, since minimizing it may take a while.
pub fn tell_first_failure(verdict: Verdict, case: &str) {
    let heading = tr!("First failing case ({}), now minimizing:", verdict_name(verdict));
    tell(&format!("{heading}{}{case}", if case.contains('\n') { "\n" } else { " " }));
}

/// Colours text, unless the output is not a terminal or `NO_COLOR` is set.
pub fn paint(tone: Tone, text: &str) -> String {
    static IS_WANTED: std::sync::LazyLock<bool> =
        std::sync::LazyLock::new(|| AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    let style = match tone {
        _ if !*IS_WANTED || text == " " => Style::new(),
        Tone::Blank => Style::new().dimmed(),
        Tone::Filled => Style::new(),
        Tone::Good => AnsiColor::Green.on_default().bold(),
        Tone::Bad => AnsiColor::Red.on_default().bold(),
    };
    format!("{style}{text}{style:#}")
}

/// A line that shows that work is going on. It draws only on a terminal, and goes when dropped.
pub fn spinner(message: &str) -> ProgressBar {
    let template = format!("{{spinner}} {{msg}} {}, {{elapsed}}", tr!("{} cases", "{human_pos}"));
    let spinner = progress(ProgressBar::new_spinner(), &template).with_message(message.to_owned());
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}

/// The same for a known number of cases, with the time left.
pub fn bar(cases: u64) -> ProgressBar {
    progress(ProgressBar::new(cases), "{wide_bar} {percent}%  {human_pos} cases, {eta} left")
}

fn progress(bar: ProgressBar, template: &str) -> ProgressBar {
    bar.with_style(ProgressStyle::with_template(template).expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}
