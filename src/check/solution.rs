//! Somebody's solution, built and ready to run cases in each of the ways that a check needs.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use crate::problem::Interface;
use crate::report::{as_argument, printable};
use crate::runner::{
    Allowance, Call, LineCommand, Program, Purpose, Request, Run, Source, Way, alone, beside_others,
};

/// The sanitized build never decides time, so it is not waited for longer than this.
const SANITIZED_TIME: Duration = Duration::from_secs(2);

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

/// A solution that has not been built yet.
pub enum Candidate {
    File { path: PathBuf, source: Box<Source> },
    Command(String),
}

pub(super) enum Runner {
    Program(Box<Program>),
    Lines(LineCommand),
}

/// A run, and whether it had the machine to itself.
pub(super) struct Witnessed {
    pub run: Run,
    pub was_alone: bool,
}

impl Witnessed {
    pub fn is_as_a_judge_runs_it(&self) -> bool {
        self.run.way == Way::Plain && self.was_alone
    }
}

pub struct Solution {
    pub name: String,
    pub rules: Rules,
    /// Its path, or `--command` and its text.
    pub(super) words: Vec<String>,
    /// `None` for a command.
    pub(super) path: Option<PathBuf>,
    pub(super) runner: Runner,
    /// A second build, for C and C++, or why there is none.
    pub(super) sanitized: Option<Result<Program, String>>,
    /// Whether its runs disturb each other, as by a file that they all write.
    pub(super) needs_solitude: AtomicBool,
}

impl Solution {
    /// `function` is the one to call, if the user has named it.
    pub fn build(
        candidate: &Candidate,
        interface: &Interface,
        function: Option<&str>,
        rules: Rules,
    ) -> Result<Self> {
        let needs_solitude = AtomicBool::new(false);
        match candidate {
            Candidate::Command(text) => {
                let runner = match interface {
                    Interface::Lines => Runner::Lines(LineCommand::new(text, rules.allowance)?),
                    _ => Runner::Program(Program::command(text, rules.allowance)?.into()),
                };
                let words = vec!["--command".to_owned(), text.clone()];
                Ok(Self {
                    name: printable(text),
                    rules,
                    words,
                    path: None,
                    runner,
                    sanitized: None,
                    needs_solitude,
                })
            }
            Candidate::File { path, source } => {
                let (program, sanitized) = build_both(source, interface.call(function), rules)?;
                let words = vec![as_argument(path)];
                let path = Some(path.clone());
                let runner = Runner::Program(program.into());
                Ok(Self {
                    name: source.name.clone(),
                    rules,
                    words,
                    path,
                    runner,
                    sanitized,
                    needs_solitude,
                })
            }
        }
    }

    /// `None` for a command.
    pub fn source(&self) -> Option<&Source> {
        self.program()?.source.as_ref()
    }

    pub(super) fn program(&self) -> Option<&Program> {
        if let Runner::Program(program) = &self.runner { Some(program) } else { None }
    }

    pub(super) fn run_in_company(
        &self,
        request: Request,
        way: Way,
        time: Duration,
    ) -> Result<Witnessed> {
        if self.needs_solitude.load(Relaxed) {
            return self.run_alone(request, way, time);
        }
        let (run, had_company) = beside_others(|| self.run(request, way, time));
        Ok(Witnessed { run: run?, was_alone: !had_company })
    }

    pub(super) fn run_alone(
        &self,
        request: Request,
        way: Way,
        time: Duration,
    ) -> Result<Witnessed> {
        Ok(Witnessed { run: alone(|| self.run(request, way, time))?, was_alone: true })
    }

    pub(super) fn run(&self, request: Request, way: Way, time: Duration) -> Result<Run> {
        match (&self.runner, request) {
            (Runner::Program(program), _) => program.run(request, way, time),
            (Runner::Lines(command), Request::Input(line)) => command.run(line, way, time),
            (Runner::Lines(_), _) => unreachable!("a line command is given lines"),
        }
    }

    /// `None` if there is no sanitized build.
    pub(super) fn run_sanitized(&self, request: Request, way: Way) -> Result<Option<Run>> {
        let Some(Ok(program)) = &self.sanitized else { return Ok(None) };
        let run = || program.run(request, way, SANITIZED_TIME);
        Ok(Some(if self.needs_solitude.load(Relaxed) || way == Way::Plain {
            alone(run)
        } else {
            beside_others(run).0
        }?))
    }

    /// Whether one process still takes many of its cases.
    pub(super) fn has_driver(&self) -> bool {
        match &self.runner {
            Runner::Program(program) => program.has_driver(),
            Runner::Lines(command) => command.slowness().is_none(),
        }
    }

    /// From now on each case gets a fresh process.
    pub(super) fn drop_driver(&self) {
        self.sanitized.iter().flatten().for_each(Program::drop_driver);
        match &self.runner {
            Runner::Program(program) => program.drop_driver(),
            Runner::Lines(command) if command.slowness().is_none() => command.distrust_state(),
            Runner::Lines(_) => {}
        }
    }
}

fn build_both(
    source: &Source,
    call: Call,
    rules: Rules,
) -> Result<(Program, Option<Result<Program, String>>)> {
    let build = |purpose: Purpose| Program::build(source, call, rules.allowance, purpose);
    std::thread::scope(|scope| {
        let sanitized = (rules.sanitizes && source.language.is_native)
            .then(|| scope.spawn(|| build(Purpose::Sanitized)));
        let program = build(Purpose::Tested)?;
        program.warm_up(rules.jobs)?;
        let sanitized = sanitized.map(|thread| thread.join().expect("building does not panic"));
        Ok((program, sanitized.map(|built| built.map_err(|error| format!("{error:#}")))))
    })
}
