//! The table of the board's algorithms, and the one place where one of them is chosen.
//!
//! The planner asks each algorithm for an estimate, and takes the cheapest that is not doubtful.
//! The choice is kept as a value, so the algorithm that was priced is the one that runs. If it
//! withholds its result, the next cheapest follows as a fallback, which is charged to the job.

use super::{
    algorithm::{
        Algorithm, ArrivalTask, BoardTask, CountTask, Estimate, ExactLifetimeTask, FractionTask, GridTask,
        LifetimeTask, Method, PathsTask, SurvivalTask,
    },
    methods::{
        dixon, exact_count, hitting_time, inspection, lanczos, legal, matrix_power, paths, spectral, stencil,
        textbook,
    },
};
use crate::solver::{Cost, Halt, Job, calibration::board::overhead};

/// The algorithms for each kind of task.
pub struct AlgorithmTable {
    pub survival: &'static [TableLine<SurvivalTask>],
    pub grid: &'static [TableLine<GridTask>],
    pub count: &'static [TableLine<CountTask>],
    pub lifetime: &'static [TableLine<LifetimeTask>],
    pub exact_lifetime: &'static [TableLine<ExactLifetimeTask>],
    pub arrival: &'static [TableLine<ArrivalTask>],
    pub paths: &'static [TableLine<PathsTask>],
    /// The last three are for a piece that makes only legal moves.
    pub legal: &'static [TableLine<SurvivalTask>],
    pub legal_grid: &'static [TableLine<GridTask>],
    pub legal_fraction: &'static [TableLine<FractionTask>],
}

/// Every algorithm for the board. To add one, implement [`Algorithm`] in `methods/`, and list it here.
///
/// Those that suit small tasks come first, since the planner stops looking once it has a very
/// cheap one.
#[rustfmt::skip]
pub static ALGORITHMS: AlgorithmTable = AlgorithmTable {
    survival: &[
        auto(Method::Stencil, &[&stencil::SmallMatrix, &stencil::Halfway, &stencil::BothEnds, &stencil::Sweep]),
        auto(Method::Lanczos, &[&lanczos::Lanczos]),
        auto(Method::Spectral, &[&spectral::Spectral]),
        auto(Method::Stencil, &[&stencil::WideRange]),
        auto(Method::MatrixPower, &[&matrix_power::MatrixPower]),
        on_request(Method::Forward, &[&textbook::Forward]),
        on_request(Method::Backward, &[&textbook::Backward]),
        on_request(Method::BackwardLast, &[&textbook::BackwardLast]),
    ],
    grid: &[
        auto(Method::Stencil, &[&stencil::Sweep]),
        auto(Method::Lanczos, &[&lanczos::Lanczos]),
        auto(Method::MatrixPower, &[&matrix_power::MatrixPower]),
    ],
    count: &[
        auto(Method::Recurrence, &[&inspection::Inspection, &exact_count::BigSweep]),
        auto(Method::Recurrence, &[&exact_count::RecurrenceJump]),
    ],
    lifetime: &[
        unnamed(&[&inspection::Inspection]),
        auto(Method::Lanczos, &[&lanczos::Lanczos]),
        auto(Method::Spectral, &[&spectral::Spectral]),
    ],
    exact_lifetime: &[
        unnamed(&[&inspection::Inspection, &dixon::Dixon]),
    ],
    arrival: &[
        unnamed(&[&inspection::Inspection, &hitting_time::ReturnTime, &hitting_time::ConjugateGradients]),
        unnamed(&[&dixon::Dixon]),
    ],
    paths: &[
        unnamed(&[&inspection::Inspection, &paths::PathSweep]),
        unnamed(&[&paths::PathJump]),
    ],
    legal: &[
        auto(Method::Stencil, &[&legal::Legal(legal::StationaryLimit)]),
        auto(Method::Stencil, &[&legal::Legal(legal::Averaging)]),
        auto(Method::MatrixPower, &[&legal::Legal(legal::Squaring)]),
        auto(Method::Backward, &[&legal::WideAveraging]),
    ],
    legal_grid: &[
        unnamed(&[&legal::Legal(legal::StationaryLimit)]),
        unnamed(&[&legal::Legal(legal::Averaging)]),
        unnamed(&[&legal::Legal(legal::Squaring)]),
    ],
    legal_fraction: &[
        auto(Method::Recurrence, &[&inspection::Inspection, &legal::FractionSweep]),
        auto(Method::Recurrence, &[&legal::FractionJump]),
    ],
};

/// A line of the table.
pub struct TableLine<T: BoardTask> {
    /// The keyword that forces it.
    method: Option<Method>,
    /// Whether the planner may take it without being forced to.
    automatic: bool,
    /// An algorithm, after its special cases. The first that applies stands for the line.
    variants: Variants<T>,
}

type Variants<T> = &'static [&'static dyn Algorithm<T>];

const fn auto<T: BoardTask>(method: Method, variants: Variants<T>) -> TableLine<T> {
    TableLine { method: Some(method), automatic: true, variants }
}

const fn on_request<T: BoardTask>(method: Method, variants: Variants<T>) -> TableLine<T> {
    TableLine { method: Some(method), automatic: false, variants }
}

const fn unnamed<T: BoardTask>(variants: Variants<T>) -> TableLine<T> {
    TableLine { method: None, automatic: true, variants }
}

/// The lines of the table that may still be chosen for a task.
pub struct Shortlist<T: BoardTask> {
    table: &'static [TableLine<T>],
    /// Bit i is set if line i is on the list.
    members: u32,
}

impl<T: BoardTask> Shortlist<T> {
    /// The lines of the `forced` method, or with none, those that the planner may take by itself.
    pub fn new(table: &'static [TableLine<T>], forced: Option<Method>) -> Self {
        let allowed =
            |line: &TableLine<T>| if forced.is_some() { line.method == forced } else { line.automatic };
        let members = table.iter().rev().fold(0, |members, line| members << 1 | u32::from(allowed(line)));
        Self { table, members }
    }

    /// The cheapest algorithm for `task`. One that is not doubtful comes before any that is.
    pub fn cheapest(&self, task: &T) -> Option<Choice<T>> {
        let rank = |choice: &Choice<T>| (choice.estimate.doubtful, choice.estimate.cost.nanos);
        let mut best: Option<Choice<T>> = None;
        for choice in self.choices(task) {
            if rank(&choice) < (false, overhead::PLANNING_NANOS) {
                // Estimating the other algorithms would take longer than they could save.
                return Some(choice);
            }
            if best.as_ref().is_none_or(|best| rank(&choice) < rank(best)) {
                best = Some(choice);
            }
        }
        best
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
pub struct Choice<T: BoardTask> {
    algorithm: &'static dyn Algorithm<T>,
    pub method: Option<Method>,
    pub estimate: Estimate,
    /// What is left to fall back on.
    others: Shortlist<T>,
}

impl<T: BoardTask> Choice<T> {
    pub fn cost(&self) -> Cost {
        self.estimate.cost
    }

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

impl<T: BoardTask<Output = Option<R>>, R> Choice<T> {
    /// Runs this algorithm, and then its fallbacks, until one gives a result.
    pub fn run_with_fallbacks(mut self, task: &T, job: &Job) -> Result<Option<R>, Halt> {
        loop {
            if let Some(result) = self.run(task, job)? {
                return Ok(Some(result));
            }
            let Some(next) = self.fallback(task, job)? else { return Ok(None) };
            self = next;
        }
    }
}
