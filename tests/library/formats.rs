//! The input format, apart from any solution.

use gridcheck::internal::draft::{self, Tightness};
use gridcheck::internal::{Format, Strictness};
use gridcheck::property;

fn formats() -> Vec<String> {
    let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/problems"))
        .sort_by_file_name();
    let files =
        files.into_iter().map(Result::unwrap).filter(|file| file.file_name() == "format.txt");
    files.map(|file| std::fs::read_to_string(file.path()).unwrap()).collect()
}

#[test]
fn whatever_a_format_makes_it_reads_back() {
    assert!(formats().len() > 25);
    for text in formats() {
        let format =
            Format::parse(&text).unwrap_or_else(|error| panic!("{}", error.with_excerpt(&text)));
        let reads_back = |bytes: &[u8]| {
            format
                .case_from_bytes(bytes)
                .is_none_or(|case| format.remake(&case).unwrap() == Some(case))
        };
        let result =
            property(reads_back).inputs(|d| d.vec(0..40, |d| d.int(..))).cases(150).unsaved().run();
        assert!(result.is_ok(), "{text}\n{result:?}");
    }
}

#[test]
fn numbers_are_read_as_statements_write_them() {
    let spellings = [
        ("100,000", 100_000),
        ("1e5", 100_000),
        ("2·10^5", 200_000),
        ("2×10⁵", 200_000),
        ("2^31 − 1", i32::MAX.into()),
        (r"2 \cdot 10^{5}", 200_000_i64),
    ];
    for (spelling, most) in spellings {
        let format = Format::parse(&format!("n\n\n$1 \\le n ≤ {spelling}$")).unwrap();
        let is_legal = |n: i64| format.check(&format!("{n}\n"), Strictness::Full).is_ok();
        assert_eq!([0, 1, most, most + 1].map(is_legal), [false, true, true, false], "{spelling}");
    }
}

#[test]
fn a_wrong_format_names_its_line_and_what_would_be_right() {
    for (text, line, words) in [
        ("n\n\n", 1, "1 <= n <= 100"),
        ("n\n\n5 <= n <= 3", 3, "n"),
        ("n\n1 <= n <= 3", 2, "blank line"),
        ("a[n]\nn\n\n1 <= n, a <= 3", 1, "earlier"),
        ("repeat:\n  x\ny\n\n1 <= x, y <= 3", 1, "must come last"),
        ("n\n\n1 <= N <= 3", 3, "did you mean `n`"),
    ] {
        let error = Format::parse(text).unwrap_err();
        assert!(error.line == line && error.message.contains(words), "{text:?}: {error}");
    }
}

#[test]
fn a_draft_from_one_sample_reads_another() {
    for (first, other) in [
        ("3\n5 1 9\n", "1\n4\n"),
        ("2\n3\n7 8 9\n2\n10 30\n", "1\n4\n1 1 1 1\n"),
        ("4\n1 2\n1 3\n3 4\n", "2\n2 1\n"),
        ("2 3\n.#.\n##.\n", "3 1\n#\n.\n.\n"),
        ("5 7\n9 12\n30 1\n0 0\n", "8 8\n0 0\n"),
    ] {
        let text = draft::from_samples(&[first], &[], Tightness::Shown).unwrap();
        let format = Format::parse(&text).unwrap();
        assert!(format.check(other, Strictness::Layout).is_ok(), "{text}");
        assert!(format.check("x y z\n1 2 3 4 5 6 7 8\n", Strictness::Layout).is_err(), "{text}");
    }
}
