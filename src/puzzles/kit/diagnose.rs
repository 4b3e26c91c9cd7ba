//! Names the planted fault that a candidate behaves like, if there is exactly one.
//!
//! A wrong hint is worse than none. So the candidate must give the fault's very answers: on the
//! counterexample, on many cases that expose that fault, and on cases that expose each other one.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::{
    Answer, Choices, Domain, Failure, Fault, Outcome, Puzzle, PuzzleJudge, generate, generate_at,
};
use crate::engine::{Judge, Stopped, Verdict, in_order, last_if};

/// How many generated cases the probes are picked from.
const POOL: u64 = 3_000;
/// One of them in this many is of the full size.
const FULL_SIZE_SHARE: u64 = 16;
/// About this many probes are chosen without regard to any fault.
const ORDINARY: usize = 64;
/// Probes that expose a suspected fault, and probes that expose any other.
const PER_SUSPECT: usize = 24;
const PER_OTHER: usize = 4;
/// With fewer exposing cases than this, a match could be chance.
const LEAST_PER_SUSPECT: usize = 4;
/// Solutions say "not found" with −1 or with a huge number. No real answer reaches this.
const HUGE: i64 = 999;

/// An outcome, without what differs between two ways of making the same mistake.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Behaviour {
    Right,
    Wrong(Answer),
    Fails(Verdict),
}

/// The one fault that explains the failure and every probe. `None` also if `time` runs out.
pub fn diagnose<P: Puzzle>(
    judge: &PuzzleJudge<P>,
    (case, failure): (&P, &Failure),
    jobs: usize,
    time: Duration,
) -> Result<Option<&'static Fault<P>>, Stopped> {
    let seen = behaviour(case, Outcome::Failed(failure.clone()));
    let mut suspects: Vec<&Fault<P>> =
        P::FAULTS.iter().filter(|fault| expect(fault, case) == seen).collect();
    if seen == Some(Behaviour::Right) || suspects.is_empty() {
        return Ok(None);
    }
    let probes = probes(&mut suspects);
    let everyone = suspects.clone();
    let mut answered = 0;
    let mut result = Ok(());
    let agrees = |fault: &Fault<P>, probe: &P, seen: Option<Behaviour>| {
        expect(fault, probe).is_none_or(|expected| Some(expected) == seen)
    };
    let work = |index: u64| {
        let probe = &probes[index as usize];
        let seen = judge.judge(probe).map(|outcome| behaviour(probe, outcome));
        let is_explained = seen
            .as_ref()
            .is_ok_and(|&seen| everyone.iter().any(|fault| agrees(fault, probe, seen)));
        last_if(!is_explained, (probe, seen))
    };
    in_order(jobs, probes.len() as u64, Some(Instant::now() + time), work, |(probe, seen)| {
        answered += 1;
        result = seen.map(|seen| suspects.retain(|fault| agrees(fault, probe, seen)));
    });
    result.map(|()| (answered == probes.len() && suspects.len() == 1).then(|| suspects[0]))
}

/// The smallest legal cases that expose each fault, and an even sample of ordinary ones.
/// Drops the suspects that too few cases expose.
fn probes<P: Puzzle>(suspects: &mut Vec<&Fault<P>>) -> Vec<P> {
    let pool = pool::<P>();
    // The largest third is slow to run, and only makes up for a lack of smaller ones.
    let small = pool.len() * 2 / 3;

    let mut chosen: Vec<usize> = (0..small).step_by(small / ORDINARY + 1).collect();
    for fault in P::FAULTS {
        let exposes = |&index: &usize| {
            expect(fault, &pool[index]).is_some_and(|seen| seen != Behaviour::Right)
        };
        if suspects.iter().any(|suspect| suspect.name == fault.name) {
            // Tiny cases alone would confuse a fault with one that only begins like it.
            let mut exposing: Vec<usize> = (0..small).filter(exposes).collect();
            exposing.extend(
                (small..pool.len())
                    .filter(exposes)
                    .take(PER_SUSPECT.saturating_sub(exposing.len())),
            );
            suspects.retain(|suspect| {
                suspect.name != fault.name || exposing.len() >= LEAST_PER_SUSPECT
            });
            chosen.extend(exposing.iter().step_by((exposing.len() / PER_SUSPECT).max(1)));
        } else {
            chosen.extend((0..small).filter(exposes).take(PER_OTHER));
        }
    }
    chosen.sort_unstable();
    chosen.dedup();
    chosen.into_iter().map(|index| pool[index].clone()).collect()
}

/// Different legal cases that the judges do not dispute, smallest first.
fn pool<P: Puzzle>() -> Vec<P> {
    let numbered = |number: u64| {
        let choices = &mut Choices::seeded(0, number);
        match number % FULL_SIZE_SHARE {
            0 => generate_at::<P>(choices, Domain::Legal, None, P::SPEC.full_size()),
            _ => generate(choices, Domain::Legal, None),
        }
    };
    let mut seen = HashSet::new();
    let is_useful =
        |case: &P| case.dispute(Answer::Boolean(false)).is_none() && seen.insert(case.clone());
    let mut pool = Vec::from_iter((0..POOL).map(numbered).filter(is_useful));
    pool.sort_by_key(|case| P::SPEC.cells(case.size()));
    pool
}

fn expect<P: Puzzle>(fault: &Fault<P>, case: &P) -> Option<Behaviour> {
    behaviour(case, fault.judge(case).ok()?)
}

fn behaviour<P: Puzzle>(case: &P, outcome: Outcome) -> Option<Behaviour> {
    let failure = match outcome {
        Outcome::Skipped | Outcome::Rejected => return None,
        Outcome::Agreed { .. } | Outcome::Excused(_) => return Some(Behaviour::Right),
        Outcome::Failed(failure) => failure,
    };
    let found_none = matches!(failure.actual, Some(Answer::Integer(..0 | HUGE..)))
        || failure.detail == Answer::INFINITY;
    Some(match failure.actual {
        _ if found_none && case.fast_answer()?.is_solvable() => {
            Behaviour::Wrong(Answer::Integer(-1))
        }
        _ if found_none => Behaviour::Right,
        Some(answer) => Behaviour::Wrong(answer),
        None => Behaviour::Fails(failure.verdict),
    })
}
