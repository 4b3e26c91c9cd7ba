//! Reads an input by a format: checks that it is legal, and returns the draws that make it.
//!
//! It walks the layout as `make` does, but takes each value from the input. `values` checks single
//! ones, and `structures` graphs and trees. With those draws, any case can be shrunk.

mod values;

mod structures;

use std::collections::HashSet;

use super::cursor::Cursor;
use super::expression::{Bounds, Condition, Expression, Relation, Term};
use super::lexer::is_too_large;
use super::model::{BlockId, Format, Node, Part, RepeatEnd, Var};
use super::state::State;
use crate::draws::{Draw, Script, Site, Tape};
use crate::report::shortened;

const LONGEST_SHOWN: usize = 30;

/// Where an input and a format part.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// Counted from 1. A function's arguments are all on line 1.
    pub input_line: usize,
    /// Counted from 1.
    pub format_line: usize,
    /// What is wrong.
    pub message: String,
}

/// What an input is held to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    /// Every constraint.
    Full,
    /// Only the layout, with the lengths of strings where they equal something.
    Layout,
}

/// What is kept of one name during a run of its repeat.
#[derive(Clone, Default)]
struct ReadSoFar {
    seen: HashSet<(Vec<i128>, String)>,
    last: Option<(i128, String)>,
    ends: Vec<usize>,
}

struct InputReader<'a> {
    format: &'a Format,
    strictness: Strictness,
    state: State<'a>,
    cursor: Cursor<'a>,
    columns: Vec<ReadSoFar>,
    format_line: usize,
    turns: usize,
    draws: Vec<Draw>,
}

type Read<T> = Result<T, Mismatch>;

impl Format {
    /// Says whether a program's input, or a JSON array of arguments, is one of this format's.
    pub fn check(&self, case: &str, strictness: Strictness) -> Read<()> {
        self.read(case, strictness).map(drop)
    }

    /// The draws are for [`Script::BySite`].
    pub(crate) fn read(&self, case: &str, strictness: Strictness) -> Read<Tape> {
        let mut reader = InputReader {
            format: self,
            strictness,
            state: State::new(self),
            cursor: Cursor::new(case, self.arguments.is_some()),
            columns: vec![ReadSoFar::default(); self.variables.len()],
            format_line: 1,
            turns: 0,
            draws: Vec::new(),
        };
        reader.nodes(&self.layout)?;
        if !reader.cursor.is_at_end() {
            return Err(reader.unexpected(&tr!("the end of the input")));
        }
        match reader.state.broken_by_totals().filter(|_| strictness == Strictness::Full) {
            Some(broken) => {
                Err(reader.mismatch_at(broken.place.line, tr!("the sum breaks this constraint")))
            }
            None => Ok(reader.draws.into()),
        }
    }
}

impl InputReader<'_> {
    fn nodes(&mut self, nodes: &[Node]) -> Read<()> {
        nodes.iter().try_for_each(|node| self.node(node))
    }

    fn node(&mut self, node: &Node) -> Read<()> {
        match node {
            Node::Hidden(_) => Ok(()),
            Node::Literal { text, is_quoted } => text.split_whitespace().try_for_each(|word| {
                self.word_where(&format!("`{word}`"), *is_quoted, |found| {
                    (found == word).then_some(())
                })
            }),
            Node::Value(var) => self.value(*var),
            Node::Line(place, fields) => {
                self.format_line = place.line;
                self.open()?;
                self.nodes(fields)?;
                self.close()
            }
            Node::Repeat(block, body) => self.repeat(*block, body),
            Node::Either(site, options) => self.either(*site, options),
        }
    }

    /// The first option that reads the line. Those whose literals differ are not even tried.
    fn either(&mut self, site: Site, options: &[(BlockId, Node)]) -> Read<()> {
        let cursor = self.cursor;
        let draws = self.draws.len();
        let mut complaint = None;
        for (index, (block, line)) in
            options.iter().enumerate().filter(|(_, (_, line))| may_fit(line, cursor))
        {
            let state = (index + 1 < options.len() && !self.state.is_unchanged_by(*block))
                .then(|| self.state.clone());
            self.note(site, index as i128);
            match self.turn(*block, 0, None, std::slice::from_ref(line)) {
                Ok(()) => return Ok(()),
                Err(mismatch) => _ = complaint.get_or_insert(mismatch),
            }
            self.state.end(*block);
            state.into_iter().for_each(|state| self.state = state);
            self.cursor = cursor;
            self.draws.truncate(draws);
        }
        self.format_line = self.format.blocks[options[0].0].place.line;
        Err(complaint.unwrap_or_else(|| self.unexpected(&tr!("one of the lines under `either`"))))
    }

    fn repeat(&mut self, id: BlockId, body: &[Node]) -> Read<()> {
        let block = &self.format.blocks[id];
        let Some(times) = &block.times else { return Ok(()) };
        self.state.begin_repeat(id);
        block.collects.iter().for_each(|&var| self.columns[var] = ReadSoFar::default());
        match (self.open()?, body) {
            (Some(items), [Node::Value(var)]) if self.format.variables[*var].is_binary_tree => {
                self.binary_tree(id, *var, times, items)?;
            }
            (None, _) if block.ending != RepeatEnd::Counted => {
                let mut turns = 0;
                while !self.takes_ending(id)? {
                    self.turn(id, turns, None, body)?;
                    turns += 1;
                }
                self.count_is(times, turns)?;
            }
            (items, _) => {
                items.map_or(Ok(()), |items| self.count_is(times, items))?;
                let turns = self.state.evaluate(times).and_then(|it| usize::try_from(it).ok());
                let turns = turns.ok_or_else(|| self.mismatch(tr!("a count is below 0")))?;
                (0..turns).try_for_each(|turn| self.turn(id, turn, Some(turns), body))?;
            }
        }
        self.graphs(id)?;
        if self.format.arguments.is_some() { self.close() } else { Ok(()) }
    }

    fn turn(
        &mut self,
        block: BlockId,
        turn: usize,
        turns: Option<usize>,
        body: &[Node],
    ) -> Read<()> {
        let left = self.cursor.left();
        self.state.begin_turn(block, turn, turns);
        self.nodes(body)?;
        self.state.end(block);
        // A turn may take nothing of the input, as an empty row does.
        self.turns += usize::from(self.cursor.left() == left);
        match self.turns > Script::MOST_DRAWS / 8 || self.draws.len() > Script::MOST_DRAWS {
            true => Err(self.mismatch(tr!(
                "the input has more values than the limit of {}",
                Script::MOST_DRAWS
            ))),
            false => Ok(()),
        }
    }

    fn takes_ending(&mut self, block: BlockId) -> Read<bool> {
        let block = &self.format.blocks[block];
        let RepeatEnd::Marker(words) = &block.ending else { return Ok(self.cursor.is_at_end()) };
        let mut after = self.cursor;
        if words.iter().flat_map(|it| it.split_whitespace()).all(|word| after.word() == Some(word))
            && after.close()
        {
            self.cursor = after;
            return Ok(true);
        } else if self.cursor.is_at_end() {
            self.format_line = block.place.line;
            return Err(self.unexpected(&format!("`{}`", words.join(" "))));
        }
        Ok(false)
    }

    /// A count that the input does not state follows from the number of its items.
    fn count_is(&mut self, times: &Expression, items: usize) -> Read<()> {
        let items = items as i128;
        if let Some(count) =
            times.variables().into_iter().find(|&var| self.state.value(var).is_none())
        {
            let equation = Condition::new(
                times.clone(),
                Relation::Equal,
                Expression::Number(items),
                Default::default(),
            );
            let known = |own: Bounds, term: Term| match term {
                Term::Variable(var) if var != count => {
                    self.state.value(var).map_or(Bounds::default(), Bounds::just)
                }
                _ => own,
            };
            let solved = equation.narrow(count, Bounds { low: 0, high: 2 * items + 1_000 }, &known);
            self.settle(count, solved.low)?;
            self.note_value(count, solved.low);
        }
        match self.state.evaluate(times) {
            Some(stated) if stated == items => Ok(()),
            stated => Err(self.mismatch(tr!(
                "a list has {items} items, where {} are expected",
                stated.unwrap_or(0),
                items
            ))),
        }
    }

    fn settle(&mut self, var: Var, value: i128) -> Read<()> {
        let variable = &self.format.variables[var];
        let counts = |it: &&Condition| {
            self.strictness == Strictness::Full
                || variable.is_count && it.relation == Relation::Equal
        };
        let broken = match self.strictness {
            Strictness::Full => self.state.broken_by(var, value),
            Strictness::Layout => self.state.all_broken_by(var, value).find(counts),
        };
        if let Some(broken) = broken {
            let message =
                tr!("`{}` is {value}, which breaks this constraint", variable.name, value);
            return Err(self.mismatch_at(broken.place.line, message));
        }
        self.state.assign(var, value);
        Ok(())
    }

    /// Takes the next word if `accept` makes something of it.
    fn word_where<T>(
        &mut self,
        wanted: &str,
        is_quoted: bool,
        accept: impl Fn(&str) -> Option<T>,
    ) -> Read<T> {
        let mut after = self.cursor;
        let accepted =
            after.word().and_then(|word| match is_quoted && self.format.arguments.is_some() {
                true => accept(&serde_json::from_str::<String>(word).ok()?),
                false => accept(word),
            });
        accepted.inspect(|_| self.cursor = after).ok_or_else(|| self.unexpected(wanted))
    }

    /// For a function, goes into a list and returns how many items it has.
    fn open(&mut self) -> Read<Option<usize>> {
        let is_json = self.format.arguments.is_some();
        is_json
            .then(|| self.cursor.open_list().ok_or_else(|| self.unexpected(&tr!("a list"))))
            .transpose()
    }

    fn close(&mut self) -> Read<()> {
        let wanted = || {
            if self.format.arguments.is_some() {
                "`]`".to_owned()
            } else {
                tr!("the end of the line")
            }
        };
        if self.cursor.close() { Ok(()) } else { Err(self.unexpected(&wanted())) }
    }

    fn note_value(&mut self, var: Var, value: i128) {
        self.note(self.format.variables[var].role().mark(Part::Value.of(var)), value);
    }

    fn note(&mut self, site: Site, value: i128) {
        self.draws.push(Draw { site, low: value, high: value, value });
    }

    fn unexpected(&self, wanted: &str) -> Mismatch {
        let mut after = self.cursor;
        let found = match after.word() {
            Some(word) => format!("`{}`", shortened(word, LONGEST_SHOWN)),
            None if after.is_at_end() => tr!("the end of the input"),
            None if self.format.arguments.is_some() => tr!("a bracket"),
            None => tr!("the end of the line"),
        };
        let message = tr!("expected {wanted}, but found {found}", wanted, found);
        Mismatch { input_line: after.line_number(), ..self.mismatch(message) }
    }

    fn mismatch(&self, message: String) -> Mismatch {
        self.mismatch_at(self.format_line, message)
    }

    fn mismatch_at(&self, format_line: usize, message: String) -> Mismatch {
        Mismatch { input_line: self.cursor.line_number(), format_line, message }
    }
}

/// A whole number as a judge writes it: without a plus sign or zeros in front.
pub(super) fn number(word: &str) -> Option<i128> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_plain = word == "0" || digits.starts_with(|c| ('1'..='9').contains(&c));
    word.parse().ok().filter(|&value: &i128| is_plain && value != i128::MIN && !is_too_large(value))
}

/// Whether the literals at the start of a line are right.
fn may_fit(line: &Node, mut cursor: Cursor) -> bool {
    let Node::Line(_, fields) = line else { return true };
    for field in fields {
        match field {
            Node::Literal { text, .. }
                if !text.split_whitespace().all(|it| cursor.word() == Some(it)) =>
            {
                return false;
            }
            Node::Literal { .. } => {}
            _ => break,
        }
    }
    true
}
