//! The one mechanism: compare a candidate with the trusted solvers, and make a disagreement as
//! small as possible. Nothing here names a particular puzzle.

mod candidate;
mod compare;
mod counterexample;
mod diagnose;
mod minimize;
mod panics;
mod parallel;
mod schedule;
mod search;
mod sweep;

pub use candidate::{Candidate, Failure, Function, Outcome, Solvers, Stopped, Verdict, find_fault};
pub use compare::{Effort, Reply, compare, right_solution};
pub use counterexample::{Counterexample, Minimality};
pub use diagnose::diagnose;
pub(crate) use minimize::smaller_cases;
pub use minimize::{Budget, minimize};
pub use schedule::search_small_to_large;
pub use search::{Limits, Search, Tally, search_at_random};
pub use sweep::{Contender, Shard, Sweep, SweepError};
