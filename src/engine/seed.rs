//! A seed for a search that quickcheck drives.

/// quickcheck's integers favour 0, 1 and the maximum, which would repeat cases. `choose` is even.
pub(crate) fn seed_from(source: &mut quickcheck::Gen) -> u64 {
    let digits: [u64; 256] = std::array::from_fn(|digit| digit as u64);
    (0..8).fold(0, |seed, _| seed << 8 | source.choose(&digits).unwrap_or(&0))
}
