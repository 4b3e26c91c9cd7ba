//! Added to the copy of the library. `MUTANT=SITE:CHANGE:AMOUNT` changes the value at one site, and
//! `MUTANT_LOG=FILE` notes the greatest value and the bits that each site has had.

use std::io::Write;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

static MUTANT: LazyLock<Option<(usize, String, i128)>> = LazyLock::new(|| {
    let text = std::env::var("MUTANT").ok()?;
    let [site, change, amount] = text.split(':').collect::<Vec<_>>().try_into().ok()?;
    Some((site.parse().ok()?, change.to_owned(), amount.parse().ok()?))
});
/// The site to change. It is 0 until the environment has been read, and while a log is kept.
static ACTIVE: AtomicU64 = AtomicU64::new(0);
static SEEN: [[AtomicU64; 2]; 4096] = [const { [AtomicU64::new(0), AtomicU64::new(0)] }; 4096];

pub trait Mutable: Sized {
    fn changed(self, _site: usize) -> Self {
        self
    }
}

#[inline(always)]
pub fn at<T: Mutable>(site: usize, value: T) -> T {
    let active = ACTIVE.load(Relaxed);
    if active == 0 || active == site as u64 { value.changed(site) } else { value }
}

#[inline(never)]
fn change(site: usize, kind: &str, value: i128) -> i128 {
    static LOG: LazyLock<Option<String>> = LazyLock::new(|| std::env::var("MUTANT_LOG").ok());
    if let Some(log) = &*LOG {
        let ([most, bits], seen) = (&SEEN[site], (value.max(0) as u64).saturating_add(1));
        let word = value.max(0) as u64;
        if most.load(Relaxed) < seen || !bits.load(Relaxed) & word != 0 {
            let (most, bits) = (most.fetch_max(seen, Relaxed).max(seen), bits.fetch_or(word, Relaxed) | word);
            let mut file = std::fs::File::options().append(true).create(true).open(log).unwrap();
            file.write_all(format!("{site} {kind} {} {bits}\n", most - 1).as_bytes()).unwrap();
        }
        return value;
    }
    ACTIVE.store(MUTANT.as_ref().map_or(u64::MAX, |mutant| mutant.0 as u64), Relaxed);
    match MUTANT.as_ref().filter(|mutant| mutant.0 == site).map(|(_, change, by)| (change.as_str(), *by)) {
        Some(("add", amount)) => value.wrapping_add(amount),
        Some(("cap", most)) => value.min(most),
        Some(("drop-bit", bit)) => value & !(1 << bit),
        Some(("negate", _)) => value ^ 1,
        _ => value,
    }
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Mutable for $type {
            fn changed(self, site: usize) -> Self {
                let changed = change(site, stringify!($type), self as i128);
                if changed == self as i128 { self } else { changed as Self }
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, u128, usize, i8, i32, i64, i128, isize);

impl Mutable for bool {
    fn changed(self, site: usize) -> Self {
        change(site, "bool", self.into()) == 1
    }
}

impl Mutable for f64 {}
impl<T> Mutable for &T {}
impl Mutable for crate::puzzles::kit::grid::Row {}
impl Mutable for std::time::Duration {}
impl Mutable for std::time::Instant {}
