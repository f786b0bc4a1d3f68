//! The walk in lowest terms, and the colourings of the board that it respects.
//!
//! Once the leaps have no common factor, the eigenvalues near ±1 belong to slow waves times one of
//! four colourings: none, by row, by column, or as a chessboard. The method relies on that.

use std::f64::consts::PI;

use num_integer::Integer;
use smallvec::SmallVec;

use crate::solver::{
    graph::search::{Neighbours, breadth_first},
    probability::space::Walk,
};

/// The longest leap that the method takes on a board of at least four leaps each way.
/// Longer ones have more eigenvalues near ±1.
const LONGEST_REACH: u32 = 6;
/// The longest that it takes on a strip less than four leaps high.
const LONGEST_REACH_ON_A_STRIP: u32 = 4;
/// The longest that it takes on a board that is less than four leaps each way.
const LONGEST_REACH_IN_A_BOX: u32 = 2;

/// One side of the board, with the places of the start and the target along it.
#[derive(Clone, Copy)]
pub struct Side {
    pub length: u32,
    pub start: u32,
    pub target: Option<u32>,
    /// The most cells that a leap crosses along it.
    pub reach: u32,
}

/// A walk on the rows and columns that it can visit.
pub struct ReducedWalk {
    /// The short side, which the rows cross, and the long one.
    pub sides: [Side; 2],
    /// How far each leap goes along each side. A leap's mirror images are listed too.
    pub leaps: SmallVec<[[u32; 2]; 8]>,
    /// How many leaps a move is drawn from, those that never fit included.
    pub choices: u32,
}

/// For each side, whether the colour alternates along it.
pub type Colouring = [bool; 2];

impl ReducedWalk {
    /// Divides out the leaps' common factors. It gives nothing if the board is not plain, or is so
    /// small for its leaps that its top eigenvalues may nearly tie.
    pub fn of(walk: &Walk) -> Option<Self> {
        if !walk.is_plain() {
            return None;
        }
        let side = |length, start, target| Side { length, start, target, reach: 0 };
        let mut sides = [
            side(walk.board.height(), walk.start.row, walk.target.map(|target| target.row)),
            side(walk.board.width(), walk.start.column, walk.target.map(|target| target.column)),
        ];
        let mut leaps: SmallVec<[_; 8]> =
            walk.leaps.iter().map(|leap| [leap.down.unsigned_abs(), leap.right.unsigned_abs()]).collect();
        // On the smaller board a leap may cease to fit, and the rest may then have a factor again.
        loop {
            for (axis, side) in sides.iter_mut().enumerate() {
                let factor = leaps.iter().fold(0, |factor, leap| leap[axis].gcd(&factor));
                if factor != 1 {
                    *side = side.every(if factor == 0 { side.length } else { factor })?;
                    leaps.iter_mut().for_each(|leap| leap[axis] /= factor.max(1));
                }
                side.reach = leaps.iter().map(|leap| leap[axis]).max()?;
            }
            if sides.iter().all(|side| side.reach < side.length) {
                break;
            }
            leaps.retain(|leap| leap[0] < sides[0].length && leap[1] < sides[1].length);
        }
        if sides[0].length > sides[1].length {
            sides.reverse();
            leaps.iter_mut().for_each(|leap| leap.reverse());
        }
        let reduced = Self { sides, leaps, choices: walk.choices };
        let longest = match sides.map(|side| side.length >= 4 * side.reach) {
            [true, true] => LONGEST_REACH,
            [false, false] => LONGEST_REACH_IN_A_BOX,
            _ => LONGEST_REACH_ON_A_STRIP,
        };
        (reduced.reach() <= longest).then_some(reduced)
    }

    /// The most cells that a leap crosses along either side.
    pub fn reach(&self) -> u32 {
        self.sides[0].reach.max(self.sides[1].reach)
    }

    /// The variance of one move along a side.
    pub fn variance(&self, axis: usize) -> f64 {
        f64::from(self.leaps.iter().map(|leap| leap[axis].pow(2)).sum::<u32>()) / self.leaps.len() as f64
    }

    /// Minus the logarithm of a bell curve's density at the target after `moves` moves, against
    /// that at its peak. The terms of the answer cancel by about this much.
    pub fn tail_depth(&self, moves: u64) -> f64 {
        let along = |axis: usize| match self.sides[axis] {
            Side { start, target: Some(target), .. } if start != target => {
                f64::from(start.abs_diff(target)).powi(2) / self.variance(axis)
            }
            _ => 0.0,
        };
        (along(0) + along(1)) / (2.0 * moves as f64)
    }

    /// A colouring that every move changes, if there is one. It mirrors the spectrum about 0.
    pub fn alternating_colouring(&self) -> Option<Colouring> {
        let colourings = [[false, true], [true, false], [true, true]];
        colourings.into_iter().find(|&colouring| self.leaps.iter().all(|&leap| is_dark(colouring, leap)))
    }

    /// Whether the piece stays on one colour of a chessboard, as a camel does.
    pub fn is_colourbound(&self) -> bool {
        self.reach() > 0 && self.leaps.iter().all(|&leap| !is_dark([true, true], leap))
    }

    /// The start's sign, 1 or −1, in a colouring.
    pub fn start_sign(&self, colouring: Colouring) -> f64 {
        if is_dark(colouring, self.sides.map(|side| side.start)) { -1.0 } else { 1.0 }
    }

    /// The target, if there is one.
    pub fn target(&self) -> Option<[u32; 2]> {
        Some([self.sides[0].target?, self.sides[1].target?])
    }

    /// Whether every square leads to every other, or for a colourbound piece, to all of its colour.
    ///
    /// It searches a corner of a few leaps each way. Overlapping copies of that cover the board.
    pub fn is_connected(&self) -> bool {
        let [height, width] = self.sides.map(|side| side.length.min(6 * side.reach + 1));
        let mut unseen = vec![true; (height * width) as usize];
        let origins = [[0, 0]].into_iter().chain(self.is_colourbound().then_some([0, 1]));
        let mark = |[row, column]: [u32; 2], _| {
            row < height && column < width && std::mem::take(&mut unseen[(row * width + column) as usize])
        };
        breadth_first(self, origins, mark).for_each(drop);
        !unseen.contains(&true)
    }

    /// A bound on the size of any negative eigenvalue of the matrix that counts moves.
    ///
    /// No eigenvalue lies below the least value of the symbol Σ cos(aθ)·cos(bφ). That is sampled on a
    /// grid, and its curvature bounds what the samples miss.
    pub fn negative_radius(&self) -> f64 {
        let samples = 8 * self.reach().max(1);
        let spacing = PI / f64::from(samples);
        let cosines: Vec<f64> = (0..2 * samples).map(|i| (spacing * f64::from(i)).cos()).collect();
        let cos = |multiple: u32| cosines[(multiple % (2 * samples)) as usize];
        let symbol = |i, j| self.leaps.iter().map(|&[a, b]| cos(a * i) * cos(b * j)).sum::<f64>();
        let least = (0..=samples).flat_map(|i| (0..=samples).map(move |j| symbol(i, j))).fold(0.0, f64::min);
        let curvature: u32 = self.leaps.iter().map(|&[a, b]| a * a + b * b).sum();
        f64::from(curvature) * spacing * spacing / 8.0 - least
    }
}

/// The board has no edges here, so a search must pass over the squares that lie off it.
impl Neighbours for ReducedWalk {
    type Vertex = [u32; 2];

    fn neighbours(&self, [row, column]: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
        let both_ways = |at: u32, step: u32| [at + step, at.wrapping_sub(step)];
        self.leaps.iter().flat_map(move |&[down, right]| {
            both_ways(row, down)
                .into_iter()
                .flat_map(move |row| both_ways(column, right).map(|column| [row, column]))
        })
    }
}

impl Side {
    /// The cells that lie a multiple of `stride` from the start, unless the target is not among them.
    fn every(self, stride: u32) -> Option<Self> {
        let offset = self.start % stride;
        self.target.is_none_or(|target| target % stride == offset).then(|| Self {
            length: (self.length - offset).div_ceil(stride),
            start: self.start / stride,
            target: self.target.map(|target| target / stride),
            ..self
        })
    }
}

/// Whether a square differs in colour from the corner, or a leap changes the colour.
pub fn is_dark(colouring: Colouring, [row, column]: [u32; 2]) -> bool {
    (colouring[0] && row % 2 == 1) != (colouring[1] && column % 2 == 1)
}
