//! The expected moves until a piece that makes only legal moves first stands on its target.
//!
//! Back to its start, that is the sum of all the degrees over the start's. Otherwise the times h
//! obey degree·h − Σ neighbours' h = degree, with h = 0 on the target, which conjugate gradients
//! solve on the stencil in about 4n sweeps. A residual r bounds the relative error by max |r|.

use std::ops::ControlFlow;

use super::{
    Walk,
    exact::{Fraction, absorption},
    grid::{Grid, Shape},
    scaled::rounded_up,
    space::{Fold, Reach},
};
use crate::{
    domain::{Code, Refusal, Square},
    solver::{Cost, Halt, Job, Plan, simd::Isa},
};

/// The steps to an expected time of arrival.
#[derive(Clone, Debug)]
pub struct Arrival {
    walk: Walk,
    target: Square,
    approach: Approach,
}

#[derive(Clone, Copy, Debug)]
enum Approach {
    Never,
    Return,
    Exact,
    Gradients { limit: u64 },
}

impl Arrival {
    /// Plans for the walk's target, or else its start.
    #[must_use]
    pub fn plan(mut walk: Walk, exact: bool) -> Plan<Self> {
        let target = *walk.target.get_or_insert(walk.start);
        let search = if walk.is_one_part() { Cost::default() } else { Reach::cost(&walk) * 1.5 };
        let (approach, cost) = if walk.foresight().is_hopeless() {
            (Approach::Never, Cost::default())
        } else if target == walk.start {
            (Approach::Return, search)
        } else if exact {
            (Approach::Exact, absorption::cost(&walk))
        } else {
            let (shape, size) = (Shape::of(&walk), Fold::of(&walk).size() as f64);
            let across = f64::from(walk.board.width()) / walk.variance().sqrt();
            let maze = if walk.is_roomy() { 0.0 } else { 4.0 * size.sqrt() };
            let rounds = (7.5 * across + maze + 5.0).min(size + 5.0);
            let each = shape.sweep_nanos() + 4.0 * shape.pass_nanos();
            let limit = rounded_up(3.0 * rounds + (2e7 / each).min(5000.0));
            (
                Approach::Gradients { limit },
                search + shape.cost(5) + Cost::new(rounds * each + 40.0 * size, 0.0),
            )
        };
        Plan { steps: Self { walk, target, approach }, cost: cost + Cost::new(2000.0, 512.0) }
    }

    /// The expected moves, with their fraction where that was found, unless it never arrives.
    ///
    /// # Errors
    /// If the job is cancelled, or the solve does not converge.
    pub fn run(&self, isa: Isa, job: &Job) -> Result<Option<(f64, Option<Fraction>)>, Halt> {
        let walk = &self.walk;
        if matches!(self.approach, Approach::Never) {
            return Ok(None);
        }
        let part = (!walk.is_one_part()).then(|| Reach::from(self.target, walk, job)).transpose()?;
        if part.as_ref().is_some_and(|part| !part.ever(walk.start)) {
            return Ok(None);
        }
        let fraction = match self.approach {
            Approach::Gradients { limit } => {
                return Ok(Some((self.solve(part.as_ref(), limit, isa, job)?, None)));
            }
            Approach::Exact => absorption::arrival(walk, job)?,
            _ => Fraction::reduced(self.total_degree(part.as_ref()).into(), self.degree(walk.start).into()),
        };
        Ok(Some((fraction.to_f64(), Some(fraction))))
    }

    fn degree(&self, square: Square) -> u32 {
        self.walk.moves_from(square).map(|_| 1).sum()
    }

    /// The legal moves from all the squares of `part`, or else of the board.
    fn total_degree(&self, part: Option<&Reach>) -> u128 {
        let (board, fold) = (self.walk.board, Fold::of(&self.walk));
        if let Some(part) = part {
            let squares = fold.squares().filter(|&square| part.ever(square));
            return squares.map(|square| u128::from(fold.images(square) * self.degree(square))).sum();
        }
        let room = |side: u32, step: i32| u128::from(side - step.unsigned_abs());
        self.walk
            .leaps
            .iter()
            .map(|leap| room(board.height(), leap.down) * room(board.width(), leap.right))
            .sum()
    }

    fn solve(&self, part: Option<&Reach>, limit: u64, isa: Isa, job: &Job) -> Result<f64, Halt> {
        let grid = Grid::new(&self.walk, isa);
        // The unknowns are the squares whose degree here is not 0.
        let unknown = |square| square != self.target && part.is_none_or(|part| part.ever(square));
        let mut degrees = grid.kept(|square| if unknown(square) { self.degree(square).into() } else { 0.0 });
        grid.mirror(&mut degrees);
        let (weights, start) = (grid.weights(), grid.index(self.walk.start));
        let [mut residual, mut direction, mut image] = [grid.zeros(), grid.zeros(), grid.zeros()];
        residual.copy_from_slice(&degrees);
        let (mut time, mut rounds, mut stride, mut previous) = (0.0, 0, 0.0, f64::INFINITY);
        let solved = grid.repeat(5.0, job, |hands| {
            let squares = grid.update(&mut residual, [&image, &weights], hands, move |r, [image, weight]| {
                let r = r - stride * image;
                (r, weight * r * r)
            });
            if squares <= 1e-20 || rounds == limit {
                return ControlFlow::Break(squares <= 1e-20);
            }
            let momentum = squares / previous;
            grid.update(&mut direction, [&residual], hands, move |p, [r]| (r + momentum * p, 0.0));
            grid.sweep(&direction, &mut image, hands);
            let others = [&*direction, &*degrees, &*weights];
            let curvature = grid.update(&mut image, others, hands, |around, [p, degree, weight]| {
                let image = if degree > 0.0 { degree * p - around } else { 0.0 };
                (image, weight * p * image)
            });
            (stride, previous, rounds) = (squares / curvature, squares, rounds + 1);
            time += stride * direction[start];
            ControlFlow::Continue((3 * rounds, limit.max(3 * rounds)))
        })?;
        let detail = "The time of arrival did not settle to a relative 1e-9 on this board. Send a smaller one, or `exact`.";
        if solved { Ok(time) } else { Err(Refusal::new(Code::Unsupported, detail).into()) }
    }
}
