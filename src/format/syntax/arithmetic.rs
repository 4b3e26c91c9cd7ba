//! The expressions that the layout and the constraints share.

use super::Parsed;
use super::lexer::{MOST_DECIMALS, Numeral, Token, too_fine, too_large, unescaped};
use super::tokens::Tokens;
use crate::format::expression::{Expression, LARGEST, Mention, Operator};
use crate::format::layout::Place;

/// No denominator is greater.
const FINEST: i128 = 10_i128.pow(MOST_DECIMALS);
/// No product is implied before these, as it is in `2n`.
pub(super) const KEYWORDS: [&str; 7] = ["mod", "if", "and", "or", "in", "for", "matches"];

/// What a part of a constraint stands for.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Operand {
    Number(Scaled),
    /// One of a string.
    Letter(Expression),
    /// One of the words in braces.
    Word(Mention),
    String(Mention),
    Quoted(String),
}

/// A decimal or a fraction: a whole number over a constant.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Scaled {
    pub expression: Expression,
    pub denominator: i128,
}

/// Says what a name stands for, and takes whatever belongs to it, such as a subscript.
pub(super) trait Names: Sized {
    fn named(&mut self, name: &str, place: Place, tokens: &mut Tokens) -> Parsed<Operand>;

    /// What `|inner|` stands for, if that is no number.
    fn in_bars(&self, inner: Operand, place: Place) -> Parsed<Scaled> {
        self.as_number(inner, place)
    }

    fn name_of(&self, mention: &Mention) -> &str;

    fn as_number(&self, operand: Operand, place: Place) -> Parsed<Scaled> {
        Err(place.error(match operand {
            Operand::Number(number) => return Ok(number),
            Operand::String(string) => {
                tr!(
                    "`{name}` is a string: its length is `len({name})`",
                    name = self.name_of(&string)
                )
            }
            Operand::Letter(_) | Operand::Word(_) | Operand::Quoted(_) => {
                tr!("this is a letter or a word, where a number is needed")
            }
        }))
    }
}

impl From<Expression> for Operand {
    fn from(expression: Expression) -> Self {
        Self::Number(Scaled { expression, denominator: 1 })
    }
}

impl Scaled {
    /// A constant has no zeros at the end of its decimals.
    fn new(mut expression: Expression, mut denominator: i128) -> Self {
        while let Expression::Number(value) = &mut expression
            && *value % 10 == 0
            && denominator % 10 == 0
        {
            (*value, denominator) = (*value / 10, denominator / 10);
        }
        Self { expression, denominator }
    }

    /// Both over one denominator, and that.
    pub fn aligned(self, other: Self) -> ([Expression; 2], i128) {
        let (less, more) =
            (self.denominator.min(other.denominator), self.denominator.max(other.denominator));
        let common = if more % less == 0 { more } else { more * less };
        let scaled = |it: Self| {
            it.expression.with(Operator::Multiply, Expression::Number(common / it.denominator))
        };
        ([self, other].map(scaled), common)
    }

    /// A fraction such as `\frac{n(n-1)}{2}` is rounded down.
    pub fn whole(self, place: Place) -> Parsed<Expression> {
        match self.denominator {
            1 => Ok(self.expression),
            by if by % 10 != 0 => {
                Ok(self.expression.with(Operator::Divide, Expression::Number(by)))
            }
            _ => Err(place.error(tr!("this must be a whole number"))),
        }
    }

    /// `\frac` does not round.
    fn over(self, below: Self, place: Place) -> Parsed<Self> {
        let Self { expression: Expression::Number(by @ 1..=FINEST), denominator: 1 } = below else {
            return Err(place
                .error(tr!("below a fraction stands a number: multiply the other side instead")));
        };
        self.with(
            Operator::Multiply,
            Self { expression: Expression::Number(1), denominator: by },
            place,
        )
    }

    fn with(self, operator: Operator, other: Self, place: Place) -> Parsed<Self> {
        use Expression::{Binary, Number};
        let (expression, denominator) = match (operator, &self.expression, &other.expression) {
            (Operator::Divide | Operator::Remainder, _, Number(..=0)) => {
                return Err(place.error(tr!("a divisor must be above 0")));
            }
            (Operator::Power, Number(10), &Number(below @ ..0))
                if self.denominator * other.denominator == 1 =>
            {
                (Number(1), 10_i128.saturating_pow(u32::try_from(-below).unwrap_or(u32::MAX)))
            }
            // It stays a division, so that a comparison with decimals can see the rounding.
            (Operator::Divide, Number(left), Number(right)) if left % right != 0 => {
                (Binary(self.whole(place)?.into(), operator, other.whole(place)?.into()), 1)
            }
            (Operator::Divide | Operator::Power, ..) => {
                (self.whole(place)?.with(operator, other.whole(place)?), 1)
            }
            (Operator::Multiply, ..) => (
                self.expression.with(operator, other.expression),
                self.denominator * other.denominator,
            ),
            _ => {
                let ([left, right], denominator) = self.aligned(other);
                (left.with(operator, right), denominator)
            }
        };
        match expression {
            _ if denominator > FINEST => Err(place.error(too_fine())),
            Number(value) if value.abs() > LARGEST => Err(place.error(too_large())),
            _ => Ok(Self::new(expression, denominator)),
        }
    }
}

impl Tokens<'_> {
    pub fn whole_number(&mut self, names: &mut impl Names) -> Parsed<Expression> {
        let place = self.place();
        self.number(names)?.whole(place)
    }

    pub fn number(&mut self, names: &mut impl Names) -> Parsed<Scaled> {
        let (place, operand) = (self.place(), self.operand(names)?);
        names.as_number(operand, place)
    }

    pub fn operand<N: Names>(&mut self, names: &mut N) -> Parsed<Operand> {
        let operator = |tokens: &mut Self, _: &Operand| {
            tokens.operator(&[("+", Operator::Add), ("-", Operator::Subtract)])
        };
        self.series(names, Self::product, operator)
    }

    pub fn product<N: Names>(&mut self, names: &mut N) -> Parsed<Operand> {
        use Operator::{Divide, Multiply, Remainder};
        let operator = |tokens: &mut Self, left: &Operand| {
            // As in `2n` and `n(n - 1)`.
            let is_constant =
                matches!(left, Operand::Number(Scaled { expression: Expression::Number(_), .. }));
            let is_implied = match tokens.peek() {
                Token::Name(name) => is_constant && !KEYWORDS.contains(&&**name),
                _ => tokens.is_at("(") && !tokens.is_at_bracketed_test(),
            };
            let spelled = [("*", Multiply), ("/", Divide), ("%", Remainder), ("mod", Remainder)];
            tokens.operator(&spelled).or(is_implied.then_some(Multiply))
        };
        self.series(names, Self::power, operator)
    }

    fn power<N: Names>(&mut self, names: &mut N) -> Parsed<Operand> {
        let place = self.place();
        let (left, operator) = match self.skip("-") {
            true => (Expression::Number(0).into(), Operator::Subtract),
            false => (self.primary(names)?, Operator::Power),
        };
        if operator == Operator::Power && !self.skip("^") {
            return Ok(left);
        }
        let right = self.power(names)?;
        combine(names, [left, right], operator, place)
    }

    pub fn primary<N: Names>(&mut self, names: &mut N) -> Parsed<Operand> {
        let (start, place) = (*self, self.place());
        let has_several = |tokens: &Self| tokens.in_bracket().any(|it| *it == Token::Sign(","));
        let (inner, closing) = match self.take() {
            &Token::Number(Numeral { value, decimals, .. }) => {
                return Ok(Operand::Number(Scaled::new(
                    Expression::Number(value),
                    10_i128.pow(decimals),
                )));
            }
            Token::Quoted(text) => return Ok(Operand::Quoted(unescaped(text))),
            Token::Name(name) if ["frac", "dfrac"].contains(&&**name) && self.is_at("{") => {
                let [above, below] = [self.primary(names)?, self.primary(names)?];
                let fraction =
                    names.as_number(above, place)?.over(names.as_number(below, place)?, place);
                return fraction.map(Operand::Number);
            }
            _ if (start.is_at_call("min") || start.is_at_call("max")) && has_several(self) => {
                let pick = if start.is_at("min") { Operator::Least } else { Operator::Greatest };
                self.take();
                (self.series(names, Self::operand, |it, _| it.skip(",").then_some(pick))?, ")")
            }
            _ if start.is_at_call("abs") => {
                self.take();
                (absolute(self.number(names)?), ")")
            }
            Token::Name(name) => return names.named(name, place, self),
            Token::Sign("∑") => return names.named("sum", place, self),
            Token::Sign("(") => (self.operand(names)?, ")"),
            Token::Sign("{") => (self.operand(names)?, "}"),
            Token::Sign("|") => match self.operand(names)? {
                Operand::Number(number) => (absolute(number), "|"),
                other => (Operand::Number(names.in_bars(other, place)?), "|"),
            },
            _ => return Err(start.expected(&tr!("a number or a name"))),
        };
        self.expect(closing).map(|()| inner)
    }

    /// Items with operators between them, worked out from the left.
    fn series<N: Names>(
        &mut self,
        names: &mut N,
        item: fn(&mut Self, &mut N) -> Parsed<Operand>,
        operator: impl Fn(&mut Self, &Operand) -> Option<Operator>,
    ) -> Parsed<Operand> {
        let (place, mut left) = (self.place(), item(self, names)?);
        while let Some(operator) = operator(self, &left) {
            let right = item(self, names)?;
            left = combine(names, [left, right], operator, place)?;
        }
        Ok(left)
    }

    fn operator(&mut self, options: &[(&str, Operator)]) -> Option<Operator> {
        options.iter().find(|(sign, _)| self.skip(sign)).map(|(_, operator)| *operator)
    }
}

fn combine(
    names: &impl Names,
    [left, right]: [Operand; 2],
    operator: Operator,
    place: Place,
) -> Parsed<Operand> {
    let [left, right] = [names.as_number(left, place)?, names.as_number(right, place)?];
    left.with(operator, right, place).map(Operand::Number)
}

fn absolute(Scaled { expression, denominator }: Scaled) -> Operand {
    Operand::Number(Scaled { expression: Expression::Absolute(expression.into()), denominator })
}
