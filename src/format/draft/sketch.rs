//! A layout without names or types, and what it finds in a sample.

use super::Reading;
use crate::format::read::number;

/// Tells the values of a sketch apart, in the order of the input.
pub(super) type Id = usize;
pub(super) type Sample<'a> = [Vec<&'a str>];

/// A repeat whose turns read nothing is not followed this far, since its count may be huge.
const MOST_EMPTY_TURNS: usize = 99;
const COUNT_NAMES: [&str; 6] = ["n", "m", "k", "q", "p", "r"];
const ARRAY_NAMES: [&str; 5] = ["a", "b", "c", "d", "e"];
const TEXT_NAMES: [&str; 3] = ["s", "word", "name"];
const OTHER_NAMES: [&str; 10] = ["x", "y", "z", "w", "v", "u", "g", "h", "f", "l"];
/// The words of the format itself.
const RESERVED: [&str; 9] = ["repeat", "either", "until", "in", "sum", "len", "min", "max", "mod"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Piece {
    Line(Vec<Slot>),
    /// Each option begins with a word that stands for itself.
    Either(Vec<(String, Vec<Slot>)>),
    Repeat(Times, Vec<Piece>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Slot {
    Value(Id),
    Array(Id, Count),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Times {
    Count(Count),
    ToEnd,
    Until(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Count {
    Fixed(i128),
    /// `factor * id + offset`
    Linear {
        id: Id,
        factor: i128,
        offset: i128,
    },
    Product(Id, Id),
    PowerOfTwo(Id),
}

pub(super) struct Sketch {
    pub pieces: Vec<Piece>,
    pub ids: usize,
}

/// One word of a sample.
#[derive(Clone, Copy)]
pub(super) struct Sighting<'a> {
    pub word: &'a str,
    /// Later words have greater ones, through all samples.
    pub time: usize,
    /// Which run of its array or of its repeat it is in.
    pub run: usize,
}

/// For each value of a sketch, its words in the samples.
pub(super) struct Observed<'a> {
    pub words: Vec<Vec<Sighting<'a>>>,
    time: usize,
}

/// Walks through a sample.
pub(super) struct Matcher<'a, 'b> {
    pub lines: &'b Sample<'a>,
    pub position: usize,
    /// The latest number of each value.
    pub values: Vec<Option<i128>>,
    pub observed: Option<&'b mut Observed<'a>>,
}

/// The words of each line, without the blank lines at the end.
pub(super) fn lines_of(text: &str) -> Vec<Vec<&str>> {
    text.trim_end().lines().map(|line| line.split_whitespace().collect()).collect()
}

impl Count {
    pub fn value(self, values: &[Option<i128>]) -> Option<usize> {
        let of = |id: Id| values.get(id).copied().flatten().filter(|it| (0..1 << 32).contains(it));
        usize::try_from(match self {
            Self::Fixed(count) => count,
            Self::Linear { id, factor, offset } => factor * of(id)? + offset,
            Self::Product(first, second) => of(first)? * of(second)?,
            Self::PowerOfTwo(id) => 1 << of(id).filter(|&it| it < 32)?,
        })
        .ok()
    }

    pub fn ids(self) -> Vec<Id> {
        match self {
            Self::Fixed(_) => Vec::new(),
            Self::Linear { id, .. } | Self::PowerOfTwo(id) => vec![id],
            Self::Product(first, second) => vec![first, second],
        }
    }

    fn to_text(self, names: &[String]) -> String {
        match self {
            Self::Fixed(count) => count.to_string(),
            Self::Linear { id, factor, offset } => {
                let scaled = if factor == 1 {
                    names[id].clone()
                } else {
                    format!("{factor} * {}", names[id])
                };
                match offset {
                    0 => scaled,
                    ..0 => format!("{scaled} - {}", -offset),
                    _ => format!("{scaled} + {offset}"),
                }
            }
            Self::Product(first, second) => format!("{} * {}", names[first], names[second]),
            Self::PowerOfTwo(id) => format!("2^{}", names[id]),
        }
    }
}

impl Slot {
    pub fn id(self) -> Id {
        let (Self::Value(id) | Self::Array(id, _)) = self;
        id
    }
}

impl<'a> Observed<'a> {
    pub fn new(sketch: &Sketch) -> Self {
        Self { words: vec![Vec::new(); sketch.ids], time: 0 }
    }

    /// `None` unless all of its words are numbers.
    pub fn numbers(&self, id: Id) -> Option<Vec<i128>> {
        self.words[id].iter().map(|sighting| number(sighting.word)).collect()
    }
}

impl<'a> Matcher<'a, '_> {
    pub fn pieces(&mut self, pieces: &[Piece], run: usize) -> Option<()> {
        pieces.iter().try_for_each(|piece| self.piece(piece, run))
    }

    pub fn piece(&mut self, piece: &Piece, run: usize) -> Option<()> {
        let lines = self.lines;
        match piece {
            Piece::Line(slots) => {
                // A line without a word need not be there.
                if self.slots(slots, &[], run).is_none() {
                    self.slots(slots, lines.get(self.position)?, run)?;
                } else if lines.get(self.position).is_none_or(|line| !line.is_empty()) {
                    return Some(());
                }
                self.position += 1;
            }
            Piece::Either(options) => {
                let (first, rest) = lines.get(self.position)?.split_first()?;
                self.slots(&options.iter().find(|(word, _)| word == first)?.1, rest, run)?;
                self.position += 1;
            }
            Piece::Repeat(times, body) => {
                let run = self.tick();
                let turns = if let Times::Count(count) = times {
                    count.value(&self.values)?
                } else {
                    usize::MAX
                };
                for _ in 0..turns {
                    let (line, before) = (lines.get(self.position), self.position);
                    match times {
                        Times::ToEnd if line.is_none() => break,
                        Times::Until(words) if line? == words => {
                            self.position += 1;
                            return Some(());
                        }
                        _ => self
                            .pieces(body, run)
                            .filter(|()| self.position > before || turns < MOST_EMPTY_TURNS)?,
                    }
                }
            }
        }
        Some(())
    }

    fn slots(&mut self, slots: &[Slot], mut words: &[&'a str], run: usize) -> Option<()> {
        for &slot in slots {
            let (length, run) = match slot {
                Slot::Value(_) => (1, run),
                Slot::Array(_, count) => (count.value(&self.values)?, self.tick()),
            };
            for &word in words.split_off(..length)? {
                let time = self.tick();
                self.observed
                    .iter_mut()
                    .for_each(|it| it.words[slot.id()].push(Sighting { word, time, run }));
                if let Slot::Value(id) = slot {
                    self.values.resize(self.values.len().max(id + 1), None);
                    self.values[id] = number(word);
                }
            }
        }
        words.is_empty().then_some(())
    }

    fn tick(&mut self) -> usize {
        self.observed.as_mut().map_or(0, |observed| {
            observed.time += 1;
            observed.time
        })
    }
}

/// A line of a sketch, with the repeats around it.
pub(super) struct SketchLine<'a> {
    pub slots: &'a [Slot],
    pub repeats: Vec<&'a Times>,
    /// The single values that come before it, in its own repeat or outside.
    pub earlier: Vec<Id>,
    pub is_option: bool,
}

impl Sketch {
    pub fn reads<'a>(&self, lines: &Sample<'a>, observed: &mut Observed<'a>) -> bool {
        let mut matcher =
            Matcher { lines, position: 0, values: Vec::new(), observed: Some(observed) };
        let run = matcher.tick();
        matcher.pieces(&self.pieces, run).is_some() && matcher.position == lines.len()
    }

    pub fn rows(&self) -> Vec<SketchLine<'_>> {
        fn collect<'a>(
            pieces: &'a [Piece],
            repeats: &[&'a Times],
            mut earlier: Vec<Id>,
            rows: &mut Vec<SketchLine<'a>>,
        ) {
            for piece in pieces {
                let row = |slots, is_option| SketchLine {
                    slots,
                    repeats: repeats.to_vec(),
                    earlier: earlier.clone(),
                    is_option,
                };
                match piece {
                    Piece::Line(slots) => {
                        rows.push(row(slots, false));
                        earlier.extend(
                            slots
                                .iter()
                                .filter(|it| matches!(it, Slot::Value(_)))
                                .map(|it| it.id()),
                        );
                    }
                    Piece::Either(options) => {
                        rows.extend(options.iter().map(|(_, slots)| row(slots, true)))
                    }
                    Piece::Repeat(times, body) => {
                        collect(body, &[repeats, &[times]].concat(), earlier.clone(), rows)
                    }
                }
            }
        }
        let mut rows = Vec::new();
        collect(&self.pieces, &[], Vec::new(), &mut rows);
        rows
    }

    /// The values that say how many others there are.
    pub fn counts(&self) -> Vec<Id> {
        let of_row = |row: SketchLine| {
            let arrays = row
                .slots
                .iter()
                .filter_map(|it| if let Slot::Array(_, count) = it { Some(count) } else { None });
            let repeats = row
                .repeats
                .iter()
                .filter_map(|it| if let Times::Count(count) = it { Some(count) } else { None });
            Vec::from_iter(arrays.chain(repeats).flat_map(|count| count.ids()))
        };
        self.rows().into_iter().flat_map(of_row).collect()
    }

    /// How many of its values, from the first on, the solution reads in the same way.
    pub fn agreement_with(&self, readings: &[Reading]) -> usize {
        let rows = self.rows();
        let slots = rows.iter().flat_map(|row| row.slots.iter().map(move |slot| (slot, row)));
        let agrees = |((slot, row), reading): &((&Slot, &SketchLine), &Reading)| match slot {
            Slot::Array(..) => reading.is_array,
            Slot::Value(_) => !reading.is_array || !row.repeats.is_empty() && row.slots.len() == 1,
        };
        slots.zip(readings).take_while(agrees).count()
    }

    /// The solution's names as far as it reads in the same way, and then the usual ones.
    pub fn names(&self, observed: &Observed, readings: &[Reading]) -> Vec<String> {
        let rows = self.rows();
        let counts = self.counts();
        let mut names = vec![String::new(); self.ids];
        let slots = Vec::from_iter(rows.iter().flat_map(|row| row.slots));
        for (slot, reading) in slots.iter().zip(readings).take(self.agreement_with(readings)) {
            if !names.contains(&reading.name) && !RESERVED.contains(&&*reading.name) {
                names[slot.id()].clone_from(&reading.name);
            }
        }
        let is_test_count = |id: Id| matches!(&self.pieces[..], [Piece::Line(first), Piece::Repeat(_, body)] if first[..] == [Slot::Value(id)] && body.len() > 1);
        for &slot in slots {
            let usual: &[&str] = match slot {
                _ if !names[slot.id()].is_empty() => continue,
                Slot::Array(..) => &ARRAY_NAMES,
                Slot::Value(id) if is_test_count(id) => &["t"],
                Slot::Value(id)
                    if counts.contains(&id) || id == 0 && observed.numbers(id).is_some() =>
                {
                    &COUNT_NAMES
                }
                Slot::Value(id) if observed.numbers(id).is_none() => &TEXT_NAMES,
                Slot::Value(_) => &OTHER_NAMES,
            };
            let mut options = usual
                .iter()
                .map(|it| (*it).to_owned())
                .chain((2..).map(|it| format!("{}{it}", usual[0])));
            names[slot.id()] = options.find(|name| !names.contains(name)).unwrap_or_default();
        }
        names
    }

    pub fn to_text(&self, names: &[String]) -> String {
        String::from_iter(lines_for(&self.pieces, names).into_iter().map(|line| line + "\n"))
    }
}

fn lines_for(pieces: &[Piece], names: &[String]) -> Vec<String> {
    let slot = |slot: &Slot| match *slot {
        Slot::Value(id) => names[id].clone(),
        Slot::Array(id, count) => format!("{}[{}]", names[id], count.to_text(names)),
    };
    let under = |head: String, lines: Vec<String>| {
        [head].into_iter().chain(lines.into_iter().map(|it| format!("    {it}"))).collect()
    };
    let lines = |piece: &Piece| -> Vec<String> {
        match piece {
            Piece::Line(slots) if slots.is_empty() => vec![literal("")],
            Piece::Line(slots) => vec![Vec::from_iter(slots.iter().map(slot)).join(" ")],
            Piece::Either(options) => {
                let option = |(word, slots): &(String, Vec<Slot>)| {
                    Vec::from_iter([literal(word)].into_iter().chain(slots.iter().map(slot)))
                        .join(" ")
                };
                under("either:".to_owned(), options.iter().map(option).collect())
            }
            Piece::Repeat(times, body) => {
                let times = match times {
                    Times::Count(count) => format!(" {}", count.to_text(names)),
                    Times::ToEnd => String::new(),
                    Times::Until(words) => format!(
                        " until {}",
                        Vec::from_iter(words.iter().map(|it| literal(it))).join(" ")
                    ),
                };
                under(format!("repeat{times}:"), lines_for(body, names))
            }
        }
    };
    pieces.iter().flat_map(lines).collect()
}

pub(super) fn literal(word: &str) -> String {
    number(word).filter(|it| it.abs() < 100).map_or_else(|| quoted(word), |it| it.to_string())
}

pub(super) fn quoted(word: &str) -> String {
    format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
}
