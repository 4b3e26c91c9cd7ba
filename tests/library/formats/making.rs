//! The maker is held to the evaluator, as a fast solver is to its reference.

use std::collections::BTreeSet;

use arbitrary::Unstructured;
use gridcheck::internal::Format;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::random::{RandomFormat, Scale, fault_in};

const TINY: Scale = Scale { counts: 2, values: 2 };
const SCALES: [Scale; 3] = [
    Scale { counts: 3, values: 4 },
    Scale { counts: 8, values: 20 },
    Scale { counts: 30, values: 1_000_000_000 },
];
/// A format is given up on if none of this many draws makes a case. A check tries more.
const ATTEMPTS: u64 = 12;

fn random_bytes(seed: u64) -> Vec<u8> {
    let mut bytes = vec![0; 2_000];
    Xoshiro256PlusPlus::seed_from_u64(seed).fill_bytes(&mut bytes);
    bytes
}

fn random_format(seed: u64, scale: Scale, is_planted: bool) -> RandomFormat {
    RandomFormat::new(&mut Unstructured::new(&random_bytes(seed)), scale, is_planted)
}

fn cases_of(format: &Format, seeds: std::ops::Range<u64>) -> impl Iterator<Item = String> {
    seeds.filter_map(|seed| format.case_from_seed(seed))
}

/// Every second format has a case planted in it, so that it is known to have one.
#[test]
fn random_formats_make_legal_cases_that_read_back() {
    let count: u64 = std::env::var("FORMATS").map_or(400, |it| it.parse().unwrap());
    let (mut possible, mut given_up, mut cases) = (0, Vec::new(), 0);
    for seed in 0..count {
        let RandomFormat { loose, strict, planted } =
            random_format(seed, SCALES[seed as usize % 3], seed % 2 == 0);
        let loose = Format::parse(&loose).unwrap();
        let known = planted.or_else(|| {
            cases_of(&loose, 0..30).find(|it| Format::admits(&strict, &[it]) == Some(true))
        });
        let Ok(format) = Format::parse(&strict)
            .inspect_err(|errors| assert_fair(&strict, errors, known.as_slice()))
        else {
            continue;
        };
        let made = Vec::from_iter(cases_of(&format, 0..ATTEMPTS));
        for case in made.iter().chain(&known) {
            assert_eq!(fault_in(case, &format, &format), None, "{strict}");
        }
        cases += made.len();
        possible += usize::from(known.is_some() || !made.is_empty());
        given_up.extend(
            known.filter(|_| made.is_empty()).map(|case| format!("{strict}as in {case:?}")),
        );
    }
    println!(
        "{}\n{cases} cases; {} of {possible} possible formats were given up on",
        given_up.join("\n\n"),
        given_up.len()
    );
    assert!(possible > count as usize / 2 && 50 * given_up.len() < possible);
}

/// A format with a legal case may be refused only for a name that can have no value, and so has none
/// in that case, as the elements of an empty array.
fn assert_fair(text: &str, errors: &[gridcheck::internal::FormatError], legal: &[String]) {
    for case in legal {
        let name =
            errors[0].message.strip_prefix("no value of `").and_then(|it| it.split('`').next());
        let name = name.unwrap_or_else(|| panic!("{text}{errors:?}"));
        let is_absent = Format::admits(&format!("{text}{name} != {name} + 0 * k"), &[case]);
        let is_absent =
            is_absent.or_else(|| Format::admits(&format!("{text}len({name}) < 0"), &[case]));
        assert_eq!(is_absent, Some(true), "{text}{errors:?}\nbut {case:?} is legal");
    }
}

#[test]
fn a_value_that_only_some_rows_have_does_not_limit_the_others() {
    let layout = "m\nrepeat m:\n v\nrepeat m:\n either op:\n  1 e\n  2\n\n";
    let constraints = "1 <= m <= 3\n1 <= v <= 30\ne in {1, 2, 4}\nv < e\nmax(v) > 9";
    let format = Format::parse(&format!("{layout}{constraints}")).unwrap();
    assert!(cases_of(&format, 0..20).count() > 10);
}

#[test]
fn a_maker_that_drops_a_constraint_is_caught() {
    let is_caught = |seed: u64| {
        let RandomFormat { loose, strict, .. } = random_format(seed, SCALES[1], true);
        let (careless, format) = (Format::parse(&loose).ok()?, Format::parse(&strict).ok()?);
        cases_of(&careless, 0..ATTEMPTS).find_map(|case| fault_in(&case, &careless, &format))
    };
    assert!((0..20).filter_map(is_caught).count() >= 10);
}

/// Every list of up to `length` words.
fn all_lists(words: &[&str], length: usize) -> Vec<Vec<String>> {
    let mut lists = vec![Vec::new()];
    for index in 0.. {
        let Some(list) =
            lists.get(index).filter(|list: &&Vec<String>| list.len() < length).cloned()
        else {
            break;
        };
        lists.extend(words.iter().map(|&word| [&list[..], &[word.to_owned()]].concat()));
    }
    lists
}

/// The inputs are listed without the maker, and the legal ones are counted by their formulas.
#[test]
#[ignore = "lists every case of each format: .ci/run runs it"]
fn small_formats_make_each_of_their_legal_cases_and_no_other() {
    let array = |list: Vec<String>| format!("{}\n{}\n", list.len(), list.join(" "));
    let pairs = |list: &[String]| String::from_iter(list.chunks(2).map(|it| it.join(" ") + "\n"));
    let arrays = Vec::from_iter(all_lists(&["0", "1", "2", "3"], 4).into_iter().map(array));
    let edges = Vec::from_iter(
        all_lists(&["1", "2", "3"], 6)
            .iter()
            .map(|it| format!("3 {}\n{}", it.len() / 2, pairs(it))),
    );
    let strings =
        Vec::from_iter(all_lists(&["(", ")", "a"], 6).into_iter().map(|it| it.concat() + "\n"));
    let array = "n\na[n]\n\n1 <= n <= 4\n0 <= a <= 3\n";
    let graph = "n m\nrepeat m:\n u v\n\nn = 3\n0 <= m <= 3\n1 <= u, v <= n\n";
    let string = "s\n\ns in \"()a\"\n1 <= len(s) <= 6\n";
    for (base, inputs, line, count) in [
        (array, &arrays, "permutation(a)", 1 + 2 + 6 + 24),
        (array, &arrays, "a_i < a_{i+1}", 4 + 6 + 4 + 1),
        (array, &arrays, "a_i < i", 1 + 2 + 6 + 24),
        (array, &arrays, "a_i = a_{n+1-i}", 4 + 4 + 16 + 16),
        (array, &arrays, "sum(a) = 3", 1 + 4 + 10 + 20),
        (array, &arrays, "count(a, 0) = 1; max(a) = 3", 2 + 3 * 5 + 4 * 19),
        (array, &arrays, "count(a, a_i) = 2", 4 + 6 * 6),
        (array, &arrays, "prime(a); sorted(a)", 2 + 3 + 4 + 5),
        (graph, &edges, "tree(n, u, v)", 3 * 2 * 4),
        (graph, &edges, "tree(n, u, v); distinct(v)", 9 * 2),
        (graph, &edges, "graph(n, u, v): simple, connected; u < v", 3 * 2 + 6),
        (graph, &edges, "graph(n, u, v): simple, acyclic", 1 + 6 + 12 * 2 + 6 * 6),
        (string, &strings, "balanced(s)", 1 + 2 + 4 + 9 + 21 + 51),
        (string, &strings, "s matches \"a*(\\(\\))+\"", 5 + 3 + 1),
    ] {
        let format = Format::parse(&format!("{base}{line}")).unwrap();
        let legal =
            BTreeSet::from_iter(inputs.iter().filter(|it| format.check(it).is_ok()).cloned());
        assert_eq!(legal.len(), count, "{line}");
        for case in &legal {
            assert_eq!(fault_in(case, &format, &format), None, "{line}");
        }
        let made = BTreeSet::from_iter(cases_of(&format, 0..4_000));
        assert!(
            made.is_subset(&legal) && 10 * made.len() >= 9 * count,
            "{line}: {} made",
            made.len()
        );
    }
}

#[test]
fn a_tiny_format_with_a_legal_case_is_never_called_impossible() {
    let mut checked = 0;
    for seed in 0..150 {
        let RandomFormat { loose, strict, .. } = random_format(seed, TINY, false);
        let all = BTreeSet::from_iter(cases_of(&Format::parse(&loose).unwrap(), 0..100));
        let legal = Vec::from_iter(
            all.into_iter().filter(|it| Format::admits(&strict, &[it]) == Some(true)),
        );
        match Format::parse(&strict) {
            Err(errors) => assert_fair(&strict, &errors, &legal),
            Ok(format) => legal
                .iter()
                .for_each(|it| assert_eq!(fault_in(it, &format, &format), None, "{strict}")),
        }
        checked += legal.len();
    }
    assert!(checked > 1_000);
}
