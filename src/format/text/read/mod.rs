//! Reads a text by the layout. Only the kind of each word is looked at, and no constraint.

mod values;

use std::ops::Range;

use super::Mismatch;
use super::cursor::Cursor;
use crate::draws::Script;
use crate::format::case::{Case, Cell, Positions, Run, Turn};
use crate::format::constraint::Constraint;
use crate::format::expression::{Expression, RepeatId};
use crate::format::layout::{Branch, Ending, Kind, Layout, Node, WHOLE_INPUT};
use crate::format::legal;
use crate::report::shortened;

const LONGEST_SHOWN: usize = 30;
/// A hidden count is looked for up to twice the length of its list, and this much further.
const COUNT_MARGIN: i128 = 1_000;

/// An empty row need not be in the text, so a huge count could turn for long on nothing. Nested
/// repeats may each take a turn for one byte.
const UNSEEN_TURNS: usize = 2_000;
const TURNS_PER_BYTE: usize = 10;

pub struct Reader<'a> {
    layout: &'a Layout,
    /// They only choose among the lines of an `either` that look alike.
    constraints: &'a [Constraint],
    cursor: Cursor<'a>,
    pub case: Case,
    positions: Positions,
    format_line: usize,
    /// The turns of all repeats so far.
    turns: usize,
    most_turns: usize,
    /// A value whose line is wanted, and that line once it has been read.
    watched: Option<(Cell, usize)>,
}

type Read<T> = Result<T, Mismatch>;

pub fn read(layout: &Layout, constraints: &[Constraint], text: &str) -> Read<Case> {
    let calls = layout.is_class().then(|| super::calls::one_by_one(text));
    let no_calls = || Mismatch {
        input_line: 1,
        format_line: 1,
        message: tr!("expected a list of calls, and a list with the arguments of each"),
    };
    let calls = calls.map(|calls| calls.ok_or_else(no_calls)).transpose()?;
    let mut reader = Reader::new(layout, constraints, calls.as_deref().unwrap_or(text));
    reader.read_start()?;
    if !reader.cursor.is_at_end() {
        return Err(reader.unexpected(&tr!("the end of the input")));
    }
    Ok(reader.case)
}

impl<'a> Reader<'a> {
    pub fn new(layout: &'a Layout, constraints: &'a [Constraint], text: &'a str) -> Self {
        Self {
            layout,
            constraints,
            cursor: Cursor::new(text, layout.is_function()),
            case: Case::new(layout),
            positions: vec![0; layout.index_count()].into(),
            format_line: 1,
            turns: 0,
            most_turns: Script::MOST_DRAWS.min(UNSEEN_TURNS + TURNS_PER_BYTE * text.len()),
            watched: None,
        }
    }

    /// Reads as much of the text as the layout takes.
    pub fn read_start(&mut self) -> Read<()> {
        self.nodes(&self.layout.nodes, WHOLE_INPUT, 0)?;
        self.find_hidden_counts();
        Ok(())
    }

    /// The bytes of the text that have not been read.
    pub fn left(&self) -> usize {
        self.cursor.left()
    }

    /// The line on which a value stands. The last line stands for any that the text does not have.
    pub fn line_of(mut self, cell: Option<Cell>) -> usize {
        self.watched = cell.map(|cell| (cell, 0));
        let _ = self.read_start();
        let line = self.watched.map(|(_, line)| line).filter(|&line| line > 0);
        line.unwrap_or_else(|| self.cursor.line_number())
    }

    fn nodes(&mut self, nodes: &'a [Node], repeat: RepeatId, turn: Turn) -> Read<()> {
        for (index, node) in nodes.iter().enumerate() {
            match node {
                Node::Literal(literal) => self.literal(literal)?,
                Node::Value(var) => {
                    self.value(Cell { var: *var, turn }, nodes.len() - index - 1)?
                }
                Node::Line(place, fields) => {
                    self.format_line = place.line;
                    self.open()?;
                    self.nodes(fields, repeat, turn)?;
                    self.close()?;
                }
                Node::Repeat(inner, body) => self.repeat(*inner, body, turn)?,
                Node::Either(var, branches) => {
                    self.either(Cell { var: *var, turn }, branches, repeat)?;
                }
            }
        }
        Ok(())
    }

    /// Takes the line that reads the input. Where several do, the first whose values are legal.
    fn either(&mut self, selector: Cell, branches: &'a [Branch], repeat: RepeatId) -> Read<()> {
        let (start, mark) = (self.cursor, self.case.mark());
        let take = |reader: &mut Self, Branch { code, line, .. }: &'a Branch| {
            reader.cursor = start;
            reader.case.return_to(&mark);
            reader.set(selector, *code);
            reader.nodes(std::slice::from_ref(line), repeat, selector.turn)
        };
        let alike = Vec::from_iter(
            branches.iter().filter(|it| begins_alike(&it.line, start, self.layout.is_class())),
        );
        let Some(&first) = alike.first() else {
            self.format_line = self.layout.variables[selector.var].place.line;
            if self.layout.is_class() {
                self.cursor.open_list();
            }
            return Err(self.unexpected(&tr!("one of the lines under `either`")));
        };
        let mut readable = None;
        for &branch in alike.iter().filter(|_| alike.len() > 1) {
            if take(self, branch).is_ok() {
                let Self { layout, constraints, case, positions, .. } = &*self;
                if legal::is_row_legal(layout, constraints, case, repeat, positions) {
                    return Ok(());
                }
                readable.get_or_insert(branch);
            }
        }
        take(self, readable.unwrap_or(first))
    }

    fn repeat(&mut self, id: RepeatId, body: &'a [Node], outer: Turn) -> Read<()> {
        let repeat = &self.layout.repeats[id];
        if let Ending::Open { count, marker } = &repeat.ending {
            let mut run = self.begin_run(id, outer, 0)?;
            while !self.takes_ending(id, marker.as_deref())? {
                run = self.case.set_run(repeat.axis, outer, run.first, run.turns.len() + 1);
                self.turn(id, body, &run, run.turns.end - 1)?;
            }
            self.set(Cell { var: *count, turn: outer }, run.turns.len() as i128);
            return Ok(());
        }
        let items = if repeat.is_block { None } else { self.open()? };
        self.note_hidden_count(id, items, outer);
        if let (Some(items), [Node::Value(var)]) = (items, body)
            && let Kind::TreeNode { children, is_search_tree } = self.layout.variables[*var].kind
        {
            self.tree([*var, children], is_search_tree, items, outer)?;
        } else {
            let length = items.map_or_else(|| self.count(&repeat.times), Ok)?;
            let run = self.begin_run(id, outer, length)?;
            let mut turn = run.turns.start;
            while turn < run.turns.end {
                self.turn(id, body, &run, turn)?;
                turn += 1 + self.short_numbers(body, turn + 1..run.turns.end)?;
            }
        }
        if items.is_some() { self.close() } else { Ok(()) }
    }

    /// A block may turn as often as an earlier list is long, and each call's list has its own length.
    fn note_hidden_count(&mut self, id: RepeatId, items: Option<usize>, outer: Turn) {
        let repeat = &self.layout.repeats[id];
        let own = self.layout.plain(&repeat.times).filter(|&var| {
            repeat.parent != WHOLE_INPUT && self.layout.variables[var].repeat == repeat.parent
        });
        match (items, own.map(|var| Cell { var, turn: outer })) {
            (Some(items), Some(cell)) if self.case.value(cell).is_none() => {
                self.set(cell, items as i128)
            }
            (None, _) => self.find_hidden_counts(),
            _ => {}
        }
    }

    /// Reads on in an array of numbers while they are usual ones, and returns how many that were.
    fn short_numbers(&mut self, body: &[Node], turns: Range<Turn>) -> Read<usize> {
        let (&[Node::Value(var)], None) = (body, self.watched) else { return Ok(0) };
        if self.layout.variables[var].kind != Kind::Number {
            return Ok(0);
        }
        self.case.reserve(var, turns.len().min(self.cursor.left()));
        let numbers = std::iter::from_fn(|| self.cursor.short_number());
        let count = self.case.extend(Cell { var, turn: turns.start }, numbers.take(turns.len()));
        self.count_turns(count).map(|()| count)
    }

    fn begin_run(&mut self, id: RepeatId, outer: Turn, length: usize) -> Read<Run> {
        let repeat = &self.layout.repeats[id];
        match self.case.run(repeat.axis, outer) {
            Some(run) if run.turns.len() == length => Ok(run.clone()),
            Some(run) => Err(self.mismatch(tr!(
                "a list has {length} items, where {} are expected",
                run.turns.len(),
                length
            ))),
            None => {
                let first =
                    legal::value_of(self.layout, &self.case, &self.positions, &repeat.first);
                let first = first.and_then(|it| i32::try_from(it).ok());
                let first =
                    first.ok_or_else(|| self.mismatch(tr!("a position is out of reach")))?;
                Ok(self.case.set_run(repeat.axis, outer, first.into(), length))
            }
        }
    }

    #[inline]
    fn turn(&mut self, id: RepeatId, body: &'a [Node], run: &Run, turn: Turn) -> Read<()> {
        self.count_turns(1)?;
        self.positions[self.layout.repeats[id].axis] = run.position_of(turn);
        if let [Node::Value(var)] = *body {
            return self.value(Cell { var, turn }, 0);
        }
        for (var, counted) in self.layout.tallies() {
            if self.layout.variables[var].repeat == id {
                self.set(Cell { var, turn }, self.case.tally(Cell { var, turn }, counted, run));
            }
        }
        self.nodes(body, id, turn)
    }

    #[inline]
    fn count_turns(&mut self, turns: usize) -> Read<()> {
        self.turns += turns;
        match self.turns {
            turns if turns <= self.most_turns => Ok(()),
            ..=Script::MOST_DRAWS => Err(self.unexpected(&tr!("as many rows as the count says"))),
            _ => Err(self.mismatch(tr!(
                "the input has more values than the limit of {}",
                Script::MOST_DRAWS
            ))),
        }
    }

    /// Any count beyond the limit on values is as good as another.
    fn count(&self, times: &Expression) -> Read<usize> {
        match legal::value_of(self.layout, &self.case, &self.positions, times) {
            Some(count @ 0..) => Ok(count.min(2 * Script::MOST_DRAWS as i128) as usize),
            _ => Err(self.mismatch(tr!("a count is below 0"))),
        }
    }

    fn takes_ending(&mut self, id: RepeatId, marker: Option<&[String]>) -> Read<bool> {
        let Some(words) = marker else { return Ok(self.cursor.has_no_more_rows()) };
        let mut after = self.cursor;
        if words.iter().flat_map(|it| it.split_whitespace()).all(|word| after.word() == Some(word))
            && after.close()
        {
            self.cursor = after;
            return Ok(true);
        } else if self.cursor.is_at_end() {
            self.format_line = self.layout.repeats[id].place.line;
            return Err(self.unexpected(&format!("`{}`", words.join(" "))));
        }
        Ok(false)
    }

    /// A count that a function is not given is the least that makes its first list long enough.
    fn find_hidden_counts(&mut self) {
        for repeat in self.layout.repeats.iter().filter(|_| self.layout.is_function()) {
            let cells = repeat.times.mentions().map(|it| Cell { var: it.var, turn: 0 });
            let is_whole = |it: &Cell| self.layout.variables[it.var].repeat == WHOLE_INPUT;
            let hidden = cells.filter(is_whole).find(|&it| self.case.value(it).is_none());
            let Some((hidden, run)) = hidden.zip(self.case.run(repeat.axis, 0)) else { continue };
            let items = run.turns.len() as i128;
            let (mut low, mut high) = (0, 2 * items + COUNT_MARGIN);
            while low < high {
                let middle = (low + high) / 2;
                self.case.set(hidden, middle);
                let length =
                    legal::value_of(self.layout, &self.case, &self.positions, &repeat.times);
                if length >= Some(items) { high = middle } else { low = middle + 1 }
            }
            self.case.set(hidden, low);
        }
    }

    #[inline]
    fn set(&mut self, cell: Cell, value: i128) {
        self.case.set(cell, value);
        if let Some((_, line)) = self.watched.as_mut().filter(|(watched, _)| *watched == cell) {
            *line = self.cursor.line_number();
        }
    }

    /// For a function, goes into a list and returns how many items it has.
    fn open(&mut self) -> Read<Option<usize>> {
        let items = self.layout.is_function().then(|| self.cursor.open_list());
        items.map(|items| items.ok_or_else(|| self.unexpected(&tr!("a list")))).transpose()
    }

    fn close(&mut self) -> Read<()> {
        match (self.cursor.close(), self.layout.is_function()) {
            (true, _) => Ok(()),
            (false, true) => Err(self.unexpected("`]`")),
            (false, false) => Err(self.unexpected(&tr!("the end of the line"))),
        }
    }

    #[cold]
    fn unexpected(&self, wanted: &str) -> Mismatch {
        let mut after = self.cursor;
        let found = match after.word() {
            Some(word) => format!("`{}`", shortened(word, LONGEST_SHOWN)),
            None if after.is_at_end() => tr!("the end of the input"),
            None if self.layout.is_function() => tr!("a bracket"),
            None => tr!("the end of the line"),
        };
        let message = tr!("expected {wanted}, but found {found}", wanted, found);
        Mismatch { input_line: after.line_number(), ..self.mismatch(message) }
    }

    #[cold]
    fn mismatch(&self, message: String) -> Mismatch {
        Mismatch { input_line: self.cursor.line_number(), format_line: self.format_line, message }
    }
}

/// Whether the literals at the start of a line are there.
fn begins_alike(line: &Node, mut cursor: Cursor, is_call: bool) -> bool {
    let Node::Line(_, fields) = line else { return true };
    let literals =
        fields.iter().map_while(|it| if let Node::Literal(it) = it { Some(it) } else { None });
    let mut words = literals.flat_map(|it| it.text.split_whitespace());
    match is_call {
        true => {
            cursor.open_list().and(cursor.word()).map(|it| it.trim_matches('"')) == words.next()
        }
        false => words.all(|word| cursor.word() == Some(word)),
    }
}
