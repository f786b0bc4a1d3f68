//! The jump, or transfer-matrix method: the counts obey a linear recurrence, and the answer is a far term of it.
//!
//! By the Cayley–Hamilton theorem, the recurrence's order d is at most the number of vertices. It is
//! derived from the graph's components, where the plan has them: that divides nothing, so any modulus
//! serves. Otherwise the Berlekamp–Massey algorithm finds it from the first 2d counts. That divides, so it
//! works on residues only if the modulus is prime, in O(d²), and else on exact counts, in O(d³).
//!
//! Cost: a sweep of d or 2d steps, and O(d² log k) multiplications for the jump itself. Exact.

use super::{
    cost::{CountSize, sequences_cost},
    sweep::sequences,
    task::{Counting, Goal},
    walks::Walks,
};
use crate::{
    domain::{
        Modulus,
        big::{Integer, IntegerPolynomial, Natural, prelude::*},
    },
    solver::{
        Cost, Halt, Job, big,
        calibration::counting::characteristic_polynomial as time,
        graph::{ComponentMatrix, Condensation},
        planner::{Algorithm, Estimate},
        recurrence::{Bounds, Recurrence},
    },
};

/// The highest order of a recurrence that is ever sought.
pub const HIGHEST_ORDER: usize = 4000;
/// Multiplying out the denominator holds up to this many copies of each coefficient.
const COEFFICIENT_COPIES: f64 = 8.0;
/// Each initial term is held as a count and as an integer, in lists that may have doubled.
const INITIAL_TERM_COPIES: f64 = 4.0;

/// Jumps along the linear recurrence of the counts.
pub struct Jump;

impl<T: Counting> Algorithm<T> for Jump {
    fn estimate(&self, task: &T) -> Option<Estimate> {
        let goal = task.goal();
        let (bounds, finding) = match task.condensation() {
            Some(condensation) => deriving_cost(task, condensation)?,
            None => searching_cost(task)?,
        };
        Some((task.building_cost() + finding + far_terms_cost(&bounds, goal)).into())
    }

    fn run(&self, task: &T, job: &Job) -> Result<Vec<Natural>, Halt> {
        let goal = task.goal();
        let recurrences = match task.condensation() {
            Some(condensation) => derived_recurrences(task, condensation, job)?,
            None => vec![searched_recurrence(task, job)?],
        };
        far_terms(&recurrences, goal, job)
    }
}

/// The count of each group, from its recurrence.
pub fn far_terms(recurrences: &[Recurrence], goal: Goal, job: &Job) -> Result<Vec<Natural>, Halt> {
    Ok(match goal.modulus {
        Some(modulus) => Recurrence::terms_modulo(recurrences, goal.steps, modulus, job)?
            .into_iter()
            .map(Natural::from)
            .collect(),
        None => {
            Recurrence::terms(recurrences, goal.steps, job)?.into_iter().map(Integer::unsigned_abs).collect()
        }
    })
}

#[inline]
pub fn far_terms_cost(bounds: &Bounds, goal: Goal) -> Cost {
    match goal.modulus {
        Some(_) => bounds.terms_modulo_cost(goal.rows(), goal.groups as f64),
        None => bounds.terms_cost(goal.rows(), goal.groups as f64),
    }
}

/// The recurrence of each group, whose coefficients come from the determinants of the graph's components.
pub fn derived_recurrences(
    task: &impl Counting,
    condensation: &Condensation,
    job: &Job,
) -> Result<Vec<Recurrence>, Halt> {
    let goal = task.goal();
    let Bounds { order, stride, .. } = goal.widen(task.bounds(goal.steps));
    let mut denominator = condensation.denominator();
    if goal.up_to {
        let mut running_sum = vec![Integer::ZERO; stride + 1];
        (running_sum[0], running_sum[stride]) = (Integer::ONE, -Integer::ONE);
        denominator *= IntegerPolynomial::from_coefficients_asc(running_sum);
    }
    let coefficients: Vec<_> = denominator.into_coefficients_asc().into_iter().skip(1).map(|c| -c).collect();
    let steps = (order + task.transient()).saturating_sub(1) as u64;
    let initial = sequences(&task.walks(job)?, Goal { steps, ..goal }, job)?;
    Ok(initial.into_iter().map(|counts| Recurrence::new(coefficients.clone(), integers(counts))).collect())
}

/// Bounds on the [derived recurrences](derived_recurrences) and their cost, unless a determinant is out of range.
fn deriving_cost(task: &impl Counting, condensation: &Condensation) -> Option<(Bounds, Cost)> {
    let goal = task.goal();
    let mut bounds = goal.widen(task.bounds(goal.steps));
    let (order, groups) = (bounds.order as f64, goal.groups as f64);
    let determinants: Cost = condensation.matrices().map(ComponentMatrix::denominator_cost).sum();
    let product = Cost::new(
        time::SETUP_NANOS + time::COEFFICIENT_NANOS * order,
        (COEFFICIENT_COPIES + groups) * order * big::bytes(bounds.coefficient_bits),
    );

    let early = Goal { steps: (bounds.order + task.transient()).saturating_sub(1) as u64, ..goal };
    let term_bytes = INITIAL_TERM_COPIES * CountSize::of(task, early).largest_bytes();
    let terms = Cost::new(time::INITIAL_TERM_NANOS, term_bytes) * (early.rows() as f64 * groups);

    if bounds.bits_per_term == 0.0 {
        // Every root then has modulus 1, and each repeated root multiplies the jump's weights by the length.
        bounds.spare_bits += order / bounds.stride as f64 * (goal.rows() as f64).log2();
    }
    let cost = determinants + product + sequences_cost(task, early) + terms;
    condensation.matrices().all(ComponentMatrix::denominator_fits).then_some((bounds, cost))
}

/// The shortest recurrence of the one group's counts, or of their residues modulo a prime.
fn searched_recurrence(task: &impl Counting, job: &Job) -> Result<Recurrence, Halt> {
    let prime = prime_modulus(task.goal());
    let terms = determining_terms(task, &smallest_walks(task, job)?, prime, job)?;
    match prime {
        Some(prime) => Recurrence::shortest_modulo(&terms, prime, job),
        None => Recurrence::shortest(&terms, job),
    }
}

/// Bounds on the [searched recurrence](searched_recurrence) and its cost, unless its order may be too
/// high, or its sweep would reach the goal anyway.
fn searching_cost(task: &impl Counting) -> Option<(Bounds, Cost)> {
    let (goal, bounds) = (task.goal(), shortest_bounds(task));
    let longest_sum = goal.modulus.map_or(u64::MAX, Modulus::longest_sum);
    let order = bounds.order as u64;
    (goal.groups == 1 && bounds.order <= HIGHEST_ORDER && order < longest_sum && 2 * order < goal.steps).then(
        || {
            let prime = prime_modulus(goal);
            let search = if prime.is_some() { bounds.shortest_modulo_cost() } else { bounds.shortest_cost() };
            (
                Bounds { order: bounds.order - task.transient(), ..bounds },
                determining_cost(task, prime) + search,
            )
        },
    )
}

fn prime_modulus(goal: Goal) -> Option<Modulus> {
    goal.modulus.filter(|modulus| modulus.get().is_prime())
}

/// Bounds on the shortest recurrence of the counts, whose order here includes the transient terms. That
/// of their running sums has no stride.
pub fn shortest_bounds(task: &impl Counting) -> Bounds {
    let goal = task.goal();
    let order = task.bounds(0).order.saturating_add(task.transient());
    let bounds = task.bounds((order as u64).saturating_mul(2));
    goal.widen(Bounds { order, stride: if goal.up_to { 1 } else { bounds.stride }, ..bounds })
}

/// The walks of `task`, refined unless the plan knows their components, and so has done that already.
pub fn smallest_walks(task: &impl Counting, job: &Job) -> Result<Walks, Halt> {
    let walks = task.walks(job)?;
    if task.condensation().is_some() { Ok(walks) } else { walks.refined(job) }
}

/// The first counts of the one group: twice as many as their recurrence's order can be, which determine it.
pub fn determining_terms(
    task: &impl Counting,
    walks: &Walks,
    modulus: Option<Modulus>,
    job: &Job,
) -> Result<Vec<Integer>, Halt> {
    let vertices: usize = walks.layers.iter().map(|layer| layer.edges.len()).sum();
    let order = shortest_bounds(task).order.min(vertices + usize::from(task.goal().up_to));
    let early = Goal { steps: 2 * order.max(1) as u64 - 1, modulus, ..task.goal() };
    Ok(integers(sequences(walks, early, job)?.swap_remove(0)))
}

/// The cost of refining the walks, and of their [determining terms](determining_terms).
pub fn determining_cost(task: &impl Counting, modulus: Option<Modulus>) -> Cost {
    let order = shortest_bounds(task).order;
    let early = Goal { steps: 2 * order as u64, modulus, ..task.goal() };
    Walks::refining_cost(order as f64, task.table_size(early).mean_degree()) + sequences_cost(task, early)
}

fn integers(counts: Vec<Natural>) -> Vec<Integer> {
    counts.into_iter().map(Integer::from).collect()
}
