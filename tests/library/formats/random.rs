//! Random formats, with the constructs in every combination. The fuzz target shares this file.

use arbitrary::Unstructured;
use gridcheck::internal::Format;

/// A part of a layout: as a program has it, as a function has it, and the bounds that it needs.
/// `V` stands for the greatest value, and `N` for the greatest count.
#[rustfmt::skip]
const PARTS: &[[&str; 3]] = &[
    ["a[n]", "a[n]", "0 <= a <= V"],
    ["a[n]\nb[n]", "a[n], b[n]", "1 <= a <= V; -1 <= b <= V"],
    ["a[n]\nc[m]", "a[n], c[m]", "1 <= a, c <= V"],
    ["p[2..n]", "p[2..n]", "1 <= p <= N"],
    ["d[n][n]", "d[n][n]", "0 <= d <= V"],
    ["x y", "x, y", "1 <= x, y <= V"],
    ["repeat m:\n u v", "edges[m][u, v]", "1 <= u, v <= n"],
    ["repeat n - 1:\n u v", "edges[n - 1][u, v]", "1 <= u, v <= n; tree(n, u, v)"],
    ["repeat i in 1..m:\n l r", "spans[m][l, r]", "1 <= l, r <= V"],
    ["s\nt", "s, t", "s, t in \"ab()\"; 1 <= len(s), len(t) <= N + 1"],
    ["repeat n:\n w", "w[n]", "w in \"abc\"; 1 <= w[i].length <= N"],
    ["repeat m:\n either op:\n  1 e\n  2 e h\n  3", "", "1 <= e, h <= V"],
    ["repeat m:\n q z[q]", "rows[m][q, z[q]]", "0 <= q <= N; 1 <= z <= V"],
    ["price side", "price, side", "0 <= price <= 0.3; decimals(price) = 1; side in {\"L\", \"R\"}"],
    ["repeat until 0:\n o", "", "0 <= o <= V"],
    ["", "root[m]", "0 <= root <= V; binary_tree(root)"],
];

/// `?` stands for a comparison, `#` for a small number, `@` for a value that may be large, `$` for
/// a single name, `A` for an array, and `E` for an expression of single names. A line is used if
/// the layout has all of its names.
#[rustfmt::skip]
const LINES: &[&str] = &[
    "$ ? E", "E ? E", "n % 2 = #", "x % 3 = #", "y % x = 0", "abs(x - y) ? #", "x * y ? @", "prime(x)",
    "x in {1,2,3,500}", "x ? # or y ? #", "(x, y) != (#, #)", "x ? y if n ? #", "distinct(n, m, k)",
    "A ? E", "A ? A", "A % 2 = #", "prime(A)", "A in {1, 2, 4}", "distinct(A)", "sorted(A)", "permutation(A)",
    "distinct(A) in all", "sum(A) ? @ for each n", "sum(A) ? E for each n", "sum(A) ? @ in all",
    "sum(A) % 2 = # for each n", "max(A) ? @ for each n", "min(A) ? E for each n", "count(A, #) ? # for each n",
    "count(A, k) ? # in all", "max(A) - min(A) ? # for each n", "sum(n) <= # + N", "sum(a*b) ? @ for each n",
    "a_1 ? #", "a_n ? E", "a_i ? a_{i+1}", "a_i + # <= a_{i+1}", "a_i ? i", "a_i ? b_i", "a_i ? c_j",
    "a_i = a_{n+1-i}", "a_i != a_j if i < j", "a_i ? # if i % 2 = 0", "count(a, a_i) ? # for each n",
    "(a_i, b_i) != (a_j, b_j) if i != j", "p_i < i", "p_i ? a_i",
    "d_{i,j} = d_{j,i}", "d_{i,i} = #", "d_{i,j} ? # if i != j", "d_{i,j} ? d_{i,j+1}", "sum(d_{i,j}) ? @ for each i",
    "u ? v", "distinct(u, v)", "graph(n, u, v): simple", "graph(n, u, v): connected", "graph(n, u, v): acyclic",
    "graph(n, u, v): simple, connected, acyclic", "v_i = i + 1", "u <= k; k < v",
    "l ? r", "r_i ? l_{i+1}", "distinct(l, r)", "l + r ? E", "r - l ? #",
    "s ? t", "balanced(s)", "len(s) ? n", "len(s) = len(t)", "s matches \"a+b?\"", "t matches \"(ab|\\()*\"",
    "count(s, \"a\") ? # for each n", "s[1] = \"b\"", "sum(len(s)) ? # + N in all",
    "len(w) = m", "distinct(w)", "sorted(w)", "count(w, \"c\") ? # in all", "w[i][j] != w[i][j+1]", "w matches \"[ab]c*\"",
    "e ? h", "e ? E if op = 2", "count(op, 3) ? # for each n", "op_1 = 1", "z ? q",
    "earlier(op, 1) ? earlier(op, 3) if op = 3", "earlier(op, 2) ? #", "sum(q) ? E for each n",
    "sum(z) ? @ for each q", "price * 10 ? k", "k ? # if side = \"L\"", "len(o) <= #", "sorted(root)",
];

const SINGLES: [&str; 5] = ["n", "m", "k", "x", "y"];
const ARRAYS: [&str; 13] = ["a", "b", "c", "p", "d", "u", "v", "l", "r", "e", "z", "o", "root"];
const COMPARISONS: [&str; 6] = ["<", "<=", "=", "!=", ">=", ">"];

/// How far counts and values go.
#[derive(Clone, Copy)]
pub struct Scale {
    pub counts: u32,
    pub values: u64,
}

pub struct RandomFormat {
    /// The layout, and bounds that nearly any values meet.
    pub loose: String,
    /// The same with further constraints.
    pub strict: String,
    /// A case that is legal by both, if the constraints were chosen to suit one.
    pub planted: Option<String>,
}

impl RandomFormat {
    pub fn new(bytes: &mut Unstructured, scale: Scale, is_planted: bool) -> Self {
        let scaled = |text: &str| {
            text.replace('V', &scale.values.to_string()).replace('N', &scale.counts.to_string())
        };
        let loose = scaled(&loose(bytes));
        let seed: [u8; 32] = bytes.arbitrary().unwrap();
        let planted =
            is_planted.then(|| Format::parse(&loose).unwrap().case_from_bytes(&seed.repeat(8)));
        let planted = planted.flatten();
        let (mut strict, mut wanted) = (loose.clone(), bytes.int_in_range(1..=4).unwrap());
        for _ in 0..200 {
            let longer = format!("{strict}{}\n", scaled(&line(bytes, &loose, scale)));
            if wanted > 0 && Format::admits(&longer, planted.as_slice()) == Some(true) {
                (strict, wanted) = (longer, wanted - 1);
            }
            if wanted == 0 || bytes.is_empty() {
                break;
            }
        }
        Self { loose, strict, planted }
    }
}

fn loose(bytes: &mut Unstructured) -> String {
    let style = bytes.int_in_range(0..=3).unwrap();
    let (is_function, has_tests) = (style == 0, style == 1);
    let (mut layout, mut bounds) =
        (Vec::new(), "1 <= n <= N\n0 <= m <= N\n1 <= k <= 3\n".to_owned());
    for _ in 0..bytes.int_in_range(1..=2).unwrap() {
        let [program, function, its_bounds] = bytes.choose(PARTS).unwrap();
        let part = if is_function { function } else { program };
        let first = words(its_bounds).find(|it| it.starts_with(char::is_lowercase)).unwrap();
        if !part.is_empty() && !has_name(&bounds, first) {
            layout.push(*part);
            bounds += &format!("{its_bounds}\n");
        }
    }
    layout.insert(0, if is_function { "n, m, k" } else { "n m k" });
    match (is_function, has_tests) {
        (true, _) => format!("solution({})\n\n{bounds}", layout.join(", ")),
        (_, true) => {
            let body = layout.join("\n").replace('\n', "\n ");
            format!("tests\nrepeat tests:\n {body}\n\n1 <= tests <= 2\n{bounds}")
        }
        _ => format!("{}\n\n{bounds}", layout.join("\n")),
    }
}

fn line(bytes: &mut Unstructured, loose: &str, scale: Scale) -> String {
    let name = |bytes: &mut Unstructured, options: &[&str]| {
        let there = Vec::from_iter(options.iter().filter(|it| has_name(loose, it)));
        bytes.choose(&there).map_or("n", |it| **it).to_owned()
    };
    let template = bytes.choose(LINES).unwrap();
    let is_pattern = template.contains("matches");
    let filled = |sign: char| match sign {
        '?' if !is_pattern => (*bytes.choose(&COMPARISONS).unwrap()).to_owned(),
        '#' => bytes.int_in_range(0..=3).unwrap().to_string(),
        '@' => bytes.int_in_range(0..=2 * scale.values).unwrap().to_string(),
        '$' => name(bytes, &SINGLES),
        'A' => name(bytes, &ARRAYS),
        'E' => {
            let [first, second] = [name(bytes, &SINGLES), name(bytes, &SINGLES)];
            let forms = ["F", "F", "F + 1", "F + S", "F * S", "F - S", "min(F, S)", "F / 2", "2^k"];
            bytes.choose(&forms).unwrap().replace('F', &first).replace('S', &second)
        }
        other => other.to_string(),
    };
    template.chars().map(filled).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric())
}

fn has_name(text: &str, name: &str) -> bool {
    text.split('"').step_by(2).flat_map(words).any(|word| word == name)
}

/// Why `case`, which `maker` has made, should not have been made for `judge`.
pub fn fault_in(case: &str, maker: &Format, judge: &Format) -> Option<String> {
    match judge.check(case).and_then(|()| maker.remake(case)) {
        Err(mismatch) => Some(format!("{case:?} is illegal: {mismatch:?}")),
        Ok(again) => {
            (again.as_deref() != Some(case)).then(|| format!("{case:?} is made again as {again:?}"))
        }
    }
}
