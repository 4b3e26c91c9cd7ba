//! A solution of any problem, with the user's own generator, reference and checker.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result};

use super::helpers::Files;
use super::{Outside, as_argument, pass_text};
use crate::cli::conclude::{Conclusion, Saved};
use crate::cli::terminal::{command_line, spinner, tell_first_failure};
use crate::cli::{Status, check};
use crate::engine::{Budget, Event, Plan, Verdict, run};
use crate::problem::{
    Case, Checker, Content, Generator, Input, Problem, Reference, Role, Space, read_given,
    samples_beside, saved_text,
};
use crate::program::Source;
use crate::report::{Report, counted, printable, save, shortened, with_commas};
use crate::solution::Solution;

/// The search for the worst case comes on top of this.
const DEFAULT_TIME: Duration = Duration::from_secs(4);
/// A pass on fewer different cases than this has covered little.
const FEW_CASES: usize = 50;
/// A slow failure that is larger than this is left as it is, since each step would take the limit.
const LARGE: usize = 500;
/// Where a case that is too large to print goes, without `--save`.
const LARGE_CASES: &str = "gridcheck-cases";
/// A longer case does not stand in the replay command itself.
const LONGEST_INLINE: usize = 300;

pub(super) fn check(outside: &Outside, args: &check::Args, json: bool) -> Result<Status> {
    let (files, limits) = (Files::of(args)?, args.search.limits(DEFAULT_TIME));
    let (space, problem, sample) = start(outside, &files, args, limits.jobs)?;
    let (name, names) = (name_of(outside, &files), problem.names(&sample));
    let folder = args.file.as_deref().and_then(Path::parent);
    let mut given = Vec::new();
    for argument in &args.case {
        given.extend(read_given(argument, &sample, &names)?);
    }
    given.extend(
        folder
            .map(|folder| samples_beside(folder, &sample, &names))
            .transpose()?
            .unwrap_or_default(),
    );

    let (progress, is_large) = (spinner(&tr!("checking {name}:", name)), AtomicBool::new(false));
    let watch = |event: Event<Case>| match event {
        Event::Searching(tally) => progress.set_position(tally.compared + tally.skipped),
        Event::Found(case, verdict) => {
            problem.solution.focus_on(verdict);
            is_large.store(case.made.size.max(case.made.draws) > LARGE, Relaxed);
            let text = shortened(&case.made.input.content.to_text(), 1_000);
            progress.suspend(|| tell_first_failure(verdict, &text));
        }
        Event::Minimizing(best, calls) => progress.set_message(tr!(
            "minimizing: size {size} after {calls} calls,",
            size = best.made.size,
            calls
        )),
    };
    let budget = |verdict: Verdict| match args.keep.minimize_time {
        None if verdict == Verdict::Timeout && is_large.load(Relaxed) => Budget::of(Duration::ZERO),
        None if !space.generator.is_shrinkable() => Budget::of(DEFAULT_TIME),
        _ => args.keep.budget(verdict, Some(args.solution.timeout)),
    };
    let saved = given.into_iter().map(Input::into_case).collect();
    let plan = Plan { saved, budget: &budget, watch: &watch, ..Plan::new(&name, limits) };
    let ending = run(&space, &problem, plan, |searcher| problem.search(&space, searcher))?;

    let mut unshrunk = None;
    let mut report = Report::new(&name, &ending, |finding| {
        let exhibit;
        (exhibit, unshrunk) = problem.exhibit(&space, finding);
        exhibit
    });
    report.notes.extend(unshrunk);
    let failing = ending.finding.as_ref().map(|finding| &finding.case);
    problem.solution.complete(&mut report, failing.map(Problem::trial));
    progress.finish_and_clear();
    let Some((case, exhibit)) =
        failing.map(|case| &case.made.input.content).zip(report.exhibit.as_mut())
    else {
        let passed = describe_pass(&problem, &mut report, json);
        return Conclusion { report, saved: None }.finish(&args.keep, json, &passed);
    };

    let mut hasher = DefaultHasher::new();
    case.hash(&mut hasher);
    let stem = format!(
        "{}-{:08x}",
        name.replace(|c: char| !c.is_alphanumeric(), "-"),
        hasher.finish() as u32
    );
    let saved = Saved { stem, text: saved_text(&name, exhibit) };
    let argument = replay_argument(case, &saved.stem, args.keep.save.as_deref(), &mut report.notes);
    let tolerance = args.problem.tolerance.map(|tolerance| format!("--tolerance={tolerance:e}"));
    let command = [
        vec!["gridcheck".to_owned(), "check".to_owned()],
        outside.replay_words(None),
        files.replay_words(),
    ]
    .concat();
    let argument =
        Vec::from_iter(argument.into_iter().flat_map(|case| ["--case".to_owned(), case]));
    exhibit.replay = command_line(command.iter().chain(&tolerance).chain(&argument));
    Conclusion { report, saved: Some(saved) }.finish(&args.keep, json, "")
}

/// The generator goes first, since its case tells how the others are to be called.
fn start(
    outside: &Outside,
    files: &Files,
    args: &check::Args,
    jobs: usize,
) -> Result<(Space, Problem, Content)> {
    let (rules, _progress) = (outside.rules(jobs), spinner(&tr!("compiling,")));
    let read = |path: &Option<PathBuf>| path.as_deref().map(|path| outside.read(path)).transpose();
    let (generator, reference, checker) =
        (outside.read(&files.generator)?, read(&files.reference)?, read(&files.checker)?);
    let source = outside.file.as_ref().map(|(_, source)| source);
    let space = Space::new(Generator::start(
        &generator,
        rules.allowance,
        source.is_some_and(Source::is_only_a_function),
    )?);
    let sample = space.generator.sample(&space)?;
    let unusable = |role: Role| tr!("the {role} cannot be used", role);
    std::thread::scope(|scope| {
        let reference = scope.spawn(|| {
            reference
                .map(|source| Reference::start(&source, &sample, rules.allowance, jobs))
                .transpose()
        });
        let checker = scope
            .spawn(|| checker.map(|source| Checker::start(&source, rules.allowance)).transpose());
        let solution = match (source, &sample) {
            (Some(source), _) => Solution::of_file(source, sample.call(), rules),
            (None, Content::Text(_)) => {
                Solution::of_command(args.solution.command.as_deref().unwrap_or_default(), rules)
            }
            (None, _) => anyhow::bail!(tr!(
                "a --command reads standard input, so the generator must print or return text"
            )),
        };
        let reference = reference
            .join()
            .expect("starting does not panic")
            .with_context(|| unusable(Role::Reference));
        let checker = checker
            .join()
            .expect("starting does not panic")
            .with_context(|| unusable(Role::Checker));
        Ok(Problem::new(solution?, reference?, checker?, args.problem.tolerance))
    })
    .map(|problem| (space, problem, sample))
}

/// People keep a problem's files in a folder of its name.
fn name_of(outside: &Outside, files: &Files) -> String {
    let file =
        std::path::absolute(outside.file.as_ref().map_or(&*files.generator, |(path, _)| path))
            .unwrap_or_default();
    let folder = file
        .parent()
        .and_then(Path::file_name)
        .filter(|name| !name.as_encoded_bytes().starts_with(b"."));
    printable(&folder.or(file.file_stem()).unwrap_or_default().to_string_lossy())
}

/// What follows `--case`: the case itself, or a file that is written for it.
fn replay_argument(
    case: &Content,
    stem: &str,
    folder: Option<&Path>,
    notes: &mut Vec<String>,
) -> Option<String> {
    let text = case.to_text();
    let is_plain = !text.contains(|c: char| c.is_control() && c != '\n')
        && !Path::new(&text).exists()
        && text != "-";
    if case.is_printable() && text.len() <= LONGEST_INLINE && is_plain && !text.is_empty() {
        // A command stays on one line, so a program's lines go into a JSON string.
        let inline = if text.contains('\n') {
            serde_json::json!({ "input": text + "\n" }).to_string()
        } else {
            text
        };
        return Some(inline);
    }
    let whole = if let Content::Text(text) = case { text.clone() } else { text + "\n" };
    let written = save::as_new(folder.unwrap_or(Path::new(LARGE_CASES)), stem, "txt", &whole);
    notes.push(
        written.as_ref().map_or_else(ToString::to_string, |path| {
            tr!("The whole case is in {}", path.display())
        }),
    );
    written.ok().map(|path| as_argument(&path))
}

fn describe_pass(problem: &Problem, report: &mut Report, json: bool) -> String {
    let (Report { tally, seconds, seed, .. }, (variety, largest)) =
        (report.clone(), problem.coverage());
    let little = match (variety < FEW_CASES, problem.compares_answers()) {
        (true, _) => Some(tr!("on only {}", counted(variety as u64, "different case"))),
        (_, false) => Some(tr!("with no reference only crashes and limits were checked")),
        _ if tally.compared < FEW_CASES as u64 => {
            Some(tr!("the reference answered only {}", counted(tally.compared, "case")))
        }
        _ => None,
    };
    report.notes.extend(
        little.iter().filter(|_| json).map(|little| tr!("It passed, but {little}.", little)),
    );
    let [cases, largest] = [tally.compared, largest].map(with_commas);
    let mut rows = vec![(
        tr!("cases"),
        tr!(
            "{cases} in {seconds} s, from seed {seed}, up to size {largest}",
            cases,
            seconds = format!("{seconds:.1}"),
            seed,
            largest
        ),
    )];
    if let Some(reference) = problem.reference.as_ref().filter(|_| tally.skipped > 0) {
        let [skipped, largest] =
            [tally.skipped, reference.largest_answered() as u64].map(with_commas);
        let text = tr!(
            "{skipped}, which ran without the reference: it answered up to size {largest}",
            skipped,
            largest
        );
        rows.push((tr!("skipped"), text));
    }
    rows.extend(problem.solution.pass_rows(|size| with_commas(size as u64)));
    pass_text(&report.problem, little.as_deref(), rows)
}
