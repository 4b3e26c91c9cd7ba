//! Added to the copy of the library. `MUTANT=SITE:CHANGE:AMOUNT` changes the value at one site, and
//! `MUTANT_LOG=FILE` notes the greatest value and the bits that each site has had.

use std::io::Write;
use std::ops::RangeInclusive;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

const MOST_SITES: usize = 4096;
/// Every site is looked at until the environment has been read, and while a log is kept.
const EVERY_SITE: usize = 0;
const NO_SITE: usize = usize::MAX;

struct Mutant {
    site: usize,
    change: fn(i128, i128) -> i128,
    amount: i128,
}

struct Seen {
    /// One above the greatest value, and 0 before the first.
    bound: AtomicU64,
    bits: AtomicU64,
}

static MUTANT: LazyLock<Option<Mutant>> = LazyLock::new(|| {
    let text = std::env::var("MUTANT").ok()?;
    let [site, change, amount] = text.split(':').collect::<Vec<_>>().try_into().ok()?;
    let change: fn(i128, i128) -> i128 = match change {
        "add" => i128::wrapping_add,
        "cap" => i128::min,
        "drop-bit" => |value, bit| value & !(1 << bit),
        "negate" => |value, _| value ^ 1,
        _ => return None,
    };
    Some(Mutant { site: site.parse().ok()?, change, amount: amount.parse().ok()? })
});
static LOG: LazyLock<Option<String>> = LazyLock::new(|| std::env::var("MUTANT_LOG").ok());
static ACTIVE: AtomicUsize = AtomicUsize::new(EVERY_SITE);
static SEEN: [Seen; MOST_SITES] =
    [const { Seen { bound: AtomicU64::new(0), bits: AtomicU64::new(0) } }; MOST_SITES];

pub trait Mutable: Sized {
    /// Only numbers and conditions change, but any site can be reached.
    fn changed(self, site: usize) -> Self {
        change(site, "other", 0);
        self
    }
}

/// Whether a function with these sites must run its instrumented body, which is ten times slower.
#[inline(always)]
pub fn is_among(sites: RangeInclusive<usize>) -> bool {
    let active = ACTIVE.load(Relaxed);
    active == EVERY_SITE || sites.contains(&active)
}

#[inline(always)]
pub fn at<T: Mutable>(site: usize, value: T) -> T {
    if is_among(site..=site) { value.changed(site) } else { value }
}

/// Runs `work` with no value changed. No other thread may be running.
pub fn unmutated<T>(work: impl FnOnce() -> T) -> T {
    ACTIVE.store(NO_SITE, Relaxed);
    let result = work();
    ACTIVE.store(EVERY_SITE, Relaxed);
    result
}

#[inline(never)]
fn change(site: usize, kind: &str, value: i128) -> i128 {
    if let Some(log) = &*LOG {
        note(log, site, kind, value.max(0) as u64);
        return value;
    }
    ACTIVE.store(MUTANT.as_ref().map_or(NO_SITE, |mutant| mutant.site), Relaxed);
    match &*MUTANT {
        Some(mutant) if mutant.site == site => (mutant.change)(value, mutant.amount),
        _ => value,
    }
}

fn note(log: &str, site: usize, kind: &str, value: u64) {
    let (seen, bound) = (&SEEN[site], value.saturating_add(1));
    if seen.bound.load(Relaxed) < bound || !seen.bits.load(Relaxed) & value != 0 {
        let most = seen.bound.fetch_max(bound, Relaxed).max(bound) - 1;
        let bits = seen.bits.fetch_or(value, Relaxed) | value;
        let mut file = std::fs::File::options().append(true).create(true).open(log).unwrap();
        file.write_all(format!("{site} {kind} {most} {bits}\n").as_bytes()).unwrap();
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
