//! Makes a case from draws. Each value is drawn from what the earlier ones leave open, and one that
//! is not legal moves to the nearest that is. So a legal value is its own draw, and no loop waits
//! for luck.

mod values;

use std::collections::{HashMap, HashSet};

use super::expression::Bounds;
use super::model::{BlockId, Format, Node, Part, RepeatEnd, ValueKind, Var};
use super::state::State;
use super::taken::Taken;
use super::trees::BinaryTree;
use crate::draws::{Draws, Role};

/// No case is longer.
const MOST_BYTES: usize = 64 << 20;
/// A turn of a repeat that leaves no legal value is made again this often.
const TRIES: usize = 4;
/// A legal value is looked for this far to either side of a draw.
const FURTHEST_MOVE: i128 = 2_000;
/// All such looks of one case together, so that none takes long.
const MOST_MOVES: usize = 20_000_000;
/// A string that is taken is spelled anew this often.
const RESPELLINGS: u64 = 64;
/// A new case repeats at most this often where the statement sets no limit.
const UNSTATED_TURNS: i128 = 100;

/// The values so far leave no legal one.
struct Stuck;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Datum {
    Number(i128),
    Text(String),
}

/// What is kept of one name during a run of its repeat.
#[derive(Default)]
struct MadeSoFar {
    steady_range: Option<Bounds>,
    /// Values that were made in advance, last first.
    ready: Vec<Datum>,
    /// By the earlier values of the row.
    numbers: HashMap<Vec<i128>, Taken>,
    texts: HashSet<String>,
}

struct Maker<'a> {
    format: &'a Format,
    state: State<'a>,
    draws: &'a mut Draws,
    columns: Vec<MadeSoFar>,
    moves: usize,
    text: String,
}

pub(super) fn case(format: &Format, draws: &mut Draws) -> String {
    let columns = format.variables.iter().map(|_| MadeSoFar::default()).collect();
    let mut maker =
        Maker { format, state: State::new(format), draws, columns, moves: 0, text: String::new() };
    if maker.nodes(&format.layout).is_err() || maker.state.broken_by_totals().is_some() {
        maker.draws.reject();
    }
    maker.text
}

impl Maker<'_> {
    fn nodes(&mut self, nodes: &[Node]) -> Result<(), Stuck> {
        nodes.iter().try_for_each(|node| self.node(node))
    }

    fn node(&mut self, node: &Node) -> Result<(), Stuck> {
        match node {
            Node::Literal { text, is_quoted } => self.write_word(text, *is_quoted),
            Node::Hidden(var) => drop(self.number(*var)?),
            Node::Value(var) => self.value(*var)?,
            Node::Line(_, fields) => {
                self.open();
                self.nodes(fields)?;
                self.text.push(if self.is_json() { ']' } else { '\n' });
            }
            Node::Repeat(block, body) => self.repeat(*block, body)?,
            Node::Either(site, options) => {
                let chosen = self.draws.draw(*site, 0, options.len() as i128 - 1, Role::Value);
                let mut options = options.iter().cycle().skip(chosen as usize).take(options.len());
                let fits = |(block, line): &(BlockId, Node)| {
                    self.attempt(*block, 0, None, std::slice::from_ref(line))
                };
                return options.any(fits).then_some(()).ok_or(Stuck);
            }
        }
        Ok(())
    }

    fn repeat(&mut self, id: BlockId, body: &[Node]) -> Result<(), Stuck> {
        let (format, block) = (self.format, &self.format.blocks[id]);
        let times = block.times.as_ref().ok_or(Stuck)?;
        if block.ending != RepeatEnd::Counted {
            times.variables().into_iter().try_for_each(|count| self.number(count).map(drop))?;
        }
        let turns = self.state.evaluate(times).ok_or(Stuck)?;
        let turns = self.affordable(turns)?;
        self.prepare_columns(id, turns)?;
        self.open();
        match body {
            [Node::Value(var)] if format.variables[*var].is_binary_tree => {
                self.binary_tree(id, *var, turns)?
            }
            [Node::Value(var)] if self.is_plain(*var) && turns > 0 => {
                self.plain_array(*var, turns)?
            }
            _ => {
                let tries = if self.state.is_unchanged_by(id) { TRIES } else { 1 };
                for turn in 0..turns {
                    (0..tries)
                        .any(|_| self.attempt(id, turn, Some(turns), body))
                        .then_some(())
                        .ok_or(Stuck)?;
                }
            }
        }
        if let RepeatEnd::Marker(words) = &block.ending {
            self.text += &(words.join(" ") + "\n");
        }
        self.text.extend(self.is_json().then_some(']'));
        Ok(())
    }

    /// One turn of a repeat, or one option. Nothing is written unless it works out.
    fn attempt(
        &mut self,
        block: BlockId,
        turn: usize,
        turns: Option<usize>,
        body: &[Node],
    ) -> bool {
        let start = self.text.len();
        self.state.begin_turn(block, turn, turns);
        let is_made = self.nodes(body).is_ok();
        self.state.end(block);
        let first_line = || self.text[start..].lines().next().unwrap_or_default().split(' ');
        let is_legal = is_made
            && !matches!(&self.format.blocks[block].ending, RepeatEnd::Marker(words) if first_line().eq(words));
        if !is_legal {
            self.text.truncate(start);
        }
        self.spend(1);
        is_legal
    }

    /// Resets what the repeat collects, and makes the values that depend on each other.
    fn prepare_columns(&mut self, id: BlockId, turns: usize) -> Result<(), Stuck> {
        let (format, block) = (self.format, &self.format.blocks[id]);
        self.state.begin_repeat(id);
        block.own.iter().for_each(|&var| self.columns[var].steady_range = None);
        block.collects.iter().for_each(|&var| self.columns[var] = MadeSoFar::default());
        for graph in format.graphs.iter().filter(|graph| block.own.contains(&graph.ends[0])) {
            let vertices = self.state.evaluate(&graph.vertices).ok_or(Stuck)?;
            let needs_each = graph.is_connected || graph.is_acyclic;
            let vertices = if needs_each {
                self.affordable(vertices)?
            } else {
                usize::try_from(vertices).or(Err(Stuck))?
            };
            let edges = graph.make(vertices, turns, self.draws).ok_or(Stuck)?;
            for (end, var) in graph.ends.into_iter().enumerate() {
                let label = |edge: &[usize; 2]| Datum::Number(edge[end] as i128 + graph.first);
                self.columns[var].ready = edges.iter().rev().map(label).collect();
            }
        }
        for &var in block.collects.iter().filter(|&&var| {
            format.variables[var].is_sorted && format.variables[var].graph.is_none()
        }) {
            let is_table = format.variables[var].dimensions.len() > 1;
            let length = if is_table {
                self.state.evaluate(&format.length_of_scope(var)).ok_or(Stuck)?
            } else {
                turns as i128
            };
            let length = self.affordable(length)?;
            let mut values =
                (0..length).map(|_| self.new_datum(var)).collect::<Result<Vec<_>, _>>()?;
            values.sort_unstable_by(|first, second| second.cmp(first));
            self.columns[var].ready = values;
        }
        Ok(())
    }

    fn is_plain(&self, var: Var) -> bool {
        let it = &self.format.variables[var];
        let is_collected = it.is_sorted || it.distinct_with.is_some() || it.is_remembered;
        it.is_steady && !is_collected && matches!(it.kind, ValueKind::Number)
    }

    /// Most of a large case is made here.
    fn plain_array(&mut self, var: Var, length: usize) -> Result<(), Stuck> {
        let Bounds { low, high } = self.range(var)?;
        let role = self.format.variables[var].role();
        for _ in 0..length {
            let value = self.draws.draw(Part::Value.of(var), low, high, role);
            self.write_number(value);
        }
        self.spend(0);
        Ok(())
    }

    fn binary_tree(&mut self, block: BlockId, var: Var, nodes: usize) -> Result<(), Stuck> {
        let choose = |most: usize| {
            self.draws.draw(Part::Parent.of(var), 0, most as i128, Role::Value) as usize
        };
        let shape = BinaryTree::make(nodes, choose);
        let mut values = vec![0; nodes];
        for (turn, node) in
            shape.order_of_values(self.format.variables[var].is_sorted).into_iter().enumerate()
        {
            self.state.begin_turn(block, turn, Some(nodes));
            values[node] = self.number(var)?;
        }
        self.state.end(block);
        for node in shape.level_order() {
            match node {
                Some(node) => self.write_number(values[node]),
                None => self.write_word("null", false),
            }
        }
        Ok(())
    }

    fn value(&mut self, var: Var) -> Result<(), Stuck> {
        match &self.format.variables[var].kind {
            ValueKind::Number => {
                let value = self.number(var)?;
                self.write_number(value);
            }
            ValueKind::Text { length, .. } => {
                let datum =
                    self.columns[var].ready.pop().map_or_else(|| self.new_datum(var), Ok)?;
                let Datum::Text(text) = datum else { return Err(Stuck) };
                self.settle(*length, text.chars().count() as i128)?;
                self.write_word(&text, true);
            }
            ValueKind::Choice(words) => {
                let chosen =
                    self.draws.draw(Part::Value.of(var), 0, words.len() as i128 - 1, Role::Value);
                let mut words = words.iter().cycle().skip(chosen as usize).take(words.len());
                let word =
                    words.find(|word| self.settle(var, word.value()).is_ok()).ok_or(Stuck)?;
                self.write_word(&word.text, word.is_quoted);
            }
        }
        Ok(())
    }

    /// Gives a number its value, unless it has one, as a count that a function is given late.
    fn number(&mut self, var: Var) -> Result<i128, Stuck> {
        if let Some(value) = self.state.value(var) {
            return Ok(value);
        }
        self.turn_edge(var);
        let value = match self.columns[var].ready.pop() {
            Some(Datum::Number(value)) => value,
            _ => return self.new_number(var).inspect(|&value| self.state.assign(var, value)),
        };
        self.settle(var, value).map(|()| value)
    }

    /// An edge is turned round if a constraint such as `u < v` wants that.
    fn turn_edge(&mut self, var: Var) {
        let graph = self.format.variables[var].graph.map(|graph| &self.format.graphs[graph]);
        let Some(other) = graph.and_then(|graph| graph.ends.into_iter().find(|&end| end != var))
        else {
            return;
        };
        let Ok([ours, theirs]) = self.columns.get_disjoint_mut([var, other]) else { return };
        if let (None, Some(Datum::Number(first)), Some(Datum::Number(second))) =
            (self.state.value(other), ours.ready.last_mut(), theirs.ready.last_mut())
            && self.state.forbids_pair([(var, *first), (other, *second)])
        {
            std::mem::swap(first, second);
        }
    }

    fn settle(&mut self, var: Var, value: i128) -> Result<(), Stuck> {
        self.state.broken_by(var, value).map_or(Ok(()), |_| Err(Stuck))?;
        self.state.assign(var, value);
        Ok(())
    }

    fn is_json(&self) -> bool {
        self.format.arguments.is_some()
    }

    fn open(&mut self) {
        if self.is_json() {
            self.separate();
            self.text.push('[');
        }
    }

    #[inline]
    fn separate(&mut self) {
        match (self.text.as_bytes().last(), self.is_json()) {
            (None | Some(b'\n'), _) | (Some(b'['), true) => {}
            (_, is_json) => self.text.push(if is_json { ',' } else { ' ' }),
        }
    }

    #[inline]
    fn write_number(&mut self, value: i128) {
        self.separate();
        let mut digits = itoa::Buffer::new();
        self.text += match i64::try_from(value) {
            Ok(value) => digits.format(value),
            Err(_) => digits.format(value),
        };
    }

    fn write_word(&mut self, word: &str, is_quoted: bool) {
        if is_quoted && self.is_json() {
            self.separate();
            self.text += &serde_json::Value::from(word).to_string();
        } else if !word.is_empty() {
            self.separate();
            self.text += word;
        }
    }
}
