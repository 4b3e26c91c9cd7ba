//! What each construct means: inputs that it takes, and inputs that it does not.

use gridcheck::internal::Format;

use super::random::fault_in;

/// A format, its legal inputs, and illegal ones. A `/` between spaces ends a line, and `;;` is the
/// blank line of a format.
type Row = (&'static str, &'static [&'static str], &'static [&'static str]);

pub fn lines(text: &str) -> String {
    text.replace(" ;; ", "\n\n").replace(" / ", "\n") + "\n"
}

fn assert_meanings(rows: &[Row]) {
    let mut faults = Vec::new();
    for (text, legal, illegal) in rows {
        let format = match Format::parse(&lines(text)) {
            Ok(format) => format,
            Err(errors) => {
                faults.push(format!("{text}: {errors:?}"));
                continue;
            }
        };
        let input = |it: &&str| {
            if it.starts_with("[") && format.arguments().is_some() {
                (*it).to_owned()
            } else {
                lines(it)
            }
        };
        let made = Vec::from_iter((0..40).filter_map(|seed| format.case_from_seed(seed)));
        let cases = legal.iter().map(input).chain(made.iter().cloned());
        let accepted = illegal.iter().map(input).filter(|it| format.check(it).is_ok());
        let found = cases
            .filter_map(|it| fault_in(&it, &format, &format))
            .chain(accepted.map(|it| format!("{it:?} is taken")));
        let few = (made.len() < 30).then(|| format!("only {} cases", made.len()));
        faults.extend(found.chain(few).take(2).map(|fault| format!("{text}: {fault}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[rustfmt::skip]
fn positions() {
    assert_meanings(&[
        ("n / a[n] ;; 1 <= n <= 9 / 0 <= a <= 9 / a_1 = 0 / a_n = 5", &["3 / 0 9 5"], &["3 / 1 9 5", "3 / 0 5 9"]),
        ("f(nums[n]) ;; 1 <= n <= 9 / 0 <= nums[i] <= 9 / nums[0] = 7 / nums[n-1] > 3", &["[[7,0,4]]"], &["[[0,7,4]]", "[[7,4,0]]"]),
        ("f(points[n][x, y]) ;; 1 <= points.length <= 9 / 0 <= points[i][0] <= 3 / 5 <= points[i][1] <= 9", &["[[[3,5]]]"], &["[[[5,3]]]"]),
        ("a_1 n / a[n] ;; 1 <= n, a <= 9 / a_1 = 20", &["20 1 / 3"], &["3 1 / 3"]),
        ("n / p[2..n] ;; 2 <= n <= 9 / 1 <= p_i < i", &["4 / 1 2 3"], &["4 / 1 3 3"]),
        ("n / a[0..n] ;; 1 <= n <= 9 / 0 <= a_i <= i (0 <= i <= n)", &["2 / 0 1 2"], &["2 / 1 1 2"]),
        ("n / a[n] ;; 1 <= n <= 50 / 1 <= a_i < a_{i+1} <= 60", &["1 / 60", "3 / 1 2 9"], &["1 / 61", "2 / 4 4"]),
        ("n / a[n] ;; 1 <= n <= 9 / 1 <= a_i <= 9 (0 <= i < n)", &["2 / 1 9"], &["2 / 1 10"]),
        ("n / a[n] ;; 2 <= n <= 9 / 0 <= a <= 9 / a_i >= 5 (2 <= i <= n)", &["2 / 0 5"], &["2 / 5 0"]),
        ("n / a[2n] ;; 1 <= n <= 5 / 0 <= a <= 9 / a_{2i-1} < a_{2i}", &["2 / 5 6 1 2"], &["2 / 1 2 6 5"]),
        ("n / p[n] ;; 1 <= n <= 6 / 1 <= p <= n / p[p[i]] = i", &["3 / 2 1 3"], &["3 / 2 3 1"]),
        ("n / D[n][n] ;; 1 <= n <= 9 / D _ {i,i} = 0 / 1 <= D_{i,j} <= 9 if i != j / D_{i,j} = D_{j,i}", &["2 / 0 4 / 4 0"], &["2 / 0 4 / 5 0", "2 / 0 0 / 0 0"]),
        ("n / d[n][n] ;; 1 <= n <= 4 / 1 <= d <= 9 / d_{i,j} <= d_{i,k} + d_{k,j}", &["2 / 2 1 / 1 2"], &["2 / 3 1 / 1 2"]),
        ("n / repeat i in 1..n-1: /  d[i+1..n] ;; 2 <= n <= 9 / i < d_{i,j} <= j", &["3 / 2 3 / 3"], &["3 / 2 3 / 2", "3 / 3 3 / 3"]),
        ("n / repeat n: /  k a[k] ;; 1 <= n, k <= 5 / 1 <= a_i <= k_i", &["2 / 1 1 / 3 3 3 3"], &["2 / 2 1 3 / 3 1 1 1"]),
        ("n m / a[n] / b[m] ;; 1 <= n, m, a, b <= 9 / a < b", &["2 1 / 1 3 / 4"], &["2 1 / 1 4 / 4"]),
        ("n m / a[n] / b[m] ;; 1 <= n, m <= 9 / 1 <= a_i, b_i <= 9 (1 <= i <= n)", &["1 2 / 1 / 9 9"], &["1 2 / 1 / 9 10"]),
        ("n / a[n] ;; 1 <= n <= 999 / 2 <= a_i < a_{i+1} <= 10^4 / prime(a)", &["2 / 2 9973"], &["2 / 2 9"]),
        ("n / a[n] / b[n] ;; 1 <= n, a, b <= 9 / a < b", &["2 / 1 5 / 2 6"], &["2 / 1 5 / 6 2"]),
        ("n / a[n] / b[n] ;; 1 <= n, a, b <= 9 / a_i < b_j", &["2 / 1 5 / 7 6"], &["2 / 1 5 / 2 6"]),
        ("n / repeat n: /  x y ;; 1 <= n <= 9 / 1 <= x, y <= 3 / (x_i, y_i) != (x_j, y_j) (1 <= i < j <= n)", &["2 / 1 2 / 2 1"], &["2 / 1 2 / 1 2"]),
        ("n / repeat n: /  l r ;; 1 <= n <= 30 / 1 <= l <= r <= 90 / r_i < l_{i+1}", &["2 / 1 1 / 2 9"], &["2 / 1 2 / 2 9"]),
        ("n / repeat n: /  s ;; 1 <= n <= 5 / len(s) = n / s in \"WL-\" / s_{i,i} = \"-\" / s_{i,j} != s_{j,i} if i != j / s_{i,j} in \"WL\" if i != j", &["2 / -W / L-"], &["2 / -W / W-", "2 / -- / L-"]),
        ("s ;; s in \"a-zA-Z\" / 1 <= |s| <= 9 / s_1 in \"A-Z\" / s_i != s_{i+1}", &["Aba"], &["aba", "Abb"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn totals() {
    assert_meanings(&[
        ("t / repeat t: /  n /  a[n] ;; 1 <= t, n <= 5 / 0 <= a <= 9 / sum(a) >= 1 for each n", &["2 / 1 / 1 / 1 / 1"], &["2 / 1 / 1 / 1 / 0"]),
        ("t / repeat t: /  n /  a[n] ;; 1 <= t, n <= 5 / 0 <= a <= 9 / sum(a) >= 1 in all", &["2 / 1 / 1 / 1 / 0"], &["1 / 1 / 0"]),
        ("t / repeat t: /  n /  a[n] ;; 1 <= t, n <= 5 / 0 <= a <= 9 / sum(a) <= 9 / ∑ n ≤ 6", &["2 / 1 / 4 / 1 / 5"], &["2 / 1 / 5 / 1 / 5"]),
        ("n / a[n] / b[n] ;; 1 <= n, a, b <= 99 / sum(a*b) <= 20", &["2 / 1 9 / 2 2"], &["2 / 1 9 / 3 2"]),
        ("n / a[n] / b[n] ;; 1 <= n, a, b <= 99 / sum(a_i) = sum(b_i)", &["2 / 1 9 / 5 5"], &["2 / 1 9 / 5 4"]),
        ("n k / a[n] ;; 1 <= n, k <= 9 / 0 <= a <= 10^9 / count(a, 0) >= 1 / k <= max(a) / min(a) <= 0", &["2 3 / 0 3"], &["2 3 / 1 3", "2 4 / 0 3"]),
        ("h w / repeat h: /  s ;; 2 <= h, w <= 30 / len(s) = w / s in \".#S\" / count(s, \"S\") = 1 in all / hw <= 99", &["2 2 / .# / S."], &["2 2 / S# / S.", "2 2 / .. / .."]),
        ("h / repeat h: /  s ;; 2 <= h, len(s) <= 9 / s in \".S\" / count(s, \"S\") = 1 for each s", &["2 / S. / .S"], &["2 / .. / .S"]),
        ("n / d[n][n] ;; 1 <= n <= 3 / 0 <= d <= 1 / sum(d_{i,j}) = 1 for each i", &["2 / 1 0 / 1 0"], &["2 / 1 1 / 0 0"]),
        ("n / d[n][n] ;; 1 <= n <= 2 / 0 <= d <= 1 / sum(d_{i,j}) = 1 for each j", &["2 / 1 1 / 0 0"], &["2 / 1 0 / 1 0"]),
        ("n / a[3n] ;; 1 <= n <= 9 / 1 <= a <= n / count(a, a_i) = 3", &["2 / 1 2 2 1 1 2"], &["2 / 1 2 2 1 1 1"]),
        ("q / repeat q: /  either t: /   1 x /   2 ;; 1 <= q, x <= 9 / count(t, 2) >= 1 / t_1 = 1", &["2 / 1 5 / 2"], &["1 / 1 5", "2 / 2 / 1 5"]),
        ("n / repeat n: /  k a[k] / repeat n: /  k b[k] ;; 1 <= n, k, a, b <= 3 / sum(k) <= 3", &["1 / 1 1 / 2 1 1"], &["1 / 2 1 1 / 2 1 1"]),
        ("n / repeat n: /  s ;; 1 <= n <= 9 / s in \"a-z\" / 1 <= |s| / sum(|s|) <= 12", &["2 / abcdef / abcdef"], &["2 / abcdefg / abcdef"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn numbers_and_strings() {
    assert_meanings(&[
        ("c ;; c in {10,50,100,500}", &["100", "500"], &["100500", "20"]),
        ("x ;; 0 <= x <= 9.99 / decimals(x) = 2", &["0.00", "9.90"], &["9.9", "10.00", "1"]),
        ("x n ;; -1.5 < x < n <= 3 / decimals(x) <= 3", &["-1.499 0", "2 3", "-0.5 1"], &["-1.5 0", "0.0001 1", "3 3"]),
        ("q / repeat q: /   a b ;; 1 <= q <= 99 / -10^9 <= a, b <= 10^9 / coprime(a, b)", &["2 / 4 9 / -1 0"], &["1 / 6 -9", "1 / 0 0"]),
        ("p a ;; 2 <= p <= 10^18 / prime(p) / 0 <= a < p", &["2 1", "999999999999999989 5"], &["9 1", "7 7"]),
        ("y x ;; 1 <= x, y <= 10^18 / x % 1000000 = 0 / abs(x - y) <= 1", &["999999 1000000"], &["5 5"]),
        ("c a b ;; 1 <= a, b <= 10^9 / c = a * b", &["6 2 3"], &["7 2 3"]),
        ("a b ;; -5 <= a, b <= 5 / a != 0 or b != 0 / a % b = 0 if b != 0", &["0 1", "3 0", "4 -2"], &["0 0", "3 2"]),
        ("n k ;; 1 <= n <= 200 / 1 <= k <= min(2^n, 10^18)", &["200 1000000000000000000"], &["2 5"]),
        ("a b c ;; 1 <= a, b, c <= 3 / distinct(a, b, c)", &["3 1 2"], &["1 2 1"]),
        ("n m ;; １ ≦ n ＜ m ＜＝ ５", &["1 5"], &["2 2"]),
        ("s ;; balanced(s) / 2 <= len(s) <= 40", &["(())()"], &[")(", "(("]),
        ("s ;; s in \"()[]\" / len(s) <= 40 / balanced(s)", &["([])"], &["([)]"]),
        ("s t ;; s, t matches \"[a-h][1-8]\" / s != t", &["a1 a2"], &["a1 a1", "a1 a12", "a9 a1"]),
        ("s ;; s matches \"[1-9]\\d*|0\" / len(s) <= 50", &["0", "100"], &["01"]),
        ("s ;; s matches \"[가-힣]{2}\"", &["한글"], &["ab"]),
        ("s ;; s in \"a–z\" / len(s) = 1", &["m"], &["–"]),
        ("s ;; s in \"!-~\" / len(s) = 1", &["-"], &["m"]),
        ("n / s ;; 0 <= n <= 5 / len(s) = n / s in \"a \"", &["0 / ", "3 / a a"], &["2 / a"]),
        ("s n ;; 1 <= n, len(s) <= 5 / s in \"a \"", &["a a 4"], &["a a"]),
        ("n / repeat i in 1..n: /  s ;; 1 <= n, |s| <= 5 / s in \"ab\" / s_i < s_{i+1}", &["3 / a / ab / b"], &["2 / b / ab"]),
        ("op x ;; op in {\"add\", \"cut\"} / 1 <= x <= 9 / x = 1 if op = \"cut\"", &["add 9", "cut 1"], &["cut 2", "put 1"]),
        ("f(grid[m][n]) ;; 1 <= len(grid), len(grid[i]) <= 3 / grid[i][j] in \"01\"", &["[[[\"0\",\"1\"]]]"], &["[[[\"01\"]]]", "[[]]"]),
        ("f(words[n]) ;; 1 <= n <= 2 / words[i] in \"a-z\" / 3 <= len(words) <= 4", &["[[\"abc\"]]"], &["[[\"a\",\"b\",\"c\"]]"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn structures_and_their_combinations() {
    assert_meanings(&[
        ("n / p[n] ;; 1 <= n <= 9 / permutation(p) / 0 <= p", &["2 / 1 0"], &["2 / 1 2"]),
        ("n / repeat n - 1: /  u v ;; 2 <= n <= 30 / tree(n, u, v) / distinct(v)", &["3 / 2 1 / 2 3"], &["3 / 1 2 / 3 2"]),
        ("n / repeat n - 1: /  u v ;; 2 <= n <= 30 / tree(n, u, v) / distinct(v) / u < v", &["3 / 2 3 / 1 2"], &["3 / 2 1 / 2 3"]),
        ("n m / repeat m: /  u v ;; 2 <= n, m <= 30 / graph(n, u, v): simple / 0 <= v < u < n", &["3 2 / 1 0 / 2 1"], &["3 2 / 1 0 / 1 0"]),
        ("n m / u[m] / v[m] ;; 2 <= n, m <= 30 / graph(n, u, v): acyclic, connected / u > v", &["2 2 / 2 2 / 1 1"], &["3 2 / 2 2 / 1 1"]),
        ("n / repeat n: /  a b c ;; 1 <= n, a, b, c <= 3 / distinct(a, c) / distinct(b, c)", &["2 / 1 1 1 / 1 1 2"], &["2 / 1 1 1 / 1 2 1", "2 / 1 1 1 / 2 1 1"]),
        ("n / repeat n: /  s ;; 1 <= n <= 30 / s in \"ab\" / len(s) <= 5 / distinct(s) / sorted(s)", &["2 / aa / b"], &["2 / b / aa", "2 / a / a"]),
        ("t / repeat t: /  a[2] ;; 1 <= t, a <= 9 / distinct(a) in all", &["2 / 1 2 / 3 4"], &["2 / 1 2 / 3 1"]),
        ("f(root[n]) ;; 0 <= n <= 30 / 1 <= root <= 99 / binary_tree(root) / sorted(root) / distinct(root)", &["[[5,2,null,null,3]]"], &["[[5,2,null,3]]"]),
        ("f(a[n+m], n) ;; 1 <= n, m, a <= 3", &["[[1,1,1],1]"], &["[[1],1]"]),
        ("q / repeat q: /  either: /   a b /   c d ;; 1 <= q <= 9 / 1 <= a < b <= 5 / 1 <= d < c <= 5", &["2 / 1 2 / 2 1"], &["1 / 2 2"]),
        ("n / repeat n: /  u v w / repeat 2: /  u v ;; 1 <= n, u, v, w <= 5 / u != v / u <= w", &["1 / 1 2 1 / 5 4 / 4 5"], &["1 / 2 1 1 / 5 4 / 4 5", "1 / 1 2 1 / 5 5 / 4 5"]),
        ("repeat until 0 0: /  a b ;; 0 <= a, b <= 1", &["0 1 / 0 0"], &["0 1"]),
        ("q / repeat q: /  either t: /   1 x /   2 x y ;; 1 <= q, x, y <= 9 / (t = 1 and x <= 3) or (t = 2 and y <= 3)", &["2 / 1 3 / 2 9 3"], &["1 / 1 9"]),
        ("n / a[n] ;; 1 <= n, a <= 9 / a_i = 1 if i = 1 or a_{i-1} = 9", &["3 / 1 9 1"], &["2 / 5 1"]),
        ("n m / repeat n: /  a[m] ;; 1 <= n, m <= 9 / 1 <= a_i <= 9 (1 <= i <= n)", &["1 2 / 1 9"], &["1 2 / 1 10"]),
        ("n k ;; - $3 \\le n \\le 9$, and $\\frac{n}{2} \\le k \\le \\min\\{n, 5\\}$ / * n != 4", &["3 2"], &["3 1", "9 6"]),
        ("n m ;; (1≤n≤2; 1≤m≤2); unread \"n divides m\"", &["2 1"], &["1 3"]),
        ("f(p[n][2]) ;; 1 <= n <= 3 / 0 <= p[i][0] < p[i][1] <= 2", &["[[[0,2]]]"], &["[[[1,1]]]"]),
        ("x y ;; 0 <= x, y <= 5 / decimals(x) = 1 / distinct(x, y)", &["0.5 5"], &["1.0 1"]),
        ("t s ;; 1 <= t, |s| <= 2 / s in \"ab\" if t = 1 / s = \"x\" if t = 2", &["2 x"], &["1 x"]),
        ("n m / repeat m: /  u v ;; 2 <= n, m <= 9 / graph(n, u, v): acyclic / u - 5 <= v", &["2 2 / 2 1 / 2 1"], &["2 2 / 2 1 / 1 2"]),
        ("k[1] m / repeat m: /  u v ;; 2 <= k, m <= 6 / 1 <= u <= 9 / v in {2,8} / graph(k_1, u, v): connected", &["2 2 / 1 2 / 2 2"], &["2 2 / 1 2 / 1 8"]),
        ("n / a[3n] ;; 1 <= n <= 99 / 1 <= a <= n / count(a, i) = 3 if i <= n", &["2 / 1 2 2 1 1 2"], &["2 / 1 2 2 1 1 1"]),
        ("a b c d ;; 2 <= a, b, c, d <= 100 / a^b = c^d", &["2 4 4 2"], &["100 100 66 100"]),
        ("f(r[n][]) ;; 1 <= n <= 4 / 0 <= r[i].length <= 2 / 0 <= r[i][j] < n / distinct(r[i][j]) for each i", &["[[[1,0],[],[2]]]"], &["[[[0],[1,1]]]", "[[[0,1,2],[],[]]]"]),
        ("k n m ;; 1 <= k <= n, m <= 9", &["2 2 9"], &["3 9 2"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn sequences_of_calls() {
    assert_meanings(&[
        ("Stack(k) / repeat q: /  either call: /   push(x) /   pop() ;; 1 <= q, k, x <= 9 / earlier(call, \"pop\") < earlier(call, \"push\") if call = \"pop\"",
            &[r#"[["Stack","push","pop"],[[2],[5],[]]]"#],
            &[r#"[["Stack","pop","push"],[[2],[],[5]]]"#, r#"[["Stack","push"],[[2],[]]]"#, r#"[["Stack","push"],[[2]]]"#, r#"[["push"],[[5]]]"#]),
        ("Sums(a[n]) / repeat q: /  sum(l, r) ;; 1 <= q, n, a <= 9 / 0 <= l <= r < n",
            &[r#"[["Sums","sum"],[[[4,5]],[0,1]]]"#], &[r#"[["Sums","sum"],[[[4,5]],[0,2]]]"#, r#"[["Sums","add"],[[[4,5]],[0,1]]]"#]),
        ("Till() / repeat q: /  either call: /   pay(coins[2]) /   take(x) ;; 1 <= q, coins, x <= 9",
            &[r#"[["Till","take","pay"],[[],[5],[[1,2]]]]"#], &[r#"[["Till","pay"],[[],[[1]]]]"#]),
        ("q / repeat q: /  either t: /   1 x /   2 ;; 1 <= q, x <= 9 / earlier(t, 1) > earlier(t, 2) if t = 2", &["2 / 1 5 / 2"], &["3 / 1 5 / 2 / 2"]),
    ]);
}

#[test]
fn twenty_names_that_differ_in_pairs_are_made_at_once() {
    let names = Vec::from_iter((0..20).map(|it| format!("x{it}")));
    let pairs = (0..20).flat_map(|a| (0..a).map(move |b| format!("x{a} != x{b}\n")));
    let text = format!(
        "{}\n\n1 <= {} <= 20\n{}",
        names.join(" "),
        names.join(", "),
        String::from_iter(pairs)
    );
    let format = Format::parse(&text).unwrap();
    assert!((0..20).all(|seed| format.case_from_seed(seed).is_some()));
}

#[test]
fn an_illegal_input_is_told_its_line_and_the_line_that_it_breaks() {
    let text = lines(
        "n / repeat n: /  x s ;; 1 <= n <= 9 / 1 <= x <= 9 / x_i < x_{i+1} / s in \"!-~\" / len(s) = 1",
    );
    let format = Format::parse(&text).unwrap();
    for (input, input_line, format_line, words) in [
        ("3 / 1 ! / 10 ! / 11 !", 3, 6, "`x` is 10"),
        ("3 / 1 ! / 5 ! / 4 !", 4, 7, "`x` is 4"),
        ("2 / 1 ! / 2 m", 3, 8, "matches \"[!-\\~]+\""),
        ("2 / 1 ! / y", 3, 3, "a whole number for `x`"),
    ] {
        let found = format.check(&lines(input)).unwrap_err();
        assert_eq!((found.input_line, found.format_line), (input_line, format_line), "{input}");
        assert!(found.message.contains(words), "{found:?}");
    }
}
