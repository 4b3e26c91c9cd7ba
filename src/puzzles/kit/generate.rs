//! Generating a case: pick a size and a family, and stay inside the domain.

use super::grid::MAX_SIDE;
use super::{Choices, Domain, Family, Puzzle, SURVEY_KINDS, Size, from_marks};

/// Families that seldom keep the judge's promises at some size still succeed within this.
const ATTEMPTS: usize = 256;

/// A case of any size, from `family`, or else from any family or from the survey.
pub fn generate<P: Puzzle>(choices: &mut Choices, domain: Domain, family: Option<&Family<P>>) -> P {
    if domain == Domain::Library && family.is_none() && choices.is_survey() {
        let line = choices.in_turn(MAX_SIDE);
        let kind = choices.in_turn(SURVEY_KINDS);
        return P::SURVEY[kind](choices, line);
    }
    build(choices, domain, family, |choices| P::pick_size(choices, domain))
}

/// A case of the given size, which must be one of the domain's.
pub fn generate_at<P: Puzzle>(
    choices: &mut Choices,
    domain: Domain,
    family: Option<&Family<P>>,
    size: Size,
) -> P {
    build(choices, domain, family, |_| size)
}

/// Each family is as likely as any other.
fn pick_family<P: Puzzle>(choices: &mut Choices) -> &'static Family<P> {
    &P::FAMILIES[choices.below(P::FAMILIES.len())]
}

fn build<P: Puzzle>(
    choices: &mut Choices,
    domain: Domain,
    family: Option<&Family<P>>,
    pick_size: impl Fn(&mut Choices) -> Size,
) -> P {
    for _ in 0..ATTEMPTS {
        let size = pick_size(choices);
        let family = family.unwrap_or_else(|| pick_family(choices));
        let case = (family.build)(choices, size);
        if case.is_in(domain) {
            return case;
        }
    }
    from_marks(pick_size(choices), &[])
}
