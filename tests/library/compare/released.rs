//! Failures that release 0.2.0 saved make the same inputs, however steering has changed.

use std::fmt::Debug;

use gridcheck::{Draws, property};

/// A file that makes another input than the one that it names is an error.
fn replays<T: Debug + Send + Sync>(kind: &str, generate: fn(&mut Draws) -> T) {
    let folder = format!("{}/tests/data/release/tapes/{kind}", env!("CARGO_MANIFEST_DIR"));
    let files = std::fs::read_dir(&folder).unwrap().count() as u64;
    let compared = property(|_: &T| true).inputs(generate).saved_in(folder).cases(1).run();
    assert!(files > 0 && compared.unwrap() == files + 1, "{kind}");
}

#[test]
fn every_kind_of_draw_means_what_it_did() {
    replays("text", |d| d.text(0..=400));
    replays("string", |d| d.string(0..=60, "0123456789.eé한"));
    replays("floats", |d| d.vec(0..=60, |d| (d.float(..), d.float(-1.5..1e6))));
    replays("integers", |d| d.vec(0..=20, |d| (d.int::<u128>(..), d.int::<i64>(..), d.boolean())));
    replays("arbitrary", |d| d.arbitrary::<(u32, String, Vec<Option<i16>>)>());
    replays("choices", |d| {
        let grid = d.grid(1..=4, 1..=4, |d| d.weighted(&[(3, '.'), (1, '#')]));
        (
            grid,
            d.permutation(6),
            d.pick(&["x", "y", "z"]),
            d.filter(|d| d.int(0..99), |n| n % 2 == 1),
        )
    });
    replays("recursive", |d| {
        d.recursive(5, &|d| d.int(0..=9).to_string(), &|d, it| format!("({} {})", it(d), it(d)))
    });
}
