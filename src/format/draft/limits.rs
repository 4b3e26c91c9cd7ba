//! The constraints that hold in every sample.

use std::collections::{BTreeSet, HashSet};

use super::Tightness;
use super::sketch::{Count, Id, Observed, Sighting, Sketch, SketchLine, Slot, Times, quoted};
use crate::format::graphs::{Edge, is_connected, is_simple, topological_ranks};
use crate::format::read::number;

/// A string with more letters of a class than this is taken to have them all.
const FEW_LETTERS: usize = 4;
const CLASSES: [Named<IsIn>; 3] = [
    ("a-z", char::is_ascii_lowercase),
    ("A-Z", char::is_ascii_uppercase),
    ("0-9", char::is_ascii_digit),
];
/// Words that come from no more than this many, and come again, are a choice.
const FEW_WORDS: usize = 6;
/// A graph with this many vertices would take too much memory to study.
const MOST_VERTICES: i128 = 1 << 22;
/// Digits are a string if there are this many or more, and an earlier value says how many.
const LEAST_DIGITS: usize = 3;

/// A test, and how a format spells it.
type Named<T> = (&'static str, T);
type Holds<'a> = dyn Fn(&Vec<i128>) -> bool + 'a;
type IsIn = fn(&char) -> bool;
type Compare = fn(&i128, &i128) -> bool;

pub(super) struct Constraints {
    /// The bounds and alphabets, without which there is no format.
    pub needed: Vec<String>,
    pub relations: Vec<String>,
}

struct SampleGraph {
    vertices: i128,
    edges: Vec<Edge>,
}

struct Study<'a> {
    observed: &'a Observed<'a>,
    names: &'a [String],
    counts: Vec<Id>,
    limits: Tightness,
    constraints: Constraints,
}

/// `None` if a value is a real number, which a format cannot make.
pub(super) fn of(
    sketch: &Sketch,
    observed: &Observed,
    names: &[String],
    limits: Tightness,
) -> Option<Constraints> {
    let constraints = Constraints { needed: Vec::new(), relations: Vec::new() };
    let mut study = Study { observed, names, counts: sketch.counts(), limits, constraints };
    for row in sketch.rows() {
        let ends = study.graph(&row);
        let mut earlier = row.earlier.clone();
        for &slot in row.slots {
            study.slot(slot, &row, &earlier, ends.contains(&slot.id()))?;
            earlier.extend(matches!(slot, Slot::Value(_)).then_some(slot.id()));
        }
        if ends.is_empty() {
            study.pairs(&row);
        }
    }
    Some(study.constraints)
}

impl Study<'_> {
    fn slot(
        &mut self,
        slot: Slot,
        row: &SketchLine,
        earlier: &[Id],
        is_vertex: bool,
    ) -> Option<()> {
        let (id, words) = (slot.id(), &self.observed.words[slot.id()]);
        let length = |it: &Sighting| it.word.chars().count() as i128;
        let length_is =
            earlier.iter().rev().find(|&&it| self.holds(it, id, |stated, it| stated == length(it)));
        let are_digits = length_is.is_some()
            && !self.counts.contains(&id)
            && words.iter().all(|it| !it.word.starts_with('-'))
            && words.iter().any(|it| it.word.len() >= LEAST_DIGITS);
        let Some(numbers) = self.observed.numbers(id).filter(|_| !are_digits) else {
            let is_real = |it: &Sighting| {
                it.word.parse::<f64>().is_ok_and(f64::is_finite) && it.word.contains('.')
            };
            return (!words.iter().any(is_real)).then(|| self.text(id, length_is.copied()));
        };
        if !is_vertex {
            self.bounds(id, &numbers, earlier);
            let is_repeated = matches!(slot, Slot::Array(..)) || !row.repeats.is_empty();
            if is_repeated && !row.is_option && !self.counts.contains(&id) {
                self.order(id);
            }
        }
        Some(())
    }

    /// A number that never passes an earlier count is taken for an index, and bounded by that.
    fn bounds(&mut self, id: Id, numbers: &[i128], earlier: &[Id]) {
        let name = &self.names[id];
        let least = numbers.iter().copied().min().unwrap_or(1);
        let most = numbers.iter().copied().max().unwrap_or(1);
        let is_index = |&&count: &&Id| {
            self.counts.contains(&count)
                && self.holds(count, id, |count, it| number(it.word) <= Some(count))
        };
        let index_of =
            earlier.iter().find(is_index).filter(|_| least >= 0 && !self.counts.contains(&id));
        let least = match self.limits {
            Tightness::Shown => least,
            Tightness::Loose => {
                least.min(i128::from(self.counts.contains(&id) || index_of.is_some()))
            }
        };
        self.constraints.needed.push(match index_of {
            Some(&count) if self.limits == Tightness::Shown => {
                format!("{least} <= {name} <= {}", self.names[count])
            }
            _ => format!("{least} <= {name} <= {most}"),
        });
        if self.limits == Tightness::Loose {
            self.constraints
                .relations
                .extend(index_of.map(|&count| format!("{name} <= {}", self.names[count])));
        }
    }

    fn text(&mut self, id: Id, length_is: Option<Id>) {
        let name = &self.names[id];
        let words = Vec::from_iter(self.observed.words[id].iter().map(|it| it.word));
        let different = BTreeSet::from_iter(&words);
        let is_choice = different.len() <= FEW_WORDS
            && words.len() >= 2 * different.len()
            && words.iter().any(|it| it.len() > 1)
            && different.len() > 1
            && words.iter().all(|it| it.chars().all(char::is_alphabetic));
        if is_choice && length_is.is_none() {
            let words = Vec::from_iter(different.into_iter().map(|word| quoted(word)));
            return self.constraints.needed.push(format!("{name} in {{{}}}", words.join(", ")));
        }
        let mut letters = BTreeSet::from_iter(words.iter().flat_map(|it| it.chars()));
        let mut alphabet = String::new();
        for (class, is_in) in CLASSES {
            if letters.iter().filter(|it| is_in(it)).count() > FEW_LETTERS {
                letters.retain(|it| !is_in(it));
                alphabet += class;
            }
        }
        // A dash in front stands for itself.
        let dash = if letters.remove(&'-') { "-" } else { "" };
        self.constraints.needed.push(format!(
            "{name} in {}",
            quoted(&format!("{dash}{alphabet}{}", String::from_iter(letters)))
        ));
        let lengths = || words.iter().map(|word| word.chars().count());
        let least = lengths().min().filter(|_| self.limits == Tightness::Shown).unwrap_or(1);
        self.constraints.needed.push(match length_is {
            Some(length) => format!("len({name}) = {}", self.names[length]),
            None => format!("{least} <= len({name}) <= {}", lengths().max().unwrap_or(1)),
        });
    }

    fn order(&mut self, id: Id) {
        let (name, runs) = (&self.names[id], self.runs(id));
        let is_distinct = |run: &Vec<i128>| HashSet::<&i128>::from_iter(run).len() == run.len();
        let is_permutation = |run: &Vec<i128>| {
            is_distinct(run) && run.iter().all(|it| (1..=run.len() as i128).contains(it))
        };
        let properties: [Named<&Holds>; 3] = [
            ("permutation", &is_permutation),
            ("distinct", &is_distinct),
            ("sorted", &|run| run.is_sorted()),
        ];
        let mut held = Vec::from_iter(
            properties.into_iter().filter(|(_, holds)| runs.iter().all(holds)).map(|it| it.0),
        );
        if held.first() == Some(&"permutation") {
            held.remove(1);
        } else if self.limits == Tightness::Loose {
            // Removing elements keeps these anyway, and the validator knows whether they matter.
            held.clear();
        }
        let is_shown = runs.iter().any(|run| run.len() > 1);
        self.constraints
            .relations
            .extend(held.into_iter().filter(|_| is_shown).map(|it| format!("{it}({name})")));
    }

    /// Relations between neighbours in a row, such as `l < r`.
    fn pairs(&mut self, row: &SketchLine) {
        for pair in row.slots.windows(2).filter(|_| self.limits == Tightness::Shown) {
            let &[Slot::Value(first), Slot::Value(second)] = pair else { continue };
            let (Some(left), Some(right)) =
                (self.observed.numbers(first), self.observed.numbers(second))
            else {
                continue;
            };
            let signs: [Named<Compare>; 3] = [("<", i128::lt), ("<=", i128::le), ("!=", i128::ne)];
            let signs = signs.into_iter().take(if row.repeats.is_empty() { 2 } else { 3 });
            let sign =
                { signs }.find(|(_, holds)| left.iter().zip(&right).all(|(a, b)| holds(a, b)));
            let [first, second] = [first, second].map(|id| &self.names[id]);
            self.constraints
                .relations
                .extend(sign.map(|(sign, _)| format!("{first} {sign} {second}")));
            let is_said =
                |name: &String| self.constraints.relations.contains(&format!("distinct({name})"));
            let is_whole_row = row.slots.len() == 2 && !row.repeats.is_empty() && !row.is_option;
            if is_whole_row
                && !is_said(first)
                && !is_said(second)
                && self.are_pairs_distinct(pair[0].id(), pair[1].id())
            {
                self.constraints.relations.push(format!("distinct({first}, {second})"));
            }
        }
    }

    /// Whether there are several pairs, and no run has one twice.
    fn are_pairs_distinct(&self, first: Id, second: Id) -> bool {
        let pairs = self.observed.words[first].iter().zip(&self.observed.words[second]);
        let pairs = Vec::from_iter(pairs.map(|(a, b)| (a.run, a.word, b.word)));
        pairs.len() > 1 && HashSet::<_>::from_iter(&pairs).len() == pairs.len()
    }

    /// Returns the two values of the row that are the ends of edges, if its first two are.
    fn graph(&mut self, row: &SketchLine) -> Vec<Id> {
        let (&[Slot::Value(from), Slot::Value(to), ..], Some(Times::Count(count)), false) =
            (row.slots, row.repeats.last(), row.is_option)
        else {
            return Vec::new();
        };
        let is_vertex = |vertices: Id, end: Id| {
            self.holds(vertices, end, |most, it| {
                number(it.word).is_some_and(|it| (1..=most).contains(&it))
            })
        };
        let is_own_count = |id: Id| *count == Count::Linear { id, factor: 1, offset: 0 };
        let mut options = row
            .earlier
            .iter()
            .copied()
            .filter(|&id| !is_own_count(id) && is_vertex(id, from) && is_vertex(id, to));
        let Some(vertices) = options.next().filter(|_| !self.observed.words[from].is_empty())
        else {
            return Vec::new();
        };
        let graphs = self.graphs(vertices, from, to);
        let all = |holds: &dyn Fn(usize, &[Edge]) -> bool| {
            graphs
                .iter()
                .all(|it| it.vertices < MOST_VERTICES && holds(it.vertices as usize, &it.edges))
        };
        let ends = [vertices, from, to].map(|id| self.names[id].as_str()).join(", ");
        let is_ordered = all(&|_, edges| edges.iter().all(|edge| edge[0] < edge[1]));
        let is_acyclic = |count: usize, edges: &[Edge]| topological_ranks(count, edges).is_some();
        let kinds = [
            all(&|_, edges| is_simple(edges)).then_some("simple"),
            all(&is_connected).then_some("connected"),
            (!is_ordered && self.limits == Tightness::Shown && all(&is_acyclic))
                .then_some("acyclic"),
        ];
        let kinds = Vec::from_iter(kinds.into_iter().flatten()).join(", ");
        self.constraints.needed.push(match *count {
            Count::Linear { id, factor: 1, offset: -1 } if id == vertices && all(&is_connected) => {
                format!("tree({ends})")
            }
            _ if kinds.is_empty() => return Vec::new(),
            _ => format!("graph({ends}): {kinds}"),
        });
        let order = format!("{} < {}", self.names[from], self.names[to]);
        self.constraints
            .relations
            .extend((is_ordered && self.limits == Tightness::Shown).then_some(order));
        vec![from, to]
    }

    /// One graph for each run of the repeat.
    fn graphs(&self, vertices: Id, from: Id, to: Id) -> Vec<SampleGraph> {
        let runs = self.observed.words[from].chunk_by(|a, b| a.run == b.run);
        let counts = runs.map(|run| self.latest(vertices, run[0].time).unwrap_or(0));
        let edges = self.runs(from).into_iter().zip(self.runs(to)).map(|(from, to)| {
            Vec::from_iter(from.into_iter().zip(to).map(|(a, b)| [a as usize - 1, b as usize - 1]))
        });
        counts.zip(edges).map(|(vertices, edges)| SampleGraph { vertices, edges }).collect()
    }

    /// Whether each word of `id` stands in this relation to the number that `earlier` then had.
    fn holds(&self, earlier: Id, id: Id, relation: impl Fn(i128, &Sighting) -> bool) -> bool {
        self.observed.words[id]
            .iter()
            .all(|it| self.latest(earlier, it.time).is_some_and(|value| relation(value, it)))
    }

    fn latest(&self, id: Id, time: usize) -> Option<i128> {
        let words = &self.observed.words[id];
        number(words[..words.partition_point(|it| it.time < time)].last()?.word)
    }

    fn runs(&self, id: Id) -> Vec<Vec<i128>> {
        let runs = self.observed.words[id].chunk_by(|first, second| first.run == second.run);
        runs.map(|run| run.iter().filter_map(|it| number(it.word)).collect()).collect()
    }
}
