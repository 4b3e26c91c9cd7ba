//! Parses the layout: the lines above the first blank one.

mod declarations;

use super::lexer::{Line, Token};
use super::tokens::Tokens;
use super::{Faults, FormatError, Parsed};
use crate::format::expression::{Expression, Operator, RepeatId, Var};
use crate::format::layout::{
    Branch, Branches, Ending, Kind, Layout, Literal, Node, Place, Repeat, Table, WHOLE_INPUT,
};
use crate::format::text::number;

/// Repeats and dimensions nest no deeper.
const MOST_DEPTH: usize = 8;
/// A sequence of calls is given as these two arguments.
pub const CALLS: [&str; 2] = ["calls", "arguments"];

struct LayoutParser<'a> {
    layout: Layout,
    faults: &'a mut Faults,
    repeat: RepeatId,
    /// The line of an `either` that is being parsed, with the repeat around it.
    branch: Option<(RepeatId, Branches)>,
    /// Counts of a function that are not among its arguments, so far.
    hidden: Vec<Var>,
}

/// How often a repeat turns, and how its turns are numbered.
struct Span {
    first: Expression,
    times: Expression,
}

pub(super) fn parse(mut lines: &[Line], faults: &mut Faults) -> Layout {
    let mut layout = Layout::default();
    let once = Span { first: Expression::Number(0), times: Expression::Number(1) };
    layout.repeats.push(once.into_repeat(Place::default(), WHOLE_INPUT, WHOLE_INPUT));
    let mut parser =
        LayoutParser { layout, faults, repeat: WHOLE_INPUT, branch: None, hidden: Vec::new() };
    let first = Tokens::of(&lines[0]);
    let indent = lines.iter().map(|line| line.indent).min().unwrap_or(0);
    match first.peek() {
        Token::Name(name) if name != "repeat" && first.is_at_call(name) => {
            let has_block = lines.iter().any(|line| line.indent > indent);
            let has_more = lines.len() > 1 && (has_block || name.starts_with(char::is_uppercase));
            parser.layout.class = has_more.then(|| name.clone());
            parser.layout.nodes = parser.calls(lines, indent);
        }
        _ => parser.layout.nodes = parser.lines(&mut lines, indent),
    }
    parser.layout
}

fn needs_gap(place: Place) -> FormatError {
    place.error(tr!("a blank line must stand between the layout and the constraints"))
}

impl Span {
    fn into_repeat(self, place: Place, parent: RepeatId, axis: RepeatId) -> Repeat {
        let Self { first, times } = self;
        Repeat {
            place,
            parent,
            axis,
            first,
            times,
            ending: Ending::Counted,
            is_block: false,
            counter: None,
            only_in: None,
        }
    }
}

impl Layout {
    /// Gives a variable one more axis, over the letters of a string.
    pub(super) fn add_letters(&mut self, var: Var, length: Var) {
        let span = Span { first: self.first_position(), times: self.value(length) };
        let (id, variable) = (self.repeats.len(), &mut self.variables[var]);
        let only_in = variable.only_in.take();
        self.repeats
            .push(Repeat { only_in, ..span.into_repeat(variable.place, variable.repeat, id) });
        variable.repeat = id;
        variable.axes.push(id);
        variable.dimensions += 1;
    }
}

impl LayoutParser<'_> {
    /// A fault is noted, so that the other lines are still looked at.
    fn on_line<T>(
        &mut self,
        line: &Line,
        parse: impl FnOnce(&mut Self, Tokens) -> Parsed<T>,
    ) -> Option<T> {
        let repeat = self.repeat;
        let parsed = line.fault.clone().map_or_else(|| parse(self, Tokens::of(line)), Err);
        self.repeat = repeat;
        parsed.map_err(|fault| self.faults.add(line, fault)).ok()
    }

    /// The one call of a function, or a class's constructor and the calls that follow it.
    fn calls(&mut self, mut lines: &[Line], indent: usize) -> Vec<Node> {
        if self.layout.is_class() {
            self.layout.arguments = Some(CALLS.map(str::to_owned).to_vec());
            let place = Tokens::of(&lines[0]).place();
            return vec![Node::Line(place, self.lines(&mut lines, indent))];
        }
        self.layout.arguments = Some(Vec::new());
        let call = self.on_line(&lines[0], Self::call);
        lines[1..].iter().for_each(|it| self.faults.add(it, needs_gap(Tokens::of(it).place())));
        Vec::from_iter(call)
    }

    /// Takes the lines at this indent, with what is under them.
    fn lines(&mut self, lines: &mut &[Line], indent: usize) -> Vec<Node> {
        let mut nodes = Vec::new();
        while let Some(line) = take_line_if(lines, |line| line.indent >= indent) {
            let is_head = ["repeat", "either"].iter().any(|word| Tokens::of(line).is_at(word));
            let length = lines.iter().take_while(|it| is_head && it.indent > line.indent).count();
            let body = lines.split_off(..length).unwrap_or_default();
            let is_last = lines.is_empty();
            let node = self.on_line(line, |parser, mut tokens| match tokens.place() {
                place if line.indent > indent => Err(misplaced(place)),
                place if tokens.skip("repeat") => parser.repeat(place, tokens, body, is_last),
                place if tokens.skip("either") => parser.either(place, tokens, body),
                _ => parser.line(tokens),
            });
            if node.is_none() {
                body.iter().for_each(|line| self.faults.pass_over(line));
            }
            nodes.extend(node);
        }
        nodes
    }

    fn repeat(
        &mut self,
        place: Place,
        mut tokens: Tokens,
        mut body: &[Line],
        is_last: bool,
    ) -> Parsed<Node> {
        let mut counter = None;
        // No call holds the number of calls, so a new name for it goes on to the end too.
        let is_new =
            |name: &str| self.layout.is_class() && self.layout.homes(name).next().is_none();
        let count_name = match (tokens.peek(), tokens.ahead(1)) {
            (Token::Name(name), Token::Sign(":")) if is_new(name) => Some(tokens.name()?.0),
            _ => None,
        };
        let has_marker = !self.layout.is_class() && tokens.skip("until");
        let (span, ending) = if has_marker || tokens.is_at(":") {
            let marker = has_marker.then(|| marker(&mut tokens)).transpose()?;
            if marker.is_none() && (self.repeat != WHOLE_INPUT || !is_last) {
                return Err(place.error(tr!("this goes on to the end of the input, so it must come last and in no other repeat: give it a count, or `until`")));
            }
            let name = count_name.map_or(format!("({})", tr!("repeats")), str::to_owned);
            let count = self.layout.add_variable(&name, place, self.repeat);
            let span =
                Span { first: self.layout.first_position(), times: self.layout.value(count) };
            (span, Ending::Open { count, marker })
        } else {
            if matches!(tokens.ahead(1), Token::Name(word) if word == "in") {
                let (name, place) = tokens.name()?;
                self.refuse_taken(name, place)?;
                tokens.take();
                counter = Some(name.to_owned());
            }
            let known = self.layout.variables.len();
            let span = self.span(&mut tokens, counter.is_some())?;
            if self.layout.variables.len() > known {
                return Err(
                    place.error(tr!("give the number of calls one name, as in `repeat q:`"))
                );
            }
            (span, Ending::Counted)
        };
        let indent = indent_below(place, tokens, body)?;
        let id = self.open(place, span)?;
        let repeat = &mut self.layout.repeats[id];
        (repeat.ending, repeat.counter, repeat.is_block) = (ending, counter, true);
        let nodes = self.lines(&mut body, indent);
        body.iter().for_each(|it| self.faults.add(it, misplaced(Tokens::of(it).place())));
        Ok(Node::Repeat(id, nodes))
    }

    /// `n`, or `2..n`.
    fn span(&mut self, tokens: &mut Tokens, is_range: bool) -> Parsed<Span> {
        let first = tokens.whole_number(self)?;
        if !is_range && !tokens.is_at("..") {
            return Ok(Span { first: self.layout.first_position(), times: first });
        }
        tokens.expect("..")?;
        let times = tokens.whole_number(self)?.with(Operator::Subtract, first.clone().plus(-1));
        Ok(Span { first, times })
    }

    /// `either:`, or `either t:`, where `t` is the word that each line begins with.
    fn either(&mut self, place: Place, mut tokens: Tokens, body: &[Line]) -> Parsed<Node> {
        let selector = match tokens.name() {
            Ok((name, place)) => self.declare(name, place, 0)?,
            Err(_) => self.layout.add_variable("(either)", place, self.repeat),
        };
        let indent = indent_below(place, tokens, body)?;
        let codes = match self.layout.variables[selector].is_unnamed() {
            true => (0..body.len() as i128).collect(),
            false => self.first_words(selector, body)?,
        };
        let mut branches = Vec::new();
        for (line, code) in body.iter().zip(codes) {
            self.branch = Some((self.repeat, Branches { selector, codes: vec![code] }));
            let node = self.on_line(line, |parser, tokens| match line.indent == indent {
                true => parser.line(tokens),
                false => Err(misplaced(tokens.place())),
            });
            branches.extend(node.map(|node| Branch {
                place: Tokens::of(line).place(),
                code,
                line: node,
            }));
        }
        self.branch = None;
        Ok(Node::Either(selector, branches))
    }

    fn first_words(&mut self, selector: Var, body: &[Line]) -> Parsed<Vec<i128>> {
        let mut words: Vec<Literal> = Vec::new();
        for mut tokens in body.iter().map(Tokens::of) {
            let place = tokens.place();
            let word = if self.layout.is_class() {
                Some(name_as_word(tokens.name()?.0))
            } else {
                tokens.literal()
            };
            let word = word.filter(|word| words.iter().all(|it| it.text != word.text));
            words.push(word.ok_or_else(|| {
                place.error(tr!("under an `either` with a name, each line begins with a number or a quoted word of its own"))
            })?);
        }
        let numbers: Option<Vec<i128>> = words.iter().map(|word| number(&word.text)).collect();
        Ok(numbers.unwrap_or_else(|| {
            let codes = words.iter().map(|word| self.layout.intern(&word.text)).collect();
            self.layout.variables[selector].kind = Kind::Word(words);
            codes
        }))
    }

    fn line(&mut self, mut tokens: Tokens) -> Parsed<Node> {
        let (place, mut fields) = (tokens.place(), Vec::new());
        if tokens.onwards().any(|mut it| it.sign().is_some()) {
            return Err(needs_gap(place));
        }
        if self.layout.is_class() {
            return self.call(tokens);
        }
        while !tokens.is_at_end() {
            if tokens.is_at("(") {
                return Err(needs_gap(place));
            }
            fields.push(self.field(&mut tokens)?);
        }
        // A table that stands alone has a line for each row.
        match &mut fields[..] {
            [Node::Repeat(_, rows)] if matches!(rows[..], [Node::Repeat(..)]) => {
                *rows = vec![Node::Line(place, std::mem::take(rows))];
                Ok(fields.remove(0))
            }
            _ => Ok(Node::Line(place, fields)),
        }
    }

    /// `solution(a[n], k)`
    fn call(&mut self, mut tokens: Tokens) -> Parsed<Node> {
        let (callee, place) = tokens.name()?;
        tokens.expect("(")?;
        let (mut names, mut fields) = (Vec::new(), Vec::new());
        while !tokens.skip(")") {
            if !names.is_empty() {
                tokens.expect(",")?;
            }
            names.push({ tokens }.name()?.0.to_owned());
            fields.push(self.field(&mut tokens)?);
        }
        tokens.expect_end()?;
        match self.layout.is_class() {
            true => fields.insert(0, Node::Literal(name_as_word(callee))),
            false => self.layout.arguments = Some(names),
        }
        // A list's length tells one count, once the others in it are known.
        for repeat in &self.layout.repeats {
            let vars = repeat.times.mentions().map(|it| it.var);
            let unknown = Vec::from_iter(vars.filter(|var| self.hidden.contains(var)));
            if unknown.iter().any(|&var| var != unknown[0]) {
                return Err(repeat.place.error(tr!(
                    "the length of this list cannot tell two counts: give it one name"
                )));
            }
            self.hidden.retain(|var| !unknown.contains(var));
        }
        Ok(Node::Line(place, fields))
    }

    /// A literal, `name`, `name[n][m]`, or `name[n][u, v]`, whose rows have these fields.
    fn field(&mut self, tokens: &mut Tokens) -> Parsed<Node> {
        if let Some(literal) = tokens.literal() {
            return Ok(Node::Literal(literal));
        }
        let (name, place) = tokens.name().map_err(|_| {
            tokens.expected(&tr!("a name such as `n` or `a[n]`, a number or a quoted word"))
        })?;
        let (outer, mut dimensions, mut row) = (self.repeat, Vec::new(), None);
        while row.is_none() && tokens.is_at("[") {
            let is_row =
                !dimensions.is_empty() && tokens.in_bracket().any(|it| *it == Token::Sign(","));
            tokens.take();
            if is_row {
                row = Some(self.row(name, place, tokens)?);
            } else if tokens.is_at("]") && !dimensions.is_empty() && self.layout.is_function() {
                let length =
                    self.layout.add_variable(&format!("len({name}[i])"), place, self.repeat);
                let span =
                    Span { first: self.layout.first_position(), times: self.layout.value(length) };
                dimensions.push(self.open(place, span)?);
            } else {
                let span = self.span(tokens, false)?;
                dimensions.push(self.open(place, span)?);
            }
            tokens.expect("]")?;
        }
        let innermost =
            row.map_or_else(|| self.declare(name, place, dimensions.len()).map(Node::Value), Ok)?;
        self.repeat = outer;
        Ok(dimensions.into_iter().rev().fold(innermost, |node, id| Node::Repeat(id, vec![node])))
    }

    fn row(&mut self, name: &str, place: Place, tokens: &mut Tokens) -> Parsed<Node> {
        if !self.layout.is_function() {
            return Err(place.error(tr!(
                "rows in brackets are for a function: for a program, write them under `repeat`"
            )));
        }
        let mut fields = Vec::new();
        while fields.is_empty() || tokens.skip(",") {
            fields.push(self.field(tokens)?);
        }
        let parts =
            fields.iter().map(|it| if let Node::Value(var) = it { Some(*var) } else { None });
        let table = Table { name: name.to_owned(), repeat: self.repeat, parts: parts.collect() };
        self.layout.tables.push(table);
        Ok(Node::Line(place, fields))
    }

    fn open(&mut self, place: Place, span: Span) -> Parsed<RepeatId> {
        if self.layout.path_to(self.repeat).len() == MOST_DEPTH {
            return Err(place.error(tr!("repeats nest at most {MOST_DEPTH} deep", MOST_DEPTH)));
        }
        let only_in = self.present_branch();
        let repeats = &mut self.layout.repeats;
        let is_in_step = |other: &&Repeat| {
            only_in.is_none()
                && other.only_in.is_none()
                && repeats[other.parent].axis == repeats[self.repeat].axis
                && other.first.excess_over(&span.first) == Some(0)
                && other.times.excess_over(&span.times) == Some(0)
        };
        let axis = repeats[1..].iter().find(is_in_step).map_or(repeats.len(), |other| other.axis);
        repeats.push(Repeat { only_in, ..span.into_repeat(place, self.repeat, axis) });
        self.repeat = repeats.len() - 1;
        Ok(self.repeat)
    }
}

fn name_as_word(name: &str) -> Literal {
    Literal { text: name.to_owned(), is_quoted: true }
}

fn marker(tokens: &mut Tokens) -> Parsed<Vec<String>> {
    let words = Vec::from_iter(std::iter::from_fn(|| tokens.literal()).map(|it| it.text));
    match words.iter().all(|word| word.trim().is_empty()) {
        true => Err(tokens.expected(&tr!("the line that ends it, such as `0 0`"))),
        false => Ok(words),
    }
}

fn misplaced(place: Place) -> FormatError {
    place.error(tr!(
        "this line is indented differently from the others: only what follows `repeat …:` or `either:` goes further in"
    ))
}

/// Takes the colon, and returns the indent of the lines below.
fn indent_below(place: Place, mut tokens: Tokens, body: &[Line]) -> Parsed<usize> {
    tokens.expect(":")?;
    tokens.expect_end()?;
    let indent = body.first().map(|line| line.indent);
    indent.ok_or_else(|| {
        place.error(tr!("the lines that belong to this must follow at once, indented"))
    })
}

fn take_line_if<'a>(lines: &mut &'a [Line], is_wanted: impl Fn(&Line) -> bool) -> Option<&'a Line> {
    lines.first().is_some_and(is_wanted).then(|| lines.split_off_first())?
}
