//! Our side of `steered.py`: it is sent a script, asks how each site is to draw, and returns the case.

use std::cell::RefCell;
use std::sync::OnceLock;
use std::time::Duration;

use serde_json::{Value, json};

use crate::draws::steering::{Range, Steering};
use crate::draws::{Draw, Generated, Made, Role, Script, Site, Tape};
use crate::engine::Stopped;
use crate::problem::helper::Helper;
use crate::report::command_line;
use crate::runner::{End, Request, Run, Way};

/// A site's low bits hold its line.
const LINE_BITS: u32 = 20;
/// A generator gets this long for each draw that it may make, beyond its usual limit.
const TIME_PER_DRAW: Duration = Duration::from_micros(6);

pub(super) fn line_of(site: Site) -> u64 {
    site % (1 << LINE_BITS)
}

/// The input is what the generator returned or printed, as JSON. How it first fails on draws that
/// chance would hardly have given it goes to `stumble`.
pub(super) fn generate(
    helper: &Helper,
    script: &Script,
    records: bool,
    words: &[String],
    stumble: &OnceLock<Stopped>,
) -> Result<Generated<String>, Stopped> {
    let steering =
        if let Script::Fresh(recipe) = script { Some(Steering::new(recipe.clone())) } else { None };
    let message = request(script, steering.as_ref(), records, words).to_string();
    let steering = RefCell::new(steering);
    let answer = |question: &str| {
        steering
            .borrow_mut()
            .as_mut()
            .and_then(|it| guide(it, question))
            .unwrap_or_default()
            .to_string()
    };
    let time = helper.program.allowance.time + TIME_PER_DRAW * script.most_draws() as u32;
    let mut run = helper.run(Request::Interview(&message, &answer), Way::Quick, time)?;
    let is_untouched = matches!(script, Script::Fresh(recipe) if recipe.is_untouched());
    let reached = steering.into_inner().map(|steering| steering.reached).unwrap_or_default();
    match &mut run.end {
        End::Answer(answer) => {
            let mut parts = answer.splitn(3, '|');
            let (Some(Ok(draws)), Some(tape)) = (parts.next().map(str::parse), parts.next()) else {
                return Ok(Generated::Overran);
            };
            let tape = records.then(|| parse_tape(tape));
            let start = answer.len() - parts.next().map_or(0, str::len);
            answer.drain(..start);
            Ok(Generated::Made(Made {
                draws,
                tape,
                reached,
                ..Made::undrawn(std::mem::take(answer), 0)
            }))
        }
        End::Crash(_) | End::TooMuchOutput | End::OutOfMemory if !is_untouched => {
            stumble.get_or_init(|| helper.blame(&run, None));
            Ok(Generated::Rejected)
        }
        _ => Err(blame(helper, &run, words)),
    }
}

/// A generator that fails may only have wanted other arguments.
pub(super) fn blame(helper: &Helper, run: &Run, words: &[String]) -> Stopped {
    let arguments =
        tr!("\nIts arguments were `{}`. --generator-args gives it others.", command_line(words));
    Stopped(helper.blame(run, None).0 + &arguments)
}

fn request(script: &Script, steering: Option<&Steering>, records: bool, words: &[String]) -> Value {
    let values =
        |tape: &Tape| Vec::from_iter(tape.iter().map(|draw| draw.value.to_string())).join(" ");
    let mut request = match (script, steering) {
        (Script::Fresh(recipe), Some(steering)) => {
            json!({ "seed": recipe.seed, "restless_from": steering.restless_from(), "is_untouched": recipe.is_untouched() })
        }
        (Script::InOrder(tape), _) => json!({ "values": values(tape) }),
        (Script::BySite(tape), _) => {
            let runs = tape.chunk_by(|first, second| first.site == second.site);
            json!({ "values": values(tape), "runs": Vec::from_iter(runs.map(|run| (run[0].site, run.len()))) })
        }
        _ => unreachable!("no fuzzer drives a Python generator"),
    };
    request["most_draws"] = script.most_draws().into();
    request["records"] = records.into();
    request["arguments"] = words.into();
    request
}

/// Answers `SITE LOW HIGH IS_WORD USED`.
fn guide(steering: &mut Steering, question: &str) -> Option<String> {
    let numbers: Vec<i128> =
        question.split_whitespace().map(str::parse).collect::<Result<_, _>>().ok()?;
    let [site, low, high, is_word, used] = numbers[..] else { return None };
    let range = Range { low, high };
    let role = if is_word == 1 { Role::Word } else { Role::Value };
    let guide = steering.guide(site as Site, range, role, used as usize);
    // JSON values hold only 64 bits here, so this is written as text.
    let intervals = [0, 1, 2, 3].map(|index| {
        let it = guide.interval(index, range);
        format!("[{},{},{},{}]", it.from as u8, it.least, it.to as u8, it.most)
    });
    Some(format!(
        r#"{{"intervals":[{}],"period":{},"first":{}}}"#,
        intervals.join(","),
        guide.period,
        guide.first(range)
    ))
}

fn parse_tape(text: &str) -> Tape {
    let mut numbers = text.split(' ').map_while(|number| number.parse::<i128>().ok());
    let draw = || {
        Some(Draw {
            site: numbers.next()? as Site,
            low: numbers.next()?,
            high: numbers.next()?,
            value: numbers.next()?,
        })
    };
    Vec::from_iter(std::iter::from_fn(draw)).into()
}
