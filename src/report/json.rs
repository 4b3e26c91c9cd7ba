//! The report as JSON. `docs/command-line.md` promises these fields.

use serde_json::{Value, json};

use super::coverage::SizesMet;
use super::{Exhibit, Report, Shown};

impl Report {
    pub fn to_json(&self) -> Value {
        let exhibit = self.exhibit.as_ref();
        let value =
            |answer: &Option<Shown<String>>| answer.as_ref().map(|shown| shown.json.clone());
        let counterexample = exhibit.map(|exhibit| {
            json!({
                "case": exhibit.case.json,
                "expected": value(&exhibit.expected),
                "actual": value(&exhibit.actual),
                "calls": exhibit.calls,
                "minimal": exhibit.minimality.to_string(),
                "detail": exhibit.detail,
                "output": exhibit.output,
                "replay": exhibit.replay,
            })
        });
        // A puzzle's only caveat is that it had few cases, which is no news to whoever chose them.
        let is_as_asked = self
            .coverage
            .as_ref()
            .is_some_and(|it| it.was_count_chosen && matches!(it.sizes, SizesMet::Listed { .. }));
        let caveats = self
            .caveats()
            .into_iter()
            .filter(|_| !is_as_asked)
            .map(|little| tr!("It passed, but {little}.", little));
        let question = exhibit.and_then(Exhibit::question).map(|it| tr!("It failed, but {}", it));
        let notes =
            Vec::from_iter(question.into_iter().chain(self.notes.iter().cloned()).chain(caveats));
        let mut report = json!({
            "puzzle": self.problem,
            "verdict": exhibit.map_or("pass".to_owned(), |exhibit| exhibit.verdict.to_string()),
            "cases": self.tally.compared,
            "skipped": self.tally.skipped,
            "with_reference": self.tally.with_reference,
            "seconds": self.seconds,
            "seed": self.seed,
            "notes": notes,
            "diagnosis": exhibit.and_then(|exhibit| exhibit.diagnosis).map(|it| it.name),
            "counterexample": counterexample,
            "toolchain": self.toolchain,
        });
        if let Some(coverage) = &self.coverage {
            (report["file"], report["coverage"]) = (json!(self.file), coverage.to_json());
            report["coverage"]["rejected"] = json!(self.tally.rejected);
        }
        if let Some(exhibit) = exhibit.filter(|it| !it.unread.is_empty()) {
            report["counterexample"]["unread"] = json!(exhibit.unread);
        }
        if let Some(dialogue) = exhibit.and_then(|exhibit| exhibit.dialogue.as_ref()) {
            report["counterexample"]["dialogue"] = json!(dialogue);
        }
        report
    }
}
