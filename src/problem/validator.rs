//! A program that accepts legal input: it reads a case, and exits with 0, or with 42 as at Kattis.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;

use super::Content;
use super::helper::{Helper, HelperRole, Workshop, message};
use super::protocol::KATTIS_ACCEPTS;
use crate::engine::Stopped;
use crate::runner::{Call, Crash, End, Request, Run, Source, Way};

pub struct Validator {
    pub helper: Helper,
    /// Whether it has accepted as Kattis's do. Then 0 is no approval.
    is_kattis: AtomicBool,
}

impl Validator {
    pub fn start(source: &Source, workshop: &Workshop) -> Result<Self> {
        let helper = workshop.build(HelperRole::Validator, source, Call::Helper)?;
        Ok(Self { helper, is_kattis: AtomicBool::new(false) })
    }

    /// Why the case is not legal, if it is not. A function's arguments come as one line of JSON.
    pub fn objection(&self, case: &Content, way: Way) -> Result<Option<String>, Stopped> {
        let line;
        let input = match case {
            Content::Text(text) => text,
            Content::Arguments(json) => {
                line = format!("{json}\n");
                line.as_str()
            }
        };
        let is_verdict = |run: &Run| {
            matches!(run.end, End::Answer(_) | End::Crash(Crash::Exited(_)))
                || run.has_failed_an_assertion
        };
        let time = self.helper.program.allowance.time;
        let run = self.helper.run_fairly(Request::Input(input), way, time, is_verdict)?;
        match &run.end {
            End::Answer(_) | End::Crash(Crash::Exited(KATTIS_ACCEPTS))
                if self.has_ignored(input, &run) && self.accepts_no_input() =>
            {
                Err(Stopped(tr!(
                    "the validator {} accepted a case without reading it. It must read standard input: is its main function ever called?",
                    self.helper.name()
                )))
            }
            End::Crash(Crash::Exited(KATTIS_ACCEPTS)) => {
                self.is_kattis.store(true, Relaxed);
                Ok(None)
            }
            End::Answer(_) if !self.is_kattis.load(Relaxed) => Ok(None),
            _ if is_verdict(&run) => Ok(Some(run.located(&message(&run), self.helper.name()))),
            _ => Err(self.helper.blame(&run, Some(case))),
        }
    }

    /// One that maps its input, or goes back to its start, looks as if it had not read it.
    fn accepts_no_input(&self) -> bool {
        let program = &self.helper.program;
        let run = program.run(Request::Input(""), Way::Plain, program.allowance.time);
        run.is_ok_and(|it| {
            matches!(it.end, End::Answer(_) | End::Crash(Crash::Exited(KATTIS_ACCEPTS)))
        })
    }

    /// Only a plain run shows what was read, and only if the input is not opened anew by a path.
    fn has_ignored(&self, input: &str, run: &Run) -> bool {
        let may_reopen =
            |source: &Source| ["/dev/", "/proc/"].iter().any(|it| source.text.contains(it));
        let is_seen = run.way == Way::Plain && !self.helper.program.source.iter().any(may_reopen);
        is_seen && !input.is_empty() && !run.has_read
    }
}
