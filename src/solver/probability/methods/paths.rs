//! The number of paths, exactly or modulo any number, by the transfer-matrix method.
//!
//! With A the matrix of moves between classes of squares, the count is the start's entry of Aᵏ·e.
//! The vector e holds the ways to end on each class: 1 or 0, or for `exit`, its leaps off the board.
//! Every algorithm here is exact.

use super::{
    exact_count::{HIGHEST_ORDER, bounds},
    inspection::Inspection,
};
use crate::{
    domain::{
        Modulus,
        big::{Integer, Natural, prelude::*},
    },
    solver::{
        Cost, Halt, Job,
        arithmetic::{Arithmetic, CountSize, Exact},
        big,
        calibration::{arithmetic::berlekamp_massey, board::overhead},
        planner::{Algorithm, Estimate},
        probability::{
            space::{ClassGraph, Fold},
            task::PathsTask,
        },
        recurrence::{Bounds, Recurrence},
    },
};

impl Algorithm<PathsTask> for Inspection {
    fn estimate(&self, task: &PathsTask) -> Option<Estimate> {
        evident_count(task).map(|_| Cost::new(overhead::TRIVIAL_NANOS, 0.0).into())
    }

    fn run(&self, task: &PathsTask, _: &Job) -> Result<Option<Natural>, Halt> {
        let reduced = |count: u64| task.modulus.map_or(count, |modulus| count % modulus.get());
        Ok(evident_count(task).map(|count| reduced(count.into()).into()))
    }
}

/// The count, if no path that makes a move on the board can be part of it.
fn evident_count(PathsTask { walk, moves, exit, up_to, .. }: &PathsTask) -> Option<u32> {
    // A path of k moves that exits makes k − 1 of them on the board.
    let Some(inside) = moves.checked_sub((*exit).into()) else { return Some(0) };
    let feasibility = walk.feasibility();
    let is_ruled_out = |k: u64| k == 0 || feasibility.after(k).is_some();
    // What rules out k moves also rules out k − 2.
    let is_evident = is_ruled_out(inside) && (!up_to || is_ruled_out(inside.saturating_sub(1)));
    let at_rest = if *exit { walk.exits(walk.start) } else { walk.may_end_on(walk.start).into() };
    is_evident.then_some(if *up_to || inside == 0 { at_rest } else { 0 })
}

/// Makes every move. Cost: O(k × classes × leaps) additions.
pub struct PathSweep;

impl Algorithm<PathsTask> for PathSweep {
    fn estimate(&self, task: &PathsTask) -> Option<Estimate> {
        Some(sweep_cost(task, task.moves, task.modulus).into())
    }

    fn run(&self, task: &PathsTask, job: &Job) -> Result<Option<Natural>, Halt> {
        let Some(last) = last_term(task) else { return Ok(Some(Natural::ZERO)) };
        let graph = ClassGraph::of(&task.walk, job)?;
        Ok(Some(match task.modulus {
            Some(modulus) => sweep(task, &graph, last, modulus, job, |_| ())?.into(),
            None => sweep(task, &graph, last, Exact, job, |_| ())?,
        }))
    }
}

/// Finds the linear recurrence of the counts from their first terms, and jumps along it.
///
/// By the Cayley–Hamilton theorem its order d is at most the number of classes, and `up_to` adds 1.
/// Modulo a prime, the Berlekamp–Massey algorithm finds it from residues in O(d²). It must divide,
/// so for any other modulus it works on exact terms, in O(d³). A modular jump costs O(d² log k).
pub struct PathJump;

impl Algorithm<PathsTask> for PathJump {
    fn estimate(&self, task: &PathsTask) -> Option<Estimate> {
        let order = Fold::of(&task.walk).size() + u64::from(task.up_to);
        let highest = task.modulus.map_or(u64::MAX, |modulus| modulus.longest_sum() - 1).min(HIGHEST_ORDER);
        (order <= highest && 2 * order < task.moves).then(|| {
            let (bounds, prime) = (path_bounds(task), prime_modulus(task));
            let finding =
                if prime.is_some() { modular_search_cost(order as f64) } else { bounds.shortest_cost() };
            let jump = match task.modulus {
                Some(_) => bounds.term_modulo_cost(task.moves),
                None => bounds.term_cost(task.moves),
            };
            (sweep_cost(task, 2 * order, prime) + finding + jump).into()
        })
    }

    fn run(&self, task: &PathsTask, job: &Job) -> Result<Option<Natural>, Halt> {
        let Some(last) = last_term(task) else { return Ok(Some(Natural::ZERO)) };
        let graph = ClassGraph::of(&task.walk, job)?;
        let enough = 2 * (graph.squares.len() as u64 + u64::from(task.up_to)) - 1;
        let recurrence = if let Some(prime) = prime_modulus(task) {
            let mut terms = Vec::new();
            sweep(task, &graph, enough, prime, job, |&count| terms.push(count))?;
            Recurrence::shortest_modulo(&terms, prime, job)?
        } else {
            let mut terms = Vec::new();
            sweep(task, &graph, enough, Exact, job, |count| terms.push(Integer::from(count)))?;
            Recurrence::shortest(&terms, job)?
        };
        Ok(Some(match task.modulus {
            Some(modulus) => modulus.term(&recurrence, last, job)?.into(),
            None => Exact.term(&recurrence, last, job)?,
        }))
    }
}

/// The power of A that gives the count. No path of no moves exits, so that count has none.
fn last_term(task: &PathsTask) -> Option<u64> {
    task.moves.checked_sub(task.exit.into())
}

fn prime_modulus(task: &PathsTask) -> Option<Modulus> {
    task.modulus.filter(|modulus| modulus.get().is_prime())
}

/// An upper bound on the bits of the exact count.
pub fn count_bits(task: &PathsTask) -> f64 {
    evident_count(task).map_or_else(|| path_bounds(task).term_bits(task.moves as f64), |_| u32::BITS.into())
}

/// How large the counts and their recurrence can be.
fn path_bounds(task: &PathsTask) -> Bounds {
    let plain = bounds(&task.walk);
    if !task.up_to {
        return plain;
    }
    // Partial sums multiply the generating function by 1/(1 − x), and a term by at most k + 1.
    Bounds {
        order: plain.order.saturating_add(1),
        stride: 1,
        coefficient_bits: plain.coefficient_bits + 1.0,
        spare_bits: plain.spare_bits + (task.moves as f64 + 1.0).log2(),
        ..plain
    }
}

/// The cost of [`sweep`], modulo `modulus` or else exactly.
fn sweep_cost(task: &PathsTask, moves: u64, modulus: Option<Modulus>) -> Cost {
    let (classes, moves) = (Fold::of(&task.walk).size() as f64, moves as f64);
    let size = |moves| match modulus {
        Some(_) => CountSize::Modular,
        None => CountSize::Bits(path_bounds(task).term_bits(moves)),
    };
    let sums = (moves + 1.0) * (classes + 1.0);
    let nanos = sums * size(moves / 2.0).sum_nanos(task.walk.leaps.len() as f64);
    // A sum that outgrows its first term may hold twice the memory that it needs.
    ClassGraph::estimate(&task.walk) + Cost::new(nanos, 4.0 * (classes + 1.0) * size(moves).bytes())
}

/// The cost of [`Recurrence::shortest_modulo`], with the memory of its terms.
fn modular_search_cost(order: f64) -> Cost {
    let nanos = order * (berlekamp_massey::COEFFICIENT_NANOS + berlekamp_massey::PRODUCT_NANOS * order);
    // The recurrence holds two integers for each unit of its order. The lists of residues hold as much.
    Cost::new(nanos, 4.0 * order * big::bytes(0.0))
}

/// Term `last` of the sequence of counts. `each` is shown every term up to that one.
fn sweep<A: Arithmetic>(
    task: &PathsTask,
    graph: &ClassGraph,
    last: u64,
    arithmetic: A,
    job: &Job,
    mut each: impl FnMut(&A::Element),
) -> Result<A::Element, Halt> {
    let (walk, one) = (&task.walk, arithmetic.one_if(true));
    let endings = if task.exit {
        graph.squares.iter().map(|&square| arithmetic.sum((0..walk.exits(square)).map(|_| &one))).collect()
    } else {
        graph.endings(walk, &one, &arithmetic.one_if(false))
    };
    let pull = |count: &mut A::Element, moves: crate::solver::graph::Targets, counts: &[A::Element]| {
        *count = arithmetic.sum(moves.map(|next| &counts[next]));
    };
    if !task.up_to {
        return graph.sweep(endings, last, job, pull, each);
    }
    let mut total = arithmetic.one_if(false);
    graph.sweep(endings, last, job, pull, |count| {
        arithmetic.add(&mut total, count);
        each(&total);
    })?;
    Ok(total)
}
