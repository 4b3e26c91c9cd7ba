//! A cursor over one line's tokens.

use super::lexer::{Line, Numeral, Token, is_membership, unescaped};
use super::{FormatError, Parsed};
use crate::format::constraint::Relation;
use crate::format::layout::{Literal, Place};
use crate::format::text::spell_number;
use crate::report::shortened;

const LONGEST_SHOWN: usize = 40;

#[derive(Clone, Copy)]
pub(super) struct Tokens<'a>(&'a [(Token, Place)]);

/// A comparison sign.
#[derive(Clone, Copy)]
pub(super) struct Sign {
    pub relation: Relation,
    /// Whether the greater side comes first.
    pub is_reversed: bool,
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

    pub fn after_one(mut self) -> Self {
        self.take();
        self
    }

    /// This cursor, and then one at each later token.
    pub fn onwards(self) -> impl Iterator<Item = Self> {
        (0..self.0.len() - 1).map(move |start| Self(&self.0[start..]))
    }

    /// The tokens from this cursor up to a later one.
    pub fn up_to(self, later: Self) -> impl Iterator<Item = &'a Token> {
        self.0[..self.0.len() - later.0.len()].iter().map(|(token, _)| token)
    }

    pub fn is_at_end(&self) -> bool {
        *self.peek() == Token::End
    }

    /// Whether the next token is this sign or this word.
    pub fn is_at(&self, text: &str) -> bool {
        match self.peek() {
            Token::Sign(sign) => *sign == text,
            Token::Name(name) => name == text,
            _ => false,
        }
    }

    pub fn is_at_call(&self, name: &str) -> bool {
        self.is_at(name) && *self.ahead(1) == Token::Sign("(")
    }

    /// Whether `in "…"`, `in {…}` or `matches` is next.
    pub fn is_at_membership(&self) -> bool {
        is_membership(self.peek()) && !{ *self }.skip_all(&["in", "all"]) || self.is_at("matches")
    }

    /// Takes the next token if it is this sign or this word.
    pub fn skip(&mut self, text: &str) -> bool {
        self.is_at(text) && self.take() != &Token::End
    }

    /// Takes all of these, or none.
    pub fn skip_all(&mut self, texts: &[&str]) -> bool {
        let mut after = *self;
        let are_next = texts.iter().all(|text| after.skip(text));
        *self = if are_next { after } else { *self };
        are_next
    }

    /// What stands directly in the bracket that is next, and not in a further one.
    pub fn in_bracket(mut self) -> impl Iterator<Item = &'a Token> {
        let mut depth = 0;
        let with_depth = move || {
            let token = self.take();
            depth += i32::from(matches!(token, Token::Sign("(" | "[" | "{")));
            depth -= i32::from(matches!(token, Token::Sign(")" | "]" | "}")));
            (depth > 0 && *token != Token::End).then_some((token, depth))
        };
        std::iter::from_fn(with_depth).skip(1).filter(|&(_, depth)| depth == 1).map(|it| it.0)
    }

    /// Whether a bracket is next that holds a test, as `(1 ≤ i ≤ n)` does, and not a number.
    pub fn is_at_bracketed_test(&self) -> bool {
        let is_test = |it: &Token| {
            matches!(it, Token::Sign("<=" | "<" | "!=" | "=" | ">=" | ">"))
                || matches!(it, Token::Name(word) if ["and", "or", "matches"].contains(&&**word))
                || is_membership(it)
        };
        self.is_at("(") && self.in_bracket().any(is_test)
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.skip(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn expect_end(&self) -> Parsed<()> {
        if self.is_at_end() { Ok(()) } else { Err(self.expected(&tr!("the end of the line"))) }
    }

    pub fn name(&mut self) -> Parsed<(&'a str, Place)> {
        let (place, Token::Name(name)) = (self.place(), self.peek()) else {
            return Err(self.expected(&tr!("a name")));
        };
        self.take();
        Ok((name, place))
    }

    pub fn sign(&mut self) -> Option<Sign> {
        use Relation::{AtMost, Equal, Less, Unequal};
        let signs = [
            ("<=", AtMost),
            ("<", Less),
            (">=", AtMost),
            (">", Less),
            ("=", Equal),
            ("!=", Unequal),
        ];
        let (text, relation) = signs.into_iter().find(|(text, _)| self.skip(text))?;
        Some(Sign { relation, is_reversed: text.starts_with('>') })
    }

    /// A whole number or a quoted word.
    pub fn literal(&mut self) -> Option<Literal> {
        let (text, is_quoted, length) = match (self.peek(), self.ahead(1)) {
            (Token::Quoted(text), _) => (unescaped(text), true, 1),
            (Token::Number(Numeral { value, decimals: 0, .. }), _) => (value.to_string(), false, 1),
            (Token::Sign("-"), Token::Number(Numeral { value, decimals: 0, .. })) => {
                ((-value).to_string(), false, 2)
            }
            _ => return None,
        };
        self.0 = &self.0[length..];
        Some(Literal { text, is_quoted })
    }

    /// The same, or `true` or `false`.
    pub fn word(&mut self) -> Option<Literal> {
        let truth = ["true", "false"].into_iter().find(|word| self.skip(word));
        truth.map(|it| Literal { text: it.to_owned(), is_quoted: false }).or_else(|| self.literal())
    }

    pub fn expected(&self, wanted: &str) -> FormatError {
        let found = match self.peek() {
            Token::Name(text) => format!("`{text}`"),
            Token::Sign(sign) => format!("`{sign}`"),
            Token::Number(it) => format!("`{}`", spell_number(it.value, it.decimals, true)),
            Token::Quoted(text) => format!("\"{}\"", shortened(text, LONGEST_SHOWN)),
            Token::End => tr!("the end of the line"),
        };
        self.place().error(tr!("expected {wanted}, but found {found}", wanted, found))
    }
}
