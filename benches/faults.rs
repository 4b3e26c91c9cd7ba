//! Finds and minimizes each planted fault from 100 seeds, on one core.

mod support;

use std::collections::BTreeMap;
use std::time::Instant;

use gridcheck::internal::{
    Breadth, Domain, Ending, GridSpace, Limits, PUZZLES, Plan, Puzzle, run, search_at_random,
};
use support::{is_wanted, median};

const SEEDS: u64 = 100;

fn main() {
    println!(
        "{:<26}{:>6}{:>8}{:>8}{:>9}{:>8}  {:<8}smallest case",
        "fault", "found", "cases", "calls", "results", "max s", "minimal"
    );
    PUZZLES.iter().for_each(|spec| gridcheck::with_puzzle!(spec, P => table::<P>()));
    println!(
        "\ncases (until found) and calls (to minimize) are medians; max s is the slowest seed"
    );
}

fn table<P: Puzzle>() {
    let space = GridSpace::<P>::new(Domain::Library, Breadth::IN_PROCESS);
    for fault in P::FAULTS.iter().filter(|fault| is_wanted(fault.name)) {
        let (mut cases, mut calls, mut results, mut slowest) =
            (Vec::new(), Vec::new(), BTreeMap::new(), 0.0_f64);
        for seed in 0..SEEDS {
            let start = Instant::now();
            let limits = Limits { cases: Some(100_000), time: None, seed, jobs: 1 };
            let ending = run(&space, fault, Plan::new("", limits), search_at_random).unwrap();
            let Ending { tally, finding: Some(smallest), .. } = ending else { continue };
            slowest = slowest.max(start.elapsed().as_secs_f64());
            cases.push(tally.compared);
            calls.push(smallest.calls);
            results.insert(smallest.case.to_string(), smallest.minimality.to_string());
        }
        let Some((case, minimal)) = results.first_key_value() else {
            println!("{:<26}{:>5}%", fault.name, 0);
            continue;
        };
        println!(
            "{:<26}{:>5}%{:>8}{:>8}{:>9}{slowest:>8.2}  {minimal:<8}{case:.60}",
            fault.name,
            100 * cases.len() as u64 / SEEDS,
            median(cases.clone()),
            median(calls),
            results.len(),
        );
    }
}
