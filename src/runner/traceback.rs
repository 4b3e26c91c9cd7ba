//! Where in the user's file something went wrong, and what.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::Source;
use crate::report::shortened;
use crate::text::pattern;

const MOST_FRAMES: usize = 12;
const LONGEST_CODE: usize = 100;
/// Python alone prints its innermost frame last.
const PYTHON_HEADING: &str = "Traceback (most recent call last)";

/// A place in the user's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub line: usize,
    /// May be empty.
    pub function: String,
}

impl Frame {
    pub fn new(line: usize, function: &str) -> Self {
        Self { line, function: function.to_owned() }
    }
}

/// A line for each frame, innermost first, each after a line break. A recursion is shown once.
pub fn traceback(frames: &[Frame], source: Option<&Source>) -> String {
    let Some(source) = source else { return String::new() };
    let line = |repeats: &[Frame]| {
        let Frame { line, function } = &repeats[0];
        let function =
            if function.is_empty() { String::new() } else { tr!(" in {function}", function) };
        let again = if repeats.len() > 1 { tr!(" (many times)") } else { String::new() };
        let code = shortened(source.line(*line).unwrap_or_default().trim(), LONGEST_CODE);
        format!("\n  {}{function}{again}: {code}", tr!("at {}:{line}", source.name, line))
    };
    frames.chunk_by(|first, second| first.line == second.line).take(MOST_FRAMES).map(line).collect()
}

/// The user's lines behind addresses in a compiled program, inlined calls included.
pub(super) fn frames_at(addresses: &[u64], executable: &Path, source: &Source) -> Vec<Frame> {
    let Ok(debug_info) = addr2line::Loader::new(executable) else { return Vec::new() };
    let mut frames = Vec::new();
    for &address in addresses {
        let Ok(mut inlined) = debug_info.find_frames(address) else { continue };
        while let Ok(Some(addr2line::Frame { function, location, .. })) = inlined.next() {
            let theirs =
                location.filter(|at| at.file.is_some_and(|file| file.ends_with(&source.copy)));
            let name = function.as_ref().and_then(|function| function.demangle().ok());
            let name = name.as_deref().and_then(|name| name.split('(').next()).unwrap_or_default();
            frames
                .extend(theirs.and_then(|at| at.line).map(|line| Frame::new(line as usize, name)));
        }
    }
    frames
}

/// The frames of a traceback that a runtime has printed, which names our copy of the file.
pub(super) fn frames_named_in(output: &str, source: &Source) -> Vec<Frame> {
    static PLACE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"^(?::|", )(?:line )?(\d+)(?:, in (\S+)|:in [`']([^']+))?"#));
    let output = output.rsplit_once(PYTHON_HEADING).map_or((output, false), |it| (it.1, true));
    let (output, is_innermost_last) = output;
    let places = output.split(&source.copy).skip(1).filter_map(|after| PLACE.captures(after));
    let mut frames = Vec::from_iter(places.filter_map(|place| {
        let function = place.get(2).or(place.get(3)).map_or("", |name| name.as_str());
        Some(Frame::new(place[1].parse().ok()?, function))
    }));
    if is_innermost_last {
        frames.reverse();
    }
    frames.dedup();
    frames
}

/// What a runtime printed as its reason for giving up.
pub(super) fn thrown_in(output: &str) -> Option<String> {
    static REASON: LazyLock<Regex> = LazyLock::new(|| {
        let forms = [
            r"^(panic: .*|fatal error: .*)",                       // Go
            r"^thread '.* panicked at .*:\n(.*)",                  // Rust
            r"^fatal runtime error: (stack overflow)",             // Rust
            r#"^(?:Exception in thread "[^"]*"|Caused by:) (.*)"#, // Java and Kotlin
            r"^\S+:\d+:in [`'][^']*': (.*\(\S+\))$",               // Ruby
            r"^([\w.]*(?:Error|Exception|StopIteration)(?: \[\w+\])?(?::.*)?)$", // The rest
        ];
        pattern(&format!("(?m){}", forms.join("|")))
    });
    let found = REASON.captures_iter(output).last()?;
    found.iter().skip(1).flatten().next().map(|reason| reason.as_str().to_owned())
}
