//! What a page says about judging: the limits, and when two answers are the same.

use std::fmt;
use std::time::Duration;

use super::page::Page;
use crate::text::pattern;

const TIME: &str = r"(?i)(?:time limit(?: per test)?|시간 제한)[\s:]*(?:메모리 제한\D*)?(\d+(?:\.\d+)?)\s*(ms|milli|s|초)";
const MEMORY: &str =
    r"(?i)(?:memory limit(?: per test)?[\s:]*|초(?: \([^)]*\))?\s*)(\d+)\s*(?:mi?b|megabytes)";
/// A sentence about an allowed error has one of these words, and a small power of ten.
const ERROR: &str = r"(?i)\b(?:error|within|precision|accura|accepted|correct)|오차";
const SMALL_POWER: &str = r"(?:(?<factor>\d)\s*(?:[·⋅×]|\\cdot|\\times)\s*|\b)10\s*\^?\s*\{?\s*[-−–]\s*(?<power>\d+)|(?<whole>\b\de-\d+|\b0\.0*[1-9]\b)(?:[^%]|$)|at least (?<digits>\d+) (?:digits after|decimal)";
const ANY_CASE: &str = r"(?i)\b(?:can|may) (?:be )?(?:print|output|write|written|use)[^.]*(?:(?:any|either|arbitrary) (?:letter )?(?:case|register)|upper ?(?:case)? or lower ?case|lower ?(?:case)? or upper ?case)|(?:letters?|answers?|yes.?|no.?|print \w+),? \(?in (?:any|either|arbitrary) (?:letter )?(?:case|register)|(?:is|are|\() ?case[- ]insensitive|not case[- ]sensitive|대소문자[를는]? ?(?:구분|구별)하지";
/// A sentence about the answer has one of these words.
const ANSWERING: &str =
    r"(?i)\b(?:return|print|output|answer|result|accepted|considered correct)|출력";
const ANY_ORDER: &str = r"(?i)\b(?:return|print|output)(?:ed)?(?: [\w-]+){0,5} in (?:any|arbitrary) order|order [^.]*(?:(?:does not|doesn.t) matter|may be changed)|(?:순서[는에]? ?(?:상관|관계) ?없|아무 순서)";
const SEVERAL: [&str; 10] = [
    r"\b(?:print|output)\b[^.]*\bany (?:valid|suitable|such|possible|set)\b",
    r"\b(?:multiple|several|many|more than one|two or more) (?:\w+ ){0,3}(?:answers?|solutions?|ways?|results?|options?|possibilities)\b[^.]*\b(?:any|accepted|whichever)",
    r"\b(?:return|print|output|find|show|construct|give) (?:\w+ )?(?:any|an arbitrary|one such|one of (?:them|such|the possible)|one possible|one way)\b",
    r"\bany (?:\w+ ){0,5}(?:is|will be|are) (?:also )?(?:accepted|considered correct|fine)",
    r"\b(?:print|output|construct|find) (?:an?|one) (?:sequence|way|arrangement|permutation|assignment|grid|graph|tree|set|array|order|solution|pair)s? (?:\w+ ){0,3}(?:that|which|satisfying|such that|where)",
    r"(?m)(?:^|\. )(?:create|construct) (?:an?|one)\b[^.]*\b(?:satisf|such that|so that)",
    r"\bprint\b[^.]*\b(?:a desired|such an? (?:way|graph|sequence|grid|string|tree)|(?:you|is) constructed)\b|\bif such an? \w+ exists, print (?:it|one)\b|\bconstructed (?:graph|grid|sequence|tree)",
    r"\bwhichever you\b|\beither (?:one |of them )?(?:is|will be) (?:fine|accepted|ok)|\b(?:print|output|return) either(?: one| of them)?[.)]",
    r"\b(?:absolute|relative) error|\berror\b(?:[^.]|\.\d)*\baccepted",
    "아무거나|그 ?중 하나|아무 것이나|여러 ?가지(?:인|일|라면)",
];
/// A sample's explanation or the page's head may be all that tells of a checker.
const JUDGED_FREELY: &str = r"(?i)\b(?:this (?:solution|output|answer) will be|(?:will|would) also be|(?:is|are) also) (?:accepted|considered correct|judged as correct)|스페셜 저지";
/// This frees the order of something, and it is not known of what.
const SOME_ORDER: &str =
    r"(?i)\b(?:return|print|output|answer|result)[^.]*\bin (?:any|arbitrary) order";
/// In this the order is that within each part of the answer.
const INNER_ORDER: &str =
    r"(?i)\b(?:in|inside|within) (?:each \w+|the \w+s) (?:may|can|in)\b[^.]*order";
/// In these the order is that of the task's own steps.
const ORDER_OF_STEPS: &str = r"(?i)\b(?:by|after|when) \w+ing\b[^.,]*\bin (?:any|arbitrary) order";
/// These have "any", and leave the answer as it is.
const OTHER_ANY: &str = r"(?i)\bany (?:letter )?(?:case|order|register)|\bif any\b|\breturn true\b[^.]*|(?:each|every|any) (?:letter|character)|any of .{0,3}yes|여러 ?가지[^.]*(?:사전|가장)";
const INTERACTIVE: &str =
    r"(?i)\bis (?:an? )?interactive|\b(?:this|the) interactive (?:task|problem)|인터랙티브";

/// The terms of a problem. Each has the line by which a file keeps it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Terms {
    /// `time-limit 2`, in seconds.
    pub time_limit: Option<Duration>,
    /// `memory-limit 256`, in megabytes.
    pub memory_limit_mb: Option<u64>,
    /// `tolerance 1e-6`
    pub tolerance: Option<f64>,
    /// `ignore-case`
    pub ignores_case: bool,
    /// `any-order`
    pub allows_any_order: bool,
    /// `several-answers`
    pub has_several_answers: bool,
    /// `interactive`
    pub is_interactive: bool,
}

impl Terms {
    pub(super) fn of(page: &Page) -> Self {
        let plain =
            |lines: &[String]| lines.join("\n").replace(['$', '`', '*'], "").replace('\u{a0}', " ");
        let (output, whole) = (plain(&page.output), page.whole.replace(['$', '`', '*'], ""));
        let text = format!("{}\n{}\n{output}", plain(&page.story), plain(&page.constraints));
        let answering = pattern(ANSWERING);
        let about_answers = Vec::from_iter(text.lines().filter(|line| {
            output.contains(line)
                || answering.is_match(line)
                || line.contains("ind ")
                || line.starts_with("Construct")
                || line.starts_with("Create")
        }))
        .join("\n");
        let time_limit = pattern(TIME).captures(&whole).and_then(|found| {
            let unit = if found[2].to_lowercase().starts_with('m') { 1e-3 } else { 1.0 };
            Duration::try_from_secs_f64(found[1].parse::<f64>().ok()? * unit)
                .ok()
                .filter(|it| !it.is_zero())
        });
        let (error, small_power) = (pattern(ERROR), pattern(SMALL_POWER));
        let about_errors = about_answers
            .lines()
            .filter(|line| error.is_match(line) && (!page.is_function || line.contains("ithin")));
        let tolerance =
            about_errors.filter_map(|line| small_power.captures(line)).find_map(|found| {
                let factor = found.name("factor").map_or("1", |it| it.as_str());
                let written = match found.name("power").or(found.name("digits")) {
                    Some(power) => format!("{factor}e-{}", power.as_str()),
                    None => found["whole"].to_owned(),
                };
                written.parse().ok().filter(|it| *it < 1.0)
            });
        // An error whose size was not found leaves answers open too.
        let about_choice = pattern(OTHER_ANY).replace_all(&about_answers, "-").to_lowercase();
        let is_open = |words: &&str| {
            pattern(words).is_match(&about_choice)
                && (tolerance.is_none() || !words.contains("error"))
        };
        let about_order = if page.is_function { &about_answers } else { &output };
        let about_order = pattern(ORDER_OF_STEPS).replace_all(about_order, "");
        let allows_any_order =
            pattern(ANY_ORDER).is_match(&pattern(INNER_ORDER).replace_all(&about_order, ""));
        let ignores_case = pattern(ANY_CASE).is_match(&output);
        Self {
            time_limit,
            memory_limit_mb: pattern(MEMORY)
                .captures(&whole)
                .and_then(|it| it[1].parse().ok())
                .filter(|it| *it > 0),
            tolerance,
            ignores_case,
            allows_any_order,
            has_several_answers: SEVERAL.iter().any(is_open)
                || !allows_any_order && pattern(SOME_ORDER).is_match(&about_order)
                || pattern(JUDGED_FREELY).is_match(&whole)
                    && tolerance.is_none()
                    && !ignores_case
                    && !allows_any_order,
            is_interactive: page.has_interaction
                || !page.is_function && pattern(INTERACTIVE).is_match(&text),
        }
    }

    /// Reads what [`fmt::Display`] writes. The error is the number of a line that is no term.
    pub fn parse(text: &str) -> Result<Self, usize> {
        let mut terms = Self::default();
        for (number, line) in (1_usize..).zip(text.lines()) {
            let line = line.split('#').next().unwrap_or_default().to_lowercase();
            terms.add(&Vec::from_iter(line.split_whitespace())).ok_or(number)?;
        }
        Ok(terms)
    }

    fn add(&mut self, words: &[&str]) -> Option<()> {
        match words {
            [] => {}
            ["time-limit", seconds] => {
                self.time_limit = Some(
                    Duration::try_from_secs_f64(seconds.parse().ok()?)
                        .ok()
                        .filter(|it| !it.is_zero())?,
                )
            }
            ["memory-limit", megabytes] => {
                self.memory_limit_mb = Some(megabytes.parse().ok().filter(|it| *it > 0)?)
            }
            ["tolerance", error] => {
                self.tolerance = Some(error.parse().ok().filter(|it| (0.0..1.0).contains(it))?)
            }
            ["ignore-case"] => self.ignores_case = true,
            ["any-order"] => self.allows_any_order = true,
            ["several-answers"] => self.has_several_answers = true,
            ["interactive"] => self.is_interactive = true,
            _ => return None,
        }
        Some(())
    }
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = [
            self.time_limit.map(|it| format!("time-limit {}", it.as_secs_f64())),
            self.memory_limit_mb.map(|it| format!("memory-limit {it}")),
            self.tolerance.map(|it| format!("tolerance {it:e}")),
            self.ignores_case.then(|| "ignore-case".to_owned()),
            self.allows_any_order.then(|| "any-order".to_owned()),
            self.has_several_answers.then(|| "several-answers".to_owned()),
            self.is_interactive.then(|| "interactive".to_owned()),
        ];
        lines.iter().flatten().try_for_each(|line| writeln!(f, "{line}"))
    }
}
