//! A regular expression as an automaton that knows how a string can still end.
//!
//! Each state reads one letter. A letter is allowed if a state that reads it can reach the end in
//! just the letters that are left, so a string never has to be taken back.

use regex_syntax::hir::{Class, Hir, HirKind};

use crate::format::case::code_of;

/// A counted repetition takes states for each of its turns.
const MOST_STATES: usize = 2_000;
/// Optional parts link each state with many others.
const MOST_LINKS: usize = 10_000;
/// If the lengths have not come round by then, any further one is taken to be possible.
const MOST_LENGTHS: usize = 2 * MOST_STATES;
/// The state after the last letter.
const END: usize = 0;

pub(super) type States = Vec<usize>;

#[derive(Debug)]
pub(super) struct Automaton {
    pub start: States,
    states: Vec<State>,
    /// For each number of letters, the states from which just so many lead to the end.
    ends_in: Vec<Vec<bool>>,
    /// The entry of `ends_in` that would follow its last.
    comes_round_to: Option<usize>,
}

#[derive(Debug, Default)]
struct State {
    ranges: Vec<[i128; 2]>,
    next: States,
}

/// The pattern has more than [`MOST_STATES`] or [`MOST_LINKS`].
pub(super) struct TooLarge;

impl Automaton {
    pub fn new(pattern: &Hir) -> Result<Self, TooLarge> {
        let mut automaton = Self {
            start: Vec::new(),
            states: vec![State::default()],
            ends_in: Vec::new(),
            comes_round_to: None,
        };
        automaton.start = automaton.add(pattern, vec![END])?;
        Ok(automaton)
    }

    /// Returns the states that begin `pattern` followed by `next`.
    fn add(&mut self, pattern: &Hir, next: States) -> Result<States, TooLarge> {
        let range = |first: char, last: char| [first, last].map(code_of);
        let mut first = match pattern.kind() {
            HirKind::Empty | HirKind::Look(_) => next,
            HirKind::Literal(literal) => {
                let text = String::from_utf8_lossy(&literal.0);
                text.chars()
                    .rev()
                    .try_fold(next, |next, it| self.add_state(vec![range(it, it)], next))?
            }
            HirKind::Class(Class::Unicode(class)) => {
                self.add_state(class.iter().map(|it| range(it.start(), it.end())).collect(), next)?
            }
            HirKind::Class(Class::Bytes(class)) => self.add_state(
                class.iter().map(|it| range(it.start().into(), it.end().into())).collect(),
                next,
            )?,
            HirKind::Capture(group) => self.add(&group.sub, next)?,
            HirKind::Concat(parts) => {
                parts.iter().rev().try_fold(next, |next, it| self.add(it, next))?
            }
            HirKind::Alternation(options) => options
                .iter()
                .map(|it| self.add(it, next.clone()))
                .collect::<Result<Vec<_>, _>>()?
                .concat(),
            HirKind::Repetition(it) if it.max.unwrap_or(it.min) as usize > MOST_STATES => {
                return Err(TooLarge);
            }
            HirKind::Repetition(it) => {
                let optional = match it.max {
                    None => self.add_loop(&it.sub, &next)?,
                    Some(max) => (it.min..max).try_fold(next.clone(), |later, _| {
                        Ok([self.add(&it.sub, later)?, next.clone()].concat())
                    })?,
                };
                (0..it.min).try_fold(optional, |next, _| self.add(&it.sub, next))?
            }
        };
        first.sort_unstable();
        first.dedup();
        Ok(first)
    }

    /// A state that reads nothing stands for the loop's start, until that is known.
    fn add_loop(&mut self, body: &Hir, next: &States) -> Result<States, TooLarge> {
        let again = self.add_state(Vec::new(), Vec::new())?[0];
        let mut first = [self.add(body, vec![again])?, next.clone()].concat();
        first.retain(|&state| state != again);
        for state in self.states[again..].iter_mut().filter(|it| it.next.contains(&again)) {
            state.next.extend(&first);
        }
        Ok(first)
    }

    fn add_state(&mut self, ranges: Vec<[i128; 2]>, next: States) -> Result<States, TooLarge> {
        self.states.push(State { ranges, next });
        let links: usize = self.states.iter().map(|state| state.next.len()).sum();
        if self.states.len() > MOST_STATES || links > MOST_LINKS {
            Err(TooLarge)
        } else {
            Ok(vec![self.states.len() - 1])
        }
    }

    pub fn can_read(&self, letter: i128) -> bool {
        self.states.iter().any(|state| state.reads(letter))
    }

    /// Works out the lengths, for strings of these letters.
    pub fn restrict_to(&mut self, letters: &[i128]) {
        let is_usable = Vec::from_iter(
            self.states.iter().map(|state| letters.iter().any(|&it| state.reads(it))),
        );
        let mut row = Vec::from_iter((0..self.states.len()).map(|state| state == END));
        while self.comes_round_to.is_none() && self.ends_in.len() < MOST_LENGTHS {
            let leads_on = |(state, is_usable): (&State, &bool)| {
                *is_usable && state.next.iter().any(|&it| row[it])
            };
            let longer = self.states.iter().zip(&is_usable).map(leads_on).collect();
            self.ends_in.push(std::mem::replace(&mut row, longer));
            self.comes_round_to = self.ends_in.iter().position(|known| *known == row);
        }
    }

    /// Whether just so many more letters can end the string.
    pub fn can_end(&self, states: &[usize], letters: usize) -> bool {
        let row = match self.comes_round_to {
            _ if letters < self.ends_in.len() => letters,
            Some(start) => start + (letters - start) % (self.ends_in.len() - start),
            None => return !states.is_empty(),
        };
        states.iter().any(|&state| self.ends_in[row][state])
    }

    /// `None` if there is no string at all.
    pub fn shortest(&self) -> Option<usize> {
        (0..self.ends_in.len()).find(|&it| self.can_end(&self.start, it))
    }

    /// `None` if there is no longest string.
    pub fn longest(&self) -> Option<usize> {
        let last = (0..self.ends_in.len()).rfind(|&it| self.can_end(&self.start, it)).unwrap_or(0);
        Some(last).filter(|&last| self.comes_round_to.is_some_and(|start| start > last))
    }

    pub fn after(&self, states: &[usize], letter: i128) -> States {
        let reading = states.iter().map(|&it| &self.states[it]).filter(|it| it.reads(letter));
        let mut next = Vec::from_iter(reading.flat_map(|it| it.next.iter().copied()));
        next.sort_unstable();
        next.dedup();
        next
    }
}

impl State {
    fn reads(&self, letter: i128) -> bool {
        let index = self.ranges.partition_point(|&[_, last]| last < letter);
        self.ranges.get(index).is_some_and(|&[first, _]| first <= letter)
    }
}

/// The letters that `.` or `[^a]` may stand for, from the simplest on: those of ASCII that show, and
/// those from the least to the greatest other one that the pattern names.
pub(super) fn likely_letters(pattern: &str, has_spaces: bool) -> impl Iterator<Item = i128> {
    let others = || pattern.chars().filter(|it| !it.is_ascii());
    let others =
        others().min().zip(others().max()).into_iter().flat_map(|(first, last)| first..=last);
    let ascii = ('a'..='z').chain('A'..='Z').chain('0'..='9').chain('!'..='~');
    ascii
        .chain(others.filter(|it| !it.is_whitespace()))
        .chain(has_spaces.then_some(' '))
        .map(code_of)
}
