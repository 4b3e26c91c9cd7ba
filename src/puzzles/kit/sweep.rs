//! Compares solvers with the truth on every case of a size.
//!
//! The truth comes from no solver. For each block of cases, every move sequence is played forward
//! and the shortest one that reaches each case is noted. What none reaches is unsolvable.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::{Answer, AnswerKind, Failure, Puzzle, Searcher, Size, from_marks};
use crate::engine::{Tally, Verdict, contain, in_order, last_if};
use crate::report::with_commas;

/// One run takes on at most 2 to this power cases, which is hours on one machine.
const MOST_CASES_LOG2: usize = 38;
/// Case numbers must fit a word, and a block's answers must fit in memory.
const MOST_BITS: usize = 62;
const MOST_BLOCK_BITS: usize = 24;
const UNREACHED: u8 = u8::MAX;

/// One of several equal parts of a sweep. It parses from `I/N`, with `I` counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The whole sweep.
    pub const WHOLE: Self = Self { index: 1, count: 1 };
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = SweepError;

    fn from_str(text: &str) -> Result<Self, SweepError> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        let shard = numbers.map(|(index, count)| Self { index, count });
        shard.filter(|shard| (1..=shard.count).contains(&shard.index)).ok_or(SweepError::BadShard)
    }
}

/// Why a sweep does not start.
#[derive(Debug)]
pub enum SweepError {
    /// The text is not a shard.
    BadShard,
    /// It would not end.
    Hopeless(String, &'static str),
    /// Its table of answers would not fit in memory.
    TooThin(String),
    /// It would compare nothing.
    Empty(String),
}

impl std::fmt::Display for SweepError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::BadShard => f.write_str("a shard is I/N with I from 1 to N, such as 2/8"),
            Self::Hopeless(cases, advice) => write!(
                f,
                "this size has {cases} cases, and one run takes on at most 2^{MOST_CASES_LOG2}: choose a smaller size{advice}"
            ),
            Self::TooThin(cases) => write!(
                f,
                "this size has {cases} cases, but is too long and thin to sweep: its answers cannot be tabulated in parts"
            ),
            Self::Empty(cases) => write!(f, "this shard is empty: the size has only {cases} cases"),
        }
    }
}

impl std::error::Error for SweepError {}

/// What a sweep holds against the truth.
pub struct Contender<'a, P> {
    /// What a report calls it.
    pub name: &'a str,
    /// Whether it has promised an answer at this size, so that a refusal is a failure.
    pub must_answer: bool,
    /// `None` is a refusal.
    pub answer: Box<AnswerOf<'a, P>>,
}

type AnswerOf<'a, P> = dyn Fn(&P) -> Option<Answer> + Sync + 'a;

impl<P> Contender<'_, P> {
    #[cold]
    fn failure(&self, actual: Option<Answer>, truth: Answer) -> Failure {
        let wrong = if actual.is_some() { "is wrong" } else { "refuses a size that it takes" };
        let detail = format!("{} {wrong}: playing every move forward gives {truth}", self.name);
        Failure { actual, ..Failure::new(Verdict::WrongAnswer, detail) }
    }
}

/// The cases of one size and shard.
#[derive(Clone, Debug)]
pub struct Sweep {
    size: Size,
    numbers: Range<u64>,
}

impl Sweep {
    /// Works out the cases, or refuses at once.
    pub fn plan<P: Puzzle>(size: Size, shard: Shard) -> Result<Self, SweepError> {
        let bits = (P::FORWARD.bits)(size);
        if bits > MOST_BITS {
            let log10 = bits as f64 * 2_f64.log10();
            let cases =
                format!("2^{bits} (about {:.1}e{})", 10_f64.powf(log10.fract()), log10.floor());
            return Err(SweepError::Hopeless(cases, ""));
        }
        let total = format!("2^{bits} = {}", with_commas(1 << bits));
        let boundary = |index: u32| ((u128::from(index) << bits) / u128::from(shard.count)) as u64;
        let sweep = Self { size, numbers: boundary(shard.index - 1)..boundary(shard.index) };
        match sweep.cases() {
            0 => Err(SweepError::Empty(total)),
            cases if cases > 1 << MOST_CASES_LOG2 => {
                Err(SweepError::Hopeless(total, ", or split it with --shard"))
            }
            _ if (P::FORWARD.block_bits)(size) > MOST_BLOCK_BITS => Err(SweepError::TooThin(total)),
            _ => Ok(sweep),
        }
    }

    /// How many cases it holds.
    pub fn cases(&self) -> u64 {
        self.numbers.end - self.numbers.start
    }

    /// Tries the contenders on every case, up to the first failure. `P` is the planned puzzle.
    pub fn run<P: Puzzle>(&self, contenders: &[Contender<P>], searcher: &mut Searcher<P>) {
        let block_bits = (P::FORWARD.block_bits)(self.size);
        let first = self.numbers.start >> block_bits;
        let last = (self.numbers.end - 1) >> block_bits;
        let work = |index: u64| {
            let start = (first + index) << block_bits;
            let (tally, failing) = self.run_block(start..start + (1 << block_bits), contenders);
            last_if(failing.is_some(), (tally, failing))
        };
        in_order(searcher.limits.jobs, last - first + 1, None, work, |(tally, failing)| {
            searcher.absorb(tally, failing)
        });
    }

    /// The fewest moves that solve each case of the block, or [`UNREACHED`].
    fn play_forward<P: Puzzle>(&self, block: &Range<u64>) -> Vec<u8> {
        let mut fewest = vec![UNREACHED; (block.end - block.start) as usize];
        (P::FORWARD.play)(self.size, block, &mut |number, moves| {
            if block.contains(&number) {
                let known = &mut fewest[(number - block.start) as usize];
                *known = (*known).min(moves as u8);
            }
        });
        fewest
    }

    fn run_block<P: Puzzle>(
        &self,
        block: Range<u64>,
        contenders: &[Contender<P>],
    ) -> (Tally, Option<(P, Failure)>) {
        let fewest = self.play_forward::<P>(&block);
        let (mut case, mut tally): (P, _) = (from_marks(self.size, &[]), Tally::default());
        let mut running = "";
        let result = contain(|| {
            for number in block.start.max(self.numbers.start)..block.end.min(self.numbers.end) {
                (P::FORWARD.load)(&mut case, number);
                let moves = Some(fewest[(number - block.start) as usize])
                    .filter(|&moves| moves != UNREACHED);
                let truth = match P::SPEC.answer {
                    AnswerKind::Boolean => Answer::from(moves.is_some()),
                    AnswerKind::Integer => Answer::from(moves),
                };
                let mut is_answered = false;
                for contender in contenders {
                    running = contender.name;
                    match (contender.answer)(&case) {
                        Some(answer) if answer == truth => is_answered = true,
                        None if !contender.must_answer => {}
                        actual => return Some(contender.failure(actual, truth)),
                    }
                }
                tally.compared += u64::from(is_answered);
                tally.skipped += u64::from(!is_answered);
            }
            None
        });
        let failure =
            result.unwrap_or_else(|panic| Some(Failure::panicked(&format!("{running} "), &panic)));
        tally.compared += u64::from(failure.is_some());
        (tally, failure.map(|failure| (case, failure)))
    }
}
