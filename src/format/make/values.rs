//! Draws one number or string, within what the values so far allow.

use super::{
    Datum, FURTHEST_MOVE, MOST_BYTES, MOST_MOVES, Maker, RESPELLINGS, Stuck, UNSTATED_TURNS,
};
use crate::draws::{Role, Script, mix};
use crate::format::expression::Bounds;
use crate::format::model::{Part, ValueKind, Var};

impl Maker<'_> {
    pub(super) fn new_datum(&mut self, var: Var) -> Result<Datum, Stuck> {
        match &self.format.variables[var].kind {
            ValueKind::Text { alphabet, length } => {
                self.new_text(var, alphabet, *length).map(Datum::Text)
            }
            _ => self.new_number(var).map(Datum::Number),
        }
    }

    pub(super) fn new_number(&mut self, var: Var) -> Result<i128, Stuck> {
        let (variable, range) = (&self.format.variables[var], self.range(var)?);
        let drawn = self.draws.draw(Part::Value.of(var), range.low, range.high, variable.role());
        let row = variable
            .distinct_with
            .as_ref()
            .map(|others| Vec::from_iter(others.iter().filter_map(|&it| self.state.value(it))));
        for step in (0..=FURTHEST_MOVE).flat_map(|step| [step, -step]).skip(1) {
            let mut value = drawn + step;
            if step.abs() > range.high - range.low {
                break;
            } else if !range.contains(value) {
                continue;
            }
            let mut taken =
                row.clone().map(|row| self.columns[var].numbers.entry(row).or_default());
            if let Some(taken) = &mut taken {
                value = taken.nearest_free(value, range).ok_or(Stuck)?;
            }
            if variable.is_steady || self.state.broken_by(var, value).is_none() {
                taken.into_iter().for_each(|taken| taken.insert(value));
                return Ok(value);
            }
            self.spend(1);
        }
        Err(Stuck)
    }

    fn new_text(&mut self, var: Var, alphabet: &[char], length: Var) -> Result<String, Stuck> {
        let count = self.new_number(length)?;
        let count = self.affordable(count)?;
        let last = alphabet.len() as i128 - 1;
        let mut letters = Vec::from_iter((0..count).map(|_| {
            alphabet[self.draws.draw(Part::Value.of(var), 0, last, Role::Value) as usize]
        }));
        for attempt in 0..RESPELLINGS {
            // A line neither begins nor ends with a space.
            for end in [0, letters.len().saturating_sub(1)] {
                letters
                    .get_mut(end)
                    .filter(|it| **it == ' ' && !self.is_json())
                    .into_iter()
                    .for_each(|it| *it = alphabet[0]);
            }
            let text = String::from_iter(&letters);
            if self.format.variables[var].distinct_with.is_none()
                || self.columns[var].texts.insert(text.clone())
            {
                return Ok(text);
            }
            let is_cramped = attempt % 2 == 1
                && self.state.broken_by(length, letters.len() as i128 + 1).is_none();
            let seed = mix(self.columns[var].texts.len() as u64, attempt);
            let letter = |place: usize| alphabet[mix(seed, place as u64) as usize % alphabet.len()];
            letters = (0..letters.len() + usize::from(is_cramped)).map(letter).collect();
        }
        Err(Stuck)
    }

    pub(super) fn range(&mut self, var: Var) -> Result<Bounds, Stuck> {
        let variable = &self.format.variables[var];
        let mut range = self.columns[var].steady_range.unwrap_or_else(|| self.state.range(var));
        let is_in_repeat = self.format.blocks[variable.block].times.is_some();
        self.columns[var].steady_range = (variable.is_steady && is_in_repeat).then_some(range);
        if variable.is_unstated {
            let is_open = range.high > Script::MOST_DRAWS as i128;
            range.low = range.low.max(1);
            range.high = if is_open && self.draws.is_new() {
                range.low.max(UNSTATED_TURNS)
            } else {
                range.high
            };
        }
        if range.is_empty() { Err(Stuck) } else { Ok(range) }
    }

    /// Gives the case up if it would be too long.
    pub(super) fn affordable(&mut self, count: i128) -> Result<usize, Stuck> {
        if count > self.draws.most_draws() as i128 {
            self.draws.overrun();
        }
        usize::try_from(count).or(Err(Stuck))
    }

    pub(super) fn spend(&mut self, moves: usize) {
        self.moves += moves;
        if self.moves > MOST_MOVES.min(FURTHEST_MOVE as usize * self.draws.most_draws())
            || self.text.len() > MOST_BYTES
        {
            self.draws.overrun();
        }
    }
}
