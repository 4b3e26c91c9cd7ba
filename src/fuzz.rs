//! The bodies of this project's fuzz targets.

use std::sync::OnceLock;

use crate::notation::{Reader, Record, parse_one, to_json, to_pretty_json};
use crate::picture::{plain, printable};
use crate::puzzle::{Fault, Puzzle};
use crate::puzzles::{PUZZLES, Task, dispatch};
use crate::verify::{Candidate, Effort, Outcome, compare, find_fault};

/// Exits with a message if `GRIDCHECK_FAULT` names no fault of this puzzle. A target calls it
/// first, so that a typo is not saved as a crash.
pub fn check_environment<P: Puzzle>() {
    planted_fault::<P>();
}

/// Compares the solvers on a case, or the fault that `GRIDCHECK_FAULT` names with them.
///
/// # Panics
///
/// On a disagreement, with the case and the command that minimizes it.
pub fn check_case<P: Puzzle>(case: &P) {
    let fault = planted_fault::<P>();
    let outcome = match fault {
        Some(fault) => fault.judge(case).expect("a planted fault can always be called"),
        None => compare(case, &P::solvers().collect::<Vec<_>>(), Effort::FUZZING, None),
    };
    if let Outcome::Failed(failure) = outcome {
        let flag = fault.map(|fault| format!(" --fault {}", fault.name)).unwrap_or_default();
        let answer = failure.actual.map(|answer| format!(" {answer}")).unwrap_or_default();
        panic!(
            "{}: {}{answer}\n{}\n{}\n\
             To minimize it, run this in the project's root:\n\n  \
             cargo run --release -- minimize '{case}'{flag}\n\n\
             The artifact named below works too: gridcheck minimize ARTIFACT{flag}\n",
            P::SPEC.name,
            failure.verdict,
            printable(&failure.detail),
            case.draw().to_text(plain),
        );
    }
}

fn planted_fault<P: Puzzle>() -> Option<&'static Fault<P>> {
    static NAME: OnceLock<Option<String>> = OnceLock::new();
    let name = NAME.get_or_init(|| {
        let value = std::env::var_os("GRIDCHECK_FAULT").filter(|name| !name.is_empty());
        value.map(|name| name.to_string_lossy().into_owned())
    });
    Some(find_fault(name.as_ref()?).unwrap_or_else(|error| {
        eprintln!("error: GRIDCHECK_FAULT: {error}");
        std::process::exit(2)
    }))
}

/// Reads any bytes as a file of cases.
///
/// # Panics
///
/// If the reader does, if an error names a line that the text does not have, or if a case that
/// was read does not survive being written and read again.
pub fn check_reader(bytes: &[u8]) {
    struct RoundTrip(Record);

    impl Task for RoundTrip {
        type Output = ();

        fn run<P: Puzzle>(self) {
            let (answer, case) = (self.0.answer, self.0.into_case::<P>());
            for text in [to_json(&case, answer), to_pretty_json(&case, answer), case.to_string()] {
                assert_eq!(parse_one::<P>(&text).as_ref(), Ok(&case), "{text}");
            }
        }
    }

    let lines = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count();
    for chosen in PUZZLES.iter().copied().map(Some).chain([None]) {
        for record in Reader::new(bytes, PUZZLES, chosen) {
            match record {
                Ok(record) => dispatch(record.spec, RoundTrip(record)),
                Err(error) => assert!((1..=lines).contains(&error.line()), "{error}"),
            }
        }
    }
}
