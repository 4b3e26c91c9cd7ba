//! Invalid cases cannot be built, and the judge's limits are known.

use gridcheck::{clocks, coins, lock};

#[test]
fn errors_name_the_grid_row_and_column() {
    let square = [vec![0, 1], vec![1, 0]];
    let errors = [
        (
            lock::Case::new(&square, &[vec![1, 1], vec![1]]).unwrap_err(),
            "lock is ragged at row 1, column 1",
        ),
        (
            lock::Case::new(&[vec![0, 0], vec![2, 0]], &square).unwrap_err(),
            "key has 2 at row 1, column 0",
        ),
        (
            lock::Case::new(&[vec![0, 0]], &square).unwrap_err(),
            "key is 1x2 (rows x columns), but it must be 1x1 to be square",
        ),
        (
            coins::Case::new(&square, &[vec![0, 1]]).unwrap_err(),
            "target is 1x2 (rows x columns), but it must be 2x2 like",
        ),
        (clocks::Case::new(&[[0, 4], [0, 0]]).unwrap_err(), "clockHands has 4 at row 0, column 1"),
        (clocks::Case::new::<Vec<u8>>(&[]).unwrap_err(), "clockHands has 0 rows and 0 columns"),
        (
            clocks::Case::new(&[[0; 65]; 65]).unwrap_err(),
            "clockHands has 65 rows and 65 columns, but a side must be 1 to 64",
        ),
    ];
    for (error, expected) in errors {
        assert!(error.to_string().starts_with(expected), "{error}");
    }
}

#[test]
fn legality_is_the_judges() {
    let lock = |m: usize, n: usize| {
        lock::Case::new(&vec![vec![0; m]; m], &vec![vec![1; n]; n]).unwrap().is_legal()
    };
    assert_eq!(
        [lock(3, 3), lock(20, 20), lock(2, 3), lock(4, 3), lock(3, 21)],
        [true, true, false, false, false]
    );
    let coins = |rows: usize, columns: usize| {
        let grid = vec![vec![0; columns]; rows];
        coins::Case::new(&grid, &grid).unwrap().is_legal()
    };
    assert_eq!(
        [coins(1, 1), coins(10, 10), coins(11, 1), coins(1, 11)],
        [true, true, false, false]
    );
    let clocks = |n: usize| clocks::Case::new(&vec![vec![0; n]; n]).unwrap().is_legal();
    assert_eq!([1, 2, 8, 9].map(clocks), [false, true, true, false]);
    assert!(!"1000/0000/0000/0000".parse::<clocks::Case>().unwrap().is_legal());
}

#[test]
fn a_lock_is_disputed_without_grooves_and_with_four_corner_teeth() {
    let disputed = |text: &str| text.parse::<lock::Case>().unwrap().is_disputed();
    assert!(disputed("101/000/101 111/111/111"));
    assert!(!disputed("111/111/110 111/111/111"));
    assert!(!disputed("101/000/101 111/101/111"));
}
