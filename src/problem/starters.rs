//! A generator and a reference in Python, for the user to fill in.

use std::path::Path;

use super::own::callee::parameters_of;
use crate::runner::{Callee, Function, Parameter, Source, Type};
use crate::text::pattern;

/// Names that Python keeps for itself, but other languages allow.
const KEYWORDS: [&str; 14] = [
    "and", "as", "def", "del", "from", "global", "in", "is", "lambda", "not", "or", "pass", "with",
    "random",
];
const PROGRAM_INPUT: [&str; 3] = [
    "n = random.randint(1, 100_000)",
    "print(n)",
    "print(*(random.randint(1, 10**9) for _ in range(n)))",
];
const STOP: &str = "raise NotImplementedError(\"";

/// Whether the file has nothing but the lines that a starter has.
pub fn is_untouched_starter(path: &Path) -> bool {
    let usual = pattern(
        r"^(|import random|class Solution:|def \w+\(.*\).*:|\w+ = random\.randint\(1, 100_000\)|return \([\w, ]*\)|n = int\(input\(\)\))$",
    );
    let is_usual = |line: &str| {
        usual.is_match(line) || line.starts_with(STOP) || PROGRAM_INPUT.contains(&line)
    };
    Source::read(path, &[]).is_ok_and(|source| {
        source.code.contains(STOP) && source.code.lines().map(str::trim).all(is_usual)
    })
}

pub(super) fn generator(callee: Option<&Callee>) -> String {
    let advice =
        tr!("Use the full limits. gridcheck makes small cases first, and shrinks what fails.");
    let mut body = vec![unfinished(&tr!("write the statement's limits below"))];
    match callee.map(|it| names(&parameters_of(it))) {
        Some(names) => {
            body.push(tr!(
                "# A list: {}",
                "[random.randint(1, 10**9) for _ in range(random.randint(1, 100_000))]"
            ));
            body.extend(names.iter().map(|name| format!("{name} = random.randint(1, 100_000)")));
            body.push(format!(
                "return ({}{})",
                names.join(", "),
                if names.len() == 1 { "," } else { "" }
            ));
        }
        None => body.extend(PROGRAM_INPUT.map(str::to_owned)),
    }
    format!("import random\n\n\n# {advice}\ndef generate():\n    {}\n", body.join("\n    "))
}

pub(super) fn reference(signature: Option<&Function>) -> String {
    let advice = tr!("It may be slow: the cases that it cannot afford are skipped.");
    let stop = unfinished(&tr!("write the simplest solution that is surely right"));
    match signature {
        None => format!("# {advice}\n{stop}\nn = int(input())\n"),
        Some(signature) if signature.name == "solution" => {
            format!(
                "# {advice}\ndef solution({}):\n    {stop}\n",
                names(&signature.parameters).join(", ")
            )
        }
        Some(signature) => {
            // The declared types say which arrays are to be nodes.
            let typed = |(name, kind): (String, &Type)| {
                name + &annotation(kind).map(|it| format!(": {it}")).unwrap_or_default()
            };
            let parameters = Vec::from_iter(
                names(&signature.parameters)
                    .into_iter()
                    .zip(signature.parameters.iter().map(|it| &it.kind))
                    .map(typed),
            );
            let result =
                annotation(&signature.result).map(|it| format!(" -> {it}")).unwrap_or_default();
            format!(
                "# {advice}\nclass Solution:\n    def {}(self, {}){result}:\n        {stop}\n",
                signature.name,
                parameters.join(", ")
            )
        }
    }
}

fn annotation(kind: &Type) -> Option<String> {
    Some(match kind {
        Type::Tree => "Optional[TreeNode]".to_owned(),
        Type::LinkedList => "Optional[ListNode]".to_owned(),
        Type::Nothing => "None".to_owned(),
        Type::List(element) => format!("List[{}]", annotation(element)?),
        _ => return None,
    })
}

fn names(parameters: &[Parameter]) -> Vec<String> {
    let safe = |name: String| if KEYWORDS.contains(&name.as_str()) { name + "_" } else { name };
    parameters.iter().map(|it| safe(it.name.clone())).collect()
}

fn unfinished(what: &str) -> String {
    [STOP, &tr!("this is a starter: {what}, then delete this line", what), "\")"].concat()
}
