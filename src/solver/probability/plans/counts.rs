//! The plans for the counts of paths, and for the exact probabilities that follow from them.

use std::f64::consts::LOG10_2;

use crate::{
    domain::{
        Board, Code, Refusal, Square,
        big::{Natural, prelude::*},
    },
    solver::{
        Cost, Plan, big,
        calibration::board::overhead,
        counting::{self, CountList, CountValue, Counting, Notation, ShortestRecurrence},
        planner::Shortlist,
        probability::{
            count_task::{CountTask, common_multiple},
            fraction::{Fraction, rounded},
            methods,
            space::{ClassGraph, Walk},
            task::{ExactCount, Method},
        },
    },
};

/// The memory of a short answer.
const ANSWER_BYTES: f64 = 1024.0;

/// Plans a count of paths.
pub fn paths(task: CountTask, notation: Notation) -> Plan<CountValue> {
    let task = CountTask { modulus: notation.working_modulus(), ..task }.reduced(false);
    let mut writing = Cost::new(overhead::ANSWER_NANOS, ANSWER_BYTES);
    if notation.exact {
        writing = writing + big::decimal_cost(task.goal().bits(&task));
    }
    count(task).plus(writing).then(move |count, job| notation.write(&count, job))
}

/// Plans that count for every number of moves from 0.
pub fn sequence(task: CountTask, notation: Notation) -> Plan<CountList> {
    let length = task.moves + 1;
    let task = CountTask { modulus: notation.working_modulus(), ..task }.reduced(true);
    counting::sequence(task, length, notation)
}

/// Plans the shortest recurrence of that count, whatever the task's own number of moves.
pub fn recurrence(task: CountTask) -> Result<Plan<ShortestRecurrence>, Refusal> {
    let task = CountTask { moves: u64::MAX, modulus: None, ..task }.reduced(true);
    counting::shortest_recurrence(task).ok_or_else(|| {
        let detail = "A recurrence is sought only on a board of up to 4,000 squares, where mirror images \
                      count as one. Send a smaller board.";
        Refusal::new(Code::TooCostly, detail)
    })
}

/// Plans the number of paths of `walk` from each square of `board`, the one that it was made from, in
/// decimal and row by row. If the walk's target is its start, that many paths also end on each square.
pub fn grid_of_counts(board: Board, walk: Walk, moves: u64) -> Plan<Vec<Vec<String>>> {
    let (own_board, moves) = (walk.board, walk.moves_that_matter_to_a_grid(moves));
    let task = CountTask { from_every_square: true, ..CountTask::new(walk, moves) };
    let writing =
        big::decimals_cost((board.area() + u64::from(board.height())) as f64, task.goal().bits(&task));
    counts(task).plus(writing).then(move |counts, job| {
        let count = |row, column| &counts[own_board.index(Walk::place(board, Square { row, column }))];
        let cells = |row| (0..board.width()).map(|column| big::decimal(count(row, column), job)).collect();
        (0..board.height()).map(cells).collect()
    })
}

/// Plans the exact probability of a walk, with its count of paths. If they are wanted `in_decimal`, the
/// cost includes writing them.
pub fn exact(walk: Walk, moves: u64, in_decimal: bool) -> Plan<ExactCount> {
    let moves = walk.moves_that_matter(moves);
    let task = CountTask::new(Walk { legal: false, ..walk.clone() }, moves).reduced(false);
    let bits = task.goal().bits(&task);
    let writing = if in_decimal { big::decimal_cost(bits) } else { Cost::default() };
    if walk.legal {
        // The paths are not equally likely, so the fraction does not follow from their count.
        return legal_fraction(walk, moves, in_decimal).zip(count(task)).plus(writing).map(
            |(fraction, walks)| {
                let probability =
                    (rounded(&fraction.numerator) / rounded(&fraction.denominator)).at_most_one();
                ExactCount { walks, fraction, probability }
            },
        );
    }
    let (moves, choices) = (task.moves, walk.choices);
    let reducing =
        fraction_cost(bits, moves as f64 * f64::from(choices).log2(), choices.is_power_of_two(), in_decimal);
    count(task).plus(writing + reducing).then(move |walks, job| {
        let fraction = Fraction::over_power(&walks, &choices.into(), moves, job)?;
        Ok(ExactCount { probability: walk.probability_of(rounded(&walks), moves), walks, fraction })
    })
}

/// Plans the probability of a legal walk: its weighted count, over a power of the degrees' common multiple.
fn legal_fraction(walk: Walk, moves: u64, in_decimal: bool) -> Plan<Fraction> {
    if let Some(known) = walk.feasibility().after(moves) {
        let cost = Cost::new(overhead::ANSWER_NANOS, ANSWER_BYTES);
        return Plan::ready(Fraction::whole((!known.is_zero()).into())).plus(cost);
    }
    let task = CountTask::new(walk, moves).reduced(false);
    let (walk, moves, bits) = (task.walk.clone(), task.moves, task.goal().bits(&task));
    let reducing = ClassGraph::estimate(&walk) + fraction_cost(bits, bits, false, in_decimal);
    count(task).plus(reducing).then(move |numerator, job| {
        Fraction::over_power(&numerator, &common_multiple(&ClassGraph::of(&walk, job)?.graph), moves, job)
    })
}

/// The cost of reducing a fraction whose parts have so many bits, and of writing it if that is wanted.
/// Below the line is a power, which takes no products if it `is_binary`.
fn fraction_cost(above: f64, below: f64, is_binary: bool, in_decimal: bool) -> Cost {
    let mut cost = Cost::new(overhead::ANSWER_NANOS, ANSWER_BYTES + 3.0 * big::bytes(below));
    if !is_binary {
        cost = cost + big::multiply_cost(below / 2.0, below / 2.0) * 2.0;
    }
    if in_decimal {
        let answer_bytes = (above + below) * LOG10_2 + 512.0;
        cost = Cost { answer_bytes, ..cost + big::decimal_cost(above) + big::decimal_cost(below) };
    }
    cost
}

/// Plans the count from the start.
fn count(task: CountTask) -> Plan<Natural> {
    counts(task).map(|mut counts| counts.pop().unwrap_or(Natural::ZERO))
}

fn counts(task: CountTask) -> Plan<Vec<Natural>> {
    Shortlist::new(methods::COUNT, None).plan(task).expect("the sweep takes every count")
}

impl Method {
    /// Whether it can be forced on a walk that makes only legal moves.
    pub fn takes_legal(self) -> bool {
        self == Self::Recurrence || Shortlist::new(methods::LEGAL, Some(self)).lines().next().is_some()
    }
}
