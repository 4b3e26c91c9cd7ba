//! How a failing case shrinks: by the generator's own draws, or else by those that a format reads
//! out of it. Without a format, one is inferred, and the validator approves each step.

use std::sync::{Arc, OnceLock};

use super::Case;
use crate::draws::{Made, Script, Simplicity, TapeSpace};
use crate::engine::{Halt, Proposals, Space, Stopped, Walker, Wider};
use crate::format::Format;
use crate::problem::Content;
use crate::problem::generators::Generator;
use crate::problem::input::Origin;
use crate::problem::own::Cases;
use crate::statement::draft::{self, Tightness};

/// A layout is inferred from the failing case and up to this many given ones.
const MOST_EXAMPLES: usize = 4;

pub(crate) struct CaseSpace<'a> {
    cases: &'a Cases,
    /// Set once a format has read the failing case.
    reader: OnceLock<TapeSpace<Generator>>,
}

impl<'a> CaseSpace<'a> {
    pub(super) fn new(cases: &'a Cases) -> Self {
        Self { cases, reader: OnceLock::new() }
    }

    pub(super) fn was_read(&self) -> bool {
        self.reader.get().is_some()
    }

    pub(super) fn neighbours(&self, case: &Case) -> Proposals<'_, Case> {
        match self.shrinker() {
            Some(space) => space.neighbours(case),
            None => Box::new(std::iter::empty()),
        }
    }

    pub(super) fn shrinker(&self) -> Option<&TapeSpace<Generator>> {
        self.reader.get().or(self.cases.generator.as_ref())
    }

    fn format_for(&self, content: &Content) -> Option<Arc<Format>> {
        let (None, Some(_), Content::Text(text)) =
            (&self.cases.format, &self.cases.validator, content)
        else {
            return self.cases.format.clone();
        };
        let given = self.cases.given.iter().map(|case| case.made.input.content.as_str());
        let examples = Vec::from_iter([&**text].into_iter().chain(given.take(MOST_EXAMPLES)));
        let drafted = [&examples[..], &examples[..1]]
            .into_iter()
            .find_map(|it| draft::from_samples(it, Tightness::Loose));
        Some(Format::parse(&drafted?).ok()?.into())
    }

    /// The same case, with the draws that make it.
    fn read(&self, case: &Case) -> Option<Case> {
        let format = self.format_for(&case.made.input.content)?;
        let tape = format.draws_of(case.made.input.content.as_str()).ok()?;
        let reader = TapeSpace::new(Generator::of_format(format, Origin::Edited));
        let Case { made, script } = reader.play(Script::BySite(tape)).ok()??;
        self.reader.set(reader).ok()?;
        Some(Case { made: Made { input: case.made.input.clone(), ..made }, script })
    }
}

impl Space for CaseSpace<'_> {
    type Case = Case;
    type Rank = Simplicity;

    fn rank(&self, case: &Case) -> Self::Rank {
        Simplicity::of(case)
    }

    fn key(&self, case: &Case) -> Vec<u8> {
        case.made.input.content.fingerprint().to_le_bytes().to_vec()
    }

    fn prepare(&self, case: Case) -> Result<Case, Stopped> {
        let is_given = matches!(case.made.input.origin, Origin::Given { .. });
        let case = match &self.cases.generator {
            Some(space) if !is_given => space.prepare(case)?,
            _ => case,
        };
        let is_narrowed_first = !is_given
            && self.cases.generator.as_ref().is_some_and(|it| it.generator.is_shrinkable())
            && self.cases.format.is_none();
        Ok(if case.made.tape.is_some() || is_narrowed_first {
            case
        } else {
            self.read(&case).unwrap_or(case)
        })
    }

    fn is_bulky(&self, case: &Case) -> bool {
        self.shrinker().is_some_and(|space| space.is_bulky(case))
    }

    fn step(&self, walker: &mut dyn Walker<Case>) -> Result<(), Halt> {
        self.shrinker().map_or(Ok(()), |space| space.step(walker))
    }

    fn wider<'a>(&'a self, best: &Case) -> Wider<'a, Case> {
        let nothing = || Box::new(std::iter::empty());
        self.shrinker().map_or_else(
            || Wider { guesses: nothing(), listing: nothing(), is_complete: false },
            |it| it.wider(best),
        )
    }
}
