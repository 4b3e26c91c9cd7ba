//! The end of `verify`, `check`, `minimize` and `sweep`: minimize what failed, and say so.

use std::fmt::Write;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use super::arguments::KeepArgs;
use super::terminal::{paint, print_verdict, spinner, tell};
use super::{Status, save};
use crate::notation::{arguments, to_json};
use crate::picture::svg::{Block, to_svg};
use crate::picture::{Tone, counted, printable};
use crate::puzzle::{Answer, Domain, Fault, Puzzle};
use crate::verify::{
    Budget, Candidate, Counterexample, Effort, Failure, Search, Solvers, Tally, Verdict, diagnose,
    find_fault, minimize,
};

const DIAGNOSIS_TIME: Duration = Duration::from_secs(5);
const OUTPUT_LINES: usize = 20;

/// What is being tested.
pub struct Subject<'a, P> {
    pub candidate: &'a dyn Candidate<P>,
    /// What makes `gridcheck minimize` test the same thing.
    pub replay_words: Vec<String>,
    /// For somebody's solution: its time limit and the number of cores.
    pub outside: Option<(Duration, usize)>,
}

impl<P: Puzzle> Subject<'_, P> {
    /// Lends a planted fault, or else the puzzle's own solvers, to `work`.
    pub fn with_own<T>(
        fault: Option<&str>,
        work: impl FnOnce(&Subject<P>) -> Result<T>,
    ) -> Result<T> {
        let solvers = Solvers::all(Effort::FULL);
        work(&match fault {
            Some(name) => Subject {
                candidate: find_fault::<P>(name)?,
                replay_words: vec!["--fault".into(), name.into()],
                outside: None,
            },
            None => Subject { candidate: &solvers, replay_words: Vec::new(), outside: None },
        })
    }

    fn budget(&self, verdict: Verdict, time: Option<Duration>) -> (Domain, Budget) {
        let (domain, budget) = match self.outside {
            None => (Domain::Library, Budget::IN_PROCESS),
            Some((timeout, jobs)) if verdict == Verdict::Timeout => {
                let time = (2 * timeout).max(Duration::from_secs(4));
                (Domain::Legal, Budget { time, jobs, ..Budget::OUTSIDE })
            }
            Some((_, jobs)) => (Domain::Legal, Budget { jobs, ..Budget::OUTSIDE }),
        };
        (domain, time.map_or(budget, |time| Budget { time, search_time: time, ..budget }))
    }
}

/// The result for one puzzle.
pub struct Report<P: 'static> {
    pub tally: Tally,
    pub seconds: f64,
    pub seed: u64,
    pub notes: Vec<String>,
    counterexample: Option<Counterexample<P>>,
    diagnosis: Option<&'static Fault<P>>,
    replay: String,
    is_outside: bool,
}

impl<P: Puzzle> Report<P> {
    /// Minimizes and diagnoses the search's failure, if it has one.
    pub fn new(
        subject: &Subject<P>,
        search: Search<P>,
        searched: Duration,
        keep: &KeepArgs,
    ) -> Result<Self> {
        let excused = search.tally.excused.map(|(count, why)| {
            format!("{why} It did so on {}; --strict fails it.", counted(count, "case"))
        });
        let mut report = Self {
            tally: search.tally,
            seconds: searched.as_secs_f64(),
            seed: 0,
            notes: excused.into_iter().collect(),
            counterexample: None,
            diagnosis: None,
            replay: String::new(),
            is_outside: subject.outside.is_some(),
        };
        if let Some(failing) = search.failure {
            report.investigate(subject, failing, keep)?;
        }
        Ok(report)
    }

    fn investigate(
        &mut self,
        subject: &Subject<P>,
        (case, failure): (P, Failure),
        keep: &KeepArgs,
    ) -> Result<()> {
        tell(&format!(
            "First failing case ({}), now minimizing: {}",
            failure.verdict,
            to_json(&case, None)
        ));
        let progress = spinner("minimizing");
        let show = |best: &P, calls: u64| {
            progress.set_message(format!(
                "minimizing: size {} after {calls} calls",
                P::SPEC.format_size(best.size())
            ))
        };
        let (domain, budget) = subject.budget(failure.verdict, keep.minimize_time);
        let smallest = minimize(subject.candidate, (case, failure), domain, budget, &show)?;

        if subject.outside.is_some()
            && matches!(smallest.verdict(), Verdict::WrongAnswer | Verdict::Crash)
        {
            progress.set_message("comparing with known mistakes");
            if !smallest.repeats(subject.candidate)? {
                self.notes.push("It did not fail in the same way on a second run of this case. Look for randomness, uninitialized memory or an index out of range.".to_owned());
            }
            let time = keep.minimize_time.unwrap_or(DIAGNOSIS_TIME);
            self.diagnosis = diagnose(
                subject.candidate,
                (smallest.case(), &smallest.failure),
                budget.jobs,
                time,
            )?;
        }
        let words = ["gridcheck", "minimize", &smallest.case().to_string()].map(str::to_owned);
        let words = words.iter().chain(&subject.replay_words).map(String::as_str);
        self.replay = shlex::try_join(words)?;
        self.counterexample = Some(smallest);
        Ok(())
    }

    pub fn verdict(&self) -> String {
        self.counterexample.as_ref().map_or("pass".to_owned(), |found| found.verdict().to_string())
    }

    /// Saves what was asked for and prints the result. `passed` describes a pass.
    pub fn finish(&self, keep: &KeepArgs, json: bool, passed: &str) -> Result<Status> {
        // A file that cannot be written must not cost the user the report.
        let mut saved = Vec::new();
        let saving =
            self.counterexample.as_ref().map_or(Ok(()), |found| self.save(found, keep, &mut saved));
        let notes: Vec<&str> = self.notes.iter().chain(&saved).map(String::as_str).collect();
        let noted: String =
            notes.iter().map(|note| format!("Note: {}\n", printable(note))).collect();
        print_verdict(&match &self.counterexample {
            _ if json => format!("{}\n", self.to_json(&notes)),
            None => format!("{passed}{noted}"),
            Some(found) => self.to_text(found, &noted),
        })?;
        saving.map(|()| {
            if self.counterexample.is_some() { Status::Disagreement } else { Status::Agreement }
        })
    }

    fn save(
        &self,
        found: &Counterexample<P>,
        keep: &KeepArgs,
        saved: &mut Vec<String>,
    ) -> Result<()> {
        if let Some(folder) = &keep.save {
            saved.push(format!(
                "Saved as {}",
                save::case(folder, found.case(), found.expected())?.display()
            ));
        }
        if let Some(path) = &keep.svg {
            let mut blocks = vec![
                Block::Heading(format!("{}: {}", P::SPEC.name, found.verdict())),
                Block::Picture(&found.problem),
            ];
            blocks.extend(found.answers().into_iter().map(|(tone, line)| Block::Line(tone, line)));
            blocks.extend(found.solution.iter().flat_map(|picture| {
                [Block::Heading(found.solution_heading().to_owned()), Block::Picture(picture)]
            }));
            blocks.extend(self.hint().map(|hint| Block::Line(Tone::Filled, hint)));
            save::svg(path, &to_svg(&blocks))?;
            saved.push(format!("The picture is in {}", path.display()));
        }
        Ok(())
    }

    fn hint(&self) -> Option<String> {
        self.diagnosis.map(|fault| format!("It behaves like a solver that {}.", fault.description))
    }

    fn to_text(&self, found: &Counterexample<P>, notes: &str) -> String {
        let verdict = paint(Tone::Bad, &found.verdict().to_string());
        let mut text = format!(
            "{}: {verdict} after {}\n\n{}",
            P::SPEC.name,
            counted(self.tally.compared, "case"),
            found.describe(paint)
        );
        let output: Vec<&str> = found.failure.output.lines().collect();
        if !output.is_empty() {
            text += "\nWhat it printed on this case:\n\n";
            let cut = (output.len() > OUTPUT_LINES).then_some(&"[the rest is cut off]");
            output
                .iter()
                .take(OUTPUT_LINES)
                .chain(cut)
                .for_each(|line| _ = writeln!(text, "  {}", printable(line)));
        }
        if self.is_outside {
            text += "\nFor the judge's test form:\n\n";
            let answer = found.expected().map(|answer| ("Return", answer.to_string()));
            arguments(found.case())
                .into_iter()
                .chain(answer)
                .for_each(|(name, value)| _ = writeln!(text, "  {name:<10}  {value}"));
        }
        let hint = self.hint().map(|hint| hint + "\n").unwrap_or_default();
        let gap = if hint.is_empty() && notes.is_empty() { "" } else { "\n" };
        format!("{text}{gap}{hint}{notes}\nReplay: {}\n", printable(&self.replay))
    }

    fn to_json(&self, notes: &[&str]) -> Value {
        let counterexample = self.counterexample.as_ref().map(|found| {
            let grids = P::SPEC.parameter_names().into_iter().zip(found.case().grids());
            json!({
                "case": grids.map(|(name, grid)| (name, json!(grid.to_rows::<u8>()))).collect::<Value>(),
                "expected": found.expected().map(answer_json),
                "actual": found.actual().map(answer_json),
                "calls": found.calls(),
                "minimal": found.minimality().to_string(),
                "detail": found.detail(),
                "output": found.failure.output,
                "replay": self.replay,
            })
        });
        json!({
            "puzzle": P::SPEC.name,
            "verdict": self.verdict(),
            "cases": self.tally.compared,
            "skipped": self.tally.skipped,
            "with_reference": self.tally.with_reference,
            "seconds": self.seconds,
            "seed": self.seed,
            "notes": notes,
            "diagnosis": self.diagnosis.map(|fault| fault.name),
            "counterexample": counterexample,
        })
    }
}

pub fn answer_json(answer: Answer) -> Value {
    match answer {
        Answer::Boolean(opens) => opens.into(),
        Answer::Integer(moves) => moves.into(),
    }
}
