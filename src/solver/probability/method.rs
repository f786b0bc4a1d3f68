//! The methods that a caller may name, and the ways in which those that work in doubles run.

use super::{
    Scaled, Walk,
    classic::{self, backward, backward_last, forward, matrix_power},
    lanczos,
    stencil::{self, deep},
    tolerance,
};
use crate::solver::{Cost, Halt, Job, simd::Isa};

/// An algorithm for the probability.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Method {
    /// Pushes the walks out from the start.
    Forward,
    /// Pulls them back from where they may end.
    Backward,
    /// The same, with the last sweep done for the start alone.
    BackwardLast,
    /// Squares the matrix of one move.
    MatrixPower,
    /// The tuned sweep.
    Stencil,
    /// A Krylov method.
    Lanczos,
    /// Exact integers.
    Recurrence,
}

/// One way to find probabilities in doubles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Forward,
    Backward,
    BackwardLast,
    MatrixPower,
    Stencil,
    DeepStencil,
    Lanczos,
}

impl Way {
    /// The ways that `method` allows, where `None` leaves the choice to the planner.
    pub fn allowed_by(method: Option<Method>) -> &'static [Self] {
        match method {
            None => &[Self::Stencil, Self::Lanczos, Self::DeepStencil, Self::MatrixPower],
            Some(Method::Forward) => &[Self::Forward],
            Some(Method::Backward) => &[Self::Backward],
            Some(Method::BackwardLast) => &[Self::BackwardLast],
            Some(Method::MatrixPower) => &[Self::MatrixPower],
            Some(Method::Stencil) => &[Self::Stencil, Self::DeepStencil],
            Some(Method::Lanczos) => &[Self::Lanczos],
            Some(Method::Recurrence) => &[],
        }
    }

    pub fn method(self) -> Method {
        match self {
            Self::Forward => Method::Forward,
            Self::Backward => Method::Backward,
            Self::BackwardLast => Method::BackwardLast,
            Self::MatrixPower => Method::MatrixPower,
            Self::Stencil | Self::DeepStencil => Method::Stencil,
            Self::Lanczos => Method::Lanczos,
        }
    }

    /// Whether it is expected to vouch for its answer after each number of `moves`, which ascend.
    /// It still checks for itself.
    pub fn suits(self, walk: &Walk, moves: &[u64]) -> bool {
        match self {
            Self::Stencil => stencil::suits(walk, moves),
            // A few moves are swept, which gives exact doubles where there are such.
            Self::Lanczos => moves[0] >= 64 && walk.tail(moves[0]).exp() * 1e-13 < tolerance(moves[0]),
            _ => true,
        }
    }

    /// What it takes to answer for each number of `moves`.
    pub fn cost(self, walk: &Walk, moves: &[u64]) -> Cost {
        let each = |cost: fn(&Walk, u64) -> Cost| cost(walk, moves[moves.len() - 1]);
        let in_turn = |cost: Cost| Cost { nanos: cost.nanos * moves.len() as f64, ..cost };
        match self {
            Self::Forward | Self::Backward | Self::BackwardLast => in_turn(each(classic::sweep_cost)),
            Self::MatrixPower => in_turn(each(matrix_power::cost)),
            Self::Stencil => stencil::cost(walk, moves),
            Self::DeepStencil => each(deep::cost),
            Self::Lanczos => lanczos::cost(walk, moves),
        }
    }

    /// Tells `record` each probability that it can vouch for.
    pub fn run(
        self,
        walk: &Walk,
        moves: &[u64],
        isa: Isa,
        job: &Job,
        mut record: impl FnMut(u64, Scaled),
    ) -> Result<(), Halt> {
        let probability = match self {
            Self::Forward => forward::probability,
            Self::Backward => backward::probability,
            Self::BackwardLast => backward_last::probability,
            Self::MatrixPower => matrix_power::probability,
            Self::Stencil => return stencil::probabilities(walk, moves, isa, job, record),
            Self::DeepStencil => return deep::probabilities(walk, moves, job, record),
            Self::Lanczos => return lanczos::probabilities(walk, moves, isa, job, record),
        };
        for &k in moves {
            record(k, probability(walk, k, job)?);
        }
        Ok(())
    }
}
