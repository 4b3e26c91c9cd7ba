//! A seed for a search that quickcheck drives.

/// quickcheck's integers favour 0, 1 and the maximum, which would repeat cases. `choose` is even.
pub(crate) fn seed_from(source: &mut quickcheck::Gen) -> u64 {
    let bytes = Vec::from_iter(0..=u8::MAX);
    u64::from_be_bytes(std::array::from_fn(|_| *source.choose(&bytes).unwrap_or(&0)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_bit_of_a_seed_varies() {
        let source = &mut quickcheck::Gen::from_size_and_seed(100, 0);
        let seeds = [(); 64].map(|()| super::seed_from(source));
        assert_eq!(seeds.iter().fold(0, |ones, seed| ones | seed), u64::MAX);
        assert_eq!(seeds.iter().fold(0, |zeros, seed| zeros | !seed), u64::MAX);
    }
}
