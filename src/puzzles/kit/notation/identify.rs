//! Tells which puzzle some grids belong to, and validates them.

use super::grids::RawGrid;
use super::{ParseError, fail};
use crate::pasted::Token;
use crate::puzzles::kit::names::simplified;
use crate::puzzles::kit::{Answer, CaseError, Puzzle, Spec, ValidGrids};
use crate::report::nearest;

const ANSWER_NAMES: [&str; 5] = ["answer", "result", "expected", "return", "기댓값"];

/// A valid case of some puzzle, as it stood in a text. [`read_cases`](crate::read_cases) gives them.
#[derive(Clone, Debug)]
pub struct Record {
    #[doc(hidden)]
    pub spec: &'static Spec,
    /// The answer that stood beside the case.
    pub answer: Option<Answer>,
    /// The line on which the case begins.
    pub line: usize,
    grids: ValidGrids,
}

impl Record {
    /// The case, if it is one of this puzzle.
    pub fn case<C: crate::AnyCase>(&self) -> Option<C> {
        (C::SPEC.name == self.spec.name).then(|| self.clone().into_case())
    }

    /// Panics if `P` is not the record's puzzle.
    #[doc(hidden)]
    pub fn into_case<P: Puzzle>(self) -> P {
        assert_eq!(P::SPEC.name, self.spec.name);
        P::from_grids(self.grids)
    }
}

/// The pieces of one case before they are checked.
#[derive(Default)]
pub(super) struct RawCase {
    pub line: usize,
    pub grids: Vec<(Option<&'static str>, RawGrid)>,
    pub answer: Option<(Answer, usize)>,
    pub unknown_fields: Vec<String>,
}

impl RawCase {
    pub fn is_empty(&self) -> bool {
        self.grids.is_empty() && self.answer.is_none()
    }

    fn first_name(&self) -> Option<&'static str> {
        self.grids.iter().find_map(|(name, _)| *name)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Grid(&'static str),
    Answer,
}

impl Field {
    pub fn name(self) -> &'static str {
        if let Self::Grid(name) = self { name } else { ANSWER_NAMES[0] }
    }
}

/// The puzzles that a text may hold.
#[derive(Clone)]
pub(super) struct Vocabulary {
    puzzles: Vec<&'static Spec>,
    chosen: Option<&'static Spec>,
}

impl Vocabulary {
    pub fn new(puzzles: &[&'static Spec], chosen: Option<&'static Spec>) -> Self {
        let only = (puzzles.len() == 1).then(|| puzzles[0]);
        Self { puzzles: puzzles.to_vec(), chosen: chosen.or(only) }
    }

    fn grid_names(&self) -> impl Iterator<Item = &'static str> {
        self.puzzles.iter().flat_map(|spec| spec.parameters).map(|parameter| parameter.name)
    }

    pub fn field(&self, word: &str) -> Option<Field> {
        let word = simplified(word);
        let grid = self.grid_names().find(|name| name.eq_ignore_ascii_case(&word));
        grid.map(Field::Grid).or(ANSWER_NAMES.contains(&word.as_str()).then_some(Field::Answer))
    }

    fn words(&self) -> impl Iterator<Item = &'static str> {
        self.grid_names().chain(ANSWER_NAMES).chain(["true", "false"])
    }

    pub fn is_typo(&self, word: &str) -> bool {
        self.words()
            .any(|known| 3 * strsim::osa_distance(known, word) <= known.chars().count().min(6))
    }

    /// Explains a word that names nothing.
    pub fn unknown(&self, word: &str) -> String {
        let names = Vec::from_iter(self.grid_names()).join(", ");
        let advice = match nearest(word, &Vec::from_iter(self.words())) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("grids are named {names}, or not at all"),
        };
        format!("unknown word {}: {advice}", Token::Word(word.to_owned()))
    }

    fn owner(&self, name: &str) -> Option<&'static Spec> {
        self.puzzles.iter().copied().find(|spec| spec.parameter_names().contains(&name))
    }

    /// Whether the draft has all its grids, asked when another one begins on `line`.
    pub fn is_full(
        &self,
        draft: &RawCase,
        line: usize,
        after_boundary: bool,
    ) -> Result<bool, ParseError> {
        let most = self.puzzles.iter().map(|spec| spec.parameters.len()).max().unwrap_or(0);
        match draft.first_name().and_then(|name| self.owner(name)).or(self.chosen) {
            Some(spec) => Ok(draft.grids.len() >= spec.parameters.len()),
            None if draft.grids.len() < most => Ok(false),
            None if after_boundary => Ok(true),
            None => fail(
                line,
                "cannot tell which of these unnamed grids belong together: pass --puzzle",
            ),
        }
    }

    pub fn identify(&self, draft: RawCase) -> Result<Record, ParseError> {
        let fail = |cause: String| fail(draft.line, cause);
        if draft.grids.is_empty() {
            return fail(match draft.unknown_fields.first() {
                Some(field) if field == "puzzle" => "this report has no counterexample".to_owned(),
                Some(field) => self.unknown(field),
                None => "an answer stands here without a case".to_owned(),
            });
        }
        match (draft.first_name().and_then(|name| self.owner(name)), self.chosen) {
            (Some(named), Some(chosen)) if named.name != chosen.name => {
                fail(format!("this is a {} case, but the puzzle is {}", named.name, chosen.name))
            }
            (Some(spec), _) | (None, Some(spec)) => self.build(spec, &draft),
            (None, None) => self.infer(&draft),
        }
    }

    /// Unnamed grids belong to a puzzle if they are valid for it and for no other.
    fn infer(&self, draft: &RawCase) -> Result<Record, ParseError> {
        let (mut valid, mut invalid) = (Vec::new(), Vec::new());
        for spec in self.puzzles.iter().filter(|spec| spec.parameters.len() == draft.grids.len()) {
            match self.build(spec, draft) {
                Ok(record) => valid.push(record),
                Err(error) => invalid.push((spec.name, error)),
            }
        }
        if valid.len() > 1 {
            let names = Vec::from_iter(valid.iter().map(|record| record.spec.name)).join(" or ");
            return fail(draft.line, format!("this could be {names}: pass --puzzle"));
        }
        let line = invalid.iter().map(|(_, error)| error.line).max().unwrap_or(draft.line);
        let causes = invalid.iter().map(|(name, error)| format!("as {name}, {}; ", error.cause));
        let cause = String::from_iter(causes) + "if the puzzle is another one, pass --puzzle";
        valid.pop().ok_or(ParseError::new(line, cause))
    }

    fn build(&self, spec: &'static Spec, draft: &RawCase) -> Result<Record, ParseError> {
        let (puzzle, names) = (spec.name, spec.parameter_names());
        let is_foreign =
            |(name, _): &&(Option<&str>, RawGrid)| name.is_some_and(|name| !names.contains(&name));
        if let Some((Some(name), grid)) = draft.grids.iter().find(is_foreign) {
            return fail(grid.line, format!("a {puzzle} case has no grid named {name}"));
        }
        let mut unnamed = draft.grids.iter().filter(|(name, _)| name.is_none());
        let mut find = |wanted: &'static str| {
            let named = draft.grids.iter().find(|(name, _)| *name == Some(wanted));
            named.or_else(|| unnamed.next()).map(|(_, grid)| grid).ok_or_else(|| {
                let typos =
                    draft.unknown_fields.iter().map(|it| format!(" ({})", self.unknown(it)));
                let cause = format!("this {puzzle} case is missing the grid `{wanted}`");
                ParseError::new(draft.line, cause + &String::from_iter(typos.take(1)))
            })
        };
        let raw: Vec<&RawGrid> = names.iter().map(|name| find(name)).collect::<Result<_, _>>()?;
        let lists: Vec<&[Vec<i64>]> = raw.iter().map(|grid| grid.rows.as_slice()).collect();
        let grids = spec.validate(&lists).map_err(|error| {
            let (name, row) = match error {
                CaseError::Ragged { grid, row, .. } | CaseError::Value { grid, row, .. } => {
                    (grid, Some(row))
                }
                CaseError::Side { grid, .. } | CaseError::Shape { grid, .. } => (grid, None),
            };
            let grid =
                names.iter().zip(&raw).find(|(known, _)| **known == name).map(|(_, grid)| grid);
            let line =
                grid.map_or(draft.line, |grid| row.map_or(grid.line, |row| grid.row_lines[row]));
            ParseError::new(line, error.to_string())
        })?;
        if let Some((answer, line)) = draft.answer.filter(|(it, _)| it.kind() != spec.answer) {
            let kind = spec.answer.describe();
            return fail(line, format!("the answer of a {puzzle} case is {kind}, not {answer}"));
        }
        Ok(Record { spec, answer: draft.answer.map(|(answer, _)| answer), line: draft.line, grids })
    }
}
