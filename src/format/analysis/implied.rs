//! Constraints that a statement leaves unsaid, such as that n distinct values need room.

use crate::format::expression::{Bounds, Condition, Expression, Operator, Relation, Term};
use crate::format::model::{BlockId, Format, Literal, Node, ValueKind, Var, WHOLE_INPUT};

/// More values than any input has. Counts stop here, so that their sums do not overflow.
const PLENTY: i128 = 1 << 64;
/// Strings are counted for this many lengths. Two letters give [`PLENTY`] well before that.
const LONGEST_COUNTED: i128 = 128;

pub(super) fn add_implied(format: &mut Format) {
    let number = Expression::Number;
    for block in WHOLE_INPUT + 1..format.blocks.len() {
        let place = format.blocks[block].place;
        if let Some(times) = format.blocks[block].times.clone() {
            format.require(number(0), times, place);
        }
    }
    let mut alone = Vec::new();
    alone_on_their_lines(&format.layout, &mut alone);
    for var in 0..format.variables.len() {
        let place = format.variables[var].place;
        match &format.variables[var].kind {
            ValueKind::Text { length, .. } => {
                // Beside other words, an empty one could not be seen.
                let may_be_empty = format.arguments.is_some()
                    || alone.iter().all(|&(it, is_alone)| it != var || is_alone);
                let is_stated = |it: &Condition| it.floor_of(*length).is_some();
                let least = i128::from(!may_be_empty || !format.conditions.iter().any(is_stated));
                format.require(number(least), Expression::of(*length), place);
            }
            ValueKind::Choice(words) => {
                let values = || words.iter().map(Literal::value);
                format.variables[var].bounds =
                    Bounds { low: values().min().unwrap_or(0), high: values().max().unwrap_or(0) };
            }
            ValueKind::Number => {}
        }
    }
    for index in 0..format.graphs.len() {
        add_graph_limits(format, index);
    }
}

/// Each value of the layout, and whether it is all of its line.
fn alone_on_their_lines(nodes: &[Node], found: &mut Vec<(Var, bool)>) {
    for node in nodes {
        match node {
            Node::Line(_, fields) => match fields[..] {
                [Node::Value(var)] => found.push((var, true)),
                _ => alone_on_their_lines(fields, found),
            },
            Node::Repeat(_, inner) => alone_on_their_lines(inner, found),
            Node::Either(_, options) => options
                .iter()
                .for_each(|(_, line)| alone_on_their_lines(std::slice::from_ref(line), found)),
            Node::Value(var) => found.push((*var, false)),
            Node::Literal { .. } | Node::Hidden(_) => {}
        }
    }
}

pub(super) fn add_graph_limits(format: &mut Format, index: usize) {
    let graph = &format.graphs[index];
    let ends = graph.ends;
    let place = graph.place;
    let vertices = graph.vertices.clone();
    let is_from_zero = |it: &Condition| it.floor_of(ends[0]) == Some((&Expression::Number(0), 0));
    let first = i128::from(!format.conditions.iter().any(is_from_zero));
    let edges = format.length_of_scope(ends[0]);
    let pairs = vertices.clone().with(Operator::Multiply, vertices.clone().plus(-1));
    let most = match graph.is_simple {
        true => Some(pairs.with(Operator::Divide, Expression::Number(2))),
        // Any number of edges will do, once there are two vertices.
        false => graph.is_acyclic.then(|| {
            vertices.clone().plus(-1).with(Operator::Multiply, Expression::Number(1 << 32))
        }),
    };
    let least = graph.is_connected.then(|| vertices.clone().plus(-1));
    most.into_iter().for_each(|most| format.require(edges.clone(), most, place));
    least.into_iter().for_each(|least| format.require(least, edges.clone(), place));
    format.require(Expression::Number(1), vertices.clone(), place);
    for end in ends {
        format.require(Expression::Number(first), Expression::of(end), place);
        format.require(Expression::of(end), vertices.clone().plus(first - 1), place);
    }
    format.graphs[index].first = first;
}

/// A repeat has no more turns than there are distinct values, or than a limit on a sum allows.
pub(super) fn add_capacities(format: &mut Format) {
    let mut limits = Vec::new();
    for (var, variable) in format.variables.iter().enumerate() {
        let (Some(others), Some(scope)) = (&variable.distinct_with, variable.scope(format)) else {
            continue;
        };
        let choices = others.iter().chain([&var]).map(|&var| choices_of(format, var, scope));
        let capacity = choices.reduce(|all, more| all.with(Operator::Multiply, more));
        limits.extend(capacity.map(|it| (format.length_of_scope(var), it, variable.place)));
    }
    for condition in format.conditions.iter().filter(|it| it.relation != Relation::Unequal) {
        let sides =
            [(&condition.left, &condition.right, true), (&condition.right, &condition.left, false)];
        for (side, other, is_below) in sides {
            let &Expression::Term(Term::Sum(sum)) = side else { continue };
            let block = format.sums[sum].block;
            let term = format.stated(&format.sums[sum].term);
            let Some(turns) = fixed_turns(format, block) else { continue };
            let total =
                |each: i128| turns.clone().with(Operator::Multiply, Expression::Number(each));
            let is_equal = condition.relation == Relation::Equal;
            if is_below || is_equal {
                limits.push((total(term.low), other.clone(), condition.place));
            }
            if !is_below || is_equal {
                limits.push((other.clone(), total(term.high), condition.place));
            }
        }
    }
    limits.into_iter().for_each(|(least, most, place)| format.require(least, most, place));
}

/// How often a block comes in all, if only repeats lie around it and each is always equally long.
fn fixed_turns(format: &Format, block: BlockId) -> Option<Expression> {
    let repeats = Vec::from_iter(format.repeats_around(block));
    let times = repeats.iter().rev().filter_map(|&it| format.blocks[it].times.as_ref());
    let is_fixed = |times: &Expression| {
        times.variables().iter().all(|&var| format.variables[var].block == WHOLE_INPUT)
    };
    let has_only_repeats = format.outwards(block).count() == repeats.len() + 1;
    if !has_only_repeats || !times.clone().all(is_fixed) {
        return None;
    }
    times.cloned().reduce(|all, more| all.with(Operator::Multiply, more))
}

/// At most how many different values a name can have within one run of a repeat.
fn choices_of(format: &Format, var: Var, scope: BlockId) -> Expression {
    let variable = &format.variables[var];
    if let ValueKind::Text { alphabet, length } = &variable.kind {
        let Bounds { low, high } = format.variables[*length].bounds;
        let of_length = |length: i128| {
            let length = length.clamp(0, LONGEST_COUNTED) as u32;
            (alphabet.len() as i128).saturating_pow(length).min(PLENTY)
        };
        let counted: i128 = (low..=high.min(low + LONGEST_COUNTED)).map(of_length).sum();
        // Each further length has at least one string.
        return Expression::Number(counted + (high - low - LONGEST_COUNTED).max(0));
    }
    let is_outside =
        |&other: &Var| !format.outwards(format.variables[other].block).any(|it| it == scope);
    let is_steady = |(limit, _): &(&Expression, i128)| limit.variables().iter().all(is_outside);
    let conditions = || variable.conditions.iter().map(|&it| &format.conditions[it]);
    let ceilings = conditions().filter_map(|it| it.ceiling_of(var)).filter(is_steady);
    let floors = conditions().filter_map(|it| it.floor_of(var)).filter(is_steady);
    let [low, high] = [variable.bounds.low, variable.bounds.high].map(Expression::Number);
    let high =
        ceilings.fold(high, |all, (it, gap)| all.with(Operator::Least, it.clone().plus(-gap)));
    let low = floors.fold(low, |all, (it, gap)| all.with(Operator::Greatest, it.clone().plus(gap)));
    high.with(Operator::Subtract, low).plus(1).with(Operator::Greatest, Expression::Number(0))
}
