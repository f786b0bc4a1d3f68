//! A count of paths on a board, as a count of walks in a graph.
//!
//! The graph has a vertex for each class of mirror-image squares. For `exit` it has one more, which stands
//! for all that lies off the board. Under `legal`, with L the least common multiple of the degrees, a move
//! counts L/degree times, so that the count is the probability times Lᵏ.

mod bounds;

use super::{
    space::{ClassGraph, Fold, Margin, Walk},
    task::Method,
};
use crate::{
    domain::{
        Blocked, Board, Modulus, Square,
        big::{Natural, prelude::*},
    },
    solver::{
        Cost, Halt, Job,
        counting::{Counting, Goal, Layer, TableSize, Walks},
        graph::Digraph,
        planner::Task,
        recurrence::Bounds,
    },
};

/// Count the paths of a walk, exactly or modulo a number.
#[derive(Clone, Debug)]
pub struct CountTask {
    /// The walk, which has no target if its paths `exit`.
    pub walk: Walk,
    /// The moves in a path.
    pub moves: u64,
    /// Whether the last move must be the first to leave the board.
    pub exit: bool,
    /// Whether shorter paths count too.
    pub up_to: bool,
    /// Whether there is a count for every square, row by row, in place of one for the start.
    pub from_every_square: bool,
    /// The number by which the count is reduced, unless it is to be exact.
    pub modulus: Option<Modulus>,
}

impl CountTask {
    /// The exact count of the paths of `walk` that have so many `moves`.
    pub fn new(walk: Walk, moves: u64) -> Self {
        Self { walk, moves, exit: false, up_to: false, from_every_square: false, modulus: None }
    }

    /// The same count from the start, on the smallest board that serves. If it is wanted for `every_length`,
    /// it is the same for fewer moves too.
    pub(super) fn reduced(self, every_length: bool) -> Self {
        let walk = self.walk.windowed(self.moves, Margin::Whole).enclosed();
        // What rules out k moves also rules out k − 2.
        let is_ruled_out = |moves: u64| moves == 0 || walk.feasibility().after(moves).is_some();
        let is_fixed = is_ruled_out(self.moves)
            && (!(every_length || self.up_to) || is_ruled_out(self.moves.saturating_sub(1)));
        if is_fixed {
            // The only paths left have no move, or one that exits.
            return Self { walk: without_moves(walk), moves: self.moves.min(2), ..self };
        }
        // The weights of a legal walk change if it is reversed.
        Self { walk: if walk.legal { walk } else { walk.turned_to_fold() }, ..self }
    }
}

/// A walk that has no move, and that is on its target just if `walk` starts there.
fn without_moves(mut walk: Walk) -> Walk {
    let square = |is_start: bool| Square { row: 0, column: (!is_start).into() };
    walk.leaps.clear();
    walk.slides.clear();
    Walk {
        board: Board::new(1, 2).expect("it is in range"),
        blocked: Blocked::default(),
        start: square(true),
        target: walk.target.map(|target| square(target == walk.start)),
        known_classes: None,
        ..walk
    }
}

impl Task for CountTask {
    type Method = Method;
    type Output = Vec<Natural>;
}

impl Counting for CountTask {
    fn goal(&self) -> Goal {
        let squares = usize::try_from(self.walk.board.area()).unwrap_or(usize::MAX);
        let groups = if self.from_every_square { squares } else { 1 };
        Goal { steps: self.moves, up_to: self.up_to, groups, modulus: self.modulus }
    }

    fn table_size(&self, goal: Goal) -> TableSize {
        bounds::table_size(self, goal)
    }

    fn bounds(&self, _: u64) -> Bounds {
        bounds::of_counts(self)
    }

    /// The vertex for all that lies off the board is on no cycle.
    fn transient(&self) -> usize {
        self.exit.into()
    }

    fn building_cost(&self) -> Cost {
        bounds::building_cost(self)
    }

    fn walks(&self, job: &Job) -> Result<Walks, Halt> {
        let walk = &self.walk;
        let (graph, squares, starts) = if self.from_every_square {
            let fold = Fold::of(walk);
            let moves =
                |square| job.checkpoint().map(|()| walk.moves_from(square).map(move |next| fold.index(next)));
            let starts = walk.board.squares().map(|square| [fold.index(square)]).collect();
            (fold.squares().map(moves).collect::<Result<_, _>>()?, fold.squares().collect(), starts)
        } else {
            let ClassGraph { graph, squares, start } = ClassGraph::of(walk, job)?;
            (graph, squares, Digraph::from_iter([[start]]))
        };
        let weights = if walk.legal { legal_weights(&graph) } else { Vec::new() };
        let layer = if self.exit {
            with_outside(&graph, walk.choices as usize, starts)
        } else {
            Layer {
                edges: graph,
                ends: squares.iter().map(|&square| walk.may_end_on(square)).collect(),
                starts,
            }
        };
        let walks = Walks { layers: vec![layer], weights, is_pruned: true };
        if bounds::is_rook(walk) { walks.refined(job) } else { Ok(walks) }
    }
}

/// Adds the one end, to which all of the `choices` lead that are no move in `graph`.
fn with_outside(graph: &Digraph, choices: usize, starts: Digraph) -> Layer {
    let outside = graph.len();
    let mut edges: Digraph =
        graph.rows().map(|moves| moves.chain(std::iter::repeat(outside)).take(choices)).collect();
    edges.push([]);
    Layer { edges, ends: (0..=outside).map(|vertex| vertex == outside).collect(), starts }
}

/// L: the least common multiple of the degrees in `graph`.
pub(super) fn common_multiple(graph: &Digraph) -> Natural {
    graph.rows().fold(Natural::ONE, |multiple, moves| multiple.lcm(Natural::from(moves.len().max(1))))
}

/// L/degree, for each degree in `graph`.
fn legal_weights(graph: &Digraph) -> Vec<Natural> {
    let multiple = common_multiple(graph);
    let most = graph.rows().map(|moves| moves.len()).max().unwrap_or(0);
    (0..=most).map(|degree| &multiple / Natural::from(degree.max(1))).collect()
}
