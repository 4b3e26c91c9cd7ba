//! Strings by a regular expression.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use regex_syntax::hir::{Class, Hir, HirKind, Look};

use super::alphabet::Alphabet;
use super::random::mix;
use super::values::site;
use super::{Draws, Role, Site};

/// `*`, `+` and `{n,}` go up to this much above their least. They nest, so it is small.
const OPEN_REPEATS: usize = 32;
/// Parsing takes far longer than drawing, so a thread keeps up to this many expressions.
const MOST_KEPT: usize = 256;

/// An expression, with only what can be drawn.
enum Pattern {
    Literal(String),
    Letter(Alphabet),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Repeat { part: Box<Pattern>, least: usize, most: usize },
}

/// Whether nothing of the string can come before a part, and nothing after it.
#[derive(Clone, Copy)]
struct Edges {
    is_first: bool,
    is_last: bool,
}

impl Draws {
    /// A string that the regular expression matches as a whole, in the syntax of the `regex` crate.
    /// `*` and `+` repeat up to 32 times more than they must. It needs the `regex` feature.
    ///
    /// ```
    /// let found = gridcheck::property(|date: &str| !date.ends_with("-31"))
    ///     .inputs(|d| d.matching("[0-9]{4}-(0[1-9]|1[0-2])-[0-3][0-9]"))
    ///     .run()
    ///     .unwrap_err();
    /// assert_eq!(found.case(), "0000-01-31");
    /// ```
    ///
    /// # Panics
    ///
    /// If the expression is not valid, or has `\b`, or has `^` or `$` anywhere but at its ends.
    #[track_caller]
    pub fn matching(&mut self, expression: &str) -> String {
        let mut text = String::new();
        match Pattern::kept(expression) {
            Ok(pattern) => self.append(&pattern, site(), &mut text),
            Err(cause) => panic!("no strings can be made of `{expression}`: {cause}"),
        }
        text
    }

    /// Each part of a pattern has a site of its own.
    fn append(&mut self, pattern: &Pattern, site: Site, text: &mut String) {
        let site_of = |part: usize| mix(site, part as u64);
        match pattern {
            Pattern::Literal(literal) => text.push_str(literal),
            Pattern::Letter(alphabet) => text.push(self.letter(site, alphabet)),
            Pattern::Sequence(parts) => {
                (0..parts.len()).for_each(|at| self.append(&parts[at], site_of(at), text));
            }
            Pattern::Choice(options) => {
                let at = self.draw(site, 0, options.len() as i128 - 1, Role::Value) as usize;
                self.append(&options[at], site_of(at), text);
            }
            Pattern::Repeat { part, least, most } => match &**part {
                Pattern::Letter(alphabet) => {
                    *text += &self.letters(site, (*least, *most), alphabet)
                }
                part => {
                    _ = self.list(site, (*least, *most), |it| it.append(part, site_of(0), text))
                }
            },
        }
    }
}

impl Pattern {
    fn kept(expression: &str) -> Result<Rc<Self>, String> {
        thread_local!(static KEPT: RefCell<HashMap<String, Rc<Pattern>>> = RefCell::default());
        KEPT.with_borrow_mut(|kept| {
            if !kept.contains_key(expression) {
                let syntax = regex_syntax::parse(expression).map_err(|error| error.to_string())?;
                let pattern = Self::of(&syntax, Edges { is_first: true, is_last: true })?;
                if kept.len() == MOST_KEPT {
                    kept.clear();
                }
                kept.insert(expression.to_owned(), pattern.into());
            }
            Ok(kept[expression].clone())
        })
    }

    fn of(syntax: &Hir, edges: Edges) -> Result<Self, &'static str> {
        let nothing = Self::Literal(String::new());
        Ok(match syntax.kind() {
            HirKind::Empty => nothing,
            HirKind::Look(Look::Start | Look::StartLF | Look::StartCRLF) if edges.is_first => {
                nothing
            }
            HirKind::Look(Look::End | Look::EndLF | Look::EndCRLF) if edges.is_last => nothing,
            HirKind::Look(_) => {
                return Err("`^` and `$` must stand at its ends, and `\\b` nowhere");
            }
            HirKind::Literal(bytes) => Self::Literal(String::from_utf8_lossy(&bytes.0).into()),
            HirKind::Class(class) => {
                let ranges = match class {
                    Class::Unicode(it) => Vec::from_iter(it.iter().map(|it| it.start()..=it.end())),
                    Class::Bytes(it) => {
                        it.iter().map(|it| it.start().into()..=it.end().into()).collect()
                    }
                };
                Self::Letter(Alphabet::of_ranges(&ranges).ok_or("a class has no character")?)
            }
            HirKind::Capture(group) => Self::of(&group.sub, edges)?,
            HirKind::Alternation(options) => Self::Choice(
                options.iter().map(|it| Self::of(it, edges)).collect::<Result<_, _>>()?,
            ),
            HirKind::Concat(parts) => {
                let part = |(at, part): (usize, &Hir)| {
                    let is_first = edges.is_first && at == 0;
                    let is_last = edges.is_last && at + 1 == parts.len();
                    Self::of(part, Edges { is_first, is_last })
                };
                Self::Sequence(parts.iter().enumerate().map(part).collect::<Result<_, _>>()?)
            }
            HirKind::Repetition(it) => Self::Repeat {
                part: Self::of(&it.sub, Edges { is_first: false, is_last: false })?.into(),
                least: it.min as usize,
                most: it.max.map_or(it.min as usize + OPEN_REPEATS, |most| most as usize),
            },
        })
    }
}
