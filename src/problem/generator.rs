//! A user's generator. One in Python has its draws steered and shrunk. Any other gets a seed.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::helper::{Role, ample, blame};
use super::input::Origin;
use super::{Content, Input};
use crate::draws::{self, Draw, Generated, Made, Pick, Recipe, Script, Site, Tape, mix};
use crate::engine::Stopped;
use crate::program::{Allowance, Call, End, Program, Purpose, Request, Source, beside_others};
use crate::report::shortened;

const MOST_PARAMETERS: usize = 8;
const MOST_DEPTH: usize = 3;
/// Sites beyond this many share their styles with the first.
const STYLED_SITES: usize = 12;
/// How often one script is run with other seeds, to see whether it alone decides the case.
const REPEATS: u64 = 6;

pub struct Generator {
    program: Program,
    is_steered: bool,
    /// Whether something that we cannot see decides its cases.
    is_opaque: AtomicBool,
    /// Whether the solution is a function and no program, so that printed JSON is its arguments.
    prints_arguments: bool,
}

impl Generator {
    pub fn start(source: &Source, allowance: Allowance, prints_arguments: bool) -> Result<Self> {
        let is_steered = source.is_python();
        let call = if is_steered {
            Call::Through { driver: include_str!("generator.py") }
        } else {
            Call::Seeded
        };
        let program = Program::build(source, call, ample(allowance), Purpose::Trusted)?;
        Ok(Self { program, is_steered, is_opaque: AtomicBool::new(!is_steered), prints_arguments })
    }

    /// Makes a first small case, and finds out whether its draws are all that decides it.
    pub fn sample(&self, space: &super::Space) -> Result<Content> {
        let name = &self.program.name;
        let Some(case) = space.numbered(0, 0, 2)? else {
            bail!(tr!(
                "the generator {name} did not end within {} draws",
                Script::MOST_DRAWS,
                name
            ));
        };
        let is_small = case.made.size < 10_000;
        for seed in (2..2 + REPEATS).take(if is_small { usize::MAX } else { 1 }) {
            if self.is_shrinkable()
                && let Generated::Made(again) = self.run(&case.script, false, seed)?
                && again.input.content != case.made.input.content
            {
                self.is_opaque.store(true, Relaxed);
            }
        }
        Ok(case.made.input.content)
    }

    pub fn is_shrinkable(&self) -> bool {
        !self.is_opaque.load(Relaxed)
    }

    pub fn is_steered(&self) -> bool {
        self.is_steered
    }

    /// Why its cases cannot be shrunk, if they cannot.
    pub fn opaqueness(&self) -> Option<String> {
        let name = &self.program.name;
        (!self.is_shrinkable()).then(|| match self.is_steered {
            true => tr!("{name} has randomness that does not come from `random`, such as numpy's or the clock", name),
            false => tr!("{name} is not in Python, so its draws cannot be seen", name),
        })
    }

    fn run(&self, script: &Script, records: bool, seed: u64) -> Result<Generated<Input>, Stopped> {
        let (word, arguments) = (seed.to_string(), [request(script, records, seed)]);
        let request =
            if self.is_steered { Request::Arguments(&arguments) } else { Request::Word(&word) };
        let reply = beside_others(|| self.program.run(request, self.program.allowance.time)).0?;
        let End::Answer(answer) = &reply.end else {
            return Err(blame(Role::Generator, &self.program, &reply, None));
        };
        type Drawn = (Value, usize, Option<String>, Vec<(Site, usize)>);
        let (made, draws, tape, sites): Drawn = match self.is_steered {
            true if answer == "\"overran\"" => return Ok(Generated::Overran),
            true => serde_json::from_str(answer)
                .map_err(|_| blame(Role::Generator, &self.program, &reply, None))?,
            false => (answer.as_str().into(), 0, None, Vec::new()),
        };
        let content = self
            .content(made)
            .map_err(|cause| Stopped(tr!("the generator {} {cause}", self.program.name, cause)))?;
        let origin = if let Script::Own(..) = script {
            Origin::Shaped { is_compared: false }
        } else {
            Origin::Drawn
        };
        let tape = tape.filter(|_| self.is_shrinkable()).map(|text| parse_tape(&text));
        let (size, input) = (content.size(), Input { sites, ..Input::new(content, origin) });
        Ok(Generated::Made(Made { input, draws, size, spelling: None, tape }))
    }

    fn content(&self, made: Value) -> Result<Content, String> {
        fn flaw(value: &Value, depth: usize) -> Option<String> {
            match value {
                Value::Array(_) if depth == MOST_DEPTH => {
                    Some(tr!("lists nested more than {MOST_DEPTH} deep", MOST_DEPTH))
                }
                Value::Array(items) => items.iter().find_map(|item| flaw(item, depth + 1)),
                Value::Object(tagged) => {
                    tagged.get("other").map(|other| shortened(&other.to_string(), 60))
                }
                Value::Null => Some("None".to_owned()),
                _ => None,
            }
        }
        match made {
            Value::String(text) if text.is_empty() => {
                Err(tr!("neither returned nor printed a case"))
            }
            Value::String(text) => match serde_json::from_str(&text) {
                Ok(arguments @ Value::Array(_)) if self.prints_arguments => self.content(arguments),
                _ if self.prints_arguments => Err(tr!(
                    "made the text {}, but `solution` takes arguments: return them as a tuple, as in `return (text,)`",
                    Value::from(shortened(&text, 60))
                )),
                _ => Ok(Content::Text(if text.ends_with('\n') { text } else { text + "\n" })),
            },
            Value::Array(arguments) if arguments.len() > MOST_PARAMETERS => Err(tr!(
                "returned {} arguments, and the limit is {MOST_PARAMETERS}. For one list, write `return (numbers,)`",
                arguments.len(),
                MOST_PARAMETERS
            )),
            Value::Array(arguments) => match arguments.iter().find_map(|value| flaw(value, 0)) {
                Some(flaw) => Err(tr!(
                    "returned {flaw}, but arguments are numbers, booleans, strings and lists",
                    flaw
                )),
                None => Ok(Content::Arguments(arguments)),
            },
            other => Err(tr!(
                "returned {other}: return the arguments as a tuple, as in `return (n,)`, or a program's input as a string",
                other
            )),
        }
    }
}

impl draws::Generator for Generator {
    type Input = Input;

    /// A case takes a thousand times longer to make than a Rust closure's.
    const EFFORT: draws::Effort =
        draws::Effort { least_guesses: 400, most_guesses: 900, most_work: 4_000_000 };

    fn generate(&self, script: &Script, records: bool) -> Result<Generated<Input>, Stopped> {
        // A script that sees its seed is opaque, so any other may as well always get the same.
        let seed = match script {
            Script::Fresh(recipe) if !self.is_shrinkable() => mix(recipe.seed, 0) >> 33,
            _ => 1,
        };
        self.run(script, records, seed)
    }

    fn identify(&self, input: &Input) -> String {
        input.content.to_text()
    }
}

/// The script as `generator.py` takes it.
fn request(script: &Script, records: bool, seed: u64) -> Value {
    let values = |tape: &Tape| Vec::from_iter(tape.iter().map(|draw| draw.value.to_string()));
    let mut request = match script {
        Script::Fresh(recipe) => fresh(recipe),
        Script::InOrder(tape) => json!({ "values": values(tape) }),
        Script::BySite(tape) => {
            json!({ "values": values(tape), "sites": Vec::from_iter(tape.iter().map(|draw| draw.site)) })
        }
        Script::Own(text, _) => text.parse().unwrap_or_default(),
        Script::Bytes(_) => unreachable!("no fuzzer drives a Python generator"),
    };
    (request["most_draws"], request["records"], request["argument"]) =
        (script.most_draws().into(), records.into(), seed.into());
    request
}

fn fresh(recipe: &Recipe) -> Value {
    let pick = |pick: Pick| match pick {
        Pick::Near(width) => ("near", i16::from(width), 0),
        Pick::Any => ("any", 0, 0),
        Pick::Low(width) => ("low", width.into(), 0),
        Pick::High(width) => ("high", width.into(), 0),
        Pick::Magnitude(number) => ("magnitude", number.into(), 0),
        Pick::Fixed(number) => ("fixed", number.into(), 0),
        Pick::Step(least, most) => ("step", least.into(), most),
    };
    let styles = (0..STYLED_SITES).map(|ordinal| recipe.style(recipe.salt(ordinal)));
    json!({
        "seed": recipe.seed,
        "is_full": recipe.is_full,
        "counts": recipe.counts[..],
        "reaches": Vec::from_iter((0..STYLED_SITES).map(|ordinal| recipe.reach_of(ordinal))),
        "styles": Vec::from_iter(styles.map(|style| json!({ "picks": style.picks.map(pick), "echoes": style.echoes }))),
    })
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
