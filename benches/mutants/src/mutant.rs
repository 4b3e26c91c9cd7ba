//! The mutants of each site. A run without any shows which changes would alter a value.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use crate::copy::Copy;

/// A word that has had more bits than this is taken for a set of bits, and not for a number.
const MOST_BITS_OF_A_NUMBER: u32 = 8;

pub struct Mutant {
    /// The value of `MUTANT` that turns it on.
    pub setting: String,
    pub description: String,
}

/// What a run without mutants has seen at one site.
pub struct Site<'a> {
    number: usize,
    /// Its file, line and text.
    pub place: &'a str,
    kind: String,
    most: u64,
    bits: u64,
}

/// The sites in these paths that the runs reach.
pub fn reached_sites<'a>(copy: &'a Copy, paths: &[&str], runs: Vec<Command>) -> Vec<Site<'a>> {
    let log = copy.root.join("sites.log");
    fs::write(&log, "").unwrap();
    for mut run in runs {
        assert!(
            run.env("MUTANT_LOG", &log).output().unwrap().status.success(),
            "{run:?} must pass"
        );
    }
    // The last line about a site holds all that is known of it.
    let mut sites = BTreeMap::new();
    for line in fs::read_to_string(log).unwrap().lines() {
        let [number, kind, most, bits] = Vec::from_iter(line.split(' ')).try_into().unwrap();
        let (number, most, bits) =
            (number.parse().unwrap(), most.parse().unwrap(), bits.parse().unwrap());
        let place: &String = &copy.sites[number - 1];
        sites.insert(number, Site { number, place, kind: kind.to_owned(), most, bits });
    }
    sites
        .into_values()
        .filter(|site| paths.iter().any(|path| site.place.starts_with(path)))
        .collect()
}

impl Site<'_> {
    /// A value that is off by one, capped, or short of one bit.
    pub fn fine_mutants(&self) -> Vec<Mutant> {
        let is_constant =
            self.place.rsplit(": ").next().is_some_and(|text| text.parse::<u64>().is_ok());
        let most = i128::from(self.most);
        match self.kind.as_str() {
            "bool" => self.mutants(&[("negate", 0)]),
            // A set of bits loses its highest, or one that differs from site to site.
            "u64" if self.bits.count_ones() > MOST_BITS_OF_A_NUMBER => {
                let mut bits = (0..64).filter(|bit| self.bits >> bit & 1 == 1).cycle();
                let chosen = bits.nth(37 * self.number).unwrap();
                self.mutants(&[("drop-bit", self.bits.ilog2().into()), ("drop-bit", chosen)])
            }
            _ if is_constant => self.mutants(&[("add", 1), ("add", -1)]),
            _ => self.mutants(&[("add", 1), ("add", -1), ("cap", most - 1), ("cap", most * 5 / 8)]),
        }
    }

    /// A condition that is negated, or a value that is one too high.
    pub fn coarse_mutants(&self) -> Vec<Mutant> {
        self.mutants(&[if self.kind == "bool" { ("negate", 0) } else { ("add", 1) }])
    }

    fn mutants(&self, changes: &[(&str, i128)]) -> Vec<Mutant> {
        let only = std::env::var("ONLY").unwrap_or_default();
        let mutants = changes.iter().map(|(change, amount)| Mutant {
            setting: format!("{}:{change}:{amount}", self.number),
            description: format!("{change} {amount} at {}", self.place),
        });
        let is_wanted = |mutant: &Mutant| {
            self.kind != "other" && only.split('\n').any(|part| mutant.description.contains(part))
        };
        mutants.filter(is_wanted).collect()
    }
}
