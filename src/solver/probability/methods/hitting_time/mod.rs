//! The expected moves until a piece that makes only legal moves first stands on its target.
//!
//! Such a piece makes a simple random walk on a graph. The degree of a square is its number of legal moves.
//! The times h to another square obey degree·h − Σ neighbours' h = degree, with h = 0 on the target. The
//! matrix of that system is the graph's Laplacian, and a residual r bounds the relative error by max |r|.
//!
//! - `return_time`: back to the start, by Kac's formula.
//! - `sweeps`: conjugate gradients on the whole board.
//! - `border`: conjugate gradients on the border of a large board, preconditioned by `mirrored`.

mod border;
mod mirrored;
mod return_time;
mod sweeps;

pub use border::BorderGradients;
pub use return_time::ReturnTime;
pub use sweeps::ConjugateGradients;

use crate::solver::{
    Cost, Halt, Job,
    planner::{Algorithm, Estimate},
    probability::{
        fraction::Fraction,
        task::{ArrivalTask, HittingTime},
    },
};

/// The iterations stop once no square's residual is larger.
const RESIDUAL: f64 = 1e-10;

/// Applies where the start's only move leads to the target, as a ferz's does from a corner.
pub struct ForcedMove;

impl Algorithm<ArrivalTask> for ForcedMove {
    fn estimate(&self, ArrivalTask { walk, target, .. }: &ArrivalTask) -> Option<Estimate> {
        walk.moves_from(walk.start).eq([*target]).then(|| Cost::default().into())
    }

    fn run(&self, _: &ArrivalTask, _: &Job) -> Result<Option<HittingTime>, Halt> {
        Ok(Some(HittingTime::Exact(Fraction::whole(1))))
    }
}
