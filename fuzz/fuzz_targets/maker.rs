//! An input chooses a format from the constructs, and then the draws of a case. That case must be
//! legal and read back to itself, and so must a legal case that was planted in the format.

#![no_main]

#[path = "../../tests/library/formats/random.rs"]
mod random;

use arbitrary::Unstructured;
use gridcheck::internal::Format;
use random::{RandomFormat, Scale, fault_in};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = Unstructured::new(bytes);
    let RandomFormat { loose, strict, planted } =
        RandomFormat::new(&mut bytes, Scale { counts: 6, values: 12 }, true);
    assert!(Format::parse(&loose).is_ok(), "{loose}");
    if let Ok(format) = Format::parse(&strict) {
        for case in format.case_from_bytes(bytes.take_rest()).into_iter().chain(planted) {
            assert_eq!(fault_in(&case, &format, &format), None, "{strict}");
        }
    }
});
