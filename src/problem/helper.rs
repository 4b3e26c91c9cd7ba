//! What all helpers have in common: how they are built and run, and how they are blamed.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use super::Content;
use crate::engine::Stopped;
use crate::report::shortened;
use crate::runner::{
    Allowance, Call, Crash, End, Language, MOST_BYTES, Program, Purpose, Request, Run, Source, Way,
    alone, beside_others, traceback,
};

/// A helper is not under test, so its limits are never below these.
const LEAST_TIME: Duration = Duration::from_secs(10);
const LEAST_MEMORY_MB: u64 = 2_048;
/// An error shows this many characters of what a helper printed, and twice as many of the case.
const MOST_SHOWN: usize = 1_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HelperRole {
    Format,
    Generator,
    Reference,
    Checker,
    Validator,
    Interactor,
}

impl HelperRole {
    pub const ALL: [Self; 6] = [
        Self::Format,
        Self::Generator,
        Self::Reference,
        Self::Checker,
        Self::Validator,
        Self::Interactor,
    ];

    /// What else people call its file, as a regular expression.
    pub(super) fn other_stems(self) -> &'static str {
        match self {
            Self::Format => "constraints",
            Self::Generator => "gen|rand|random|randgen|testgen",
            Self::Reference => "ref|brute|bruteforce|bf|naive|model|correct|accepted|ac|std",
            Self::Checker => "check|chk|output_validator",
            Self::Validator => "val|validate|input_validator",
            Self::Interactor => "interact|interaction",
        }
    }

    /// The name of its flag, and of its file beside a solution.
    pub fn stem(self) -> &'static str {
        match self {
            Self::Format => "format",
            Self::Generator => "generator",
            Self::Reference => "reference",
            Self::Checker => "checker",
            Self::Validator => "validator",
            Self::Interactor => "interactor",
        }
    }
}

impl fmt::Display for HelperRole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Format => tr!("format"),
            Self::Generator => tr!("generator"),
            Self::Reference => tr!("reference"),
            Self::Checker => tr!("checker"),
            Self::Validator => tr!("validator"),
            Self::Interactor => tr!("interactor"),
        })
    }
}

/// How the user's files are built and run.
#[derive(Clone)]
pub struct Workshop {
    /// Languages of the user's own.
    pub rows: Vec<Language>,
    /// The solution's. A helper's is at least as ample.
    pub allowance: Allowance,
    pub sanitizes: bool,
    /// Whether what is often harmless is a failure too.
    pub is_strict: bool,
    pub jobs: usize,
}

impl Workshop {
    pub fn read(&self, path: &Path) -> Result<Source> {
        Source::read(path, &self.rows)
    }

    fn ample_allowance(&self) -> Allowance {
        let Allowance { time, memory_mb, .. } = self.allowance;
        Allowance {
            time: time.max(LEAST_TIME),
            memory_mb: memory_mb.max(LEAST_MEMORY_MB),
            stack_mb: None,
        }
    }

    pub(super) fn build(&self, role: HelperRole, source: &Source, call: Call) -> Result<Helper> {
        let built = Program::build(source, call, self.ample_allowance(), Purpose::Helping);
        Ok(Helper { role, program: built.with_context(|| tr!("the {role} cannot be used", role))? })
    }
}

pub struct Helper {
    pub role: HelperRole,
    pub program: Program,
}

impl Helper {
    pub fn name(&self) -> &str {
        &self.program.name
    }

    pub fn run(&self, request: Request, way: Way, time: Duration) -> Result<Run> {
        beside_others(|| self.program.run(request, way, time)).0
    }

    /// A run that is not `is_sound` is repeated plainly and alone, and that one counts.
    pub fn run_fairly(
        &self,
        request: Request,
        way: Way,
        time: Duration,
        is_sound: impl Fn(&Run) -> bool,
    ) -> Result<Run> {
        let run = self.run(request, way, time)?;
        if is_sound(&run) || run.end == End::OutOfTime && run.way == Way::Plain {
            return Ok(run);
        }
        let plain = alone(|| self.program.run(request, Way::Plain, time))?;
        if is_sound(&plain) && run.way == Way::Quick {
            self.program.drop_driver();
        }
        Ok(plain)
    }

    /// The error for a run that gave no usable answer, with all that helps to mend it.
    pub fn blame(&self, run: &Run, case: Option<&Content>) -> Stopped {
        let Self { role, program } = self;
        let mut text = tr!("the {role} {} failed: {}", program.name, cause(program, run), role);
        text += &traceback(&run.frames, program.source.as_ref());
        if !run.output.trim().is_empty() {
            text += &tr!("\nIt printed:\n{}", shortened(run.output.trim_end(), MOST_SHOWN));
        }
        Stopped(text + &case.map(citing).unwrap_or_default())
    }
}

/// Why a helper gave no usable answer.
pub fn cause(program: &Program, run: &Run) -> String {
    match &run.end {
        End::Crash(crash) => run.located(&crash.to_string(), &program.name),
        End::Unusable(cause) => run.located(cause, &program.name),
        End::OutOfTime => tr!("no answer within {} s", run.time.as_secs_f64().round()),
        End::OutOfMemory => tr!("it needed more than {} MB", program.allowance.memory_mb),
        End::TooMuchOutput => tr!("its result is larger than the limit of {} MB", MOST_BYTES >> 20),
        End::Answer(answer) => tr!("it returned {}", shortened(answer, MOST_SHOWN / 5)),
    }
}

/// What a checker, a validator or an interactor says for its verdict: its last line of errors.
pub fn message(run: &Run) -> String {
    match &run.end {
        End::Crash(Crash::Thrown(text)) => last_line(text),
        _ => last_line(&run.output),
    }
}

pub fn last_line(text: &str) -> String {
    shortened(text.trim_end().lines().next_back().unwrap_or_default().trim(), MOST_SHOWN / 2)
}

/// The end of an error that came of this case.
pub fn citing(case: &Content) -> String {
    tr!("\nThe case was:\n{}", shortened(&case.to_text(), 2 * MOST_SHOWN))
}
