//! How a solution of a user's own problem is searched, and how the result is shown.
//!
//! After the helpers' `proof`, `search` takes cases from its `supplies`, some with `quotes` from the sources. `worst`
//! makes the slowest ones, and `vouch` refuses a verdict that rests on nothing. A failing case
//! shrinks in `space`, and `exhibit` shows it. `coverage` tells what a pass has covered.

mod coverage;
mod describe;
mod exhibit;
mod notes;
mod proof;
mod quotes;
mod search;
mod space;
mod supplies;
mod tree;
mod vouch;
mod worst;

use space::CaseSpace;

use super::Log;
use super::examiner::Examiner;
use super::problem::{Evidence, FindingOf, Occasion, Presentation, Search, SearcherOf, Test};
use crate::engine::{Stopped, Verdict};
use crate::problem::own::{Answer, Case, OwnProblem};
use crate::problem::{Care, Expected, Interface, Oracle};
use crate::report::coverage::Coverage;
use crate::report::{shortened, with_commas};

const MOST_IN_BRIEF: usize = 1_000;

impl Search for OwnProblem {
    type Space<'a> = CaseSpace<'a>;

    fn space(&self) -> CaseSpace<'_> {
        CaseSpace::new(&self.cases)
    }

    fn search(examiner: &Examiner<Self>, searcher: &mut SearcherOf<Self>) -> Result<(), Stopped> {
        proof::of_helpers(examiner, searcher.limits)?;
        search::all(examiner, searcher)
    }

    fn vouch(examiner: &Examiner<Self>, failing: Option<&FindingOf<Self>>) -> Result<(), Stopped> {
        vouch::for_reference(examiner, failing)?;
        vouch::for_solution(examiner, failing)
    }

    fn smaller_likes(&self, case: &Case) -> Vec<Case> {
        let likes = self.cases.generator.iter().flat_map(|space| space.smaller_likes(case));
        likes.map_while(Result::ok).flatten().collect()
    }
}

impl Presentation for OwnProblem {
    fn name(&self) -> &str {
        &self.name
    }

    fn in_brief(&self, case: &Case) -> String {
        match &case.made.input.content {
            long if long.as_str().len() > MOST_IN_BRIEF => {
                shortened(long.as_str().trim_end(), MOST_IN_BRIEF)
            }
            short => short.to_text(),
        }
    }

    fn size_in_words(&self, size: usize) -> String {
        with_commas(size as u64)
    }

    fn evidence(&self, finding: &FindingOf<Self>, occasion: Occasion<Self>) -> Evidence {
        self.show(finding, &occasion)
    }

    fn notes(examiner: &Examiner<Self>, verdict: Option<Verdict>) -> Vec<String> {
        notes::of(examiner, verdict)
    }

    fn coverage(&self, log: &Log<Case>) -> Coverage {
        coverage::of(self, log)
    }

    fn as_test(&self, case: &Case, stand_in: &dyn Fn() -> Option<String>) -> Test {
        let content = &case.made.input.content;
        let answer = match self.expect(case, Care::Auditing) {
            _ if matches!(self.interface(), Interface::Dialogue(_)) => None,
            Ok(Expected::Answer(answer)) => Some(answer.to_string()),
            _ => stand_in(),
        };
        Test {
            input: content.to_file(),
            answer: answer.map(|answer| self.interface().as_stated(content, &answer)),
        }
    }
}
