//! How a counterexample of any problem is shown and saved.

use std::path::Path;

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::describe::in_words;
use super::{Answer, Case, Evidence, Occasion, OwnProblem, tree};
use crate::check::problem::first_passing;
use crate::engine::{Finding, Verdict};
use crate::problem::content::{spaced, value_of};
use crate::problem::given::{FORMAT, is_like_a_path};
use crate::problem::input::Origin;
use crate::problem::{AnswerForm, Content, Interface, Oracle, Spacing};
use crate::report::save::{self, Saved};
use crate::report::{
    Exhibit, FormField, Picture, Section, Shown, as_argument, command_line, counted, shortened,
};
use crate::runner::{Parameter, Type};

/// A case with more characters or lines than these is described, and written to a file.
const MOST_CHARACTERS: usize = 2_000;
const MOST_LINES: usize = 60;
const MOST_ANSWER: usize = 400;
const MOST_ANSWER_LINES: usize = 12;
/// Where such a case goes, without `--save`.
const LARGE_CASES: &str = "gridcheck-cases";
/// A longer case does not stand in the replay command itself.
const LONGEST_INLINE: usize = 300;

impl OwnProblem {
    pub(super) fn show(
        &self,
        finding: &Finding<Case, Answer>,
        occasion: &Occasion<Self>,
    ) -> Evidence {
        let case = &finding.case.made.input.content;
        let mut exhibit = self.exhibit(finding);
        exhibit.unread = self.cases.unread_for(&finding.case.made.input.origin).to_vec();
        if finding.failure.verdict == Verdict::WrongAnswer
            && self.judges_answers()
            && is_printable(case)
            && let Some(near) =
                first_passing(occasion.judge, occasion.space.neighbours(&finding.case))
        {
            let lines = marked(&self.flat(&near.made.input.content), &self.flat(case));
            exhibit.sections.push(Section::of_lines(tr!("The nearest case that passes"), lines));
        }
        let unshrunk = match occasion.space.was_read() {
            true => (finding.failure.verdict == Verdict::WrongAnswer && !self.judges_answers())
                .then(|| tr!("The case was not shrunk, since that needs a reference.")),
            false => self.why_unshrunk(finding),
        };
        exhibit.is_unshrunk = unshrunk.is_some() || finding.calls == 0 && !is_printable(case);
        let stumble = occasion.space.shrinker().and_then(|space| space.failure_while_shrinking());
        let stumble =
            stumble.map(|trouble| tr!("Some smaller cases could not be tried: {trouble}", trouble));
        let mut notes = Vec::from_iter(unshrunk.into_iter().chain(stumble));

        let stem = format!(
            "{}-{}",
            self.name.replace(|c: char| !c.is_alphanumeric(), "-"),
            save::digest(case.as_str())
        );
        let stated =
            finding.case.made.input.stated_answer().filter(|_| self.judges.reference.is_none());
        let answered = stated.map(|answer| with_answer(case, &self.names(), answer));
        let argument = replay_argument(case, answered, &stem, occasion.save_folder, &mut notes);
        exhibit.replay = self.replay(occasion, finding.failure.verdict, argument);
        let mut saved =
            json!({ "format": FORMAT, "problem": self.name, "case": exhibit.case.json });
        if let Some(expected) = exhibit.expected.as_ref().filter(|it| !it.json.is_null()) {
            saved["expected"] = expected.json.clone();
        }
        Evidence { exhibit, notes, saved: Saved { stem, text: a_field_to_a_line(&saved) } }
    }

    /// The case and both answers.
    fn exhibit(&self, finding: &Finding<Case, Answer>) -> Exhibit {
        let (case, names) = (&finding.case.made.input.content, self.names());
        let lines = match self.answer_form() {
            _ if !is_printable(case) => in_words(case, &names),
            None | Some(AnswerForm::Results) => self.flat(case),
            Some(_) => drawn(case, &self.parameters),
        };
        let form = Shown { form: Picture::of_lines(lines), json: to_json(case, &names) };
        let show = |answer: &Answer| {
            let standard = finding.failure.expected.as_ref().unwrap_or(answer);
            let [_, answer] = self.interface().compared_parts(case, standard, answer);
            let json = match (self.answer_form(), self.answer_form().map(|_| value_of(&answer))) {
                (_, None) => json!(*answer),
                (Some(AnswerForm::KeptPart), Some(Value::Array(pair))) => {
                    json!({ "length": pair[0], "kept": pair[1] })
                }
                (_, Some(value)) => untagged(&value),
            };
            Shown { form: cut_short(&self.interface().shown(&answer)), json }
        };
        let mut exhibit = Exhibit::new(finding, form).with_answers(&finding.failure, show);
        if let Interface::Dialogue(interactor) = &self.judges.interface {
            exhibit.actual = None;
            exhibit.expected = Some(Shown {
                form: tr!("an answer that {} accepts", interactor.helper.name()),
                json: Value::Null,
            });
            exhibit.dialogue = finding.failure.actual.as_deref().map(str::to_owned);
        }
        if is_printable(case) {
            exhibit.form = self.test_form(case, &exhibit);
        }
        exhibit
    }

    fn answer_form(&self) -> Option<AnswerForm> {
        self.interface().calling().map(|calling| calling.answer)
    }

    fn judges_answers(&self) -> bool {
        self.judges.reference.is_some()
            || self.judges.checker.is_some()
            || matches!(self.judges.interface, Interface::Dialogue(_))
    }

    /// A line for each of the input, each parameter or each call.
    fn flat(&self, case: &Content) -> Vec<String> {
        let arguments = case.arguments();
        match (self.answer_form(), &arguments[..]) {
            (None, _) => case.as_str().lines().map(str::to_owned).collect(),
            (Some(AnswerForm::Results), [Value::Array(names), Value::Array(values)]) => {
                let call = |(name, values): (&Value, &Value)| {
                    let values =
                        Vec::from_iter(values.as_array().into_iter().flatten().map(spaced));
                    format!("{}({})", name.as_str().unwrap_or_default(), values.join(", "))
                };
                names.iter().zip(values).map(call).collect()
            }
            _ => {
                let named = self.names().into_iter().zip(&arguments);
                named.map(|(name, value)| format!("{name} = {}", spaced(value))).collect()
            }
        }
    }

    /// LeetCode takes one value on each line, and Programmers has a box for each.
    fn test_form(&self, case: &Content, exhibit: &Exhibit) -> Vec<FormField> {
        let is_leetcodes = self.interface().calling().is_some_and(|it| it.is_leetcodes);
        let value = |value: &Value| if is_leetcodes { value.to_string() } else { spaced(value) };
        let field = |(name, argument)| FormField { name, value: value(&argument) };
        let mut form = Vec::from_iter(self.names().into_iter().zip(case.arguments()).map(field));
        if let Some(answer) =
            exhibit.expected.as_ref().filter(|_| !form.is_empty() && !is_leetcodes)
        {
            form.push(FormField { name: "Return".to_owned(), value: answer.form.clone() });
        }
        form
    }

    fn why_unshrunk(&self, finding: &Finding<Case, Answer>) -> Option<String> {
        let opaqueness =
            self.cases.generator.as_ref().and_then(|space| space.generator.opaqueness());
        let why = match (&finding.case.made.input.origin, opaqueness) {
            (Origin::Given { name, .. }, _) => tr!(
                "The case is from {name}. It was not shrunk, since the generator did not make it.",
                name
            ),
            (_, Some(why)) if finding.calls == 0 => {
                tr!("The case was not shrunk, since {why}.", why)
            }
            (_, None) => return None,
            (_, Some(why)) => tr!(
                "The case was not shrunk, since {why}. It is the smallest that failed among many.",
                why
            ),
        };
        let has_remedy = self.cases.format.is_none() && self.cases.validator.is_none();
        let remedy = has_remedy.then(|| tr!(" With a format or a validator it would be."));
        Some(why + &remedy.unwrap_or_default())
    }

    fn replay(&self, occasion: &Occasion<Self>, verdict: Verdict, case: Option<String>) -> String {
        // A flag makes a limit hold everywhere, so it stands in only for a page that is gone.
        let lacks = |limit: Verdict| verdict == limit && self.files.is_statement_piped();
        let matching = self.judges.matching;
        let flags = [
            self.judges
                .terms
                .time_limit
                .filter(|_| lacks(Verdict::Timeout))
                .map(|limit| format!("--timeout={}", limit.as_secs_f64())),
            self.judges
                .terms
                .memory_limit_mb
                .filter(|_| lacks(Verdict::OutOfMemory))
                .map(|limit| format!("--memory={limit}")),
            matching.tolerance.map(|tolerance| format!("--tolerance={tolerance:e}")),
            (matching.spacing == Spacing::Always).then(|| "--exact".to_owned()),
            (matching.spacing == Spacing::Never).then(|| "--words".to_owned()),
            matching.ignores_case.then(|| "--ignore-case".to_owned()),
            matching.order.flag().map(str::to_owned),
            (self.answer_form() == Some(AnswerForm::KeptPart))
                .then(|| "--returns-length".to_owned()),
        ];
        let mut words = vec!["gridcheck".to_owned(), "check".to_owned()];
        words
            .extend([occasion.solution_words, occasion.flags, &self.files.replay_words()].concat());
        words.extend(flags.into_iter().flatten());
        words.extend(case.into_iter().flat_map(|case| ["--case".to_owned(), case]));
        command_line(&words)
    }
}

fn cut_short(answer: &str) -> String {
    let mut lines = Vec::from_iter(answer.lines().take(MOST_ANSWER_LINES + 1));
    let more = tr!("[{} in all]", counted(answer.lines().count() as u64, "line"));
    let gap = lines
        .pop_if(|_| answer.lines().count() > MOST_ANSWER_LINES + 1)
        .map(|_| format!("\n{more}"));
    shortened(&lines.join("\n"), MOST_ANSWER) + &gap.unwrap_or_default()
}

fn is_printable(case: &Content) -> bool {
    let is_short = |text: &str| text.len() <= MOST_CHARACTERS && text.lines().count() <= MOST_LINES;
    is_short(case.as_str()) && is_short(&case.to_text())
}

/// Without a reference, a replay needs the answer that came with the case.
fn with_answer(case: &Content, names: &[String], answer: &str) -> String {
    let mut json = to_json(case, names);
    json["expected"] = match case {
        Content::Text(_) => answer.into(),
        Content::Arguments(_) => value_of(answer),
    };
    json.to_string()
}

/// What follows `--case`: the case itself, or a file that is written for it.
fn replay_argument(
    case: &Content,
    answered: Option<String>,
    stem: &str,
    folder: Option<&Path>,
    notes: &mut Vec<String>,
) -> Option<String> {
    let shown = || if is_printable(case) { case.to_text() } else { String::new() };
    let text = answered.clone().unwrap_or_else(shown);
    let is_plain = !text.contains(|c: char| c.is_control() && c != '\n')
        && !Path::new(&text).exists()
        && text != "-";
    if text.len() <= LONGEST_INLINE && is_plain && !text.is_empty() {
        // A command stays on one line, so a program's lines go into a JSON string. So does what
        // would be taken for a file's name.
        return Some(if text.contains('\n') || is_like_a_path(&text) {
            json!({ "input": case.as_str() }).to_string()
        } else {
            text
        });
    }
    let written = save::as_new(
        folder.unwrap_or(Path::new(LARGE_CASES)),
        stem,
        "txt",
        &answered.unwrap_or_else(|| case.to_file()),
    );
    notes.push(
        written.as_ref().map_or_else(ToString::to_string, |path| {
            tr!("The whole case is in {}", path.display())
        }),
    );
    written.ok().map(|path| as_argument(&path))
}

fn to_json(case: &Content, names: &[String]) -> Value {
    match case {
        Content::Arguments(_) => names.iter().cloned().zip(case.arguments()).collect(),
        Content::Text(text) => json!({ "input": **text }),
    }
}

/// What JSON cannot hold, such as a huge integer or NaN, stands in a report as text.
fn untagged(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(untagged).collect(),
        Value::Object(_) => spaced(value).into(),
        _ => value.clone(),
    }
}

/// As `flat`, but with each grid as a grid, and each tree drawn below its array.
fn drawn(case: &Content, parameters: &[Parameter]) -> Vec<String> {
    let mut lines = Vec::new();
    for (Parameter { name, kind, .. }, value) in parameters.iter().zip(case.arguments()) {
        let (heading, below) = match (kind, rows(&value)) {
            (Type::Tree, _) => (format!("{name} = {}", spaced(&value)), tree::lines(&value)),
            (_, None) => (format!("{name} = {}", spaced(&value)), None),
            (_, rows) => (format!("{name} ="), rows),
        };
        lines.push(heading);
        lines.extend(below.into_iter().flatten().map(|line| format!("  {line}")));
    }
    lines
}

/// The rows of a table of values, or of strings that all have one length.
fn rows(value: &Value) -> Option<Vec<String>> {
    let cells = |row: &Value| match row {
        Value::Array(cells) if !cells.iter().any(Value::is_array) => {
            Some(Vec::from_iter(cells.iter().map(spaced)))
        }
        Value::String(text) => Some(text.chars().map(String::from).collect()),
        _ => None,
    };
    let table: Vec<Vec<String>> = value.as_array()?.iter().map(cells).collect::<Option<_>>()?;
    let widest = table.iter().flatten().map(|cell| cell.width()).max()?;
    let row = |row: &Vec<String>| {
        Vec::from_iter(row.iter().map(|cell| " ".repeat(widest - cell.width()) + cell)).join(" ")
    };
    (table.len() > 1 && table.iter().all(|row| row.len() == table[0].len()))
        .then(|| table.iter().map(row).collect())
}

/// The passing case, with a line of `^` under what differs from the failing one.
fn marked(passing: &[String], failing: &[String]) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, line) in passing.iter().enumerate() {
        lines.push(line.clone());
        let other = failing.get(index).map_or("", String::as_str);
        if line != other {
            let [ours, theirs] = [line, other].map(|text: &str| Vec::from_iter(text.chars()));
            let start = ours.iter().zip(&theirs).take_while(|(a, b)| a == b).count();
            let end = ours[start..]
                .iter()
                .rev()
                .zip(theirs[start..].iter().rev())
                .take_while(|(a, b)| a == b)
                .count();
            let width = |letters: &[char]| String::from_iter(letters).width();
            lines.push(
                " ".repeat(width(&ours[..start]))
                    + &"^".repeat(width(&ours[start..ours.len() - end]).max(1)),
            );
        }
    }
    lines.extend((failing.len() > passing.len()).then(|| tr!("^ and nothing after it")));
    lines
}

/// A JSON object as a file's text, which stays short however long its values are.
fn a_field_to_a_line(object: &Value) -> String {
    let fields = object.as_object().into_iter().flatten();
    let lines = fields.map(|(name, value)| format!("  {}: {value}", Value::from(name.as_str())));
    format!("{{\n{}\n}}\n", Vec::from_iter(lines).join(",\n"))
}
