//! The verdict of a dialogue between a solution and an interactor.

use std::sync::Arc;

use super::Content;
use super::checkers::{Ruling, ruling_of};
use super::helper::{HelperRole, blame, message};
use crate::engine::{Failure, Outcome, Stopped, Verdict};
use crate::runner::{Crash, Dialogue, End, Program, Run, Side};

/// What an interactor throws when the solution's words are not what it waits for, or have ended.
const MISREADINGS: [&str; 9] = [
    "ValueError",
    "EOFError",
    "BrokenPipe",
    "AssertionError",
    "IndexError",
    "StopIteration",
    "NumberFormat",
    "InputMismatch",
    "NoSuchElement",
];

/// `None` if the solution's own end decides. A failure's answer is the dialogue.
pub fn appraise(
    interactor: &Program,
    case: &Content,
    run: &Run,
    dialogue: &Dialogue,
) -> Result<Option<Outcome<Arc<str>>>, Stopped> {
    let (theirs, name) = (&dialogue.interactor, &interactor.name);
    let failed = |verdict: Verdict, detail: String| {
        Ok(Some(Outcome::Failed(Failure {
            actual: Some(transcript(dialogue)),
            ..Failure::new(verdict, detail)
        })))
    };
    let has_solution_ended = dialogue.first_to_end == Some(Side::Solution);
    let ruling = ruling_in(dialogue);
    let has_answered = matches!(run.end, End::Answer(_));
    // A solution that is cut off in mid-sentence may crash, which is then not its first fault.
    let has_crashed_first = has_solution_ended && !has_answered && !is_cut_off(run);
    match ruling {
        _ if dialogue.is_standstill => failed(
            Verdict::Timeout,
            tr!(
                "each side waits for the other. The usual cause is a missing flush after printing."
            ),
        ),
        _ if has_crashed_first || matches!(run.end, End::OutOfMemory | End::TooMuchOutput) => {
            Ok(None)
        }
        Ruling::Rejected => {
            failed(Verdict::WrongAnswer, tr!("{name} rejects it: {}", message(theirs), name))
        }
        Ruling::Accepted if has_answered => Ok(Some(Outcome::Agreed { with_reference: false })),
        Ruling::Accepted => Ok(None),
        Ruling::Broken
            if run.end == End::OutOfTime
                && theirs.end == End::OutOfTime
                && !dialogue.is_interactor_late =>
        {
            Ok(None)
        }
        Ruling::Broken => Err(blame(HelperRole::Interactor, interactor, theirs, Some(case))),
    }
}

/// An interactor that trips over what the solution said, or over its silence, has rejected it.
fn ruling_in(dialogue: &Dialogue) -> Ruling {
    let has_solution_spoken = dialogue.lines.iter().any(|(side, _)| *side == Side::Solution);
    let has_solution_ended = dialogue.first_to_end == Some(Side::Solution);
    match &dialogue.interactor.end {
        End::Crash(Crash::Thrown(text)) if has_solution_spoken || has_solution_ended => {
            let is_misreading = MISREADINGS.iter().any(|words| text.contains(words));
            if is_misreading { Ruling::Rejected } else { Ruling::Broken }
        }
        End::Crash(Crash::Killed(signal)) if has_solution_ended && signal.as_str() == "SIGPIPE" => {
            Ruling::Rejected
        }
        _ => ruling_of(&dialogue.interactor),
    }
}

fn is_cut_off(run: &Run) -> bool {
    match &run.end {
        End::Crash(Crash::Killed(signal)) => signal.as_str() == "SIGPIPE",
        End::Crash(Crash::Thrown(text)) => text.contains("EOFError") || text.contains("BrokenPipe"),
        _ => false,
    }
}

/// A line for each that was said, with `<` for what the solution read and `>` for what it wrote.
pub fn transcript(dialogue: &Dialogue) -> Arc<str> {
    let line = |(side, text): &(Side, String)| {
        format!("{} {text}\n", if *side == Side::Solution { '>' } else { '<' })
    };
    String::from_iter(dialogue.lines.iter().map(line)).into()
}
