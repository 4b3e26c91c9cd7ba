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
                "replay": exhibit.replay,
            })
        });
        json!({
            "puzzle": self.problem,
            "verdict": exhibit.map_or("pass".to_owned(), |exhibit| exhibit.verdict.to_string()),
            "cases": self.tally.compared,
            "skipped": self.tally.skipped,
            "with_reference": self.tally.with_reference,
            "seconds": self.seconds,
            "seed": self.seed,
            "notes": self.notes,
            "diagnosis": exhibit.and_then(|exhibit| exhibit.diagnosis).map(|(name, _)| name),
            "counterexample": counterexample,
            "toolchain": self.toolchain,
        })
    }
}
