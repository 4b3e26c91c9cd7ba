//! The longest strictly increasing subsequence, in O(n log n) against the plain O(n²) table.
//!
//! The fast one has a classic slip: it lets equal values extend a run.

use gridcheck::{Draws, compare};

fn by_table(numbers: &[i64]) -> usize {
    let mut ending_at: Vec<usize> = Vec::new();
    for number in numbers {
        let before = numbers.iter().zip(&ending_at).filter(|(earlier, _)| *earlier < number);
        ending_at.push(1 + before.map(|(_, &length)| length).max().unwrap_or(0));
    }
    ending_at.into_iter().max().unwrap_or(0)
}

fn by_patience(numbers: &[i64]) -> usize {
    let mut tops: Vec<i64> = Vec::new();
    for &number in numbers {
        match tops.partition_point(|&top| top <= number) {
            pile if pile < tops.len() => tops[pile] = number,
            _ => tops.push(number),
        }
    }
    tops.len()
}

fn main() {
    let found = compare(|v: &Vec<i64>| by_table(v), |v| by_patience(v))
        .affordable_if(|v| v.len() <= 2_000)
        .inputs(|d: &mut Draws| d.vec(1..=1_000_000, |d| d.int(-1_000_000_000..=1_000_000_000)))
        .run()
        .expect_err("the slip is found");
    println!("{found}");
    assert_eq!(found.case(), &[0, 0]);
}
