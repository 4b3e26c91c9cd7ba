//! Tests: chains of comparisons, `in`, `matches`, and these joined by `and` and `or`.

use super::arithmetic::{Names, Operand, Scaled};
use super::lexer::Token;
use super::scope::{Position, Scope};
use super::tokens::{Sign, Tokens};
use super::{Parsed, sets};
use crate::format::case::code_of;
use crate::format::constraint::{Relation, Test, Text};
use crate::format::expression::{Expression, Mention, Operator};
use crate::format::layout::{Kind, Literal, Place};
use crate::format::predicates::PREDICATES;
use crate::format::text::number;

impl Scope<'_> {
    pub(super) fn test(&mut self, tokens: &mut Tokens, is_in_brackets: bool) -> Parsed<Test> {
        let mut options = Vec::new();
        while options.is_empty() || tokens.skip("or") {
            let mut all = vec![self.single_test(tokens)?];
            while tokens.skip("and")
                || tokens.skip_all(&[",", "and"])
                || is_in_brackets && tokens.skip(";")
                || self.position == Position::Remark && tokens.skip(",")
            {
                all.push(self.single_test(tokens)?);
            }
            options.push(Test::All(all));
        }
        Ok(if options.len() == 1 { options.remove(0) } else { Test::Any(options) })
    }

    fn single_test(&mut self, tokens: &mut Tokens) -> Parsed<Test> {
        let place = tokens.place();
        let (test, closes) = if tokens.is_at_bracketed_test() {
            tokens.take();
            (self.test(tokens, true)?, true)
        } else if let Some(predicate) =
            PREDICATES.iter().find(|it| tokens.skip_all(&[it.name, "("]))
        {
            let mut arguments = vec![tokens.whole_number(self)?];
            while arguments.len() < predicate.arity {
                tokens.expect(",")?;
                arguments.push(tokens.whole_number(self)?);
            }
            (Test::Meets(predicate, arguments), true)
        } else if tokens.skip_all(&["balanced", "("]) {
            let string = tokens.operand(self)?;
            (Test::Balanced(self.string(string, place)?), true)
        } else if tokens.is_at("(") && tokens.in_bracket().any(|it| *it == Token::Sign(",")) {
            (self.tuples(tokens)?, false)
        } else {
            (self.chain(tokens)?, false)
        };
        if closes { tokens.expect(")").map(|()| test) } else { Ok(test) }
    }

    /// `(x, y) != (0, 0)`
    fn tuples(&mut self, tokens: &mut Tokens) -> Parsed<Test> {
        let (place, left) = (tokens.place(), self.tuple(tokens)?);
        let relation = if tokens.skip("=") {
            Relation::Equal
        } else {
            tokens.expect("!=").map(|()| Relation::Unequal)?
        };
        let right = self.tuple(tokens)?;
        if left.len() != right.len() {
            return Err(place.error(tr!("these brackets differ in their number of parts")));
        }
        let pairs =
            left.into_iter().zip(right).map(|pair| self.compare(pair.into(), relation, place));
        pairs.collect::<Parsed<_>>().map(if relation == Relation::Equal {
            Test::All
        } else {
            Test::Any
        })
    }

    fn tuple(&mut self, tokens: &mut Tokens) -> Parsed<Vec<Operand>> {
        tokens.expect("(")?;
        let mut parts = Vec::new();
        while parts.is_empty() || tokens.skip(",") {
            parts.push(tokens.operand(self)?);
        }
        tokens.expect(")").map(|()| parts)
    }

    /// `1 <= l, r <= n`, in which each of one list is compared with each of the next.
    fn chain(&mut self, tokens: &mut Tokens) -> Parsed<Test> {
        let place = tokens.place();
        let mut lists = vec![self.list(tokens, &[])?];
        if tokens.is_at_membership() {
            let start = *tokens;
            let tests = lists.remove(0).into_iter().map(|operand| {
                *tokens = start;
                self.membership(operand, tokens)
            });
            return tests.collect::<Parsed<_>>().map(Test::All);
        }
        let mut tests = Vec::new();
        while let Some(Sign { relation, is_reversed }) = tokens.sign() {
            let next = self.list(tokens, &lists.concat())?;
            for before in &lists[lists.len() - 1] {
                for after in &next {
                    let sides = if is_reversed { [after, before] } else { [before, after] };
                    tests.push(self.compare(sides.map(Operand::clone), relation, place)?);
                }
            }
            lists.push(next);
        }
        match lists.len() {
            1 => Err(tokens.expected(&tr!("a comparison such as `<=`, or `in`"))),
            _ => Ok(Test::All(tests)),
        }
    }

    /// A comma joins names, as in `n, m`. Any other comma begins the next constraint.
    fn list(&mut self, tokens: &mut Tokens, earlier: &[Operand]) -> Parsed<Vec<Operand>> {
        let is_name = |it: &Operand| match it {
            Operand::Number(Scaled { expression, .. }) => {
                matches!(
                    expression,
                    Expression::Value(_) | Expression::Absolute(_) | Expression::Index(_)
                )
            }
            Operand::Quoted(_) => false,
            Operand::Letter(_) | Operand::Word(_) | Operand::String(_) => true,
        };
        let mut list = vec![tokens.operand(self)?];
        let comma = tokens.place();
        while is_name(&list[0]) && tokens.is_at(",") {
            let mut after = *tokens;
            after.take();
            // This is only a look ahead, in which all letters are alike.
            let mut trial =
                Scope::new(self.layout, self.arrays, self.aggregates, self.homes.clone(), None);
            trial.position = self.position;
            let start = after;
            let next = after.operand(&mut trial).ok().filter(is_name);
            let has_letters = !trial.survey.subscripts.is_empty()
                || !trial.survey.numbers.is_empty()
                || !trial.survey.ranged.is_empty();
            let is_again = next
                .as_ref()
                .is_some_and(|it| !has_letters && (earlier.contains(it) || list.contains(it)));
            let begins_another = !earlier.is_empty()
                && (after.is_at("!=") || after.is_at("=") || after.is_at_membership());
            if next.is_none() || is_again || begins_another {
                break;
            }
            *tokens = start;
            list.push(tokens.operand(self)?);
        }
        // After a name, as in `l <= n, x <= 5`, the chain would be whole without the rest.
        if let [Operand::Number(Scaled { expression: Expression::Value(head), .. }), _, ..] =
            &list[..]
            && earlier.iter().any(|it| !matches!(it, Operand::Number(it) if it.expression.parts().iter().all(|it| !matches!(it, Expression::Value(_) | Expression::Index(_)))))
            && { *tokens }.sign().is_some()
        {
            self.findings.list_heads.push((head.var, comma));
        }
        Ok(list)
    }

    pub(super) fn compare(
        &self,
        sides: [Operand; 2],
        relation: Relation,
        place: Place,
    ) -> Parsed<Test> {
        let text = |operand: &Operand| match operand {
            Operand::String(string) => Some(Text::Named(string.clone())),
            Operand::Quoted(text) => Some(Text::Quoted(text.chars().map(code_of).collect())),
            _ => None,
        };
        if let [Some(left), Some(right)] = sides.each_ref().map(text) {
            sides.iter().try_for_each(|side| self.refuse_unclear(side, place))?;
            return Ok(Test::CompareStrings(left, relation, right));
        }
        let [left, right] = self.comparable(sides, relation, place)?;
        Ok(Test::Compare(left, relation, right))
    }

    /// Two things of one kind, as the numbers that a case holds them as.
    pub(super) fn comparable(
        &self,
        sides: [Operand; 2],
        relation: Relation,
        place: Place,
    ) -> Parsed<[Expression; 2]> {
        use Operand::{Letter, Number, Quoted, Word};
        let is_order = matches!(relation, Relation::Less | Relation::AtMost);
        Ok(match sides {
            [Number(left), Number(right)] => {
                let is_divided = |it: &Scaled| {
                    it.expression
                        .parts()
                        .iter()
                        .any(|it| matches!(it, Expression::Binary(_, Operator::Divide, _)))
                };
                if left.denominator.max(right.denominator) > 1
                    && (is_divided(&left) || is_divided(&right))
                {
                    return Err(place.error(tr!("`/` rounds down, which decimals would not expect: multiply the other side instead")));
                }
                left.aligned(right).0
            }
            [Word(word), _] | [_, Word(word)] if is_order => {
                return Err(place.error(tr!(
                    "`{}` is a word, which only `=` and `!=` can compare",
                    self.name_of(&word)
                )));
            }
            [Letter(left), Letter(right)] => [left, right],
            [Word(left), Word(right)] => [left, right].map(Expression::Value),
            [Quoted(text), other @ (Letter(_) | Word(_))] => {
                let [other, quoted] = self.comparable([other, Quoted(text)], relation, place)?;
                [quoted, other]
            }
            [Letter(letter), Quoted(text)] => {
                [letter, Expression::Number(letter_code(&text, place)?)]
            }
            [Word(word), Quoted(text)] => {
                let code = self.word_code(&word, &text, place)?;
                [Expression::Value(word), Expression::Number(code)]
            }
            [left, right] => self.as_number(left, place)?.aligned(self.as_number(right, place)?).0,
        })
    }

    fn word_code(&self, word: &Mention, text: &str, place: Place) -> Parsed<i128> {
        let variable = &self.layout.variables[word.var];
        let is_own = matches!(&variable.kind, Kind::Word(choices) if choices.iter().any(|it| it.text == text));
        self.layout
            .code_of_word(text)
            .filter(|_| is_own)
            .ok_or_else(|| place.error(tr!("this is not one of the values of `{}`", variable.name)))
    }

    /// `in "a-z"`, `in {"push", "pop"}` or `matches "[a-h][1-8]"`
    fn membership(&mut self, operand: Operand, tokens: &mut Tokens) -> Parsed<Test> {
        let is_pattern = tokens.is_at("matches");
        tokens.take();
        let (start, place) = (*tokens, tokens.place());
        match (tokens.take(), operand) {
            (Token::Quoted(text), operand) if is_pattern => {
                Ok(Test::Matches(self.string(operand, place)?, sets::pattern(text, place)?))
            }
            (Token::Quoted(text), Operand::String(string)) => {
                let letters = sets::alphabet(text, place)?;
                if string.subscripts.iter().any(|it| it.indexes().is_empty()) {
                    self.refuse_unclear(&Operand::String(string.clone()), place)?;
                }
                // Within a larger test it must be about the whole string, and not letter by letter.
                if self.position != Position::Test || self.has_options {
                    let class = String::from_iter(
                        letters.iter().map(|&it| format!("\\x{{{:x}}}", u32::from(it))),
                    );
                    return Ok(Test::Matches(
                        string,
                        sets::pattern(&format!("[{class}]*"), place)?,
                    ));
                }
                among_letters(self.letters_of(Operand::String(string), place)?, letters, place)
            }
            (Token::Quoted(text), operand) => {
                among_letters(operand, sets::alphabet(text, place)?, place)
            }
            (Token::Sign("{"), Operand::Number(number)) if number.denominator > 1 => {
                let mut options = Vec::new();
                while options.is_empty() || tokens.skip(",") {
                    let sides = [Operand::Number(number.clone()), tokens.operand(self)?];
                    options.push(self.compare(sides, Relation::Equal, place)?);
                }
                tokens.expect("}").map(|()| Test::Any(options))
            }
            (Token::Sign("{"), operand) if !is_pattern => {
                self.among_words(operand, &sets::words(tokens)?, place)
            }
            _ => Err(start.expected(&tr!(
                "characters such as \"a-z\", or words such as {}",
                "{\"L\", \"R\"}"
            ))),
        }
    }

    fn among_words(&self, operand: Operand, words: &[Literal], place: Place) -> Parsed<Test> {
        let codes = |code: &dyn Fn(&str) -> Parsed<i128>| {
            words.iter().map(|it| code(&it.text)).collect::<Parsed<_>>()
        };
        Ok(match operand {
            Operand::Word(word) => Test::Among(
                Expression::Value(word.clone()),
                codes(&|text| self.word_code(&word, text, place))?,
            ),
            Operand::Letter(letter) => {
                Test::Among(letter, codes(&|text| letter_code(text, place))?)
            }
            other => {
                let no_number =
                    || place.error(tr!("this is a letter or a word, where a number is needed"));
                Test::Among(
                    self.as_number(other, place)?.expression,
                    codes(&|text| number(text).ok_or_else(no_number))?,
                )
            }
        })
    }

    fn string(&self, operand: Operand, place: Place) -> Parsed<Mention> {
        if let Operand::String(string) = operand { Ok(string) } else { Err(no_string(place)) }
    }

    fn refuse_unclear(&self, operand: &Operand, place: Place) -> Parsed<()> {
        match operand {
            Operand::String(string) if self.findings.unclear_strings.contains(string) => Err(place.error(tr!(
                "the subscript of `{name}` could be a letter of each string, or one of the strings: write `{name}[k][i]` for the letter, or `repeat i in 1..n:` in the layout for the string",
                name = self.name_of(string)
            ))),
            _ => Ok(()),
        }
    }
}

fn among_letters(operand: Operand, letters: Vec<char>, place: Place) -> Parsed<Test> {
    let Operand::Letter(letter) = operand else { return Err(no_string(place)) };
    Ok(Test::Among(letter, letters.into_iter().map(code_of).collect()))
}

fn no_string(place: Place) -> super::FormatError {
    place.error(tr!("this needs the name of a string"))
}

fn letter_code(text: &str, place: Place) -> Parsed<i128> {
    text.parse::<char>().map(code_of).map_err(|_| {
        place.error(tr!("a letter is compared with one letter: for more, write `matches`"))
    })
}
