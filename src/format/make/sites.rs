//! Which draws belong to which variable.

use crate::draws::Site;
use crate::format::expression::Var;

#[derive(Clone, Copy)]
pub(super) enum Part {
    Value,
    Parent,
    Label,
    Order,
    Turn,
    Rank,
    /// No draw has it. It stands for a line of an `either`, by its number in place of a variable.
    Line,
}

impl Part {
    const COUNT: u64 = 8;

    pub fn of(self, var: Var) -> Site {
        var as u64 * Self::COUNT + self as u64
    }
}

pub fn var_at(site: Site) -> Var {
    (crate::draws::Role::Value.mark(site) / Part::COUNT) as Var
}

pub fn line_at(site: Site) -> Option<usize> {
    Some(var_at(site)).filter(|&line| Part::Line.of(line) == site)
}
