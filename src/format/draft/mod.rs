//! Guesses a format from sample inputs.
//!
//! `search` lists the layouts that fit one sample, simplest first. `sketch` is such a layout,
//! and can be tried on the other samples. `limits` then writes down what holds in all of them.

mod limits;
mod search;
mod sketch;

use sketch::{Observed, Sketch};

use super::{Format, Strictness};

/// The first line of a draft. A format that still has it is not used.
pub const MARK: &str = "draft";
/// Layouts are listed for the sample that is nearest to this size. A tiny one fits many, and a huge
/// one takes long.
const TELLING_WORDS: usize = 300;
/// This many layouts that fit are compared with the way in which the solution reads.
const RIVALS: usize = 6;
/// What a layout gains by each of its values that the solution reads in the same way.
const AGREEMENT_BONUS: f64 = 0.4;

/// A value that a solution reads, in the order of its reading.
#[derive(Clone, Debug)]
pub struct Reading {
    /// What the solution calls it.
    pub name: String,
    /// Whether it is one of several on its line.
    pub is_array: bool,
}

/// How a draft's limits are chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tightness {
    /// The ranges that the samples show, and all that holds in them.
    Shown,
    /// As far down as is likely to be legal, for shrinking under a validator.
    Loose,
}

/// The text of a format that reads all of these inputs, or `None` if no layout fits.
pub fn from_samples(samples: &[&str], readings: &[Reading], limits: Tightness) -> Option<String> {
    let samples = Vec::from_iter(samples.iter().map(|text| sketch::lines_of(text)));
    let mut fitting = Vec::new();
    let telling =
        |lines: &&Vec<Vec<&str>>| lines.iter().map(Vec::len).sum::<usize>().abs_diff(TELLING_WORDS);
    let mut candidates = search::Layouts::new(samples.iter().min_by_key(telling)?);
    while fitting.len() < RIVALS
        && let Some((sketch, cost)) = candidates.next_layout()
    {
        let mut observed = Observed::new(&sketch);
        if samples.iter().all(|lines| sketch.reads(lines, &mut observed)) {
            let agreement = sketch.agreement_with(readings);
            fitting.push((cost - AGREEMENT_BONUS * agreement as f64, sketch, observed));
        }
    }
    fitting.sort_by(|first, second| first.0.total_cmp(&second.0));
    let texts =
        samples.iter().map(|lines| String::from_iter(lines.iter().map(|it| it.join(" ") + "\n")));
    let texts = Vec::from_iter(texts);
    fitting
        .iter()
        .find_map(|(_, sketch, observed)| written(sketch, observed, readings, limits, &texts))
}

/// A constraint that the format itself refuses, or that a sample breaks, is left out.
fn written(
    sketch: &Sketch,
    observed: &Observed,
    readings: &[Reading],
    limits: Tightness,
    samples: &[String],
) -> Option<String> {
    let names = sketch.names(observed, readings);
    let layout = sketch.to_text(&names);
    let limits::Constraints { needed, relations } = limits::of(sketch, observed, &names, limits)?;
    let with = |relations: &[String]| {
        format!("{layout}\n{}\n", [&needed[..], relations].concat().join("\n"))
    };
    let is_right = |text: &str| {
        let format = Format::parse(text);
        format
            .is_ok_and(|format| samples.iter().all(|it| format.check(it, Strictness::Full).is_ok()))
    };
    if is_right(&with(&relations)) {
        return Some(with(&relations));
    }
    let mut kept = Vec::new();
    for relation in is_right(&with(&[])).then_some(relations)? {
        kept.push(relation);
        if !is_right(&with(&kept)) {
            kept.pop();
        }
    }
    Some(with(&kept))
}
