//! `earlier(t, "push")`: how many of the rows before this one took that line of an `either`.
//!
//! Each such text becomes a variable that no input holds, and from then on is a name like any other.

use super::Parsed;
use super::lexer::{Line, Token};
use super::tokens::Tokens;
use crate::format::layout::{Branches, Kind, Layout, Place, WHOLE_INPUT};
use crate::format::text::number;

pub(super) fn declare(layout: &mut Layout, line: &mut Line) -> Parsed<()> {
    let start_in = |line: &Line| Tokens::of(line).onwards().position(|it| it.is_at_call("earlier"));
    while let Some(start) = start_in(line) {
        let Some(first) = Tokens::of(line).onwards().nth(start) else { break };
        let (place, mut after) = (first.place(), first.after_one());
        let name = variable(layout, &mut after, place)?;
        let end = start + first.up_to(after).count();
        line.tokens.splice(start..end, [(Token::Name(name), place)]);
    }
    Ok(())
}

/// Takes the brackets, and returns the variable's name.
fn variable(layout: &mut Layout, tokens: &mut Tokens, place: Place) -> Parsed<String> {
    tokens.expect("(")?;
    let (selector_name, _) = tokens.name()?;
    tokens.expect(",")?;
    let word =
        tokens.literal().ok_or_else(|| tokens.expected(&tr!("a number or a quoted word")))?;
    tokens.expect(")")?;
    let branch = |selector: usize| {
        let code = match layout.variables[selector].kind {
            Kind::Word(_) => layout.code_of_word(&word.text),
            _ => number(&word.text),
        };
        let is_repeated = layout.variables[selector].repeat != WHOLE_INPUT;
        let code = code.filter(|&code| is_repeated && layout.has_branch(selector, code))?;
        Some(Branches { selector, codes: vec![code] })
    };
    let counted = layout.homes(selector_name).find_map(branch).ok_or_else(|| {
        place.error(tr!(
            "`earlier` needs an `either {selector_name}:` under `repeat`, with a line that begins with {}",
            word.text,
            selector_name
        ))
    })?;
    let name = format!("earlier({selector_name}, {:?})", word.text);
    if layout.homes(&name).next().is_none() {
        let var = layout.add_variable(&name, place, layout.variables[counted.selector].repeat);
        layout.variables[var].tally_of = Some(counted);
    }
    Ok(name)
}
