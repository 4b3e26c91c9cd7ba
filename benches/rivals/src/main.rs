//! gridcheck beside quickcheck, proptest and bolero: on the shrinking challenge, on realistic
//! faults, on real bugs, on a property that passes, and alone on a very long list.
//!
//! `cargo run --release --manifest-path benches/rivals/Cargo.toml [--features hegel] [-- PART]`
//!
//! The parts are `challenges`, `faults`, `bugs`, `speed` and `long`. The feature adds Hegel to
//! `challenges`, `bugs` and `speed`.

mod bugs;
#[path = "../../../tests/library/compare/challenges.rs"]
mod challenges;
mod faults;
#[path = "../../../tests/library/compare/realistic.rs"]
mod realistic;
#[path = "../../support/mod.rs"]
mod support;
mod with_bolero;
#[cfg(feature = "hegel")]
mod with_hegel;
mod with_proptest;
mod with_quickcheck;

use std::fmt::Debug;
use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::time::Instant;

use challenges::*;
use gridcheck::{Draws, compare};
use support::{is_wanted, median};

const SEEDS: u64 = 100;
const CASES: u64 = 5_000;
const RIVALS: usize = if cfg!(feature = "hegel") { 4 } else { 3 };
const LIBRARIES: [&str; 1 + RIVALS] = [
    "gridcheck",
    "quickcheck",
    "proptest",
    "bolero",
    #[cfg(feature = "hegel")]
    "hegel",
];

/// Whether an input passes. `None` if the challenge does not allow it.
type Property<'a, T> = &'a (dyn Fn(&T) -> Option<bool> + Sync + std::panic::RefUnwindSafe);
/// Runs a property from a seed, for at most so many cases.
type Rival<'a, T> = &'a dyn Fn(u64, u64, Property<T>);

fn main() {
    // First, while the process's peak of memory is its own.
    if is_wanted("long") {
        long_lists();
    }
    if is_wanted("speed") {
        speed();
    }
    std::panic::set_hook(Box::new(|_| {}));
    if is_wanted("faults") {
        faults::run();
    }
    if is_wanted("bugs") {
        bugs::run();
    }
    if is_wanted("challenges") {
        challenges();
    }
}

/// Runs that found the fault, runs that ended at the smallest case, and their mean calls.
fn row<T: Debug + Send + Sync>(
    challenge: Challenge<T>,
    rivals: [Rival<T>; RIVALS],
) -> [(usize, f64); LIBRARIES.len()] {
    let by_rival = |rival: Rival<T>, seed: u64| {
        // Each library's last failing call is on the input that it reports.
        let seen = Mutex::new((false, 0));
        let property = |input: &T| {
            let fails = (challenge.is_valid)(input).then(|| (challenge.fails)(input))?;
            let (is_smallest, calls) = &mut *seen.lock().unwrap();
            *calls += u64::from(fails || *calls > 0);
            *is_smallest = if fails { (challenge.is_smallest)(input) } else { *is_smallest };
            Some(!fails)
        };
        let _ = catch_unwind(AssertUnwindSafe(|| rival(seed, CASES, &property)));
        Some(seen.into_inner().unwrap()).filter(|&(_, calls)| calls > 0)
    };
    print!("{:<18}", challenge.name);
    let columns = std::array::from_fn(|library| {
        let runs = Vec::from_iter((0..SEEDS).filter_map(|seed| match library {
            0 => challenge.run(seed).map(|(is_smallest, _, calls)| (is_smallest, calls)),
            _ => by_rival(rivals[library - 1], seed),
        }));
        let smallest = runs.iter().filter(|(is_smallest, _)| *is_smallest).count();
        let calls = runs.iter().map(|(_, calls)| *calls as f64).sum::<f64>() / runs.len() as f64;
        print!("{:>8}{smallest:>5}{calls:>9.0}", runs.len());
        (smallest, calls)
    });
    println!();
    columns
}

fn challenges() {
    macro_rules! rows {
        ($($challenge:ident: $inputs:ident),*) => {
            [$(row($challenge, [
                &with_quickcheck::$inputs,
                &with_proptest::$inputs,
                &with_bolero::$inputs,
                #[cfg(feature = "hegel")]
                &with_hegel::$inputs,
            ])),*]
        };
    }
    println!("\nfound, smallest and mean calls from the first failure on, over {SEEDS} seeds");
    println!("{:<18}{}", "", LIBRARIES.map(|name| format!("{name:>22}")).concat());
    let rows = rows!(
        REVERSE: integers, BOUND5: five_lists, LARGE_UNION: lists, CALCULATOR: expressions,
        LENGTH_LIST: length_list, DIFFERENCE_ZERO: positives, DIFFERENCE_SMALL: positives,
        DIFFERENCE_ONE: positives, BINHEAP: heaps, COUPLING: indexes, DELETION: list_and_element,
        DISTINCT: integers, NESTED_LISTS: lists
    );
    for (library, name) in LIBRARIES.iter().enumerate() {
        let always = rows.iter().filter(|row| row[library].0 as u64 == SEEDS).count();
        let logs = Vec::from_iter(
            rows.iter().map(|row| row[library].1.ln()).filter(|log| log.is_finite()),
        );
        let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
        println!(
            "{name}: always smallest on {always}; geometric mean of {mean:.0} calls on the {} found",
            logs.len()
        );
    }
}

fn speed() {
    fn with_gridcheck(length: usize, cases: u64, property: Property<Vec<i32>>) {
        let list = |d: &mut Draws| d.vec(length..=length, |d| d.int(i32::MIN..=i32::MAX));
        compare(|_| Some(true), property).inputs(list).cases(cases).assert();
    }
    println!("\nthousand cases a second on a passing property, the median of 7 turns");
    println!("{:<8}{}", "length", LIBRARIES.map(|name| format!("{name:>12}")).concat());
    for length in [10, 100, 1_000] {
        let cases = 4_000_000 / (length as u64 + 20);
        let runs = [
            with_gridcheck,
            with_quickcheck::of_length,
            with_proptest::of_length,
            with_bolero::of_length,
            #[cfg(feature = "hegel")]
            with_hegel::of_length,
        ];
        let turn = |_| {
            runs.map(|run| {
                let start = Instant::now();
                run(length, cases, &|list| Some(black_box(list).len() == length));
                cases as f64 / start.elapsed().as_secs_f64() / 1e3
            })
        };
        let turns = Vec::from_iter((0..7).map(turn));
        let rate = |library: usize| median(turns.iter().map(|turn| turn[library]).collect());
        let rates = (0..LIBRARIES.len()).map(|library| format!("{:>12.1}", rate(library)));
        println!("{length:<8}{}", String::from_iter(rates));
    }
}

fn long_lists() {
    type Fault = (&'static str, usize, fn(&Vec<u32>) -> bool);
    let faults: [Fault; 5] = [
        ("one large value", 100_000, |list| list.iter().any(|&x| x >= 900_000)),
        ("a descent", 100_000, |list| !list.is_sorted()),
        ("the length alone", 1, |list| list.len() >= 100_000),
        ("the length and two values", 1, |list| list.len() >= 99_000 && list[7] != list[98_000]),
        ("a sum that needs most values", 100_000, |list| {
            list.iter().map(|&x| u64::from(x)).sum::<u64>() > 1 << 35
        }),
    ];
    println!("minimizing a failure in a list of 100,000 draws");
    for (name, least, fails) in faults {
        let start = Instant::now();
        let list = |d: &mut Draws| d.vec(least..=100_000, |d| d.int(0..=1_000_000));
        let found = compare(|_| false, fails).inputs(list).cases(20_000).run().unwrap_err();
        let (seconds, peak) = (start.elapsed().as_secs_f64(), peak_mb());
        let marked = found.case().iter().filter(|&&x| x > 0).count();
        println!(
            "{name:<30}{seconds:>5.1} s{peak:>5.0} MB  {}: {} values, {marked} not 0",
            found.minimality(),
            found.case().len()
        );
    }
}

/// The most that this process has had resident so far. It is 0 outside Linux.
fn peak_mb() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1);
    kilobytes.map_or(0.0, |text| text.parse::<f64>().unwrap() / 1024.0)
}
