//! The one list of puzzles.

pub mod clocks;
pub mod coins;
pub mod lock;

use crate::puzzle::{Puzzle, Spec};

/// Work that is generic over the puzzle, for when the puzzle is chosen at run time.
pub trait Task {
    /// What the work yields.
    type Output;

    /// Does the work for one puzzle.
    fn run<P: Puzzle>(self) -> Self::Output;
}

macro_rules! puzzles {
    ($($puzzle:ident),*) => {
        /// Every puzzle.
        pub const PUZZLES: &[&Spec] = &[$($puzzle::Case::SPEC),*];

        /// The names of each puzzle's planted faults, in the order of [`PUZZLES`].
        fn fault_names() -> Vec<Vec<&'static str>> {
            vec![$($puzzle::Case::FAULTS.iter().map(|fault| fault.name).collect()),*]
        }

        /// Runs the task on the puzzle that `spec` describes.
        pub fn dispatch<T: Task>(spec: &Spec, task: T) -> T::Output {
            $(if spec.name == $puzzle::Case::SPEC.name {
                return task.run::<$puzzle::Case>();
            })*
            unreachable!("every spec is in the list")
        }

        $(crate::interop::case_traits!($puzzle::Case);)*
    };
}

puzzles!(lock, coins, clocks);

/// Every planted fault's name, with its puzzle.
pub fn all_faults() -> Vec<(&'static str, &'static Spec)> {
    let puzzles = fault_names().into_iter().zip(PUZZLES);
    puzzles.flat_map(|(names, &spec)| names.into_iter().map(move |name| (name, spec))).collect()
}
