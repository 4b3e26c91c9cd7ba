//! The ways to propose a smaller case that work for any puzzle.

use std::iter::once;

use crate::puzzles::kit::grid::Grid;
use crate::puzzles::kit::{
    Cases, Choices, Domain, Mark, Puzzle, Size, ValidGrids, from_marks, generate, generate_at,
    halving_runs, halving_steps, marks,
};

/// Fresh cases come from one fixed seed, so every minimization of a fault meets the same ones.
const SEED: u64 = 0;
/// Passes whose cost grows with the square of the marks are left out above this many.
const FEW_MARKS: usize = 16;
/// The cells that building detours may take, which bounds its time at any size.
const DETOUR_CELLS: usize = 1 << 20;

/// A size with no more cells than this is a small one.
pub(super) const SMALL_CELLS: usize = 52;

/// Proposes cases near a failing one. They need not be smaller or in the domain.
pub(super) type Pass<P> = fn(&P, Domain) -> Cases<P>;

/// The shrinking steps, boldest first.
pub(super) fn steps<P: Puzzle>() -> [Pass<P>; 6] {
    [leaps, |case, _| case.simplifications(), cleared_runs, slides, cleared_pairs, nudges]
}

/// A handful of much smaller cases, in case the fault is common, then a blank one of this size.
fn leaps<P: Puzzle>(case: &P, domain: Domain) -> Cases<P> {
    let cells = |case: &P| P::SPEC.cells(case.size());
    let fresh = (0..16).map(|index| generate(&mut Choices::seeded(SEED, index), domain, None));
    let mut small: Vec<P> = fresh.filter(|fresh| 2 * cells(fresh) <= cells(case)).collect();
    small.sort_by_key(cells);
    Box::new(small.into_iter().chain(once(from_marks(case.size(), &[]))))
}

/// Many cases of the smallest sizes, the same ones whatever the failure started from. So a fault
/// that one of them shows ends at one case, and a large start costs little.
pub(super) fn small_cases<P: Puzzle>(case: &P, domain: Domain, count: usize) -> Cases<P> {
    let mut sizes = P::SPEC.sizes(domain);
    sizes.retain(|&size| P::SPEC.cells(size) <= SMALL_CELLS);
    let each = count / sizes.len().max(1);
    sizes.retain(|&size| P::SPEC.cells(size) < P::SPEC.cells(case.size()));
    Box::new(sizes.into_iter().flat_map(move |size| {
        (0..each as u64)
            .map(move |index| generate_at(&mut Choices::seeded(!SEED, index), domain, None, size))
    }))
}

fn cleared_runs<P: Puzzle>(case: &P, _: Domain) -> Cases<P> {
    let (size, marks) = (case.size(), marks(case));
    Box::new(
        halving_runs(marks.len())
            .map(move |run| from_marks(size, &[&marks[..run.start], &marks[run.end..]].concat())),
    )
}

fn cleared_pairs<P: Puzzle>(case: &P, _: Domain) -> Cases<P> {
    let (size, marks) = (case.size(), few_marks(case));
    let pairs = (0..marks.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    Box::new(pairs.map(move |(first, second)| {
        from_marks(
            size,
            &[&marks[..first], &marks[first + 1..second], &marks[second + 1..]].concat(),
        )
    }))
}

/// Moves the contents of one grid, or of all, towards the top-left corner.
fn slides<P: Puzzle>(case: &P, _: Domain) -> Cases<P> {
    let case = case.clone();
    let longest = case.size().0.max(case.size().1);
    let offsets = halving_steps(longest / 2)
        .map(|by| by as isize)
        .flat_map(|by| [(by, by), (by, 0), (0, by), (by, -by)]);
    let grids = case.grids().len();
    let slides = offsets.flat_map(move |offset| {
        once(None).chain((0..grids).map(Some)).map(move |only| (offset, only))
    });
    Box::new(slides.map(move |(offset, only)| {
        let grids = case.grids().iter().zip(P::SPEC.parameters).enumerate().map(
            |(index, (grid, parameter))| {
                let offset = if only.is_none_or(|only| only == index) { offset } else { (0, 0) };
                grid.window(offset, (grid.rows(), grid.columns()), parameter.blank)
            },
        );
        P::from_grids(ValidGrids(grids.collect()))
    }))
}

/// Lowers one mark's value, or moves it back by one cell.
fn nudges<P: Puzzle>(case: &P, _: Domain) -> Cases<P> {
    with_one_mark_changed(case, marks(case), |Mark { cell, value }| {
        let lowered = (1..value).map(|value| Mark { cell, value });
        lowered.chain(cell.checked_sub(1).map(|cell| Mark { cell, value })).collect()
    })
}

/// Slower ways to a smaller case of the same size, for when no single step helps.
pub(super) fn rearrangements<P: Puzzle>(case: &P, _: Domain) -> Cases<P> {
    Box::new(once(packed_marks(case)).chain(relocations(case)).chain(detours(case)))
}

/// As many marks in each grid as before, in its first cells.
fn packed_marks<P: Puzzle>(case: &P) -> P {
    let grids = case.grids().iter().zip(P::SPEC.parameters).map(|(grid, parameter)| {
        let values = grid.positions().map(|(row, column)| grid.get(row, column));
        let mut marked = values.filter(|&value| value != parameter.blank);
        grid.map(|_, _, _| marked.next().unwrap_or(parameter.blank))
    });
    P::from_grids(ValidGrids(grids.collect()))
}

/// Two of the puzzle's own steps, of which the first need not help: a row traded for a column, say.
fn detours<P: Puzzle>(case: &P) -> impl Iterator<Item = P> + use<P> {
    let size = case.size();
    let same_size = move |case: &P| case.size() == size;
    let twice = case.simplifications().filter(same_size).flat_map(|step| step.simplifications());
    twice.take(DETOUR_CELLS / P::SPEC.cells(size)).filter(same_size)
}

/// Moves one mark to any earlier cell, with any value.
fn relocations<P: Puzzle>(case: &P) -> Cases<P> {
    with_one_mark_changed(case, few_marks(case), |mark| {
        (0..mark.cell)
            .flat_map(|cell| (1..=P::SPEC.max_value).map(move |value| Mark { cell, value }))
            .collect()
    })
}

fn with_one_mark_changed<P: Puzzle>(
    case: &P,
    marks: Vec<Mark>,
    changes: fn(Mark) -> Vec<Mark>,
) -> Cases<P> {
    let size = case.size();
    let changed = marks
        .clone()
        .into_iter()
        .enumerate()
        .flat_map(move |(index, mark)| changes(mark).into_iter().map(move |to| (index, to)));
    Box::new(changed.map(move |(index, to)| {
        from_marks(size, &[&marks[..index], &marks[index + 1..], &[to]].concat())
    }))
}

/// All the marks if they are few, and otherwise none.
fn few_marks<P: Puzzle>(case: &P) -> Vec<Mark> {
    Some(marks(case)).filter(|marks| marks.len() <= FEW_MARKS).unwrap_or_default()
}

/// About `count` new cases, spread over the sizes up to this case's. The solid ones come first.
/// Then each family has a turn at every size before any has a second one.
pub(super) fn fresh_cases<P: Puzzle>(case: &P, domain: Domain, count: usize) -> Cases<P> {
    let mut sizes = P::SPEC.sizes(domain);
    sizes.retain(|&size| P::SPEC.cells(size) <= P::SPEC.cells(case.size()));
    let solid = sizes.clone().into_iter().flat_map(solid_cases).take(count / 4);
    let families = P::FAMILIES.len();
    let rounds = count.div_ceil(sizes.len().max(1) * families);
    let draws = (0..rounds).flat_map(move |round| {
        sizes
            .clone()
            .into_iter()
            .flat_map(move |size| (0..families).map(move |family| (round, size, family)))
    });
    Box::new(solid.chain(draws.take(2 * count).map(move |(round, size, family)| {
        let index = ((round * families + family) << 16 | size.0 << 8 | size.1) as u64;
        generate_at(&mut Choices::seeded(SEED, index), domain, Some(&P::FAMILIES[family]), size)
    })))
}

/// The cases of a size in which each grid is all zeros or all of the largest value.
fn solid_cases<P: Puzzle>(size: Size) -> impl Iterator<Item = P> {
    (0..1 << P::SPEC.parameters.len()).map(move |full: u8| {
        let grids = P::SPEC.parameters.iter().enumerate().map(|(index, parameter)| {
            let (rows, columns) = (parameter.shape)(size);
            Grid::filled(rows, columns, (full >> index & 1) * P::SPEC.max_value)
        });
        P::from_grids(ValidGrids(grids.collect()))
    })
}
