//! What a comparison does to the test program around it. Each test runs that program again, on the
//! tests of `inner`, which do nothing unless they are run in that way.

#![cfg(unix)]

use std::process::Command;

use gridcheck::property;
use tempfile::TempDir;

mod inner {
    use std::time::Duration;

    use gridcheck::{Comparison, property};

    fn when_run(test: impl FnOnce()) {
        if std::env::var_os("IS_INNER").is_some() {
            test();
        }
    }

    fn ending_at_1000(end: fn()) -> Comparison<'static, u32, bool> {
        property(move |&n: &u32| (n == 1_000).then(end).is_none()).inputs(|d| d.int(0..=1_000))
    }

    #[test]
    fn aborts() {
        when_run(|| ending_at_1000(|| std::process::abort()).assert());
    }

    #[test]
    fn fails_plainly() {
        when_run(|| panic!("the report of another test"));
    }

    #[test]
    fn hangs() {
        let comparison = ending_at_1000(|| std::thread::sleep(Duration::MAX));
        when_run(|| comparison.timeout(Duration::from_secs(1)).assert());
    }

    #[test]
    #[should_panic]
    fn is_late_to_panic() {
        hangs();
        panic!();
    }

    #[test]
    #[should_panic]
    fn is_meant_to_fail() {
        when_run(|| ending_at_1000(|| ()).assert());
        panic!();
    }

    #[test]
    fn panics() {
        #[inline(never)]
        fn faulty_function() {
            assert!(std::hint::black_box(false));
        }
        when_run(|| ending_at_1000(faulty_function).assert());
    }

    #[test]
    fn returns_its_failure() {
        when_run(|| assert!(ending_at_1000(|| ()).run().is_err()));
    }

    #[test]
    fn shows_its_inputs() {
        let show = |n: &u64| {
            gridcheck::label("shown");
            println!("input {n}");
        };
        when_run(|| property(show).inputs(|d| d.int(..)).cases(40).assert());
    }
}

struct Ran {
    has_passed: bool,
    said: String,
    package: TempDir,
}

fn run(tests: &str, seed: &str) -> Ran {
    let package = tempfile::tempdir().unwrap();
    let output = Command::new(std::env::current_exe().unwrap())
        .args(tests.split(' ').map(|test| format!("harness::inner::{test}")))
        .args(["--show-output", "--test-threads=1"])
        .envs([("IS_INNER", "1"), ("PATH", "/no-programs"), ("GRIDCHECK_SEED", seed)])
        .env("RUST_BACKTRACE", if tests == "panics" { "1" } else { "0" })
        .env("CARGO_MANIFEST_DIR", package.path())
        .output()
        .unwrap();
    let said = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
    Ran { has_passed: output.status.success(), said, package }
}

#[track_caller]
fn assert_saved(Ran { has_passed, said, package }: &Ran, test: &str) {
    assert!(!has_passed && said.contains("The input was\n  1000\n"), "{said}");
    let folder = format!("tests/failures/harness/compare.harness.inner.{test}");
    let comparison = property(|&n: &u32| n != 1_000).inputs(|d| d.int(0..=1_000));
    let replayed = comparison.saved_in(package.path().join(folder)).cases(1).run();
    assert_eq!(replayed.unwrap_err().case(), &1_000);
}

#[test]
fn an_abort_shows_and_saves_its_input() {
    assert_saved(&run("aborts", "0"), "aborts");
}

#[test]
fn a_hang_does_too_and_loses_no_other_report() {
    let ran = run("fails_plainly hangs shows_its_inputs", "random");
    assert_saved(&ran, "hangs");
    let said = ran.said;
    assert!(said.contains("of another test") && said.contains("1 passed; 2 failed"), "{said}");
    assert!(!said.contains("died") && said.matches("GRIDCHECK_SEED").count() == 1, "{said}");
}

#[test]
fn a_hang_is_not_the_panic_that_a_test_expects() {
    assert_saved(&run("is_late_to_panic", "0"), "is_late_to_panic");
}

#[test]
fn a_test_that_is_meant_to_fail_saves_nothing() {
    let Ran { has_passed, said, package } = run("is_meant_to_fail", "0");
    assert!(has_passed && said.contains("below this line"), "{said}");
    assert!(!package.path().join("tests").exists());
}

#[test]
fn a_failure_that_is_returned_prints_nothing() {
    let Ran { has_passed, said, package } = run("returns_its_failure", "0");
    assert!(has_passed && !said.contains("gridcheck:"), "{said}");
    assert!(package.path().join("tests").exists());
}

#[test]
fn a_backtrace_has_the_frames_of_the_users_code() {
    let said = run("panics", "0").said;
    let frames = said
        .split("The backtrace of this case:")
        .nth(1)
        .expect(&said)
        .split("Replay:")
        .next()
        .unwrap();
    assert!(frames.contains("faulty_function") && frames.lines().count() < 30, "{said}");
}

#[test]
fn a_fresh_seed_is_printed_and_repeats_the_run() {
    let inputs = |said: &str| String::from_iter(said.lines().filter(|it| it.starts_with("input")));
    let [first, second] = [(); 2].map(|()| run("shows_its_inputs", "random").said);
    let seed = first.split(['=', ' ']).skip_while(|word| *word != "GRIDCHECK_SEED").nth(1).unwrap();
    assert_eq!(inputs(&first), inputs(&run("shows_its_inputs", seed).said));
    assert_ne!(inputs(&first), inputs(&second));
    assert!(first.contains("gridcheck: 100.00% shown\n"), "{first}");
}
