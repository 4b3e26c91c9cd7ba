//! Where values come from: the draws, or luck once those have failed.

use super::bounds::Bounds;
use super::plan::VariablePlan;
use super::sites::Part;
use crate::draws::{Draws, Role, Site, Words, between};
use crate::format::expression::Var;
use crate::format::layout::Layout;

/// From this try of a turn on, luck takes the place of the draws and wishes that have failed.
pub(super) const FIRST_LUCKY_TRY: usize = 2;

pub(super) struct Source<'a> {
    pub draws: &'a mut Draws,
    /// `None` in a replay.
    pub luck: Option<Words>,
    /// For each variable, its latest draw.
    latest: Vec<i128>,
}

impl<'a> Source<'a> {
    pub fn new(draws: &'a mut Draws, layout: &Layout) -> Self {
        Self { luck: draws.luck().map(Words), draws, latest: vec![0; layout.variables.len()] }
    }

    /// A value in the range, or from the variable's menu.
    #[inline(always)]
    pub fn drawn(
        &mut self,
        own: &VariablePlan,
        var: Var,
        range: Bounds,
        desperation: usize,
    ) -> i128 {
        let Bounds { low, high } =
            own.menu.as_ref().map_or(range, |it| Bounds { low: 0, high: it.len() as i128 - 1 });
        let drawn = match &mut self.luck {
            Some(luck) if desperation >= FIRST_LUCKY_TRY => {
                let near = |start: i128| [start - desperation as i128, start + desperation as i128];
                let [least, most] = match luck.below(6) {
                    _ if own.role == Role::Count => {
                        // Far fewer may be needed, or a few more.
                        let above = (self.latest[var] - low).max(0);
                        let halvings =
                            luck.below(2) * luck.below(1 + above.max(1).ilog2() as usize);
                        [low, low + (above >> halvings) + desperation as i128]
                    }
                    0 => [low, low],
                    1 => [high, high],
                    2 => near(0.clamp(low, high)),
                    _ => [low, high],
                };
                between(luck.next(), least.max(low), most.min(high))
            }
            _ => {
                self.latest[var] = self.draws.draw(Part::Value.of(var), low, high, own.role);
                self.latest[var]
            }
        };
        own.menu.as_ref().map_or(drawn, |menu| menu[drawn as usize])
    }

    /// One of the numbers that a shape is made from. The least make the tidiest shape.
    pub fn part_of_shape(&mut self, site: Site, most: usize, desperation: usize) -> usize {
        match &mut self.luck {
            Some(_) if desperation == FIRST_LUCKY_TRY => 0,
            Some(luck) if desperation > FIRST_LUCKY_TRY => {
                between(luck.next(), 0, most as i128) as usize
            }
            _ => self.draws.draw(site, 0, most as i128, Role::Value) as usize,
        }
    }
}
