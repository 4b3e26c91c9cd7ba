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
}

impl Part {
    const COUNT: u64 = 8;

    pub fn of(self, var: Var) -> Site {
        var as u64 * Self::COUNT + self as u64
    }

    #[cfg(all(feature = "cli", unix))]
    pub fn owner(site: Site) -> Var {
        (crate::draws::Role::Value.mark(site) / Self::COUNT) as Var
    }
}
