//! How one large case is made: its counts are as large as a *reach* lets them be, and each other
//! site gives values of one *shape*.

use std::sync::Arc;

use crate::draws::steering::{Counts, Focus, Recipe, Shape, Shapes, Values};
use crate::draws::{Generated, Generator as _, Script, Site, TapeSpace};
use crate::engine::{Proposal, Stopped};
use crate::problem::generators::Generator;
use crate::problem::input::Origin;
use crate::problem::own::Case;

pub(super) const SHAPES: [Shape; 8] = [
    Shape::Random,
    Shape::High,
    Shape::Low,
    Shape::Rising,
    Shape::Falling,
    Shape::Counting,
    Shape::Level,
    Shape::Alternating,
];
/// A shape that makes a generator's loop go on is given up after this many draws.
const MODERATE_DRAWS: usize = 200_000;
/// No case is grown past this size, which takes a generator in Python several seconds.
pub(super) const LARGEST: usize = 3_000_000;

/// What a case is made for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    /// Its time at a moderate size.
    Timing,
    /// That, and its answer.
    Comparing,
    /// Both, with all the time and draws that a case can get.
    Full,
}

/// What decides one large case.
#[derive(Clone, PartialEq)]
pub(super) struct Design {
    pub reach: u64,
    pub focus: Focus,
    pub usual: Shape,
    pub by_site: Vec<(Site, Shape)>,
}

impl Design {
    pub fn plain(reach: u64, usual: Shape) -> Self {
        Self { reach, focus: Focus::All, usual, by_site: Vec::new() }
    }

    pub fn script(
        &self,
        space: &TapeSpace<Generator>,
        seed: u64,
        stage: Stage,
    ) -> Result<Script, Stopped> {
        let Self { reach, focus, usual, by_site } = self.clone();
        let habits = space.habits()?;
        let shapes = Shapes { usual, by_site, least_run: habits.least_draws as u64 };
        let recipe =
            habits.recipe(seed, Counts::Full { reach, focus }, Values::Shaped(Arc::new(shapes)));
        let most_draws = match stage {
            Stage::Timing | Stage::Comparing => recipe.most_draws.max(MODERATE_DRAWS),
            Stage::Full => 2 * LARGEST,
        };
        Ok(Script::Fresh(Recipe { most_draws, ..recipe }))
    }

    pub fn case(&self, space: &TapeSpace<Generator>, seed: u64, stage: Stage) -> Proposal<Case> {
        let script = self.script(space, seed, stage)?;
        let Generated::Made(mut made) = space.generator.generate(&script, false)? else {
            return Ok(None);
        };
        made.input.origin = Origin::Shaped { attack: None };
        Ok(Some(Case { made, script }))
    }
}
