//! What the strongly connected components of a graph say about the counts of its walks.
//!
//! The components form an acyclic graph, the condensation, and a walk passes through a chain of them.
//! By the transfer-matrix method, a chain's generating function has the denominator Π det(I − xA) over
//! its components' matrices A. So one denominator serves every chain if it has each different matrix's
//! determinant as often as any one chain does.

use super::{
    digraph::Digraph,
    matrix::{ComponentMatrix, GrowthBound},
};
use crate::{
    domain::big::{IntegerPolynomial, prelude::*},
    solver::recurrence::Bounds,
};

/// A matrix that one or more components have.
#[derive(Clone, Debug)]
struct Factor {
    matrix: ComponentMatrix,
    growth: GrowthBound,
    /// A bound on the mean of log₂(1 + |λ|) over its eigenvalues λ.
    root_bits: f64,
    /// The most components of one chain that have it.
    multiplicity: usize,
}

/// The components of a graph, summed up.
#[derive(Clone, Debug)]
pub struct Condensation {
    factors: Vec<Factor>,
    /// The most vertices of one chain that lie on no cycle.
    transient: usize,
    /// The most components of one chain that have a cycle.
    cyclic: usize,
    /// log₂ of a bound on the choices of where a walk leaves each component, and by which edge.
    route_bits: f64,
    /// The most edges from one vertex, and at least 1.
    max_degree: f64,
    /// The greatest common divisor of the lengths of all cycles, or 1 if there is none.
    period: usize,
}

impl Condensation {
    pub fn new(graph: &Digraph) -> Self {
        let components = graph.components();
        let mut places = vec![(0, 0); graph.len()];
        for (component, members) in components.iter().enumerate() {
            members.iter().enumerate().for_each(|(place, &vertex)| places[vertex] = (component, place));
        }

        // For each component: the components after it, its factor if it has a cycle, and its share of the route.
        let (mut dag, mut factor_of, mut route_bits) = (Digraph::default(), Vec::new(), Vec::new());
        let (mut factors, mut columns) = (Vec::new(), Vec::new());
        for (component, members) in components.iter().enumerate() {
            let (mut inside, mut later, mut most_exits) = (Digraph::default(), Vec::new(), 0);
            for &vertex in members {
                for (other, place) in graph.next(vertex).map(|next| places[next]) {
                    if other == component { columns.push(place) } else { later.push(other) }
                }
                most_exits = most_exits.max(graph.next(vertex).len() - columns.len());
                columns.sort_unstable();
                inside.push(columns.drain(..));
            }
            later.sort_unstable();
            later.dedup();
            dag.push(later);
            let factor = (inside.edges() > 0).then(|| find_or_add(&mut factors, ComponentMatrix(inside)));
            let walks = factor.map_or(1.0, |factor| factors[factor].growth.factor);
            route_bits.push((walks * (1 + most_exits) as f64).log2());
            factor_of.push(factor);
        }

        let most_on_a_chain = |counts: &dyn Fn(Option<usize>) -> bool| {
            heaviest_path(&dag, |component| usize::from(counts(factor_of[component])))
        };
        for (index, factor) in factors.iter_mut().enumerate() {
            factor.multiplicity = most_on_a_chain(&|factor| factor == Some(index));
        }
        Self {
            transient: most_on_a_chain(&|factor| factor.is_none()),
            cyclic: most_on_a_chain(&|factor| factor.is_some()),
            route_bits: heaviest_path(&dag, |component| route_bits[component]),
            max_degree: (0..graph.len()).map(|vertex| graph.next(vertex).len()).fold(1, usize::max) as f64,
            period: factors.iter().map(|factor| factor.matrix.period()).fold(0, num_integer::gcd).max(1),
            factors,
        }
    }

    /// The most vertices of any walk, if there is no cycle.
    pub fn longest_walk(&self) -> Option<u64> {
        self.factors.is_empty().then_some(self.transient as u64)
    }

    /// The different matrices of the components that have a cycle.
    pub fn matrices(&self) -> impl Iterator<Item = &ComponentMatrix> {
        self.factors.iter().map(|factor| &factor.matrix)
    }

    /// A denominator of the generating function of the counts.
    pub fn denominator(&self) -> IntegerPolynomial {
        let powers =
            self.factors.iter().map(|factor| factor.matrix.denominator().pow(factor.multiplicity as u64));
        powers
            .fold(IntegerPolynomial::from_coefficients_asc(vec![1.into()]), |product, power| product * power)
    }

    /// The most early counts that the denominator's recurrence never looks back to.
    pub fn transient(&self) -> usize {
        self.transient
    }

    /// Bounds on that recurrence, and on the walks of up to `length` vertices from any one vertex.
    pub fn bounds(&self, length: u64) -> Bounds {
        let length = length.max(1) as f64;
        let bits_per_term = self.factors.iter().map(|factor| factor.growth.rate).fold(1.0, f64::max).log2();
        // A count can exceed growth^length, and the smaller of two bounds holds. A walk chooses its route,
        // and how long it stays in each cyclic component but the last. And it has at most
        // degree^length choices in all.
        let by_route = self.route_bits + self.cyclic.saturating_sub(1) as f64 * length.log2();
        let by_degree = length * (self.max_degree.log2() - bits_per_term).max(0.0);

        let order = |factor: &Factor| factor.multiplicity * factor.matrix.size();
        Bounds {
            order: self.factors.iter().map(order).sum(),
            stride: self.period,
            coefficient_bits: self.factors.iter().map(|factor| order(factor) as f64 * factor.root_bits).sum(),
            bits_per_term,
            spare_bits: by_route.min(by_degree),
        }
    }
}

/// The index of the factor that has `matrix`, which is added if there is none yet.
fn find_or_add(factors: &mut Vec<Factor>, matrix: ComponentMatrix) -> usize {
    factors.iter().position(|factor| factor.matrix == matrix).unwrap_or_else(|| {
        let growth = matrix.growth_bound();
        let root_bits = (1.0 + matrix.typical_root().min(growth.rate)).log2();
        factors.push(Factor { matrix, growth, root_bits, multiplicity: 0 });
        factors.len() - 1
    })
}

/// The largest sum of the weights along a path, in a graph whose edges all lead to later vertices.
fn heaviest_path<W>(dag: &Digraph, weight: impl Fn(usize) -> W) -> W
where
    W: Copy + Default + PartialOrd + std::ops::Add<Output = W>,
{
    let heavier = |a: W, b: W| if b > a { b } else { a };
    let mut from = vec![W::default(); dag.len()];
    for vertex in (0..dag.len()).rev() {
        from[vertex] = weight(vertex) + dag.next(vertex).map(|next| from[next]).fold(W::default(), heavier);
    }
    from.into_iter().fold(W::default(), heavier)
}
