//! Somebody's solution under test: turns how its runs end into failures, and remembers what the
//! report should say. Whether an answer is right is for the puzzle or the problem to decide.

mod failure;
mod growth;
mod remarks;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
pub use failure::{is_stack_overflow, traceback};
use remarks::Observations;

use crate::engine::{Judge, Outcome, Proposal, Stopped, Verdict};
use crate::program::{
    Allowance, Call, End, LineCommand, Program, Purpose, Reply, Request, Source, alone,
    beside_others, lock,
};

/// The sanitized build forks ten times more slowly, so it gets one case in this many.
const SANITIZED_SHARE: u64 = 24;
/// It gets no case that took the plain build longer than this, and has this long itself.
const SANITIZED_TIMES: [Duration; 2] = [Duration::from_millis(150), Duration::from_secs(2)];
/// How long a passing neighbour of a wrong answer is looked for.
const NEIGHBOUR_TIME: Duration = Duration::from_secs(1);

/// What a solution is held to.
#[derive(Clone, Copy)]
pub struct Rules {
    pub allowance: Allowance,
    /// Whether what is often harmless is a failure too.
    pub strict: bool,
    pub sanitizes: bool,
    pub shows_all_output: bool,
    pub jobs: usize,
}

/// One case, as far as running it goes.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub request: Request<'a>,
    pub size: usize,
    /// An example, a given case or one of the largest, which the sanitized build always gets.
    pub is_special: bool,
}

/// Decides whether an answer is right.
pub type Appraise<'a, A> = &'a dyn Fn(&str) -> Result<Outcome<A>, Stopped>;

enum Runner {
    Program(Box<Program>),
    Lines(LineCommand),
}

pub struct Solution {
    pub name: String,
    pub rules: Rules,
    runner: Runner,
    /// A second build, for C and C++, or why there is none.
    sanitized: Option<Result<Program, String>>,
    /// Whether a crash is being minimized, which is done on the sanitized build.
    hunts_crash: AtomicBool,
    has_timed_out: AtomicBool,
    seen: Mutex<Observations>,
}

impl Solution {
    /// Compiles and loads a file.
    pub fn of_file(source: &Source, call: Call, rules: Rules) -> Result<Self> {
        let build = |purpose: Purpose| Program::build(source, call, rules.allowance, purpose);
        let (plain, sanitized) = std::thread::scope(|scope| {
            let sanitized = (rules.sanitizes && source.language.is_native)
                .then(|| scope.spawn(|| build(Purpose::Sanitized)));
            (
                build(Purpose::Tested),
                sanitized.map(|thread| thread.join().expect("building does not panic")),
            )
        });
        let plain = plain?;
        plain.warm_up(rules.jobs)?;
        let sanitized = sanitized.map(|built| built.map_err(|error| format!("{error:#}")));
        Ok(Self {
            sanitized,
            ..Self::new(source.name.clone(), Runner::Program(plain.into()), rules)
        })
    }

    /// A command that is started for each case.
    pub fn of_command(text: &str, rules: Rules) -> Result<Self> {
        let program = Program::command(text, rules.allowance)?;
        Ok(Self::new(program.name.clone(), Runner::Program(program.into()), rules))
    }

    /// A command that answers one line with one line.
    pub fn of_line_command(text: &str, rules: Rules) -> Result<Self> {
        let command = LineCommand::new(text, rules.allowance)?;
        Ok(Self::new(crate::report::printable(text), Runner::Lines(command), rules))
    }

    fn new(name: String, runner: Runner, rules: Rules) -> Self {
        let (hunts_crash, has_timed_out, seen) = Default::default();
        Self { name, rules, runner, sanitized: None, hunts_crash, has_timed_out, seen }
    }

    /// `None` for a command.
    pub fn source(&self) -> Option<&Source> {
        self.program()?.source.as_ref()
    }

    /// Tells it which kind of failure is about to be minimized.
    pub fn focus_on(&self, verdict: Verdict) {
        self.hunts_crash.store(verdict == Verdict::Crash, Relaxed);
    }

    /// Runs one case, and returns its outcome and the solution's own time.
    pub fn judge<A>(
        &self,
        trial: Trial,
        appraise: Appraise<A>,
    ) -> Result<(Outcome<A>, Duration), Stopped> {
        let hunts_crash = self.hunts_crash.load(Relaxed);
        if hunts_crash && let Some(crash) = self.sanitized_crash(trial.request)? {
            return Ok((crash, Duration::ZERO));
        }
        let Some(reply) = self.run_plain(trial.request, appraise)? else {
            return Ok((Outcome::Skipped, self.rules.allowance.time));
        };
        let mut outcome = match &reply.end {
            End::Answer(answer) => appraise(answer)?,
            _ => Outcome::Failed(self.failure_of(&reply, trial.request)?),
        };
        lock(&self.seen).note_plain(&reply, trial.size);
        let deserves_second_look = match &mut outcome {
            Outcome::Failed(failure) => {
                failure.output = reply.output;
                failure.verdict == Verdict::Crash
            }
            _ => {
                reply.time < SANITIZED_TIMES[0]
                    && (trial.is_special || self.is_in_share(trial.request))
            }
        };
        if deserves_second_look
            && !hunts_crash
            && let Some(crash) = self.sanitized_crash(trial.request)?
        {
            outcome = crash;
        }
        Ok((outcome, reply.time))
    }

    /// `None` if it ran out of time beside other work, and another case has been confirmed since.
    fn run_plain<A>(
        &self,
        request: Request,
        appraise: Appraise<A>,
    ) -> Result<Option<Reply>, Stopped> {
        let run = || self.run(request, self.rules.allowance.time, appraise);
        let (reply, had_company) = beside_others(run);
        let reply = reply?;
        if reply.end != End::OutOfTime || !had_company {
            return Ok(Some(reply));
        }
        alone(|| {
            let again = (!self.has_timed_out.load(Relaxed)).then(run).transpose()?;
            self.has_timed_out
                .fetch_or(again.as_ref().is_some_and(|it| it.end == End::OutOfTime), Relaxed);
            Ok(again)
        })
    }

    fn run<A>(
        &self,
        request: Request,
        time: Duration,
        appraise: Appraise<A>,
    ) -> Result<Reply, Stopped> {
        let is_welcome = |reply: &Reply| match &reply.end {
            End::Answer(answer) => !matches!(appraise(answer), Ok(Outcome::Failed(_))),
            _ => false,
        };
        Ok(match (&self.runner, request) {
            (Runner::Program(program), _) => program.run(request, time)?,
            (Runner::Lines(command), Request::Input(line)) => {
                command.run(line, time, &is_welcome)?
            }
            (Runner::Lines(_), _) => unreachable!("a line command is given lines"),
        })
    }

    /// The case itself decides, so that a seed gives the same result on any number of cores.
    fn is_in_share(&self, request: Request) -> bool {
        let mut hasher = DefaultHasher::new();
        match request {
            _ if self.sanitized.is_none() => return false,
            Request::Arguments(arguments) => arguments.hash(&mut hasher),
            Request::Input(text) | Request::Word(text) => text.hash(&mut hasher),
        }
        hasher.finish().is_multiple_of(SANITIZED_SHARE)
    }

    fn run_sanitized(&self, request: Request) -> Result<Option<Reply>, Stopped> {
        let Some(Ok(program)) = &self.sanitized else { return Ok(None) };
        Ok(Some(beside_others(|| program.run(request, SANITIZED_TIMES[1])).0?))
    }

    /// Only a fault of memory or of the language counts there. Time, memory and stack do not.
    fn sanitized_crash<A>(&self, request: Request) -> Result<Option<Outcome<A>>, Stopped> {
        let Some(reply) = self.run_sanitized(request)? else { return Ok(None) };
        lock(&self.seen).note_sanitized(&reply);
        Ok(self.sanitized_failure(reply).map(Outcome::Failed))
    }

    fn program(&self) -> Option<&Program> {
        if let Runner::Program(program) = &self.runner { Some(program) } else { None }
    }
}

/// The first of these cases that the candidate gets right, if one is soon found.
pub fn first_passing<C, A: PartialEq + Send>(
    judge: &dyn Judge<C, Answer = A>,
    cases: impl Iterator<Item = Proposal<C>>,
) -> Option<C> {
    let start = Instant::now();
    let cases =
        cases.take_while(|_| start.elapsed() < NEIGHBOUR_TIME).map_while(Result::ok).flatten();
    { cases }.find(|case| matches!(judge.judge_closely(case), Ok(Outcome::Agreed { .. })))
}

impl From<anyhow::Error> for Stopped {
    fn from(error: anyhow::Error) -> Self {
        Self(format!("{error:#}"))
    }
}
