//! What constraints come to, and which are not understood.

use gridcheck::internal::translation;

use super::{assert_read, copied, in_brief, in_prose, with_block};

#[test]
#[rustfmt::skip]
fn constraints_on_numbers() {
    let page = |constraint: &str| {
        with_block("", &format!(r"$1 \le N, K, A_i, B_i \le 9$ / {constraint}"), r"$N$ $K$ / $A_1$ $B_1$ / $\vdots$ / $A_N$ $B_N$", "2 3 / 1 3 / 2 4")
    };
    assert_read(&[
        (page(r"$1 \le N, K \le 5, 2 \le B_i$"), "1 <= N <= 5 / 1 <= K <= 5 / 2 <= B_i"),
        (page(r"$0 < A_1 < A_2 < \cdots < A_N \le K$"), "A_i < A_{i+1} / 0 < A_i <= K"),
        (page(r"$A_i \ge 2$ $(2 \le i \le N)$"), "A_i >= 2 if 2 <= i"),
        (page(r"For each $i = 1, 2, \ldots, N$, $A_i < B_i$."), "A_i < B_i"),
        (page(r"$\sum_{i=1}^N A_i \le 20$"), "sum(A) <= 20"),
        (page(r"$A_1 + \dots + A_N \ge K$"), "sum(A) >= K"),
        (page(r"$K \le \frac{N(N+1)}{2}$"), "K <= N * (N + 1) / 2"),
        (page(r"$NK \le 200{,}000$"), "N * K <= 200000"),
        (page(r"$(A_i, B_i) \neq (A_j, B_j)$ if $i \neq j$."), "distinct(A, B)"),
        (page(r"$A_1, \ldots, A_N, B_1, \ldots, B_N$ are all distinct."), "distinct(A) / distinct(B) / A_i != B_j"),
        (page(r"$A$ is a permutation of $(1, 2, \ldots, N)$."), "permutation(A) / 1 <= A <= N"),
        (page("$K$ is an odd prime, and $N$ is a multiple of $2$."), "K % 2 = 1 / prime(K) / N % 2 = 0"),
        (page("$N$ and $K$ are coprime."), "coprime(N, K)"),
        (page("$B_i$ is $3$ or $4$."), "B in {3, 4}"),
        // Half of a sentence, a name that is none, a part of an array, and what a sample breaks.
        (page("$K$ is odd and lucky."), "?"),
        (page("$K$ is not odd."), "?"),
        (page(r"$M \le 9$"), "?"),
        (page(r"$\sum_{i=2}^N A_i \le 20$"), "?"),
        (page(r"$A_i < A_i + 1$"), "?"),
        (page(r"$\gcd(N, K) = 1$"), "?"),
        (page("$K$ is even."), "?"),
        (page(r"$\sum A_i \le 20$ for $i \le 2$"), "?"),
        (page(r"$K \le 5$, and $A_i \le 2$ if $N = 2$"), "?"),
    ]);
}

#[test]
#[rustfmt::skip]
fn constraints_on_strings() {
    let page = |constraint: &str, sample: &str| with_block("", constraint, "$S$", sample);
    assert_read(&[
        (page("$S$ is a string of length between $1$ and $9$ (inclusive) consisting of `o`, `-` and `x`.", "o"), r#"1 <= len(S) <= 9 / S in "-ox""#),
        (page("$S$ is a string of length $2$ consisting of `#` and `.`.", "#."), r##"len(S) = 2 / S in ".#""##),
        (page("$S$ is a string of length $2$ consisting of digits from `1` through `5`.", "12"), r#"len(S) = 2 / S in "1-5""#),
        (page("$S$ is `sun` or `rain`.", "sun"), r#"S in {"sun", "rain"}"#),
        (page("$|S| = 2$ / $S$ consists of lowercase and uppercase English letters, and contains exactly one `a`.", "ab"), r#"S in "a-zA-Z" / count(S, "a") = 1"#),
        (page(r"$1 \le S < 10^{1000}$", "12"), r#"S in "0-9" / S matches "[^0].*" / len(S) <= 1000"#),
        (page("$S$ is a string of length $2$.", "ab"), "?"),
        (with_block("", "$N = 1$ / $|S_i| = 2$ / $S_i$ consists of `o` and `x`, and contains at least one `x`.", "$N$ / $S_1$ / : / $S_N$", "1 / ox"), "?"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_guarantee_in_the_story_counts() {
    let page = |story: &str| copied(story, "nums = [1,3,4]", "1 <= nums.length, nums[i] <= 9");
    let edges = |story: &str| with_block(story, r"$2 \le N \le 9$ / $1 \le u_i, v_i \le N$", r"$N$ / $u_1$ $v_1$ / : / $u_{N-1}$ $v_{N-1}$", "3 / 1 2 / 2 3");
    assert_read(&[
        (page("Given a sorted array nums, return its median."), "sorted(nums)"),
        (page("Given an array nums of distinct integers, return its median."), "distinct(nums)"),
        (page("Given an array nums, return the number of distinct values in sorted order."), "1 <= nums[i] <= 9"),
        (page("You are given nums, whose items come in ascending order of size."), "?"),
        (page("All heights are different."), "?"),
        (page("Find the one that was moved. (The answer is uniquely determined.)"), "?"),
        (page("N개의 자연수는 모두 다른 수이다."), "?"),
        (page("You may assume that exactly one answer exists."), "?"),
        (page("They are listed from the west, so `nums[i] < nums[i + 1]`."), "nums[i] < nums[i + 1]"),
        (page("Return how many slices meet this: / `nums[i] < nums[i + 1]`."), "1 <= nums[i] <= 9"),
        (page("At least one of the numbers is even."), "?"),
        (page("You have a set of 3 integers."), "?"),
        (edges("You are given a tree with $N$ vertices."), "tree(N, u, v)"),
        (edges("There are $N$ towns, and one way between any two."), "?"),
    ]);
}

#[test]
#[rustfmt::skip]
fn no_word_that_narrows_the_input_is_passed_over() {
    let first = r"The first line contains an integer $n$ ($1 \le n \le 9$).";
    let array = |rest: &str| in_prose(&format!(r"{first} / The next line contains $n$ integers $a_i$ ($1 \le a_i \le 9$){rest}"), "2 / 1 3");
    let word = |rest: &str| in_prose(&format!(r"The line contains a string $s$ ($1 \le |s| \le 9$) consisting of {rest}."), "ab");
    assert_read(&[
        (array(". The array may contain equal elements."), "1 <= a_i <= 9"),
        (array(". The numbers are not necessarily distinct."), "1 <= a_i <= 9"),
        (array(". The array cannot contain equal elements."), "?"),
        (array(". No equal elements are allowed."), "?"),
        (array(". The numbers are distinct, but not necessarily sorted."), "?"),
        (array(" — the heights, no two of which are equal."), "?"),
        (array(" — the heights, all odd."), "?"),
        (array(" — the heights, where $a_1 = 1$."), "?"),
        (array(" — the prices in different shops."), "?"),
        (array(".").replace("Print it.", "Print the moves. It is guaranteed that three are enough."), "?"),
        (array(" — the prices, cheapest first."), "?"),
        (array(" — the odd lengths."), "?"),
        (array(" — the even shares."), "1 <= a_i <= 9"),
        (array(".") + "## Note\nIt is guaranteed that all $a_i$ are odd.", "a_i % 2 = 1"),
        (array(".") + "## Note\nIn the sample a win is guaranteed.", "1 <= a_i <= 9"),
        (word("characters `a`, `b` and `\u{1b}`"), "?"),
        (word("lowercase English letters"), r#"s in "a-z""#),
        (word("lowercase English letters (the first three)"), "?"),
    ]);
    let sorting = in_brief(&copied("Turn the given numbers into a sorted array nums.", "nums = [1,3]", "1 <= nums.length, nums[i] <= 9"));
    assert!(!sorting.contains("sorted"), "{sorting}");
}

#[test]
#[rustfmt::skip]
fn edges_are_directed_only_if_the_page_speaks_of_no_other_kind() {
    let page = |story: &str| with_block(story, r"$1 \le M, N \le 9$ / $1 \le u_i, v_i \le N$ / The graph is simple.", r"$N$ $M$ / $u_1$ $v_1$ / : / $u_M$ $v_M$", "3 1 / 1 2");
    assert_read(&[
        (page("Each road goes in one direction."), "u != v / distinct(u, v)"),
        (page("Here is an undirected graph. Make it directed."), "graph(N, u, v): simple"),
    ]);
}

#[test]
#[rustfmt::skip]
fn korean_prose() {
    let page = |rest: &str, sample: &str| format!("입력\n첫째 줄에 9보다 작은 자연수 N이 주어진다. {rest}\n예제 입력 1\n{sample}\n");
    let array = |rest: &str| page(&format!("둘째 줄에 {rest} 주어진다. (1 ≤ Ai ≤ 9)"), "2\n1 3");
    assert_read(&[
        (page("둘째 줄부터 N개의 줄에는 수가 주어진다. 이 수는 10만 이하의 자연수이다.", "2\n1\n3"), "N / repeat N: / x / N < 9 / N >= 1 / x <= 100000 / x >= 1"),
        (page("둘째 줄에 N개의 정수가 주어진다. 모든 정수는 1 이상 5 이하인 정수이다.", "2\n1 3"), "a >= 1 / a <= 5"),
        (array("수열 A를 이루는 Ai가 오름차순으로"), "sorted(A)"),
        (array("위치 A1, ..., AN이 작은 것부터"), "?"),
        (array("N개의 실수 A1, ..., AN이"), "?"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_formula_that_means_nothing_is_unread() {
    let page = |rest: &str| with_block("", &format!(r"$1 \le N, A_i \le 9$ / {rest}"), r"$N$ / $A_1$ $\dots$ $A_N$", "2 / 1 2");
    assert_read(&[(page(r"$1 ∈ A_1 < \dots < A_N$"), "?"), (page(r"$len() = X$ / $X \le 3$"), "?")]);
}

#[test]
fn a_sentence_in_a_format_has_a_translation() {
    let format = "n\ns\np[n]\n\n1 <= n <= 9\ns is a string of length n consisting of digits.\n- All values are integers.\np is lucky\np is a permutation of 1, 2, ..., n\n1 <= q";
    let translations =
        [5, 6, 7, 8, 9, 10].map(|line| translation(format, line).map(|it| it.join("; ")));
    assert_eq!(
        translations.each_ref().map(Option::as_deref),
        [
            None,
            Some("len(s) = n; s in \"0-9\""),
            Some(""),
            None,
            Some("permutation(p); 1 <= p <= n"),
            None
        ]
    );
}
