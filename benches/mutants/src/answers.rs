//! Added to the copy as an example. It runs one solver on many cases, and prints a digest of the
//! answers. So a mutant whose digest is that of the unchanged solver has changed none of them.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use gridcheck::internal::{Choices, Domain, PUZZLES, Puzzle, Size, generate, generate_at};

/// Half are like those of `verify`, and half are spread evenly over all sizes that the solver takes.
const CASES: u64 = 200_000;
/// None of the seeds that `verify` is measured from.
const SEED: u64 = 1_000;
/// A size gets no more cases when its own have cost this many nanoseconds.
const COST_PER_SIZE: u64 = 100_000_000;

fn main() {
    let arguments = Vec::from_iter(std::env::args());
    let spec = PUZZLES.iter().find(|spec| spec.name == arguments[1]).unwrap();
    println!("{}", gridcheck::with_puzzle!(spec, P => digest::<P>(&arguments[2])));
}

fn digest<P: Puzzle>(name: &str) -> String {
    let solver = P::solvers().find(|solver| solver.name == name).unwrap();
    let mut sizes = P::SPEC.sizes(Domain::Library);
    sizes.retain(|&size| (solver.takes)(size));
    let (mut hasher, mut spent, mut count) = (DefaultHasher::new(), HashMap::<Size, u64>::new(), 0);
    for number in 0..CASES / 2 {
        let has_room = |size: Size| spent.get(&size).is_none_or(|&cost| cost < COST_PER_SIZE);
        let (choices, size) =
            (&mut Choices::seeded(SEED, number), sizes[number as usize % sizes.len()]);
        // Some cases are made with a solver's own arithmetic.
        let cases: [Option<P>; 2] = gridcheck::hook::unmutated(|| {
            let usual: P = generate(choices, Domain::Library, None);
            // A slow size has room for one case. The first family makes it a solvable one.
            let family = (number < sizes.len() as u64).then_some(&P::FAMILIES[0]);
            [
                has_room(size).then(|| generate_at(choices, Domain::Library, family, size)),
                Some(usual).filter(|case| (solver.takes)(case.size()) && has_room(case.size())),
            ]
        });
        for case in cases.iter().flatten() {
            *spent.entry(case.size()).or_default() += (solver.cost)(case.size());
            (solver.solve)(case).ok().map(|solution| P::answer(&solution)).hash(&mut hasher);
            count += 1;
        }
    }
    format!("{count} cases, {:016x}", hasher.finish())
}
