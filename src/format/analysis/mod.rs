//! Works out what follows from a format: the conditions that its structure implies, which names are
//! counts, and what each name can be at all.

mod implied;

use super::expression::{Bounds, Condition, Expression, Operator, Relation, Term, UNBOUNDED};
use super::lexer::is_too_large;
use super::model::{BlockId, Format, Place, ValueKind, Var};
use super::tokens::Parsed;
use implied::add_capacities;
use implied::add_implied;

/// Bounds are passed from name to name at most this often. Fewer only leaves them wider.
const ROUNDS: usize = 24;

pub(super) fn complete(format: &mut Format) -> Parsed<()> {
    add_implied(format);
    link_conditions(format)?;
    settle_bounds(format)?;
    // These rest on the bounds, and narrow the counts in turn.
    add_capacities(format);
    link_conditions(format)?;
    settle_bounds(format)?;
    refuse_unbounded(format)?;
    mark_counts(format);
    mark_collected(format);
    Ok(())
}

impl Format {
    /// How many values a name has across the repeat in which it is distinct or sorted.
    pub(super) fn length_of_scope(&self, var: Var) -> Expression {
        let variable = &self.variables[var];
        let scope =
            variable.scope(self).into_iter().chain(variable.dimensions.iter().copied().skip(1));
        let times = scope.filter_map(|block| self.blocks[block].times.clone());
        times
            .reduce(|all, more| all.with(Operator::Multiply, more))
            .unwrap_or(Expression::Number(1))
    }

    /// What a sum can be, given its terms so far, the present one, and how many are still to come.
    pub(super) fn bounds_of_sum(
        &self,
        sum: usize,
        so_far: i128,
        present: Bounds,
        later: Bounds,
    ) -> Bounds {
        let later = later.apply(Operator::Multiply, self.stated(&self.sums[sum].term));
        Bounds::just(so_far).apply(Operator::Add, present).apply(Operator::Add, later)
    }

    /// What an expression can be, whatever the values are.
    pub(super) fn stated(&self, expression: &Expression) -> Bounds {
        expression.bounds(&|term| match term {
            Term::Variable(var) => self.variables[var].bounds,
            Term::Sum(_) => Bounds::default(),
        })
    }

    fn require(&mut self, least: Expression, most: Expression, place: Place) {
        self.conditions.push(Condition::new(least, Relation::AtMost, most, place));
    }

    /// Whether `other` is in an earlier repeat of the same length as that of `var`, or the reverse.
    pub(super) fn is_in_step(&self, other: Var, var: Var) -> bool {
        let [theirs, ours] = [other, var].map(|var| &self.blocks[self.variables[var].block]);
        theirs.times.is_some() && (theirs.parent, &theirs.times) == (ours.parent, &ours.times)
    }
}

/// Tells each name its conditions and sums, and which names must be remembered past their repeat.
fn link_conditions(format: &mut Format) -> Parsed<()> {
    format.variables.iter_mut().for_each(|it| (it.conditions, it.completes) = Default::default());
    for (index, sum) in format.sums.iter().enumerate() {
        let vars = sum.term.variables().into_iter();
        let last = vars
            .filter(|&var| format.variables[var].block == sum.block)
            .max_by_key(|&var| position(&format.variables[var]));
        last.inspect(|&last| format.variables[last].completes.push(index));
    }
    for index in 0..format.conditions.len() {
        let condition = &format.conditions[index];
        let direct = [condition.left.variables(), condition.right.variables()].concat();
        let terms = [condition.left.terms(), condition.right.terms()].concat();
        let summed = terms.iter().filter_map(|term| {
            if let Term::Sum(sum) = term { Some(format.sums[*sum].term.variables()) } else { None }
        });
        let mut vars = Vec::from_iter(direct.iter().copied().chain(summed.flatten()));
        vars.sort_unstable();
        vars.dedup();
        if vars.is_empty() && !condition.may_hold(&|_| Bounds::default()) {
            return Err(condition.place.error(tr!("this can never hold")));
        }
        remember_earlier(format, index, &direct)?;
        vars.iter().for_each(|&var| format.variables[var].conditions.push(index));
        format.conditions[index].variables = vars;
    }
    Ok(())
}

fn position(variable: &super::model::Variable) -> (usize, usize) {
    (variable.place.line, variable.place.column)
}

/// A condition is checked when the last of its names gets a value. The others may be past by then.
fn remember_earlier(format: &mut Format, condition: usize, vars: &[Var]) -> Parsed<()> {
    let Some(&last) = vars.iter().max_by_key(|&&var| position(&format.variables[var])) else {
        return Ok(());
    };
    let past = Vec::from_iter(vars.iter().copied().filter(|&var| !format.accompanies(var, last)));
    for &var in &past {
        let block = format.variables[last].block;
        let condition = &format.conditions[condition];
        let is_plain_limit =
            condition.ceiling_of(var).is_some() != condition.floor_of(var).is_some();
        if format.is_in_step(var, last) {
            if !format.blocks[block].companions.contains(&var) {
                format.blocks[block].companions.push(var);
            }
        } else if !is_plain_limit || past.len() > 1 {
            let [earlier, later] = [var, last].map(|var| &format.variables[var].name);
            return Err(condition.place.error(tr!(
                "`{earlier}` and `{later}` are in different repeats, so only `<` and `<=` can compare them: leave the rest to a validator",
                earlier,
                later
            )));
        }
        format.variables[var].is_remembered = true;
    }
    Ok(())
}

fn settle_bounds(format: &mut Format) -> Parsed<()> {
    for _ in 0..ROUNDS {
        let before = Vec::from_iter(format.variables.iter().map(|it| it.bounds));
        for index in 0..format.conditions.len() {
            for var in format.conditions[index].variables.clone() {
                format.variables[var].bounds = narrowed(format, &format.conditions[index], var)?;
            }
        }
        if format.variables.iter().map(|it| it.bounds).eq(before) {
            break;
        }
    }
    Ok(())
}

/// A name that may have no value at all, such as an element of an array, limits no other.
fn narrowed(format: &Format, condition: &Condition, var: Var) -> Parsed<Bounds> {
    let variable = &format.variables[var];
    let is_sure = |&other: &Var| format.accompanies(other, var) || format.is_in_step(other, var);
    if !condition.variables.iter().all(is_sure) {
        return Ok(variable.bounds);
    }
    let of_variable =
        |own: Bounds, other: Var| if other == var { own } else { format.variables[other].bounds };
    let bounds = condition.narrow(var, variable.bounds, &|own, term| match term {
        Term::Variable(other) => of_variable(own, other),
        Term::Sum(sum) => {
            let present = format.sums[sum].term.bounds(&|it| {
                if let Term::Variable(other) = it {
                    of_variable(own, other)
                } else {
                    Bounds::default()
                }
            });
            let is_repeated = format.sums[sum].block > 0;
            format.bounds_of_sum(
                sum,
                0,
                present,
                Bounds { low: 0, high: if is_repeated { UNBOUNDED } else { 0 } },
            )
        }
    });
    match bounds.is_empty() {
        true => Err(condition.place.error(tr!(
            "no value of `{}` satisfies both this and the other constraints",
            variable.name
        ))),
        // What only creeps away from no bound is still none.
        false => Ok(Bounds {
            low: if is_too_large(bounds.low) && bounds.low < 0 { -UNBOUNDED } else { bounds.low },
            high: if is_too_large(bounds.high) && bounds.high > 0 {
                UNBOUNDED
            } else {
                bounds.high
            },
        }),
    }
}

fn refuse_unbounded(format: &Format) -> Parsed<()> {
    let is_open = |Bounds { low, high }: Bounds| is_too_large(low) || is_too_large(high);
    let mut numbers = format
        .variables
        .iter()
        .filter(|it| matches!(it.kind, ValueKind::Number) && !it.is_unstated);
    let Some(variable) = numbers.find(|it| is_open(it.bounds)) else { return Ok(()) };
    let name = &variable.name;
    Err(variable.place.error(match (variable.bounds == Bounds::default(), variable.bounds.high == UNBOUNDED) {
        (true, _) => tr!("`{name}` has no bounds: add a line such as `1 <= {name} <= 100`, or `{name} in \"a-z\"` for a string", name),
        (_, true) => tr!("`{name}` has no upper bound: add a line such as `{name} <= 100`", name),
        _ => tr!("`{name}` has no lower bound: add a line such as `1 <= {name}`", name),
    }))
}

fn mark_counts(format: &mut Format) {
    let times = format.blocks.iter().filter_map(|block| block.times.as_ref());
    let mut counts = Vec::from_iter(times.flat_map(Expression::variables));
    counts.extend(format.graphs.iter().flat_map(|graph| graph.vertices.variables()));
    counts.extend(format.variables.iter().filter_map(|it| {
        if let ValueKind::Text { length, .. } = it.kind { Some(length) } else { None }
    }));
    // As `m` is in `len(row) = m`.
    let equations = format.conditions.iter().filter(|it| it.relation == Relation::Equal);
    let is_length = |it: &&Condition| {
        [&it.left, &it.right]
            .iter()
            .any(|side| counts.iter().any(|&var| **side == Expression::of(var)))
    };
    let equated = Vec::from_iter(
        equations
            .filter(is_length)
            .flat_map(|it| [it.left.variables(), it.right.variables()].concat()),
    );
    counts.into_iter().chain(equated).for_each(|var| format.variables[var].is_count = true);
}

fn mark_collected(format: &mut Format) {
    for var in 0..format.variables.len() {
        let variable = &format.variables[var];
        let is_collected =
            variable.is_sorted || variable.distinct_with.is_some() || variable.is_remembered;
        let is_steady =
            variable.conditions.iter().map(|&it| &format.conditions[it]).all(|condition| {
                let is_limit = condition.floor_of(var).or(condition.ceiling_of(var)).is_some();
                let is_outer = |&other: &Var| {
                    other == var
                        || other < var
                            && format.accompanies(other, var)
                            && format.variables[other].block != variable.block
                };
                is_limit && condition.variables.iter().all(is_outer)
            });
        // The same name may stand in several repeats, and is collected in each.
        let homes =
            (0..format.blocks.len()).filter(|&block| format.blocks[block].own.contains(&var));
        let scope = |home: BlockId| {
            format.repeats_around(home).nth(variable.dimensions.len().saturating_sub(1))
        };
        let mut scopes = Vec::from_iter(homes.filter_map(scope).filter(|_| is_collected));
        scopes.dedup();
        format.variables[var].is_steady = is_steady && variable.block > 0;
        scopes.into_iter().for_each(|scope| format.blocks[scope].collects.push(var));
    }
}
