//! Somebody's solution, built and ready to run cases in each of the ways that a check needs.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use crate::problem::{Interface, Workshop};
use crate::report::as_argument;
use crate::runner::{Allowance, Program, Purpose, Request, Run, Source, Way, alone, beside_others};

/// The sanitized build never decides time, so it is not waited for longer than this.
const SANITIZED_TIME: Duration = Duration::from_secs(2);

/// A solution that has not been built yet.
pub enum Candidate {
    File { path: PathBuf, source: Box<Source> },
    Command(String),
}

pub struct Solution {
    pub(super) program: Program,
    /// A second build, for C and C++, or why there is none.
    pub(super) sanitized: Option<Result<Program>>,
    /// Its path, or `--command` and its text.
    pub(super) words: Vec<String>,
    /// `None` for a command.
    pub(super) path: Option<PathBuf>,
    pub(super) workshop: Workshop,
    /// Whether its runs disturb each other, as by a file that they all write.
    pub(super) needs_solitude: AtomicBool,
}

impl Solution {
    /// `function` is the one to call, if the user has named it.
    pub fn build(
        candidate: &Candidate,
        interface: &Interface,
        function: Option<&str>,
        workshop: &Workshop,
    ) -> Result<Self> {
        let solution = |program: Program, words: Vec<String>| Self {
            program,
            sanitized: None,
            words,
            path: None,
            workshop: workshop.clone(),
            needs_solitude: AtomicBool::new(false),
        };
        let (path, source) = match candidate {
            Candidate::File { path, source } => (path, source),
            Candidate::Command(text) => {
                let takes_lines = matches!(interface, Interface::Lines);
                let program = Program::command(text, workshop.allowance, takes_lines)?;
                return Ok(solution(program, vec!["--command".to_owned(), text.clone()]));
            }
        };
        let build =
            |purpose| Program::build(source, interface.call(function), workshop.allowance, purpose);
        std::thread::scope(|scope| {
            let sanitized = (workshop.sanitizes && source.language.is_native)
                .then(|| scope.spawn(move || build(Purpose::Sanitized)));
            let program = build(Purpose::Tested)?;
            let sanitized = sanitized.map(|thread| thread.join().expect("building does not panic"));
            Ok(Self {
                sanitized,
                path: Some(path.clone()),
                ..solution(program, vec![as_argument(path)])
            })
        })
    }

    pub(super) fn name(&self) -> &str {
        &self.program.name
    }

    /// `None` for a command.
    pub(super) fn source(&self) -> Option<&Source> {
        self.program.source.as_ref()
    }

    pub(super) fn allowance(&self) -> Allowance {
        self.program.allowance
    }

    pub(super) fn run_in_company(&self, request: Request, way: Way, time: Duration) -> Result<Run> {
        self.take_turn(false, || self.program.run(request, way, time))
    }

    pub(super) fn run_alone(&self, request: Request, way: Way, time: Duration) -> Result<Run> {
        self.take_turn(true, || self.program.run(request, way, time))
    }

    /// `None` if there is no sanitized build.
    pub(super) fn run_sanitized(&self, request: Request, way: Way) -> Result<Option<Run>> {
        let Some(Ok(program)) = &self.sanitized else { return Ok(None) };
        self.take_turn(way == Way::Plain, || program.run(request, way, SANITIZED_TIME)).map(Some)
    }

    fn take_turn(&self, wants_solitude: bool, run: impl FnOnce() -> Result<Run>) -> Result<Run> {
        let (run, had_company) = match wants_solitude || self.needs_solitude.load(Relaxed) {
            true => (alone(run), false),
            false => beside_others(run),
        };
        Ok(Run { was_alone: !had_company, ..run? })
    }

    /// From now on each case gets a fresh process.
    pub(super) fn drop_driver(&self) {
        self.sanitized.iter().flatten().chain([&self.program]).for_each(Program::drop_driver);
    }
}
