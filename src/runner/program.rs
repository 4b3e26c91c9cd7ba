//! Outside code that is ready to take requests, on several threads at once.

use std::ffi::OsString;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};

use super::clock::charge;
use super::group::Scratch;
use super::languages::{Build, Commands};
use super::line_command::LineCommand;
use super::papers::Desk;
use super::process::Launch;
use super::records::{Records, Remarks};
use super::session::{Cue, Ended, Session, Streams};
use super::{
    Allowance, Call, Callee, End, Frame, MOST_BYTES, Purpose, Request, Run, Source, Way, dialogue,
    entry, leetcode, neighbours, values,
};
use crate::engine::lock;
use crate::report::printable;

/// About what a driver needs to fork and to end a case, which no run's own time has.
const HANDOVER: Duration = Duration::from_micros(200);
/// Loading may take this long even when the time limit of a case is shorter.
const LEAST_LOAD_TIME: Duration = Duration::from_secs(10);
/// How long a driver gets to say where an endless case is running.
const TRACE_TIME: Duration = Duration::from_secs(1);
/// The address sanitizer's frames are about this many times larger.
const SANITIZED_STACK_FACTOR: u64 = 4;
/// What its shadow memory takes, beside twice the program's own.
const SANITIZED_OVERHEAD_MB: u64 = 1024;

pub struct Program {
    /// What messages call it.
    pub name: String,
    /// `None` for a command.
    pub source: Option<Source>,
    /// `None` for a whole program.
    pub callee: Option<Callee>,
    pub remarks: Remarks,
    pub allowance: Allowance,
    /// For a function this is a harness that takes one case.
    pub(super) plain: Launch,
    driver: Option<Launch>,
    /// The plain launch on the runtime's own stack, where that is far smaller than ours.
    shallow: Option<Launch>,
    is_function: bool,
    /// For a command that takes a case on each line.
    lines: Option<LineCommand>,
    is_driver_dropped: AtomicBool,
    // Dropped in this order: the processes end before their folder goes.
    idle: Mutex<Vec<Session>>,
    _scratch: Scratch,
}

impl Program {
    /// Compiles and loads a file.
    pub fn build(
        source: &Source,
        call: Call,
        allowance: Allowance,
        purpose: Purpose,
    ) -> Result<Self> {
        let built = Self::compile(source, call, allowance, purpose).and_then(|it| it.load());
        built.map_err(|error| {
            let text = format!("{error:#}");
            let hint = source.paste_damage().or_else(|| leetcode::explain(&text, source));
            if let Some(hint) = hint { anyhow!("{text}{hint}") } else { error }
        })
    }

    /// A command of the user's. It is started for each request, unless it takes them as lines. The
    /// text is split into words as a shell would, but no shell runs it.
    pub fn command(text: &str, allowance: Allowance, takes_lines: bool) -> Result<Self> {
        let launch = Launch::of_command(text, allowance)?;
        let lines = takes_lines.then(LineCommand::default);
        Ok(Self { lines, ..Self::new(printable(text), launch, allowance, Scratch::new()?) })
    }

    fn new(name: String, plain: Launch, allowance: Allowance, scratch: Scratch) -> Self {
        Self {
            name,
            source: None,
            callee: None,
            remarks: Remarks::default(),
            allowance,
            plain,
            driver: None,
            shallow: None,
            is_function: false,
            lines: None,
            is_driver_dropped: AtomicBool::new(false),
            idle: Mutex::default(),
            _scratch: scratch,
        }
    }

    fn compile(
        source: &Source,
        call: Call,
        allowance: Allowance,
        purpose: Purpose,
    ) -> Result<Self> {
        let (language, name) = (source.language, &source.name);
        ensure!(
            language.has_functions || call.wish().is_none(),
            tr!("{name} can only be a program that reads standard input", name)
        );
        let scratch = Scratch::new()?;
        let folder = neighbours::working_folder(scratch.path())?;
        let mut build = Build::new(source, call, &folder, allowance, purpose)?;
        let Commands { plain, driver, shallow, variables } = (language.build)(&mut build)?;
        let mut remarks = Remarks::default();
        remarks.absorb(&Records::parse(&source.renamed(&build.records)));
        neighbours::provide(source, call, &folder, &mut remarks)?;

        let mut memory_mb = allowance.memory_mb + language.overhead_mb;
        let mut stack_mb = allowance.granted_stack_mb();
        if purpose == Purpose::Sanitized {
            memory_mb += SANITIZED_OVERHEAD_MB + 2 * allowance.memory_mb;
            stack_mb *= SANITIZED_STACK_FACTOR;
        }
        let launch = |words: Vec<OsString>| Launch {
            words,
            variables: variables.clone(),
            folder: Some(folder.clone()),
            stop_signal: language.stop_signal,
            memory_mb,
            stack_mb,
        };
        Ok(Self {
            source: Some(source.clone()),
            callee: build.callee,
            remarks,
            driver: driver.map(launch),
            shallow: shallow.filter(|_| allowance.stack_mb.is_none()).map(launch),
            is_function: !matches!(call, Call::Program | Call::Helper),
            ..Self::new(name.clone(), launch(plain), allowance, scratch)
        })
    }

    /// Finds out whether the file loads and has what is to be called.
    fn load(mut self) -> Result<Self> {
        let Some(driver) = &self.driver else { return Ok(self) };
        let loaded = match self.start(driver) {
            Ok((session, loaded)) => {
                lock(&self.idle).push(session);
                loaded
            }
            Err(_) if self.is_function && self.plain.words != driver.words => {
                self.drop_driver();
                self.start(&self.plain)?.1
            }
            Err(error) => return Err(error),
        };
        self.remarks.absorb(&loaded);
        let name = &self.name;
        match (&mut self.callee, &self.source) {
            (Some(callee), Some(source)) => {
                let arity = callee.functions()[0].parameters.len();
                loaded.types.iter().for_each(|record| callee.learn_types(record));
                let is_fit = !loaded.is_unfit && callee.functions()[0].parameters.len() == arity;
                ensure!(is_fit, entry::unfit(name, callee.name(), arity));
                leetcode::refuse_other_kinds(callee, source)?;
            }
            _ => ensure!(!loaded.is_unfit, tr!("{name} has no `main` to start from", name)),
        }
        if let Some(class) = &loaded.main_class {
            let launches = [Some(&mut self.plain), self.shallow.as_mut()];
            launches.into_iter().flatten().for_each(|launch| launch.words.push(class.into()));
        }
        Ok(self)
    }

    /// Whether [`Way::Quick`] is any different from [`Way::Plain`].
    pub fn has_driver(&self) -> bool {
        (self.driver.is_some() || self.lines.is_some()) && !self.is_driver_dropped()
    }

    /// From now on, every run is a plain one.
    pub fn drop_driver(&self) {
        self.is_driver_dropped.fetch_or(self.has_driver(), Relaxed);
    }

    pub fn is_driver_dropped(&self) -> bool {
        self.is_driver_dropped.load(Relaxed)
    }

    /// Says why its driver is no longer used, if it is not.
    pub fn slowness_note(&self) -> Option<String> {
        self.is_driver_dropped().then(|| match self.lines.as_ref().map(LineCommand::buffers) {
            None => tr!(
                "{name} behaves differently when one process runs many cases, so each case got a fresh one. That is slower.",
                name = self.name
            ),
            Some(buffers) => {
                let why = match buffers {
                    true => tr!("does not flush each answer before it reads on"),
                    false => tr!("carries state from one case to the next"),
                };
                tr!("The command {why}, so it was started afresh for each case. That is slower.", why)
            }
        })
    }

    /// Runs one request with fresh state, for at most `time` of the program's own.
    pub fn run(&self, request: Request, way: Way, time: Duration) -> Result<Run> {
        let run = self.run_uncharged(request, way, time)?;
        charge(run.cost() + HANDOVER);
        Ok(run)
    }

    fn run_uncharged(&self, request: Request, way: Way, time: Duration) -> Result<Run> {
        if let (Request::Input(line), Some(lines)) = (request, &self.lines) {
            return lines.run(self, line, way, time);
        }
        match (request, &self.driver) {
            (Request::Dialogue(papers, interactor), _) => {
                dialogue::hold(self, interactor, papers, time)
            }
            (Request::Papers(papers, input), _) => {
                let desk = Desk::lay_out(papers, &self.folder())?;
                // A driver takes words in place of an input, so it cannot take both.
                let run = if input.is_empty() {
                    self.run_uncharged(Request::Words(&desk.paths), way, time)?
                } else {
                    let session = Session::new(Streams::CaseAndAnswer)?;
                    let ended =
                        session.run_once(&self.plain, &desk.paths, input.as_bytes(), time)?;
                    Run::of(ended, self, Way::Plain)
                };
                Ok(Run { written: desk.written(), ..run })
            }
            (_, Some(driver)) if way == Way::Quick && self.has_driver() => {
                self.run_driven(driver, request, Cue::of(request), time)
            }
            _ => self.run_plainly(&self.plain, request, time),
        }
    }

    /// Where files for it can go.
    pub(super) fn folder(&self) -> std::path::PathBuf {
        self.plain.folder.clone().unwrap_or_else(std::env::temp_dir)
    }

    /// Whether this request overflows the stack that the runtime has by default.
    pub fn needs_deep_stack(&self, request: Request) -> bool {
        let shallow = self.shallow.as_ref().filter(|_| !matches!(request, Request::Dialogue(..)));
        let run = shallow.map(|launch| self.run_plainly(launch, request, self.allowance.time));
        matches!(run, Some(Ok(Run { end: End::Crash(crash), .. })) if crash.is_stack_overflow())
    }

    /// Where a request that does not end is running. Only a driver can tell.
    pub fn trace(&self, request: Request) -> Vec<Frame> {
        let driver = self.driver.as_ref().filter(|_| !matches!(request, Request::Dialogue(..)));
        let cue = if self.remarks.can_trace { Cue::Trace } else { Cue::of(request) };
        match driver.map(|driver| self.run_driven(driver, request, cue, TRACE_TIME)) {
            Some(Ok(Run { end: End::OutOfTime, frames, .. })) => frames,
            _ => Vec::new(),
        }
    }

    fn run_driven(
        &self,
        driver: &Launch,
        request: Request,
        cue: Cue,
        time: Duration,
    ) -> Result<Run> {
        let message = self.encode(request)?;
        let idle = lock(&self.idle).pop();
        let mut session = idle.map_or_else(|| self.start(driver).map(|(new, _)| new), Ok)?;
        let ended = session.exchange(request, &message, cue, time)?;
        let is_spent = ended.records.is_spent;
        let run = Run::of(ended, self, Way::Quick);
        if !is_spent && run.end != End::OutOfMemory && session.is_fit() {
            lock(&self.idle).push(session);
        }
        Ok(run)
    }

    fn run_plainly(&self, launch: &Launch, request: Request, time: Duration) -> Result<Run> {
        let message = self.encode(request)?;
        let ended = if self.is_function {
            self.start(launch)?.0.exchange(request, &message, Cue::of(request), time)?
        } else if let Request::Words(words) = request {
            Session::new(Streams::CaseAndAnswer)?.run_once(launch, words, b"", time)?
        } else {
            Session::new(Streams::CaseAndAnswer)?.run_once(launch, &[], &message, time)?
        };
        Ok(Run::of(ended, self, Way::Plain))
    }

    fn encode<'a>(&self, request: Request<'a>) -> Result<std::borrow::Cow<'a, [u8]>> {
        let bytes = match (request, self.source.as_ref().zip(self.callee.as_ref())) {
            (
                Request::Arguments(json) | Request::ArgumentsToChange(json),
                Some((source, callee)),
            ) => values::encode(json, callee, source.language.passing)
                .map_err(|why| anyhow!(tr!("{} cannot take this case: {}", self.name, why)))?,
            (Request::Arguments(_) | Request::ArgumentsToChange(_), None) => {
                bail!(tr!("a --command reads standard input, so its cases must be text"))
            }
            (Request::Words(words), _) => words.join("\n").into_bytes().into(),
            (Request::Input(text) | Request::Interview(text, _), _) => text.as_bytes().into(),
            (Request::Papers(..) | Request::Dialogue(..), _) => {
                unreachable!("`run` lays out papers")
            }
        };
        ensure!(
            bytes.len() <= MOST_BYTES,
            tr!("a case is larger than the limit of {} MB", MOST_BYTES >> 20)
        );
        Ok(bytes)
    }

    /// A driver or a harness that has loaded the file, and what it said.
    fn start(&self, launch: &Launch) -> Result<(Session, Records)> {
        let streams = if self.is_function { Streams::Unused } else { Streams::CaseAndAnswer };
        let mut session = Session::new(streams)?;
        let ended = session.load(launch, self.allowance.time.max(LEAST_LOAD_TIME))?;
        let records = ended.records.clone();
        let is_ready = ended.is_driver_alive() && records.error.is_none() && !records.lacks_memory;
        match is_ready || records.is_unfit {
            true => Ok((session, records)),
            false => Err(self.load_error(ended)),
        }
    }

    fn load_error(&self, ended: Ended) -> anyhow::Error {
        let name = &self.name;
        let toolchain = ended.records.version.as_ref().map(|version| format!(" ({version})"));
        let run = Run::of(ended, self, Way::Quick);
        let cause = match &run.end {
            End::Unusable(cause) => {
                return anyhow!("{}{}", run.located(cause, name), toolchain.unwrap_or_default());
            }
            End::OutOfMemory => {
                tr!("{name} needs more than {} MB to load", self.allowance.memory_mb, name)
            }
            End::Crash(crash) => {
                format!("{}\n{}", run.located(&crash.to_string(), name), run.output)
            }
            _ => tr!("it takes too long to load\n{}", run.output),
        };
        anyhow!(cause).context(tr!("{name} did not get as far as its first case", name))
    }
}
