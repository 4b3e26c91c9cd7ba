//! The input format, apart from any solution.

mod making;
mod meanings;
mod random;
mod refusals;

use gridcheck::internal::Format;
use gridcheck::internal::draft::{self, Tightness};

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
        let format = Format::parse(&text).unwrap_or_else(|errors| panic!("{text}{errors:?}"));
        let made = Vec::from_iter((0..100).filter_map(|seed| format.case_from_seed(seed)));
        assert!(made.len() >= 90, "{text}");
        for case in made {
            assert_eq!(random::fault_in(&case, &format, &format), None, "{text}");
        }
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
        ("2.5*10^5", 250_000),
        ("1e+9", 1_000_000_000),
        (r"200\, 000", 200_000),
        ("２×１０＾５", 200_000),
        ("100 + 5", 105),
        (r"2 \cdot 10^{5}", 200_000_i64),
    ];
    for (spelling, most) in spellings {
        let format = Format::parse(&format!("n\n\n$1 \\le n ≤ {spelling}$")).unwrap();
        let is_legal = |n: i64| format.check(&format!("{n}\n")).is_ok();
        assert_eq!([0, 1, most, most + 1].map(is_legal), [false, true, true, false], "{spelling}");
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
        let text = draft::from_samples(&[first], Tightness::Shown).unwrap();
        let format = Format::parse(&text).unwrap();
        assert!(format.has_layout_of(other), "{text}");
        assert!(!format.has_layout_of("x y z\n1 2 3 4 5 6 7 8\n"), "{text}");
    }
}

#[test]
fn a_draft_keeps_the_blank_line_before_each_test() {
    for sample in
        ["3\n\n3\n1 2 3\n\n2\n5 6\n\n4\n9 8 7 7\n", "3\n\n3 2\n1 2\n2 3\n\n2 1\n1 2\n\n4 1\n1 4\n"]
    {
        let text = draft::from_samples(&[sample], Tightness::Loose).unwrap();
        let format = Format::parse(&text).unwrap();
        for case in (0..20).map(|seed| format.case_from_seed(seed).unwrap()) {
            let tests: usize = case.lines().next().unwrap().parse().unwrap();
            assert_eq!(case.matches("\n\n").count(), tests, "{text}");
        }
    }
}

#[test]
fn each_format_in_the_manual_makes_cases() {
    let pages =
        [include_str!("../../../docs/formats.md"), include_str!("../../../docs/quick-start.ko.md")];
    let blocks = pages.iter().flat_map(|page| page.split("```text\n").skip(1));
    let texts = Vec::from_iter(blocks.map(|block| block.split("```").next().unwrap()));
    assert!(texts.len() >= 3);
    for text in texts {
        let format = Format::parse(text).unwrap_or_else(|errors| panic!("{text}{errors:?}"));
        assert!((0..20).all(|seed| format.case_from_seed(seed).is_some()), "{text}");
    }
}
