//! Shrinks one example at a time, without the engine.

mod beyond_passes;
mod passes;

use std::collections::HashSet;
use std::fmt::Debug;

use super::{Pass, Shrinker, TypedBench};
use crate::draws::{Case, Closure, Draw, Draws, Script, TapeSpace};
use crate::engine::{Halt, Proposal, Space, Walker};

/// A failure, with the values of the tape that it is first met at.
struct Example<T> {
    generate: fn(&mut Draws) -> T,
    fails: fn(&T) -> bool,
    start: Vec<i128>,
}

/// The minimizer, without its threads, its budgets and its guesses.
struct Descent<'a, T: Debug + Send + Sync> {
    space: &'a TapeSpace<Closure<'a, T>>,
    fails: fn(&T) -> bool,
    best: Case<T>,
    called_on: HashSet<Vec<u8>>,
    calls_to_best: usize,
}

impl<'a, T: Debug + Send + Sync> Descent<'a, T> {
    fn new(space: &'a TapeSpace<Closure<'a, T>>, fails: fn(&T) -> bool, best: Case<T>) -> Self {
        Self { space, fails, best, called_on: HashSet::new(), calls_to_best: 0 }
    }
}

impl<T: Debug + Send + Sync> Walker<Case<T>> for Descent<'_, T> {
    fn best(&self) -> &Case<T> {
        &self.best
    }

    fn walk(
        &mut self,
        proposals: &mut dyn Iterator<Item = Proposal<Case<T>>>,
    ) -> Result<Option<usize>, Halt> {
        for (position, proposal) in proposals.enumerate() {
            if let Some(case) = proposal?
                && self.space.rank(&case) < self.space.rank(&self.best)
            {
                self.called_on.insert(self.space.key(&case));
                if (self.fails)(&case.made.input) {
                    (self.best, self.calls_to_best) = (case, self.called_on.len());
                    return Ok(Some(position));
                }
            }
        }
        Ok(None)
    }
}

struct Descended {
    case: String,
    calls: usize,
}

impl<T: Debug + Send + Sync> Example<T> {
    fn shrunk(&self, is_used: &dyn Fn(&Pass) -> bool) -> Descended {
        let space = TapeSpace::new(Closure::new(self.generate));
        let draws =
            self.start.iter().map(|&value| Draw { site: 0, low: value, high: value, value });
        let best = space.play(Script::InOrder(Vec::from_iter(draws).into())).unwrap().unwrap();
        assert!((self.fails)(&best.made.input), "{:?} does not fail", best.made.input);
        let mut descent = Descent::new(&space, self.fails, best);
        loop {
            let bench = &mut TypedBench { space: &space, walker: &mut descent };
            let mut shrinker = Shrinker { bench, improvements: 0 };
            if shrinker.round(is_used).is_err() || shrinker.improvements == 0 {
                let case = format!("{:?}", descent.best.made.input);
                return Descended { case, calls: descent.calls_to_best };
            }
        }
    }

    #[track_caller]
    fn needs(self, pass: &str, least: &str) {
        let with = self.shrunk(&|_| true);
        let without = self.shrunk(&|other| other.name != pass);
        assert_eq!(with.case, least);
        assert!(
            without.case != least || without.calls >= 2 * with.calls,
            "{} calls with {pass}, and {} without",
            with.calls,
            without.calls
        );
    }
}

/// A list of numbers that starts as these.
fn in_list(values: &[i128], fails: fn(&Vec<i32>) -> bool) -> Example<Vec<i32>> {
    let generate = |d: &mut Draws| d.vec(0..=1_000, |d| d.int(-1_000_000..=1_000_000));
    Example { generate, fails, start: [&[values.len() as i128], values].concat() }
}

fn in_pair(start: [i128; 2], fails: fn(&[i64; 2]) -> bool) -> Example<[i64; 2]> {
    let generate = |d: &mut Draws| [d.int(-1_000_000..=1_000_000), d.int(-999_999..=999_999)];
    Example { generate, fails, start: start.to_vec() }
}

fn in_bytes<T: for<'a> arbitrary::Arbitrary<'a>>(
    bytes: &[u8],
    fails: fn(&T) -> bool,
) -> Example<T> {
    let start = std::iter::once(bytes.len() as i128).chain(bytes.iter().map(|&byte| byte.into()));
    Example { generate: |d| d.arbitrary(), fails, start: start.collect() }
}
