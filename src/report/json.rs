//! The report as JSON. `docs/command-line.md` promises these fields.

use serde_json::{Value, json};

use super::{Report, Shown};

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
            "dialogue": exhibit.dialogue,
                "replay": exhibit.replay,
            })
        });
        let caveats =
            self.caveats().into_iter().map(|little| tr!("It passed, but {little}.", little));
        let notes = Vec::from_iter(self.notes.iter().cloned().chain(caveats));
        json!({
            "puzzle": self.problem,
            "file": self.file,
            "verdict": exhibit.map_or("pass".to_owned(), |exhibit| exhibit.verdict.to_string()),
            "cases": self.tally.compared,
            "skipped": self.tally.skipped,
            "with_reference": self.tally.with_reference,
            "seconds": self.seconds,
            "seed": self.seed,
            "notes": notes,
            "diagnosis": exhibit.and_then(|exhibit| exhibit.diagnosis).map(|(name, _)| name),
            "counterexample": counterexample,
            "toolchain": self.toolchain,
            "coverage": self.coverage.as_ref().map(super::coverage::Coverage::to_json),
        })
    }
}
