//! A running solve's link to whoever started it.

use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

use super::{cost::Cost, simd::Isa};
use crate::domain::{Code, Refusal};

/// Why a solve ended without an answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Halt {
    /// Nobody waits for it any longer.
    #[error("the solve was cancelled")]
    Cancelled,
    /// It needs this much beyond its plan, and is to be admitted again with that.
    #[error("the solve needs more than it was granted")]
    NeedsMore(Cost),
    /// The method found that it cannot bound its error.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl Halt {
    /// Whether the fault is the service's own, such as a panic.
    pub fn is_bug(&self) -> bool {
        matches!(self, Self::Refused(refusal) if refusal.code == Code::Internal)
    }
}

/// The right to run one more thread, until it is dropped.
pub type Lease = Box<dyn Send>;

/// The workers, as a solve sees them.
pub trait WorkerSource: Send + Sync {
    /// Takes a worker if one is idle and no other solve waits for it.
    fn borrow(&self) -> Option<Lease>;
}

/// What a solve may spend beyond its plan, on a fallback or on an iteration that is slow to converge.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// What it may spend at once.
    pub granted: Cost,
    /// The most that it could be granted by asking.
    pub limit: Cost,
}

impl Allowance {
    /// For a solve that shares the machine with no other, and so need not ask.
    pub fn outright(limit: Cost) -> Self {
        Self { granted: limit, limit }
    }
}

impl Default for Allowance {
    /// About what a server with the default flags would allow.
    fn default() -> Self {
        Self::outright(Cost::new(1e10, 5e8))
    }
}

/// Lets a solve be stopped, report its progress, borrow an idle worker, and go beyond its plan.
#[derive(Default)]
pub struct Job {
    cancelled: AtomicBool,
    /// The checkpoints that the solve may still pass once it is cancelled. Only tests grant any.
    grace: AtomicI64,
    /// The bits of an `f64`.
    progress: AtomicU64,
    workers: Option<Box<dyn WorkerSource>>,
    isa: Option<Isa>,
    /// The allowance, and how much of it is spent.
    spending: Mutex<(Allowance, Cost)>,
}

impl Job {
    /// A job that may borrow from `workers`. The default one runs on its own thread alone.
    pub fn with_workers(workers: impl WorkerSource + 'static) -> Self {
        Self { workers: Some(Box::new(workers)), ..Self::default() }
    }

    /// A job that uses `isa` in place of the best instruction set, so that each can be tested.
    pub fn with_isa(isa: Isa) -> Self {
        Self { isa: Some(isa), ..Self::default() }
    }

    /// The instruction set to use.
    pub fn isa(&self) -> Isa {
        self.isa.unwrap_or_else(Isa::best)
    }

    /// Asks the solve to stop.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// A job that passes that many checkpoints and stops at the next, so that a test can cancel a
    /// solve at an exact point of its work.
    pub fn cancelled_after(checkpoints: i64) -> Self {
        Self { cancelled: true.into(), grace: checkpoints.into(), ..Self::default() }
    }

    /// How many of [those checkpoints](Self::cancelled_after) are left. Each that fails takes it
    /// further below zero.
    pub fn checkpoints_left(&self) -> i64 {
        self.grace.load(Relaxed)
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        f64::from_bits(self.progress.load(Relaxed))
    }

    /// A point at which the solve can stop. Long loops pass one every few milliseconds.
    #[inline]
    pub fn checkpoint(&self) -> Result<(), Halt> {
        let stops = self.cancelled.load(Relaxed) && self.grace.fetch_sub(1, Relaxed) <= 0;
        if stops { Err(Halt::Cancelled) } else { Ok(()) }
    }

    /// A [checkpoint](Self::checkpoint) that also reports `done` steps out of `total`.
    #[inline]
    pub fn advance(&self, done: u64, total: u64) -> Result<(), Halt> {
        self.progress.store((done as f64 / total.max(1) as f64).to_bits(), Relaxed);
        self.checkpoint()
    }

    /// Sets the allowance of the solve that is about to run.
    pub fn allow(&self, allowance: Allowance) {
        *self.spending.lock() = (allowance, Cost::default());
    }

    /// Charges work that the plan left out, and tells whether it is within the limit. The memory of
    /// the work that was charged before must have been freed.
    ///
    /// Fails with [`Halt::NeedsMore`], if it is within the limit but has not been granted.
    pub fn afford(&self, more: Cost) -> Result<bool, Halt> {
        let (allowance, spent) = &mut *self.spending.lock();
        let total = Cost::new(spent.nanos + more.nanos, spent.bytes.max(more.bytes));
        let fits = |bound: Cost| total.nanos <= bound.nanos && total.bytes <= bound.bytes;
        match (fits(allowance.limit), fits(allowance.granted)) {
            (false, _) => Ok(false),
            (true, false) => Err(Halt::NeedsMore(total)),
            (true, true) => {
                *spent = total;
                Ok(true)
            }
        }
    }

    /// An idle worker, to be held for some milliseconds only: other solves may come to need it.
    pub fn borrow_worker(&self) -> Option<Lease> {
        self.workers.as_ref()?.borrow()
    }
}

/// Bounds the steps of an iteration whose plan is only a forecast. Steps past the forecast are
/// charged to the job, in instalments that grow.
#[derive(Clone, Copy)]
pub struct StepLimit {
    /// The steps that are paid for.
    pub paid: u64,
    /// The step at which to give up, whatever can be afforded.
    pub most: u64,
    /// The time of one step, and the memory that it adds.
    pub step: Cost,
}

impl StepLimit {
    /// Whether another step may follow the `done` ones.
    ///
    /// Fails if the job must first be granted more.
    pub fn allows_more(&mut self, done: u64, job: &Job) -> Result<bool, Halt> {
        // If four times the steps cannot be afforded, twice the steps may be.
        for factor in [4, 2] {
            let next = self.most.min(factor * self.paid);
            if done >= self.paid && next > done {
                let more =
                    Cost::new(self.step.nanos * (next - self.paid) as f64, self.step.bytes * next as f64);
                self.paid = if job.afford(more)? { next } else { self.paid };
            }
        }
        Ok(done < self.paid)
    }
}
