//! What it means for a solution when a run ends without an answer.

use std::time::Duration;

use super::Solution;
use crate::engine::{Failure, Outcome, Stopped, Verdict};
use crate::program::{End, Frame, MOST_BYTES, Reply, Request, Source, lock};
use crate::report::shortened;

const LONGEST_CAUSE: usize = 500;
const MOST_FRAMES: usize = 12;
/// A native program that dies with this many frames has recursed too deeply.
const DEEP: usize = 90;

impl Solution {
    /// An error if the fault is not the solution's.
    pub(super) fn failure_of<A>(
        &self,
        reply: &Reply,
        request: Request,
    ) -> Result<Failure<A>, Stopped> {
        let allowance = self.rules.allowance;
        let with_frames = |text: String| text + &traceback(&reply.frames, self.source());
        Ok(match &reply.end {
            End::OutOfTime => Failure::new(
                Verdict::Timeout,
                with_frames(tr!("no answer within {} s", allowance.time.as_secs_f64())),
            ),
            End::OutOfMemory => Failure::new(
                Verdict::OutOfMemory,
                tr!("needed more than {} MB", allowance.memory_mb),
            ),
            End::TooMuchOutput | End::Answer(_) => Failure {
                origin: "length".to_owned(),
                ..Failure::new(
                    Verdict::WrongAnswer,
                    tr!("an answer of more than {} MB", MOST_BYTES >> 20),
                )
            },
            End::Unusable(cause) => return Err(Stopped(reply.located(cause, &self.name, true))),
            End::Crash(cause) => {
                self.rule_out_toolchain(reply, cause)?;
                self.rule_out_command(reply, request)?;
                match is_deep(reply) && cause.contains("SIGSEGV") {
                    true => self
                        .crash(reply, &tr!("killed by SIGSEGV: recursion too deep for the stack")),
                    false => self.crash(reply, cause),
                }
            }
        })
    }

    pub(super) fn sanitized_failure<A>(&self, mut reply: Reply) -> Option<Failure<A>> {
        let undefined = Vec::from_iter(reply.records.all("undefined").filter_map(Undefined::parse));
        let is_harmless = |text: &str| {
            !["without returning", "out of bounds", "null pointer"]
                .iter()
                .any(|words| text.contains(words))
        };
        let fatal = undefined.iter().find(|it| self.rules.strict || !is_harmless(&it.text));
        let cause = match (&reply.end, fatal) {
            (_, Some(Undefined { line, text })) => {
                if *line > 0 && reply.frames.first().is_none_or(|frame| frame.line != *line) {
                    reply.frames.insert(0, Frame { line: *line, function: String::new() });
                }
                text.clone()
            }
            (End::Crash(_), _) if is_deep(&reply) => return None,
            (End::Crash(cause), _) => cause.clone(),
            _ => return None,
        };
        // The library's assertions speak only on standard error.
        let said = format!(
            "{cause}\n{}",
            reply.output.lines().last().filter(|line| line.contains("/c++/")).unwrap_or_default()
        );
        let cause = match meaning(&said) {
            Some(meaning) if cause.starts_with("index ") => format!("{meaning}: {cause}"),
            meaning => meaning.unwrap_or(cause),
        };
        Some(Failure { output: own_part(&reply.output).to_owned(), ..self.crash(&reply, &cause) })
    }

    fn crash<A>(&self, reply: &Reply, cause: &str) -> Failure<A> {
        // The kind of a crash is its first words. What follows them varies with the case.
        let kind = cause
            .split(|c: char| c == ':' || c == '(' || c.is_ascii_digit())
            .next()
            .unwrap_or_default();
        // A stack overflows at whichever line of the cycle it happens to be on.
        let line = reply
            .frames
            .first()
            .filter(|_| !is_stack_overflow(cause) && !is_deep(reply))
            .map(|frame| frame.line);
        let detail = reply.located(&shortened(cause, LONGEST_CAUSE), &self.name, false)
            + &traceback(&reply.frames, self.source());
        Failure { origin: format!("{kind} {line:?}"), ..Failure::new(Verdict::Crash, detail) }
    }

    fn rule_out_toolchain(&self, reply: &Reply, cause: &str) -> Result<(), Stopped> {
        let (Some(source), Some(toolchain)) = (self.source(), self.toolchain()) else {
            return Ok(());
        };
        let (runtime, version) = toolchain.rsplit_once(' ').unwrap_or_default();
        let version =
            Vec::from_iter(version.split('.').map_while(|number| number.parse::<u32>().ok()));
        let mut lacking =
            source.language.later_features.iter().filter(|(_, since)| version[..] < since[..]);
        match lacking.find(|(words, _)| cause.contains(words)) {
            Some((_, [major, minor])) => Err(Stopped(tr!(
                "{}\nThat seems to need {runtime} {major}.{minor} or later, and this is {toolchain}.",
                reply.located(cause, &self.name, true),
                runtime,
                major,
                minor,
                toolchain
            ))),
            None => Ok(()),
        }
    }

    /// A command that has never answered, and fails just so without any case, is a wrong command.
    fn rule_out_command(&self, reply: &Reply, request: Request) -> Result<(), Stopped> {
        if self.source().is_some()
            || !reply.has_error_status
            || lock(&self.seen).has_answered()
            || matches!(request, Request::Input(""))
        {
            return Ok(());
        }
        let idle =
            self.run(Request::Input(""), Duration::from_secs(2), &|_| Ok(Outcome::<()>::Skipped))?;
        match (&idle.end, &idle.output) == (&reply.end, &reply.output) {
            true => Err(Stopped(tr!(
                "the command {} fails even without a case\n{}",
                self.name,
                reply.output
            ))),
            false => Ok(()),
        }
    }
}

/// Undefined behaviour that a sanitizer saw. Line 0 is outside the user's file.
pub(super) struct Undefined {
    pub line: usize,
    pub text: String,
}

impl Undefined {
    pub fn parse(record: &str) -> Option<Self> {
        let (line, text) = record.split_once(' ')?;
        let mut letters = text.chars();
        let text = letters.next()?.to_lowercase().chain(letters).collect();
        Some(Self { line: line.parse().ok()?, text })
    }
}

/// What a report of the sanitizers or of the library means, in plain words.
fn meaning(report: &str) -> Option<String> {
    let has = |words: &str| report.contains(words);
    Some(match () {
        () if has("without returning a value") => tr!("this function ends without a `return`"),
        () if has("heap-buffer-overflow") => {
            tr!("an access past the end of a vector or an allocation")
        }
        () if has("global-buffer-overflow") => tr!("an access past the end of a global array"),
        () if has("stack-buffer-") => tr!("an access outside a local array"),
        () if has("use-after-") => tr!("an access to memory that is gone"),
        () if has("empty()' failed") => tr!("an element of an empty container"),
        () if has("size()' failed") || has("out of bounds") => tr!("an index out of range"),
        () => return None,
    })
}

/// What the solution printed, without the report of a sanitizer or of the library after it.
fn own_part(output: &str) -> &str {
    let line_of = |at: usize| output[..at].rfind('\n').unwrap_or(0);
    let reports = ["runtime error:", "/c++/"].map(|words| output.find(words).map(line_of));
    &output[..reports
        .into_iter()
        .chain([output.find("=======")])
        .flatten()
        .min()
        .unwrap_or(output.len())]
}

fn is_deep(reply: &Reply) -> bool {
    reply.records.all("address").count() >= DEEP
}

pub fn is_stack_overflow(cause: &str) -> bool {
    let words = [
        "RecursionError",
        "StackOverflow",
        "call stack size",
        "stack overflow",
        "SystemStackError",
    ];
    words.iter().any(|words| cause.contains(words))
}

/// A line for each frame, innermost first, each after a line break. A recursion is shown once.
pub fn traceback(frames: &[Frame], source: Option<&Source>) -> String {
    let Some(source) = source else { return String::new() };
    let line = |repeats: &[Frame]| {
        let Frame { line, function } = &repeats[0];
        let function =
            if function.is_empty() { String::new() } else { tr!(" in {function}", function) };
        let again = if repeats.len() > 1 { tr!(" (many times)") } else { String::new() };
        let code = shortened(source.line(*line).unwrap_or_default().trim(), 100);
        format!("\n  {}{function}{again}: {code}", tr!("at {}:{line}", source.name, line))
    };
    frames.chunk_by(|first, second| first.line == second.line).take(MOST_FRAMES).map(line).collect()
}
