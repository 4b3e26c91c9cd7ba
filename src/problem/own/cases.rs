//! Where a problem's cases come from, and which of them are legal.

use std::sync::{Arc, OnceLock};

use super::Case;
use crate::draws::TapeSpace;
use crate::engine::Stopped;
use crate::format::{Format, Mismatch};
use crate::problem::content::value_of;
use crate::problem::generators::Generator;
use crate::problem::helper::{Helper, citing};
use crate::problem::input::{Input, Origin};
use crate::problem::validator::Validator;
use crate::problem::{Care, Content};
use crate::runner::Way;

pub struct Cases {
    /// The user's own, and then the samples.
    pub given: Vec<Case>,
    /// How many of those are samples.
    pub samples: usize,
    /// `None` if there are only the given cases.
    pub generator: Option<TapeSpace<Generator>>,
    pub format: Option<Arc<Format>>,
    pub validator: Option<Validator>,
    /// What to say if nearly all cases are rejected: why the first was, with that case.
    pub first_objection: OnceLock<String>,
}

impl Cases {
    /// With no given ones.
    pub(super) fn new(
        generator: Option<Generator>,
        format: Option<Arc<Format>>,
        validator: Option<Validator>,
    ) -> Self {
        let generator = generator.map(TapeSpace::new);
        Self {
            given: Vec::new(),
            samples: 0,
            generator,
            format,
            validator,
            first_objection: OnceLock::new(),
        }
    }

    pub(super) fn generator_program(&self) -> Option<&Helper> {
        self.generator.as_ref()?.generator.helper()
    }

    /// The format filters what a generator makes, and the validator what a format makes. Any other
    /// case that the validator rejects is an error.
    pub fn is_legal(
        &self,
        Input { content, origin, .. }: &Input,
        care: Care,
    ) -> Result<bool, Stopped> {
        let way = if care == Care::Confirming { Way::Plain } else { Way::Quick };
        let generator = self.generator_program();
        if let (Origin::Drawn | Origin::Shaped { .. }, Some(generator), Some(format)) =
            (origin, generator, &self.format)
            && let Err(Mismatch { format_line, message, .. }) = format.check(content.as_str())
        {
            self.first_objection.get_or_init(|| {
                tr!(
                    "nearly all cases of {} break the format, such as this one at line {format_line}: {message}",
                    generator.name(),
                    format_line,
                    message
                ) + &citing(content)
            });
            return Ok(false);
        }
        let Some(validator) = &self.validator else { return Ok(true) };
        let source = match (origin, generator) {
            (Origin::Given { name, .. }, _) => name,
            (Origin::Drawn | Origin::Shaped { .. }, Some(generator)) => generator.name(),
            _ => {
                let Some(objection) = validator.objection(content, way)? else { return Ok(true) };
                self.first_objection.get_or_init(|| {
                    tr!("the validator rejects nearly all of the format's cases, such as this one: {objection}", objection) + &citing(content)
                });
                return Ok(false);
            }
        };
        if validator.objection(content, way)?.is_some()
            && let Some(objection) = validator.objection(content, Way::Plain)?
        {
            let text =
                tr!("the validator rejects a case from {source}: {objection}", source, objection);
            return Err(Stopped(text + &citing(content)));
        }
        Ok(true)
    }

    /// The conditions that a case of this origin may break, since the format does not enforce them.
    pub fn unread_for(&self, origin: &Origin) -> &[String] {
        let is_of_format = match origin {
            Origin::Given { .. } => false,
            Origin::Edited => true,
            Origin::Drawn | Origin::Shaped { .. } => {
                self.generator.as_ref().is_some_and(|it| it.generator.helper().is_none())
            }
        };
        self.format.as_ref().filter(|_| is_of_format).map_or(&[], |format| format.unread())
    }

    /// Whether an answer has no value, though each sample's has one.
    pub(super) fn lacks_value(&self, case: &Content, answer: &str) -> bool {
        let is_nothing = |answer: &str| match case {
            Content::Text(_) => answer.trim().is_empty(),
            Content::Arguments(_) => value_of(answer).is_null(),
        };
        let stated = self.given.iter().filter_map(|case| case.made.input.stated_answer());
        is_nothing(answer)
            && stated.map(|it| !is_nothing(it)).reduce(|all, more| all && more) == Some(true)
    }
}
