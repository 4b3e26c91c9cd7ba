//! Real bugs in old releases of public crates, with the same inputs and cases for each library.
//!
//! Libraries named after `bugs` are the only ones run, as in `-- bugs gridcheck`. `BUGS_SEEDS` and
//! `BUGS_CASES` change the counts, and `BUGS_SHOW=1` adds what each bug is and the inputs found.
//! bolero writes a line to standard error for each run.

mod catalog;
mod inputs;
mod search;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use crate::LIBRARIES;
use catalog::Bug;

const SEEDS: u64 = 20;
const CASES: u64 = 2_000;

pub fn run() {
    let bugs = catalog::all();
    let unreal = bugs.iter().filter(|bug| !bug.test.fails_on_known_input());
    let unreal = Vec::from_iter(unreal.map(Bug::label));
    if !unreal.is_empty() {
        stop(&format!("the known input passes: {}", unreal.join(", ")));
    }

    let (seeds, cases) = (setting("BUGS_SEEDS", SEEDS), setting("BUGS_CASES", CASES));
    let libraries = chosen_libraries();
    println!("\nseeds of {seeds} from which each real bug is found in {cases} cases");
    print_row("", &libraries);
    let mut seconds = vec![0.0; libraries.len()];
    let rows =
        Vec::from_iter(bugs.iter().map(|bug| row(bug, &libraries, seeds, cases, &mut seconds)));

    let is_always = |found: &usize| *found as u64 == seeds;
    let totals = |label: String, worth: &dyn Fn(&usize) -> usize| {
        let total = |library: usize| rows.iter().map(|row| worth(&row[library])).sum::<usize>();
        print_row(&label, (0..libraries.len()).map(total));
    };
    totals(format!("runs of {}", bugs.len() as u64 * seeds), &|found| *found);
    totals(format!("bugs of {} from some seed", bugs.len()), &|found| usize::from(*found > 0));
    totals(format!("bugs of {} from every seed", bugs.len()), &|found| is_always(found).into());
    print_row("seconds", seconds.iter().map(|seconds| format!("{seconds:.1}")));

    if let ["gridcheck", _, ..] = libraries[..] {
        let is_behind = |row: &[usize]| !is_always(&row[0]) && row[1..].iter().any(is_always);
        let behind = Vec::from_iter(bugs.iter().zip(&rows).filter(|(_, row)| is_behind(row)));
        println!("always found by some rival and not by gridcheck: {}", behind.len());
        behind.iter().for_each(|(bug, _)| println!("  {bug}"));
    }
}

/// For each library, the runs that found the bug. Their time is added to `seconds`.
fn row(bug: &Bug, libraries: &[&str], seeds: u64, cases: u64, seconds: &mut [f64]) -> Vec<usize> {
    let failures = Vec::from_iter(libraries.iter().zip(seconds).map(|(library, seconds)| {
        let start = Instant::now();
        let inputs =
            Vec::from_iter((0..seeds).filter_map(|seed| search(bug, library, seed, cases)));
        *seconds += start.elapsed().as_secs_f64();
        inputs
    }));
    let row = Vec::from_iter(failures.iter().map(Vec::len));
    print_row(&bug.label(), &row);
    if setting("BUGS_SHOW", 0) > 0 {
        println!("  {bug}");
        for (library, inputs) in libraries.iter().zip(&failures) {
            if let Some(shortest) = inputs.iter().min_by_key(|input| input.len()) {
                println!("  {library}: {shortest}");
            }
        }
    }
    row
}

fn search(bug: &Bug, library: &str, seed: u64, cases: u64) -> Option<String> {
    let result = catch_unwind(AssertUnwindSafe(|| bug.test.first_failure(library, seed, cases)));
    result.unwrap_or_else(|error| {
        let message = error.downcast_ref::<String>().map(String::as_str);
        let message = message.or(error.downcast_ref().copied()).unwrap_or_default();
        stop(&format!("{library} itself panicked on {}, seed {seed}: {message}", bug.label()))
    })
}

/// In place of a panic, since those are silenced here.
fn stop(message: &str) -> ! {
    eprintln!("{message}");
    std::process::exit(1)
}

fn print_row(label: &str, cells: impl IntoIterator<Item: std::fmt::Display>) {
    let cells = String::from_iter(cells.into_iter().map(|cell| format!("{cell:>12}")));
    println!("{label:<44}{cells}");
}

fn chosen_libraries() -> Vec<&'static str> {
    let is_named = |library: &&str| std::env::args().skip(1).any(|word| word == *library);
    if is_named(&"hegel") && !cfg!(feature = "hegel") {
        stop("hegel needs `--features hegel`");
    }
    let named = Vec::from_iter(LIBRARIES.into_iter().filter(is_named));
    if named.is_empty() { LIBRARIES.to_vec() } else { named }
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).ok().and_then(|text| text.parse().ok()).unwrap_or(default)
}
