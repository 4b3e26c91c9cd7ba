//! Running somebody's solution: a source file through its language's driver, or any command.
//!
//! The solution runs with the user's own rights. The limits here catch mistakes, not attacks.

mod capture;
mod languages;
mod processes;
mod protocol;
mod recognize;
mod session;
mod source;
mod toolchain;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
pub use recognize::recognize_puzzle;
pub use source::Source;

use self::languages::Build;
use self::processes::Scratch;
use self::protocol::Protocol;
use self::session::{Event, Launch, Session};
use crate::engine::{Judge, Stopped, Verdict};
use crate::puzzles::kit::notation::to_json;
use crate::puzzles::kit::{Answer, Outcome, Reply};
use crate::puzzles::kit::{Puzzle, Spec};

/// Loading may take this long even when the time limit of a case is shorter.
const LEAST_LOAD_TIME: Duration = Duration::from_secs(10);
/// A command that has never answered is suspected, after this long, of waiting for more input.
const PATIENCE: Duration = Duration::from_secs(2);

/// What a solution is held to.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub timeout: Duration,
    pub memory_mb: u64,
    pub strict: bool,
}

/// What has been learned about how a command takes its cases.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Habit {
    Unknown,
    /// It answers each line as it comes.
    Streams,
    /// It needs a process for each case, for this reason.
    OneCaseOnly(&'static str),
}

/// A solution that is ready to answer cases, on several threads at once.
pub struct Submission {
    launch: Launch,
    protocol: Protocol,
    rules: Rules,
    habit: Mutex<Habit>,
    notes: Vec<String>,
    // Dropped in this order: the processes end before their folder goes.
    idle: Mutex<Vec<Session>>,
    _scratch: Option<Scratch>,
}

impl Submission {
    /// Compiles and loads a source file, in `jobs` processes.
    pub fn from_source(
        source: &Source,
        spec: &'static Spec,
        rules: Rules,
        jobs: usize,
    ) -> Result<Self> {
        let prepared = Self::prepare(source, spec, rules, jobs);
        prepared.map_err(|error| {
            anyhow::anyhow!("{error:#}{}", source.paste_damage().unwrap_or_default())
        })
    }

    fn prepare(source: &Source, spec: &'static Spec, rules: Rules, jobs: usize) -> Result<Self> {
        let language = source.language;
        if !recognize::mentions_solution(source) {
            bail!(
                "{} has no function named `solution`: {}",
                source.name,
                recognize::wanted_signature(spec)
            );
        }
        let scratch = Scratch::new()?;
        let build = Build { source, spec, folder: scratch.path(), memory_mb: rules.memory_mb };
        let mut words = (language.build)(&build)?;
        words
            .extend([spec.parameters.len().to_string().into(), rules.memory_mb.to_string().into()]);
        let launch = Launch {
            words,
            driver_folder: Some(scratch.path().to_owned()),
            memory_mb: rules.memory_mb + language.overhead_mb,
        };
        let protocol = Protocol::Driver { copy: language.copy, name: source.name.clone() };
        let notes = recognize::swapped_parameters(source, spec).into_iter().collect();
        let submission = Self {
            launch,
            protocol,
            rules,
            habit: Mutex::new(Habit::Streams),
            notes,
            idle: Mutex::default(),
            _scratch: Some(scratch),
        };
        let sessions = thread::scope(|scope| {
            let starting: Vec<_> = (0..jobs).map(|_| scope.spawn(|| submission.start())).collect();
            starting
                .into_iter()
                .map(|thread| thread.join().expect("starting does not panic"))
                .collect::<Result<_>>()
        });
        *lock(&submission.idle) = sessions?;
        Ok(submission)
    }

    /// Takes a command that reads one JSON case a line and prints one answer a line.
    /// It is split into words as a shell would, but no shell runs it.
    pub fn from_command(command: &str, rules: Rules) -> Result<Self> {
        let words = shlex::split(command).filter(|words| !words.is_empty());
        let words = words
            .context("--command needs a program, and each of its quotation marks must be closed")?;
        let launch = Launch {
            words: words.into_iter().map(Into::into).collect(),
            driver_folder: None,
            memory_mb: rules.memory_mb,
        };
        Ok(Self {
            launch,
            protocol: Protocol::Command,
            rules,
            habit: Mutex::new(Habit::Unknown),
            notes: Vec::new(),
            idle: Mutex::default(),
            _scratch: None,
        })
    }

    /// What the user should know about their solution, whatever the verdict.
    pub fn notes(&self) -> Vec<String> {
        let habit = match *lock(&self.habit) {
            Habit::OneCaseOnly(why) => Some(format!(
                "The command {why}, so it was started afresh for each case. That is slower."
            )),
            _ => None,
        };
        self.notes.iter().cloned().chain(habit).collect()
    }

    fn start(&self) -> Result<Session> {
        let mut session = Session::start(&self.launch)?;
        if matches!(self.protocol, Protocol::Driver { .. }) {
            let limit = self.rules.timeout.max(LEAST_LOAD_TIME);
            let event = session.listen(limit);
            self.protocol.expect_ready(
                event,
                &session.take_output(),
                Rules { timeout: limit, ..self.rules },
            )?;
            session.count_processes();
        }
        Ok(session)
    }

    fn exchange(&self, session: &mut Session, request: &str) -> Event {
        let (habit, timeout) = (*lock(&self.habit), self.rules.timeout);
        session.send(request);
        match habit {
            Habit::Streams => {}
            Habit::OneCaseOnly(_) => session.close_input(),
            Habit::Unknown => return self.learn_habit(session),
        }
        session.listen(timeout)
    }

    /// A command that buffers its output answers as soon as its input ends, and no sooner.
    fn learn_habit(&self, session: &mut Session) -> Event {
        let patience = PATIENCE.min(self.rules.timeout.mul_f64(0.8));
        let mut event = session.listen(patience);
        let mut habit = Habit::Streams;
        if event == Event::Silence {
            session.close_input();
            let prompt = patience / 4;
            event = session.listen(prompt);
            match event {
                Event::Silence => {
                    event = session.listen(self.rules.timeout.saturating_sub(patience + prompt))
                }
                _ => habit = Habit::OneCaseOnly("does not flush each answer before it reads on"),
            }
        }
        let mut known = lock(&self.habit);
        if *known == Habit::Unknown && matches!(event, Event::Line(_)) {
            *known = habit;
        }
        event
    }

    /// Tries a case in a session, which is kept for the next case if it is fit for one.
    fn ask<P: Puzzle>(&self, mut session: Session, case: &P) -> Attempt {
        let event = self.exchange(&mut session, &to_json(case, None));
        let has_ended = matches!(event, Event::Ended(_));
        let mut is_fit = matches!(event, Event::Line(_));
        if event == Event::Silence {
            session.interrupt();
        }
        let output = session.take_output();
        let answer = self.protocol.read_reply(event, &output, P::SPEC.answer, self.rules);
        let mut outcome = Reply { answer, strict: self.rules.strict }.judge(case);
        let mut is_doubtful = false;
        if let Outcome::Failed(failure) = &mut outcome {
            failure.output = self.protocol.renamed(&output.text());
            // A driver gives each case fresh variables, but not a fresh process. A command may
            // carry anything over.
            let is_shared = has_ended
                || failure.verdict == Verdict::OutOfMemory
                || self.protocol == Protocol::Command;
            is_doubtful = is_shared && failure.verdict != Verdict::Timeout;
            is_fit &= !is_shared;
        }
        if is_fit && session.is_tidy() {
            lock(&self.idle).push(session);
        }
        Attempt { outcome, is_doubtful, has_ended }
    }
}

struct Attempt {
    outcome: Outcome,
    /// A failure that an earlier case in the same process could have caused.
    is_doubtful: bool,
    has_ended: bool,
}

impl<P: Puzzle> Judge<P> for Submission {
    type Answer = Answer;

    fn judge(&self, case: &P) -> Result<Outcome, Stopped> {
        let may_reuse = !matches!(*lock(&self.habit), Habit::OneCaseOnly(_));
        let used = lock(&self.idle).pop().filter(|_| may_reuse);
        let first = match used.map(|session| self.ask(session, case)) {
            Some(attempt) if !attempt.is_doubtful => return Ok(attempt.outcome),
            doubtful => doubtful,
        };
        let fresh =
            self.ask(self.start().map_err(|error| Stopped(format!("{error:#}")))?, case).outcome;
        let was_carried_over = first.is_some_and(|first| !first.has_ended);
        if was_carried_over
            && self.protocol == Protocol::Command
            && !matches!(fresh, Outcome::Failed(_))
        {
            *lock(&self.habit) = Habit::OneCaseOnly("carries state from one case to the next");
        }
        Ok(fresh)
    }
}

/// A panic elsewhere must not keep processes from being cleaned up.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
