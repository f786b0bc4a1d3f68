//! The one place where an algorithm is chosen, for the board and for the dialer.
//!
//! Each kind of [`Task`] has a table of [`Line`]s, in the `methods/mod.rs` of its folder. The planner asks
//! each line for an estimate, and takes the cheapest that is not doubtful. The choice is kept as a value,
//! so the algorithm that was priced is the one that runs. If it withholds its result, the next cheapest
//! follows as a fallback, which is charged to the job.

use super::{
    calibration::board::overhead::PLANNING_NANOS,
    cost::Cost,
    job::{Halt, Job},
    plan::Plan,
};
use crate::domain::Refusal;

/// A kind of work, for which there are several algorithms.
pub trait Task: Send + 'static {
    /// The keywords by which a caller forces a method, and by which an answer names it.
    type Method: Copy + PartialEq + Send + Sync;
    /// What an algorithm returns.
    type Output;

    /// The estimate below which asking the other algorithms would take longer than they could save.
    const CHEAP_ENOUGH_NANOS: f64 = PLANNING_NANOS;
}

/// A way to carry out tasks of the kind `T`. The planner calls both functions with the same task.
pub trait Algorithm<T: Task>: Sync {
    /// What [`run`](Self::run) would take, or `None` if the algorithm does not apply to the task.
    /// It counts operations and does none of them, so it takes microseconds at any size.
    fn estimate(&self, task: &T) -> Option<Estimate>;

    /// Does the work. An algorithm withholds any result whose error it cannot bound.
    fn run(&self, task: &T, job: &Job) -> Result<T::Output, Halt>;
}

/// What an algorithm expects of a task.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// The time and the memory.
    pub cost: Cost,
    /// Whether it is likely to withhold a result. The planner then takes it only as a last resort.
    pub doubtful: bool,
}

impl From<Cost> for Estimate {
    fn from(cost: Cost) -> Self {
        Self { cost, doubtful: false }
    }
}

/// A line of a table of methods.
pub struct Line<T: Task> {
    /// The keyword that forces it.
    method: Option<T::Method>,
    /// Whether the planner may take it without being forced to.
    automatic: bool,
    /// An algorithm, after its special cases. The first that applies stands for the line.
    variants: Variants<T>,
}

type Variants<T> = &'static [&'static dyn Algorithm<T>];

/// A line that the planner may take by itself, and that `method` forces.
pub const fn auto<T: Task>(method: T::Method, variants: Variants<T>) -> Line<T> {
    Line { method: Some(method), automatic: true, variants }
}

/// A line that runs only when `method` forces it.
pub const fn on_request<T: Task>(method: T::Method, variants: Variants<T>) -> Line<T> {
    Line { method: Some(method), automatic: false, variants }
}

/// A line that the planner may take by itself, and that has no keyword.
pub const fn unnamed<T: Task>(variants: Variants<T>) -> Line<T> {
    Line { method: None, automatic: true, variants }
}

/// The lines of the table that may still be chosen for a task.
pub struct Shortlist<T: Task> {
    table: &'static [Line<T>],
    /// Bit i is set if line i is on the list.
    members: u32,
}

impl<T: Task> Shortlist<T> {
    /// The lines of the `forced` method, or with none, those that the planner may take by itself.
    pub fn new(table: &'static [Line<T>], forced: Option<T::Method>) -> Self {
        let allowed = |line: &Line<T>| if forced.is_some() { line.method == forced } else { line.automatic };
        let members = table.iter().rev().fold(0, |members, line| members << 1 | u32::from(allowed(line)));
        Self { table, members }
    }

    /// The cheapest algorithm for `task`. One that is not doubtful comes before any that is.
    pub fn cheapest(&self, task: &T) -> Option<Choice<T>> {
        let rank = |choice: &Choice<T>| (choice.estimate.doubtful, choice.estimate.cost.nanos);
        let mut best: Option<Choice<T>> = None;
        for choice in self.choices(task) {
            if rank(&choice) < (false, T::CHEAP_ENOUGH_NANOS) {
                return Some(choice);
            }
            if best.as_ref().is_none_or(|best| rank(&choice) < rank(best)) {
                best = Some(choice);
            }
        }
        best
    }

    /// The plan to do `task` by the cheapest algorithm, if any applies.
    pub fn plan(&self, task: T) -> Option<Plan<T::Output>> {
        let choice = self.cheapest(&task)?;
        Some(Plan::new(choice.cost(), move |job| choice.run(&task, job)))
    }

    /// The same, for a task whose algorithms may withhold their result: fallbacks then follow, until one
    /// gives it. If none applies, or none that can be afforded gives a result, the task is refused.
    pub fn plan_or_refuse<R: 'static>(
        &self,
        task: T,
        refusal: impl FnOnce() -> Refusal + Send + 'static,
    ) -> Result<Plan<R>, Refusal>
    where
        T: Task<Output = Option<R>>,
    {
        let Some(mut choice) = self.cheapest(&task) else { return Err(refusal()) };
        Ok(Plan::new(choice.cost(), move |job| {
            loop {
                if let Some(result) = choice.run(&task, job)? {
                    return Ok(result);
                }
                match choice.fallback(&task, job)? {
                    Some(next) => choice = next,
                    None => return Err(refusal().into()),
                }
            }
        }))
    }

    /// Each line that applies to `task`, with its estimate.
    fn choices(&self, task: &T) -> impl Iterator<Item = Choice<T>> {
        self.lines().filter_map(|line| line.first_choice(task, self))
    }

    /// Each line, as a list of its own.
    pub fn lines(&self) -> impl Iterator<Item = Self> {
        let bits = (0..self.table.len()).map(|line| 1 << line).filter(|bit| self.members & bit != 0);
        bits.map(|members| Self { table: self.table, members })
    }

    /// The first variant of this list's first line that applies to `task`, as a choice from `among`.
    fn first_choice(&self, task: &T, among: &Self) -> Option<Choice<T>> {
        let line = &self.table[self.members.trailing_zeros() as usize];
        line.variants.iter().find_map(|&algorithm| {
            let others = Self { members: among.members & !self.members, ..*among };
            Some(Choice { estimate: algorithm.estimate(task)?, algorithm, method: line.method, others })
        })
    }
}

/// An algorithm that was chosen for a task.
pub struct Choice<T: Task> {
    algorithm: &'static dyn Algorithm<T>,
    /// The keyword of its line.
    pub method: Option<T::Method>,
    /// What it expects of the task.
    pub estimate: Estimate,
    /// What is left to fall back on.
    others: Shortlist<T>,
}

impl<T: Task> Choice<T> {
    /// What it will take.
    pub fn cost(&self) -> Cost {
        self.estimate.cost
    }

    /// Does `task`, which is the one that it was chosen for.
    pub fn run(&self, task: &T, job: &Job) -> Result<T::Output, Halt> {
        self.algorithm.run(task, job)
    }

    /// The next algorithm to try on `task` after this one, if the job can afford any. It is charged.
    pub fn fallback(&self, task: &T, job: &Job) -> Result<Option<Self>, Halt> {
        let mut next = self.others.cheapest(task);
        while let Some(choice) = next {
            if job.afford(choice.cost())? {
                return Ok(Some(choice));
            }
            next = choice.others.cheapest(task);
        }
        Ok(None)
    }
}
