//! Tests that a near tie between two eigenvalues cannot pass.
//!
//! Long leaps on a small board make a maze, with rooms that hold the piece almost equally well. Their
//! eigenvalues may agree to 16 digits. The Lanczos process then settles on a mixture of the two
//! eigenvectors, with a residual that looks perfect. But which mixture depends on the source, while a
//! true eigenvector does not. So the tests compare the results from two sources, one of them random.

use crate::{
    domain::{
        Board, Square,
        big::{Natural, prelude::*},
    },
    solver::{
        Cost, Halt, Job,
        graph::search::breadth_first,
        probability::{
            fraction::rounded,
            grid::{Cells, Grid, Shape},
            space::{Component, Fold, Walk},
        },
        scaled::{power_of_two, rounded_up},
    },
};

/// The error that is allowed in a normalised cell, with room to spare.
pub const SHAPE_ERROR: f64 = 3e-7;

/// A number from 0 to 1 that depends only on the `seed` and on the square's class of mirror images.
pub fn noise(walk: &Walk, seed: u64) -> impl Fn(Square) -> f64 + Copy + use<> {
    let fold = Fold::of(walk);
    move |square| fastrand::Rng::with_seed(seed << 48 | fold.index(square) as u64).f64()
}

/// Compares the top eigenvectors from two runs by their inner products with two fixed grids.
///
/// Where moves alternate between two colours, two moves have a top eigenvector on each. That tie is
/// exact and does no harm, so the search keeps to the colour of the walk's end.
pub struct TwinSearch {
    /// 1 on each square that takes part.
    ones: Cells,
    /// Random values on those squares.
    random: Cells,
    walk: Walk,
}

impl TwinSearch {
    /// Two vectors of length 1 count as the same if their fingerprints are this close. Mixtures of
    /// twins are so by chance about once in a million times.
    const SAME: f64 = 1e-6;

    /// What it adds to two runs of so many `steps`.
    pub fn estimate(shape: &Shape, steps: u64) -> Cost {
        shape.setup_cost(2) + Cost::new(4.0 * steps as f64 * shape.pass_nanos(), 0.0)
    }

    pub fn new(walk: &Walk, grid: &Grid, component: &Component) -> Self {
        let is_odd = walk.target.is_some_and(|target| !component.reaches(target, u64::MAX - 1));
        let one = |square| f64::from(component.reaches(square, u64::MAX - u64::from(!is_odd)));
        let noise = noise(walk, 1);
        let random = grid.filled(|square| one(square) * (2.0 * noise(square) - 1.0));
        Self { ones: grid.filled(one), random, walk: walk.clone() }
    }

    /// The source for the first run, which has a share of every eigenvector.
    pub fn random_source(&self, grid: &Grid) -> Cells {
        let noise = noise(&self.walk, 2);
        grid.filled(|square| self.ones[grid.index(square)] * (2.0 * noise(square) - 1.0))
    }

    /// The grids whose inner products with a vector are its fingerprint.
    pub fn probes(&self) -> impl Iterator<Item = &Cells> {
        [&self.ones, &self.random].into_iter()
    }

    /// Whether two fingerprints are those of one vector, up to a factor.
    pub fn is_same_vector(a: &[f64], b: &[f64]) -> bool {
        (a[1] - b[1] * a[0] / b[0]).abs() <= Self::SAME
    }
}

/// A whole board, divided into its components, and each of those into its colours if it has two.
pub struct Regions<'a> {
    board: Board,
    walk: &'a Walk,
    /// For each component, its squares of each colour, on the walk's board.
    components: Vec<[Vec<Square>; 2]>,
}

impl<'a> Regions<'a> {
    /// What it takes to find them, and to make the tests.
    pub fn estimate(walk: &Walk) -> Cost {
        let unfolded = walk.board.area() as f64 / Fold::of(walk).size() as f64;
        Component::estimate(walk) * (3.0 * unfolded)
    }

    /// The regions of `walk`, whose grids are listed in the order of the caller's `board`.
    pub fn of(board: Board, walk: &'a Walk, job: &Job) -> Result<Self, Halt> {
        let mut colours: Vec<Option<bool>> = walk.board.squares().map(|_| None).collect();
        let mut components = Vec::new();
        for origin in walk.board.squares().filter(|&square| walk.can_move_from(square)) {
            if colours[walk.board.index(origin)].is_some() {
                continue;
            }
            let (mut sides, mut is_bipartite) = ([vec![], vec![]], true);
            let mark = |square, depth| {
                let (known, colour) = (&mut colours[walk.board.index(square)], depth % 2 == 1);
                let is_new = known.is_none();
                is_bipartite &= *known.get_or_insert(colour) == colour;
                is_new
            };
            for (square, depth) in breadth_first(walk, [origin], mark) {
                job.checkpoint()?;
                sides[depth as usize % 2].push(square);
            }
            components.push(if is_bipartite { sides } else { [sides.concat(), vec![]] });
        }
        Ok(Self { board, walk, components })
    }

    fn value(&self, cells: &[f64], square: Square) -> f64 {
        cells[self.board.index(Walk::place(self.board, square))]
    }

    /// Whether `others` is a multiple of `cells` in every region. The largest of `cells` must be 1.
    pub fn have_same_shape(&self, cells: &[f64], others: &[f64]) -> bool {
        self.components.iter().flatten().all(|region| {
            let total = |cells| region.iter().map(|&square| self.value(cells, square)).sum::<f64>();
            let factor = total(cells) / total(others).max(f64::MIN_POSITIVE);
            region.iter().all(|&square| {
                let cell = self.value(cells, square);
                (cell - factor * self.value(others, square)).abs() <= SHAPE_ERROR
            })
        })
    }

    /// Whether the components that still count decay so nearly alike that `moves` moves keep them in
    /// balance. `cells` must be an eigenvector on each component, and their largest must be 1.
    ///
    /// The Rayleigh quotient has twice the correct digits of its vector. So, summed in whole numbers,
    /// it tells apart rates of decay that are the same as doubles.
    pub fn are_in_balance(&self, cells: &[f64], moves: u64) -> bool {
        let whole = |square| rounded_up(self.value(cells, square) * power_of_two(56));
        let to_the_second = |amount: u64| Natural::from(u128::from(amount).pow(2));
        let mut quotients: Vec<(f64, Natural, Natural)> = (self.components.iter())
            .filter_map(|sides| {
                let squares = || sides.iter().flatten().copied();
                let peak = squares().map(|square| self.value(cells, square)).fold(0.0, f64::max);
                (peak > SHAPE_ERROR).then(|| {
                    let images =
                        squares().map(|square| to_the_second(self.walk.moves_from(square).map(whole).sum()));
                    (peak, images.sum(), squares().map(|square| to_the_second(whole(square))).sum())
                })
            })
            .collect();
        quotients.sort_by(|a, b| b.0.total_cmp(&a.0));
        let Some(((_, above, below), rivals)) = quotients.split_first() else { return true };
        rivals.iter().all(|(peak, rival_above, rival_below)| {
            let (ours, theirs) = (above * rival_below, rival_above * below);
            let difference = (rounded(&(&ours).abs_diff(&theirs)) / rounded(&ours)).to_f64();
            peak * (difference * moves as f64 / 2.0).exp_m1() <= SHAPE_ERROR
        })
    }
}
