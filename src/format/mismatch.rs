//! Says in words how an input breaks a constraint.

use super::case::{Case, Cell, spelled};
use super::constraint::Column;
use super::layout::Kind;
use super::legal::{Breach, Flaw};
use super::text::{Reader, spell_number};
use super::{Format, Mismatch};
use crate::report::{printable, shortened};

const LONGEST_SHOWN: usize = 40;
const MOST_LETTERS_SHOWN: usize = 100;

impl Format {
    pub(super) fn explain(&self, breach: &Breach, case: &Case, input: &str) -> Mismatch {
        let layout = &self.layout;
        // A string is blamed through its length.
        let string = breach.cell.filter(|_| breach.flaw != Flaw::Value).and_then(|cell| {
            let var = layout
                .variables
                .iter()
                .position(|it| it.spelling().is_some_and(|it| it.length == cell.var))?;
            Some((var, case.item(layout, Column::Strings(var), cell.turn)?))
        });
        let variable = string
            .map(|(var, _)| var)
            .or(breach.cell.map(|it| it.var))
            .map(|it| &layout.variables[it]);
        let name = variable.map_or("", |it| &it.name);
        let value = breach.cell.and_then(|cell| case.value(cell)).unwrap_or(0);
        let message = match (breach.flaw, variable.map(|it| &it.kind)) {
            (Flaw::Value, None) => tr!("the input breaks this constraint"),
            (Flaw::Value, Some(Kind::Letter(_))) => {
                let letter = spelled(&[value]);
                let hint = self.hint(breach.place.line, &letter).unwrap_or_default();
                tr!("`{name}` has {}, which breaks this constraint", format!("{letter:?}"), name)
                    + &hint
            }
            (Flaw::Value | Flaw::String, kind) => {
                let value = match (string, kind) {
                    (Some((_, letters)), _) => {
                        format!("{:?}", shortened(&spelled(letters), LONGEST_SHOWN))
                    }
                    (_, Some(&Kind::Decimal { digits, is_padded })) => {
                        spell_number(value, digits, is_padded)
                    }
                    (_, Some(Kind::Word(_))) => format!("{:?}", layout.words[value as usize]),
                    _ => value.to_string(),
                };
                let name = format!(
                    "{name}{}",
                    breach.cell.and_then(|it| self.subscript(case, it)).unwrap_or_default()
                );
                tr!("`{name}` is {value}, which breaks this constraint", name, value)
            }
            (Flaw::Total(total), _) => {
                tr!("the values up to here come to {total}, which breaks this constraint", total)
            }
            (Flaw::Repeated, _) => tr!("`{}` must be distinct, but this has come before", name),
            (Flaw::Unsorted, _) => {
                tr!("`{}` must be sorted, but this is less than the one before", name)
            }
            (Flaw::NoPermutation, _) => tr!(
                "`{name}` must be a permutation, but {value} is out of range or has come before",
                name,
                value
            ),
            (Flaw::NotSimple, _) => tr!("the edges up to here have a loop, or the same pair twice"),
            (Flaw::NotConnected, _) => tr!("the edges up to here do not connect all vertices"),
            (Flaw::Cyclic, _) => tr!("the edges up to here have a cycle"),
            (Flaw::NoTree, _) => tr!("a tree has one edge fewer than vertices"),
            (Flaw::Length { found, expected }, _) => {
                tr!("a list has {length} items, where {} are expected", expected, length = found)
            }
            (Flaw::TooLarge, _) => {
                tr!(
                    "the input has too many positions, or too large numbers, to be held to this constraint"
                )
            }
        };
        let input_line = Reader::new(layout, &self.constraints, input).line_of(breach.cell);
        Mismatch { input_line, format_line: breach.place.line, message }
    }

    /// Where an element stands in its own array, since its line has many.
    fn subscript(&self, case: &Case, cell: Cell) -> Option<String> {
        let variable = Some(&self.layout.variables[cell.var]).filter(|it| it.dimensions > 0)?;
        let run = case.runs(variable.axis()).iter().find(|run| run.turns.contains(&cell.turn))?;
        Some(format!("{}[{}]", "[…]".repeat(variable.dimensions - 1), run.position_of(cell.turn)))
    }

    /// If the letter would be legal with a dash read the other way: how to write that.
    fn hint(&self, line: usize, letter: &str) -> Option<String> {
        let letter: char = letter.parse().ok()?;
        self.doubtful_alphabets.iter().filter(|it| it.line == line).find_map(|doubt| {
            let [first, dash, last] = doubt.dashed;
            let hint = match doubt.is_range {
                true => (letter == dash).then(|| tr!("A dash between letters makes a range: for the dash itself, write it first, as in \"{dash}{first}{last}\"", dash, first, last)),
                false => (first..=last).contains(&letter).then(|| {
                    let range = format!("[{}-{}]+", regex_lite::escape(&first.to_string()), regex_lite::escape(&last.to_string()));
                    tr!("A dash between signs stands for itself: for the range, write `matches \"{range}\"`", range)
                }),
            };
            hint.map(|hint| format!(". {hint}"))
        })
    }

    /// For each set of characters that could be read in two ways, the characters that it has.
    pub fn notes(&self) -> Vec<String> {
        let note = |doubt: &super::DoubtfulAlphabet| {
            let [written, letters] = [&doubt.written, &doubt.letters]
                .map(|it| printable(&shortened(it, MOST_LETTERS_SHOWN)));
            tr!(
                "On line {} of the format, \"{written}\" is these characters: {letters}",
                doubt.line,
                written,
                letters
            )
        };
        self.doubtful_alphabets.iter().map(note).collect()
    }
}
