//! Tells from a solution's parameters, path and comments which puzzle it solves.

use unicode_normalization::UnicodeNormalization;

use crate::puzzles::PUZZLES;
use crate::puzzles::kit::Spec;
use crate::puzzles::kit::names::simplified;
use crate::runner::{Callee, Source};
use crate::text::pattern;

/// The puzzle that a file points to.
#[derive(Clone, Copy)]
pub struct Recognized {
    pub spec: &'static Spec,
    /// If not, the solution must pass the judge's examples before it is taken for one of that puzzle.
    pub is_sure: bool,
}

/// The one puzzle that the file points to.
///
/// Sure signs are all of the judge's parameter names, and its number or title in the path. They
/// must not contradict each other. Any other sign may be chance.
pub fn recognize(source: &Source) -> Option<Recognized> {
    let matching = |test: &dyn Fn(&Spec) -> bool| {
        Vec::from_iter(PUZZLES.iter().copied().filter(|spec| test(spec)))
    };
    let components =
        Vec::from_iter(source.absolute_path.iter().rev().map(|part| part.to_string_lossy()));
    let declared = declared(source);
    let names = |spec: &Spec| Vec::from_iter(spec.parameter_names().into_iter().map(simplified));
    let mut titled = components.iter().map(|component| matching(&|spec| cites(component, spec)));
    let by_path = titled.find(|found| !found.is_empty()).unwrap_or_default();
    let by_parameters = matching(&|spec| names(spec).iter().all(|name| declared.contains(name)));

    let is_allowed = |signs: &[&Spec], spec: &Spec| {
        signs.is_empty() || signs.iter().any(|sign| sign.name == spec.name)
    };
    if !by_path.is_empty() || !by_parameters.is_empty() {
        let found =
            matching(&|spec| is_allowed(&by_path, spec) && is_allowed(&by_parameters, spec));
        return (found.len() == 1).then(|| Recognized { spec: found[0], is_sure: true });
    }
    let text = words(&source.text);
    let is_named = |spec: &Spec| {
        components
            .iter()
            .take(2)
            .any(|part| words(&part.replace('_', " ")).contains(&spec.name.to_owned()))
    };
    let weaker = [
        matching(&|spec| names(spec).iter().any(|name| declared.contains(name))),
        matching(&|spec| cites(&source.text, spec)),
        matching(&is_named),
        matching(&|spec| names(spec).iter().all(|name| text.contains(name))),
    ];
    let found = weaker.into_iter().find(|found| !found.is_empty())?;
    (found.len() == 1).then(|| Recognized { spec: found[0], is_sure: false })
}

/// What to do with a file that is none of the puzzles, as far as we can tell.
pub fn advice(source: &Source) -> String {
    let name = &source.name;
    let puzzles = Vec::from_iter(PUZZLES.iter().map(|spec| spec.name)).join(", ");
    tr!(
        "there are no cases for {name} yet. Save the problem's page, and name it with --statement. \
         Or save its samples as test/1.in and test/1.out, and run `gridcheck init {name}` to draft a format that makes more. \
         If you have a format or a generator, name it with --format or --generator.\nIf it solves one of {puzzles}, gridcheck cannot tell which puzzle: pass --puzzle",
        name,
        puzzles
    )
}

/// The same for a file that looked like a puzzle, but does not behave like one.
pub fn doubt(source: &Source, spec: &Spec) -> String {
    tr!("{}.\nIt looked like {}, but", advice(source), spec.name)
}

/// Whether the text has the judge's number or title for the puzzle. macOS decomposes file names.
fn cites(text: &str, spec: &Spec) -> bool {
    let mut numbers = text.split(|c: char| !c.is_ascii_digit());
    numbers.any(|number| number == spec.problem)
        || simplified(&text.nfc().collect::<String>()).contains(&simplified(spec.title))
}

fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .map(simplified)
        .collect()
}

/// The words in the brackets after `solution`. In any language its parameters' names are among them.
fn declared(source: &Source) -> Vec<String> {
    let lists = pattern(
        r"\bsolution\s*(?:=\s*(?:function\s*\w*\s*)?)?\(([^)]*)|\bsolution\s*=\s*(?:lambda([^:]*)|(\w+)\s*=>)",
    );
    let found = lists.captures_iter(&source.code);
    found
        .flat_map(|list| {
            list.iter().skip(1).flatten().flat_map(|it| words(it.as_str())).collect::<Vec<_>>()
        })
        .collect()
}

/// A note if the solution names the judge's parameters in another order.
pub fn swapped_parameters(callee: &Callee, spec: &Spec) -> Option<String> {
    let declared = Vec::from_iter(callee.functions()[0].names().iter().map(|it| simplified(it)));
    let names = spec.parameter_names();
    let place = |name: &&str| declared.iter().position(|word| *word == simplified(name));
    let places: Vec<usize> = names.iter().map(place).collect::<Option<_>>()?;
    (!places.is_sorted()).then(|| {
        tr!(
            "The parameters of `solution` are swapped: the judge calls solution({}), by position.",
            names.join(", ")
        )
    })
}
