//! The values that a program reads, as far as its text shows. A draft takes its names from them.

use crate::format::draft::Reading;
use crate::runner::Source;
use crate::text::pattern;

/// What reads one value or several, in the languages that assign the result.
const READERS: &str =
    r"input\s*\(|readline|readLine|readln|next(?:Int|Long|Token|Line)?\s*\(|ReadLine|gets\b";

/// In the order of the text.
pub(super) fn of(source: &Source) -> Vec<Reading> {
    let streamed = pattern(r"\bcin\s*((?:>>\s*[\w\[\]. +-]+)+)|\b[sS]can[f]?\s*\(([^;\n]*)\)");
    let assigned = pattern(&format!(
        r"(?m)(\w+(?:\[[^=\n]*\])?(?:\s*,\s*\w+)*)\s*=\s*([^=;\n]*(?:{READERS})[^;,\n]*)"
    ));
    let target = pattern(r"([A-Za-z_]\w*)\s*(\[)?[^,>]*");
    let targets = |list: &str, is_list: bool| {
        let reading = |found: regex_lite::Captures| Reading {
            name: found[1].to_owned(),
            is_array: is_list || found.get(2).is_some(),
        };
        Vec::from_iter(target.captures_iter(list).map(reading))
    };
    let mut found = Vec::new();
    for statement in streamed.captures_iter(&source.code) {
        found.extend(
            statement
                .get(1)
                .or(statement.get(2))
                .map(|list| (list.start(), targets(list.as_str(), false))),
        );
    }
    for statement in assigned.captures_iter(&source.code) {
        let is_list = !statement[1].contains(',') && statement[2].contains("split");
        found.extend(statement.get(1).map(|list| (list.start(), targets(list.as_str(), is_list))));
    }
    found.sort_by_key(|(position, _)| *position);
    let readings = found.into_iter().flat_map(|(_, readings)| readings);
    readings.filter(|reading| !["input", "_"].contains(&reading.name.as_str())).collect()
}
