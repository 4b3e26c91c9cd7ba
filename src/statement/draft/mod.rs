//! Guesses a format from sample inputs.
//!
//! `search` lists the layouts that fit one sample, simplest first, as a format's own text. The
//! format's reader tries them on the other samples. `limits` then writes down what holds in all.

mod limits;
mod names;
mod search;

use limits::Study;
pub(crate) use limits::alphabet;
use search::Search;

use crate::format::{Format, LooseLayout, Observed};

/// A name of the layout, by its place among them.
type Id = usize;

/// Layouts are listed for the sample that is nearest to this size. A tiny one fits many, and a huge
/// one takes long.
const TELLING_WORDS: usize = 300;
/// A sample of a few zeros fits layouts without end.
const MOST_LISTED: usize = 2_000;
/// Of the layouts that fit, this many are tried for one whose limits can be written down.
const MOST_TRIED: usize = 6;

/// How a draft's limits are chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tightness {
    /// The ranges that the samples show, and all that holds in them.
    Shown,
    /// As far down as is likely to be legal, for shrinking under a validator.
    Loose,
}

/// The text of a format that reads all of these inputs, or `None` if no layout fits.
pub fn from_samples(samples: &[&str], limits: Tightness) -> Option<String> {
    let tidy = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ") + "\n";
    let samples: Vec<String> =
        samples.iter().map(|it| it.trim_end().lines().map(tidy).collect()).collect();
    let telling = |sample: &&String| sample.split_whitespace().count().abs_diff(TELLING_WORDS);
    let search = Search::new(samples.iter().min_by_key(telling)?);
    let fitting = search.layouts().take(MOST_LISTED).filter_map(|pieces| {
        let numbered = names::filled_in(&pieces.join("\n"), |id| format!("v{id}"));
        Some((pieces, LooseLayout::parse(&numbered)?.observe(&samples)?))
    });
    fitting
        .take(MOST_TRIED)
        .find_map(|(pieces, values)| written(&pieces, &values, limits, &samples))
}

/// A relation that the format itself refuses beside the others is left out.
fn written(
    pieces: &[String],
    values: &[Observed],
    limits: Tightness,
    samples: &[String],
) -> Option<String> {
    let names = &names::names(values, pieces);
    let layout = &names::filled_in(&(pieces.join("\n") + "\n"), |id| names[id].clone());
    let mut study =
        Study { layout, samples, values, names, limits, needed: Vec::new(), relations: Vec::new() };
    study.run()?;
    let is_right = |text: &String| {
        Format::parse(text).is_ok_and(|format| samples.iter().all(|it| format.check(it).is_ok()))
    };
    let needed = Some(format!("{layout}\n{}\n", study.needed.join("\n"))).filter(is_right)?;
    let with = |text: String, line: &String| {
        Some(format!("{text}{line}\n")).filter(is_right).unwrap_or(text)
    };
    Some(study.relations.iter().fold(needed, with))
}
