//! The move by which a given share of the walks has fallen off the board.
//!
//! Survival never rises with k, so the answer is found by narrowing a bracket. Every algorithm gives
//! many points of a curve for the price of its last, so each round tries hundreds of them, and the
//! planner chooses its algorithm. Cost: one to four curves.

use std::f64::consts::PI;

use super::survival::survival;
use crate::{
    domain::Refusal,
    solver::{Cost, Halt, Job, Plan, probability::space::Walk, scaled::rounded_up},
};

/// The numbers of moves that one round tries.
const POINTS: u64 = 512;
/// A round that looks for the answer's order of magnitude spans this ratio.
const RATIO: u64 = 8;
/// A survival that exceeds the threshold by less than this share ties with it. Rounding stays below
/// that, so an exact tie counts as reached.
const TIE: f64 = 2e-10;
/// The search ends when the bracket is one move wide, or narrower than its upper end divided by this.
const RESOLUTION: u64 = 100_000_000;
/// The most moves that the first round tries on a board with blocked squares.
const FIRST_GUESS_AMONG_BLOCKED: u64 = 64;

/// The answer lies above `short`, and at or below `enough` once such a number is known.
#[derive(Clone, Copy)]
struct Bracket {
    short: u64,
    enough: Option<u64>,
}

/// Plans the least number of moves by which `percentile` per cent of the walks, from 1 to 99, have fallen
/// off. The walk has no target. Past 10^8 moves, the result may be too large by a relative 10^−8.
pub fn percentile(walk: Walk, percentile: u64) -> Plan<u64> {
    let threshold = (100 - percentile) as f64 / 100.0;
    let guess = guess(&walk, threshold);
    let first = Bracket { short: 0, enough: None }.points(guess);
    let round = survival(walk.clone(), &first, None).cost;
    let rounds = guess.min(RESOLUTION).ilog(POINTS) + 2;
    let cost = Cost { nanos: f64::from(rounds) * round.nanos, ..round };
    Plan::new(cost, move |job| search(&walk, threshold, guess, cost, job))
}

/// The least number of moves after which the survival is at most `threshold`. Rounds beyond what the
/// plan has `paid` for are charged to the job.
fn search(walk: &Walk, threshold: f64, guess: u64, mut paid: Cost, job: &Job) -> Result<u64, Halt> {
    let mut bracket = Bracket { short: 0, enough: None };
    loop {
        let moves = bracket.points(guess);
        let round = survival(walk.clone(), &moves, None);
        let cost = round.cost;
        let unpaid = Cost::new((cost.nanos - paid.nanos).max(0.0), (cost.bytes - paid.bytes).max(0.0));
        paid.nanos = (paid.nanos - cost.nanos).max(0.0);
        if (unpaid.nanos > 0.0 || unpaid.bytes > 0.0) && !job.afford(unpaid)? {
            let detail = format!(
                "The percentile lies past {} moves, and finding it would pass the limits on time or memory. \
                     Send a smaller `percentile`, or a smaller board.",
                bracket.short
            );
            return Err(Refusal::unsupported("percentile", detail).into());
        }
        let (survivals, _) = round.run(job)?;
        let short = survivals.partition_point(|survival| survival.to_f64() > threshold * (1.0 + TIE));
        bracket.short = moves[..short].last().copied().unwrap_or(bracket.short);
        bracket.enough = moves.get(short).copied().or(bracket.enough);
        if let Some(enough) = bracket.enough.filter(|&end| end - bracket.short <= (end / RESOLUTION).max(1)) {
            return Ok(enough);
        }
    }
}

impl Bracket {
    /// The numbers of moves to try next, in ascending order.
    fn points(self, guess: u64) -> Vec<u64> {
        let last = self.enough.map_or(guess.max(self.short.saturating_mul(2)), |enough| enough - 1);
        let floor = if last - self.short <= POINTS { self.short } else { self.short.max(last / RATIO) };
        let step = (last - floor).div_ceil(POINTS);
        (0..(last - floor).div_ceil(step)).rev().map(|back| last - back * step).collect()
    }
}

/// A number of moves that is usually a little too many, from the way in which heat leaves a
/// half-plane, a quadrant and a strip.
fn guess(walk: &Walk, threshold: f64) -> u64 {
    // A walk that leaves lands about this far past the last square.
    let reach = f64::from(walk.longest_steps().1 + 1) / 2.0;
    let to_edge = |cell: u32, side: u32| f64::from(cell.min(side - 1 - cell)) + reach;
    let (down, across) =
        (to_edge(walk.start.row, walk.board.height()), to_edge(walk.start.column, walk.board.width()));
    let half_plane = 2.0 / PI * (down.min(across) / threshold).powi(2);
    let quadrant = 2.0 / PI * down * across / threshold;
    let strip = 2.0 * ((f64::from(walk.board.height()) + reach) / PI).powi(2) * (4.0 / PI / threshold).ln();
    let guess = rounded_up(1.1 * half_plane.min(quadrant).min(strip) / walk.variance().max(0.5)) + 2;
    // Blocked squares may end the walk far sooner, and a guess that is too short is doubled cheaply.
    if walk.is_plain() { guess } else { guess.min(FIRST_GUESS_AMONG_BLOCKED) }
}
