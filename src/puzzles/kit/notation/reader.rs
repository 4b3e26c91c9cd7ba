//! Groups grids and answers into cases, one case at a time.

use std::collections::VecDeque;
use std::io::BufRead;

use super::ParseError;
use super::identify::{RawCase, Record, Vocabulary};
use super::items::{Item, Items};
use crate::puzzles::kit::Spec;

/// The cases of a UTF-8 text. It ends at the first error.
pub struct Reader<R> {
    items: Items<R>,
    draft: RawCase,
    after_boundary: bool,
    finished: VecDeque<RawCase>,
    has_ended: bool,
}

impl<R: BufRead> Reader<R> {
    /// Reads cases of any of `puzzles`, or only of `chosen` if there is one.
    pub fn new(input: R, puzzles: &[&'static Spec], chosen: Option<&'static Spec>) -> Self {
        Self {
            items: Items::new(input, Vocabulary::new(puzzles, chosen)),
            draft: RawCase::default(),
            after_boundary: false,
            finished: VecDeque::new(),
            has_ended: false,
        }
    }

    fn read(&mut self) -> Result<Option<Record>, ParseError> {
        while self.finished.is_empty() && !self.has_ended {
            match self.items.next()? {
                Some(item) => self.add(item)?,
                None => {
                    self.has_ended = true;
                    self.finish_draft();
                }
            }
        }
        self.items.lexer.start_case();
        self.finished.pop_front().map(|draft| self.items.vocabulary.identify(draft)).transpose()
    }

    fn add(&mut self, item: Item) -> Result<(), ParseError> {
        match item {
            Item::Boundary => self.after_boundary = true,
            Item::Object(draft) => {
                self.finish_draft();
                self.finished.push_back(draft);
            }
            Item::Answer(answer, line) => {
                if self.draft.answer.is_some() {
                    self.finish_draft();
                }
                self.after_boundary = true;
                self.start_draft_at(line);
                self.draft.answer = Some((answer, line));
            }
            Item::Grid(name, grid) => {
                let is_full =
                    self.items.vocabulary.is_full(&self.draft, grid.line, self.after_boundary)?;
                let repeats =
                    name.is_some() && self.draft.grids.iter().any(|(known, _)| *known == name);
                let is_apart =
                    name.is_none() && self.after_boundary && !self.draft.grids.is_empty();
                if is_full || repeats || is_apart {
                    self.finish_draft();
                }
                self.after_boundary = false;
                self.start_draft_at(grid.line);
                self.draft.grids.push((name, grid));
            }
        }
        Ok(())
    }

    fn start_draft_at(&mut self, line: usize) {
        if self.draft.is_empty() {
            self.draft.line = line;
        }
    }

    fn finish_draft(&mut self) {
        if !self.draft.is_empty() {
            self.finished.push_back(std::mem::take(&mut self.draft));
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Record, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.read();
        if record.is_err() {
            self.has_ended = true;
            self.finished.clear();
        }
        record.transpose()
    }
}
