//! A data structure against a simple model: both are driven by one list of operations.
//!
//! The tree adds to ranges lazily, and forgets to push a pending addition down before a query.

use std::ops::Range;

use gridcheck::{Draws, compare};

#[derive(Debug)]
enum Operation {
    Sum(Range<usize>),
    Add(Range<usize>, i64),
}

#[derive(Debug)]
struct Session {
    length: usize,
    operations: Vec<Operation>,
}

fn session(d: &mut Draws) -> Session {
    let length = d.int(1..=100_000);
    let operations = d.vec(0..=1_000, |d| {
        let start = d.int(0..=length - 1);
        let range = start..d.int(start + 1..=length);
        if d.boolean() {
            Operation::Add(range, d.int(-1_000_000..=1_000_000))
        } else {
            Operation::Sum(range)
        }
    });
    Session { length, operations }
}

fn by_model(session: &Session) -> Vec<i64> {
    let (mut cells, mut sums) = (vec![0; session.length], Vec::new());
    for operation in &session.operations {
        match operation {
            Operation::Sum(range) => sums.push(cells[range.clone()].iter().sum()),
            Operation::Add(range, amount) => {
                cells[range.clone()].iter_mut().for_each(|cell| *cell += amount)
            }
        }
    }
    sums
}

struct Tree {
    sums: Vec<i64>,
    pending: Vec<i64>,
}

impl Tree {
    fn add(&mut self, node: usize, span: Range<usize>, range: &Range<usize>, amount: i64) {
        let overlap = span.start.max(range.start)..span.end.min(range.end);
        self.sums[node] += amount * overlap.len() as i64;
        if overlap == span {
            self.pending[node] += amount;
        } else if !overlap.is_empty() {
            let middle = span.start.midpoint(span.end);
            self.add(2 * node, span.start..middle, range, amount);
            self.add(2 * node + 1, middle..span.end, range, amount);
        }
    }

    fn sum(&self, node: usize, span: Range<usize>, range: &Range<usize>) -> i64 {
        let overlap = span.start.max(range.start)..span.end.min(range.end);
        let middle = span.start.midpoint(span.end);
        match overlap.len() {
            0 => 0,
            length if length == span.len() => self.sums[node],
            // The slip: `self.pending[node] * length` is missing.
            _ => {
                self.sum(2 * node, span.start..middle, range)
                    + self.sum(2 * node + 1, middle..span.end, range)
            }
        }
    }
}

fn by_tree(Session { length, operations }: &Session) -> Vec<i64> {
    let (mut tree, mut sums) =
        (Tree { sums: vec![0; 4 * length], pending: vec![0; 4 * length] }, Vec::new());
    for operation in operations {
        match operation {
            Operation::Sum(range) => sums.push(tree.sum(1, 0..*length, range)),
            Operation::Add(range, amount) => tree.add(1, 0..*length, range, *amount),
        }
    }
    sums
}

fn main() {
    let found = compare(by_model, by_tree).inputs(session).run().expect_err("the slip is found");
    println!("{found}");
    assert_eq!(
        format!("{:?}", found.case()),
        "Session { length: 2, operations: [Add(0..2, 1), Sum(0..1)] }"
    );
}
