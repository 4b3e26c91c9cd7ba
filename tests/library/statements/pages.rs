//! One problem in each form of page, and what a page says beside the input.

use gridcheck::internal::{Format, Statement, Terms};

use super::{assert_read, copied, in_brief};

macro_rules! pages {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../problems/statements/", $name)))),*] };
}

const PAGES: [(&str, &str); 6] = pages![
    "two-languages.html",
    "rendered-prose.html",
    "korean.html",
    "markdown.md",
    "copied-katex.txt",
    "copied-mathjax.txt"
];

#[test]
fn every_form_of_page_gives_the_same_problem() {
    for (name, page) in PAGES {
        assert_eq!(in_brief(page), "N K / A[N] / 1 <= K <= N <= 10^5 / 0 <= A_i < 10^9", "{name}");
        let Statement { samples, terms, notes, .. } = Statement::read(page).unwrap();
        let samples = Vec::from_iter(samples.iter().map(|it| (&*it.input, it.answer.as_deref())));
        assert_eq!(samples, [("3 2\n5 1 7\n", Some("12\n"))], "{name}");
        assert_eq!(terms.to_string(), "time-limit 2\nmemory-limit 256\n", "{name}");
        assert_eq!(notes.len(), if name == "copied-mathjax.txt" { 2 } else { 0 }, "{name}");
    }
}

#[test]
fn a_damaged_page_gives_no_panic_and_no_format_that_its_samples_break() {
    let mut whole = 0;
    for (_, page) in PAGES {
        let letters = Vec::from_iter(page.chars());
        for start in (0..letters.len()).step_by(letters.len() / 25) {
            let end = letters.len().min(start + 1 + start % 9);
            let statement =
                Statement::read(&String::from_iter([&letters[..start], &letters[end..]].concat()))
                    .unwrap();
            let Some(format) = statement.format.map(|it| Format::parse(&it).unwrap()) else {
                continue;
            };
            assert!(statement.samples.iter().all(|it| format.check(&it.input).is_ok()));
            whole += usize::from(statement.is_whole);
        }
    }
    assert!(whole > 0);
}

#[test]
fn a_power_is_restored_only_in_a_bound_of_a_page_that_has_lost_all() {
    let page = |constraints: &str| copied("Return it.", "n = 101", constraints);
    assert_read(&[
        (page("-231 <= n <= 231 - 1"), "-2^31 <= n <= 2^31 - 1"),
        (page("1 <= n <= 5 * 104"), "1 <= n <= 5 * 10^4"),
        (page("1 <= n <= 1000"), "1 <= n <= 1000"),
        (page("1 <= n <= 105 / n != 10^2"), "1 <= n <= 100 + 5"),
        (page("100 <= n <= 105"), "?"),
        (page("0 <= n <= 230"), "?"),
        (page("0 <= n < 250"), "?"),
        (page("0 <= n < 1019"), "?"),
        (page("0 <= n < 200 / 0 <= n < 2n"), "?"),
        ("Input\nThe line has n and m (2≤n≤9, 1≤m≤n(n−1)2).\nSample Input 1\n3 1".to_owned(), "?"),
    ]);
}

#[test]
fn a_copy_that_has_lost_its_spaces_says_so() {
    let trimmed = Vec::from_iter(PAGES[4].1.lines().map(str::trim_end)).join("\n");
    assert!(Statement::read(&trimmed).unwrap().format.unwrap().contains("lost the spaces"));
}

#[test]
fn an_answer_that_runs_into_its_explanation_is_not_used() {
    let page = "Input\nThe only line contains n (1 ≤ n ≤ 9).\nSample Input 1\n2\nSample Output 1\n4\n2 + 2 = 4, so the answer is 4.\n";
    assert_eq!(Statement::read(page).unwrap().samples[0].answer, None);
}

#[test]
fn the_output_section_says_how_answers_are_judged() {
    for (sentence, expected) in [
        (
            "Your answer is correct if its absolute or relative error is at most $10^{-6}$.",
            "tolerance 1e-6\n",
        ),
        ("절대/상대 오차는 10<sup>-4</sup>까지 허용한다.", "tolerance 1e-4\n"),
        ("Its relative error must be small.", "several-answers\n"),
        ("Print YES or NO. You can print each letter in any case.", "ignore-case\n"),
        ("Print the numbers in any order.", "any-order\n"),
        ("If there are several answers, print any of them.", "several-answers\n"),
        ("Print a sequence of moves that wins.", "several-answers\n"),
        ("If there are several answers, print the smallest.", ""),
        ("Print the cost of each job, as you may do them in any order.", "several-answers\n"),
        ("The numbers in the lists may be printed in any order.", "several-answers\n"),
        ("An error up to 0.01% is accepted.", "several-answers\n"),
        ("답이 여러 가지라면 사전순으로 가장 앞서는 것을 출력한다.", ""),
        ("If such a way exists, print it in this form.", "several-answers\n"),
        ("Print the pairs.\n## Note\nThe reverse will also be accepted.", "several-answers\n"),
        ("In a tie, either is fine.", "several-answers\n"),
        ("Print any valid triple.", "several-answers\n"),
        (r"An error of $5 \cdot 10^{-4}$ is accepted.", "tolerance 5e-4\n"),
        ("Print the days on which the difference is at most 0.01.", ""),
        ("Print the least array that you get by doing the swaps in any order.", ""),
        ("Print -1 if it is impossible in any case.", ""),
        ("This is an interactive problem.", "interactive\n"),
        ("This is not an interactive problem.", ""),
    ] {
        let terms = Statement::read(&format!("## Output\n{sentence}\n")).unwrap().terms;
        assert_eq!(terms.to_string(), expected, "{sentence}");
        assert_eq!(Terms::parse(expected), Ok(terms));
    }
    assert_eq!(Terms::parse("any-order # so it says\ntime-limit soon"), Err(2));
}
