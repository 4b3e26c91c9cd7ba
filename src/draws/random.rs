//! Random words that are the same on every platform, and cost nothing to seed.

/// The wyrand generator.
pub(crate) struct Words(pub u64);

impl Words {
    #[inline]
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0xa076_1d64_78bd_642f);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0xe703_7ed1_a0b4_28db);
        product as u64 ^ (product >> 64) as u64
    }

    pub fn wide(&mut self) -> u128 {
        u128::from(self.next()) << 64 | u128::from(self.next())
    }

    pub fn below(&mut self, bound: usize) -> usize {
        below(self.next(), bound as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}

/// Two words scrambled into one, as SplitMix64 does it.
#[inline]
pub(crate) fn mix(seed: u64, number: u64) -> u64 {
    let word = seed ^ number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// Scales a word to below the bound, by its high bits. That is even enough for testing.
#[inline]
pub(super) fn below(word: u64, bound: u64) -> u64 {
    ((u128::from(word) * u128::from(bound)) >> 64) as u64
}

/// The same for a range, with both of its ends.
#[inline]
pub(crate) fn between(word: u64, low: i128, high: i128) -> i128 {
    let span = high.abs_diff(low);
    let offset = match u64::try_from(span) {
        Ok(span) => (u128::from(word) * u128::from(span) + u128::from(word)) >> 64,
        Err(_) => {
            let wide = u128::from(word) << 64 | u128::from(mix(word, 0));
            span.checked_add(1).map_or(wide, |count| wide % count)
        }
    };
    low.wrapping_add_unsigned(offset)
}
