//! The value that a solution returns to the judge.

use std::fmt;

/// What a solver returns: a boolean for lock, a number of moves or −1 for coins and clocks.
///
/// It converts from `bool`, from the integer types, and from an `Option` of an integer, where
/// `None` means −1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// Whether the key opens the lock.
    Boolean(bool),
    /// The fewest moves, or −1.
    Integer(i64),
}

/// Which variant of [`Answer`] a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerKind {
    /// True or false.
    Boolean,
    /// A number of moves.
    Integer,
}

impl Answer {
    /// The detail of a wrong answer that is infinity, which solutions use for "not found".
    pub(crate) const INFINITY: &str = "infinity";

    /// False for "false" and for −1.
    pub fn is_solvable(self) -> bool {
        match self {
            Self::Boolean(opens) => opens,
            Self::Integer(moves) => moves >= 0,
        }
    }

    pub(crate) fn kind(self) -> AnswerKind {
        match self {
            Self::Boolean(_) => AnswerKind::Boolean,
            Self::Integer(_) => AnswerKind::Integer,
        }
    }

    pub(crate) fn to_json(self) -> serde_json::Value {
        match self {
            Self::Boolean(opens) => opens.into(),
            Self::Integer(moves) => moves.into(),
        }
    }

    /// Reads an integer, or `true` or `false` in any letter case.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let boolean = text.to_ascii_lowercase().parse().map(Self::Boolean);
        boolean.ok().or_else(|| text.parse().map(Self::Integer).ok())
    }
}

impl AnswerKind {
    pub(crate) fn describe(self) -> String {
        match self {
            Self::Boolean => tr!("true or false"),
            Self::Integer => tr!("an integer"),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Boolean(opens) => opens.fmt(f),
            Self::Integer(moves) => moves.fmt(f),
        }
    }
}

impl From<bool> for Answer {
    fn from(opens: bool) -> Self {
        Self::Boolean(opens)
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Answer {
            fn from(moves: $integer) -> Self {
                Self::Integer(i64::try_from(moves).unwrap_or(i64::MAX))
            }
        }

        impl From<Option<$integer>> for Answer {
            fn from(moves: Option<$integer>) -> Self {
                moves.map_or(Self::Integer(-1), Self::from)
            }
        }
    )*};
}

from_integers!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);
