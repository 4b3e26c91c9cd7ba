//! Parses the layout: the lines above the first blank one.

use super::expression::Expression;
use super::lexer::{Line, Token};
use super::model::{
    Block, BlockId, Format, Literal, Node, Part, Place, RepeatEnd, Var, WHOLE_INPUT,
};
use super::tokens::{Names, Parsed, Tokens};

/// Repeats and dimensions nest no deeper.
const MOST_DEPTH: usize = 8;

struct LayoutParser {
    format: Format,
    block: BlockId,
    /// The counts of the argument that is being parsed which the function is not given.
    hidden: Vec<Var>,
}

/// Also returns the lines that are left, which are the constraints.
pub(super) fn parse(lines: &[Line]) -> Parsed<(Format, &[Line])> {
    let length = lines.iter().position(|line| line.follows_gap).unwrap_or(lines.len());
    let (mut layout, constraints) = lines.split_at(length);
    let Some(first) = layout.first() else {
        let start = Place { line: 1, column: 1 };
        return Err(start
            .error(tr!("the format is empty: begin with the input's first line, such as `n m`")));
    };
    let format = Format { blocks: vec![Block::default()], ..Format::default() };
    let mut parser = LayoutParser { format, block: WHOLE_INPUT, hidden: Vec::new() };
    let mut tokens = Tokens::of(first);
    if matches!((tokens.peek(), tokens.ahead(1)), (Token::Name(name), Token::Sign("(")) if name != "repeat")
    {
        parser.format.layout = vec![parser.call(&mut tokens)?];
        layout = &layout[1..];
    } else {
        parser.format.layout = parser.lines(&mut layout, first.indent)?;
    }
    match layout.first() {
        Some(line) if parser.format.arguments.is_some() => Err(needs_gap(Tokens::of(line).place())),
        Some(line) => Err(misplaced(line)),
        None => Ok((parser.format, constraints)),
    }
}

fn needs_gap(place: Place) -> super::FormatError {
    place.error(tr!("a blank line must stand between the layout and the constraints"))
}

fn misplaced(line: &Line) -> super::FormatError {
    let message = tr!(
        "this line is indented differently from the others: only what follows `repeat …:` or `either:` goes further in"
    );
    Tokens::of(line).place().error(message)
}

impl LayoutParser {
    /// Takes the lines at this indent, with what is under them.
    fn lines(&mut self, lines: &mut &[Line], indent: usize) -> Parsed<Vec<Node>> {
        let mut nodes = Vec::new();
        while let Some(line) = take_line_if(lines, |line| line.indent >= indent) {
            if line.indent > indent {
                return Err(misplaced(line));
            }
            let (mut tokens, place) = (Tokens::of(line), Tokens::of(line).place());
            nodes.push(if tokens.skip("repeat") {
                self.repeat(place, tokens, lines, indent)?
            } else if tokens.skip("either") {
                self.either(place, tokens, lines, indent)?
            } else {
                self.line(tokens)?
            });
        }
        Ok(nodes)
    }

    fn repeat(
        &mut self,
        place: Place,
        mut tokens: Tokens,
        lines: &mut &[Line],
        indent: usize,
    ) -> Parsed<Node> {
        let ending = if tokens.skip("until") {
            let words = Vec::from_iter(std::iter::from_fn(|| tokens.literal()).map(|it| it.text));
            if words.is_empty() {
                return Err(tokens.expected(&tr!("the line that ends it, such as `0 0`")));
            }
            RepeatEnd::Marker(words)
        } else if tokens.is_at(":") {
            RepeatEnd::EndOfInput
        } else {
            RepeatEnd::Counted
        };
        let times = match ending {
            RepeatEnd::Counted => tokens.expression(self)?,
            _ => {
                let count = self.format.add_variable(&tr!("repeats"), place, self.block);
                self.format.variables[count].is_unstated = true;
                Expression::of(count)
            }
        };
        let inner = indent_below(place, tokens, lines, indent)?;
        let block = self.open(Block { place, times: Some(times), ending, ..Block::default() })?;
        let body = self.lines(lines, inner)?;
        let Block { ending, parent, .. } = &self.format.blocks[block];
        if *ending == RepeatEnd::EndOfInput && (*parent != 0 || !lines.is_empty()) {
            return Err(place.error(tr!("this goes on to the end of the input, so it must come last and in no other repeat: give it a count, or `until`")));
        }
        Ok(self.close(block, body))
    }

    fn either(
        &mut self,
        place: Place,
        tokens: Tokens,
        lines: &mut &[Line],
        indent: usize,
    ) -> Parsed<Node> {
        let inner = indent_below(place, tokens, lines, indent)?;
        let site = Part::Option.of(self.format.blocks.len());
        let mut options = Vec::new();
        while let Some(line) = take_line_if(lines, |line| line.indent == inner) {
            let block = self.open(Block { place, ..Block::default() })?;
            options.push((block, self.line(Tokens::of(line))?));
            self.block = self.format.blocks[block].parent;
        }
        Ok(Node::Either(site, options))
    }

    fn line(&mut self, mut tokens: Tokens) -> Parsed<Node> {
        let (place, mut fields) = (tokens.place(), Vec::new());
        while *tokens.peek() != Token::End {
            if matches!(tokens.peek(), Token::Sign("<=" | "<" | ">=" | ">" | "=" | "!=" | "(")) {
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
    fn call(&mut self, tokens: &mut Tokens) -> Parsed<Node> {
        let (_, place) = tokens.name()?;
        tokens.expect("(")?;
        let (mut names, mut fields) = (Vec::new(), Vec::new());
        self.format.arguments = Some(Vec::new());
        while !tokens.skip(")") {
            if !names.is_empty() {
                tokens.expect(",")?;
            }
            names.push({ *tokens }.name()?.0.to_owned());
            let field = self.field(tokens)?;
            fields.extend(self.hidden.drain(..).map(Node::Hidden).chain([field]));
        }
        tokens.expect_end()?;
        self.format.arguments = Some(names);
        Ok(Node::Line(place, fields))
    }

    /// A literal, `name`, `name[n][m]`, or `name[n][u, v]`, whose rows have these fields.
    fn field(&mut self, tokens: &mut Tokens) -> Parsed<Node> {
        if let Some(Literal { text, is_quoted }) = tokens.literal() {
            return Ok(Node::Literal { text, is_quoted });
        }
        let (name, place) = tokens.name().map_err(|_| {
            tokens.expected(&tr!("a name such as `n` or `a[n]`, a number or a quoted word"))
        })?;
        let (mut dimensions, mut row) = (Vec::new(), None);
        while row.is_none() && tokens.skip("[") {
            if *tokens.ahead(1) == Token::Sign(",") && !dimensions.is_empty() {
                let mut fields = vec![self.field(tokens)?];
                while tokens.skip(",") {
                    fields.push(self.field(tokens)?);
                }
                row = Some(Node::Line(place, fields));
            } else {
                let times = Some(tokens.expression(self)?);
                dimensions.push(self.open(Block { place, times, ..Block::default() })?);
            }
            tokens.expect("]")?;
        }
        let mut node = match row {
            Some(_) if self.format.arguments.is_none() => {
                return Err(place.error(tr!(
                    "rows in brackets are for a function: for a program, write them under `repeat`"
                )));
            }
            Some(row) => row,
            None => Node::Value(self.declare(name, place, &dimensions)?),
        };
        for block in dimensions.into_iter().rev() {
            node = self.close(block, vec![node]);
        }
        Ok(node)
    }

    /// The same name may stand in several lines of an `either`, or in several repeats.
    fn declare(&mut self, name: &str, place: Place, dimensions: &[BlockId]) -> Parsed<Var> {
        let Some(var) = self.format.find(name) else {
            let var = self.format.add_variable(name, place, self.block);
            self.format.variables[var].dimensions = dimensions.to_vec();
            return Ok(var);
        };
        let is_argument = self.format.arguments.is_some() && self.block == WHOLE_INPUT;
        if is_argument && self.format.variables[var].block == WHOLE_INPUT {
            return Ok(var);
        } else if self.is_visible(var)
            || self.format.outwards(self.format.variables[var].block).any(|it| it == self.block)
        {
            let line = self.format.variables[var].place.line;
            return Err(place.error(tr!(
                "`{name}` is on line {line} already: give this one another name",
                name,
                line
            )));
        }
        self.format.blocks[self.block].own.push(var);
        Ok(var)
    }

    fn is_visible(&self, var: Var) -> bool {
        self.format.outwards(self.block).any(|block| self.format.blocks[block].own.contains(&var))
    }

    fn open(&mut self, block: Block) -> Parsed<BlockId> {
        if self.format.outwards(self.block).count() > MOST_DEPTH {
            return Err(block
                .place
                .error(tr!("repeats nest at most {MOST_DEPTH} deep", MOST_DEPTH)));
        }
        self.format.blocks.push(Block { parent: self.block, ..block });
        self.block = self.format.blocks.len() - 1;
        Ok(self.block)
    }

    fn close(&mut self, block: BlockId, body: Vec<Node>) -> Node {
        self.block = self.format.blocks[block].parent;
        Node::Repeat(block, body)
    }
}

/// Takes the colon, and returns the indent of the lines below.
fn indent_below(place: Place, mut tokens: Tokens, lines: &[Line], indent: usize) -> Parsed<usize> {
    tokens.expect(":")?;
    tokens.expect_end()?;
    let inner = lines.first().map(|line| line.indent).filter(|&inner| inner > indent);
    inner.ok_or_else(|| {
        place.error(tr!("the lines that belong to this must follow at once, indented"))
    })
}

impl Names for LayoutParser {
    fn named(&mut self, name: &str, place: Place, _: &mut Tokens) -> Parsed<Expression> {
        match self.format.find(name) {
            Some(var) if self.is_visible(var) => Ok(Expression::of(var)),
            None if self.format.arguments.is_some() => {
                self.hidden.push(self.format.add_variable(name, place, 0));
                Ok(Expression::of(self.format.variables.len() - 1))
            }
            _ => Err(place.error(tr!(
                "`{name}` has no single value here: a count must come earlier in the input, in this repeat or outside it",
                name
            ))),
        }
    }
}

fn take_line_if<'a>(lines: &mut &'a [Line], is_wanted: impl Fn(&Line) -> bool) -> Option<&'a Line> {
    lines.first().is_some_and(is_wanted).then(|| lines.split_off_first())?
}
