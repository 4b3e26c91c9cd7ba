//! What `gridcheck init` writes beside a solution: a draft of the format, and starters.
//!
//! A program's format is drafted from its samples, with names from its `readings`. A function's
//! comes from `of_signature`. What cannot be drafted gets one of the `starters`.

mod of_signature;
mod readings;
mod starters;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub(super) use starters::is_untouched_starter;

use super::Content;
use super::files::{folder_of, of_role};
use super::given::{CaseReader, inputs_in};
use super::helper::HelperRole;
use crate::format::draft::{self, Tightness};
use crate::report::{as_argument, command_line};
use crate::runner::{Signature, Source};

/// What has been done, and what the user is to do.
#[derive(Default)]
pub struct Started {
    pub written: Vec<PathBuf>,
    /// Sentences.
    pub story: Vec<String>,
    /// The command to run next.
    pub next: String,
}

/// `piped` gives standard input, which is asked for only if there is no sample. Nothing is overwritten.
pub fn start(
    file: &Path,
    function: Option<&str>,
    piped: impl FnOnce() -> Result<String>,
) -> Result<Started> {
    let mut source = Source::read(file, &[])?;
    let is_chosen = source.choose_entry(function);
    let signature = match source.is_only_a_function() {
        true => is_chosen.map(|()| source.signature(1).cloned())?,
        false => None,
    };
    let (folder, mut started) = (folder_of(file), Started::default());
    let mut words = vec!["gridcheck".to_owned(), "check".to_owned(), as_argument(file)];
    words.extend(function.map(|name| format!("--function={name}")));
    started.next = command_line(&words);

    let makers = [HelperRole::Format, HelperRole::Generator]
        .into_iter()
        .flat_map(|role| of_role(folder, role));
    let (starters, kept): (Vec<_>, Vec<_>) = makers.partition(|path| is_untouched_starter(path));
    if kept.is_empty() {
        let samples = started.samples(file, signature.as_ref(), piped)?;
        started.draft(&source, folder, signature.as_ref(), &samples, starters.is_empty())?;
    }
    let references = of_role(folder, HelperRole::Reference);
    if references.is_empty() && of_role(folder, HelperRole::Interactor).is_empty() {
        started.write(folder.join("reference.py"), &starters::reference(signature.as_ref()))?;
        started.story.push(tr!(
            "Any accepted solution can be the reference, in any language: pass --reference FILE. \
             Without one, a check still finds crashes and timeouts."
        ));
    }
    let kept = kept
        .iter()
        .chain(&references)
        .map(|path| tr!("Kept {}, which is there already", path.display()));
    started.story.splice(..0, kept);
    Ok(started)
}

impl Started {
    fn samples(
        &mut self,
        file: &Path,
        signature: Option<&Signature>,
        piped: impl FnOnce() -> Result<String>,
    ) -> Result<Vec<Content>> {
        let names = signature.map(Signature::names);
        let reader = CaseReader { names: names.as_deref() };
        let folder =
            super::files::tests_in(folder_of(file)).unwrap_or(folder_of(file).join("test"));
        if folder.is_dir() && !inputs_in(&folder)?.is_empty() {
            return Ok(reader
                .read_samples(&folder)?
                .into_iter()
                .map(|input| input.content)
                .collect());
        }
        let text = piped()?;
        if text.trim().is_empty() {
            return Ok(Vec::new());
        }
        let sample = reader
            .read_text(&text)
            .with_context(|| tr!("cannot read the case in {name}", name = tr!("standard input")))?;
        std::fs::create_dir_all(&folder)
            .with_context(|| tr!("cannot write {}", folder.display()))?;
        self.write(folder.join("1.in"), &text)?;
        Ok(vec![sample])
    }

    fn draft(
        &mut self,
        source: &Source,
        folder: &Path,
        signature: Option<&Signature>,
        samples: &[Content],
        wants_starter: bool,
    ) -> Result<()> {
        let texts = Vec::from_iter(samples.iter().map(Content::as_str));
        let format = match signature {
            Some(signature) => of_signature::draft(signature, samples),
            None => draft::from_samples(&texts, &readings::of(source), Tightness::Shown),
        };
        if let Some(format) = format {
            let advice =
                tr!("Check the layout, put in the statement's limits, and then delete this line.");
            self.write(
                folder.join("format.txt"),
                &format!("{}  # {advice}\n\n{format}", draft::MARK),
            )?;
            self.story.push(tr!(
                "It is a draft: put in the statement's limits, and delete its first line."
            ));
            return Ok(());
        }
        self.story.push(match samples {
            [] if signature.is_none() => tr!(
                "There is no sample to draft a format from. Save the statement's sample input as {} and run this again, \
                 or pipe it in. Until then, here is a generator to fill in.",
                folder.join("test/1.in").display()
            ),
            _ => tr!("No layout that a format can say fits this input, so here is a generator to fill in."),
        });
        if wants_starter {
            self.write(folder.join("generator.py"), &starters::generator(signature))?;
        }
        Ok(())
    }

    fn write(&mut self, path: PathBuf, text: &str) -> Result<()> {
        let created = File::create_new(&path).and_then(|mut new| new.write_all(text.as_bytes()));
        created.with_context(|| tr!("cannot write {}", path.display()))?;
        self.story.push(tr!("Wrote {}", path.display()));
        self.written.push(path);
        Ok(())
    }
}
