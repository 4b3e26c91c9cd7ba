//! Texts that are no format, or that could mean two things.

use gridcheck::internal::Format;

use super::meanings::lines;

/// A format, the one line that is refused, and words of the message.
type Row = (&'static str, usize, &'static [&'static str]);

fn assert_refused(rows: &[Row]) {
    let fault = |(text, line, words): &Row| {
        let errors = Format::parse(&lines(text)).err().unwrap_or_default();
        let is_right = matches!(&errors[..], [it] if it.line == *line && words.iter().all(|word| it.message.contains(word)));
        (!is_right).then(|| format!("{text}: {errors:?}"))
    };
    let faults = Vec::from_iter(rows.iter().filter_map(fault));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[rustfmt::skip]
fn a_wrong_format_names_its_line_and_what_would_be_right() {
    assert_refused(&[
        ("n ;; ", 1, &["1 <= n <= 100"]),
        ("n ;; 5 <= n <= 3", 3, &["no value of `n`"]),
        ("n / 1 <= n <= 3", 2, &["blank line"]),
        ("a[n] / n ;; 1 <= n, a <= 3", 1, &["earlier"]),
        ("repeat: /  x / y ;; 1 <= x, y <= 3", 1, &["must come last"]),
        ("n ;; 1 <= n <= 3 / N > 1", 4, &["did you mean `n`"]),
        ("s ;; s matches \"[a\"", 3, &["regular expression"]),
        ("s ;; s matches \"a{1,99999}\"", 3, &["len(s)"]),
        ("p ;; 2 <= p <= 10^25 / prime(p)", 1, &["at most 18446744073709551615"]),
        ("n m / a[n] / b[m] ;; 1 <= n, m, a, b <= 9 / sum(a*b) <= 50", 6, &["differ in length"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn text_with_two_readings_is_refused_with_a_way_to_write_each() {
    assert_refused(&[
        ("t / repeat t: /  n /  a[n] ;; 1 <= t, n, a <= 9 / sum(a) >= 2", 7, &["for each n", "in all"]),
        ("t / repeat t: /  k /  a[3] ;; 1 <= t, k, a <= 9 / sum(a) <= k", 7, &["for each k", "in all"]),
        ("h / repeat h: /  s ;; 1 <= h, |s| <= 9 / s in \".S\" / count(s, \"S\") = 1", 7, &["for each s", "in all"]),
        ("t / repeat t: /  a[3] ;; 1 <= t, a <= 9 / max(a) = 9", 6, &["for each a", "in all"]),
        ("t / repeat t: /  a[3] ;; 1 <= t, a <= 9 / sum(a) = 9 for each t", 6, &["only once"]),
        ("n ;; 1 <= n <= 105", 3, &["`10^5`", "`100 + 5`"]),
        ("n ;; -231 <= n <= 9", 3, &["`2^31`", "`200 + 31`"]),
        ("n ;; 1 <= n <= 2 * 1018", 3, &["`10^18`"]),
        ("n / a[n] ;; 1 <= n <= 9 / 1 <= a_n <= 9", 2, &["`a_i`", "`a_n`"]),
        ("n l x ;; 1 <= n <= 9 / 1 <= l <= n, |x| <= 5", 4, &["`;`"]),
        ("n / p[n] ;; 1 <= n, p <= 9 / p_i <= n (p_i < i)", 5, &["`if`", "line of its own"]),
        ("n / p[n-1] ;; 2 <= n, p <= 9 / p_i < i (2 <= i <= n)", 5, &["p[2..n]"]),
        ("n / a[n] ;; 1 <= n, a <= 9 / a_i < a_i+1", 5, &["a[i+1]", "a[i]+1"]),
        ("n / a[n] ;; 1 <= n, a <= 9 / a_0 = 1", 5, &["never such a position"]),
        ("n / a[n] ;; 1 <= n, a <= 9 / a_i != a_j", 5, &["if i != j"]),
        ("n / a[n] ;; 1 <= n, a <= 9 / a <= min(a+1,100)", 5, &["a space after it"]),
        ("n / a[n] / b[n] ;; 1 <= n, a, b <= 9 / distinct(a, b)", 6, &["(a_i, b_i)", "a_i != b_j"]),
        ("n / repeat n: /  s ;; 1 <= n, |s| <= 9 / s in \"ab\" / s_i != s_{i+1}", 7, &["s[k][i]", "repeat i in"]),
        ("n / repeat n - 1: /  u v / repeat 3: /  u v ;; 2 <= n <= 9 / 1 <= u, v <= n / tree(n, u, v)", 9, &["several repeats"]),
        ("a b c ;; 0 <= a, b, c <= 9 / a > 0, 1 < b if c = 0", 4, &["`;`"]),
        ("c ;; c in {1,000, 2,000}", 3, &["every comma separates"]),
        ("x ;; decimals(x) = 1 / 0 <= x <= 1/2", 4, &["rounds down"]),
        ("n k ;; 1 <= n, k <= 9 / - 1 <= n", 4, &["item of a list"]),
        ("n / a[n] ;; 2 <= n, a <= 9 / a_n-1 = 2", 5, &["a[n-1]", "a[n]-1"]),
        ("n / a[n] ;; 2 <= n, a <= 9 / a_i < a_(i+1)", 5, &["a[…]"]),
        ("n / a[n] ;; 2 <= n, a <= 9 / a_11 = 2", 5, &["long enough"]),
        ("n / a[n] ;; 2 <= n, a <= 9 / a_i < a_{i+n}", 5, &["never such a position"]),
        ("n / a[2n] ;; 2 <= n, a <= 9 / a_{i+n} = 2", 5, &["if 1 <= i <= n"]),
        ("n / d[n][n] ;; 2 <= n, d <= 20 / d_11 = 2", 5, &["d[11][j]", "d[1][1]"]),
        ("n / d[n][n] ;; 2 <= n, d <= 20 / distinct(d_i)", 5, &["for each i"]),
        ("n m / a[m] ;; 1 <= n, m, a <= 9 / a_i > 1 (1 <= i <= n)", 5, &["not that of the array"]),
        ("n / a[n+1] ;; 1 <= n <= 9 / 0 <= a_i <= 9 (0 <= i <= n) / a_n != 0", 6, &["a[0..n-1]"]),
        ("a b c d ;; 1 <= a, b, c, d <= 9; a + 1 < b, c < d", 3, &["`;`"]),
        ("x ;; -100.0 < x < 100.0", 3, &["decimals(x)"]),
        ("n k ;; 1 <= n, k <= 9 / k <= 12/2n", 4, &["brackets"]),
        ("s ;; len(s) = 1 / s in \"[a-c]\"", 4, &["characters too"]),
        ("n / a[n] ;; 1 <= n <= 9 / 1 <= a_1 < \\cdots < a_n <= 9", 5, &["a_{i+1}"]),
        ("a b ;; 1 <= a, b <= 9 / gcd(a, b) = 1", 4, &["validator", "unread"]),
        ("s ;; s matches \"((a?){40}){40}\"", 3, &["counts too far"]),
        ("n ;; 1 <= n <= 9 in all", 3, &["belong to a sum"]),
    ]);
}

#[test]
fn all_faulty_lines_are_named_at_once_and_long_ones_are_cut() {
    let text = format!(
        "n m k\na[n] ?\n\n1 <= n <= 105\n1 <= a <= 9\n1 <= m <= {}\nk <= \u{1b}",
        "9".repeat(10_000)
    );
    let errors = Format::parse(&text).unwrap_err();
    assert_eq!(Vec::from_iter(errors.iter().map(|it| it.line)), [2, 4, 6, 7]);
    let shown = String::from_iter(errors.iter().map(|it| it.with_excerpt(&text)));
    assert!(shown.len() < 1_000 && !shown.contains('\u{1b}'), "{shown}");
    let errors = Format::parse("n m k\n\n1 <= n <= 105\n5 <= m <= 3").unwrap_err();
    assert_eq!(Vec::from_iter(errors.iter().map(|it| it.line)), [1, 3, 4]);
}
