//! Opens the format and the generator, which is all that `generate` needs of a problem.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};

use crate::draws::Sizes;
use crate::format::{Format, FormatError};
use crate::problem::generators::Generator;
use crate::problem::input::Origin;
use crate::problem::own::{Cases, MOST_REACH};
use crate::problem::validator::Validator;
use crate::problem::{Care, Content, Files, Workshop};
use crate::statement::translation;

/// `generate` gives up after this many attempts in a row that made no legal case.
const MOST_REJECTED: u64 = 2_000;

/// Legal cases of a format or a generator, as the first that a check would try.
pub fn example_cases(
    files: &Files,
    workshop: &Workshop,
    seed: u64,
    count: u64,
    mut take: impl FnMut(&Content) -> Result<()>,
) -> Result<()> {
    let format = files.format.as_deref().map(read_format).transpose()?;
    let generator = generator_of(files, format.as_ref(), workshop)?;
    let start = |path: &Path| Validator::start(&workshop.read(path)?, workshop);
    let cases = Cases::new(generator, format, files.validator.as_deref().map(start).transpose()?);
    let space = cases.generator.as_ref().context("there is neither a format nor a generator")?;
    space.generator.first_case()?.with_context(no_legal_case)?;
    let (mut number, mut taken, mut rejected) = (0, 0, 0);
    while taken < count {
        match space.numbered(seed, number, Sizes::ANY.up_to(MOST_REACH))? {
            Some(case) if cases.is_legal(&case.made.input, Care::Searching)? => {
                take(&case.made.input.content)?;
                (taken, rejected) = (taken + 1, 0);
            }
            _ => rejected += 1,
        }
        ensure!(rejected < MOST_REJECTED, no_legal_case());
        number += 1;
    }
    Ok(())
}

pub(super) fn no_legal_case() -> String {
    tr!("no case was found that meets all of the format's constraints")
}

pub(super) fn generator_of(
    files: &Files,
    format: Option<&Arc<Format>>,
    workshop: &Workshop,
) -> Result<Option<Generator>> {
    Ok(match &files.generator {
        Some(path) => Some(Generator::of_file(
            &workshop.read(path)?,
            workshop,
            files.generator_arguments.as_deref(),
        )?),
        None => format.map(|format| Generator::of_format(format.clone(), Origin::Drawn)),
    })
}

pub(super) fn read_format(path: &Path) -> Result<Arc<Format>> {
    let name = path.display();
    let text = crate::text::read(path).with_context(|| tr!("cannot read {name}", name))?;
    ensure!(
        !Format::is_draft(&text),
        tr!(
            "{name} is still a draft. Put in the statement's limits, and then delete the line `{}`",
            Format::DRAFT,
            name
        )
    );
    let format = Format::parse(&text).map_err(|errors| {
        let shown = errors.iter().map(|error| {
            let message = match translation(&text, error.line).as_deref() {
                Some([]) => {
                    tr!("a format has no sentences, and this one goes without saying: delete it")
                }
                Some(lines) => tr!("a format has no sentences: write `{}`", lines.join("; ")),
                None => error.message.clone(),
            };
            format!("{name}:{}", FormatError { message, ..*error }.with_excerpt(&text))
        });
        anyhow!(Vec::from_iter(shown).join("\n"))
    });
    Ok(format?.into())
}
