//! What makes a problem's cases: an input format, Python whose draws are `steered`, or any other
//! program, which gets a seed.

mod arguments;
mod output;
mod steered;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Result, bail};
use arguments::Arguments;
use output::content_of;
use serde_json::Value;

use super::Content;
use super::helper::{Helper, HelperRole, Workshop};
use super::input::{Input, Origin};
use crate::draws::steering::{Reached, Recipe};
use crate::draws::{self, Costs, Generated, Made, Script, Site, mix};
use crate::engine::{Stopped, lock};
use crate::format::Format;
use crate::report::with_commas;
use crate::runner::{Call, End, Request, Run, Source, Way, charge, work_of_thread};

/// How often a small case is made again with other seeds, to see whether its draws alone decide it.
const REPEATS: u64 = 6;
/// Cases are kept for further solutions up to this many bytes in all.
const MOST_KEPT_BYTES: usize = 64 << 20;
/// A first case is looked for with each of these limits on its draws, and then untouched.
const FIRST_DRAWS: [usize; 4] = [1 << 10, 1 << 12, 1 << 14, 1 << 16];
/// The recipes that are tried at each of them.
const FIRST_TRIES: u64 = 8;

pub struct Generator {
    maker: Supply,
    /// Whether something that we cannot see decides its cases.
    is_opaque: AtomicBool,
    /// How it first failed on draws of ours, which it need not cope with.
    stumble: OnceLock<Stopped>,
    /// `None` if there is only one solution.
    kept: Option<Mutex<KeptCases>>,
}

#[derive(Default)]
struct KeptCases {
    /// By their recipes, each with the work that it took.
    cases: HashMap<u64, (Made<Input>, Duration)>,
    bytes: usize,
}

enum Supply {
    Format {
        format: Arc<Format>,
        origin: Origin,
    },
    Program {
        helper: Box<Helper>,
        arguments: Arguments,
        is_steered: bool,
        /// Whether solutions are functions, so that printed JSON is their arguments.
        prints_arguments: bool,
    },
}

impl Generator {
    /// Its cases have this origin.
    pub fn of_format(format: Arc<Format>, origin: Origin) -> Self {
        Self::new(Supply::Format { format, origin })
    }

    pub fn of_file(source: &Source, workshop: &Workshop, arguments: Option<&str>) -> Result<Self> {
        let arguments = Arguments::parse(arguments)?;
        let is_steered = source.is_python();
        let call = if is_steered {
            Call::Through { driver: include_str!("steered.py") }
        } else {
            Call::Helper
        };
        let helper = workshop.build(HelperRole::Generator, source, call)?.into();
        Ok(Self {
            is_opaque: (!is_steered || arguments.has_ranges()).into(),
            ..Self::new(Supply::Program { helper, arguments, is_steered, prints_arguments: false })
        })
    }

    fn new(maker: Supply) -> Self {
        Self { maker, is_opaque: AtomicBool::new(false), stumble: OnceLock::new(), kept: None }
    }

    /// From now on, what it prints is a JSON array of arguments.
    pub fn print_arguments(&mut self) -> &Self {
        if let Supply::Program { prints_arguments, .. } = &mut self.maker {
            *prints_arguments = true;
        }
        self
    }

    /// From now on, a case that is asked for again is not made again.
    pub fn keep_cases(&mut self) {
        self.kept = self.helper().map(|_| Mutex::default());
    }

    pub fn helper(&self) -> Option<&Helper> {
        if let Supply::Program { helper, .. } = &self.maker { Some(helper) } else { None }
    }

    pub fn format(&self) -> Option<&Format> {
        if let Supply::Format { format, .. } = &self.maker { Some(format) } else { None }
    }

    /// Makes a first small case, and finds out whether its draws are all that decides it. `None` if
    /// a format has found no legal one.
    pub fn first_case(&self) -> Result<Option<Content>> {
        let calm = |most: usize| {
            (0..FIRST_TRIES).map(move |seed| Recipe::calm(mix(seed, most as u64), most))
        };
        let mut is_any_rejected = false;
        for recipe in
            FIRST_DRAWS.into_iter().flat_map(calm).chain((0..FIRST_TRIES).map(Recipe::untouched))
        {
            let is_untouched = recipe.is_untouched();
            let script = Script::Fresh(recipe);
            match self.make(&script, false, 1)? {
                Generated::Made(made) => return self.study(&script, made).map(Some),
                Generated::Overran if is_untouched => break,
                Generated::Overran => {}
                Generated::Rejected if self.stumble.get().is_some() => {
                    // Only a failure on draws of its own is a fault of the generator.
                    let script = Script::Fresh(Recipe::untouched(0));
                    if let Generated::Made(made) = self.make(&script, false, 1)? {
                        return self.study(&script, made).map(Some);
                    }
                }
                Generated::Rejected => is_any_rejected = true,
            }
        }
        match (self.stumble.get(), self.helper()) {
            (Some(stumble), _) => bail!(stumble.clone()),
            (_, Some(helper)) => bail!(tr!(
                "the generator {} did not end within the limit of {} draws",
                helper.name(),
                with_commas(Script::MOST_DRAWS as u64)
            )),
            _ if !is_any_rejected => bail!(tr!(
                "even the least case of the format passes the limit of {} values",
                with_commas(Script::MOST_DRAWS as u64)
            )),
            _ => Ok(None),
        }
    }

    fn study(&self, script: &Script, first: Made<Input>) -> Result<Content> {
        let repeats = if first.size < super::content::LARGE { REPEATS } else { 1 };
        for seed in (2..2 + repeats).filter(|_| self.helper().is_some() && self.is_shrinkable()) {
            if matches!(self.make(script, false, seed)?, Generated::Made(again) if again.input.content != first.input.content)
            {
                self.is_opaque.store(true, Relaxed);
            }
        }
        Ok(first.input.content)
    }

    pub fn is_shrinkable(&self) -> bool {
        !self.is_opaque.load(Relaxed)
    }

    /// Why its cases cannot be shrunk, if they cannot.
    pub fn opaqueness(&self) -> Option<String> {
        let name = self.helper().filter(|_| !self.is_shrinkable())?.name();
        Some(match draws::Generator::is_steered(self) {
            true if matches!(&self.maker, Supply::Program { arguments, .. } if arguments.has_ranges()) =>
            {
                tr!("the arguments of {name} change from case to case", name)
            }
            true => tr!(
                "{name} has randomness that does not come from `random`, such as numpy's or the clock",
                name
            ),
            false => tr!("{name} is not in Python, so its draws cannot be seen", name),
        })
    }

    pub fn stumble(&self) -> Option<&Stopped> {
        self.stumble.get()
    }

    /// The most that a count can ever be. In one case, the other values may leave it less room.
    pub fn limit_of(&self, count: &Reached) -> i128 {
        self.format().map_or(count.limit, |format| format.limit_at(count.site))
    }

    /// What a report calls the count that draws at a site.
    pub fn name_at(&self, site: Site) -> String {
        match &self.maker {
            Supply::Format { format, .. } => format.name_at(site).unwrap_or_default().to_owned(),
            Supply::Program { .. } => tr!("the count on line {}", steered::line_of(site)),
        }
    }

    fn make(&self, script: &Script, records: bool, seed: u64) -> Result<Generated<Input>, Stopped> {
        let with_input = |made: Made<String>, content: Content, origin: &Origin| {
            let Made { draws, tape, reached, .. } = made;
            let (size, tape) = (content.size(), tape.filter(|_| self.is_shrinkable()));
            Made {
                draws,
                tape,
                reached,
                ..Made::undrawn(Input::new(content, origin.clone()), size)
            }
        };
        match &self.maker {
            Supply::Format { format, origin } => {
                format.generate(script, records)?.try_map(|mut made| {
                    let text = std::mem::take(&mut made.input).into();
                    let content = if format.arguments().is_some() {
                        Content::Arguments(text)
                    } else {
                        Content::Text(text)
                    };
                    Ok(with_input(made, content, origin))
                })
            }
            Supply::Program { helper, arguments, is_steered, prints_arguments } => {
                let words = arguments.for_seed(seed);
                let generated = match is_steered {
                    true => steered::generate(helper, script, records, &words, &self.stumble)?,
                    false => printed_for(helper, &words)?,
                };
                generated.try_map(|mut made| {
                    let content = content_of(&std::mem::take(&mut made.input), *prints_arguments);
                    let content = content.map_err(|cause| {
                        Stopped(tr!("the generator {} {cause}", helper.name(), cause))
                    })?;
                    Ok(with_input(made, content, &Origin::Drawn))
                })
            }
        }
    }
}

impl draws::Generator for Generator {
    type Input = Input;

    /// Python takes a hundred times longer over a draw than a format does.
    fn costs(&self) -> Costs {
        let (guessing_draws, most_recorded) =
            if self.helper().is_some() { (500_000, 300_000) } else { (12_000_000, 2_000_000) };
        Costs {
            least_guesses: 400,
            most_guesses: 900,
            guessing_draws,
            most_listed: 600,
            most_recorded,
        }
    }

    fn is_steered(&self) -> bool {
        !matches!(self.maker, Supply::Program { is_steered: false, .. })
    }

    fn generate(&self, script: &Script, records: bool) -> Result<Generated<Input>, Stopped> {
        let Script::Fresh(recipe) = script else { return self.make(script, records, 1) };
        let kept = self.kept.as_ref().filter(|_| !records);
        let mut hasher = DefaultHasher::new();
        recipe.hash(&mut hasher);
        if let Some((made, cost)) =
            kept.and_then(|kept| lock(kept).cases.get(&hasher.finish()).cloned())
        {
            charge(cost);
            return Ok(Generated::Made(made));
        }
        // A script that sees its seed is opaque, so any other may as well always get the same.
        let seed = if self.is_shrinkable() { 1 } else { mix(recipe.seed, 0) >> 33 };
        let start = work_of_thread();
        let generated = self.make(script, records, seed)?;
        if let Generated::Made(made) = &generated
            && let Some(KeptCases { cases, bytes }) =
                kept.map(lock).as_deref_mut().filter(|kept| kept.bytes < MOST_KEPT_BYTES)
        {
            *bytes += made.input.content.as_str().len();
            cases.insert(hasher.finish(), (made.clone(), work_of_thread() - start));
        }
        Ok(generated)
    }

    fn identify(&self, input: &Input) -> String {
        input.content.as_str().to_owned()
    }
}

/// What a program prints for these arguments, as a JSON string.
fn printed_for(helper: &Helper, words: &[String]) -> Result<Generated<String>, Stopped> {
    let has_answered = |run: &Run| matches!(run.end, End::Answer(_));
    let run = helper.run_fairly(
        Request::Words(words),
        Way::Quick,
        helper.program.allowance.time,
        has_answered,
    )?;
    let End::Answer(printed) = &run.end else { return Err(steered::blame(helper, &run, words)) };
    Ok(Generated::Made(Made::undrawn(Value::from(printed.as_str()).to_string(), 0)))
}
