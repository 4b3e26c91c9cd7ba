//! Runs outside code, and judges nothing: a request goes in, and a reply, what was printed, the time
//! and the memory come out. `docs/architecture.md` describes how drivers are spoken to.
//!
//! The code runs with the user's own rights. The limits here catch mistakes, not attacks.

mod cache;
mod capture;
mod group;
mod languages;
mod line_command;
mod neighbours;
mod process;
mod reply;
mod session;
mod signals;
mod source;
mod toolchain;
mod turns;
mod usage;
mod values;

use std::ffi::OsString;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
pub use group::Scratch;
pub use languages::{Call, Row};
pub use line_command::LineCommand;
pub use process::keep_all_output;
pub use reply::{End, Frame, Reply};
use serde_json::Value;
pub use source::Source;
pub use turns::{alone, beside_others};

use self::languages::Build;
use self::process::Launch;
use self::reply::Records;
use self::session::{Mode, Session, Wiring};
use crate::report::counted;

/// The longest request and the longest answer.
pub const MOST_BYTES: usize = 64 << 20;
/// Loading may take this long even when the time limit of a case is shorter.
const LEAST_LOAD_TIME: Duration = Duration::from_secs(10);
/// A driver that slows code down gets a case for this long, before it is run without that.
const SLOWED_PATIENCE: Duration = Duration::from_millis(100);
/// The stack of a process, unless `--stack` says otherwise.
const STACK_MB: u64 = 256;

/// What a program may use on one case.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub time: Duration,
    pub memory_mb: u64,
    /// `None` leaves each language its own default.
    pub stack_mb: Option<u64>,
}

/// What a build is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It is under test, and is timed.
    Tested,
    /// It checks every access, for C and C++.
    Sanitized,
    /// It only helps to test, so it may be run in a quicker way that isolates less.
    Trusted,
}

/// What a program is given.
#[derive(Clone, Copy)]
pub enum Request<'a> {
    Arguments(&'a [Value]),
    /// Standard input.
    Input(&'a str),
    /// One more word on its command line, and no input.
    Word(&'a str),
}

/// Outside code that is ready to take requests, on several threads at once.
pub struct Program {
    /// What messages call it.
    pub name: String,
    /// `None` for a command.
    pub source: Option<Source>,
    /// What its build and its loading had to say.
    pub remarks: Records,
    pub allowance: Allowance,
    launch: Launch,
    wiring: Wiring,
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
        let built = Self::load(source, call, allowance, purpose);
        built.map_err(|error| anyhow!("{error:#}{}", source.paste_damage().unwrap_or_default()))
    }

    /// A program that is started for each request. The text is split into words as a shell would,
    /// but no shell runs it.
    pub fn command(text: &str, allowance: Allowance) -> Result<Self> {
        Ok(Self {
            name: crate::report::printable(text),
            source: None,
            remarks: Records::default(),
            allowance,
            launch: Launch::of_command(text, allowance)?,
            wiring: Wiring::Bare,
            idle: Mutex::default(),
            _scratch: Scratch::new()?,
        })
    }

    fn load(source: &Source, call: Call, allowance: Allowance, purpose: Purpose) -> Result<Self> {
        let (language, name) = (source.language, &source.name);
        if let Call::Function { name: function, .. } = call {
            ensure!(
                source.mentions(function),
                tr!("{name} has no function named `{function}`", name, function)
            );
            ensure!(
                language.has_functions,
                tr!("{name} can only be a program that reads standard input", name)
            );
        }
        let (scratch, is_sanitized) = (Scratch::new()?, purpose == Purpose::Sanitized);
        let mut build = Build::new(source, call, scratch.path(), allowance, purpose)?;
        let words: Vec<OsString> = (language.build)(&mut build)?;
        let mut remarks = Records::parse(&source.renamed(&build.remarks));
        remarks.extend(Records::parse(&neighbours::provide(source, call, scratch.path())?));
        let wiring = match call {
            Call::Program | Call::Seeded if language.is_driven => Wiring::DrivenProgram,
            Call::Program | Call::Seeded => Wiring::Bare,
            Call::Function { .. } | Call::Through { .. } => Wiring::DrivenFunction,
        };
        // The sanitizers' own memory is no measure of the solution's.
        let overhead_mb =
            language.overhead_mb + if is_sanitized { 1024 + 2 * allowance.memory_mb } else { 0 };
        let mut program = Self {
            name: name.clone(),
            source: Some(source.clone()),
            remarks,
            allowance,
            launch: Launch {
                words,
                stop_signal: language.stop_signal,
                folder: Some(scratch.path().to_owned()),
                memory_mb: allowance.memory_mb + overhead_mb,
                stack_mb: allowance.stack_mb.unwrap_or(STACK_MB) * if is_sanitized { 4 } else { 1 },
            },
            wiring,
            idle: Mutex::default(),
            _scratch: scratch,
        };
        if wiring != Wiring::Bare {
            let (session, loaded) = program.start()?;
            let (declared, is_fit) = (loaded.all("parameter").count(), !loaded.has("unfit"));
            match call {
                Call::Function { name: function, sample } => ensure!(
                    is_fit && (declared == sample.len() || declared == 0 && language.takes_json),
                    tr!(
                        "{name} needs a function named `{function}` where the judge looks for it, and it must take {}",
                        counted(sample.len() as u64, "argument"),
                        name,
                        function
                    )
                ),
                _ => ensure!(is_fit, tr!("{name} has no `main` to start from", name)),
            }
            program.remarks.extend(loaded);
            lock(&program.idle).push(session);
        }
        Ok(program)
    }

    /// Starts processes until this many can work at once, so that no case waits for one.
    pub fn warm_up(&self, jobs: usize) -> Result<()> {
        let missing = if self.wiring == Wiring::Bare {
            0
        } else {
            jobs.saturating_sub(lock(&self.idle).len())
        };
        std::thread::scope(|scope| {
            let starting = Vec::from_iter((0..missing).map(|_| scope.spawn(|| self.start())));
            starting.into_iter().try_for_each(|thread| {
                lock(&self.idle).push(thread.join().expect("starting does not panic")?.0);
                Ok(())
            })
        })
    }

    /// Runs one request with fresh state, for at most `time` of the program's own.
    pub fn run(&self, request: Request, time: Duration) -> Result<Reply> {
        let bytes = self.encode(request)?;
        let attempt = |mode: Mode, time: Duration, may_reuse: bool| {
            self.attempt(request, &bytes, mode, time, may_reuse)
        };
        let is_slowed = self.remarks.has("slowed") && time > SLOWED_PATIENCE;
        let (mut mode, first) = (Mode::Quick, if is_slowed { SLOWED_PATIENCE } else { time });
        let (mut reply, mut is_doubtful) = attempt(mode, first, true)?;
        let needs_stack = reply.records.has("again");
        if needs_stack || is_slowed && reply.end == End::OutOfTime {
            mode = Mode::Ample;
            (reply, is_doubtful) = attempt(mode, time, true)?;
        }
        if is_doubtful {
            reply = attempt(mode, time, false)?.0;
        }
        reply.needed_ample_stack = needs_stack;
        Ok(reply)
    }

    pub fn can_trace(&self) -> bool {
        self.remarks.has("traces")
    }

    /// Where a request that does not end is running, for a runtime that cannot say so when it is
    /// stopped.
    pub fn trace(&self, request: Request) -> Result<Vec<Frame>> {
        let traced = self.attempt(
            request,
            &self.encode(request)?,
            Mode::Traced,
            Duration::from_secs(1),
            true,
        );
        Ok(traced?.0.frames)
    }

    fn encode(&self, request: Request) -> Result<Vec<u8>> {
        let bytes = match request {
            Request::Arguments(arguments) => {
                let takes_json =
                    self.source.as_ref().is_none_or(|source| source.language.takes_json);
                let types = Vec::from_iter(self.remarks.all("parameter"));
                values::encode(arguments, &types, takes_json).map_err(|misfit| {
                    let names =
                        self.source.as_ref().and_then(|source| source.parameters(arguments.len()));
                    anyhow!(tr!("{} cannot take this case: {}", self.name, misfit.describe(names)))
                })?
            }
            Request::Input(text) | Request::Word(text) => text.into(),
        };
        ensure!(
            bytes.len() <= MOST_BYTES,
            tr!("a case is larger than the limit of {} MB", MOST_BYTES >> 20)
        );
        Ok(bytes)
    }

    /// Also whether an earlier case in the same process could be to blame.
    fn attempt(
        &self,
        request: Request,
        bytes: &[u8],
        mode: Mode,
        time: Duration,
        may_reuse: bool,
    ) -> Result<(Reply, bool)> {
        let used = may_reuse.then(|| lock(&self.idle).pop()).flatten();
        let mut session = match used {
            Some(session) => session,
            None if self.wiring == Wiring::Bare => Session::new(self.wiring)?,
            None => self.start()?.0,
        };
        let word = if let Request::Word(word) = request { Some(word) } else { None };
        let was_used = session.has_served;
        let ended = session.exchange(&self.launch, (bytes, word), mode, time)?;
        let has_died = !ended.is_driver_alive();
        let reply = Reply::of(ended, self);
        let is_starved = reply.end == End::OutOfMemory;
        let is_doubtful =
            was_used && (is_starved || has_died && matches!(reply.end, End::Crash(_)));
        let is_spent = is_starved || reply.records.has("spent");
        if !is_spent && session.is_fit() {
            lock(&self.idle).push(session);
        }
        Ok((reply, is_doubtful && self.wiring != Wiring::Bare))
    }

    /// A driver that has loaded the file, and what it said.
    fn start(&self) -> Result<(Session, Records)> {
        let mut session = Session::new(self.wiring)?;
        let ended = session.load(&self.launch, self.allowance.time.max(LEAST_LOAD_TIME))?;
        let is_ready = ended.is_driver_alive();
        let reply = Reply::of(ended, self);
        let name = &self.name;
        let toolchain =
            reply.records.get("version").map(|version| format!(" ({version})")).unwrap_or_default();
        match &reply.end {
            _ if reply.records.has("unfit") => return Ok((session, reply.records)),
            End::Unusable(cause) => Err(anyhow!("{}{toolchain}", reply.located(cause, name, true))),
            End::OutOfMemory => Err(anyhow!(tr!(
                "{name} needs more than {} MB to load",
                self.allowance.memory_mb,
                name
            ))),
            _ if is_ready => Ok((session, reply.records)),
            End::Crash(cause) => {
                Err(anyhow!("{}\n{}", reply.located(cause, name, false), reply.output))
            }
            _ => Err(anyhow!(tr!("it takes too long to load\n{}", reply.output))),
        }
        .map_err(|error| {
            if is_ready {
                error
            } else {
                error.context(tr!("{name} did not get as far as its first case", name))
            }
        })
    }

    fn executable(&self) -> Option<&OsString> {
        self.source
            .as_ref()
            .filter(|source| source.language.is_native)
            .and(self.launch.words.first())
    }
}

/// A panic elsewhere must not keep processes from being cleaned up.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Words as a shell would split them.
fn split(text: &str) -> Result<Vec<OsString>> {
    let words = shlex::split(text).with_context(|| {
        tr!("the quotation marks in {text} must be closed", text = format!("{text:?}"))
    })?;
    Ok(words.into_iter().map(Into::into).collect())
}
