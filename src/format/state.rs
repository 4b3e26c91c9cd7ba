//! The values so far, on a walk through the layout, and what they leave open for the next.

use smallvec::SmallVec;

use super::expression::{Bounds, Condition, Expression, Operator, Term, UNBOUNDED};
use super::model::{BlockId, Format, Var, WHOLE_INPUT};

/// A range looks this many names ahead, as that of `a` does in `a < b < c < d <= n`.
const LOOKAHEAD: usize = 3;

#[derive(Clone)]
pub(super) struct State<'a> {
    pub format: &'a Format,
    values: Vec<Option<i128>>,
    /// The values of the remembered names, since their repeat last began.
    histories: Vec<History>,
    totals: Vec<i128>,
    /// For each repeat, the turns after the present one. `None` where that is not known.
    turns_left: Vec<Option<i128>>,
}

#[derive(Clone, Default)]
struct History {
    values: Vec<i128>,
    extremes: Option<Bounds>,
}

/// What each other name of a condition is taken to be.
type Others = SmallVec<[(Var, Bounds); 4]>;

impl<'a> State<'a> {
    pub fn new(format: &'a Format) -> Self {
        let count = format.variables.len();
        Self {
            format,
            values: vec![None; count],
            histories: vec![History::default(); count],
            totals: vec![0; format.sums.len()],
            turns_left: vec![None; format.blocks.len()],
        }
    }

    pub fn value(&self, var: Var) -> Option<i128> {
        self.values[var]
    }

    /// `None` if one of its names has no value yet.
    pub fn evaluate(&self, expression: &Expression) -> Option<i128> {
        expression.bounds(&|term| self.known(term)).single()
    }

    pub fn begin_repeat(&mut self, block: BlockId) {
        for &var in &self.format.blocks[block].collects {
            self.histories[var] = History::default();
        }
    }

    /// Begins a turn of a repeat, counted from 0, or an option.
    pub fn begin_turn(&mut self, block: BlockId, turn: usize, turns: Option<usize>) {
        self.end(block);
        self.turns_left[block] = turns.map(|turns| (turns - turn - 1) as i128);
        for &var in &self.format.blocks[block].companions {
            self.values[var] = self.histories[var].values.get(turn).copied();
        }
    }

    /// Forgets the values of a block.
    pub fn end(&mut self, block: BlockId) {
        let block = &self.format.blocks[block];
        block.own.iter().chain(&block.companions).for_each(|&var| self.values[var] = None);
    }

    #[inline]
    pub fn assign(&mut self, var: Var, value: i128) {
        let variable = &self.format.variables[var];
        self.values[var] = Some(value);
        if variable.is_remembered {
            let history = &mut self.histories[var];
            let Bounds { low, high } = history.extremes.unwrap_or(Bounds::just(value));
            history.extremes = Some(Bounds { low: low.min(value), high: high.max(value) });
            history.values.push(value);
        }
        for &sum in &variable.completes {
            let term = self.evaluate(&self.format.sums[sum].term).unwrap_or(0);
            self.totals[sum] = (self.totals[sum] + term).clamp(-UNBOUNDED, UNBOUNDED);
        }
    }

    /// Whether a turn that went wrong can simply be made again.
    pub fn is_unchanged_by(&self, block: BlockId) -> bool {
        let is_inside = |other: BlockId| self.format.outwards(other).any(|it| it == block);
        let mut inside = self.format.variables.iter().filter(|it| is_inside(it.block));
        inside.all(|it| {
            it.completes.is_empty() && !it.is_remembered && it.graph.is_none() && !it.is_sorted
        })
    }

    /// What a name can be now, leaving room for the names that are sure to follow it.
    pub fn range(&self, var: Var) -> Bounds {
        self.range_looking_ahead(var, &mut SmallVec::new())
    }

    /// The first condition that this value would break, among those that it completes.
    pub fn broken_by(&self, var: Var, value: i128) -> Option<&'a Condition> {
        self.all_broken_by(var, value).next()
    }

    pub fn all_broken_by(&self, var: Var, value: i128) -> impl Iterator<Item = &'a Condition> {
        let (format, own) = (self.format, Bounds::just(value));
        let conditions = format.variables[var].conditions.iter().map(|&it| &format.conditions[it]);
        conditions.filter(move |condition| {
            let others = self.others(condition, var, |_| None);
            others.is_some_and(|others| {
                !condition.may_hold(&|term| self.supposing(var, own, &others, term))
            })
        })
    }

    /// Whether two names that have no values yet cannot have these.
    pub fn forbids_pair(
        &mut self,
        [(first, its_value), (second, value)]: [(Var, i128); 2],
    ) -> bool {
        self.values[first] = Some(its_value);
        let is_forbidden = self.broken_by(second, value).is_some();
        self.values[first] = None;
        is_forbidden
    }

    /// The first condition on a sum that the whole input breaks.
    pub fn broken_by_totals(&self) -> Option<&'a Condition> {
        let total = |term: Term| {
            if let Term::Sum(sum) = term {
                Bounds::just(self.totals[sum])
            } else {
                self.known(term)
            }
        };
        let has_sum = |it: &&Condition| {
            [&it.left, &it.right].iter().any(|side| side.terms().len() > side.variables().len())
        };
        self.format.conditions.iter().filter(has_sum).find(|it| !it.may_hold(&total))
    }

    fn range_looking_ahead(&self, var: Var, asking: &mut SmallVec<[Var; 4]>) -> Bounds {
        let format = self.format;
        let mut range = format.variables[var].bounds;
        asking.push(var);
        for condition in format.variables[var].conditions.iter().map(|&it| &format.conditions[it]) {
            let later = |other: Var| {
                let is_sure = format.accompanies(other, var) || format.is_in_step(other, var);
                let looks_on = !asking.contains(&other) && asking.len() <= LOOKAHEAD;
                is_sure.then(|| {
                    if looks_on {
                        self.range_looking_ahead(other, asking)
                    } else {
                        format.variables[other].bounds
                    }
                })
            };
            if let Some(others) = self.others(condition, var, later) {
                range = condition
                    .narrow(var, range, &|own, term| self.supposing(var, own, &others, term));
            }
        }
        asking.pop();
        range
    }

    /// `None` if the condition says nothing yet. `later` tells of a name that has no value.
    fn others(
        &self,
        condition: &Condition,
        var: Var,
        mut later: impl FnMut(Var) -> Option<Bounds>,
    ) -> Option<Others> {
        let is_summed = |other: Var| !self.format.variables[other].completes.is_empty();
        let of_other = |&other: &Var| {
            // Every value of a repeat that is over must keep a limit, so the hardest one stands for all.
            let is_past = self.values[other].is_none() && !self.format.is_in_step(other, var);
            let past = self.histories[other].extremes.filter(|_| is_past);
            let hardest =
                past.map(|it| if condition.ceiling_of(other).is_some() { it.high } else { it.low });
            let bounds = self.values[other].or(hardest).map(Bounds::just).or_else(|| later(other));
            Some((
                other,
                bounds.or_else(|| is_summed(other).then(|| self.format.variables[other].bounds))?,
            ))
        };
        condition.variables.iter().filter(|&&other| other != var).map(of_other).collect()
    }

    fn supposing(&self, var: Var, own: Bounds, others: &Others, term: Term) -> Bounds {
        let sum = match term {
            Term::Variable(other) => {
                return others.iter().find(|it| it.0 == other).map_or(own, |it| it.1);
            }
            Term::Sum(sum) => sum,
        };
        let (format, total) = (self.format, self.totals[sum]);
        let block = format.sums[sum].block;
        if format.variables[var].block != block || !format.sums[sum].term.mentions(var) {
            // Its terms are still to come, or are over. The whole input is checked at its end.
            let is_over = format.outwards(block).all(|it| {
                it == 0 || format.blocks[it].place.line < format.variables[var].place.line
            }) && format.variables[var].block == WHOLE_INPUT
                && block > 0;
            return if is_over { Bounds::just(total) } else { Bounds::default() };
        }
        let present = format.sums[sum].term.bounds(&|term| self.supposing(var, own, others, term));
        format.bounds_of_sum(sum, total, present, self.terms_to_come(block))
    }

    /// How often a block will run after its present turn.
    fn terms_to_come(&self, block: BlockId) -> Bounds {
        let (mut all, mut each) = (Bounds::just(0), Bounds::just(1));
        for outer in self.format.outwards(block).filter(|&it| it > 0) {
            let Some(times) = &self.format.blocks[outer].times else {
                each.low = 0;
                continue;
            };
            let left =
                self.turns_left[outer].map_or(Bounds { low: 0, high: UNBOUNDED }, Bounds::just);
            all = all.apply(Operator::Add, left.apply(Operator::Multiply, each));
            let turns = times.bounds(&|term| match term {
                Term::Variable(var) if self.format.variables[var].block > 0 => {
                    self.format.variables[var].bounds
                }
                _ => self.known(term),
            });
            each = each.apply(Operator::Multiply, turns.within(Bounds { low: 0, high: UNBOUNDED }));
        }
        all
    }

    fn known(&self, term: Term) -> Bounds {
        let value = if let Term::Variable(var) = term { self.values[var] } else { None };
        value.map_or(Bounds::default(), Bounds::just)
    }
}
