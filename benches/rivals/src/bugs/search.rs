//! One library's search for an input on which a property fails.

use std::any::Any;
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

use gridcheck::Draws;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestRunner};
use quickcheck::Gen;

use super::inputs::{ForBolero, Input};
use crate::with_bolero;

/// A property with its inputs, whatever their type.
pub trait Search {
    fn fails_on_known_input(&self) -> bool;
    /// The first failing input that the library makes, as it prints.
    fn first_failure(&self, library: &str, seed: u64, cases: u64) -> Option<String>;
}

pub struct Test<I: Input> {
    pub inputs: I,
    pub known: I::Value,
    pub holds: fn(I::Value) -> bool,
}

impl<I: Input> Test<I> {
    fn fails(&self, input: &I::Value) -> bool {
        !catch_unwind(AssertUnwindSafe(|| (self.holds)(input.clone()))).unwrap_or(false)
    }
}

impl<I: Input> Search for Test<I> {
    fn fails_on_known_input(&self) -> bool {
        self.fails(&self.known)
    }

    fn first_failure(&self, library: &str, seed: u64, cases: u64) -> Option<String> {
        let (inputs, found) = (self.inputs, OnceLock::new());
        // Tries an input, unless an earlier one failed, and says whether any has.
        let is_found = |input: &I::Value| {
            found.get().is_some() || self.fails(input) && found.set(format!("{input:?}")).is_ok()
        };
        // For the libraries that would shrink or print a failure.
        let passes = |input: &I::Value| {
            is_found(input);
            true
        };
        match library {
            "gridcheck" => {
                let draw = |d: &mut Draws| Box::new(inputs.gridcheck(d)) as AnyInput;
                by_gridcheck(seed, cases, &draw, &|input| passes(input.downcast_ref().unwrap()));
            }
            "quickcheck" => {
                // Its lengths stay below the size.
                let source = &mut Gen::from_size_and_seed(inputs.longest() + 1, seed);
                (0..cases).find(|_| is_found(&inputs.quickcheck(source)));
            }
            "proptest" => {
                let config = Config {
                    cases: cases as u32,
                    max_shrink_iters: 0,
                    failure_persistence: None,
                    rng_seed: RngSeed::Fixed(seed),
                    ..Config::default()
                };
                let _ = TestRunner::new(config).run(&inputs.proptest(), |input| {
                    if is_found(&input) { Err(TestCaseError::fail("found")) } else { Ok(()) }
                });
            }
            // It takes no seed, so its column varies a little from run to run.
            "bolero" => with_bolero::run(cases, ForBolero(inputs), &|input| Some(passes(input))),
            #[cfg(feature = "hegel")]
            "hegel" => crate::with_hegel::find(seed, cases, inputs.hegel(), is_found),
            _ => unreachable!("{library} is not a library"),
        }
        found.into_inner()
    }
}

/// An input of any type, so that gridcheck's search is compiled once and not for each kind.
type AnyInput = Box<dyn Value>;

trait Value: Any + Debug + Send + Sync {}

impl<T: Any + Debug + Send + Sync> Value for T {}

fn by_gridcheck(
    seed: u64,
    cases: u64,
    draw: &(dyn Fn(&mut Draws) -> AnyInput + Sync),
    passes: &(dyn Fn(&dyn Any) -> bool + Sync),
) {
    let property = gridcheck::property(|input: &AnyInput| passes(&**input));
    property.inputs(draw).cases(cases).seed(seed).unsaved().assert();
}
