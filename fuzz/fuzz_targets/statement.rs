//! An input is a page. The reader must never panic, and whatever it makes of one must be a format.
//! If it calls that whole, each sample of a program meets it.

#![no_main]

use gridcheck::internal::{Format, Statement, Terms};

libfuzzer_sys::fuzz_target!(|page: &str| {
    let Some(statement) = Statement::read(page) else { return };
    assert_eq!(Terms::parse(&statement.terms.to_string()), Ok(statement.terms));
    let Some(text) = statement.format else { return };
    let format = Format::parse(&text).unwrap_or_else(|errors| panic!("{text}\n{errors:?}"));
    assert_eq!(
        statement.is_whole,
        format.unread().is_empty() && !statement.samples.is_empty(),
        "{text}"
    );
    for sample in statement.samples.iter().filter(|_| statement.is_whole && !statement.is_function)
    {
        assert!(format.check(&sample.input).is_ok(), "{text}");
    }
});
