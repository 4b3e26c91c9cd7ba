//! The reader must never panic, its errors must name a line that exists, and what it reads must
//! survive being written and read again.

#![no_main]

use std::str::FromStr;

use gridcheck::{AnyCase, ParseError, Record, clocks, coins, lock, read_cases};

fn assert_reads_back<C: AnyCase + FromStr<Err = ParseError>>(record: &Record) {
    if let Some(case) = record.case::<C>() {
        assert_eq!(case.to_string().parse(), Ok(case));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let lines = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count();
    let assert_line = |error: ParseError| assert!((1..=lines).contains(&error.line()), "{error}");
    for record in read_cases(bytes) {
        let Ok(record) = record.map_err(assert_line) else { continue };
        assert_reads_back::<lock::Case>(&record);
        assert_reads_back::<coins::Case>(&record);
        assert_reads_back::<clocks::Case>(&record);
    }
    // With the puzzle known, grids need no names.
    if let Ok(text) = str::from_utf8(bytes) {
        let _ = text.parse::<lock::Case>().map_err(assert_line);
        let _ = text.parse::<coins::Case>().map_err(assert_line);
        let _ = text.parse::<clocks::Case>().map_err(assert_line);
    }
});
