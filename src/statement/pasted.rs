//! Translates a sentence that has been pasted into a format.

use super::formula::Formula;
use super::layout::{Layout, Span, Variable};
use super::meaning::{Meaning, mark_strings};
use super::parser::Parser;
use super::reading::constraint;
use super::spelling::Style;
use super::tokens::{Kind, Lexer};

/// The lines that say what the format's line with this number does, if that is a known sentence.
pub fn translation(format: &str, number: usize) -> Option<Vec<String>> {
    let lines = Vec::from_iter(
        format.lines().map(|it| if it.trim_start().starts_with('#') { "#" } else { it }),
    );
    let start = lines.iter().position(|it| !["", "#"].contains(&it.trim()))?;
    let gap = start + lines[start..].iter().position(|it| it.trim().is_empty())?;
    let mut layout = layout_of(&lines[start..gap])?;
    let lexer = Lexer {
        is_code: layout.style == Style::Function,
        names: layout.variables.iter().map(|it| it.name.clone()).collect(),
    };
    let facts_on = |line: &str| {
        Vec::from_iter(
            lexer
                .sentences(line.trim_start_matches(['-', '*', '•', ' ']))
                .iter()
                .flat_map(|it| constraint(it).facts),
        )
    };
    let facts = Vec::from_iter(lines[gap..].iter().flat_map(|it| facts_on(it)));
    let style = std::mem::replace(&mut layout.style, Style::Program);
    mark_strings(&mut layout, &facts);
    layout.style = style;
    let meaning = Meaning {
        layout: &layout,
        facts: &facts,
        is_directed: false,
        has_lost_powers: false,
        restored: Default::default(),
    };
    let line = lines.get(number.checked_sub(1)?).filter(|_| number > gap)?;
    let has_words = lexer
        .line(line)
        .iter()
        .any(|it| it.kind == Kind::Word && it.text != "length" || it.is("…") || it.is("∑"));
    let translated = facts_on(line).iter().map(|it| meaning.lines(it)).collect::<Option<Vec<_>>>();
    Some(translated?.concat()).filter(|_| has_words)
}

/// A repeat over one line is rows, and any other is test cases.
fn layout_of(lines: &[&str]) -> Option<Layout> {
    let lexer = Lexer { is_code: true, ..Lexer::default() };
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut layout = Layout::default();
    let mut around: Vec<(usize, Option<Span>)> = Vec::new();
    for (row, line) in lines.iter().enumerate().filter(|it| *it.1 != "#") {
        around.retain(|(outer, _)| *outer < indent(line));
        let tokens = lexer.line(&format!("`{}`", line.split('#').next()?));
        let mut parser = Parser::new(&tokens, 0);
        if parser.skip("repeat") || parser.skip("either") {
            let is_one_line =
                lines[row + 1..].iter().take_while(|it| indent(it) > indent(line)).count() == 1;
            around.push((indent(line), parser.term().filter(|_| is_one_line).map(Span::of_count)));
            continue;
        } else if tokens.get(1).is_some_and(|it| it.is("(")) {
            (layout.style, parser.at) = (Style::Function, 2);
        }
        while parser.peek().is_some() {
            let Some(field) = parser.term().filter(|it| it.stem().is_some()) else {
                parser.at += 1;
                continue;
            };
            let own = field.parts.iter().map(|count| match layout.style {
                Style::Program => Span::of_count(count.clone()),
                Style::Function => Span { first: Formula::number(0), last: count.clone().plus(-1) },
            });
            let spans = around.iter().filter_map(|it| it.1.clone()).chain(own).collect();
            let is_in_case = around.iter().any(|it| it.1.is_none());
            layout.variables.push(Variable {
                name: field.stem()?.to_owned(),
                spans,
                is_in_case,
                row,
                ..Variable::default()
            });
            let counts = field
                .parts
                .iter()
                .filter_map(Formula::bare_name)
                .filter(|it| layout.variable(it).is_none());
            let counts = Vec::from_iter(
                counts.map(|name| Variable { name: name.to_owned(), ..Variable::default() }),
            );
            layout.variables.extend(counts);
        }
    }
    Some(layout)
}
