//! The input format: what a statement's "Input" and "Constraints" say, in nearly the same words.
//!
//! `syntax` turns a text into a `layout` and a list of `constraint`s. By the layout, `text` reads an
//! input into a `case`, which is plain data, and `legal` says whether that meets the constraints.
//! Nothing else has that say. `make` turns draws into cases, and each is written out, read back and
//! judged like any other input. A `loose` layout reads inputs before any constraint is known.

mod case;
mod constraint;
mod error;
mod expression;
mod layout;
mod legal;
mod loose;
mod make;
mod mismatch;
mod predicates;
mod syntax;
mod text;

pub(crate) use case::tree::BinaryTree;
pub use error::FormatError;
pub(crate) use loose::{LooseLayout, Observed};
pub(crate) use predicates::is_predicate;
pub(crate) use syntax::CALLS;
pub(crate) use syntax::lost_power;
pub use text::Mismatch;
pub(crate) use text::number;

use crate::draws::steering::{Counts, Recipe, Values};
use crate::draws::{Generated, Made, Script, Tape, mix, with_draws};
use crate::engine::Stopped;
use case::Case;
use constraint::Constraint;
use layout::Layout;
use make::Plan;
use syntax::{DoubtfulAlphabet, Syntax};

/// The layout and the constraints of a problem's input.
#[derive(Debug)]
pub struct Format {
    layout: Layout,
    constraints: Vec<Constraint>,
    unread: Vec<String>,
    doubtful_alphabets: Vec<DoubtfulAlphabet>,
    plan: Plan,
}

/// A case that the evaluator has accepted.
struct Legal {
    text: String,
    case: Case,
}

impl Format {
    /// The first line of a draft. A format that still has it is not used.
    pub const DRAFT: &str = "draft";

    /// Reads a format's text, or names each of its faulty lines.
    pub fn parse(text: &str) -> Result<Self, Vec<FormatError>> {
        let Syntax { mut layout, constraints, unread, doubtful_alphabets, faults } =
            syntax::parse(text).map_err(|error| vec![error])?;
        let plan = Plan::new(&layout, &constraints, &|var| faults.touch(&layout, var));
        let plan = match (plan, faults.errors) {
            (Ok(plan), errors) if errors.is_empty() => plan,
            (plan, mut errors) => {
                errors.extend(plan.err().into_iter().flatten());
                errors.sort_by_key(|error| (error.line, error.column));
                return Err(errors);
            }
        };
        layout.allow_empty_strings(|length| plan.may_be_zero(length));
        Ok(Self { layout, constraints, unread, doubtful_alphabets, plan })
    }

    /// Whether the text is a draft that nobody has looked at yet.
    pub fn is_draft(text: &str) -> bool {
        let mut lines = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
        lines.find(|line| !line.is_empty()) == Some(Self::DRAFT)
    }

    /// The names of a function's arguments. `None` for a program's input.
    pub fn arguments(&self) -> Option<&[String]> {
        self.layout.arguments.as_deref()
    }

    /// The name of the class, if the input is a sequence of calls.
    pub fn class(&self) -> Option<&str> {
        self.layout.class.as_deref()
    }

    /// Whether a sequence of calls may have this method.
    pub fn calls(&self, method: &str) -> bool {
        self.layout.has_literal(method)
    }

    /// The conditions that it states, and does not enforce.
    pub fn unread(&self) -> &[String] {
        &self.unread
    }

    /// Says whether a program's input, or a JSON array of arguments, is legal.
    pub fn check(&self, input: &str) -> Result<(), Mismatch> {
        self.read(input).map(drop)
    }

    /// Whether all of these inputs are legal by a text, which need not bound its names or have any
    /// legal case. `None` if the text has a faulty line.
    pub fn admits(text: &str, inputs: &[impl AsRef<str>]) -> Option<bool> {
        let Syntax { mut layout, constraints, faults, .. } = syntax::parse(text).ok()?;
        layout.allow_empty_strings(|_| true);
        let is_legal = |input: &str| {
            let case = text::read(&layout, &constraints, input);
            case.is_ok_and(|case| legal::check(&layout, &constraints, &case).is_ok())
        };
        faults.errors.is_empty().then(|| inputs.iter().all(|input| is_legal(input.as_ref())))
    }

    /// Whether an input has the layout, whatever its values are.
    pub fn has_layout_of(&self, input: &str) -> bool {
        text::read(&self.layout, &self.constraints, input).is_ok()
    }

    fn read(&self, input: &str) -> Result<Case, Mismatch> {
        let case = text::read(&self.layout, &self.constraints, input)?;
        match legal::check(&self.layout, &self.constraints, &case) {
            Ok(()) => Ok(case),
            Err(breach) => Err(self.explain(&breach, &case, input)),
        }
    }

    /// The draws that make a legal input, for [`Script::BySite`].
    pub(crate) fn draws_of(&self, input: &str) -> Result<Tape, Mismatch> {
        Ok(self.tape_of(&self.read(input)?))
    }

    fn tape_of(&self, case: &Case) -> Tape {
        make::tape_of(&self.layout, &self.plan, case)
    }

    /// The legal case that a script's draws make: a program's input, or a JSON array of arguments.
    pub(crate) fn generate(
        &self,
        script: &Script,
        records: bool,
    ) -> Result<Generated<String>, Stopped> {
        let is_new = matches!(script, Script::Fresh(_) | Script::Bytes(_));
        let generated = with_draws(script, records && !is_new, |draws| {
            make::legal_case(&self.layout, &self.constraints, &self.plan, draws, |case| {
                self.judge(case)
            })
        })?;
        let Made { input, draws, size, spelling, tape, reached: room } = match generated {
            Generated::Made(made) => made,
            Generated::Rejected => return Ok(Generated::Rejected),
            Generated::Overran => return Ok(Generated::Overran),
        };
        let Legal { text, case } =
            input.map_err(|error| Stopped(tr!("the format, at {error}", error)))?;
        // The draws of a new case need not make it again, but its values do.
        if records
            && is_new
            && let Generated::Made(again) =
                self.generate(&Script::BySite(self.tape_of(&case)), true)?
            && again.input == text
        {
            return Ok(Generated::Made(again));
        }
        let reached = make::reached(&self.layout, &self.plan, &case, &room);
        Ok(Generated::Made(Made { input: text, draws, size, spelling, tape, reached }))
    }

    /// A made case is judged as a solution will see it: by its text.
    fn judge(&self, made: Case) -> Option<Legal> {
        let text = text::write(&self.layout, &made);
        drop(made);
        let case = text::read(&self.layout, &self.constraints, &text).ok()?;
        legal::check(&self.layout, &self.constraints, &case).ok()?;
        Some(Legal { text, case })
    }

    /// Reads a legal case and makes it again from its draws. `None` if those make no case.
    pub fn remake(&self, input: &str) -> Result<Option<String>, Mismatch> {
        Ok(self.made_by(&Script::BySite(self.draws_of(input)?)))
    }

    /// The case that these bytes make, as a fuzzer's.
    pub fn case_from_bytes(&self, bytes: &[u8]) -> Option<String> {
        self.made_by(&Script::Bytes(bytes.into()))
    }

    /// A small new case, steered as in a search.
    pub fn case_from_seed(&self, seed: u64) -> Option<String> {
        const MOST_DRAWS: usize = 1 << 12;
        let calm = Recipe::calm(mix(seed, 0), MOST_DRAWS);
        let styled = Recipe {
            counts: Counts::Within(1 + seed % 32),
            values: Values::Styled,
            ..calm.clone()
        };
        self.made_by(&Script::Fresh(if seed.is_multiple_of(4) { calm } else { styled }))
    }

    fn made_by(&self, script: &Script) -> Option<String> {
        let generated = self.generate(script, false);
        if let Ok(Generated::Made(made)) = generated { Some(made.input) } else { None }
    }

    /// The name of the count that draws at a site.
    pub(crate) fn name_at(&self, site: crate::draws::Site) -> Option<&str> {
        self.layout.variables.get(make::var_at(site)).map(|variable| variable.name.as_str())
    }

    /// The line under `either` that a site stands for, if it is no count.
    pub(crate) fn line_at(&self, site: crate::draws::Site) -> Option<usize> {
        make::line_at(site)
    }

    /// The most that a count can be.
    pub(crate) fn limit_at(&self, site: crate::draws::Site) -> i128 {
        self.plan.most(make::var_at(site))
    }
}
