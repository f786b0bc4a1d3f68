//! What a plan can know of a count on a board, without a look at the squares.

use num_integer::lcm;

use super::CountTask;
use crate::{
    domain::{Leap, Square},
    solver::{
        Cost, big,
        counting::{Goal, TableSize, Walks},
        probability::space::{ClassGraph, Fold, Walk},
        recurrence::Bounds,
    },
};

/// The rows at which the table's width is sampled. It is odd, so that the middle row is one of them.
const SAMPLED_ROWS: usize = 17;
/// A rook tells only whether it is on the target's row, and whether it is on its column.
const ROOK_CLASSES: u64 = 4;
/// log₂ lcm(1, …, d) is below this times d (Rosser and Schoenfeld, 1962).
const MULTIPLE_BITS_PER_DEGREE: f64 = 1.5;
/// The memory of an edge in the copy of a graph that gains the exits, whose list may have doubled.
const COPIED_EDGE_BYTES: f64 = 12.0;

/// The cost of the graph, and of the searches that prune its sweep.
pub fn building_cost(task: &CountTask) -> Cost {
    let (vertices, degree) = (vertices(task) as f64, degree(task));
    let copy = if task.exit { COPIED_EDGE_BYTES * degree * vertices } else { 0.0 };
    let weights = if task.walk.legal { degree * big::bytes(multiple_bits(&task.walk)) } else { 0.0 };
    let unrefined = if is_rook(&task.walk) { Fold::of(&task.walk).size() as f64 } else { 0.0 };
    ClassGraph::estimate(&task.walk)
        + Walks::refining_cost(unrefined, degree)
        + Walks::pruning_cost(vertices, degree)
        + Cost::new(0.0, copy + weights)
}

/// Whether the piece is a rook on an empty board, whose graph is known to shrink so far that it is
/// refined at once.
pub fn is_rook(walk: &Walk) -> bool {
    !walk.slides.is_empty()
        && walk.slides.iter().all(|step| step.down == 0 || step.right == 0)
        && walk.leaps.iter().all(|&leap| leap == Leap::STAY)
        && walk.blocked.is_empty()
}

/// How large the counts and their recurrence can be.
pub fn of_counts(task: &CountTask) -> Bounds {
    let walk = &task.walk;
    let order = vertices(task) - u64::from(task.exit);

    // No eigenvalue of a legal walk's matrix exceeds L. Those of a leaper have a mean square of at most
    // its number of leaps. A root λ adds log₂(1 + |λ|) bits to the coefficients.
    let bits_per_term = if walk.legal { multiple_bits(walk) } else { walk.growth().max(1.0).log2() };
    let root_bits = if walk.legal || !walk.slides.is_empty() {
        bits_per_term + (1.0 + (-bits_per_term).exp2()).log2()
    } else {
        (1.0 + (walk.leaps.len() as f64).sqrt()).log2()
    };
    Bounds {
        order: order.try_into().unwrap_or(usize::MAX),
        stride: if walk.is_bipartite_when_folded() { 2 } else { 1 },
        coefficient_bits: order as f64 * root_bits,
        bits_per_term,
        spare_bits: 16.0 + (order as f64).log2(),
    }
}

/// The size of the table, from the widths of some evenly spaced rows.
pub fn table_size(task: &CountTask, goal: Goal) -> TableSize {
    let (walk, rows, vertices) = (&task.walk, goal.rows() as f64, vertices(task) as f64);
    let (mut entries, mut width) = (rows * vertices, vertices);
    if !task.from_every_square {
        let classes_at = classes_in_reach(walk, goal);
        let widths: [f64; SAMPLED_ROWS] = std::array::from_fn(|sample| {
            classes_at(goal.steps as f64 * (sample as f64 + 0.5) / SAMPLED_ROWS as f64).min(vertices)
        });
        entries = rows * widths.iter().sum::<f64>() / SAMPLED_ROWS as f64;
        width = widths.into_iter().fold(0.0, f64::max);
    }
    // The product with L/degree takes about what two more terms would, for each word of it.
    let weighting = if walk.legal { 2.0 * big::words(multiple_bits(walk)) } else { 0.0 };
    TableSize { entries, edges: entries * (degree(task) + weighting), width, starts: rows }
}

/// For a row of the table, a bound on the classes of squares that are so many moves from the target, and
/// the rest of the moves from the start. They lie on the rows, columns and diagonals in reach of both.
fn classes_in_reach(walk: &Walk, goal: Goal) -> impl Fn(f64) -> f64 {
    let (height, width, fold) = (walk.board.height(), walk.board.width(), Fold::of(walk));
    let ((down, right), across) = (walk.longest_steps(), walk.longest_leap());
    // A mirror line through the start halves the region, and so does a known colour.
    let Square { row, column } = walk.start;
    let halvings = [
        fold.vertical && 2 * row + 1 == height && height > 2,
        fold.horizontal && 2 * column + 1 == width && width > 2,
        fold.diagonal && row == column,
        (walk.target.is_some() || !goal.up_to) && walk.alternates(),
    ];
    let share: f64 = halvings.into_iter().map(|halves| if halves { 0.5 } else { 1.0 }).product();

    move |moves_left| {
        // How many lines of one direction are in reach, if a move crosses up to `pace` of them.
        let lines = |line: fn(Square) -> f64, pace: u32, (first, last): (f64, f64)| {
            let around = |square, moves: f64| {
                (line(square) - f64::from(pace) * moves, line(square) + f64::from(pace) * moves)
            };
            let start = around(walk.start, goal.steps as f64 - moves_left);
            let target = walk.target.map_or((first, last), |target| around(target, moves_left));
            (last.min(start.1).min(target.1) - first.max(start.0).max(target.0) + 1.0).max(1.0)
        };
        let rows = lines(|square| square.row.into(), down, (0.0, f64::from(height - 1)));
        let columns = lines(|square| square.column.into(), right, (0.0, f64::from(width - 1)));
        let diagonals = |line| lines(line, across, (f64::MIN, f64::MAX)) + 1.0;
        let rising = diagonals(|square| f64::from(square.row) + f64::from(square.column));
        let falling = diagonals(|square| f64::from(square.row) - f64::from(square.column));
        // The squares on a mirror line are not halved.
        share * (rows * columns).min(rising * falling / 2.0) + rows.min(rising)
    }
}

/// A bound on the vertices of the graph.
fn vertices(task: &CountTask) -> u64 {
    let walk = &task.walk;
    if task.from_every_square {
        return Fold::of(walk).size();
    }
    if is_rook(walk) { ROOK_CLASSES } else { ClassGraph::most_classes(walk) + u64::from(task.exit) }
}

/// A bound on the edges from one vertex.
fn degree(task: &CountTask) -> f64 {
    f64::from(if task.exit { task.walk.choices } else { task.walk.most_moves() })
}

/// A bound on log₂ L.
///
/// On a plain board, a leap is legal from a rectangle of squares. So one square of each rectangle that the
/// edges of those cut out has every degree, and by symmetry the top left quarter has them all.
fn multiple_bits(walk: &Walk) -> f64 {
    if !walk.is_plain() {
        return MULTIPLE_BITS_PER_DEGREE * f64::from(walk.most_moves());
    }
    let cuts = |side: u32, step: fn(&Leap) -> i32| {
        let steps = walk.leaps.iter().map(|leap| step(leap).unsigned_abs());
        let mut cuts: Vec<u32> = steps.map(|step| step.min(side - step)).chain([0]).collect();
        cuts.sort_unstable();
        cuts.dedup();
        cuts
    };
    let rows = cuts(walk.board.height(), |leap| leap.down);
    let columns = cuts(walk.board.width(), |leap| leap.right);
    let squares = rows.iter().flat_map(|&row| columns.iter().map(move |&column| Square { row, column }));
    // A leaper has at most 65 moves, so the multiple is below 2^90.
    (squares.map(|square| u128::from(walk.degree(square).max(1))).fold(1, lcm) as f64).log2()
}
