//! One definition as a test, a quickcheck property and a fuzz target.

use gridcheck::{Comparison, Draws, assert_property, compare};

use crate::support::panic_of;

/// Wrong on lists with a repeated value of at least `least`.
fn definition(least: u64) -> Comparison<'static, Vec<u64>, bool> {
    let has_repeat = move |list: &Vec<u64>| list.windows(2).any(|w| w[0] == w[1] && w[0] >= least);
    compare(|_| false, has_repeat)
        .inputs(|d: &mut Draws| d.vec(0..=1000, |d| d.int(0..=1 << 40)))
        .unsaved()
}

const SMALLEST: &str = "\n  [5000, 5000]\n";

fn fuzzer_inputs() -> impl Iterator<Item = Vec<u8>> {
    use rand::{Rng, SeedableRng};
    let mut stream = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(0);
    (0..500).map(move |index| (0..index % 40).map(|_| stream.next_u32() as u8).collect())
}

#[test]
fn as_a_test() {
    assert!(panic_of(|| definition(5_000).assert()).contains(SMALLEST));
    definition(u64::MAX).assert();
}

#[test]
fn as_a_quickcheck_property() {
    assert!(panic_of(|| assert_property(1_000, definition(5_000))).contains(SMALLEST));
    quickcheck::quickcheck(definition(u64::MAX));
    let declining = compare(|_| 0, |_| 0).affordable_if(|_| false).inputs(Draws::boolean);
    assert!(panic_of(|| quickcheck::quickcheck(declining)).contains("no case was compared"));
}

#[test]
fn as_a_fuzz_target() {
    let fuzz = |least| fuzzer_inputs().for_each(|bytes| definition(least).fuzz(&bytes));
    assert!(panic_of(|| fuzz(5_000)).contains(SMALLEST));
    fuzz(u64::MAX);
    let by_arbitrary = compare(|_| true, |list: &Vec<u8>| !list.contains(&7)).arbitrary_inputs();
    assert!(panic_of(|| by_arbitrary.fuzz(&[1, 9, 1, 7, 1, 200])).contains("\n  [7]\n"));
}

#[test]
fn a_folder_of_artifacts_is_minimized() {
    let folder = tempfile::tempdir().unwrap();
    for (index, bytes) in fuzzer_inputs().enumerate() {
        std::fs::write(folder.path().join(format!("crash-{index}")), bytes).unwrap();
    }
    assert_eq!(definition(5_000).run_artifacts(folder.path()).unwrap_err().case(), &[5_000; 2]);
    assert_eq!(definition(u64::MAX).run_artifacts(folder.path()).unwrap(), 500);
    assert!(
        panic_of(|| definition(0).run_artifacts("no/such/folder")).contains("cannot read no/such")
    );
}
