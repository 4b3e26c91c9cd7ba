//! Breaks the code one value at a time, and measures how soon that is noticed.
//!
//! `cargo run --release --manifest-path benches/mutants/Cargo.toml [-- lock|coins|clocks|engine]`
//!
//! A solver's mutant is a value that is off by one, capped, or short of one bit. It is run with
//! `verify` from ten seeds, and with the agreement property. A mutant of the engine or the shrinker
//! is a value that is one too high or a condition that is negated, and is run with their tests.

mod instrument;
#[path = "../../support/mod.rs"]
mod support;

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use instrument::Instrumenter;
use quote::ToTokens;
use rayon::prelude::*;
use serde_json::Value;
use support::{is_wanted, median};
use syn::visit_mut::VisitMut;

const GOAL: u64 = 2_000;
/// A mutant that this many cases do not catch is taken to change no answer.
const MOST_CASES: u64 = 10_000;
/// A run that takes more than 30 s or 4 GB is taken to hang. The time is the processor's, so that a
/// busy machine cannot make a mutant look noticed.
const LIMITS: &str = "ulimit -t 30; ulimit -v 4000000; ulimit -c 0";
const PARTS: [(&str, &[&str]); 4] = [
    ("lock", &["puzzles/lock/overlay.rs"]),
    ("coins", &["puzzles/coins/row_fixing.rs"]),
    ("clocks", &["puzzles/clocks/algebra", "puzzles/clocks/first_row.rs"]),
    ("engine", &["engine", "draws/shrink"]),
];
/// The quickest come first, since the first failure ends a mutant's run.
const ENGINE_TESTS: [&str; 5] = [
    "compare::blame",
    "compare::minima --skip a_hundred",
    "closures::a_ closures::no_ compare::ways compare::saving",
    "minimizer:: --skip needs_a_large --skip plain_quickcheck",
    "the_threads_change_no_result::coins",
];

/// A copy of the project with every mutant built in.
struct Copy {
    root: PathBuf,
    binary: PathBuf,
    tests: PathBuf,
    sites: Vec<String>,
}

fn main() {
    let copy = Copy::build();
    for (part, paths) in PARTS.into_iter().filter(|(part, _)| is_wanted(part)) {
        let mutants = copy.mutants(part, paths);
        if part == "engine" { engine(&copy, &mutants) } else { solvers(&copy, part, &mutants) }
    }
}

fn solvers(copy: &Copy, puzzle: &str, mutants: &[(String, String)]) {
    let measure = |(mutant, description): &(String, String)| {
        let cases = |seed: u64| {
            let arguments = format!(
                "verify {puzzle} --cases {MOST_CASES} --seed {seed} -j1 --minimize-time 0.001 --json"
            );
            let (passes, output) = copy.run(&copy.binary, &arguments, ("MUTANT", mutant));
            // A mutant that hangs or aborts leaves no report, and is noticed at once: after 0 cases.
            (!passes).then(|| {
                output.parse::<Value>().map_or(0, |report| report["cases"].as_u64().unwrap())
            })
        };
        let Some(first) = cases(0) else {
            println!("{:>9}  {description}", "unnoticed");
            return None;
        };
        let worst = (1..if first == 0 { 1 } else { 10 })
            .map(|seed| cases(seed).unwrap_or(MOST_CASES + 1))
            .fold(first, u64::max);
        let is_missed = first > 0 && copy.property_passes(puzzle, mutant);
        let remark = if is_missed { "  MISSED BY THE PROPERTY" } else { "" };
        println!("{worst:>9}  {description}{remark}");
        Some((worst, is_missed))
    };
    let (worst_cases, misses): (Vec<u64>, Vec<bool>) =
        mutants.par_iter().with_max_len(1).filter_map(measure).unzip();
    let late = worst_cases.iter().filter(|&&cases| cases > GOAL).count();
    println!(
        "{puzzle}: {} mutants; {} unnoticed; {late} need more than {GOAL} cases from some seed; the worst \
         seed needs a median of {} and at most {}; the property misses {}",
        mutants.len(),
        mutants.len() - worst_cases.len(),
        median(worst_cases.clone()),
        worst_cases.iter().max().unwrap(),
        misses.iter().filter(|&&is_missed| is_missed).count()
    );
}

fn engine(copy: &Copy, mutants: &[(String, String)]) {
    let survives = |mutant: &str| {
        ENGINE_TESTS.iter().all(|tests| copy.run(&copy.tests, tests, ("MUTANT", mutant)).0)
    };
    assert!(survives("none"), "the tests must pass without a mutant");
    let survivors = mutants.par_iter().with_max_len(1).filter(|(mutant, _)| survives(mutant));
    let count = survivors.inspect(|(_, description)| println!(" survives  {description}")).count();
    println!("engine: {} mutants; {count} survive", mutants.len());
}

impl Copy {
    fn build() -> Self {
        let here = Path::new(env!("CARGO_MANIFEST_DIR"));
        let (project, root) = (here.join("../.."), here.join("target/copy"));
        let mut instrumenter =
            Instrumenter { sites: Vec::new(), file: String::new(), wraps_operands: false };
        let _ = fs::remove_dir_all(root.join("src"));
        let walk = walkdir::WalkDir::new(&project).sort_by_file_name().into_iter();
        let kept = walk
            .filter_entry(|entry| !matches!(entry.file_name().to_str(), Some("target" | ".git")));
        for entry in kept.map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
            let name = entry.path().strip_prefix(&project).unwrap();
            let mut bytes = fs::read(entry.path()).unwrap();
            let has = |path: &&str| name.starts_with(Path::new("src").join(path));
            if let Some((part, _)) = PARTS.iter().find(|(_, paths)| paths.iter().any(has)) {
                let mut file = syn::parse_file(str::from_utf8(&bytes).unwrap()).unwrap();
                (instrumenter.file, instrumenter.wraps_operands) =
                    (name.display().to_string(), *part != "engine");
                instrumenter.visit_file_mut(&mut file);
                bytes = file.to_token_stream().to_string().into();
            } else if name == Path::new("src/lib.rs") {
                bytes.extend(b"mod hook;\n");
            }
            fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
            fs::write(root.join(name), bytes).unwrap();
        }
        fs::write(root.join("src/hook.rs"), include_str!("hook.rs")).unwrap();
        let mut cargo = Command::new("cargo");
        cargo.args([
            "build",
            "--bins",
            "--test",
            "library",
            "--message-format",
            "json-render-diagnostics",
        ]);
        let built = cargo
            .env("RUSTFLAGS", "-Awarnings")
            .current_dir(&root)
            .stderr(Stdio::inherit())
            .output()
            .unwrap();
        assert!(built.status.success());
        let messages = Vec::from_iter(
            str::from_utf8(&built.stdout)
                .unwrap()
                .lines()
                .map(|line| line.parse::<Value>().unwrap()),
        );
        let executable = |kind: &str| {
            let message = messages.iter().find(|message| message["target"]["kind"][0] == kind);
            PathBuf::from(message.unwrap()["executable"].as_str().unwrap())
        };
        Self {
            binary: executable("bin"),
            tests: executable("test"),
            sites: instrumenter.sites,
            root,
        }
    }

    /// Each mutant's setting and description. A run without any shows which would change a value.
    fn mutants(&self, part: &str, paths: &[&str]) -> Vec<(String, String)> {
        let log = self.root.join(format!("{part}.log"));
        let _ = fs::remove_file(&log);
        let logging = ("MUTANT_LOG", log.to_str().unwrap());
        match part {
            "engine" => {
                ENGINE_TESTS.iter().for_each(|tests| _ = self.run(&self.tests, tests, logging))
            }
            _ => _ = self.run(&self.binary, &format!("verify {part} --cases 4000 -j1"), logging),
        }
        let log = fs::read_to_string(log).unwrap();
        let lines = log.lines().map(|line| Vec::from_iter(line.split(' ')));
        let seen =
            BTreeMap::from_iter(lines.map(|words| (words[0].parse::<usize>().unwrap(), words)));
        let mut mutants = Vec::new();
        for (site, words) in seen {
            let (place, [most, bits]) =
                (&self.sites[site - 1], [2, 3].map(|at| words[at].parse::<u64>().unwrap()));
            let changes = match (part, words[1]) {
                (_, "bool") => vec![("negate", 0)],
                ("engine", _) => vec![("add", 1)],
                // A word of bits loses its highest, or one that differs from site to site.
                (_, "u64") if bits.count_ones() > 8 => {
                    let chosen = (0..64).filter(|bit| bits >> bit & 1 == 1).cycle().nth(37 * site);
                    vec![("drop-bit", bits.ilog2().into()), ("drop-bit", chosen.unwrap())]
                }
                _ if is_constant(place) => vec![("add", 1), ("add", -1)],
                _ => vec![
                    ("add", 1),
                    ("add", -1),
                    ("cap", i128::from(most) - 1),
                    ("cap", i128::from(most) * 5 / 8),
                ],
            };
            if paths.iter().any(|path| place.starts_with(&format!("src/{path}"))) {
                let described = |(change, by)| {
                    (format!("{site}:{change}:{by}"), format!("{change} {by} at {place}"))
                };
                mutants.extend(changes.into_iter().map(described));
            }
        }
        mutants
    }

    /// Whether the program succeeds in time, and what it printed.
    fn run(&self, program: &Path, arguments: &str, setting: (&str, &str)) -> (bool, String) {
        let output = self.command(program, arguments, setting).output().unwrap();
        (output.status.success(), String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// A failure is not waited out, since minimizing it takes far longer than finding it.
    fn property_passes(&self, puzzle: &str, mutant: &str) -> bool {
        let arguments = format!("properties::solvers_agree::{puzzle} --nocapture");
        let mut command = self.command(&self.tests, &arguments, ("MUTANT", mutant));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        if lines.any(|line| line.contains("the first failing case")) {
            child.kill().unwrap();
        }
        child.wait().unwrap().success()
    }

    fn command(&self, program: &Path, arguments: &str, setting: (&str, &str)) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{LIMITS}; exec \"$0\" {arguments}")]);
        command.arg(program).env("CARGO_MANIFEST_DIR", &self.root);
        command.envs([setting, ("RUST_BACKTRACE", "0"), ("RUST_TEST_THREADS", "1")]);
        command
    }
}

fn is_constant(place: &str) -> bool {
    place.rsplit(": ").next().is_some_and(|text| text.parse::<u64>().is_ok())
}
