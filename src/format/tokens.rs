//! A cursor over one line's tokens, and the expressions that the layout and the constraints share.

use super::FormatError;
use super::expression::{Expression, Operator};
use super::lexer::{Line, Token, is_too_large, too_large};
use super::model::Literal;
use super::model::Place;

pub(super) type Parsed<T> = Result<T, FormatError>;

#[derive(Clone, Copy)]
pub(super) struct Tokens<'a>(&'a [(Token, Place)]);

/// Says what a name stands for, and takes whatever belongs to it, such as a subscript.
pub(super) trait Names {
    fn named(&mut self, name: &str, place: Place, tokens: &mut Tokens) -> Parsed<Expression>;

    /// `|inner|`, whose opening bar has been taken.
    fn in_bars(&mut self, tokens: &mut Tokens) -> Parsed<Expression>
    where
        Self: Sized,
    {
        Ok(Expression::Absolute(tokens.expression(self)?.into()))
    }
}

impl<'a> Tokens<'a> {
    pub fn of(line: &'a Line) -> Self {
        Self(&line.tokens)
    }

    pub fn peek(&self) -> &'a Token {
        self.ahead(0)
    }

    pub fn ahead(&self, count: usize) -> &'a Token {
        &self.0[count.min(self.0.len() - 1)].0
    }

    pub fn place(&self) -> Place {
        self.0[0].1
    }

    pub fn take(&mut self) -> &'a Token {
        let token = self.peek();
        self.0 = &self.0[usize::from(self.0.len() > 1)..];
        token
    }

    pub fn is_at(&self, sign: &'static str) -> bool {
        *self.peek() == Token::Sign(sign)
    }

    /// Takes the next token if it is this sign or this word.
    pub fn skip(&mut self, text: &str) -> bool {
        let is_next = match self.peek() {
            Token::Sign(sign) => *sign == text,
            Token::Name(name) => name == text,
            _ => false,
        };
        is_next && self.take() != &Token::End
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.skip(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn expect_end(&self) -> Parsed<()> {
        if *self.peek() == Token::End {
            Ok(())
        } else {
            Err(self.expected(&tr!("the end of the line")))
        }
    }

    pub fn name(&mut self) -> Parsed<(&'a str, Place)> {
        let (place, Token::Name(name)) = (self.place(), self.peek()) else {
            return Err(self.expected(&tr!("a name")));
        };
        self.take();
        Ok((name, place))
    }

    /// A number or a quoted word.
    pub fn literal(&mut self) -> Option<Literal> {
        let (text, is_quoted, length) = match (self.peek(), self.ahead(1)) {
            (Token::Quoted(text), _) => (text.clone(), true, 1),
            (Token::Number(number), _) => (number.to_string(), false, 1),
            (Token::Sign("-"), Token::Number(number)) => ((-number).to_string(), false, 2),
            _ => return None,
        };
        self.0 = &self.0[length..];
        Some(Literal { text, is_quoted })
    }

    pub fn expected(&self, wanted: &str) -> FormatError {
        let found = match self.peek() {
            Token::Name(text) => format!("`{text}`"),
            Token::Sign(sign) => format!("`{sign}`"),
            Token::Number(number) => format!("`{number}`"),
            Token::Quoted(text) => format!("{text:?}"),
            Token::End => tr!("the end of the line"),
        };
        self.place().error(tr!("expected {wanted}, but found {found}", wanted, found))
    }

    pub fn expression(&mut self, names: &mut impl Names) -> Parsed<Expression> {
        let (place, mut sum) = (self.place(), self.product(names)?);
        while let Some(operator) = self.operator(&[("+", Operator::Add), ("-", Operator::Subtract)])
        {
            sum = sum.with(operator, self.product(names)?);
        }
        match sum {
            Expression::Number(value) if is_too_large(value) => Err(place.error(too_large())),
            _ => Ok(sum),
        }
    }

    /// What follows `sum`: a bracket, or else a product, as in `∑ n·m`.
    pub fn product_in_brackets(&mut self, names: &mut impl Names) -> Parsed<Expression> {
        if self.is_at("(") { self.primary(names) } else { self.product(names) }
    }

    fn product(&mut self, names: &mut impl Names) -> Parsed<Expression> {
        use Operator::{Divide, Multiply, Remainder};
        let mut product = self.power(names)?;
        loop {
            // As in `2n` and `n(n - 1)`. A bracket with a comparison in it is a remark instead.
            let is_implied = matches!((&product, self.peek()), (Expression::Number(_), Token::Name(name)) if name != "mod")
                || self.is_at("(") && !self.is_at_remark();
            let spelled = self.operator(&[
                ("*", Multiply),
                ("/", Divide),
                ("%", Remainder),
                ("mod", Remainder),
            ]);
            let Some(operator) = spelled.or(is_implied.then_some(Multiply)) else {
                return Ok(product);
            };
            let (place, factor) = (self.place(), self.power(names)?);
            if operator != Multiply && matches!(factor, Expression::Number(..=0)) {
                return Err(place.error(tr!("a divisor must be above 0")));
            }
            product = product.with(operator, factor);
        }
    }

    /// Whether a bracket such as `(1 ≤ i ≤ n)` is next.
    pub fn is_at_remark(&self) -> bool {
        let inside =
            self.0.iter().map(|(token, _)| token).take_while(|it| **it != Token::Sign(")"));
        let is_comparison =
            |it: &Token| matches!(it, Token::Sign("<=" | "<" | "!=" | "=" | ">=" | ">"));
        self.is_at("(") && { inside }.any(is_comparison)
    }

    fn power(&mut self, names: &mut impl Names) -> Parsed<Expression> {
        if self.skip("-") {
            return Ok(Expression::Number(0).with(Operator::Subtract, self.power(names)?));
        }
        let base = self.primary(names)?;
        Ok(if self.skip("^") { base.with(Operator::Power, self.power(names)?) } else { base })
    }

    fn primary(&mut self, names: &mut impl Names) -> Parsed<Expression> {
        let (start, place) = (*self, self.place());
        let (inner, closing) = match self.take() {
            Token::Number(value) => return Ok(Expression::Number(*value)),
            Token::Name(name) if name == "frac" && self.is_at("{") => {
                return Ok(self.primary(names)?.with(Operator::Divide, self.primary(names)?));
            }
            Token::Name(name) if (name == "min" || name == "max") && self.skip("(") => {
                let operator = if name == "min" { Operator::Least } else { Operator::Greatest };
                let first = self.expression(names)?;
                self.expect(",")?;
                (first.with(operator, self.expression(names)?), ")")
            }
            Token::Name(name) => return names.named(name, place, self),
            Token::Sign("∑") => return names.named("sum", place, self),
            Token::Sign("(") => (self.expression(names)?, ")"),
            Token::Sign("{") => (self.expression(names)?, "}"),
            Token::Sign("|") => (names.in_bars(self)?, "|"),
            _ => return Err(start.expected(&tr!("a number or a name"))),
        };
        self.expect(closing).map(|()| inner)
    }

    fn operator(&mut self, options: &[(&str, Operator)]) -> Option<Operator> {
        options.iter().find(|(sign, _)| self.skip(sign)).map(|(_, operator)| *operator)
    }
}
