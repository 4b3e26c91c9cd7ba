//! An input is a format's text, a zero byte, and more bytes. The parser must never panic, and its
//! errors must name a line that exists. The reader must never panic on those bytes. And whatever
//! case the format makes of them, it must read back to the same case.

#![no_main]

use gridcheck::internal::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let (text, rest) = (
        String::from_utf8_lossy(parts.next().unwrap_or_default()),
        parts.next().unwrap_or_default(),
    );
    let format = match Format::parse(&text) {
        Ok(format) => format,
        Err(errors) => {
            for error in errors {
                assert!(error.line <= 1 + text.lines().count(), "{}", error.with_excerpt(&text));
                let _ = error.with_excerpt(&text);
            }
            return;
        }
    };
    let _ = format.check(&String::from_utf8_lossy(rest));
    if let Some(case) = format.case_from_bytes(rest) {
        let again = format
            .remake(&case)
            .unwrap_or_else(|mismatch| panic!("{text}\nmade\n{case}\n{mismatch:?}"));
        assert_eq!(again.as_ref(), Some(&case), "{text}");
    }
});
