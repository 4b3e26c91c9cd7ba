//! Layouts from an input block, from prose, and from a function's examples.

use super::{assert_read, copied, in_prose, with_block};

#[test]
#[rustfmt::skip]
fn a_block_is_folded_into_arrays_rows_cases_and_kinds() {
    let page = |names: &str, block: &str, sample: &str| with_block("", &format!(r"$0 \le {names} \le 9$"), block, sample);
    assert_read(&[
        (page("N, P_i", r"$N$ / $P_2$ $P_3$ $\dots$ $P_N$", "3 / 1 1"), "N / P[2..N]"),
        (page("N, x_i, y_i", r"$N$ / $x_1$ $y_1$ / : / $x_{N-1}$ $y_{N-1}$", "3 / 7 7 / 8 8"), "N / repeat N - 1: / x y"),
        (page("H, W, A_{ij}", r"$H$ $W$ / $A_{11}$ ... $A_{1W}$ / $\vdots$ / $A_{H1}$ ... $A_{HW}$", "1 2 / 3 4"), "H W / repeat H: / A[W]"),
        (page("H, W, A_{i,j}", r"$H$ $W$ / $A_{1,1}\dots A_{1,W}$ / $\vdots$ / $A_{H,1}\dots A_{H,W}$", "1 2 / 34"), r#"H W / repeat H: / A / len(A) = W"#),
        (page("N, k_i, a_{i,j}", r"$N$ / $k_1$ / $a_{1,1}$ ... $a_{1,k_1}$ / $\vdots$ / $k_N$ / $a_{N,1}$ ... $a_{N,k_N}$", "1 / 2 / 3 4"), "N / repeat N: / k / a[k]"),
        (page("N, D_{i,j}", r"$N$ / $D_{1,2}$ ... $D_{1,N}$ / $D_{2,3}$ ... $D_{2,N}$ / $\vdots$ / $D_{N-1,N}$", "3 / 1 2 / 3"), "N / repeat i in 1..N - 1: / D[i + 1..N]"),
        (page("A_i", "$A_1$ $A_2$ $A_3$", "1 2 3"), "A[3]"),
        (page("S_x, S_y", "$S_x$ $S_y$", "1 2"), "S_x S_y"),
        (page("T, N", r"$T$ / $\mathrm{case}_1$ / $\vdots$ / $\mathrm{case}_T$ / Each case is: / $N$", "2 / 3 / 4"), "T / repeat T: / N"),
        (page("Q, x", r"$Q$ / $\mathrm{query}_1$ / $\vdots$ / $\mathrm{query}_Q$ / Each is one of: / $1$ $x$ / $2$", "2 / 1 4 / 2"), "Q / repeat Q: / either type: / 1 x / 2"),
        (page("N, A_i", r"$N$ / $A_1$ $\dots$ $A_N$", "2 / 1 2 3"), "?"),
    ]);
}

#[test]
#[rustfmt::skip]
fn prose_is_whole_only_if_each_sentence_is_accounted_for() {
    let first = r"The first line contains two integers $n$ and $m$ ($1 \le n, m \le 9$) — the sizes.";
    let page = |rest: &str, sample: &str| in_prose(&format!("{first} / {rest}"), sample);
    let pairs = r"Then $m$ lines follow. The $i$-th of them contains two integers $u_i$ and $v_i$ ($1 \le u_i, v_i \le n$).";
    assert_read(&[
        (page(pairs, "2 1 / 1 2"), "n m / repeat m: / u v"),
        (page(&format!("{pairs} The graph has no self-loops or multiple edges."), "2 1 / 1 2"), "u != v / graph(n, u, v): simple"),
        (page(&format!("{pairs} Each town has a road to the sea."), "2 1 / 1 2"), "?"),
        (page(r"The next line contains $n$ distinct integers $a_i$ ($|a_i| \le 9$).", "2 1 / 3 4"), "n m / a[n] / 1 <= n <= 9 / 1 <= m <= 9 / distinct(a) / abs(a_i) <= 9"),
        (page(r"The next line contains $n$ integers $a_i$ ($1 \le a_i \le 9$) — the heights, in increasing order.", "2 1 / 3 4"), "?"),
        (page("Each of the next $n$ lines contains $m$ characters `.` or `#`.", "1 2 / .#"), r#"len(s) = m / 1 <= n <= 9 / 1 <= m <= 9 / s in ".#""#),
        (page(r"The next $m$ lines contain queries: / `1 $x$` ($1 \le x \le n$) — add; / `2 $y$` ($0 \le y \le 5$) — ask.", "2 1 / 1 2"), "repeat m: / either type: / 1 x / 2 y"),
        (in_prose(r"The first line contains $t$ ($1 \le t \le 9$) — the number of test cases. / Each test case consists of a binary string $s$ ($1 \le |s| \le 9$).", "1 / 01"), "t / repeat t: / s"),
        ("입력\n첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. 둘째 줄부터 N개의 줄에 xi와 yi가 주어진다. (0 ≤ xi, yi ≤ 109)\n예제 입력 1\n1\n2 3\n".to_owned(), "N / repeat N: / x y"),
        ("입력\n첫째 줄에 단어 S가 주어진다. S는 알파벳 소문자로만 이루어져 있으며, 길이는 100을 넘지 않는다.\n예제 입력 1\nab\n".to_owned(), r#"S / S in "a-z" / len(S) <= 100"#),
        ("입력\n첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. 항상 답이 있는 경우만 주어진다.\n예제 입력 1\n1\n".to_owned(), "?"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_function_has_the_shapes_of_its_examples_and_the_lengths_of_its_constraints() {
    assert_read(&[
        (copied("", "a = [1], b = [2]", "n == a.length == b.length / 1 <= n, a[i], b[i] <= 9"), "solution(a[n], b[n]) / 1 <= n <= 9"),
        (copied("Given an m x n matrix grid.", r#"grid = [["a"]]"#, "1 <= m, n <= 9 / grid[i][j] is 'a' or 'b'."), "solution(grid[m][n])"),
        (copied("", "rooms = [[1],[]]", "1 <= rooms.length <= 9 / 0 <= rooms[i].length, rooms[i][j] <= 9"), "solution(rooms[n][])"),
        (copied("Here edges[i] = [ui, vi].", "n = 2, edges = [[0,1]]", "2 <= n <= 9 / edges.length == n - 1 / 0 <= ui, vi < n / edges represents a valid tree."), "tree(n, u, v)"),
        (copied("", "root = [1,null,2]", "The number of nodes in the tree is in the range [0, 9]. / 0 <= Node.val <= 9"), "solution(root[n]) / binary_tree(root) / 0 <= n <= 9 / 0 <= root <= 9"),
        (copied("Implement the Bag class: / Bag(int size) Makes one. / void add(int x) Adds x. / int top() Returns the last.", r#"["Bag", "add"] / [[2], [1]]"#, "1 <= size, x <= 9 / At most 104 calls will be made to add and top."),
            "Bag(size) / repeat calls: / either call: / add(x) / top() / 1 <= size <= 9 / 1 <= x <= 9 / 1 <= calls <= 10^4"),
    ]);
}
