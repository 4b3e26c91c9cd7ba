//! Lists the cases below a given one, in ascending order.

use std::iter::successors;
use std::marker::PhantomData;

use super::Breadth;
use crate::puzzles::kit::{Cases, Domain, Mark, Puzzle, Rank, Size, from_marks};

/// All cases that share everything of their rank but the list of marks. Ordered as they are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Layer {
    cells: usize,
    marks: usize,
    first_grid_marks: usize,
    size: Size,
}

/// The layers that are to be enumerated.
pub(super) struct Listing<P> {
    layers: Vec<Layer>,
    /// The cases in them.
    pub count: u64,
    /// Whether they hold every case below the limit.
    pub is_complete: bool,
    puzzle: PhantomData<P>,
}

impl<P: Puzzle> Listing<P> {
    /// Everything below `limit` if the breadth allows a proof, and otherwise the smallest layers.
    pub fn within(limit: &Rank, domain: Domain, breadth: Breadth) -> Self {
        let (mut layers, is_all) = Self::layers_below(limit, domain, breadth.proof_cases);
        if is_all && layers.iter().map(|(_, count)| count).sum::<u64>() <= breadth.proof_cases {
            return Self::first_of(layers, breadth.proof_cases, true);
        }
        // Among layers of like size, those nearest the limit are the likeliest to fail as well.
        layers.sort_by_key(|&(layer, count)| {
            (count / if layer.size == limit.size { 16 } else { 1 }, layer)
        });
        Self::first_of(layers, breadth.probe_cases, false)
    }

    /// At most `most` cases below `limit`, with no gap between them and the very smallest.
    pub fn smallest(limit: &Rank, domain: Domain, most: u64) -> Self {
        let (mut layers, _) = Self::layers_below(limit, domain, most);
        layers.sort();
        Self::first_of(layers, most, false)
    }

    fn first_of(counted: Vec<(Layer, u64)>, most: u64, is_complete: bool) -> Self {
        let mut listing = Self { layers: Vec::new(), count: 0, is_complete, puzzle: PhantomData };
        for (layer, count) in counted {
            if listing.count + count > most {
                break;
            }
            listing.count += count;
            listing.layers.push(layer);
        }
        listing.layers.sort();
        listing
    }

    /// The layers up to the limit's own, with their counts, and whether that is all of them.
    /// Each size ends with its first number of marks that has a layer of more than `most` cases.
    fn layers_below(limit: &Rank, domain: Domain, most: u64) -> (Vec<(Layer, u64)>, bool) {
        let last = Layer {
            cells: limit.cells,
            marks: limit.marks,
            first_grid_marks: limit.first_grid_marks,
            size: limit.size,
        };
        let (mut layers, mut is_all) = (Vec::new(), true);
        for size in P::SPEC.sizes(domain) {
            let cells = P::SPEC.cells(size);
            let first_cells = first_grid_cells::<P>(size);
            for marks in (0..=cells).take_while(|&marks| (cells, marks) <= (last.cells, last.marks))
            {
                let splits = marks.saturating_sub(cells - first_cells)..=marks.min(first_cells);
                let before = layers.len();
                for layer in
                    splits.map(|first_grid_marks| Layer { cells, marks, first_grid_marks, size })
                {
                    if layer <= last {
                        layers.push((layer, layer.count::<P>().min(most + 1)));
                    }
                }
                if layers[before..].iter().any(|&(_, count)| count > most) {
                    is_all = false;
                    break;
                }
            }
        }
        (layers, is_all)
    }

    pub fn cases(self) -> Cases<P> {
        Box::new(self.layers.into_iter().flat_map(|layer| {
            let lists = successors(Some(layer.completed::<P>(Vec::new())), move |marks| {
                layer.after::<P>(marks.clone())
            });
            lists.map(move |marks| from_marks(layer.size, &marks))
        }))
    }
}

fn first_grid_cells<P: Puzzle>(size: Size) -> usize {
    let (rows, columns) = (P::SPEC.parameters[0].shape)(size);
    rows * columns
}

impl Layer {
    fn count<P: Puzzle>(self) -> u64 {
        let choose = |cells: usize, marks: usize| {
            (0..marks).fold(1.0, |ways, taken| ways * (cells - taken) as f64 / (taken + 1) as f64)
        };
        let first_cells = first_grid_cells::<P>(self.size);
        let places = choose(first_cells, self.first_grid_marks)
            * choose(self.cells - first_cells, self.marks - self.first_grid_marks);
        (places * f64::from(P::SPEC.max_value).powi(self.marks as i32)).round() as u64
    }

    /// The lowest list of the layer that begins with these marks.
    fn completed<P: Puzzle>(self, mut marks: Vec<Mark>) -> Vec<Mark> {
        while marks.len() < self.marks {
            let cell = match marks.len() == self.first_grid_marks {
                true => first_grid_cells::<P>(self.size),
                false => marks.last().map_or(0, |mark| mark.cell + 1),
            };
            marks.push(Mark { cell, value: 1 });
        }
        marks
    }

    /// The next list, as an odometer turns: advance the last mark that can, and reset the rest.
    fn after<P: Puzzle>(self, mut marks: Vec<Mark>) -> Option<Vec<Mark>> {
        loop {
            let Mark { cell, value } = marks.pop()?;
            let last_cell = match marks.len() < self.first_grid_marks {
                true => first_grid_cells::<P>(self.size) - (self.first_grid_marks - marks.len()),
                false => self.cells - (self.marks - marks.len()),
            };
            if value < P::SPEC.max_value {
                marks.push(Mark { cell, value: value + 1 });
            } else if cell < last_cell {
                marks.push(Mark { cell: cell + 1, value: 1 });
            } else {
                continue;
            }
            return Some(self.completed::<P>(marks));
        }
    }
}
