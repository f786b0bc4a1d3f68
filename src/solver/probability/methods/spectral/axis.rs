//! The basis along one side of the board, and what a leap along that side does in it.
//!
//! Let Cₐ average the two cells that lie a cells away. On the sines sin(xθ), with θ = jπ/(n+1), it
//! would be the diagonal cos(aθ) if a leap off the board came back mirrored and negated. Undoing
//! that adds a Hankel matrix on the first a − 1 cells of each edge. So Cₐ = diag(cos aθ) + U·Hₐ·Uᵀ.

use std::f64::consts::PI;

use faer::Mat;

use super::{
    quadrature::{Angle, GaussRule},
    reduced::Side,
    resolution::{Panel, Resolution},
};

/// What mirroring the side does to a function on it. A move keeps the two kinds apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// It stays the same. These are the modes 1, 3, 5, ….
    Even,
    /// It changes sign. These are the modes 2, 4, 6, ….
    Odd,
}

impl Symmetry {
    /// The symmetry of such a function once every other cell of `length` is negated.
    pub fn alternated(self, length: u32) -> Self {
        if (self == Self::Even) == (length % 2 == 1) { Self::Even } else { Self::Odd }
    }

    fn first_mode(self) -> u32 {
        if self == Self::Even { 1 } else { 2 }
    }
}

/// A cosine as `sign`·(1 − `versine`), which keeps the digits of its distance from ±1.
#[derive(Clone, Copy)]
pub struct Cosine {
    pub sign: f64,
    pub versine: f64,
}

impl Cosine {
    pub fn value(self) -> f64 {
        self.sign * (1.0 - self.versine)
    }

    /// 1 − `sign`·cosine.
    pub fn gap(self, sign: f64) -> f64 {
        if sign * self.sign > 0.0 { self.versine } else { 2.0 - self.versine }
    }
}

/// A sine mode, or a Gauss node that stands for many.
#[derive(Clone, Copy)]
struct Mode {
    /// θ, or for a mode that is held from the far end, π − θ.
    angle: f64,
    is_far: bool,
    /// The root of its weight, times the factor that gives a sine the length 1.
    scale: f64,
}

/// The modes from one end of the spectrum: each panel, with its rule unless it is kept whole.
type Panels = Vec<(Panel, Option<GaussRule>)>;

/// An orthonormal basis for the functions on one side.
#[derive(Clone)]
pub struct Axis {
    length: u32,
    /// The modes in the order of θ. There are none if the basis is the cells themselves.
    modes: Vec<Mode>,
    /// The panels that count from 0, and those that count from π.
    panels: [Panels; 2],
    /// The matrix U: the coefficients of each cell on the edge, as columns.
    pub edges: Mat<f64>,
}

impl Axis {
    /// The cells themselves, for both symmetries. All of them count as the edge.
    pub fn cells(side: Side) -> Self {
        let edges = Mat::identity(side.length as usize, side.length as usize);
        Self { length: side.length, modes: Vec::new(), panels: Default::default(), edges }
    }

    /// The sine modes of one symmetry, for moves that have this `variance` along the side.
    pub fn sines(side: Side, symmetry: Symmetry, variance: f64, resolution: &Resolution) -> Self {
        let length = side.length;
        let panels = |symmetry: Symmetry, last| -> Panels {
            let rule = |modes| (modes > resolution.nodes).then(|| GaussRule::new(modes, resolution.nodes));
            let panels = resolution.panels(length, variance, symmetry.first_mode(), last);
            panels.map(|panel| (panel, rule(panel.modes))).collect()
        };
        let panels = if resolution.has_two_peaks {
            // The two halves are laid out alike, with any mode at π/2 alone between them.
            let (mut near, middle) = (panels(symmetry, length / 2), length.div_ceil(2));
            if length % 2 == 1 && middle % 2 == symmetry.first_mode() % 2 {
                near.push((Panel { first: middle, modes: 1 }, None));
            }
            [near, panels(symmetry.alternated(length), length / 2)]
        } else {
            [panels(symmetry, length), Vec::new()]
        };

        let (unit, norm) = (PI / f64::from(length + 1), (2.0 / f64::from(length + 1)).sqrt());
        let modes = in_order(&panels, |is_far, panel, rule, modes| {
            let mode = |(node, root): (f64, f64)| Mode {
                angle: (f64::from(panel.first) + 2.0 * node) * unit,
                is_far,
                scale: root * norm,
            };
            match rule {
                Some(rule) => modes.extend(rule.nodes().map(mode)),
                None => modes.extend((0..panel.modes).map(|i| mode((i.into(), 1.0)))),
            }
        });
        let edges = Mat::from_fn(modes.len(), side.reach.saturating_sub(1) as usize, |i, cell| {
            let Mode { angle, is_far, scale } = modes[i];
            sign(is_far && cell % 2 == 1) * scale * ((cell + 1) as f64 * angle).sin()
        });
        Self { length, modes, panels, edges }
    }

    /// The number of coefficients.
    pub fn size(&self) -> usize {
        self.edges.nrows()
    }

    /// Whether the basis is the cells themselves.
    pub fn is_cells(&self) -> bool {
        self.modes.is_empty()
    }

    /// Whether coefficient `index` belongs to the peak at π.
    pub fn is_far(&self, index: usize) -> bool {
        self.modes[index].is_far
    }

    /// Entry `index` of the diagonal part of Cₐ, for a = `leap`.
    pub fn cosine(&self, leap: u32, index: usize) -> Cosine {
        self.modes.get(index).map_or(Cosine { sign: 1.0, versine: 1.0 }, |mode| Cosine {
            sign: sign(mode.is_far && leap % 2 == 1),
            versine: 2.0 * (f64::from(leap) * mode.angle / 2.0).sin().powi(2),
        })
    }

    /// The matrix Hₐ, for a = `leap`.
    pub fn edge_block(&self, leap: u32) -> Mat<f64> {
        let (depth, leap) = (self.edges.ncols(), leap as usize);
        if self.is_cells() {
            Mat::from_fn(depth, depth, |x, y| f64::from(x + leap == y).midpoint((y + leap == x).into()))
        } else {
            Mat::from_fn(depth, depth, |x, y| f64::from(x + y + 2 == leap))
        }
    }

    /// The coefficients of the function that is 1 on one cell.
    pub fn cell(&self, cell: u32) -> Vec<f64> {
        if self.is_cells() {
            return (0..self.length).map(|x| f64::from(x == cell)).collect();
        }
        let step = Angle { numerator: (cell + 1).into(), denominator: (self.length + 1).into() };
        let norm = (2.0 / f64::from(self.length + 1)).sqrt();
        in_order(&self.panels, |is_far, Panel { first, modes }, rule, values| {
            let (scale, at) = (norm * sign(is_far && cell % 2 == 1), |mode: u32| step.times(mode.into()));
            match rule {
                Some(rule) => {
                    values.extend(rule.wave_weights(at(first + modes - 1), step).iter().map(|x| scale * x));
                }
                None => values.extend((0..modes).map(|i| scale * at(first + 2 * i).sin())),
            }
        })
    }

    /// The coefficients of 1, 1, 1, …, or of 1, −1, 1, …, which must have this basis's symmetry.
    pub fn ones(&self, alternating: bool) -> Vec<f64> {
        if self.is_cells() {
            return (0..self.length).map(|x| sign(alternating && x % 2 == 1)).collect();
        }
        let coefficient = |mode: &Mode| {
            let tangent = (mode.angle / 2.0).tan();
            mode.scale * if mode.is_far == alternating { tangent.recip() } else { tangent }
        };
        self.modes.iter().map(coefficient).collect()
    }

    /// Negates every other cell of a function, which swaps θ with π − θ. The basis must have two
    /// peaks or be the cells, and the result is in the basis of the [alternated](Symmetry::alternated) symmetry.
    pub fn alternate(&self, function: &mut [f64]) {
        if self.is_cells() {
            function.iter_mut().skip(1).step_by(2).for_each(|x| *x = -*x);
        } else {
            function.reverse();
        }
    }
}

/// What `append` lists for each panel, in the order of θ. It is told whether the panel counts from π.
fn in_order<T>(
    panels: &[Panels; 2],
    append: impl Fn(bool, Panel, Option<&GaussRule>, &mut Vec<T>),
) -> Vec<T> {
    let [mut near, far] = [false, true].map(|is_far| {
        let mut values = Vec::new();
        for (panel, rule) in &panels[usize::from(is_far)] {
            append(is_far, *panel, rule.as_ref(), &mut values);
        }
        values
    });
    near.extend(far.into_iter().rev());
    near
}

fn sign(is_negative: bool) -> f64 {
    if is_negative { -1.0 } else { 1.0 }
}
