//! Half the sweeps, where every move changes the square's colour and no fold does.
//!
//! There the two colours of a grid never mix, so one grid carries two walks at once: forward from
//! the start on one colour, and backward from the end on the other. They meet in the middle. With
//! x = f + g for the two of them, and an odd k = 2h + 1, the count is ⟨f, Aᵏg⟩ = ½⟨Aʰx, Aʰ⁺¹x⟩.

use super::Sweeps;
use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job,
        probability::{
            Scaled, Walk,
            grid::{Grid, Shape},
        },
        simd::Isa,
    },
};

/// Whether this is a single question of survival, on an open board with odd sides.
pub fn serves(walk: &Walk, moves: &[u64]) -> bool {
    matches!(moves, [k] if *k >= 20)
        && walk.target.is_none()
        && walk.keeps_colours_apart()
        && walk.is_roomy()
        && walk.is_one_part()
}

pub fn cost(walk: &Walk, moves: u64) -> Cost {
    let shape = Shape::of(walk);
    Sweeps::cost(walk, moves / 2 + 1) + shape.cost(1) + Cost::new(2.0 * shape.pass_nanos(), 0.0)
}

pub fn probability(walk: &Walk, moves: u64, isa: Isa, job: &Job) -> Result<Scaled, Halt> {
    let grid = Grid::new(walk, isa);
    // An even number of moves is made odd by making the first one here.
    let first: Vec<Square> =
        if moves.is_multiple_of(2) { walk.moves_from(walk.start).collect() } else { vec![walk.start] };
    let colour = |square: Square| (square.row + square.column) % 2;
    let end_colour = (colour(walk.start) + u32::from(moves % 2 == 1)) % 2;
    let mut cells = grid.kept(|square| f64::from(colour(square) == end_colour));
    for square in first {
        // The grid holds a square's mirror images too, so each carries its share of the walk.
        cells[grid.index(square)] += 1.0 / grid.images(square);
    }
    let (mut sweeps, half) = (Sweeps::resumed(walk, grid, cells), (moves - 1) / 2);
    sweeps.advance_to(half, half, job)?;
    Ok(walk.chance(sweeps.overlap_with_next().shifted(-1), moves))
}
